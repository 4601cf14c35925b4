#include <math.h>

#include "assay-flame-chart.h"
#include "parallel.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

#define RUN "main 1 10/100; a 1 10/60; b 1 30; c 1 50; main>a 1 10/60; main>b 1 30; main>a>c 1 50"

static AssayChart *
chart_run (const char *threads)
{
  return hold (
      assay_flame_chart_new (call_tree_of (load_profile ("run", "TIME", threads), NULL, NULL)));
}

/* "NODE: FROM-TO" in hundredths of the plot. */
static const char *
boxes_of (AssayChart *chart)
{
  AssayScene *scene = lay_out (chart, 1032, 300);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < scene->hotspots->len; i++)
    {
      const AssayHotspot *spot = &g_array_index (scene->hotspots, AssayHotspot, i);

      g_string_append_printf (text, "%zu: %.0f-%.0f\n", spot->key,
                              100 * (spot->box.x - plot->x) / plot->width,
                              100 * (spot->box.x + spot->box.width - plot->x) / plot->width);
    }
  return text->str;
}

static void
a_node_is_as_wide_as_its_time (void)
{
  assert_text (boxes_of (chart_run (RUN)), "0: 0-100\n1: 0-60\n2: 0-50\n3: 60-90\n");
}

static void
zooming_to_a_node_fills_the_width (void)
{
  AssayChart *chart = chart_run (RUN);

  assay_chart_set_viewport (chart, assay_flame_chart_get_span (ASSAY_FLAME_CHART (chart), 3));
  assert_text (boxes_of (chart), "0: 0-100\n3: 0-100\n");
}

static void
callees_never_overflow_their_caller (void)
{
  assert_text (boxes_of (chart_run ("main 1 0/10; a 1 15; b 1 5; main>a 1 15; main>b 1 5")),
               "0: 0-100\n1: 0-75\n2: 75-100\n");
}

static void
a_search_counts_nested_matches_once (void)
{
  AssayChart *chart = chart_run (RUN);

  assay_flame_chart_search (ASSAY_FLAME_CHART (chart), "A");
  assert_shows (lay_out (chart, 900, 300), "“A”: 100 µs (100.0 %)");
  /* The legend's, main and a. */
  g_assert_cmpuint (find_marks (lay_out (chart, 900, 300), ASSAY_MARK_BOX, ASSAY_INK_PURPLE)->len,
                    ==, 3);
}

static void
the_largest_modules_have_a_colour_each (void)
{
  AssayView *view = load_samples (
      "run", "define f libm.so; define g libz.so; 10 1 main; 20 5 main>f; 30 3 main>g");
  AssayChart *chart = hold (assay_flame_chart_new (
      call_tree_of (view, NULL, &(AssayCallTreeOptions){ .tools.focus = "g" })));

  assay_flame_chart_colour_by_module (ASSAY_FLAME_CHART (chart), TRUE);
  /* The second colour, as without the focus. */
  g_assert_cmpuint (find_marks (lay_out (chart, 900, 300), ASSAY_MARK_BOX, ASSAY_INK_ORANGE)->len,
                    ==, 2);
  assert_shows (lay_out (chart, 900, 300), "libz.so");
  assert_lacks (texts_of (lay_out (chart, 900, 300)), "libm.so");
  assert_contains (texts_of (lay_out (chart, 900, 300)), "focus on g");
}

static void
frames_that_share_a_pixel_are_one_box_and_show_a_match (void)
{
  GString *script = hold_bytes ("1 100000 main>large", -1);
  AssayChart *chart;

  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (script, ";%u 1 main>f%u>g%u", 200000 + i, i, i);
  chart =
      hold (assay_flame_chart_new (call_tree_of (load_samples ("run", script->str), NULL, NULL)));
  assay_flame_chart_search (ASSAY_FLAME_CHART (chart), "g1234");
  g_assert_cmpuint (find_marks (lay_out (chart, 900, 300), ASSAY_MARK_BOX, ASSAY_INK_BLUE)->len, <,
                    30);
  g_assert_cmpuint (find_marks (lay_out (chart, 900, 300), ASSAY_MARK_BOX, ASSAY_INK_PURPLE)->len,
                    ==, 1 + 1);
  assay_chart_set_viewport (chart, (AssaySpan){ 101990, 102000 });
  assert_shows (lay_out (chart, 900, 300), "f990\ng990");
}

