#include "every-kind.h"

#include "assay-window-actions.h"
#include "copies.h"
#include "driver.h"
#include "libraries.h"
#include "nights.h"
#include "parallel.h"
#include "samples.h"
#include "specimens.h"

#define TRACE(middle, end)                                                                         \
  "function main APP\n function solve APP\n function MPI_Recv MPI\n function MPI_Send MPI\n "      \
  "counter PAPI_TOT_INS\n"                                                                         \
  "thread 'Rank 0'\n 0 +main PAPI_TOT_INS=0 +solve " middle " - +MPI_Send >1:64 - " end            \
  " PAPI_TOT_INS=9000000 -\n"                                                                      \
  "thread 'Rank 1'\n 0 +main +MPI_Recv 720000 <0:64 - " end " -\n"

const char *const all_pages[] = {
  "overview",
  "events",
  "call-tree",
  "source",
  "threads/balance",
  "threads/causes",
  "threads/heat-map",
  "threads/correlation",
  "threads/phases",
  "user-events",
  "counters",
  "power",
  "findings",
  "timeline",
  "waits",
  "messages",
  "second-trial",
  "trend",
  "trials",
  "scaling",
  "compare/explanation",
  "compare/findings",
  "compare/rankings",
  "compare/call-tree",
  "compare/source",
  "compare/timeline",
  "compare/waits",
  "compare/power",
  "compare/counters",
  "compare/work",
  NULL,
};

/* The nth of that format. */
static GString *
find_specimen (const char *format, guint nth)
{
  const Specimen *specimen = list_specimens ();

  while (!g_str_equal (specimen->format, format) || nth-- > 0)
    specimen++;
  return specimen->bytes;
}

static const char *
write_specimen (const char *format, guint nth)
{
  return scratch_write_bytes (hold_printf ("in/%s-%u", format, nth), find_specimen (format, nth));
}

static const char *
write_cut (const char *name, GString *bytes)
{
  return scratch_write_bytes (name, g_string_truncate (bytes, bytes->len * 4 / 5));
}

static const char *
copy_sample (const char *name)
{
  return scratch_write_bytes (hold_printf ("in/%s", name), read_bytes (sample_path (name)));
}

static const char *
store_sample (const char *sample, const char *name)
{
  store (sample_path (sample), name);
  return hold_printf ("lib:%s", name);
}

/* The last of an experiment, in which the run time steps up. */
static const char *
store_nights (void)
{
  store (write_nights ("nights", "400 400 400 800 800 800"), "app/nights");
  return "lib:app/nights/night-6";
}

static const char *
write_sampled (guint nth)
{
  const char *name = hold_printf ("in/sampled-%u.trial", nth);

  scratch_write ("in/a.c",
                 "int\nmain (void) {\n  solve ();\n  sort ();\n}\nvoid solve () {\n\n\n}\n");
  return scratch_write_bytes (name, encode_trial (load_samples (name, sampled_scripts[nth])));
}

