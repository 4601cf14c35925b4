/* Every analysis gives up when it is cancelled, wherever in its work that happens. Nothing is
 * timed: the test counts how often the work asks for the current cancellable, and cancels it at a
 * chosen one of those polls. */

#include <dlfcn.h>

#include "assay-recall.h"
#include "assay-result.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

/* Threads, events, messages and windows of samples. A loop over any of them that asks and then goes
 * on makes more polls than the steps around it do on their way out. */
#define LARGE 256
#define SMALL 16
#define MAX_LATE_POLLS 100
#define N_EARLY_TRIES 8
#define N_SPREAD_TRIES 24
/* For a model or a trend. */
#define N_RUNS 5

#define METRICS "TIME,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_L1_TCA,PAPI_L2_TCA,PAPI_L3_TCA,PAPI_FP_OPS"

static gint n_polls, fatal_poll = -1;

/* The core is linked statically, so it calls this in place of GIO's. */
GCancellable *
g_cancellable_get_current (void)
{
  static GCancellable *(*of_gio) (void);
  GCancellable *current;

  if (of_gio == NULL)
    *(void **) &of_gio = dlsym (RTLD_NEXT, "g_cancellable_get_current");
  current = of_gio ();
  /* Later polls cancel too, since the thread that made the fatal one may be held up here. */
  if (current != NULL && g_atomic_int_add (&n_polls, 1) >= fatal_poll && fatal_poll >= 0)
    g_cancellable_cancel (current);
  return current;
}

/* Thread 0 has @size more events than the others. */
static AssayView *
make_profile (guint size, guint side)
{
  GString *threads = hold_bytes ("", 0);

  for (guint thread = 0; thread < size + side; thread++)
    {
      g_string_append_printf (threads, "%smain 1 5/900 5 5 1 1 1 1; MPI_Wait() 1 20 1 1 1 1 1 1",
                              thread > 0 ? " | " : "");
      for (guint i = 0; i < 3; i++)
        g_string_append_printf (threads, "; step~%u 1 %u 9 9 1 1 1 1", i, 10 + thread % 2 * 50 + i);
      for (guint i = 0; i < (thread == 0 ? size : 1); i++)
        g_string_append_printf (threads, "; f%u 1 %u 9 9 1 1 1 1; main>f%u 1 %u 9 9 1 1 1 1", i,
                                1 + thread + side, i, 1 + thread + side);
    }
  return load_profile (hold_printf ("profile-%u-%u", size, side), METRICS, threads->str);
}

static AssayView *
make_counters (guint size, guint side)
{
  const TraceRecipe recipe = { .seed = 1 + side, .noise = 0.02 };

  return make_trace (side == 0 ? "a" : "b", recipe, { size, 100, 2, 400 },
                     { (gsize) size * (1 + side), 300, 1, 400 });
}

static AssayView *
load_trace (const char *name, const GString *script)
{
  return trace_formats[0].id != NULL ? load_view (trace_formats[0].write (name, script->str))
                                     : NULL;
}

static AssayView *
make_events (guint size, guint side)
{
  GString *script = hold_bytes ("", 0);

  for (guint thread = 0; thread < 2; thread++)
    {
      g_string_append_printf (script, "thread T%u\n", thread);
      for (guint i = 0; i < 16 * size; i++)
        g_string_append_printf (script, "%u +f %s %u -\n", 10 * i + thread,
                                thread == 0 ? ">1:8" : "<0:8", 10 * i + 5);
    }
  return load_trace (hold_printf ("events-%u-%u", size, side), script);
}

/* Each rank waits for the one before it. */
static AssayView *
make_ranks (guint size, guint side)
{
  GString *script = hold_bytes ("", 0);

  g_string_append (script, "streams 1\nfunction MPI_Send MPI\nfunction MPI_Recv MPI\n");
  for (guint rank = 0; rank < size; rank++)
    {
      guint start = 10 * rank;

      g_string_append_printf (script, "thread R%u\n0 +main ", rank);
      if (rank > 0)
        g_string_append_printf (script, "+MPI_Recv %u <%u:8 - ", start, rank - 1);
      g_string_append_printf (script, "+f0 %u - ", start + 5 + side);
      if (rank + 1 < size)
        g_string_append_printf (script, "+MPI_Send >%u:8 %u - ", rank + 1, start + 8);
      g_string_append (script, "-\n");
    }
  return load_trace (hold_printf ("ranks-%u-%u", size, side), script);
}

