/* The functions that are most worth tuning. */

#include <math.h>

#include "assay-amounts.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-lines.h"
#include "assay-occupancy.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"
#include "assay-sample-search.h"
#include "assay-sample-sink.h"
#include "assay-short-name.h"

#define MAX_HOT_SPOTS 3

static const AssayField fields[] = {
  { "name", ASSAY_DATUM_TEXT },          { "label", ASSAY_DATUM_TEXT },
  { "time", ASSAY_DATUM_NUMBER },        { "maxTime", ASSAY_DATUM_NUMBER },
  { "gain", ASSAY_DATUM_NUMBER },        { "threads", ASSAY_DATUM_INTEGER },
  { "isOneCall", ASSAY_DATUM_BOOLEAN },  { "rank", ASSAY_DATUM_INTEGER },
  { "line", ASSAY_DATUM_TEXT },          { "lineShare", ASSAY_DATUM_NUMBER },
  { "caller", ASSAY_DATUM_TEXT },        { "call", ASSAY_DATUM_TEXT },
  { "callerShare", ASSAY_DATUM_NUMBER }, { "isInLibrary", ASSAY_DATUM_BOOLEAN },
  { "hasSource", ASSAY_DATUM_BOOLEAN },
};

/* Where there are workers, the main event's own time may be a wait for them, and so is left out. */
static gboolean
can_be_tuned (AssayFactSource *source, guint event, const AssayEventShare *shares)
{
  const AssayFunction *function = assay_profile_event (source->profile, event)->function;

  return !function->is_on_device && function->activity == ASSAY_ACTIVITY_WORK
         && (function->purpose == ASSAY_PURPOSE_WORK || function->purpose == ASSAY_PURPOSE_PARALLEL)
         && ((int) event != source->main_event || shares == NULL
             || function->kind == ASSAY_EVENT_SAMPLE || shares[event].role == ASSAY_THREAD_WORKER
             || source->workload->team.n_mains == source->workload->team.n_cpu);
}

/* TAU has an event for each line that a sample fell on. Those of one function go together.
 * NULL for an event that stands alone, as do other tools' functions that only share a name. */
static char *
name_function (const AssayProfile *profile, guint event)
{
  const AssayFunction *function = assay_profile_event (profile, event)->function;

  return function->kind == ASSAY_EVENT_SAMPLE && g_str_has_prefix (function->name, "[SAMPLE]")
             ? assay_name_strip_position (function->name)
             : NULL;
}

typedef struct
{
  double time;
  /* Its events (guint), the largest first. */
  GArray *events;
} Candidate;

static void
clear_candidate (gpointer candidate)
{
  g_array_unref (((Candidate *) candidate)->events);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return assay_compare_finite_amounts (((const Candidate *) a)->time,
                                       ((const Candidate *) b)->time);
}

/* By their time where they could run. Unlike threads have no mean, so there the busiest counts. */
static GArray *
rank_candidates (AssayFactSource *source, const GArray *ranked)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const AssayEventShare *shares =
      assay_fact_source_is_summed (source) ? NULL : assay_fact_source_get_shares (source);
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < ranked->len; i++)
    {
      guint event = g_array_index (ranked, guint, i), place;
      Candidate *candidate;
      char *name;

      if (!can_be_tuned (source, event, shares))
        continue;
      name = name_function (source->profile, event);
      place = name != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (places, name)) : 0;
      if (place == 0)
        place = g_array_append_vals (candidates,
                                     &(Candidate){ 0, g_array_new (FALSE, FALSE, sizeof event) }, 1)
                    ->len;
      if (name != NULL)
        g_hash_table_insert (places, name, GUINT_TO_POINTER (place));
      candidate = &g_array_index (candidates, Candidate, place - 1);
      if (shares == NULL)
        candidate->time += source->times[event].value[ASSAY_MEASURE_EXCLUSIVE];
      else
        candidate->time +=
            assay_view_is_summed (source->view) ? shares[event].max : shares[event].mean;
      g_array_append_val (candidate->events, event);
    }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static gboolean
is_of_go_runtime (const AssayFunction *function)
{
  return g_str_has_prefix (function->name, "runtime.")
         && (function->file == NULL || g_str_has_suffix (function->file, ".go")
             || g_str_has_suffix (function->file, ".s"));
}

/* The folder of Go's standard library, which is where its runtime lies; or NULL. */
static char *
find_go_root (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->functions->len; i++)
    {
      const AssayFunction *function = profile->functions->pdata[i];
      const char *end = is_of_go_runtime (function) && function->file != NULL
                            ? strstr (function->file, "/src/runtime/")
                            : NULL;

      if (end != NULL)
        return g_strndup (function->file, end + strlen ("/src/") - function->file);
    }
  return NULL;
}

