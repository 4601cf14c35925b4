#pragma once

#include "assay-table.h"

typedef struct
{
  double red, green, blue, alpha;
} AssayColor;

/* A colour by its job. The hues are those of Okabe and Ito, which colour-blind readers can tell
 * apart, lightened for the dark theme. */
typedef enum
{
  ASSAY_INK_BACKGROUND,
  ASSAY_INK_TEXT,
  ASSAY_INK_DIM_TEXT,
  ASSAY_INK_AXIS,
  ASSAY_INK_GRID,
  ASSAY_INK_BLUE,
  ASSAY_INK_ORANGE,
  ASSAY_INK_GREEN,
  ASSAY_INK_VERMILION,
  ASSAY_INK_PURPLE,
  ASSAY_INK_SKY,
  ASSAY_INK_YELLOW,
  ASSAY_N_INKS,
} AssayInk;

AssayColor assay_ink_get_color (AssayInk ink, gboolean dark, double alpha);

/* An event's colour says what it does, and so stays the same in every view and trial. */
AssayInk assay_ink_for_activity (AssayActivity activity, gboolean is_on_device);
AssayInk assay_ink_for_function (const AssayFunction *function);
AssayInk assay_ink_for_row (AssayTable *table, gsize row);
/* What a legend calls the events of that colour; NULL if none has it. */
const char *assay_ink_describe_events (AssayInk ink);

/* These stay clear of the colours of computation and MPI, and then repeat. Noise is grey. */
#define ASSAY_N_CLUSTER_INKS 5
AssayInk assay_ink_for_cluster (int number);

/* One colour for a rise, another for a fall. */
AssayInk assay_ink_for_change (double delta);
