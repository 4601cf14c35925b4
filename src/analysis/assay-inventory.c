#include "assay-inventory.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-papi-catalogue.h"
#include "assay-series-list.h"
#include "assay-statistics.h"
#include "assay-text.h"

static gsize
count_samples (AssayTrial *trial)
{
  const GPtrArray *series = assay_trial_get_series (trial);
  gsize most = 0;

  for (guint i = 0; i < series->len; i++)
    most = MAX (most, assay_series_get_axis (series->pdata[i])->n_samples);
  return most;
}

static double
get_duration (AssayTrial *trial)
{
  double from, to;

  assay_trial_get_time_extent (trial, &from, &to);
  return (count_samples (trial) > 0 && assay_trace_has_length (trial))
                 || assay_trial_is_event_trace (trial)
             ? to - from
             : NAN;
}

static GStrv
list_stored_names (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const GPtrArray *series = assay_trial_get_series (trial);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; profile != NULL && i < profile->metrics->len; i++)
    g_strv_builder_add (names, assay_profile_metric (profile, i)->name);
  for (guint i = 0; profile == NULL && i < series->len; i++)
    g_strv_builder_add (names, assay_series_get_info (series->pdata[i])->id);
  return g_strv_builder_end (names);
}

AssayTable *
assay_describe_trial (AssayView *view, const char *format_title)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayProfile *profile = assay_trial_get_profile (trial);
  int time_metric = profile != NULL ? assay_profile_find_time_metric (profile) : -1;
  int main_event = profile != NULL ? assay_profile_find_main_event (profile) : -1;
  AssayTable *table = assay_table_new (ASSAY_KEY_TRIAL);

  assay_table_add_text_column (table, "format", _ ("Format"), 0);
  assay_table_add_number_column (table, "threads", _ ("Threads"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (table, "events", _ ("Events"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (table, "user_events", _ ("User events"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_list_column (table, "metrics", _ ("Metrics"));
  assay_table_add_text_column (table, "time_metric", _ ("Time metric"), 0);
  assay_table_add_text_column (table, "main_event", _ ("Main event"), 0);
  assay_table_add_number_column (table, "samples", _ ("Samples"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (table, "duration", _ ("Duration"), ASSAY_UNIT_MICROSECONDS, 0);

  assay_table_add_row (table, 0);
  assay_table_put_labelled (table, assay_trial_get_format (trial), format_title);
  assay_table_put_number (table, profile != NULL ? assay_profile_count_threads (profile) : 0);
  assay_table_put_number (table, profile != NULL ? profile->events->len : 0);
  assay_table_put_number (table, profile != NULL ? profile->user_events->len : 0);
  assay_table_put_list (table, list_stored_names (trial));
  assay_table_put_text (table, time_metric >= 0 ? assay_profile_metric (profile, time_metric)->name
                                                : NULL);
  assay_table_put_text (table, main_event >= 0 ? assay_profile_get_event_name (profile, main_event)
                                               : NULL);
  assay_table_put_number (table, (double) count_samples (trial));
  assay_table_put_number (table, get_duration (trial));
  return table;
}

guint
assay_profile_count_routines (const AssayProfile *profile)
{
  guint count = 0;

  for (guint event = 0; event < profile->events->len; event++)
    count += !assay_event_is_path (assay_profile_event (profile, event))
             && assay_profile_event (profile, event)->function->kind != ASSAY_EVENT_SAMPLE_ROLLUP
             && !assay_event_is_idle_device (assay_profile_event (profile, event));
  return count;
}

char *
assay_summarise_trial (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayProfile *profile = assay_trial_get_profile (trial);
  gsize n_samples = count_samples (trial);
  g_autofree char *duration = assay_unit_format (ASSAY_UNIT_MICROSECONDS, get_duration (trial));
  GString *line = g_string_new (NULL);

  if (profile != NULL)
    {
      g_autoptr (AssayView) whole = assay_view_new (trial);
      g_autofree char *size = assay_view_describe_size (whole);
      guint n_events = assay_profile_count_routines (profile);
      gboolean has_length = assay_trial_is_sampled (trial) && !assay_trial_is_untimed (trial);

      if (has_length)
        assay_text_add_clause (line, "%s", duration);
      assay_text_add_clause (line, "%s", size);
      if (!has_length)
        assay_text_add_clause (line, assay_ngettext ("%'u event", "%'u events", n_events),
                               n_events);
    }
  else
    {
      if (*duration != '\0')
        assay_text_add_clause (line, "%s", duration);
      if (assay_trace_is_total (trial))
        assay_text_add_clause (line, "%s", _ ("totals"));
      else
        assay_text_add_clause (line, assay_ngettext ("%'zu sample", "%'zu samples", n_samples),
                               n_samples);
    }
  return g_string_free (line, FALSE);
}

static void
add_metric_row (AssayTable *table, const char *name, const char *title, AssayUnit unit,
                gboolean is_stored)
{
  assay_table_add_row (table, assay_table_get_n_rows (table));
  assay_table_put_labelled (table, name, title);
  assay_table_put_labelled (table, assay_unit_get_id (unit), assay_unit_describe (unit));
  assay_table_put_labelled (table, is_stored ? "measured" : "derived",
                            is_stored ? _ ("measured") : _ ("derived"));
  assay_table_put_text (table, is_stored || assay_find_preset (name) == NULL
                                   ? assay_counter_describe (name)
                                   : assay_find_preset (name)->description);
}

AssayTable *
assay_list_metrics (AssayView *view)
{
  g_autoptr (GPtrArray) metrics = assay_metric_list (view);
  g_autoptr (GPtrArray) series = assay_series_list (view);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "metric", _ ("Metric"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "unit", _ ("Unit"), 0);
  assay_table_add_text_column (table, "origin", _ ("Origin"), 0);
  assay_table_add_text_column (table, "description", _ ("Description"), 0);
  for (guint i = 0; i < metrics->len; i++)
    {
      const AssayMetric *metric = metrics->pdata[i];

      add_metric_row (table, metric->name, NULL, metric->program->unit, metric->is_stored);
    }
  for (guint i = 0; i < series->len; i++)
    {
      const AssaySeriesInfo *info = assay_series_get_info (series->pdata[i]);

      add_metric_row (table, info->id, info->title, info->unit,
                      info->kind != ASSAY_SERIES_RATIO && !info->is_formula);
    }
  return table;
}

static void
add_metadata_rows (AssayTable *table, const GArray *metadata, double thread)
{
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    {
      assay_table_add_row (table, assay_table_get_n_rows (table));
      assay_table_put_text (table, g_array_index (metadata, AssayAttribute, i).key);
      assay_table_put_text (table, g_array_index (metadata, AssayAttribute, i).value);
      assay_table_put_number (table, thread);
    }
}

AssayTable *
assay_list_metadata (AssayView *view)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "key", _ ("Key"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "value", _ ("Value"), 0);
  assay_table_add_number_column (table, "thread", _ ("Thread"), ASSAY_UNIT_INDEX, 0);
  add_metadata_rows (table, assay_trial_get_metadata (assay_view_get_trial (view)), NAN);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      guint index = assay_view_get_thread (view, nth);

      add_metadata_rows (
          table, assay_profile_thread (assay_view_get_profile (view, NULL), index)->metadata,
          index);
    }
  return table;
}
