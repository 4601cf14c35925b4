#pragma once

#include "assay-units.h"

/* The pieces that the sentences of several analyses share. */

/* With a space before it, unless it starts a line. */
void assay_text_add_sentence (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* "12 ranks" or "12 threads" */
char *assay_format_threads (guint count, gboolean are_ranks);

static inline char *
assay_format_time (double microseconds)
{
  return assay_unit_format_in_sentence (ASSAY_UNIT_MICROSECONDS, microseconds);
}
