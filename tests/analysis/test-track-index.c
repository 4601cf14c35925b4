/* The index against a plain walk, on random steps. */

#include "assay-track-index.h"
#include "support.h"

#define N_STACKS 9

/* A chain: stack i has depth i, and is of class i % 3 + 1, but for the empty one. */
static const guint8 class_of[N_STACKS] = { 0, 2, 3, 1, 2, 3, 1, 2, 3 };

static AssayTimeline *
make_timeline (guint32 seed, gsize n_steps)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  AssayTimeline *timeline = hold_with (g_new0 (AssayTimeline, 1), g_free);
  AssayProfile *profile = hold_with (g_new0 (AssayProfile, 1), g_free);
  AssayTrack track = { 0, hold_with (g_new (double, n_steps + N_STACKS), g_free),
                       hold_with (g_new (guint32, n_steps + N_STACKS), g_free) };
  double time = 10;
  guint depth = 0;

  timeline->profile = profile;
  profile->stacks =
      hold_with (g_array_new (FALSE, FALSE, sizeof (AssayStack)), (GDestroyNotify) g_array_unref);
  timeline->tracks =
      hold_with (g_array_new (FALSE, FALSE, sizeof (AssayTrack)), (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < N_STACKS; i++)
    g_array_append_vals (profile->stacks, &(AssayStack){ MAX (i, 1) - 1, i, i }, 1);
  for (; track.n_steps < n_steps || depth > 0; track.n_steps++)
    {
      /* Mostly deep, so that outer calls span many blocks. */
      gboolean enters =
          track.n_steps < n_steps
          && (depth == 0 || (depth + 1 < N_STACKS && g_rand_int_range (random, 0, 10) < 7));

      track.stacks[track.n_steps] = depth = enters ? depth + 1 : depth - 1;
      track.times[track.n_steps] = time += g_rand_int_range (random, 0, 4);
    }
  g_array_append_val (timeline->tracks, track);
  return timeline;
}

static AssayTrackIndex *
index_of (const AssayTimeline *timeline)
{
  return hold_with (assay_track_index_new (timeline, 0, class_of, NULL),
                    (GDestroyNotify) assay_track_index_free);
}

static double
walk_share (const AssayTrack *track, guint class, double from, double to)
{
  double sum = 0;

  for (gsize i = 0; i + 1 < track->n_steps; i++)
    if (class_of[track->stacks[i]] == class)
      sum += fmax (fmin (track->times[i + 1], to) - fmax (track->times[i], from), 0);
  return sum / (to - from);
}

static void
shares_are_exact_at_every_zoom (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      const AssayTimeline *timeline = make_timeline (seed, 1 + 150UL * seed);
      const AssayTrack *track = (const AssayTrack *) timeline->tracks->data;
      double length = track->times[track->n_steps - 1] + 20;

      for (guint zoom = 1; zoom < 2000; zoom *= 3)
        {
          double from = (length - length / zoom) * (seed % 5) / 4, width = length / zoom / 7;
          AssayTrackColumn columns[7];

          assay_track_index_measure (index_of (timeline), from, from + 7 * width, 7, columns);
          for (guint i = 0; i < 7 * 4; i++)
            g_assert_cmpfloat_with_epsilon (
                columns[i % 7].shares[i / 7],
                walk_share (track, i / 7, from + i % 7 * width, from + (i % 7 + 1) * width), 1e-5);
        }
    }
}

static void
a_call_reaches_from_its_enter_to_its_leave (void)
{
  const AssayTimeline *timeline = make_timeline (1, 3000);
  const AssayTrack *track = (const AssayTrack *) timeline->tracks->data;
  const AssayTrackIndex *index = index_of (timeline);

  for (gsize step = 0; step + 1 < track->n_steps; step++)
    for (guint depth = 1;
         depth <= track->stacks[step] && track->times[step + 1] > track->times[step]; depth++)
      {
        gsize first = step, last = step;
        double start, end;

        while (first > 0 && track->stacks[first - 1] >= depth)
          first--;
        while (track->stacks[last] >= depth)
          last++;
        assay_track_index_find_call (index, track->times[step] + 0.5, depth, &start, &end);
        g_assert_cmpfloat (start, ==, track->times[first]);
        g_assert_cmpfloat (end, ==, track->times[last]);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (shares_are_exact_at_every_zoom);
  ADD_TEST (a_call_reaches_from_its_enter_to_its_leave);
  return g_test_run ();
}
