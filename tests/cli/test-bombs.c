/* Files that are small and claim to be huge, given to the real command in 1 GiB of address space.
 */

#include <sys/resource.h>

#include "assay-limits.h"
#include "assay-trial-file.h"
#include "command.h"
#include "copies.h"
#include "cubes.h"
#include "specimens.h"
#include "support.h"

#define MEBIBYTE ((gsize) 1 << 20)
#define ADDRESS_SPACE (1024 * MEBIBYTE)
#define BOMB_MEBIBYTES 8192

#define INFLATION "inflates past the limit of 250 times its size"
#define MEMORY "too large for the memory available"
#define TEXT_HEAD(count) count " templated_functions_MULTI_TIME\n#\n"
#define XML_THREAD "<profile_xml><thread id='a' node='0' context='0' thread='0'>"
#define RECORDING_HEAD "# Assay recording, version 1\n"
#define PERF_LINE "0.5,30,,instructions,9,100.00\n"
#define TRIAL_HEADER ASSAY_TRIAL_FILE_MAGIC "\1\0\0\0"
#define NO_TEXT "\377\377\377\377"
#define ZERO "\0\0\0\0"
/* Up to its first list, that of the metadata. */
#define TRIAL_HEAD ZERO NO_TEXT NO_TEXT ZERO ZERO NO_TEXT ZERO NO_TEXT ZERO "\1\0\0\0" ZERO ZERO

static GString *
text (const char *content)
{
  return hold_bytes (content, -1);
}

static GString *
repeat (const GString *unit, gsize size)
{
  GString *run = hold_bytes (unit->str, (gssize) unit->len);

  while (run->len < size)
    g_string_append_len (run, run->str, (gssize) run->len);
  return g_string_truncate (run, size - size % unit->len);
}

static GString *
compress_and_flush (GConverter *compressor, const GString *bytes)
{
  GString *out = g_string_set_size (text (""), bytes->len + 1000);
  gsize n_read = 0, n_written = 0;

  g_assert_cmpint (g_converter_convert (compressor, bytes->str, bytes->len, out->str, out->len,
                                        G_CONVERTER_FLUSH, &n_read, &n_written, NULL),
                   !=, G_CONVERTER_ERROR);
  g_assert_cmpuint (n_read, ==, bytes->len);
  return g_string_truncate (out, n_written);
}

/* A stream of @head and then @unit over and over. A flushed block that refers only to its like
 * can be repeated without being compressed again. */
static GString *
make_bomb_in (GZlibCompressorFormat format, const GString *head, const GString *unit)
{
  GConverter *compressor = hold (g_zlib_compressor_new (format, -1));
  const GString *run = repeat (unit, MEBIBYTE);
  GString *bomb = compress_and_flush (compressor, head);

  for (guint i = 0; i < 2; i++)
    {
      const GString *block = compress_and_flush (compressor, run);

      for (guint j = 0; j < (i == 0 ? 1 : BOMB_MEBIBYTES); j++)
        g_string_append_len (bomb, block->str, (gssize) block->len);
    }
  return bomb;
}

static GString *
make_bomb (const GString *head, const GString *unit)
{
  return make_bomb_in (G_ZLIB_COMPRESSOR_FORMAT_GZIP, head, unit);
}

static void
assert_path_refused (const char *name, const char *cause)
{
  Outcome outcome = run_with_limit (RLIMIT_AS, ADDRESS_SPACE, hold_printf ("info %s", name));

  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, cause);
  g_assert_null (strstr (outcome.err, "bomb: bomb: "));
  g_assert_cmpstr (strchr (outcome.err, '\n'), ==, "\n");
}

static void
assert_refused (const GString *file, const char *cause)
{
  scratch_write_bytes ("bomb", file);
  assert_path_refused ("bomb", cause);
}

static void
assert_defused (const char *head, const char *unit, const char *cause)
{
  assert_refused (make_bomb (text (head), text (unit)), cause);
}

static void
packed_profiles (void)
{
  GString *zero = LITERAL_BYTES ("\0");

  assert_refused (encode_ppk (PPK_HEADER "2000000000"), "impossible");
  assert_refused (gzip (encode_ppk (PPK_HEADER "1 'TIME' 0 1 'f' 0 0 2000000000")), "impossible");
  assert_refused (make_bomb (specimen_of ("tau-ppk"), zero), INFLATION);
  assert_refused (make_bomb (encode_ppk ("2 1 0 0 4000000"), zero), INFLATION);
  assert_refused (make_bomb (encode_ppk ("2 1 0 0 0 4000000"),
                             LITERAL_BYTES (ZERO ZERO ZERO "\0\0\0\2" ZERO ZERO)),
                  INFLATION);
  assert_refused (make_bomb (encode_ppk (PPK_HEADER "0 4000000"), zero), INFLATION);
}

static void
text_profiles (void)
{
  assert_refused (text (TEXT_HEAD ("4000000000")), "cut off");
  assert_defused (TEXT_HEAD ("1"), "\n", INFLATION);
  assert_defused (TEXT_HEAD ("1") "\"", "f", INFLATION);
  assert_refused (g_string_prepend (repeat (text ("f"), 65 * MEBIBYTE), TEXT_HEAD ("1")),
                  "line is past the limit of 64 MiB");
  assert_defused (TEXT_HEAD ("2000000000"), "\"f\" 1 0 1 1 0\n", INFLATION);
}

static void
xml_profiles (void)
{
  assert_defused ("<profile_xml>", " ", INFLATION);
  assert_defused ("<profile_xml>", "<a/>", INFLATION);
  assert_defused ("<profile_xml>", "<a>", "nested past the limit of 64");
  assert_defused ("<profile_xml><!--", "a", "tag is past the limit of 8 MiB");
  assert_defused ("<profile_xml><a b='", "a", "tag is past the limit of 8 MiB");
  assert_defused (XML_THREAD "<metadata>", "<attribute/>", INFLATION);
  assert_defused (XML_THREAD "<metadata><attribute><value>", "a", INFLATION);
}

