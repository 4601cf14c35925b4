#include "assay-query-bar.h"

#include <glib/gi18n-lib.h>

#include "assay-metric-choice.h"
#include "assay-speed-entry.h"
#include "assay-thread-sides.h"
#include "assay-widgets.h"

/* The last entry of the statistics' list. */
#define ONE_THREAD ASSAY_N_STATISTICS

/* What the groups' list starts with. */
enum
{
  ALL_GROUPS,
  SUM_GROUPS,
  FIRST_GROUP
};

struct _AssayQueryBar
{
  GtkBox parent_instance;

  AssayMetricChoice *metric;
  GtkDropDown *measure, *statistic, *group;
  GtkSpinButton *limit, *thread;
  GtkEditable *search;
  GtkCheckButton *callers_only, *call_paths;
  GtkToggleButton *timers, *samples;
  GtkWidget *second_row, *kinds, *thread_box;
  AssaySpeedEntry *speed;

  AssayQuery query;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayQueryBar, assay_query_bar, GTK_TYPE_BOX)

static guint edited_signal;

static void
replace_string (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

static void
update_second_row (AssayQueryBar *self)
{
  gtk_widget_set_visible (self->thread_box,
                          gtk_drop_down_get_selected (self->statistic) == ONE_THREAD);
  gtk_widget_set_visible (self->second_row,
                          gtk_widget_get_visible (self->kinds)
                              || gtk_widget_get_visible (self->thread_box)
                              || gtk_widget_get_visible (GTK_WIDGET (self->speed)));
}

static void
on_edited (AssayQueryBar *self)
{
  if (self->is_updating)
    return;
  self->query.by = gtk_drop_down_get_selected (self->measure);
  self->query.limit = gtk_spin_button_get_value_as_int (self->limit);
  self->query.callers_only = gtk_check_button_get_active (self->callers_only);
  self->query.call_paths = gtk_check_button_get_active (self->call_paths);
  replace_string (&self->query.match, gtk_editable_get_text (self->search));
  update_second_row (self);
  g_signal_emit (self, edited_signal, 0);
}

/* A statistic that the bar only shows, as the trial's usual one, is not the user's choice. */
static void
on_statistic_chosen (AssayQueryBar *self)
{
  guint statistic = gtk_drop_down_get_selected (self->statistic);

  if (self->is_updating)
    return;
  self->query.statistic = statistic == ONE_THREAD ? ASSAY_STATISTIC_MEAN : statistic;
  self->query.insists_on_mean = statistic == ASSAY_STATISTIC_MEAN;
  on_edited (self);
}

/* The metric and the kind are left open until the user chooses them. */
static void
on_metric_chosen (AssayQueryBar *self, const char *metric)
{
  replace_string (&self->query.metric, metric);
  on_edited (self);
}

static void
on_kind_chosen (AssayQueryBar *self, GtkToggleButton *button)
{
  self->query.kind = button == self->samples ? ASSAY_KIND_SAMPLES : ASSAY_KIND_TIMERS;
  replace_string (&self->query.group, NULL);
  on_edited (self);
}

static void
on_group_chosen (AssayQueryBar *self)
{
  guint chosen = gtk_drop_down_get_selected (self->group);

  if (self->is_updating)
    return;
  replace_string (&self->query.group,
                  chosen >= FIRST_GROUP ? assay_drop_down_get_string (self->group) : NULL);
  self->query.sums_groups = chosen == SUM_GROUPS;

  on_edited (self);
}

static gboolean
show_limit (AssayQueryBar *self)
{
  int limit = gtk_spin_button_get_value_as_int (self->limit);
  g_autofree char *text = limit > 0 ? g_strdup_printf (_ ("Top %d"), limit) : g_strdup (_ ("All"));

  gtk_editable_set_text (GTK_EDITABLE (self->limit), text);
  return TRUE;
}

static int
read_limit (AssayQueryBar *self, double *limit)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->limit));
  const char *digits = text + strcspn (text, "0123456789");

  *limit = (double) g_ascii_strtoull (digits, NULL, 10);
  if (*digits == '\0' && g_ascii_strcasecmp (text, _ ("All")) != 0)
    *limit = self->query.limit;
  return TRUE;
}

