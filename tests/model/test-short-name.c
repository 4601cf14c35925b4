#include "assay-short-name.h"
#include "support.h"

static void
shortens_names (void)
{
  static const char *const cases[][2] = {
    { "int main(int, char **) C [{mdrun.c} {56,1}-{516,1}]", "main()" },
    { "ADD [{add.f} {4,7}-{34,9}]", "ADD" },
    { "f [{/a/b/x.c} {1,2}]", "f [{x.c} {1,2}]" },
    { "f [{/a (copy)/x.c} {1,2}]", "f [{x.c} {1,2}]" },
    { "[OPENMP] OpenMP_BARRIER ", "BARRIER" },
    { "a(int)   => b [{b.f} {1}] => c(x)", "a() => b => c()" },
    { "(anonymous namespace)::f(int)", "(anonymous namespace)::f()" },
    { "v<int>::f<std::map<long, double>>(int)", "v<int>::f<…>()" },
    { "f(int) [THROTTLED]", "f() [THROTTLED]" },
    { "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (hold_text (assay_name_shorten (cases[i][0])), cases[i][1]);
}

static void
strips_the_position_of_every_frame (void)
{
  assert_text (hold_text (assay_name_strip_position (
                   "a(int)  C [{a.c} {1,1}-{9,1}] => b [{b.c} {5}] [THROTTLED]")),
               "a(int) C => b [THROTTLED]");
}

static void
labels_grow_until_they_differ (void)
{
  static const char *const cases[][2] = {
    { "alone(int) [{a.c} {1,1}-{2,1}]", "alone()" },
    { "twin(int) [{/src/a.c} {10,1}-{12,1}]", "twin() a.c:10" },
    { "twin(long) [{/src/a.c} {20,1}-{22,1}]", "twin() a.c:20" },
    { "overload(int)", "overload() #1" },
    { "overload(long)", "overload() #2" },
    { "lone [{/src/a.c} {3,1}]", "lone a.c:3" },
    { "[SAMPLE] f [{/src/a.c} {7}]", "[SAMPLE] f a.c:7" },
  };
  GString *lines = hold_bytes ("", 0);
  const AssayProfile *profile;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_string_append_printf (lines, "'%s' 1 0 1 1 0\n", cases[i][0]);
  profile = profile_of (load_run ("run", lines->str));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (assay_profile_get_event_label (profile, i), cases[i][1]);
}

static void
each_of_many_events_has_its_label (void)
{
  const guint n_events = 10000;
  GString *lines = hold_bytes ("", 0);
  const AssayProfile *profile;

  for (guint i = 0; i < n_events; i++)
    g_string_append_printf (lines, "'step%u(int)' 1 0 1 1 0\n", i);
  profile = profile_of (load_run ("run", lines->str));
  for (guint i = 0; i < n_events; i++)
    {
      g_autofree char *expected = g_strdup_printf ("step%u()", i);

      assert_text (assay_profile_get_event_label (profile, i), expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (shortens_names);
  ADD_TEST (strips_the_position_of_every_frame);
  ADD_TEST (labels_grow_until_they_differ);
  ADD_TEST (each_of_many_events_has_its_label);
  return g_test_run ();
}
