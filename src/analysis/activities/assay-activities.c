#include "assay-activities.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-captions.h"
#include "assay-occupancy.h"
#include "assay-ranking.h"
#include "assay-text.h"

/* Of the run. A smaller activity is not worth a word. */
#define MIN_NAMED_SHARE 0.03
#define MAX_NAMED 3
/* What rounding leaves of a difference. */
#define ROUNDING 1e-9

/* A trace does not tell at once when none of its threads is in a call, so it has its mean thread.
 */
static gboolean
adds_up_threads (AssayView *view)
{
  return assay_view_is_summed (view) && !assay_view_has_unlike_threads (view);
}

/* Samples of CPU time without a trace tell what the threads ran, but not how long they lasted. */
static gboolean
lacks_length (const AssayActivities *self)
{
  AssayTrial *trial = assay_view_get_trial (self->view);

  return assay_trial_is_untimed (trial) && assay_trial_has_cpu_samples (trial)
         && !assay_view_is_summed (self->view) && isnan (self->of_devices)
         && self->metric->program->unit == ASSAY_UNIT_MICROSECONDS;
}

static void
average_threads (AssayActivities *self)
{
  const GArray *threads = self->workload->team.cpu;
  /* Of workers that follow each other, the mean is over as many as run at once. */
  guint n = MIN (threads->len, self->workload->team.width + self->workload->team.n_mains);

  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    {
      for (guint i = 0; i < threads->len; i++)
        self->of_cpu[activity] +=
            self->workload->times[g_array_index (threads, guint, i)].in[activity];
      self->of_cpu[activity] = n > 0 ? self->of_cpu[activity] / n : NAN;
    }
  self->of_devices = assay_workload_measure_devices (self->workload);
}

/* The threads of a recording are no peers. The time in which any of them runs is divided as their
 * CPU time is. */
static void
add_up_threads (AssayActivities *self)
{
  const GArray *threads = self->workload->threads;
  double sum = assay_view_sum_threads (self->view, self->metric), scale = 1;

  if (self->metric->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      AssayOccupancy occupancy = assay_view_measure_occupancy (self->view, sum);

      scale = sum > 0 ? (occupancy.length - occupancy.still) / sum : 0;
      self->is_blocked = occupancy.ready < 0.1 * occupancy.still;
    }
  for (guint i = 0; i < threads->len; i++)
    for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
      self->of_cpu[activity] +=
          scale * self->workload->times[g_array_index (threads, guint, i)].in[activity];
}

static void
average_summary (AssayActivities *self, const AssayProfile *profile)
{
  AssayRange cells = profile->stored[ASSAY_STORED_TOTAL].cells;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      if (assay_event_is_flat_timer (event))
        self->of_cpu[event->function->activity] +=
            assay_metric_evaluate_cell (self->metric, cell, FALSE) / profile->n_summarised_threads;
    }
}

AssayActivities *
assay_activities_new (AssayView *view, const char *metric, GError **error)
{
  g_autoptr (AssayActivities) self = g_atomic_rc_box_new0 (AssayActivities);
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  double sum = 0;

  self->view = g_object_ref (view);
  self->of_devices = NAN;
  self->metric = assay_metric_find_additive (view, metric, error);
  if (self->metric == NULL
      || (profile->n_summarised_threads == 0
          && (self->workload = assay_workload_new (view, metric, error)) == NULL))
    return NULL;
  if (adds_up_threads (view))
    add_up_threads (self);
  else if (self->workload != NULL)
    average_threads (self);
  else
    average_summary (self, profile);
  self->run_time = self->workload != NULL ? self->workload->run_time
                                          : assay_view_measure_run_time (view, self->metric);
  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    sum += self->of_cpu[activity];
  /* A thread that counts fewer events than another was not idle for that. */
  if (lacks_length (self)
      || (self->metric->program->unit != ASSAY_UNIT_MICROSECONDS
          && self->metric->exclusive[0] != assay_profile_get_usual_metric (profile)->exclusive))
    self->run_time = sum;
  if (self->run_time - sum > ROUNDING * self->run_time)
    self->of_cpu[ASSAY_ACTIVITY_IDLE] += self->run_time - sum;
  return g_steal_pointer (&self);
}

