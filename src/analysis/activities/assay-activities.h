#pragma once

#include "assay-table.h"
#include "assay-workload.h"

/* Where a run's time went. docs/activities.md gives the rules. */
typedef struct
{
  AssayView *view;
  AssayMetric *metric;
  /* NULL for a summary. */
  AssayWorkload *workload;
  double run_time;
  /* Of the mean CPU thread, and adding up to the run time. NaN without CPU threads. */
  double of_cpu[ASSAY_N_ACTIVITIES];
  /* The time in which the mean device ran something; NaN without devices. */
  double of_devices;
  /* Whether the idle time is that in which all threads are blocked. */
  gboolean is_blocked;
} AssayActivities;

/* @metric has to add up; NULL is time. */
AssayActivities *assay_activities_new (AssayView *view, const char *metric, GError **error);
ASSAY_DECLARE_SHARED (AssayActivities, assay_activities)

/* Whether the activities add up to the run. They do not with negative values, or with regions that
 * may overlap. */
gboolean assay_activities_add_up (const AssayActivities *activities);
/* Samples of CPU time without a trace tell what the threads ran, but not how long they lasted. */
gboolean assay_activities_lack_length (const AssayActivities *activities);
/* Whether an overview draws them. Bytes are neither work nor waiting. */
gboolean assay_activities_deserve_bar (const AssayActivities *activities);

/* A row for each activity that has time, of the CPU and then of the devices: activity, on, time,
 * percent. */
AssayTable *assay_activities_to_table (const AssayActivities *activities);

/* "Of 62.1 s on 2 ranks × 4 threads, 53 % is work and 28 % is waiting." In assay-headline.c. */
char *assay_activities_describe (const AssayActivities *activities);
