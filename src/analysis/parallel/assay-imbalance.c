#include "assay-imbalance.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-event-shares.h"
#include "assay-text.h"

static void
add_balance_columns (AssayTable *table, const AssayWorkload *workload, AssayColumnFlags of_threads,
                     AssayColumnFlags of_inclusive)
{
  AssayUnit unit = workload->metric->program->unit;
  AssayColumnFlags of_spread =
      assay_view_has_unlike_threads (workload->view) ? ASSAY_COLUMN_DETAIL : 0;

  assay_table_add_number_column (table, "threads", _ ("Threads"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT | of_threads);
  assay_table_add_number_column (table, "inclusive",
                                 assay_workload_is_plain_sum (workload) ? _ ("Inclusive")
                                                                        : _ ("With Waits"),
                                 unit, of_inclusive);
  assay_table_add_number_column (table, "mean", _ ("Mean"), unit, of_spread);
  assay_table_add_number_column (table, "max", _ ("Max"), unit, 0);
  assay_table_add_number_column (table, "min", _ ("Min"), unit, 0);
  assay_table_add_number_column (table, "stddev", _ ("Std. Dev."), unit, of_spread);
  assay_table_add_number_column (table, "ratio", _ ("Mean/Max"), ASSAY_UNIT_PLAIN, of_spread);
}

static void
put_balance (AssayTable *table, const AssayWorkload *workload, AssayBalance balance)
{
  const double cells[] = { balance.n_threads,
                           balance.inclusive,
                           balance.mean,
                           balance.max,
                           balance.min,
                           balance.stddev,
                           assay_workload_get_ratio (workload, &balance) };

  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    assay_table_put_number (table, cells[i]);
}

/* The position after the last iteration stands for the average. */
static void
put_iteration (AssayTable *table, const AssayWorkload *workload, const AssayIterations *iterations,
               guint position)
{
  const AssayProfile *profile = workload->profile;

  if (position == iterations->events->len)
    assay_table_put_labelled (table, "(average)", _ ("Average"));
  else
    assay_table_put_event (table, profile, g_array_index (iterations->events, guint, position));
}

static void
add_subset (AssayTable *table, const AssayWorkload *workload, const AssayIterations *iterations,
            int subset, const GArray *threads)
{
  g_autofree AssayBalance *balances =
      iterations != NULL ? assay_iterations_get_balances (iterations, workload, threads) : NULL;

  for (int iteration = -1; iteration <= (iterations != NULL ? (int) iterations->events->len : -1);
       iteration++)
    {
      assay_table_add_row (table, assay_table_get_n_rows (table));
      assay_table_put_number (table, subset);
      if (iteration < 0)
        assay_table_put_labelled (table, NULL, _ ("Whole run"));
      else
        put_iteration (table, workload, iterations, iteration);
      put_balance (table, workload,
                   iteration < 0 ? assay_workload_get_balance (workload, threads)
                                 : balances[iteration]);
    }
}

AssayTable *
assay_imbalance_of_subsets (const AssayWorkload *workload, const AssayClusters *clusters,
                            const AssayIterations *iterations)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  g_autoptr (GArray) single = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint)), 1);
  int subset = -1;

  assay_table_add_number_column (table, "subset", _ ("Subset"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_text_column (table, "phase", _ ("Phase"), ASSAY_COLUMN_HEADING);
  add_balance_columns (table, workload, 0, 0);
  add_subset (table, workload, iterations, subset++, workload->threads);
  for (guint i = 0; clusters != NULL && i < clusters->list->len && !assay_is_cancelled (); i++)
    {
      const AssayCluster *cluster = assay_clusters_get (clusters, i);

      if (cluster->number != ASSAY_NOISE)
        add_subset (table, workload, iterations, subset++, cluster->threads);
      for (guint j = 0;
           cluster->number == ASSAY_NOISE && j < cluster->threads->len && !assay_is_cancelled ();
           j++)
        {
          g_array_index (single, guint, 0) = g_array_index (cluster->threads, guint, j);
          add_subset (table, workload, iterations, subset++, single);
        }
    }
  return table;
}

AssayTable *
assay_imbalance_of_clusters (const AssayClusters *clusters, guint limit)
{
  const AssayWorkload *workload = clusters->workload;
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  g_autofree char *summary = assay_clusters_describe (clusters);
  double from, to;
  const char *all = assay_view_has_thread_selection (workload->view)
                            || assay_view_get_selected_time (workload->view, &from, &to)
                        ? _ ("Selected")
                        : _ ("Whole run");

  assay_table_add_text_column (table, "group", _ ("Computation Of"),
                               ASSAY_COLUMN_HEADING | ASSAY_COLUMN_PROSE);
  add_balance_columns (table, workload, ASSAY_COLUMN_DETAIL, ASSAY_COLUMN_DETAIL);
  for (guint key = 0;
       key <= (assay_clusters_are_several (clusters) ? MIN (clusters->list->len, limit) : 0); key++)
    {
      const AssayCluster *cluster = key > 0 ? assay_clusters_get (clusters, key - 1) : NULL;
      g_autofree char *text = g_strdup_printf ("%s: %s", key > 0 ? cluster->name : all,
                                               key > 0 ? cluster->description : summary);

      assay_table_add_row (table, key);
      assay_table_put_text (table, text);
      put_balance (
          table, workload,
          assay_workload_get_balance (workload, key > 0 ? cluster->threads : workload->threads));
    }
  return table;
}

AssayTable *
assay_imbalance_of_iterations (const AssayWorkload *workload, const AssayIterations *iterations)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  g_autofree AssayBalance *balances =
      assay_iterations_get_balances (iterations, workload, workload->threads);
  guint n = iterations->events->len;
  g_autofree char *title = assay_text_format (
      assay_ngettext ("Computation in %'u phase “%s”", "Computation in %'u phases “%s”", n), n,
      iterations->prefix);
  g_autofree char *count = assay_workload_count (workload, workload->threads);
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (workload->view));

  assay_text_add_clause (subtitle, "%s", count);
  if (iterations->misses_mpi)
    assay_text_add_clause (subtitle, "%s", _ ("may include MPI time"));
  assay_table_set_caption (table, title, subtitle->str, assay_metric_get_title (workload->metric));
  assay_table_add_text_column (table, "phase", _ ("Computation In"), ASSAY_COLUMN_HEADING);
  add_balance_columns (table, workload, ASSAY_COLUMN_DETAIL,
                       workload->has_waits ? 0 : ASSAY_COLUMN_DETAIL);
  for (guint row = 0; row <= n; row++)
    {
      guint position = row > 0 ? row - 1 : n;

      assay_table_add_row (table, position);
      put_iteration (table, workload, iterations, position);
      put_balance (table, workload, balances[position]);
    }
  return table;
}

