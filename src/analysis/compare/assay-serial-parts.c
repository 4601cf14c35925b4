#include "assay-serial-parts.h"

#include "assay-event-shares.h"

/* Of the run time, by which the workers may be less idle than the serial part is long. */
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

/* Returns the main threads' share of all, and whether the workers are idle for long enough. */
static gboolean
find_part (AssaySerialPart *part, const AssayWorkload *workload, double *share_of_mains)
{
  const AssayProfile *profile = workload->profile;
  const GArray *cpu = workload->team.cpu;
  g_autofree AssayEventShare *shares = assay_workload_share_events (workload);
  g_autoptr (GArray) mains = g_array_new (FALSE, FALSE, sizeof (guint));
  double serial = 0, idle = 0;

  for (guint i = 0; i < cpu->len; i++)
    {
      guint thread = g_array_index (cpu, guint, i);
      const AssayThreadTime *time = &workload->times[thread];

      if (assay_profile_thread (profile, thread)->role == ASSAY_THREAD_MAIN)
        g_array_append_val (mains, thread);
      else
        idle += workload->run_time - time->total + time->in[ASSAY_ACTIVITY_IDLE];
    }
  *share_of_mains = (double) mains->len / cpu->len;
  part->mains = assay_view_with_threads (workload->view, (guint *) mains->data, mains->len, NULL);
  part->weights = g_new0 (double, profile->events->len);
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      if (assay_event_is_path (event) || shares[i].role != ASSAY_THREAD_MAIN
          || waits_for_threads (event->function))
        continue;
      part->weights[i] = 1;
      serial += assay_event_is_flat_timer (event) ? shares[i].mean : 0;
    }
  return serial <= idle / (cpu->len - mains->len) + MAX_OVERLAP * workload->run_time;
}

GArray *
assay_find_serial_parts (const GPtrArray *views, const char *metric)
{
  GArray *parts = g_array_new (FALSE, TRUE, sizeof (AssaySerialPart));
  g_autofree double *shares_of_mains = g_new0 (double, views->len);
  gboolean are_serial = TRUE;

  g_array_set_clear_func (g_array_set_size (parts, views->len), clear_part);
  for (guint run = 0; run < views->len; run++)
    {
      g_auto (AssayTeam) team = assay_view_get_team (views->pdata[run]);
      g_autoptr (AssayWorkload) workload =
          team.n_mains > 0 && team.cpu->len > team.n_mains
              ? assay_workload_new (views->pdata[run], metric, NULL)
              : NULL;

      if (workload != NULL)
        are_serial &= find_part (&g_array_index (parts, AssaySerialPart, run), workload,
                                 &shares_of_mains[run]);
    }
  /* For all runs or for none, or the way of counting would show as a change. */
  for (guint run = 0; run < views->len && !are_serial; run++)
    {
      const AssaySerialPart *part = &g_array_index (parts, AssaySerialPart, run);

      for (guint i = 0;
           part->mains != NULL && i < assay_view_get_profile (part->mains, NULL)->events->len; i++)
        part->weights[i] *= shares_of_mains[run];
    }
  return parts;
}
