#include "assay-critical-path.h"

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-wait-finders.h"

#define PIECES_A_POLL 256

/* The step that enters the thread's first call of a kind, or its last; else ASSAY_NO_CELL. */
static gsize
find_enter (const AssayTimeline *timeline, const guint8 *kinds, guint thread, AssayCallKind kind,
            gboolean is_last)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);

  if (!assay_track_has_calls (track, kinds, kind, kind))
    return ASSAY_NO_CELL;
  for (gsize i = 0; i < track->n_steps; i++)
    {
      gsize step = is_last ? track->n_steps - 1 - i : i;
      const AssayStack *stack = assay_profile_stack (timeline->profile, track->stacks[step]);

      if (kinds[track->stacks[step]] == kind && kinds[stack->parent] != kind
          && stack->parent == (step > 0 ? track->stacks[step - 1] : 0))
        return step;
    }
  return ASSAY_NO_CELL;
}

double
assay_timeline_find_end_of_start_up (const AssayTimeline *timeline)
{
  g_autofree guint8 *kinds = assay_classify_calls (timeline->profile);
  double end = NAN;

  for (guint thread = 0; thread < timeline->tracks->len && !timeline->is_sampled; thread++)
    {
      gsize call = find_enter (timeline, kinds, thread, ASSAY_CALL_INIT, FALSE);

      if (call != ASSAY_NO_CELL)
        end = fmax (end, assay_timeline_track (timeline, thread)
                             ->times[assay_timeline_find_leave (timeline, thread, call)]);
    }
  return end;
}

gboolean
assay_waits_admit_to_path (const AssayWaits *waits, guint thread)
{
  return waits->has_mpi ? waits->threads[thread].has_mpi : waits->threads[thread].has_barriers;
}

/* Where the path ends, as a piece without a start. Its thread is ASSAY_NO_INDEX if there is none.
 */
static AssayPathPiece
find_end (const AssayWaits *waits, const guint8 *kinds)
{
  AssayPathPiece finalize = { .to = -INFINITY, ASSAY_NO_INDEX }, leave = finalize;
  guint32 latest_rank = ASSAY_NO_INDEX, latest_finalized = ASSAY_NO_INDEX;
  guint n_ranks = 0, n_finalized = 0;

  for (guint32 thread = 0; thread < waits->n_threads; thread++)
    {
      const AssayTrack *track = assay_timeline_track (waits->timeline, thread);
      guint32 rank = assay_waits_find_first_of_rank (waits, thread);
      gsize call = find_enter (waits->timeline, kinds, thread, ASSAY_CALL_FINALIZE, TRUE);

      if (!assay_waits_admit_to_path (waits, thread) || track->n_steps == 0
          || (!waits->has_mpi && rank == latest_rank))
        continue;
      n_ranks += rank != latest_rank;
      latest_rank = rank;
      if (track->times[track->n_steps - 1] > leave.to)
        leave = (AssayPathPiece){ .to = track->times[track->n_steps - 1], thread };
      if (call == ASSAY_NO_CELL)
        continue;
      n_finalized += rank != latest_finalized;
      latest_finalized = rank;
      if (track->times[call] > finalize.to)
        finalize = (AssayPathPiece){ .to = track->times[call], thread };
    }
  return n_finalized == n_ranks ? finalize : leave;
}

/* By stack, whether it is within a region of OpenMP. */
static guint8 *
flag_parallel_stacks (const AssayProfile *profile)
{
  guint8 *is_parallel = g_new0 (guint8, profile->stacks->len);

  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    {
      AssayPurpose purpose = assay_profile_frame (profile, stack)->function->purpose;

      is_parallel[stack] = is_parallel[assay_profile_stack (profile, stack)->parent]
                           || purpose == ASSAY_PURPOSE_PARALLEL || purpose == ASSAY_PURPOSE_BARRIER;
    }
  return is_parallel;
}

typedef struct
{
  const AssayWaits *waits;
  guint8 *kinds, *is_parallel;
  /* By thread, how many of its waits lie before those that are used. */
  gsize *n_unused;
} Tracer;

