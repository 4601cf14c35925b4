#include "assay-team.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-recall.h"
#include "assay-text.h"
#include "assay-wording.h"

/* The timers of a thread add up to its outermost one but for this much. */
#define ROUNDING_OF_TIMERS 0.01

guint
assay_find_process_end (const AssayProfile *profile, const GArray *threads, guint first)
{
  const AssayThread *leader = assay_profile_thread (profile, g_array_index (threads, guint, first));
  guint end = first + 1;

  while (end < threads->len
         && assay_threads_share_process (
             leader, assay_profile_thread (profile, g_array_index (threads, guint, end))))
    end++;
  return end;
}

static void
free_team (gpointer team)
{
  assay_team_clear (team);
  g_free (team);
}

static GBytes *
make_team (AssayView *view, gpointer data, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  guint n = assay_view_get_n_threads (view);
  AssayTeam team = { g_array_sized_new (FALSE, FALSE, sizeof (guint), n),
                     g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_autofree gboolean *is_met = g_new0 (gboolean, profile->n_devices + 1);
  AssayTeam *kept;

  for (guint nth = 0; nth < n; nth++)
    {
      guint index = assay_view_get_thread (view, nth);
      const AssayThread *thread = assay_profile_thread (profile, index);

      if (thread->role == ASSAY_THREAD_DEVICE)
        {
          g_array_append_val (team.streams, index);
          team.n_devices += !is_met[thread->device];
          is_met[thread->device] = TRUE;
        }
      else if (assay_thread_is_cpu (thread) || assay_view_has_thread_selection (view))
        {
          g_array_append_val (team.cpu, index);
          team.n_mains += thread->role == ASSAY_THREAD_MAIN;
        }
    }
  team.width = team.n_cpu = MAX (team.cpu->len, profile->n_summarised_threads);
  for (guint i = 0; i < team.cpu->len && !assay_view_has_thread_selection (view); i++)
    {
      const AssayThread *thread =
          assay_profile_thread (profile, g_array_index (team.cpu, guint, i));

      if (thread->n_stand_ins > 0)
        team.width -= assay_find_process_end (profile, team.cpu, i) - i - thread->n_stand_ins;
    }
  for (guint i = 0; i < team.streams->len; i = assay_find_process_end (profile, team.streams, i))
    team.n_processes_with_devices++;
  kept = g_memdup2 (&team, sizeof team);
  return g_bytes_new_with_free_func (kept, sizeof *kept, free_team, kept);
}

AssayTeam
assay_view_get_team (AssayView *view)
{
  g_autoptr (GBytes) kept = assay_view_recall (view, "team", NULL, make_team, NULL, NULL);
  const AssayTeam *team = g_bytes_get_data (kept, NULL);

  g_array_ref (team->cpu);
  g_array_ref (team->streams);
  return *team;
}

void
assay_team_clear (AssayTeam *team)
{
  g_clear_pointer (&team->cpu, g_array_unref);
  g_clear_pointer (&team->streams, g_array_unref);
}

guint
assay_view_count_threads (AssayView *view)
{
  g_auto (AssayTeam) team = assay_view_get_team (view);

  return team.n_cpu > 0 ? team.n_cpu : team.streams->len;
}

guint
assay_view_measure_size (AssayView *view)
{
  g_auto (AssayTeam) team = assay_view_get_team (view);

  return team.width > 0 ? team.width : team.streams->len;
}

gboolean
assay_view_has_only_ranks (AssayView *view)
{
  g_auto (AssayTeam) team = assay_view_get_team (view);

  return team.n_mains > 0 && team.n_mains == team.n_cpu && !assay_view_is_summed (view);
}

AssayView *
assay_view_of_peers (AssayView *view, int event)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  gboolean is_on_device =
      event >= 0 ? assay_profile_event (profile, event)->function->is_on_device : team.n_cpu == 0;
  const GArray *peers = is_on_device ? team.streams : team.cpu;

  if (peers->len == 0 || peers->len == assay_view_get_n_threads (view))
    return g_object_ref (view);
  return assay_view_with_threads (view, (const guint *) peers->data, peers->len, NULL);
}

gboolean
assay_view_merges_threads (AssayView *view)
{
  return assay_view_is_summed (view) && !assay_trial_has_length (assay_view_get_trial (view))
         && assay_view_get_profile (view, NULL)->threads->len == 1;
}

static char *
describe_processes (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  g_autofree char *threads = assay_format_threads (team.n_cpu, FALSE);
  guint n = 0;

  for (guint i = 0; i < team.cpu->len; i = assay_find_process_end (profile, team.cpu, i))
    n++;
  if (assay_view_merges_threads (view))
    return g_strdup (_ ("all threads together"));
  if (n <= 1)
    return g_steal_pointer (&threads);
  /* Translators: %s is “5 threads”. */
  return n == team.n_cpu
             ? assay_text_format (assay_ngettext ("%'u process", "%'u processes", n), n)
             : assay_text_format (assay_ngettext ("%s in %'u process", "%s in %'u processes", n),
                                  threads, n);
}

