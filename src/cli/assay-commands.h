#pragma once

#include "assay-analysis.h"

/* The commands that are not made from the list of analyses. */

/* One that loads no trial first, and so has options of its own. */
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

/* These take trials and options as an analysis does, and their run writes a file. Ends with NULL.
 */
extern const AssayAnalysis *const assay_writing_commands[];

/* The first of them, as it is for one run or two. */
extern const AssayAnalysis assay_report_command;
/* Adds the options that it has for studies. */
void assay_add_study_options (GPtrArray *options);
/* As assay_open_operands(). Where the files are a study, it changes @command to one for that. */
GPtrArray *assay_open_reported (const AssayAnalysis **command, char **files,
                                const AssayValues *values, GError **error);