const TrialKind *
write_every_kind (void)
{
  const TrialKind kinds[] = {
    { "call-paths",
      { copy_sample ("synthetic-solver-O2.ppk"), copy_sample ("synthetic-solver-O3.ppk") } },
    { "samples-and-user-events",
      { write_specimen ("tau-ppk", 0), write_specimen ("tau-text", 0) } },
    { "summary",
      { write_specimen ("tau-xml", 1),
        scratch_write_bytes ("in/summary.xml", find_specimen ("tau-xml", 1)) } },
    { "scaling",
      { write_run_of_size (1), write_run_of_size (2), write_run_of_size (3), write_run_of_size (4),
        write_run_of_size (8) } },
    { "cube", { write_specimen ("cube", 0), write_specimen ("cube", 1) } },
    { "papi", { write_specimen ("papi", 0), write_specimen ("papi", 1) } },
    { "pec", { copy_sample ("synthetic-phone.pec"), write_specimen ("pec", 0) } },
    { "recording", { copy_sample ("recorded-word-count.assay"), write_specimen ("recording", 0) } },
    { "perf-stat", { write_specimen ("perf-stat", 0), write_specimen ("perf-stat", 1) } },
    { "sampled", { write_sampled (0), write_sampled (1) } },
    { "folded",
      { scratch_write ("in/a.folded", "main (a.c:3);solve (a.c:7) 30\nmain (a.c:4);sort 9\n"),
        scratch_write ("in/b.folded", "main (a.c:3);solve (a.c:7) 80\nmain (a.c:2) 1\n") } },
    { "alone", { scratch_write ("in/alone.folded", "main;solve 30\nmain;sort 9\n") } },
    { "call-graph",
      { write_specimen ("callgrind", 0),
        scratch_write_bytes ("in/callgrind.out", find_specimen ("callgrind", 0)) } },
    { "damaged",
      { write_cut ("in/cut.ppk", find_specimen ("tau-ppk", 0)),
        write_cut ("in/cut.xml", find_specimen ("tau-xml", 0)) } },
    { "stored",
      { store_sample ("synthetic-solver-O2.ppk", "app/runs/a"),
        store_sample ("synthetic-solver-O3.ppk", "app/runs/b") } },
    { "study", { store_nights (), "lib:app/nights/night-1" } },
#ifdef ASSAY_HAS_OTF
    { "otf",
      { write_otf ("one", TRACE ("500000", "1000000")),
        write_otf ("two", TRACE ("700000", "1300000")) } },
#endif
#ifdef ASSAY_HAS_OTF2
    { "otf2",
      { write_otf2 ("three", TRACE ("500000", "1000000")),
        write_otf2 ("four", TRACE ("700000", "1300000")) } },
#endif
    { NULL },
  };

  scratch_write ("in/mine.rules", "rule \"Mine\" when e : Event() then report(e.name, \"Look.\", "
                                  "e.time); end");
  scratch_write ("in/notes.txt", "just some words\n");
  return hold_with (g_memdup2 (kinds, sizeof kinds), g_free);
}

void
open_kind (const TrialKind *kind)
{
  for (const char *const *location = kind->locations; *location != NULL; location++)
    g_action_group_activate_action (G_ACTION_GROUP (window), "open-path",
                                    g_variant_new_string (*location));
}

/* As for g_variant_parse(), with | between them. ~ stands for the scratch folder. */
static const struct
{
  const char *actions, *parameters;
} sensible[] = {
  { "open-path", "'~/in/papi-0'|'~/in'|'~/in/notes.txt'|'~/in/cut.ppk'|'lib:app/runs'" },
  { "open-samples", "'profiles'|'traces'|'recording'|'mpi'|'all'" },
  { "page", "'overview'" },
  { "group", "'code'|'overview'|'threads'|'timeline'|'counters'|'compare'|'study'" },
  { "details", "'threads'|'metrics'|'metadata'|'warnings'" },
  { "select-threads", "'0'|'0-1'|'1,3'|'2-900'" },
  { "compare-threads", "'0/1'|''|'1'|'/0-1'|'cluster:0/cluster:1'|'0/0'|'rank:1/900'" },
  { "select-time", "(0.1, 0.6)|(0.001, 0.002)|(5.0, 12.0)" },
  { "show-metric", "'TIME / calls'|'JOULES'|'TIME'|'PAPI_TOT_INS / PAPI_TOT_CYC'" },
  { "show-source", "'solve'|'main'|'[kernel]'|'order'" },
  { "focus-function", "'solve'|'main'|'order'|''" },
  { "hide-module fold-module show-module", "'MPI'|'app'|'libc'|'[kernel]'|'TAU_USER'" },
  { "set-speed", "'434'|'1,2 GHz'|'1'" },
  { "export-chart", "'png'|'svg'|'pdf'" },
  { "export-chart-path", "'chart.svg'|'chart.png'|'chart.pdf'" },
  { "export-table-path", "'table.csv'" },
  { "export-profile", "'pb.gz'|'folded'|'ppk'" },
  { "export-profile-path", "'profile.pb.gz'|'profile.folded'" },
  { "export-report", "'html'|'pdf'|'md'" },
  { "export-report-path", "'report.html'|'report.pdf'|'report.md'" },
  { "save-regrouped-path", "'regrouped.otf'" },
  { "load-rules-path", "'~/in/mine.rules'|'~/in/notes.txt'" },
  { "record-path", "('run.assay', ['true'])" },
  { "library-search", "'runs'|'solver'" },
  { "library-add-path",
    "('~/in/synthetic-solver-O2.ppk', 'app/runs')|('~/in/pec-0', 'app/traces')|"
    "('~/one.otf', 'app/traces')|('~/in/synthetic-solver-O3.ppk', 'app/runs/b')" },
  { "library-open library-compare library-scaling library-study",
    "['app/runs']|['app/runs/a', 'app/runs/b']|['app']|['app/nights']" },
  { "library-remove", "['app/runs/a']|['app/traces']" },
  { "library-rename library-notes library-export", "'app/runs/b'|'app/runs'" },
  { "library-move", "('app/runs/a', 'app/runs/c')|('app/runs/c', 'app/runs/a')" },
  { "library-set-notes", "('app/runs/b', 'A <note>')" },
  { "library-export-path", "('app/runs/b', 'stored.ppk')|('app/runs', 'stored')" },
  { "library-undo", "0" },
  { "color-scheme", "'dark'|'light'|'system'" },
  { "time-unit", "'ms'|'ns'|'automatic'" },
};

