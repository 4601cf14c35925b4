#include "assay-library-changes.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-error.h"
#include "assay-job.h"
#include "assay-library-export.h"
#include "assay-text.h"

typedef struct _Change Change;

struct _Change
{
  gboolean (*run) (Change *change, GError **error);
  /* After a success. May be NULL. */
  void (*tell) (AssayWindow *window, const Change *change);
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
finish_change (gpointer window, gpointer state, const GError *error)
{
  const Change *change = state;

  /* People press Ctrl+Z for all sorts of things, which is no cause for a dialog. */
  if (change->run == run_undo && g_error_matches (error, ASSAY_ERROR, ASSAY_ERROR_MISSING))
    assay_window_notify (window, error->message);
  else if (error != NULL)
    assay_show_error (window, change->failure, error->message);
  else if (change->tell != NULL)
    change->tell (window, change);
  assay_library_index_refresh (assay_window_get_library (window));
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
queue (AssayWindow *window, Change change)
{
  static const AssayJobKind kind = { run_change, finish_change, clear_change, sizeof (Change) };

  assay_job_queue (&kind, window, &change);
}

static gboolean
run_move (Change *change, GError **error)
{
  return assay_library_move (change->name, change->text, error);
}

static void
tell_of_move (AssayWindow *window, const Change *change)
{
  assay_library_browser_expect (assay_window_get_library_browser (window), change->text);
}

void
assay_move_stored (AssayWindow *window, const char *from, const char *to)
{
  queue (window, (Change){ run_move, tell_of_move, _ ("Could Not Rename"), g_strdup (from),
                           g_strdup (to) });
}

static gboolean
run_annotation (Change *change, GError **error)
{
  return assay_library_set_notes (change->name, change->text, error);
}

void
assay_annotate_stored (AssayWindow *window, const char *name, const char *notes)
{
  queue (window, (Change){ run_annotation, NULL, _ ("Could Not Save the Notes"), g_strdup (name),
                           g_strdup (notes) });
}

static gboolean
run_saving (Change *change, GError **error)
{
  return assay_library_save_settings (change->view, error);
}

void
assay_save_stored_settings (AssayWindow *window, AssayView *view)
{
  queue (window, (Change){ run_saving, NULL, _ ("Could Not Save the Speed and Groups"),
                           .view = g_object_ref (view) });
}

static gboolean
run_removal (Change *change, GError **error)
{
  change->removal = assay_library_remove ((const char *const *) change->names, error);
  return change->removal != 0;
}

static void
tell_of_removal (AssayWindow *window, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Removed %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Removed %'u entry", "Removed %'u entries", count), count);
  g_autofree char *undo =
      g_strdup_printf ("win.library-undo(int64 %" G_GINT64_FORMAT ")", change->removal);

  assay_window_offer (window, text, _ ("_Undo"), undo);
}

void
assay_remove_stored (AssayWindow *window, const char *const *names)
{
  if (names[0] != NULL)
    queue (window, (Change){ run_removal, tell_of_removal, _ ("Could Not Remove"),
                             .names = g_strdupv ((GStrv) names) });
}

static gboolean
run_undo (Change *change, GError **error)
{
  change->names = assay_library_undo_removal (change->removal, error);
  return change->names != NULL;
}

static void
tell_of_undo (AssayWindow *window, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Restored %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Restored %'u trial", "Restored %'u trials", count), count);

  assay_library_browser_expect (assay_window_get_library_browser (window), change->names[0]);
  assay_window_notify (window, text);
}

void
assay_undo_removal (AssayWindow *window, gint64 removal)
{
  queue (window, (Change){ run_undo, tell_of_undo, _ ("Could Not Restore"), .removal = removal });
}

static gboolean
run_purge (Change *change, GError **error)
{
  return assay_library_purge (NULL, &change->count, error);
}

static void
tell_of_purge (AssayWindow *window, const Change *change)
{
  g_autofree char *text = g_strdup_printf (
      assay_ngettext ("Deleted %'u removed trial", "Deleted %'u removed trials", change->count),
      change->count);

  assay_window_notify (window, text);
}

void
assay_purge_removed (AssayWindow *window)
{
  queue (window, (Change){ run_purge, tell_of_purge, _ ("Could Not Delete") });
}

static gboolean
run_export (Change *change, GError **error)
{
  change->remarks = g_ptr_array_new_with_free_func (g_free);
  change->names = assay_library_export (change->name, change->text, change->remarks, NULL, error);
  return change->names != NULL;
}

static void
tell_of_export (AssayWindow *window, const Change *change)
{
  guint count = g_strv_length (change->names);
  g_autofree char *title = assay_location_get_title (change->names[0]);
  g_autofree char *text =
      count == 1 ? g_strdup_printf (_ ("Exported %s"), title)
                 : g_strdup_printf (
                     assay_ngettext ("Exported %'u trial", "Exported %'u trials", count), count);

  if (change->remarks->len > 0)
    assay_show_remarks (GTK_WINDOW (window), text, change->remarks);
  else
    assay_window_notify (window, text);
}

void
assay_export_stored (AssayWindow *window, const char *name, const char *path)
{
  queue (window, (Change){ run_export, tell_of_export, _ ("Could Not Export"), g_strdup (name),
                           g_strdup (path) });
}

static void
on_path_chosen (GtkWindow *window, const char *path, gpointer name)
{
  assay_export_stored (ASSAY_WINDOW (window), name, path);
}

static gboolean
run_suggestion (Change *change, GError **error)
{
  change->text = assay_library_suggest_file_name (change->name, NULL, error);
  return change->text != NULL;
}

static void
ask_for_file (AssayWindow *window, const Change *change)
{
  assay_choose_output (GTK_WINDOW (window), _ ("Export Trial"), change->text, on_path_chosen,
                       g_strdup (change->name));
}

void
assay_ask_export_stored (AssayWindow *window, char *const *parts)
{
  AssayDepth depth = g_strv_length ((GStrv) parts);
  char *name = assay_library_name_join (parts, depth);

  if (depth == ASSAY_DEPTH_TRIAL)
    queue (window, (Change){ run_suggestion, ask_for_file, _ ("Could Not Export"), name });
  else
    assay_choose_output_folder (GTK_WINDOW (window), _ ("Export Trials to a Folder"),
                                on_path_chosen, name);
}
