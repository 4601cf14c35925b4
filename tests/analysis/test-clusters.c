#include "assay-k-means.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static gboolean
are_neighbours (const AssayPoints *points, guint a, guint b, double epsilon)
{
  double sum = 0;

  for (guint d = 0; d < points->n_dimensions; d++)
    sum += pow (assay_points_get (points, a)[d] - assay_points_get (points, b)[d], 2);
  return sum < epsilon * epsilon;
}

/* The manual's steps as they stand, in quadratic time. */
static void
cluster_plainly (const AssayPoints *points, double epsilon, guint min_points, int *clusters)
{
  guint n = points->n_points;
  g_autofree guint *n_neighbours = g_new0 (guint, n);
  GQueue growing = G_QUEUE_INIT;
  int number = 0;

  for (guint i = 0; i < n; i++)
    {
      clusters[i] = ASSAY_NOISE;
      for (guint j = 0; j < n; j++)
        n_neighbours[i] += are_neighbours (points, i, j, epsilon);
    }
  for (guint seed = 0; seed < n; seed++)
    {
      if (clusters[seed] != ASSAY_NOISE || n_neighbours[seed] < min_points)
        continue;
      for (g_queue_push_tail (&growing, GUINT_TO_POINTER (seed)); growing.length > 0;)
        {
          guint core = GPOINTER_TO_UINT (g_queue_pop_head (&growing));

          for (guint j = 0; j < n; j++)
            if ((clusters[j] == ASSAY_NOISE || core == seed) && clusters[j] != number
                && are_neighbours (points, core, j, epsilon))
              {
                clusters[j] = number;
                if (n_neighbours[j] >= min_points)
                  g_queue_push_tail (&growing, GUINT_TO_POINTER (j));
              }
        }
      number++;
    }
}

static void
the_tree_finds_what_the_plain_steps_do (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  guint n_with_several = 0;

  for (guint round = 0; round < 150; round++)
    {
      AssayPoints points = { NULL, g_rand_int_range (random, 1, 400),
                             g_rand_int_range (random, 1, 6) };
      gsize n_values = (gsize) points.n_points * points.n_dimensions;
      g_autofree double *coordinates = points.coordinates = g_new (double, n_values);
      g_autofree int *found = g_new (int, points.n_points);
      g_autofree int *wanted = g_new0 (int, points.n_points);
      /* On a grid, points coincide and lie at exactly epsilon. */
      double epsilon = g_rand_int_range (random, 1, 6) / 16.0;
      guint min_points = g_rand_int_range (random, 1, 9);
      gboolean has_several = FALSE;

      for (gsize i = 0; i < n_values; i++)
        coordinates[i] =
            round % 2 ? g_rand_double (random) : g_rand_int_range (random, 0, 17) / 16.0;
      cluster_plainly (&points, epsilon, min_points, wanted);
      g_assert_true (assay_dbscan (&points, epsilon, min_points, found, NULL));
      g_assert_cmpmem (found, points.n_points * sizeof (int), wanted,
                       points.n_points * sizeof (int));
      for (guint i = 0; i < points.n_points; i++)
        has_several |= found[i] > 0;
      n_with_several += has_several;
    }
  g_assert_cmpuint (n_with_several, >, 30);
}

static void
a_first_point_takes_a_border_point_from_an_earlier_cluster (void)
{
  AssayPoints points = { (double[]){ 0, 1, 2, 3, 12, 21, 22, 23, 24 }, 9, 1 };
  int found[9];

  g_assert_true (assay_dbscan (&points, 9.5, 4, found, NULL));
  g_assert_cmpmem (found, sizeof found, ((int[]){ 0, 0, 0, 0, 1, 1, 1, 1, 1 }), sizeof found);
}

static void
both_methods_can_be_cancelled (void)
{
  GCancellable *cancellable = hold (g_cancellable_new ());
  AssayPoints points = { (double[]){ 0, 1 }, 2, 1 };
  int found[2];

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_false (assay_dbscan (&points, 1, 1, found, NULL));
  g_assert_false (assay_k_means (&points, 2, found, NULL));
  g_cancellable_pop_current (cancellable);
}

static void
k_means_numbers_its_clusters_by_their_first_points (void)
{
  AssayPoints points = { (double[]){ 50, 1, 99, 2, 51, 100, 0 }, 7, 1 };
  int found[7];

  g_assert_true (assay_k_means (&points, 3, found, NULL));
  g_assert_cmpmem (found, sizeof found, ((int[]){ 0, 1, 2, 1, 0, 2, 1 }), sizeof found);
}

static void
k_means_makes_no_more_clusters_than_there_are_places (void)
{
  AssayClusters *clusters =
      clusters_of (load_two_jobs (), &(AssayClusterOptions){ 5, .n_features = 9 });

  assert_text (rows_of (hold (assay_clusters_to_table (clusters)), "cluster"),
               "0\n1\n0\n1\n0\n1\n0\n1\n");
}

