#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>
#include <locale.h>
#include <math.h>
#include <unistd.h>

#include "assay-commands.h"
#include "assay-config.h"
#include "assay-drafts.h"
#include "assay-explanation.h"
#include "assay-folders.h"
#include "assay-inputs.h"
#include "assay-memory.h"
#include "assay-open-inputs.h"
#include "assay-open.h"
#include "assay-plain-command.h"
#include "assay-terminal.h"

#define EXIT_USAGE 2
#define EXIT_OVER_THRESHOLD 3
#define OVER_THRESHOLD_ERROR g_quark_from_static_string ("assay-over-threshold")

static const AssayPlainCommand *const plain_commands[] = { assay_record_commands,
                                                           assay_library_commands };

static const char *
describe_files (const AssayCommand *command)
{
  if (command->options & ASSAY_NEEDS_MANY_FILES)
    return _ ("FILE...");
  if (command->options & ASSAY_ALLOWS_SIDE_B)
    return _ ("A [B]");
  return command->options & ASSAY_NEEDS_SIDE_B ? _ ("A B") : _ ("FILE");
}

static const char *
describe_operands (const AssayPlainCommand *command)
{
  return command->operands != NULL ? _ (command->operands) : NULL;
}

/* Those whose name starts with @prefix. */
static void
print_commands (FILE *stream, const char *prefix)
{
  for (const AssayCommand *command = assay_commands; command->name != NULL; command++)
    {
      g_autofree char *usage =
          g_strjoin (" ", command->name, describe_files (command),
                     command->options & ASSAY_TAKES_OUTPUT ? _ ("-o OUT") : NULL, NULL);

      if (g_str_has_prefix (usage, prefix))
        g_fprintf (stream, "  %-31s%s\n", usage, _ (command->summary));
    }
  for (guint i = 0; i < G_N_ELEMENTS (plain_commands); i++)
    for (const AssayPlainCommand *command = plain_commands[i]; command->name != NULL; command++)
      {
        g_autofree char *usage = g_strjoin (" ", command->name, describe_operands (command), NULL);

        if (g_str_has_prefix (usage, prefix))
          g_fprintf (stream, "  %-31s%s\n", usage, _ (command->summary));
      }
  g_fprintf (stream, "\n%s\n", _ ("assay-cli COMMAND --help lists a command's options."));
}

static void
print_help (FILE *stream)
{
  g_fprintf (
      stream, "%s\n\n%s\n", _ ("Usage: assay-cli COMMAND FILE... [OPTION...]"),
      _ ("A FILE is a TAU, Cube or PAPI profile, an OTF or OTF2 trace, or a counter trace:\n"
         "a recording, the output of perf stat -I, or PEC. A stored trial can stand for one, as\n"
         "lib:APPLICATION/EXPERIMENT/TRIAL.\n"));
  print_commands (stream, "");
}

static gboolean
asks_for_help (const char *word)
{
  return word != NULL
         && g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word);
}

/* If they start with @name, leaves *words at its last word. Else @kinds gets its second word, where
 * the first fits. */
static gboolean
take_name (const char *name, char ***words, GString *kinds)
{
  g_autofree char *one_word = g_strconcat ((*words)[0], " ", NULL);
  const char *second = g_str_has_prefix (name, one_word) ? name + strlen (one_word) : NULL;

  if (second == NULL)
    return g_str_equal (name, (*words)[0]);
  if (g_strcmp0 (second, (*words)[1]) == 0)
    {
      ++*words;
      return TRUE;
    }
  g_string_append_printf (kinds, "%s%s", kinds->len > 0 ? ", " : "", second);
  return FALSE;
}

static gboolean
check_threshold (const AssayRequest *request, GError **error)
{
  double percent;

  if (isnan (request->threshold))
    return TRUE;
  if (!assay_measure_slowdown (request->views[0], request->views[1], request->query.metric,
                               &percent, error))
    return FALSE;
  /* Exactly at the limit passes, whatever the rounding. */
  if (percent <= request->threshold + 1e-9)
    return TRUE;
  if (request->query.metric != NULL && assay_view_get_profile (request->views[0], NULL) != NULL)
    g_set_error (error, OVER_THRESHOLD_ERROR, 0,
                 _ ("B has %.2f %% more %s, and the limit is %g %%"), percent,
                 request->query.metric, request->threshold);
  else
    g_set_error (error, OVER_THRESHOLD_ERROR, 0, _ ("B is %.2f %% slower, and the limit is %g %%"),
                 percent, request->threshold);
  return FALSE;
}

