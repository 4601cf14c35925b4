#pragma once

#include <gio/gio.h>

/* Whatever the support library returns belongs to the running test, and is freed when it ends. */

/* These hand something to the running test, and return it. */
gpointer hold (gpointer object);
gpointer hold_with (gpointer data, GDestroyNotify destroy);
const char *hold_printf (const char *format, ...) G_GNUC_PRINTF (1, 2);
GString *hold_bytes (const char *bytes, gssize length);
const char *hold_repeated (const char *text, guint count);
#define hold_text(text) ((char *) hold_with (text, g_free))
#define hold_quoted(text) hold_text (g_shell_quote (text))
#define LITERAL_BYTES(literal) hold_bytes (literal, sizeof (literal) - 1)

/* A path in the test's own temporary folder. */
const char *scratch_path (const char *name);

/* Both create the folders that @name has, and return the path. */
const char *scratch_write (const char *name, const char *text);
const char *scratch_write_bytes (const char *name, const GString *bytes);

/* The names in a folder, sorted, with spaces between them. */
const char *list_folder (const char *path);

GString *read_bytes (const char *path);
#define scratch_read(name) ((const char *) read_bytes (scratch_path (name))->str)

/* Below the source's root, below data/samples, and below the build's folder "tests". */
const char *source_path (const char *name);
const char *sample_path (const char *name);
const char *built_path (const char *name);
