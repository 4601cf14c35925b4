/* Functions, locations and stacks, and the names that are made of them. */

#include "assay-tau-names.h"
#include "support.h"

static AssayProfileBuilder *
new_builder (void)
{
  return hold_with (assay_profile_builder_new (), (GDestroyNotify) assay_profile_builder_free);
}

static const AssayProfile *
finish (AssayProfileBuilder *builder)
{
  return hold_with (assay_profile_builder_finish (builder), (GDestroyNotify) assay_profile_free);
}

/* With an event for each of TAU's names. */
static const AssayProfile *
read_names (const char *const *names)
{
  AssayProfileBuilder *builder = new_builder ();
  g_autoptr (AssayTauNames) reader = assay_tau_names_new (builder);

  for (guint i = 0; names[i] != NULL; i++)
    g_assert_cmpint (assay_tau_names_add_event (reader, names[i], NULL), ==, i);
  assay_tau_names_finish (reader);
  return finish (builder);
}

#define READ_NAMES(...) read_names ((const char *const[]){ __VA_ARGS__, NULL })

static void
a_call_path_is_classed_by_its_last_frame (void)
{
  static const struct
  {
    const char *name;
    guint depth;
    gboolean is_mpi;
    AssayEventKind kind;
  } cases[] = {
    { "MPI_Wait()", 0, TRUE, ASSAY_EVENT_TIMER },
    { "my_MPI_Wait()", 0, FALSE, ASSAY_EVENT_TIMER },
    { "main   => MPI_Wait()", 2, TRUE, ASSAY_EVENT_TIMER },
    { "main=>MPI_Wait() => poll", 3, FALSE, ASSAY_EVENT_TIMER },
    { "=> first", 0, FALSE, ASSAY_EVENT_TIMER },
    { "operator<=>(int)", 0, FALSE, ASSAY_EVENT_TIMER },
    { "[CONTEXT] main => [SAMPLE] f", 2, FALSE, ASSAY_EVENT_SAMPLE },
    { "[CONTEXT] main", 0, FALSE, ASSAY_EVENT_SAMPLE_ROLLUP },
    { "[SUMMARY] f", 0, FALSE, ASSAY_EVENT_SAMPLE_ROLLUP },
    { "[UNWIND] f", 0, FALSE, ASSAY_EVENT_SAMPLE_ROLLUP },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const AssayProfile *profile =
          profile_of (load_run ("run", hold_printf ("'%s' 1 0 1 1 0\n", cases[i].name)));
      const AssayEvent *event = assay_profile_event (profile, 0);

      g_assert_cmpuint (assay_profile_stack (profile, event->stack)->depth, ==, cases[i].depth);
      g_assert_cmpint (assay_event_is_mpi (event), ==, cases[i].is_mpi);
      g_assert_cmpint (event->function->kind, ==, cases[i].kind);
    }
}

static void
paths_share_their_functions_and_their_starts (void)
{
  const AssayProfile *profile =
      READ_NAMES ("main  => f [{/src/a.c} {12,1}-{20,1}]", "main", "f [{/src/a.c} {12,1}-{20,1}]",
                  "main  => f [{/src/a.c} {12,1}-{20,1}] => g  C", "g C");
  const AssayEvent *f = assay_profile_event (profile, 0), *g = assay_profile_event (profile, 3);

  g_assert_cmpuint (profile->stacks->len, ==, 4);
  g_assert_cmpuint (assay_profile_stack (profile, g->stack)->parent, ==, f->stack);
  g_assert_cmpuint (f->function->event, ==, 2);
  assert_text (f->function->file, "/src/a.c");
  g_assert_cmpuint (f->function->first_line, ==, 12);
  /* Whatever the spaces in its name. */
  g_assert_cmpuint (g->function->event, ==, 4);
}

static void
functions_of_one_name_differ_by_their_file (void)
{
  AssayProfileBuilder *builder = new_builder ();
  const AssayFunction *first =
      assay_profile_builder_add_function (builder, &(AssayFunction){ "init", "app", "a.c" }, NULL);

  g_assert_true (first
                 == assay_profile_builder_add_function (
                     builder, &(AssayFunction){ "init", "app", "a.c" }, NULL));
  g_assert_true (first
                 != assay_profile_builder_add_function (
                     builder, &(AssayFunction){ "init", "app", "b.c" }, NULL));
  g_assert_true (first
                 != assay_profile_builder_add_function (
                     builder, &(AssayFunction){ "init", "lib", "a.c" }, NULL));
}

