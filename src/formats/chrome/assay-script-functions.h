#pragma once

#include <glib.h>

/* The functions of a script, whose names alone do not tell them apart. */

/* How "(anonymous FILE:LINE)" starts. */
#define ASSAY_ANONYMOUS "(anonymous "

typedef struct
{
  /* @file is empty, and the numbers are 0, where they are not known. Else they count from 1. */
  const char *name, *file;
  guint32 line, column;
  /* Its place in the list. */
  guint32 index;
} AssayScriptFunction;

typedef struct
{
  GPtrArray *list;

  /*< private >*/
  GHashTable *known;
  GStringChunk *pool;
} AssayScriptFunctions;

AssayScriptFunctions assay_script_functions_new (void);
void assay_script_functions_clear (AssayScriptFunctions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayScriptFunctions, assay_script_functions_clear)

/* The index of the equal function, or of a copy of this one; ASSAY_NO_INDEX past a limit. */
guint32 assay_script_functions_add (AssayScriptFunctions *self, const AssayScriptFunction *function,
                                    GError **error);

/* Once all are added: those of one name get their file after it, and those of one name and file
 * their line and column too. Anonymous ones on one line get just their column. */
void assay_script_functions_tell_apart (AssayScriptFunctions *self);
