#include "assay-scaling.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-imbalance.h"
#include "assay-signature.h"
#include "assay-statistics.h"
#include "assay-text.h"

static guint
count_threads (AssayView *view)
{
  return assay_profile_count_threads (assay_view_get_profile (view, NULL));
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  guint left = count_threads (*(AssayView *const *) a),
        right = count_threads (*(AssayView *const *) b);

  return (left > right) - (left < right);
}

static void
add_warning (GString *warnings, const char *warning)
{
  if (warning != NULL)
    g_string_append (g_string_append (warnings, warnings->len > 0 ? ". " : ""), warning);
}

/* Fewest threads first, and without any selection. What a damaged run lacks would pass for a
 * speedup, so those are left out. */
static GPtrArray *
sort_views (const GPtrArray *views, GString *warnings, GError **error)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < views->len; i++)
    {
      g_autoptr (AssayView) first = assay_view_of_run (views->pdata[i], 0);
      g_autoptr (AssayView) run = assay_view_with_time_range (first, -INFINITY, INFINITY);
      g_autofree char *left_out = NULL;

      if (assay_view_get_profile (run, error) == NULL)
        return NULL;
      if (assay_trial_get_damage (assay_view_get_trial (run)) != NULL)
        left_out = g_strdup_printf (_ ("%s is left out, because it is not a whole run"),
                                    assay_view_get_name (run));
      else
        g_ptr_array_add (sorted, assay_view_with_threads (run, NULL, 0, NULL));
      add_warning (warnings, left_out);
    }
  g_ptr_array_sort (sorted, compare_sizes);
  if (sorted->len > 0 && compare_sizes (&sorted->pdata[0], &sorted->pdata[sorted->len - 1]) != 0)
    return g_steal_pointer (&sorted);
  add_warning (warnings, _ ("Scaling needs runs of one program with different numbers of threads"));
  assay_fail (error, ASSAY_ERROR_MISSING, "%s", warnings->str);
  return NULL;
}

static gboolean
add_point (AssayScaling *scaling, const char *metric_name, gboolean without_setup, GError **error)
{
  guint index = scaling->points->len, n_points = scaling->runs->views->len;
  AssayView *view = scaling->runs->views->pdata[index];
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  int main_event = assay_profile_find_main_event (profile);
  g_autoptr (AssayMetric) metric = assay_metric_find_additive (view, metric_name, error);
  g_autofree AssayEventFigures *figures =
      metric != NULL ? assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, TRUE, error)
                     : NULL;
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, metric_name, NULL);
  AssayScalingPoint point = { view, count_threads (view), .pop = { NAN, NAN, NAN } };

  if (figures == NULL)
    return FALSE;
  point.time = main_event >= 0 ? figures[main_event].value[ASSAY_MEASURE_INCLUSIVE] : 0;
  if (profile->is_from_stacks && workload != NULL)
    point.time = assay_workload_get_balance (workload, workload->threads).inclusive;
  if (!(point.time > 0 && isfinite (point.time)))
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no %s in its main event"),
                       assay_view_get_name (view), metric->name);
  if (workload != NULL)
    point.pop = assay_workload_get_efficiencies (workload, without_setup);
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_flat_timer (assay_profile_event (profile, event)))
      point.whole +=
          scaling
              ->times[(gsize) assay_runs_get_row (scaling->runs, index, event) * n_points + index] =
              figures[event].total[ASSAY_MEASURE_EXCLUSIVE] / point.n_threads;
  if (index == 0)
    {
      scaling->unit = metric->program->unit;
      scaling->quantity = g_strdup (assay_metric_get_quantity (metric));
    }
  g_array_append_val (scaling->points, point);
  return TRUE;
}

static void
relate_to_first (AssayScaling *scaling)
{
  const AssayScalingPoint *first = assay_scaling_get_point (scaling, 0);

  for (guint i = 0; i < scaling->points->len; i++)
    {
      AssayScalingPoint *point = &g_array_index (scaling->points, AssayScalingPoint, i);

      point->ideal = (double) point->n_threads / first->n_threads;
      point->speedup = first->time / point->time * (scaling->is_weak ? point->ideal : 1);
      point->efficiency = point->speedup / point->ideal;
    }
}

