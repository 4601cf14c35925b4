config = configuration_data()
config.set_quoted('ASSAY_APP_ID', app_id)
config.set_quoted('ASSAY_VERSION', meson.project_version())
config.set_quoted('ASSAY_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('ASSAY_DATA_DIR', get_option('prefix') / get_option('datadir') / 'assay')
config.set_quoted('ASSAY_SCHEMA_DIR', get_option('prefix') / schema_dir)
config.set_quoted('ASSAY_BUILD_ROOT', meson.project_build_root())
config.set_quoted('ASSAY_SOURCE_ROOT', meson.project_source_root())
configure_file(output: 'assay-config.h', configuration: config)
config_dep = declare_dependency(include_directories: include_directories('.'))

# A layer sees the headers of the layers it names and no others, so an arrow that points the
# wrong way does not compile.
subdir('model')
subdir('counters')
subdir('formats')
subdir('analysis')
subdir('record')
subdir('rules')
subdir('charts')
subdir('workspace')
subdir('queries')
subdir('report')
subdir('cli')
subdir('reduce')
if has_python
  subdir('python')
endif
if get_option('gui')
  subdir('app')
endif
