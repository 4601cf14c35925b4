#include "assay-balance-chart.h"
#include "assay-heat-map.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

#define N_MANY 20000

static const char *
describe_with_outliers (guint thread)
{
  if (thread == 7777)
    return "main 1 0/100; f 1 90; MPI_Wait() 1 10";
  return thread == 15555 ? "main 1 0/100; f 1 10; MPI_Wait() 1 90"
                         : "main 1 0/100; f 1 50; MPI_Wait() 1 50";
}

static AssayClusters *
cluster_outliers (void)
{
  return clusters_of (load_threads (N_MANY, describe_with_outliers), NULL);
}

static const char *
order_of (AssayChart *chart)
{
  GString *order = hold_bytes ("", 0);

  for (guint i = 0; i < 8; i++)
    g_string_append_printf (order, "%u",
                            assay_lineup_chart_get_thread (ASSAY_LINEUP_CHART (chart), i));
  return order->str;
}

static AssayChart *
chart_two_jobs (AssayThreadOrder order, gboolean is_by_cluster)
{
  return hold (assay_balance_chart_new (clusters_of (load_two_jobs (), NULL),
                                        (AssayLineup){ order, is_by_cluster }));
}

static void
threads_are_sorted_and_grouped (void)
{
  assert_text (order_of (chart_two_jobs (ASSAY_ORDER_THREAD, FALSE)), "01234567");
  assert_text (order_of (chart_two_jobs (ASSAY_ORDER_THREAD, TRUE)), "02461357");
  assert_text (order_of (chart_two_jobs (ASSAY_ORDER_MPI, FALSE)), "13570246");
  assert_shows (lay_out (chart_two_jobs (ASSAY_ORDER_THREAD, TRUE), 900, 400),
                "Cluster 1 · 4 ranks");
}

static void
bars_are_in_proportion (void)
{
  AssayScene *scene = lay_out (chart_two_jobs (ASSAY_ORDER_THREAD, FALSE), 900, 400);
  /* After the legend's. */
  AssayMark **computation =
      (AssayMark **) find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_BLUE)->pdata + 1;
  AssayMark **mpi = (AssayMark **) find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_ORANGE)->pdata + 1;

  g_assert_cmpfloat_with_epsilon (computation[0]->box.height, 2 * computation[1]->box.height, 1.5);
  assert_close (mpi[1]->box.y + mpi[1]->box.height, computation[1]->box.y);
  assert_close (mpi[0]->box.y, mpi[1]->box.y);
}

static void
a_range_selects_the_threads_that_stand_there (void)
{
  AssayChart *chart = chart_two_jobs (ASSAY_ORDER_THREAD, TRUE);
  g_autoptr (GArray) threads = NULL;

  assay_chart_set_selection (chart, (AssaySpan){ 5.4, 2.6 });
  threads = assay_lineup_chart_list_selected (ASSAY_LINEUP_CHART (chart));
  g_assert_cmpmem (threads->data, threads->len * sizeof (guint), ((guint[]){ 1, 3, 6 }),
                   3 * sizeof (guint));
}

static void
every_thread_is_in_one_pixel_column (void)
{
  AssayChart *chart = hold (assay_balance_chart_new (cluster_outliers (), (AssayLineup){ 0 }));

  for (int width = 300; width < 1700; width += 97)
    {
      g_autoptr (GArray) slots = assay_lineup_chart_list_slots (ASSAY_LINEUP_CHART (chart),
                                                                &(AssayBox){ 50, 0, width, 9 });
      guint next = 0;

      for (guint i = 0; i < slots->len; i++)
        {
          g_assert_cmpuint (g_array_index (slots, AssaySlot, i).first, ==, next);
          next = g_array_index (slots, AssaySlot, i).end;
        }
      g_assert_cmpuint (next, ==, N_MANY);
    }
}

static void
both_outliers_show_in_the_balance_chart (void)
{
  AssayScene *scene =
      lay_out (hold (assay_balance_chart_new (cluster_outliers (), (AssayLineup){ 0 })), 900, 400);
  const AssayMark *range = find_marks (scene, ASSAY_MARK_BAND, ASSAY_INK_BLUE)->pdata[1];
  const AssayMark *peak;
  guint n_tall = 0;

  for (guint i = 0; i < range->n_columns; i++)
    n_tall += range->bottoms[i] - range->tops[i] > 0.35 * range->box.height;
  g_assert_cmpuint (n_tall, ==, 2);
  /* The first dot is the legend's. */
  peak = find_marks (scene, ASSAY_MARK_DOT, ASSAY_INK_TEXT)->pdata[1];
  g_assert_cmpfloat_with_epsilon ((peak->box.x - range->box.x) / range->box.width, 0.39, 0.01);
}

static void
both_outliers_show_in_the_heat_map (void)
{
  AssayChart *chart =
      hold (assay_heat_map_new (cluster_outliers (), (AssayLineup){ 0 }, &(AssayQuery){ 0 }, NULL));
  AssayScene *scene = lay_out (chart, 900, 400);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  GPtrArray *cells = find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_BLUE);
  GString *outliers = hold_bytes ("", 0);

  for (guint i = 0; i < cells->len; i++)
    {
      const AssayMark *cell = cells->pdata[i];

      if (cell->box.width == 3)
        g_string_append_printf (outliers, "%s at %.2f\n",
                                cell->color.alpha > 0.5 ? "dark" : "light",
                                (cell->box.x - plot->x) / plot->width);
    }
  assert_text (outliers->str, "dark at 0.39\nlight at 0.78\n");
}

static void
values_below_zero_are_shaded_and_never_stacked (void)
{
  AssayClusters *clusters = clusters_of (load_profile ("run", "BYTES", "f 1 -10 | f 1 -40"), NULL);
  AssayScene *scene = lay_out (
      hold (assay_heat_map_new (clusters, (AssayLineup){ 0 }, &(AssayQuery){ 0 }, NULL)), 900, 300);
  GPtrArray *marks = find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_SKY);

  /* The legend's swatch, then the two threads. */
  g_assert_cmpuint (marks->len, ==, 3);
  g_assert_cmpfloat (((AssayMark *) marks->pdata[1])->color.alpha, <, 0.2);
  assert_close (((AssayMark *) marks->pdata[2])->color.alpha, 1);
  assert_shows (scene, "-40");
  assert_shows (scene, "Below 0");
  assert_contains (
      texts_of (lay_out (hold (assay_balance_chart_new (clusters, (AssayLineup){ 0 })), 900, 300)),
      "BYTES has values below 0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (threads_are_sorted_and_grouped);
  ADD_TEST (bars_are_in_proportion);
  ADD_TEST (a_range_selects_the_threads_that_stand_there);
  ADD_TEST (every_thread_is_in_one_pixel_column);
  ADD_TEST (both_outliers_show_in_the_balance_chart);
  ADD_TEST (both_outliers_show_in_the_heat_map);
  ADD_TEST (values_below_zero_are_shaded_and_never_stacked);
  return g_test_run ();
}
