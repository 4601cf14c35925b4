#include "assay-regroup-dialog.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-groups.h"
#include "assay-job.h"
#include "assay-otf-regroup.h"
#include "assay-table-view.h"
#include "assay-text.h"
#include "assay-widgets.h"
#include "assay-work.h"

#define N_METHODS (ASSAY_GROUP_BY_PATTERN + 1)

struct _AssayRegroupDialog
{
  AdwWindow parent_instance;

  GtkCheckButton *as_recorded, *small_together, *by_file, *by_pattern;
  GtkSpinButton *threshold;
  GtkTextBuffer *patterns;
  GtkLabel *problem, *summary;
  GtkWidget *apply_button, *save_button;
  AssayTableView *preview;

  AssayDocument *document;
  /* NULL while the patterns have a fault. */
  AssayGroupingRule *rule;
  GCancellable *previewing;
};

G_DEFINE_FINAL_TYPE (AssayRegroupDialog, assay_regroup_dialog, ADW_TYPE_WINDOW)

static GtkCheckButton *
get_choice (AssayRegroupDialog *self, AssayGroupingMethod method)
{
  GtkCheckButton *const choices[N_METHODS] = { self->as_recorded, self->small_together,
                                               self->by_file, self->by_pattern };

  return choices[method];
}

static gboolean
run_preview (AssayWork *work, GError **error)
{
  g_autoptr (AssayView) all_time = assay_view_with_time_range (work->views[0], -INFINITY, INFINITY);
  g_autoptr (AssayView) whole = assay_view_with_threads (all_time, NULL, 0, NULL);
  g_autoptr (AssayView) recorded = assay_view_with_grouping (whole, NULL);
  g_autoptr (AssayView) regrouped = assay_view_with_grouping (whole, work->input);

  work->second_table = assay_outline_groups (recorded, error);
  work->table = work->second_table != NULL ? assay_outline_groups (regrouped, error) : NULL;
  return work->table != NULL;
}

static guint
count_groups (AssayTable *outline)
{
  guint count = 0;

  for (gsize row = 0; outline != NULL && row < assay_table_get_n_rows (outline); row++)
    count += assay_table_get_depth (outline, row) == 0;
  return count;
}

static void
show_preview (gpointer owner, AssayWork *work, const GError *error)
{
  AssayRegroupDialog *self = owner;
  g_autofree char *summary = assay_text_format (
      assay_ngettext ("%'u group, where the file has %'u", "%'u groups, where the file has %'u",
                      count_groups (work->table)),
      count_groups (work->table), count_groups (work->second_table));

  gtk_label_set_text (self->summary, error != NULL ? "" : summary);
  assay_table_view_set_table (self->preview, work->table, error != NULL ? error->message : NULL);
  assay_table_view_close_all (self->preview);
}

static void
on_edited (AssayRegroupDialog *self)
{
  AssayGroupingMethod method = ASSAY_GROUP_AS_RECORDED;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (self->document == NULL)
    return;
  for (AssayGroupingMethod each = 0; each < N_METHODS; each++)
    method = gtk_check_button_get_active (get_choice (self, each)) ? each : method;
  g_object_get (self->patterns, "text", &text, NULL);
  g_clear_pointer (&self->rule, assay_grouping_rule_unref);
  self->rule = assay_grouping_rule_new (method, gtk_spin_button_get_value_as_int (self->threshold),
                                        text, &error);
  assay_label_show (self->problem, error != NULL ? error->message : NULL);
  gtk_widget_set_sensitive (self->apply_button, error == NULL);
  gtk_widget_set_sensitive (self->save_button, error == NULL);
  if (error == NULL)
    assay_work_start (&self->previewing, self, run_preview, show_preview,
                      &(AssayWork){ { g_object_ref (assay_document_get_view (self->document)) },
                                    .input = assay_grouping_rule_ref (self->rule),
                                    .free_input = (GDestroyNotify) assay_grouping_rule_unref });
}

/* Editing a method's setting chooses that method. */
static void
on_setting_edited (AssayRegroupDialog *self, GObject *setting)
{
  if (self->document != NULL)
    gtk_check_button_set_active (
        setting == G_OBJECT (self->patterns) ? self->by_pattern : self->small_together, TRUE);
  on_edited (self);
}

static void
on_apply (AssayRegroupDialog *self, GtkWidget *button)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));
  gboolean saves = button == self->save_button;

  /* Return presses the button with a delay, in which it may have been disabled. */
  if (!gtk_widget_get_sensitive (button))
    return;
  assay_document_set_grouping (self->document, self->rule);
  gtk_window_close (GTK_WINDOW (self));
  if (saves)
    gtk_widget_activate_action (window, "win.save-regrouped", NULL);
}

static void
assay_regroup_dialog_dispose (GObject *object)
{
  AssayRegroupDialog *self = ASSAY_REGROUP_DIALOG (object);

  assay_job_cancel (&self->previewing);
  g_clear_object (&self->document);
  g_clear_pointer (&self->rule, assay_grouping_rule_unref);
  G_OBJECT_CLASS (assay_regroup_dialog_parent_class)->dispose (object);
}

static void
assay_regroup_dialog_class_init (AssayRegroupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_regroup_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("dialogs/regroup-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, as_recorded);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, small_together);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, by_file);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, by_pattern);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, threshold);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, patterns);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, AssayRegroupDialog, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_setting_edited);
}

static void
assay_regroup_dialog_init (AssayRegroupDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
assay_regroup_dialog_new (GtkWindow *parent, AssayDocument *document)
{
  AssayRegroupDialog *self =
      g_object_new (ASSAY_TYPE_REGROUP_DIALOG, "transient-for", parent, NULL);
  const AssayGroupingRule *rule = assay_view_get_grouping (assay_document_get_view (document));

  gtk_spin_button_set_value (self->threshold,
                             rule != NULL ? rule->threshold : ASSAY_USUAL_THRESHOLD);
  gtk_text_buffer_set_text (self->patterns, rule != NULL ? rule->text : "", -1);
  gtk_check_button_set_active (
      get_choice (self, rule != NULL ? rule->method : ASSAY_GROUP_SMALL_TOGETHER), TRUE);
  gtk_widget_set_visible (self->save_button,
                          assay_otf_check_regrouping (assay_document_get_trial (document), NULL));
  self->document = g_object_ref (document);
  on_edited (self);
  return GTK_WINDOW (self);
}
