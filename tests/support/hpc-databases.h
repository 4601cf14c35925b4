#pragma once

#include <glib.h>

/* Synthetic databases of HPCToolkit, version 4. Each list ends with an item of zeros. */

typedef enum
{
  HPC_LINE,
  HPC_CALL,
  HPC_INLINED_CALL,
} HpcRelation;

/* The first has the id 1, and so on. An entry point has the parent 0. A call without a name has
 * its @line as an offset in its module. */
typedef struct
{
  guint parent;
  HpcRelation relation;
  const char *name, *module, *file;
  guint line;
} HpcContext;

typedef struct
{
  /* As in "NODE 0 RANK 1 THREAD 0". "SUMMARY 0" makes it a summary. */
  const char *tuple;
  /* "CONTEXT:METRIC=VALUE ..." for what was measured in each context itself. */
  const char *values;
  /* "MICROSECONDS:CONTEXT ..." */
  const char *trace;
} HpcThread;

typedef struct
{
  const char *const *metrics;
  const HpcContext *contexts;
  const HpcThread *threads;
  /* Bytes after each record that a later minor version could make longer. */
  guint padding;
} HpcDatabase;

typedef struct
{
  GString *meta, *profiles, *trace;
} HpcFiles;

HpcFiles encode_hpc_database (const HpcDatabase *database);
/* Returns the path of the scratch folder. A file that is NULL is left out. */
const char *write_hpc_files (const char *folder, HpcFiles files);

/* Two ranks, with a trace that makes a timeline; and a thread that launches work on a GPU. */
extern const HpcDatabase hpc_ranks, hpc_gpu;
