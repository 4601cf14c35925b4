/* The tools of a call tree, held against the same done to each stack as a string. A function is a
 * letter, and three in a row are one module. */

#include "assay-call-inversion.h"
#include "assay-call-routines.h"
#include "assay-call-tables.h"
#include "parallel.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

#define N_FUNCTIONS 9
#define N_STACKS 14
#define N_TRIALS 12
#define N_CHOICES 25

typedef struct
{
  char frames[N_FUNCTIONS + 1];
  guint weight;
} Stack;

static const char *
name_module (char function)
{
  static const char *const names[] = { "app", "libm.so.6", "libz.so" };

  return names[(function - 'a') / 3];
}

/* Without recursion, all start at "a" and call only later letters. */
static void
make_stacks (GRand *random, gboolean has_recursion, Stack stacks[N_STACKS])
{
  for (guint i = 0; i < N_STACKS; i++)
    {
      guint length = 0;

      stacks[i] = (Stack){ .weight = g_rand_int_range (random, 1, 1000) };
      for (char function = 'a'; function != 'a' + N_FUNCTIONS; function++)
        if (length == 0 || g_rand_int_range (random, 0, 5) < 2)
          stacks[i].frames[length++] =
              (char) (has_recursion ? 'a' + g_rand_int_range (random, 0, N_FUNCTIONS) : function);
    }
}

static void
append_path (GString *text, const char *frames)
{
  for (const char *frame = frames; *frame != '\0'; frame++)
    g_string_append_printf (text, frame > frames ? ">%c" : "%c", *frame);
}

static AssayView *
load_as_samples (const Stack stacks[N_STACKS])
{
  GString *script = hold_bytes ("", 0);

  for (char function = 'a'; function != 'a' + N_FUNCTIONS; function++)
    g_string_append_printf (script, "define %c /lib/%s\n", function, name_module (function));
  for (guint i = 0; i < N_STACKS; i++)
    {
      g_string_append_printf (script, "%u %u ", 1000 * (i + 1), stacks[i].weight);
      append_path (script, stacks[i].frames);
      g_string_append_c (script, '\n');
    }
  return load_samples ("run", script->str);
}

/* From a path to its AssayCallFigures. */
static GTree *
new_sums (void)
{
  return hold_with (g_tree_new_full ((GCompareDataFunc) (GCallback) strcmp, NULL, g_free, g_free),
                    (GDestroyNotify) g_tree_unref);
}

static void
add_to (GTree *sums, const char *path, gsize length, AssayCallFigures figures)
{
  g_autofree char *key = g_strndup (path, length);

  if (g_tree_lookup (sums, key) == NULL)
    g_tree_insert (sums, g_strdup (key), g_new0 (AssayCallFigures, 1));
  assay_call_figures_add (g_tree_lookup (sums, key), figures);
}

static gboolean
append_timer (gpointer path, gpointer value, gpointer text)
{
  const AssayCallFigures *figures = value;

  append_path (g_string_append (text, ((GString *) text)->len > 0 ? ";" : ""), path);
  g_string_append_printf (text, " %g %g/%g", figures->calls, figures->exclusive,
                          figures->inclusive);
  return FALSE;
}

/* As TAU writes them, with at most @depth frames in a path. */
static AssayView *
load_as_timers (const Stack stacks[N_STACKS], guint depth)
{
  GString *text = hold_bytes ("", 0);
  GTree *sums = new_sums ();

  for (const Stack *stack = stacks; stack < stacks + N_STACKS; stack++)
    for (guint end = 1; stack->frames[end - 1] != '\0'; end++)
      {
        AssayCallFigures call = { stack->weight, stack->frames[end] == '\0' ? stack->weight : 0,
                                  1 };

        add_to (sums, stack->frames + end - 1, 1, call);
        if (end > 1)
          add_to (sums, stack->frames + end - MIN (end, depth), MIN (end, depth), call);
      }
  g_tree_foreach (sums, append_timer, text);
  return load_profile ("run", "TIME", text->str);
}

static gboolean
is_listed (GStrv modules, char function)
{
  return modules != NULL && g_strv_contains ((const char *const *) modules, name_module (function));
}

