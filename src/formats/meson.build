formats_lib = static_library(
  'assay-formats',
  'assay-input.c',
  'assay-java-string.c',
  'assay-load.c',
  'assay-pec-reader.c',
  'assay-pec-stream.c',
  'assay-ppk-reader.c',
  'assay-ppk-writer.c',
  'assay-tau-attributes.c',
  'assay-tau-files.c',
  'assay-tau-run.c',
  'assay-tau-summaries.c',
  'assay-tau-text-file.c',
  'assay-tau-text-reader.c',
  'assay-tau-xml-file.c',
  'assay-tau-xml-reader.c',
  'assay-tau-xml-rows.c',
  'assay-words.c',
  dependencies: [counters_dep, isal_dep, expat_dep],
)

formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: include_directories('.'),
  dependencies: counters_dep,
)
