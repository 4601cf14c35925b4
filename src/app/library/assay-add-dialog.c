#include "assay-add-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-import.h"
#include "assay-job.h"
#include "assay-name-fields.h"
#include "assay-name-suggestion.h"
#include "assay-short-name.h"
#include "assay-study.h"
#include "assay-text.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

#define PROGRESS_INTERVAL_MS 100

struct _AssayAddDialog
{
  AdwWindow parent_instance;

  GtkWidget *add_button, *form, *trace_note;
  GtkLabel *problem, *summary;
  AssayNameFields *fields;
  GtkEditable *notes;
  GtkProgressBar *progress;

  /* Of the window that the dialog goes with. */
  AssayLibraryBrowser *browser;
  GStrv locations;
  GCancellable *adding;
  /* Shared with the job, which may outlive the dialog. */
  int *n_read;
  guint progress_source;
  /* Whether the user has seen all that there could be to remark on. */
  gboolean has_told_all;
};

G_DEFINE_FINAL_TYPE (AssayAddDialog, assay_add_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  char *name, *notes;
  /* Of the runs that are open; and the locations of the others. */
  GPtrArray *views, *locations;
  int *n_read;
  GStrv added;
  GPtrArray *remarks;
} Adding;

static AssayView *
find_view (AssayAddDialog *self, const char *location)
{
  AssayDocument *document =
      assay_session_find (assay_library_browser_get_session (self->browser), location);

  return document != NULL ? assay_document_get_view (document) : NULL;
}

static gboolean
run_adding (gpointer state, GCancellable *cancellable, GError **error)
{
  Adding *adding = state;
  AssayImportOptions options = { .notes = *adding->notes != '\0' ? adding->notes : NULL,
                                 .cancellable = cancellable,
                                 .n_read = adding->n_read };
  g_autoptr (AssayImport) import = assay_import_new (adding->name, &options, error);
  gboolean is_read = import != NULL;

  for (guint i = 0; is_read && i < adding->views->len; i++)
    is_read = assay_import_add_view (import, adding->views->pdata[i], error);
  for (guint i = 0; is_read && i < adding->locations->len; i++)
    is_read = assay_import_add_location (import, adding->locations->pdata[i], error);
  adding->added = is_read ? assay_import_commit (import, error) : NULL;
  if (adding->added != NULL)
    adding->remarks = g_ptr_array_ref ((GPtrArray *) assay_import_get_remarks (import));
  return adding->added != NULL;
}

static void
clear_adding (gpointer state)
{
  Adding *adding = state;

  g_free (adding->name);
  g_free (adding->notes);
  g_ptr_array_unref (adding->views);
  g_ptr_array_unref (adding->locations);
  g_atomic_rc_box_release (adding->n_read);
  g_strfreev (adding->added);
  g_clear_pointer (&adding->remarks, g_ptr_array_unref);
}

static void
update (AssayAddDialog *self)
{
  g_autofree char *name = assay_name_fields_get_name (self->fields);

  gtk_widget_set_sensitive (self->add_button, name != NULL && self->adding == NULL);
  gtk_widget_set_sensitive (self->form, self->adding == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->adding != NULL);
  assay_label_show (self->problem, NULL);
}

static void
stop (AssayAddDialog *self)
{
  assay_job_cancel (&self->adding);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->n_read, g_atomic_rc_box_release);
}

static void
offer_study (AssayAddDialog *self, const char *text, const char *experiment)
{
  g_autoptr (GVariant) names = g_variant_ref_sink (g_variant_new_strv (&experiment, 1));
  g_autofree char *action = g_action_print_detailed_name ("win.library-study", names);

  assay_offer (self->browser, text, _ ("_Study Them"), action);
}

static void
finish_adding (gpointer owner, gpointer state, const GError *error)
{
  AssayAddDialog *self = owner;
  AssayLibraryBrowser *browser = self->browser;
  const Adding *adding = state;
  guint count = error == NULL ? g_strv_length (adding->added) : 0;
  g_autofree char *text = assay_text_format (
      assay_ngettext ("Added %'u trial to the library", "Added %'u trials to the library", count),
      count);

  stop (self);
  if (error != NULL)
    {
      update (self);
      assay_label_show (self->problem, error->message);
      assay_name_fields_focus (self->fields, ASSAY_DEPTH_EXPERIMENT);
      return;
    }
  assay_library_browser_expect (browser, adding->added[0]);
  assay_library_index_refresh (assay_library_browser_get_index (browser));
  if (adding->remarks->len > 0 && !(self->has_told_all && count == adding->views->len))
    assay_show_remarks (assay_widget_get_window (browser), text, adding->remarks);
  else if (count >= ASSAY_FEWEST_TO_STUDY)
    offer_study (self, text, adding->name);
  else
    assay_notify (browser, text);
  gtk_window_destroy (GTK_WINDOW (self));
}

