#include "assay-error.h"

#include <gio/gio.h>

#include "assay-text.h"

GQuark
assay_error_quark (void)
{
  return g_quark_from_static_string ("assay-error-quark");
}

gboolean
assay_fail (GError **error, AssayError code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = assay_text_vformat (format, arguments);
  va_end (arguments);
  g_propagate_error (error, g_error_new_literal (ASSAY_ERROR, code, message));
  return FALSE;
}

gboolean
assay_check_cancelled (GError **error)
{
  return !g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error);
}
