#include "assay-compare-page.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tree-page.h"
#include "assay-counters-page.h"
#include "assay-differences-page.h"
#include "assay-explanation-page.h"
#include "assay-explanation.h"
#include "assay-findings-page.h"
#include "assay-power-page.h"
#include "assay-result-page.h"
#include "assay-runs-popover.h"
#include "assay-runs.h"
#include "assay-side-choices.h"
#include "assay-source-page.h"
#include "assay-speed-entry.h"
#include "assay-strip-chart.h"
#include "assay-timeline-page.h"
#include "assay-waits-page.h"
#include "assay-widgets.h"

struct _AssayComparePage
{
  AssayPage parent_instance;

  GtkDropDown *choice_a, *choice_b;
  AssaySpeedEntry *speed_a, *speed_b;
  GtkWidget *tabs, *runs_button, *trials_button, *x_axis;
  GtkToggleButton *by_time, *by_work;
  AssayRunsPopover *runs;
  GtkStack *stack, *tab_stack;
  AssayPage *explanation, *rankings, *traces;
  AdwStatusPage *mismatch;

  /* The one that the last pair opened on. The user's choice holds among pairs of that kind. */
  AssayPage *first_tab;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayComparePage, assay_compare_page, ASSAY_TYPE_PAGE)

static void
offer_threads (AssayComparePage *self)
{
  const AssayDocumentState *state = assay_page_get_state (self, 0);
  AssayView *views[2];

  assay_page_take_views (self, views);
  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (AssayView) view = views[side];

      assay_drop_down_offer_threads (side == 0 ? self->choice_a : self->choice_b, view,
                                     state->compared[side], state->clusters);
    }
}

static void
offer_trials (AssayComparePage *self)
{
  g_autoptr (GPtrArray) documents = assay_session_list_loaded (assay_page_get_session (self));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint a = GTK_INVALID_LIST_POSITION, b = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < documents->len; i++)
    g_ptr_array_add (names, (gpointer) assay_document_get_name (documents->pdata[i]));
  g_ptr_array_find (documents, assay_page_get_document (self, 0), &a);
  g_ptr_array_find (documents, assay_page_get_document (self, 1), &b);

  assay_drop_down_set_strings (self->choice_a, names, a);
  assay_drop_down_set_strings (self->choice_b, names, b);
}

static void
name_choice (GtkDropDown *choice, const char *name)
{
  gtk_widget_set_tooltip_text (GTK_WIDGET (choice), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (choice), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
update_choices (AssayComparePage *self)
{
  g_autoptr (GPtrArray) documents = assay_session_list_loaded (assay_page_get_session (self));
  gboolean is_of_threads = assay_page_compares_threads (self);

  self->is_updating = TRUE;
  (is_of_threads ? offer_threads : offer_trials) (self);
  self->is_updating = FALSE;
  name_choice (self->choice_a, is_of_threads ? _ ("The threads of A") : _ ("Trial A"));
  name_choice (self->choice_b, is_of_threads ? _ ("The threads of B") : _ ("Trial B"));
  gtk_widget_set_visible (self->runs_button, documents->len > 2 && !is_of_threads);
  gtk_widget_set_visible (self->trials_button, documents->len > 1 && is_of_threads);
}

/* To choose what the other side has swaps the two. */
static void
choose_threads (AssayComparePage *self, guint side, const char *chosen)
{
  GStrv before = assay_page_get_state (self, 0)->compared;
  const char *lists[2];
  g_autofree char *both = NULL;

  lists[side] = chosen;
  lists[1 - side] = before[g_str_equal (chosen, before[1 - side]) ? side : 1 - side];
  both = g_strjoin ("/", lists[0], lists[1], NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-threads", "s", both);
  update_choices (self);
}

/* Out of sight, the page would list all the trials again for each of many that open. */
static void
on_session_changed (AssayComparePage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update_choices (self);
}

static void
on_trial_chosen (AssayComparePage *self, GParamSpec *spec, GtkDropDown *choice)
{
  guint side = choice == self->choice_a ? 0 : 1;
  g_autoptr (GPtrArray) documents = NULL;
  g_auto (AssaySides) sides = { 0 };
  AssayDocument *chosen;

  if (self->is_updating || assay_page_get_document (self, 0) == NULL)
    return;
  if (assay_page_compares_threads (self))
    {
      choose_threads (self, side, assay_drop_down_get_threads (choice));
      return;
    }
  documents = assay_session_list_loaded (assay_page_get_session (self));
  sides = assay_session_get_sides (assay_page_get_session (self));
  chosen = g_ptr_array_index (documents, gtk_drop_down_get_selected (choice));
  if (chosen == sides.runs[1 - side]->pdata[0])
    {
      assay_session_swap (assay_page_get_session (self));
      return;
    }
  g_ptr_array_remove (sides.runs[1 - side], chosen);
  g_ptr_array_set_size (sides.runs[side], 0);
  g_ptr_array_add (sides.runs[side], chosen);
  assay_session_choose_sides (assay_page_get_session (self), &sides);
}

static void
offer_tab (AssayComparePage *self, AssayPage *tab, gboolean applies)
{
  assay_page_set_documents (tab, applies ? assay_page_get_document (self, 0) : NULL,
                            applies ? assay_page_get_document (self, 1) : NULL);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->tab_stack, GTK_WIDGET (tab)), applies);
  gtk_widget_set_visible (GTK_WIDGET (tab), applies);
}

static void
on_tab_changed (AssayComparePage *self)
{
  gboolean are_traces = self->first_tab == self->traces;

  /* The stack has its first tab before the template is bound. */
  if (assay_page_get_document (self, 0) == NULL || self->traces == NULL)
    return;
  /* Two sampled trials have so many tabs that the choice takes a line, and so has to be of use. */
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->tabs), are_traces
                                                                   ? GTK_ORIENTATION_HORIZONTAL
                                                                   : GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_visible (
      self->x_axis, gtk_stack_get_visible_child (self->tab_stack) == GTK_WIDGET (self->traces)
                        && (are_traces || gtk_widget_get_sensitive (GTK_WIDGET (self->by_work))));
  assay_widget_announce_content (GTK_WIDGET (self));
}

