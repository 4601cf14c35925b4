/* Facts about a counter trace and its stretches. */

#include <math.h>

#include "assay-amounts.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-meter.h"
#include "assay-phases.h"
#include "assay-series-formulas.h"

/* Of the range. */
#define MAX_BRIEF_SHARE 0.02
#define MAX_ALIKE_CHANGE 0.15

static const AssayField trace_fields[] = {
  { "name", ASSAY_DATUM_TEXT },
  { "start", ASSAY_DATUM_NUMBER },
  { "time", ASSAY_DATUM_NUMBER },
  { "busy", ASSAY_DATUM_NUMBER },
};

static const AssayField stretch_fields[] = {
  { "index", ASSAY_DATUM_INTEGER }, { "start", ASSAY_DATUM_NUMBER }, { "time", ASSAY_DATUM_NUMBER },
  { "share", ASSAY_DATUM_NUMBER },  { "busy", ASSAY_DATUM_NUMBER },
};

static const AssayField stretch_metric_fields[] = {
  { "index", ASSAY_DATUM_INTEGER },    { ASSAY_METRIC_FIELD, ASSAY_DATUM_TEXT },
  { "value", ASSAY_DATUM_NUMBER },     { "overall", ASSAY_DATUM_NUMBER },
  { "elsewhere", ASSAY_DATUM_NUMBER },
};

static gboolean
supply_trace (AssayFactSource *source, GError **error)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_COUNTERS);
  AssayStretch range = assay_stretch_of_view (source->trace);
  g_autoptr (AssayMeter) meter = assay_meter_new (source->trace, NULL);

  assay_fact_source_add (
      source, &assay_trace_fact, &subject,
      (AssayDatum[]){ assay_datum_of_text (assay_view_get_name (source->trace)),
                      assay_as_time (&source->basis, range.from),
                      assay_as_time (&source->basis, assay_stretch_get_length (range)),
                      ASSAY_NUMBER (assay_meter_read (meter, ASSAY_QUANTITY_BUSY, range)) });
  return TRUE;
}

const AssayFactType assay_trace_fact =
    ASSAY_FACT_TYPE ("Trace", trace_fields, ASSAY_OF_TRACE, supply_trace);

static gboolean
are_alike (const GPtrArray *counts, AssayStretch earlier, AssayStretch later)
{
  for (guint i = 0; i < counts->len; i++)
    {
      double before = assay_stretch_measure_rate (earlier, counts->pdata[i]);
      double after = assay_stretch_measure_rate (later, counts->pdata[i]);

      if (assay_amounts_differ (before, after, MAX_ALIKE_CHANGE))
        return FALSE;
    }
  return TRUE;
}

/* The phases in the view's time range, as AssayStretch. A brief one between two that are alike
 * joins them, since rules pass over stretches that are a small share of the trace. */
static GArray *
list_stretches (AssayView *view)
{
  g_autoptr (GArray) phases = assay_view_list_phases (view);
  g_autoptr (GPtrArray) counts = assay_trace_list_phase_counts (assay_view_get_trial (view));
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (AssayStretch));
  double brief = MAX_BRIEF_SHARE * assay_stretch_get_length (assay_stretch_of_view (view));

  for (guint i = 0; i < phases->len; i++)
    {
      AssayStretch stretch = g_array_index (phases, AssayPhase, i).stretch;
      AssayStretch *earlier =
          stretches->len > 1 ? &g_array_index (stretches, AssayStretch, stretches->len - 2) : NULL;

      if (earlier != NULL && stretch.from - earlier->to < brief
          && are_alike (counts, *earlier, stretch))
        {
          earlier->to = stretch.to;
          g_array_set_size (stretches, stretches->len - 1);
        }
      else
        {
          g_array_append_val (stretches, stretch);
        }
    }
  return stretches;
}

static const GArray *
get_stretches (AssayFactSource *source)
{
  if (source->stretches == NULL)
    source->stretches = list_stretches (source->trace);
  return source->stretches;
}

static AssaySubject
make_subject (AssayFactSource *source, AssayStretch stretch)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_COUNTERS);
  AssayStretch range = assay_stretch_of_view (source->trace);

  subject.evidence.from = stretch.from;
  subject.evidence.to = stretch.to;
  subject.severity = assay_stretch_get_length (stretch) / assay_stretch_get_length (range);
  return subject;
}

