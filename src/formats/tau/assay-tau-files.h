#pragma once

#include "assay-profile.h"

/* With several metrics, each has its files in a folder whose name starts so. */
#define ASSAY_TAU_METRIC_FOLDER_PREFIX "MULTI_"

/* TAU writes a file for each thread, named PREFIX.NODE.CONTEXT.THREAD. */
typedef struct
{
  AssayThreadId id;
  char *path;
} AssayTauFile;

/* The prefix of such a name, or NULL for any other. */
char *assay_tau_file_parse_name (const char *name, AssayThreadId *id);

/* AssayTauFile, in thread order; empty if there are none. */
GArray *assay_tau_files_find (const char *folder, const char *prefix);
/* A list of just @path, as thread 0.0.0. */
GArray *assay_tau_files_single (const char *path);
