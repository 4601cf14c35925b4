#pragma once

#include <glib.h>

#define ASSAY_ERROR (assay_error_quark ())

typedef enum
{
  ASSAY_ERROR_UNKNOWN_FORMAT,
  ASSAY_ERROR_DAMAGED,
  ASSAY_ERROR_TOO_LARGE,
  /* The trial lacks what was asked of it: a metric, a thread, a profile. */
  ASSAY_ERROR_MISSING,
  ASSAY_ERROR_INVALID_VALUE,
} AssayError;

GQuark assay_error_quark (void);

/* Sets an error and returns FALSE, so that a failure is one statement. */
gboolean assay_fail (GError **error, AssayError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
