assay_cli = executable(
  'assay-cli',
  'assay-commands.c',
  'assay-diagnose-command.c',
  'assay-inputs.c',
  'assay-library-commands.c',
  'assay-option-values.c',
  'assay-parallel-commands.c',
  'assay-parallel-options.c',
  'assay-record-commands.c',
  'assay-report-command.c',
  'assay-request.c',
  'assay-terminal.c',
  'assay-trace-commands.c',
  'main.c',
  c_pch: '../pch/core.h',
  dependencies: [report_dep, record_dep, workspace_dep, config_dep, gio_unix_dep],
  install: true,
)

custom_target(
  input: meson.project_source_root() / 'data' / 'man' / 'assay-cli.1.in',
  output: 'assay-cli.1',
  command: [find_program(meson.project_source_root() / 'build-aux' / 'make-man-page'), assay_cli, '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
