#include "assay-runs.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-event-pairs.h"
#include "assay-team.h"
#include "assay-thread-sides.h"

static gboolean
check_same_kind (AssayTrial *a, AssayTrial *b, GError **error)
{
  gboolean a_is_profile = assay_trial_get_profile (a) != NULL;

  if (a_is_profile == (assay_trial_get_profile (b) != NULL))
    return TRUE;
  return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                     _ ("%s is a profile and %s is a counter trace. Compare two of one kind"),
                     assay_trial_get_name (a_is_profile ? a : b),
                     assay_trial_get_name (a_is_profile ? b : a));
}

gboolean
assay_trials_can_meet (AssayTrial *a, AssayTrial *b)
{
  return check_same_kind (a, b, NULL)
         || check_same_kind (assay_trial_get_counter_trace (a), assay_trial_get_counter_trace (b),
                             NULL);
}

static gboolean
has_run_without_profile (AssayView *view)
{
  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);

      if (assay_view_get_profile (run, NULL) == NULL)
        return TRUE;
    }
  return FALSE;
}

void
assay_views_meet (AssayView *views[2])
{
  if (views[1] == NULL
      || !(has_run_without_profile (views[0]) || has_run_without_profile (views[1])))
    return;
  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (AssayView) whole = views[side];

      views[side] = assay_view_of_counters (whole);
    }
}

static gboolean
check_repeats (AssayView *view, GError **error)
{
  AssayTrial *first = assay_view_get_trial (view);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);
      AssayTrial *trial = assay_view_get_trial (run);
      const AssayProfile *profile = assay_trial_get_profile (trial);

      if (!check_same_kind (first, trial, error))
        return FALSE;
      /* One trial given twice would pass for a measurement without noise. */
      if (!g_hash_table_add (paths, (gpointer) assay_trial_get_path (trial)))
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("%s is given twice on one side"),
                           assay_view_get_name (run));
      if (profile != NULL && !assay_trial_is_summed (trial)
          && (profile->threads->len != assay_trial_get_profile (first)->threads->len
              || profile->n_summarised_threads
                     != assay_trial_get_profile (first)->n_summarised_threads))
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("%s and %s are not repeats of one run: their threads differ"),
                           assay_view_get_name (view), assay_view_get_name (run));
    }
  return TRUE;
}

gboolean
assay_views_check_comparable (AssayView *a, AssayView *b, GError **error)
{
  return check_same_kind (assay_view_get_trial (a), assay_view_get_trial (b), error)
         && check_repeats (a, error) && check_repeats (b, error);
}

static gboolean
check_whole (AssayView *view, const char *side, GError **error)
{
  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);
      const char *damage = assay_trial_get_damage (assay_view_get_trial (run));

      if (damage != NULL)
        return assay_fail (error, ASSAY_ERROR_DAMAGED,
                           _ ("Neither side can be called faster, because %s (%s) is not a whole "
                              "run. %s"),
                           side, assay_view_get_name (run), damage);
    }
  return TRUE;
}

gboolean
assay_views_check_whole (AssayView *a, AssayView *b, GError **error)
{
  const char *damage = assay_trial_get_damage (assay_view_get_trial (a));

  if (damage != NULL && assay_views_are_thread_sides (a, b))
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("Neither side can be called faster, because the run is not whole. %s"),
                       damage);
  return check_whole (a, _ ("A"), error) && check_whole (b, _ ("B"), error);
}

static const AssayProfile *
profile_of (const AssayRuns *runs, guint run)
{
  return assay_view_get_profile (runs->views->pdata[run], NULL);
}

int
assay_runs_get_event (const AssayRuns *runs, guint run, guint row)
{
  const GArray *events = runs->event_in_row->pdata[run];

  return row < events->len ? g_array_index (events, int, row) - 1 : -1;
}

guint
assay_runs_get_row (const AssayRuns *runs, guint run, guint event)
{
  return ((const guint *) runs->row_of_event->pdata[run])[event];
}

