#pragma once

#include <glib.h>

/* These take the name of a function, or a call path that has been spelt out. */

/* The first "=>" that stands between two frames, or NULL. */
const char *assay_name_find_arrow (const char *name);

/* For display: demangled, and without return types, parameters, long template arguments,
 * directories and OpenMP prefixes. */
char *assay_name_shorten (const char *name);

/* The short name with "file:line" after it, to tell apart events whose short names are equal. */
char *assay_name_shorten_with_position (const char *name);

/* Of one function: "read" of "[SAMPLE] int read(int) [{a.c} {3}]". */
char *assay_name_get_bare (const char *name);

/* The name without the source position or Rust's hash in any frame, and with runs of spaces
 * squeezed. */
char *assay_name_strip_position (const char *name);

/* The same, demangled and without the return type and the parameters of a signature. */
char *assay_name_strip_types (const char *name);

/* Whether a module's path or name is that of a shared library. */
gboolean assay_name_is_shared_library (const char *module);
