/* Waits in the barriers of OpenMP. The threads of a process share a clock, and none leaves a
 * barrier before all have come. So an instance is the calls that are open when the first of them
 * is left, and no record of teams is needed, which most formats lack. */

#include "assay-cancelling.h"
#include "assay-wait-finders.h"

/* A thread's next call of a barrier. */
typedef struct
{
  guint32 thread;
  const AssayFunction *function;
  gsize enter, leave;
  double entered, left;
} Arrival;

/* Returns whether there is another. */
static gboolean
advance (const AssayWaitSearch *search, Arrival *arrival, gsize from)
{
  const AssayTimeline *timeline = search->waits->timeline;
  const AssayTrack *track = assay_timeline_track (timeline, arrival->thread);

  while (from + 1 < track->n_steps
         && search->kinds[track->stacks[from]] != ASSAY_CALL_OPENMP_BARRIER)
    from++;
  if (from + 1 >= track->n_steps)
    return FALSE;
  arrival->function = assay_profile_frame (timeline->profile, track->stacks[from])->function;
  arrival->enter = from;
  arrival->leave = assay_timeline_find_leave (timeline, arrival->thread, from);
  arrival->entered = track->times[from];
  arrival->left = track->times[arrival->leave];
  return TRUE;
}

/* A thread that runs tasks in a barrier waits only between them. */
static void
add_waits (AssayWaitSearch *search, const Arrival *own, const Arrival *last)
{
  const AssayTrack *track = assay_timeline_track (search->waits->timeline, own->thread);

  for (gsize step = own->enter; step < own->leave && track->times[step] < last->entered; step++)
    if (search->kinds[track->stacks[step]] == ASSAY_CALL_OPENMP_BARRIER
        && track->times[step + 1] > track->times[step])
      g_array_append_vals (search->found[own->thread],
                           &(AssayWait){ track->times[step],
                                         fmin (track->times[step + 1], last->entered),
                                         last->entered, own->thread, last->thread,
                                         track->stacks[step], ASSAY_WAIT_AT_OPENMP_BARRIER },
                           1);
}

static gboolean
is_with (const Arrival *arrival, const Arrival *first_to_leave)
{
  return arrival->function == first_to_leave->function && arrival->entered <= first_to_leave->left;
}

/* Returns how many of the threads have a barrier after this instance. */
static guint
pass_instance (AssayWaitSearch *search, Arrival *arrivals, guint count)
{
  Arrival first_to_leave = arrivals[0], last = { .entered = -INFINITY };
  guint n_kept = 0;

  for (guint i = 1; i < count; i++)
    if (arrivals[i].left < first_to_leave.left)
      first_to_leave = arrivals[i];
  for (guint i = 0; i < count; i++)
    if (is_with (&arrivals[i], &first_to_leave) && arrivals[i].entered > last.entered)
      last = arrivals[i];
  for (guint i = 0; i < count; i++)
    {
      gboolean is_member = is_with (&arrivals[i], &first_to_leave);

      if (is_member)
        add_waits (search, &arrivals[i], &last);
      if (!is_member || advance (search, &arrivals[i], arrivals[i].leave))
        arrivals[n_kept++] = arrivals[i];
    }
  return n_kept;
}

void
assay_find_openmp_waits (AssayWaitSearch *search)
{
  const AssayProfile *profile = search->waits->timeline->profile;
  g_autofree Arrival *arrivals = g_new (Arrival, profile->threads->len);

  for (guint32 first = 0, end = 0; first < profile->threads->len; first = end)
    {
      guint count = 0;

      for (; end < profile->threads->len
             && assay_threads_share_process (assay_profile_thread (profile, first),
                                             assay_profile_thread (profile, end));
           end++)
        {
          arrivals[count].thread = end;
          count +=
              search->waits->threads[end].has_barriers && advance (search, &arrivals[count], 0);
        }
      search->waits->has_openmp |= count > 1;
      while (count > 1 && !assay_is_cancelled ())
        count = pass_instance (search, arrivals, count);
    }
}
