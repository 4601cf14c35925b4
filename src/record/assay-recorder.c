#include "assay-recorder.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-child.h"
#include "assay-countable.h"
#include "assay-destination.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-kernel-counters.h"
#include "assay-machine.h"
#include "assay-number-text.h"
#include "assay-papi-counters.h"
#include "assay-recording-writer.h"
#include "assay-recording.h"
#include "assay-shell-words.h"
#include "assay-units.h"

struct _AssayRecorder
{
  GStrv events;
  /* In microseconds. */
  gint64 interval;
  /* In nanoseconds of the monotonic clock. */
  gint64 start;
  char *note, *log;
  AssayChild *child;
  /* PAPI counts wherever it can attach. */
  gboolean uses_papi;
  int papi_counters;
  GArray *kernel_counters;
  AssayDestination *destination;
  AssayRecordingWriter *writer;
  /* Atomic. */
  gboolean was_stopped;
  gboolean is_whole, has_ended_well;

  GMutex lock;
  guint n_samples;
  double duration;
};

void
assay_record_options_clear (AssayRecordOptions *options)
{
  g_strfreev (options->command);
  g_free (options->folder);
  g_strfreev (options->events);
  g_free (options->output);
  *options = (AssayRecordOptions){ 0 };
}

void
assay_recorder_free (AssayRecorder *recorder)
{
  GStatBuf log;

  if (recorder->uses_papi)
    assay_papi_counters_close (recorder->papi_counters);
  g_clear_pointer (&recorder->kernel_counters, g_array_unref);
  g_clear_pointer (&recorder->child, assay_child_free);
  g_clear_pointer (&recorder->writer, assay_recording_writer_free);
  g_clear_pointer (&recorder->destination, assay_destination_free);
  if (recorder->log != NULL && g_stat (recorder->log, &log) == 0 && log.st_size == 0)
    g_unlink (recorder->log);
  g_mutex_clear (&recorder->lock);
  g_strfreev (recorder->events);
  g_free (recorder->note);
  g_free (recorder->log);
  g_free (recorder);
}

static gboolean
hold_command (AssayRecorder *recorder, const AssayRecordOptions *options, GError **error)
{
  int log = -1;

  if (options->has_log
      && (recorder->log = assay_create_beside (options->output, "log", 0666, &log)) == NULL)
    {
      assay_fail_with_errno (error);
      assay_file_prefix_error (error, options->output);
      return FALSE;
    }
  recorder->child =
      assay_child_new ((const char *const *) options->command, options->folder, log, error);
  if (log >= 0)
    close (log);
  return recorder->child != NULL;
}

/* Where PAPI cannot attach, the events that were chosen are all the kernel's. */
static gboolean
attach_counters (AssayRecorder *recorder, GError **error)
{
  const char *const *events = (const char *const *) recorder->events;
  GPid pid = assay_child_get_pid (recorder->child);

  if (assay_papi_check_attaching (NULL))
    return recorder->uses_papi =
               assay_papi_counters_open (events, pid, &recorder->papi_counters, error);
  recorder->kernel_counters = assay_kernel_counters_open (events, pid, error);
  return recorder->kernel_counters != NULL;
}