static AssayView *
make_lines (guint size, guint side)
{
  GString *script = hold_bytes ("", 0);

  g_string_append (script, "define main app a.c:1; define f0 app a.c:10\n");
  for (guint i = 0; i < size; i++)
    g_string_append_printf (script, "thread 1 %u; 10x2 %u main:2>f0:%u\n", 1 + i, 5 + side, 11 + i);
  return load_samples (hold_printf ("lines-%u", side), script->str);
}

/* One thread with enough call paths for each of a tree's loops to poll several times. */
static AssayView *
make_paths (guint size, guint side)
{
  GString *script = hold_bytes ("", 0);

  for (guint i = 0; i < 16 * size; i++)
    g_string_append_printf (script, "%u 1 main>f%u>g%u\n", 1 + i, i / size, i % size);
  return load_samples ("paths", script->str);
}

typedef AssayView *(*Maker) (guint size, guint side);

typedef struct
{
  const AssayAnalysis *analysis;
  AssayOutputs output;
  AssayRuleSet *rules;
  /* For each parameter that takes an event; or NULL. */
  const char *event;
  AssayView *views[N_RUNS];
  guint n_views;
} Use;

/* Phases and waits are kept with the trial, so only a new one has that work left to do. */
static gboolean
needs_new_trials (Maker make)
{
  return make == make_counters || make == make_ranks;
}

/* All the tests share the others, which take longer to make than to analyse. */
static AssayView *
get_view (Maker make, guint size, guint side)
{
  static GData *views;
  const char *key = hold_printf ("%" G_GUINTPTR_FORMAT " %u %u", (guintptr) make, size, side);
  AssayView *view = g_datalist_get_data (&views, key);

  if (view == NULL && (view = make (size, side)) != NULL && !needs_new_trials (make))
    g_datalist_set_data (&views, key, g_object_ref (view));
  return view;
}

static void
load (Use *use, Maker make, guint size)
{
  gboolean is_series =
      use->analysis == &assay_model_analysis || use->analysis == &assay_trend_analysis;

  use->n_views = is_series ? N_RUNS : 1 + (use->analysis->takes != ASSAY_TAKES_ONE);
  for (guint i = 0; i < use->n_views; i++)
    use->views[i] = get_view (make, size, i);
}

/* The table or the chart's texts; NULL after an error. Cancels at poll @fatal, unless that is -1.
 */
static const char *
try (const Use *use, int fatal, GError **error)
{
  g_autoptr (GPtrArray) parameters = assay_analysis_list_parameters (use->analysis, use->output);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_autoptr (AssayResult) result = NULL;
  g_autoptr (AssayTable) table = NULL;
  g_autoptr (AssayChart) chart = NULL;
  GString *ids = hold_bytes ("", 0);

  for (guint i = 0; i < parameters->len; i++)
    if (((const AssayParameter *) parameters->pdata[i])->type == ASSAY_PARAMETER_EVENT
        && use->event != NULL)
      assay_values_parse (values, parameters->pdata[i], use->event, NULL);
  assay_values_set_rules (values, use->rules);

  n_polls = 0;
  fatal_poll = fatal;
  result = assay_result_new (use->analysis, use->views, use->n_views, values);
  if (!assay_result_run (result, cancellable, error))
    return NULL;
  if (use->output == ASSAY_OF_CHART)
    {
      chart = assay_result_make_chart (result, cancellable, error);
      return chart != NULL ? texts_of (lay_out (chart, 900, 600)) : NULL;
    }
  table = assay_result_make_table (result, cancellable, error);
  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (assay_table_get_column (table, i)->type != ASSAY_COLUMN_LIST)
      g_string_append_printf (ids, "%s%s", ids->len > 0 ? " " : "",
                              assay_table_get_column (table, i)->id);
  return table != NULL ? rows_of (table, ids->str) : NULL;
}

