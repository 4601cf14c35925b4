#include "assay-details.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-context-menu.h"
#include "assay-installation.h"
#include "assay-inventory.h"
#include "assay-load.h"
#include "assay-per-thread.h"
#include "assay-table-model.h"
#include "assay-text.h"
#include "assay-trial-file.h"
#include "assay-widgets.h"

typedef enum
{
  TAB_NONE,
  TAB_THREADS,
  TAB_METRICS,
  TAB_METADATA,
  TAB_WARNINGS,
  N_TABS
} Tab;

struct _AssayDetails
{
  AssayPage parent_instance;

  GtkLabel *format;
  GtkToggleButton *threads_tab, *metrics_tab, *metadata_tab, *warnings_tab;
  GtkEditable *search;
  GtkListView *list;
  GtkWidget *drawer, *empty;
  GMenuModel *menu;

  AssayTableModel *model;
  /* The tab that the user has opened; a trial that lacks it shows another. */
  Tab chosen, shown;
  /* What the list was made for. Nothing else about a view changes the long lists. */
  double listed_speed;
  gboolean is_listed, is_updating;
  /* The row whose menu was opened last. */
  AssayTableRow *aimed_at;
};

G_DEFINE_FINAL_TYPE (AssayDetails, assay_details, ASSAY_TYPE_PAGE)

static AssayTable *
list_warnings (AssayView *view)
{
  g_autoptr (GPtrArray) warnings = assay_trial_rank_warnings (assay_view_get_trial (view));
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "warning", _ ("Warning"), ASSAY_COLUMN_HEADING);
  for (guint i = 0; i < warnings->len; i++)
    {
      assay_table_add_row (table, i);
      assay_table_put_text (table, warnings->pdata[i]);
    }
  return table;
}

/* A sampled thread goes by its name, as do those of a Chrome trace. It has several times, which
 * need their titles. */
static AssayTable *
list_sampled_threads (AssayView *view, GError **error)
{
  g_autoptr (AssayTable) threads = assay_list_threads (view, &(AssayQuery){ 0 }, error);
  AssayTable *table = threads != NULL ? assay_table_new (ASSAY_KEY_THREAD) : NULL;

  if (table == NULL)
    return NULL;
  assay_table_add_text_column (table, "name", _ ("Name"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "figures", _ ("Value"), 0);
  for (gsize row = 0; row < assay_table_get_n_rows (threads); row++)
    {
      g_autofree char *name = assay_view_name_thread (view, assay_table_get_key (threads, row));
      g_autoptr (GString) figures = g_string_new (NULL);

      for (guint i = 0; i < assay_table_get_n_columns (threads); i++)
        {
          const AssayColumn *column = assay_table_get_column (threads, i);
          g_autofree char *text = assay_table_format_cell (threads, row, i);

          if (*text != '\0'
              && (column->type == ASSAY_COLUMN_NUMBER || g_str_equal (column->id, "host")))
            assay_text_add_clause (figures, "%s %s", column->title, text);
        }
      assay_table_add_row (table, assay_table_get_key (threads, row));
      assay_table_put_text (table, name);
      assay_table_put_text (table, figures->str);
    }
  return table;
}

static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (work->views[0]);

  if (work->choice == TAB_THREADS
      && (assay_trial_is_sampled (trial) || assay_trial_has_unlike_threads (trial)))
    work->table = list_sampled_threads (work->views[0], error);
  else if (work->choice == TAB_THREADS)
    work->table = assay_list_threads (work->views[0], &(AssayQuery){ 0 }, error);
  else if (work->choice == TAB_METRICS)
    work->table = assay_list_metrics (work->views[0]);
  else
    work->table = work->choice == TAB_METADATA ? assay_list_metadata (work->views[0])
                                               : list_warnings (work->views[0]);
  return work->table != NULL;
}

static void
show_table (AssayDetails *self, AssayTable *table)
{
  g_autoptr (AssayTable) held = table != NULL ? g_object_ref (table) : NULL;

  /* Emptied first, since these rows do not follow a rewriting. */
  assay_table_model_update (self->model, NULL, NULL, -1, FALSE);
  assay_table_model_update (self->model, held, gtk_editable_get_text (self->search), -1, FALSE);
  gtk_widget_set_visible (self->empty,
                          table != NULL && assay_table_model_get_rows (self->model)->len == 0);
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  show_table (owner, work->table);
}

