#include "support.h"

#define ROOT(content) "<profile_xml>\n" content "</profile_xml>\n"
#define THREAD(node) "<thread id='t" node "' node='" node "' context='0' thread='0'></thread>\n"
#define DEFINITIONS(thread, content) "<definitions thread='" thread "'>" content "</definitions>\n"
#define DEFINE(kind, id, name) "<" kind " id='" id "'><name>" name "</name></" kind ">"
#define TIME DEFINE ("metric", "0", "TIME")
#define ROWS(rows) "<interval_data metrics='0'>\n" rows "</interval_data>\n"
#define PROFILE(thread, content) "<profile thread='" thread "'>" content "</profile>"
#define STATISTIC(name, rows)                                                                      \
  "<derivedprofile derivedentity='" name "'><derivedinterval_data metrics='0'>" rows               \
  "</derivedinterval_data></derivedprofile>\n"

#define SHARED                                                                                     \
  ROOT (DEFINITIONS ("*", TIME DEFINE ("event", "0", "main") DEFINE ("event", "1", "f")))
#define FIRST_PROFILE THREAD ("0") PROFILE ("t0", ROWS ("0 1 4 20 120\n1 4 0 100 100\n"))
#define SECOND_PROFILE THREAD ("1") PROFILE ("t1", ROWS ("0 1 0 70 70\n"))
#define MERGED SHARED ROOT (FIRST_PROFILE) ROOT (SECOND_PROFILE)
#define FIRST_CELLS "0.0.0 main: 1 4 20 120\n0.0.0 f: 4 0 100 100\n"
#define ALL_CELLS FIRST_CELLS "1.0.0 main: 1 0 70 70\n"

static const char *
write_xml (const char *xml)
{
  return scratch_write ("tauprofile.xml", xml);
}

static void
reads_every_element (void)
{
  AssayView *view = load_view (
      write_xml ("<profile_xml><thread id='0.0.1.4670' node='0' context='0' thread='1'><metadata>"
                 "<attribute><name>host</name><value> a </value></attribute>"
                 "<attribute><name>pid</name><value>1</value></attribute></metadata></thread>"
                 "<definitions thread='0.0.1.4670'>"
                 "<metric id='0'><name>TIME</name><units>unknown</units></metric>"
                 "<metric id='1'><name>PAPI_TOT_INS</name></metric>"
                 "<event id='5'><name><![CDATA[ f<é>  g ]]></name><group>A | B</group></event>"
                 "<event id='6'><name>a =&gt; b\001c</name></event>"
                 "<userevent id='5'><name> Bytes  sent</name></userevent></definitions>"
                 "<thread id='0.0.1.4670' node='0' context='0' thread='1'><metadata>"
                 "<attribute><name>pid</name><value>2</value></attribute></metadata></thread>"
                 "<unknown><profile thread='0.0.1.4670'><name>final</name><timestamp>9</timestamp>"
                 "<interval_data metrics='1 0'>5 1 2 30\n40\t5 -6 6 1 0 7 7 8 8</interval_data>"
                 "<atomic_data>5 2 8 4 6 80</atomic_data></profile></unknown></profile_xml>"));

  assert_text (format_of (view), "tau-xml");
  assert_text (metrics_of (view), "TIME\nPAPI_TOT_INS\n");
  assert_text (cells_of (view), "0.0.1 f<é>  g: 1 2 5 -6 30 40\n0.0.1 a => b c: 1 0 8 8 7 7\n");
  assert_text (groups_of (view), "f<é>  g: A B\na => b c:\n");
  assert_text (user_cells_of (view), "0.0.1 Bytes sent: count 2 min 4 max 8 mean 6 squares 80\n");
  assert_text (metadata_of (view), "host= a \npid=2\n");
}

static void
reads_roots_with_nuls_between_them (void)
{
  GString *file =
      LITERAL_BYTES (SHARED "\0" ROOT (FIRST_PROFILE) "\0\0" ROOT (SECOND_PROFILE) "\0");

  assert_text (cells_of (load_view (scratch_write_bytes ("merged", file))), ALL_CELLS);
}

static void
passes_over_a_declaration (void)
{
  assert_text (cells_of (load_view (write_xml ("\xEF\xBB\xBF<?xml version='1.0'?>\n" MERGED))),
               ALL_CELLS);
}

