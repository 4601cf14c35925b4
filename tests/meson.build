test_env = environment(
  {
    'G_DEBUG': 'gc-friendly',
    'G_SLICE': 'always-malloc',
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
      meson.current_source_dir() / 'lsan.supp',
    ),
    # Without this, undefined behaviour is printed and the test still passes.
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)

subdir('support')

# Each topic is the program FOLDER/test-TOPIC.c.
core_topics = {
  'model': ['event-name', 'file', 'series', 'table', 'tree', 'units', 'view'],
  'formats': [
    'cube',
    'load',
    'pec',
    'ppk-reader',
    'ppk-writer',
    'sample-summaries',
    'text-file',
    'text-run',
    'xml',
    'xml-summary',
  ],
  'analysis': [
    'call-tree',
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
    'metadata-differences',
    'metric',
    'phases',
    'power',
    'presets',
    'ranking',
    'repeats',
    'scaling',
    'series-formulas',
    'statistics',
    'track-index',
    'user-events',
  ],
  'charts': ['bar-chart', 'export', 'flame', 'layout', 'lineup', 'strip-chart', 'thread-chart'],
  'report': ['overview', 'report'],
  'workspace': ['rule-folder', 'saved-definitions'],
}

# These write their inputs with libotf.
if otf_dep.found()
  core_topics += {
    'analysis': core_topics['analysis'] + ['time-ranges'],
    'charts': core_topics['charts'] + ['timeline'],
    'formats': core_topics['formats'] + ['otf-regroup'],
  }
endif

foreach folder, topics : core_topics
  foreach topic : topics
    program = executable(
      'test-' + topic,
      folder / 'test-' + topic + '.c',
      dependencies: [test_support_dep, report_dep, workspace_dep, expat_dep],
    )
    test(topic, program, env: test_env, protocol: 'tap', suite: folder, timeout: 120)
  endforeach
endforeach

subdir('bench')
subdir('cli')
subdir('formats')
subdir('record')
subdir('reduce')
subdir('rules')

if get_option('gui')
  subdir('app')
endif