static GString *
archive_of (const GString *anchor)
{
  Cube cube = { 0 };

  cube_add_member (&cube, "anchor.xml", anchor);
  return cube.archive;
}

static void
cube_profiles (void)
{
  GString *huge_member = archive_of (text (""));

  g_string_overwrite (huge_member, 124, "77777777777");
  assert_refused (huge_member, "cut off");
  assert_refused (make_bomb (huge_member, text (" ")), MEMORY);
  assert_refused (archive_of (make_bomb (text ("<cube>"), text (" "))), INFLATION);
  assert_refused (archive_of (g_string_prepend (repeat (text ("a"), 12 * MEBIBYTE), "<!--")),
                  "tag is past the limit of 8 MiB");
  assert_refused (archive_of (repeat (text ("<a>"), MEBIBYTE)), "nested past the limit of 65,536");
}

static void
counter_files (void)
{
  GString *zero = LITERAL_BYTES ("\0");
  GString *chunk = text ("");

  append_chunk (chunk, 1, "", 0);
  assert_refused (make_bomb (specimen_of ("pec"), zero), MEMORY);
  assert_refused (make_bomb (chunk, chunk), INFLATION);
  assert_refused (make_bomb (chunk, zero), "is not a");
  assert_defused ("{\"papi_version\":", " ", INFLATION);
  assert_refused (g_string_prepend (repeat (text ("\"\":0,"), 120 * MEBIBYTE),
                                    "{\"papi_version\":7,\"threads\":[{\"regions\":{"),
                  MEMORY);
  assert_defused (RECORDING_HEAD, "\n", INFLATION);
  assert_defused (RECORDING_HEAD, "# a: b\n", INFLATION);
  assert_defused (RECORDING_HEAD "time_ns", ",a", INFLATION);
  assert_defused (PERF_LINE, "\n", INFLATION);
  assert_defused (PERF_LINE, "a\n", INFLATION);
  assert_defused (PERF_LINE, PERF_LINE, "past the limit");
}

#ifdef ASSAY_HAS_OTF
static void
event_traces (void)
{
  static const char *const streams[][2] = {
    { "run.1.events.z", "1\n" },
    { "run.1.events.z", "E1\nL1\n" },
    { "run.0.def.z", "DF1G1NM\"f\"\n" },
  };

  write_otf ("run", "compressed\n thread A\n 0 +f 1 -");
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++)
    {
      scratch_write_bytes (streams[i][0], make_bomb_in (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, text ("\n"),
                                                        text (streams[i][1])));
      assert_path_refused ("run.otf",
                           hold_printf ("%s: The compressed data " INFLATION, streams[i][0]));
    }
}
#endif

static void
assert_trial_refused (const GString *head, const char *cause)
{
  assert_refused (g_string_prepend_len (make_bomb (head, LITERAL_BYTES ("\0")), TRIAL_HEADER,
                                        TRIAL_HEADER_SIZE),
                  cause);
}

static void
trial_files (void)
{
  assert_trial_refused (LITERAL_BYTES ("\0\0\0\177"), "damaged");
  assert_trial_refused (LITERAL_BYTES (TRIAL_HEAD "\0\0\0\177"), "damaged");
  assert_trial_refused (LITERAL_BYTES (TRIAL_HEAD ZERO ZERO ZERO ZERO ZERO "\0\0\0\177"),
                        "past the limit of 4,096 metrics");
  assert_trial_refused (
      LITERAL_BYTES (TRIAL_HEAD ZERO ZERO ZERO ZERO ZERO ZERO ZERO ZERO "\0\0\0\177"),
      "past the limit of 4,194,304 events");
}

static void
one_too_many (void)
{
  GString *zero = LITERAL_BYTES ("\0");
  GString *metrics = text (hold_printf (PPK_HEADER "%d", ASSAY_MAX_METRICS + 1));

  for (guint i = 0; i <= ASSAY_MAX_METRICS; i++)
    g_string_append_printf (metrics, " 'm%u'", i);
  assert_refused (encode_ppk (metrics->str), "past the limit of 4,096 metrics");
  /* By the count alone: the items would be refused for how they inflate. */
  assert_refused (make_bomb (encode_ppk (PPK_HEADER "1 'TIME' 0 4194305"), zero),
                  "past the limit of 4,194,304 events");
  assert_refused (make_bomb (encode_ppk (PPK_HEADER "1 'TIME' 0 0 4194305"), zero),
                  "past the limit of 4,194,304 user events");
  assert_refused (make_bomb (encode_ppk (PPK_HEADER "1 'TIME' 0 1 'f' 0 0 4194305"), zero),
                  "past the limit of 4,194,304 threads");
  assert_refused (
      text (encode_text_profile (
          "TIME",
          hold_printf ("'%s' 1 0 1 1 0\n", repeat (text ("f"), ASSAY_MAX_NAME_SIZE + 1)->str),
          NULL)),
      "name is past the limit of 4 MiB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  /* A sanitizer reserves terabytes of address space. Without tests, the program counts as skipped.
   */
  return g_test_run ();
#endif
  ADD_TEST (packed_profiles);
  ADD_TEST (text_profiles);
  ADD_TEST (xml_profiles);
  ADD_TEST (cube_profiles);
  ADD_TEST (counter_files);
#ifdef ASSAY_HAS_OTF
  ADD_TEST (event_traces);
#endif
  ADD_TEST (trial_files);
  ADD_TEST (one_too_many);
  return g_test_run ();
}
