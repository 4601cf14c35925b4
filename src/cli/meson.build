cli_lib = static_library(
  'assay-cli',
  'assay-analysis-command.c',
  'assay-command-line.c',
  'assay-library-commands.c',
  'assay-operands.c',
  'assay-record-commands.c',
  'assay-report-command.c',
  'assay-terminal.c',
  'assay-writing-commands.c',
  'main.c',
  c_pch: '../pch/core.h',
  dependencies: [report_dep, record_dep, config_dep, gio_unix_dep],
)

assay_cli = executable('assay-cli', link_whole: cli_lib, install: true)

custom_target(
  input: meson.project_source_root() / 'data' / 'man' / 'assay-cli.1.in',
  output: 'assay-cli.1',
  command: [find_program(meson.project_source_root() / 'build-aux' / 'make-man-page'), assay_cli, '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
