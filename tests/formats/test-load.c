/* What loading does whatever the format. */

#include <sys/stat.h>

#include "assay-load.h"
#include "command.h"
#include "support.h"

#define PPK                                                                                        \
  PPK_HEADER "1 'TIME' | 0 | 1 'f' 0 | 1 'n' | 1 | 0 0 0; 1; 0 1. 0. 2. 2.; 1; 0 1 2. 2. 2. 4."
#define XML                                                                                        \
  "<profile_xml><thread id='t' node='0' context='0' thread='0'/><definitions thread='t'>"          \
  "<metric id='0'><name>TIME</name></metric><event id='0'><name>f</name></event>"                  \
  "<userevent id='0'><name>n</name></userevent></definitions><profile thread='t'>"                 \
  "<interval_data metrics='0'>0 1 0 2 2</interval_data><atomic_data>0 1 2 2 2 4</atomic_data>"     \
  "</profile></profile_xml>"

enum
{
  N_PROFILE_FORMATS = 3,
  N_FORMATS
};
static const char *const format_ids[N_FORMATS] = { "tau-ppk", "tau-xml", "tau-text", "pec" };

static GString *
encode_example (guint format)
{
  GString *examples[N_FORMATS] = {
    encode_ppk (PPK),
    LITERAL_BYTES (XML),
    hold_bytes (encode_text_profile ("TIME", "'f' 1 0 2 2 0\n", "'n' 1 2 2 2 4\n"), -1),
    encode_pec (PEC_124, 0, 1, PEC_SAMPLES ({ 1, 2, 3 })),
  };

  return examples[format];
}

static void
tells_formats_by_content_gzipped_or_not (void)
{
  for (guint i = 0; i < N_FORMATS; i++)
    {
      const char *misleading = i == 0 ? "file.xml" : "file.ppk";
      AssayView *plain = load_view (scratch_write_bytes (misleading, encode_example (i)));
      AssayView *packed = load_view (scratch_write_bytes (misleading, gzip (encode_example (i))));

      assert_text (format_of (plain), format_ids[i]);
      assert_text (format_of (packed), format_ids[i]);
    }
}

