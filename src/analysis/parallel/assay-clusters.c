#include "assay-clusters.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-cluster-traits.h"
#include "assay-error.h"
#include "assay-k-means.h"
#include "assay-memory.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"
#include "assay-recall.h"
#include "assay-text.h"

/* A feature that varies by less than this is the same on all threads. */
#define MIN_RANGE 1e-6

void
assay_cluster_options_copy (AssayClusterOptions *copy, const AssayClusterOptions *options)
{
  *copy = *options;
  copy->metric = g_strdup (options->metric);
  copy->features = g_strdupv (options->features);
}

void
assay_cluster_options_clear (AssayClusterOptions *options)
{
  g_clear_pointer (&options->metric, g_free);
  g_clear_pointer (&options->features, g_strfreev);
}

/* Waiting follows from the others' work, and a summary repeats its samples. */
static gboolean
list_candidates (AssayClusters *clusters, GError **error)
{
  const AssayWorkload *workload = clusters->workload;
  g_autoptr (AssayRanking) ranking = assay_ranking_new (
      workload->view,
      &(AssayQuery){ workload->metric->name, .callers_only = TRUE, .kind = ASSAY_KIND_ALL }, error);

  for (guint i = 0; ranking != NULL && i < ranking->events->len; i++)
    {
      guint event = g_array_index (ranking->events, guint, i);
      const AssayEvent *of = assay_profile_event (workload->profile, event);

      if (assay_activity_is_computation (of->function->activity)
          && of->function->is_on_device == (workload->team.n_cpu == 0)
          && !g_str_has_prefix (of->function->name, "[SUMMARY]"))
        g_array_append_val (clusters->candidates, event);
    }
  return ranking != NULL;
}

static gboolean
choose_features (AssayClusters *clusters, const AssayClusterOptions *options, GError **error)
{
  if ((options->features != NULL ? g_strv_length (options->features) : options->n_features)
      > ASSAY_MAX_FEATURES)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("Clustering takes at most %d features"),
                       ASSAY_MAX_FEATURES);
  if (options->features == NULL)
    g_array_append_vals (clusters->features, clusters->candidates->data,
                         MIN (options->n_features, clusters->candidates->len));
  for (guint i = 0; options->features != NULL && options->features[i] != NULL; i++)
    {
      int event = assay_view_find_event (clusters->workload->view, options->features[i], error);

      if (event < 0)
        return FALSE;
      g_array_append_val (clusters->features, event);
    }
  return TRUE;
}

/* Fills a dimension for each feature, scaled to run from 0 to 1. Thread by thread, since that is
 * how both the cells and the points lie. */
static void
measure_features (const AssayClusters *clusters, const AssayMetric *metric, AssayMeasure by,
                  AssayPoints *points)
{
  const AssayProfile *profile = clusters->workload->profile;
  const GArray *features = clusters->features;
  double low[ASSAY_MAX_FEATURES] = { 0 }, high[ASSAY_MAX_FEATURES] = { 0 };
  /* Where among its cells the latest thread had each feature. The next mostly has it there too. */
  gsize places[ASSAY_MAX_FEATURES] = { 0 };

  for (gsize i = 0; i < points->n_points && !assay_is_cancelled (); i++)
    {
      const AssayThread *thread =
          assay_profile_thread (profile, g_array_index (clusters->workload->threads, guint, i));

      for (guint d = 0; d < features->len; d++)
        {
          gsize cell = thread->cells.first + places[d];
          double value;

          if (places[d] >= thread->cells.count
              || profile->cell_event[cell] != g_array_index (features, guint, d))
            cell = assay_profile_find_cell (profile, thread, g_array_index (features, guint, d));
          places[d] = cell != ASSAY_NO_CELL ? cell - thread->cells.first : 0;
          value = assay_measure_cell (by, metric, profile, cell);
          points->coordinates[i * points->n_dimensions + d] = value = isfinite (value) ? value : 0;
          low[d] = i > 0 ? MIN (low[d], value) : value;
          high[d] = i > 0 ? MAX (high[d], value) : value;
        }
    }
  for (gsize i = 0; i < points->n_points && !assay_is_cancelled (); i++)
    for (guint d = 0; d < features->len; d++)
      {
        double *value = &points->coordinates[i * points->n_dimensions + d];
        double range = high[d] - low[d];

        *value = range >= MIN_RANGE && isfinite (range) ? (*value - low[d]) / range : 0;
      }
}

/* In the last dimension, by more than any features or neighbours can lie apart. */
static void
part_ranks_from_workers (const AssayWorkload *workload, double reach, AssayPoints *points)
{
  for (gsize i = 0; i < points->n_points; i++)
    points->coordinates[(i + 1) * points->n_dimensions - 1] =
        assay_profile_thread (workload->profile, g_array_index (workload->threads, guint, i))->role
                == ASSAY_THREAD_MAIN
            ? 2 * fmin (reach, 1e9)
            : 0;
}

