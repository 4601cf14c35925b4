#pragma once

#include <glib.h>

/* For programs, in every locale: the fewest digits that read back as @value. Returns @buffer. */
const char *assay_number_to_ascii (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value);

/* Whether all of @text is a finite decimal number. It has a point in every locale. */
gboolean assay_read_number (const char *text, double *number);
