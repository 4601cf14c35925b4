/* The page that any analysis can have. This program is built with one more file,
 * queries/most-called.c, and its entry in the list. */

#include "driver.h"

#include "assay-chart-export.h"
#include "assay-job.h"
#include "assay-metric-choice.h"
#include "assay-result-page.h"
#include "assay-shared-parameters.h"
#include "assay-table-writer.h"
#include "assay-widgets.h"
#include "command.h"
#include "specimens.h"

#ifdef ASSAY_HAS_OTF
#define HAS_OTF TRUE
#else
#define HAS_OTF FALSE
#endif

static gpointer
find_control (gpointer root, const char *name)
{
  GPtrArray *widgets = list_widgets (root);

  for (guint i = 0; i < widgets->len; i++)
    if (g_str_equal (gtk_widget_get_name (widgets->pdata[i]), name))
      return widgets->pdata[i];
  return NULL;
}

static void
a_new_analysis_has_a_page (void)
{
  open_path (write_run ("run", "'f' 1 0 9 9 0\n'g' 2 0 8 8 0\n'h' 3 0 7 7 0\n'i' 4 0 6 6 0\n",
                        "'f' 99 0 9 9 0\n", NULL));
  click (find_label (window, "Overview"));
  click (find_label (window, "Most Called"));
  assert_text (assay_window_get_page (window), "most-called");
  assert_text (shown_names (), "f i h");
  assert_contains (texts_of (shown_scene ()), "Calls");

  click (find_control (window, "places"));
  send_input ("key ctrl+a 2 Return");
  assert_text (shown_names (), "f i");
  activate ("select-threads", "0");
  assert_text (shown_names (), "i h");

  activate ("export-table-path", scratch_path ("calls.csv"));
  assert_contains (read_bytes (scratch_path ("calls.csv"))->str, "\ni,");
  activate ("export-chart-path", scratch_path ("calls.svg"));
  assert_contains (read_bytes (scratch_path ("calls.svg"))->str, ">h</text>");
}

static void
it_is_offered_only_where_it_applies (void)
{
  open_samples ("traces");
  g_assert_null (find_label (window, "Most Called"));
  activate ("page", "most-called");
  assert_text (assay_window_get_page (window), "counters");
}

/* A general page in a window of its own, and the words that give the command the same input. */
typedef struct
{
  const AssayAnalysis *analysis;
  GtkWidget *page;
  const char *operands;
} Fronts;

static gboolean
takes (const AssayAnalysis *analysis, AssayOutputs output, const AssayParameter *parameter)
{
  g_autoptr (GPtrArray) parameters = assay_analysis_list_parameters (analysis, output);

  return g_ptr_array_find (parameters, parameter, NULL);
}

static Outcome
run_command (const Fronts *fronts, AssayOutputs output, const char *command, const char *option)
{
  AssayView *view = assay_page_get_view (fronts->page, 0);
  GString *words = hold_bytes (hold_printf ("%s %s %s", command, fronts->operands, option), -1);

  if (assay_view_get_speed (view) > 0 && takes (fronts->analysis, output, &assay_speed_parameter))
    g_string_append_printf (words, " --mhz=%g", assay_view_get_speed (view) / 1e6);
  if (assay_view_get_event (view) >= 0 && takes (fronts->analysis, output, &assay_event_parameter))
    g_string_append_printf (
        words, " --event='%s'",
        assay_profile_get_event_name (profile_of (view), assay_view_get_event (view)));
  g_test_message ("%s", words->str);
  return run (words->str);
}

/* Both return whether there was anything to compare. */

static gboolean
compare_tables (const Fronts *fronts, const char *option)
{
  AssayTableView *view = assay_widget_find_shown (fronts->page, ASSAY_TYPE_TABLE_VIEW);
  Outcome outcome = run_command (fronts, ASSAY_OF_TABLE,
                                 hold_printf ("%s --format=csv", fronts->analysis->id), option);
  const char *rows = strchr (outcome.out, '\n');

  if (view == NULL)
    g_assert_true (outcome.status != 0 || g_strcmp0 (rows, "\n") == 0);
  else
    assert_text (hold_text (assay_table_to_string (assay_table_view_get_table (view), NULL,
                                                   ASSAY_TABLE_CSV)),
                 outcome.out);
  return view != NULL;
}

