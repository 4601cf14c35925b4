#include "assay-finding-list.h"

#include <glib/gi18n-lib.h>

#include "assay-evidence-links.h"
#include "assay-finding-texts.h"
#include "assay-team.h"
#include "assay-text.h"
#include "assay-thread-list.h"
#include "assay-thread-sides.h"
#include "assay-widgets.h"

/* A brief list has this many headings before it has any message. */
#define N_FOREMOST 3
#define MAX_BRIEF_ROWS 8
/* Each row is a dozen widgets. */
#define MAX_ROWS 50

struct _AssayFindingList
{
  AssayPage parent_instance;

  GtkListBox *list;
  GtkWidget *progress;
  GtkLabel *message;

  gboolean is_brief;
  AssayDiagnosis *diagnosis;
  GPtrArray *findings;

  /* The room that a brief list has; 0 until that is known. */
  int width, height;
  guint fitting;
};

G_DEFINE_FINAL_TYPE (AssayFindingList, assay_finding_list, ASSAY_TYPE_PAGE)

static guint diagnosed_signal;

/* Takes @text. */
static GtkLabel *
fill_label (GtkBuilder *builder, const char *id, char *text)
{
  GtkLabel *label = GTK_LABEL (gtk_builder_get_object (builder, id));
  g_autofree char *shown = assay_shorten_long_text (text);

  assay_label_show (label, *shown != '\0' ? shown : NULL);
  g_free (text);
  return label;
}

static void
offer_comparison (AssayFindingList *self, GtkWidget *button, const AssayEvidence *evidence)
{
  AssayView *view = assay_page_get_view (self, 0);
  g_autoptr (GArray) threads = !self->is_brief && assay_page_count_sides (self) == 1
                                   ? assay_list_blamed_threads (view, evidence)
                                   : NULL;
  g_autoptr (AssayView) blamed =
      threads != NULL
          ? assay_view_with_threads (view, (const guint *) threads->data, threads->len, NULL)
          : NULL;
  g_autofree char *list = NULL;
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;

  if (blamed == NULL || threads->len >= assay_view_count_threads (view))
    return;
  list = assay_list_numbers (threads);
  name = assay_view_name_threads (blamed);
  /* Translators: %s is “rank 3” or “threads 0-3”. */
  label = g_strdup_printf (_ ("Compare %s with the others"), name);
  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", list);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.compare-threads");
  gtk_widget_set_visible (button, TRUE);
}

static void
add_row (AssayFindingList *self, const AssayFinding *finding)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ASSAY_UI ("pages/finding-row"));
  GObject *row = gtk_builder_get_object (builder, "row");
  g_autofree char *rule = g_strdup_printf (_ ("From the rule “%s”"), finding->rule);
  char *text = assay_finding_format_message (finding);
  GtkLabel *heading = fill_label (builder, "heading", assay_finding_make_heading (finding));
  GtkLabel *message =
      fill_label (builder, "message", self->is_brief ? g_strdelimit (text, "\n", ' ') : text);

  fill_label (builder, "stake", assay_finding_describe_stake (finding));
  g_object_set_data (row, "message", message);
  g_object_set_data (row, "advice",
                     fill_label (builder, "advice", assay_finding_format_advice (finding)));
  assay_widget_set_long_tooltip (GTK_WIDGET (heading),
                                 self->is_brief ? gtk_label_get_text (message) : rule);
  offer_comparison (self, GTK_WIDGET (gtk_builder_get_object (builder, "compare")),
                    &finding->evidence);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

/* Of the rows from @first up to @end: the label with this id where it has a text, or for NULL the
 * row. */
static void
list_parts (AssayFindingList *self, const char *id, int first, int end, GPtrArray *parts)
{
  GtkListBoxRow *row;

  for (int i = first; i < end && (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    {
      gpointer part = id != NULL ? g_object_get_data (G_OBJECT (row), id) : row;

      if (id == NULL || *gtk_label_get_text (part) != '\0')
        g_ptr_array_add (parts, part);
    }
}

static int
measure_height (AssayFindingList *self)
{
  int height;

  gtk_widget_measure (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, self->width, &height, NULL, NULL,
                      NULL);
  return height;
}

/* Leaves out whole parts, the least needed first, so that no sentence is cut. */
static void
fit (AssayFindingList *self)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  if (self->width == 0 || self->findings == NULL)
    return;
  list_parts (self, NULL, 1, N_FOREMOST, parts);
  list_parts (self, "message", 0, N_FOREMOST, parts);
  list_parts (self, NULL, N_FOREMOST, MAX_BRIEF_ROWS, parts);
  list_parts (self, "message", N_FOREMOST, MAX_BRIEF_ROWS, parts);
  list_parts (self, "advice", 0, MAX_BRIEF_ROWS, parts);
  for (guint i = 0; i < parts->len; i++)
    gtk_widget_set_visible (parts->pdata[i], TRUE);
  for (guint i = parts->len; i-- > 0 && measure_height (self) > self->height;)
    gtk_widget_set_visible (parts->pdata[i], FALSE);
}

static gboolean
on_idle (gpointer self)
{
  ASSAY_FINDING_LIST (self)->fitting = 0;
  fit (self);
  return G_SOURCE_REMOVE;
}

void
assay_finding_list_fit (AssayFindingList *self, int width, int height)
{
  if (width == self->width && height == self->height)
    return;
  self->width = width;
  self->height = height;
  /* Widgets must not come and go while they are being placed. */
  if (self->fitting == 0)
    self->fitting = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_idle, self, NULL);
}

