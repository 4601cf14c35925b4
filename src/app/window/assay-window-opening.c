#include "assay-window-opening.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-recent.h"
#include "assay-run-sets.h"
#include "assay-saved-definitions.h"
#include "assay-series-list.h"
#include "assay-speed-dialog.h"

static void
ask_for_missing_speed (AssayWindow *self, AssayDocument *document)
{
  if (assay_trace_takes_speed (assay_document_get_trial (document))
      && assay_document_get_speed (document) == 0)
    assay_ask_speed (GTK_WINDOW (self), document);
}

static void
on_recording_loaded (AssayDocument *document, const GError *error, AssayWindow *self)
{
  if (assay_document_is_growing (document))
    return;
  g_signal_handlers_disconnect_by_func (document, on_recording_loaded, self);
  assay_recent_add (assay_trial_get_path (assay_document_get_trial (document)));
  /* A user who has gone to another page or trial stays there. */
  if (assay_trial_is_sampled (assay_document_get_trial (document))
      && assay_window_get_leading_document (self) == document
      && g_str_equal (assay_window_get_page (self), "counters"))
    assay_window_show_page (self, "overview");
  ask_for_missing_speed (self, document);
}

static void
on_opened (AssayWindow *self, AssayDocument *document)
{
  if (!assay_document_is_growing (document))
    {
      assay_recent_add (assay_trial_get_path (assay_document_get_trial (document)));
      ask_for_missing_speed (self, document);
      return;
    }
  /* The question waits, as it would cover the chart and block Stop. */
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_recording_loaded), self, 0);
  assay_window_show_page (self, "counters");
}

static void
on_failed (AssayWindow *self, const GError *error)
{
  assay_show_error (GTK_WINDOW (self), _ ("Could Not Open"), error->message);
}

static void
on_passed_over (AssayWindow *self, const GPtrArray *remarks)
{
  for (guint i = 0; i < remarks->len; i++)
    assay_show_error (GTK_WINDOW (self), _ ("Could Not Open"), remarks->pdata[i]);
}

GFile *
assay_file_new_for_argument (const char *argument)
{
  g_autofree char *location = assay_location_from_uri (argument);
  g_autofree char *uri = location == NULL && assay_location_is_stored (argument)
                             ? assay_location_to_uri (argument)
                             : NULL;

  return g_file_new_for_commandline_arg (uri != NULL ? uri : argument);
}

/* NULL for a file on another computer. */
static char *
locate (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  return g_file_peek_path (file) != NULL ? g_file_get_path (file) : assay_location_from_uri (uri);
}

static gboolean
names_several (const char *location)
{
  g_auto (GStrv) parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;

  return parts != NULL && g_strv_length (parts) < ASSAY_DEPTH_TRIAL;
}

void
assay_window_open_files (AssayWindow *self, GFile **files, guint n_files)
{
  g_autoptr (GHashTable) runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  AssayDocument *first = NULL;

  for (guint i = 0; i < n_files; i++)
    {
      g_autofree char *path = locate (files[i]);

      if (path == NULL)
        {
          g_autofree char *uri = g_file_get_parse_name (files[i]);
          g_autofree char *message = g_strdup_printf (
              _ ("%s is not on this computer. Copy it here, or mount its folder"), uri);

          assay_show_error (GTK_WINDOW (self), _ ("Could Not Open"), message);
        }
      else if (names_several (path))
        {
          g_action_group_activate_action (G_ACTION_GROUP (self), "library-open",
                                          g_variant_new_strv ((const char *[]){ path }, 1));
        }
      /* `assay profile.*` names thousands of files, each of which stands for the whole run. */
      else if (g_hash_table_add (runs, assay_identify_run (path)))
        {
          AssayDocument *document = assay_session_open (assay_window_get_session (self), path);

          first = first != NULL ? first : document;
        }
    }
  if (first != NULL)
    assay_session_select (assay_window_get_session (self), first);
}

static gboolean
on_drop (AssayWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (files, link->data);
  assay_window_open_files (self, (GFile **) files->pdata, files->len);
  return files->len > 0;
}

/* On the first mapping and no sooner, because an error needs a window to appear over. */
static void
load_definitions (AssayWindow *self)
{
  g_autoptr (GError) of_formulas = NULL;
  g_autoptr (GError) of_model = NULL;
  AssayPowerModel model;

  g_signal_handlers_disconnect_by_func (self, load_definitions, NULL);
  if (!assay_session_load_formulas (assay_window_get_session (self), &of_formulas))
    on_failed (self, of_formulas);
  if (assay_load_power_model (NULL, &model, &of_model))
    assay_session_set_power_model (assay_window_get_session (self), &model);
  else
    on_failed (self, of_model);
}

void
assay_window_set_up_opening (AssayWindow *self)
{
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop_target));
  g_signal_connect (self, "map", G_CALLBACK (load_definitions), NULL);
  g_signal_connect_swapped (assay_window_get_session (self), "opened", G_CALLBACK (on_opened),
                            self);
  g_signal_connect_swapped (assay_window_get_session (self), "passed-over",
                            G_CALLBACK (on_passed_over), self);
  g_signal_connect_swapped (assay_window_get_session (self), "failed", G_CALLBACK (on_failed),
                            self);
}
