#pragma once

#include "assay-database.h"
#include "assay-run-figures.h"

/* The figures that the library keeps beside each trial. Each has a stamp of all that it rests on,
 * and counts only while that is the same. */

/* Of this release, the patterns of the activities, and @definitions, which may be NULL. The trial's
 * own speed and groups are added to it in the database. */
char *assay_make_figures_stamp (const AssayDefinitions *definitions);

typedef struct
{
  /* 0 if there is no such trial. */
  gint64 id, added;
  /* NULL where none are kept, or they are stale. */
  GVariant *figures;
} AssayKeptFigures;

AssayKeptFigures assay_database_get_figures (AssayDatabase *database, char *const *parts,
                                             const char *question, const char *stamp);
/* Of a trial's answers to other questions than its run time, only the latest few stay. */
void assay_database_put_figures (AssayDatabase *database, gint64 id, const char *question,
                                 const char *stamp, GVariant *figures);
