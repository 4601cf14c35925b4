#include "assay-meaning.h"

#include "assay-counter.h"
#include "assay-device-events.h"
#include "assay-name-patterns.h"
#include "assay-parallel.h"
#include "assay-roles.h"

#define UNIT_KEY_PREFIX "Assay unit of "
#define FUNCTIONS_AT_ONCE 2048

void
assay_profile_note_units (const AssayProfile *profile, GArray **metadata, GStringChunk *pool)
{
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (profile, i);
      g_autofree char *key = g_strconcat (UNIT_KEY_PREFIX, metric->name, NULL);

      if (metric->has_unit && metric->unit != assay_counter_get_unit (metric->name)
          && assay_metadata_lookup (*metadata, key) == NULL)
        assay_metadata_append (metadata, pool, key, assay_unit_get_id (metric->unit));
    }
}

AssayUnit
assay_find_noted_unit (const GArray *metadata, const char *metric)
{
  g_autofree char *key = g_strconcat (UNIT_KEY_PREFIX, metric, NULL);
  const char *noted = assay_metadata_lookup (metadata, key);
  AssayUnit unit;

  return noted != NULL && assay_unit_find (noted, &unit) ? unit : assay_counter_get_unit (metric);
}

static void
find_units (AssayProfile *profile, const GArray *metadata)
{
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      AssayMetricColumn *metric = &g_array_index (profile->metrics, AssayMetricColumn, i);

      if (!metric->has_unit)
        metric->unit = assay_find_noted_unit (metadata, metric->name);
      metric->has_unit = TRUE;
    }
}

/* The first in name order, or -1. */
static int
find_kind (const AssayProfile *profile, AssayCounterKind kind)
{
  int found = -1;

  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (profile, i);

      if (assay_counter_get_kind (metric->name) == kind
          && (kind == ASSAY_COUNTS_CYCLES || metric->unit == ASSAY_UNIT_MICROSECONDS)
          && (found < 0 || strcmp (metric->name, assay_profile_metric (profile, found)->name) < 0))
        found = (int) i;
    }
  return found;
}

int
assay_profile_find_clock (const AssayProfile *profile)
{
  int clock = find_kind (profile, ASSAY_COUNTS_TIME);

  if (profile->is_from_stacks
      && g_str_equal (assay_profile_metric (profile, 0)->name, ASSAY_COUNTER_TIME))
    return 0;
  if (clock < 0)
    clock = find_kind (profile, ASSAY_COUNTS_PROCESSOR_TIME);
  if (clock < 0)
    clock = assay_profile_find_metric (profile, ASSAY_COUNTER_TASK_CLOCK);
  /* Other tools have names of their own for it, such as pprof's "cpu". */
  if (clock < 0 && profile->is_from_stacks
      && assay_profile_metric (profile, 0)->unit == ASSAY_UNIT_MICROSECONDS)
    clock = 0;
  return clock;
}

int
assay_profile_find_time_metric (const AssayProfile *profile)
{
  int clock = assay_profile_find_clock (profile);

  return clock >= 0 ? clock : find_kind (profile, ASSAY_COUNTS_CYCLES);
}

typedef struct
{
  AssayProfile *profile;
  const AssayNamePatterns *patterns;
} Classifying;

static gboolean
classify_functions (gsize batch, gpointer data)
{
  const Classifying *work = data;
  AssayProfile *profile = work->profile;
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  gsize end = MIN ((batch + 1) * FUNCTIONS_AT_ONCE, profile->functions->len);

  for (gsize i = batch * FUNCTIONS_AT_ONCE; i < end; i++)
    {
      AssayFunction *function = profile->functions->pdata[i];
      const GSList *link = function->event != ASSAY_NO_INDEX
                               ? assay_profile_event (profile, function->event)->groups
                               : NULL;

      for (g_ptr_array_set_size (groups, 0); link != NULL; link = link->next)
        g_ptr_array_add (groups, profile->groups->pdata[GPOINTER_TO_UINT (link->data)]);
      g_ptr_array_add (groups, NULL);
      function->purpose =
          assay_name_patterns_match (work->patterns, function, (const char *const *) groups->pdata);
      function->activity = assay_purpose_get_activity (function->purpose);
      /* Older versions of TAU leave the name as it is, and only change the group. */
      function->is_throttled = g_strv_contains ((const char *const *) groups->pdata, "TAU_DISABLE")
                               || strstr (function->name, "[THROTTLED]") != NULL;
    }
  return TRUE;
}

AssayActivity *
assay_profile_classify_stacks (const AssayProfile *profile, const AssayFunction ***contexts)
{
  AssayActivity *activities = g_new0 (AssayActivity, profile->stacks->len);
  g_autofree const AssayFunction **timers = g_new0 (const AssayFunction *, profile->stacks->len);

  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      guint32 parent = assay_profile_stack (profile, i)->parent;
      const AssayFunction *function = assay_profile_frame (profile, i)->function;

      timers[i] = function->kind == ASSAY_EVENT_TIMER ? function : timers[parent];
      if (function->kind == ASSAY_EVENT_TIMER)
        continue;
      activities[i] = activities[parent] != ASSAY_ACTIVITY_WORK
                          ? activities[parent]
                          : assay_purpose_get_activity (function->purpose);
    }
  if (contexts != NULL)
    *contexts = g_steal_pointer (&timers);
  return activities;
}

