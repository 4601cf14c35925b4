#include "assay-result-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-panel.h"
#include "assay-parameter-bar.h"
#include "assay-shared-parameters.h"
#include "assay-study.h"
#include "assay-text.h"
#include "assay-unread-runs.h"
#include "assay-widgets.h"

typedef struct
{
  const AssayAnalysis *analysis;
  GtkLabel *summary;
  AssayParameterBar *controls;
  AssayPanel *panel;
  /* The trials of the series, for an analysis that takes one. */
  GPtrArray *series;
} AssayResultPagePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (AssayResultPage, assay_result_page, ASSAY_TYPE_PAGE)

static AssayResultPagePrivate *
get_private (gpointer self)
{
  return assay_result_page_get_instance_private (self);
}

static const AssayParameter *
find_parameter (gpointer self, const char *name)
{
  return assay_analysis_find_parameter (get_private (self)->analysis, name);
}

void
assay_result_page_set_analysis (gpointer self, const AssayAnalysis *analysis)
{
  gboolean is_of_runs = analysis->takes == ASSAY_TAKES_RUNS;

  get_private (self)->analysis = analysis;
  assay_page_set_scope (
      self, analysis->applies,
      (!is_of_runs && find_parameter (self, "from") != NULL ? 0 : ASSAY_PAGE_IGNORES_TIME)
          | (!is_of_runs && find_parameter (self, "threads") != NULL ? 0
                                                                     : ASSAY_PAGE_IGNORES_THREADS));
}

void
assay_result_page_set_value (gpointer self, AssayValues *values, const char *name, double number)
{
  assay_values_set (values, find_parameter (self, name), number, NULL);
}

void
assay_result_page_set_text (gpointer self, AssayValues *values, const char *name, const char *text)
{
  if (text != NULL)
    assay_values_parse (values, find_parameter (self, name), text, NULL);
}

void
assay_result_page_open_run (gpointer self, const char *location)
{
  AssaySession *session = assay_page_get_session (self);
  AssayDocument *document = assay_session_open (session, location);

  gtk_widget_activate_action (self, "win.page", "s", "overview");
  assay_session_select (session, document);
}

GtkWidget *
assay_result_page_new (const AssayAnalysis *analysis)
{
  GtkWidget *self = g_object_new (ASSAY_TYPE_RESULT_PAGE, NULL);

  assay_result_page_set_analysis (self, analysis);
  return self;
}

/* NULL without warnings. The table and the chart may each have given the same one. */
static char *
join_warnings (AssayResult *result)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  assay_result_warn (result, result->objection != NULL ? result->objection->message : NULL);
  for (guint i = 0; i < result->warnings->len; i++)
    {
      g_autofree char *line = assay_text_printable (result->warnings->pdata[i]);

      if (!g_ptr_array_find_with_equal_func (lines, line, g_str_equal, NULL))
        g_ptr_array_add (lines, g_steal_pointer (&line));
    }
  return lines->len > 0 ? g_strjoinv ("\n", (GStrv) lines->pdata) : NULL;
}

static gboolean
run_result (AssayWork *work, GError **error)
{
  AssayResult *result = work->input;
  GCancellable *cancellable = g_cancellable_get_current ();
  gboolean has_table = result->analysis->table.make != NULL;
  g_autoptr (GError) of_chart = NULL;

  if (!assay_result_run (result, cancellable, error)
      || (has_table
          && (work->table = assay_result_make_table (result, cancellable, error)) == NULL))
    return FALSE;
  /* A table stands without its chart. */
  work->chart = assay_result_make_chart (result, cancellable, has_table ? &of_chart : error);
  if (of_chart != NULL && !g_error_matches (of_chart, ASSAY_ERROR, ASSAY_ERROR_MISSING))
    assay_result_warn (result, of_chart->message);
  /* The chart says that there is nothing. */
  if (work->chart != NULL && has_table && assay_table_get_n_rows (work->table) == 0)
    g_clear_object (&work->table);
  work->note = join_warnings (result);
  work->if_empty = _ ("There is nothing to list");
  return has_table || work->chart != NULL;
}

