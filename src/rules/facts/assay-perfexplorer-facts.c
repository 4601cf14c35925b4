/* The facts of one trial that PerfExplorer's rule files expect, field for field. Their means are
 * over the threads that call an event, their times in microseconds, and x / 0 is 0. */

#include <math.h>

#include "assay-cancelling.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"

#define EXCLUSIVE ASSAY_MEASURE_EXCLUSIVE
#define INCLUSIVE ASSAY_MEASURE_INCLUSIVE

/* These get no inclusive fact, and an exclusive one only where the event stands as given. */
typedef struct
{
  const char *name, *meaning;
  AssayStanding standing;
} NamedMetric;

static const NamedMetric named_metrics[] = {
  { ASSAY_L1_HIT_RATE, "L1 cache hit rate", ASSAY_STANDING_WORSE },
  { ASSAY_L2_HIT_RATE, "L2 cache hit rate", ASSAY_STANDING_WORSE },
  { ASSAY_MFLOP_RATE, "MFLOP/s", ASSAY_STANDING_BETTER },
  { ASSAY_MEM_ACCESSES, "L1 cache access rate", ASSAY_STANDING_WORSE },
  { ASSAY_L1_CACHE_HITS },
  { ASSAY_L2_CACHE_HITS },
  { ASSAY_L2_ACCESSES },
  { ASSAY_TOT_INS_RATE },
};

static const AssayField mean_event_fields[] = {
  { "factType", ASSAY_DATUM_TEXT },         { "eventName", ASSAY_DATUM_TEXT },
  { ASSAY_METRIC_FIELD, ASSAY_DATUM_TEXT }, { "meaningfulMetricName", ASSAY_DATUM_TEXT },
  { "mainValue", ASSAY_DATUM_NUMBER },      { "eventValue", ASSAY_DATUM_NUMBER },
  { "severity", ASSAY_DATUM_NUMBER },       { "betterWorse", ASSAY_DATUM_INTEGER },
};

/* An event that gets facts, with a subject for its exclusive and for its inclusive time. */
typedef struct
{
  guint event;
  AssayDatum name;
  const AssaySubject *subjects[2];
} Entry;

static double
divide (double dividend, double divisor)
{
  return assay_op_apply (ASSAY_OP_DIVIDE_OR_ZERO, dividend, divisor);
}

static GArray *
list_entries (AssayFactSource *source, const AssayEventFigures *times)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint event = 0; event < source->profile->events->len && !assay_is_cancelled (); event++)
    {
      const AssayEvent *of = assay_profile_event (source->profile, event);
      Entry entry = { event };

      if (assay_event_is_path (of) || (int) event == source->main_event)
        continue;
      entry.name = assay_datum_of_text (of->function->name);
      for (AssayMeasure measure = EXCLUSIVE; measure <= INCLUSIVE; measure++)
        {
          AssaySubject subject = assay_fact_source_make_event_subject (
              source, event,
              divide (times[event].value[measure], times[source->main_event].value[INCLUSIVE]));

          entry.subjects[measure] = assay_fact_store_keep_subject (source->store, &subject);
        }
      g_array_append_val (entries, entry);
    }
  return entries;
}

/* What the facts of one kind and metric share. */
typedef struct
{
  AssayDatum kind, metric, meaning;
  AssayMeasure measure;
} Heading;

static void
add_mean_event (AssayFactSource *source, const Heading *heading, const Entry *entry,
                double main_value, double event_value, AssayStanding standing)
{
  const AssaySubject *subject = entry->subjects[heading->measure];

  assay_fact_store_add (
      source->store, &assay_mean_event_fact, subject,
      (AssayDatum[]){ heading->kind, entry->name, heading->metric, heading->meaning,
                      ASSAY_NUMBER (main_value), ASSAY_NUMBER (event_value),
                      ASSAY_NUMBER (subject->severity), ASSAY_INTEGER (standing) });
}

static void
compare_to_main (AssayFactSource *source, const GArray *entries, const Heading *heading,
                 const AssayEventFigures *means, const NamedMetric *named)
{
  double main_value = means[source->main_event].value[INCLUSIVE];

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      double value = means[entry->event].value[heading->measure];

      if (named == NULL)
        add_mean_event (source, heading, entry, main_value, value,
                        value > main_value ? ASSAY_STANDING_HIGHER : ASSAY_STANDING_LOWER);
      else if (named->standing == ASSAY_STANDING_BETTER ? value > main_value : value < main_value)
        add_mean_event (source, heading, entry, main_value, value, named->standing);
    }
}

static AssayEventFigures *
compute_means (AssayView *view, const char *name, GError **error)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, name, error);

  if (metric == NULL)
    return NULL;
  for (guint i = 0; i < metric->program->steps->len; i++)
    if (g_array_index (metric->program->steps, AssayProgramStep, i).op == ASSAY_OP_DIVIDE)
      g_array_index (metric->program->steps, AssayProgramStep, i).op = ASSAY_OP_DIVIDE_OR_ZERO;
  return assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, TRUE, error);
}