/* Go links its library into the program, so no module tells of it. */
static gboolean
is_of_go_library (const AssayFunction *function, const char *go_root)
{
  return is_of_go_runtime (function)
         || (go_root != NULL && function->file != NULL
             && g_str_has_prefix (function->file, go_root));
}

static gboolean
is_in_library (const AssayFunction *function, const char *go_root)
{
  return is_of_go_library (function, go_root)
         || (function->module != NULL
             && (assay_name_is_shared_library (function->module)
                 || g_str_equal (function->module, ASSAY_ENGINE_NAME)));
}

static gboolean
is_in_same_library (const AssayFunction *function, const AssayFunction *other, const char *go_root)
{
  return is_of_go_library (function, go_root) ? is_of_go_library (other, go_root)
                                              : g_strcmp0 (other->module, function->module) == 0;
}

/* The caller that most of a library function's time comes from, outside that library. Returns its
 * share. */
static double
find_caller (AssayFactSource *source, const AssayFunction *function, const char *go_root,
             const AssayFunction **found)
{
  const AssayProfile *profile = source->profile;
  g_autofree double *sums = g_new0 (double, profile->functions->len);
  const AssayFunction *chief = NULL;

  for (guint i = 0; is_in_library (function, go_root) && i < profile->events->len; i++)
    {
      guint32 stack = assay_profile_event (profile, i)->stack;
      const AssayFunction *caller;

      if (assay_profile_event (profile, i)->function != function)
        continue;
      while (
          stack != 0
          && is_in_same_library (function, assay_profile_frame (profile, stack)->function, go_root))
        stack = assay_profile_stack (profile, stack)->parent;
      if (stack == 0)
        continue;
      caller = assay_profile_frame (profile, stack)->function;
      sums[caller->index] += source->times[i].value[ASSAY_MEASURE_EXCLUSIVE];
      chief = chief == NULL || sums[caller->index] > sums[chief->index] ? caller : chief;
    }
  *found = chief;
  return chief != NULL
             ? sums[chief->index] / source->times[function->event].value[ASSAY_MEASURE_EXCLUSIVE]
             : NAN;
}

/* "a.c:12", or empty for NULL. */
static char *
spell_line (const AssaySourceLine *line)
{
  g_autofree char *file = line != NULL ? g_path_get_basename (line->file) : NULL;

  return line != NULL ? g_strdup_printf ("%s:%u", file, line->number) : g_strdup ("");
}

static char *
find_line (AssayFactSource *source, const AssayLines *lines, const GArray *events, double *share)
{
  const AssayFunction *function =
      assay_profile_event (source->profile, g_array_index (events, guint, 0))->function;
  int hottest = lines != NULL && assay_lines_are_exact (lines)
                    ? assay_lines_find_hottest (lines, function, source->time, ASSAY_LINE_EXCLUSIVE)
                    : -1;
  const AssaySourceLine *line;
  double whole = 0;

  *share = NAN;
  if (hottest < 0)
    return g_strdup ("");
  for (guint i = 0; i < events->len; i++)
    whole += source->times[g_array_index (events, guint, i)].value[ASSAY_MEASURE_EXCLUSIVE];
  *share = assay_lines_measure (lines, source->time, ASSAY_LINE_EXCLUSIVE, &(guint){ hottest }, 1)
           / whole;
  line = assay_lines_get (lines, hottest);
  /* Converters that know no lines put all of a function on its first. */
  return spell_line (line->number == function->first_line && *share > 0.999 ? NULL : line);
}

typedef struct
{
  double sum, max;
  guint n_threads;
  /* The most that any thread or GPU would still have to do if it took half as long. */
  double rest;
} Load;

static Load
measure (const AssayWorkload *workload, const GArray *events)
{
  const AssayTeam *team = &workload->team;
  Load load = { 0 };

  for (guint i = 0; i < team->cpu->len; i++)
    {
      guint thread = g_array_index (team->cpu, guint, i);
      double time = 0;

      for (guint j = 0; j < events->len; j++)
        time +=
            assay_measure_on_thread (ASSAY_MEASURE_EXCLUSIVE, workload->metric, workload->profile,
                                     thread, g_array_index (events, guint, j));
      load.sum += time;
      load.max = fmax (load.max, time);
      load.n_threads += time > 0;
      /* Without recorded waits, a thread's time does not show that it has to do all of that. */
      if (workload->has_waits)
        load.rest = fmax (load.rest,
                          assay_thread_time_get_computation (&workload->times[thread]) - time / 2);
    }
  for (guint i = 0; i < team->streams->len; i++)
    load.rest = fmax (load.rest, assay_thread_time_get_computation (
                                     &workload->times[g_array_index (team->streams, guint, i)]));
  /* Threads that follow each other are one as far as the run time goes. */
  load.n_threads = MIN (load.n_threads, team->width);
  load.max = fmax (load.max, load.sum / load.n_threads);
  return load;
}

