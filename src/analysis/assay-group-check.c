#include "assay-group-check.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-ranking.h"

gboolean
assay_views_check_group (AssayView *a, AssayView *b, const char *group, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);
  AssayView *const views[] = { a, b, NULL };

  if (group == NULL)
    return TRUE;
  for (guint i = 0; views[i] != NULL; i++)
    {
      g_autoptr (AssayRanking) all = assay_ranking_new (
          views[i], &(AssayQuery){ .kind = ASSAY_KIND_ALL, .call_paths = TRUE }, error);
      g_autoptr (GPtrArray) groups = all != NULL ? assay_ranking_list_groups (all) : NULL;

      if (groups == NULL)
        return FALSE;
      for (guint j = 0; j < groups->len; j++)
        {
          if (g_ascii_strcasecmp (groups->pdata[j], group) == 0)
            return TRUE;
          if (i == 0)
            g_string_append_printf (known, "%s%s", j > 0 ? ", " : "",
                                    (const char *) groups->pdata[j]);
        }
    }
  return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no group “%s”. It has %s"),
                     assay_view_get_name (a), group, known->len > 0 ? known->str : _ ("none"));
}
