config = configuration_data()
config.set_quoted('ASSAY_APP_ID', app_id)
config.set_quoted('ASSAY_VERSION', meson.project_version())
config.set_quoted('ASSAY_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('ASSAY_DATA_DIR', get_option('prefix') / get_option('datadir') / 'assay')
config.set_quoted('ASSAY_MANUAL_DIR', get_option('prefix') / doc_dir / 'html')
config.set_quoted('ASSAY_SCHEMA_DIR', get_option('prefix') / schema_dir)
configure_file(output: 'assay-config.h', configuration: config)
config_dep = declare_dependency(include_directories: include_directories('.'))

# What the programs need to run from the build folder, under `meson devenv` and in the tests.
uninstalled_env = environment(
  {
    'ASSAY_DATA_DIR': meson.project_source_root() / 'data',
    'ASSAY_LIBRARY_DIR': meson.current_build_dir() / 'python',
    'ASSAY_LOCALE_DIR': meson.project_build_root() / 'po',
    'ASSAY_MANUAL_DIR': meson.project_build_root() / 'docs' / 'html',
    'ASSAY_SCHEMA_DIR': meson.project_build_root() / 'data',
  },
)
uninstalled_env.prepend('GI_TYPELIB_PATH', meson.current_build_dir() / 'python')
uninstalled_env.prepend('PYTHONPATH', meson.current_build_dir() / 'python')
meson.add_devenv(uninstalled_env)

# A layer sees the headers of the layers it names and no others, so an arrow that points the
# wrong way does not compile.
subdir('base')
subdir('model')
subdir('counters')
subdir('meaning')
subdir('symbols')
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
