counters_lib = static_library(
  'assay-counters',
  'assay-arm11-events.c',
  'assay-counter.c',
  'assay-papi-catalogue.c',
  dependencies: [model_dep, papi_dep],
)

counters_dep = declare_dependency(
  link_with: counters_lib,
  include_directories: include_directories('.'),
  dependencies: model_dep,
)
