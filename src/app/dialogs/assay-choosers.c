#include "assay-choosers.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"

/* The parent keeps these under such keys: a native chooser is no widget, and nothing else would. */
#define CHOOSER_KEY "assay-chooser"
#define FOLDER_KEY "assay-last-folder"

#define OPEN GTK_FILE_CHOOSER_ACTION_OPEN
#define SAVE GTK_FILE_CHOOSER_ACTION_SAVE
#define FOLDER GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER

typedef struct
{
  const char *title, *accept_label;
  GtkFileChooserAction action;
  const char *suggested_name;
  GtkFileFilter *filter;

  /* With the first two of these, several can be chosen. */
  AssayFilesFunc files_chosen;
  AssayPathsFunc paths_chosen;
  AssayPathFunc path_chosen;
  gpointer data;
} Request;

static void
free_request (gpointer request, GClosure *closure)
{
  g_free (((Request *) request)->data);
  g_free (request);
}

static void
give_paths (GtkWindow *parent, const GPtrArray *files, const Request *request)
{
  g_autofree const char **paths = g_new0 (const char *, files->len + 1);

  for (guint i = 0; i < files->len; i++)
    if ((paths[i] = g_file_peek_path (files->pdata[i])) == NULL)
      {
        assay_show_error (parent, _ ("Not on This Computer"),
                          _ ("Choose a file on this computer, or one that is mounted on it"));
        return;
      }
  if (request->paths_chosen != NULL)
    request->paths_chosen (parent, paths);
  else
    request->path_chosen (parent, paths[0], request->data);
}

static void
on_chooser_response (GtkNativeDialog *dialog, int response, const Request *request)
{
  GtkWindow *parent = gtk_native_dialog_get_transient_for (dialog);
  G_GNUC_UNUSED g_autoptr (GObject) held = g_object_steal_data (G_OBJECT (parent), CHOOSER_KEY);
  g_autoptr (GListModel) list = response == GTK_RESPONSE_ACCEPT
                                    ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog))
                                    : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; list != NULL && i < g_list_model_get_n_items (list); i++)
    g_ptr_array_add (files, g_list_model_get_item (list, i));
  if (files->len == 0)
    return;
  g_object_set_data_full (G_OBJECT (parent), FOLDER_KEY, g_file_get_parent (files->pdata[0]),
                          g_object_unref);
  if (request->files_chosen != NULL)
    request->files_chosen (parent, (GFile **) files->pdata, files->len);
  else
    give_paths (parent, files, request);
}

static void
show_chooser (GtkWindow *parent, Request request)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      request.title, parent, request.action, request.accept_label, NULL));
  GFile *folder = g_object_get_data (G_OBJECT (parent), FOLDER_KEY);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (request.suggested_name != NULL)
    gtk_file_chooser_set_current_name (chooser, request.suggested_name);
  if (request.filter != NULL)
    gtk_file_chooser_add_filter (chooser, request.filter);
  gtk_file_chooser_set_select_multiple (chooser, request.path_chosen == NULL);
  g_signal_connect_data (chooser, "response", G_CALLBACK (on_chooser_response),
                         g_memdup2 (&request, sizeof request), free_request, 0);
  g_object_set_data_full (G_OBJECT (parent), CHOOSER_KEY, chooser, g_object_unref);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

/* There is no filter: formats are told by content, and TAU's files have no ending. */
void
assay_choose_files (GtkWindow *parent, gboolean folders, AssayFilesFunc chosen)
{
  show_chooser (parent,
                (Request){ folders ? _ ("Open a Run’s Folder") : _ ("Open a Profile or Trace"),
                           _ ("_Open"), folders ? FOLDER : OPEN, .files_chosen = chosen });
}

void
assay_choose_runs_to_add (GtkWindow *parent, gboolean folders, AssayPathsFunc chosen)
{
  show_chooser (parent,
                (Request){ folders ? _ ("Add a Folder of Runs") : _ ("Add Profiles or Traces"),
                           _ ("_Select"), folders ? FOLDER : OPEN, .paths_chosen = chosen });
}

void
assay_choose_rule_files (GtkWindow *parent, AssayPathsFunc chosen)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Rule Files (.drl)"));
  gtk_file_filter_add_suffix (filter, "drl");
  show_chooser (parent, (Request){ _ ("Load Rule File"), _ ("_Open"), OPEN, .filter = filter,
                                   .paths_chosen = chosen });
}

void
assay_choose_file (GtkWindow *parent, const char *title, AssayPathFunc chosen, gpointer data)
{
  show_chooser (parent, (Request){ title, _ ("_Open"), OPEN, .path_chosen = chosen, .data = data });
}

void
assay_choose_output (GtkWindow *parent, const char *title, const char *suggested_name,
                     AssayPathFunc chosen, gpointer data)
{
  show_chooser (parent, (Request){ title, _ ("_Export"), SAVE, suggested_name,
                                   .path_chosen = chosen, .data = data });
}

void
assay_choose_output_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen,
                            gpointer data)
{
  show_chooser (parent,
                (Request){ title, _ ("_Export"), FOLDER, .path_chosen = chosen, .data = data });
}

void
assay_choose_file_to_save (GtkWindow *parent, const char *title, const char *suggested_name,
                           AssayPathFunc chosen)
{
  show_chooser (parent,
                (Request){ title, _ ("_Save"), SAVE, suggested_name, .path_chosen = chosen });
}

void
assay_choose_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen)
{
  show_chooser (parent, (Request){ title, _ ("_Open"), FOLDER, .path_chosen = chosen });
}