static gboolean
print_table (const AssayCommand *command, AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = command->make_table (request, error);

  return table != NULL && assay_print_table (table, request->format, request->preface, error)
         && check_threshold (request, error);
}

static gboolean
save_chart (const AssayCommand *command, AssayRequest *request, GError **error)
{
  g_autoptr (AssayChart) chart = command->make_chart (request, error);

  return chart != NULL
         && assay_chart_save (chart, request->output, request->width, request->height,
                              request->dark, error);
}

static GOptionContext *
start_command (const char *name, const char *operands, const char *summary)
{
  g_autofree char *usage = g_strdup_printf ("%s %s", g_get_prgname (), name);
  GOptionContext *context = g_option_context_new (operands);

  g_option_context_set_summary (context, _ (summary));
  /* The help and the messages then start with the command's whole name. */
  g_set_prgname (usage);
  return context;
}

/* One experiment has to count as several files. */
static GStrv
expand_experiments (char **words, GError **error)
{
  g_autoptr (GPtrArray) expanded = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; words[i] != NULL; i++)
    if (!assay_location_expand (words[i], expanded, error))
      return NULL;
  return g_strdupv ((GStrv) expanded->pdata);
}

static gboolean
run_on_trials (const AssayCommand *command, char **words, GError **error)
{
  g_autoptr (GOptionContext) context =
      start_command (command->name, describe_files (command), command->summary);
  g_auto (GStrv) arguments = command->options & ASSAY_NEEDS_MANY_FILES
                                 ? expand_experiments (words, error)
                                 : g_strdupv (words);
  g_auto (AssayRequest) request = { 0 };
  g_autoptr (GError) in_use = NULL;

  if (command->make_table == NULL)
    assay_drafts_guard ();
  if (arguments == NULL
      || !assay_request_parse (&request, context, command->options, arguments, error)
      || !assay_request_load (&request, command->options, error))
    return FALSE;
  if (request.output != NULL && !assay_check_output (request.output, &in_use))
    return assay_fail_usage (error, "%s", in_use->message);
  if (command->make_table != NULL)
    return print_table (command, &request, error);
  return command->make_chart != NULL ? save_chart (command, &request, error)
                                     : command->run (&request, error);
}

static int
run (char **words, GError **error)
{
  g_autoptr (GString) kinds = g_string_new (NULL);

  for (const AssayCommand *command = assay_commands; command->name != NULL; command++)
    if (take_name (command->name, &words, kinds))
      return run_on_trials (command, words, error) ? EXIT_SUCCESS : EXIT_FAILURE;
  for (guint i = 0; i < G_N_ELEMENTS (plain_commands); i++)
    for (const AssayPlainCommand *command = plain_commands[i]; command->name != NULL; command++)
      if (take_name (command->name, &words, kinds))
        {
          g_autoptr (GOptionContext) context =
              start_command (command->name, describe_operands (command), command->summary);

          return command->run (context, words, error);
        }
  if (kinds->len > 0 && asks_for_help (words[1]))
    {
      print_commands (stdout, words[0]);
      return EXIT_SUCCESS;
    }
  if (kinds->len > 0)
    assay_fail_usage (error, _ ("“%s” is followed by one of %s"), words[0], kinds->str);
  else
    assay_fail_usage (error, _ ("“%s” is not a command; assay-cli --help lists them"), words[0]);
  return EXIT_FAILURE;
}

/* An allocation that fails inside GLib cannot return. That is no bug, so it leaves no core dump. */
static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (strstr (message, "failed to allocate") != NULL)
    {
      assay_terminal_report (_ ("The trial is too large for the memory available"));
      _exit (EXIT_FAILURE);
    }
  g_log_default_handler (domain, level, message, data);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  (void) setlocale (LC_ALL, "");
  assay_bind_translations ();
  assay_memory_tune ();
  g_set_prgname ("assay-cli");
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);

  if (argc < 2)
    {
      print_help (stderr);
      return EXIT_USAGE;
    }
  if (asks_for_help (argv[1]))
    {
      print_help (stdout);
      return EXIT_SUCCESS;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      g_printf ("assay-cli %s\n", ASSAY_VERSION);
      return EXIT_SUCCESS;
    }

  status = run (argv + 1, &error);
  if (error == NULL)
    return status;
  assay_terminal_report (error->message);
  if (error->domain == OVER_THRESHOLD_ERROR)
    return EXIT_OVER_THRESHOLD;
  return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
}
