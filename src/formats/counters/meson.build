counter_readers = files(
  'assay-fields.c',
  'assay-intervals.c',
  'assay-json.c',
  'assay-papi-file.c',
  'assay-papi-reader.c',
  'assay-papi-regions.c',
  'assay-pec-reader.c',
  'assay-pec-stream.c',
  'assay-perf-counts.c',
  'assay-perf-line.c',
  'assay-perf-stat-reader.c',
  'assay-perf-table.c',
  'assay-recording-reader.c',
)
counter_reader_deps = [json_dep]
