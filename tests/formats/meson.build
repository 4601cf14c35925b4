# The tests that need a trace library. The others are among the core topics.
trace_topics = []
if otf_dep.found() or otf2_dep.found()
  trace_topics += ['timeline', 'traces']
endif
if otf_dep.found()
  trace_topics += 'otf'
endif
if otf2_dep.found()
  trace_topics += 'otf2'
endif

foreach topic : trace_topics
  program = executable('test-' + topic, 'test-' + topic + '.c', dependencies: [test_support_dep, otf2_dep])
  test(topic, program, env: test_env, protocol: 'tap', suite: 'formats', timeout: 120)
endforeach
