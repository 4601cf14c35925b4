#pragma once

#include <glib.h>

/* For programs, in every locale: the fewest digits that read back as @value. Returns @buffer. */
const char *assay_number_to_ascii (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value);
