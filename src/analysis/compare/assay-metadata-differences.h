#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* What differs between the sides' metadata and numbers of threads: key, a, b. It leaves out what
 * differs in every run, such as process ids, and what differs among one side's repeats. */
AssayTable *assay_compare_metadata (AssayView *a, AssayView *b);

#define ASSAY_HOST_KEY "Hostname"

/* From each key of the run or of its first thread to the value. Of several hosts it has the first,
 * and how many more. The keys are the trial's. */
GTree *assay_view_outline_metadata (AssayView *view);

typedef enum
{
  ASSAY_KEY_IS_EXACT,
  /* It differs between any two runs, or a little between them. */
  ASSAY_KEY_IS_PER_RUN,
  ASSAY_KEY_IS_MEASURED,
  ASSAY_KEY_REPEATS_HOST,
} AssayKeyHabit;

AssayKeyHabit assay_metadata_get_habit (const char *key);
/* Both may be NULL. */
gboolean assay_metadata_values_agree (AssayKeyHabit habit, const char *a, const char *b);
