#include "assay-parameter-bar.h"

#include <glib/gi18n-lib.h>

#include "assay-metric-choice.h"
#include "assay-shared-parameters.h"

/* A control keeps its parameter under the first, and the metric that was chosen under the second.
 */
#define PARAMETER_KEY "assay-parameter"
#define METRIC_KEY "assay-metric"

/* The width is shared among this many, so a few controls stay together at the start. */
#define MOST_IN_A_LINE 30

struct _AssayParameterBar
{
  AdwBin parent_instance;

  /* The bar's children hold them. */
  GList *controls;
};

G_DEFINE_FINAL_TYPE (AssayParameterBar, assay_parameter_bar, ADW_TYPE_BIN)

static guint edited_signal;

static void
on_edited (AssayParameterBar *self)
{
  g_signal_emit (self, edited_signal, 0);
}

static void
on_metric_chosen (AssayParameterBar *self, const char *metric, GObject *control)
{
  g_object_set_data_full (control, METRIC_KEY, g_strdup (metric), g_free);
  on_edited (self);
}

static gboolean
has_default (const AssayParameter *parameter)
{
  return parameter->type < ASSAY_PARAMETER_TEXT
         && assay_parameter_admits (parameter, parameter->usual);
}

/* Without a default, the list starts with none of the choices. */
static GtkWidget *
new_drop_down (const AssayParameter *parameter)
{
  const char *titles =
      parameter->choice_titles != NULL ? _ (parameter->choice_titles) : parameter->choices;
  g_autofree char *all =
      has_default (parameter) ? g_strdup (titles) : g_strconcat ("–|", titles, NULL);
  g_auto (GStrv) choices = g_strsplit (all, "|", 0);
  GtkWidget *control = gtk_drop_down_new_from_strings ((const char *const *) choices);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (control),
                              has_default (parameter) ? (guint) parameter->usual : 0);
  return control;
}

static GtkWidget *
new_entry (const AssayParameter *parameter)
{
  char usual[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (usual, sizeof usual, "%g", parameter->usual);
  return g_object_new (GTK_TYPE_ENTRY, "placeholder-text", has_default (parameter) ? usual : NULL,
                       "width-chars", 5, "max-width-chars",
                       parameter->type < ASSAY_PARAMETER_TEXT ? 5 : 16, NULL);
}

static GtkWidget *
new_control (AssayParameterBar *self, const AssayParameter *parameter)
{
  const char *signal = "changed";
  GCallback handler = G_CALLBACK (on_edited);
  GtkWidget *control;

  if (parameter->type == ASSAY_PARAMETER_SWITCH)
    {
      control = gtk_check_button_new ();
      signal = "toggled";
    }
  else if (parameter->type == ASSAY_PARAMETER_CHOICE)
    {
      control = new_drop_down (parameter);
      signal = "notify::selected";
    }
  else if (parameter->type == ASSAY_PARAMETER_METRIC && parameter != &assay_formula_parameter)
    {
      control = g_object_new (ASSAY_TYPE_METRIC_CHOICE, NULL);
      signal = "chosen";
      handler = G_CALLBACK (on_metric_chosen);
    }
  else if (parameter->type == ASSAY_PARAMETER_WHOLE_NUMBER && has_default (parameter))
    {
      control = gtk_spin_button_new_with_range (
          parameter->least, parameter->most != 0 ? parameter->most : G_MAXINT, 1);
      g_object_set (control, "value", parameter->usual, "width-chars", 3, "max-width-chars", 3,
                    NULL);
      signal = "value-changed";
    }
  else
    {
      control = new_entry (parameter);
    }
  g_signal_connect_swapped (control, signal, handler, self);
  return control;
}

static void
add_control (AssayParameterBar *self, GtkFlowBox *rows, const AssayParameter *parameter)
{
  const char *title = parameter->title != NULL ? _ (parameter->title) : parameter->name;
  GtkWidget *control = new_control (self, parameter);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "tooltip-text",
                              parameter->help != NULL ? _ (parameter->help) : NULL, NULL);
  GtkWidget *child = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child", box, NULL);

  if (GTK_IS_CHECK_BUTTON (control))
    gtk_check_button_set_label (GTK_CHECK_BUTTON (control), title);
  else
    gtk_box_append (
        box, g_object_new (GTK_TYPE_LABEL, "label", title, "mnemonic-widget", control, NULL));
  gtk_box_append (box, control);
  gtk_widget_set_name (control, parameter->name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_object_set_data (G_OBJECT (control), PARAMETER_KEY, (gpointer) parameter);
  g_object_bind_property (control, "visible", child, "visible", G_BINDING_DEFAULT);
  gtk_flow_box_append (rows, child);
  self->controls = g_list_append (self->controls, control);
}

void
assay_parameter_bar_fill (AssayParameterBar *self, const AssayAnalysis *analysis)
{
  g_autoptr (GPtrArray) parameters =
      assay_analysis_list_parameters (analysis, ASSAY_OF_TABLE | ASSAY_OF_CHART);
  GtkFlowBox *rows =
      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "column-spacing", 12,
                    "max-children-per-line", MOST_IN_A_LINE, NULL);

  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (rows));
  for (guint i = 0; i < parameters->len; i++)
    if (((const AssayParameter *) parameters->pdata[i])->setter == ASSAY_SET_BY_CONTROL)
      add_control (self, rows, parameters->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self), self->controls != NULL);
}

void
assay_parameter_bar_offer (AssayParameterBar *self, AssayView *a, AssayView *b)
{
  for (GList *link = self->controls; link != NULL; link = link->next)
    if (ASSAY_IS_METRIC_CHOICE (link->data))
      {
        gboolean has_profile = assay_view_get_profile (a, NULL) != NULL;

        if (has_profile)
          assay_metric_choice_offer (link->data, a, b, g_object_get_data (link->data, METRIC_KEY));
        gtk_widget_set_visible (link->data, has_profile);
      }
}

static gboolean
read_control (gpointer control, AssayValues *values, GError **error)
{
  const AssayParameter *parameter = g_object_get_data (control, PARAMETER_KEY);
  const char *text = GTK_IS_ENTRY (control) ? gtk_editable_get_text (control)
                                            : g_object_get_data (control, METRIC_KEY);
  double number = parameter->usual;

  if (text != NULL && *text != '\0' && gtk_widget_get_visible (control))
    return assay_values_parse (values, parameter, text, error);
  if (GTK_IS_CHECK_BUTTON (control))
    number = gtk_check_button_get_active (control);
  else if (GTK_IS_SPIN_BUTTON (control))
    number = gtk_spin_button_get_value_as_int (control);
  else if (GTK_IS_DROP_DOWN (control))
    number = (double) gtk_drop_down_get_selected (control) - !has_default (parameter);
  return number == parameter->usual || !assay_parameter_admits (parameter, number)
         || assay_values_set (values, parameter, number, error);
}

gboolean
assay_parameter_bar_read (AssayParameterBar *self, AssayValues *values, GError **error)
{
  for (GList *link = self->controls; link != NULL; link = link->next)
    if (!read_control (link->data, values, error))
      return FALSE;
  return TRUE;
}

static void
assay_parameter_bar_finalize (GObject *object)
{
  g_list_free (ASSAY_PARAMETER_BAR (object)->controls);
  G_OBJECT_CLASS (assay_parameter_bar_parent_class)->finalize (object);
}

static void
assay_parameter_bar_class_init (AssayParameterBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_parameter_bar_finalize;
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_PARAMETER_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
assay_parameter_bar_init (AssayParameterBar *self)
{
}
