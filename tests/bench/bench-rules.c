/* Times the diagnosis of a synthetic profile: by the built-in rules, by a rule that joins every
 * event with its call paths, and by each rule file that is named. */

#include "assay-diagnosis.h"
#include "assay-meaning.h"
#include "assay-tau-names.h"

#define N_EVENTS 50000
#define N_THREADS 16
#define N_RUNS 5

static const char *const metrics[] = { "TIME", "PAPI_TOT_CYC", "PAPI_TOT_INS", "PAPI_RES_STL",
                                       "PAPI_FP_OPS" };

static const char join[] =
    "rule \"Calls\" when"
    "  MeanEventFact(factType == \"Load Imbalance\", caller : eventName)"
    "  FactWrapper(factName == \"Callpath name/value\", factType == \"main => \" + caller)"
    "  callee : Event(name == caller)"
    "  MeanEventFact(factType == \"Compared to Main\", metric == \"(PAPI_RES_STL/PAPI_TOT_CYC)\","
    "                eventName == callee.name, stalls : eventValue)"
    "then println(caller + \" stalls \" + stalls); end";

static void
add_thread (AssayProfileBuilder *builder, gint32 node, GRand *noise)
{
  const AssayProfile *profile = assay_profile_builder_peek (builder);

  assay_profile_builder_begin_cells (builder);
  for (guint event = 0; event < profile->events->len; event++)
    {
      gsize cell = assay_profile_builder_cell (builder, event, NULL);

      profile->calls[cell] = 1;
      for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
        {
          double value = g_rand_double_range (noise, 0.5e9, 1.5e9) / (1 + event);

          assay_profile_metric (profile, i)->exclusive[cell] = value;
          assay_profile_metric (profile, i)->inclusive[cell] = event == 0 ? 7e9 : value;
        }
    }
  assay_profile_builder_end_cells (
      builder, assay_profile_builder_add_thread (builder, (AssayThreadId){ node }, NULL));
}

/* N_EVENTS flat events, each with a call path of three frames. */
static AssayView *
make_view (void)
{
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new ();
  g_autoptr (AssayTrial) trial = assay_trial_new ("synthetic");
  g_autoptr (AssayTauNames) names = assay_tau_names_new (builder);
  g_autoptr (GRand) noise = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    assay_profile_builder_add_metric (builder, metrics[i], NULL);
  assay_tau_names_add_event (names, "main", NULL);
  for (guint i = 1; i < N_EVENTS; i++)
    {
      g_autofree char *name = g_strdup_printf ("void f%u(int) [{solver.c} {%u,1}]", i, i);
      g_autofree char *path = g_strconcat ("start => main => ", name, NULL);

      assay_tau_names_add_event (names, name, NULL);
      assay_tau_names_add_event (names, path, NULL);
    }
  for (gint32 node = 0; node < N_THREADS; node++)
    add_thread (builder, node, noise);
  assay_trial_take_profile (trial, assay_profile_builder_finish (builder));
  assay_trial_set_origin (trial, "synthetic", "synthetic");
  assay_trial_interpret (trial);
  return assay_view_new (trial);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* Takes @rules. Each run has a profile of its own, so that none finds its labels made. */
static void
time_rules (const char *name, AssayRuleSet *rules)
{
  gint64 times[N_RUNS];
  guint n_findings = 0;

  g_assert_nonnull (rules);
  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (AssayView) view = make_view ();
      gint64 start = g_get_monotonic_time ();
      g_autoptr (AssayDiagnosis) diagnosis = assay_diagnose (rules, view, NULL, NULL);

      times[i] = g_get_monotonic_time () - start;
      n_findings = diagnosis->findings->len;
      for (guint j = 0; j < diagnosis->skipped->len; j++)
        g_assert_false (assay_skipped_rule_is_faulty (diagnosis->skipped->pdata[j]));
    }
  qsort (times, N_RUNS, sizeof *times, compare_times);
  g_print ("%s: %u findings in %" G_GINT64_FORMAT " ms\n", name, n_findings,
           times[N_RUNS / 2] / 1000);
  assay_rule_set_unref (rules);
}

int
main (int argc, char **argv)
{
  time_rules ("built-in", assay_rule_set_new_built_in ());
  time_rules ("join", assay_rule_set_parse ("join", join, NULL));
  for (int i = 1; i < argc; i++)
    time_rules (argv[i], assay_rule_set_load_all ((const char *[]){ argv[i], NULL }, NULL));
  return 0;
}
