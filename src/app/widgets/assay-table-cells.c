#include "assay-table-cells.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-context-menu.h"
#include "assay-table-tree.h"
#include "assay-widgets.h"

#define BAR_HEIGHT 12
#define MIN_BAR_WIDTH 40
#define SWATCH_SIZE 10
#define INDENT 12
/* Deeper rows are indented no further, so that their names stay in sight. */
#define MAX_INDENTED_DEPTH 16

/* A bar in a cell. Its ends are fractions of the width. */
#define ASSAY_TYPE_BAR (assay_bar_get_type ())
G_DECLARE_FINAL_TYPE (AssayBar, assay_bar, ASSAY, BAR, GtkWidget)

struct _AssayBar
{
  GtkWidget parent_instance;

  double from, to;
  AssayInk ink;
};

G_DEFINE_FINAL_TYPE (AssayBar, assay_bar, GTK_TYPE_WIDGET)

static void
assay_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  AssayBar *self = ASSAY_BAR (widget);
  AssayColor color = assay_ink_get_color (
      self->ink, adw_style_manager_get_dark (adw_style_manager_get_default ()), 1);
  double width = gtk_widget_get_width (widget),
         left = round (fmin (self->from, self->to) * (width - 1));

  if (self->from != self->to)
    gtk_snapshot_append_color (
        snapshot, &(GdkRGBA){ color.red, color.green, color.blue, 1 },
        &GRAPHENE_RECT_INIT (left, 0, fmax (round (fabs (self->to - self->from) * width), 1),
                             gtk_widget_get_height (widget)));
}