static void
reads_gzip_members_in_a_row (void)
{
  GString *file = gzip (LITERAL_BYTES (SHARED ROOT (FIRST_PROFILE)));
  GString *second = gzip (LITERAL_BYTES (ROOT (SECOND_PROFILE)));

  g_string_append_len (file, second->str, (gssize) second->len);
  assert_text (cells_of (load_view (scratch_write_bytes ("run.xml.gz", file))), ALL_CELLS);
}

static void
keeps_characters_that_span_two_blocks (void)
{
  GString *name = hold_bytes ("", 0);

  /* Three bytes each, so that two of any three borders between blocks split one. */
  for (guint i = 0; i < 300000; i++)
    g_string_append (name, "€");
  g_assert_true (g_str_equal (
      groups_of (load_view (write_xml (hold_printf (
          ROOT (DEFINITIONS ("*", TIME DEFINE ("event", "0", "%s")) SECOND_PROFILE), name->str)))),
      hold_printf ("%s:\n", name->str)));
}

static void
the_last_snapshot_wins (void)
{
  AssayView *view = load_view (
      write_xml (SHARED ROOT (FIRST_PROFILE PROFILE ("t0", ROWS ("0 1 9 50 350\n1 9 0 300 300")))));

  assert_text (cells_of (view), "0.0.0 main: 1 9 50 350\n0.0.0 f: 9 0 300 300\n");
}

static void
joins_ids_of_single_threads_by_name (void)
{
  AssayView *view = load_view (write_xml (
      "<profile_xml>" THREAD ("0") THREAD ("1")
          DEFINITIONS ("t0", TIME DEFINE ("event", "0", "main"))
              DEFINITIONS ("t1", TIME DEFINE ("event", "0", "f") DEFINE ("event", "1", "main"))
                  DEFINITIONS ("t0", DEFINE ("event", "1", "f"))
                      PROFILE ("t0", ROWS ("0 1 4 20 120 1 4 0 100 100"))
                          PROFILE ("t1", ROWS ("1 1 0 70 70")) "</profile_xml>"));

  assert_text (cells_of (view), ALL_CELLS);
}

static void
a_repeated_name_keeps_its_later_row (void)
{
  AssayView *view = load_view (write_xml (SHARED ROOT (THREAD ("0") DEFINITIONS (
      "t0", DEFINE ("event", "2", "f ")) PROFILE ("t0", ROWS ("1 1 0 10 10 2 3 0 30 30")))));

  assert_text (cells_of (view), "0.0.0 f: 3 0 30 30\n");
  g_assert_cmpuint (profile_of (view)->events->len, ==, 2);
}

static void
snapshot_files_make_one_run (void)
{
  const char *second =
      scratch_write ("run/snapshot.1.0.0",
                     ROOT (THREAD ("1") DEFINITIONS ("t1", TIME DEFINE ("event", "7", "main"))
                               PROFILE ("t1", ROWS ("7 1 0 70 70"))));

  scratch_write ("run/snapshot.0.0.0", SHARED ROOT (FIRST_PROFILE));
  assert_text (cells_of (load_view (scratch_path ("run"))), ALL_CELLS);
  assert_text (cells_of (load_view (second)), ALL_CELLS);
}

static void
a_folder_opens_its_one_merged_file (void)
{
  scratch_write ("run/app-tauprofile.xml", MERGED);
  assert_text (cells_of (load_view (scratch_path ("run"))), ALL_CELLS);
  scratch_write ("run/tauprofile.xml", MERGED);
  assert_contains (load_error (scratch_path ("run"))->message, "several");
}

static void
stored_statistics_are_not_threads (void)
{
  AssayView *view = load_view (write_xml (
      MERGED ROOT (STATISTIC ("total", "0 8 0 9 9") STATISTIC ("mean_all", "0 1 0 9 9"))));

  assert_text (cells_of (view), ALL_CELLS);
  g_assert_cmpuint (assay_profile_count_threads (profile_of (view)), ==, 2);
}

