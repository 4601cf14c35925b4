#pragma once

#include "assay-run-figures.h"

/* Runs as rows. docs/studies.md has the columns. */
typedef struct
{
  /* AssayRunFigures. A row's key is an index into them. */
  GPtrArray *runs;
  AssayTable *table;
  /* The column that tells the runs apart, and the one that they are judged by. */
  guint against, shown;
} AssayTrialTable;

#define ASSAY_FIRST_METADATA_COLUMN 8

/* Ids or titles in any letter case. Each may be NULL. */
typedef struct
{
  const char *against, *shown, *sort;
} AssayTrialColumns;

/* Sorts @runs. */
AssayTrialTable *assay_trial_table_new (GPtrArray *runs, const AssayQuestion *question,
                                        const AssayTrialColumns *columns, GError **error);
ASSAY_DECLARE_SHARED (AssayTrialTable, assay_trial_table)

/* With which value of the one column the other is lowest; or NULL. */
char *assay_trial_table_describe (const AssayTrialTable *trials);

/* The whole runs that agree in one column, and their values in a column of numbers. */
typedef struct
{
  char *label;
  /* Of the table (gsize). */
  GArray *rows;
  double mean;
} AssayTrialGroup;

/* AssayTrialGroup, smallest mean first; or where @of is text, in the order of the rows. */
GArray *assay_trials_group (AssayTable *table, guint by, guint of);