static gboolean
add_metric (AssayFactSource *source, const GArray *entries, const char *name, GError **error)
{
  g_autofree AssayEventFigures *means = compute_means (source->view, name, error);
  AssayDatum metric = assay_datum_of_text (name);
  Heading heading = { assay_datum_of_text ("Compared to Main"), metric, metric, EXCLUSIVE };

  if (means == NULL || !assay_fact_source_check_room (source, 2 * (gsize) entries->len, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (named_metrics); i++)
    if (g_str_equal (name, named_metrics[i].name))
      {
        heading.meaning = assay_datum_of_text (named_metrics[i].meaning);
        if (named_metrics[i].standing != ASSAY_STANDING_NONE)
          compare_to_main (source, entries, &heading, means, &named_metrics[i]);
        return TRUE;
      }

  compare_to_main (source, entries, &heading, means, NULL);
  heading.kind = assay_datum_of_text ("Inclusive compared to Main");
  heading.measure = INCLUSIVE;
  compare_to_main (source, entries, &heading, means, NULL);
  return TRUE;
}

/* Here mainValue is the event's deviation over its mean, and eventValue that mean. */
static void
add_imbalances (AssayFactSource *source, const GArray *entries, const AssayEventFigures *means)
{
  g_autofree AssayEventFigures *deviations =
      assay_statistics_compute (source->view, source->time, ASSAY_STATISTIC_STDDEV, TRUE, NULL);
  AssayDatum metric = assay_datum_of_text (source->time->name);
  Heading heading = { assay_datum_of_text (ASSAY_LOAD_IMBALANCE), metric, metric, EXCLUSIVE };

  /* A summary may hold no deviations. */
  for (guint i = 0; deviations != NULL && i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      double mean = means[entry->event].value[EXCLUSIVE];
      double ratio = divide (deviations[entry->event].value[EXCLUSIVE], mean);
      double of_main = divide (deviations[source->main_event].value[EXCLUSIVE],
                               means[source->main_event].value[EXCLUSIVE]);

      add_mean_event (source, &heading, entry, ratio, mean,
                      ratio > of_main ? ASSAY_STANDING_HIGHER : ASSAY_STANDING_NONE);
    }
}

static gboolean
supply_mean_events (AssayFactSource *source, GError **error)
{
  g_autofree AssayEventFigures *times = compute_means (source->view, NULL, error);
  g_autoptr (GArray) entries = NULL;

  if (times == NULL || source->main_event < 0)
    return times != NULL;

  entries = list_entries (source, times);
  for (guint i = 0; i < source->metrics->len; i++)
    if (!add_metric (source, entries, source->metrics->pdata[i], error))
      return FALSE;
  add_imbalances (source, entries, times);
  return TRUE;
}

const AssayFactType assay_mean_event_fact =
    ASSAY_FACT_TYPE ("MeanEventFact", mean_event_fields, ASSAY_OF_PROFILE, supply_mean_events);

static const AssayField wrapper_fields[] = {
  { "factName", ASSAY_DATUM_TEXT },
  { "factType", ASSAY_DATUM_TEXT },
  { "factData", ASSAY_DATUM_NULL },
};

/* In the names that the two have as flat events, so that a rule can put it together from those. */
static char *
name_last_call (const AssayProfile *profile, guint32 stack)
{
  const AssayFunction *ends[] = {
    assay_profile_frame (profile, assay_profile_stack (profile, stack)->parent)->function,
    assay_profile_frame (profile, stack)->function
  };

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    if (ends[i]->event != ASSAY_NO_INDEX)
      ends[i] = assay_profile_event (profile, ends[i]->event)->function;
  return g_strconcat (ends[0]->name, ASSAY_ARROW, ends[1]->name, NULL);
}

static void
add_path (AssayFactSource *source, GHashTable *added, guint event, const char *name)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_CALL_TREE);

  subject.evidence.event_name = name;
  subject.evidence.event = (int) event;
  if (g_hash_table_add (added, (gpointer) name))
    assay_fact_source_add (source, &assay_wrapper_fact, &subject,
                           (AssayDatum[]){ assay_datum_of_text ("Callpath name/value"),
                                           assay_datum_of_text (name),
                                           { ASSAY_DATUM_NULL } });
}

static gboolean
has_path (const AssayFactSource *source, guint event)
{
  return assay_event_is_path (assay_profile_event (source->profile, event))
         && (source->times[event].total[ASSAY_MEASURE_CALLS] > 0
             || !assay_view_has_thread_selection (source->view));
}

/* Rules insert these too, so a trial without call paths rules none out. */
static gboolean
supply_paths (AssayFactSource *source, GError **error)
{
  g_autoptr (GHashTable) added = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_events = source->profile != NULL ? source->profile->events->len : 0;

  for (guint event = 0; event < n_events && !assay_is_cancelled (); event++)
    if (has_path (source, event) && assay_fact_source_names_event (source, event))
      add_path (source, added, event, assay_profile_get_event_name (source->profile, event));
  for (guint event = 0; event < n_events && !assay_is_cancelled (); event++)
    if (has_path (source, event))
      {
        g_autofree char *call =
            name_last_call (source->profile, assay_profile_event (source->profile, event)->stack);

        if (!g_hash_table_contains (added, call))
          add_path (source, added, event, assay_fact_store_keep_text (source->store, call).text);
      }
  return TRUE;
}

const AssayFactType assay_wrapper_fact =
    ASSAY_FACT_TYPE ("FactWrapper", wrapper_fields, 0, supply_paths);