static void
a_bad_row_drops_the_rest_of_its_element (void)
{
  static const char *const cases[][2] = {
    { "9 1 0 5 5\n1 1 0 5 5", "tauprofile.xml, line 8: id 9 is not defined" },
    { "1 1 0 x 5", "tauprofile.xml, line 8: “x” is not a number" },
    { "1 1 0 5", "tauprofile.xml, line 8: a number is missing" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_view_with_warnings (write_xml (hold_printf (
          SHARED ROOT (THREAD ("0") PROFILE ("t0", ROWS ("0 1 0 2 2\n%s")) SECOND_PROFILE),
          cases[i][0])));

      assert_text (cells_of (view), "0.0.0 main: 1 0 2 2\n1.0.0 main: 1 0 70 70\n");
      assert_contains (warnings_of (view), cases[i][1]);
    }
}

static void
damage_keeps_the_profiles_before_it (void)
{
  static const char *const cases[][2] = {
    { "<a></b>", "line 10: mismatched tag" },
    { PROFILE ("t9", ""), "line 10: thread “t9” is not declared" },
    { THREAD ("x"), "line 10: the attribute “node” is not a whole number" },
    { DEFINITIONS ("t0", "<event id='3'></event>"), "line 10: a definition has no name" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_view_with_warnings (
          write_xml (hold_printf (SHARED ROOT (FIRST_PROFILE "%s" SECOND_PROFILE), cases[i][0])));

      assert_text (cells_of (view), FIRST_CELLS);
      assert_contains (warnings_of (view), cases[i][1]);
    }
}

static void
reads_nan_with_a_warning (void)
{
  AssayView *view = load_view_with_warnings (
      write_xml (SHARED ROOT (THREAD ("0") PROFILE ("t0", ROWS ("0 1 0 NAN 2")))));

  assert_text (cells_of (view), "0.0.0 main: 1 0 nan 2\n");
}

static void
refuses_nesting_past_the_limit (void)
{
  GString *inner = hold_bytes ("", 0);

  for (guint depth = 2; depth <= 64; depth++)
    g_string_append (g_string_prepend (inner, "<a>"), "</a>");
  assert_text (cells_of (load_view (write_xml (hold_printf (MERGED ROOT ("%s"), inner->str)))),
               ALL_CELLS);
  g_assert_error (load_error (write_xml (hold_printf (MERGED ROOT ("<a>%s</a>"), inner->str))),
                  ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
}

static void
a_file_cut_anywhere_yields_whole_threads (void)
{
  const gsize first_end = strlen (SHARED "<profile_xml>\n" FIRST_PROFILE);
  const gsize second_end = strlen (MERGED) - strlen ("</profile_xml>\n");

  for (gsize length = 0; length < strlen (MERGED); length++)
    {
      char *head = hold_bytes (MERGED, (gssize) length)->str;
      AssayView *view = try_load_view (write_xml (head));

      g_assert_cmpint (view != NULL, ==, length >= first_end);
      if (view == NULL)
        continue;
      assert_text (cells_of (view), length >= second_end ? ALL_CELLS : FIRST_CELLS);
      g_assert_cmpuint (profile_of (view)->threads->len, ==, length >= second_end ? 2 : 1);
      /* Nothing in the file says how many roots it has. */
      if (!g_str_has_suffix (g_strchomp (head), "</profile_xml>"))
        assert_contains (warnings_of (view), "cut off");
    }
}

static void
a_gzipped_file_cut_anywhere_warns (void)
{
  GString *file = gzip (LITERAL_BYTES (MERGED));
  AssayView *view = NULL;

  for (gssize length = 0; length < (gssize) file->len; length++)
    {
      view = try_load_view (scratch_write_bytes ("cut.xml.gz", hold_bytes (file->str, length)));
      if (view == NULL)
        continue;
      assert_text (cells_of (view), profile_of (view)->threads->len == 2 ? ALL_CELLS : FIRST_CELLS);
      assert_contains (warnings_of (view), "cut off");
    }
  g_assert_nonnull (view);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_every_element);
  ADD_TEST (reads_roots_with_nuls_between_them);
  ADD_TEST (passes_over_a_declaration);
  ADD_TEST (reads_gzip_members_in_a_row);
  ADD_TEST (keeps_characters_that_span_two_blocks);
  ADD_TEST (the_last_snapshot_wins);
  ADD_TEST (joins_ids_of_single_threads_by_name);
  ADD_TEST (a_repeated_name_keeps_its_later_row);
  ADD_TEST (snapshot_files_make_one_run);
  ADD_TEST (a_folder_opens_its_one_merged_file);
  ADD_TEST (stored_statistics_are_not_threads);
  ADD_TEST (a_bad_row_drops_the_rest_of_its_element);
  ADD_TEST (damage_keeps_the_profiles_before_it);
  ADD_TEST (reads_nan_with_a_warning);
  ADD_TEST (refuses_nesting_past_the_limit);
  ADD_TEST (a_file_cut_anywhere_yields_whole_threads);
  ADD_TEST (a_gzipped_file_cut_anywhere_warns);
  return g_test_run ();
}
