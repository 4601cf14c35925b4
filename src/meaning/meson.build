meaning_lib = static_library(
  'assay-meaning',
  'assay-device-events.c',
  'assay-meaning.c',
  'assay-name-patterns.c',
  'assay-roles.c',
  activities_resource,
  c_pch: '../pch/core.h',
  dependencies: counters_dep,
)

meaning_dep = declare_dependency(
  link_with: meaning_lib,
  include_directories: include_directories('.'),
  dependencies: counters_dep,
)
