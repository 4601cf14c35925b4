/* Finding and reading the source files that a trial names. */

#include <glib/gstdio.h>
#include <utime.h>

#include "assay-source-file.h"
#include "samples.h"
#include "support.h"

/* 2020-01-01 */
#define RUN_TIME 1577836800

static GVariant *
hold_moves (GVariant *moves)
{
  return hold_with (g_variant_ref_sink (moves), (GDestroyNotify) g_variant_unref);
}

#define NO_MOVES hold_moves (g_variant_new (ASSAY_SOURCE_MOVES_TYPE, NULL))
#define add_move(moves, from, to) hold_moves (assay_source_moves_add (moves, from, to))

static const char *
write_at (const char *name, const char *text, time_t time)
{
  const char *path = scratch_write (name, text);

  g_assert_no_errno (g_utime (path, &(struct utimbuf){ time, time }));
  return path;
}

static AssayTrial *
make_trial (void)
{
  return assay_view_get_trial (load_samples (write_at ("run", "", RUN_TIME), "1 1 f"));
}

static const AssaySourceFile *
load_source (AssayTrial *trial, const char *path, GVariant *moves)
{
  g_autoptr (GError) error = NULL;
  AssaySourceFile *file = assay_source_file_load (trial, path, moves, &error);

  g_assert_no_error (error);
  return hold_with (file, (GDestroyNotify) assay_source_file_free);
}

static const char *
refusal_of (const char *path, GVariant *moves)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_source_file_load (make_trial (), path, moves, &error));
  return hold_printf ("%s", error->message);
}

static void
lines_are_counted_as_a_compiler_does (void)
{
  const AssaySourceFile *file;

  scratch_write ("a.c",
                 hold_printf ("a\r\nb\u2029c\xff\n%s\nd\n", hold_text (g_strnfill (5000, 'x'))));
  file = load_source (make_trial (), "a.c", NO_MOVES);
  assert_text (file->text,
               hold_printf ("a\nb c\uFFFD\n%s…\nd", hold_text (g_strnfill (1000, 'x'))));
  g_assert_cmpuint (file->n_lines, ==, 4);
}

static void
only_regular_text_files_of_a_limited_size_are_read (void)
{
  g_assert_no_errno (mkfifo (scratch_path ("pipe"), 0600));
  g_assert_no_errno (truncate (scratch_write ("large", ""), (10 << 20) + 1));
  scratch_write_bytes ("binary", LITERAL_BYTES ("a\0b"));
  scratch_write ("long", hold_text (g_strnfill (300001, '\n')));
  assert_contains (refusal_of ("pipe", NO_MOVES), "not a regular file");
  assert_contains (refusal_of (scratch_path (""), NO_MOVES), "not a regular file");
  assert_contains (refusal_of ("large", NO_MOVES), "10 MiB");
  assert_contains (refusal_of ("binary", NO_MOVES), "not a text file");
  assert_contains (refusal_of ("long", NO_MOVES), "lines");
  assert_contains (refusal_of ("missing", NO_MOVES), "not found");
}

static void
one_located_file_serves_the_others (void)
{
  GVariant *moves = add_move (NO_MOVES, "/build/app/src/a.c", scratch_write ("myapp/src/a.c", "a"));

  scratch_write ("myapp/lib/b.c", "b");
  assert_text (load_source (make_trial (), "/build/app/lib/b.c", moves)->text, "b");
  assert_contains (refusal_of ("/build/apple/lib/b.c", moves), "not found");
  moves = add_move (moves, "src/a.c", scratch_path ("myapp/src/a.c"));
  assert_text (load_source (make_trial (), "lib/b.c", moves)->text, "b");
  assert_contains (refusal_of ("/lib/b.c", moves), "not found");
  g_assert_cmpuint (
      g_variant_n_children (add_move (moves, "lib/b.c", scratch_path ("myapp/lib/b.c"))), ==, 2);
}

static void
a_renamed_file_serves_only_itself (void)
{
  GVariant *moves = add_move (NO_MOVES, "/build/a.c", scratch_write ("old-a.c", "a"));

  scratch_write ("old-a.cc", "other");
  assert_text (load_source (make_trial (), "/build/a.c", moves)->text, "a");
  assert_contains (refusal_of ("/build/a.cc", moves), "not found");
}

static void
a_file_from_before_the_run_is_preferred (void)
{
  const char *path = write_at ("a.c", "edited", RUN_TIME + 60);
  GVariant *moves = add_move (NO_MOVES, path, write_at ("old/a.c", "as it was", RUN_TIME - 60));
  AssayTrial *trial = make_trial (), *later = make_trial ();

  assay_trial_add_metadata (later, "Started", "2020-01-01T02:05:00+02:00");
  g_assert_true (load_source (trial, path, NO_MOVES)->is_newer);
  assert_text (load_source (trial, path, moves)->text, "as it was");
  assert_text (load_source (later, path, moves)->text, "edited");
  g_assert_false (load_source (later, path, moves)->is_newer);
  write_at ("old/a.c", "a fresh copy", RUN_TIME + 90);
  assert_text (load_source (trial, path, moves)->text, "a fresh copy");
  g_assert_true (load_source (trial, path, moves)->is_newer);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (lines_are_counted_as_a_compiler_does);
  ADD_TEST (only_regular_text_files_of_a_limited_size_are_read);
  ADD_TEST (one_located_file_serves_the_others);
  ADD_TEST (a_renamed_file_serves_only_itself);
  ADD_TEST (a_file_from_before_the_run_is_preferred);
  return g_test_run ();
}
