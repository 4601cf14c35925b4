#include "assay-per-thread.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-error.h"

gboolean
assay_view_check_threads (AssayView *view, GError **error)
{
  return assay_view_get_profile (view, error) != NULL
         && (assay_view_get_n_threads (view) > 0
             || assay_fail (error, ASSAY_ERROR_MISSING,
                            _ ("%s is a summary, and holds no data for single threads. Record "
                               "without TAU_SUMMARY to get them"),
                            assay_view_get_name (view)));
}

AssayTable *
assay_thread_table_new (AssayView *view, GError **error)
{
  AssayTable *table;

  if (!assay_view_check_threads (view, error))
    return NULL;
  table = assay_table_new (ASSAY_KEY_THREAD);
  assay_table_add_number_column (table, "thread", _ ("Thread"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_text_column (table, "id", _ ("Node.Context.Thread"), ASSAY_COLUMN_HEADING);
  return table;
}

const AssayThread *
assay_thread_table_add_row (AssayTable *table, AssayView *view, guint index)
{
  const AssayThread *thread = assay_profile_thread (assay_view_get_profile (view, NULL), index);
  g_autofree char *id = assay_thread_id_to_string (&thread->id);

  assay_table_add_row (table, index);
  assay_table_put_number (table, index);
  assay_table_put_text (table, id);
  return thread;
}

static void
put_states (AssayTable *table, AssayView *view, guint thread)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));
  double from, to;

  assay_view_get_time_range (view, &from, &to);
  assay_table_put_number (
      table, assay_timeline_time_state (timeline, thread, ASSAY_STATE_BLOCKED, from, to));
  assay_table_put_number (
      table, assay_timeline_time_state (timeline, thread, ASSAY_STATE_READY, from, to));
}

AssayTable *
assay_list_threads (AssayView *view, const AssayQuery *query, GError **error)
{
  static const char host_key[] = "Hostname";
  const char *shared_host =
      assay_metadata_lookup (assay_trial_get_metadata (assay_view_get_trial (view)), host_key);
  g_autoptr (AssayMetric) metric = assay_metric_find (view, query->metric, error);
  AssayTable *table = metric != NULL ? assay_thread_table_new (view, error) : NULL;
  gboolean is_sampled = assay_trial_is_sampled (assay_view_get_trial (view));
  gboolean has_states = is_sampled && !assay_trial_is_untimed (assay_view_get_trial (view));

  if (table == NULL)
    return NULL;
  assay_table_add_number_column (table, "total", metric->name, metric->program->unit,
                                 ASSAY_COLUMN_RANKED);
  if (has_states)
    {
      assay_table_add_number_column (table, "blocked", _ ("Blocked"), ASSAY_UNIT_MICROSECONDS, 0);
      assay_table_add_number_column (table, "ready", _ ("No Processor"), ASSAY_UNIT_MICROSECONDS,
                                     0);
    }
  assay_table_add_text_column (table, "name", _ ("Name"), 0);
  assay_table_add_text_column (table, "host", _ ("Host"), 0);
  assay_table_add_text_column (table, "role", _ ("Role"), 0);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      const AssayThread *thread =
          assay_thread_table_add_row (table, view, assay_view_get_thread (view, nth));
      const char *host = assay_metadata_lookup (thread->metadata, host_key);

      assay_table_put_number (
          table, assay_metric_sum_kind (metric, assay_view_get_profile (view, NULL), thread->cells,
                                        is_sampled ? ASSAY_EVENT_SAMPLE : ASSAY_EVENT_TIMER));
      if (has_states)
        put_states (table, view, assay_view_get_thread (view, nth));
      assay_table_put_text (table, assay_metadata_lookup (thread->metadata, "Name"));
      assay_table_put_text (table, host != NULL ? host : shared_host);
      assay_table_put_labelled (table, assay_role_get_id (thread->role),
                                assay_role_get_title (thread->role));
    }
  return table;
}

AssayTable *
assay_event_across_threads (AssayView *whole, const AssayQuery *query, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (whole, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find (whole, query->metric, error);
  g_autoptr (AssayView) view = metric != NULL
                                   ? assay_view_of_peers (whole, assay_view_get_event (whole))
                                   : g_object_ref (whole);
  AssayTable *table = metric != NULL ? assay_thread_table_new (view, error) : NULL;
  int event = assay_view_get_event (view);
  g_autofree char *quantity = NULL;
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (view));

  if (table == NULL)
    return NULL;
  g_assert (event >= 0);
  quantity = assay_measure_describe (query->by, metric);
  assay_view_add_time_clause (view, subtitle);
  assay_metric_add_caveat (metric, subtitle);
  assay_table_set_caption (table, assay_profile_get_event_label (profile, event), subtitle->str,
                           quantity);
  for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
    assay_measure_add_column (table, measure, metric, measure == query->by);

  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      gsize cell = assay_profile_find_cell (
          profile, assay_thread_table_add_row (table, view, assay_view_get_thread (view, nth)),
          event);

      for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
        assay_table_put_number (table, assay_measure_cell (measure, metric, profile, cell));
    }
  return table;
}