/* Each event joins the row of its partner in the first earlier run that has one for it. */
static void
line_up (AssayRuns *runs, guint run)
{
  const AssayProfile *profile = profile_of (runs, run);
  /* Events plus one, so that a new entry is none. */
  GArray *events = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (int)), runs->n_rows);
  guint *rows = g_new (guint, profile->events->len);
  guint n_left = profile->events->len;

  for (guint event = 0; event < profile->events->len; event++)
    rows[event] = G_MAXUINT;
  for (guint earlier = 0; earlier < run && n_left > 0 && !assay_is_cancelled (); earlier++)
    {
      g_auto (AssayEventPairs) pairs = { 0 };

      assay_event_pairs_init (&pairs, profile_of (runs, earlier), profile);
      for (guint event = 0; event < profile->events->len; event++)
        {
          guint row =
              pairs.in_a[event] >= 0 ? assay_runs_get_row (runs, earlier, pairs.in_a[event]) : 0;

          if (rows[event] == G_MAXUINT && pairs.in_a[event] >= 0
              && g_array_index (events, int, row) == 0)
            {
              rows[event] = row;
              g_array_index (events, int, row) = (int) event + 1;
              n_left--;
            }
        }
    }
  for (guint event = 0; event < profile->events->len; event++)
    if (rows[event] == G_MAXUINT)
      {
        rows[event] = runs->n_rows++;
        g_array_append_vals (events, &(int){ (int) event + 1 }, 1);
      }
  g_ptr_array_add (runs->event_in_row, events);
  g_ptr_array_add (runs->row_of_event, rows);
}

AssayRuns *
assay_runs_new_set (GPtrArray *views)
{
  AssayRuns *runs = g_new0 (AssayRuns, 1);

  runs->views = g_ptr_array_ref (views);
  runs->n_a = views->len;
  runs->event_in_row = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  runs->row_of_event = g_ptr_array_new_with_free_func (g_free);
  for (guint run = 0; run < views->len; run++)
    if (profile_of (runs, run) != NULL)
      line_up (runs, run);
  return runs;
}

/* Two sets of threads share a profile, so only their cells tell which events each of them ran. */
static void
flag_events (AssayRuns *runs, guint side)
{
  AssayView *view = runs->views->pdata[side == 0 ? 0 : runs->n_a];
  const AssayProfile *profile = assay_view_get_profile (view, NULL);

  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    {
      AssayRange cells = assay_profile_thread (profile, assay_view_get_thread (view, nth))->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        if (profile->calls[cell] != 0 || assay_profile_metric (profile, 0)->inclusive[cell] != 0)
          runs->sides_of_event[profile->cell_event[cell]] |= 1 << side;
    }
}

AssayRuns *
assay_runs_new (AssayView *a, AssayView *b, GError **error)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_a = assay_view_get_n_runs (a), n_b = assay_view_get_n_runs (b);
  AssayRuns *runs;

  if (!assay_views_check_comparable (a, b, error))
    return NULL;
  for (guint run = 0; run < n_a + n_b; run++)
    g_ptr_array_add (views,
                     run < n_a ? assay_view_of_run (a, run) : assay_view_of_run (b, run - n_a));
  for (guint run = 0; run < views->len; run++)
    if (!assay_view_cut_samples ((AssayView **) &views->pdata[run], error))
      return NULL;
  runs = assay_runs_new_set (views);
  runs->n_a = n_a;
  runs->n_b = n_b;
  runs->is_of_threads = assay_views_are_thread_sides (a, b);
  if (runs->is_of_threads && views->len == 2)
    {
      runs->sides_of_event = g_new0 (guint8, runs->n_rows);
      flag_events (runs, 0);
      flag_events (runs, 1);
    }
  return runs;
}

void
assay_runs_free (AssayRuns *runs)
{
  g_ptr_array_unref (runs->views);
  g_ptr_array_unref (runs->event_in_row);
  g_ptr_array_unref (runs->row_of_event);
  g_free (runs->sides_of_event);
  g_free (runs);
}

gboolean
assay_runs_side_has (const AssayRuns *runs, guint side, guint row)
{
  if (runs->sides_of_event != NULL && runs->sides_of_event[row] != 0)
    return runs->sides_of_event[row] >> side & 1;
  for (guint run = side * runs->n_a; run < runs->n_a + side * runs->n_b; run++)
    if (assay_runs_get_event (runs, run, row) >= 0)
      return TRUE;
  return FALSE;
}

const AssayProfile *
assay_runs_find_row (const AssayRuns *runs, guint row, guint *event)
{
  guint run = 0;

  while (assay_runs_get_event (runs, run, row) < 0)
    run++;
  *event = assay_runs_get_event (runs, run, row);
  return profile_of (runs, run);
}

