#include "assay-source-page.h"

#include <glib/gi18n-lib.h>

#include "assay-installation.h"
#include "assay-line-places.h"
#include "assay-metric-choice.h"
#include "assay-source-pane.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

/* More would leave no room for the text. */
#define MAX_OTHER_METRICS 3

struct _AssaySourcePage
{
  AssayPage parent_instance;

  AssayMetricChoice *metric;
  GtkLabel *function, *caption;
  AssaySourcePane *pane_a, *pane_b;
  AssayTableView *table;

  AssayLineRanking *ranking;
};

G_DEFINE_FINAL_TYPE (AssaySourcePage, assay_source_page, ASSAY_TYPE_PAGE)

/* The places to show, and then what was found there. */
typedef struct
{
  AssayLineRanking *ranking;
  GVariant *moves;
  AssayLinePlaces places;
  AssaySourceSheet sheets[2];
} Visit;

static void
free_visit (Visit *visit)
{
  assay_line_ranking_unref (visit->ranking);
  g_variant_unref (visit->moves);
  assay_source_sheet_clear (&visit->sheets[0]);
  assay_source_sheet_clear (&visit->sheets[1]);
  g_free (visit);
}

static char *
label_function (const Visit *visit, guint side)
{
  const AssayFunction *function = visit->places.sides[side].function;

  return function != NULL && function->event != ASSAY_NO_INDEX
             ? assay_shorten_long_text (assay_profile_get_event_label (
                 assay_view_get_profile (visit->ranking->sides[side]->view, NULL), function->event))
             : NULL;
}

static void
explain_lack (Visit *visit, guint side)
{
  const AssayFunction *function = visit->places.sides[side].function;
  AssaySourceSheet *sheet = &visit->sheets[side];
  g_autofree char *label = label_function (visit, side);

  sheet->heading = g_strdup (_ ("No Source"));
  if (label == NULL)
    sheet->explanation = g_strdup (visit->places.sides[1 - side].function != NULL
                                       ? _ ("This run measured nothing in the function.")
                                       : _ ("Nothing that is selected has a source line."));
  else if (function->purpose == ASSAY_PURPOSE_KERNEL || function->purpose == ASSAY_PURPOSE_UNSAMPLED
           || function->stated == ASSAY_PURPOSE_IDLE)
    sheet->explanation = g_strdup_printf (_ ("%s is not a function of the program."), label);
  else
    sheet->explanation = g_strdup_printf (
        _ ("The run does not say where %s is. If it is your own code, compile it with -g, and "
           "measure again."),
        label);
}

static void
fill_sheet (Visit *visit, guint side)
{
  const AssaySourceLine *place = &visit->places.sides[side];
  AssaySourceSheet *sheet = &visit->sheets[side];
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  sheet->recorded = g_strdup (place->file);
  sheet->line = place->number;
  sheet->margin = assay_line_ranking_annotate (
      visit->ranking, side, place->file, visit->ranking->sides[1] == NULL ? MAX_OTHER_METRICS : 0);
  sheet->file = assay_source_file_load (assay_view_get_trial (visit->ranking->sides[side]->view),
                                        place->file, visit->moves, &error);
  if (sheet->file != NULL)
    return;
  path = assay_shorten_long_text (place->file);
  sheet->heading = g_strdup (_ ("The Source Cannot Be Shown"));
  sheet->explanation = g_strdup_printf ("%s\n%s.", path, error->message);
}

/* The choice is a row of the ranking, or -1 for the views' events. */
static gboolean
run_visit (AssayWork *work, GError **error)
{
  Visit *visit = work->input;

  visit->places = work->choice >= 0 ? assay_line_places_of_row (visit->ranking, work->choice)
                                    : assay_line_places_of_events (visit->ranking, work->views);
  for (guint side = 0; side < 2 && visit->ranking->sides[side] != NULL; side++)
    (visit->places.sides[side].number > 0 ? fill_sheet : explain_lack) (visit, side);
  return TRUE;
}

/* A and B have one scale. */
static double
find_most (const Visit *visit, guint column)
{
  double most = 0;

  for (guint side = 0; side < 2; side++)
    {
      AssayTable *margin = visit->sheets[side].margin;

      for (gsize row = 0; margin != NULL && row < assay_table_get_n_rows (margin); row++)
        most = fmax (most, assay_table_get_number (margin, row, column));
    }
  return most;
}

