#include "assay-balance-tab.h"

#include <math.h>

#include "assay-balance-chart.h"
#include "assay-imbalance.h"
#include "assay-widgets.h"

struct _AssayBalanceTab
{
  AssayLineupTab parent_instance;

  GtkWidget *figures, *setup_choice;
  GtkLabel *load_balance, *communication, *parallel, *of_ranks, *of_threads, *device_busy;
  GtkSwitch *without_setup;
};

G_DEFINE_FINAL_TYPE (AssayBalanceTab, assay_balance_tab, ASSAY_TYPE_LINEUP_TAB)

static gboolean
run (AssayWork *work, GError **error)
{
  work->chart = assay_balance_chart_new (work->clusters, work->lineup);
  work->table = assay_imbalance_of_clusters (work->clusters, G_MAXUINT);
  work->note = g_strdup (assay_workload_advise (work->clusters->workload));
  return TRUE;
}

static void
show_figure (GtkLabel *label, double value)
{
  g_autofree char *text = g_strdup_printf ("%.2f", value);

  gtk_label_set_text (label, text);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), !isnan (value));
}

static void
show_efficiencies (AssayBalanceTab *self)
{
  /* The switch acts once it has slid, when the trial may have gone. */
  const AssayClusters *clusters =
      assay_page_count_sides (self) > 0 ? assay_page_get_state (self, 0)->clusters : NULL;
  AssayEfficiencies efficiencies, of_ranks, of_threads;

  if (clusters == NULL)
    return;
  efficiencies = assay_workload_get_efficiencies (clusters->workload,
                                                  gtk_switch_get_active (self->without_setup));
  assay_workload_split_efficiencies (
      clusters->workload, gtk_switch_get_active (self->without_setup), &of_ranks, &of_threads);
  show_figure (self->load_balance, efficiencies.load_balance);
  show_figure (self->communication, efficiencies.communication);
  show_figure (self->parallel, efficiencies.parallel);
  show_figure (self->of_ranks, of_ranks.parallel);
  show_figure (self->of_threads, of_threads.parallel);
  show_figure (self->device_busy, assay_workload_get_device_share (clusters->workload));
  gtk_widget_set_visible (self->setup_choice, clusters->workload->n_ranks > 0);
  gtk_widget_set_visible (
      self->figures, clusters->workload->threads->len + clusters->workload->team.streams->len > 1);
}

static void
show (AssayThreadsTab *tab, const AssayWork *work)
{
  ASSAY_THREADS_TAB_CLASS (assay_balance_tab_parent_class)->show (tab, work);
  show_efficiencies (ASSAY_BALANCE_TAB (tab));
}

static void
clear (AssayPage *page)
{
  gtk_widget_set_visible (ASSAY_BALANCE_TAB (page)->figures, FALSE);
}

static void
assay_balance_tab_class_init (AssayBalanceTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->clear = clear;
  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/balance-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, figures);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, setup_choice);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, load_balance);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, communication);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, parallel);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, of_ranks);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, of_threads);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, device_busy);
  gtk_widget_class_bind_template_child (widget_class, AssayBalanceTab, without_setup);
  gtk_widget_class_bind_template_callback (widget_class, show_efficiencies);
}

static void
assay_balance_tab_init (AssayBalanceTab *self)
{
}
