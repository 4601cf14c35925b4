#pragma once

#include <adwaita.h>

#include "assay-source-file.h"
#include "assay-table.h"

#define ASSAY_SOURCE_MOVES_KEY "source-moves"

/* What a pane shows. */
typedef struct
{
  /* The path as the trial has it, and the line to show; NULL and 0 where there is none. */
  char *recorded;
  guint32 line;
  AssaySourceFile *file;
  AssayTable *margin;
  /* Why there is no file. */
  char *heading, *explanation;
} AssaySourceSheet;

void assay_source_sheet_clear (AssaySourceSheet *sheet);

/* One source file with its figures in the margin, or why it cannot be shown. The user can locate
 * the file, which changes the settings. */
#define ASSAY_TYPE_SOURCE_PANE (assay_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (AssaySourcePane, assay_source_pane, ASSAY, SOURCE_PANE, AdwBin)

/* @side is "A", "B" or NULL. @most is as for the margin. */
void assay_source_pane_show (AssaySourcePane *self, const AssaySourceSheet *sheet, const char *side,
                             const double most[2]);
