record_lib = static_library(
  'assay-record',
  'assay-child.c',
  'assay-countable.c',
  'assay-destination.c',
  'assay-kernel-counters.c',
  'assay-kernel-events.c',
  'assay-launch.c',
  'assay-ledger.c',
  'assay-machine.c',
  'assay-papi-counters.c',
  'assay-recorder.c',
  'assay-recording-writer.c',
  'assay-rings.c',
  'assay-sampler.c',
  'assay-shell-words.c',
  'assay-stack-lines.c',
  c_pch: '../pch/core.h',
  dependencies: [formats_dep, papi_dep],
)

record_dep = declare_dependency(
  link_with: record_lib,
  include_directories: include_directories('.'),
  dependencies: formats_dep,
)