static gboolean
compare_charts (const Fronts *fronts, const char *option)
{
  AssayChartView *view = assay_widget_find_shown (fronts->page, ASSAY_TYPE_CHART_VIEW);
  Outcome outcome = run_command (
      fronts, ASSAY_OF_CHART,
      hold_printf ("chart %s -o command.svg", assay_analysis_get_chart_name (fronts->analysis)),
      option);

  /* The page has no chart where its table fails. */
  if (view == NULL)
    {
      g_assert_true (outcome.status != 0
                     || (fronts->analysis->table.make != NULL
                         && assay_widget_find_shown (fronts->page, ASSAY_TYPE_TABLE_VIEW) == NULL));
      return FALSE;
    }
  g_assert_cmpint (outcome.status, ==, 0);
  g_assert_true (assay_chart_save (assay_chart_view_get_chart (view), scratch_path ("page.svg"), 0,
                                   0, FALSE, NULL));
  assert_text (read_bytes (scratch_path ("page.svg"))->str,
               read_bytes (scratch_path ("command.svg"))->str);
  return TRUE;
}

/* Gives the control another value than its default, and returns the option that does the same. */
static const char *
change (gpointer control, const AssayParameter *parameter)
{
  const char *value = parameter->type < ASSAY_PARAMETER_TEXT ? "2" : "s";
  GtkDropDown *list = assay_widget_find_shown (control, GTK_TYPE_DROP_DOWN);

  if (parameter->type == ASSAY_PARAMETER_SWITCH)
    {
      gtk_check_button_set_active (control, TRUE);
      return hold_printf ("--%s", parameter->name);
    }
  if (list != NULL)
    {
      gtk_drop_down_set_selected (list,
                                  g_list_model_get_n_items (gtk_drop_down_get_model (list)) - 1);
      value = parameter->choices != NULL ? strrchr (parameter->choices, '|') + 1
                                         : hold_printf ("%s", assay_drop_down_get_string (list));
    }
  else if (GTK_IS_SPIN_BUTTON (control))
    {
      gtk_spin_button_set_value (control, 2);
    }
  else
    {
      gtk_editable_set_text (control, value);
    }
  return hold_printf ("--%s='%s'", parameter->name, value);
}

/* With one parameter changed, or with NULL none. Returns whether either front gave anything. */
static gboolean
compare_fronts (GtkWindow *frame, const AssayAnalysis *analysis, const char *const *files,
                const AssayParameter *parameter)
{
  AssaySession *session = assay_window_get_session (window);
  Fronts fronts = { analysis, assay_result_page_new (analysis),
                    hold_text (g_strjoinv (" ", (GStrv) files)) };
  const char *option = "";
  gboolean has_answer = FALSE;

  assay_page_follow (ASSAY_PAGE (fronts.page), session);
  if (analysis->takes != ASSAY_TAKES_RUNS && assay_page_count_sides (fronts.page) > 0)
    assay_page_set_documents (ASSAY_PAGE (fronts.page), assay_session_find (session, files[0]),
                              files[1] != NULL ? assay_session_find (session, files[1]) : NULL);
  gtk_window_set_child (frame, fronts.page);
  wait_until (gtk_widget_get_mapped (fronts.page) && assay_job_count_running () == 0);
  if (assay_page_count_sides (fronts.page) == 0)
    return FALSE;
  if (parameter != NULL)
    {
      g_assert_nonnull (find_control (fronts.page, parameter->name));
      option = change (find_control (fronts.page, parameter->name), parameter);
      wait_until (assay_job_count_running () == 0);
    }
  if (analysis->table.make != NULL
      && (parameter == NULL || takes (analysis, ASSAY_OF_TABLE, parameter)))
    has_answer |= compare_tables (&fronts, option);
  if (analysis->chart.make != NULL
      && (parameter == NULL || takes (analysis, ASSAY_OF_CHART, parameter)))
    has_answer |= compare_charts (&fronts, option);
  return has_answer;
}

