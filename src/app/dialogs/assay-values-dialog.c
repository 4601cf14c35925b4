#include "assay-values-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-table-view.h"
#include "assay-widgets.h"

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer table)
{
  assay_table_view_copy (table, FALSE);
}

GtkWindow *
assay_values_dialog_new (GtkWindow *parent, AssayChartView *view)
{
  static const GActionEntry entries[] = { { "copy-table", on_copy } };
  AssayChart *chart = assay_chart_view_get_chart (view);
  AssayCanvas canvas = assay_chart_view_get_canvas (view);
  g_autoptr (AssayScene) scene = assay_chart_lay_out (chart, &canvas);
  g_autoptr (AssayTable) values = assay_chart_tabulate (chart);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GtkBuilder) builder = NULL;
  AssayTableView *table;
  GtkWindow *dialog;

  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
  builder = gtk_builder_new_from_resource (ASSAY_UI ("dialogs/values-dialog"));
  dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  table = ASSAY_TABLE_VIEW (gtk_builder_get_object (builder, "table"));
  g_object_set (dialog, "transient-for", parent, "title", scene->title, NULL);
  g_object_set (gtk_builder_get_object (builder, "title"), "title", scene->title, "subtitle",
                assay_table_get_caption (values)->subtitle, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), table);
  gtk_widget_insert_action_group (GTK_WIDGET (dialog), "win", G_ACTION_GROUP (actions));
  assay_table_view_set_table (table, values, _ ("The chart has no values"));
  if (assay_table_view_select (table, -1, TRUE) >= 0)
    assay_list_view_go_to_selection (
        assay_widget_find_shown (GTK_WIDGET (table), GTK_TYPE_LIST_VIEW), TRUE);
  return dialog;
}
