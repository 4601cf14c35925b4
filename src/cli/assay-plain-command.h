#pragma once

#include "assay-table-writer.h"

/* A command that loads no trial first, and so has options of its own. */
typedef struct
{
  /* One word or two, what follows them, and what it does. The last two are not translated yet. */
  const char *name, *operands, *summary;
  /* @arguments starts with the last word of the name. Returns the exit status, which counts only if
   * there is no error. */
  int (*run) (GOptionContext *context, char **arguments, GError **error);
} AssayPlainCommand;

/* Each ends with an entry that has no name. */
extern const AssayPlainCommand assay_library_commands[];
extern const AssayPlainCommand assay_record_commands[];

/* To standard output. @preface, which may be NULL, stands above a table that is for people. */
gboolean assay_print_table (AssayTable *table, AssayTableFormat format, const char *preface,
                            GError **error);
