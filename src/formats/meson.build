# Each format has a folder. They use `io`, `samples` and `trace`, and not each other.
format_folders = include_directories('.', 'counters', 'cube', 'io', 'otf', 'otf2', 'samples', 'tau', 'trace')

library_readers = []
if otf_dep.found()
  library_readers += files(
    'otf/assay-otf-copy.c',
    'otf/assay-otf-definitions.c',
    'otf/assay-otf-file.c',
    'otf/assay-otf-reader.c',
  )
endif
if otf2_dep.found()
  library_readers += files(
    'otf2/assay-otf2-definitions.c',
    'otf2/assay-otf2-events.c',
    'otf2/assay-otf2-file.c',
    'otf2/assay-otf2-reader.c',
    'otf2/assay-otf2-records.c',
  )
endif

formats_lib = static_library(
  'assay-formats',
  'assay-load.c',
  'counters/assay-intervals.c',
  'counters/assay-papi-file.c',
  'counters/assay-papi-reader.c',
  'counters/assay-papi-regions.c',
  'counters/assay-pec-reader.c',
  'counters/assay-pec-stream.c',
  'counters/assay-perf-counts.c',
  'counters/assay-perf-parser.c',
  'counters/assay-perf-stat-reader.c',
  'counters/assay-perf-table.c',
  'counters/assay-recording-file.c',
  'counters/assay-recording-ranks.c',
  'counters/assay-recording-reader.c',
  'counters/assay-recording-stacks.c',
  'cube/assay-cube-anchor.c',
  'cube/assay-cube-archive.c',
  'cube/assay-cube-reader.c',
  'cube/assay-cube-values.c',
  'io/assay-catalogue.c',
  'io/assay-content.c',
  'io/assay-fields.c',
  'io/assay-input.c',
  'io/assay-json.c',
  'io/assay-load-context.c',
  'io/assay-number-reader.c',
  'io/assay-read-ahead.c',
  'io/assay-regex.c',
  'io/assay-run-warnings.c',
  'io/assay-xml.c',
  'otf/assay-otf-format.c',
  'otf/assay-otf-names.c',
  'otf/assay-otf-regroup.c',
  'otf2/assay-otf2-format.c',
  'samples/assay-sample-series.c',
  'samples/assay-sampled-run.c',
  'tau/assay-ppk-reader.c',
  'tau/assay-ppk-writer.c',
  'tau/assay-tau-attributes.c',
  'tau/assay-tau-files.c',
  'tau/assay-tau-known-lines.c',
  'tau/assay-tau-names.c',
  'tau/assay-tau-run-files.c',
  'tau/assay-tau-run.c',
  'tau/assay-tau-summaries.c',
  'tau/assay-tau-text-batches.c',
  'tau/assay-tau-text-file.c',
  'tau/assay-tau-text-reader.c',
  'tau/assay-tau-xml-file.c',
  'tau/assay-tau-xml-reader.c',
  'trace/assay-call-stacks.c',
  'trace/assay-replay.c',
  'trace/assay-trace-messages.c',
  'trace/assay-trace-profile.c',
  'trace/assay-trace-reader.c',
  'trace/assay-trace-samples.c',
  'trace/assay-trace-series.c',
  'trace/assay-trace-streams.c',
  'trace/assay-trace.c',
  library_readers,
  c_pch: '../pch/core.h',
  include_directories: format_folders,
  dependencies: [symbols_dep, json_dep, isal_dep, zstd_dep, expat_dep, otf_dep, otf2_dep],
)

formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: format_folders,
  dependencies: symbols_dep,
)
