#include "assay-scaling.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-error.h"
#include "assay-event-shares.h"
#include "assay-imbalance.h"
#include "assay-signature.h"
#include "assay-statistics.h"
#include "assay-text.h"

#define MAX_CULPRITS 3
/* Of the largest one. */
#define MIN_SHARE_OF_CULPRIT 0.25
/* Above this efficiency there is no loss to speak of. */
#define GOOD_EFFICIENCY 0.95

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  guint left = assay_view_measure_size (*(AssayView *const *) a),
        right = assay_view_measure_size (*(AssayView *const *) b);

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
is_cpu_part (AssayView *view, const AssayEvent *event)
{
  return assay_view_has_part (view, event) && !event->function->is_on_device;
}

static gboolean
add_point (AssayScaling *scaling, const char *metric_name, gboolean without_setup, GError **error)
{
  guint index = scaling->points->len, n_points = scaling->runs->views->len;
  AssayView *view = scaling->runs->views->pdata[index];
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find_additive (view, metric_name, error);
  g_autofree AssayEventFigures *figures =
      metric != NULL ? assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, TRUE, error)
                     : NULL;
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, metric_name, NULL);
  AssayScalingPoint point = { view, assay_view_measure_size (view), .pop = { NAN, NAN, NAN } };

  if (figures == NULL)
    return FALSE;
  point.time = workload != NULL ? workload->run_time : assay_view_measure_run_time (view, metric);
  if (!(point.time > 0 && isfinite (point.time)))
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no %s in its main event"),
                       assay_view_get_name (view), metric->name);
  if (workload != NULL)
    point.pop = assay_workload_get_efficiencies (workload, without_setup);
  for (guint event = 0; event < profile->events->len; event++)
    if (is_cpu_part (view, assay_profile_event (profile, event)))
      point.whole +=
          scaling
              ->times[(gsize) assay_runs_get_row (scaling->runs, index, event) * n_points + index] =
              figures[event].total[ASSAY_MEASURE_EXCLUSIVE] / point.n_threads;
  if (index == 0)
    {
      scaling->unit = metric->program->unit;
      scaling->quantity = g_strdup (assay_metric_get_quantity (metric));
    }
  scaling->is_of_ranks = (index == 0 || scaling->is_of_ranks) && assay_view_has_only_ranks (view);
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
      if (!is_cpu_part (scaling->runs->views->pdata[last], assay_profile_event (profile, event))
          || !isfinite (entry.loss))
        continue;
      entry.name = assay_profile_get_event_name (profile, event);
      entry.label = assay_profile_get_event_label (profile, event);
      entry.is_computation =
          assay_activity_is_computation (assay_profile_event (profile, event)->function->activity);
      g_array_append_val (scaling->events, entry);
    }
  g_array_sort (scaling->events, compare_losses);
}

/* The timers of computation in the largest run, each with how far its busiest thread lies above the
 * mean of all. That takes in what only main threads run. */
static GArray *
list_uneven_events (const AssayScaling *scaling, const char *metric)
{
  const AssayScalingPoint *last = assay_scaling_get_point (scaling, scaling->points->len - 1);
  g_autoptr (AssayWorkload) workload = assay_workload_new (last->view, metric, NULL);
  g_autofree AssayEventShare *shares =
      workload != NULL ? assay_workload_share_events (workload) : NULL;
  GArray *events = g_array_new (FALSE, FALSE, sizeof (AssayScalingEvent));

  for (guint i = 0; shares != NULL && i < workload->profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (workload->profile, i);
      double part = shares[i].role == ASSAY_THREAD_MAIN
                        ? (double) workload->team.n_mains / last->n_threads
                        : 1;

      if (is_cpu_part (last->view, event)
          && assay_activity_is_computation (event->function->activity) && isfinite (shares[i].mean))
        g_array_append_vals (
            events,
            &(AssayScalingEvent){ event->function->name,
                                  assay_profile_get_event_label (workload->profile, i), TRUE,
                                  .loss = shares[i].max - shares[i].mean * part },
            1);
    }
  g_array_sort (events, compare_losses);
  return events;
}

