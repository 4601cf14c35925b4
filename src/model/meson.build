model_lib = static_library(
  'assay-model',
  'assay-definitions.c',
  'assay-error.c',
  'assay-event-name.c',
  'assay-file.c',
  'assay-metadata.c',
  'assay-profile-builder.c',
  'assay-profile.c',
  'assay-series.c',
  'assay-speed.c',
  'assay-table-tree.c',
  'assay-table-writer.c',
  'assay-table.c',
  'assay-text.c',
  'assay-thread-list.c',
  'assay-time-axis.c',
  'assay-trial.c',
  'assay-units.c',
  'assay-view.c',
  dependencies: [gio_dep, gio_unix_dep, math_dep],
)

model_dep = declare_dependency(
  link_with: model_lib,
  include_directories: include_directories('.'),
  dependencies: [gio_dep, math_dep],
)