static void
clear_activities (AssayActivities *self)
{
  g_object_unref (self->view);
  g_clear_pointer (&self->metric, assay_metric_free);
  g_clear_pointer (&self->workload, assay_workload_unref);
}

ASSAY_DEFINE_SHARED (AssayActivities, assay_activities, clear_activities)

gboolean
assay_activities_add_up (const AssayActivities *self)
{
  return self->run_time > 0 && isfinite (self->run_time)
         && !(self->workload != NULL && self->workload->has_negative)
         && !assay_view_get_profile (self->view, NULL)->has_unknown_nesting;
}

gboolean
assay_activities_deserve_bar (const AssayActivities *self)
{
  return assay_activities_add_up (self) && self->metric->program->unit != ASSAY_UNIT_BYTES;
}

static void
add_row (AssayTable *table, const AssayActivities *self, AssayFunction like, double time)
{
  if (time == 0)
    return;
  assay_table_add_row (table, assay_table_get_n_rows (table));
  assay_table_set_row_function (table, &like);
  assay_table_put_activity (table, &like);
  assay_table_put_number (table, time);
  assay_table_put_number (table,
                          assay_activities_add_up (self) ? 100 * time / self->run_time : NAN);
}

AssayTable *
assay_activities_to_table (const AssayActivities *self)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  gboolean has_devices = !isnan (self->of_devices);
  gboolean is_time = self->metric->program->unit == ASSAY_UNIT_MICROSECONDS;

  assay_table_add_text_column (table, "activity", _ ("Activity"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "on", _ ("On"), has_devices ? 0 : ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "time", assay_metric_get_title (self->metric),
                                 self->metric->program->unit, ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", _ ("Share"), ASSAY_UNIT_PERCENT, 0);
  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    if (self->workload == NULL || self->workload->team.n_cpu > 0)
      add_row (table, self, (AssayFunction){ .activity = activity }, self->of_cpu[activity]);
  if (has_devices)
    add_row (table, self, (AssayFunction){ .is_on_device = TRUE }, self->of_devices);
  if (has_devices && is_time)
    add_row (table, self, (AssayFunction){ .activity = ASSAY_ACTIVITY_IDLE, .is_on_device = TRUE },
             self->run_time - self->of_devices);
  return table;
}

static char *
format_share (double share)
{
  if (share > 0 && share < 0.0005)
    return g_strdup_printf (_ ("under %.1f %%"), 0.1);
  /* Neither "0 %" nor "100 %" may stand for less than that. */
  return g_strdup_printf (_ ("%.*f %%"), share < 0.005 || (share >= 0.995 && share < 0.9995),
                          100 * share);
}

static int
compare_activities (gconstpointer a, gconstpointer b, gpointer times)
{
  return assay_compare_amounts (((double *) times)[*(const AssayActivity *) a],
                                ((double *) times)[*(const AssayActivity *) b]);
}

/* "53 % is work, 28 % is waiting and 19 % is idle" */
static char *
list_activities (const AssayActivities *self)
{
  /* Translators: %s is a percentage of a run's time. */
  static const char *const clauses[ASSAY_N_ACTIVITIES] = {
    N_ ("%s is work"), N_ ("%s is in MPI"), N_ ("%s is waiting"),
    N_ ("%s is I/O"),  N_ ("%s is idle"),   N_ ("%s is measurement"),
  };
  g_autoptr (GPtrArray) named = g_ptr_array_new_with_free_func (g_free);
  AssayActivity order[ASSAY_N_ACTIVITIES];

  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    order[activity] = activity;
  g_qsort_with_data (order, ASSAY_N_ACTIVITIES, sizeof *order, compare_activities,
                     (gpointer) self->of_cpu);
  for (guint i = 0; i < MAX_NAMED && self->of_cpu[order[i]] >= MIN_NAMED_SHARE * self->run_time;
       i++)
    {
      g_autofree char *share = format_share (self->of_cpu[order[i]] / self->run_time);
      GString *clause = g_string_new (order[i] == ASSAY_ACTIVITY_IDLE && self->is_blocked
                                          ? _ ("%s is blocked")
                                          : _ (clauses[order[i]]));

      g_string_replace (clause, "%s", share, 1);
      g_ptr_array_add (named, g_string_free (clause, FALSE));
    }
  return assay_text_join_list (named);
}

/* The one event with the most time on the mean CPU thread; or NULL. */
static char *
describe_largest (const AssayActivities *self)
{
  g_autoptr (AssayRanking) ranking =
      assay_ranking_new (self->view, &(AssayQuery){ self->metric->name }, NULL);

  for (guint i = 0; ranking != NULL && i < ranking->events->len; i++)
    {
      guint event = g_array_index (ranking->events, guint, i);
      const AssayFunction *function = assay_profile_event (ranking->profile, event)->function;
      double time = ranking->figures[event].value[ASSAY_MEASURE_EXCLUSIVE];
      double share = time
                     / (assay_view_is_summed (self->view) ? assay_ranking_sum_exclusive (ranking)
                                                          : self->run_time);
      g_autofree char *label = NULL;
      g_autofree char *percent = NULL;

      if (function->is_on_device || function->purpose == ASSAY_PURPOSE_IDLE
          || function->purpose == ASSAY_PURPOSE_HELPER)
        continue;
      /* Such a wait repeats the time of the thread that it is for. */
      if (function->activity == ASSAY_ACTIVITY_SYNC && assay_view_has_unlike_threads (self->view))
        continue;
      if (function->purpose == ASSAY_PURPOSE_ROOT || !(share >= MIN_NAMED_SHARE))
        break;
      label = assay_text_printable (assay_profile_get_event_label (ranking->profile, event));
      /* A ranking's share is of all events, and so another where threads end early. Two shares of
       * one event would look like a mistake. */
      if (fabs (share - time / assay_ranking_sum_exclusive (ranking)) >= 0.005)
        return g_strdup_printf (_ ("; the largest event is %s"), label);
      percent = format_share (fmin (share, 1));
      if (assay_view_is_summed (self->view)
          && self->metric->program->unit == ASSAY_UNIT_MICROSECONDS)
        return g_strdup_printf (assay_trial_has_cpu_samples (assay_view_get_trial (self->view))
                                    ? _ ("; %s takes %s of the CPU time")
                                    : _ ("; %s takes %s of the recorded time"),
                                label, percent);
      /* Translators: an event, and a percentage of the run. */
      return g_strdup_printf (_ ("; %s alone takes %s"), label, percent);
    }
  return NULL;
}

static char *
format_whole (const AssayActivities *self)
{
  AssayUnit unit = self->metric->program->unit;
  g_autofree char *amount = assay_unit_format_amount (
      unit, self->run_time, unit != ASSAY_UNIT_MICROSECONDS ? self->metric->name : NULL);

  return assay_text_printable (amount);
}

/* For sums without times. Their files often do not tell threads apart, and bytes have no activity.
 */
static char *
describe_sum (const AssayActivities *self, const char *whole)
{
  g_autoptr (AssayRanking) ranking =
      assay_ranking_new (self->view, &(AssayQuery){ self->metric->name, .limit = 1 }, NULL);
  g_autofree char *list = list_activities (self);
  gboolean is_all_work =
      self->metric->program->unit == ASSAY_UNIT_BYTES
      || self->of_cpu[ASSAY_ACTIVITY_WORK] > (1 - MIN_NAMED_SHARE) * self->run_time;
  g_autofree char *label = NULL;
  g_autofree char *share = NULL;
  guint event;

  if (ranking == NULL || ranking->events->len == 0)
    return g_strdup ("");
  event = g_array_index (ranking->events, guint, 0);
  label = assay_text_printable (assay_profile_get_event_label (ranking->profile, event));
  share = format_share (ranking->figures[event].value[ASSAY_MEASURE_EXCLUSIVE] / self->run_time);
  return is_all_work ? g_strdup_printf (_ ("Of %s in all, %s has the largest share, %s."), whole,
                                        label, share)
                     : g_strdup_printf (_ ("Of %s in all, %s; %s has the largest share, %s."),
                                        whole, list, label, share);
}

static void
add_limits_of_samples (GString *text, const AssayActivities *self)
{
  g_autofree char *longest = NULL;

  if (!assay_trial_has_cpu_samples (assay_view_get_trial (self->view))
      || assay_view_is_summed (self->view)
      || self->metric->program->unit != ASSAY_UNIT_MICROSECONDS)
    return;
  longest = assay_unit_format (ASSAY_UNIT_MICROSECONDS, self->workload->run_time);
  if (assay_trial_is_untimed (assay_view_get_trial (self->view)))
    g_string_append_printf (
        g_string_append_c (text, ' '),
        _ ("The file does not say how long the run took, so Assay takes its longest thread’s %s."),
        longest);
  else if (self->of_cpu[ASSAY_ACTIVITY_IDLE] >= MIN_NAMED_SHARE * self->run_time)
    g_string_append (
        g_string_append_c (text, ' '),
        _ ("Idle includes all time without a sample, such as that of a blocked call."));
}

char *
assay_activities_describe (const AssayActivities *self)
{
  g_autofree char *whole = format_whole (self);
  g_autofree char *size = assay_view_describe_size (self->view);
  AssayTrial *trial = assay_view_get_trial (self->view);
  GString *text = g_string_new (NULL);

  if (assay_view_get_profile (self->view, NULL)->has_unknown_nesting)
    g_string_append (text, _ ("The file does not say which regions lie within others, so their "
                              "times cannot be added up."));
  else if (!assay_activities_add_up (self))
    g_string_append (text, _ ("The values of this run do not add up to a whole."));
  if (text->len > 0)
    return g_string_free (text, FALSE);

  if (assay_view_is_summed (self->view) && isnan (self->of_devices)
      && !assay_trial_has_length (trial))
    {
      g_autofree char *sum = describe_sum (self, whole);

      g_string_append (text, sum);
    }
  else if (!isnan (self->of_cpu[ASSAY_ACTIVITY_WORK]))
    {
      g_autofree char *list = list_activities (self);
      g_autofree char *largest = describe_largest (self);

      /* Translators: “Of 62.1 s on 2 ranks × 4 threads, 53 % is work and 28 % is waiting”, and then
       * perhaps “; solve alone takes 18 %”. */
      g_string_printf (text,
                       !lacks_length (self) ? _ ("Of %s on %s, %s%s.")
                                            : _ ("Of a mean CPU time of %s on %s, %s%s."),
                       whole, size, list, largest != NULL ? largest : "");
      add_limits_of_samples (text, self);
    }
  /* Without the CPU or a trace, nothing tells how long the run was. */
  if (!isnan (self->of_devices) && self->workload->team.n_cpu == 0
      && assay_trial_is_untimed (trial))
    g_string_printf (text, _ ("The GPU’s work takes %s. The length of the run is not known."),
                     whole);
  else if (!isnan (self->of_devices) && self->metric->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      g_autofree char *busy = format_share (self->of_devices / self->run_time);

      g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""),
                              assay_ngettext ("The GPU is busy for %s of the run.",
                                              "The GPUs are busy for %s of the run.",
                                              self->workload->team.n_devices),
                              busy);
    }
  return g_string_free (text, FALSE);
}