/* So that the passes over a profile's threads are left to do. */
static void
forget (const Use *use)
{
  for (guint i = 0; i < use->n_views; i++)
    g_object_set_data (G_OBJECT (assay_view_get_trial (use->views[i])), ASSAY_RECALL_KEY, NULL);
}

static void
assert_gives_up (const Use *use, int fatal)
{
  g_autoptr (GError) error = NULL;

  forget (use);
  g_assert_null (try (use, fatal, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (n_polls - fatal, <, MAX_LATE_POLLS);
}

/* These go through the trial's metrics or series, and not its threads, events or samples. */
static gboolean
has_fixed_work (const Use *use)
{
  static const char *const ids[] = { "counters", "formulas", "metrics", "samples", NULL };

  return use->output == ASSAY_OF_TABLE && g_strv_contains (ids, use->analysis->id);
}

/* A tree's own polls are few, and come after the many of its ranking. */
static int
choose_poll (Maker make, int nth, int n_all)
{
  if (make == make_paths)
    return n_all - 1 - nth;
  return nth < N_EARLY_TRIES ? MIN (nth, n_all - 1)
                             : (nth - N_EARLY_TRIES + 1) * (n_all - 1) / N_SPREAD_TRIES;
}

/* Returns by how much its polls grow with the input, or -1 if it has none or does not apply. */
static int
cancel_everywhere (Use *use, Maker make)
{
  const char *whole;
  int n_small, n_all;

  load (use, make, SMALL);
  if (use->views[0] == NULL)
    return -1;
  /* An event would only narrow a tree, and not every input has this one. */
  use->event = use->analysis != &assay_tree_analysis ? "f0" : NULL;
  if (try (use, -1, NULL) == NULL)
    {
      use->event = NULL;
      if (try (use, -1, NULL) == NULL)
        return -1;
    }
  n_small = n_polls;
  load (use, make, LARGE);
  whole = try (use, -1, NULL);
  g_assert_nonnull (whole);
  /* The first use of a profile also shortens its names. */
  forget (use);
  if (!needs_new_trials (make))
    try (use, -1, NULL);
  n_all = n_polls;

  for (int i = 0; n_all > 0 && i < N_EARLY_TRIES + N_SPREAD_TRIES; i++)
    {
      if (needs_new_trials (make))
        load (use, make, LARGE);
      assert_gives_up (use, choose_poll (make, i, n_all));
      /* Nothing half done was kept with the trial. */
      if (needs_new_trials (make) || i % N_EARLY_TRIES == N_EARLY_TRIES - 1)
        assert_text (try (use, -1, NULL), whole);
    }
  return n_all > 0 ? n_all - n_small : -1;
}

static void
gives_up_when_cancelled (gconstpointer data)
{
  const AssayAnalysis *analysis = data;
  g_autoptr (AssayRuleSet) rules = assay_rule_set_new_built_in ();
  const Maker makers[] = { make_profile, make_counters, make_events,
                           analysis->needs & ASSAY_NEEDS_TIMELINE ? make_ranks : make_lines };

  if (analysis->needs & ASSAY_NEEDS_TIMELINE && trace_formats[0].id == NULL)
    {
      g_test_skip ("This build reads no event traces");
      return;
    }
  for (AssayOutputs output = ASSAY_OF_TABLE; output <= ASSAY_OF_CHART; output++)
    {
      Use use = { analysis, output, rules };
      int growth = -1;

      if (output == ASSAY_OF_TABLE ? analysis->table.make == NULL : analysis->chart.make == NULL)
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
        {
          int of_input = cancel_everywhere (&use, makers[i]);

          growth = MAX (growth, of_input);
        }
      g_assert_cmpint (growth, >=, has_fixed_work (&use) ? 0 : LARGE / 4);
      if (analysis == &assay_tree_analysis)
        g_assert_cmpint (cancel_everywhere (&use, make_paths), >=, LARGE / 4);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; assay_analyses[i] != NULL; i++)
    {
      g_autofree char *path =
          g_strconcat ("/gives_up_when_cancelled/", assay_analyses[i]->id, NULL);

      g_test_add_data_func (path, assay_analyses[i], gives_up_when_cancelled);
    }
  return g_test_run ();
}
