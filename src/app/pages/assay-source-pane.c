#include "assay-source-pane.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-installation.h"
#include "assay-source-margin.h"
#include "assay-text.h"
#include "assay-widgets.h"

/* How far down the line is shown: what leads up to it matters about as much as what follows. */
#define LINE_HEIGHT_SHARE 0.45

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

  char *recorded, *shown_text;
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

  assay_choose_file (assay_widget_get_window (self), title, on_located, g_strdup (self->recorded));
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

static void
show_text (AssaySourcePane *self, const AssaySourceFile *file, guint32 line)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  const char *text = file != NULL ? file->text : "";
  GtkTextIter place;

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
  gtk_text_buffer_get_iter_at_line (buffer, &place, (int) MIN (line, file->n_lines) - 1);
  gtk_text_buffer_place_cursor (buffer, &place);
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self->text), gtk_text_buffer_get_insert (buffer), 0,
                                TRUE, 1, LINE_HEIGHT_SHARE);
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
                        double most)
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
                              && (doubt != NULL || !g_str_equal (file->path, sheet->recorded)));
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
  self->margin = g_object_new (ASSAY_TYPE_SOURCE_MARGIN, NULL);
  gtk_source_gutter_insert (gtk_source_view_get_gutter (self->text, GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (self->margin),
                            GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}
