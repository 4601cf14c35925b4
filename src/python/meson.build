api_version = '1'
exports = meson.current_source_dir() / 'exports.map'

api_lib = static_library(
  'assay-api',
  'assay-api-analyses.c',
  'assay-api-outputs.c',
  'assay-api-views.c',
  'assay-options.c',
  c_pch: '../pch/core.h',
  dependencies: queries_dep,
)

libassay = shared_library(
  'assay-' + api_version,
  link_whole: api_lib,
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
  dependencies: gio_dep,
  fatal_warnings: get_option('werror'),
  install: true,
  install_gir: false,
)[1]

write_methods_source = files('write-methods.c')
write_methods = executable('write-methods', write_methods_source, dependencies: queries_dep)

subdir('assay')
