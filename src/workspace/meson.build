workspace_lib = static_library(
  'assay-workspace',
  'assay-database.c',
  'assay-import.c',
  'assay-input-files.c',
  'assay-library-export.c',
  'assay-library-listing.c',
  'assay-library-name.c',
  'assay-library.c',
  'assay-name-suggestion.c',
  'assay-open.c',
  'assay-open-inputs.c',
  'assay-rule-folder.c',
  'assay-run-finder.c',
  'assay-saved-definitions.c',
  'assay-trial-file-reader.c',
  'assay-trial-file-writer.c',
  'assay-trial-file.c',
  'assay-unpacker.c',
  c_pch: '../pch/core.h',
  dependencies: [formats_dep, rules_dep, sqlite_dep, gio_unix_dep],
)

workspace_dep = declare_dependency(
  link_with: workspace_lib,
  include_directories: include_directories('.'),
  dependencies: [formats_dep, rules_dep, sqlite_dep],
)
