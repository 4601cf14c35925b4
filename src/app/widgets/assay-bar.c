#include "assay-bar.h"

#include <adwaita.h>
#include <math.h>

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

void
assay_bar_set (AssayBar *self, double from, double to, AssayInk ink)
{
  self->from = from;
  self->to = to;
  self->ink = ink;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