static void
describe_run (AssayRecorder *recorder, const AssayRecordOptions *options)
{
  AssayRecordingWriter *writer = recorder->writer;
  g_autofree char *command = assay_shell_words_join ((const char *const *) options->command);
  g_autofree char *folder =
      g_canonicalize_filename (options->folder != NULL ? options->folder : ".", NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *started = g_date_time_format (now, "%FT%T%:z");
  g_autofree char *machine = assay_machine_identify ();
  double megahertz = assay_machine_get_clock () / 1e6;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  assay_recording_writer_note (writer, ASSAY_RECORDING_COMMAND, command);
  assay_recording_writer_note (writer, "Folder", folder);
  assay_recording_writer_note (writer, "Started", started);
  assay_recording_writer_note (writer, "Processor", assay_machine_get_processor ());
  assay_recording_writer_note (writer, ASSAY_RECORDING_CLOCK,
                               megahertz > 0 ? assay_number_to_ascii (number, megahertz) : NULL);
  assay_recording_writer_note (writer, ASSAY_RECORDING_MACHINE, machine);
  assay_recording_writer_note (writer, "Interval ms",
                               assay_number_to_ascii (number, options->interval));
  assay_recording_writer_note (writer, "Counted with",
                               recorder->uses_papi ? "PAPI" : "perf_event_open");
  assay_recording_writer_note (writer, ASSAY_RECORDING_NOTE, recorder->note);
}

AssayRecorder *
assay_recorder_new (const AssayRecordOptions *options, GError **error)
{
  g_autoptr (AssayRecorder) recorder = g_new0 (AssayRecorder, 1);

  g_mutex_init (&recorder->lock);
  g_return_val_if_fail (options->interval >= ASSAY_SHORTEST_INTERVAL, NULL);
  recorder->interval = llround (options->interval * 1e3);
  if (options->command == NULL || options->command[0] == NULL)
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("Name the command to record"));
      return NULL;
    }
  recorder->events = assay_choose_events ((const char *const *) options->events, error);
  if (recorder->events == NULL)
    return NULL;
  recorder->destination = assay_destination_new (options->output, !options->has_log, error);
  if (recorder->destination == NULL || !hold_command (recorder, options, error)
      || !attach_counters (recorder, error))
    return NULL;

  recorder->writer =
      assay_recording_writer_new (recorder->destination->descriptor, options->output);
  recorder->note = assay_explain_missing_mips ();
  describe_run (recorder, options);
  return g_steal_pointer (&recorder);
}

static gint64
read_nanoseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * G_GINT64_CONSTANT (1000000000) + now.tv_nsec;
}

static gboolean
take_sample (AssayRecorder *recorder, GError **error)
{
  long long totals[ASSAY_MAX_RECORDED_EVENTS] = { 0 };
  gint64 time;

  if (recorder->uses_papi ? !assay_papi_counters_read (recorder->papi_counters, totals, error)
                          : !assay_kernel_counters_read (recorder->kernel_counters, totals, error))
    return FALSE;
  time = read_nanoseconds () - recorder->start;
  if (!assay_recording_writer_add (recorder->writer, time, totals, error))
    return FALSE;
  g_mutex_lock (&recorder->lock);
  recorder->n_samples++;
  recorder->duration = (double) time / 1e3;
  g_mutex_unlock (&recorder->lock);
  return TRUE;
}

/* On a fixed grid, so that delays do not add up. After a late sample the next one still gets half
 * an interval, or its rate would be mostly the error in its length. */
static gint64
find_next_deadline (gint64 start, gint64 interval)
{
  return start + ((g_get_monotonic_time () - start + interval / 2) / interval + 1) * interval;
}

static gboolean
sample_until_end (AssayRecorder *recorder, GError **error)
{
  gboolean has_ended = FALSE;

  while (!has_ended)
    {
      has_ended = assay_child_wait_until (
          recorder->child, find_next_deadline (recorder->start / 1000, recorder->interval));
      if (!take_sample (recorder, error))
        return FALSE;
    }
  return TRUE;
}

void
assay_recorder_note_stop (AssayRecorder *recorder)
{
  g_atomic_int_set (&recorder->was_stopped, TRUE);
}

static void
on_stop (GCancellable *stop, AssayRecorder *recorder)
{
  assay_recorder_note_stop (recorder);
  assay_child_stop (recorder->child);
}

/* The header goes first, so that a full disk is found before the command runs. */
gboolean
assay_recorder_start (AssayRecorder *recorder, GError **error)
{
  if (!assay_recording_writer_begin (recorder->writer, (const char *const *) recorder->events,
                                     error))
    return FALSE;
  recorder->start = read_nanoseconds ();
  return assay_child_release (recorder->child, error);
}

