#pragma once

#include <gio/gio.h>

#include "assay-table.h"

typedef enum
{
  /* Aligned, rounded and in the user's locale, with short names. */
  ASSAY_TABLE_TEXT,
  /* The others have column ids, full names and full precision, the same in every locale. */
  ASSAY_TABLE_CSV,
  ASSAY_TABLE_JSON,
  /* Tab-separated, which spreadsheets take from the clipboard. */
  ASSAY_TABLE_TSV,
} AssayTableFormat;

/* Streams the rows whose indexes @rows lists, or with NULL all of them. */
gboolean assay_table_write (AssayTable *table, const GArray *rows, AssayTableFormat format,
                            GOutputStream *stream, GCancellable *cancellable, GError **error);

char *assay_table_to_string (AssayTable *table, const GArray *rows, AssayTableFormat format);

/* Replaces the file atomically. */
gboolean assay_table_save (AssayTable *table, const GArray *rows, AssayTableFormat format,
                           const char *path, GCancellable *cancellable, GError **error);
