#include "assay-split.h"

struct _AssaySplit
{
  AdwBin parent_instance;

  GtkPaned *paned;
  int top_height, least_bottom, most_bottom;
  /* The most that the top takes unless it is dragged. */
  double top_share;
  gboolean is_allocating, was_dragged;
};

G_DEFINE_FINAL_TYPE (AssaySplit, assay_split, ADW_TYPE_BIN)

enum
{
  PROP_TOP = 1,
  PROP_BOTTOM,
  PROP_TOP_SHARE
};

void
assay_split_ask_for (AssaySplit *self, int top_height)
{
  self->top_height = top_height;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
assay_split_fit_chart (AssaySplit *self, AssayChart *chart)
{
  int height = chart != NULL ? assay_chart_get_shape (chart)->max_height : 0;

  assay_split_ask_for (self, height > 0 ? height : G_MAXINT);
}

void
assay_split_limit_bottom (AssaySplit *self, int least, int most)
{
  self->least_bottom = least;
  self->most_bottom = most;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (GTK_WIDGET (ASSAY_SPLIT (widget)->paned), orientation, for_size, minimum,
                      natural, NULL, NULL);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  AssaySplit *self = ASSAY_SPLIT (widget);
  int share = height - (int) (self->top_share * height);
  int bottom = MIN (MAX (share, self->least_bottom), self->most_bottom);

  self->is_allocating = TRUE;
  if (!self->was_dragged)
    gtk_paned_set_position (self->paned, MIN (self->top_height, MAX (height - bottom, 0)));
  gtk_widget_allocate (GTK_WIDGET (self->paned), width, height, -1, NULL);
  self->is_allocating = FALSE;
}

static void
on_moved (AssaySplit *self)
{
  self->was_dragged |= !self->is_allocating;
}

static void
assay_split_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  AssaySplit *self = ASSAY_SPLIT (object);

  if (id == PROP_TOP)
    gtk_paned_set_start_child (self->paned, g_value_get_object (value));
  else if (id == PROP_BOTTOM)
    gtk_paned_set_end_child (self->paned, g_value_get_object (value));
  else
    self->top_share = g_value_get_double (value);
}

static void
assay_split_class_init (AssaySplitClass *klass)
{
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = assay_split_set_property;
  g_object_class_install_property (object_class, PROP_TOP,
                                   g_param_spec_object ("top", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property (
      object_class, PROP_BOTTOM,
      g_param_spec_object ("bottom", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property (
      object_class, PROP_TOP_SHARE,
      g_param_spec_double ("top-share", NULL, NULL, 0, 1, 0.7, flags | G_PARAM_CONSTRUCT));
}

static void
assay_split_init (AssaySplit *self)
{
  self->top_height = self->most_bottom = G_MAXINT;
  self->paned =
      g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "resize-start-child",
                    FALSE, "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->paned));
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure, allocate));
  g_signal_connect_swapped (self->paned, "notify::position", G_CALLBACK (on_moved), self);
}
