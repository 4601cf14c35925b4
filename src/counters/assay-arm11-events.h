#pragma once

#include <glib.h>

/* The events of the ARM1136 and ARM1176 performance monitors, which PEC traces count. Every id
 * is valid: one that is not documented is named by its number. */

#define ASSAY_ARM11_INSTRUCTIONS 0x07

/* PAPI's preset where there is one, else a name such as "ARM11_0x42". */
char *assay_arm11_event_get_counter (guint8 id);
char *assay_arm11_event_get_title (guint8 id);
