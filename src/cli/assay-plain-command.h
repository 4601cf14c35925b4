#pragma once

#include <glib.h>

/* A command that loads no trial first, and so has options of its own. */
typedef struct
{
  /* One word or two, what follows them, and what it does. The last two are marked with N_(). */
  const char *name, *operands, *summary;
  /* @arguments starts with the last word of the name. Returns the exit status, which counts only if
   * there is no error. */
  int (*run) (GOptionContext *context, char **arguments, GError **error);
} AssayPlainCommand;

/* Each ends with an entry that has no name. */
extern const AssayPlainCommand assay_library_commands[];
extern const AssayPlainCommand assay_record_commands[];