static void
a_comparison_is_coloured_by_the_difference (void)
{
  AssayCallTree *tree = call_tree_of (
      load_profile ("a", "TIME", RUN),
      load_profile (
          "b", "TIME",
          "main 1 10/100; a 1 10/30; b 1 60; c 1 20; main>a 1 10/30; main>b 1 60; main>a>c 1 20"),
      NULL);
  AssayScene *scene = lay_out (hold (assay_flame_chart_new (tree)), 900, 300);

  g_assert_cmpuint (find_marks (scene, ASSAY_MARK_BOX, assay_ink_for_change (1))->len, ==, 1 + 1);
  g_assert_cmpuint (find_marks (scene, ASSAY_MARK_BOX, assay_ink_for_change (-1))->len, ==, 1 + 2);
}

static void
the_end_of_a_deep_path_comes_into_sight (void)
{
  GString *path = hold_bytes ("main 1 0/5; main", -1);

  for (guint depth = 1; depth <= 500; depth++)
    g_string_append_printf (path, ">f%u", depth);
  assert_shows (lay_out (chart_run (g_string_append (path, " 1 5")->str), 900, 300), "f500");
}

static void
the_top_frame_stays_when_levels_fold (void)
{
  GString *events = hold_bytes ("f0 1 1/40", -1), *path = hold_bytes ("f0", -1);
  AssayChart *chart;

  for (guint i = 1; i < 40; i++)
    {
      g_string_append_printf (path, ">f%u", i);
      g_string_append_printf (events, "; f%u 1 1/%u; %s 1 1/%u", i, 40 - i, path->str, 40 - i);
    }
  chart = chart_run (events->str);
  assay_chart_set_viewport (chart, assay_flame_chart_get_span (ASSAY_FLAME_CHART (chart), 20));
  assert_shows (lay_out (chart, 1000, 300), "f0\nf20\nf21");
  assert_contains (texts_of (lay_out (chart, 1000, 300)), "\n19 levels folded below the top");
}

static void
a_narrow_frame_has_the_start_of_its_own_name (void)
{
  const char *texts =
      texts_of (lay_out (chart_run ("main 1 0/1000; solver::precondition 1 60; tiny_one 1 20;"
                                    "main>solver::precondition 1 60; main>tiny_one 1 20"),
                         1032, 300));

  assert_contains (texts, "\nprec");
  assert_lacks (texts, "tiny");
}

static void
a_scope_within_template_arguments_stays (void)
{
  g_autoptr (AssayScene) scene = assay_scene_new (&(AssayCanvas){ 200, 100 });

  assay_scene_add_routine (scene, "a_long_namespace::f<x::y>", &(AssayBox){ 0, 0, 90, 20 });
  assert_shows (scene, "f<x::y>");
}

static void
a_package_gives_way_to_the_function (void)
{
  g_autoptr (AssayScene) scene = assay_scene_new (&(AssayCanvas){ 200, 100 });

  assay_scene_add_routine (scene, "cmd/compile/internal/ssa.regalloc",
                           &(AssayBox){ 0, 0, 120, 20 });
  assay_scene_add_routine (scene, "java.util.concurrent.Executor.run",
                           &(AssayBox){ 0, 0, 120, 20 });
  assert_shows (scene, "ssa.regalloc\nrun");
}

static void
values_below_zero_are_refused_with_the_cause (void)
{
  static const char *const runs[] = { "main 1 -1/-3; f 1 -2; main>f 1 -2",
                                      "main 1 4/2; f 1 -2; main>f 1 -2" };

  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      AssayCallTree *tree = call_tree_of (load_profile ("run", "BYTES", runs[i]), NULL, NULL);

      assert_shows (lay_out (hold (assay_flame_chart_new (tree)), 900, 300),
                    "BYTES has values below 0, which this chart cannot stack");
    }
}

