workspace_lib = static_library(
  'assay-workspace',
  'assay-rule-folder.c',
  'assay-saved-definitions.c',
  c_pch: '../pch/core.h',
  dependencies: model_dep,
)

workspace_dep = declare_dependency(
  link_with: workspace_lib,
  include_directories: include_directories('.'),
  dependencies: model_dep,
)
