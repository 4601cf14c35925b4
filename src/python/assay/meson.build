package_dir = run_command(
  python,
  meson.project_source_root() / 'build-aux' / 'find-python-dir',
  get_option('prefix'),
  check: true,
).stdout().strip() / 'assay'

# Copied, so that the package works from the build folder too.
package_sources = files('__init__.py', '_table.py', '_trial.py', 'py.typed')
package_files = []
foreach file : package_sources
  package_files += fs.copyfile(file, install: true, install_dir: package_dir)
endforeach

package_files += custom_target(
  output: '_analyses.py',
  command: write_methods,
  capture: true,
  install: true,
  install_dir: package_dir,
)

package_core = configure_file(
  input: '_core.py',
  output: '_core.py',
  configuration: {
    'LIBRARY_FOLDER': get_option('prefix') / get_option('libdir'),
    'VERSION': meson.project_version(),
  },
  install_dir: package_dir,
)