/* The latest unused wait that has ended by the end of @piece; or NULL. */
static const AssayWait *
find_wait (const Tracer *self, const AssayPathPiece *piece)
{
  AssayWaitList unused = { self->waits->threads[piece->thread].items,
                           self->n_unused[piece->thread] };

  for (gsize i = assay_wait_list_count_ended (&unused, piece->to); i-- > 0;)
    if (assay_wait_is_of_openmp (&unused.items[i]) != self->waits->has_mpi)
      return &unused.items[i];
  return NULL;
}

/* When a worker joined the parallel region that it is in at the end of @piece, if that is after
 * @limit; else NaN. Before that it was idle, and the main thread ran. */
static double
find_fork (const Tracer *self, const AssayPathPiece *piece, double limit)
{
  const AssayTrack *track = assay_timeline_track (self->waits->timeline, piece->thread);
  gsize n_before = assay_track_count_steps_until (track, nextafter (piece->to, -INFINITY));
  gboolean has_regions = n_before > 0 && self->is_parallel[track->stacks[n_before - 1]];

  if (self->waits->has_mpi
      || assay_waits_find_first_of_rank (self->waits, piece->thread) == piece->thread)
    return NAN;
  for (gsize step = n_before; step-- > 0 && track->times[step] > limit;)
    if (step == 0 || track->stacks[step - 1] == 0
        || (has_regions && !self->is_parallel[track->stacks[step - 1]]))
      return track->times[step];
  return NAN;
}

static double
find_start (const Tracer *self, guint32 thread)
{
  const AssayTrack *track = assay_timeline_track (self->waits->timeline, thread);
  gsize call = find_enter (self->waits->timeline, self->kinds, thread, ASSAY_CALL_INIT, FALSE);

  return track->n_steps > 0 ? track->times[call != ASSAY_NO_CELL ? call : 0] : INFINITY;
}

/* Gives @piece its start, and returns the piece before it. */
static AssayPathPiece
step_back (Tracer *self, AssayPathPiece *piece)
{
  const AssayWait *wait = find_wait (self, piece);

  piece->from = find_fork (self, piece, wait != NULL ? wait->end : -INFINITY);
  if (!isnan (piece->from))
    return (AssayPathPiece){ .to = piece->from,
                             assay_waits_find_first_of_rank (self->waits, piece->thread) };
  if (wait == NULL)
    {
      piece->from = find_start (self, piece->thread);
      return (AssayPathPiece){ .thread = ASSAY_NO_INDEX };
    }
  piece->from = wait->end;
  self->n_unused[piece->thread] = wait - self->waits->threads[piece->thread].items;
  return (AssayPathPiece){ .to = wait->arrival, wait->cause };
}

static gpointer
trace_path (AssayTrial *trial)
{
  g_autoptr (AssayView) view = assay_view_new (trial);
  const AssayWaits *waits = assay_view_get_waits (view, NULL);
  g_autofree guint8 *kinds = assay_classify_calls (waits->timeline->profile);
  g_autofree guint8 *is_parallel = flag_parallel_stacks (waits->timeline->profile);
  g_autofree gsize *n_unused = g_new (gsize, waits->n_threads);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (AssayPathPiece));
  Tracer self = { waits, kinds, is_parallel, n_unused };
  AssayPathPiece piece = find_end (waits, kinds);

  for (guint i = 0; i < waits->n_threads; i++)
    n_unused[i] = waits->threads[i].length;
  for (gsize i = 0; piece.thread != ASSAY_NO_INDEX; i++)
    {
      AssayPathPiece before = step_back (&self, &piece);

      if (i % PIECES_A_POLL == 0 && assay_is_cancelled ())
        return NULL;
      if (piece.from < piece.to)
        g_array_append_val (path, piece);
      piece = before;
    }
  for (guint i = 0; i < path->len / 2; i++)
    {
      piece = g_array_index (path, AssayPathPiece, i);
      g_array_index (path, AssayPathPiece, i) =
          g_array_index (path, AssayPathPiece, path->len - 1 - i);
      g_array_index (path, AssayPathPiece, path->len - 1 - i) = piece;
    }
  return g_steal_pointer (&path);
}

const GArray *
assay_view_get_critical_path (AssayView *view, GError **error)
{
  const GArray *path;

  if (assay_view_get_waits (view, error) == NULL)
    return NULL;
  path = assay_trial_keep (assay_view_get_trial (view), "assay-critical-path", trace_path,
                           (GDestroyNotify) g_array_unref);
  if (path == NULL)
    assay_check_cancelled (error);
  return path;
}
