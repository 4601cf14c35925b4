foreach topic : ['frames', 'rules', 'threads']
  benchmark(
    topic,
    executable('bench-' + topic, 'bench-' + topic + '.c', dependencies: [charts_dep, rules_dep]),
    timeout: 300,
  )
endforeach

# It needs a trace, so it is run by hand.
executable('bench-timeline', 'bench-timeline.c', dependencies: [charts_dep, formats_dep])