static void
on_search_changed (AssayDetails *self)
{
  show_table (self, assay_table_model_get_table (self->model));
}

static GtkToggleButton *
get_button (AssayDetails *self, Tab tab)
{
  GtkToggleButton *buttons[N_TABS] = { NULL, self->threads_tab, self->metrics_tab,
                                       self->metadata_tab, self->warnings_tab };

  return buttons[tab];
}

static void
assay_details_refresh (AssayPage *page)
{
  AssayDetails *self = ASSAY_DETAILS (page);
  AssayView *view = assay_page_get_view (self, 0);
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayProfile *profile = assay_trial_get_profile (trial);
  Tab fallback = assay_trial_get_metadata (trial)->len > 0 ? TAB_METADATA : TAB_METRICS;
  g_autoptr (AssayView) at_any_time = assay_view_with_time_range (view, -INFINITY, INFINITY);

  if (self->is_listed && !assay_page_was_interrupted (self) && self->shown != TAB_METRICS
      && self->listed_speed == assay_view_get_speed (view))
    return;
  self->is_listed = TRUE;
  self->listed_speed = assay_view_get_speed (view);

  gtk_label_set_text (self->format, assay_format_get_title (assay_trial_get_format (trial)));
  gtk_widget_set_visible (GTK_WIDGET (self->threads_tab),
                          profile != NULL && profile->threads->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings_tab),
                          assay_trial_get_warnings (trial)->len > 0);
  self->shown = self->chosen == TAB_NONE
                        || gtk_widget_get_visible (GTK_WIDGET (get_button (self, self->chosen)))
                    ? self->chosen
                    : fallback;
  self->is_updating = TRUE;
  for (Tab tab = TAB_THREADS; tab < N_TABS; tab++)
    gtk_toggle_button_set_active (get_button (self, tab), tab == self->shown);
  self->is_updating = FALSE;
  gtk_widget_set_visible (self->drawer, self->shown != TAB_NONE);
  gtk_widget_set_valign (GTK_WIDGET (self),
                         self->shown != TAB_NONE ? GTK_ALIGN_FILL : GTK_ALIGN_END);
  if (self->shown != TAB_NONE)
    assay_page_start (self, run_work, show_work,
                      &(AssayWork){ { assay_view_with_threads (at_any_time, NULL, 0, NULL) },
                                    .choice = self->shown });
}

static void
assay_details_clear (AssayPage *page)
{
  AssayDetails *self = ASSAY_DETAILS (page);

  show_table (self, NULL);
  g_clear_object (&self->aimed_at);
  self->is_listed = FALSE;
}

static void
choose_tab (AssayDetails *self, Tab tab)
{
  self->chosen = tab;
  assay_page_clear (ASSAY_PAGE (self));
  gtk_editable_set_text (self->search, "");
  assay_page_refresh (ASSAY_PAGE (self));
}

static void
on_tab_toggled (AssayDetails *self, GtkToggleButton *button)
{
  for (Tab tab = TAB_THREADS; tab < N_TABS && !self->is_updating; tab++)
    if (get_button (self, tab) == button)
      choose_tab (self, gtk_toggle_button_get_active (button) ? tab : TAB_NONE);
}

static void
on_stop_search (AssayDetails *self)
{
  if (self->shown != TAB_NONE)
    gtk_widget_grab_focus (GTK_WIDGET (get_button (self, self->shown)));
  choose_tab (self, TAB_NONE);
}

void
assay_details_open (AssayDetails *self, const char *name)
{
  static const char *const names[N_TABS] = { NULL, "threads", "metrics", "metadata", "warnings" };

  assay_page_build (ASSAY_PAGE (self));
  for (Tab tab = TAB_THREADS; tab < N_TABS; tab++)
    if (g_str_equal (names[tab], name))
      {
        choose_tab (self, tab);
        gtk_widget_grab_focus (GTK_WIDGET (self->search));
      }
}

static void
on_row_activated (AssayDetails *self, guint position)
{
  g_autoptr (AssayTableRow) row = g_list_model_get_item (G_LIST_MODEL (self->model), position);

  if (self->shown == TAB_THREADS)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "content.show-thread", "i",
                                  (int) assay_table_get_key (row->table, row->index));
      return;
    }
  assay_document_show_metric (assay_page_get_document (self, 0),
                              assay_table_get_text (row->table, row->index, 0));
  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", "events");
}

static GtkWidget *
new_label (void)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 3, NULL);
}

