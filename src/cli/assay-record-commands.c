#include <glib/gi18n-lib.h>
#include <signal.h>
#include <sys/wait.h>

#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-countable.h"
#include "assay-recorder.h"
#include "assay-terminal.h"

/* Shells add this to the number of the signal that ended a program. */
#define SIGNAL_STATUS 128

static volatile sig_atomic_t recorded_pid;
static AssayRecorder *signalled_recorder;

/* What the terminal sends has reached the command as well. */
static void
pass_on (int number, siginfo_t *origin, void *context)
{
  if (recorded_pid == 0)
    return;
  assay_recorder_note_stop (signalled_recorder);
  if (origin->si_code != SI_KERNEL)
    kill (recorded_pid, number);
}

/* It is the command that these signals should end; the recording then ends in order. The command is
 * forked already, and inherits none of this. */
static void
pass_signals_to (AssayRecorder *recorder)
{
  static const int numbers[] = { SIGINT, SIGQUIT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART };
  /* Under nohup, a hangup stops nothing. */
  gboolean ignores_hangup = signal (SIGHUP, SIG_IGN) == SIG_IGN;

  signalled_recorder = recorder;
  recorded_pid = assay_recorder_get_pid (recorder);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (numbers[i] != SIGHUP || !ignores_hangup)
      sigaction (numbers[i], &action, NULL);
  /* These become errors of writing. */
  (void) signal (SIGXFSZ, SIG_IGN);
  (void) signal (SIGPIPE, SIG_IGN);
}

static gboolean
add_names (GStrv *list, const char *value)
{
  g_autoptr (GStrvBuilder) events = g_strv_builder_new ();
  g_auto (GStrv) names = g_strsplit (value, ",", -1);

  if (*list != NULL)
    g_strv_builder_addv (events, (const char **) *list);
  for (guint i = 0; names[i] != NULL; i++)
    if (*g_strstrip (names[i]) != '\0')
      g_strv_builder_add (events, names[i]);
  g_strfreev (*list);
  *list = g_strv_builder_end (events);
  return TRUE;
}

static gboolean
parse_events (const char *option, const char *value, gpointer data, GError **error)
{
  return add_names (&((AssayRecordOptions *) data)->events, value);
}

static gboolean
parse_sampled (const char *option, const char *value, gpointer data, GError **error)
{
  return add_names (&((AssayRecordOptions *) data)->sampled_events, value);
}

static gboolean
parse_rate (const char *option, const char *value, gpointer data, GError **error)
{
  guint64 rate;

  if (!g_ascii_string_to_unsigned (value, 10, ASSAY_LOWEST_RATE, ASSAY_HIGHEST_RATE, &rate, NULL))
    return assay_fail_usage (error, _ ("%s takes a whole number from %d to %d, not “%s”"), option,
                             ASSAY_LOWEST_RATE, ASSAY_HIGHEST_RATE, value);
  ((AssayRecordOptions *) data)->rate = rate;
  return TRUE;
}

static gboolean
parse_interval (const char *option, const char *value, gpointer data, GError **error)
{
  double *interval = &((AssayRecordOptions *) data)->interval;

  return (assay_read_number (value, interval) && *interval >= ASSAY_SHORTEST_INTERVAL
          && *interval <= ASSAY_LONGEST_INTERVAL)
         || assay_fail_usage (error, _ ("%s takes milliseconds, from 0.1 to 60000, not “%s”"),
                              option, value);
}

