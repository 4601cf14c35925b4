analysis_lib = static_library(
  'assay-analysis',
  'assay-comparison.c',
  'assay-counter-tables.c',
  'assay-event-pairs.c',
  'assay-inventory.c',
  'assay-metric.c',
  'assay-per-thread.c',
  'assay-query.c',
  'assay-ranking.c',
  'assay-series-list.c',
  'assay-statistics.c',
  'assay-user-events.c',
  dependencies: counters_dep,
)

analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: include_directories('.'),
  dependencies: counters_dep,
)