static void
set_up_row (AssayDetails *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), *rest = new_label ();

  gtk_widget_set_css_classes (rest, (const char *[]){ "caption", "dim-label", NULL });
  gtk_box_append (GTK_BOX (box), new_label ());
  gtk_box_append (GTK_BOX (box), rest);
  assay_list_item_set_child (item, box);
}

/* An index means nothing without its column's title: "Thread 3". */
static char *
describe_cell (const AssayTableRow *row, guint column)
{
  const AssayColumn *spec = assay_table_get_column (row->table, column);
  g_autofree char *text = assay_table_format_cell (row->table, row->index, column);

  if (spec->type == ASSAY_COLUMN_NUMBER && spec->unit == ASSAY_UNIT_INDEX && *text != '\0')
    return g_strdup_printf ("%s %s", spec->title, text);
  return assay_shorten_long_text (text);
}

static void
bind_row (AssayDetails *self, GtkListItem *item)
{
  const AssayTableRow *row = gtk_list_item_get_item (item);
  GtkWidget *box = gtk_list_item_get_child (item);
  g_autofree char *title = describe_cell (row, 0);
  g_autoptr (GString) rest = g_string_new (NULL);

  for (guint column = 1; column < assay_table_get_n_columns (row->table); column++)
    {
      g_autofree char *text = describe_cell (row, column);

      if (*text != '\0')
        assay_text_add_clause (rest, "%s", text);
    }
  g_object_set (gtk_widget_get_first_child (box), "label", title, "lines",
                self->shown == TAB_WARNINGS ? 20 : 3, NULL);
  g_object_set (gtk_widget_get_last_child (box), "label", rest->str, "visible", rest->len > 0,
                "lines", self->shown == TAB_METADATA ? 3 : 1, NULL);
  gtk_widget_set_tooltip_text (box, rest->str);
  gtk_list_item_set_activatable (
      item, self->shown <= TAB_METRICS
                && assay_view_get_profile (assay_page_get_view (self, 0), NULL) != NULL);
}

static void
on_time_unit_changed (AssayPage *self)
{
  ASSAY_DETAILS (self)->is_listed = FALSE;
  assay_page_refresh (self);
}

static gboolean
aim_menu (gpointer self, GtkWidget *target, double x, double y)
{
  GtkListItem *item = assay_list_item_find (target);
  const AssayTableRow *row;

  g_set_object (&ASSAY_DETAILS (self)->aimed_at,
                item != NULL ? gtk_list_item_get_item (item) : NULL);
  row = ASSAY_DETAILS (self)->aimed_at;
  assay_widget_aim_at_thread (self, row != NULL && ASSAY_DETAILS (self)->shown == TAB_THREADS
                                        ? (int) assay_table_get_key (row->table, row->index)
                                        : -1);
  return item != NULL;
}

static void
copy_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (AssayTableRow) row = g_steal_pointer (&ASSAY_DETAILS (widget)->aimed_at);
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint column = 0; row != NULL && column < assay_table_get_n_columns (row->table); column++)
    {
      g_autofree char *text = assay_table_format_cell (row->table, row->index, column);

      if (*text != '\0')
        g_string_append_printf (line, "%s%s", line->len > 0 ? "\t" : "", text);
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), line->str);
}

static void
assay_details_build (AssayPage *page)
{
  AssayDetails *self = ASSAY_DETAILS (page);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkNoSelection *selection;

  ASSAY_PAGE_CLASS (assay_details_parent_class)->build (page);
  self->model = g_object_new (ASSAY_TYPE_TABLE_MODEL, NULL);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->model));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  g_object_set (self->list, "factory", factory, "model", selection, NULL);
  g_object_unref (factory);
  g_object_unref (selection);
  assay_context_menu_add (self, GTK_WIDGET (self->list), self->menu, aim_menu);
  g_signal_connect_object (assay_get_settings (), "changed::time-unit",
                           G_CALLBACK (on_time_unit_changed), self, G_CONNECT_SWAPPED);
}

static void
assay_details_class_init (AssayDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_details_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_details_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_details_clear;
  gtk_widget_class_install_action (widget_class, "details.copy", NULL, copy_row);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/details"));
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, format);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, threads_tab);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, metrics_tab);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, metadata_tab);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, warnings_tab);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, search);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, list);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, drawer);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, empty);
  gtk_widget_class_bind_template_child (widget_class, AssayDetails, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
assay_details_init (AssayDetails *self)
{
}
