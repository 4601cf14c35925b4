#include "assay-recording-writer.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-file.h"
#include "assay-recording.h"

struct _AssayRecordingWriter
{
  char *path;
  int descriptor;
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
assay_recording_writer_new (int descriptor, const char *path)
{
  AssayRecordingWriter writer = { g_strdup (path), descriptor,
                                  g_string_new (ASSAY_RECORDING_FIRST_LINE "\n") };

  return g_memdup2 (&writer, sizeof writer);
}

void
assay_recording_writer_free (AssayRecordingWriter *writer)
{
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
  g_string_append (writer->pending, ASSAY_RECORDING_TIME_COLUMN);
  for (; events[writer->n_events] != NULL; writer->n_events++)
    g_string_append_printf (writer->pending, ",%s", events[writer->n_events]);
  g_string_append_c (writer->pending, '\n');
  return flush (writer, error);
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
