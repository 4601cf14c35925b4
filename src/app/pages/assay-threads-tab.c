#include "assay-threads-tab.h"

#include "assay-widgets.h"

typedef struct
{
  AssayPanel *panel;
  /* The work that is under way fills the table. */
  gboolean owes_table;
} AssayThreadsTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayThreadsTab, assay_threads_tab, ASSAY_TYPE_PAGE)

static AssayThreadsTabPrivate *
get_private (gpointer self)
{
  return assay_threads_tab_get_instance_private (self);
}

AssayPanel *
assay_threads_tab_get_panel (gpointer self)
{
  return get_private (self)->panel;
}

static void
show_work (gpointer self, AssayWork *work, const GError *error)
{
  get_private (self)->owes_table = FALSE;
  assay_panel_show (get_private (self)->panel, work, error);
  ASSAY_THREADS_TAB_GET_CLASS (self)->show (self, work);
}

void
assay_threads_tab_update (gpointer self, gboolean is_chart_only)
{
  AssayThreadsTabClass *klass = ASSAY_THREADS_TAB_GET_CLASS (self);
  AssayWork work;

  if (assay_page_get_state (self, 0)->clusters == NULL)
    return;
  get_private (self)->owes_table |= !is_chart_only;
  work = assay_page_make_work (self);
  work.is_chart_only = !get_private (self)->owes_table;
  if (klass->prepare != NULL)
    klass->prepare (self, &work);
  assay_page_start (self, klass->run, show_work, &work);
}

static void
assay_threads_tab_build (AssayPage *page)
{
  ASSAY_PAGE_CLASS (assay_threads_tab_parent_class)->build (page);
  get_private (page)->panel = assay_widget_find_shown (GTK_WIDGET (page), ASSAY_TYPE_PANEL);
}

static void
assay_threads_tab_refresh (AssayPage *page)
{
  assay_threads_tab_update (page, FALSE);
}

static void
assay_threads_tab_class_init (AssayThreadsTabClass *klass)
{
  ASSAY_PAGE_CLASS (klass)->build = assay_threads_tab_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_threads_tab_refresh;
}

static void
assay_threads_tab_init (AssayThreadsTab *self)
{
}
