#include "assay-library-row.h"

#include <glib/gi18n-lib.h>

#include "assay-load.h"
#include "assay-speed.h"
#include "assay-study.h"
#include "assay-text.h"
#include "assay-widgets.h"

#define INDENT 12

struct _AssayLibraryRow
{
  GtkBox parent_instance;

  GtkButton *expander;
  GtkImage *icon;
  GtkLabel *name, *count;
  GtkWidget *notes, *compare, *study;

  /* The list holds it for as long as the row shows it. */
  AssayLibraryNode *node;
};

G_DEFINE_FINAL_TYPE (AssayLibraryRow, assay_library_row, GTK_TYPE_BOX)

static void
update (AssayLibraryRow *self)
{
  AssayLibraryNode *node = self->node;
  const AssayLibraryEntry *entry = assay_library_node_get_entry (node, 0);
  gboolean is_trial = node->depth == ASSAY_DEPTH_TRIAL;
  gboolean is_experiment = node->depth == ASSAY_DEPTH_EXPERIMENT;
  g_autofree char *count = assay_text_format ("%'u", node->n_trials);

  gtk_widget_set_margin_start (GTK_WIDGET (self), INDENT * ((int) node->depth - 1));
  gtk_label_set_text (self->name, entry->parts[node->depth - 1]);
  assay_label_show (self->count, is_trial ? NULL : count);
  gtk_widget_set_visible (GTK_WIDGET (self->expander), !is_trial);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), is_trial);
  gtk_widget_set_visible (self->notes, is_trial && *entry->notes != '\0');
  gtk_widget_set_visible (self->compare, is_experiment && node->n_trials > 1);
  gtk_widget_set_visible (self->study, is_experiment && node->n_trials >= ASSAY_FEWEST_TO_STUDY);
  if (is_trial)
    {
      const char *icon = entry->n_threads > 0 ? "assay-events-symbolic" : "assay-counters-symbolic";

      gtk_image_set_from_icon_name (self->icon,
                                    entry->is_event_trace ? "assay-timeline-symbolic" : icon);
      return;
    }
  gtk_button_set_icon_name (self->expander,
                            node->is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->expander), GTK_ACCESSIBLE_STATE_EXPANDED,
                               node->is_open, -1);
}

void
assay_library_row_show (AssayLibraryRow *self, AssayLibraryNode *node)
{
  if (self->node != NULL)
    g_signal_handlers_disconnect_by_func (self->node, update, self);
  self->node = node;
  if (node != NULL)
    {
      g_signal_connect_object (node, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
      update (self);
    }
}

static void
describe_entry (GString *text, const AssayLibraryEntry *entry)
{
  g_autoptr (GString) facts = g_string_new (assay_format_get_title (entry->format));
  g_autoptr (GDateTime) added = g_date_time_new_from_unix_local (entry->added / G_USEC_PER_SEC);
  g_autofree char *day = added != NULL ? g_date_time_format (added, "%F") : g_strdup ("");
  g_autofree char *speed = entry->hertz > 0 ? assay_speed_format (entry->hertz) : NULL;

  if (entry->n_threads > 0)
    assay_text_add_clause (facts, assay_ngettext ("%'u thread", "%'u threads", entry->n_threads),
                           entry->n_threads);
  if (speed != NULL)
    assay_text_add_clause (facts, "%s", speed);
  g_string_append_printf (text, "\n%s\n", facts->str);
  g_string_append_printf (text, _ ("Added on %s from %s"), day, entry->origin);
  if (entry->is_event_trace)
    g_string_append_printf (text, "\n%s", _ ("The timeline needs the files to stay there"));
  if (*entry->notes != '\0')
    g_string_append_printf (text, "\n\n%s", entry->notes);
}

static gboolean
on_query_tooltip (AssayLibraryRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autoptr (GString) text = NULL;
  g_autofree char *fitted = NULL;

  if (self->node == NULL)
    return FALSE;
  text = g_string_new (self->node->location);
  if (self->node->depth == ASSAY_DEPTH_TRIAL)
    describe_entry (text, assay_library_node_get_entry (self->node, 0));
  gtk_tooltip_set_text (tooltip, fitted = assay_fit_to_tooltip (text->str));
  return TRUE;
}

static void
on_fold (AssayLibraryRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "library.fold", "(sb)", self->node->location,
                              !self->node->is_open);
}

static void
on_analyse (AssayLibraryRow *self, GtkWidget *button)
{
  gtk_widget_activate_action (button,
                              button == self->compare ? "win.library-compare" : "win.library-study",
                              "^as", (const char *[]){ self->node->location, NULL });
}

static void
assay_library_row_class_init (AssayLibraryRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("library/library-row"));
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, expander);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, icon);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, name);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, count);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, notes);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, compare);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryRow, study);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, on_fold);
  gtk_widget_class_bind_template_callback (widget_class, on_analyse);
}

static void
assay_library_row_init (AssayLibraryRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
