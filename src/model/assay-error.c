#include "assay-error.h"

#include <glib/gi18n-lib.h>

#include "assay-memory.h"

GQuark
assay_error_quark (void)
{
  return g_quark_from_static_string ("assay-error-quark");
}

gboolean
assay_fail (GError **error, AssayError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (ASSAY_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
assay_fail_without_memory (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                     _ ("The trial is too large for the memory available"));
}

gboolean
assay_try_resize (gpointer array_address, gsize count, gsize element_size, GError **error)
{
  gpointer *array = array_address;
  gpointer resized = g_try_realloc_n (*array, MAX (count, 1), element_size);

  if (resized == NULL)
    return assay_fail_without_memory (error);
  assay_memory_advise (resized, count * element_size);
  *array = resized;
  return TRUE;
}

gboolean
assay_try_reserve (gpointer array_address, gsize *capacity, gsize count, gsize element_size,
                   GError **error)
{
  gsize grown = MAX (count, *capacity + *capacity / 2 + 8);

  if (count <= *capacity)
    return TRUE;
  if (!assay_try_resize (array_address, grown, element_size, error))
    return FALSE;
  *capacity = grown;
  return TRUE;
}