/* A run that is too small for any cluster still has its ranks and its workers. */
static void
fall_back_on_roles (const AssayWorkload *workload, int *found)
{
  for (guint i = 0; i < workload->threads->len; i++)
    if (found[i] != ASSAY_NOISE)
      return;
  for (guint i = 0; i < workload->threads->len; i++)
    found[i] =
        assay_profile_thread (workload->profile, g_array_index (workload->threads, guint, i))->role
        != ASSAY_THREAD_MAIN;
}

static gboolean
find_clusters (AssayClusters *clusters, const AssayClusterOptions *options, int *found,
               GError **error)
{
  g_autoptr (AssayMetric) metric =
      assay_metric_find (clusters->workload->view, options->metric, error);
  gboolean is_hybrid = assay_workload_is_hybrid (clusters->workload);
  /* Without features, all threads lie at 0 of one dimension. */
  AssayPoints points = { NULL, clusters->workload->threads->len,
                         MAX (clusters->features->len + is_hybrid, 1) };
  g_autofree double *coordinates = NULL;

  if (metric == NULL
      || !assay_try_resize (&coordinates, points.n_points, points.n_dimensions * sizeof (double),
                            error))
    return FALSE;
  points.coordinates = memset (coordinates, 0, points.n_points * sizeof (double));
  measure_features (clusters, metric, options->by, &points);
  if (is_hybrid)
    part_ranks_from_workers (clusters->workload, fmax (options->epsilon, ASSAY_MAX_FEATURES),
                             &points);
  if (!assay_check_cancelled (error))
    return FALSE;
  if (options->k > 0)
    return assay_k_means (&points, options->k, found, error);
  /* The threads of a browser that are mostly idle are no group for that. */
  if (assay_view_has_unlike_threads (clusters->workload->view)
      && assay_view_is_summed (clusters->workload->view))
    {
      for (guint i = 0; i < points.n_points; i++)
        found[i] = ASSAY_NOISE;
      return TRUE;
    }
  if (!assay_dbscan (&points, options->epsilon, options->min_points, found, error))
    return FALSE;
  if (is_hybrid)
    fall_back_on_roles (clusters->workload, found);
  return TRUE;
}

/* @found has the cluster of each of the workload's threads. */
static void
gather_clusters (AssayClusters *clusters, const int *found)
{
  const GArray *threads = clusters->workload->threads;
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  g_autofree char **descriptions = NULL;
  gboolean has_noise = FALSE;

  for (guint i = 0; i < threads->len; i++)
    {
      clusters->cluster_of[g_array_index (threads, guint, i)] = found[i];
      clusters->n_clusters = MAX (clusters->n_clusters, (guint) (found[i] + 1));
      has_noise |= found[i] == ASSAY_NOISE;
    }
  while (members->len < clusters->n_clusters + has_noise)
    g_ptr_array_add (members, g_array_new (FALSE, FALSE, sizeof (guint)));
  for (guint i = 0; i < threads->len; i++)
    {
      guint thread = g_array_index (threads, guint, i);

      g_array_append_val (members->pdata[assay_clusters_find (clusters, thread)], thread);
    }

  descriptions = assay_describe_thread_sets (clusters->workload, clusters->candidates, members);
  for (guint i = 0; i < members->len; i++)
    {
      gboolean is_noise = i == clusters->n_clusters;
      AssayCluster cluster = { is_noise ? ASSAY_NOISE : (int) i, members->pdata[i],
                               is_noise ? g_strdup (_ ("No cluster"))
                                        : g_strdup_printf (_ ("Cluster %u"), i),
                               descriptions[i] };

      g_array_append_val (clusters->list, cluster);
    }
}

static void
clear_cluster (gpointer data)
{
  AssayCluster *cluster = data;

  g_array_unref (cluster->threads);
  g_free (cluster->name);
  g_free (cluster->description);
}

/* All but its workload. */
static void
free_found (gpointer data)
{
  AssayClusters *clusters = data;

  g_array_unref (clusters->candidates);
  g_array_unref (clusters->features);
  g_array_unref (clusters->list);
  g_free (clusters->cluster_of);
  g_free (clusters);
}

typedef struct
{
  AssayWorkload *workload;
  const AssayClusterOptions *options;
} Request;

static GBytes *
make_clusters (AssayView *view, gpointer data, GError **error)
{
  const Request *request = data;
  AssayWorkload *workload = request->workload;
  AssayClusters *clusters = g_new0 (AssayClusters, 1);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (clusters, sizeof *clusters, free_found, clusters);
  g_autofree int *found = g_new (int, workload->threads->len);

  clusters->workload = workload;
  clusters->candidates = g_array_new (FALSE, FALSE, sizeof (guint));
  clusters->features = g_array_new (FALSE, FALSE, sizeof (guint));
  clusters->list = g_array_new (FALSE, FALSE, sizeof (AssayCluster));
  g_array_set_clear_func (clusters->list, clear_cluster);
  clusters->cluster_of = g_new (int, workload->profile->threads->len);
  for (guint i = 0; i < workload->profile->threads->len; i++)
    clusters->cluster_of[i] = ASSAY_NOT_CLUSTERED;
  if (!list_candidates (clusters, error) || !choose_features (clusters, request->options, error)
      || !find_clusters (clusters, request->options, found, error))
    return NULL;
  gather_clusters (clusters, found);
  clusters->workload = NULL;
  return assay_check_cancelled (error) ? g_steal_pointer (&bytes) : NULL;
}