/* A summary has no single threads. */
static void
offer_one_thread (AssayQueryBar *self, gboolean is_offered)
{
  GtkStringList *choices = GTK_STRING_LIST (gtk_drop_down_get_model (self->statistic));
  gboolean is_listed = gtk_string_list_get_string (choices, ONE_THREAD) != NULL;

  if (is_offered && !is_listed)
    gtk_string_list_append (choices, _ ("One Thread"));
  if (!is_offered && is_listed)
    {
      gtk_drop_down_set_selected (self->statistic, self->query.statistic);
      gtk_string_list_remove (choices, ONE_THREAD);
    }
}

void
assay_query_bar_set (AssayQueryBar *self, const AssayQuery *query, int thread)
{
  const char *match = query->match != NULL ? query->match : "";

  assay_query_clear (&self->query);
  assay_query_copy (&self->query, query);

  self->is_updating = TRUE;
  gtk_drop_down_set_selected (self->measure, query->by);
  if (thread >= 0)
    offer_one_thread (self, TRUE);
  gtk_drop_down_set_selected (self->statistic, thread >= 0 ? ONE_THREAD : query->statistic);
  if (thread >= 0)
    {
      gtk_adjustment_set_upper (
          gtk_spin_button_get_adjustment (self->thread),
          MAX (thread, gtk_adjustment_get_upper (gtk_spin_button_get_adjustment (self->thread))));
      gtk_spin_button_set_value (self->thread, thread);
      self->query.statistic = ASSAY_STATISTIC_MEAN;
    }
  gtk_spin_button_set_value (self->limit, query->limit);
  gtk_check_button_set_active (self->callers_only, query->callers_only);
  gtk_check_button_set_active (self->call_paths, query->call_paths);
  if (!g_str_equal (gtk_editable_get_text (self->search), match))
    gtk_editable_set_text (self->search, match);
  self->is_updating = FALSE;
  update_second_row (self);
}

const AssayQuery *
assay_query_bar_get_query (AssayQueryBar *self)
{
  return &self->query;
}

static int
get_thread (AssayQueryBar *self)
{
  return gtk_drop_down_get_selected (self->statistic) == ONE_THREAD
             ? gtk_spin_button_get_value_as_int (self->thread)
             : -1;
}

void
assay_query_bar_store (AssayQueryBar *self, AssayDocument *document)
{
  if (document == NULL)
    return;
  assay_document_state_set_query (assay_document_get_state (document), &self->query);
  /* Several selected threads stay, with the statistic taken over them. */
  if (get_thread (self) >= 0 || assay_document_get_thread (document) >= 0)
    assay_document_select_thread (document, get_thread (self));
  else
    assay_document_announce_change (document);
}

static gboolean
can_give (AssayView *view, const char *name)
{
  g_autoptr (AssayMetric) metric = view != NULL ? assay_metric_find (view, name, NULL) : NULL;

  return view == NULL || metric != NULL;
}

void
assay_query_bar_offer (AssayQueryBar *self, AssayView *a, AssayView *b)
{
  const AssayProfile *of_a = assay_view_get_profile (a, NULL),
                     *of_b = assay_view_get_profile (b != NULL ? b : a, NULL);
  guint n_threads = MIN (of_a->threads->len, of_b->threads->len);
  gboolean is_sampled = assay_trial_is_sampled (assay_view_get_trial (a))
                        && (b == NULL || assay_trial_is_sampled (assay_view_get_trial (b)));
  gboolean has_kinds =
      !is_sampled && (assay_profile_has_samples (of_a) || assay_profile_has_samples (of_b));
  gboolean is_parallel =
      MAX (assay_profile_count_threads (of_a), assay_profile_count_threads (of_b)) > 1;

  if (!can_give (a, self->query.metric) || !can_give (b, self->query.metric))
    replace_string (&self->query.metric, NULL);
  if (!has_kinds)
    self->query.kind = ASSAY_KIND_AUTOMATIC;

  self->is_updating = TRUE;
  if (!is_parallel)
    gtk_drop_down_set_selected (self->statistic, self->query.statistic = ASSAY_STATISTIC_MEAN);
  offer_one_thread (self, n_threads > 0 && !assay_views_are_thread_sides (a, b));
  if (gtk_drop_down_get_selected (self->statistic) == ASSAY_STATISTIC_MEAN
      && !self->query.insists_on_mean && (b == NULL || assay_view_is_summed (b)))
    gtk_drop_down_set_selected (self->statistic, assay_view_get_usual_statistic (a));
  assay_drop_down_name_counts (self->measure, is_sampled);
  gtk_spin_button_set_range (self->thread, 0, MAX (n_threads, 1) - 1);
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->statistic), is_parallel);
  gtk_widget_set_visible (self->kinds, has_kinds);
  update_second_row (self);
}

