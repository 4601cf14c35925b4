#include "assay-query.h"

#include <glib/gi18n-lib.h>

#include "assay-captions.h"
#include "assay-text.h"

void
assay_query_copy (AssayQuery *copy, const AssayQuery *query)
{
  *copy = *query;
  copy->metric = g_strdup (query->metric);
  copy->match = g_strdup (query->match);
  copy->group = g_strdup (query->group);
}

void
assay_query_clear (AssayQuery *query)
{
  g_clear_pointer (&query->metric, g_free);
  g_clear_pointer (&query->match, g_free);
  g_clear_pointer (&query->group, g_free);
}

static const struct
{
  const char *id, *title;
} measures[ASSAY_N_MEASURES] = { { "exclusive", N_ ("Exclusive") },
                                 { "inclusive", N_ ("Inclusive") },
                                 { "calls", N_ ("Calls") } };

static const char *
get_title (AssayMeasure measure, const AssayMetric *metric)
{
  return measure == ASSAY_MEASURE_CALLS && metric->is_sampled ? _ ("Samples")
                                                              : _ (measures[measure].title);
}

void
assay_query_add_name_column (const AssayQuery *query, AssayTable *table)
{
  assay_table_add_text_column (table, query->sums_groups ? "group" : "event",
                               query->sums_groups ? _ ("Group") : _ ("Event"),
                               ASSAY_COLUMN_HEADING);
}

void
assay_measure_add_column (AssayTable *table, AssayMeasure measure, const AssayMetric *metric,
                          gboolean is_ranked)
{
  AssayUnit unit = assay_measure_get_unit (measure, metric);
  g_autofree char *title =
      g_strjoin (" ", get_title (measure, metric),
                 assay_unit_is_in_title (unit) ? assay_unit_describe (unit) : NULL, NULL);

  assay_table_add_number_column (table, measures[measure].id, title, unit,
                                 is_ranked ? ASSAY_COLUMN_RANKED : 0);
}

AssayUnit
assay_measure_get_unit (AssayMeasure measure, const AssayMetric *metric)
{
  return measure == ASSAY_MEASURE_CALLS ? ASSAY_UNIT_COUNT : metric->program->unit;
}

void
assay_table_put_event (AssayTable *table, const AssayProfile *profile, guint event)
{
  assay_table_set_row_function (table, assay_profile_event (profile, event)->function);
  assay_table_put_labelled (table, assay_profile_get_event_name (profile, event),
                            assay_profile_get_event_label (profile, event));
}

char *
assay_measure_describe (AssayMeasure measure, const AssayMetric *metric)
{
  const char *name = assay_metric_get_quantity (metric);

  if (measure == ASSAY_MEASURE_CALLS)
    return g_strdup (get_title (measure, metric));
  /* Translators: %s is the name of a metric, or “time”. */
  return g_strdup_printf (
      measure == ASSAY_MEASURE_EXCLUSIVE ? _ ("Exclusive %s") : _ ("Inclusive %s"), name);
}

char *
assay_query_describe_threads (const AssayQuery *query, AssayView *view)
{
  static const char *const statistics[ASSAY_N_STATISTICS] = { N_ ("Mean"), N_ ("Total"),
                                                              N_ ("Minimum"), N_ ("Maximum"),
                                                              N_ ("Standard deviation") };
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  gboolean is_usual = query->statistic == ASSAY_STATISTIC_MEAN && !query->insists_on_mean;
  const char *statistic =
      _ (statistics[is_usual ? assay_view_get_usual_statistic (view) : query->statistic]);
  guint count = assay_view_count_threads (view);
  g_autofree char *size = NULL;

  if (count == 1 && query->statistic != ASSAY_STATISTIC_STDDEV)
    {
      g_autofree char *id = NULL;

      if (assay_view_merges_threads (view) && profile->n_devices == 0)
        return g_strdup (_ ("All threads together"));
      if (!assay_view_has_thread_selection (view) || assay_view_get_n_threads (view) > 1)
        return profile->n_devices > 0 ? assay_view_describe_size (view)
                                      : g_strdup (_ ("One thread"));
      id = assay_trial_is_sampled (assay_view_get_trial (view))
               ? assay_view_name_thread (view, assay_view_get_thread (view, 0))
               : assay_thread_id_to_string (
                   &assay_profile_thread (profile, assay_view_get_thread (view, 0))->id);
      return g_strdup_printf (_ ("Thread %u (%s)"), assay_view_get_thread (view, 0), id);
    }
  if (query->callers_only)
    /* Translators: %s is a statistic, such as “Mean”. */
    return g_strdup_printf (_ ("%s over the threads that call each event"), statistic);
  if (assay_view_get_n_threads (view) < profile->threads->len)
    return assay_text_format (assay_ngettext ("%s over %'u of %'u thread",
                                              "%s over %'u of %'u threads", profile->threads->len),
                              statistic, count, profile->threads->len);
  size = assay_view_describe_size (view);
  /* Translators: “Mean” over “4 ranks × 8 threads”. */
  return g_strdup_printf (_ ("%s over %s"), statistic, size);
}

const char *
assay_views_describe_statistic (AssayView *a, AssayView *b)
{
  if (assay_view_has_thread_selection (a) && assay_view_get_n_threads (a) == 1
      && assay_view_get_n_threads (b) == 1)
    return _ ("One thread on each side");
  return assay_view_is_summed (a) && assay_view_is_summed (b) ? _ ("Totals over the threads")
                                                              : _ ("Means over the threads");
}
