symbols_lib = static_library(
  'assay-symbols',
  'assay-address-map.c',
  'assay-architecture.c',
  'assay-binary.c',
  'assay-debug-info.c',
  'assay-debug-sections.c',
  'assay-elf-files.c',
  'assay-frame-set.c',
  'assay-jit-map.c',
  'assay-modules.c',
  'assay-perf-record.c',
  'assay-record-queue.c',
  'assay-stack-maker.c',
  'assay-symbol-name.c',
  'assay-tasks.c',
  'assay-tracker.c',
  'assay-unwinder.c',
  c_pch: '../pch/core.h',
  dependencies: [meaning_dep, dw_dep, elf_dep, isal_dep, zstd_dep],
)

symbols_dep = declare_dependency(
  link_with: symbols_lib,
  include_directories: include_directories('.'),
  dependencies: meaning_dep,
)
