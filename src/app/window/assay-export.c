#include "assay-export.h"

#include <glib/gi18n-lib.h>

#include "assay-choosers.h"
#include "assay-convert.h"
#include "assay-dialogs.h"
#include "assay-input-files.h"
#include "assay-job.h"
#include "assay-otf-regroup.h"
#include "assay-report-contents.h"
#include "assay-report-studies.h"
#include "assay-result-page.h"
#include "assay-table-writer.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

/* Pixels of a PNG to a pixel of the screen, unless the user asks for another size. */
#define PNG_DETAIL 2
#define ONE_COLUMN_MILLIMETRES 85
#define TWO_COLUMNS_MILLIMETRES 175

typedef struct
{
  AssayImageFormat format;
  /* In pixels, or else on paper, or else as on screen. */
  int width, height;
  double millimetres;
} ChartChoice;

/* An image, a table with its rows, a trace with its new groups, a profile to convert, a study, or
 * a request whose parts it owns. */
typedef struct
{
  char *path;
  AssayImage *image;
  AssayTable *table;
  GArray *rows;
  AssayTrial *trace;
  AssayGroupingRule *grouping;
  AssayResult *study;
  AssayReportRequest request;
  /* With these, the request has the profile and its metric. */
  GPtrArray *remarks;
} Export;

static gboolean
write_export (gpointer state, GCancellable *cancellable, GError **error)
{
  const Export *export = state;
  g_autoptr (AssayReport) report = NULL;

  if (!assay_check_output (export->path, error))
    return FALSE;
  if (export->image != NULL)
    return assay_image_save (export->image, export->path, NULL, error);
  if (export->table != NULL)
    return assay_table_save (export->table, export->rows, ASSAY_TABLE_CSV, export->path, NULL,
                             error);
  if (export->trace != NULL)
    return assay_otf_save_regrouped (export->trace, export->grouping, export->path, NULL, error);
  if (export->remarks != NULL)
    return assay_convert (export->request.views[0], export->request.metric, ASSAY_KIND_AUTOMATIC,
                          export->path, export->remarks, NULL, error);
  report = export->study != NULL ? assay_report_compose_study (export->study, error)
                                 : assay_report_compose (&export->request, error);
  return report != NULL && assay_report_save (report, export->path, NULL, error);
}

static void
clear_export (gpointer state)
{
  Export *export = state;

  g_free (export->path);
  g_clear_pointer (&export->image, assay_image_free);
  g_clear_object (&export->table);
  g_clear_pointer (&export->rows, g_array_unref);
  g_clear_object (&export->trace);
  g_clear_pointer (&export->grouping, assay_grouping_rule_unref);
  g_clear_pointer (&export->study, assay_result_unref);
  g_clear_object (&export->request.views[0]);
  g_clear_object (&export->request.views[1]);
  g_clear_pointer (&export->request.rules, assay_rule_set_unref);
  g_free ((char *) export->request.metric);
  g_clear_pointer (&export->remarks, g_ptr_array_unref);
}

static void
finish_export (gpointer window, gpointer state, const GError *error)
{
  const Export *export = state;
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *done = g_strdup_printf (_ ("Exported %s"), name);

  if (error != NULL)
    assay_show_error (window, _ ("Could Not Export"), error->message);
  else if (export->remarks != NULL && export->remarks->len > 0)
    assay_show_remarks (window, done, export->remarks);
  else
    assay_notify (window, done);
}

static void
start_export (AssayWindow *window, Export export)
{
  static const AssayJobKind kind = { write_export, finish_export, clear_export, sizeof (Export) };

  assay_job_queue (&kind, window, &export);
}

