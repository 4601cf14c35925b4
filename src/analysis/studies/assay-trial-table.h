#pragma once

#include "assay-run-figures.h"

/* A row for each of @runs (AssayRunFigures), whose index is its key: trial, time, threads, the
 * efficiencies, date, damage, and the metadata that differs, each under its key. */
AssayTable *assay_trials_to_table (const GPtrArray *runs, const AssayQuestion *question);

/* By its id or title in any letter case; -1, with an error that lists the columns, for none. */
int assay_trials_find_column (AssayTable *table, const char *name, GError **error);
/* The one that the time is most likely to depend on. */
guint assay_trials_choose_column (AssayTable *table);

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

/* Which value of the column @by has the least of the column @of; or NULL. */
char *assay_trials_describe (AssayTable *table, guint by, guint of);