void
assay_query_bar_show_failure (AssayQueryBar *self, AssayView *a, AssayView *b)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (a, self->query.metric, NULL);

  if (metric != NULL)
    assay_metric_choice_offer (self->metric, a, b, metric->name);
}

void
assay_query_bar_show_outcome (AssayQueryBar *self, const AssayRanking *a, const AssayRanking *b)
{
  g_autoptr (GPtrArray) groups = assay_ranking_list_groups (a);
  g_autoptr (GPtrArray) groups_of_b =
      b != NULL ? assay_ranking_list_groups (b) : g_ptr_array_new ();
  guint selected = a->query.sums_groups ? SUM_GROUPS : ALL_GROUPS;

  for (guint i = 0; i < groups_of_b->len; i++)
    assay_strings_find_or_add (groups, groups_of_b->pdata[i]);
  if (a->query.group != NULL)
    selected = FIRST_GROUP + assay_strings_find_or_add (groups, a->query.group);
  g_ptr_array_insert (groups, ALL_GROUPS, (gpointer) _ ("All Groups"));
  g_ptr_array_insert (groups, SUM_GROUPS, (gpointer) _ ("Sum by Group"));

  self->is_updating = TRUE;
  assay_metric_choice_offer (self->metric, a->view, b != NULL ? b->view : NULL, a->metric->name);
  assay_drop_down_set_strings (self->group, groups, selected);
  gtk_drop_down_set_selected (self->measure, self->query.by = a->query.by);
  gtk_toggle_button_set_active (self->timers, a->query.kind == ASSAY_KIND_TIMERS);
  gtk_toggle_button_set_active (self->samples, a->query.kind == ASSAY_KIND_SAMPLES);
  self->is_updating = FALSE;
}

void
assay_query_bar_set_document (AssayQueryBar *self, AssayDocument *document)
{
  assay_speed_entry_set_document (self->speed, document);
  update_second_row (self);
}

static void
assay_query_bar_finalize (GObject *object)
{
  assay_query_clear (&ASSAY_QUERY_BAR (object)->query);
  G_OBJECT_CLASS (assay_query_bar_parent_class)->finalize (object);
}

static void
assay_query_bar_class_init (AssayQueryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_query_bar_finalize;
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_QUERY_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  g_type_ensure (ASSAY_TYPE_METRIC_CHOICE);
  g_type_ensure (ASSAY_TYPE_SPEED_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/query-bar"));
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, metric);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, measure);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, statistic);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, group);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, limit);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, thread);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, search);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, callers_only);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, call_paths);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, timers);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, samples);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, second_row);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, kinds);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, thread_box);
  gtk_widget_class_bind_template_child (widget_class, AssayQueryBar, speed);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_statistic_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, show_limit);
  gtk_widget_class_bind_template_callback (widget_class, read_limit);
}

static void
assay_query_bar_init (AssayQueryBar *self)
{
  self->is_updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));

  assay_drop_down_ellipsize (self->group, 5);
  assay_query_bar_set_document (self, NULL);
  show_limit (self);
  self->query.limit = gtk_spin_button_get_value_as_int (self->limit);
  self->is_updating = FALSE;
}
