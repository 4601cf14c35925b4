/* Every long job is overtaken, has its trials closed, and has its window closed, while it runs. A
 * result that reaches a dead page shows under AddressSanitizer, and a trial left behind here.
 * test-recording.c does the same to a recording. */

#include "assay-job.h"
#include "driver.h"
#include "libraries.h"

/* An action and its parameter, in which %s is the scratch folder. */
typedef struct
{
  const char *action, *parameter;
} Job;

typedef struct
{
  void (*open) (void);
  Job jobs[24];
} Case;

static void
open_profiles (void)
{
  activate ("open-samples", "profiles");
}

static void
open_counter_traces (void)
{
  activate ("open-samples", "traces");
}

static const Case profiles = {
  open_profiles,
  {
      { "reload" },
      { "page", "'events'" },
      { "page", "'call-tree'" },
      { "page", "'threads/balance'" },
      { "page", "'threads/causes'" },
      { "page", "'threads/heat-map'" },
      { "page", "'threads/correlation'" },
      { "page", "'threads/phases'" },
      { "page", "'power'" },
      { "page", "'findings'" },
      { "page", "'compare/explanation'" },
      { "page", "'compare/rankings'" },
      { "page", "'compare/findings'" },
      { "select-threads", "'0-1'" },
      { "derive" },
      { "regroup" },
      { "record" },
      { "export-report-path", "'%s/report.pdf'" },
  },
};

static const Case counter_traces = {
  open_counter_traces,
  {
      { "page", "'counters'" },
      { "page", "'compare/work'" },
      { "set-speed", "'500'" },
      { "library-open", "['app/stored/a']" },
      { "library-scaling", "['app/stored']" },
      { "library-search", "'stored'" },
      { "library-add-path", "('%s/a', 'app/added')" },
      { "library-export-path", "('app/stored', '%s/exported')" },
  },
};

static void
open_user_events (void)
{
  activate ("open-path", scratch_write ("sizes/profile.0.0.0",
                                        "1 templated_functions\n# Name Calls Subrs Excl Incl\n"
                                        "\"f\" 1 0 5 5 0\n0 aggregates\n1 userevents\n"
                                        "# eventname\n\"Size\" 2 30 10 20 1000\n"));
}

static const Case user_events = { open_user_events, { { "page", "'user-events'" } } };

#ifdef ASSAY_HAS_OTF
static void
open_event_traces (void)
{
  GString *trace = hold_bytes ("function f APP\n function MPI_Recv MPI\n thread a\n", -1);

  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (trace, " %u +f >1:8 %u -", 10 * i, 10 * i + 5);
  g_string_append (trace, "\nthread b\n");
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (trace, " %u +MPI_Recv %u <0:8 -", 10 * i, 10 * i + 7);
  activate ("open-path", write_otf ("one", trace->str));
  activate ("open-path", write_otf ("two", trace->str));
}

static const Case event_traces = {
  open_event_traces,
  {
      { "reload" },
      { "page", "'timeline'" },
      { "page", "'messages'" },
      { "page", "'compare/timeline'" },
      { "select-time", "(0.001, 0.015)" },
  },
};
#endif

static void
trigger (const char *action, GVariant *parameter)
{
  g_assert_true (is_enabled (action));
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
}

static void
start (const Job *job)
{
  g_autoptr (GString) text = g_string_new (job->parameter);

  g_test_message ("%s %s", job->action, text->str);
  g_string_replace (text, "%s", scratch_path (""), 0);
  trigger (job->action, text->len > 0 ? g_variant_new_parsed (text->str) : NULL);
  /* Its job is the preview. */
  if (g_str_equal (job->action, "derive"))
    gtk_editable_set_text (find_widget (find_dialog ("Derive Metric"), "formula"), "CALLS");
  wait_until (assay_job_count_running () > 0);
}

static void
close_dialogs (void)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  for (GList *link = toplevels; link != NULL; link = link->next)
    if (link->data != window)
      gtk_window_close (link->data);
}

/* Leaves the page, and replaces the trial under its jobs. */
static void
cancel (const Job *job)
{
  if (g_str_equal (job->action, "reload"))
    trigger ("cancel-loading", NULL);
  close_dialogs ();
  trigger ("page", g_variant_new_string ("overview"));
  trigger ("reload", NULL);
  settle ();
  g_assert_nonnull (assay_document_get_trial (current_document ()));
}

static void
close_trials (const Job *job)
{
  trigger ("close-all", NULL);
  close_dialogs ();
  settle ();
}

static void
quit (const Job *job)
{
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
  wait_until (window == NULL && assay_job_count_running () == 0);
  start_afresh ();
}

