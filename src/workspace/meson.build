workspace_folders = include_directories('.', 'library', 'settings', 'trial-file')

workspace_lib = static_library(
  'assay-workspace',
  'assay-convert.c',
  'assay-import.c',
  'assay-input-files.c',
  'assay-library-export.c',
  'assay-open.c',
  'assay-run-finder.c',
  'assay-source-file.c',
  'library/assay-database.c',
  'library/assay-library-listing.c',
  'library/assay-library-name.c',
  'library/assay-library.c',
  'library/assay-name-suggestion.c',
  'settings/assay-rule-folder.c',
  'settings/assay-saved-definitions.c',
  'trial-file/assay-stored-samples.c',
  'trial-file/assay-trial-file-reader.c',
  'trial-file/assay-trial-file-writer.c',
  'trial-file/assay-trial-file.c',
  'trial-file/assay-unpacker.c',
  c_pch: '../pch/core.h',
  include_directories: workspace_folders,
  dependencies: [formats_dep, rules_dep, sqlite_dep, gio_unix_dep],
)

workspace_dep = declare_dependency(
  link_with: workspace_lib,
  include_directories: workspace_folders,
  dependencies: [formats_dep, rules_dep, sqlite_dep],
)
