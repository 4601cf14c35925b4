#pragma once

#include <glib.h>

/* Counts where random use has been, so that a run shows what it has tested. */

void note_reached (const char *topic, const char *name);
/* Lists a name even if it is never reached. */
void note_reachable (const char *topic, const char *name);
/* In the test's log, a line for each topic. */
void report_reach (void);
