#pragma once

#include "assay-tau-known-lines.h"
#include "assay-tau-run.h"

/* One file of a text profile: one thread's values for one metric. */

gboolean assay_tau_text_file_recognise (const char *head, gsize length);

/* NULL if the file is damaged before the end of its first event. */
char *assay_tau_text_file_read_metric_name (AssayLoad *load, const char *path);

/* Adds the file's values to the open set of cells. All that does not depend on the metric is
 * taken only from metric 0. Damage is a warning that starts with @label, and what came before it
 * is kept. If that is no event, *is_lost is set. Failure means that the whole load has to stop. */
gboolean assay_tau_text_file_read (AssayTauRun *run, AssayKnownLines *known_lines, const char *path,
                                   const char *label, AssayThread *thread, guint metric,
                                   gboolean *is_lost, GError **error);