static gboolean
all_have (const AssayRuns *runs, const char *name, gboolean under_that_name)
{
  for (guint run = 0; run < runs->views->len; run++)
    {
      g_autoptr (AssayMetric) metric = assay_metric_find (runs->views->pdata[run], name, NULL);

      if (metric == NULL || (name == NULL && metric->program->unit != ASSAY_UNIT_MICROSECONDS)
          || (under_that_name && g_ascii_strcasecmp (metric->name, name) != 0))
        return FALSE;
    }
  return TRUE;
}

static gboolean
says_more (const char *name, const char *other)
{
  static const int worth[] = { [ASSAY_COUNTS_TIME] = 4,
                               [ASSAY_COUNTS_PROCESSOR_TIME] = 3,
                               [ASSAY_COUNTS_CYCLES] = 2,
                               [ASSAY_COUNTS_INSTRUCTIONS] = 1,
                               [ASSAY_COUNTS_CLOCK] = 0 };
  int difference = worth[assay_counter_get_kind (name)] - worth[assay_counter_get_kind (other)];

  return difference != 0 ? difference > 0 : strcmp (name, other) < 0;
}

gboolean
assay_runs_want_speed (const AssayRuns *runs)
{
  for (guint run = 0; run < runs->views->len; run++)
    if (assay_profile_takes_speed (profile_of (runs, run))
        && assay_view_get_speed (runs->views->pdata[run]) == 0)
      return TRUE;
  return FALSE;
}

gboolean
assay_runs_choose_metric (const AssayRuns *runs, char **name, GError **error)
{
  AssayView *a = runs->views->pdata[0],
            *b = runs->views->pdata[MIN (runs->n_a, runs->views->len - 1)];
  const AssayProfile *profile = assay_view_get_profile (a, error);
  g_autoptr (AssayMetric) of_a = assay_metric_find (a, NULL, NULL);
  g_autoptr (AssayMetric) of_b = assay_metric_find (b, NULL, NULL);

  *name = NULL;
  if (profile == NULL)
    return FALSE;
  /* Clocks go by many names, so two times compare whatever they are called. But wall time against
   * processor time would mislead where both sides have one of them. */
  if (all_have (runs, NULL, FALSE))
    {
      if (all_have (runs, of_a->name, TRUE))
        *name = g_strdup (of_a->name);
      else if (all_have (runs, of_b->name, TRUE))
        *name = g_strdup (of_b->name);
      return TRUE;
    }

  /* The tool has named its default, such as the bytes in use of a heap profile. */
  if (assay_trial_is_untimed (assay_view_get_trial (a))
      && assay_trial_is_untimed (assay_view_get_trial (b)) && of_a != NULL && of_b != NULL
      && g_str_equal (of_a->name, of_b->name) && all_have (runs, of_a->name, FALSE))
    {
      *name = g_strdup (of_a->name);
      return TRUE;
    }

  /* The choice does not depend on which side is A. */
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const char *candidate =
          assay_counter_get_usual_name (assay_profile_metric (profile, i)->name);

      if ((*name == NULL || says_more (candidate, *name)) && all_have (runs, candidate, FALSE))
        {
          g_free (*name);
          *name = g_strdup (candidate);
        }
    }
  if (*name == NULL && assay_runs_want_speed (runs))
    return assay_fail (
        error, ASSAY_ERROR_MISSING,
        _ ("%s and %s have no metric in common. With the processor speed, cycles compare as time"),
        assay_view_get_name (a), assay_view_get_name (b));
  return *name != NULL
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s and %s have no metric in common"),
                        assay_view_get_name (a), assay_view_get_name (b));
}

gboolean
assay_runs_are_summed (const AssayRuns *runs)
{
  for (guint run = 0; run < runs->views->len; run++)
    if (!assay_view_is_summed (runs->views->pdata[run]))
      return FALSE;
  return TRUE;
}

gboolean
assay_runs_have_sampling_error (const AssayRuns *runs)
{
  return runs->views->len == 2
         && assay_trial_is_sampled (assay_view_get_trial (runs->views->pdata[0]))
         && assay_trial_is_sampled (assay_view_get_trial (runs->views->pdata[1]));
}
