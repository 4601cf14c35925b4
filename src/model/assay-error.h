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

gboolean assay_fail_without_memory (GError **error);

/* Resizes the array whose address is given. Memory sized by the input goes through here, so that
 * running out of it is an error and not an abort. On failure the array is left as it was. */
gboolean assay_try_resize (gpointer array_address, gsize count, gsize element_size, GError **error);

/* Makes room for @count elements in such an array, with some to spare. */
gboolean assay_try_reserve (gpointer array_address, gsize *capacity, gsize count,
                            gsize element_size, GError **error);
