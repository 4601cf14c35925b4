#include "assay-bar-chart.h"
#include "support.h"

/* The box of the bar that lies in a hotspot. */
static const AssayBox *
find_bar (const AssayScene *scene, guint side, gsize key, AssayInk ink)
{
  GPtrArray *marks = find_marks (scene, ASSAY_MARK_BOX, ink);

  for (guint i = 0; i < marks->len; i++)
    {
      const AssayBox *box = &((const AssayMark *) marks->pdata[i])->box;
      const AssayHotspot *hotspot =
          assay_scene_find_hotspot (scene, box->x + box->width / 2, box->y + box->height / 2);

      if (hotspot != NULL && hotspot->side == side && hotspot->key == key)
        return box;
    }
  g_error ("Side %u has no bar for event %zu", side, key);
}

static void
bars_are_as_long_as_their_values_and_coloured_by_kind (void)
{
  AssayView *view = load_run ("run", "'MPI_Wait()' 1 0 20 20 0\n'f(int)' 1 0 80 80 0\n");
  AssayScene *scene = lay_out (hold (assay_bar_chart_new (rank (view, .limit = 0))), 800, 300);
  const AssayBox *small = find_bar (scene, 0, 0, ASSAY_INK_ORANGE);
  const AssayBox *large = find_bar (scene, 0, 1, ASSAY_INK_BLUE);

  g_assert_cmpfloat_with_epsilon (large->width, 4 * small->width, 1);
  g_assert_cmpfloat (large->y, <, small->y);
  assert_shows (scene, "f()");
  assert_text (assay_scene_find_hotspot (scene, large->x, large->y)->tooltip, "f(int)\n80.0 µs");
  g_assert_null (assay_scene_find_hotspot (scene, 1, 1));
}

static void
both_sides_share_a_scale (void)
{
  AssayComparison *comparison = compare (load_run ("a", "'a_much_longer_name' 1 0 1000 1 0\n"),
                                         load_run ("b", "'f' 1 0 100 1 0\n"), .limit = 0);
  AssayScene *scene = lay_out (hold (assay_bar_chart_new_comparison (comparison)), 1100, 300);
  const AssayBox *of_a = find_bar (scene, 0, 0, ASSAY_INK_BLUE);
  const AssayBox *of_b = find_bar (scene, 1, 0, ASSAY_INK_BLUE);

  g_assert_cmpfloat_with_epsilon (of_a->width, 10 * of_b->width, 1);
  g_assert_cmpfloat (of_a->x + of_a->width, <, of_b->x);
}

static void
a_negative_bar_points_left (void)
{
  AssayView *view = load_ppk ("run.ppk", PPK_HEADER "1 'TIME' | 0 | 2 'up' 0 'down' 0 | 0 | 1 | "
                                                    "0 0 0; 2; 0 1. 0. 8. 8.; 1 1. 0. -4. 4.; 0");
  AssayScene *scene = lay_out (hold (assay_bar_chart_new (rank (view, .limit = 0))), 800, 300);
  const AssayBox *down = find_bar (scene, 0, 1, ASSAY_INK_BLUE);

  assert_close (down->x + down->width, find_bar (scene, 0, 0, ASSAY_INK_BLUE)->x);
}

static void
rows_without_room_are_counted (void)
{
  GString *lines = hold_bytes ("", 0);
  AssayScene *scene;

  for (guint i = 1; i <= 50; i++)
    g_string_append_printf (lines, "'f%u' 1 0 %u 1 0\n", i, i);
  scene = lay_out (hold (assay_bar_chart_new (rank (load_run ("run", lines->str), .limit = 0))),
                   800, 300);
  assert_shows (scene, "f50");
  assert_contains (texts_of (scene), hold_printf ("\nand %u more\n", 50 - scene->hotspots->len));
}

static void
the_bars_of_two_sides_keep_most_of_the_width (void)
{
  AssayView *view = load_run ("a", "'a_name_of_some_length' 1 0 1000 1 0\n");
  AssayChart *chart = hold (assay_bar_chart_new_comparison (compare (view, view, .limit = 0)));

  for (int width = 700; width < 1700; width += 100)
    {
      AssayScene *scene = lay_out (chart, width, 300);

      g_assert_cmpfloat (2 * find_bar (scene, 0, 0, ASSAY_INK_BLUE)->width, >, 0.55 * width);
      assert_shows (scene, "a_name_of_some_length");
    }
}

static void
one_colour_has_no_legend (void)
{
  AssayView *view = load_run ("run", "'MPI_Wait()' 1 0 20 20 0\n'f' 1 0 80 80 0\n");

  assert_shows (lay_out (hold (assay_bar_chart_new (rank (view, .limit = 2))), 800, 300), "Work");
  assert_lacks (texts_of (lay_out (hold (assay_bar_chart_new (rank (view, .limit = 1))), 800, 300)),
                "Work");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (bars_are_as_long_as_their_values_and_coloured_by_kind);
  ADD_TEST (both_sides_share_a_scale);
  ADD_TEST (a_negative_bar_points_left);
  ADD_TEST (rows_without_room_are_counted);
  ADD_TEST (the_bars_of_two_sides_keep_most_of_the_width);
  ADD_TEST (one_colour_has_no_legend);
  return g_test_run ();
}