static void
find_cause (AssayScaling *scaling, const char *metric)
{
  const AssayScalingPoint *first = assay_scaling_get_point (scaling, 0);
  const AssayScalingPoint *last = assay_scaling_get_point (scaling, scaling->points->len - 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  double *factors = scaling->factors, largest = 0;
  g_autoptr (GArray) events = NULL;

  factors[ASSAY_LOSS_TO_BALANCE] = last->pop.load_balance / first->pop.load_balance;
  /* A serial run has no waits, and so no such figure. */
  factors[ASSAY_LOSS_TO_COMMUNICATION] =
      last->pop.communication
      / (first->n_threads == 1 && isnan (first->pop.communication) ? 1 : first->pop.communication);
  factors[ASSAY_LOSS_TO_COMPUTATION] = last->efficiency;
  for (AssayScalingLoss loss = 1; loss < ASSAY_N_LOSSES; loss++)
    if (factors[loss] > 0)
      factors[ASSAY_LOSS_TO_COMPUTATION] /= factors[loss];
  for (AssayScalingLoss loss = 1; loss < ASSAY_N_LOSSES; loss++)
    if (factors[loss] < factors[scaling->chief_loss])
      scaling->chief_loss = loss;

  events = scaling->chief_loss == ASSAY_LOSS_TO_BALANCE ? list_uneven_events (scaling, metric)
                                                        : g_array_ref (scaling->events);
  for (guint i = 0; i < events->len && names->len < MAX_CULPRITS; i++)
    {
      const AssayScalingEvent *event = &g_array_index (events, AssayScalingEvent, i);
      g_autofree char *label = NULL;
      g_autofree char *loss = NULL;

      /* Of a summary, the loss cannot be split. */
      if (event->is_computation == (scaling->chief_loss == ASSAY_LOSS_TO_COMMUNICATION)
          && !isnan (factors[ASSAY_LOSS_TO_BALANCE]))
        continue;
      largest = fmax (largest, event->loss);
      if (event->loss < fmax (0.005 * last->time, MIN_SHARE_OF_CULPRIT * largest))
        break;
      label = assay_text_printable (event->label);
      loss = assay_unit_format_in_sentence (scaling->unit, event->loss);
      g_ptr_array_add (names, g_strdup_printf ("%s (%s)", label, loss));
    }
  scaling->culprits = assay_text_join_list (names);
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
  find_cause (scaling, metric);
  other_programs = warn_of_other_programs (sorted);
  add_warning (warnings, other_programs);
  scaling->warning = warnings->len > 0 ? g_strdup (warnings->str) : NULL;
  return g_steal_pointer (&scaling);
}

static void
clear_scaling (AssayScaling *scaling)
{
  g_free (scaling->quantity);
  g_free (scaling->culprits);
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
  assay_table_add_number_column (table, "threads",
                                 scaling->is_of_ranks ? _ ("Ranks") : _ ("Threads"),
                                 ASSAY_UNIT_COUNT, ASSAY_COLUMN_EXACT);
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

static char *
count_threads (const AssayScaling *scaling, guint point)
{
  guint n = assay_scaling_get_point (scaling, point)->n_threads;

  return g_strdup_printf (scaling->is_of_ranks ? assay_ngettext ("%'u rank", "%'u ranks", n)
                                               : assay_ngettext ("%'u thread", "%'u threads", n),
                          n);
}

char *
assay_scaling_name_baseline (const AssayScaling *scaling)
{
  g_autofree char *size = count_threads (scaling, 0);

  /* Translators: %s is such as “4 ranks”. */
  return g_strdup_printf (
      scaling->is_weak ? _ ("Weak scaling from %s") : _ ("Strong scaling from %s"), size);
}

char *
assay_scaling_describe_loss (const AssayScaling *scaling)
{
  const AssayEfficiencies *first = &assay_scaling_get_point (scaling, 0)->pop;
  const AssayEfficiencies *last = &assay_scaling_get_point (scaling, scaling->points->len - 1)->pop;
  double growth = 1 / scaling->factors[ASSAY_LOSS_TO_COMPUTATION];
  GString *text = g_string_new (NULL);

  if (scaling->chief_loss == ASSAY_LOSS_TO_BALANCE)
    g_string_printf (
        text, _ ("The largest loss is to uneven work: the load balance falls from %.2f to %.2f."),
        first->load_balance, last->load_balance);
  else if (scaling->chief_loss == ASSAY_LOSS_TO_COMMUNICATION)
    g_string_printf (
        text,
        _ ("The largest loss is to waiting: the communication efficiency falls from %.2f to %.2f."),
        fmin (first->communication, 1), last->communication);
  else if (!isnan (last->load_balance) && scaling->is_of_ranks)
    g_string_printf (
        text,
        scaling->is_weak
            ? _ ("The largest loss is to more computation: each rank needs %.2f times as much.")
            : _ ("The largest loss is to more computation: the ranks together need %.2f times as "
                 "much."),
        growth);
  else if (!isnan (last->load_balance))
    g_string_printf (
        text,
        scaling->is_weak
            ? _ ("The largest loss is to more computation: each thread needs %.2f times as much.")
            : _ ("The largest loss is to more computation: the threads together need %.2f times as "
                 "much."),
        growth);
  if (*scaling->culprits != '\0')
    g_string_append_printf (
        g_string_append (text, text->len > 0 ? " " : ""),
        scaling->chief_loss != ASSAY_LOSS_TO_BALANCE ? _ ("Furthest above the ideal: %s.")
        : scaling->is_of_ranks ? _ ("The busiest rank lies furthest above the mean in %s.")
                               : _ ("The busiest thread lies furthest above the mean in %s."),
        scaling->culprits);
  return g_string_free (text, FALSE);
}

char *
assay_scaling_describe (const AssayScaling *scaling)
{
  const AssayScalingPoint *last = assay_scaling_get_point (scaling, scaling->points->len - 1);
  g_autofree char *size = count_threads (scaling, scaling->points->len - 1);
  GString *sentence = g_string_new (NULL);

  /* Translators: “From 2 to 16 ranks”. */
  g_string_printf (sentence,
                   scaling->is_weak
                       ? _ ("From %'u to %s the scaled speedup is %.1f of an ideal %g: an "
                            "efficiency of %.2f.")
                       : _ ("From %'u to %s the speedup is %.1f of an ideal %g: an "
                            "efficiency of %.2f."),
                   assay_scaling_get_point (scaling, 0)->n_threads, size, last->speedup,
                   round (last->ideal * 10) / 10, last->efficiency);
  if (!scaling->is_weak && last->speedup < 1)
    g_string_append_printf (
        sentence, " %s", _ ("If the problem grows with the size of the run, choose weak scaling."));
  if (last->efficiency < GOOD_EFFICIENCY)
    {
      g_autofree char *cause = assay_scaling_describe_loss (scaling);

      g_string_append (g_string_append (sentence, *cause != '\0' ? "\n" : ""), cause);
    }
  return g_string_free (sentence, FALSE);
}
