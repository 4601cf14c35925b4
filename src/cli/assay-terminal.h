#pragma once

#include "assay-table-writer.h"

/* What the command prints. Text from files is made printable first. */

/* To standard output. @preface, which may be NULL, stands above a table that is for people. */
gboolean assay_print_table (AssayTable *table, AssayTableFormat format, const char *preface,
                            GError **error);
gboolean assay_print_text (const char *text, GError **error);

/* These go to standard error. @subject is a path, or NULL. */
void assay_terminal_warn (const char *subject, const char *message);
/* Empties @warnings. */
void assay_terminal_warn_of_each (GPtrArray *warnings);
void assay_terminal_report (const char *message);

/* Only on a terminal, and only once the work has taken a while. */
typedef struct
{
  const char *subject;
  gint64 next_update;
  gboolean is_shown;
} AssayTerminalProgress;

AssayTerminalProgress assay_terminal_progress_start (const char *subject);
void assay_terminal_progress_update (double fraction, gpointer progress);
void assay_terminal_progress_end (AssayTerminalProgress *progress);
