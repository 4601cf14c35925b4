#pragma once

#include <glib.h>

/* Small synthetic files that use most of what their formats have. None is gzipped. */

typedef struct
{
  /* As a trial gives it. */
  const char *format;
  GString *bytes;
} Specimen;

/* Ends with one without a format. */
const Specimen *list_specimens (void);

/* The first of that format. */
GString *specimen_of (const char *format);
