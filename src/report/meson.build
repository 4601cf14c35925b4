report_lib = static_library(
  'assay-report',
  'assay-overview.c',
  'assay-report-contents.c',
  'assay-report-html.c',
  'assay-report-markdown.c',
  'assay-report-pdf.c',
  'assay-report-sources.c',
  'assay-report-studies.c',
  'assay-report.c',
  c_pch: '../pch/core.h',
  dependencies: [queries_dep, config_dep],
)

report_dep = declare_dependency(
  link_with: report_lib,
  include_directories: include_directories('.'),
  dependencies: [queries_dep],
)
