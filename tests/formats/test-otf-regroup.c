#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "assay-otf-regroup.h"
#include "support.h"

#define TRACE                                                                                      \
  "function 'f [{mesh_a.c}]' A\n function 'g [{mesh_b.c}]' B\n function 'h [{io.c}]' C\n"          \
  "function 'unused [{x.c}]' KEPT\n function main KEPT\n counter C1\n"                             \
  "thread P\n 0 +main C1=0 5 '+f [{mesh_a.c}]' >1:8 9 - '+h [{io.c}]' 12 - 20 C1=7 -\n"            \
  "thread Q\n 0 '+g [{mesh_b.c}]' 8 <0:8 20 -\n"

static const GError *
save (AssayView *view, const char *name)
{
  g_autoptr (AssayGroupingRule) rule =
      assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER, 2, NULL, NULL);
  GError *error = NULL;

  assay_otf_save_regrouped (assay_view_get_trial (view), rule, scratch_path (name), NULL, &error);
  return error != NULL ? hold_with (error, (GDestroyNotify) g_error_free) : NULL;
}

static const char *
definitions_of (AssayView *view)
{
  const GArray *functions = assay_trial_get_functions (assay_view_get_trial (view));
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < functions->len; i++)
    g_string_append_printf (text, "%s=%u ",
                            g_array_index (functions, AssayFunctionDefinition, i).group,
                            g_array_index (functions, AssayFunctionDefinition, i).group_id);
  return text->str;
}

static void
the_copy_differs_only_in_its_groups (void)
{
  for (guint is_compressed = 0; is_compressed < 2; is_compressed++)
    {
      AssayView *old = load_otf (is_compressed ? "packed" : "plain",
                                 is_compressed ? "compressed\n" TRACE : TRACE),
                *new;

      g_assert_null (save (old, "new.otf"));
      new = load_view (scratch_path ("new.otf"));
      assert_text (definitions_of (old), "A=1 B=2 C=3 KEPT=4 KEPT=4 ");
      assert_text (definitions_of (new), "mesh=5 mesh=5 misc=6 KEPT=4 KEPT=4 ");
      assert_text (cells_of (new), cells_of (old));
      assert_text (messages_of (new), messages_of (old));
      assert_lacks (scratch_read ("new.0.def"), "NM\"A\"");
    }
}

static void
otfprint_reads_it (void)
{
  const char *command[] = { "otfprint", scratch_path ("new.otf"), NULL };
  g_autofree char *out = NULL;

  g_assert_null (save (load_otf ("old", "compressed\n" TRACE), "new.otf"));
  g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                               NULL, NULL, NULL));
  assert_contains (out, "name \"mesh\"");
  assert_contains (out, "SendMessage");
}

static void
it_never_replaces_its_input (void)
{
  AssayView *view = load_otf ("old", TRACE);
  const char *before = scratch_read ("old.0.def");

  g_assert_no_errno (symlink (".", scratch_path ("here")));
  g_assert_no_errno (symlink ("old.0.def", scratch_path ("linked.0.def")));
  assert_contains (save (view, "old.otf")->message, "being read");
  assert_contains (save (view, "here/old.otf")->message, "being read");
  assert_contains (save (view, "linked.otf")->message, "being read");
  assert_contains (save (view, "new.ppk")->message, "ends in .otf");
  assert_text (scratch_read ("old.0.def"), before);
}

static void
no_file_of_a_replaced_trace_stays (void)
{
  AssayView *view = load_otf ("old", "thread P\n 0 +main 1 -");

  write_otf ("new", "compressed\n" TRACE);
  scratch_write ("new.notes", "mine");
  g_assert_null (save (view, "new.otf"));
  assert_text (list_folder (scratch_path ("")),
               "new.0.def new.1.events new.notes new.otf old.0.def old.1.events old.otf");
}

/* A limit on the size of files stands in for a full disk, at each byte in turn. */
static void
a_failure_leaves_the_folder_as_it_was (void)
{
  AssayView *view = load_otf ("old", TRACE);
  const char *files, *older;
  struct rlimit usual;
  const GError *error;
  rlim_t size = 0;

  write_otf ("new", "thread P\n 0 +main 1 -");
  files = list_folder (scratch_path (""));
  older = scratch_read ("new.0.def");
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  while (TRUE)
    {
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size++, usual.rlim_max }));
      error = save (view, "new.otf");
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
      if (error == NULL)
        break;
      assert_contains (error->message, "Could not write");
      assert_text (list_folder (scratch_path ("")), files);
      assert_text (scratch_read ("new.0.def"), older);
    }
  g_assert_cmpuint (size, >, 100);
  assert_text (cells_of (load_view (scratch_path ("new.otf"))), cells_of (view));
}

static void
a_trace_that_changed_since_it_was_read_is_refused (void)
{
  AssayView *view = load_otf ("old", "function main A\n thread P\n 0 +main 1 -");

  write_otf ("old", TRACE);
  assert_contains (save (view, "new.otf")->message, "have changed since it was opened");
}

static void
a_profile_is_refused (void)
{
  assert_contains (save (load_run ("run", "'f' 1 0 1 1 0\n"), "new.otf")->message,
                   "run is not an OTF trace");
}

static void
the_copy_keeps_each_warning_once (void)
{
  const char *path = write_otf ("run", TRACE "thread R\n 0 +main 9 -");
  AssayView *copy;

  scratch_write ("run.otf", "1:1\n2:2\n");
  scratch_write ("run.2.events", "");
  copy = load_view_with_warnings (path);
  for (guint i = 0; i < 2; i++)
    {
      const char *name = hold_printf ("copy%u.otf", i);

      g_assert_null (save (copy, name));
      copy = load_view_with_warnings (scratch_path (name));
      assert_contains (loss_of (copy), "run.otf: the file seems cut off");
      g_assert_cmpuint (profile_of (copy)->threads->len, ==, 1);
      /* Two are of the files, and two of the threads that are left out. */
      g_assert_cmpuint (assay_trial_get_warnings (assay_view_get_trial (copy))->len, ==, 4);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_copy_differs_only_in_its_groups);
  ADD_TEST (otfprint_reads_it);
  ADD_TEST (it_never_replaces_its_input);
  ADD_TEST (no_file_of_a_replaced_trace_stays);
  ADD_TEST (a_failure_leaves_the_folder_as_it_was);
  ADD_TEST (a_trace_that_changed_since_it_was_read_is_refused);
  ADD_TEST (a_profile_is_refused);
  ADD_TEST (the_copy_keeps_each_warning_once);
  return g_test_run ();
}
