#include "assay-thread-chart.h"
#include "support.h"

#define N_THREADS 100000

static AssayChart *
new_chart (guint n_threads, double usual, guint outlier, double outlying)
{
  g_autoptr (AssayTable) table = assay_table_new (ASSAY_KEY_THREAD);

  assay_table_add_text_column (table, "id", "Id", ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "value", "Value", ASSAY_UNIT_COUNT, ASSAY_COLUMN_RANKED);
  for (guint i = 0; i < n_threads; i++)
    {
      assay_table_add_row (table, i);
      assay_table_put_text (table, i == outlier ? "odd" : "usual");
      assay_table_put_number (table, i == outlier ? outlying : usual);
    }
  return hold (assay_thread_chart_new (table, ASSAY_INK_BLUE, NULL));
}

static double
height_at (const AssayMark *band, guint column)
{
  return band->bottoms[column] - band->tops[column];
}

static void
one_high_thread_stays_visible_among_many (void)
{
  static const guint outliers[] = { 0, 61803, N_THREADS - 1 };

  for (guint i = 0; i < G_N_ELEMENTS (outliers); i++)
    {
      AssayChart *chart = new_chart (N_THREADS, 10, outliers[i], 50);
      AssayScene *scene = lay_out (chart, 800, 340);
      const AssayMark *highest = find_marks (scene, ASSAY_MARK_BAND, ASSAY_INK_BLUE)->pdata[0];
      guint peak = find_peak (highest);
      g_autoptr (AssayScene) overlay =
          assay_chart_point (chart, scene, highest->box.x + peak + 0.5, 0);

      g_assert_cmpfloat_with_epsilon (peak, (double) outliers[i] / N_THREADS * highest->n_columns,
                                      1.5);
      assert_close (height_at (highest, peak), 5 * height_at (highest, 100));
      assert_contains (texts_of (overlay), hold_printf ("Thread %u (odd): 50\n", outliers[i]));
      assert_text (overlay->readings->str, hold_printf ("Thread %u (odd): 50", outliers[i]));
    }
}

static void
one_low_thread_stays_visible_among_many (void)
{
  AssayScene *scene = lay_out (new_chart (N_THREADS, 50, 61803, 10), 800, 340);
  const AssayMark *lowest = find_marks (scene, ASSAY_MARK_BAND, ASSAY_INK_BLUE)->pdata[1];
  double least = INFINITY;

  for (guint i = 0; i < lowest->n_columns; i++)
    least = fmin (least, height_at (lowest, i));
  assert_close (least, height_at (lowest, 100) / 5);
}

static void
zooming_in_gives_each_thread_a_bar (void)
{
  AssayChart *chart = new_chart (1000, 10, 505, 50);
  GPtrArray *boxes;

  assay_chart_set_viewport (chart, (AssaySpan){ 499.5, 509.5 });
  boxes = find_marks (lay_out (chart, 800, 340), ASSAY_MARK_BOX, ASSAY_INK_BLUE);
  /* The first is the legend's. */
  g_assert_cmpuint (boxes->len, ==, 1 + 10);
  assert_close (((const AssayMark *) boxes->pdata[1 + 5])->box.height,
                5 * ((const AssayMark *) boxes->pdata[1])->box.height);
}

static void
says_when_no_thread_has_a_value (void)
{
  assert_shows (lay_out (new_chart (3, NAN, 0, INFINITY), 800, 340), "No thread has a value");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (one_high_thread_stays_visible_among_many);
  ADD_TEST (one_low_thread_stays_visible_among_many);
  ADD_TEST (zooming_in_gives_each_thread_a_bar);
  ADD_TEST (says_when_no_thread_has_a_value);
  return g_test_run ();
}
