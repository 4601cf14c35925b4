#pragma once

#include <gtk/gtk.h>

#include "assay-palette.h"
#include "assay-table-model.h"

/* A longer name is whole only where there is width to spare. */
#define ASSAY_USUAL_NAME_LENGTH 40

/* What a legend shows in front of a row's name. */
typedef struct
{
  AssayInk ink;
  gboolean is_hidden;
} AssayRowToggle;

/* What the cells of one table view have in common. It has to outlive them. */
typedef struct
{
  AssayTableModel *model;
  /* The values at the two ends of the bars. */
  double low, high;
  /* AssayRowToggle by key, or NULL. */
  GArray *toggles;
  void (*toggled) (gpointer owner, gsize key, gboolean is_hidden);
  gpointer owner;
} AssayCellContext;

void assay_cell_context_fit_bars (AssayCellContext *context, AssayTable *table);

/* Makes the cells of one column, for items that are AssayTableRow. */
GtkListItemFactory *assay_cell_factory_new (AssayCellContext *context, AssayTable *table,
                                            guint column);
