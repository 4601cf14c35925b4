/* Turns the samples of a trace's counters into series. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-memory.h"
#include "assay-trace-results.h"

#define MIN_INTERVALS 1000
#define MAX_INTERVALS (1 << 20)
#define MAX_GAUGES_OF_A_COUNTER 64
/* Below this many in an interval, rounding to whole counts would show as noise. */
#define MIN_COUNT_TO_ROUND 1000

typedef struct
{
  const AssayTraceThread *thread;
  const AssayCounterSamples *samples;
} Recorded;

typedef struct
{
  AssayTrace *trace;
  double duration;
  /* For each counter, its Recorded structs in thread order. */
  GPtrArray *sources;
  /* From each id that is taken to the last number that was put after it, or 1. */
  GHashTable *ids;
} Maker;

static double
get_time (const Maker *maker, const Recorded *source, gsize index)
{
  return assay_trace_convert_time (maker->trace, source->thread->replay,
                                   source->samples->readings[index].time);
}

static GPtrArray *
list_sources (const AssayTrace *trace)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < trace->counters->len; i++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (Recorded)));
  for (guint i = 0; i < trace->threads->len; i++)
    {
      const AssayTraceThread *thread = assay_trace_thread (trace, i);

      for (gsize j = 0; thread->replay != NULL && j < thread->replay->counters.length; j++)
        {
          Recorded source = { thread, assay_catalogue_at (&thread->replay->counters, j) };

          g_array_append_val (lists->pdata[source.samples->counter], source);
        }
    }
  return lists;
}

/* Writers declare readings such as power as accumulated. A count cannot fall. */
static gboolean
is_count (const Maker *maker, guint index)
{
  const AssayTraceCounter *counter = &maker->trace->settings.counters[index];
  const GArray *sources = maker->sources->pdata[index];
  gboolean has_risen = FALSE;

  for (guint i = 0; i < sources->len; i++)
    {
      if (g_array_index (sources, Recorded, i).samples->has_fallen)
        return FALSE;
      has_risen |= g_array_index (sources, Recorded, i).samples->has_risen;
    }
  return counter->is_accumulated && assay_unit_adds_up (counter->stored_unit) && maker->duration > 0
         && sources->len > 0 && (has_risen || counter->is_synchronous);
}

/* Equal intervals, so that a count is also a rate; about as many as a thread has samples. */
static AssayTimeAxis *
make_shared_axis (const Maker *maker)
{
  gsize n_readings = 0, n_sources = 0, n_intervals;

  for (guint counter = 0; counter < maker->sources->len; counter++)
    {
      const GArray *sources = maker->sources->pdata[counter];

      if (!is_count (maker, counter))
        continue;
      n_sources += sources->len;
      for (guint i = 0; i < sources->len; i++)
        n_readings += g_array_index (sources, Recorded, i).samples->n_readings;
    }
  n_intervals = CLAMP (n_readings / MAX (n_sources, 1), MIN_INTERVALS, MAX_INTERVALS);
  return assay_time_axis_new_regular (n_intervals, 0, maker->duration / (double) n_intervals);
}

static void
spread (const AssayTimeAxis *axis, double *counts, double from, double to, double amount)
{
  gsize first = MIN ((gsize) (from / axis->step), axis->n_samples - 1);
  gsize last = MIN ((gsize) (to / axis->step), axis->n_samples - 1);
  double rest = amount;

  for (gsize i = first; i < last; i++)
    {
      double length =
          assay_time_axis_edge (axis, i + 1) - fmax (assay_time_axis_edge (axis, i), from);
      double part = CLAMP (amount * length / (to - from), 0, rest);

      counts[i] += part;
      rest -= part;
    }
  counts[last] += rest;
}

/* Keeps the sum exact. */
static void
round_counts (double *counts, gsize n, double total)
{
  double exact = 0, given = 0;

  for (gsize i = 0; i < n; i++)
    {
      exact += counts[i];
      counts[i] = (i + 1 < n ? fmin (round (exact), total) : total) - given;
      given += counts[i];
    }
}

static AssayUnit
get_unit (const AssayTraceCounter *counter, AssayUnit otherwise)
{
  return counter->stored_unit != ASSAY_UNIT_COUNT ? counter->stored_unit : otherwise;
}

static char *
make_title (const AssayTraceCounter *counter)
{
  if (counter->stored_unit != ASSAY_UNIT_COUNT || *counter->unit == '\0'
      || g_str_equal (counter->unit, "#"))
    return g_strdup (counter->name);
  return g_strdup_printf ("%s (%s)", counter->name, counter->unit);
}

static char *
claim_id (Maker *maker, const char *wanted)
{
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (maker->ids, wanted)), 1);
  char *id = g_strdup (wanted);

  while (g_hash_table_contains (maker->ids, id))
    {
      g_free (id);
      id = g_strdup_printf ("%s#%u", wanted, ++number);
    }
  g_hash_table_insert (maker->ids, g_strdup (id), GUINT_TO_POINTER (1));
  g_hash_table_insert (maker->ids, g_strdup (wanted), GUINT_TO_POINTER (number));
  return id;
}