/* Different names of up to five of these frames, with these between them. */
static const char *const *
make_names (guint32 seed, const char *const *frames, const char *const *arrows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GPtrArray *names = hold_with (g_ptr_array_new_null_terminated (1, NULL, TRUE),
                                (GDestroyNotify) g_ptr_array_unref);

  while (names->len < 300)
    {
      GString *name = hold_bytes ("", 0);

      for (int n = g_rand_int_range (random, 1, 6); n > 0; n--)
        g_string_append_printf (
            name, "%s%s",
            frames[g_rand_int_range (random, 0, (int) g_strv_length ((GStrv) frames))],
            n > 1 ? arrows[g_rand_int_range (random, 0, (int) g_strv_length ((GStrv) arrows))]
                  : "");
      if (*g_strstrip (name->str) != '\0'
          && !g_ptr_array_find_with_equal_func (names, name->str, g_str_equal, NULL))
        g_ptr_array_add (names, name->str);
    }
  return (const char *const *) names->pdata;
}

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
any_path_is_spelt_as_it_was_read (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      const char *const *names = make_names (seed, LIST ("a", "a b", "", "x<", "=>", "<=>"),
                                             LIST (" => ", "=>", "  =>\t"));
      const AssayProfile *profile = read_names (names);
      g_autofree gsize *sizes = assay_profile_measure_stacks (profile);

      for (guint i = 0; names[i] != NULL; i++)
        {
          guint32 stack = assay_profile_event (profile, i)->stack;

          assert_text (assay_profile_get_event_name (profile, i), names[i]);
          g_assert_cmpuint (sizes[stack], ==, stack != 0 ? strlen (names[i]) : 0);
          g_assert_cmpint (assay_profile_find_event (profile, names[i], FALSE), ==, i);
        }
    }
}

static void
paths_are_in_the_order_of_their_names (void)
{
  const char *const *names = make_names (1, LIST ("a", "ab", "a b", "B"), LIST (" => "));
  const AssayProfile *profile = read_names (names);

  for (guint a = 0; names[a] != NULL; a++)
    for (guint b = 0; names[b] != NULL; b++)
      g_assert_cmpint (CLAMP (assay_profile_compare_events (profile, a, b), -1, 1), ==,
                       (strcmp (names[a], names[b]) > 0) - (strcmp (names[a], names[b]) < 0));
}

static void
the_labels_of_paths_grow_until_they_differ (void)
{
  static const char *const labels[] = { "main => alone()",      "main => twin() a.c:1",
                                        "main => twin() a.c:2", "f() => g #1",
                                        "f() => g #2",          "loop => [SAMPLE] f b.c:7" };
  const AssayProfile *profile =
      READ_NAMES ("main => alone(int) [{a.c} {9}]", "main => twin(int) [{a.c} {1}]",
                  "main => twin(long) [{a.c} {2}]", "f(int) => g", "f(long) => g",
                  "loop [{/src/a.c} {3}] => [SAMPLE] f [{/src/b.c} {7}]");

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    assert_text (assay_profile_get_event_label (profile, i), labels[i]);
}

static guint32
add_call (AssayProfileBuilder *builder, guint32 parent, const char *name)
{
  const AssayFunction *function =
      assay_profile_builder_add_function (builder, &(AssayFunction){ name }, NULL);
  guint32 stack = assay_profile_builder_add_stack (
      builder, parent, assay_profile_builder_add_location (builder, (AssayLocation){ function }),
      NULL);

  assay_profile_builder_add_flat_event (builder, function);
  if (parent != 0)
    assay_profile_builder_add_path_event (builder, stack);
  return stack;
}

static const char *
cells_of_samples (const AssayTimeline *timeline, double from, double to)
{
  AssayTrial *trial = hold (assay_trial_new ("test"));

  assay_trial_take_profile (trial, assay_timeline_make_profile (timeline, from, to, NULL));
  return cells_of (hold (assay_view_new (trial)));
}

