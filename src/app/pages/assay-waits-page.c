#include "assay-waits-page.h"

#include <glib/gi18n-lib.h>

#include "assay-longest-wait.h"
#include "assay-panel.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

#define N_LISTED 200

typedef enum
{
  TAB_CAUSES,
  TAB_KINDS,
  TAB_RANKS,
  TAB_PATHS,
  TAB_CRITICAL_PATH,
  N_TABS
} Tab;

static const struct
{
  const char *name;
  AssayWaitTrait trait;
} tabs[N_TABS] = {
  { "causes", ASSAY_WAITS_FOR_THREAD },
  { "kinds", ASSAY_WAITS_OF_KIND },
  { "ranks", ASSAY_WAITS_OF_THREAD },
  { "paths", ASSAY_WAITS_IN_PATH },
  { "critical-path" },
};

struct _AssayWaitsPage
{
  AssayResultPage parent_instance;

  GtkWidget *choices, *setup_choice;
  GtkSwitch *without_setup;
  AssayPanel *panel;

  /* That of the table on screen, which lags behind the buttons. */
  Tab shown;
  /* Of the row that was chosen in it, or -1 for the first. */
  int key;
};

G_DEFINE_FINAL_TYPE (AssayWaitsPage, assay_waits_page, ASSAY_TYPE_RESULT_PAGE)

static GtkToggleButton *
get_button (AssayWaitsPage *self, Tab tab)
{
  GtkWidget *button = gtk_widget_get_first_child (self->choices);

  for (Tab i = 0; i < tab; i++)
    button = gtk_widget_get_next_sibling (button);
  return GTK_TOGGLE_BUTTON (button);
}

/* Two sides are compared by kind. */
static Tab
get_tab (AssayWaitsPage *self)
{
  Tab tab = 0;

  while (tab + 1 < N_TABS && !gtk_toggle_button_get_active (get_button (self, tab)))
    tab++;
  return assay_page_count_sides (self) > 1 ? TAB_KINDS : tab;
}

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  AssayWaitsPage *self = ASSAY_WAITS_PAGE (page);
  Tab tab = get_tab (self);

  if (tab != self->shown)
    assay_page_clear (ASSAY_PAGE (self));
  self->shown = tab;
  self->key = -1;
  gtk_widget_set_visible (self->choices, assay_page_count_sides (self) == 1);
  gtk_widget_set_visible (self->setup_choice, tab == TAB_CRITICAL_PATH);
  assay_result_page_set_analysis (self, tab == TAB_CRITICAL_PATH ? &assay_critical_path_analysis
                                                                 : &assay_waits_analysis);
  assay_result_page_set_value (self, values, "number", N_LISTED);
  if (tab == TAB_CRITICAL_PATH)
    assay_result_page_set_value (self, values, "without-setup",
                                 gtk_switch_get_active (self->without_setup));
  else if (tab == TAB_CAUSES)
    assay_result_page_set_value (self, values, "causes", TRUE);
  else
    assay_result_page_set_value (self, values, "by", tab - TAB_KINDS);
  return TRUE;
}

/* Of two sides it is B's, unless only A has one. The choice is the trait and then that side. */
static gboolean
find_wait (AssayWork *work, GError **error)
{
  AssayWaitTrait trait = work->choice;
  guint key = *(guint *) work->input;
  const AssayWait *wait = NULL;

  if (work->views[1] != NULL)
    wait = assay_view_find_longest_wait (work->views[1], trait, key, NULL);
  work->choice = wait != NULL;
  if (wait == NULL)
    wait = assay_view_find_longest_wait (work->views[0], trait, key, error);
  return wait != NULL && assay_work_hold (work, output, g_memdup2 (wait, sizeof *wait), g_free);
}

static void
show_timeline (AssayWaitsPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s",
                              assay_page_count_sides (self) > 1 ? "compare/timeline" : "timeline");
}

