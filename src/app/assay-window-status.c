#include "assay-window-status.h"

#include <glib/gi18n-lib.h>

#include "assay-captions.h"
#include "assay-findings-page.h"
#include "assay-least-speed.h"
#include "assay-overview-page.h"
#include "assay-scaling-page.h"
#include "assay-series-tables.h"
#include "assay-text.h"
#include "assay-trial-file.h"

char *
assay_describe_page_warnings (AssayPage *page)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_sides = page != NULL ? assay_page_count_sides (page) : 0;

  for (guint side = 0; side < n_sides; side++)
    {
      AssayDocument *document = assay_page_get_document (page, side);
      g_autoptr (GPtrArray) warnings =
          assay_trial_rank_warnings (assay_document_get_trial (document));
      /* The other pages have the entry for the speed, which says so itself. */
      g_autofree char *doubt = ASSAY_IS_OVERVIEW_PAGE (page) || ASSAY_IS_FINDINGS_PAGE (page)
                                   ? assay_view_warn_of_speed (assay_document_get_view (document))
                                   : NULL;

      if (doubt != NULL)
        assay_text_add_clause (line, "%s", doubt);
      if (warnings->len == 0)
        continue;
      if (n_sides > 1)
        assay_text_add_clause (line, "%s: %s", assay_document_get_name (document),
                               (const char *) warnings->pdata[0]);
      else
        assay_text_add_clause (line, "%s", (const char *) warnings->pdata[0]);
      if (warnings->len > 1)
        assay_text_add_clause (line, "%s", _ ("more in the sidebar"));
    }
  return assay_text_printable (line->str);
}

char *
assay_describe_page_selection (AssayPage *page)
{
  g_autofree char *threads = NULL;
  AssayView *views[2];
  GString *text;

  if (page == NULL || assay_page_count_sides (page) == 0 || ASSAY_IS_SCALING_PAGE (page))
    return g_strdup ("");
  assay_page_take_views (page, views);
  if (assay_view_has_thread_selection (views[0]))
    threads = assay_describe_selection (views[0], assay_page_get_state (page, 0)->clusters);
  text = g_string_new (threads);
  if (!ASSAY_IS_OVERVIEW_PAGE (page) && !ASSAY_IS_FINDINGS_PAGE (page))
    assay_view_add_time_clause (views[0], text);
  g_clear_object (&views[0]);
  g_clear_object (&views[1]);
  return g_string_free (text, FALSE);
}

void
assay_mark_sides (AssaySession *session, gboolean is_comparing)
{
  const char *names[] = { _ ("A"), _ ("B") };
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  g_auto (AssaySides) sides = assay_session_get_sides (session);

  for (guint i = 0; i < loaded->len; i++)
    {
      int side = is_comparing ? assay_sides_find (&sides, loaded->pdata[i]) : -1;

      assay_document_set_side (loaded->pdata[i], side >= 0 ? names[side] : NULL);
    }
}