/* Returns an empty one for a stack that is left out. */
static char *
reshape_plainly (const char *frames, const AssayCallTools *tools)
{
  const char *focus = tools->focus != NULL ? strchr (frames, *tools->focus) : NULL;
  const char *first = focus != NULL && !tools->is_bottom_up ? focus : frames;
  const char *end = focus != NULL && tools->is_bottom_up ? focus + 1 : strchr (frames, '\0');
  GString *path = g_string_new (NULL);

  if (tools->focus != NULL && focus == NULL)
    return g_string_free (path, FALSE);
  for (const char *frame = first; frame < end; frame++)
    if (frame == focus
        || !(is_listed (tools->hidden, *frame)
             || (is_listed (tools->folded, *frame) && path->len > 0
                 && name_module (path->str[path->len - 1]) == name_module (*frame))))
      g_string_append_c (path, *frame);
  if (path->len == 0)
    g_string_append_c (path, *frames);
  for (gsize i = 0; i < path->len && tools->collapses_recursion; i++)
    g_string_erase (path, (gssize) i, strrchr (path->str, path->str[i]) - (path->str + i));
  if (tools->is_bottom_up)
    g_strreverse (path->str);
  return g_string_free (path, FALSE);
}

static GTree *
sum_plainly (const Stack stacks[N_STACKS], const AssayCallTools *tools)
{
  GTree *sums = new_sums ();

  for (const Stack *stack = stacks; stack < stacks + N_STACKS; stack++)
    {
      g_autofree char *path = reshape_plainly (stack->frames, tools);

      for (gsize end = 1; end <= strlen (path); end++)
        add_to (sums, path, end,
                (AssayCallFigures){ stack->weight, path[end] == '\0' ? stack->weight : 0, 1 });
    }
  return sums;
}

static AssayCallTools
choose_tools (GRand *random, gboolean with_modules)
{
  AssayCallTools tools = { g_rand_boolean (random), g_rand_boolean (random) };
  g_autoptr (GStrvBuilder) hidden = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) folded = g_strv_builder_new ();

  if (g_rand_boolean (random))
    tools.focus = hold_with (
        g_strnfill (1, (char) ('a' + g_rand_int_range (random, 0, N_FUNCTIONS))), g_free);
  for (char function = 'a'; function < 'a' + N_FUNCTIONS && with_modules; function += 3)
    if (g_rand_boolean (random))
      g_strv_builder_add (g_rand_boolean (random) ? hidden : folded, name_module (function));
  tools.hidden = hold_with (g_strv_builder_end (hidden), (GDestroyNotify) g_strfreev);
  tools.folded = hold_with (g_strv_builder_end (folded), (GDestroyNotify) g_strfreev);
  return tools;
}

static AssayCallTree *
tree_with (AssayView *a, AssayView *b, AssayCallTools tools)
{
  return call_tree_of (a, b, &(AssayCallTreeOptions){ .tools = tools });
}

static AssayCallFigures
look_up (GTree *sums, const AssayCallTree *tree, guint node)
{
  g_auto (GStrv) frames = assay_call_tree_spell_path (tree, node);
  g_autofree char *path = g_strjoinv ("", frames);
  const AssayCallFigures *figures = g_tree_lookup (sums, path);

  return figures != NULL ? *figures : (AssayCallFigures){ 0 };
}

static void
assert_is_plain (const AssayCallTree *tree, guint side, const Stack stacks[N_STACKS])
{
  GTree *sums = sum_plainly (stacks, &tree->tools);
  int n_found = 0;

  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallFigures *figures = &assay_call_tree_get_node (tree, i)->sides[side];
      AssayCallFigures expected = look_up (sums, tree, i);

      g_assert_cmpfloat (figures->inclusive, ==, expected.inclusive);
      g_assert_cmpfloat (figures->exclusive, ==, expected.exclusive);
      if (tree->kind == ASSAY_KIND_SAMPLES)
        g_assert_cmpfloat (figures->calls, ==, expected.calls);
      g_assert_false (assay_call_tree_get_node (tree, i)->is_cut);
      n_found += expected.inclusive > 0;
    }
  g_assert_cmpint (n_found, ==, g_tree_nnodes (sums));
}

