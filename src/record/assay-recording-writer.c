#include "assay-recording-writer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-counter-set.h"
#include "assay-file.h"
#include "assay-recording.h"

struct _AssayRecordingWriter
{
  char *path;
  int descriptor;
  gboolean is_new, has_begun;
  GString *pending;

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
assay_recording_writer_new (const char *path, GError **error)
{
  gboolean is_new = !g_file_test (path, G_FILE_TEST_EXISTS);
  int descriptor = open (path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  AssayRecordingWriter writer = { NULL, descriptor, is_new };

  if (descriptor < 0)
    {
      fail (path, error);
      return NULL;
    }
  writer.path = g_strdup (path);
  writer.pending = g_string_new (ASSAY_RECORDING_FIRST_LINE "\n");
  return g_memdup2 (&writer, sizeof writer);
}

void
assay_recording_writer_free (AssayRecordingWriter *writer)
{
  close (writer->descriptor);
  if (writer->is_new && !writer->has_begun)
    g_unlink (writer->path);
  g_string_free (writer->pending, TRUE);
  g_free (writer->path);
  g_free (writer);
}

/* Letters beyond ASCII stay as they are, but bytes that are no UTF-8 are escaped. */
void
assay_recording_writer_note (AssayRecordingWriter *writer, const char *key, const char *value)
{
  char kept[130] = "\"";
  g_autofree char *escaped = NULL;

  if (value == NULL)
    return;
  for (guint i = 1; i <= 128 && g_utf8_validate (value, -1, NULL); i++)
    kept[i] = (char) (127 + i);
  escaped = g_strescape (value, kept);
  g_string_append_printf (writer->pending, "# %s: %s\n", key, escaped);
}

static gboolean
flush (AssayRecordingWriter *writer, GError **error)
{
  while (writer->pending->len > 0)
    {
      gssize written = TEMP_FAILURE_RETRY (
          write (writer->descriptor, writer->pending->str, writer->pending->len));

      if (written < 0)
        return fail (writer->path, error);
      g_string_erase (writer->pending, 0, written);
    }
  return TRUE;
}

gboolean
assay_recording_writer_begin (AssayRecordingWriter *writer, const char *const *events,
                              GError **error)
{
  writer->has_begun = TRUE;
  /* A pipe has no length. */
  if (ftruncate (writer->descriptor, 0) != 0 && errno != EINVAL)
    return fail (writer->path, error);
  g_string_append (writer->pending, ASSAY_RECORDING_TIME_COLUMN);
  for (; events[writer->n_events] != NULL; writer->n_events++)
    g_string_append_printf (writer->pending, ",%s", events[writer->n_events]);
  g_string_append_c (writer->pending, '\n');
  return flush (writer, error);
}

gboolean
assay_recording_writer_add (AssayRecordingWriter *writer, gint64 nanoseconds, const gint64 *totals,
                            GError **error)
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
  return flush (writer, error);
}

gboolean
assay_recording_writer_end (AssayRecordingWriter *writer, int wait_status, GError **error)
{
  gboolean has_exited = WIFEXITED (wait_status);
  g_autofree char *number =
      g_strdup_printf ("%d", has_exited ? WEXITSTATUS (wait_status) : WTERMSIG (wait_status));

  assay_recording_writer_note (
      writer, has_exited ? ASSAY_RECORDING_EXIT_STATUS : ASSAY_RECORDING_SIGNAL, number);
  return flush (writer, error)
         && (fdatasync (writer->descriptor) == 0 || errno == EINVAL || fail (writer->path, error));
}
