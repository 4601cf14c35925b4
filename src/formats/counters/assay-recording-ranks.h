#pragma once

#include "assay-load-context.h"

/* Which of the recordings in a folder make one parallel run. */

typedef struct
{
  char *path;
  /* Has nothing but the metadata above the counters. */
  AssayTrial *head;
  guint rank;
  /* The microseconds by which it started after the run's first. */
  double delay;
} AssayRankFile;

gboolean assay_folder_has_rank_files (const char *folder);

/* The AssayRankFile of the newest run, at least one, in order of rank. Warns of the files that are
 * left out, and of ranks that have none. */
GArray *assay_rank_files_choose (AssayLoad *load, const char *folder, GError **error);

/* NULL for a key that it lacks. */
const char *assay_rank_file_lookup (const AssayRankFile *file, const char *key);
