/* A profile that holds statistics over its threads, and no threads. */

#include "assay-per-thread.h"
#include "assay-ppk.h"
#include "support.h"

/* Of four threads, on which "all" took 1, 1, 7 and 7, and "some" took 2 and 6 on two. The
 * deviations are those of the population. */
static const char *const statistics[][2] = {
  { "total", "0 4 0 16 16  1 2 0 8 8" },
  { "mean_all", "0 1 0 4 4  1 0.5 0 2 2" },
  { "mean_no_null", "0 1 0 4 4  1 1 0 4 4" },
  { "stddev_all", "0 0 0 3 3  1 0.5 0 2.449489742783178 2.449489742783178" },
  { "stddev_no_null", "0 0 0 3 3  1 0 0 2 2" },
  { "min_no_null", "0 1 0 1 1  1 1 0 2 2" },
  { "max_no_null", "0 1 0 7 7  1 1 0 6 6" },
};

static AssayView *
load_summary (guint n_statistics)
{
  GString *xml = hold_bytes (
      "<profile_xml><definitions thread='*'><metric id='0'><name>TIME</name></metric>"
      "<event id='0'><name>all</name></event><event id='1'><name>some</name></event></definitions>"
      "<thread id='0' node='0' context='0' thread='0'><metadata><attribute><name>host</name>"
      "<value>a</value></attribute></metadata></thread>",
      -1);

  for (guint i = 0; i < n_statistics; i++)
    {
      const char *name = statistics[i][0];
      const char *element =
          hold_printf ("<derivedprofile derivedentity='%s'><derivedinterval_data metrics='0'>%s"
                       "</derivedinterval_data></derivedprofile>",
                       name, statistics[i][1]);

      if (g_str_has_prefix (name, "min") || g_str_has_prefix (name, "max"))
        element = hold_printf ("<%s_derivedprofile>%s</%s_derivedprofile>", name, element, name);
      g_string_append (xml, element);
    }
  return load_view_with_warnings (
      scratch_write_bytes ("summary.xml", g_string_append (xml, "</profile_xml>")));
}

static void
says_that_it_is_a_summary (void)
{
  AssayView *view = load_summary (G_N_ELEMENTS (statistics));

  assert_contains (warnings_of (view), "summary");
  g_assert_cmpuint (assay_profile_count_threads (profile_of (view)), ==, 4);
  assert_text (metadata_of (view), "host=a\n");
}

static void
gives_every_statistic_as_the_threads_would (void)
{
  const struct
  {
    AssayStatistic statistic;
    double all, some, some_of_callers;
  } cases[] = {
    { ASSAY_STATISTIC_TOTAL, 16, 8, 8 },
    { ASSAY_STATISTIC_MEAN, 4, 2, 4 },
    { ASSAY_STATISTIC_MIN, 1, 0, 2 },
    { ASSAY_STATISTIC_MAX, 7, 6, 6 },
    { ASSAY_STATISTIC_STDDEV, sqrt (36.0 / 3), sqrt (24.0 / 3), sqrt (8.0 / 1) },
  };
  AssayView *view = load_summary (G_N_ELEMENTS (statistics));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gboolean callers_only = FALSE; callers_only <= TRUE; callers_only++)
      {
        AssayTable *table =
            rank (view, .statistic = cases[i].statistic, .callers_only = callers_only);

        assert_close (table_number (table, "all", "exclusive"), cases[i].all);
        assert_close (table_number (table, "some", "exclusive"),
                      callers_only ? cases[i].some_of_callers : cases[i].some);
      }
}

static void
a_statistic_that_is_not_stored_is_an_error (void)
{
  AssayView *view = load_summary (2);

  for (AssayStatistic statistic = ASSAY_STATISTIC_MIN; statistic < ASSAY_N_STATISTICS; statistic++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_ranking_new (view, &(AssayQuery){ .statistic = statistic }, &error));
      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
    }
}

static void
has_no_single_threads_to_list_or_save (void)
{
  AssayView *view = load_summary (G_N_ELEMENTS (statistics));
  g_autoptr (GError) list_error = NULL;
  g_autoptr (GError) save_error = NULL;

  g_assert_null (assay_list_threads (view, &(AssayQuery){ 0 }, &list_error));
  g_assert_error (list_error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
  assay_ppk_save (assay_view_get_trial (view), scratch_path ("out.ppk"), NULL, NULL, &save_error);
  g_assert_error (save_error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
}

static void
formulas_apply_to_its_means (void)
{
  AssayView *view = load_summary (G_N_ELEMENTS (statistics));

  assert_text (rows_of (rank (view, .metric = "TIME * TIME"), "event exclusive"),
               "all 16\nsome 4\n");
  assert_close (table_number (rank (view, .metric = "TIME / CALLS"), "some", "exclusive"), 4);
}

static void
only_a_multiple_of_a_metric_has_extremes (void)
{
  static const char *const refused[] = { "TIME / CALLS", "-TIME", "1 / TIME" };
  AssayView *view = load_summary (G_N_ELEMENTS (statistics));

  assert_text (
      rows_of (rank (view, .metric = "TIME / 2", .statistic = ASSAY_STATISTIC_MAX), "exclusive"),
      "3.5\n3\n");
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_ranking_new (
          view, &(AssayQuery){ .metric = (char *) refused[i], .statistic = ASSAY_STATISTIC_MAX },
          &error));
      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (says_that_it_is_a_summary);
  ADD_TEST (gives_every_statistic_as_the_threads_would);
  ADD_TEST (a_statistic_that_is_not_stored_is_an_error);
  ADD_TEST (has_no_single_threads_to_list_or_save);
  ADD_TEST (formulas_apply_to_its_means);
  ADD_TEST (only_a_multiple_of_a_metric_has_extremes);
  return g_test_run ();
}