static void
on_x_axis_toggled (AssayComparePage *self)
{
  assay_counters_page_set_by_work (ASSAY_COUNTERS_PAGE (self->traces),
                                   gtk_toggle_button_get_active (self->by_work));
}

static void
offer_work_axis (AssayComparePage *self, AssayView *a, AssayView *b)
{
  g_autoptr (AssayView) of_a = assay_view_of_counters (a);
  g_autoptr (AssayView) of_b = assay_view_of_counters (b);
  g_autoptr (GError) error = NULL;
  gboolean has_work = assay_strip_chart_check_work (of_a, of_b, &error);

  if (!has_work)
    gtk_toggle_button_set_active (self->by_time, TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->by_work), has_work);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->by_work),
                               has_work ? _ ("Line the runs up by the instructions executed so far")
                                        : error->message);
}

static void
offer_tabs (AssayComparePage *self, AssayView *a, AssayView *b)
{
  gboolean are_traces = assay_view_get_profile (a, NULL) == NULL;
  AssayPage *first_tab =
      assay_profiles_can_be_explained (a, b) ? self->explanation : self->rankings;

  if (are_traces)
    first_tab = self->traces;
  if (first_tab != self->first_tab)
    {
      self->first_tab = first_tab;
      offer_tab (self, first_tab, TRUE);
      gtk_stack_set_visible_child (self->tab_stack, GTK_WIDGET (first_tab));
    }
  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->tab_stack)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    offer_tab (self, ASSAY_PAGE (tab),
               assay_page_applies_to_view (tab, a) && assay_page_applies_to_view (tab, b)
                   && !(ASSAY_PAGE (tab) == self->traces && assay_page_compares_threads (self)));
  if (gtk_widget_get_visible (GTK_WIDGET (self->traces)))
    offer_work_axis (self, a, b);
  on_tab_changed (self);
}

static void
assay_compare_page_follow (AssayPage *page, AssaySession *session)
{
  AssayDocument *a, *b;

  assay_session_get_pair (session, &a, &b);
  assay_page_set_documents (page, a, b);
}

static void
assay_compare_page_refresh (AssayPage *page)
{
  AssayComparePage *self = ASSAY_COMPARE_PAGE (page);
  AssayDocument *a = assay_page_get_document (self, 0), *b = assay_page_get_document (self, 1);
  GtkWidget *shown = GTK_WIDGET (self->tab_stack);
  g_autoptr (GError) error = NULL;
  AssayView *views[2];

  assay_page_take_met_views (self, views);
  update_choices (self);
  assay_speed_entry_set_document (self->speed_a, a);
  assay_speed_entry_set_document (self->speed_b, a != b ? b : NULL);
  if (!assay_views_check_comparable (views[0], views[1], &error))
    {
      g_autofree char *markup = g_markup_escape_text (error->message, -1);

      adw_status_page_set_description (self->mismatch, markup);
      shown = GTK_WIDGET (self->mismatch);
    }
  else
    {
      offer_tabs (self, views[0], views[1]);
    }
  g_object_unref (views[0]);
  g_object_unref (views[1]);
  gtk_stack_set_visible_child (self->stack, shown);
  gtk_widget_set_visible (self->tabs, shown == GTK_WIDGET (self->tab_stack));
  assay_widget_announce_content (GTK_WIDGET (self));
}

