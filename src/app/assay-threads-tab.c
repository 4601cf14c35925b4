#include "assay-threads-tab.h"

#include "assay-job.h"

typedef struct
{
  AssayPanel *panel;
  GCancellable *working;
  /* The work that is under way fills the table. */
  gboolean owes_table;
} AssayThreadsTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayThreadsTab, assay_threads_tab, ASSAY_TYPE_PAGE)

typedef struct
{
  AssayTabWork work;
  gboolean (*run) (AssayTabWork *work, GError **error);
} Job;

static AssayThreadsTabPrivate *
get_private (gpointer self)
{
  return assay_threads_tab_get_instance_private (self);
}

void
assay_threads_tab_set_panel (AssayThreadsTab *self, AssayPanel *panel)
{
  get_private (self)->panel = panel;
}

static gboolean
run_job (gpointer state, GCancellable *cancellable, GError **error)
{
  Job *job = state;

  return job->run (&job->work, error);
}

static void
finish_job (gpointer self, gpointer state, const GError *error)
{
  AssayPanel *panel = get_private (self)->panel;
  const AssayTabWork *work = state;

  get_private (self)->owes_table = FALSE;
  if (error != NULL)
    assay_panel_show_message (panel, error->message);
  else if (work->keeps_table)
    assay_chart_view_set_chart (assay_panel_get_chart_view (panel), work->chart);
  else
    assay_panel_show (panel, work->chart, work->table, work->if_empty, work->note);
  ASSAY_THREADS_TAB_GET_CLASS (self)->show (self, work);
}

static void
clear_job (gpointer state)
{
  AssayTabWork *work = state;

  g_object_unref (work->view);
  assay_clusters_unref (work->clusters);
  assay_query_clear (&work->query);
  g_free (work->iteration_prefix);
  g_free (work->partner_metric);
  g_clear_object (&work->chart);
  g_clear_object (&work->table);
  g_clear_pointer (&work->choices, g_array_unref);
}

void
assay_threads_tab_update (gpointer self, gboolean keeps_table)
{
  static const AssayJobKind kind = { run_job, finish_job, clear_job, sizeof (Job) };
  const AssayDocumentState *state = assay_page_get_state (self, 0);
  AssayThreadsTabPrivate *priv = get_private (self);
  Job job = { .run = ASSAY_THREADS_TAB_GET_CLASS (self)->run };

  if (state->clusters == NULL)
    return;
  priv->owes_table |= !keeps_table;
  job.work = (AssayTabWork){ g_object_ref (assay_page_get_view (self, 0)),
                             assay_clusters_ref (state->clusters),
                             .lineup = state->lineup,
                             .iteration_prefix = g_strdup (state->iteration_prefix),
                             .partner = state->partner,
                             .partner_metric = g_strdup (state->partner_metric),
                             .keeps_table = !priv->owes_table };
  assay_query_copy (&job.work.query, &state->query);
  assay_job_start (&priv->working, &kind, self, &job);
}

static void
assay_threads_tab_refresh (AssayPage *page)
{
  assay_threads_tab_update (page, FALSE);
}

static void
assay_threads_tab_clear (AssayPage *page)
{
  assay_job_cancel (&get_private (page)->working);
  assay_panel_clear (get_private (page)->panel);
}

static void
assay_threads_tab_class_init (AssayThreadsTabClass *klass)
{
  ASSAY_PAGE_CLASS (klass)->refresh = assay_threads_tab_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_threads_tab_clear;
  g_type_ensure (ASSAY_TYPE_PANEL);
}

static void
assay_threads_tab_init (AssayThreadsTab *self)
{
}
