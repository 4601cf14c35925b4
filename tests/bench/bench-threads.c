/* Times clustering, and a frame of the charts of all threads, on synthetic runs. */

#include "assay-balance-chart.h"
#include "assay-heat-map.h"
#include "assay-meaning.h"
#include "assay-profile-builder.h"
#include "assay-scene-paint.h"

#define N_EVENTS 20
#define WIDTH 1600
#define HEIGHT 900
#define N_FRAMES 10

/* With two groups, every third thread has 60 % of the load. Each value varies by 10 %. */
static AssayWorkload *
make_workload (guint n_threads, gboolean has_groups)
{
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new ();
  g_autoptr (AssayTrial) trial = assay_trial_new ("synthetic");
  g_autoptr (GRand) noise = g_rand_new_with_seed (1);
  g_autoptr (AssayView) view = NULL;

  assay_profile_builder_add_metric (builder, "TIME", NULL);
  for (guint event = 0; event < N_EVENTS; event++)
    {
      g_autofree char *name = g_strdup_printf (event % 8 == 7 ? "MPI_%u()" : "f%u()", event);

      assay_profile_builder_add_flat_event (
          builder, assay_profile_builder_add_function (builder, &(AssayFunction){ name }, NULL));
    }
  for (guint i = 0; i < n_threads; i++)
    {
      AssayThread *thread =
          assay_profile_builder_add_thread (builder, (AssayThreadId){ (int) i }, NULL);
      double total = 0;

      assay_profile_builder_begin_cells (builder);
      for (guint event = 0; event < N_EVENTS; event++)
        {
          gsize cell = assay_profile_builder_cell (builder, event, NULL);
          AssayProfile *profile = assay_profile_builder_peek (builder);
          double time =
              (has_groups && i % 3 == 0 ? 6e5 : 1e6) * g_rand_double_range (noise, 0.95, 1.05);

          total += time;
          profile->calls[cell] = 1;
          assay_profile_metric (profile, 0)->exclusive[cell] = time;
          assay_profile_metric (profile, 0)->inclusive[cell] = event + 1 < N_EVENTS ? time : total;
        }
      assay_profile_builder_end_cells (builder, thread);
    }
  assay_trial_set_origin (trial, "synthetic", "synthetic");
  assay_trial_take_profile (trial, assay_profile_builder_finish (builder));
  assay_trial_interpret (trial);
  view = assay_view_new (trial);
  return assay_workload_new (view, NULL, NULL);
}

static AssayClusters *
time_clustering (AssayWorkload *workload, double epsilon, guint k)
{
  AssayClusterOptions options = { k, epsilon, .min_points = 4, .n_features = 10 };
  gint64 start = g_get_monotonic_time ();
  AssayClusters *clusters = assay_clusters_new (workload, &options, NULL);

  g_print ("  %s %-4g %6.2f s, %u clusters\n", k > 0 ? "k-means, k     " : "DBSCAN, epsilon",
           k > 0 ? k : epsilon, (double) (g_get_monotonic_time () - start) / 1e6,
           clusters->n_clusters);
  return clusters;
}

/* Takes the chart. */
static void
time_frames (const char *name, AssayChart *chart)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  gint64 start = 0;

  /* The first frame loads the fonts. */
  for (guint i = 0; i <= N_FRAMES; i++)
    {
      g_autoptr (AssayScene) scene =
          assay_chart_lay_out (chart, &(AssayCanvas){ WIDTH, HEIGHT, .is_screen = TRUE });

      assay_scene_paint (scene, cr);
      start = i == 0 ? g_get_monotonic_time () : start;
    }
  g_print ("  %-20s %6.1f ms a frame\n", name,
           (double) (g_get_monotonic_time () - start) / 1000 / N_FRAMES);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  g_object_unref (chart);
}

static void
time_run (guint n_threads, gboolean has_groups)
{
  static const double epsilons[] = { 0.5, 0.4, 0.3, 0.2, 0.1, 0.05 };
  g_autoptr (AssayWorkload) workload = make_workload (n_threads, has_groups);
  g_autoptr (AssayClusters) clusters = NULL;

  g_print ("%u threads, %s\n", n_threads, has_groups ? "two groups" : "uniform");
  clusters = time_clustering (workload, 1, 0);
  for (guint i = 0; i < G_N_ELEMENTS (epsilons); i++)
    assay_clusters_unref (time_clustering (workload, epsilons[i], 0));
  assay_clusters_unref (time_clustering (workload, 0, 8));
  assay_clusters_unref (time_clustering (workload, 0, ASSAY_MAX_K));
  time_frames ("balance chart", assay_balance_chart_new (clusters, (AssayLineup){ 0, TRUE }));
  time_frames ("heat map",
               assay_heat_map_new (clusters, (AssayLineup){ 0, TRUE }, &(AssayQuery){ 0 }, NULL));
}

int
main (void)
{
  for (guint i = 0; i < 4; i++)
    time_run (i < 2 ? 16384 : 100000, i % 2 == 0);
  return 0;
}
