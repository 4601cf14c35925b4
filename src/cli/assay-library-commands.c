#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>

#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-drafts.h"
#include "assay-import.h"
#include "assay-library-export.h"
#include "assay-library.h"
#include "assay-shared-parameters.h"
#include "assay-terminal.h"
#include "assay-text.h"

#define ANY_NUMBER G_MAXUINT

/* The words that are no options, of which there have to be @least to @most. */
static GStrv
parse_with (GOptionContext *context, const AssayParameter *const *options, AssayValues *values,
            char **arguments, guint least, guint most, GError **error)
{
  g_auto (GStrv) words = NULL;

  g_option_context_set_description (
      context,
      _ ("A NAME is APPLICATION/EXPERIMENT/TRIAL, with or without lib: before it. Its first\n"
         "one or two parts stand for all trials under them.\n"));
  words = assay_parse_command_line (context, options, arguments, values, error);
  if (words == NULL || (g_strv_length (words) >= least && g_strv_length (words) <= most))
    return g_steal_pointer (&words);
  assay_fail_usage (error,
                    g_strv_length (words) < least
                        ? _ ("A name or file is missing. --help shows what this command takes")
                        : _ ("There are too many words. Put quotes around one that has spaces"));
  return NULL;
}

static GStrv
parse (GOptionContext *context, char **arguments, guint least, guint most, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);

  return parse_with (context, NULL, values, arguments, least, most, error);
}

/* @names may be NULL. */
static void
print_names (GStrv names)
{
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autofree char *printable = assay_text_printable (names[i]);

      g_printf ("%s\n", printable);
    }
}

static void
print_remarks (const GPtrArray *remarks)
{
  for (guint i = 0; i < remarks->len; i++)
    assay_terminal_warn (NULL, remarks->pdata[i]);
}

static void
import_all (const char *name, GStrv locations, AssayImportOptions options, GError **error)
{
  AssayTerminalProgress progress = { 0 };
  g_autoptr (AssayImport) import = NULL;
  g_auto (GStrv) added = NULL;
  gboolean is_read;

  options.progress = assay_terminal_progress_update;
  options.progress_data = &progress;
  import = assay_import_new (name, &options, error);
  is_read = import != NULL;
  for (guint i = 0; is_read && locations[i] != NULL; i++)
    {
      progress = assay_terminal_progress_start (locations[i]);
      is_read = assay_import_add_location (import, locations[i], error);
      assay_terminal_progress_end (&progress);
    }
  added = is_read ? assay_import_commit (import, error) : NULL;
  if (added != NULL)
    print_remarks (assay_import_get_remarks (import));
  print_names (added);
}

static int
add (GOptionContext *context, char **arguments, GError **error)
{
  /* As files, so that the library sees their very bytes. */
  static const AssayParameter name = {
    .name = "as",
    .type = ASSAY_PARAMETER_FILE,
    .help = N_ ("The trial’s name, or the experiment for several runs"),
    .placeholder = N_ ("NAME"),
  };
  static const AssayParameter notes = {
    .name = "notes",
    .type = ASSAY_PARAMETER_FILE,
    .help = N_ ("Notes to keep with each trial"),
    .placeholder = N_ ("TEXT"),
  };
  static const AssayParameter speed = {
    .name = "mhz",
    .type = ASSAY_PARAMETER_TEXT,
    .help = N_ ("The processor speed"),
    .placeholder = "N",
  };
  static const AssayParameter replace = {
    .name = "replace",
    .type = ASSAY_PARAMETER_SWITCH,
    .help = N_ ("Remove a trial that has the name"),
  };
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_auto (GStrv) locations = parse_with (
      context, ASSAY_PARAMETERS (&name, &speed, &notes, &replace, ASSAY_GROUPING_PARAMETERS),
      values, arguments, 1, ANY_NUMBER, error);
  g_autoptr (AssayGroupingRule) grouping = assay_values_make_grouping (values, NULL);
  AssayImportOptions options = { .notes = assay_values_get_text (values, &notes),
                                 .replaces = assay_values_get (values, &replace),
                                 .grouping = grouping };

  if (locations == NULL
      || (assay_values_have (values, &speed)
          && !assay_read_speed (assay_values_get_text (values, &speed), &options.hertz, error)))
    return EXIT_FAILURE;
  if (assay_values_have (values, &name))
    import_all (assay_values_get_text (values, &name), locations, options, error);
  else
    assay_fail_usage (error, _ ("Give a name with --as APPLICATION/EXPERIMENT/TRIAL"));
  return EXIT_SUCCESS;
}

static int
list (GOptionContext *context, char **arguments, GError **error)
{
  static const AssayParameter search = {
    .name = "search",
    .type = ASSAY_PARAMETER_TEXT,
    .help = N_ ("Only trials with these words in name, notes or metadata"),
    .placeholder = N_ ("TEXT"),
  };
  static const AssayParameter removed = {
    .name = "removed",
    .type = ASSAY_PARAMETER_SWITCH,
    .help = N_ ("List the removed trials instead"),
  };
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_auto (GStrv) names =
      parse_with (context, ASSAY_PARAMETERS (&search, &removed, &assay_format_parameter), values,
                  arguments, 0, 1, error);
  AssayTableFormat format = assay_adopt_format (values);
  g_autoptr (GPtrArray) found =
      names != NULL ? assay_library_list (names[0], assay_values_get_text (values, &search),
                                          assay_values_get (values, &removed), NULL, error)
                    : NULL;
  g_autoptr (AssayTable) table =
      found != NULL ? assay_library_entries_to_table (found, format != ASSAY_TABLE_TEXT) : NULL;

  if (table != NULL)
    assay_print_table (table, format, NULL, error);
  return EXIT_SUCCESS;
}

