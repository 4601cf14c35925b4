foreach topic : ['frames', 'threads']
  benchmark(
    topic,
    executable('bench-' + topic, 'bench-' + topic + '.c', dependencies: charts_dep),
    timeout: 300,
  )
endforeach
