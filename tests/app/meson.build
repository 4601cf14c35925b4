with_display = find_program('with-display')

topics = [
  'call-tree-page',
  'compare-page',
  'context-menus',
  'counters-page',
  'deriving',
  'desktop',
  'events-page',
  'explaining',
  'exporting',
  'findings',
  'general-page',
  'german',
  'interrupting',
  'keyboard',
  'library-browser',
  'library-changes',
  'main-job',
  'opening',
  'power-page',
  'recording',
  'reopening',
  'sampled',
  'source-page',
  'study-page',
  'threads-page',
  'toasts',
]

if otf_dep.found()
  topics += 'timeline-page'
endif

# These try everything, and so have stand-ins for what could do harm.
exploring = ['every-kind.c', 'stand-ins.c']
helpers = {'every-action': exploring, 'frame': exploring}
topics += ['every-action', 'frame']

x11_deps = [dependency('x11', required: false), dependency('xtst', required: false)]
if x11_deps[0].found() and x11_deps[1].found()
  helpers += {'random-use': exploring + ['quick-input.c', 'random-steps.c', 'reach.c']}
  topics += 'random-use'
endif

# A brief run under the sanitizers has only these, which visit every page and free what is in use.
of_lifetimes = ['frame', 'interrupting', 'main-job', 'opening', 'random-use', 'reopening', 'toasts']

wraps = {'interrupting': ['-Wl,--wrap=g_cancellable_push_current']}

sources = ['driver.c'] + helpers.get('random-use', exploring)
foreach topic : topics
  sources += 'test-' + topic + '.c'
endforeach

window_test_objects = static_library(
  'window-tests',
  sources,
  build_by_default: false,
  c_pch: '../../src/pch/window.h',
  dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), test_support_dep],
)

foreach topic : topics
  program = executable(
    'test-' + topic,
    objects: window_test_objects.extract_objects(
      ['driver.c', 'test-' + topic + '.c'] + helpers.get(topic, []),
    ),
    dependencies: [topic == 'general-page' ? longer_list : [], app_dep, test_support_dep, x11_deps],
    link_args: topic in helpers ? ['-Wl,--wrap=assay_recorder_new'] : wraps.get(topic, []),
  )
  test(
    topic,
    with_display,
    args: program,
    depends: [assay_app, assay_cli, compiled_schemas, decimal_comma_locale, manual, translations[0]],
    env: test_env,
    # The longest start first.
    priority: topic in ['deriving', 'every-action', 'interrupting'] ? 1 : 0,
    protocol: 'tap',
    suite: topic in of_lifetimes ? 'app' : ['app', 'pages'],
    timeout: topic == 'every-action' ? 900 : 400,
  )
endforeach
