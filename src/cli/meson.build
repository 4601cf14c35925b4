assay_cli = executable(
  'assay-cli',
  'assay-commands.c',
  'assay-diagnose-command.c',
  'assay-inputs.c',
  'assay-option-values.c',
  'assay-parallel-commands.c',
  'assay-parallel-options.c',
  'assay-request.c',
  'assay-terminal.c',
  'main.c',
  dependencies: [charts_dep, formats_dep, rules_dep, workspace_dep, config_dep, gio_unix_dep],
  install: true,
)
