#include "assay-event-shares.h"

#include "assay-amounts.h"
#include "assay-cancelling.h"

/* Of one event. The first three are of the process in hand. */
typedef struct
{
  double sum, max;
  guint n_threads;

  guint n_peers;
  AssaySpread processes;
} Tally;

typedef struct
{
  const AssayWorkload *workload;
  AssayEventShare *shares;
  Tally *tallies;
  /* The events that the process in hand runs. */
  guint *met, n_met;
} Sharing;

static inline void
add_peer (Sharing *self, guint event, guint thread, double value)
{
  AssayEventShare *share = &self->shares[event];

  share->mean += value;
  share->min = self->tallies[event].n_peers > 0 ? MIN (share->min, value) : value;
  if (self->tallies[event].n_peers++ == 0 || value > share->max)
    {
      share->max = value;
      share->busiest = thread;
    }
}

static void
add_thread (Sharing *self, guint index)
{
  const AssayProfile *profile = self->workload->profile;
  const AssayThread *thread = assay_profile_thread (profile, index);

  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      guint event = profile->cell_event[cell];
      const AssayEvent *of = assay_profile_event (profile, event);
      Tally *tally = &self->tallies[event];
      double value;

      if (assay_event_is_path (of) || assay_thread_idles_in (thread, of->function))
        continue;
      value = assay_metric_evaluate_cell (self->workload->metric, cell, FALSE);
      /* A worker has the callers of its parallel regions, without having called them. */
      if (value == 0 && profile->calls[cell] == 0)
        continue;
      if (tally->n_threads++ == 0)
        self->met[self->n_met++] = event;
      tally->sum += value;
      tally->max = tally->n_threads > 1 ? fmax (tally->max, value) : value;
      if (thread->role != ASSAY_THREAD_DEVICE)
        add_peer (self, event, index, value);
      if (thread->role == ASSAY_THREAD_WORKER || thread->role == ASSAY_THREAD_HELPER)
        self->shares[event].role = ASSAY_THREAD_WORKER;
    }
}

static void
add_processes (Sharing *self, const GArray *threads, gboolean are_streams)
{
  gboolean are_unlike = assay_view_has_unlike_threads (self->workload->view);

  for (guint first = 0, end; first < threads->len && !assay_is_cancelled (); first = end)
    {
      end = assay_find_process_end (self->workload->profile, threads, first);
      for (guint i = first; i < end; i++)
        add_thread (self, g_array_index (threads, guint, i));
      for (guint i = 0; i < self->n_met; i++)
        {
          guint event = self->met[i];
          Tally *tally = &self->tallies[event];
          double value = are_streams || are_unlike ? tally->sum : tally->sum / tally->n_threads;

          if (are_streams)
            add_peer (self, event, g_array_index (threads, guint, first), value);
          else if (!are_unlike)
            self->shares[event].loss_of_threads += tally->max - value;
          assay_spread_add (&tally->processes, value, 1);
          tally->sum = tally->n_threads = 0;
        }
      self->n_met = 0;
    }
}

static void
finish_share (AssayEventShare *share, const Tally *tally, const AssayTeam *team)
{
  const guint n_peers[] = { team->n_mains, team->cpu->len, team->n_processes_with_devices };

  share->mean /= MAX (n_peers[share->role], 1);
  if (tally->n_peers < n_peers[share->role])
    {
      share->busiest = share->max < 0 || tally->n_peers == 0 ? G_MAXUINT : share->busiest;
      share->min = fmin (share->min, 0);
      share->max = fmax (share->max, 0);
    }
  share->loss_of_ranks = tally->processes.max - tally->processes.mean;
  share->loss_of_threads /= fmax (tally->processes.count, 1);
  if (!isfinite (share->mean))
    *share = (AssayEventShare){ share->role, NAN, NAN, NAN, G_MAXUINT, NAN, NAN };
}

AssayEventShare *
assay_workload_share_events (const AssayWorkload *workload)
{
  const AssayProfile *profile = workload->profile;
  g_autofree Tally *tallies = g_new0 (Tally, profile->events->len);
  g_autofree guint *met = g_new (guint, profile->events->len);
  Sharing self = { workload, g_new0 (AssayEventShare, profile->events->len), tallies, met };

  add_processes (&self, workload->team.cpu, FALSE);
  add_processes (&self, workload->team.streams, TRUE);
  for (guint event = 0; event < profile->events->len; event++)
    {
      if (assay_profile_event (profile, event)->function->is_on_device)
        self.shares[event].role = ASSAY_THREAD_DEVICE;
      finish_share (&self.shares[event], &tallies[event], &workload->team);
    }
  return self.shares;
}
