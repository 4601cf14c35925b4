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

/* Fails once the thread's current cancellable, if it has one, is cancelled. Long loops ask this, so
 * that no function on the way to them has to pass a cancellable on. */
gboolean assay_check_cancelled (GError **error);

/* Fails with a copy of @fault, unless that is NULL. */
static inline gboolean
assay_check_fault (const GError *fault, GError **error)
{
  if (fault != NULL)
    g_propagate_error (error, g_error_copy (fault));
  return fault == NULL;
}
