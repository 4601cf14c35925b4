#include "assay-series-filter.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-series-list.h"

gboolean *
assay_series_flag_others (AssayView *a, AssayView *b, const char *const *ids,
                          const char *speed_option, GError **error)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (a, b);
  g_autofree gboolean *is_other = g_new0 (gboolean, pairs->len + 1);
  g_autofree const char **known = g_new0 (const char *, pairs->len + 1);
  g_autofree char *listed = NULL;

  for (guint i = 0; i < pairs->len; i++)
    {
      const AssaySeriesInfo *info =
          assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i));

      known[i] = info->id;
      is_other[i] = !g_strv_contains (ids, info->id) && !info->is_formula;
    }
  while (*ids != NULL && g_strv_contains (known, *ids))
    ids++;
  if (*ids == NULL)
    return g_steal_pointer (&is_other);

  listed = g_strjoinv (", ", (GStrv) known);
  if (g_str_equal (*ids, ASSAY_SERIES_RUNNING_MIPS)
      && assay_trace_takes_speed (assay_view_get_trial (a)))
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("Running MIPS needs the processor speed. Give it with %s"), speed_option);
  else
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no series “%s”. It has %s"),
                assay_view_get_name (a), *ids, listed);
  return NULL;
}
