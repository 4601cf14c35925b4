#pragma once

#include <glib.h>

/* Whether the library has started, which it does even where nothing can be counted. */
gboolean assay_papi_start (void);

/* The names of PAPI's presets, in its own order. */
GStrv assay_papi_list_presets (void);
/* Whether it is a preset, or a native event of this processor. */
gboolean assay_papi_knows_event (const char *name);

/* Whether PAPI can follow another process here. The error's message is a clause that says why not.
 */
gboolean assay_papi_check_attaching (GError **error);

/* How many of the events, from the first on, can be counted at once. They are really added to a
 * set, since PAPI calls events available that the machine cannot count. */
guint assay_papi_count_addable (const char *const *names);

/* An event set that follows a process, with its threads and descendants. Reading gives the running
 * totals, in the order of the names. */
gboolean assay_papi_counters_open (const char *const *names, GPid pid, int *opened, GError **error);
gboolean assay_papi_counters_read (int set, long long *totals, GError **error);
void assay_papi_counters_close (int set);