static AssayImage *
lay_out (AssayChartView *view, ChartChoice choice)
{
  AssayChart *chart = assay_chart_view_get_chart (view);
  AssayCanvas canvas = assay_chart_view_get_canvas (view);
  int detail = choice.format == ASSAY_IMAGE_PNG ? PNG_DETAIL : 1;

  canvas.dark = FALSE;
  if (choice.millimetres > 0)
    return assay_image_new_for_print (chart, &canvas, choice.format, choice.millimetres);
  return assay_image_new (chart, &canvas, choice.format,
                          choice.width > 0 ? choice.width : detail * (int) canvas.width,
                          choice.height > 0 ? choice.height : detail * (int) canvas.height);
}

static void
export_chart (AssayWindow *window, const char *path, ChartChoice choice)
{
  AssayChartView *view = assay_window_get_chart_view (window);
  g_autoptr (GError) error = NULL;

  if (view == NULL)
    return;
  if (assay_image_format_from_path (path, &choice.format, &error))
    start_export (window, (Export){ g_strdup (path), lay_out (view, choice) });
  else
    assay_show_error (GTK_WINDOW (window), _ ("Could Not Export"), error->message);
}

void
assay_export_chart (AssayWindow *window, const char *path)
{
  export_chart (window, path, (ChartChoice){ 0 });
}

void
assay_export_table (AssayWindow *window, const char *path)
{
  AssayTableView *view = assay_window_get_table_view (window);

  if (view != NULL)
    start_export (window,
                  (Export){ g_strdup (path), NULL, g_object_ref (assay_table_view_get_table (view)),
                            g_array_ref (assay_table_view_get_rows (view)) });
}

/* NULL unless the page that is shown is of a study. */
static AssayResultPage *
get_study_page (AssayWindow *window)
{
  gpointer page = assay_window_get_shown_page (window);

  return ASSAY_IS_RESULT_PAGE (page)
                 && assay_analysis_has_study_report (assay_result_page_get_analysis (page))
             ? page
             : NULL;
}

static void
export_study (AssayWindow *window, const char *path)
{
  g_autoptr (GError) error = NULL;
  AssayResult *study = assay_result_page_ask (get_study_page (window), &error);

  if (study != NULL)
    start_export (window, (Export){ g_strdup (path), .study = study });
  else
    assay_show_error (GTK_WINDOW (window), _ ("Could Not Export"), error->message);
}

void
assay_export_report (AssayWindow *window, const char *path)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  Export export = { 0 };

  if (document == NULL)
    return;
  if (get_study_page (window) != NULL)
    {
      export_study (window, path);
      return;
    }
  export.path = g_strdup (path);
  assay_window_take_reported_views (window, export.request.views);
  export.request.rules = assay_rule_set_ref (
      assay_rule_book_get_rules (assay_session_get_rule_book (assay_window_get_session (window))));
  export.request.metric = g_strdup (assay_document_get_state (document)->query.metric);
  export.request.is_weak = assay_document_get_state (document)->is_weak;
  start_export (window, export);
}

static char *
suggest_name (AssayWindow *window, const char *topic, const char *ending)
{
  AssayDocument *document = assay_session_get_current (assay_window_get_session (window));
  g_autofree char *stem = g_strdup (assay_trial_get_name (assay_document_get_trial (document)));
  char *dot = strrchr (stem, '.');

  if (dot != NULL && dot > stem)
    *dot = '\0';
  return g_strconcat (stem, "-", topic, ending, NULL);
}

/* The chooser has not asked about replacing a file that has the ending, so such a file stays. */
static char *
add_ending (const char *path, const char *ending)
{
  g_autofree char *with_ending = g_strconcat (path, ending, NULL);

  return g_strdup (g_file_test (with_ending, G_FILE_TEST_EXISTS) ? path : with_ending);
}

static void
on_chart_path_chosen (GtkWindow *window, const char *path, gpointer data)
{
  const ChartChoice *choice = data;
  g_autofree char *with_ending = add_ending (path, assay_image_format_get_ending (choice->format));
  AssayImageFormat typed;

  export_chart (ASSAY_WINDOW (window),
                assay_image_format_from_path (path, &typed, NULL) ? path : with_ending, *choice);
}