static const struct
{
  const char *type, *parameters;
} senseless[] = {
  { "s", "''|' '|'%s%n'|'<b>&_'|'-1'|'1e999'|'0-4294967296'|'lib:'|'a/b/c/d'|'compare/'|'1 / 0'|"
         "'threads/none'|'none:x'|'é\\n\\t\\U0001F600'" },
  { "(ss)", "('', '')|('app', 'app/runs/a')|('<b>', 'a/b/c/d')|('app/runs/b', '')" },
  { "as", "[]|['']|['none']|['app/runs/b', 'app/runs/b']|['a/b/c/d', 'app']" },
  { "(sas)", "('', [])|('missing/run.assay', [''])" },
  { "(dd)",
    "(nan, nan)|(2.0, 1.0)|(-inf, inf)|(0.0, inf)|(-5.0, -1.0)|(1e300, 1e301)|(0.0, 1e-300)" },
  { "x", "-1|9223372036854775807" },
};

static void
unref_if_any (gpointer parameter)
{
  if (parameter != NULL)
    g_variant_unref (parameter);
}

static GPtrArray *
parse_parameters (const char *list, const GVariantType *type)
{
  GPtrArray *parameters =
      hold_with (g_ptr_array_new_with_free_func (unref_if_any), (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GString) text = g_string_new (list);
  g_auto (GStrv) texts = NULL;

  g_string_replace (text, "~", scratch_path (""), 0);
  texts = g_strsplit (text->str, "|", -1);
  if (type == NULL)
    g_ptr_array_add (parameters, NULL);
  for (guint i = 0; type != NULL && texts[i] != NULL; i++)
    {
      g_autoptr (GError) error = NULL;

      g_ptr_array_add (parameters, g_variant_parse (type, texts[i], NULL, NULL, &error));
      g_assert_no_error (error);
    }
  return parameters;
}

GPtrArray *
list_sensible_parameters (const char *action, const GVariantType *type)
{
  for (guint i = 0; type != NULL && i < G_N_ELEMENTS (sensible); i++)
    {
      g_auto (GStrv) actions = g_strsplit (sensible[i].actions, " ", -1);

      if (g_strv_contains ((const char *const *) actions, action))
        return parse_parameters (sensible[i].parameters, type);
    }
  if (type != NULL)
    g_error ("%s lists no parameters for the action %s", __FILE__, action);
  return parse_parameters ("", NULL);
}

GPtrArray *
list_senseless_parameters (const GVariantType *type)
{
  for (guint i = 0; type != NULL && i < G_N_ELEMENTS (senseless); i++)
    if (g_variant_type_equal (senseless[i].type, type))
      return parse_parameters (senseless[i].parameters, type);
  if (type != NULL)
    g_error ("%s lists no parameters of the type %s", __FILE__, g_variant_type_dup_string (type));
  return parse_parameters ("", NULL);
}

static void
fail_as_outdated (GActionGroup *group, const char *action, gboolean is_enabled)
{
  g_error ("The action %s was left %s on the page %s", action, is_enabled ? "disabled" : "enabled",
           assay_window_get_page_and_tab (window));
}

void
assert_actions_are_up_to_date (void)
{
  gulong handler =
      g_signal_connect (window, "action-enabled-changed", G_CALLBACK (fail_as_outdated), NULL);

  assay_window_update_actions (window);
  g_signal_handler_disconnect (window, handler);
}