static void
assay_bar_class_init (AssayBarClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = assay_bar_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
assay_bar_init (AssayBar *self)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

static void
assay_bar_set (AssayBar *self, double from, double to, AssayInk ink)
{
  self->from = from;
  self->to = to;
  self->ink = ink;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

typedef struct
{
  AssayCellContext *context;
  guint column;
  AssayColumn spec;
  gboolean is_tree;
} Cells;

void
assay_cell_context_fit_bars (AssayCellContext *context, AssayTable *table)
{
  int column = assay_table_find_flagged_column (table, ASSAY_COLUMN_RANKED);

  context->low = context->high = 0;
  for (gsize row = 0; column >= 0 && row < assay_table_get_n_rows (table); row++)
    {
      double value = assay_table_get_number (table, row, column);

      if (isfinite (value))
        {
          context->low = fmin (context->low, value);
          context->high = fmax (context->high, value);
        }
    }
}

static gsize
get_key (const AssayTableRow *row)
{
  return assay_table_get_key (row->table, row->index);
}

static void
on_toggled (GtkCheckButton *check, GtkListItem *item)
{
  AssayCellContext *context = g_object_get_data (G_OBJECT (check), "context");
  const AssayTableRow *row = gtk_list_item_get_item (item);
  AssayRowToggle *toggle = get_key (row) < context->toggles->len
                               ? &g_array_index (context->toggles, AssayRowToggle, get_key (row))
                               : NULL;

  if (toggle == NULL || toggle->is_hidden != gtk_check_button_get_active (check))
    return;
  toggle->is_hidden = !toggle->is_hidden;
  context->toggled (context->owner, get_key (row), toggle->is_hidden);
}

static GtkWidget *
new_bar (int width, int height, gboolean expands)
{
  return g_object_new (ASSAY_TYPE_BAR, "width-request", width, "height-request", height, "valign",
                       GTK_ALIGN_CENTER, "hexpand", expands, NULL);
}

static void
on_expander_clicked (GtkButton *expander, AssayTableModel *model)
{
  const AssayTableRow *row = gtk_list_item_get_item (assay_list_item_find (GTK_WIDGET (expander)));

  assay_table_model_set_open (model, row->index, !assay_table_model_is_open (model, row->index));
}

static void
show_expander (AssayTableModel *model, GtkWidget *expander)
{
  const AssayTableRow *row = gtk_list_item_get_item (assay_list_item_find (expander));
  gboolean has_children, is_open;

  if (row == NULL || row->table != assay_table_model_get_table (model))
    return;
  has_children = assay_table_has_children (row->table, row->index);
  is_open = assay_table_model_is_open (model, row->index);
  gtk_widget_set_margin_start (
      expander,
      INDENT * (int) MIN (assay_table_get_depth (row->table, row->index), MAX_INDENTED_DEPTH));
  gtk_widget_set_opacity (expander, has_children);
  gtk_widget_set_can_target (expander, has_children);
  gtk_button_set_icon_name (GTK_BUTTON (expander),
                            is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_STATE_EXPANDED, is_open,
                               GTK_ACCESSIBLE_STATE_HIDDEN, !has_children, -1);
}

static GtkWidget *
new_expander (AssayTableModel *model)
{
  GtkWidget *expander = g_object_new (GTK_TYPE_BUTTON, "focusable", FALSE, "css-classes",
                                      (const char *[]){ "flat", "expander", NULL }, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Callees"), -1);
  g_signal_connect_object (expander, "clicked", G_CALLBACK (on_expander_clicked), model, 0);
  g_signal_connect_object (model, "folded", G_CALLBACK (show_expander), expander, 0);
  return expander;
}

static void
bind_bar (AssayBar *bar, const AssayTableRow *row, const Cells *cells)
{
  double value = assay_table_get_number (row->table, row->index, cells->column);
  double low = cells->context->low, span = cells->context->high - low;
  AssayInk ink = ASSAY_INK_BLUE;

  if (cells->spec.flags & ASSAY_COLUMN_SIGNED)
    ink = assay_ink_for_change (value);
  else if (assay_table_get_key_kind (row->table) == ASSAY_KEY_EVENT
           || assay_table_get_key_kind (row->table) == ASSAY_KEY_CALL)
    ink = assay_ink_for_row (row->table, row->index);
  if (isfinite (value) && isfinite (span) && span > 0)
    assay_bar_set (bar, -low / span, (value - low) / span, ink);
  else
    assay_bar_set (bar, 0, 0, ink);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, const Cells *cells)
{
  const AssayTableRow *row = gtk_list_item_get_item (item);
  GtkWidget *box = gtk_list_item_get_child (item), *child = gtk_widget_get_first_child (box);
  g_autofree char *text = assay_table_format_cell (row->table, row->index, cells->column);

  if (GTK_IS_CHECK_BUTTON (child))
    {
      const GArray *toggles = cells->context->toggles;
      const AssayRowToggle *toggle = get_key (row) < toggles->len
                                         ? &g_array_index (toggles, AssayRowToggle, get_key (row))
                                         : NULL;

      /* A row without one keeps its name in line with the others. */
      gtk_widget_set_child_visible (child, toggle != NULL);
      gtk_check_button_set_active (GTK_CHECK_BUTTON (child), toggle != NULL && !toggle->is_hidden);
      gtk_accessible_update_property (GTK_ACCESSIBLE (child), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                      -1);
      child = gtk_widget_get_next_sibling (child);
      assay_bar_set (ASSAY_BAR (child), 0, toggle != NULL,
                     toggle != NULL ? toggle->ink : ASSAY_INK_AXIS);
      child = gtk_widget_get_next_sibling (child);
    }
  else if (GTK_IS_BUTTON (child))
    {
      show_expander (cells->context->model, child);
      child = gtk_widget_get_next_sibling (child);
    }
  gtk_label_set_text (GTK_LABEL (child), text);
  if (cells->spec.flags & ASSAY_COLUMN_HEADING && cells->context->toggles == NULL)
    assay_widget_set_long_tooltip (box,
                                   assay_table_get_text (row->table, row->index, cells->column));
  if (cells->spec.flags & ASSAY_COLUMN_RANKED)
    bind_bar (ASSAY_BAR (gtk_widget_get_next_sibling (child)), row, cells);
}

static void
bind_again (GtkListItem *item)
{
  if (gtk_list_item_get_item (item) != NULL)
    bind_cell (NULL, item, g_object_get_data (G_OBJECT (item), "cells"));
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, const Cells *cells)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *label = gtk_label_new (NULL);

  if (cells->spec.flags & ASSAY_COLUMN_HEADING && cells->context->toggles != NULL)
    {
      GtkWidget *check = gtk_check_button_new ();

      g_object_set_data (G_OBJECT (check), "context", cells->context);
      g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), item, 0);
      gtk_box_append (box, check);
      gtk_box_append (box, new_bar (SWATCH_SIZE, SWATCH_SIZE, FALSE));
    }
  if (cells->spec.flags & ASSAY_COLUMN_HEADING && cells->is_tree)
    gtk_box_append (box, new_expander (cells->context->model));
  gtk_box_append (box, label);

  if (cells->spec.type == ASSAY_COLUMN_NUMBER)
    {
      gtk_widget_add_css_class (label, "numeric");
      g_object_set (label, "xalign", 1.0, "hexpand", !(cells->spec.flags & ASSAY_COLUMN_RANKED),
                    NULL);
    }
  else if (cells->spec.flags & ASSAY_COLUMN_PROSE)
    {
      g_object_set (label, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "width-chars", 24, "max-width-chars", 24, NULL);
    }
  else if (cells->spec.flags & ASSAY_COLUMN_HEADING)
    {
      g_object_set (label, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "width-chars", cells->context->toggles != NULL ? 12 : 14, "max-width-chars",
                    ASSAY_USUAL_NAME_LENGTH, NULL);
    }

  if (cells->spec.flags & ASSAY_COLUMN_RANKED)
    {
      gtk_label_set_width_chars (GTK_LABEL (label), 9);
      gtk_box_append (box, new_bar (MIN_BAR_WIDTH, BAR_HEIGHT, TRUE));
    }
  assay_list_item_set_child (item, GTK_WIDGET (box));
  g_object_set_data_full (G_OBJECT (item), "cells", g_memdup2 (cells, sizeof *cells), g_free);
  g_signal_connect_object (cells->context->model, "rewritten", G_CALLBACK (bind_again), item,
                           G_CONNECT_SWAPPED);
}

GtkListItemFactory *
assay_cell_factory_new (AssayCellContext *context, AssayTable *table, guint column)
{
  const AssayColumn *spec = assay_table_get_column (table, column);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Cells *cells = g_new (Cells, 1);

  *cells = (Cells){
    context, column, { .type = spec->type, .flags = spec->flags }, assay_table_is_tree (table)
  };
  g_object_set_data_full (G_OBJECT (factory), "cells", cells, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), cells);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), cells);
  return factory;
}
