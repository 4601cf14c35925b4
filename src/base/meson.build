base_lib = static_library(
  'assay-base',
  'assay-cycles.c',
  'assay-drafts.c',
  'assay-error.c',
  'assay-file.c',
  'assay-folders.c',
  'assay-id-map.c',
  'assay-limits.c',
  'assay-memory.c',
  'assay-number-text.c',
  'assay-parallel.c',
  'assay-sorting.c',
  'assay-text.c',
  c_pch: '../pch/core.h',
  dependencies: [gio_dep, gio_unix_dep, math_dep, config_dep],
)

base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: include_directories('.'),
  dependencies: [gio_dep, math_dep],
)
