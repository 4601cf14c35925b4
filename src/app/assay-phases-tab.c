#include "assay-phases-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-imbalance.h"
#include "assay-iterations-chart.h"
#include "assay-widgets.h"

struct _AssayPhasesTab
{
  AssayThreadsTab parent_instance;

  GtkEntry *prefix;
  AssayPanel *panel;

  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayPhasesTab, assay_phases_tab, ASSAY_TYPE_THREADS_TAB)

static gboolean
run (AssayTabWork *work, GError **error)
{
  g_autoptr (AssayIterations) phases =
      assay_iterations_new (work->view, work->iteration_prefix, error);
  g_autoptr (AssayWorkload) workload =
      phases != NULL ? assay_workload_new (work->view, NULL, error) : NULL;

  if (workload == NULL)
    return FALSE;
  if (work->iteration_prefix == NULL)
    work->iteration_prefix = g_strdup (phases->prefix);
  work->table = assay_imbalance_of_iterations (workload, phases);
  work->chart = assay_iterations_chart_new (work->table);
  work->note = assay_iterations_advise (phases);
  return TRUE;
}

static void
show (AssayThreadsTab *tab, const AssayTabWork *work)
{
  AssayPhasesTab *self = ASSAY_PHASES_TAB (tab);
  const char *typed = assay_page_get_state (self, 0)->iteration_prefix;
  g_autofree char *found =
      typed == NULL && work->iteration_prefix != NULL
          ? g_strdup_printf (_ ("%s (found by itself)"), work->iteration_prefix)
          : NULL;

  gtk_entry_set_placeholder_text (self->prefix, found);
  self->is_updating = TRUE;
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->prefix)),
                    typed != NULL ? typed : ""))
    gtk_editable_set_text (GTK_EDITABLE (self->prefix), typed != NULL ? typed : "");
  self->is_updating = FALSE;
}

static void
on_prefix_changed (AssayPhasesTab *self)
{
  AssayDocumentState *state = assay_page_get_state (self, 0);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->prefix));

  if (self->is_updating)
    return;
  g_free (state->iteration_prefix);
  state->iteration_prefix = *text != '\0' ? g_strdup (text) : NULL;
  assay_threads_tab_update (self, FALSE);
}

static void
assay_phases_tab_class_init (AssayPhasesTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("phases-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayPhasesTab, prefix);
  gtk_widget_class_bind_template_child (widget_class, AssayPhasesTab, panel);
  gtk_widget_class_bind_template_callback (widget_class, on_prefix_changed);
}

static void
assay_phases_tab_init (AssayPhasesTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  assay_threads_tab_set_panel (ASSAY_THREADS_TAB (self), self->panel);
  assay_panel_link_spots_to_rows (self->panel);
}
