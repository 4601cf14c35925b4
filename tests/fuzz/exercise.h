#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* Bad values pass a reader and hurt later, so whatever opens is analysed. */

/* Whether exercise_view() also writes reports, which takes a hundred times as long. */
extern gboolean exercise_draws;

void exercise_view (AssayView *view);

/* Takes @table, which may be NULL. */
void exercise_table (AssayTable *table);

/* Returns whether there is a result. There has to be either that or a message. */
gboolean check_outcome (gconstpointer result, const GError *error);