/* a and b both call c, which spends half in d and a quarter in e. */
static void
a_call_graph_goes_on_with_estimates (void)
{
  AssayView *view = load_view (scratch_write (
      "callgrind.out", "# callgrind format\nevents: Ir\n"
                       "fn=main\n1 0\ncfn=a\ncalls=1 1\n1 60\ncfn=b\ncalls=1 1\n1 40\n"
                       "fn=a\n1 0\ncfn=c\ncalls=1 1\n1 60\n"
                       "fn=b\n1 20\ncfn=c\ncalls=1 1\n1 20\n"
                       "fn=c\n1 20\ncfn=d\ncalls=2 1\n1 40\ncfn=e\ncalls=2 1\n1 20\n"
                       "fn=d\n1 40\nfn=e\n1 20\n"));
  AssayChart *chart = hold (assay_flame_chart_new (call_tree_of (view, NULL, NULL)));
  AssayScene *scene = lay_out (chart, 1032, 300);

  assert_text (boxes_of (chart), "0: 0-100\n1: 0-60\n2: 0-60\n3: 60-100\n4: 60-80\n"
                                 "2: 0-30\n2: 30-45\n4: 60-70\n4: 70-75\n");
  assert_shows (scene, "Estimated");
  assert_contains (hold_text (assay_scene_dup_tooltip (
                       scene, &g_array_index (scene->hotspots, AssayHotspot, 5))),
                   "d\nAbout 30, if");
  assert_lacks (texts_of (lay_out (chart_run (RUN), 1032, 300)), "Estimated");
}

/* As WCAG defines it, of @color painted over @ground. */
static double
get_luminance (AssayColor color, AssayColor ground)
{
  const double over[] = { color.red, color.green, color.blue },
               under[] = { ground.red, ground.green, ground.blue },
               weights[] = { 0.2126, 0.7152, 0.0722 };
  double sum = 0;

  for (guint i = 0; i < 3; i++)
    sum += weights[i] * pow ((under[i] + color.alpha * (over[i] - under[i]) + 0.055) / 1.055, 2.4);
  return sum;
}

static void
a_name_can_be_read_on_the_strongest_colour (void)
{
  AssayChart *chart = hold (assay_flame_chart_new (
      call_tree_of (load_profile ("a", "TIME", RUN),
                    load_profile ("b", "TIME", "main 1 1/2; a 1 1; main>a 1 1"), NULL)));

  for (int dark = FALSE; dark <= TRUE; dark++)
    {
      AssayScene *scene = hold_with (assay_chart_lay_out (chart, &(AssayCanvas){ 900, 300, dark }),
                                     (GDestroyNotify) assay_scene_free);
      GPtrArray *boxes = find_marks (scene, ASSAY_MARK_BOX, assay_ink_for_change (-1));
      AssayColor ground = assay_ink_get_color (ASSAY_INK_BACKGROUND, dark, 1);
      double text = get_luminance (assay_ink_get_color (ASSAY_INK_TEXT, dark, 1), ground) + 0.05;

      g_assert_cmpuint (boxes->len, >, 1);
      for (guint i = 0; i < boxes->len; i++)
        {
          double fill = get_luminance (((AssayMark *) boxes->pdata[i])->color, ground) + 0.05;

          g_assert_cmpfloat (fmax (text / fill, fill / text), >=, 4);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_node_is_as_wide_as_its_time);
  ADD_TEST (zooming_to_a_node_fills_the_width);
  ADD_TEST (callees_never_overflow_their_caller);
  ADD_TEST (a_search_counts_nested_matches_once);
  ADD_TEST (the_largest_modules_have_a_colour_each);
  ADD_TEST (frames_that_share_a_pixel_are_one_box_and_show_a_match);
  ADD_TEST (a_comparison_is_coloured_by_the_difference);
  ADD_TEST (the_end_of_a_deep_path_comes_into_sight);
  ADD_TEST (the_top_frame_stays_when_levels_fold);
  ADD_TEST (a_narrow_frame_has_the_start_of_its_own_name);
  ADD_TEST (a_scope_within_template_arguments_stays);
  ADD_TEST (a_package_gives_way_to_the_function);
  ADD_TEST (values_below_zero_are_refused_with_the_cause);
  ADD_TEST (a_call_graph_goes_on_with_estimates);
  ADD_TEST (a_name_can_be_read_on_the_strongest_colour);
  return g_test_run ();
}