/* Of the trial's own events, however the view groups them. */
static AssaySignature *
sign (AssayView *view)
{
  return assay_signature_new (assay_trial_get_profile (assay_view_get_trial (view)));
}

static char *
warn_of_other_programs (const GPtrArray *views)
{
  g_autoptr (AssaySignature) first = sign (views->pdata[0]);

  for (guint i = 1; i < views->len; i++)
    {
      g_autoptr (AssaySignature) own = sign (views->pdata[i]);

      if (!assay_signatures_match (first, own))
        return g_strdup_printf (
            assay_signatures_share_main_event (first, own)
                ? _ ("%s and %s spend their time in different routines, so they may not be runs of "
                     "one program")
                : _ (
                    "%s and %s have different main events, so they may not be runs of one program"),
            assay_view_get_name (views->pdata[0]), assay_view_get_name (views->pdata[i]));
    }
  return NULL;
}

static int
compare_losses (gconstpointer a, gconstpointer b)
{
  const AssayScalingEvent *left = a, *right = b;

  if (left->loss != right->loss)
    return left->loss > right->loss ? -1 : 1;
  return strcmp (left->name, right->name);
}

static void
rank_events (AssayScaling *scaling)
{
  guint last = scaling->points->len - 1;
  double ideal = assay_scaling_get_weight (scaling, 0) / assay_scaling_get_weight (scaling, last);

  for (guint row = 0; row < scaling->runs->n_rows; row++)
    {
      AssayScalingEvent entry = { .times = scaling->times + (gsize) row * scaling->points->len };
      guint event;
      const AssayProfile *profile = assay_runs_find_row (scaling->runs, row, &event);

      entry.loss = entry.times[last] - entry.times[0] * ideal;
      if (!assay_event_is_flat_timer (assay_profile_event (profile, event))
          || !isfinite (entry.loss))
        continue;
      entry.name = assay_profile_get_event_name (profile, event);
      entry.label = assay_profile_get_event_label (profile, event);
      g_array_append_val (scaling->events, entry);
    }
  g_array_sort (scaling->events, compare_losses);
}

AssayScaling *
assay_scaling_new (const GPtrArray *views, const AssayScalingOptions *options, GError **error)
{
  g_autoptr (AssayScaling) scaling = g_atomic_rc_box_new0 (AssayScaling);
  g_autoptr (GString) warnings = g_string_new (NULL);
  g_autoptr (GPtrArray) sorted = sort_views (views, warnings, error);
  g_autofree char *other_programs = NULL;
  g_autofree char *metric = g_strdup (options->metric);

  scaling->is_weak = options->is_weak;
  scaling->points = g_array_new (FALSE, FALSE, sizeof (AssayScalingPoint));
  scaling->events = g_array_new (FALSE, FALSE, sizeof (AssayScalingEvent));
  if (sorted == NULL)
    return NULL;
  scaling->runs = assay_runs_new_set (sorted);
  if (metric == NULL && !assay_runs_choose_metric (scaling->runs, &metric, error))
    return NULL;
  scaling->times = g_new0 (double, (gsize) scaling->runs->n_rows * sorted->len);
  for (guint i = 0; i < sorted->len; i++)
    if (!add_point (scaling, metric, options->without_setup, error))
      return NULL;
  relate_to_first (scaling);
  rank_events (scaling);
  other_programs = warn_of_other_programs (sorted);
  add_warning (warnings, other_programs);
  scaling->warning = warnings->len > 0 ? g_strdup (warnings->str) : NULL;
  return g_steal_pointer (&scaling);
}

static void
clear_scaling (AssayScaling *scaling)
{
  g_free (scaling->quantity);
  g_array_unref (scaling->points);
  g_array_unref (scaling->events);
  g_free (scaling->warning);
  g_clear_pointer (&scaling->runs, assay_runs_free);
  g_free (scaling->times);
}

ASSAY_DEFINE_SHARED (AssayScaling, assay_scaling, clear_scaling)