static char *
describe_ranks (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  guint n_ranks = team.n_mains > 1 ? team.n_mains : 0, each = team.n_cpu / MAX (n_ranks, 1);
  g_autofree char *ranks = assay_format_threads (n_ranks, TRUE);
  GString *size = g_string_new (NULL);
  gboolean is_even = TRUE;

  for (guint i = 0; i < team.cpu->len && is_even; i += each)
    is_even = assay_find_process_end (profile, team.cpu, i) == i + each;
  if (n_ranks > 0)
    g_string_append (size, ranks);
  if (team.n_cpu > n_ranks)
    {
      guint n = is_even ? each : team.n_cpu;

      g_string_append (size, n_ranks == 0 ? "" : (is_even ? " × " : ", "));
      assay_text_append (size, assay_ngettext ("%'u thread", "%'u threads", n), n);
    }
  return g_string_free (size, FALSE);
}

char *
assay_view_describe_size (AssayView *view)
{
  g_auto (AssayTeam) team = assay_view_get_team (view);
  g_autofree char *of_cpu =
      assay_view_is_summed (view) ? describe_processes (view) : describe_ranks (view);
  GString *size = g_string_new (team.n_cpu > 0 || team.n_devices == 0 ? of_cpu : "");

  if (team.n_devices > 0)
    assay_text_append (g_string_append (size, size->len > 0 ? ", " : ""),
                       assay_ngettext ("%'u GPU", "%'u GPUs", team.n_devices), team.n_devices);
  return g_string_free (size, FALSE);
}

static void
find_largest_inclusive (const AssayProfile *profile, const double *inclusive, AssayRange cells,
                        int *best, double *largest)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event;

      if (!(inclusive[cell] >= *largest))
        continue;
      event = assay_profile_event (profile, profile->cell_event[cell]);
      if (!assay_event_is_path (event)
          && (*best < 0 || inclusive[cell] > *largest
              || strcmp (event->function->name, assay_profile_get_event_name (profile, *best)) < 0))
        {
          *best = (int) profile->cell_event[cell];
          *largest = inclusive[cell];
        }
    }
}

int
assay_profile_find_main_event (const AssayProfile *profile)
{
  const double *inclusive = assay_profile_get_usual_metric (profile)->inclusive;
  const AssayThread *stored_max = &profile->stored[ASSAY_STORED_MAX_CALLERS];
  double largest = -INFINITY;
  int best = -1;

  for (guint i = 0; i < profile->threads->len && !assay_is_cancelled (); i++)
    if (assay_thread_is_cpu (assay_profile_thread (profile, i)))
      find_largest_inclusive (profile, inclusive, assay_profile_thread (profile, i)->cells, &best,
                              &largest);
  find_largest_inclusive (
      profile, inclusive,
      (stored_max->has_data ? stored_max : &profile->stored[ASSAY_STORED_TOTAL])->cells, &best,
      &largest);
  return best;
}

static GBytes *
find_main_event (AssayView *view, gpointer data, GError **error)
{
  int event = assay_profile_find_main_event (assay_view_get_profile (view, NULL));

  return g_bytes_new (&event, sizeof event);
}

AssayStopwatch
assay_stopwatch_new (AssayView *view, const AssayMetric *metric)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (GBytes) main_event =
      assay_view_recall (view, "main event", NULL, find_main_event, NULL, NULL);

  return (AssayStopwatch){ profile, metric, *(const int *) g_bytes_get_data (main_event, NULL),
                           metric->is_stored && metric->program->unit == ASSAY_UNIT_MICROSECONDS
                               && metric->exclusive[0]
                                      == assay_profile_metric (profile, 0)->exclusive };
}

static double
time_cells (const AssayStopwatch *self, AssayRange cells)
{
  const AssayProfile *profile = self->profile;
  double sums[ASSAY_EVENT_SAMPLE_ROLLUP + 1] = { 0 }, largest = 0, lowest = 0, main = NAN, sum;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);
      double inclusive;

      if (assay_event_is_path (event))
        continue;
      inclusive = assay_metric_evaluate_cell (self->metric, cell, TRUE);
      sums[event->function->kind] += assay_metric_evaluate_cell (self->metric, cell, FALSE);
      largest = MAX (inclusive, largest);
      lowest = MIN (lowest, inclusive);
      if ((int) profile->cell_event[cell] != self->main_event)
        continue;
      if (!isfinite (inclusive))
        return NAN;
      main = profile->calls[cell] > 0 ? inclusive : NAN;
    }
  sum = sums[ASSAY_EVENT_TIMER] != 0 ? sums[ASSAY_EVENT_TIMER] : sums[ASSAY_EVENT_SAMPLE];
  /* The outermost call is not the largest once values fall, and no one call need span a thread. */
  if (profile->is_from_stacks
      || (isnan (main) && assay_metric_is_negative (self->metric, lowest, largest)))
    return sum;
  largest = isnan (main) ? largest : main;
  return isfinite (sum) && sum > largest + ROUNDING_OF_TIMERS * fabs (largest) ? sum : largest;
}

