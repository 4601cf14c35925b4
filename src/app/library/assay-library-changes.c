#include "assay-library-changes.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-error.h"
#include "assay-job.h"
#include "assay-library-export.h"
#include "assay-text.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

typedef struct _Change Change;

struct _Change
{
  gboolean (*run) (Change *change, GError **error);
  /* After a success. May be NULL. */
  void (*tell) (AssayLibraryBrowser *browser, const Change *change);
  const char *failure;

  /* What goes in or comes out, as each kind has it. */
  char *name, *text;
  GStrv names;
  AssayView *view;
  gint64 removal;
  guint count;
  GPtrArray *remarks;
};

static gboolean run_undo (Change *change, GError **error);

static gboolean
run_change (gpointer change, GCancellable *cancellable, GError **error)
{
  return ((Change *) change)->run (change, error);
}

static void
finish_change (gpointer browser, gpointer state, const GError *error)
{
  const Change *change = state;

  /* People press Ctrl+Z for all sorts of things, which is no cause for a dialog. */
  if (change->run == run_undo && g_error_matches (error, ASSAY_ERROR, ASSAY_ERROR_MISSING))
    assay_notify (browser, error->message);
  else if (error != NULL)
    assay_show_error (assay_widget_get_window (browser), change->failure, error->message);
  else if (change->tell != NULL)
    change->tell (browser, change);
  assay_library_index_refresh (assay_library_browser_get_index (browser));
}

static void
clear_change (gpointer state)
{
  Change *change = state;

  g_free (change->name);
  g_free (change->text);
  g_strfreev (change->names);
  g_clear_object (&change->view);
  g_clear_pointer (&change->remarks, g_ptr_array_unref);
}

static void
queue (AssayLibraryBrowser *browser, Change change)
{
  static const AssayJobKind kind = { run_change, finish_change, clear_change, sizeof (Change) };

  assay_job_queue (&kind, browser, &change);
}

static gboolean
run_move (Change *change, GError **error)
{
  return assay_library_move (change->name, change->text, error);
}

static void
tell_of_move (AssayLibraryBrowser *browser, const Change *change)
{
  assay_library_browser_expect (browser, change->text);
}

void
assay_move_stored (AssayLibraryBrowser *browser, const char *from, const char *to)
{
  queue (browser, (Change){ run_move, tell_of_move, _ ("Could Not Rename"), g_strdup (from),
                            g_strdup (to) });
}

static gboolean
run_annotation (Change *change, GError **error)
{
  return assay_library_set_notes (change->name, change->text, error);
}

void
assay_annotate_stored (AssayLibraryBrowser *browser, const char *name, const char *notes)
{
  queue (browser, (Change){ run_annotation, NULL, _ ("Could Not Save the Notes"), g_strdup (name),
                            g_strdup (notes) });
}

static gboolean
run_saving (Change *change, GError **error)
{
  return assay_library_save_settings (change->view, error);
}

void
assay_save_stored_settings (AssayLibraryBrowser *browser, AssayView *view)
{
  queue (browser, (Change){ run_saving, NULL, _ ("Could Not Save the Speed and Groups"),
                            .view = g_object_ref (view) });
}

static gboolean
run_removal (Change *change, GError **error)
{
  change->removal = assay_library_remove ((const char *const *) change->names, error);
  return change->removal != 0;
}

static void
tell_of_removal (AssayLibraryBrowser *browser, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Removed %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Removed %'u entry", "Removed %'u entries", count), count);
  g_autofree char *undo =
      g_strdup_printf ("win.library-undo(int64 %" G_GINT64_FORMAT ")", change->removal);

  assay_offer (browser, text, _ ("_Undo"), undo);
}

void
assay_remove_stored (AssayLibraryBrowser *browser, const char *const *names)
{
  if (names[0] != NULL)
    queue (browser, (Change){ run_removal, tell_of_removal, _ ("Could Not Remove"),
                              .names = g_strdupv ((GStrv) names) });
}

static gboolean
run_undo (Change *change, GError **error)
{
  change->names = assay_library_undo_removal (change->removal, error);
  return change->names != NULL;
}

static void
tell_of_undo (AssayLibraryBrowser *browser, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Restored %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Restored %'u trial", "Restored %'u trials", count), count);

  assay_library_browser_expect (browser, change->names[0]);
  assay_notify (browser, text);
}

void
assay_undo_removal (AssayLibraryBrowser *browser, gint64 removal)
{
  queue (browser, (Change){ run_undo, tell_of_undo, _ ("Could Not Restore"), .removal = removal });
}

static gboolean
run_purge (Change *change, GError **error)
{
  return assay_library_purge (NULL, &change->count, error);
}

static void
tell_of_purge (AssayLibraryBrowser *browser, const Change *change)
{
  g_autofree char *text = g_strdup_printf (
      assay_ngettext ("Deleted %'u removed trial", "Deleted %'u removed trials", change->count),
      change->count);

  assay_notify (browser, text);
}

void
assay_purge_removed (AssayLibraryBrowser *browser)
{
  queue (browser, (Change){ run_purge, tell_of_purge, _ ("Could Not Delete") });
}

static gboolean
run_export (Change *change, GError **error)
{
  change->remarks = g_ptr_array_new_with_free_func (g_free);
  change->names = assay_library_export (change->name, change->text, change->remarks, NULL, error);
  return change->names != NULL;
}

static void
tell_of_export (AssayLibraryBrowser *browser, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Exported %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Exported %'u trial", "Exported %'u trials", count), count);

  if (change->remarks->len > 0)
    assay_show_remarks (assay_widget_get_window (browser), text, change->remarks);
  else
    assay_notify (browser, text);
}

void
assay_export_stored (AssayLibraryBrowser *browser, const char *name, const char *path)
{
  queue (browser, (Change){ run_export, tell_of_export, _ ("Could Not Export"), g_strdup (name),
                            g_strdup (path) });
}

static void
on_path_chosen (GtkWindow *window, const char *path, gpointer name)
{
  assay_export_stored (assay_library_browser_find (window), name, path);
}

static gboolean
run_suggestion (Change *change, GError **error)
{
  change->text = assay_library_suggest_file_name (change->name, NULL, error);
  return change->text != NULL;
}

static void
ask_for_file (AssayLibraryBrowser *browser, const Change *change)
{
  assay_choose_output (assay_widget_get_window (browser), _ ("Export Trial"), change->text,
                       on_path_chosen, g_strdup (change->name));
}

void
assay_ask_export_stored (AssayLibraryBrowser *browser, char *const *parts)
{
  AssayDepth depth = g_strv_length ((GStrv) parts);
  char *name = assay_library_name_join (parts, depth);

  if (depth == ASSAY_DEPTH_TRIAL)
    queue (browser, (Change){ run_suggestion, ask_for_file, _ ("Could Not Export"), name });
  else
    assay_choose_output_folder (assay_widget_get_window (browser), _ ("Export Trials to a Folder"),
                                on_path_chosen, name);
}
