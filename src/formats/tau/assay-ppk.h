#pragma once

#include <gio/gio.h>

#include "assay-trial.h"

/* TAU's packed profile; assay-ppk-reader.c has the layout. */
#define ASSAY_PPK_MAGIC "\0P\0P\0K"
#define ASSAY_PPK_MAGIC_SIZE 6
#define ASSAY_PPK_VERSION 2
/* In the metadata of a trace's thread, without which only its calls would count as its time. */
#define ASSAY_PPK_BETWEEN_CALLS_KEY "Assay microseconds between calls"
/* With the id of a purpose after it: the indexes of the events for which the original stated it. */
#define ASSAY_PPK_STATED_KEY_PREFIX "Assay events stated as "

/* Writes the trial's profile so that ParaProf opens it, atomically. A line about each thing that
 * the format could not hold is added to @warnings, which frees its strings. */
gboolean assay_ppk_save (AssayTrial *trial, const char *path, GPtrArray *warnings,
                         GCancellable *cancellable, GError **error);