static gboolean
parse_record (AssayRecordOptions *options, GOptionContext *context, char **arguments,
              GError **error)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
      N_ ("The file to write; under mpirun or srun, the folder"), N_ ("OUT") },
    { "events", 'e', ASSAY_PARSED_BY (parse_events),
      N_ ("What to count; “assay-cli events” lists the choices"), N_ ("EVENT,...") },
    { "interval", 0, ASSAY_PARSED_BY (parse_interval),
      N_ ("Milliseconds between readings of the counters (default: 10)"), "MS" },
    { "no-stacks", 0, 0, G_OPTION_ARG_NONE, &options->omits_stacks,
      N_ ("Record the counters alone") },
    { "rate", 0, ASSAY_PARSED_BY (parse_rate),
      N_ ("Call stacks in a second of each thread’s work (default: 997)"), "HZ" },
    { "sample", 0, ASSAY_PARSED_BY (parse_sampled),
      N_ ("What to give each function beside its time, such as page-faults"), N_ ("EVENT,...") },
    { NULL },
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);
  g_auto (GStrv) rest = g_strdupv (arguments);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  /* The options after the program's name are its own. */
  g_option_context_set_strict_posix (context, TRUE);
  if (!g_option_context_parse_strv (context, &rest, error))
    return FALSE;

  /* GOption leaves the "--" in if the command has options. */
  options->command = g_strdupv (rest + 1 + (g_strcmp0 (rest[1], "--") == 0));
  if (options->command[0] == NULL)
    return assay_fail_usage (error, _ ("Put the command to record after --"));
  if (options->omits_stacks && (options->rate > 0 || options->sampled_events != NULL))
    return assay_fail_usage (error, _ ("--rate and --sample do not go with --no-stacks"));
  return options->output != NULL || assay_fail_usage (error, _ ("Name the file to write with -o"));
}

static guint
print_notes (AssayRecorder *recorder, guint first)
{
  const GPtrArray *notes = assay_recorder_get_notes (recorder);

  for (guint i = first; i < notes->len; i++)
    assay_terminal_warn (NULL, notes->pdata[i]);
  return notes->len;
}

static int
record (GOptionContext *context, char **arguments, GError **error)
{
  g_auto (AssayRecordOptions) options = { .interval = ASSAY_USUAL_INTERVAL };
  g_autoptr (AssayLaunch) launch = assay_launch_find ();
  gboolean is_first_rank = launch == NULL || launch->rank == 0;
  g_autoptr (AssayRecorder) recorder = NULL;
  g_autofree char *ending = NULL;
  g_autofree char *whereabouts = NULL;
  guint n_notes;
  int status = 0;

  if (!parse_record (&options, context, arguments, error))
    return EXIT_FAILURE;
  if (launch != NULL && assay_launch_wants_folder (launch, options.output))
    options.launch = g_steal_pointer (&launch);
  recorder = assay_recorder_new (&options, error);
  if (recorder == NULL)
    return EXIT_FAILURE;
  if (is_first_rank && assay_recorder_explain_missing_mips (recorder) != NULL)
    assay_terminal_warn (NULL, assay_recorder_explain_missing_mips (recorder));
  n_notes = print_notes (recorder, 0);
  pass_signals_to (recorder);
  if (assay_recorder_start (recorder, error))
    assay_recorder_run (recorder, &status, NULL, error);
  recorded_pid = 0;
  print_notes (recorder, n_notes);

  whereabouts = assay_recorder_keep (recorder);
  ending = assay_describe_exit (status);
  if (ending != NULL)
    assay_terminal_report (ending);
  if (whereabouts != NULL)
    assay_terminal_report (whereabouts);
  if (whereabouts != NULL && status == 0 && launch != NULL && launch->is_parallel)
    assay_terminal_report (_ ("To record every rank, give -o a folder, whose name does not end in "
                              ".assay"));
  /* After a 0, a script would take what is at OUT for this run. */
  if (whereabouts != NULL && status == 0)
    return EXIT_FAILURE;
  return WIFSIGNALED (status) ? SIGNAL_STATUS + WTERMSIG (status) : WEXITSTATUS (status);
}

static int
list_events (GOptionContext *context, char **arguments, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_auto (GStrv) files = assay_parse_command_line (
      context, ASSAY_PARAMETERS (&assay_format_parameter), arguments, values, error);
  AssayTableFormat format = assay_adopt_format (values);
  g_autoptr (AssayTable) table = NULL;
  const char *obstacle;

  if (files == NULL
      || (files[0] != NULL && !assay_fail_usage (error, _ ("This command takes no file"))))
    return EXIT_FAILURE;
  table = assay_list_countable_events ();
  obstacle = assay_table_get_caption (table)->subtitle;
  assay_print_table (table, format, *obstacle != '\0' ? obstacle : NULL, error);
  return EXIT_SUCCESS;
}

const AssayPlainCommand assay_record_commands[] = {
  { "record", N_ ("-o OUT -- COMMAND..."),
    N_ ("Run a command and sample its counters and call stacks"), record },
  { "events", NULL, N_ ("List the events that can be recorded here"), list_events },
  { NULL },
};
