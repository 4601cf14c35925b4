#include "assay-run-figures.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-error.h"
#include "assay-explanation.h"
#include "assay-metadata-differences.h"
#include "assay-ranking.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"
#include "assay-slowdown.h"

#define MOST_PARTS 100
/* A longer name is kept as its label, which stands for it wherever an event is named. */
#define LONGEST_NAME 200
#define PARTS_FIELD 12

char *
assay_question_spell (const AssayQuestion *question)
{
  const AssayQuery *query = &question->query;
  const char *texts[] = { query->metric, query->match, query->group, question->event };
  guint choices[] = { query->by, query->statistic, query->insists_on_mean, query->kind };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      g_string_append_printf (text, "%c%zu:%s;", "mtge"[i], strlen (texts[i]), texts[i]);
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    if (choices[i] != 0)
      g_string_append_printf (text, "%c%u;", "bsik"[i], choices[i]);
  return g_string_free (text, FALSE);
}

static GVariant *
new_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text != NULL ? text : "", -1));
}

typedef struct
{
  AssayRunFigures figures;
  AssayRanking *ranking;
  /* By event: its part in the value. */
  double *parts;
} Measuring;

static void
measuring_clear (Measuring *self)
{
  g_clear_pointer (&self->ranking, assay_ranking_free);
  g_free (self->parts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Measuring, measuring_clear)

static int
compare_parts (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *parts = data;

  return assay_compare_amounts (fabs (parts[*(const guint *) a]), fabs (parts[*(const guint *) b]));
}

static GVariant *
pack_parts (const Measuring *self)
{
  static const char *const types[] = { "as", "as", "ad", "ad", "ay" };
  const AssayRanking *ranking = self->ranking;
  GVariantBuilder lists[G_N_ELEMENTS (types)];

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    g_variant_builder_init (&lists[i], G_VARIANT_TYPE (types[i]));
  if (self->parts != NULL)
    g_array_sort_with_data (ranking->events, compare_parts, self->parts);
  for (guint i = 0; self->parts != NULL && i < MIN (ranking->events->len, MOST_PARTS); i++)
    {
      guint event = g_array_index (ranking->events, guint, i);
      const AssayFunction *function = assay_profile_event (ranking->profile, event)->function;
      const char *label = assay_profile_get_event_label (ranking->profile, event);

      g_variant_builder_add_value (
          &lists[0], new_text (strlen (function->name) > LONGEST_NAME ? label : function->name));
      g_variant_builder_add_value (&lists[1], new_text (label));
      g_variant_builder_add (&lists[2], "d", self->parts[event]);
      g_variant_builder_add (&lists[3], "d", ranking->figures[event].value[ranking->query.by]);
      g_variant_builder_add (&lists[4], "y",
                             function->activity == ASSAY_ACTIVITY_MPI
                                 || function->activity == ASSAY_ACTIVITY_SYNC
                                 || function->activity == ASSAY_ACTIVITY_IDLE);
    }
  return g_variant_new ("(asasadaday)", &lists[0], &lists[1], &lists[2], &lists[3], &lists[4]);
}

static void
measure_balance (Measuring *self, AssayView *view)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, self->ranking->query.metric, NULL);
  AssayBalance balance;

  if (workload == NULL || assay_view_is_summed (view) || workload->threads->len < 2)
    return;
  balance = assay_workload_get_balance (workload, workload->threads);
  self->figures.efficiencies = assay_workload_get_efficiencies (workload, FALSE);
  self->figures.lead = balance.max - balance.mean;
}

/* A ratio has no sum, so that of the whole run is its main event's. */
static gboolean
measure_ratio (Measuring *self, GError **error)
{
  const AssayRanking *ranking = self->ranking;
  int event = assay_profile_find_main_event (ranking->profile);
  AssayMeasure by = ASSAY_MEASURE_INCLUSIVE;

  if (assay_query_chooses_events (&ranking->query))
    {
      if (ranking->events->len > 1)
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("%s has no sum over several events. Choose one"),
                           ranking->metric->name);
      event = ranking->events->len > 0 ? (int) g_array_index (ranking->events, guint, 0) : -1;
      by = ranking->query.by;
    }
  self->figures.has_events = event >= 0;
  self->figures.value = event >= 0 ? ranking->figures[event].value[by] : NAN;
  return TRUE;
}

/* An event that the run lacks took no time in it. */
static gboolean
measure_event (Measuring *self, const char *name, GError **error)
{
  g_autoptr (GError) problem = NULL;
  int event = assay_view_find_event (self->ranking->view, name, &problem);

  if (event < 0 && !g_error_matches (problem, ASSAY_ERROR, ASSAY_ERROR_MISSING))
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
  self->figures.has_events = event >= 0;
  if (event >= 0)
    self->figures.value = self->ranking->figures[event].value[self->ranking->query.by];
  else
    self->figures.value = self->figures.can_be_judged ? 0 : NAN;
  return TRUE;
}

