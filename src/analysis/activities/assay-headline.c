#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-activities.h"
#include "assay-amounts.h"
#include "assay-ranking.h"
#include "assay-text.h"
#include "assay-wording.h"

/* A run's activities and its largest event, in a sentence or two. */

/* Of the run. A smaller activity is not worth a word. */
#define MIN_NAMED_SHARE 0.03
#define MAX_NAMED 3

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
                                          ? _ ("%s is idle (blocked)")
                                          : _ (clauses[order[i]]));

      g_string_replace (clause, "%s", share, 1);
      g_ptr_array_add (named, g_string_free (clause, FALSE));
    }
  return assay_text_join_list (named);
}

/* Without the kernel's idle task, which uses no CPU time. */
static double
sum_used_time (const AssayRanking *ranking)
{
  double sum = assay_ranking_sum_exclusive (ranking);

  for (guint i = 0; i < ranking->events->len; i++)
    {
      guint event = g_array_index (ranking->events, guint, i);

      if (assay_event_is_idle_task (assay_profile_event (ranking->profile, event)))
        sum -= ranking->figures[event].value[ASSAY_MEASURE_EXCLUSIVE];
    }
  return sum;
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
      double share =
          time / (assay_view_is_summed (self->view) ? sum_used_time (ranking) : self->run_time);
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
    assay_text_add_sentence (
        text,
        _ ("The file does not say how long the run took, so Assay takes its longest thread’s %s."),
        longest);
  else if (self->of_cpu[ASSAY_ACTIVITY_IDLE] >= MIN_NAMED_SHARE * self->run_time)
    assay_text_add_sentence (
        text, "%s", _ ("Idle includes all time without a sample, such as that of a blocked call."));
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
                       !assay_activities_lack_length (self)
                           ? _ ("Of %s on %s, %s%s.")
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

      assay_text_add_sentence (text,
                               assay_ngettext ("The GPU is busy for %s of the run.",
                                               "The GPUs are busy for %s of the run.",
                                               self->workload->team.n_devices),
                               busy);
    }
  return g_string_free (text, FALSE);
}