/* How many runs a folder has is not known until they are read. */
static gboolean
show_progress (gpointer data)
{
  AssayAddDialog *self = data;
  guint count = g_atomic_int_get (self->n_read);
  g_autofree char *text = assay_text_format (
      assay_ngettext ("%'u run has been read", "%'u runs have been read", count), count);

  gtk_progress_bar_set_text (self->progress, count > 0 ? text : _ ("Reading"));
  gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
start (AssayAddDialog *self)
{
  static const AssayJobKind kind = { run_adding, finish_adding, clear_adding, sizeof (Adding) };
  Adding adding = { assay_name_fields_get_name (self->fields),
                    g_strdup (gtk_editable_get_text (self->notes)),
                    g_ptr_array_new_with_free_func (g_object_unref),
                    g_ptr_array_new_with_free_func (g_free), g_atomic_rc_box_new0 (int) };

  for (char **location = self->locations; *location != NULL; location++)
    if (find_view (self, *location) != NULL)
      g_ptr_array_add (adding.views, g_object_ref (find_view (self, *location)));
    else
      g_ptr_array_add (adding.locations, g_strdup (*location));
  self->n_read = g_atomic_rc_box_acquire (adding.n_read);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  assay_job_start (&self->adding, &kind, self, &adding);
  show_progress (self);
  update (self);
}

/* Return presses the button with a delay, in which it may have been disabled. */
static void
on_add (AssayAddDialog *self)
{
  if (gtk_widget_get_sensitive (self->add_button))
    start (self);
}

static void
describe_runs (AssayAddDialog *self, gboolean is_one_run)
{
  guint count = g_strv_length (self->locations);
  g_autofree char *title = assay_location_get_title (self->locations[0]);
  g_autofree char *text = NULL;

  if (is_one_run)
    text = g_strdup_printf (_ ("A copy of %s is stored, which outlives the original."), title);
  else if (count == 1)
    text =
        g_strdup_printf (_ ("A copy of each run in %s is stored under the run’s own name."), title);
  else
    text = g_strdup (_ ("A copy of each run is stored under the run’s own name."));
  gtk_label_set_text (self->summary, text);

  for (guint i = 0; i < count; i++)
    {
      AssayView *view = find_view (self, self->locations[i]);

      self->has_told_all &= view != NULL;
      if (view != NULL && assay_trial_is_trace_of_calls (assay_view_get_trial (view)))
        gtk_widget_set_visible (self->trace_note, TRUE);
    }
}

static GStrv
suggest_name (AssayAddDialog *self, AssayLibraryIndex *index)
{
  const char *first = self->locations[0];
  AssayView *view = find_view (self, first);
  gboolean is_alone = self->locations[1] == NULL;
  gboolean is_folder = is_alone && view == NULL && g_file_test (first, G_FILE_TEST_IS_DIR);
  GStrv parts = assay_library_suggest_name (first, is_folder,
                                            view != NULL ? assay_view_get_trial (view) : NULL,
                                            assay_library_index_get_entries (index));

  if (is_folder || !is_alone)
    g_clear_pointer (&parts[ASSAY_DEPTH_TRIAL - 1], g_free);
  return parts;
}

void
assay_add_to_library (AssayLibraryBrowser *browser, const char *const *locations, const char *name)
{
  AssayLibraryIndex *index = assay_library_browser_get_index (browser);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) parts = name != NULL ? assay_library_name_split (name, &error) : NULL;
  AssayAddDialog *self;

  if (error != NULL)
    {
      assay_show_error (assay_widget_get_window (browser), _ ("Could Not Add"), error->message);
      return;
    }
  self = g_object_new (ASSAY_TYPE_ADD_DIALOG, "transient-for", assay_widget_get_window (browser),
                       NULL);
  self->browser = browser;
  self->locations = g_strdupv ((GStrv) locations);
  self->has_told_all = name == NULL;
  if (parts == NULL)
    parts = suggest_name (self, index);
  if (parts[1] == NULL)
    parts[1] = g_strdup ("");
  assay_name_fields_set_up (self->fields, index, parts, g_strv_length (parts));
  describe_runs (self, parts[2] != NULL);
  assay_name_fields_focus (self->fields, ASSAY_DEPTH_APPLICATION);
  if (name != NULL && *parts[1] != '\0')
    start (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
assay_add_dialog_unrealize (GtkWidget *widget)
{
  stop (ASSAY_ADD_DIALOG (widget));
  GTK_WIDGET_CLASS (assay_add_dialog_parent_class)->unrealize (widget);
}

static void
assay_add_dialog_finalize (GObject *object)
{
  g_strfreev (ASSAY_ADD_DIALOG (object)->locations);
  G_OBJECT_CLASS (assay_add_dialog_parent_class)->finalize (object);
}

static void
assay_add_dialog_class_init (AssayAddDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_add_dialog_finalize;
  widget_class->unrealize = assay_add_dialog_unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (ASSAY_TYPE_NAME_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("library/add-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, add_button);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, form);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, trace_note);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, fields);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, AssayAddDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
}

static void
assay_add_dialog_init (AssayAddDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