/* The functions inside an MPI or OpenMP library have no telling names, but their callers do. */
static void
classify_samples_by_callers (AssayProfile *profile)
{
  const AssayMetricColumn *times = assay_profile_get_usual_metric (profile);
  g_autofree const AssayFunction **contexts = NULL;
  g_autofree AssayActivity *of_stack = assay_profile_classify_stacks (profile, &contexts);
  g_autofree struct
  {
    double exclusive[ASSAY_N_ACTIVITIES], inclusive[ASSAY_N_ACTIVITIES];
  } *sums = g_malloc0_n (profile->functions->len, sizeof *sums);

  for (guint i = 0; i < profile->threads->len; i++)
    {
      AssayRange cells = assay_profile_thread (profile, i)->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        {
          const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);
          const AssayFunction *context = contexts[event->stack];
          AssayActivity activity = context != NULL && context->activity != ASSAY_ACTIVITY_WORK
                                       ? context->activity
                                       : of_stack[event->stack];

          /* A flat cell is all of the function's time, and that stands in the place of work. */
          if (event->function->kind == ASSAY_EVENT_SAMPLE
              && event->function->event != ASSAY_NO_INDEX
              && (!assay_event_is_path (event) || activity != ASSAY_ACTIVITY_WORK))
            {
              sums[event->function->index].exclusive[activity] += times->exclusive[cell];
              sums[event->function->index].inclusive[activity] += times->inclusive[cell];
            }
        }
    }
  for (guint i = 0; i < profile->functions->len; i++)
    {
      AssayFunction *function = profile->functions->pdata[i];
      /* One that only calls others goes by their time. */
      const double *own =
          sums[i].exclusive[ASSAY_ACTIVITY_WORK] != 0 ? sums[i].exclusive : sums[i].inclusive;

      for (AssayActivity activity = 1; activity < ASSAY_N_ACTIVITIES; activity++)
        if (own[activity] > own[ASSAY_ACTIVITY_WORK] / 2)
          function->activity = activity;
    }
}

/* A collector's helpers have no telling names either. Those that mostly run below it are its. */
static void
classify_collectors_helpers (AssayProfile *profile)
{
  const double *times = assay_profile_get_usual_metric (profile)->exclusive;
  g_autofree gboolean *is_below = g_new0 (gboolean, profile->stacks->len);
  g_autofree double *leads = g_new0 (double, profile->functions->len);
  gboolean has_collector = FALSE;

  for (guint32 i = 1; i < profile->stacks->len; i++)
    has_collector |= is_below[i] =
        is_below[assay_profile_stack (profile, i)->parent]
        || assay_profile_frame (profile, i)->function->purpose == ASSAY_PURPOSE_COLLECTOR;
  for (guint i = 0; has_collector && i < profile->threads->len; i++)
    {
      AssayRange cells = assay_profile_thread (profile, i)->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        {
          const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

          if (!assay_event_is_path (event))
            leads[event->function->index] -= times[cell] / 2;
          else if (is_below[event->stack])
            leads[event->function->index] += times[cell];
        }
    }
  for (guint i = 0; i < profile->functions->len; i++)
    {
      AssayFunction *function = profile->functions->pdata[i];

      if (leads[i] > 0 && function->kind == ASSAY_EVENT_SAMPLE
          && function->purpose == ASSAY_PURPOSE_WORK)
        function->purpose = ASSAY_PURPOSE_COLLECTOR;
    }
}

static gboolean
has_openmp_workers (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->threads->len; i++)
    if (assay_profile_thread (profile, i)->is_of_openmp)
      return TRUE;
  return FALSE;
}

static void
find_idle_roots (AssayProfile *profile)
{
  const double *times = assay_profile_get_usual_metric (profile)->exclusive;
  g_autofree double *leads = g_new0 (double, profile->functions->len);

  for (guint i = 0; i < profile->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (profile, i);

      for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count;
           cell++)
        {
          const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

          if (event->function->purpose == ASSAY_PURPOSE_ROOT && !assay_event_is_path (event))
            leads[event->function->index] +=
                assay_thread_idles_in (thread, event->function) ? times[cell] : -times[cell];
        }
    }
  for (guint i = 0; i < profile->functions->len; i++)
    ((AssayFunction *) profile->functions->pdata[i])->is_mostly_idle = leads[i] > 0;
}

void
assay_trial_interpret (AssayTrial *trial)
{
  AssayProfile *profile = (AssayProfile *) assay_trial_get_profile (trial);
  g_autoptr (GError) fault = NULL;
  g_autoptr (AssayNamePatterns) patterns = NULL;

  assay_trial_seal (trial);
  if (profile == NULL)
    return;
  patterns = assay_name_patterns_load (&fault);
  /* After the seal, so that it is not stored with the trial. */
  if (fault != NULL)
    assay_trial_take_warning (trial, g_strdup (fault->message));
  find_units (profile, assay_trial_get_metadata (trial));
  assay_run_in_parallel (profile->functions->len / FUNCTIONS_AT_ONCE + 1, 0, classify_functions,
                         &(Classifying){ profile, patterns });
  if (assay_profile_has_samples (profile))
    {
      classify_samples_by_callers (profile);
      classify_collectors_helpers (profile);
    }
  assay_trial_assign_roles (trial, assay_profile_get_usual_metric (profile)->exclusive);
  if (has_openmp_workers (profile))
    find_idle_roots (profile);
  assay_profile_split_device_events (profile, (AssayTimeline *) assay_trial_get_timeline (trial));
}
