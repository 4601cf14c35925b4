#include "assay-scaling-page.h"

#include <glib/gi18n-lib.h>

#include "assay-job.h"
#include "assay-library.h"
#include "assay-model-chart.h"
#include "assay-panel.h"
#include "assay-run-sets.h"
#include "assay-scaling-chart.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

struct _AssayScalingPage
{
  AssayResultPage parent_instance;

  GtkLabel *summary;
  GtkWidget *choices;
  GtkToggleButton *strong, *weak, *speedup, *events, *model;
  GtkSwitch *without_setup;
  GtkEditable *target, *parameter;
  AssayPanel *panel;
};

G_DEFINE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY_TYPE_RESULT_PAGE)

/* The stored trials of the series, whose experiments keep the kind of scaling. */
typedef struct
{
  GPtrArray *locations;
  gboolean is_weak;
} Keeping;

static gboolean
run_keeping (gpointer state, GCancellable *cancellable, GError **error)
{
  const Keeping *keeping = state;
  gboolean is_weak;

  for (guint i = 0; i < keeping->locations->len; i++)
    if (!assay_library_get_weak (keeping->locations->pdata[i], &is_weak, error)
        || (is_weak != keeping->is_weak
            && !assay_library_set_weak (keeping->locations->pdata[i], keeping->is_weak, error)))
      return FALSE;
  return TRUE;
}

static void
finish_keeping (gpointer self, gpointer state, const GError *error)
{
  if (error != NULL)
    assay_notify (self, error->message);
}

static void
clear_keeping (gpointer state)
{
  g_ptr_array_unref (((Keeping *) state)->locations);
}

static void
on_kind_toggled (AssayScalingPage *self)
{
  static const AssayJobKind kind = { run_keeping, finish_keeping, clear_keeping, sizeof (Keeping) };
  gboolean is_weak = gtk_toggle_button_get_active (self->weak);
  g_autoptr (GPtrArray) series = NULL;
  Keeping keeping;

  if (assay_page_count_sides (self) == 0 || assay_page_get_state (self, 0)->is_weak == is_weak)
    return;
  series = assay_session_list_series (assay_page_get_session (self));
  keeping = (Keeping){ g_ptr_array_new_with_free_func (g_free), is_weak };
  for (guint i = 0; i < series->len; i++)
    {
      assay_document_get_state (series->pdata[i])->is_weak = is_weak;
      if (assay_document_get_library_id (series->pdata[i]) != 0)
        g_ptr_array_add (keeping.locations, g_strdup (assay_document_get_path (series->pdata[i])));
    }
  assay_job_queue (&kind, self, &keeping);
  assay_page_refresh (ASSAY_PAGE (self));
}

static gboolean
read_entry (GtkEditable *entry, const char *name, AssayValues *values, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  return *text == '\0'
         || assay_values_parse (values, assay_analysis_find_parameter (&assay_model_analysis, name),
                                text, error);
}

static gboolean
has_one_size (AssayScalingPage *self)
{
  g_autoptr (GPtrArray) series = assay_session_list_series (assay_page_get_session (self));
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < series->len; i++)
    g_array_append_vals (sizes,
                         &(guint){ assay_profile_count_threads (assay_trial_get_profile (
                             assay_document_get_trial (series->pdata[i]))) },
                         1);
  return !assay_sizes_make_series (sizes);
}

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);
  gboolean shows_events = gtk_toggle_button_get_active (self->events);
  gboolean needs_parameter = has_one_size (self);
  gboolean shows_model = needs_parameter || gtk_toggle_button_get_active (self->model);
  gboolean is_weak = assay_page_get_state (self, 0)->is_weak;
  AssayScalingAspect of_runs = gtk_toggle_button_get_active (self->speedup)
                                   ? ASSAY_SCALING_SPEEDUP
                                   : ASSAY_SCALING_EFFICIENCY;

  /* Runs of one size have nothing else to show. */
  gtk_widget_set_sensitive (self->choices, !needs_parameter);
  if (needs_parameter)
    gtk_toggle_button_set_active (self->model, TRUE);
  gtk_toggle_button_set_active (is_weak ? self->weak : self->strong, TRUE);
  assay_result_page_set_analysis (self, &assay_scaling_analysis);
  assay_result_page_set_value (self, values, is_weak ? "weak" : "strong", TRUE);
  assay_result_page_set_value (self, values, "without-setup",
                               gtk_switch_get_active (self->without_setup));
  assay_result_page_set_value (self, values, "show", shows_events ? ASSAY_SCALING_EVENTS : of_runs);
  assay_result_page_set_value (self, values, "events", shows_events);
  assay_result_page_set_value (self, values, "number", 0);
  if (shows_model)
    {
      assay_result_page_set_analysis (self, &assay_model_analysis);
      return read_entry (self->target, "at", values, error)
             && read_entry (self->parameter, "parameter", values, error);
    }
  /* A report has the model over the threads whichever is shown. */
  if (*gtk_editable_get_text (self->parameter) == '\0')
    read_entry (self->target, "at", values, NULL);
  return TRUE;
}

/* All are too many for a small window, so each chart has its own. An exported table has all. */
static void
choose_columns (AssayResultPage *page, AssayTable *table)
{
  static const char *const of_speedup[] = { "time",  "time_margin",     "speedup", "low", "high",
                                            "steps", "step_efficiency", "runs",    NULL };
  static const char *const of_efficiencies[] = { "load_balance", "communication", "parallel",
                                                 "computation", NULL };
  gboolean shows_speedup = gtk_toggle_button_get_active (ASSAY_SCALING_PAGE (page)->speedup);

  if (assay_table_find_column (table, "speedup") < 0)
    return;
  for (const char *const *id = shows_speedup ? of_efficiencies : of_speedup; *id != NULL; id++)
    if (assay_table_find_column (table, *id) >= 0)
      assay_table_hide_column (table, *id);
}

/* The values of a parameter belong to the runs that they were typed for. */
static void
assay_scaling_page_clear (AssayPage *page)
{
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);

  ASSAY_PAGE_CLASS (assay_scaling_page_parent_class)->clear (page);
  if (assay_page_count_sides (self) == 0 && *gtk_editable_get_text (self->parameter) != '\0')
    {
      gtk_editable_set_text (self->parameter, "");
      gtk_editable_set_text (self->target, "");
    }
}

/* The first line is the answer, and the others say why. */
static void
on_summary_changed (AssayScalingPage *self)
{
  assay_label_stress (self->summary, strcspn (gtk_label_get_label (self->summary), "\n"));
}

static void
on_row_selected (AssayScalingPage *self, guint key)
{
  AssayChartView *view = assay_panel_get_chart_view (self->panel);
  AssayChart *shown = assay_chart_view_get_chart (view);
  AssayModels *models = ASSAY_IS_MODEL_CHART (shown)
                            ? assay_model_chart_get_models (ASSAY_MODEL_CHART (shown))
                            : NULL;
  g_autoptr (AssayChart) chart =
      models != NULL && key < models->models->len ? assay_model_chart_new (models, key) : NULL;

  if (chart != NULL)
    assay_chart_view_set_chart (view, chart);
}

static void
assay_scaling_page_class_init (AssayScalingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->clear = assay_scaling_page_clear;
  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  ASSAY_RESULT_PAGE_CLASS (klass)->choose_columns = choose_columns;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/scaling-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, choices);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, strong);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, weak);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, speedup);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, events);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, model);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, without_setup);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, target);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, parameter);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_summary_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
assay_scaling_page_init (AssayScalingPage *self)
{
  assay_result_page_set_analysis (self, &assay_scaling_analysis);
}