static void
show_summary (gpointer self, const char *text)
{
  if (get_private (self)->summary != NULL)
    assay_label_show (get_private (self)->summary, text);
}

static void
tell_subclass (gpointer self, AssayResult *result)
{
  if (ASSAY_RESULT_PAGE_GET_CLASS (self)->show != NULL)
    ASSAY_RESULT_PAGE_GET_CLASS (self)->show (self, result);
}

static void
show_result (gpointer self, AssayWork *work, const GError *error)
{
  AssayResult *result = work->input;

  if (error == NULL && result != NULL)
    work->summary = g_strdup (result->summary);
  if (work->table != NULL && ASSAY_RESULT_PAGE_GET_CLASS (self)->choose_columns != NULL)
    ASSAY_RESULT_PAGE_GET_CLASS (self)->choose_columns (self, work->table);
  show_summary (self, work->summary);
  assay_panel_show (get_private (self)->panel, work, error);
  tell_subclass (self, error == NULL ? result : NULL);
}

static gboolean
read_controls (AssayResultPage *self, AssayValues *values, GError **error)
{
  assay_parameter_bar_offer (get_private (self)->controls, assay_page_get_view (self, 0),
                             assay_page_get_view (self, 1));
  return assay_parameter_bar_read (get_private (self)->controls, values, error);
}

/* What no control sets. */
static void
add_event_and_rules (gpointer self, AssayValues *values)
{
  AssayView *view = assay_page_get_view (self, 0);

  if (find_parameter (self, "event") == &assay_event_parameter && assay_view_get_event (view) >= 0)
    assay_values_parse (values, &assay_event_parameter,
                        assay_profile_get_event_name (assay_view_get_profile (view, NULL),
                                                      assay_view_get_event (view)),
                        NULL);
  if (find_parameter (self, "rules") == &assay_rules_parameter)
    assay_values_set_rules (values, assay_rule_book_get_rules (assay_page_use_rules (self)));
}

static AssayView *
view_whole_run (AssayDocument *document)
{
  g_autoptr (AssayView) run = assay_view_of_run (assay_document_get_view (document), 0);
  g_autoptr (AssayView) at_any_time = assay_view_with_time_range (run, -INFINITY, INFINITY);

  return assay_view_with_threads (at_any_time, NULL, 0, NULL);
}

static void
add_study (AssaySession *session, GPtrArray *views)
{
  g_auto (AssayStudy) study = assay_session_get_study (session);

  for (guint i = 0; i < study.open->len; i++)
    g_ptr_array_add (views, view_whole_run (study.open->pdata[i]));
  for (guint i = 0; i < study.stored->len; i++)
    {
      const AssayLibraryEntry *entry = study.stored->pdata[i];
      g_autoptr (AssayView) unread = assay_view_new_unread (entry->location, entry->parts[2]);

      g_ptr_array_add (
          views, assay_view_with_definitions (unread, assay_session_get_definitions (session)));
    }
}

static GPtrArray *
list_views (gpointer self)
{
  const AssayAnalysis *analysis = get_private (self)->analysis;
  GPtrArray *views = g_ptr_array_new_with_free_func (g_object_unref);
  AssayView *sides[2];

  if (analysis->needs & ASSAY_NEEDS_ONLY_FIGURES)
    {
      add_study (assay_page_get_session (self), views);
      return views;
    }
  if (analysis->takes == ASSAY_TAKES_RUNS)
    {
      g_autoptr (GPtrArray) series = assay_session_list_series (assay_page_get_session (self));

      for (guint i = 0; i < series->len; i++)
        g_ptr_array_add (views, view_whole_run (series->pdata[i]));
      return views;
    }
  (analysis->takes_repeats ? assay_page_take_views : assay_page_take_first_runs) (self, sides);
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    g_ptr_array_add (views, sides[side]);
  return views;
}

const AssayAnalysis *
assay_result_page_get_analysis (AssayResultPage *self)
{
  return get_private (self)->analysis;
}

