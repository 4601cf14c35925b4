#include "assay-overview-page.h"

#include <glib/gi18n-lib.h>

#include "assay-activity-chart.h"
#include "assay-chart-view.h"
#include "assay-evidence-links.h"
#include "assay-finding-list.h"
#include "assay-overview.h"
#include "assay-phases.h"
#include "assay-scene-paint.h"
#include "assay-speed-entry.h"
#include "assay-text.h"
#include "assay-widgets.h"

/* Of the height below the figures, what the chart keeps however much the findings have to say. */
#define CHART_SHARE 0.6
/* For one heading. */
#define LEAST_FINDINGS_HEIGHT 44

struct _AssayOverviewPage
{
  AssayPage parent_instance;

  GtkBox *sizes, *efficiencies;
  AssaySpeedEntry *speed;
  GtkLabel *headline;
  GtkDrawingArea *activities;
  AssayChartView *chart;
  GtkButton *all_findings;
  GtkWidget *body, *findings_bar, *rule_problem;
  AssayFindingList *findings;

  AssayChart *bars;
};

G_DEFINE_FINAL_TYPE (AssayOverviewPage, assay_overview_page, ASSAY_TYPE_PAGE)

static void
on_figure_clicked (AssayPage *self, GObject *button)
{
  assay_show_evidence (
      self, &(AssayEvidence){ GPOINTER_TO_INT (g_object_get_data (button, "page")), .event = -1 });
}

/* @figures may be NULL. */
static void
show_figures (AssayOverviewPage *self, GtkBox *box, const GArray *figures)
{
  assay_box_clear (box);
  for (guint i = 0; figures != NULL && i < figures->len; i++)
    {
      const AssayFigure *figure = &g_array_index (figures, AssayFigure, i);
      g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ASSAY_UI ("pages/figure"));
      GObject *button = gtk_builder_get_object (builder, "button");
      g_autofree char *both = g_strjoin (" ", figure->value, figure->caption, NULL);

      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "value")), figure->value);
      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "caption")), figure->caption);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, both,
                                      -1);
      gtk_widget_set_tooltip_text (GTK_WIDGET (button), figure->meaning);
      g_object_set_data (button, "page", GINT_TO_POINTER (figure->page));
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_figure_clicked), self);
      gtk_box_append (box, GTK_WIDGET (button));
    }
}

static gboolean
run_chart (AssayWork *work, GError **error)
{
  (void) assay_work_hold (work, output, assay_overview_list_sizes (work->views[0]), g_array_unref);
  work->chart = assay_overview_make_chart (work->views[0], error);
  return work->chart != NULL;
}

static void
show_chart (gpointer owner, AssayWork *work, const GError *error)
{
  AssayOverviewPage *self = owner;

  show_figures (self, self->sizes, work->output);
  if (work->chart != NULL)
    {
      AssayChartShape shape = *assay_chart_get_shape (work->chart);

      /* Nothing here follows a range. */
      shape.is_selectable = FALSE;
      assay_chart_set_shape (work->chart, &shape);
    }
  assay_chart_view_set_chart (self->chart, work->chart);
  gtk_widget_queue_allocate (self->body);
}

