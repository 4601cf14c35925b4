#include "assay-short-name.h"
#include "support.h"

static void
assert_shortened (const char *const cases[][2], guint n_cases)
{
  for (guint i = 0; i < n_cases; i++)
    assert_text (hold_text (assay_name_shorten (cases[i][0])), cases[i][1]);
}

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
    { "W::go(int) const::{lambda(int, int)#1}::operator()(int)",
      "W::go(int) const::{lambda(int, int)#1}::operator()()" },
    { "<app::Table as core::hash::Hash>::hash", "<app::Table as core::hash::Hash>::hash" },
    { "os.(*File).Read", "os.(*File).Read" },
    { "sync.Once[go.shape.func() int].f", "sync.Once[go.shape.func() int].f" },
    { "T &V::operator[](int)", "V::operator[]()" },
    { "block (2 levels) in rank", "block (2 levels) in rank" },
    { "app::main::hd5998e9d09b507fc", "app::main" },
    { "f(int) [THROTTLED]", "f() [THROTTLED]" },
    { "", "" },
  };

  assert_shortened (cases, G_N_ELEMENTS (cases));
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

static void
drops_return_types_and_no_other_words (void)
{
  static const char *const cases[][2] = {
    { "void f()", "f()" },
    { "static const char *Mesh::name(int) const", "Mesh::name()" },
    { "std::map<int, long> &ns::get(int)", "ns::get()" },
    { "bool operator<(A, A)", "operator<()" },
    { "Grid::operator double(void)", "Grid::operator double()" },
    { "[SAMPLE] double dot(int)", "[SAMPLE] dot()" },
    { "Loop: int main(int) [{a.c} {3,1}]", "Loop: main()" },
    { "Read input()", "Read input()" },
    { "!$omp critical(name) @a.c:9", "!$omp critical(name) @a.c:9" },
  };

  assert_shortened (cases, G_N_ELEMENTS (cases));
}

static void
an_openmp_region_keeps_its_kind_and_place (void)
{
  static const char *const cases[][2] = {
    { "parallelfor (loop body) [OpenMP location: file:/src/a.c <20, 29>]",
      "parallelfor (loop body) a.c:20" },
    { "OpenMP_Parallel_Region relax(double*) [{/a.cpp} {9, 0}]", "Parallel_Region relax()" },
    { "for (barrier enter/exit) [OpenMP location: file:b.f <7, 9>]",
      "for (barrier enter/exit) b.f:7" },
  };

  assert_shortened (cases, G_N_ELEMENTS (cases));
}

static void
demangles_cxx_and_rust (void)
{
  static const char *const cases[][2] = {
    { "_ZN4Mesh6refineEi", "Mesh::refine" },
    { "_Z4axpyIdEvPT_", "axpy<double>" },
    { "main => [SAMPLE] _Z5solvev", "main => [SAMPLE] solve" },
    { "_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write" },
    { "_RNvC5crate4main", "crate::main" },
    { "_Zebra", "_Zebra" },
    { "grid_Z5solvev", "grid_Z5solvev" },
  };

  assert_shortened (cases, G_N_ELEMENTS (cases));
}

/* Each further argument is a template of the one before, twice. */
static const char *
mangle_doubling (guint n_doublings)
{
  GString *symbol = hold_bytes ("_Z1fI1AIiiE", -1);

  for (guint i = 1; i <= n_doublings; i++)
    {
      char before = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[i];

      g_string_append_printf (symbol, "S0_IS%c_S%c_E", before, before);
    }
  return g_string_append (symbol, "Evv")->str;
}

static void
a_name_that_blows_up_stays_mangled (void)
{
  assert_text (hold_text (assay_name_shorten (mangle_doubling (3))), "f<…>");
  assert_text (hold_text (assay_name_shorten (mangle_doubling (35))), mangle_doubling (35));
}

static void
only_the_label_is_demangled (void)
{
  const AssayProfile *profile =
      profile_of (load_run ("run", "'_Z1fi' 1 0 1 1 0\n'_Z1fd' 1 0 1 1 0\n"));

  assert_text (assay_profile_get_event_name (profile, 0), "_Z1fi");
  assert_text (assay_profile_get_event_label (profile, 0), "f #1");
  assert_text (assay_profile_get_event_label (profile, 1), "f #2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (shortens_names);
  ADD_TEST (strips_the_position_of_every_frame);
  ADD_TEST (labels_grow_until_they_differ);
  ADD_TEST (each_of_many_events_has_its_label);
  ADD_TEST (drops_return_types_and_no_other_words);
  ADD_TEST (an_openmp_region_keeps_its_kind_and_place);
  ADD_TEST (demangles_cxx_and_rust);
  ADD_TEST (a_name_that_blows_up_stays_mangled);
  ADD_TEST (only_the_label_is_demangled);
  return g_test_run ();
}
