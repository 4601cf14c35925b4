#include "assay-recording-bar.h"

#include <glib/gi18n-lib.h>

#include "assay-job.h"
#include "assay-library-name.h"
#include "assay-shell-words.h"
#include "assay-text.h"
#include "assay-units.h"
#include "assay-widgets.h"

#define TICK_MS 250
/* Reading a long recording again and again would take a core from the command that it measures. */
#define PAUSE_PER_LOAD_TIME 10
#define LOG_TAIL_BYTES 600

struct _AssayRecordingBar
{
  GtkBox parent_instance;

  GtkLabel *command, *elapsed;

  AssaySession *session;
  char *log;
  GCancellable *job, *stop;
  /* The job's. */
  AssayRecorder *recorder;
  guint tick_source;

  /* Weak: the user may close it, and the recording goes on. */
  AssayDocument *document;
  guint n_shown;
  /* When the load that runs began, and when the next one may. */
  gint64 load_start, next_load;
};

G_DEFINE_FINAL_TYPE (AssayRecordingBar, assay_recording_bar, GTK_TYPE_BOX)

enum
{
  STARTED,
  ENDED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct
{
  AssayRecordOptions options;
  AssayRecorder *recorder;
  GCancellable *stop;
  /* Held, so that quitting waits for the command to end and the file to be whole. */
  GApplication *application;
  char *failure;
} Run;

static void
on_loaded (AssayRecordingBar *self, const GError *error)
{
  gint64 now = g_get_monotonic_time ();

  self->next_load =
      error == NULL ? now + (now - self->load_start) * PAUSE_PER_LOAD_TIME : G_MAXINT64;
}

static void
forget_document (AssayRecordingBar *self)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_weak_pointer (&self->document);
}

static gboolean
on_tick (gpointer data)
{
  AssayRecordingBar *self = data;
  double duration;
  guint n_samples = assay_recorder_count_samples (self->recorder, &duration);
  g_autofree char *elapsed = assay_unit_format (ASSAY_UNIT_MICROSECONDS, duration);

  gtk_label_set_text (self->elapsed, n_samples > 0 ? elapsed : "");
  if (n_samples == self->n_shown || g_get_monotonic_time () < self->next_load)
    return G_SOURCE_CONTINUE;
  if (self->n_shown == 0)
    {
      g_set_weak_pointer (
          &self->document,
          assay_session_open (self->session, assay_recorder_get_path (self->recorder)));
      g_signal_connect_swapped (self->document, "loaded", G_CALLBACK (on_loaded), self);
      assay_session_select (self->session, self->document);
    }
  self->n_shown = n_samples;
  self->load_start = g_get_monotonic_time ();
  self->next_load = G_MAXINT64;
  if (self->document != NULL)
    assay_document_load_recording (self->document, TRUE);
  return G_SOURCE_CONTINUE;
}

static void
clear_run (gpointer state)
{
  Run *run = state;
  /* A recorder is still here if the window has gone. */
  g_autofree char *whereabouts = run->recorder != NULL ? assay_recorder_keep (run->recorder) : NULL;

  if (whereabouts != NULL)
    g_printerr ("%s\n", whereabouts);
  assay_record_options_clear (&run->options);
  g_clear_pointer (&run->recorder, assay_recorder_free);
  g_clear_object (&run->stop);
  g_clear_pointer (&run->application, g_application_release);
  g_free (run->failure);
}

static char *
read_tail (const char *path)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  gsize length = file != NULL ? g_mapped_file_get_length (file) : 0;
  gsize kept = MIN (length, LOG_TAIL_BYTES);

  return kept > 0 ? g_strstrip (
             g_utf8_make_valid (g_mapped_file_get_contents (file) + length - kept, (gssize) kept))
                  : NULL;
}

static gboolean
run_command (gpointer state, GCancellable *cancellable, GError **error)
{
  Run *run = state;
  g_autofree char *ending = NULL;
  g_autofree char *tail = NULL;
  int status;

  if (!assay_recorder_run (run->recorder, &status, run->stop, error))
    return FALSE;
  ending = g_cancellable_is_cancelled (run->stop) ? NULL : assay_describe_exit (status);
  tail = ending != NULL ? read_tail (assay_recorder_get_log (run->recorder)) : NULL;
  run->failure = tail != NULL
                     ? g_strdup_printf (_ ("%s. Its output ends with:\n\n%s"), ending, tail)
                     : g_steal_pointer (&ending);
  return TRUE;
}

