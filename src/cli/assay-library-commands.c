#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>

#include "assay-drafts.h"
#include "assay-import.h"
#include "assay-library-export.h"
#include "assay-library.h"
#include "assay-option-values.h"
#include "assay-plain-command.h"
#include "assay-speed.h"
#include "assay-terminal.h"
#include "assay-text.h"
#include "assay-trace-options.h"

#define FORMATS "table|csv|json"
#define ANY_NUMBER G_MAXUINT
/* As bytes, for the reason given at ASSAY_PARSED_BY. */
#define TEXT(variable) 0, G_OPTION_ARG_FILENAME, &(variable)

/* The words that are no options, of which there have to be @least to @most. */
static GStrv
parse (GOptionContext *context, const GOptionEntry *entries, char **arguments, guint least,
       guint most, GError **error)
{
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_auto (GStrv) words = NULL;
  const GOptionEntry rest[] = { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words },
                                { NULL } };

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, rest, NULL);
  g_option_context_set_description (
      context,
      _ ("A NAME is APPLICATION/EXPERIMENT/TRIAL, with or without lib: before it. Its first\n"
         "one or two parts stand for all trials under them.\n"));
  if (!g_option_context_parse_strv (context, &copy, error))
    return NULL;
  if (words == NULL)
    words = g_new0 (char *, 1);
  if (g_strv_length (words) >= least && g_strv_length (words) <= most)
    return g_steal_pointer (&words);
  assay_fail_usage (error,
                    g_strv_length (words) < least
                        ? _ ("A name or file is missing. --help shows what this command takes")
                        : _ ("There are too many words. Put quotes around one that has spaces"));
  return NULL;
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

static gboolean
read_speed (const char *text, double *hertz, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (assay_option_read_number (text, hertz))
    assay_speed_check (*hertz *= 1e6, &cause);
  else
    assay_speed_parse (text, hertz, &cause);
  return cause == NULL || assay_fail_usage (error, "--mhz %s: %s", text, cause->message);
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
  g_autofree char *name = NULL;
  g_autofree char *speed = NULL;
  g_autofree char *notes = NULL;
  AssayImportOptions options = { 0 };
  const GOptionEntry entries[] = {
    { "as", 0, TEXT (name), N_ ("The trial’s name, or the experiment for several runs"),
      N_ ("NAME") },
    { "mhz", 0, TEXT (speed), N_ ("The processor speed"), "N" },
    { "notes", 0, TEXT (notes), N_ ("Notes to keep with each trial"), N_ ("TEXT") },
    { "replace", 0, ASSAY_SWITCH (options.replaces), N_ ("Remove a trial that has the name") },
    { NULL },
  };
  g_auto (AssayRequest) request = { 0 };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, &request, NULL);
  g_auto (GStrv) locations = NULL;

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  assay_request_add_trace_options (&request, ASSAY_TAKES_GROUPING, group);
  g_option_context_set_main_group (context, group);
  locations = parse (context, NULL, arguments, 1, ANY_NUMBER, error);
  if (locations == NULL || (speed != NULL && !read_speed (speed, &options.hertz, error))
      || (name == NULL
          && !assay_fail_usage (error, _ ("Give a name with --as APPLICATION/EXPERIMENT/TRIAL"))))
    return EXIT_FAILURE;
  options.notes = notes;
  options.grouping = request.grouping = assay_request_make_grouping (&request, error);
  if (*error == NULL)
    import_all (name, locations, options, error);
  return EXIT_SUCCESS;
}

static int
list (GOptionContext *context, char **arguments, GError **error)
{
  g_autofree char *search = NULL;
  g_autofree char *format_name = NULL;
  gboolean lists_removed = FALSE;
  const GOptionEntry entries[] = {
    { "search", 0, TEXT (search), N_ ("Only trials with these words in name, notes or metadata"),
      N_ ("TEXT") },
    { "removed", 0, ASSAY_SWITCH (lists_removed), N_ ("List the removed trials instead") },
    { "format", 0, TEXT (format_name), N_ ("How to print the result"), FORMATS },
    { NULL },
  };
  g_auto (GStrv) names = parse (context, entries, arguments, 0, 1, error);
  int format = names != NULL && format_name != NULL
                   ? assay_option_choose ("--format", format_name, FORMATS, error)
                   : ASSAY_TABLE_TEXT;
  g_autoptr (GPtrArray) found =
      names != NULL && format >= 0
          ? assay_library_list (names[0], search, lists_removed, NULL, error)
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
  g_auto (GStrv) names = parse (context, NULL, arguments, 2, 2, error);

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
  g_auto (GStrv) words = parse (context, NULL, arguments, 1, 2, error);

  if (words != NULL && words[1] != NULL)
    assay_library_set_notes (words[0], words[1], error);
  else if (words != NULL)
    print_notes (words[0], error);
  return EXIT_SUCCESS;
}

static int
export_trials (GOptionContext *context, char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', TEXT (output), N_ ("The .ppk or .trial file to write, or a folder"),
      N_ ("OUT") },
    { NULL },
  };
  g_auto (GStrv) names = parse (context, entries, arguments, 1, 1, error);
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
  g_auto (GStrv) names = parse (context, NULL, arguments, 1, ANY_NUMBER, error);

  if (names != NULL)
    assay_library_remove ((const char *const *) names, error);
  return EXIT_SUCCESS;
}

static int
restore (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (GStrv) names = parse (context, NULL, arguments, 0, ANY_NUMBER, error);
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
  g_auto (GStrv) names = parse (context, NULL, arguments, 0, 1, error);
  guint count;

  if (names != NULL && assay_library_purge (names[0], &count, error))
    g_printf (assay_ngettext ("Deleted %'u removed trial\n", "Deleted %'u removed trials\n", count),
              count);
  return EXIT_SUCCESS;
}

const AssayPlainCommand assay_library_commands[] = {
  { "library add", N_ ("FILE... --as NAME"), N_ ("Store copies of runs, or of a folder of runs"),
    add },
  { "library list", N_ ("[NAME]"), N_ ("List or search the stored trials"), list },
  { "library move", N_ ("NAME NEW-NAME"), N_ ("Rename or move stored trials"), move },
  { "library notes", N_ ("NAME [TEXT]"), N_ ("Print or replace a stored trial’s notes"), annotate },
  { "library export", N_ ("NAME -o OUT"), N_ ("Write stored trials as files"), export_trials },
  { "library remove", N_ ("NAME..."), N_ ("Remove stored trials, so that they can be restored"),
    remove_trials },
  { "library restore", N_ ("[NAME...]"), N_ ("Bring back removed trials, or undo the last removal"),
    restore },
  { "library purge", N_ ("[NAME]"), N_ ("Delete the removed trials for good"), purge },
  { NULL },
};