static gboolean
are_usual (const AssayClusterOptions *options)
{
  const AssayClusterOptions usual = ASSAY_CLUSTER_OPTIONS_INIT;

  return options->k == usual.k && options->epsilon == usual.epsilon
         && options->min_points == usual.min_points && options->metric == NULL
         && options->by == usual.by && options->features == NULL
         && options->n_features == usual.n_features;
}

AssayClusters *
assay_clusters_new (AssayWorkload *workload, const AssayClusterOptions *options, GError **error)
{
  Request request = { workload, options };
  g_autoptr (AssayMetric) time = assay_metric_find (workload->view, NULL, NULL);
  /* Time that is made of cycles changes with the processor speed. */
  GBytes *found = are_usual (options) && time != NULL && time->is_stored
                      ? assay_view_recall (workload->view, "clusters", workload->metric,
                                           make_clusters, &request, error)
                      : make_clusters (workload->view, &request, error);
  AssayClusters *clusters;

  if (found == NULL)
    return NULL;
  clusters = g_atomic_rc_box_new (AssayClusters);
  *clusters = *(const AssayClusters *) g_bytes_get_data (found, NULL);
  clusters->workload = assay_workload_ref (workload);
  clusters->found = found;
  return clusters;
}

static void
clear_clusters (AssayClusters *clusters)
{
  assay_workload_unref (clusters->workload);
  g_bytes_unref (clusters->found);
}

ASSAY_DEFINE_SHARED (AssayClusters, assay_clusters, clear_clusters)

int
assay_clusters_find_selected (const AssayClusters *clusters, AssayView *view)
{
  guint cluster = assay_clusters_find (clusters, assay_view_get_thread (view, 0));

  if (!assay_view_has_thread_selection (view) || cluster == clusters->list->len
      || assay_view_get_n_threads (view) != assay_clusters_get (clusters, cluster)->threads->len)
    return -1;
  for (guint nth = 1; nth < assay_view_get_n_threads (view); nth++)
    if (assay_clusters_find (clusters, assay_view_get_thread (view, nth)) != cluster)
      return -1;
  return (int) cluster;
}

char *
assay_describe_selection (AssayView *view, const AssayClusters *clusters)
{
  guint n_all = assay_view_get_profile (view, NULL)->threads->len;
  int cluster = clusters != NULL ? assay_clusters_find_selected (clusters, view) : -1;
  g_autofree char *count = NULL;

  if (assay_view_get_n_threads (view) == 1)
    return g_strdup_printf (_ ("Only thread %u"), assay_view_get_thread (view, 0));
  count = assay_text_format (assay_ngettext ("%'u of %'u thread", "%'u of %'u threads", n_all),
                             assay_view_get_n_threads (view), n_all);
  return cluster >= 0
             ? g_strdup_printf ("%s: %s", assay_clusters_get (clusters, cluster)->name, count)
             : g_steal_pointer (&count);
}

char *
assay_clusters_describe (const AssayClusters *clusters)
{
  guint n = clusters->n_clusters;
  g_autofree char *all = assay_workload_count (clusters->workload, clusters->workload->threads);
  guint n_clustered = clusters->workload->threads->len;

  if (n_clustered == 1 || (n == 0 && assay_view_has_unlike_threads (clusters->workload->view)))
    return g_steal_pointer (&all);
  if (!assay_clusters_are_several (clusters))
    /* Translators: %s is “32 ranks” or “32 threads”. */
    return g_strdup_printf (_ ("%s, among which no groups were found"), all);
  if (clusters->list->len == n)
    return assay_text_format (assay_ngettext ("%s in %'u cluster", "%s in %'u clusters", n), all,
                              n);
  n_clustered -= assay_clusters_get (clusters, n)->threads->len;
  return assay_text_format (
      assay_ngettext ("%s, %'u of them in %'u cluster", "%s, %'u of them in %'u clusters", n), all,
      n_clustered, n);
}

AssayTable *
assay_clusters_to_table (const AssayClusters *clusters)
{
  const AssayWorkload *workload = clusters->workload;
  AssayTable *table = assay_thread_table_new (workload->view, NULL);
  AssayUnit unit = workload->metric->program->unit;

  assay_table_add_number_column (table, "cluster", _ ("Cluster"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_number_column (table, "computation", _ ("Computation"), unit,
                                 ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "mpi", _ ("MPI"), unit,
                                 workload->n_ranks > 0 ? 0 : ASSAY_COLUMN_DETAIL);
  for (guint nth = 0; nth < workload->threads->len && !assay_is_cancelled (); nth++)
    {
      guint thread = g_array_index (workload->threads, guint, nth);

      assay_thread_table_add_row (table, workload->view, thread);
      assay_table_put_number (table, clusters->cluster_of[thread]);
      assay_table_put_number (table, assay_thread_time_get_computation (&workload->times[thread]));
      assay_table_put_number (table, workload->times[thread].in[ASSAY_ACTIVITY_MPI]);
    }
  return table;
}
