trace_writers = []
if otf_dep.found()
  trace_writers += files('traces-otf.c')
endif
if otf2_dep.found()
  trace_writers += files('traces-otf2.c')
endif

test_support_lib = static_library(
  'assay-test-support',
  'analyses.c',
  'checks.c',
  'command.c',
  'copies.c',
  'cubes.c',
  'diagnoses.c',
  'encoders.c',
  'hostile.c',
  'hpc-databases.c',
  'libraries.c',
  'made-traces.c',
  'nights.c',
  'parallel.c',
  'perf-files.c',
  'profiles.c',
  'samples.c',
  'scenes.c',
  'scratch.c',
  'specimens.c',
  'stack-files.c',
  'trace-script.c',
  'traces.c',
  'trials.c',
  'user-folders.c',
  trace_writers,
  c_pch: '../../src/pch/core.h',
  dependencies: [formats_dep, charts_dep, rules_dep, workspace_dep, otf_dep, otf2_dep, zstd_dep],
)

test_support_dep = declare_dependency(
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [formats_dep, charts_dep, rules_dep, workspace_dep],
)