typedef struct
{
  guint event;
  AssayEventShare share;
} Cause;

static int
compare_causes (gconstpointer a, gconstpointer b, gpointer profile)
{
  const Cause *left = a, *right = b;
  int order = assay_compare_amounts (left->share.max - left->share.mean,
                                     right->share.max - right->share.mean);

  return order != 0 ? order : assay_profile_compare_events (profile, left->event, right->event);
}

static GArray *
measure_causes (const AssayWorkload *workload)
{
  const AssayProfile *profile = workload->profile;
  g_autofree AssayEventShare *shares = assay_workload_share_events (workload);
  GArray *causes = g_array_new (FALSE, FALSE, sizeof (Cause));

  /* Waiting is an effect, and highest on the wrong threads. */
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_view_has_part (workload->view, assay_profile_event (profile, event))
        && assay_activity_is_computation (assay_profile_event (profile, event)->function->activity)
        && shares[event].max != shares[event].min)
      g_array_append_vals (causes, &(Cause){ event, shares[event] }, 1);
  g_array_sort_with_data (causes, compare_causes, (gpointer) profile);
  return causes;
}

AssayTable *
assay_imbalance_causes (const AssayWorkload *workload, guint limit)
{
  g_autoptr (GArray) causes = measure_causes (workload);
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);
  AssayUnit unit = workload->metric->program->unit;

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "excess", _ ("Max − Mean"), unit, ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "mean", _ ("Mean"), unit, 0);
  assay_table_add_number_column (table, "max", _ ("Max"), unit, 0);
  assay_table_add_number_column (table, "min", _ ("Min"), unit, 0);
  assay_table_add_number_column (table, "thread", _ ("Max On"), ASSAY_UNIT_INDEX, 0);
  for (guint i = 0; i < causes->len && (limit == 0 || i < limit); i++)
    {
      const Cause *cause = &g_array_index (causes, Cause, i);

      assay_table_add_row (table, cause->event);
      assay_table_put_event (table, workload->profile, cause->event);
      assay_table_put_number (table, cause->share.max - cause->share.mean);
      assay_table_put_number (table, cause->share.mean);
      assay_table_put_number (table, cause->share.max);
      assay_table_put_number (table, cause->share.min);
      assay_table_put_number (
          table, cause->share.busiest == G_MAXUINT ? NAN : (double) cause->share.busiest);
    }
  return table;
}

