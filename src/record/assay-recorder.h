#pragma once

#include <gio/gio.h>

#include "assay-launch.h"

/* In milliseconds. */
#define ASSAY_USUAL_INTERVAL 10.0
#define ASSAY_SHORTEST_INTERVAL 0.1
#define ASSAY_LONGEST_INTERVAL 60000.0

/* Stacks a second. The usual rate is a prime, so that it keeps step with no timer of the command.
 */
#define ASSAY_USUAL_RATE 997
#define ASSAY_LOWEST_RATE 10
#define ASSAY_HIGHEST_RATE 10000

typedef struct
{
  /* The program and its arguments, which no shell sees. */
  GStrv command;
  /* NULL for the current one. */
  char *folder;
  /* NULL for the default events. */
  GStrv events;
  /* In milliseconds. */
  double interval;
  gboolean omits_stacks;
  /* 0 for the usual one. */
  guint rate;
  /* The events whose stacks are sampled beside the clock's; NULL for the usual ones. */
  GStrv sampled_events;
  char *output;
  /* For a rank of a parallel run. The output is then the run's folder. */
  AssayLaunch *launch;
  /* What the command prints goes to a new file beside the output, which then cannot be a stream.
   * Without this the command shares this process's streams and terminal. */
  gboolean has_log;
} AssayRecordOptions;

void assay_record_options_clear (AssayRecordOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayRecordOptions, assay_record_options_clear)

/* Runs a command and writes its counters and stacks to a file as it goes. All four steps block. */
typedef struct _AssayRecorder AssayRecorder;

/* Sets everything up, with the command held back. A failure leaves the output as it was. */
AssayRecorder *assay_recorder_new (const AssayRecordOptions *options, GError **error);
void assay_recorder_free (AssayRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRecorder, assay_recorder_free)

/* Returns once the command runs. Freeing the recorder without the next step kills the command. */
gboolean assay_recorder_start (AssayRecorder *recorder, GError **error);

/* Returns when the command has ended, with its status as waitpid() gives it. Cancelling ends the
 * command, and is no error. If sampling fails, as on a full disk, the command still runs its
 * course.
 */
gboolean assay_recorder_run (AssayRecorder *recorder, int *wait_status, GCancellable *stop,
                             GError **error);

/* From any thread, and from a signal handler: the command was told to end by other means. Whatever
 * its status then, the run is not a whole one. */
void assay_recorder_note_stop (AssayRecorder *recorder);

/* The last step, also after a run that failed. It gives the recording the output's name, unless
 * that would lose data. Returns sentences that say where the recording is, unless it is all there
 * under that name or has no sample. */
char *assay_recorder_keep (AssayRecorder *recorder);

/* Where the recording is now, and where it will be kept if the command is stopped. */
const char *assay_recorder_get_path (AssayRecorder *recorder);
const char *assay_recorder_get_path_if_stopped (AssayRecorder *recorder);
/* NULL without a log. An empty one is removed with the recorder. */
const char *assay_recorder_get_log (AssayRecorder *recorder);
GPid assay_recorder_get_pid (AssayRecorder *recorder);
/* Why there will be no MIPS, unless by the user's choice; or NULL. */
const char *assay_recorder_explain_missing_mips (AssayRecorder *recorder);
/* Sentences on what else the recording lacks. Running adds to them. */
const GPtrArray *assay_recorder_get_notes (AssayRecorder *recorder);
/* From any thread: the samples that are in the file, and the microseconds that they cover. */
guint assay_recorder_count_samples (AssayRecorder *recorder, double *duration);

/* Where recordings go that the user has not named, and a path there that is free. */
char *assay_get_recordings_folder (void);
char *assay_name_new_recording (const char *program, GError **error);

/* A sentence; NULL for success. */
char *assay_describe_exit (int wait_status);