static void
interrupt_each (const Case *kind, void (*interrupt) (const Job *job))
{
  for (const Job *job = kind->jobs; job->action != NULL; job++)
    {
      AssayTrial *trial;

      if (current_document () != NULL)
        activate ("close-all", NULL);
      kind->open ();
      trial = assay_document_get_trial (current_document ());
      g_object_add_weak_pointer (G_OBJECT (trial), (gpointer *) &trial);
      start (job);
      interrupt (job);
      wait_until (trial == NULL);
    }
}

static void
interrupt_all (void (*interrupt) (const Job *job))
{
  const Case *cases[] = {
    &profiles,
    &counter_traces,
    &user_events,
#ifdef ASSAY_HAS_OTF
    &event_traces,
#endif
  };

  store (write_run ("a", "'f' 1 0 9 9 0\n", NULL), "app/stored/a");
  store (write_run ("b", "'f' 1 0 5 5 0\n", "'f' 1 0 5 5 0\n", NULL), "app/stored/b");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    interrupt_each (cases[i], interrupt);
  /* Closing its dialog may have cancelled the adding. What else changes files runs to its end. */
  assert_contains (stored_names (NULL), "app/stored/a app/stored/b");
  assert_text (list_folder (scratch_path ("exported")), "a.ppk b.ppk");
  assert_contains (read_bytes (scratch_path ("report.pdf"))->str, "%PDF");
}

static void
cancelling_any_job_is_safe (void)
{
  interrupt_all (cancel);
}

static void
closing_the_trials_during_any_job_is_safe (void)
{
  interrupt_all (close_trials);
}

static void
quitting_during_any_job_is_safe (void)
{
  interrupt_all (quit);
}

/* While the gate is closed, each job waits at its start, with the cancellable that it has made its
 * thread's current one. */
static GMutex gate;
static GCond gate_opened;
static GPtrArray *waiting;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __real_g_cancellable_push_current (GCancellable *cancellable);
void __wrap_g_cancellable_push_current (GCancellable *cancellable);

void
__wrap_g_cancellable_push_current (GCancellable *cancellable)
{
  __real_g_cancellable_push_current (cancellable);
  g_mutex_lock (&gate);
  if (waiting != NULL)
    g_ptr_array_add (waiting, g_object_ref (cancellable));
  while (waiting != NULL)
    g_cond_wait (&gate_opened, &gate);
  g_mutex_unlock (&gate);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void
set_gate (GPtrArray *for_waiting)
{
  g_mutex_lock (&gate);
  waiting = for_waiting;
  g_cond_broadcast (&gate_opened);
  g_mutex_unlock (&gate);
}

static guint
count_waiting (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&gate);

  return waiting->len;
}

/* Goes to the page, and leaves it before any of its work can have ended. */
static void
assert_leaving_cancels (const char *page)
{
  g_autoptr (GPtrArray) cancellables = g_ptr_array_new_with_free_func (g_object_unref);
  const char *other = g_str_equal (page, "overview") ? "findings" : "overview";
  guint n_jobs;

  g_test_message ("%s", page);
  activate ("page", other);
  set_gate (cancellables);
  trigger ("page", g_variant_new_string (page));
  n_jobs = assay_job_count_running ();
  g_assert_cmpuint (n_jobs, >, 0);
  wait_until (count_waiting () == n_jobs);
  trigger ("page", g_variant_new_string (other));
  set_gate (NULL);
  for (guint i = 0; i < n_jobs; i++)
    g_assert_true (g_cancellable_is_cancelled (cancellables->pdata[i]));

  /* On the way back, the work is done after all. These two pages have only words. */
  settle ();
  activate ("page", page);
  if (!g_str_has_suffix (page, "findings") && !g_str_has_suffix (page, "phases"))
    g_assert_true (is_enabled ("copy-chart") || is_enabled ("copy-table"));
}

static void
leaving_a_page_cancels_its_work (void)
{
  static const struct
  {
    void (*open) (void);
    const char *pages[16];
  } cases[] = {
    { open_profiles,
      { "overview", "events", "call-tree", "threads/balance", "threads/causes", "threads/heat-map",
        "threads/correlation", "threads/phases", "power", "findings", "compare/explanation",
        "compare/rankings", "compare/findings" } },
    { open_counter_traces, { "counters", "compare/counters" } },
    { open_user_events, { "user-events" } },
#ifdef ASSAY_HAS_OTF
    { open_event_traces, { "timeline", "messages", "compare/timeline" } },
#endif
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      cases[i].open ();
      for (const char *const *page = cases[i].pages; *page != NULL; page++)
        assert_leaving_cancels (*page);
      activate ("close-all", NULL);
    }
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (leaving_a_page_cancels_its_work);
  ADD_WINDOW_TEST (cancelling_any_job_is_safe);
  ADD_WINDOW_TEST (closing_the_trials_during_any_job_is_safe);
  ADD_WINDOW_TEST (quitting_during_any_job_is_safe);
  return g_test_run ();
}