static void
ask_chart_path (AssayWindow *window, ChartChoice choice)
{
  g_autofree char *name = suggest_name (window, assay_window_get_page (window),
                                        assay_image_format_get_ending (choice.format));

  assay_choose_output (GTK_WINDOW (window), _ ("Export Chart"), name, on_chart_path_chosen,
                       g_memdup2 (&choice, sizeof choice));
}

static int
read_pixels (GtkWindow *dialog, const char *id)
{
  GtkSpinButton *button = g_object_get_data (G_OBJECT (dialog), id);

  gtk_spin_button_update (button);
  return gtk_spin_button_get_value_as_int (button);
}

static void
on_size_chosen (GtkWindow *dialog, const char *response, AssayWindow *window)
{
  if (assay_window_get_chart_view (window) != NULL)
    ask_chart_path (window, (ChartChoice){ ASSAY_IMAGE_PNG, read_pixels (dialog, "width"),
                                           read_pixels (dialog, "height") });
}

static void
offer_pixels (GtkBuilder *builder, GObject *dialog, const char *id, double on_screen)
{
  GtkSpinButton *button = GTK_SPIN_BUTTON (gtk_builder_get_object (builder, id));

  gtk_spin_button_set_range (button, ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE);
  gtk_spin_button_set_value (button, PNG_DETAIL * on_screen);
  g_object_set_data (dialog, id, button);
  /* The spin button keeps Return to itself. */
  g_object_set (gtk_editable_get_delegate (GTK_EDITABLE (button)), "activates-default", TRUE, NULL);
}

static void
ask_size (AssayWindow *window)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ASSAY_UI ("window/png-dialog"));
  GObject *dialog = gtk_builder_get_object (builder, "dialog");
  AssayCanvas canvas = assay_chart_view_get_canvas (assay_window_get_chart_view (window));

  offer_pixels (builder, dialog, "width", canvas.width);
  offer_pixels (builder, dialog, "height", canvas.height);
  g_signal_connect_object (dialog, "response::export", G_CALLBACK (on_size_chosen), window, 0);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
assay_ask_export_chart (AssayWindow *window, AssayImageFormat format)
{
  if (format == ASSAY_IMAGE_PNG)
    ask_size (window);
  else
    ask_chart_path (window, (ChartChoice){ format });
}

static void
on_columns_chosen (GtkWindow *dialog, const char *response, AssayWindow *window)
{
  double width = g_str_equal (response, "one") ? ONE_COLUMN_MILLIMETRES : TWO_COLUMNS_MILLIMETRES;

  if (!g_str_equal (response, "cancel") && assay_window_get_chart_view (window) != NULL)
    ask_chart_path (window, (ChartChoice){ ASSAY_IMAGE_PDF, .millimetres = width });
}

void
assay_ask_export_figure (AssayWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ASSAY_UI ("window/figure-dialog"));
  GObject *dialog = gtk_builder_get_object (builder, "dialog");

  g_signal_connect_object (dialog, "response", G_CALLBACK (on_columns_chosen), window, 0);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_table_path_chosen (GtkWindow *window, const char *path, gpointer data)
{
  assay_export_table (ASSAY_WINDOW (window), path);
}

void
assay_ask_export_table (AssayWindow *window)
{
  g_autofree char *name = suggest_name (window, assay_window_get_page (window), ".csv");

  assay_choose_output (GTK_WINDOW (window), _ ("Export Table"), name, on_table_path_chosen, NULL);
}

static void
on_report_path_chosen (GtkWindow *window, const char *path, gpointer ending)
{
  g_autofree char *with_ending = add_ending (path, ending);
  AssayReportFormat typed;

  assay_export_report (ASSAY_WINDOW (window),
                       assay_report_format_from_path (path, &typed, NULL) ? path : with_ending);
}