static int
measure_least (gpointer widget, GtkOrientation orientation, int for_size)
{
  int least;

  gtk_widget_measure (widget, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static void
measure_body (GtkWidget *body, GtkOrientation orientation, int for_size, int *minimum, int *natural,
              int *minimum_baseline, int *natural_baseline)
{
  AssayOverviewPage *self =
      ASSAY_OVERVIEW_PAGE (gtk_widget_get_ancestor (body, ASSAY_TYPE_OVERVIEW_PAGE));
  int chart = measure_least (self->chart, orientation, -1),
      bar = measure_least (self->findings_bar, orientation, -1);

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL
          ? chart + bar + LEAST_FINDINGS_HEIGHT
          : MAX (MAX (chart, bar), measure_least (self->findings, orientation, -1));
}

/* The findings say what has room, and the chart takes as much of the rest as it can use. */
static void
allocate_body (GtkWidget *body, int width, int height, int baseline)
{
  AssayOverviewPage *self =
      ASSAY_OVERVIEW_PAGE (gtk_widget_get_ancestor (body, ASSAY_TYPE_OVERVIEW_PAGE));
  AssayChart *chart = assay_chart_view_get_chart (self->chart);
  AssayChartShape shape =
      chart != NULL ? *assay_chart_get_shape (chart) : (AssayChartShape){ .height = height };
  int least = measure_least (self->chart, GTK_ORIENTATION_VERTICAL, width);
  int bar = measure_least (self->findings_bar, GTK_ORIENTATION_VERTICAL, width);
  int list = measure_least (self->findings, GTK_ORIENTATION_VERTICAL, width);
  int kept = MAX (MIN (shape.height, (int) (CHART_SHARE * height)), least);
  int y = MAX (MIN (height - bar - list, shape.max_height > 0 ? shape.max_height : height), least);

  assay_finding_list_fit (self->findings, width, height - bar - kept);
  gtk_widget_size_allocate (GTK_WIDGET (self->chart), &(GtkAllocation){ 0, 0, width, y }, -1);
  gtk_widget_size_allocate (self->findings_bar, &(GtkAllocation){ 0, y, width, bar }, -1);
  gtk_widget_size_allocate (GTK_WIDGET (self->findings),
                            &(GtkAllocation){ 0, y + bar, width, list }, -1);
}

static void
assay_overview_page_build (AssayPage *page)
{
  ASSAY_PAGE_CLASS (assay_overview_page_parent_class)->build (page);
  gtk_widget_set_layout_manager (ASSAY_OVERVIEW_PAGE (page)->body,
                                 gtk_custom_layout_new (NULL, measure_body, allocate_body));
}

/* The bars belong to the headline. The page's chart, to zoom or to export, is the one below. */
static AssayScene *
lay_out_bars (AssayOverviewPage *self)
{
  AssayCanvas canvas = assay_chart_view_get_canvas (self->chart);

  canvas.width = gtk_widget_get_width (GTK_WIDGET (self->activities));
  canvas.height = gtk_widget_get_height (GTK_WIDGET (self->activities));
  return self->bars != NULL ? assay_chart_lay_out (self->bars, &canvas) : NULL;
}

static void
draw_bars (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  g_autoptr (AssayScene) scene = lay_out_bars (self);

  if (scene != NULL)
    assay_scene_paint (scene, cr);
}

static gboolean
on_bars_tooltip (AssayOverviewPage *self, int x, int y, gboolean by_keys, GtkTooltip *tooltip)
{
  g_autoptr (AssayScene) scene = lay_out_bars (self);
  const AssayHotspot *part = scene != NULL ? assay_scene_find_hotspot (scene, x, y) : NULL;

  if (part != NULL)
    gtk_tooltip_set_text (tooltip, part->tooltip);
  return part != NULL;
}

static void
show_bars (AssayOverviewPage *self, AssayChart *bars)
{
  g_set_object (&self->bars, bars);
  gtk_drawing_area_set_content_height (self->activities,
                                       bars != NULL ? assay_chart_get_shape (bars)->height : 0);
  gtk_drawing_area_set_draw_func (self->activities, draw_bars, self, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->activities), bars != NULL);
}

static gboolean
run_activities (AssayWork *work, GError **error)
{
  g_autoptr (AssayActivities) activities = assay_activities_new (work->views[0], NULL, NULL);

  (void) assay_work_hold (work, output, assay_overview_list_efficiencies (work->views[0]),
                          g_array_unref);
  if (activities != NULL)
    work->summary = assay_activities_describe (activities);
  if (activities != NULL && assay_activities_deserve_bar (activities))
    work->chart = assay_activity_chart_new (activities, TRUE);
  return TRUE;
}

static void
show_activities (gpointer owner, AssayWork *work, const GError *error)
{
  AssayOverviewPage *self = owner;

  show_figures (self, self->efficiencies, work->output);
  assay_label_show (self->headline, work->summary);
  assay_label_keep_end_together (self->headline);
  show_bars (self, work->chart);
}

static void
assay_overview_page_refresh (AssayPage *page)
{
  AssayOverviewPage *self = ASSAY_OVERVIEW_PAGE (page);
  AssayWork chart = assay_page_make_work (self), activities = assay_page_make_work (self);

  assay_speed_entry_set_document (self->speed, assay_page_get_document (self, 0));
  assay_page_start (self, run_chart, show_chart, &chart);
  assay_page_start (self, run_activities, show_activities, &activities);
  assay_page_set_documents (ASSAY_PAGE (self->findings), assay_page_get_document (self, 0), NULL);
}

static void
assay_overview_page_clear (AssayPage *page)
{
  AssayOverviewPage *self = ASSAY_OVERVIEW_PAGE (page);

  assay_speed_entry_set_document (self->speed, NULL);
  show_figures (self, self->sizes, NULL);
  show_figures (self, self->efficiencies, NULL);
  assay_label_show (self->headline, NULL);
  show_bars (self, NULL);
}

static void
on_diagnosed (AssayOverviewPage *self)
{
  guint count = assay_finding_list_count (self->findings);
  g_autofree char *label =
      count > 2
          ? assay_text_format (assay_ngettext ("All %'u Finding", "All %'u Findings", count), count)
          : g_strdup (count == 2 ? _ ("Both Findings") : _ ("Details"));

  gtk_button_set_label (self->all_findings, label);
  gtk_widget_set_visible (self->rule_problem,
                          assay_finding_list_get_diagnosis (self->findings) != NULL
                              && assay_rule_book_get_problems (
                                     assay_session_get_rule_book (assay_page_get_session (self)))
                                     != NULL);
}

static void
show_phase (AssayPage *self, guint index)
{
  const GArray *phases =
      assay_trace_get_phases (assay_view_get_trial (assay_page_get_view (self, 0)));
  AssayEvidence evidence = { ASSAY_EVIDENCE_COUNTERS, .event = -1 };

  /* A recording may have grown since it was drawn. */
  if (index < phases->len)
    {
      evidence.from = g_array_index (phases, AssayPhase, index).stretch.from;
      evidence.to = g_array_index (phases, AssayPhase, index).stretch.to;
    }
  assay_show_evidence (self, &evidence);
}

static void
on_chart_activated (AssayPage *self, guint side, guint key)
{
  AssayTrial *trial = assay_view_get_trial (assay_page_get_view (self, 0));
  const AssayProfile *profile = assay_trial_get_profile (trial);

  if (profile == NULL)
    show_phase (self, key);
  else if (assay_trial_is_sampled (trial) && key < profile->events->len
           && assay_profile_event (profile, key)->function->file != NULL)
    assay_show_source (self, key);
  else
    assay_show_evidence (self, &(AssayEvidence){ ASSAY_EVIDENCE_EVENTS, .event = (int) key });
}

static void
assay_overview_page_finalize (GObject *object)
{
  g_clear_object (&ASSAY_OVERVIEW_PAGE (object)->bars);
  G_OBJECT_CLASS (assay_overview_page_parent_class)->finalize (object);
}

static void
assay_overview_page_class_init (AssayOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_overview_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_overview_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_overview_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_overview_page_clear;
  g_type_ensure (ASSAY_TYPE_FINDING_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/overview-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, sizes);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, efficiencies);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, speed);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, headline);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, activities);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, body);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, findings_bar);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, all_findings);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, rule_problem);
  gtk_widget_class_bind_template_child (widget_class, AssayOverviewPage, findings);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_diagnosed);
  gtk_widget_class_bind_template_callback (widget_class, on_bars_tooltip);
}

static void
assay_overview_page_init (AssayOverviewPage *self)
{
  assay_page_set_scope (self, NULL, ASSAY_PAGE_IGNORES_TIME | ASSAY_PAGE_WARNS_OF_SPEED);
}
