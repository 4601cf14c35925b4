#include "assay-runs-popover.h"

#include <glib/gi18n-lib.h>

#include "assay-widgets.h"

struct _AssayRunsPopover
{
  GtkPopover parent_instance;

  /* A row for each loaded trial: its name, then a button for each side. */
  GtkGrid *grid;
  GtkWidget *incomplete;
  AssaySession *session;
};

G_DEFINE_FINAL_TYPE (AssayRunsPopover, assay_runs_popover, GTK_TYPE_POPOVER)

static GtkToggleButton *
get_button (AssayRunsPopover *self, guint row, guint side)
{
  return GTK_TOGGLE_BUTTON (gtk_grid_get_child_at (self->grid, 1 + (int) side, (int) row));
}

static void
show_sides (AssayRunsPopover *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self->session);
  g_auto (AssaySides) sides = assay_session_get_sides (self->session);

  for (guint row = 0; row < loaded->len; row++)
    for (guint side = 0; side < 2; side++)
      gtk_toggle_button_set_active (get_button (self, row, side),
                                    g_ptr_array_find (sides.runs[side], loaded->pdata[row], NULL));
  gtk_widget_set_visible (self->incomplete, FALSE);
}

static void
on_side_clicked (AssayRunsPopover *self, GtkToggleButton *clicked)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self->session);
  g_auto (AssaySides) sides = assay_sides_new ();

  for (guint row = 0; row < loaded->len; row++)
    for (guint side = 0; side < 2; side++)
      {
        if (get_button (self, row, 1 - side) == clicked)
          gtk_toggle_button_set_active (get_button (self, row, side), FALSE);
        if (gtk_toggle_button_get_active (get_button (self, row, side)))
          g_ptr_array_add (sides.runs[side], loaded->pdata[row]);
      }
  /* A side may be empty on the way to the next choice. */
  if (assay_sides_are_filled (&sides))
    assay_session_choose_sides (self->session, &sides);
  else
    gtk_widget_set_visible (self->incomplete, TRUE);
}

static void
list_trials (AssayRunsPopover *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self->session);
  guint n_rows = 0;

  /* Left alone where only the sides changed, so that the focus stays. */
  while (n_rows < loaded->len && gtk_grid_get_child_at (self->grid, 0, (int) n_rows) != NULL
         && g_str_equal (
             gtk_label_get_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, 0, (int) n_rows))),
             assay_document_get_name (loaded->pdata[n_rows])))
    n_rows++;
  while (gtk_grid_get_child_at (self->grid, 0, (int) n_rows) != NULL)
    gtk_grid_remove_row (self->grid, (int) n_rows);

  for (guint row = n_rows; row < loaded->len; row++)
    {
      const char *name = assay_document_get_name (loaded->pdata[row]);

      gtk_grid_attach (self->grid,
                       g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
                       0, (int) row, 1, 1);
      for (int side = 0; side < 2; side++)
        {
          GtkWidget *button = gtk_toggle_button_new_with_label (side == 0 ? _ ("A") : _ ("B"));

          gtk_accessible_update_property (GTK_ACCESSIBLE (button),
                                          GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
          g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_side_clicked), self);
          gtk_grid_attach (self->grid, button, 1 + side, (int) row, 1, 1);
        }
    }
  show_sides (self);
}

static void
on_session_changed (AssayRunsPopover *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    list_trials (self);
}

static void
assay_runs_popover_show (GtkWidget *widget)
{
  list_trials (ASSAY_RUNS_POPOVER (widget));
  GTK_WIDGET_CLASS (assay_runs_popover_parent_class)->show (widget);
}

void
assay_runs_popover_set_session (AssayRunsPopover *self, AssaySession *session)
{
  self->session = session;
  g_signal_connect_object (session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
assay_runs_popover_class_init (AssayRunsPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->show = assay_runs_popover_show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/runs-popover"));
  gtk_widget_class_bind_template_child (widget_class, AssayRunsPopover, grid);
  gtk_widget_class_bind_template_child (widget_class, AssayRunsPopover, incomplete);
}

static void
assay_runs_popover_init (AssayRunsPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