static gboolean
supply_stretches (AssayFactSource *source, GError **error)
{
  const GArray *stretches = get_stretches (source);
  g_autoptr (AssayMeter) meter = assay_meter_new (source->trace, NULL);

  for (guint i = 0; i < stretches->len; i++)
    {
      AssayStretch stretch = g_array_index (stretches, AssayStretch, i);
      AssaySubject subject = make_subject (source, stretch);

      assay_fact_source_add (
          source, &assay_stretch_fact, &subject,
          (AssayDatum[]){ ASSAY_INTEGER (i), assay_as_time (&source->basis, stretch.from),
                          assay_as_time (&source->basis, assay_stretch_get_length (stretch)),
                          ASSAY_NUMBER (subject.severity),
                          ASSAY_NUMBER (assay_meter_read (meter, ASSAY_QUANTITY_BUSY, stretch)) });
    }
  return TRUE;
}

const AssayFactType assay_stretch_fact =
    ASSAY_FACT_TYPE ("Stretch", stretch_fields, ASSAY_OF_TRACE, supply_stretches);

static double
measure (AssaySeries *series, AssayStretch stretch)
{
  return assay_series_get_mean (series, stretch.from, stretch.to);
}

typedef struct
{
  double sum, weight;
} Tally;

static Tally
tally_up (Tally tally, double value, double weight)
{
  return isnan (value) ? tally : (Tally){ tally.sum + value * weight, tally.weight + weight };
}

/* For each stretch the mean of the others' values, each weighed by how long the processor ran in
 * it: what is counted while it idles says little. Taking one stretch from the sum of all would lose
 * the small ones beside a large one. */
static double *
average_others (const double *values, const double *weights, guint n_stretches)
{
  g_autofree Tally *later = g_new0 (Tally, n_stretches + 1);
  double *means = g_new (double, n_stretches);
  Tally earlier = { 0 };

  for (guint i = n_stretches; i-- > 0;)
    later[i] = tally_up (later[i + 1], values[i], weights[i]);
  for (guint i = 0; i < n_stretches; i++)
    {
      means[i] = (earlier.sum + later[i + 1].sum) / (earlier.weight + later[i + 1].weight);
      earlier = tally_up (earlier, values[i], weights[i]);
    }
  return means;
}

static gboolean
add_metric (AssayFactSource *source, const GArray *stretches, const double *weights,
            const char *name, GError **error)
{
  g_autoptr (AssaySeries) series = assay_series_derive (source->trace, name, NULL, error);
  g_autofree double *values = g_new0 (double, stretches->len);
  g_autofree double *elsewhere = NULL;
  double overall;

  if (series == NULL || !assay_fact_source_check_room (source, stretches->len, error))
    return FALSE;
  for (guint i = 0; i < stretches->len; i++)
    values[i] = measure (series, g_array_index (stretches, AssayStretch, i));
  overall = measure (series, assay_stretch_of_view (source->trace));
  elsewhere = average_others (values, weights, stretches->len);
  for (guint i = 0; i < stretches->len; i++)
    {
      AssaySubject subject = make_subject (source, g_array_index (stretches, AssayStretch, i));

      if (!isnan (values[i]))
        assay_fact_source_add (source, &assay_stretch_metric_fact, &subject,
                               (AssayDatum[]){ ASSAY_INTEGER (i), assay_datum_of_text (name),
                                               ASSAY_NUMBER (values[i]), ASSAY_NUMBER (overall),
                                               ASSAY_NUMBER (elsewhere[i]) });
    }
  return TRUE;
}

static gboolean
supply_stretch_metrics (AssayFactSource *source, GError **error)
{
  const GArray *stretches = get_stretches (source);
  g_autoptr (AssayMeter) meter = assay_meter_new (source->trace, NULL);
  g_autofree double *weights = g_new0 (double, stretches->len);

  for (guint i = 0; i < stretches->len; i++)
    {
      AssayStretch stretch = g_array_index (stretches, AssayStretch, i);

      weights[i] = assay_stretch_get_length (stretch)
                   * fmin (assay_meter_read (meter, ASSAY_QUANTITY_BUSY, stretch), 1);
    }
  for (guint i = 0; i < source->metrics->len; i++)
    if (!add_metric (source, stretches, weights, source->metrics->pdata[i], error))
      return FALSE;
  return TRUE;
}

const AssayFactType assay_stretch_metric_fact = ASSAY_FACT_TYPE (
    "StretchMetric", stretch_metric_fields, ASSAY_OF_TRACE, supply_stretch_metrics);
