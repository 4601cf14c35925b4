#pragma once

#include "assay-dbscan.h"
#include "assay-query.h"
#include "assay-shared.h"
#include "assay-workload.h"

/* Sets of threads that spend their time alike. docs/threads.md gives the method. */

#define ASSAY_MAX_FEATURES 100
#define ASSAY_MAX_K 64
/* In place of a cluster's number, for a helper or a stream beside the CPU's threads. */
#define ASSAY_NOT_CLUSTERED (ASSAY_NOISE - 1)
/* Each thread is held against this many others. */
#define ASSAY_MAX_MIN_POINTS 5000

/* The strings are owned. */
typedef struct
{
  /* Above 0 for k-means; 0 for DBSCAN, which takes the next two. */
  guint k;
  double epsilon;
  guint min_points;
  /* What threads are compared in: this value of these events, or without names of the first
   * n_features candidates. A NULL metric is time. */
  char *metric;
  AssayMeasure by;
  GStrv features;
  guint n_features;
} AssayClusterOptions;

#define ASSAY_CLUSTER_OPTIONS_INIT                                                                 \
  {                                                                                                \
    .epsilon = 1, .min_points = 4, .n_features = 10                                                \
  }

void assay_cluster_options_copy (AssayClusterOptions *copy, const AssayClusterOptions *options);
void assay_cluster_options_clear (AssayClusterOptions *options);

typedef struct
{
  /* From 0, or ASSAY_NOISE for the threads that no cluster holds. */
  int number;
  /* Thread indexes (guint). */
  GArray *threads;
  /* "Cluster 1", and "12 ranks that never call do_nonbonded() and spend 7 % in solve_pme()". */
  char *name, *description;
} AssayCluster;

typedef struct
{
  AssayWorkload *workload;
  /* Event indexes (guint): all that could be features, largest first; and those that were. */
  GArray *candidates, *features;
  /* AssayCluster: the clusters, then the noise if there is any. */
  GArray *list;
  guint n_clusters;
  /* By thread index. */
  int *cluster_of;

  /*< private >*/
  GBytes *found;
} AssayClusters;

AssayClusters *assay_clusters_new (AssayWorkload *workload, const AssayClusterOptions *options,
                                   GError **error);
ASSAY_DECLARE_SHARED (AssayClusters, assay_clusters)

static inline const AssayCluster *
assay_clusters_get (const AssayClusters *clusters, guint index)
{
  return &g_array_index (clusters->list, AssayCluster, index);
}

/* The index of a thread's cluster; the length of the list for one that was not clustered. */
static inline guint
assay_clusters_find (const AssayClusters *clusters, guint thread)
{
  if (clusters->cluster_of[thread] == ASSAY_NOT_CLUSTERED)
    return clusters->list->len;
  return clusters->cluster_of[thread] >= 0 ? (guint) clusters->cluster_of[thread]
                                           : clusters->n_clusters;
}

/* Whether they tell any threads apart: all in one cluster, or all noise, do not. */
static inline gboolean
assay_clusters_are_several (const AssayClusters *clusters)
{
  return clusters->list->len > 1;
}

/* The index of the cluster whose threads are just those that the view selects, or -1. */
int assay_clusters_find_selected (const AssayClusters *clusters, AssayView *view);

/* "Cluster 1: 12 of 32 threads". @clusters may be NULL. */
char *assay_describe_selection (AssayView *view, const AssayClusters *clusters);

/* "32 ranks in 2 clusters", or "8 ranks, among which no groups were found". */
char *assay_clusters_describe (const AssayClusters *clusters);

/* A row for each thread: thread, id, cluster, computation, mpi. */
AssayTable *assay_clusters_to_table (const AssayClusters *clusters);