static gboolean
measure_profile (Measuring *self, AssayView *view, const AssayQuestion *question, GError **error)
{
  const AssayQuery *query = &question->query;
  AssayQuery asked =
      question->event != NULL
          ? *query
          : assay_query_for_sum (query, assay_trial_is_sampled (assay_view_get_trial (view)));
  AssayRunFigures *figures = &self->figures;
  AssayRanking *ranking = self->ranking = assay_ranking_new (view, &asked, error);
  guint n_kept = 0;

  if (ranking == NULL)
    return FALSE;
  figures->metric = ranking->metric->name;
  figures->unit = assay_measure_get_unit (asked.by, ranking->metric);
  figures->size = assay_view_measure_size (view);
  figures->can_be_judged =
      asked.by == ASSAY_MEASURE_CALLS || assay_metric_adds_up (ranking->metric);
  if (question->event != NULL)
    return measure_event (self, question->event, error);
  if (!figures->can_be_judged)
    return measure_ratio (self, error);
  if (!assay_ranking_measure_sum (ranking, query, query->insists_on_mean, &figures->value,
                                  &figures->is_run_time, error))
    return FALSE;
  figures->has_events = figures->is_run_time || ranking->events->len > 0;
  if (figures->is_run_time)
    {
      measure_balance (self, view);
      self->parts = assay_view_split_run_time (view, query->metric);
    }
  if (self->parts == NULL)
    {
      self->parts = g_new0 (double, ranking->profile->events->len + 1);
      for (guint event = 0; event < ranking->profile->events->len; event++)
        self->parts[event] = ranking->figures[event].value[asked.by];
    }
  for (guint i = 0; i < ranking->events->len; i++)
    {
      guint event = g_array_index (ranking->events, guint, i);

      if (!figures->is_run_time
          || !assay_profile_event (ranking->profile, event)->function->is_on_device)
        g_array_index (ranking->events, guint, n_kept++) = event;
    }
  g_array_set_size (ranking->events, n_kept);
  /* Samples without times add up to a time, but do not tell how long the run took. */
  figures->is_run_time &= !assay_trial_is_untimed (assay_view_get_trial (view));
  return TRUE;
}

static gboolean
measure_trace (AssayRunFigures *figures, AssayView *view, const AssayQuestion *question,
               GError **error)
{
  AssayQuery query = question->query;
  g_autoptr (AssaySeries) series =
      query.metric != NULL ? assay_series_derive (view, query.metric, NULL, NULL) : NULL;

  /* So that it is refused like any other choice of events. */
  if (question->event != NULL)
    query.match = (char *) question->event;
  figures->metric = query.metric;
  figures->unit = series != NULL ? assay_series_get_info (series)->unit : ASSAY_UNIT_MICROSECONDS;
  figures->is_run_time = query.metric == NULL;
  figures->has_events = TRUE;
  figures->can_be_judged =
      series == NULL || assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT;
  if (figures->can_be_judged || assay_query_chooses_events (&query))
    return assay_measure_trace (view, &query, query.insists_on_mean, &figures->value, error);
  figures->value = assay_view_summarise_series (view, series).mean;
  return TRUE;
}

/* A recording has both functions and counters, and the metric may be only among the second. */
static AssayView *
choose_functions_or_counters (AssayView *view, const char *text)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, text, NULL);

  return metric != NULL ? g_object_ref (view) : assay_view_of_counters (view);
}

GVariant *
assay_measure_figures (AssayView *whole, const AssayQuestion *question, GError **error)
{
  g_autoptr (AssayView) view = choose_functions_or_counters (whole, question->query.metric);
  g_auto (Measuring) self = { .figures.efficiencies = { NAN, NAN, NAN } };
  const AssayRunFigures *figures = &self.figures;
  g_autoptr (GTree) metadata = assay_view_outline_metadata (whole);
  g_auto (GVariantBuilder) keys = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  g_auto (GVariantBuilder) values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  if (!(assay_view_get_profile (view, NULL) != NULL
            ? measure_profile (&self, view, question, error)
            : measure_trace (&self.figures, view, question, error))
      || !assay_check_cancelled (error))
    return NULL;
  for (GTreeNode *node = g_tree_node_first (metadata); node != NULL; node = g_tree_node_next (node))
    {
      g_variant_builder_add_value (&keys, new_text (g_tree_node_key (node)));
      g_variant_builder_add_value (&values, new_text (g_tree_node_value (node)));
    }
  return g_variant_ref_sink (g_variant_new (
      "(dbb@sbu@s(ddd)d@sasas@(asasadaday))", figures->value, figures->is_run_time,
      figures->can_be_judged, new_text (figures->metric), figures->has_events, figures->size,
      new_text (assay_trial_get_damage (assay_view_get_trial (whole))),
      figures->efficiencies.load_balance, figures->efficiencies.communication,
      figures->efficiencies.parallel, figures->lead, new_text (assay_unit_get_id (figures->unit)),
      &keys, &values, pack_parts (&self)));
}

