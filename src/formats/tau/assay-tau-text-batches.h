#pragma once

#include "assay-tau-files.h"
#include "assay-tau-run.h"

/* The files of one metric of a text profile. */
typedef struct
{
  /* NULL unless the run has a folder for each metric. */
  char *folder_name;
  /* Once it is declared; the profile's own string. */
  const char *name;
  /* AssayTauFile, in order of their threads. */
  GArray *files;
} AssayMetricFiles;

/* Reads the load's share of the threads into @run, which has the metrics already. It does so on
 * every core, with the same result as in order. */
gboolean assay_tau_text_read_threads (AssayTauRun *run, const GPtrArray *metrics, GError **error);
