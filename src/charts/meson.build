charts_lib = static_library(
  'assay-charts',
  'assay-axis.c',
  'assay-bar-chart.c',
  'assay-chart-export.c',
  'assay-chart.c',
  'assay-header.c',
  'assay-palette.c',
  'assay-scene-paint.c',
  'assay-scene-svg.c',
  'assay-scene.c',
  'assay-strip-chart.c',
  'assay-thread-chart.c',
  'assay-waterfall-chart.c',
  dependencies: [analysis_dep, pangocairo_dep],
)

charts_dep = declare_dependency(
  link_with: charts_lib,
  include_directories: include_directories('.'),
  dependencies: [analysis_dep, pangocairo_dep],
)