gboolean
assay_recorder_run (AssayRecorder *recorder, int *wait_status, GCancellable *stop, GError **error)
{
  gulong handler =
      stop != NULL ? g_cancellable_connect (stop, G_CALLBACK (on_stop), recorder, NULL) : 0;
  gboolean has_all_samples = sample_until_end (recorder, error);
  gboolean was_stopped;

  while (!assay_child_wait_until (recorder->child, g_get_monotonic_time () + G_TIME_SPAN_HOUR))
    continue;
  g_cancellable_disconnect (stop, handler);
  was_stopped = g_atomic_int_get (&recorder->was_stopped);

  *wait_status = assay_child_reap (recorder->child);
  /* Any other status shows by itself that the run was cut short. */
  if (was_stopped && *wait_status == 0)
    assay_recording_writer_note (recorder->writer, ASSAY_RECORDING_STOPPED, "yes");
  recorder->is_whole =
      has_all_samples && assay_recording_writer_end (recorder->writer, *wait_status, error);
  recorder->has_ended_well = recorder->is_whole && *wait_status == 0 && !was_stopped;
  return recorder->is_whole;
}

char *
assay_recorder_keep (AssayRecorder *recorder)
{
  g_autofree char *shown = NULL;
  char *whereabouts;

  if (recorder->n_samples == 0)
    return NULL;
  whereabouts = assay_destination_keep (recorder->destination, recorder->has_ended_well);
  if (whereabouts != NULL || recorder->is_whole
      || !g_file_test (assay_recorder_get_path (recorder), G_FILE_TEST_IS_REGULAR))
    return whereabouts;
  shown = g_filename_display_name (assay_recorder_get_path (recorder));
  return g_strdup_printf (_ ("The part that could be recorded is in %s"), shown);
}

const char *
assay_recorder_get_path (AssayRecorder *recorder)
{
  return assay_destination_get_path (recorder->destination);
}

const char *
assay_recorder_get_path_if_stopped (AssayRecorder *recorder)
{
  return assay_destination_get_fallback (recorder->destination);
}

const char *
assay_recorder_get_log (AssayRecorder *recorder)
{
  return recorder->log;
}

GPid
assay_recorder_get_pid (AssayRecorder *recorder)
{
  return assay_child_get_pid (recorder->child);
}

const char *
assay_recorder_get_note (AssayRecorder *recorder)
{
  return recorder->note;
}

guint
assay_recorder_count_samples (AssayRecorder *recorder, double *duration)
{
  guint n_samples;

  g_mutex_lock (&recorder->lock);
  n_samples = recorder->n_samples;
  *duration = recorder->duration;
  g_mutex_unlock (&recorder->lock);
  return n_samples;
}

char *
assay_get_recordings_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "assay", "recordings", NULL);
}

char *
assay_name_new_recording (const char *program, GError **error)
{
  g_autofree char *folder = assay_get_recordings_folder ();
  g_autofree char *name = g_path_get_basename (program);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *moment = g_date_time_format (now, "%F-%H%M%S");
  char *path = g_strdup_printf ("%s/%s-%s.assay", folder, name, moment);

  for (guint n = 2; g_file_test (path, G_FILE_TEST_EXISTS); n++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s-%s-%u.assay", folder, name, moment, n);
    }
  if (g_mkdir_with_parents (folder, 0700) == 0)
    return path;
  assay_fail_with_errno (error);
  assay_file_prefix_error (error, folder);
  g_free (path);
  return NULL;
}

char *
assay_describe_exit (int wait_status)
{
  if (WIFSIGNALED (wait_status))
    return g_strdup_printf (_ ("The command was ended by signal %d (%s)"), WTERMSIG (wait_status),
                            g_strsignal (WTERMSIG (wait_status)));
  return WEXITSTATUS (wait_status) != 0
             ? g_strdup_printf (_ ("The command exited with status %d"), WEXITSTATUS (wait_status))
             : NULL;
}