/* The trial that grew follows its file, and takes the place of one whose file it has replaced. */
static void
show_kept (AssayRecordingBar *self, const char *grown_path)
{
  g_autofree char *path = assay_location_normalise (assay_recorder_get_path (self->recorder));
  AssayDocument *document = assay_session_find (self->session, grown_path);
  AssayDocument *replaced = assay_session_find (self->session, path);
  gboolean must_select =
      self->document == NULL || assay_session_get_current (self->session) == replaced;

  if (document == NULL)
    {
      document = assay_session_open (self->session, path);
    }
  else if (document != replaced)
    {
      assay_document_load_from (document, path);
      if (replaced != NULL)
        assay_session_close (self->session, replaced);
    }
  assay_document_load_recording (document, FALSE);
  if (must_select)
    assay_session_select (self->session, document);
}

/* The file is renamed here and not in the job, where the chart might just be about to read it. */
static void
finish_command (gpointer owner, gpointer state, const GError *error)
{
  AssayRecordingBar *self = owner;
  g_autofree char *grown_path = assay_location_normalise (assay_recorder_get_path (self->recorder));
  g_autofree char *whereabouts = assay_recorder_keep (self->recorder);
  double duration;

  if (assay_recorder_count_samples (self->recorder, &duration) > 0)
    show_kept (self, grown_path);
  forget_document (self);
  g_clear_handle_id (&self->tick_source, g_source_remove);
  /* This removes an empty log. */
  g_clear_pointer (&((Run *) state)->recorder, assay_recorder_free);
  self->recorder = NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_signal_emit (self, signals[ENDED], 0, error != NULL ? error->message : ((Run *) state)->failure,
                 whereabouts);
}

static gboolean
run_start (gpointer state, GCancellable *cancellable, GError **error)
{
  Run *run = state;

  run->recorder = assay_recorder_new (&run->options, error);
  return run->recorder != NULL && assay_recorder_start (run->recorder, error);
}

static void
finish_start (gpointer owner, gpointer state, const GError *error)
{
  static const AssayJobKind kind = { run_command, finish_command, clear_run, sizeof (Run),
                                     .is_open_ended = TRUE };
  AssayRecordingBar *self = owner;
  Run *run = state;

  if (error == NULL)
    {
      g_autofree char *line = assay_shell_words_join ((const char *const *) run->options.command);
      g_autofree char *printable = assay_text_printable (line);

      gtk_label_set_text (self->command, printable);
      gtk_label_set_text (self->elapsed, "");
      gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
      self->recorder = run->recorder;
      self->log = g_strdup (assay_recorder_get_log (run->recorder));
      self->n_shown = 0;
      self->next_load = 0;
      self->tick_source = g_timeout_add (TICK_MS, on_tick, self);
      assay_job_start (&self->job, &kind, self, run);
      *run = (Run){ 0 };
    }
  g_signal_emit (self, signals[STARTED], 0, error);
}

void
assay_recording_bar_set_session (AssayRecordingBar *self, AssaySession *session)
{
  g_set_object (&self->session, session);
}

void
assay_recording_bar_start (AssayRecordingBar *self, AssayRecordOptions *options)
{
  static const AssayJobKind kind = { run_start, finish_start, clear_run, sizeof (Run) };
  Run run = { *options, .stop = g_cancellable_new (), .application = g_application_get_default () };

  *options = (AssayRecordOptions){ 0 };
  run.options.has_log = TRUE;
  g_application_hold (run.application);
  g_set_object (&self->stop, run.stop);
  g_clear_pointer (&self->log, g_free);
  assay_job_start (&self->job, &kind, self, &run);
}

void
assay_recording_bar_stop (AssayRecordingBar *self)
{
  g_cancellable_cancel (self->stop);
}

gboolean
assay_recording_bar_is_busy (AssayRecordingBar *self)
{
  return self->job != NULL;
}

const char *
assay_recording_bar_get_path_if_stopped (AssayRecordingBar *self)
{
  return self->recorder != NULL ? assay_recorder_get_path_if_stopped (self->recorder) : NULL;
}

const char *
assay_recording_bar_get_log (AssayRecordingBar *self)
{
  return self->log != NULL && g_file_test (self->log, G_FILE_TEST_EXISTS) ? self->log : NULL;
}

static void
assay_recording_bar_dispose (GObject *object)
{
  AssayRecordingBar *self = ASSAY_RECORDING_BAR (object);

  assay_job_cancel (&self->stop);
  assay_job_cancel (&self->job);
  g_clear_handle_id (&self->tick_source, g_source_remove);
  forget_document (self);
  g_clear_object (&self->session);
  g_clear_pointer (&self->log, g_free);
  G_OBJECT_CLASS (assay_recording_bar_parent_class)->dispose (object);
}

static void
assay_recording_bar_class_init (AssayRecordingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_recording_bar_dispose;
  signals[STARTED] = g_signal_new ("started", ASSAY_TYPE_RECORDING_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  signals[ENDED] = g_signal_new ("ended", ASSAY_TYPE_RECORDING_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/recording-bar"));
  gtk_widget_class_bind_template_child (widget_class, AssayRecordingBar, command);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordingBar, elapsed);
}

static void
assay_recording_bar_init (AssayRecordingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