static gboolean
add_count (Maker *maker, guint index, AssayTimeAxis *axis, GError **error)
{
  const AssayTraceCounter *counter = &maker->trace->settings.counters[index];
  const GArray *sources = maker->sources->pdata[index];
  g_autofree char *title = make_title (counter);
  g_autofree char *id = claim_id (maker, counter->name);
  const AssaySeriesInfo info = { id, title, counter->name, ASSAY_SERIES_COUNT,
                                 get_unit (counter, ASSAY_UNIT_COUNT) };
  double *counts = NULL, total = 0;

  if (!assay_try_resize (&counts, axis->n_samples, sizeof *counts, error))
    return FALSE;
  memset (counts, 0, axis->n_samples * sizeof *counts);
  for (guint i = 0; i < sources->len; i++)
    {
      const Recorded *source = &g_array_index (sources, Recorded, i);
      const AssayReading *readings = source->samples->readings;

      for (gsize j = 1; j < source->samples->n_readings; j++)
        {
          double increase =
              assay_trace_counter_get_increase (counter, readings[j - 1].value, readings[j].value);

          spread (axis, counts, get_time (maker, source, j - 1), get_time (maker, source, j),
                  increase);
          total += increase;
        }
    }
  if (total == round (total) && total >= MIN_COUNT_TO_ROUND * (double) axis->n_samples)
    round_counts (counts, axis->n_samples, total);
  assay_trial_take_series (maker->trace->load->trial,
                           assay_series_new_double (&info, axis, counts));
  return TRUE;
}

/* A value holds until the next, or since the last where the counter says so. */
static AssayTimeAxis *
make_own_axis (const Maker *maker, const Recorded *source, AssayCounterSpan span, GError **error)
{
  gsize n = source->samples->n_readings;
  gboolean looks_back = span == ASSAY_SPAN_SINCE_LAST;
  double *edges = NULL;

  if (!assay_try_resize (&edges, n + 1, sizeof *edges, error))
    return NULL;
  edges[0] = assay_trace_convert_time (maker->trace, source->thread->replay, 0);
  edges[n] = maker->duration;
  for (gsize i = 0; i < n; i++)
    edges[i + looks_back] = get_time (maker, source, i);
  /* A range leaves out the samples that start at its end. */
  edges[n] = fmax (edges[n], nextafter (edges[n - 1], INFINITY));
  return assay_time_axis_new_explicit (n, edges);
}

/* The raw values of an accumulated counter must not go by its name, which stands for its count. */
static gboolean
add_gauge (Maker *maker, const Recorded *source, gboolean has_siblings, GError **error)
{
  const AssayTraceCounter *counter = &maker->trace->settings.counters[source->samples->counter];
  const char *scope = maker->trace->scopes->pdata[source->samples->scope];
  g_autoptr (AssayTimeAxis) axis = make_own_axis (maker, source, counter->span, error);
  g_autoptr (GString) id = g_string_new (counter->name);
  g_autofree char *plain_title = make_title (counter);
  g_autoptr (GString) title = g_string_new (plain_title);
  g_autofree char *position = assay_thread_id_to_string (&source->thread->position);
  AssaySeriesInfo info = { .kind = ASSAY_SERIES_GAUGE,
                           .unit = get_unit (counter, ASSAY_UNIT_PLAIN) };
  g_autofree char *claimed = NULL;
  double *values = NULL;

  if (axis == NULL || !assay_try_resize (&values, axis->n_samples, sizeof *values, error))
    return FALSE;
  for (gsize i = 0; i < axis->n_samples; i++)
    values[i] = source->samples->readings[i].value;
  if (counter->is_accumulated)
    g_string_append (id, ":raw");
  if (counter->is_accumulated && assay_unit_adds_up (counter->stored_unit))
    g_string_append_printf (title, ", %s", _ ("as recorded"));
  if (has_siblings)
    {
      g_string_append_printf (id, "@%s", position);
      g_string_append_printf (title, " · %s", scope != NULL ? scope : source->thread->name);
    }
  info.id = info.counter = claimed = claim_id (maker, id->str);
  info.title = title->str;
  assay_trial_take_series (maker->trace->load->trial,
                           assay_series_new_double (&info, axis, values));
  return TRUE;
}

static gboolean
add_gauges (Maker *maker, guint index, GError **error)
{
  const GArray *sources = maker->sources->pdata[index];

  if (sources->len > MAX_GAUGES_OF_A_COUNTER)
    assay_trial_warn (
        maker->trace->load->trial, _ ("%s is recorded in %'u places. The first %d are shown"),
        maker->trace->settings.counters[index].name, sources->len, MAX_GAUGES_OF_A_COUNTER);
  for (guint i = 0; i < MIN (sources->len, MAX_GAUGES_OF_A_COUNTER); i++)
    if (!add_gauge (maker, &g_array_index (sources, Recorded, i), sources->len > 1, error))
      return FALSE;
  return TRUE;
}

gboolean
assay_trace_make_series (AssayTrace *trace, double duration, GError **error)
{
  g_autoptr (GPtrArray) sources = list_sources (trace);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Maker maker = { trace, duration, sources, ids };
  g_autoptr (AssayTimeAxis) axis = make_shared_axis (&maker);

  for (guint i = 0; i < sources->len; i++)
    if (is_count (&maker, i) && !add_count (&maker, i, axis, error))
      return FALSE;
  /* A reading that happens only to rise, such as a temperature, looks like a count. So those of
   * counters that are sampled apart from the calls are kept as well. */
  for (guint i = 0; i < sources->len; i++)
    if (!(is_count (&maker, i) && trace->settings.counters[i].is_synchronous)
        && !add_gauges (&maker, i, error))
      return FALSE;
  return TRUE;
}
