#include "assay-measured-runs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-signature.h"
#include "assay-statistics.h"
#include "assay-text.h"
#include "assay-wording.h"

/* Repeats get a warning if the longest takes this many times as long as the shortest. */
#define MOST_SPREAD 1.5

void
assay_measured_runs_warn (AssayMeasuredRuns *self, const char *warning)
{
  if (warning != NULL)
    g_string_append (g_string_append (self->warning, self->warning->len > 0 ? ". " : ""), warning);
}

gboolean
assay_view_has_cpu_part (AssayView *view, const AssayEvent *event)
{
  return assay_view_has_part (view, event) && !event->function->is_on_device;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  const AssayMeasuredRun *left = a, *right = b;

  if (left->n_threads != right->n_threads)
    return left->n_threads < right->n_threads ? -1 : 1;
  return (left->n_processes > right->n_processes) - (left->n_processes < right->n_processes);
}

static void
add_run (AssayMeasuredRuns *self, AssayView *view, guint position)
{
  AssayView *whole = assay_view_with_threads (view, NULL, 0, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (whole);

  g_array_append_vals (self->runs,
                       &(AssayMeasuredRun){ whole, position, assay_view_measure_size (whole),
                                            team.n_mains, .pop = { NAN, NAN, NAN } },
                       1);
}

/* Takes each run whole, whatever its view selects. A damaged run is left out, since what it lacks
 * would look like a speedup. A trial that is given twice counts once, or it would look like a
 * measurement without noise. */
static gboolean
gather (AssayMeasuredRuns *self, const GPtrArray *views, GError **error)
{
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < views->len; i++)
    {
      g_autoptr (AssayView) first = assay_view_of_run (views->pdata[i], 0);
      g_autoptr (AssayView) run = assay_view_with_time_range (first, -INFINITY, INFINITY);
      AssayTrial *trial = assay_view_get_trial (run);
      g_autofree char *left_out = NULL;

      if (assay_view_get_profile (run, error) == NULL)
        return FALSE;
      if (assay_trial_get_damage (trial) != NULL)
        left_out = g_strdup_printf (_ ("%s is left out, because it is not a whole run"),
                                    assay_view_get_name (run));
      else if (!g_hash_table_add (paths, (gpointer) assay_trial_get_path (trial)))
        left_out =
            g_strdup_printf (_ ("%s is given twice, and counts once"), assay_view_get_name (run));
      else
        add_run (self, run, i);
      assay_measured_runs_warn (self, left_out);
    }
  g_array_sort (self->runs, compare_sizes);
  return TRUE;
}

static gboolean
measure (AssayMeasuredRuns *self, guint index, gboolean without_setup, GError **error)
{
  AssayMeasuredRun *run = &g_array_index (self->runs, AssayMeasuredRun, index);
  AssayView *view = run->view;
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find_additive (view, self->metric, error);
  g_autofree AssayEventFigures *figures =
      metric != NULL ? assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, TRUE, error)
                     : NULL;
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, self->metric, NULL);

  if (figures == NULL)
    return FALSE;
  run->time = workload != NULL ? workload->run_time : assay_view_measure_run_time (view, metric);
  if (!(run->time > 0 && isfinite (run->time)))
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no %s in its main event"),
                       assay_view_get_name (view), metric->name);
  if (workload != NULL)
    run->pop = assay_workload_get_efficiencies (workload, without_setup);
  run->times = g_new0 (double, self->rows->n_rows);
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_view_has_cpu_part (view, assay_profile_event (profile, event)))
      run->times[assay_runs_get_row (self->rows, index, event)] =
          figures[event].total[ASSAY_MEASURE_EXCLUSIVE] / run->n_threads;
  if (index == 0)
    {
      self->unit = metric->program->unit;
      self->quantity = g_strdup (assay_metric_get_quantity (metric));
    }
  self->is_of_ranks = (index == 0 || self->is_of_ranks) && assay_view_has_only_ranks (view);
  return TRUE;
}

