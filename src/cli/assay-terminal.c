#include "assay-terminal.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>
#include <unistd.h>

#include "assay-text.h"

#define FIRST_UPDATE (300 * G_TIME_SPAN_MILLISECOND)
#define UPDATE_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

void
assay_terminal_report (const char *message)
{
  g_autofree char *printable = assay_text_printable (message);

  g_fprintf (stderr, "%s: %s\n", g_get_prgname (), printable);
}

void
assay_terminal_warn (const char *subject, const char *message)
{
  g_autofree char *name = subject != NULL ? g_filename_display_name (subject) : NULL;
  g_autofree char *line = name != NULL ? g_strdup_printf (_ ("warning: %s: %s"), name, message)
                                       : g_strdup_printf (_ ("warning: %s"), message);

  assay_terminal_report (line);
}

void
assay_terminal_warn_of_each (GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    assay_terminal_warn (NULL, warnings->pdata[i]);
  g_ptr_array_set_size (warnings, 0);
}

gboolean
assay_print_text (const char *text, GError **error)
{
  g_autoptr (GOutputStream) out = g_unix_output_stream_new (STDOUT_FILENO, FALSE);

  return g_output_stream_write_all (out, text, strlen (text), NULL, NULL, error);
}

gboolean
assay_print_table (AssayTable *table, AssayTableFormat format, const char *preface, GError **error)
{
  g_autoptr (GOutputStream) out = g_unix_output_stream_new (STDOUT_FILENO, FALSE);

  return (preface == NULL || format != ASSAY_TABLE_TEXT
          || g_output_stream_printf (out, NULL, NULL, error, "%s\n\n", preface))
         && assay_table_write (table, NULL, format, out, NULL, error);
}

AssayTerminalProgress
assay_terminal_progress_start (const char *subject)
{
  return (AssayTerminalProgress){ subject, isatty (STDERR_FILENO)
                                               ? g_get_monotonic_time () + FIRST_UPDATE
                                               : G_MAXINT64 };
}

void
assay_terminal_progress_update (double fraction, gpointer data)
{
  AssayTerminalProgress *progress = data;
  g_autofree char *printable = NULL;

  if (g_get_monotonic_time () < progress->next_update)
    return;
  printable = assay_text_printable (progress->subject);
  g_fprintf (stderr, CLEAR_LINE "%s %3.0f %%", printable, 100 * fraction);
  progress->next_update = g_get_monotonic_time () + UPDATE_INTERVAL;
  progress->is_shown = TRUE;
}

void
assay_terminal_progress_end (AssayTerminalProgress *progress)
{
  if (progress->is_shown)
    g_fprintf (stderr, CLEAR_LINE);
}
