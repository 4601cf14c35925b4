# Built here because few machines have it installed.
decimal_comma_locale = custom_target(
  output: 'de_DE.UTF-8',
  command: [find_program('localedef'), '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
)

cli_test_env = test_env
cli_test_env.set('ASSAY_CLI', assay_cli.full_path())

topics = ['analyses', 'diagnose', 'locale', 'messages', 'outputs', 'parallel', 'tables', 'trace-ranges']
if otf_dep.found()
  topics += 'traces'
endif

foreach topic : topics
  test(
    topic,
    executable('test-' + topic, 'test-' + topic + '.c', 'command.c', dependencies: test_support_dep),
    depends: [assay_cli, decimal_comma_locale],
    env: cli_test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 120,
  )
endforeach
