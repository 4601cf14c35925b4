#include "assay-wait-sums.h"

#include "assay-cancelling.h"
#include "assay-error.h"

static void
add_to_sum (AssayWaitSum *sum, AssayWaitKind kind, double time)
{
  sum->times[kind] += time;
  sum->total += time;
  sum->count++;
}

double
assay_wait_sums_measure_thread (const AssayWaitSums *sums, guint thread)
{
  const AssayTrack *track = assay_timeline_track (sums->waits->timeline, thread);
  double from, to;

  assay_view_get_selected_time (sums->view, &from, &to);
  return track->n_steps > 0
             ? fmax (fmin (track->times[track->n_steps - 1], to) - fmax (track->times[0], from), 0)
             : 0;
}

static void
add_thread (AssayWaitSums *sums, guint thread, double from, double to)
{
  AssayWaitList own = assay_waits_between (sums->waits, thread, from, to);
  const gboolean is_on_side[] = { own.has_mpi && sums->waits->has_mpi,
                                  own.has_barriers && sums->waits->has_openmp };

  for (guint side = 0; side < G_N_ELEMENTS (is_on_side); side++)
    if (is_on_side[side])
      {
        sums->sides[side].n_threads++;
        sums->sides[side].time += assay_wait_sums_measure_thread (sums, thread);
      }
  for (gsize i = 0; i < own.length && from < to; i++)
    {
      const AssayWait *wait = &own.items[i];
      double time = fmin (wait->end, to) - fmax (wait->start, from);

      add_to_sum (&sums->all, wait->kind, time);
      add_to_sum (&sums->of_threads[thread], wait->kind, time);
      add_to_sum (&sums->of_stacks[wait->stack], wait->kind, time);
      sums->counts[wait->kind]++;
    }
}

AssayWaitSums *
assay_wait_sums_new (AssayView *view, GError **error)
{
  const AssayWaits *waits = assay_view_get_waits (view, error);
  g_autoptr (AssayWaitSums) sums = NULL;
  g_autofree guint8 *is_selected = NULL;
  double from, to;

  if (waits == NULL)
    return NULL;
  sums = g_new (AssayWaitSums, 1);
  *sums = (AssayWaitSums){
    g_object_ref (view),
    waits,
    .of_threads = g_new0 (AssayWaitSum, waits->n_threads),
    .of_stacks = g_new0 (AssayWaitSum, waits->timeline->profile->stacks->len),
    .sides[1].chief = ASSAY_WAIT_AT_OPENMP_BARRIER,
  };
  is_selected = assay_view_flag_threads (view);
  assay_view_get_selected_time (view, &from, &to);
  for (guint thread = 0; thread < waits->n_threads && !assay_is_cancelled (); thread++)
    if (is_selected == NULL || is_selected[thread])
      add_thread (sums, thread, from, to);

  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    {
      AssayWaitSide *side = &sums->sides[kind == ASSAY_WAIT_AT_OPENMP_BARRIER];

      side->waiting += sums->all.times[kind];
      if (sums->all.times[kind] > sums->all.times[side->chief])
        side->chief = kind;
    }
  return assay_check_cancelled (error) ? g_steal_pointer (&sums) : NULL;
}

void
assay_wait_sums_free (AssayWaitSums *sums)
{
  g_object_unref (sums->view);
  g_free (sums->of_threads);
  g_free (sums->of_stacks);
  g_free (sums);
}

double
assay_wait_sums_get_mean (const AssayWaitSums *sums, AssayWaitKind kind)
{
  return sums->all.times[kind] / MAX (assay_wait_sums_get_side (sums, kind)->n_threads, 1);
}