/* Of the trial's own events, however the view groups them. */
static AssaySignature *
make_signature (AssayView *view)
{
  return assay_signature_new (assay_trial_get_profile (assay_view_get_trial (view)));
}

static char *
warn_of_other_programs (const GPtrArray *views)
{
  g_autoptr (AssaySignature) first = make_signature (views->pdata[0]);

  for (guint i = 1; i < views->len; i++)
    {
      g_autoptr (AssaySignature) own = make_signature (views->pdata[i]);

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

static void
clear_run (gpointer run)
{
  g_object_unref (((AssayMeasuredRun *) run)->view);
  g_free (((AssayMeasuredRun *) run)->times);
}

static gboolean
has_several_sizes (const AssayMeasuredRuns *self)
{
  return self->runs->len > 0
         && assay_measured_runs_get (self, 0)->n_threads
                < assay_measured_runs_get (self, self->runs->len - 1)->n_threads;
}

AssayMeasuredRuns *
assay_measured_runs_new (const GPtrArray *views, const char *metric, gboolean without_setup,
                         gboolean needs_sizes, GError **error)
{
  g_autoptr (AssayMeasuredRuns) self = g_new0 (AssayMeasuredRuns, 1);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autofree char *other_programs = NULL;

  self->runs = g_array_new (FALSE, FALSE, sizeof (AssayMeasuredRun));
  g_array_set_clear_func (self->runs, clear_run);
  self->warning = g_string_new (NULL);
  self->metric = g_strdup (metric);
  if (!gather (self, views, error))
    return NULL;
  if (self->runs->len == 0 || (needs_sizes && !has_several_sizes (self)))
    {
      assay_measured_runs_warn (
          self, needs_sizes
                    ? _ ("Scaling needs runs of one program with different numbers of threads")
                    : NULL);
      assay_fail (error, ASSAY_ERROR_MISSING, "%s", self->warning->str);
      return NULL;
    }
  for (guint i = 0; i < self->runs->len; i++)
    g_ptr_array_add (sorted, assay_measured_runs_get (self, i)->view);
  self->rows = assay_runs_new_set (sorted);
  if (metric == NULL && !assay_runs_choose_metric (self->rows, &self->metric, error))
    return NULL;
  for (guint i = 0; i < sorted->len; i++)
    if (!measure (self, i, without_setup, error))
      return NULL;
  assay_measured_runs_warn (self, other_programs = warn_of_other_programs (sorted));
  return g_steal_pointer (&self);
}

void
assay_measured_runs_free (AssayMeasuredRuns *self)
{
  g_clear_pointer (&self->rows, assay_runs_free);
  g_array_unref (self->runs);
  g_free (self->metric);
  g_free (self->quantity);
  g_string_free (self->warning, TRUE);
  g_free (self);
}

guint
assay_measured_runs_count_repeats (const AssayMeasuredRuns *self, guint first)
{
  const AssayMeasuredRun *runs = assay_measured_runs_get (self, first);
  guint n = 1;

  while (first + n < self->runs->len && compare_sizes (&runs[n], runs) == 0)
    n++;
  return n;
}

void
assay_measured_runs_check_repeats (AssayMeasuredRuns *self)
{
  for (guint first = 0, n = 0; first < self->runs->len; first += n)
    {
      const AssayMeasuredRun *runs = assay_measured_runs_get (self, first);
      double least = runs->time, most = runs->time;
      g_autofree char *size = assay_format_threads (runs->n_threads, self->is_of_ranks);
      g_autofree char *range = NULL;
      g_autofree char *warning = NULL;

      n = assay_measured_runs_count_repeats (self, first);
      for (guint i = 1; i < n; i++)
        {
          least = fmin (least, runs[i].time);
          most = fmax (most, runs[i].time);
        }
      if (most <= MOST_SPREAD * least)
        continue;
      range = assay_unit_format_range (self->unit, least, most);
      warning = g_strdup_printf (_ ("The runs on %s count as repeats, but they take %s. Leave out "
                                    "those that solve another problem"),
                                 size, range);
      assay_measured_runs_warn (self, warning);
      return;
    }
}
