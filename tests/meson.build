test_env = uninstalled_env
foreach name, value : {
  'ASSAY_CLI': assay_cli.full_path(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'lsan.supp',
  ),
  # Without this, undefined behaviour is printed and the test still passes.
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  # The user's own formulas, rules and activities would change the results.
  'XDG_CONFIG_HOME': meson.current_build_dir() / 'empty-config',
}
  test_env.set(name, value)
endforeach

subdir('cli')
subdir('record')
subdir('support')

# Each topic is the program FOLDER/test-TOPIC.c.
core_topics = {
  'base': ['file', 'memory'],
  'model': ['series', 'short-name', 'stacks', 'table', 'tree', 'units', 'view'],
  'formats': [
    'callgrind',
    'chrome',
    'cube',
    'fast-paths',
    'hpctoolkit',
    'load',
    'papi',
    'pec',
    'perf-data',
    'perf-intervals',
    'perf-script',
    'perf-stat',
    'ppk-reader',
    'ppk-writer',
    'properties',
    'real-perf',
    'recorded-counters',
    'recording',
    'sample-summaries',
    'sampled-run',
    'stack-profiles',
    'stack-writers',
    'text-file',
    'text-run',
    'xml',
    'xml-summary',
  ],
  'meaning': ['devices', 'patterns', 'roles', 'units'],
  'symbols': ['binaries', 'names'],
  'analysis': [
    'activities',
    'call-tools',
    'call-tree',
    'cancelling',
    'clusters',
    'comparison',
    'correlation',
    'counters',
    'derivation',
    'explanation',
    'explanation-sums',
    'formula',
    'formula-errors',
    'formula-units',
    'groups',
    'imbalance',
    'levels',
    'lines',
    'metadata-differences',
    'metric',
    'models',
    'phases',
    'power',
    'presets',
    'ranking',
    'repeats',
    'sampled',
    'scaling',
    'series-formulas',
    'statistics',
    'trace-phases',
    'track-index',
    'user-events',
  ],
  'charts': ['axis', 'bar-chart', 'export', 'flame', 'layout', 'lineup', 'sampled', 'strip-chart', 'thread-chart'],
  'record': ['command-line', 'ledger', 'ranks', 'record-command', 'stacks'],
  'report': ['overview', 'report'],
  'rules': [
    'built-in-changes',
    'built-in-devices',
    'built-in-hot-spots',
    'built-in-rules',
    'built-in-samples',
    'built-in-threads',
    'engine',
    'expressions',
    'facts',
    'limits',
    'manual',
    'perfexplorer-facts',
    'rule-files',
    'translation',
  ],
  'workspace': ['library', 'library-safety', 'rule-folder', 'saved-definitions', 'source-file', 'stored-samples'],
  'cli': [
    'analyses',
    'bombs',
    'diagnose',
    'failed-writes',
    'gate',
    'hostile',
    'locale',
    'messages',
    'outputs',
    'parallel',
    'tables',
    'trace-ranges',
    'trend',
  ],
}

# These write their inputs with libotf.
if otf_dep.found()
  core_topics += {
    'analysis': core_topics['analysis'] + ['time-ranges'],
    'charts': core_topics['charts'] + ['timeline'],
    'cli': core_topics['cli'] + ['traces'],
    'formats': core_topics['formats'] + ['otf', 'otf-regroup'],
  }
endif
if otf2_dep.found()
  core_topics += {
    'analysis': core_topics['analysis'] + ['waits'],
    'formats': core_topics['formats'] + ['otf2'],
  }
endif
if otf_dep.found() or otf2_dep.found()
  core_topics += {'formats': core_topics['formats'] + ['timeline', 'traces']}
endif

core_test_deps = [test_support_dep, report_dep, record_dep, workspace_dep, expat_dep, json_dep, otf2_dep]
core_test_sources = []
foreach folder, topics : core_topics
  foreach topic : topics
    core_test_sources += folder / 'test-' + topic + '.c'
  endforeach
endforeach

# One target compiles them all, so that they share a precompiled header.
core_test_objects = static_library(
  'core-tests',
  core_test_sources,
  build_by_default: false,
  c_pch: '../src/pch/core.h',
  dependencies: core_test_deps,
)

foreach folder, topics : core_topics
  foreach topic : topics
    program = executable(
      'test-@0@-@1@'.format(folder, topic),
      objects: core_test_objects.extract_objects(folder / 'test-' + topic + '.c'),
      dependencies: core_test_deps,
    )
    test(
      topic,
      program,
      depends: [assay_cli, decimal_comma_locale, record_aids],
      env: test_env,
      protocol: 'tap',
      suite: folder,
      timeout: 240,
    )
  endforeach
endforeach

subdir('fuzz')
subdir('reduce')
subdir('references')

if has_python
  subdir('python')
endif

subdir('queries')

if get_option('gui')
  subdir('app')
endif

if get_option('gui') and has_python
  subdir('install')
endif

subdir('bench')
