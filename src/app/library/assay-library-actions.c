#include "assay-library-actions.h"

#include <glib/gi18n-lib.h>

#include "assay-add-dialog.h"
#include "assay-choosers.h"
#include "assay-dialogs.h"
#include "assay-error.h"
#include "assay-job.h"
#include "assay-library-dialogs.h"
#include "assay-library-export.h"
#include "assay-library-opening.h"
#include "assay-text.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

/* A change runs off the main loop, after the earlier ones, and ends in a toast or an error dialog.
 */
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

static gboolean
run_annotation (Change *change, GError **error)
{
  return assay_library_set_notes (change->name, change->text, error);
}

static gboolean
run_saving (Change *change, GError **error)
{
  return assay_library_save_settings (change->view, error);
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
                 : assay_text_format (
                     assay_ngettext ("Removed %'u entry", "Removed %'u entries", count), count);
  g_autofree char *undo =
      g_strdup_printf ("win.library-undo(int64 %" G_GINT64_FORMAT ")", change->removal);

  assay_offer (browser, text, _ ("_Undo"), undo);
}

static void
remove_stored (AssayLibraryBrowser *browser, const char *const *names)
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
                 : assay_text_format (
                     assay_ngettext ("Restored %'u trial", "Restored %'u trials", count), count);

  assay_library_browser_expect (browser, change->names[0]);
  assay_notify (browser, text);
}

static gboolean
run_purge (Change *change, GError **error)
{
  return assay_library_purge (NULL, &change->count, error);
}

static void
tell_of_purge (AssayLibraryBrowser *browser, const Change *change)
{
  g_autofree char *text = assay_text_format (
      assay_ngettext ("Deleted %'u removed trial", "Deleted %'u removed trials", change->count),
      change->count);

  assay_notify (browser, text);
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
                 : assay_text_format (
                     assay_ngettext ("Exported %'u trial", "Exported %'u trials", count), count);

  if (change->remarks->len > 0)
    assay_show_remarks (assay_widget_get_window (browser), text, change->remarks);
  else
    assay_notify (browser, text);
}

static void
export_stored (AssayLibraryBrowser *browser, const char *name, const char *path)
{
  queue (browser, (Change){ run_export, tell_of_export, _ ("Could Not Export"), g_strdup (name),
                            g_strdup (path) });
}

static void
on_path_chosen (GtkWindow *window, const char *path, gpointer name)
{
  export_stored (assay_library_browser_find (window), name, path);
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

/* Asks for a file for one trial, and else for a folder. */
static void
ask_export_stored (AssayLibraryBrowser *browser, char *const *parts)
{
  AssayDepth depth = g_strv_length ((GStrv) parts);
  char *name = assay_library_name_join (parts, depth);

  if (depth == ASSAY_DEPTH_TRIAL)
    queue (browser, (Change){ run_suggestion, ask_for_file, _ ("Could Not Export"), name });
  else
    assay_choose_output_folder (assay_widget_get_window (browser), _ ("Export Trials to a Folder"),
                                on_path_chosen, name);
}

static void
on_search (GSimpleAction *action, GVariant *text, gpointer browser)
{
  g_action_group_change_action_state (G_ACTION_GROUP (assay_widget_get_window (browser)), "sidebar",
                                      g_variant_new_boolean (TRUE));
  if (assay_library_index_is_blank (assay_library_browser_get_index (browser))
      && assay_session_get_current (assay_library_browser_get_session (browser)) == NULL)
    assay_notify (browser, _ ("The library is empty"));
  else
    assay_library_browser_search (browser, text != NULL ? g_variant_get_string (text, NULL) : NULL);
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer browser)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  g_autoptr (GPtrArray) documents = assay_session_list_selected (session);
  g_autofree const char **locations = g_new0 (const char *, documents->len + 2);

  if (documents->len == 0)
    g_ptr_array_add (documents, assay_session_get_current (session));
  for (guint i = 0; i < documents->len; i++)
    locations[i] = assay_trial_get_path (assay_document_get_trial (documents->pdata[i]));
  assay_add_to_library (browser, locations, NULL);
}

static void
on_files_chosen (GtkWindow *window, const char *const *paths)
{
  assay_add_to_library (assay_library_browser_find (window), paths, NULL);
}

static void
on_add_files (GSimpleAction *action, GVariant *parameter, gpointer browser)
{
  assay_choose_runs_to_add (assay_widget_get_window (browser), FALSE, on_files_chosen);
}

static void
on_add_folder (GSimpleAction *action, GVariant *parameter, gpointer browser)
{
  assay_choose_runs_to_add (assay_widget_get_window (browser), TRUE, on_files_chosen);
}

static void
add_path (AssayLibraryBrowser *browser, const char *path, const char *name)
{
  g_autofree char *location = assay_location_normalise (path);

  assay_add_to_library (browser, (const char *[]){ location, NULL }, name);
}

static void
on_two_texts (GSimpleAction *action, GVariant *texts, gpointer browser)
{
  const char *name = g_action_get_name (G_ACTION (action)), *first, *second;

  g_variant_get (texts, "(&s&s)", &first, &second);
  if (g_str_equal (name, "library-add-path"))
    add_path (browser, first, second);
  else if (g_str_equal (name, "library-move"))
    queue (browser, (Change){ run_move, tell_of_move, _ ("Could Not Rename"), g_strdup (first),
                              g_strdup (second) });
  else if (g_str_equal (name, "library-set-notes"))
    queue (browser, (Change){ run_annotation, NULL, _ ("Could Not Save the Notes"),
                              g_strdup (first), g_strdup (second) });
  else
    export_stored (browser, first, second);
}

