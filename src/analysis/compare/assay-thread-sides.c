#include "assay-thread-sides.h"

#include <glib/gi18n-lib.h>

#include "assay-captions.h"
#include "assay-error.h"
#include "assay-team.h"
#include "assay-text.h"
#include "assay-thread-list.h"

#define CLUSTER_PREFIX "cluster:"
#define RANK_PREFIX "rank:"
#define MAX_LIST_LENGTH 20

gboolean
assay_views_are_thread_sides (AssayView *a, AssayView *b)
{
  guint count = assay_view_get_n_threads (a);

  if (b == NULL || assay_view_get_trial (a) != assay_view_get_trial (b))
    return FALSE;
  for (guint nth = 0; count == assay_view_get_n_threads (b) && nth < count; nth++)
    if (assay_view_get_thread (a, nth) != assay_view_get_thread (b, nth))
      return TRUE;
  return count != assay_view_get_n_threads (b);
}

static const AssayThread *
get_thread (AssayView *view, guint index)
{
  return assay_profile_thread (assay_view_get_profile (view, NULL), index);
}

/* Whether the run has several processes of one thread each, which their nodes tell apart. */
static gboolean
is_run_of_ranks (AssayView *view)
{
  g_autoptr (AssayView) whole = assay_view_with_threads (view, NULL, 0, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (whole);

  for (guint i = 0; i < team.cpu->len; i++)
    if (get_thread (view, g_array_index (team.cpu, guint, i))->id.context != 0)
      return FALSE;
  return team.n_cpu > 1 && assay_view_has_only_ranks (whole);
}

static gboolean
selects_ranks (AssayView *view)
{
  return assay_view_has_only_ranks (view) && is_run_of_ranks (view)
         && assay_view_count_threads (view) == assay_view_get_n_threads (view);
}

static char *
name_one (AssayView *view, guint index, gboolean has_ranks)
{
  const AssayThread *thread = get_thread (view, index);
  g_autofree char *own = NULL;

  if (has_ranks && thread->role == ASSAY_THREAD_MAIN)
    return g_strdup_printf (_ ("rank %d"), thread->id.node);
  own = assay_trial_is_sampled (assay_view_get_trial (view))
                || assay_metadata_lookup (thread->metadata, "Name") != NULL
            ? assay_view_name_thread (view, index)
            : assay_thread_id_to_string (&thread->id);
  return g_strdup_printf (_ ("thread %u (%s)"), index, own);
}

char *
assay_view_name_threads (AssayView *view)
{
  guint count = assay_view_get_n_threads (view);
  gboolean are_ranks = selects_ranks (view);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *list = NULL;

  if (count == 1)
    return name_one (view, assay_view_get_thread (view, 0), are_ranks);
  if (count == assay_view_get_profile (view, NULL)->threads->len)
    return g_strdup (are_ranks ? _ ("all ranks") : _ ("all threads"));
  for (guint nth = 0; nth < count; nth++)
    {
      guint index = assay_view_get_thread (view, nth);
      guint number = are_ranks ? (guint) get_thread (view, index)->id.node : index;

      g_array_append_val (numbers, number);
    }
  list = assay_list_numbers (numbers);
  if (strlen (list) <= MAX_LIST_LENGTH)
    return g_strdup_printf (are_ranks ? _ ("ranks %s") : _ ("threads %s"), list);
  return assay_text_format (
      are_ranks ? _ ("%'u of the ranks %u to %u") : _ ("%'u of the threads %u to %u"), count,
      g_array_index (numbers, guint, 0), g_array_index (numbers, guint, count - 1));
}

GPtrArray *
assay_view_name_each_thread (AssayView *view, guint limit)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  gboolean has_ranks = is_run_of_ranks (view);

  for (guint i = 0; i < MIN (assay_view_get_profile (view, NULL)->threads->len, limit); i++)
    g_ptr_array_add (names, name_one (view, i, has_ranks));
  return names;
}

static AssayView *
select_threads (AssayView *view, const GArray *threads)
{
  return assay_view_with_threads (view, (const guint *) threads->data, threads->len, NULL);
}

/* Their main threads. */
static AssayView *
select_ranks (AssayView *view, const char *list, GError **error)
{
  guint n_threads = assay_view_get_n_threads (view);
  g_autoptr (AssayView) numbers = assay_view_with_thread_list (view, list, NULL);
  g_autofree guint8 *is_listed = numbers != NULL ? assay_view_flag_threads (numbers) : NULL;
  g_autoptr (GArray) mains = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; numbers != NULL && i < n_threads && !assay_view_is_summed (view); i++)
    {
      const AssayThread *thread = get_thread (view, i);

      if (thread->role == ASSAY_THREAD_MAIN && (guint) thread->id.node < n_threads
          && is_listed[thread->id.node])
        g_array_append_val (mains, i);
    }
  if (numbers != NULL && mains->len == assay_view_get_n_threads (numbers))
    return select_threads (view, mains);
  assay_fail (error, ASSAY_ERROR_MISSING, _ ("“%s” is not a list of ranks that %s has"), list,
              assay_view_get_name (view));
  return NULL;
}