static void
words_say_what_sets_a_cluster_apart (void)
{
  AssayClusters *clusters = clusters_of (load_two_jobs (), NULL);

  assert_text (hold_text (assay_clusters_describe (clusters)), "8 ranks in 2 clusters");
  assert_text (assay_clusters_get (clusters, 1)->description,
               "4 ranks that never call solve and spend 40 % of their time in fft");
}

static void
a_lighter_load_is_put_in_words_too (void)
{
  AssayClusters *clusters =
      clusters_of (load_profile ("run", "TIME", "f 1 10; g 1 10 | f 1 10; g 1 10 | f 1 6; g 1 12"),
                   &(AssayClusterOptions){ .epsilon = 0.5, .min_points = 2, .n_features = 2 });

  assert_text (hold_text (assay_clusters_describe (clusters)), "3 ranks, 2 of them in 1 cluster");
  assert_text (assay_clusters_get (clusters, 1)->description,
               "1 rank that spends 40 % less time in f and 20 % more in g");
}

static void
neither_all_noise_nor_one_cluster_is_a_grouping (void)
{
  for (guint n_threads = 3; n_threads <= 4; n_threads++)
    {
      AssayClusters *clusters = clusters_of (load_even_run (n_threads), NULL);

      g_assert_cmpuint (clusters->n_clusters, ==, n_threads - 3);
      g_assert_false (assay_clusters_are_several (clusters));
      assert_contains (hold_text (assay_clusters_describe (clusters)), "no groups were found");
    }
}

static void
features_go_by_their_callers_mean_or_by_name (void)
{
  AssayView *view = load_profile (
      "run", "TIME", "rare 1 9; often 1 8; MPI_Wait() 1 50; [SUMMARY]~s 1 50 | often 1 8");
  AssayClusterOptions options = { .epsilon = 0.5, .min_points = 1, .n_features = 1 };

  g_assert_cmpuint (clusters_of (view, &options)->n_clusters, ==, 2);
  g_assert_cmpuint (clusters_of (view, &options)->candidates->len, ==, 2);
  options.features = (char *[]){ "often", NULL };
  g_assert_cmpuint (clusters_of (view, &options)->n_clusters, ==, 1);
}

static void
a_selection_is_known_for_its_cluster (void)
{
  AssayView *view = load_two_jobs ();
  AssayClusters *clusters = clusters_of (view, NULL);

  assert_text (hold_text (assay_describe_selection (only_threads (view, "1,3,5,7"), clusters)),
               "Cluster 1: 4 of 8 threads");
  assert_text (hold_text (assay_describe_selection (only_threads (view, "1-4"), clusters)),
               "4 of 8 threads");
}

static void
threads_that_never_call_an_event_are_no_measure_for_it (void)
{
  AssayClusters *clusters = clusters_of (
      load_profile ("run", "TIME", "int~*f(int) 1 10 | int~*f(int) 1 20 | g 1 1 | g 1 1 | g 1 1"),
      &(AssayClusterOptions){ .k = 3, .n_features = 2 });

  assert_text (assay_clusters_get (clusters, 0)->description,
               "1 rank that spends 50 % less time in f()");
}

static void
jitter_is_not_passed_off_as_a_difference (void)
{
  AssayClusters *clusters =
      clusters_of (load_profile ("run", "TIME", "f 1 1000 | f 1 1000 | f 1 1001"),
                   &(AssayClusterOptions){ .k = 2, .n_features = 1 });

  assert_text (assay_clusters_get (clusters, 0)->description,
               "2 ranks whose times hardly differ from the others’");
}

static void
values_below_zero_give_no_percentages (void)
{
  AssayView *view = load_profile ("run", "BYTES", "main 1 90/60; f 1 -30 | main 1 90/99; f 1 9");
  AssayClusters *clusters = clusters_of (view, &(AssayClusterOptions){ .k = 2, .n_features = 2 });

  assert_text (assay_clusters_get (clusters, 0)->description, "1 rank");
  assert_text (assay_clusters_get (clusters, 1)->description, "1 rank");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_tree_finds_what_the_plain_steps_do);
  ADD_TEST (a_first_point_takes_a_border_point_from_an_earlier_cluster);
  ADD_TEST (both_methods_can_be_cancelled);
  ADD_TEST (k_means_numbers_its_clusters_by_their_first_points);
  ADD_TEST (k_means_makes_no_more_clusters_than_there_are_places);
  ADD_TEST (words_say_what_sets_a_cluster_apart);
  ADD_TEST (a_lighter_load_is_put_in_words_too);
  ADD_TEST (neither_all_noise_nor_one_cluster_is_a_grouping);
  ADD_TEST (features_go_by_their_callers_mean_or_by_name);
  ADD_TEST (a_selection_is_known_for_its_cluster);
  ADD_TEST (threads_that_never_call_an_event_are_no_measure_for_it);
  ADD_TEST (jitter_is_not_passed_off_as_a_difference);
  ADD_TEST (values_below_zero_give_no_percentages);
  return g_test_run ();
}