static void
add_hot_spot (AssayFactSource *source, const AssayLines *lines, const GArray *events, guint rank)
{
  guint first = g_array_index (events, guint, 0);
  const AssayFunction *function = assay_profile_event (source->profile, first)->function;
  const AssayWorkload *workload = assay_fact_source_get_workload (source, NULL);
  g_autofree char *name = name_function (source->profile, first);
  g_autofree char *label = name != NULL ? assay_name_shorten (name) : NULL;
  Load load = { .n_threads = 1 };
  AssaySubject subject;
  double gain, line_share;
  g_autofree char *line = find_line (source, lines, events, &line_share);
  const AssayFunction *caller;
  g_autofree char *go_root = find_go_root (source->profile);
  double caller_share = find_caller (source, function, go_root, &caller);
  g_autofree char *call =
      spell_line (caller != NULL ? assay_view_find_call (source->view, caller, function) : NULL);

  if (workload != NULL && !assay_fact_source_is_summed (source))
    load = measure (workload, events);
  else
    for (guint i = 0; i < events->len; i++)
      load.sum = load.max +=
          source->times[g_array_index (events, guint, i)].value[ASSAY_MEASURE_EXCLUSIVE];
  gain = load.max / 2;
  if (workload != NULL && load.rest > 0)
    gain = fmin (gain, workload->run_time - load.rest);
  gain = fmax (gain, 0);
  /* CPU time is worth less of the run where threads overlap. */
  if (assay_fact_source_is_summed (source)
      && source->time->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      AssayOccupancy occupancy = assay_view_measure_occupancy (source->view, source->cpu_time);

      gain *= fmin ((occupancy.length - occupancy.still) / source->cpu_time, 1);
    }
  /* What the user can change is the caller. */
  subject = assay_fact_source_make_event_subject (
      source, caller != NULL && caller_share > 0.5 ? caller->event : first,
      assay_as_time (&source->basis, gain).number / source->basis.whole);
  assay_fact_source_add (
      source, &assay_hot_spot_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (function->name),
          events->len > 1
              ? assay_fact_store_keep_text (source->store, label)
              : assay_datum_of_text (assay_profile_get_event_label (source->profile, first)),
          assay_as_time (&source->basis, load.sum / load.n_threads),
          assay_as_time (&source->basis, load.max), assay_as_time (&source->basis, gain),
          ASSAY_INTEGER (load.n_threads),
          ASSAY_BOOLEAN (function->kind == ASSAY_EVENT_TIMER
                         && source->times[first].total[ASSAY_MEASURE_CALLS] <= load.n_threads),
          ASSAY_INTEGER (rank), assay_fact_store_keep_text (source->store, line),
          ASSAY_NUMBER (line_share),
          assay_datum_of_text (
              caller != NULL ? assay_profile_get_event_label (source->profile, caller->event) : ""),
          assay_fact_store_keep_text (source->store, call), ASSAY_NUMBER (caller_share),
          ASSAY_BOOLEAN (is_in_library (function, go_root)),
          ASSAY_BOOLEAN (function->file != NULL || *line != '\0') });
}

static gboolean
supply (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (source->view, &(AssayQuery){ 0 }, error);
  g_autoptr (GArray) candidates =
      ranking != NULL ? rank_candidates (source, ranking->events) : NULL;
  g_autoptr (AssayLines) lines =
      assay_profile_has_samples (source->profile)
              || assay_trial_get_samples (assay_view_get_trial (source->view)) != NULL
          ? assay_lines_new (source->view, NULL)
          : NULL;

  for (guint i = 0; candidates != NULL && i < MIN (candidates->len, MAX_HOT_SPOTS); i++)
    if (g_array_index (candidates, Candidate, i).time > 0)
      add_hot_spot (source, lines, g_array_index (candidates, Candidate, i).events, i + 1);
  return ranking != NULL;
}

const AssayFactType assay_hot_spot_fact =
    ASSAY_FACT_TYPE ("HotSpot", fields, ASSAY_OF_PROFILE, supply);
