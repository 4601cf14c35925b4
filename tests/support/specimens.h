#pragma once

#include "assay-view.h"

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

/* A .trial file, and its content after the header, inflated. */
#define TRIAL_HEADER_SIZE 12
GString *encode_trial (AssayView *view);
GString *inflate_trial (const GString *file);
