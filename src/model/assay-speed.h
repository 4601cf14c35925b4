#pragma once

#include <glib.h>

/* Reads a processor speed as people type it: "434", "434 MHz", "1.2 GHz", "1,2 GHz". */
gboolean assay_speed_parse (const char *text, double *hertz, GError **error);

/* Refuses a speed that no processor has. */
gboolean assay_speed_check (double hertz, GError **error);

/* Text that assay_speed_parse() reads back. */
char *assay_speed_format (double hertz);
