#include "assay-axis.h"
#include "support.h"

static void
assert_has_ticks (AssayAxis axis)
{
  g_assert_cmpfloat (axis.from, <, axis.to);
  g_assert_cmpfloat ((axis.to - axis.from) / axis.step, <, 100);
  g_assert_cmpfloat (fabs (axis.from) / axis.step, <, (double) G_MAXINT64);
}

static void
any_two_ends_make_an_axis (void)
{
  static const double ends[] = { -INFINITY, -1e308, -1, 0, 5e-324, 1, 1e19, 1e308, INFINITY, NAN };
  g_autoptr (AssayScene) scene = assay_scene_new (&(AssayCanvas){ 800, 600 });

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    for (guint j = i; j < G_N_ELEMENTS (ends); j++)
      {
        assert_has_ticks (assay_axis_new_exact (scene, ends[i], ends[j], ASSAY_UNIT_COUNT, 700));
        assert_has_ticks (assay_axis_new_rounded (ends[i], ends[j], ASSAY_UNIT_COUNT, 5));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (any_two_ends_make_an_axis);
  return g_test_run ();
}
