# Each is the file analyses/ID.c, which defines assay_ID_analysis. Help lists them in this order.
analyses = [
  'info',
  'activities',
  'top',
  'event',
  'compare',
  'explain',
  'power',
  'imbalance',
  'efficiency',
  'clusters',
  'heat-map',
  'iterations',
  'correlate',
  'tree',
  'lines',
  'scaling',
  'model',
  'trend',
  'trials',
  'diagnose',
  'counters',
  'samples',
  'phases',
  'timeline',
  'messages',
  'waits',
  'critical-path',
  'groups',
  'threads',
  'user-events',
  'metrics',
  'formulas',
  'metadata',
]

analysis_sources = []
each_analysis = ''
foreach id : analyses
  analysis_sources += 'analyses' / id + '.c'
  each_analysis += ' DO (@0@)'.format(id.underscorify())
endforeach

analysis_ids = files('assay-analysis-ids.h.in')
analysis_list = files('assay-analysis-list.c')
configure_file(input: analysis_ids, output: '@BASENAME@', configuration: {'EACH': each_analysis})

queries_lib = static_library(
  'assay-queries',
  'assay-analysis.c',
  'assay-inputs.c',
  'assay-parameter.c',
  'assay-result.c',
  'assay-run-sets.c',
  'assay-shared-parameters.c',
  'assay-shared-steps.c',
  analysis_list,
  analysis_sources,
  c_pch: '../pch/core.h',
  dependencies: [charts_dep, workspace_dep],
)

queries_dep = declare_dependency(
  link_with: queries_lib,
  include_directories: include_directories('.'),
  dependencies: [charts_dep, workspace_dep],
)