static void
samples_and_their_comparisons_agree_with_the_plain_way (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      Stack stacks[2][N_STACKS];
      AssayView *views[2];

      for (guint side = 0; side < 2; side++)
        {
          make_stacks (random, TRUE, stacks[side]);
          views[side] = load_as_samples (stacks[side]);
        }
      for (guint i = 0; i < N_CHOICES; i++)
        {
          AssayCallTree *tree =
              tree_with (views[0], i % 2 ? views[1] : NULL, choose_tools (random, TRUE));

          for (guint side = 0; side <= i % 2; side++)
            assert_is_plain (tree, side, stacks[side]);
        }
    }
}

/* Each node is what the whole paths give, and one that is not cut has all its children. */
static void
assert_is_true_as_far_as_it_goes (const AssayCallTree *tree, const Stack stacks[N_STACKS])
{
  GTree *sums = sum_plainly (stacks, &tree->tools);
  double whole = 0;

  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);
      double parts = node->sides[0].exclusive;

      g_assert_cmpfloat (node->sides[0].inclusive, ==, look_up (sums, tree, i).inclusive);
      for (guint child = i + 1; child < node->end;
           child = assay_call_tree_get_node (tree, child)->end)
        parts += assay_call_tree_get_node (tree, child)->sides[0].inclusive;
      if (!node->is_cut)
        {
          g_assert_cmpfloat (node->sides[0].exclusive, ==, look_up (sums, tree, i).exclusive);
          g_assert_cmpfloat (parts, ==, node->sides[0].inclusive);
        }
      whole += node->depth == 0 ? node->sides[0].inclusive : 0;
    }
  for (guint i = 0; i < N_STACKS; i++)
    if (tree->tools.focus == NULL || strchr (stacks[i].frames, *tree->tools.focus) != NULL)
      whole -= stacks[i].weight;
  g_assert_cmpfloat (whole, ==, 0);
}

static void
timers_agree_with_the_plain_way_at_every_depth (void)
{
  static const guint depths[] = { 2, 3, 4, N_FUNCTIONS };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint trial = 0; trial < 2 * N_TRIALS; trial++)
    {
      Stack stacks[N_STACKS];
      AssayView *view;

      make_stacks (random, FALSE, stacks);
      view = load_as_timers (stacks, depths[trial % G_N_ELEMENTS (depths)]);
      for (guint i = 0; i < N_CHOICES; i++)
        assert_is_true_as_far_as_it_goes (tree_with (view, NULL, choose_tools (random, FALSE)),
                                          stacks);
    }
}

static const char *
rows_with (AssayView *view, AssayCallTools tools, const char *columns)
{
  return rows_of_tree (tree_with (view, NULL, tools), columns);
}

#define CUT_RUN                                                                                    \
  "main 1 1/100; a 1 9/69; b 1 10/30; MPI_Send() 5 30/80; MPI_Wait() 5 50; main>a 1 9/69;"         \
  "main>b 1 10/30; a>MPI_Send() 3 20/60; b>MPI_Send() 2 10/20; MPI_Send()>MPI_Wait() 5 50"

static void
a_focus_gets_past_a_cut (void)
{
  AssayView *view = load_profile ("run", "TIME", CUT_RUN);

  assert_text (
      rows_with (view, (AssayCallTools){ .focus = "send" }, "event inclusive exclusive calls cut"),
      "MPI_Send() 80 30 5 0\nMPI_Wait() 50 50 5 0\n");
}

static void
a_cut_within_a_hidden_or_folded_module_loses_nothing (void)
{
  AssayView *view = load_profile ("run", "TIME", CUT_RUN);
  char *mpi[] = { "MPI", NULL };

  assert_text (
      rows_with (view, (AssayCallTools){ .hidden = mpi }, "event inclusive exclusive calls cut"),
      "main 100 1 1 0\na 69 69 1 0\nb 30 30 1 0\n");
  assert_text (rows_with (view, (AssayCallTools){ .folded = mpi }, "event exclusive calls cut"),
               "main 1 1 0\na 9 1 0\nMPI_Send() 60 3 0\nb 10 1 0\nMPI_Send() 20 2 0\n");
}

