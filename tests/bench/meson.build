foreach topic : ['frames', 'rules', 'threads']
  benchmark(
    topic,
    executable('bench-' + topic, 'bench-' + topic + '.c', dependencies: [charts_dep, rules_dep]),
    timeout: 300,
  )
endforeach
