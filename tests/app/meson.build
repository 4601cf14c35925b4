window_support_lib = static_library(
  'window-support',
  'driver.c',
  dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), test_support_dep],
)

with_display = find_program('with-display')

topics = [
  'call-tree-page',
  'compare-page',
  'counters-page',
  'deriving',
  'events-page',
  'explaining',
  'exporting',
  'findings',
  'main-job',
  'opening',
  'power-page',
  'recording',
  'threads-page',
]

if otf_dep.found()
  topics += 'timeline-page'
endif

foreach topic : topics
  program = executable(
    'test-' + topic,
    'test-' + topic + '.c',
    link_with: window_support_lib,
    dependencies: [app_dep, test_support_dep],
  )
  test(
    topic,
    with_display,
    args: program,
    depends: compiled_schemas,
    env: test_env,
    protocol: 'tap',
    suite: 'app',
    timeout: 400,
  )
endforeach

test(
  'desktop-file',
  find_program('desktop-file-validate'),
  args: desktop_file,
  suite: 'app',
)