static void
show_wait (gpointer self, AssayWork *work, const GError *error)
{
  if (error != NULL)
    {
      assay_notify (self, error->message);
      return;
    }
  assay_page_get_state (self, 0)->followed.thread = -1;
  assay_document_follow_wait (assay_page_get_document (self, work->choice), work->output, TRUE);
  /* The timeline of two sides takes its zoom from A. */
  assay_page_get_state (self, 0)->viewport = assay_page_get_state (self, work->choice)->viewport;
  show_timeline (self);
}

static void
show_path (AssayWaitsPage *self, int event)
{
  assay_document_show_path (assay_page_get_document (self, 0), event);
  show_timeline (self);
}

static void
on_row_activated (AssayWaitsPage *self, guint key)
{
  AssayWork work = { .choice = tabs[self->shown].trait };

  if (self->shown == TAB_CRITICAL_PATH)
    {
      show_path (self, (int) key);
      return;
    }
  assay_page_take_first_runs (self, work.views);
  (void) assay_work_hold (&work, input, g_memdup2 (&key, sizeof key), g_free);
  assay_page_start (self, find_wait, show_wait, &work);
}

static void
on_row_selected (AssayWaitsPage *self, guint key)
{
  self->key = (int) key;
}

/* The kinds are drawn for each rank, so there a bar is no row of the table. */
static void
on_bar_activated (AssayWaitsPage *self, guint side, guint key)
{
  if (self->shown != TAB_KINDS || assay_page_count_sides (self) > 1)
    self->key =
        (int) assay_table_view_select (assay_panel_get_table_view (self->panel), key, FALSE);
}

/* Without a chosen row, it is the one with the most time. */
static void
on_show_clicked (AssayWaitsPage *self)
{
  AssayTable *table = assay_table_view_get_table (assay_panel_get_table_view (self->panel));
  int column = table != NULL ? assay_table_find_flagged_column (table, ASSAY_COLUMN_RANKED) : -1;
  gsize most = 0;

  if (assay_page_count_sides (self) == 0)
    return;
  for (gsize row = 1; column >= 0 && row < assay_table_get_n_rows (table); row++)
    if (fabs (assay_table_get_number (table, row, column))
        > fabs (assay_table_get_number (table, most, column)))
      most = row;
  if (self->shown == TAB_CRITICAL_PATH)
    show_path (self, self->key);
  else if (table != NULL && assay_table_get_n_rows (table) > 0)
    on_row_activated (self, self->key >= 0 ? (guint) self->key : assay_table_get_key (table, most));
  else
    show_timeline (self);
}

static void
on_tab_toggled (AssayWaitsPage *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    assay_page_refresh (ASSAY_PAGE (self));
}

static void
assay_waits_page_show_tab (AssayPage *page, const char *name)
{
  for (Tab tab = 0; tab < N_TABS; tab++)
    if (g_str_equal (name, tabs[tab].name))
      gtk_toggle_button_set_active (get_button (ASSAY_WAITS_PAGE (page), tab), TRUE);
}

static void
assay_waits_page_build (AssayPage *page)
{
  AssayWaitsPage *self = ASSAY_WAITS_PAGE (page);

  ASSAY_PAGE_CLASS (assay_waits_page_parent_class)->build (page);
  g_signal_connect_swapped (assay_panel_get_table_view (self->panel), "row-activated",
                            G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (assay_panel_get_chart_view (self->panel), "activated",
                            G_CALLBACK (on_bar_activated), self);
}

static void
assay_waits_page_class_init (AssayWaitsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_waits_page_build;
  ASSAY_PAGE_CLASS (klass)->show_tab = assay_waits_page_show_tab;
  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/waits-page"));
  gtk_widget_class_bind_template_child_full (widget_class, "summary", FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, AssayWaitsPage, choices);
  gtk_widget_class_bind_template_child (widget_class, AssayWaitsPage, setup_choice);
  gtk_widget_class_bind_template_child (widget_class, AssayWaitsPage, without_setup);
  gtk_widget_class_bind_template_child (widget_class, AssayWaitsPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_label_stress_sentence);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_show_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_toggled);
}

static void
assay_waits_page_init (AssayWaitsPage *self)
{
  assay_result_page_set_analysis (self, &assay_waits_analysis);
}
