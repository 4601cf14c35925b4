benchmark(
  'frames',
  executable('bench-frames', 'bench-frames.c', dependencies: charts_dep),
  timeout: 120,
)
