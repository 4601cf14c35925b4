#include "assay-activities.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-occupancy.h"

/* What rounding leaves of a difference. */
#define ROUNDING 1e-9

/* Recordings add their threads up. A Chrome trace is averaged instead, since finding the time in
 * which none of its threads is in a call would take a pass over it. */
static gboolean
adds_up_threads (AssayView *view)
{
  return assay_view_is_summed (view) && !assay_view_has_unlike_threads (view);
}

gboolean
assay_activities_lack_length (const AssayActivities *self)
{
  AssayTrial *trial = assay_view_get_trial (self->view);

  return assay_trial_is_untimed (trial) && assay_trial_has_cpu_samples (trial)
         && !assay_view_is_summed (self->view) && isnan (self->of_devices)
         && self->metric->program->unit == ASSAY_UNIT_MICROSECONDS;
}

static void
average_threads (AssayActivities *self)
{
  const GArray *threads = self->workload->team.cpu;
  /* Of workers that follow each other, the mean is over as many as run at once. */
  guint n = MIN (threads->len, self->workload->team.width + self->workload->team.n_mains);

  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    {
      for (guint i = 0; i < threads->len; i++)
        self->of_cpu[activity] +=
            self->workload->times[g_array_index (threads, guint, i)].in[activity];
      self->of_cpu[activity] = n > 0 ? self->of_cpu[activity] / n : NAN;
    }
  self->of_devices = assay_workload_measure_devices (self->workload);
}

/* The threads of a recording are no peers. The time in which any of them runs is divided as their
 * CPU time is. */
static void
add_up_threads (AssayActivities *self)
{
  const GArray *threads = self->workload->threads;
  double sum = assay_view_sum_threads (self->view, self->metric), scale = 1;

  if (self->metric->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      AssayOccupancy occupancy = assay_view_measure_occupancy (self->view, sum);

      scale = sum > 0 ? (occupancy.length - occupancy.still) / sum : 0;
      self->is_blocked = occupancy.ready < 0.1 * occupancy.still;
    }
  for (guint i = 0; i < threads->len; i++)
    for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
      self->of_cpu[activity] +=
          scale * self->workload->times[g_array_index (threads, guint, i)].in[activity];
}

static void
average_summary (AssayActivities *self, const AssayProfile *profile)
{
  AssayRange cells = profile->stored[ASSAY_STORED_TOTAL].cells;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      if (assay_event_is_flat_timer (event))
        self->of_cpu[event->function->activity] +=
            assay_metric_evaluate_cell (self->metric, cell, FALSE) / profile->n_summarised_threads;
    }
}

AssayActivities *
assay_activities_new (AssayView *view, const char *metric, GError **error)
{
  g_autoptr (AssayActivities) self = g_atomic_rc_box_new0 (AssayActivities);
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  double sum = 0;

  self->view = g_object_ref (view);
  self->of_devices = NAN;
  self->metric = assay_metric_find_additive (view, metric, error);
  if (self->metric == NULL
      || (profile->n_summarised_threads == 0
          && (self->workload = assay_workload_new (view, metric, error)) == NULL))
    return NULL;
  if (adds_up_threads (view))
    add_up_threads (self);
  else if (self->workload != NULL)
    average_threads (self);
  else
    average_summary (self, profile);
  self->run_time = self->workload != NULL ? self->workload->run_time
                                          : assay_view_measure_run_time (view, self->metric);
  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    sum += self->of_cpu[activity];
  /* A thread that counts fewer events than another was not idle for that. */
  if (assay_activities_lack_length (self)
      || (self->metric->program->unit != ASSAY_UNIT_MICROSECONDS
          && self->metric->exclusive[0] != assay_profile_get_usual_metric (profile)->exclusive))
    self->run_time = sum;
  if (self->run_time - sum > ROUNDING * self->run_time)
    self->of_cpu[ASSAY_ACTIVITY_IDLE] += self->run_time - sum;
  return g_steal_pointer (&self);
}

static void
clear_activities (AssayActivities *self)
{
  g_object_unref (self->view);
  g_clear_pointer (&self->metric, assay_metric_free);
  g_clear_pointer (&self->workload, assay_workload_unref);
}

ASSAY_DEFINE_SHARED (AssayActivities, assay_activities, clear_activities)

gboolean
assay_activities_add_up (const AssayActivities *self)
{
  return self->run_time > 0 && isfinite (self->run_time)
         && !(self->workload != NULL && self->workload->has_negative)
         && !assay_view_get_profile (self->view, NULL)->has_unknown_nesting;
}

gboolean
assay_activities_deserve_bar (const AssayActivities *self)
{
  return assay_activities_add_up (self) && self->metric->program->unit != ASSAY_UNIT_BYTES;
}

static void
add_row (AssayTable *table, const AssayActivities *self, AssayFunction like, double time)
{
  if (time == 0)
    return;
  assay_table_add_row (table, assay_table_get_n_rows (table));
  assay_table_set_row_function (table, &like);
  assay_table_put_activity (table, &like);
  assay_table_put_number (table, time);
  assay_table_put_number (table,
                          assay_activities_add_up (self) ? 100 * time / self->run_time : NAN);
}

AssayTable *
assay_activities_to_table (const AssayActivities *self)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  gboolean has_devices = !isnan (self->of_devices);
  gboolean is_time = self->metric->program->unit == ASSAY_UNIT_MICROSECONDS;

  assay_table_add_text_column (table, "activity", _ ("Activity"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "on", _ ("On"), has_devices ? 0 : ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "time", assay_metric_get_title (self->metric),
                                 self->metric->program->unit, ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", _ ("Share"), ASSAY_UNIT_PERCENT, 0);
  for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
    if (self->workload == NULL || self->workload->team.n_cpu > 0)
      add_row (table, self, (AssayFunction){ .activity = activity }, self->of_cpu[activity]);
  if (has_devices)
    add_row (table, self, (AssayFunction){ .is_on_device = TRUE }, self->of_devices);
  if (has_devices && is_time)
    add_row (table, self, (AssayFunction){ .activity = ASSAY_ACTIVITY_IDLE, .is_on_device = TRUE },
             self->run_time - self->of_devices);
  return table;
}
