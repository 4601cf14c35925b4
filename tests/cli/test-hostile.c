/* Every command, on trials with hostile names and values. */

#include <expat.h>
#include <yajl/yajl_tree.h>

#include "command.h"
#include "hostile.h"
#include "support.h"

typedef struct
{
  /* Quoted, as arguments. */
  const char *a, *b;
  gboolean is_finite;
} Pair;

static void
assert_no_line_has (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_utf8_validate (text, -1, NULL));
  if (g_regex_match (regex, text, 0, &match))
    g_error ("\"%s\" should not be in %.3000s", g_match_info_fetch (match, 0), text);
}

#define CONTROL "[\\x01-\\x09\\x0b-\\x1f\\x7f-\\x{9f}]"
#define NOT_A_NUMBER "(?i)\\b(nan|inf)\\b"

/* NULL if the command does not take these trials. */
static const char *
try_command (const char *arguments)
{
  Outcome outcome = run (arguments);

  g_test_message ("%d: %s", outcome.status, hold_text (g_strescape (arguments, NULL)));
  g_assert_cmpint (outcome.status, <=, 1);
  assert_no_line_has (CONTROL "|" NOT_A_NUMBER "|^(?!assay-cli|\\z)", outcome.err);
  assert_no_line_has (CONTROL "|" NOT_A_NUMBER, outcome.out);
  return outcome.status == 0 ? outcome.out : NULL;
}

static void
assert_is_json (const char *text)
{
  char fault[256];
  yajl_val tree = yajl_tree_parse (text, fault, sizeof fault);

  assert_text (fault, "");
  g_assert_nonnull (tree);
  yajl_tree_free (tree);
}

static gboolean
try_table (const char *arguments, gboolean is_finite)
{
  const char *json = try_command (hold_printf ("%s --format json", arguments));

  if (json == NULL)
    return FALSE;
  assert_is_json (json);
  g_assert_nonnull (try_command (arguments));
  if (is_finite)
    assert_no_line_has ("(^|,)\"?([=+@]|-[^0-9])",
                        try_command (hold_printf ("%s --format csv", arguments)));
  return TRUE;
}

static void
on_element (void *data, const char *element, const char **attributes)
{
  assert_no_line_has ("^(b|script)$", element);
}

static void
assert_is_svg (const GString *svg)
{
  XML_Parser parser = XML_ParserCreate (NULL);

  XML_SetStartElementHandler (parser, on_element);
  g_assert_cmpint (XML_Parse (parser, svg->str, (int) svg->len, TRUE), ==, XML_STATUS_OK);
  XML_ParserFree (parser);
}

static gboolean
try_writer (const char *arguments, const char *file)
{
  const GString *written;

  if (try_command (hold_printf ("%s -o %s", arguments, file)) == NULL)
    return FALSE;
  written = read_bytes (scratch_path (file));
  if (g_str_has_suffix (file, ".svg"))
    assert_is_svg (written);
  if (g_str_has_suffix (file, ".svg") || g_str_has_suffix (file, ".html"))
    assert_no_line_has (CONTROL "|" NOT_A_NUMBER "|<script|<b>&amp;", written->str);
  return TRUE;
}

static gboolean
try_on (const char *name, const char *operands, const Pair *pair)
{
  gboolean takes_two = strstr (operands, " B") != NULL || strstr (operands, "...") != NULL;
  const char *arguments = hold_printf ("%s %s %s", name, pair->a, takes_two ? pair->b : "");

  if (strstr (name, "correlat") != NULL || g_str_equal (name, "chart event"))
    arguments = hold_printf ("%s --event MPI_", arguments);
  if (g_str_equal (name, "chart correlation"))
    arguments = hold_printf ("%s --with =f", arguments);
  if (g_str_equal (name, "chart iterations") || g_str_equal (name, "imbalance"))
    arguments = hold_printf ("%s --phases +step", arguments);
  /* A model takes more sizes than two. */
  for (guint size = 8; g_str_has_suffix (name, "model") && size <= 12; size += 2)
    arguments = hold_printf ("%s %s", arguments,
                             hold_quoted (write_hostile_profile (size, pair->is_finite)));
  if (g_str_has_prefix (name, "chart"))
    return try_writer (arguments, "out.svg");
  if (g_str_equal (name, "report"))
    return try_writer (arguments, "out.html")
           && try_writer (hold_printf ("%s %s", arguments, pair->b), "out.html")
           && try_writer (arguments, "out.pdf");
  if (g_str_equal (name, "convert"))
    return try_writer (arguments, "out.ppk");
  if (g_str_equal (name, "regroup"))
    return try_writer (hold_printf ("%s --regroup small", arguments), "out.otf");
  return try_table (arguments, pair->is_finite);
}

/* The commands are those of the help, so that a new one is tried too. */
static void
every_command_keeps_names_as_text (void)
{
  const char *trace = write_hostile_trace ();
  const Pair pairs[] = {
    { hold_quoted (write_hostile_profile (2, TRUE)), hold_quoted (write_hostile_profile (4, TRUE)),
      TRUE },
    { hold_quoted (write_hostile_profile (4, FALSE)),
      hold_quoted (write_hostile_profile (6, FALSE)) },
    { hold_quoted (write_hostile_counters (TRUE)), hold_quoted (write_hostile_counters (FALSE)),
      TRUE },
    { hold_quoted (write_hostile_counters (FALSE)), hold_quoted (write_hostile_counters (TRUE)) },
    { hold_quoted (trace != NULL ? trace : "none"), hold_quoted (trace != NULL ? trace : "none"),
      TRUE },
  };
  g_autoptr (GRegex) usage = g_regex_new ("^  (?!library)([a-z][a-z -]*?) ((FILE|A)\\S*( B)?)",
                                          G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint n_commands = 0;

  for (g_regex_match (usage, output_of ("--help"), 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), n_commands++)
    {
      const char *name = hold_text (g_match_info_fetch (match, 1));
      guint n_taken = 0;

      for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
        n_taken += try_on (name, hold_text (g_match_info_fetch (match, 2)), &pairs[i]);
      if (n_taken == 0 && g_strcmp0 (trace_formats[0].id, "otf") == 0)
        g_error ("%s took none of the trials", name);
    }
  g_assert_cmpuint (n_commands, >=, 39);
}

static void
the_library_keeps_names_as_text (void)
{
  const char *name = hold_quoted ("../'); DROP TABLE trial; --\033[31m/..");

  g_assert_nonnull (try_command (
      hold_printf ("library add %s --as %s", hold_quoted (write_hostile_profile (2, TRUE)), name)));
  g_assert_nonnull (try_command (hold_printf ("library notes %s '=\033[2J'", name)));
  assert_contains (try_command (hold_printf ("library notes %s", name)), "= [2J");
  g_assert_true (try_table ("library list", TRUE));
  assert_contains (try_command ("library list"), "'); DROP TABLE trial; --");
  assert_contains (try_command (hold_printf ("top lib:%s -n 0 --format csv", name)), HOSTILE_TAG);

  assert_contains (try_command ("library export .. -o 'deep/out\033[31m'"), "/_..trial\n");
  assert_text (list_folder (scratch_path ("deep")), "out\033[31m");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (every_command_keeps_names_as_text);
  ADD_TEST (the_library_keeps_names_as_text);
  return g_test_run ();
}
