#include "assay-source-pane.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-choosers.h"
#include "assay-installation.h"
#include "assay-source-margin.h"
#include "assay-text.h"
#include "assay-widgets.h"

/* How far down the pane the line is shown, so that it is level in A and B. */
#define LINE_HEIGHT_SHARE 0.38
#define MARKER_COLOR "rgba(53, 132, 228, 0.16)"

struct _AssaySourcePane
{
  AdwBin parent_instance;

  GtkStack *content;
  GtkBox *titles;
  GtkLabel *side, *name, *warning, *heading, *explanation;
  GtkWidget *banner, *locate, *locate_other;
  GtkSourceView *text;
  GtkSourceBuffer *buffer;
  AssaySourceMargin *margin;
  GtkTextTag *marker;

  char *recorded, *shown_text;
  /* The tick callback, and how high the text was at its last call. */
  guint scrolling;
  double text_height;
};

G_DEFINE_FINAL_TYPE (AssaySourcePane, assay_source_pane, ADW_TYPE_BIN)

void
assay_source_sheet_clear (AssaySourceSheet *sheet)
{
  g_free (sheet->recorded);
  g_clear_pointer (&sheet->file, assay_source_file_free);
  g_clear_object (&sheet->margin);
  g_free (sheet->heading);
  g_free (sheet->explanation);
}

static void
on_located (GtkWindow *window, const char *path, gpointer recorded)
{
  g_autoptr (GVariant) moves = g_settings_get_value (assay_get_settings (), ASSAY_SOURCE_MOVES_KEY);

  g_settings_set_value (assay_get_settings (), ASSAY_SOURCE_MOVES_KEY,
                        assay_source_moves_add (moves, recorded, path));
}

static void
on_locate_clicked (AssaySourcePane *self)
{
  g_autofree char *title = g_strdup_printf (_ ("Locate %s"), gtk_label_get_text (self->name));

  if (self->recorded != NULL)
    assay_choose_file (assay_widget_get_window (self), title, on_located,
                       g_strdup (self->recorded));
}

static void
follow_style (AssaySourcePane *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  is_dark ? "Adwaita-dark" : "Adwaita"));
}

/* The view measures a new text bit by bit, and its own scrolling goes to where a line was at first.
 * So this follows the line until the text has its full height. */
static gboolean
scroll_to_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AssaySourcePane *self = ASSAY_SOURCE_PANE (widget);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->text));
  GtkTextIter cursor, end;
  int y, last_height;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->text), &cursor, &y, NULL);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->text), &end, NULL, &last_height);
  gtk_adjustment_set_value (down, y - round (LINE_HEIGHT_SHARE * gtk_widget_get_height (widget)));
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->text)), 0);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->text))
      || (last_height > 0 && self->text_height > 0
          && self->text_height == gtk_adjustment_get_upper (down)))
    self->scrolling = 0;
  self->text_height = gtk_adjustment_get_upper (down);
  return self->scrolling != 0;
}

static void
show_text (AssaySourcePane *self, const AssaySourceFile *file, guint32 line)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  const char *text = file != NULL ? file->text : "";
  GtkTextIter place, end;

  if (g_strcmp0 (text, self->shown_text) != 0)
    {
      g_free (self->shown_text);
      self->shown_text = g_strdup (text);
      gtk_text_buffer_set_text (buffer, text, -1);
    }
  if (file == NULL)
    return;
  gtk_source_buffer_set_language (
      self->buffer, gtk_source_language_manager_guess_language (
                        gtk_source_language_manager_get_default (), file->path, NULL));
  gtk_text_buffer_get_bounds (buffer, &place, &end);
  gtk_text_buffer_remove_tag (buffer, self->marker, &place, &end);
  gtk_text_buffer_get_iter_at_line (buffer, &place, (int) MIN (line, file->n_lines) - 1);
  gtk_text_buffer_place_cursor (buffer, &place);
  end = place;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag (buffer, self->marker, &place, &end);
  self->text_height = 0;
  if (self->scrolling == 0)
    self->scrolling =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_cursor, NULL, NULL);
}

/* NULL if nothing speaks against the file. */
static char *
describe_doubt (const AssaySourceSheet *sheet, const char *side)
{
  gsize n_rows = assay_table_get_n_rows (sheet->margin);

  if (sheet->file->is_newer && side != NULL)
    /* Translators: %s is “A” or “B”. */
    return g_strdup_printf (_ ("This file is newer than run %s. The figures may stand beside the "
                               "wrong lines."),
                            side);
  if (sheet->file->is_newer)
    return g_strdup (
        _ ("This file is newer than the run. The figures may stand beside the wrong lines."));
  if (MAX (sheet->line, n_rows > 0 ? assay_table_get_key (sheet->margin, n_rows - 1) : 0)
      > sheet->file->n_lines)
    return g_strdup (_ ("This file has fewer lines than the one that was compiled."));
  return NULL;
}

void
assay_source_pane_show (AssaySourcePane *self, const AssaySourceSheet *sheet, const char *side,
                        const double most[2])
{
  const AssaySourceFile *file = sheet->file;
  const char *path = file != NULL ? file->path : sheet->recorded;
  g_autofree char *whole = path != NULL ? g_filename_display_name (path) : g_strdup ("");
  g_autofree char *base = path != NULL ? g_filename_display_basename (path) : g_strdup ("");
  g_autofree char *name = assay_shorten_long_text (base);
  g_autofree char *doubt = file != NULL ? describe_doubt (sheet, side) : NULL;

  g_free (self->recorded);
  self->recorded = g_strdup (sheet->recorded);
  assay_label_show (self->side, side);
  gtk_label_set_text (self->name, name);
  assay_widget_set_long_tooltip (GTK_WIDGET (self->name), whole);
  assay_label_show (self->warning, doubt);
  gtk_widget_set_visible (self->banner, doubt != NULL);
  assay_label_show (self->heading, sheet->heading);
  assay_label_show (self->explanation, sheet->explanation);
  gtk_widget_set_visible (self->locate, sheet->recorded != NULL);
  gtk_widget_set_visible (self->locate_other,
                          file != NULL
                              && (doubt != NULL || g_strcmp0 (path, sheet->recorded) != 0));
  assay_source_margin_set_table (self->margin, file != NULL ? sheet->margin : NULL, most,
                                 self->titles);
  gtk_stack_set_visible_child_name (self->content, file != NULL ? "text" : "message");
  show_text (self, file, sheet->line);
}

static void
assay_source_pane_finalize (GObject *object)
{
  g_free (ASSAY_SOURCE_PANE (object)->recorded);
  g_free (ASSAY_SOURCE_PANE (object)->shown_text);
  G_OBJECT_CLASS (assay_source_pane_parent_class)->finalize (object);
}

static void
assay_source_pane_class_init (AssaySourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_source_pane_finalize;
  gtk_source_init ();
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/source-pane"));
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, content);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, titles);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, side);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, name);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, warning);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, heading);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, explanation);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, banner);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, locate);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, locate_other);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, text);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePane, buffer);
  gtk_widget_class_bind_template_callback (widget_class, on_locate_clicked);
}

static void
assay_source_pane_init (AssaySourcePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->marker = gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), NULL,
                                             "paragraph-background", MARKER_COLOR, NULL);
  self->margin = g_object_new (ASSAY_TYPE_SOURCE_MARGIN, NULL);
  gtk_source_gutter_insert (gtk_source_view_get_gutter (self->text, GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (self->margin),
                            GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}