AssayRunFigures *
assay_run_figures_new (const char *name, const char *location, GVariant *packed)
{
  AssayRunFigures *self = g_new0 (AssayRunFigures, 1);
  g_autoptr (GVariant) none = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE (ASSAY_FIGURES_TYPE), "", 0, FALSE, NULL, NULL));
  const char *unit;

  self->name = g_strdup (name);
  self->location = g_strdup (location);
  self->packed = g_variant_ref (packed != NULL ? packed : none);
  /* Borrowed texts last only in a value that is serialised. */
  g_variant_get_data (self->packed);
  g_variant_get (self->packed, "(dbb&sbu&s(ddd)d&s^a&s^a&s*)", &self->value, &self->is_run_time,
                 &self->can_be_judged, &self->metric, &self->has_events, &self->size, &self->damage,
                 &self->efficiencies.load_balance, &self->efficiencies.communication,
                 &self->efficiencies.parallel, &self->lead, &unit, &self->keys, &self->values,
                 NULL);
  assay_unit_find (unit, &self->unit);
  self->damage = *self->damage != '\0' ? self->damage : NULL;
  if (g_strv_length ((GStrv) self->keys) != g_strv_length ((GStrv) self->values))
    self->keys[0] = NULL;
  if (packed == NULL)
    self->value = self->efficiencies.load_balance = self->efficiencies.communication =
        self->efficiencies.parallel = NAN;
  return self;
}

void
assay_run_figures_free (AssayRunFigures *self)
{
  g_free (self->name);
  g_free (self->location);
  g_clear_error (&self->problem);
  g_free (self->keys);
  g_free (self->values);
  g_variant_unref (self->packed);
  g_free (self);
}

double
assay_run_figures_get_value_like (const AssayRunFigures *self, const AssayRunFigures *model)
{
  gboolean is_like = self->unit == model->unit
                     && (self->unit == ASSAY_UNIT_MICROSECONDS
                         || g_ascii_strcasecmp (self->metric, model->metric) == 0);

  return is_like && isfinite (self->value) ? self->value : NAN;
}

const char *
assay_run_figures_look_up (const AssayRunFigures *self, const char *key)
{
  const char *alike = NULL;

  for (guint i = 0; self->keys[i] != NULL; i++)
    if (g_ascii_strcasecmp (self->keys[i], key) == 0)
      {
        alike = self->values[i];
        if (g_str_equal (self->keys[i], key))
          break;
      }
  return alike;
}

gboolean
assay_run_figures_narrow (AssayRunFigures *self, const char *event)
{
  g_auto (AssayParts) parts = assay_run_figures_get_parts (self);

  for (gsize i = 0; i < parts.count; i++)
    if (g_str_equal (parts.names[i], event) || g_str_equal (parts.labels[i], event))
      {
        self->value = parts.values[i];
        self->is_run_time = FALSE;
        return TRUE;
      }
  return FALSE;
}

static gconstpointer
get_list (GVariant *lists, gsize nth, gsize item_size, gsize *count)
{
  g_autoptr (GVariant) list = g_variant_get_child_value (lists, nth);
  gsize length;
  gconstpointer items = g_variant_get_fixed_array (list, &length, item_size);

  *count = MIN (*count, length);
  return items;
}

AssayParts
assay_run_figures_get_parts (const AssayRunFigures *self)
{
  g_autoptr (GVariant) lists = g_variant_get_child_value (self->packed, PARTS_FIELD);
  AssayParts parts = { 0 };

  g_variant_get (lists, "(^a&s^a&s***)", &parts.names, &parts.labels, NULL, NULL, NULL);
  parts.count = MIN (g_strv_length ((GStrv) parts.names), g_strv_length ((GStrv) parts.labels));
  parts.parts = get_list (lists, 2, sizeof (double), &parts.count);
  parts.values = get_list (lists, 3, sizeof (double), &parts.count);
  parts.are_waits = get_list (lists, 4, 1, &parts.count);
  parts.rest = parts.count == MOST_PARTS ? parts.parts[MOST_PARTS - 1] : 0;
  return parts;
}

void
assay_parts_clear (AssayParts *parts)
{
  g_clear_pointer (&parts->names, g_free);
  g_clear_pointer (&parts->labels, g_free);
}
