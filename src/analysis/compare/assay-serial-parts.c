#include "assay-serial-parts.h"

#include "assay-event-shares.h"

/* As a share of the run: how long workers may be busy during the main threads' own functions, for
 * those to still count as serial. */
#define MAX_OVERLAP 0.05

static void
clear_part (gpointer data)
{
  AssaySerialPart *part = data;

  g_clear_object (&part->mains);
  g_free (part->weights);
}

static gboolean
waits_for_threads (const AssayFunction *function)
{
  return function->activity == ASSAY_ACTIVITY_SYNC
         && function->purpose != ASSAY_PURPOSE_DEVICE_WAIT;
}

/* Of one run. The times are those of the mean worker, and of the mean main thread. */
typedef struct
{
  double share_of_mains, widening;
  double idle, waiting, serial;
  double all_waiting, run_time;
} Overlap;

static Overlap
find_part (AssaySerialPart *part, const AssayWorkload *workload)
{
  const AssayProfile *profile = workload->profile;
  const AssayTeam *team = &workload->team;
  guint n_workers = team->n_cpu - team->n_mains;
  g_autofree AssayEventShare *shares = assay_workload_share_events (workload);
  g_autoptr (GArray) mains = g_array_new (FALSE, FALSE, sizeof (guint));
  Overlap overlap = { (double) team->n_mains / team->n_cpu, (double) team->n_cpu / team->width,
                      .run_time = workload->run_time };

  for (guint i = 0; i < team->cpu->len; i++)
    {
      guint thread = g_array_index (team->cpu, guint, i);
      const AssayThreadTime *time = &workload->times[thread];

      overlap.all_waiting += time->in[ASSAY_ACTIVITY_SYNC] / n_workers;
      if (assay_profile_thread (profile, thread)->role == ASSAY_THREAD_MAIN)
        {
          g_array_append_val (mains, thread);
          continue;
        }
      overlap.idle +=
          (workload->run_time - time->total + time->in[ASSAY_ACTIVITY_IDLE]) / n_workers;
      overlap.waiting += time->in[ASSAY_ACTIVITY_SYNC] / n_workers;
    }
  part->mains = assay_view_with_threads (workload->view, (guint *) mains->data, mains->len, NULL);
  part->weights = g_new0 (AssayEventWeight, profile->events->len);
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      part->weights[i].is_of_mains = !assay_event_is_path (event)
                                     && shares[i].role == ASSAY_THREAD_MAIN
                                     && !waits_for_threads (event->function);
      if (part->weights[i].is_of_mains && assay_event_is_flat_timer (event))
        overlap.serial += shares[i].mean;
    }
  return overlap;
}

static double
weigh (const AssayFunction *function, gboolean is_of_mains, const Overlap *overlap,
       gboolean are_serial)
{
  /* The part of the waiting that the serial functions account for. */
  double excused = are_serial ? CLAMP (overlap->serial - overlap->idle, 0, overlap->waiting) : 0;

  if (function->is_on_device)
    return 1;
  if (is_of_mains)
    return are_serial ? 1 : overlap->share_of_mains;
  /* The time of these is that of other threads' events. */
  if (function->purpose == ASSAY_PURPOSE_IDLE
      || (function->purpose == ASSAY_PURPOSE_JOIN && overlap->widening > 1))
    return 0;
  return overlap->widening
         * (waits_for_threads (function) && excused > 0 ? 1 - excused / overlap->all_waiting : 1);
}

GArray *
assay_find_serial_parts (const GPtrArray *views, const char *metric)
{
  GArray *parts = g_array_new (FALSE, TRUE, sizeof (AssaySerialPart));
  g_autofree Overlap *overlaps = g_new0 (Overlap, views->len);
  gboolean are_serial = TRUE;

  g_array_set_clear_func (g_array_set_size (parts, views->len), clear_part);
  for (guint run = 0; run < views->len; run++)
    {
      g_auto (AssayTeam) team = assay_view_get_team (views->pdata[run]);
      g_autoptr (AssayWorkload) workload =
          team.n_mains > 0 && team.cpu->len > team.n_mains
                  && !assay_trial_is_summed (assay_view_get_trial (views->pdata[run]))
              ? assay_workload_new (views->pdata[run], metric, NULL)
              : NULL;
      Overlap *overlap = &overlaps[run];

      if (workload != NULL)
        *overlap = find_part (&g_array_index (parts, AssaySerialPart, run), workload);
      /* For all runs or for none, or the way of counting would show as a change. */
      are_serial &=
          overlap->serial <= overlap->idle + overlap->waiting + MAX_OVERLAP * overlap->run_time;
    }
  for (guint run = 0; run < views->len; run++)
    {
      const AssaySerialPart *part = &g_array_index (parts, AssaySerialPart, run);
      const AssayProfile *profile = assay_view_get_profile (views->pdata[run], NULL);

      for (guint i = 0; part->mains != NULL && i < profile->events->len; i++)
        part->weights[i].weight = weigh (assay_profile_event (profile, i)->function,
                                         part->weights[i].is_of_mains, &overlaps[run], are_serial);
    }
  return parts;
}