AssayResult *
assay_result_page_ask (AssayResultPage *self, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_CONTROLS);
  g_autoptr (GPtrArray) views = list_views (self);

  add_event_and_rules (self, values);
  if (!ASSAY_RESULT_PAGE_GET_CLASS (self)->read_controls (self, values, error))
    return NULL;
  return assay_result_new (get_private (self)->analysis, (AssayView **) views->pdata, views->len,
                           values);
}

static void
assay_result_page_refresh (AssayPage *page)
{
  g_autoptr (GError) error = NULL;
  AssayResult *result = assay_result_page_ask (ASSAY_RESULT_PAGE (page), &error);

  if (result != NULL)
    {
      AssayPanel *panel = get_private (page)->panel;

      /* That takes long where the library has no figures of them yet. */
      if (result->analysis->needs & ASSAY_NEEDS_ONLY_FIGURES
          && assay_table_view_get_table (assay_panel_get_table_view (panel)) == NULL)
        assay_panel_show_message (panel, _ ("Reading the runs…"));
      assay_page_start (
          page, run_result, show_result,
          &(AssayWork){ .input = result, .free_input = (GDestroyNotify) assay_result_unref });
      return;
    }
  assay_page_cancel (page, show_result);
  show_result (page, &(AssayWork){ 0 }, error);
}

/* The page's document is the first of the series. */
static void
follow_series (AssayPage *page, AssaySession *session)
{
  g_autoptr (GPtrArray) documents = assay_session_list_series (session);
  g_autoptr (GPtrArray) before = g_steal_pointer (&get_private (page)->series);
  GPtrArray *trials = get_private (page)->series = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean applies = documents->len > 0, is_same = before != NULL && before->len == documents->len;

  for (guint i = 0; i < documents->len; i++)
    {
      g_ptr_array_add (trials, g_object_ref (assay_document_get_trial (documents->pdata[i])));
      applies = applies && assay_page_applies (page, documents->pdata[i]);
      is_same = is_same && before->pdata[i] == trials->pdata[i];
    }
  if (is_same && applies == (assay_page_count_sides (page) > 0))
    {
      assay_page_refresh (page);
      return;
    }
  assay_page_set_documents (page, NULL, NULL);
  assay_page_set_documents (page, applies ? documents->pdata[0] : NULL, NULL);
}

static void
assay_result_page_follow (AssayPage *page, AssaySession *session)
{
  if (get_private (page)->analysis->takes == ASSAY_TAKES_RUNS)
    follow_series (page, session);
  else
    ASSAY_PAGE_CLASS (assay_result_page_parent_class)->follow (page, session);
}

static void
assay_result_page_build (AssayPage *page)
{
  AssayResultPagePrivate *priv = get_private (page);

  ASSAY_PAGE_CLASS (assay_result_page_parent_class)->build (page);
  priv->panel = assay_widget_find_shown (GTK_WIDGET (page), ASSAY_TYPE_PANEL);
  priv->summary = GTK_LABEL (
      gtk_widget_get_template_child (GTK_WIDGET (page), G_OBJECT_TYPE (page), "summary"));
  if (priv->controls != NULL)
    assay_parameter_bar_fill (priv->controls, priv->analysis);
}

static void
assay_result_page_clear (AssayPage *page)
{
  show_summary (page, NULL);
  tell_subclass (page, NULL);
}

static void
assay_result_page_finalize (GObject *object)
{
  g_clear_pointer (&get_private (object)->series, g_ptr_array_unref);
  G_OBJECT_CLASS (assay_result_page_parent_class)->finalize (object);
}

static void
assay_result_page_class_init (AssayResultPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_result_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_result_page_build;
  ASSAY_PAGE_CLASS (klass)->follow = assay_result_page_follow;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_result_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_result_page_clear;
  klass->read_controls = read_controls;
  g_type_ensure (ASSAY_TYPE_PARAMETER_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/result-page"));
  gtk_widget_class_bind_template_child_full (widget_class, "summary", FALSE, 0);
  gtk_widget_class_bind_template_child_private (widget_class, AssayResultPage, controls);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_result_page_init (AssayResultPage *self)
{
}