AssayTable *
assay_scaling_to_table (const AssayScaling *scaling)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "trial", _ ("Trial"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "threads", _ ("Threads"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (
      table, "time", scaling->unit == ASSAY_UNIT_MICROSECONDS ? _ ("Time") : scaling->quantity,
      scaling->unit, 0);
  assay_table_add_number_column (table, "speedup", _ ("Speedup"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "ideal", _ ("Ideal"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "efficiency", _ ("Efficiency"), ASSAY_UNIT_PLAIN, 0);
  assay_efficiencies_add_columns (table, TRUE);
  for (guint i = 0; i < scaling->points->len; i++)
    {
      const AssayScalingPoint *point = assay_scaling_get_point (scaling, i);

      assay_table_add_row (table, i);
      assay_table_put_text (table, assay_view_get_name (point->view));
      assay_table_put_number (table, point->n_threads);
      assay_table_put_number (table, point->time);
      assay_table_put_number (table, point->speedup);
      assay_table_put_number (table, point->ideal);
      assay_table_put_number (table, point->efficiency);
      assay_efficiencies_put (table, &point->pop);
    }
  return table;
}

AssayTable *
assay_scaling_events_to_table (const AssayScaling *scaling, guint limit)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "loss", _ ("Above the Ideal"), scaling->unit,
                                 ASSAY_COLUMN_RANKED | ASSAY_COLUMN_SIGNED);
  for (guint i = 0; i < scaling->points->len; i++)
    {
      g_autofree char *id = g_strdup_printf ("time_%u", i + 1);
      g_autofree char *title =
          g_strdup_printf (_ ("On %'u"), assay_scaling_get_point (scaling, i)->n_threads);

      assay_table_add_number_column (table, id, title, scaling->unit, 0);
    }
  for (guint row = 0; row < scaling->events->len && (limit == 0 || row < limit); row++)
    {
      const AssayScalingEvent *event = &g_array_index (scaling->events, AssayScalingEvent, row);

      assay_table_add_row (table, row);
      assay_table_put_labelled (table, event->name, event->label);
      assay_table_put_number (table, event->loss);
      for (guint i = 0; i < scaling->points->len; i++)
        assay_table_put_number (table, event->times[i]);
    }
  return table;
}

char *
assay_scaling_name_baseline (const AssayScaling *scaling)
{
  guint n = assay_scaling_get_point (scaling, 0)->n_threads;

  return g_strdup_printf (
      scaling->is_weak
          ? assay_ngettext ("Weak scaling from %'u thread", "Weak scaling from %'u threads", n)
          : assay_ngettext ("Strong scaling from %'u thread", "Strong scaling from %'u threads", n),
      n);
}

char *
assay_scaling_describe (const AssayScaling *scaling)
{
  const AssayScalingPoint *last = assay_scaling_get_point (scaling, scaling->points->len - 1);
  const AssayScalingEvent *worst = (const AssayScalingEvent *) scaling->events->data;
  GString *sentence = g_string_new (NULL);

  g_string_printf (sentence,
                   scaling->is_weak
                       ? _ ("From %'u to %'u threads the scaled speedup is %.1f of an ideal %g: an "
                            "efficiency of %.2f.")
                       : _ ("From %'u to %'u threads the speedup is %.1f of an ideal %g: an "
                            "efficiency of %.2f."),
                   assay_scaling_get_point (scaling, 0)->n_threads, last->n_threads, last->speedup,
                   round (last->ideal * 10) / 10, last->efficiency);
  if (!scaling->is_weak && last->speedup < 1)
    g_string_append_printf (sentence, " %s",
                            _ ("If the problem grows with the threads, choose weak scaling."));
  if (scaling->events->len > 0 && worst->loss >= 0.005 * last->time)
    {
      g_autofree char *loss = assay_unit_format_in_sentence (scaling->unit, worst->loss);
      g_autofree char *label = assay_text_printable (worst->label);

      g_string_append_printf (g_string_append_c (sentence, '\n'), _ ("%s loses most: %s."), label,
                              loss);
    }
  return g_string_free (sentence, FALSE);
}