static AssayView *
select_listed (AssayView *view, const char *list, const AssayClusters *clusters, GError **error)
{
  guint64 number;

  if (g_str_has_prefix (list, RANK_PREFIX))
    return select_ranks (view, list + strlen (RANK_PREFIX), error);
  if (clusters == NULL || !g_str_has_prefix (list, CLUSTER_PREFIX))
    return assay_view_with_thread_list (view, list, error);
  if (g_ascii_string_to_unsigned (list + strlen (CLUSTER_PREFIX), 10, 0, G_MAXUINT, &number, NULL)
      && number < clusters->n_clusters)
    return select_threads (view, assay_clusters_get (clusters, number)->threads);
  assay_fail (error, ASSAY_ERROR_MISSING,
              assay_ngettext ("“%s” is no cluster of %s, which has %u, counted from 0",
                              "“%s” is no cluster of %s, which has %u, counted from 0",
                              clusters->n_clusters),
              list, assay_view_get_name (view), clusters->n_clusters);
  return NULL;
}

/* The peers of those that @side selects: a stream has the other streams, and not the ranks. */
static AssayView *
select_others (AssayView *view, AssayView *side, GError **error)
{
  g_auto (AssayTeam) team = assay_view_get_team (view);
  g_auto (AssayTeam) own = assay_view_get_team (side);
  const GArray *peers = own.n_cpu > 0 ? team.cpu : team.streams;
  /* Workers are no peers of a rank's main thread, if there are other ranks. */
  gboolean takes_mains = own.n_cpu > 0 && own.n_mains == own.n_cpu && team.n_mains > own.n_mains
                         && !assay_view_is_summed (view);
  g_autofree guint8 *is_taken = assay_view_flag_threads (side);
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < peers->len; i++)
    if (!is_taken[g_array_index (peers, guint, i)]
        && (!takes_mains
            || get_thread (view, g_array_index (peers, guint, i))->role == ASSAY_THREAD_MAIN))
      g_array_append_val (others, g_array_index (peers, guint, i));
  if (others->len > 0)
    return select_threads (view, others);
  assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no other thread of that kind to compare with"),
              assay_view_get_name (view));
  return NULL;
}

static AssayView *
name_side (AssayView *side, const AssayClusters *clusters, gboolean is_rest)
{
  int cluster = clusters != NULL ? assay_clusters_find_selected (clusters, side) : -1;
  gboolean are_several = assay_view_get_n_threads (side) > 1;
  g_autofree char *name = NULL;

  if (are_several && is_rest)
    name = g_strdup (selects_ranks (side)               ? _ ("the other ranks")
                     : assay_view_has_only_ranks (side) ? _ ("the other main threads")
                                                        : _ ("the other threads"));
  else if (are_several && cluster >= 0 && (guint) cluster < clusters->n_clusters)
    name = g_strdup_printf (_ ("cluster %d"), cluster);
  else
    name = assay_view_name_threads (side);
  return assay_view_with_name (side, name);
}

static gboolean
is_given (const char *list)
{
  return list != NULL && *list != '\0';
}

static gboolean
names_cluster (const char *list)
{
  return list != NULL && g_str_has_prefix (list, CLUSTER_PREFIX);
}

gboolean
assay_view_split_threads (AssayView *view, const char *const lists[2],
                          const AssayClusters *clusters, AssayView *sides[2], GError **error)
{
  guint first = is_given (lists[0]) ? 0 : 1;
  g_autoptr (AssayView) whole = assay_view_with_threads (view, NULL, 0, NULL);
  g_autoptr (AssayClusters) usual = NULL;
  g_autoptr (AssayView) one = NULL;
  g_autoptr (AssayView) other = NULL;

  if (clusters == NULL && (names_cluster (lists[0]) || names_cluster (lists[1])))
    {
      g_autoptr (AssayWorkload) workload = assay_workload_new (whole, NULL, error);
      const AssayClusterOptions options = ASSAY_CLUSTER_OPTIONS_INIT;

      if (workload == NULL || (usual = assay_clusters_new (workload, &options, error)) == NULL)
        return FALSE;
      clusters = usual;
    }
  one = select_listed (whole, lists[first] != NULL ? lists[first] : "", clusters, error);
  if (one != NULL)
    other = is_given (lists[1 - first]) ? select_listed (whole, lists[1 - first], clusters, error)
                                        : select_others (whole, one, error);
  if (other == NULL)
    return FALSE;
  if (!assay_views_are_thread_sides (one, other))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("A and B are the same threads"));
  sides[first] = name_side (one, clusters, FALSE);
  sides[1 - first] = name_side (other, clusters, !is_given (lists[1 - first]));
  return TRUE;
}
