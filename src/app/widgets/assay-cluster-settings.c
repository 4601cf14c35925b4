#include "assay-cluster-settings.h"

#include "assay-metric-choice.h"
#include "assay-widgets.h"

#define N_OFFERED_FEATURES 40

struct _AssayClusterSettings
{
  AdwBin parent_instance;

  GtkToggleButton *dbscan, *k_means;
  GtkSpinButton *epsilon, *min_points, *k;
  AssayMetricChoice *metric;
  GtkDropDown *measure;
  /* A check button for each event on offer, which holds its name. */
  GtkBox *features;

  AssayClusterOptions options;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayClusterSettings, assay_cluster_settings, ADW_TYPE_BIN)

static guint edited_signal;

static void
on_edited (AssayClusterSettings *self)
{
  if (self->is_updating)
    return;
  self->options.k =
      gtk_toggle_button_get_active (self->k_means) ? gtk_spin_button_get_value_as_int (self->k) : 0;
  self->options.epsilon = gtk_spin_button_get_value (self->epsilon);
  self->options.min_points = gtk_spin_button_get_value_as_int (self->min_points);
  self->options.by = gtk_drop_down_get_selected (self->measure);
  g_signal_emit (self, edited_signal, 0);
}

static void
on_metric_chosen (AssayClusterSettings *self, const char *metric)
{
  g_free (self->options.metric);
  self->options.metric = g_strdup (metric);
  on_edited (self);
}

static void
on_feature_toggled (AssayClusterSettings *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (self->is_updating)
    return;
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->features)); check != NULL;
       check = gtk_widget_get_next_sibling (check))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_strv_builder_add (names, g_object_get_data (G_OBJECT (check), "event"));
  g_strfreev (self->options.features);
  self->options.features = g_strv_builder_end (names);
  on_edited (self);
}

static void
on_reset (AssayClusterSettings *self)
{
  assay_cluster_options_clear (&self->options);
  self->options = (AssayClusterOptions) ASSAY_CLUSTER_OPTIONS_INIT;
  g_signal_emit (self, edited_signal, 0);
}

/* Reuses the buttons, so that the focus stays. */
static void
show_features (AssayClusterSettings *self, const AssayClusters *clusters)
{
  const AssayProfile *profile = assay_view_get_profile (clusters->workload->view, NULL);
  GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->features));

  for (guint i = 0; i < MIN (clusters->candidates->len, N_OFFERED_FEATURES); i++)
    {
      guint event = g_array_index (clusters->candidates, guint, i);
      gboolean is_used = FALSE;

      if (check == NULL)
        {
          check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child",
                                g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                              PANGO_ELLIPSIZE_MIDDLE, NULL),
                                NULL);
          g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_feature_toggled), self);
          gtk_box_append (self->features, check);
        }
      for (guint j = 0; j < clusters->features->len; j++)
        is_used |= g_array_index (clusters->features, guint, j) == event;
      g_object_set_data_full (G_OBJECT (check), "event",
                              g_strdup (assay_profile_get_event_name (profile, event)), g_free);
      assay_widget_set_long_tooltip (check, assay_profile_get_event_name (profile, event));
      gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (GTK_CHECK_BUTTON (check))),
                          assay_profile_get_event_label (profile, event));
      gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      assay_profile_get_event_label (profile, event), -1);
      gtk_check_button_set_active (GTK_CHECK_BUTTON (check), is_used);
      check = gtk_widget_get_next_sibling (check);
    }
  while (check != NULL)
    {
      GtkWidget *next = gtk_widget_get_next_sibling (check);

      gtk_box_remove (self->features, check);
      check = next;
    }
}

void
assay_cluster_settings_show (AssayClusterSettings *self, const AssayClusterOptions *options,
                             const AssayClusters *clusters)
{
  assay_cluster_options_clear (&self->options);
  assay_cluster_options_copy (&self->options, options);
  self->is_updating = TRUE;
  gtk_toggle_button_set_active (options->k > 0 ? self->k_means : self->dbscan, TRUE);
  if (options->k > 0)
    gtk_spin_button_set_value (self->k, options->k);
  gtk_spin_button_set_value (self->epsilon, options->epsilon);
  gtk_spin_button_set_value (self->min_points, options->min_points);
  assay_drop_down_name_counts (
      self->measure, assay_trial_is_sampled (assay_view_get_trial (clusters->workload->view)));
  gtk_drop_down_set_selected (self->measure, options->by);
  assay_metric_choice_offer (self->metric, clusters->workload->view, NULL, options->metric);
  show_features (self, clusters);
  self->is_updating = FALSE;
}

const AssayClusterOptions *
assay_cluster_settings_get_options (AssayClusterSettings *self)
{
  return &self->options;
}

static void
assay_cluster_settings_finalize (GObject *object)
{
  assay_cluster_options_clear (&ASSAY_CLUSTER_SETTINGS (object)->options);
  G_OBJECT_CLASS (assay_cluster_settings_parent_class)->finalize (object);
}

static void
assay_cluster_settings_class_init (AssayClusterSettingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_cluster_settings_finalize;
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_CLUSTER_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (ASSAY_TYPE_METRIC_CHOICE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/cluster-settings"));
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, dbscan);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, k_means);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, epsilon);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, min_points);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, k);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, metric);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, measure);
  gtk_widget_class_bind_template_child (widget_class, AssayClusterSettings, features);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
assay_cluster_settings_init (AssayClusterSettings *self)
{
  self->is_updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