static void
says_what_an_unknown_file_is_not (void)
{
  const struct
  {
    GString *content;
    const char *message;
  } cases[] = {
    { LITERAL_BYTES ("Dear diary,\ntoday the solver was slow.\n"),
      "not a format that Assay reads" },
    { LITERAL_BYTES ("<?xml version='1.0'?><html></html>"), "not a format that Assay reads" },
    { LITERAL_BYTES ("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), "not a format that Assay reads" },
    { LITERAL_BYTES ("x"), "not a format that Assay reads" },
    { hold_bytes (hold_with (g_malloc0 (4096), g_free), 4096), "not a format that Assay reads" },
    { gzip (LITERAL_BYTES ("a,b\n1,2\n")), "not a format that Assay reads" },
    { LITERAL_BYTES ("OTTO\0\13\0\x80"), "a font" },
    { LITERAL_BYTES ("\0\1\0\0\0\22\1\0"), "a font" },
    { LITERAL_BYTES ("PuTTY-User-Key-File-3: none\n"), "PuTTY key" },
    { LITERAL_BYTES ("\xAC\xED\0\5"), ".npi" },
    { LITERAL_BYTES ("NVIDIA Tegra Profiler Report 2024@5@1"), "Nsight Systems" },
    { LITERAL_BYTES ("NVR\0\2\0\0\0"), "Nsight Compute" },
    { LITERAL_BYTES ("__rec=node,id=12,attr=10,data=64,parent=3\n"), "cali2traceevent" },
    { LITERAL_BYTES ("gmon\1\0\0\0\0\0\0\0"), "assay-cli record" },
    { LITERAL_BYTES ("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10\x27\0\0"),
      "pprof -proto" },
    { LITERAL_BYTES ("heap profile:      1:     1024 [     1:     1024] @ heapprofile\n"),
      "pprof -proto" },
    { LITERAL_BYTES ("\xFB)\3\xFA\4a.py"), "pyprof2calltree" },
    { LITERAL_BYTES ("FLR\0\0\2\0\1"), "jfrconv" },
    { LITERAL_BYTES ("{\"meta\": {\"preprocessedProfileVersion\": 49}, \"threads\": []}"),
      "Firefox Profiler" },
    { LITERAL_BYTES ("{\"meta\": {}, \"threads\": [{\"stackTable\": {\"data\": []}}]}"),
      "Firefox Profiler" },
    { LITERAL_BYTES (
          "{\"head\": {\"callFrame\": {\"functionName\": \"(root)\"}, \"selfSize\": 0}}"),
      ".heapprofile" },
    { LITERAL_BYTES ("\n\4\x40\1\x50\1\n\6\x5A\2\x48\1\x50\1\n\x7F\x40"), "traceconv json" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const GError *error = load_error (scratch_write_bytes ("file.ppk", cases[i].content));

      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT);
      assert_contains (error->message, cases[i].message);
    }
}

static void
says_that_a_file_is_empty (void)
{
  assert_contains (load_error (scratch_write ("file", ""))->message, "is empty");
  assert_contains (load_error (scratch_write_bytes ("file", gzip (LITERAL_BYTES (""))))->message,
                   "is empty");
}

static void
says_that_a_file_is_missing (void)
{
  g_assert_error (load_error (scratch_path ("nothing")), G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void
does_not_wait_for_a_pipe (void)
{
  g_assert_no_errno (mkfifo (scratch_path ("pipe"), 0600));
  assert_contains (load_error (scratch_path ("pipe"))->message, "not a regular file");
}

static void
says_what_a_folder_lacks (void)
{
  scratch_write ("run/notes.txt", "");
  assert_contains (load_error (scratch_path ("run"))->message, "holds no profile");
  scratch_write ("run/tautrace.0.0.0.trc", "");
  assert_contains (load_error (scratch_path ("run"))->message, "TAU_PROFILE=1");
}

static void
can_omit_the_values_of_user_events (void)
{
  for (guint i = 0; i < N_PROFILE_FORMATS; i++)
    {
      AssayTrial *trial =
          hold (assay_load (scratch_write_bytes ("file", encode_example (i)),
                            &(AssayLoadOptions){ .omit_user_event_values = TRUE }, NULL, NULL));
      AssayView *view = hold (assay_view_new (trial));

      assert_text (cells_of (view), "0.0.0 f: 1 0 2 2\n");
      assert_text (user_cells_of (view), "");
      g_assert_cmpuint (profile_of (view)->user_events->len, ==, 1);
    }
}

typedef struct
{
  guint n_reports;
  double fraction;
  /* Cancelled at the first report, if there is one. */
  GCancellable *cancellable;
} Progress;

static void
record_progress (double fraction, gpointer data)
{
  Progress *progress = data;

  g_assert_cmpfloat (fraction, >, 0);
  g_assert_cmpfloat (fraction, <=, 1);
  progress->fraction = fraction;
  progress->n_reports++;
  g_cancellable_cancel (progress->cancellable);
}

static AssayTrial *
load_with_progress (const char *path, Progress *progress, GError **error)
{
  AssayLoadOptions options = { .progress = record_progress, .progress_data = progress };

  return assay_load (path, &options, progress->cancellable, error);
}

/* Padded to a megabyte, which is several blocks, in a way that its format allows. */
static const char *
write_long_example (guint format)
{
  const gsize size = 1000000;
  GString *file = encode_example (format);
  const char *blank_lines = hold_text (g_strnfill (size, '\n'));
  const char *zeros = hold_with (g_malloc0 (size), g_free);

  if (format == 0)
    /* Fills the reserved field, whose length lies at offset 18. */
    g_string_insert_len (g_string_overwrite_len (file, 18, "\x00\x0F\x42\x40", 4), 22, zeros,
                         (gssize) size);
  else if (format < N_PROFILE_FORMATS)
    g_string_insert (file, (gssize) strcspn (file->str, ">\n") + 1, blank_lines);
  else
    g_string_append_len (file, zeros, (gssize) size);
  return scratch_write_bytes ("long", file);
}

static void
reports_progress_up_to_the_end (void)
{
  for (guint i = 0; i < N_FORMATS; i++)
    {
      Progress progress = { 0 };

      hold (load_with_progress (write_long_example (i), &progress, NULL));
      g_assert_cmpuint (progress.n_reports, >, 2);
      assert_close (progress.fraction, 1);
    }
}

static void
progress_covers_every_file_of_a_run (void)
{
  const char *line = "'f' 1 0 2 2 0\n";
  Progress progress = { 0 };

  hold (load_with_progress (write_run ("run", line, line, line, NULL), &progress, NULL));
  g_assert_cmpuint (progress.n_reports, >=, 3);
  assert_close (progress.fraction, 1);
}

static void
cancelling_stops_every_reader (void)
{
  for (guint i = 0; i < N_FORMATS; i++)
    {
      Progress progress = { .cancellable = hold (g_cancellable_new ()) };
      g_autoptr (GError) error = NULL;

      g_assert_null (load_with_progress (write_long_example (i), &progress, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_cmpfloat (progress.fraction, <, 0.5);
    }
}

static void
cancelling_a_run_is_not_taken_for_damage (void)
{
  const char *line = "'f' 1 0 2 2 0\n";
  Progress progress = { .cancellable = hold (g_cancellable_new ()) };
  g_autoptr (GError) error = NULL;

  g_assert_null (load_with_progress (write_run ("run", line, line, line, NULL), &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
names_every_format_where_none_fits (void)
{
  const char *of_file = load_error (scratch_write ("other/notes.txt", "Dear diary\n"))->message;
  const char *of_folder = load_error (scratch_path ("other"))->message;
  const char *help = run ("--help").out;

  for (guint i = 0; assay_formats[i] != NULL; i++)
    {
      assert_contains (of_file, assay_formats[i]->title);
      assert_contains (help, assay_formats[i]->title);
      if (assay_formats[i]->has_main_file || assay_formats[i]->read_folder != NULL)
        assert_contains (of_folder, assay_formats[i]->names_in_folder);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (tells_formats_by_content_gzipped_or_not);
  ADD_TEST (says_what_an_unknown_file_is_not);
  ADD_TEST (says_that_a_file_is_empty);
  ADD_TEST (says_that_a_file_is_missing);
  ADD_TEST (does_not_wait_for_a_pipe);
  ADD_TEST (says_what_a_folder_lacks);
  ADD_TEST (can_omit_the_values_of_user_events);
  ADD_TEST (reports_progress_up_to_the_end);
  ADD_TEST (progress_covers_every_file_of_a_run);
  ADD_TEST (cancelling_stops_every_reader);
  ADD_TEST (cancelling_a_run_is_not_taken_for_damage);
  ADD_TEST (names_every_format_where_none_fits);
  return g_test_run ();
}
