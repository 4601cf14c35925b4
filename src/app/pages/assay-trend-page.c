#include "assay-trend-page.h"

#include <glib/gi18n-lib.h>

#include "assay-choice-list.h"
#include "assay-library-opening.h"
#include "assay-metric-choice.h"
#include "assay-panel.h"
#include "assay-run-order.h"
#include "assay-trend.h"
#include "assay-widgets.h"

#define MOST_EVENTS 40
#define MOST_KEYS 20

struct _AssayTrendPage
{
  AssayResultPage parent_instance;

  GtkLabel *summary;
  AssayChoiceList *event, *order;
  AssayMetricChoice *metrics;
  AssayPanel *panel;

  char *metric;
  /* The one that is shown, or NULL. */
  AssayTrend *trend;
};

G_DEFINE_FINAL_TYPE (AssayTrendPage, assay_trend_page, ASSAY_TYPE_RESULT_PAGE)

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  AssayTrendPage *self = ASSAY_TREND_PAGE (page);
  AssayView *view = assay_page_get_view (self, 0);
  gboolean has_profile = assay_view_get_profile (view, NULL) != NULL;

  if (has_profile)
    assay_metric_choice_offer (self->metrics, view, NULL, self->metric);
  gtk_widget_set_visible (GTK_WIDGET (self->metrics), has_profile);
  assay_result_page_set_text (self, values, "metric", has_profile ? self->metric : NULL);
  assay_result_page_set_text (self, values, "event", assay_choice_list_get (self->event));
  assay_result_page_set_text (self, values, "order", assay_choice_list_get (self->order));
  return TRUE;
}

static void
add_choice (GPtrArray *choices, const char *id, const char *title)
{
  g_ptr_array_add (choices, (gpointer) id);
  g_ptr_array_add (choices, (gpointer) title);
}

/* The largest of the latest run that has any, after the causes of the changes. */
static void
offer_events (AssayTrendPage *self)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new ();
  g_auto (AssayParts) parts = { 0 };

  add_choice (choices, NULL, _ ("Whole run"));
  for (guint run = self->trend->runs->len; run-- > 0 && parts.count == 0;)
    {
      assay_parts_clear (&parts);
      parts = assay_run_figures_get_parts (assay_trend_get_run (self->trend, run));
    }
  for (guint i = self->trend->changes->len; i-- > 0;)
    {
      const GArray *culprits = assay_trend_get_change (self->trend, i)->culprits;
      const char *label =
          culprits->len > 0 ? g_array_index (culprits, AssayCulprit, 0).label : NULL;

      add_choice (choices, label, label);
    }
  for (gsize i = 0; i < MIN (parts.count, MOST_EVENTS); i++)
    add_choice (choices, parts.labels[i], parts.labels[i]);
  assay_choice_list_offer (self->event, choices, NULL);
}

static void
offer_orders (AssayTrendPage *self)
{
  const GPtrArray *runs = self->trend->runs;
  const AssayRunFigures *last = runs->pdata[runs->len - 1];
  g_autoptr (GPtrArray) keys =
      assay_list_differing_keys ((AssayRunFigures **) runs->pdata, runs->len);
  g_autoptr (GDateTime) date = assay_run_figures_get_date (last);
  g_autoptr (GPtrArray) choices = g_ptr_array_new ();

  add_choice (choices, NULL, _ ("Automatic"));
  add_choice (choices, "name", _ ("Name"));
  if (date != NULL)
    add_choice (choices, "date", _ ("Date"));
  if (last->added != 0)
    add_choice (choices, "added", _ ("Added"));
  for (guint i = 0; i < MIN (keys->len, MOST_KEYS); i++)
    add_choice (choices, keys->pdata[i], keys->pdata[i]);
  assay_choice_list_offer (self->order, choices, NULL);
}

static const AssayTrendChange *
get_latest (const AssayTrend *trend)
{
  return trend->spike.sides[0] != NULL ? &trend->spike
                                       : assay_trend_get_change (trend, trend->changes->len - 1);
}

