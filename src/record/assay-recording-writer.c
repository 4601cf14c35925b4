#include "assay-recording-writer.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-file.h"
#include "assay-recording.h"
#include "assay-stack-lines.h"

struct _AssayRecordingWriter
{
  char *path;
  int descriptor;
  GString *pending, *stack_lines;
  AssaySampleSink *sink;
  /* The lock is held while writing. After a failure the file may end in half a line. */
  GMutex lock;
  GError *failure;

  guint n_events;
  gint64 time, totals[ASSAY_MAX_RECORDED_EVENTS];
};

static gboolean
fail (const char *path, GError **error)
{
  assay_fail_with_errno (error);
  assay_file_prefix_error (error, path);
  return FALSE;
}

AssayRecordingWriter *
assay_recording_writer_new (int descriptor, const char *path)
{
  AssayRecordingWriter *writer = g_new (AssayRecordingWriter, 1);

  *writer = (AssayRecordingWriter){ g_strdup (path), descriptor, g_string_new (NULL),
                                    g_string_new (NULL) };
  writer->sink = assay_stack_lines_new (writer->stack_lines);
  g_mutex_init (&writer->lock);
  return writer;
}

void
assay_recording_writer_free (AssayRecordingWriter *writer)
{
  g_string_free (writer->pending, TRUE);
  g_string_free (writer->stack_lines, TRUE);
  assay_stack_lines_free (writer->sink);
  g_mutex_clear (&writer->lock);
  g_clear_error (&writer->failure);
  g_free (writer->path);
  g_free (writer);
}

void
assay_recording_writer_note (AssayRecordingWriter *writer, const char *key, const char *value)
{
  g_autofree char *escaped = value != NULL ? assay_recording_escape (value) : NULL;

  if (value != NULL)
    g_string_append_printf (writer->pending, "# %s: %s\n", key, escaped);
}

static gboolean
flush (AssayRecordingWriter *writer, GString *lines, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) turn = g_mutex_locker_new (&writer->lock);

  for (gsize done = 0; done < lines->len && writer->failure == NULL;)
    {
      gssize written =
          TEMP_FAILURE_RETRY (write (writer->descriptor, lines->str + done, lines->len - done));

      if (written < 0)
        fail (writer->path, &writer->failure);
      done += MAX (written, 0);
    }
  g_string_truncate (lines, 0);
  if (writer->failure != NULL)
    g_propagate_error (error, g_error_copy (writer->failure));
  return writer->failure == NULL;
}

AssaySampleSink *
assay_recording_writer_get_sink (AssayRecordingWriter *writer)
{
  return writer->sink;
}

gboolean
assay_recording_writer_flush_stacks (AssayRecordingWriter *writer, GError **error)
{
  return flush (writer, writer->stack_lines, error);
}

gboolean
assay_recording_writer_begin (AssayRecordingWriter *writer, const char *const *events,
                              const char *const *metrics, GError **error)
{
  g_autofree char *signature = g_strdup_printf (
      ASSAY_RECORDING_SIGNATURE "%d\n",
      metrics != NULL ? ASSAY_RECORDING_VERSION : ASSAY_RECORDING_VERSION_WITHOUT_STACKS);
  g_autofree char *names = metrics != NULL ? g_strjoinv (" ", (char **) metrics) : NULL;

  g_string_prepend (writer->pending, signature);
  assay_recording_writer_note (writer, ASSAY_RECORDING_METRICS, names);
  g_string_append (writer->pending, ASSAY_RECORDING_TIME_COLUMN);
  for (; events[writer->n_events] != NULL; writer->n_events++)
    g_string_append_printf (writer->pending, ",%s", events[writer->n_events]);
  g_string_append_c (writer->pending, '\n');
  return flush (writer, writer->pending, error);
}

gboolean
assay_recording_writer_add (AssayRecordingWriter *writer, gint64 nanoseconds,
                            const long long *totals, GError **error)
{
  writer->time = MAX (nanoseconds, writer->time + 1);
  g_string_append_printf (writer->pending, "%" G_GINT64_FORMAT, writer->time);
  for (guint i = 0; i < writer->n_events; i++)
    {
      /* A preset that is the difference of two counters can step back, as they are read in turn. */
      gint64 count = MAX (totals[i] - writer->totals[i], 0);

      writer->totals[i] += count;
      g_string_append_printf (writer->pending, ",%" G_GINT64_FORMAT, count);
    }
  g_string_append_c (writer->pending, '\n');
  return flush (writer, writer->pending, error);
}

gboolean
assay_recording_writer_end (AssayRecordingWriter *writer, int wait_status, GError **error)
{
  gboolean has_exited = WIFEXITED (wait_status);
  g_autofree char *number =
      g_strdup_printf ("%d", has_exited ? WEXITSTATUS (wait_status) : WTERMSIG (wait_status));

  assay_recording_writer_note (
      writer, has_exited ? ASSAY_RECORDING_EXIT_STATUS : ASSAY_RECORDING_SIGNAL, number);
  return flush (writer, writer->pending, error)
         && (fdatasync (writer->descriptor) == 0 || errno == EINVAL || fail (writer->path, error));
}