static void
on_names (GSimpleAction *action, GVariant *list, gpointer browser)
{
  const char *name = g_action_get_name (G_ACTION (action));
  g_autofree const char **names = g_variant_get_strv (list, NULL);

  if (g_str_equal (name, "library-open"))
    assay_open_stored (browser, names, ASSAY_OPEN_TO_LOOK);
  else if (g_str_equal (name, "library-compare"))
    assay_open_stored (browser, names, ASSAY_OPEN_TO_COMPARE);
  else if (g_str_equal (name, "library-scaling"))
    assay_open_stored (browser, names, ASSAY_OPEN_TO_SCALE);
  else if (g_str_equal (name, "library-study"))
    assay_open_stored (browser, names, ASSAY_OPEN_TO_STUDY);
  else
    remove_stored (browser, names);
}

static void
ask_notes (AssayLibraryBrowser *browser, char *const *parts)
{
  g_autofree char *name = assay_library_name_join (parts, g_strv_length ((GStrv) parts));
  const AssayLibraryEntry *entry =
      assay_library_index_find (assay_library_browser_get_index (browser), name);
  g_autofree char *refusal = g_strdup_printf (_ ("%s is not a trial in the library"), name);

  if (entry != NULL)
    assay_ask_notes (browser, entry);
  else
    assay_notify (browser, refusal);
}

static void
on_ask (GSimpleAction *action, GVariant *text, gpointer browser)
{
  const char *name = g_action_get_name (G_ACTION (action));
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) parts = assay_library_name_split (g_variant_get_string (text, NULL), &error);

  if (parts == NULL)
    assay_notify (browser, error->message);
  else if (g_str_equal (name, "library-rename"))
    assay_ask_new_name (browser, parts);
  else if (g_str_equal (name, "library-notes"))
    ask_notes (browser, parts);
  else
    ask_export_stored (browser, parts);
}

static void
on_undo (GSimpleAction *action, GVariant *removal, gpointer browser)
{
  queue (browser, (Change){ run_undo, tell_of_undo, _ ("Could Not Restore"),
                            .removal = g_variant_get_int64 (removal) });
}

static void
purge (GtkWindow *window)
{
  queue (assay_library_browser_find (window),
         (Change){ run_purge, tell_of_purge, _ ("Could Not Delete") });
}

static void
on_purge (GSimpleAction *action, GVariant *parameter, gpointer browser)
{
  assay_confirm (assay_widget_get_window (browser), _ ("Delete the Removed Trials?"),
                 _ ("This frees their space on the disk. They can then no longer be restored."),
                 _ ("_Delete"), purge);
}

static void
on_session_changed (GSimpleAction *add, AssaySession *session)
{
  AssayDocument *current = assay_session_get_current (session);

  g_simple_action_set_enabled (add, current != NULL && assay_document_get_view (current) != NULL);
}

static void
on_settings_changed (AssayLibraryBrowser *browser, AssayDocument *document)
{
  if (assay_document_get_library_id (document) != 0)
    queue (browser, (Change){ run_saving, NULL, _ ("Could Not Save the Speed and Groups"),
                              .view = g_object_ref (assay_document_get_view (document)) });
}

/* No monitor sees what another machine writes to a shared home folder. */
static void
on_focus_changed (AssayLibraryIndex *index, GParamSpec *property, GtkWindow *window)
{
  if (gtk_window_is_active (window))
    assay_library_index_refresh (index);
}

void
assay_add_library_actions (AssayLibraryBrowser *browser)
{
  static const GActionEntry entries[] = {
    { "library", on_search },
    { "library-search", on_search, "s" },
    { "library-add", on_add },
    { "library-add-files", on_add_files },
    { "library-add-folder", on_add_folder },
    { "library-add-path", on_two_texts, "(ss)" },
    { "library-open", on_names, "as" },
    { "library-compare", on_names, "as" },
    { "library-scaling", on_names, "as" },
    { "library-study", on_names, "as" },
    { "library-rename", on_ask, "s" },
    { "library-move", on_two_texts, "(ss)" },
    { "library-notes", on_ask, "s" },
    { "library-set-notes", on_two_texts, "(ss)" },
    { "library-export", on_ask, "s" },
    { "library-export-path", on_two_texts, "(ss)" },
    { "library-remove", on_names, "as" },
    { "library-undo", on_undo, "x" },
    { "library-purge", on_purge },
  };
  AssaySession *session = assay_library_browser_get_session (browser);
  GtkWindow *window = assay_widget_get_window (browser);
  GAction *add;

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), browser);
  add = g_action_map_lookup_action (G_ACTION_MAP (window), "library-add");
  g_signal_connect_object (session, "changed", G_CALLBACK (on_session_changed), add,
                           G_CONNECT_SWAPPED);
  on_session_changed (G_SIMPLE_ACTION (add), session);
  g_signal_connect_object (session, "settings-changed", G_CALLBACK (on_settings_changed), browser,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_focus_changed),
                           assay_library_browser_get_index (browser), G_CONNECT_SWAPPED);
}