/* Those that have not been tried on other files yet also with each control changed. */
static void
compare_analyses (const char *const *files, GHashTable *tried)
{
  GtkWindow *frame = g_object_new (GTK_TYPE_WINDOW, "default-width", 1000, "default-height", 700,
                                   "visible", TRUE, NULL);
  guint n_files = g_strv_length ((GStrv) files);

  for (guint i = 0; i < n_files; i++)
    assay_session_open_quietly (assay_window_get_session (window), files[i]);
  settle ();
  activate ("open-path", files[0]);
  if (assay_view_get_profile (assay_document_get_view (current_document ()), NULL) != NULL)
    assay_document_select_event (current_document (), 1);
  for (const AssayAnalysis *const *each = assay_analyses; *each != NULL; each++)
    {
      g_autoptr (GPtrArray) parameters =
          assay_analysis_list_parameters (*each, ASSAY_OF_TABLE | ASSAY_OF_CHART);
      const guint counts[] = { [ASSAY_TAKES_ONE] = 1,
                               [ASSAY_TAKES_ONE_OR_TWO] = MIN (n_files, 2),
                               [ASSAY_TAKES_PAIR] = 2,
                               [ASSAY_TAKES_RUNS] = 5 };

      /* The command is built without the added analysis. */
      if (counts[(*each)->takes] != n_files || *each == assay_analysis_find ("most-called")
          || !compare_fronts (frame, *each, files, NULL)
          || !g_hash_table_add (tried, (gpointer) *each))
        continue;
      for (guint i = 0; i < parameters->len; i++)
        if (((const AssayParameter *) parameters->pdata[i])->setter == ASSAY_SET_BY_CONTROL)
          compare_fronts (frame, *each, files, parameters->pdata[i]);
    }
  gtk_window_destroy (frame);
  activate ("close-all", NULL);
}

static const char *
write_ranks (guint n_ranks)
{
  const char *name = hold_printf ("on-%u", n_ranks);

  for (guint rank = 0; rank < n_ranks; rank++)
    scratch_write (
        hold_printf ("%s/profile.%u.0.0", name, rank),
        hold_printf ("8 templated_functions\n# Name Calls Subrs Excl Incl\n"
                     "\"main\" 1 4 10 2000 0\n\"solve\" 1 0 %u 900 0\n"
                     "\"MPI_Wait()\" 1 0 %u 300 0 GROUP=\"MPI\"\n\"main => solve\" 1 0 100 100 0\n"
                     "\"Iteration 0\" 1 0 50 50 0\n\"Iteration 1\" 1 0 %u 90 0\n"
                     "\"Iteration 2\" 1 0 50 50 0\n\"Iteration 3\" 1 0 50 50 0\n"
                     "0 aggregates\n1 userevents\n# eventname\n\"Size\" 2 30 10 20 1000\n",
                     900 / n_ranks + rank, 200 + 7 * rank, 60 + rank));
  return scratch_path (name);
}

static const char *
find_sample (const char *name)
{
  return hold_text (g_canonicalize_filename (sample_path (name), NULL));
}

static void
every_analysis_gives_what_the_command_does (void)
{
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);
  const char *slow = find_sample ("synthetic-solver-O2.ppk"),
             *recording = find_sample ("recorded-word-count.assay");
  const char *const inputs[][6] = {
    { write_ranks (4) },
    { slow },
    { slow, find_sample ("synthetic-solver-O3.ppk") },
    { write_ranks (4), write_ranks (2), write_ranks (8), write_ranks (3), write_ranks (5) },
    { recording },
    { scratch_write_bytes ("counters.assay", specimen_of ("recording")) },
#ifdef ASSAY_HAS_OTF
    { write_otf ("trace", "function f APP\n function MPI_Recv MPI\n thread a\n 0 +f >1:8 5 "
                          "-\nthread b\n 0 +MPI_Recv 7 <0:8 -") },
#endif
  };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    compare_analyses (inputs[i], tried);
  for (const AssayAnalysis *const *each = assay_analyses; *each != NULL; each++)
    if (!g_hash_table_contains (tried, *each)
        && !((*each)->needs & ASSAY_NEEDS_TIMELINE && !HAS_OTF)
        && *each != assay_analysis_find ("most-called"))
      g_test_fail_printf ("No input suits %s", (*each)->id);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_new_analysis_has_a_page);
  ADD_WINDOW_TEST (it_is_offered_only_where_it_applies);
  ADD_WINDOW_TEST (every_analysis_gives_what_the_command_does);
  return g_test_run ();
}
