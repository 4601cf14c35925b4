#include "assay-trials-page.h"

#include "assay-choice-list.h"
#include "assay-panel.h"
#include "assay-trial-table.h"
#include "assay-widgets.h"

struct _AssayTrialsPage
{
  AssayResultPage parent_instance;

  AssayChoiceList *shown, *against;
  AssayPanel *panel;

  /* The one that is shown, or NULL. */
  AssayTrialTable *trials;
};

G_DEFINE_FINAL_TYPE (AssayTrialsPage, assay_trials_page, ASSAY_TYPE_RESULT_PAGE)

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  AssayTrialsPage *self = ASSAY_TRIALS_PAGE (page);

  assay_result_page_set_text (self, values, "show", assay_choice_list_get (self->shown));
  assay_result_page_set_text (self, values, "against", assay_choice_list_get (self->against));
  return TRUE;
}

static void
show_result (AssayResultPage *page, AssayResult *result)
{
  AssayTrialsPage *self = ASSAY_TRIALS_PAGE (page);
  g_autoptr (GPtrArray) choices = g_ptr_array_new ();
  AssayTable *table;

  g_clear_pointer (&self->trials, assay_trial_table_unref);
  if (result == NULL)
    return;
  self->trials = assay_trial_table_ref (result->kept);
  table = self->trials->table;
  for (guint i = 0; i < assay_table_get_n_columns (table); i++)
    if (assay_table_shows_column (table, i) || i >= ASSAY_FIRST_METADATA_COLUMN)
      {
        g_ptr_array_add (choices, (gpointer) assay_table_get_column (table, i)->id);
        g_ptr_array_add (choices, (gpointer) assay_table_get_column (table, i)->title);
      }
  assay_choice_list_offer (self->shown, choices,
                           assay_table_get_column (table, self->trials->shown)->id);
  assay_choice_list_offer (self->against, choices,
                           assay_table_get_column (table, self->trials->against)->id);
}

void
assay_trials_page_forget_choices (AssayTrialsPage *self)
{
  if (self->shown == NULL)
    return;
  assay_choice_list_forget (self->shown);
  assay_choice_list_forget (self->against);
}

static void
on_row_activated (AssayTrialsPage *self, guint run)
{
  if (self->trials != NULL)
    assay_result_page_open_run (
        self, ((const AssayRunFigures *) self->trials->runs->pdata[run])->location);
}

static void
assay_trials_page_build (AssayPage *page)
{
  ASSAY_PAGE_CLASS (assay_trials_page_parent_class)->build (page);
  g_signal_connect_swapped (assay_panel_get_table_view (ASSAY_TRIALS_PAGE (page)->panel),
                            "row-activated", G_CALLBACK (on_row_activated), page);
}

static void
assay_trials_page_finalize (GObject *object)
{
  g_clear_pointer (&ASSAY_TRIALS_PAGE (object)->trials, assay_trial_table_unref);
  G_OBJECT_CLASS (assay_trials_page_parent_class)->finalize (object);
}

static void
assay_trials_page_class_init (AssayTrialsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_trials_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_trials_page_build;
  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  ASSAY_RESULT_PAGE_CLASS (klass)->show = show_result;
  g_type_ensure (ASSAY_TYPE_CHOICE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/trials-page"));
  gtk_widget_class_bind_template_child_full (widget_class, "summary", FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialsPage, shown);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialsPage, against);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialsPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, assay_label_stress_sentence);
}

static void
assay_trials_page_init (AssayTrialsPage *self)
{
  assay_result_page_set_analysis (self, &assay_trials_analysis);
}
