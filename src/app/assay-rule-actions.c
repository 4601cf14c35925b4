#include "assay-rule-actions.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"

static AssayRuleBook *
get_book (gpointer window)
{
  return assay_session_get_rule_book (assay_window_get_session (window));
}

static void
load (AssayWindow *window, const char *path)
{
  assay_rule_book_load (get_book (window), path);
  assay_window_show_page (window, g_str_equal (assay_window_get_page (window), "compare")
                                      ? "compare/findings"
                                      : "findings");
}

static void
on_files_chosen (GtkWindow *window, GFile **files, guint n_files)
{
  for (guint i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      load (ASSAY_WINDOW (window), g_file_peek_path (files[i]));
    else
      assay_show_error (window, _ ("Could Not Open"),
                        _ ("Choose a file on this computer, or one that is mounted on it"));
}

static void
on_load (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_choose_rule_files (window, on_files_chosen);
}

static void
on_load_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  load (window, g_variant_get_string (path, NULL));
}

static void
on_unload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_rule_book_unload_all (get_book (window));
}

static void
on_usual (GSimpleAction *action, GVariant *wanted, gpointer window)
{
  g_simple_action_set_state (action, wanted);
  assay_rule_book_use_usual (get_book (window), g_variant_get_boolean (wanted));
}

static void
on_book_changed (GSimpleAction *unload, AssayRuleBook *book)
{
  g_simple_action_set_enabled (unload, assay_rule_book_has_loaded (book));
}

void
assay_window_add_rule_actions (AssayWindow *window)
{
  static const GActionEntry entries[] = { { "load-rules", on_load },
                                          { "load-rules-path", on_load_path, "s" },
                                          { "unload-rules", on_unload },
                                          { "usual-rules", .state = "true", on_usual } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (get_book (window), "changed", G_CALLBACK (on_book_changed),
                           g_action_map_lookup_action (G_ACTION_MAP (window), "unload-rules"),
                           G_CONNECT_SWAPPED);
}