static gboolean
has_timers (const AssayProfile *profile, AssayRange cells)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    if (assay_event_is_flat_timer (assay_profile_event (profile, profile->cell_event[cell])))
      return TRUE;
  return FALSE;
}

double
assay_thread_get_untimed (const AssayThread *thread)
{
  const char *type = assay_metadata_lookup (thread->metadata, ASSAY_THREAD_TYPE_KEY);

  return g_strcmp0 (type, ASSAY_THREAD_TYPE_EVENT_LOOP) != 0 ? thread->between_calls : 0;
}

double
assay_stopwatch_time_thread (const AssayStopwatch *self, guint index)
{
  const AssayThread *thread = assay_profile_thread (self->profile, index);
  double time = time_cells (self, thread->cells);

  /* A program goes on between the calls that were recorded. Its workers and devices have none. */
  if (self->is_trace_clock && thread->role == ASSAY_THREAD_MAIN
      && (thread->cells.count == 0 || has_timers (self->profile, thread->cells)))
    time += assay_thread_get_untimed (thread);
  return isfinite (time) ? time : NAN;
}

/* It has each event's maximum, but not whether those are of one thread. */
static double
time_summary (const AssayStopwatch *self)
{
  const AssayProfile *profile = self->profile;
  double mean =
      time_cells (self, profile->stored[ASSAY_STORED_TOTAL].cells) / profile->n_summarised_threads;
  gsize cell = assay_profile_find_cell (profile, &profile->stored[ASSAY_STORED_MAX_CALLERS],
                                        self->main_event);

  return cell != ASSAY_NO_CELL && self->metric->program->n_inputs == 1
             ? fmax (mean, assay_metric_evaluate_cell (self->metric, cell, TRUE))
             : mean;
}

double
assay_view_sum_threads (AssayView *view, const AssayMetric *metric)
{
  AssayStopwatch stopwatch = { assay_view_get_profile (view, NULL), metric, -1 };
  double sum = 0;

  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    sum += assay_stopwatch_time_thread (&stopwatch, assay_view_get_thread (view, nth));
  return sum;
}

double
assay_view_get_length (AssayView *view)
{
  double from, to;

  if (!assay_trial_is_event_trace (assay_view_get_trial (view)))
    return assay_trial_get_stated_length (assay_view_get_trial (view));
  assay_view_get_time_range (view, &from, &to);
  return to - from;
}

static double
measure_run_time (AssayView *view, const AssayMetric *metric)
{
  AssayStopwatch stopwatch = assay_stopwatch_new (view, metric);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  const GArray *threads = team.cpu->len > 0 ? team.cpu : team.streams;
  gboolean has_length =
      stopwatch.is_trace_clock && assay_trial_has_length (assay_view_get_trial (view));
  double longest = -INFINITY;

  if (threads->len == 0)
    return stopwatch.profile->n_summarised_threads > 0 ? time_summary (&stopwatch) : 0;
  /* The calls of several threads overlap, so their sum is no run time. */
  if (assay_view_is_summed (view) && (has_length || !assay_view_has_unlike_threads (view)))
    return has_length ? assay_view_get_length (view) : assay_view_sum_threads (view, metric);
  if (has_length && (!assay_view_has_thread_selection (view) || team.n_cpu == 0))
    longest = assay_view_get_length (view);
  for (guint i = 0; i < threads->len && !assay_is_cancelled (); i++)
    {
      double time = assay_stopwatch_time_thread (&stopwatch, g_array_index (threads, guint, i));

      if (isnan (time))
        return NAN;
      longest = fmax (longest, time);
    }
  return longest;
}

static GBytes *
make_run_time (AssayView *view, gpointer metric, GError **error)
{
  return g_bytes_new (&(double){ measure_run_time (view, metric) }, sizeof (double));
}

double
assay_view_measure_run_time (AssayView *view, const AssayMetric *metric)
{
  g_autoptr (GBytes) time =
      assay_view_recall (view, "run time", metric, make_run_time, (gpointer) metric, NULL);

  return *(const double *) g_bytes_get_data (time, NULL);
}
