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
#include "assay-kernel-events.h"
#include "assay-machine.h"
#include "assay-number-text.h"
#include "assay-papi-counters.h"
#include "assay-recording-writer.h"
#include "assay-recording.h"
#include "assay-sampler.h"
#include "assay-shell-words.h"
#include "assay-units.h"

#define LEAST_COVERAGE 0.98
/* The kernel's account of user time is coarse, and begins before the counters do. */
#define USER_TIME_TOLERANCE 1.25
#define USER_TIME_SLACK (50 * G_TIME_SPAN_MILLISECOND)

struct _AssayRecorder
{
  GStrv events;
  /* In microseconds. */
  gint64 interval;
  /* In nanoseconds of the monotonic clock. */
  gint64 start;
  char *missing_mips, *log;
  GPtrArray *notes;
  gboolean is_rank;
  AssayChild *child;
  gboolean uses_papi;
  int papi_counters;
  AssayKernelCounters *kernel_counters, *task_clock;
  /* NULL without stacks. */
  AssaySampler *sampler;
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
  g_strfreev (options->sampled_events);
  g_free (options->output);
  g_clear_pointer (&options->launch, assay_launch_free);
  *options = (AssayRecordOptions){ 0 };
}

void
assay_recorder_free (AssayRecorder *recorder)
{
  GStatBuf log;

  if (recorder->uses_papi)
    assay_papi_counters_close (recorder->papi_counters);
  g_clear_pointer (&recorder->kernel_counters, assay_kernel_counters_free);
  g_clear_pointer (&recorder->sampler, assay_sampler_free);
  g_clear_pointer (&recorder->task_clock, assay_kernel_counters_free);
  g_clear_pointer (&recorder->child, assay_child_free);
  g_clear_pointer (&recorder->writer, assay_recording_writer_free);
  g_clear_pointer (&recorder->destination, assay_destination_free);
  if (recorder->log != NULL && g_stat (recorder->log, &log) == 0 && log.st_size == 0)
    g_unlink (recorder->log);
  g_mutex_clear (&recorder->lock);
  g_strfreev (recorder->events);
  g_free (recorder->missing_mips);
  g_ptr_array_unref (recorder->notes);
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

/* Where PAPI does not serve, the events that were chosen are all the kernel's. */
static gboolean
attach_counters (AssayRecorder *recorder, GError **error)
{
  const char *const *events = (const char *const *) recorder->events;
  GPid pid = assay_child_get_pid (recorder->child);

  recorder->task_clock =
      assay_kernel_counters_open ((const char *[]){ ASSAY_TASK_CLOCK_EVENT, NULL }, pid, error);
  if (recorder->task_clock == NULL)
    return FALSE;
  if (assay_check_papi_serves (NULL))
    return recorder->uses_papi =
               assay_papi_counters_open (events, pid, &recorder->papi_counters, error);
  recorder->kernel_counters = assay_kernel_counters_open (events, pid, error);
  return recorder->kernel_counters != NULL;
}

static void
note_number (AssayRecorder *recorder, const char *key, gint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, number);

  assay_recording_writer_note (recorder->writer, key, text);
}

/* The counters are worth having even where stacks are refused. */
static void
attach_sampler (AssayRecorder *recorder, const GPtrArray *events, guint rate)
{
  g_autoptr (GError) cause = NULL;

  recorder->sampler = assay_sampler_new (events, rate, assay_child_get_pid (recorder->child),
                                         recorder->writer, &cause);
  if (recorder->sampler != NULL)
    note_number (recorder, "Rate Hz", rate);
  else
    g_ptr_array_add (recorder->notes,
                     g_strdup_printf (_ ("There are no call stacks, because %s"), cause->message));
}

static void
write_notes (AssayRecorder *recorder, guint first)
{
  for (guint i = first; i < recorder->notes->len; i++)
    assay_recording_writer_note (recorder->writer, ASSAY_RECORDING_NOTE, recorder->notes->pdata[i]);
}

static void
describe_rank (AssayRecorder *recorder, const AssayLaunch *launch)
{
  recorder->is_rank = TRUE;
  note_number (recorder, ASSAY_RECORDING_RANK, launch->rank);
  if (launch->n_ranks > 0)
    note_number (recorder, ASSAY_RECORDING_RANKS, launch->n_ranks);
  assay_recording_writer_note (recorder->writer, ASSAY_RECORDING_JOB, launch->job);
  assay_recording_writer_note (recorder->writer, ASSAY_RECORDING_HOST, g_get_host_name ());
}