static void
assay_compare_page_show_tab (AssayPage *page, const char *name)
{
  AssayComparePage *self = ASSAY_COMPARE_PAGE (page);
  GtkWidget *tab = gtk_stack_get_child_by_name (self->tab_stack, name);
  gboolean wants_work = g_str_equal (name, "work");

  /* Which tabs there are is not settled while the page is out of sight. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    assay_compare_page_refresh (ASSAY_PAGE (self));
  if (wants_work || tab == GTK_WIDGET (self->traces))
    gtk_toggle_button_set_active (
        wants_work && gtk_widget_get_sensitive (GTK_WIDGET (self->by_work)) ? self->by_work
                                                                            : self->by_time,
        TRUE);
  /* The strips are to traces what the rankings are to profiles. */
  if (wants_work || (tab == GTK_WIDGET (self->rankings) && !gtk_widget_get_visible (tab)))
    tab = GTK_WIDGET (self->traces);
  if (tab != NULL && gtk_widget_get_visible (tab))
    gtk_stack_set_visible_child (self->tab_stack, tab);
}

static gboolean
lacks_profile (AssayView *view, GError **error)
{
  return assay_view_get_profile (view, NULL) == NULL;
}

static void
assay_compare_page_build (AssayPage *page)
{
  AssayComparePage *self = ASSAY_COMPARE_PAGE (page);

  self->is_updating = TRUE;
  ASSAY_PAGE_CLASS (assay_compare_page_parent_class)->build (page);
  assay_drop_down_ellipsize (self->choice_a, 8);
  assay_drop_down_ellipsize (self->choice_b, 8);
  /* Two traces of calls have their counters in the timeline. */
  assay_page_set_scope (self->traces, lacks_profile, 0);
  for (const AssayAnalysis *const *each = assay_analyses; *each != NULL; each++)
    if ((*each)->place == ASSAY_PLACE_GENERAL_PAGE
        && ((*each)->takes == ASSAY_TAKES_PAIR || (*each)->takes == ASSAY_TAKES_ONE_OR_TWO))
      gtk_stack_add_titled (self->tab_stack, assay_result_page_new (*each), (*each)->id,
                            _ ((*each)->title));
  assay_runs_popover_set_session (self->runs, assay_page_get_session (self));
  g_signal_connect_object (assay_page_get_session (self), "changed",
                           G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
assay_compare_page_class_init (AssayComparePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_compare_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_compare_page_refresh;
  ASSAY_PAGE_CLASS (klass)->follow = assay_compare_page_follow;
  ASSAY_PAGE_CLASS (klass)->show_tab = assay_compare_page_show_tab;
  g_type_ensure (ASSAY_TYPE_CALL_TREE_PAGE);
  g_type_ensure (ASSAY_TYPE_COUNTERS_PAGE);
  g_type_ensure (ASSAY_TYPE_DIFFERENCES_PAGE);
  g_type_ensure (ASSAY_TYPE_EXPLANATION_PAGE);
  g_type_ensure (ASSAY_TYPE_FINDINGS_PAGE);
  g_type_ensure (ASSAY_TYPE_POWER_PAGE);
  g_type_ensure (ASSAY_TYPE_RUNS_POPOVER);
  g_type_ensure (ASSAY_TYPE_SOURCE_PAGE);
  g_type_ensure (ASSAY_TYPE_TIMELINE_PAGE);
  g_type_ensure (ASSAY_TYPE_WAITS_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/compare-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, choice_a);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, choice_b);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, speed_a);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, speed_b);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, stack);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, tab_stack);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, traces);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, mismatch);

  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, tabs);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, x_axis);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, by_time);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, by_work);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, runs_button);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, runs);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, trials_button);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, explanation);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, rankings);

  gtk_widget_class_bind_template_callback (widget_class, on_trial_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_x_axis_toggled);
}

static void
assay_compare_page_init (AssayComparePage *self)
{
}
