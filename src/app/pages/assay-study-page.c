#include "assay-study-page.h"

#include "assay-scaling-page.h"
#include "assay-study.h"
#include "assay-trend-page.h"
#include "assay-trials-page.h"
#include "assay-widgets.h"

struct _AssayStudyPage
{
  AssayPage parent_instance;

  GtkStack *tabs;
  GtkLabel *title;
  AssayPage *trend_page, *trials_page, *scaling_page;

  /* Of the study that the choices on the tabs were made for. */
  char *experiment;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayStudyPage, assay_study_page, ASSAY_TYPE_PAGE)

static guint tab_changed_signal;

static void
update_tab (AssayPage *tab, AssayDocument *document)
{
  if (assay_page_get_document (tab, 0) == document)
    assay_page_refresh (tab);
  else
    assay_page_set_documents (tab, document, NULL);
}

static gboolean
shows_scaling (AssayStudyPage *self)
{
  return gtk_stack_get_visible_child (self->tabs) == GTK_WIDGET (self->scaling_page);
}

static void
assay_study_page_refresh (AssayPage *page)
{
  AssayStudyPage *self = ASSAY_STUDY_PAGE (page);
  g_auto (AssayStudy) study = assay_session_get_study (assay_page_get_session (self));
  g_autofree char *title = assay_study_describe (&study);
  gboolean has_series;

  if (g_strcmp0 (study.experiment, self->experiment) != 0 && assay_page_count_sides (self) > 0)
    {
      g_free (self->experiment);
      self->experiment = g_strdup (study.experiment);
      assay_trend_page_forget_choices (ASSAY_TREND_PAGE (self->trend_page));
      assay_trials_page_forget_choices (ASSAY_TRIALS_PAGE (self->trials_page));
    }
  gtk_label_set_text (self->title, title);
  update_tab (self->trend_page, assay_page_get_document (self, 0));
  update_tab (self->trials_page, assay_page_get_document (self, 0));
  assay_page_follow (self->scaling_page, assay_page_get_session (self));

  has_series = assay_page_count_sides (self->scaling_page) > 0;
  self->is_updating = TRUE;
  if (!has_series && shows_scaling (self))
    gtk_stack_set_visible_child (self->tabs, GTK_WIDGET (self->trend_page));
  gtk_stack_page_set_visible (gtk_stack_get_page (self->tabs, GTK_WIDGET (self->scaling_page)),
                              has_series || assay_entries_can_scale (study.stored));
  self->is_updating = FALSE;
}

static void
assay_study_page_follow (AssayPage *page, AssaySession *session)
{
  g_auto (AssayStudy) study = assay_session_get_study (session);

  assay_page_set_documents (
      page, study.stored->len + study.open->len > 0 ? assay_session_get_current (session) : NULL,
      NULL);
  if (ASSAY_STUDY_PAGE (page)->tabs != NULL)
    assay_study_page_refresh (page);
}

/* Unlike the other two, Scaling needs its runs open. */
static void
open_for_scaling (AssayStudyPage *self)
{
  g_auto (AssayStudy) study = assay_session_get_study (assay_page_get_session (self));
  g_autofree const char **names = g_new0 (const char *, study.stored->len + 1);

  for (guint i = 0; i < study.stored->len; i++)
    names[i] = ((const AssayLibraryEntry *) study.stored->pdata[i])->location;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.library-scaling", "^as", names);
}

static void
on_tab_changed (AssayStudyPage *self)
{
  /* The stack has its first tab before the template is bound. */
  if (self->tabs == NULL || assay_page_count_sides (self) == 0)
    return;
  /* It may be of other runs than the study. */
  gtk_widget_set_visible (GTK_WIDGET (self->title), !shows_scaling (self));
  if (!self->is_updating && shows_scaling (self)
      && assay_page_count_sides (self->scaling_page) == 0)
    open_for_scaling (self);
  g_signal_emit (self, tab_changed_signal, 0);
}

gboolean
assay_study_page_show_tab (AssayStudyPage *self, const char *name)
{
  GtkWidget *tab;

  if (assay_page_count_sides (self) == 0)
    return FALSE;
  assay_page_build (ASSAY_PAGE (self));
  tab = gtk_stack_get_child_by_name (self->tabs, name);
  if (tab != NULL && !gtk_widget_get_mapped (GTK_WIDGET (self)))
    assay_study_page_refresh (ASSAY_PAGE (self));
  if (tab == NULL || assay_page_count_sides (tab) == 0)
    return FALSE;
  gtk_stack_set_visible_child (self->tabs, tab);
  return TRUE;
}

const char *
assay_study_page_get_tab_name (AssayStudyPage *self)
{
  return self->tabs != NULL ? gtk_stack_get_visible_child_name (self->tabs) : "trend";
}

AssayPage *
assay_study_page_get_tab (AssayStudyPage *self)
{
  GtkWidget *tab = self->tabs != NULL ? gtk_stack_get_visible_child (self->tabs) : NULL;

  return tab != NULL && assay_page_count_sides (tab) > 0 ? ASSAY_PAGE (tab) : ASSAY_PAGE (self);
}

static void
assay_study_page_finalize (GObject *object)
{
  g_free (ASSAY_STUDY_PAGE (object)->experiment);
  G_OBJECT_CLASS (assay_study_page_parent_class)->finalize (object);
}

static void
assay_study_page_class_init (AssayStudyPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_study_page_finalize;
  ASSAY_PAGE_CLASS (klass)->follow = assay_study_page_follow;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_study_page_refresh;
  tab_changed_signal = g_signal_new ("tab-changed", ASSAY_TYPE_STUDY_PAGE, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (ASSAY_TYPE_SCALING_PAGE);
  g_type_ensure (ASSAY_TYPE_TREND_PAGE);
  g_type_ensure (ASSAY_TYPE_TRIALS_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/study-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayStudyPage, title);
  gtk_widget_class_bind_template_child (widget_class, AssayStudyPage, trend_page);
  gtk_widget_class_bind_template_child (widget_class, AssayStudyPage, trials_page);
  gtk_widget_class_bind_template_child (widget_class, AssayStudyPage, scaling_page);
  gtk_widget_class_bind_template_child (widget_class, AssayStudyPage, tabs);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
}

static void
assay_study_page_init (AssayStudyPage *self)
{
  assay_page_set_scope (self, NULL, ASSAY_PAGE_IGNORES_TIME | ASSAY_PAGE_IGNORES_THREADS);
}