static void
describe_run (AssayRecorder *recorder, const AssayRecordOptions *options)
{
  AssayRecordingWriter *writer = recorder->writer;
  g_autofree char *command = assay_shell_words_join ((const char *const *) options->command);
  g_autofree char *folder =
      g_canonicalize_filename (options->folder != NULL ? options->folder : ".", NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  /* Short runs start within one second, and a trend has to tell their order. */
  g_autofree char *started = g_date_time_format (now, "%FT%T.%f%:z");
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
  assay_recording_writer_note (writer, ASSAY_RECORDING_NO_MIPS, recorder->missing_mips);
  if (options->launch != NULL)
    describe_rank (recorder, options->launch);
}

AssayRecorder *
assay_recorder_new (const AssayRecordOptions *options, GError **error)
{
  g_autoptr (AssayRecorder) recorder = g_new0 (AssayRecorder, 1);
  g_autoptr (GPtrArray) sampled = NULL;
  g_autofree char *output = NULL;

  g_mutex_init (&recorder->lock);
  recorder->notes = g_ptr_array_new_with_free_func (g_free);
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
  if (!options->omits_stacks
      && (sampled = assay_choose_sampled_events ((const char *const *) options->sampled_events,
                                                 (const char *const *) recorder->events, error))
             == NULL)
    return NULL;
  output = options->launch != NULL
               ? assay_launch_prepare_folder (options->launch, options->output, error)
               : g_strdup (options->output);
  if (output != NULL)
    recorder->destination = assay_destination_new (output, !options->has_log, error);
  if (recorder->destination == NULL || !hold_command (recorder, options, error)
      || !attach_counters (recorder, error))
    return NULL;

  recorder->writer = assay_recording_writer_new (recorder->destination->descriptor, output);
  recorder->missing_mips = assay_explain_missing_mips ();
  describe_run (recorder, options);
  if (sampled != NULL)
    attach_sampler (recorder, sampled, options->rate > 0 ? options->rate : ASSAY_USUAL_RATE);
  write_notes (recorder, 0);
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
  if (recorder->is_rank)
    note_number (recorder, ASSAY_RECORDING_START, g_get_real_time ());
  if (!assay_recording_writer_begin (
          recorder->writer, (const char *const *) recorder->events,
          recorder->sampler != NULL ? assay_sampler_get_metrics (recorder->sampler) : NULL, error))
    return FALSE;
  recorder->start = read_nanoseconds ();
  if (recorder->sampler != NULL)
    assay_sampler_start (recorder->sampler, recorder->start, recorder->task_clock);
  return assay_child_release (recorder->child, error);
}

static void
note_gaps_in_counts (AssayRecorder *recorder, double user_time)
{
  double coverage =
      recorder->uses_papi ? 1 : assay_kernel_counters_get_coverage (recorder->kernel_counters);
  long long counted;

  if (coverage < LEAST_COVERAGE)
    g_ptr_array_add (recorder->notes,
                     g_strdup_printf (_ ("The counts are estimates, because an event had a counter "
                                         "for only %.0f %% of the time"),
                                      floor (100 * coverage)));
  if (assay_kernel_counters_read (recorder->task_clock, &counted, NULL)
      && user_time > USER_TIME_TOLERANCE * (double) counted / 1e3 + USER_TIME_SLACK)
    {
      g_autofree char *missing =
          assay_unit_format (ASSAY_UNIT_MICROSECONDS, user_time - (double) counted / 1e3);

      g_ptr_array_add (
          recorder->notes,
          g_strdup_printf (_ ("At least %s of the command’s work is not recorded. The "
                              "kernel stops counting in a program that is set-user-ID, "
                              "has capabilities or may not be read"),
                           missing));
    }
}

gboolean
assay_recorder_run (AssayRecorder *recorder, int *wait_status, GCancellable *stop, GError **error)
{
  gulong handler =
      stop != NULL ? g_cancellable_connect (stop, G_CALLBACK (on_stop), recorder, NULL) : 0;
  gboolean has_all_samples = sample_until_end (recorder, error);
  guint n_notes = recorder->notes->len;
  gboolean was_stopped;
  double user_time;

  while (!assay_child_wait_until (recorder->child, g_get_monotonic_time () + G_TIME_SPAN_HOUR))
    continue;
  g_cancellable_disconnect (stop, handler);
  was_stopped = g_atomic_int_get (&recorder->was_stopped);

  if (has_all_samples && recorder->sampler != NULL)
    has_all_samples = assay_sampler_finish (recorder->sampler, recorder->notes, error);
  g_clear_pointer (&recorder->sampler, assay_sampler_free);

  *wait_status = assay_child_reap (recorder->child, &user_time);
  note_gaps_in_counts (recorder, user_time);
  write_notes (recorder, n_notes);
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
assay_recorder_explain_missing_mips (AssayRecorder *recorder)
{
  return recorder->missing_mips;
}

const GPtrArray *
assay_recorder_get_notes (AssayRecorder *recorder)
{
  return recorder->notes;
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
