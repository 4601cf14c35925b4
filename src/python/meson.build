api_version = '1'
exports = meson.current_source_dir() / 'exports.map'

libassay = shared_library(
  'assay-' + api_version,
  'assay-api-comparisons.c',
  'assay-api-diagnosis.c',
  'assay-api-profiles.c',
  'assay-api-tables.c',
  'assay-api-traces.c',
  'assay-api-views.c',
  'assay-options.c',
  'assay-results.c',
  'assay-script-formulas.c',
  c_pch: '../pch/core.h',
  dependencies: [report_dep, workspace_dep],
  link_args: '-Wl,--version-script=' + exports,
  link_depends: exports,
  soversion: 0,
  install: true,
)

typelib = gnome.generate_gir(
  libassay,
  sources: 'assay-api.h',
  namespace: 'Assay',
  nsversion: api_version,
  includes: 'GObject-2.0',
  fatal_warnings: get_option('werror'),
  install: true,
  install_gir: false,
)[1]

subdir('assay')