static void
show_visit (gpointer owner, AssayWork *work, const GError *error)
{
  AssaySourcePage *self = owner;
  const Visit *visit = work->input;
  const double most[] = { find_most (visit, 0), find_most (visit, 1) };
  gboolean is_pair = visit->ranking->sides[1] != NULL;
  g_autofree char *label =
      label_function (visit, is_pair && visit->places.sides[0].function == NULL);

  gtk_label_set_text (self->function, label != NULL ? label : "");
  assay_source_pane_show (self->pane_a, &visit->sheets[0], is_pair ? _ ("A") : NULL, most);
  assay_source_pane_show (self->pane_b, &visit->sheets[1], _ ("B"), most);
  if (work->choice < 0)
    assay_table_view_select (self->table, visit->places.row, FALSE);
}

static void
start_visit (AssaySourcePage *self, int row)
{
  AssayWork work = assay_page_make_work (self);
  Visit visit = { assay_line_ranking_ref (self->ranking),
                  g_settings_get_value (assay_get_settings (), ASSAY_SOURCE_MOVES_KEY) };

  work.choice = row;
  (void) assay_work_hold (&work, input, g_memdup2 (&visit, sizeof visit), free_visit);
  assay_page_start (self, run_visit, show_visit, &work);
}

static void
on_row_selected (AssaySourcePage *self, guint row)
{
  const AssayLinePair *pair = &g_array_index (self->ranking->rows, AssayLinePair, row);

  for (guint side = 0; side < 2 && self->ranking->sides[side] != NULL; side++)
    assay_document_select_event (
        assay_page_get_document (self, side),
        pair->lines[side] >= 0
            ? (int) assay_lines_get (self->ranking->sides[side], pair->lines[side])->function->event
            : -1);
  start_visit (self, (int) row);
}

static gboolean
run_ranking (AssayWork *work, GError **error)
{
  AssayView **views = work->views;
  AssayLineRanking *ranking =
      work->query.metric != NULL
          ? assay_line_ranking_new (views[0], views[1], work->query.metric, NULL, NULL)
          : NULL;

  /* B may lack the metric that was chosen for A. */
  if (ranking == NULL)
    ranking = assay_line_ranking_new (views[0], views[1], NULL, NULL, error);
  if (!assay_work_hold (work, output, ranking, assay_line_ranking_unref))
    return FALSE;
  work->table = assay_line_ranking_to_table (ranking, 0);
  return TRUE;
}

static void
assay_source_page_clear (AssayPage *page)
{
  AssaySourcePage *self = ASSAY_SOURCE_PAGE (page);

  g_clear_pointer (&self->ranking, assay_line_ranking_unref);
  gtk_label_set_text (self->function, "");
  gtk_label_set_text (self->caption, "");
  assay_source_pane_show (self->pane_a, &(AssaySourceSheet){ 0 }, NULL, NULL);
  assay_source_pane_show (self->pane_b, &(AssaySourceSheet){ 0 }, NULL, NULL);
}

static void
show_ranking (gpointer owner, AssayWork *work, const GError *error)
{
  AssaySourcePage *self = owner;

  gtk_widget_set_visible (GTK_WIDGET (self->pane_b), work->views[1] != NULL);
  if (error != NULL)
    {
      assay_page_clear (owner);
      assay_source_pane_show (self->pane_a, &(AssaySourceSheet){ .explanation = error->message },
                              NULL, NULL);
      return;
    }
  g_clear_pointer (&self->ranking, assay_line_ranking_unref);
  self->ranking = assay_line_ranking_ref (work->output);
  assay_metric_choice_offer (self->metric, work->views[0], work->views[1],
                             self->ranking->metrics[0]->name);
  gtk_label_set_text (self->caption, assay_table_get_caption (work->table)->subtitle);
  assay_table_view_set_table (self->table, work->table, _ ("No line has any of this"));
  start_visit (self, -1);
}

static void
assay_source_page_refresh (AssayPage *page)
{
  AssayWork work = assay_page_make_work (page);

  assay_page_start (page, run_ranking, show_ranking, &work);
}

static void
on_metric_chosen (AssaySourcePage *self, const char *metric)
{
  assay_document_show_metric (assay_page_get_document (self, 0), metric);
}

static void
assay_source_page_build (AssayPage *page)
{
  g_type_ensure (ASSAY_TYPE_SOURCE_PANE);
  ASSAY_PAGE_CLASS (assay_source_page_parent_class)->build (page);
  g_signal_connect_object (assay_get_settings (), "changed::" ASSAY_SOURCE_MOVES_KEY,
                           G_CALLBACK (assay_page_refresh), page, G_CONNECT_SWAPPED);
}

static void
assay_source_page_class_init (AssaySourcePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_source_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_source_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_source_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/source-page"));
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, metric);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, function);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, caption);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, pane_a);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, pane_b);
  gtk_widget_class_bind_template_child (widget_class, AssaySourcePage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
assay_source_page_init (AssaySourcePage *self)
{
  assay_page_set_scope (self, assay_view_check_lines, 0);
}
