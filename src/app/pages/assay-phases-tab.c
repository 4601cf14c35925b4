#include "assay-phases-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-imbalance.h"
#include "assay-iterations-chart.h"
#include "assay-widgets.h"

/* Each document keeps under this key the prefix that was typed for it, if any. */
#define PREFIX_KEY "assay-phase-prefix"

struct _AssayPhasesTab
{
  AssayThreadsTab parent_instance;

  GtkEntry *prefix;

  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayPhasesTab, assay_phases_tab, ASSAY_TYPE_THREADS_TAB)

static const char *
get_prefix (gpointer self)
{
  return g_object_get_data (G_OBJECT (assay_page_get_document (self, 0)), PREFIX_KEY);
}

static void
prepare (AssayThreadsTab *self, AssayWork *work)
{
  work->typed = g_strdup (get_prefix (self));
}

static gboolean
run (AssayWork *work, GError **error)
{
  g_autoptr (AssayIterations) iterations =
      assay_iterations_new (work->views[0], work->typed, error);
  g_autoptr (AssayWorkload) workload =
      iterations != NULL ? assay_workload_new (work->views[0], NULL, error) : NULL;

  if (workload == NULL)
    return FALSE;
  if (work->typed == NULL)
    work->summary = g_strdup_printf (_ ("%s (found by itself)"), iterations->prefix);
  work->table = assay_imbalance_of_iterations (workload, iterations);
  work->chart = assay_iterations_chart_new (work->table);
  work->note = g_strdup (assay_iterations_advise (iterations));
  return TRUE;
}

static void
show (AssayThreadsTab *tab, const AssayWork *work)
{
  AssayPhasesTab *self = ASSAY_PHASES_TAB (tab);
  const char *typed = get_prefix (self);

  gtk_entry_set_placeholder_text (self->prefix, work->summary);
  self->is_updating = TRUE;
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->prefix)),
                    typed != NULL ? typed : ""))
    gtk_editable_set_text (GTK_EDITABLE (self->prefix), typed != NULL ? typed : "");
  self->is_updating = FALSE;
}

static void
on_prefix_changed (AssayPhasesTab *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->prefix));

  if (self->is_updating)
    return;
  g_object_set_data_full (G_OBJECT (assay_page_get_document (self, 0)), PREFIX_KEY,
                          *text != '\0' ? g_strdup (text) : NULL, g_free);
  assay_threads_tab_update (self, FALSE);
}

static void
assay_phases_tab_class_init (AssayPhasesTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_THREADS_TAB_CLASS (klass)->prepare = prepare;
  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/phases-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayPhasesTab, prefix);
  gtk_widget_class_bind_template_callback (widget_class, on_prefix_changed);
}

static void
assay_phases_tab_init (AssayPhasesTab *self)
{
}
