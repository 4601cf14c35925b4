# Real profiles, with the original tools' results, are not ours to distribute.
references = meson.project_source_root() / get_option('references')

checks = {
  'facts': [files('check-facts'), assay_cli, references],
  'counter-files': [files('check-counter-files'), assay_cli, references],
}
foreach area : ['tau', 'pec', 'statistics', 'formulas', 'parallel', 'rules', 'traces', 'inputs', 'meaning', 'perf', 'profiles', 'waits', 'studies']
  checks += {area: [references / 'tools' / 'conformance', '--cli', assay_cli, area]}
endforeach

foreach name, command : checks
  test(
    'real-' + name,
    find_program('report-checks'),
    args: [references, command],
    env: test_env,
    protocol: 'tap',
    suite: 'references',
    timeout: 400,
  )
endforeach
