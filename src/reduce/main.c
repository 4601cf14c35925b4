/* assay-reduce: each MPI rank reads a share of a run, and rank 0 writes them as one profile. */

#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>
#include <mpi.h>

#include "assay-config.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-folders.h"
#include "assay-memory.h"
#include "assay-ppk.h"
#include "assay-shares.h"
#include "assay-text.h"

#define EXIT_USAGE 2
/* MPI counts in an int. */
#define MAX_MESSAGE_SIZE (1 << 30)

typedef struct
{
  int rank, n_ranks;
  char *input, *output;
} Job;

static void report (const char *format, ...) G_GNUC_PRINTF (1, 2);

static void
report (const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  printable = assay_text_printable (message);
  g_fprintf (stderr, "%s: %s\n", g_get_prgname (), printable);
}

static gboolean
check_arguments (Job *job, char **files, GError **error)
{
  if (files == NULL || g_strv_length (files) != 1)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("Name one trace or folder"));
  if (job->output == NULL || !assay_path_has_ending (job->output, ".ppk"))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("Name the file to write with -o. It has to end in .ppk"));
  job->input = g_strdup (files[0]);
  return TRUE;
}

/* Leaves the job without input where there is nothing to do. Only rank 0 prints. */
static int
parse_arguments (Job *job, int argc, char **argv)
{
  g_auto (GStrv) files = NULL;
  gboolean wants_help = FALSE, wants_version = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &job->output, N_ ("The profile to write"),
      "OUT.ppk" },
    { "version", 0, 0, G_OPTION_ARG_NONE, &wants_version, N_ ("Print the version") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, N_ ("Print this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("TRACE -o OUT.ppk"));
  g_autoptr (GError) error = NULL;
  g_autofree char *help = NULL;

  /* GLib's own would exit without ending MPI. */
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_summary (
      context, _ ("Reduce an OTF or OTF2 trace, or a folder of TAU profiles or recordings, to one "
                  "profile. Start it with mpirun."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, &error)
      || (!wants_help && !wants_version && !check_arguments (job, files, &error)))
    {
      if (job->rank == 0)
        report ("%s", error->message);
      return EXIT_USAGE;
    }
  help = g_option_context_get_help (context, TRUE, NULL);
  if (job->rank == 0 && wants_help)
    g_printf ("%s", help);
  else if (job->rank == 0 && wants_version)
    g_printf ("%s %s\n", g_get_prgname (), ASSAY_VERSION);
  return EXIT_SUCCESS;
}

/* All ranks learn of a failure, and the lowest that failed tells why. MPI_Abort() could lose that
 * message, and would print it once for each rank where all fail alike. */
static gboolean
agree_to_go_on (const Job *job, const GError *error)
{
  int first_failed = error != NULL ? job->rank : job->n_ranks;

  MPI_Allreduce (MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  if (error != NULL && first_failed == job->rank)
    report (_ ("rank %d: %s"), job->rank, error->message);
  return first_failed == job->n_ranks;
}

/* Rank 0 receives into @bytes what @sender sends from them. */
static void
transfer (const Job *job, int sender, char *bytes, guint64 size)
{
  for (guint64 at = 0; at < size; at += MAX_MESSAGE_SIZE)
    {
      int count = (int) MIN (size - at, MAX_MESSAGE_SIZE);

      if (job->rank == sender)
        MPI_Send (bytes + at, count, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
      else
        MPI_Recv (bytes + at, count, MPI_BYTE, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

/* On rank 0 @shares, which starts with its own, gets all others. */
static gboolean
gather (const Job *job, GPtrArray *shares)
{
  g_autofree guint64 *sizes = g_new0 (guint64, job->n_ranks);
  guint64 own_size = g_bytes_get_size (shares->pdata[0]);
  g_autoptr (GError) error = NULL;

  MPI_Gather (&own_size, 1, MPI_UINT64_T, sizes, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  for (int rank = 1; job->rank == 0 && rank < job->n_ranks && error == NULL; rank++)
    {
      char *bytes = NULL;

      if (assay_try_resize (&bytes, sizes[rank], 1, &error))
        g_ptr_array_add (shares, g_bytes_new_take (bytes, sizes[rank]));
    }
  if (!agree_to_go_on (job, error))
    return FALSE;
  for (guint i = job->rank == 0; i < shares->len; i++)
    transfer (job, job->rank + (int) i, (char *) g_bytes_get_data (shares->pdata[i], NULL),
              g_bytes_get_size (shares->pdata[i]));
  return TRUE;
}

static void
warn_of (const char *path, const GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    report (_ ("warning: %s: %s"), path, (const char *) warnings->pdata[i]);
}

static void
save (const Job *job, GPtrArray *shares, GError **error)
{
  g_autoptr (AssayTrial) trial = assay_shares_join (job->input, shares, error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (trial == NULL)
    return;
  warn_of (job->input, assay_trial_get_warnings (trial));
  assay_ppk_save (trial, job->output, warnings, NULL, error);
  warn_of (job->output, warnings);
}

static gboolean
reduce (const Job *job)
{
  g_autoptr (GPtrArray) shares = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (shares, assay_share_read (job->input, job->rank, job->n_ranks, &error));
  if (!agree_to_go_on (job, error) || !gather (job, shares))
    return FALSE;
  if (job->rank == 0)
    save (job, shares, &error);
  return agree_to_go_on (job, error);
}

int
main (int argc, char **argv)
{
  Job job = { 0 };
  int status, thread_support;

  /* A lone rank reads on several threads, of which only this one calls MPI. */
  MPI_Init_thread (&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  MPI_Comm_rank (MPI_COMM_WORLD, &job.rank);
  MPI_Comm_size (MPI_COMM_WORLD, &job.n_ranks);
  assay_adopt_locale ();
  g_set_prgname ("assay-reduce");

  status = parse_arguments (&job, argc, argv);
  if (job.input != NULL && !reduce (&job))
    status = EXIT_FAILURE;
  g_free (job.input);
  g_free (job.output);
  MPI_Finalize ();
  return status;
}