static int
move (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) names = parse (context, arguments, 2, 2, error);

  if (names != NULL)
    assay_library_move (names[0], names[1], error);
  return EXIT_SUCCESS;
}

static void
print_notes (const char *name, GError **error)
{
  g_autoptr (GPtrArray) entries = assay_library_list (name, NULL, FALSE, NULL, error);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const AssayLibraryEntry *entry = entries->pdata[i];
      g_auto (GStrv) lines = g_strsplit (entry->notes, "\n", -1);

      for (guint j = 0; lines[j] != NULL; j++)
        {
          g_autofree char *line = assay_text_printable (lines[j]);

          if (entries->len > 1)
            g_printf ("%s: ", entry->location);
          g_printf ("%s\n", line);
        }
    }
}

static int
annotate (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) words = parse (context, arguments, 1, 2, error);

  if (words != NULL && words[1] != NULL)
    assay_library_set_notes (words[0], words[1], error);
  else if (words != NULL)
    print_notes (words[0], error);
  return EXIT_SUCCESS;
}

static int
keep_scaling (GOptionContext *context, char **arguments, GError **error)
{
  static const char *const kinds[] = { "strong", "weak", NULL };
  g_auto (GStrv) words = parse (context, arguments, 1, 2, error);
  g_autoptr (GPtrArray) entries =
      words != NULL ? assay_library_list (words[0], NULL, FALSE, NULL, error) : NULL;
  gboolean is_weak;

  if (entries == NULL)
    return EXIT_SUCCESS;
  if (words[1] == NULL && assay_library_get_weak (words[0], &is_weak, error))
    g_printf ("%s\n", kinds[is_weak]);
  else if (words[1] != NULL && g_strv_contains (kinds, words[1]))
    assay_library_set_weak (words[0], g_str_equal (words[1], "weak"), error);
  else if (words[1] != NULL)
    assay_fail_usage (error, _ ("%s takes %s, not “%s”"), "library scaling", "strong|weak",
                      words[1]);
  return EXIT_SUCCESS;
}

static int
export_trials (GOptionContext *context, char **arguments, GError **error)
{
  static const AssayParameter target = {
    .name = "output",
    .type = ASSAY_PARAMETER_FILE,
    .help = N_ ("The .ppk or .trial file to write, or a folder"),
    .placeholder = N_ ("OUT"),
    .letter = 'o',
  };
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_auto (GStrv) names =
      parse_with (context, ASSAY_PARAMETERS (&target), values, arguments, 1, 1, error);
  const char *output = assay_values_get_text (values, &target);
  g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) paths = NULL;

  assay_drafts_guard ();
  if (names != NULL
      && (output != NULL || assay_fail_usage (error, _ ("Name the file to write with -o"))))
    paths = assay_library_export (names[0], output, remarks, NULL, error);
  print_remarks (remarks);
  print_names (paths);
  return EXIT_SUCCESS;
}

static int
remove_trials (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) names = parse (context, arguments, 1, ANY_NUMBER, error);

  if (names != NULL)
    assay_library_remove ((const char *const *) names, error);
  return EXIT_SUCCESS;
}

static int
restore (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) names = parse (context, arguments, 0, ANY_NUMBER, error);
  g_auto (GStrv) restored = NULL;

  if (names != NULL)
    restored = names[0] != NULL ? assay_library_restore ((const char *const *) names, error)
                                : assay_library_undo_removal (0, error);
  print_names (restored);
  return EXIT_SUCCESS;
}

static int
purge (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) names = parse (context, arguments, 0, 1, error);
  guint count;

  if (names != NULL && assay_library_purge (names[0], &count, error))
    {
      g_autofree char *line = assay_text_format (
          assay_ngettext ("Deleted %'u removed trial\n", "Deleted %'u removed trials\n", count),
          count);

      g_printf ("%s", line);
    }
  return EXIT_SUCCESS;
}

const AssayPlainCommand assay_library_commands[] = {
  { "library add", N_ ("FILE... --as NAME"), N_ ("Store copies of runs, or of a folder of runs"),
    add },
  { "library list", N_ ("[NAME]"), N_ ("List or search the stored trials"), list },
  { "library move", N_ ("NAME NEW-NAME"), N_ ("Rename or move stored trials"), move },
  { "library notes", N_ ("NAME [TEXT]"), N_ ("Print or replace a stored trial’s notes"), annotate },
  { "library scaling", N_ ("NAME [strong|weak]"),
    N_ ("Print or set how a stored experiment scales"), keep_scaling },
  { "library export", N_ ("NAME -o OUT"), N_ ("Write stored trials as files"), export_trials },
  { "library remove", N_ ("NAME..."), N_ ("Remove stored trials, so that they can be restored"),
    remove_trials },
  { "library restore", N_ ("[NAME...]"), N_ ("Bring back removed trials, or undo the last removal"),
    restore },
  { "library purge", N_ ("[NAME]"), N_ ("Delete the removed trials for good"), purge },
  { NULL },
};
