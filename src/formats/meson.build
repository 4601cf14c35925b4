subdir('counters')

library_readers = []
if otf_dep.found()
  library_readers += files(
    'assay-otf-copy.c',
    'assay-otf-definitions.c',
    'assay-otf-file.c',
    'assay-otf-plain-lines.c',
    'assay-otf-reader.c',
  )
endif
if otf2_dep.found()
  library_readers += files(
    'assay-otf2-definitions.c',
    'assay-otf2-events.c',
    'assay-otf2-file.c',
    'assay-otf2-reader.c',
    'assay-otf2-records.c',
  )
endif

formats_lib = static_library(
  'assay-formats',
  'assay-anchored-formats.c',
  'assay-call-stacks.c',
  'assay-catalogue.c',
  'assay-cube-anchor.c',
  'assay-cube-archive.c',
  'assay-cube-reader.c',
  'assay-cube-values.c',
  'assay-input.c',
  'assay-java-string.c',
  'assay-load.c',
  'assay-otf-names.c',
  'assay-otf-regroup.c',
  'assay-ppk-reader.c',
  'assay-ppk-writer.c',
  'assay-read-ahead.c',
  'assay-replay.c',
  'assay-source.c',
  'assay-tau-attributes.c',
  'assay-tau-files.c',
  'assay-tau-known-lines.c',
  'assay-tau-names.c',
  'assay-tau-roll-call.c',
  'assay-tau-run.c',
  'assay-tau-summaries.c',
  'assay-tau-text-batches.c',
  'assay-tau-text-file.c',
  'assay-tau-text-reader.c',
  'assay-tau-xml-file.c',
  'assay-tau-xml-reader.c',
  'assay-tau-xml-rows.c',
  'assay-trace-messages.c',
  'assay-trace-profile.c',
  'assay-trace-series.c',
  'assay-trace-streams.c',
  'assay-trace.c',
  'assay-words.c',
  'assay-xml.c',
  counter_readers,
  library_readers,
  c_pch: '../pch/core.h',
  dependencies: [counters_dep, counter_reader_deps, isal_dep, expat_dep, otf_dep, otf2_dep],
)

formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: include_directories('.', 'counters'),
  dependencies: counters_dep,
)