static void
forget_diagnosis (AssayFindingList *self)
{
  g_clear_pointer (&self->diagnosis, assay_diagnosis_unref);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  assay_list_box_clear (self->list);
  gtk_widget_set_visible (GTK_WIDGET (self->list), FALSE);
  assay_label_show (self->message, NULL);
}

static void
list_findings (AssayFindingList *self)
{
  guint n_listed = MIN (self->findings->len, self->is_brief ? MAX_BRIEF_ROWS : MAX_ROWS);
  guint n_more = self->findings->len - n_listed;
  g_autofree char *rest = assay_text_format (
      assay_ngettext ("%'u more finding is not listed. assay-cli diagnose prints all.",
                      "%'u more findings are not listed. assay-cli diagnose prints all.", n_more),
      n_more);

  for (guint i = 0; i < n_listed; i++)
    add_row (self, self->findings->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self->list), n_listed > 0);
  if (n_listed == 0)
    assay_label_show (self->message, assay_diagnosis_describe_no_findings (self->diagnosis));
  else if (n_more > 0 && !self->is_brief)
    assay_label_show (self->message, rest);
  fit (self);
}

static gboolean
run_work (AssayWork *work, GError **error)
{
  g_autoptr (AssayView) first = assay_view_with_weak_scaling (work->views[0], work->choice);

  return assay_work_hold (work, output, assay_diagnose (work->input, first, work->views[1], error),
                          assay_diagnosis_unref);
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayFindingList *self = owner;

  gtk_widget_set_visible (self->progress, FALSE);
  forget_diagnosis (self);
  if (error != NULL)
    {
      assay_label_show (self->message, error->message);
    }
  else
    {
      self->diagnosis = assay_diagnosis_ref (work->output);
      self->findings = assay_diagnosis_select (work->output, work->views[1] != NULL);
      list_findings (self);
    }
  g_signal_emit (self, diagnosed_signal, 0);
}

static void
assay_finding_list_refresh (AssayPage *page)
{
  AssayFindingList *self = ASSAY_FINDING_LIST (page);
  AssayWork work = { .input = assay_rule_set_ref (
                         assay_rule_book_get_rules (assay_page_use_rules (self))),
                     .free_input = (GDestroyNotify) assay_rule_set_unref,
                     .choice = assay_page_get_state (self, 0)->is_weak };

  assay_document_leave_evidence (assay_page_get_document (self, 0));
  assay_page_take_views (self, work.views);
  gtk_widget_set_visible (self->progress, self->diagnosis == NULL);
  assay_page_start (self, run_work, show_work, &work);
}

static void
assay_finding_list_clear (AssayPage *page)
{
  AssayFindingList *self = ASSAY_FINDING_LIST (page);

  gtk_widget_set_visible (self->progress, FALSE);
  forget_diagnosis (self);
  g_signal_emit (self, diagnosed_signal, 0);
}

static void
on_row_activated (AssayFindingList *self, GtkListBoxRow *row)
{
  /* Showing the evidence can replace the diagnosis. */
  AssayDiagnosis *held = assay_diagnosis_ref (self->diagnosis);
  const AssayFinding *finding = self->findings->pdata[gtk_list_box_row_get_index (row)];

  assay_show_evidence (ASSAY_PAGE (self), &finding->evidence);
  assay_diagnosis_unref (held);
}

const AssayDiagnosis *
assay_finding_list_get_diagnosis (AssayFindingList *self)
{
  return self->diagnosis;
}

guint
assay_finding_list_count (AssayFindingList *self)
{
  return self->findings != NULL ? self->findings->len : 0;
}

static void
assay_finding_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ASSAY_FINDING_LIST (object)->is_brief = g_value_get_boolean (value);
}

static void
assay_finding_list_dispose (GObject *object)
{
  g_clear_handle_id (&ASSAY_FINDING_LIST (object)->fitting, g_source_remove);
  G_OBJECT_CLASS (assay_finding_list_parent_class)->dispose (object);
}

static void
assay_finding_list_class_init (AssayFindingListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_finding_list_dispose;
  G_OBJECT_CLASS (klass)->set_property = assay_finding_list_set_property;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_finding_list_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_finding_list_clear;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("brief", NULL, NULL, FALSE, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  diagnosed_signal = g_signal_new ("diagnosed", ASSAY_TYPE_FINDING_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/finding-list"));
  gtk_widget_class_bind_template_child (widget_class, AssayFindingList, list);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingList, progress);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingList, message);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
assay_finding_list_init (AssayFindingList *self)
{
  assay_page_set_scope (self, NULL, ASSAY_PAGE_IGNORES_TIME);
}