static void
show_result (AssayResultPage *page, AssayResult *result)
{
  AssayTrendPage *self = ASSAY_TREND_PAGE (page);

  g_clear_pointer (&self->trend, assay_trend_unref);
  if (result != NULL)
    {
      self->trend = assay_trend_ref (result->kept);
      /* The figures of one event, or of a ratio, list no others. */
      if (assay_choice_list_get (self->event) == NULL && self->trend->can_be_judged)
        offer_events (self);
      offer_orders (self);
      if (assay_trend_page_has_change (self))
        assay_table_view_select (assay_panel_get_table_view (self->panel),
                                 get_latest (self->trend)->shift.to, FALSE);
    }
  assay_widget_announce_content (GTK_WIDGET (self));
}

static void
on_metric_chosen (AssayTrendPage *self, const char *metric)
{
  AssayView *view = assay_page_get_view (self, 0);
  g_autoptr (AssayMetric) usual = view != NULL ? assay_metric_find (view, NULL, NULL) : NULL;

  g_free (self->metric);
  self->metric = usual != NULL && g_str_equal (usual->name, metric) ? NULL : g_strdup (metric);
  assay_page_refresh (ASSAY_PAGE (self));
}

void
assay_trend_page_forget_choices (AssayTrendPage *self)
{
  g_clear_pointer (&self->metric, g_free);
  if (self->event == NULL)
    return;
  assay_choice_list_forget (self->event);
  assay_choice_list_forget (self->order);
}

static void
compare (AssayTrendPage *self, const AssayTrendChange *change)
{
  g_auto (GVariantBuilder) sides = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aaay"));

  for (guint side = 0; side < 2; side++)
    {
      g_variant_builder_open (&sides, G_VARIANT_TYPE_BYTESTRING_ARRAY);
      for (guint i = 0; i < change->sides[side]->len; i++)
        g_variant_builder_add (
            &sides, "^ay",
            assay_trend_get_run (self->trend, g_array_index (change->sides[side], guint, i))
                ->location);
      g_variant_builder_close (&sides);
    }
  assay_open_to_compare (assay_library_browser_find (assay_widget_get_window (self)),
                         g_variant_builder_end (&sides));
}

gboolean
assay_trend_page_has_change (AssayTrendPage *self)
{
  return self->trend != NULL
         && (self->trend->changes->len > 0 || self->trend->spike.sides[0] != NULL);
}

void
assay_trend_page_compare_latest (AssayTrendPage *self)
{
  compare (self, get_latest (self->trend));
}

static void
on_spot_activated (AssayTrendPage *self, guint is_change, guint run)
{
  if (is_change && self->trend != NULL)
    compare (self, assay_trend_find_change (self->trend, run));
}

static void
on_row_activated (AssayTrendPage *self, guint run)
{
  const AssayTrendChange *change =
      self->trend != NULL ? assay_trend_find_change (self->trend, run) : NULL;

  if (change != NULL)
    compare (self, change);
  else if (self->trend != NULL)
    assay_result_page_open_run (self, assay_trend_get_run (self->trend, run)->location);
}

static void
assay_trend_page_build (AssayPage *page)
{
  AssayTrendPage *self = ASSAY_TREND_PAGE (page);

  ASSAY_PAGE_CLASS (assay_trend_page_parent_class)->build (page);
  g_signal_connect_swapped (assay_panel_get_chart_view (self->panel), "activated",
                            G_CALLBACK (on_spot_activated), self);
  g_signal_connect_swapped (assay_panel_get_table_view (self->panel), "row-activated",
                            G_CALLBACK (on_row_activated), self);
}

static void
assay_trend_page_finalize (GObject *object)
{
  g_free (ASSAY_TREND_PAGE (object)->metric);
  g_clear_pointer (&ASSAY_TREND_PAGE (object)->trend, assay_trend_unref);
  G_OBJECT_CLASS (assay_trend_page_parent_class)->finalize (object);
}

static void
assay_trend_page_class_init (AssayTrendPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_trend_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_trend_page_build;
  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  ASSAY_RESULT_PAGE_CLASS (klass)->show = show_result;
  g_type_ensure (ASSAY_TYPE_CHOICE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/trend-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayTrendPage, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayTrendPage, event);
  gtk_widget_class_bind_template_child (widget_class, AssayTrendPage, order);
  gtk_widget_class_bind_template_child (widget_class, AssayTrendPage, metrics);
  gtk_widget_class_bind_template_child (widget_class, AssayTrendPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, assay_label_stress_sentence);
}

static void
assay_trend_page_init (AssayTrendPage *self)
{
  assay_result_page_set_analysis (self, &assay_trend_analysis);
}