static void
a_cut_recursion_counts_once (void)
{
  AssayView *view =
      load_profile ("run", "TIME", "main 1 1/100; f 7 99/99; main>f 1 9/99; f>f 6 90/90");

  assert_text (rows_with (view, (AssayCallTools){ .collapses_recursion = TRUE, .focus = "f" },
                          "event inclusive exclusive calls cut"),
               "f 99 99 7 0\n");
  assert_contains (rows_with (view, (AssayCallTools){ .is_bottom_up = TRUE, .focus = "f" },
                              "depth event inclusive"),
                   "0 f 99\n1 main 99\n");
}

static void
throttled_callees_leave_their_caller_as_it_is (void)
{
  AssayView *view = load_profile ("run", "TIME", "main 1 2/10; a 1 15; main>a 1 15");

  assert_text (rows_with (view, (AssayCallTools){ .collapses_recursion = TRUE },
                          "event inclusive exclusive"),
               "main 10 2\na 15 15\n");
}

static void
a_module_goes_by_the_start_of_its_name (void)
{
  AssayView *view =
      load_samples ("run", "define f libc.so.6; define g libcrypto.so; 10 5 main>f>g");
  g_autoptr (GError) error = NULL;

  assert_text (
      rows_with (view, (AssayCallTools){ .hidden = (char *[]){ "libc", NULL } }, "event module"),
      "main app\ng libcrypto.so\n");
  assay_call_tree_check_tools (
      tree_with (view, NULL, (AssayCallTools){ .folded = (char *[]){ "lib", NULL } }), &error);
  assert_text (error->message,
               "This tree has no module “lib”. It has app, libc.so.6, libcrypto.so");
}

static void
a_large_bottom_up_tree_keeps_its_largest_callers (void)
{
  AssayCallPaths *sides[2] = { assay_call_paths_new_empty (20) };

  for (guint root = 0; root < 2; root++)
    {
      AssayPathNode *node = &sides[0]->top;

      for (guint depth = 0; depth < 10; depth++)
        node = assay_call_paths_add_node (sides[0], node, 10 * root + depth);
      node->figures.exclusive = root == 0 ? 1 : 100;
    }
  g_assert_false (assay_call_paths_invert (sides, 20, 9));
  g_assert_cmpuint (sides[0]->n_nodes, ==, 2 + 9);
  for (guint i = 0; i < sides[0]->n_nodes; i++)
    g_assert_cmpint (sides[0]->nodes[i].is_cut, ==, sides[0]->nodes[i].figures.inclusive == 1);
  assay_call_paths_free (sides[0]);
}

static const char *
summary_of (const AssayCallTree *tree, const char *text)
{
  AssayCallSearch *search =
      hold_with (assay_call_search_new (tree, text), (GDestroyNotify) assay_call_search_free);

  return search->summary;
}

static void
a_search_counts_a_recursion_once_in_either_direction (void)
{
  AssayView *a = load_samples ("a", "100 30 main>fib>fib>add; 200 10 main>fib; 300 60 main>add");
  AssayView *b = load_samples ("b", "100 10 main>fib; 300 40 main");

  assert_text (summary_of (call_tree_of (a, NULL, NULL), "FIB"), "“FIB”: 40.0 µs (40.0 %)");
  assert_text (summary_of (tree_with (a, NULL, (AssayCallTools){ .is_bottom_up = TRUE }), "fib"),
               "“fib”: 40.0 µs (40.0 %)");
  assert_text (summary_of (call_tree_of (a, b, NULL), "fib"),
               "“fib”: 40.0 µs (40.0 %) in A, 10.0 µs (20.0 %) in B");
  assert_text (summary_of (call_tree_of (load_profile ("cut", "TIME", CUT_RUN), NULL, NULL), "b"),
               "“b”: at least 30.0 µs (30.0 %)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (samples_and_their_comparisons_agree_with_the_plain_way);
  ADD_TEST (timers_agree_with_the_plain_way_at_every_depth);
  ADD_TEST (a_focus_gets_past_a_cut);
  ADD_TEST (a_cut_within_a_hidden_or_folded_module_loses_nothing);
  ADD_TEST (a_cut_recursion_counts_once);
  ADD_TEST (throttled_callees_leave_their_caller_as_it_is);
  ADD_TEST (a_module_goes_by_the_start_of_its_name);
  ADD_TEST (a_large_bottom_up_tree_keeps_its_largest_callers);
  ADD_TEST (a_search_counts_a_recursion_once_in_either_direction);
  return g_test_run ();
}
