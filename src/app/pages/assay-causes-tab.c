#include "assay-causes-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-imbalance.h"
#include "assay-per-thread.h"
#include "assay-thread-chart.h"
#include "assay-widgets.h"

struct _AssayCausesTab
{
  AssayThreadsTab parent_instance;
};

G_DEFINE_FINAL_TYPE (AssayCausesTab, assay_causes_tab, ASSAY_TYPE_THREADS_TAB)

/* The view's event if the table has it, else the table's first; -1 without rows. */
static int
choose_event (const AssayWork *work)
{
  int event = assay_view_get_event (work->views[0]);

  if (work->is_chart_only)
    return event;
  for (gsize row = 0; row < assay_table_get_n_rows (work->table); row++)
    if ((int) assay_table_get_key (work->table, row) == event)
      return event;
  return assay_table_get_n_rows (work->table) > 0 ? (int) assay_table_get_key (work->table, 0) : -1;
}

static gboolean
run (AssayWork *work, GError **error)
{
  /* One thread alone has nothing to differ from, so it is marked among all. */
  AssayView *among = assay_view_get_n_threads (work->views[0]) > 1 ? work->views[0]
                                                                   : work->clusters->workload->view;
  g_autoptr (AssayWorkload) workload =
      work->is_chart_only ? NULL : assay_workload_new (among, NULL, error);
  g_autoptr (AssayView) of_event = NULL;
  g_autoptr (AssayTable) across = NULL;

  if (workload != NULL)
    work->table = assay_imbalance_causes (workload, 0);
  else if (!work->is_chart_only)
    return FALSE;
  work->if_empty = _ ("No event differs among these threads");
  work->note = g_strdup (
      _ ("The computation whose busiest thread lies furthest above the mean. Time in MPI and in "
         "barriers is where the other threads wait."));
  if (choose_event (work) < 0)
    return TRUE;
  of_event = assay_view_with_event (work->clusters->workload->view, choose_event (work));
  across = assay_event_across_threads (of_event, &(AssayQuery){ 0 }, error);
  if (across != NULL)
    work->chart = assay_thread_chart_new (
        across,
        assay_ink_for_function (
            assay_profile_event (work->clusters->workload->profile, choose_event (work))->function),
        work->views[0]);
  return across != NULL;
}

static void
show (AssayThreadsTab *tab, const AssayWork *work)
{
  if (work->table != NULL)
    assay_table_view_select (assay_panel_get_table_view (assay_threads_tab_get_panel (tab)),
                             choose_event (work), FALSE);
}

static void
on_event_selected (AssayCausesTab *self, guint event)
{
  assay_document_select_event (assay_page_get_document (self, 0), (int) event);
  assay_threads_tab_update (self, TRUE);
}

static void
assay_causes_tab_class_init (AssayCausesTabClass *klass)
{
  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               ASSAY_UI ("pages/causes-tab"));
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (klass), on_event_selected);
}

static void
assay_causes_tab_init (AssayCausesTab *self)
{
}
