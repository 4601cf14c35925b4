#include "assay-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "assay-widgets.h"

static const struct
{
  const char *title;
  /* Alternatives, with spaces between them. NULL makes it the title of a group. */
  const char *keys;
  /* NULL where a widget takes the keys itself. */
  const char *action;
  /* The same keys on other keyboards, which are not shown. */
  const char *variants;
} shortcuts[] = {
  { N_ ("General") },
  { N_ ("Menu bar"), "F10" },
  { N_ ("Context menu"), "Menu <Shift>F10" },
  { N_ ("Next chart, table or list"), "F6", "win.next-pane" },
  { N_ ("Previous chart, table or list"), "<Shift>F6", "win.previous-pane" },
  { N_ ("Sidebar"), "F9", "win.sidebar" },
  { N_ ("Preferences"), "<Control>comma", "app.preferences" },
  { N_ ("The manual for this page"), "F1", "win.help" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "app.shortcuts" },
  { N_ ("Quit"), "<Control>q", "app.quit" },
  { N_ ("Trials") },
  { N_ ("Open"), "<Control>o", "win.open" },
  { N_ ("Open a folder"), "<Control><Shift>o", "win.open-folder" },
  { N_ ("Record"), "<Control><Shift>r", "win.record" },
  { N_ ("Stop recording"), "<Control>period", "win.stop-recording" },
  { N_ ("Search the trial’s metadata"), "<Control>i", "win.details::metadata" },
  { N_ ("Reload"), "<Control>r F5", "win.reload" },
  { N_ ("Close the trial"), "<Control>w", "win.close-trial" },
  { N_ ("Close all trials"), "<Control><Shift>w", "win.close-all" },
  { N_ ("Library") },
  { N_ ("Add the open trial"), "<Control>s", "win.library-add" },
  { N_ ("Search the library"), "<Control>l", "win.library" },
  { N_ ("Rename or move"), "F2" },
  { N_ ("Remove"), "Delete" },
  { N_ ("Undo the last removal"), "<Control>z" },
  { N_ ("Pages, Where the Trial Has Them") },
  { N_ ("Overview"), "<Alt>1", "win.page::overview" },
  { N_ ("Events"), "<Alt>2", "win.page::events" },
  { N_ ("Call Tree"), "<Alt>3", "win.page::call-tree" },
  { N_ ("Threads"), "<Alt>4", "win.page::threads" },
  { N_ ("User Events"), "<Alt>5", "win.page::user-events" },
  { N_ ("Counters"), "<Alt>6", "win.page::counters" },
  { N_ ("Power"), "<Alt>7", "win.power" },
  { N_ ("Findings"), "<Alt>8", "win.page::findings" },
  { N_ ("Timeline"), "<Alt>9", "win.page::timeline" },
  { N_ ("Source"), "<Alt>0", "win.page::source" },
  { N_ ("Next page"), "<Alt>Page_Down", "win.next-page" },
  { N_ ("Previous page"), "<Alt>Page_Up", "win.previous-page" },
  { N_ ("Next tab of the page"), "<Control>Page_Down", "win.next-tab" },
  { N_ ("Previous tab of the page"), "<Control>Page_Up", "win.previous-tab" },
  { N_ ("Analysis") },
  { N_ ("Find an event"), "<Control>f", "win.search" },
  { N_ ("Derive a metric"), "<Control>m", "win.derive" },
  { N_ ("Select all threads"), "<Control><Shift>a", "win.clear-threads" },
  { N_ ("Compare trials"), "<Control>d", "win.compare" },
  { N_ ("Swap A and B"), "<Control><Shift>d", "win.swap" },
  { N_ ("Tables and Trees") },
  { N_ ("Copy the selected rows"), "<Control>c" },
  { N_ ("Export the table as CSV"), "<Control><Shift>e", "win.export-table" },
  { N_ ("Close or open a row"), "Left Right" },
  { N_ ("Call Tree") },
  { N_ ("Follow the hot path"), "<Control>h", "win.hot-path" },
  { N_ ("Bottom up or top down"), "<Control>b", "win.bottom-up" },
  { N_ ("Back"), "<Alt>Left", "win.back", "Back" },
  { N_ ("Forward"), "<Alt>Right", "win.forward", "Forward" },
  { N_ ("Fill the page with the flame graph"), "<Control><Shift>f", "win.fill-page" },
  { N_ ("Go to another frame"), "Left Right Up Down" },
  { N_ ("Zoom into the frame"), "Return" },
  { N_ ("Charts") },
  { N_ ("Zoom in"), "<Control>plus", "win.zoom-in", "<Control>equal <Control>KP_Add" },
  { N_ ("Zoom out"), "<Control>minus", "win.zoom-out", "<Control>KP_Subtract" },
  { N_ ("Show all"), "<Control>0", "win.zoom-fit" },
  { N_ ("Show the chart as a table"), "<Control>t", "win.chart-table" },
  { N_ ("Copy the chart"), "<Control><Shift>c", "win.copy-chart" },
  { N_ ("Export the chart as SVG"), "<Control>e", "win.export-chart::svg" },
  { N_ ("Export the chart for a paper"), "<Control>p", "win.export-figure" },
  { N_ ("In a Chart That Has the Focus") },
  { N_ ("Zoom in or out"), "plus minus" },
  { N_ ("Show all"), "0 Home" },
  { N_ ("Pan"), "Left Right" },
  { N_ ("Scroll the rows"), "Up Down" },
  { N_ ("Scroll a page of rows"), "Page_Up Page_Down" },
  { N_ ("Select what is shown"), "<Control>a" },
  { N_ ("Clear the selection"), "Escape" },
};

void
assay_shortcuts_set_up (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      {
        g_autofree char *all = g_strjoin (" ", shortcuts[i].keys, shortcuts[i].variants, NULL);
        g_auto (GStrv) keys = g_strsplit (all, " ", -1);

        gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                               (const char *const *) keys);
      }
}

static GtkWidget *
new_row (const char *title, const char *keys)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);

  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys,
                                                "valign", GTK_ALIGN_CENTER, NULL));
  return GTK_WIDGET (row);
}

/* Not a GtkShortcutsWindow, which does not fit a small screen and shuffles its groups. */
void
assay_show_shortcuts (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ASSAY_UI ("dialogs/shortcuts"));
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (gtk_builder_get_object (builder, "page"));
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].keys != NULL)
      {
        adw_preferences_group_add (group, new_row (_ (shortcuts[i].title), shortcuts[i].keys));
      }
    else
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_present (dialog);
}