void
assay_ask_export_report (AssayWindow *window, const char *ending)
{
  char *with_dot = g_strconcat (".", ending, NULL);
  const char *page = assay_window_get_page (window);
  g_autofree char *name =
      get_study_page (window) != NULL
          ? g_strconcat (page, with_dot, NULL)
          : suggest_name (window, g_str_equal (page, "compare") ? "comparison" : "report",
                          with_dot);

  assay_choose_output (GTK_WINDOW (window), _ ("Export Report"), name, on_report_path_chosen,
                       with_dot);
}

void
assay_export_profile (AssayWindow *window, const char *path)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  g_autoptr (AssayMetric) shown = NULL;
  AssayView *view;

  if (document == NULL)
    return;
  view = assay_document_get_view (document);
  shown =
      assay_metric_find_additive (view, assay_document_get_state (document)->query.metric, NULL);
  start_export (
      window,
      (Export){ g_strdup (path), .request.views = { g_object_ref (view) },
                .request.metric = shown != NULL && shown->is_stored ? g_strdup (shown->name) : NULL,
                .remarks = g_ptr_array_new_with_free_func (g_free) });
}

static void
on_profile_path_chosen (GtkWindow *window, const char *path, gpointer ending)
{
  g_autofree char *with_ending = add_ending (path, ending);

  assay_export_profile (
      ASSAY_WINDOW (window),
      assay_convert_format_from_path (path, NULL) != ASSAY_CONVERT_NONE ? path : with_ending);
}

void
assay_ask_export_profile (AssayWindow *window, const char *ending)
{
  char *with_dot = g_strconcat (".", ending, NULL);
  g_autofree char *name = suggest_name (window, "profile", with_dot);

  assay_choose_output (GTK_WINDOW (window), _ ("Export Profile"), name, on_profile_path_chosen,
                       with_dot);
}

void
assay_export_regrouped (AssayWindow *window, const char *path)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  AssayGroupingRule *rule;

  if (document == NULL)
    return;
  rule = assay_view_get_grouping (assay_document_get_view (document));
  start_export (
      window,
      (Export){ g_strdup (path), .trace = g_object_ref (assay_document_get_trial (document)),
                .grouping = rule != NULL
                                ? assay_grouping_rule_ref (rule)
                                : assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER,
                                                           ASSAY_USUAL_THRESHOLD, NULL, NULL) });
}

static void
on_trace_path_chosen (GtkWindow *window, const char *path, gpointer data)
{
  assay_export_regrouped (ASSAY_WINDOW (window), path);
}

void
assay_ask_export_regrouped (AssayWindow *window)
{
  g_autofree char *path = assay_otf_name_regrouped (
      assay_document_get_trial (assay_window_get_leading_document (window)));
  g_autofree char *name = g_filename_display_basename (path);

  assay_choose_output (GTK_WINDOW (window), _ ("Save Regrouped Trace"), name, on_trace_path_chosen,
                       NULL);
}

static GdkContentProvider *
provide (AssayChartView *view, AssayImageFormat format, const char *mime_type, GError **error)
{
  g_autoptr (AssayImage) image = lay_out (view, (ChartChoice){ format });
  g_autoptr (GBytes) bytes = assay_image_render (image, error);

  return bytes != NULL ? gdk_content_provider_new_for_bytes (mime_type, bytes) : NULL;
}

void
assay_copy_chart (AssayWindow *window)
{
  AssayChartView *view = assay_window_get_chart_view (window);
  g_autoptr (GError) error = NULL;
  GdkContentProvider *png = provide (view, ASSAY_IMAGE_PNG, "image/png", &error);
  g_autoptr (GdkContentProvider) both = NULL;

  if (png == NULL)
    {
      assay_show_error (GTK_WINDOW (window), _ ("Could Not Copy"), error->message);
      return;
    }
  both = gdk_content_provider_new_union (
      (GdkContentProvider *[]){ png, provide (view, ASSAY_IMAGE_SVG, "image/svg+xml", NULL) }, 2);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (window)), both);
  assay_notify (window, _ ("Copied the chart"));
}