static void
add_efficiency_columns (AssayTable *table, gboolean with_short_titles, AssayColumnFlags of_waits)
{
  assay_table_add_number_column (table, "load_balance", _ ("Load Balance"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "communication",
                                 with_short_titles ? _ ("Comm.") : _ ("Communication Efficiency"),
                                 ASSAY_UNIT_PLAIN, of_waits);
  assay_table_add_number_column (table, "parallel",
                                 with_short_titles ? _ ("Parallel") : _ ("Parallel Efficiency"),
                                 ASSAY_UNIT_PLAIN, of_waits);
}

void
assay_efficiencies_add_columns (AssayTable *table, gboolean with_short_titles)
{
  add_efficiency_columns (table, with_short_titles, 0);
}

void
assay_efficiencies_put (AssayTable *table, const AssayEfficiencies *efficiencies)
{
  assay_table_put_number (table, efficiencies->load_balance);
  assay_table_put_number (table, efficiencies->communication);
  assay_table_put_number (table, efficiencies->parallel);
}

AssayTable *
assay_efficiencies_to_table (const AssayWorkload *workload, gboolean without_setup)
{
  static const char *const of_split[][2] = {
    { "mpi_load_balance", N_ ("Balance of Ranks") },
    { "mpi_communication", N_ ("MPI Comm.") },
    { "mpi_parallel", N_ ("MPI Parallel") },
    { "thread_load_balance", N_ ("Balance of Threads") },
    { "thread_communication", N_ ("Thread Comm.") },
    { "thread_parallel", N_ ("Thread Parallel") },
  };
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  AssayEfficiencies whole = assay_workload_get_efficiencies (workload, without_setup);
  double busy = assay_workload_get_device_share (workload);
  AssayEfficiencies of_ranks, of_threads;

  assay_workload_split_efficiencies (workload, without_setup, &of_ranks, &of_threads);
  add_efficiency_columns (table, FALSE,
                          assay_workload_is_plain_sum (workload) ? ASSAY_COLUMN_DETAIL : 0);
  for (guint i = 0; i < G_N_ELEMENTS (of_split); i++)
    assay_table_add_number_column (table, of_split[i][0], _ (of_split[i][1]), ASSAY_UNIT_PLAIN,
                                   assay_workload_is_hybrid (workload) ? 0 : ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "device_busy", _ ("GPUs Busy"), ASSAY_UNIT_PLAIN,
                                 isnan (busy) ? ASSAY_COLUMN_DETAIL : 0);
  assay_table_add_row (table, 0);
  assay_efficiencies_put (table, &whole);
  assay_efficiencies_put (table, &of_ranks);
  assay_efficiencies_put (table, &of_threads);
  assay_table_put_number (table, busy);
  return table;
}