static void
a_range_of_timed_samples_makes_a_profile (void)
{
  AssayProfileBuilder *builder = new_builder ();
  guint32 top = add_call (builder, 0, "main"), outer = add_call (builder, top, "f");
  guint32 inner = add_call (builder, outer, "f");
  const double times[] = { 0, 10, 20, 30 }, weights[] = { 1, 2, 4, 8 };
  const guint32 stacks[] = { top, outer, inner, inner }, visited[] = { top, outer, inner };
  const AssayTrack track = { .n_samples = 4,
                             g_memdup2 (times, sizeof times),
                             g_memdup2 (weights, sizeof weights),
                             g_memdup2 (stacks, sizeof stacks),
                             .n_visited = 3,
                             g_memdup2 (visited, sizeof visited) };
  g_autoptr (AssayTimeline) timeline = NULL;

  assay_profile_builder_add_metric (builder, "TIME", NULL);
  assay_profile_builder_add_thread (builder, (AssayThreadId){ 0 }, NULL);
  timeline = assay_timeline_new (finish (builder));
  g_array_append_val (timeline->tracks, track);
  assert_text (cells_of_samples (timeline, 0, 30), "0.0.0 main: 1 1 1 15\n"
                                                   "0.0.0 f: 3 2 14 14\n"
                                                   "0.0.0 main => f: 1 2 2 14\n"
                                                   "0.0.0 main => f => f: 2 0 12 12\n");
  assert_text (cells_of_samples (timeline, 5, 20), "0.0.0 main: 0 1 0 2\n"
                                                   "0.0.0 f: 1 0 2 2\n"
                                                   "0.0.0 main => f: 1 0 2 2\n");
}

/* Each path continues an earlier one, which is seldom the one before it. */
static void
a_path_hangs_below_the_caller_that_it_names (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  const char *names[501] = { "main => operator<=>" };
  guint callers[500];
  const AssayProfile *profile;

  for (guint i = 1; i < G_N_ELEMENTS (callers); i++)
    {
      callers[i] = g_rand_int_range (random, 0, (int) i);
      names[i] = hold_printf ("%s%s%s%u", names[callers[i]], i % 3 == 0 ? "=>" : "  => ",
                              i % 5 == 0 ? "operator<=>" : "f", i);
    }
  profile = read_names (names);
  g_assert_cmpuint (profile->stacks->len, ==, G_N_ELEMENTS (callers) + 2);
  for (guint i = 1; i < G_N_ELEMENTS (callers); i++)
    {
      assert_text (assay_profile_get_event_name (profile, i), names[i]);
      g_assert_cmpuint (
          assay_profile_stack (profile, assay_profile_event (profile, i)->stack)->parent, ==,
          assay_profile_event (profile, callers[i])->stack);
    }
}

static void
a_thread_is_added_once_in_any_order (void)
{
  const gint32 nodes[] = { 1, 3, 5, 1, 3, 5, 3, 4, 9, 4, G_MININT32, 9, 5, 0 };
  AssayProfileBuilder *builder = new_builder ();
  GString *ids = hold_bytes ("", 0);
  const AssayProfile *profile;

  for (guint i = 0; i < G_N_ELEMENTS (nodes); i++)
    g_assert_cmpint (
        assay_profile_builder_add_thread (builder, (AssayThreadId){ nodes[i], 0, 10 }, NULL)
            ->id.node,
        ==, nodes[i]);
  profile = finish (builder);
  for (guint i = 0; i < profile->threads->len; i++)
    g_string_append_printf (
        ids, "%s ", hold_text (assay_thread_id_to_string (&assay_profile_thread (profile, i)->id)));
  assert_text (ids->str, "-2147483648.0.10 0.0.10 1.0.10 3.0.10 4.0.10 5.0.10 9.0.10 ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_call_path_is_classed_by_its_last_frame);
  ADD_TEST (paths_share_their_functions_and_their_starts);
  ADD_TEST (functions_of_one_name_differ_by_their_file);
  ADD_TEST (any_path_is_spelt_as_it_was_read);
  ADD_TEST (paths_are_in_the_order_of_their_names);
  ADD_TEST (the_labels_of_paths_grow_until_they_differ);
  ADD_TEST (a_range_of_timed_samples_makes_a_profile);
  ADD_TEST (a_path_hangs_below_the_caller_that_it_names);
  ADD_TEST (a_thread_is_added_once_in_any_order);
  return g_test_run ();
}
