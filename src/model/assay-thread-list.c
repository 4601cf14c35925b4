#include "assay-thread-list.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"

static gboolean
read_range (char *text, guint ends[2])
{
  g_auto (GStrv) words = g_strsplit (text, "-", 2);
  guint64 number;

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (!g_ascii_string_to_unsigned (g_strstrip (words[i]), 10, 0, G_MAXINT, &number, NULL))
        return FALSE;
      ends[i] = ends[1] = (guint) number;
    }
  return words[0] != NULL && ends[0] <= ends[1];
}

AssayView *
assay_view_with_thread_list (AssayView *self, const char *text, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (self, error);
  g_auto (GStrv) ranges = g_strsplit (text, ",", -1);
  g_autofree guint *is_listed = profile != NULL ? g_new0 (guint, profile->threads->len) : NULL;
  guint count = 0;

  if (profile == NULL)
    return NULL;
  for (guint i = 0; i == 0 || ranges[i] != NULL; i++)
    {
      g_autoptr (AssayView) checked = NULL;
      guint ends[2];

      if (ranges[i] == NULL || !read_range (ranges[i], ends))
        {
          assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                      _ ("“%s” is not a list of threads, such as 0-3,8"), text);
          return NULL;
        }
      checked = assay_view_with_threads (self, ends, 2, error);
      if (checked == NULL)
        return NULL;
      for (guint thread = ends[0]; thread <= ends[1]; thread++)
        is_listed[thread] = TRUE;
    }
  for (guint thread = 0; thread < profile->threads->len; thread++)
    if (is_listed[thread])
      is_listed[count++] = thread;
  return assay_view_with_threads (self, is_listed, count, error);
}

char *
assay_list_numbers (const GArray *numbers)
{
  const guint *all = (const guint *) numbers->data;
  GString *text = g_string_new (NULL);

  for (guint first = 0, last = 0; first < numbers->len; first = ++last)
    {
      while (last + 1 < numbers->len && all[last + 1] == all[last] + 1)
        last++;
      g_string_append_printf (text, "%s%u", first > 0 ? "," : "", all[first]);
      if (last > first)
        g_string_append_printf (text, "-%u", all[last]);
    }
  return g_string_free (text, FALSE);
}

char *
assay_view_list_threads (AssayView *self)
{
  return assay_list_numbers (assay_view_get_selected_threads (self));
}
