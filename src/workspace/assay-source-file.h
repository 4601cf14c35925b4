#pragma once

#include "assay-trial.h"

/* The text of a source file that a trial names. */
typedef struct
{
  /* Where it was found. */
  char *path;
  /* Valid UTF-8 with the file's lines, of which very long ones are cut. */
  char *text;
  guint n_lines;
  /* Whether it was changed after the run, as far as the trial tells when that was. */
  gboolean is_newer;
} AssaySourceFile;

void assay_source_file_free (AssaySourceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySourceFile, assay_source_file_free)

/* Where sources have moved, newest first: the start of paths as trials have them, and what takes
 * its place. */
#define ASSAY_SOURCE_MOVES_TYPE "a(say)"

/* Takes the first that is no newer than the run, of @recorded itself and of where @moves lead; else
 * one that a move leads to, or the original. A relative path starts in the trial's folder. It
 * blocks. */
AssaySourceFile *assay_source_file_load (AssayTrial *trial, const char *recorded, GVariant *moves,
                                         GError **error);

/* @moves with the one that @recorded has made to @found, as high up the folders as their names
 * agree. Floating. */
GVariant *assay_source_moves_add (GVariant *moves, const char *recorded, const char *found);
