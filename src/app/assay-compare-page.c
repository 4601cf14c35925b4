#include "assay-compare-page.h"

#include "assay-comparison.h"
#include "assay-counters-page.h"
#include "assay-differences-page.h"
#include "assay-speed-entry.h"
#include "assay-widgets.h"

struct _AssayComparePage
{
  AssayPage parent_instance;

  GtkDropDown *choice_a, *choice_b;
  AssaySpeedEntry *speed_a, *speed_b;
  GtkStack *stack;
  AssayPage *profiles, *traces;
  AdwStatusPage *mismatch;

  AssaySession *session;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayComparePage, assay_compare_page, ASSAY_TYPE_PAGE)

static void
update_choices (AssayComparePage *self)
{
  g_autoptr (GPtrArray) documents = assay_session_list_loaded (self->session);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint a = GTK_INVALID_LIST_POSITION, b = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < documents->len; i++)
    g_ptr_array_add (names, (gpointer) assay_document_get_name (documents->pdata[i]));
  g_ptr_array_find (documents, assay_page_get_document (self, 0), &a);
  g_ptr_array_find (documents, assay_page_get_document (self, 1), &b);

  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->choice_a, names, a);
  assay_drop_down_set_strings (self->choice_b, names, b);
  self->is_updating = FALSE;
}

static void
on_trial_chosen (AssayComparePage *self, GParamSpec *spec, GtkDropDown *choice)
{
  g_autoptr (GPtrArray) documents = NULL;
  guint side = choice == self->choice_a ? 0 : 1;
  AssayDocument *pair[2] = { assay_page_get_document (self, 0), assay_page_get_document (self, 1) };
  AssayDocument *chosen;

  if (self->is_updating || pair[0] == NULL)
    return;
  documents = assay_session_list_loaded (self->session);
  chosen = g_ptr_array_index (documents, gtk_drop_down_get_selected (choice));
  /* Choosing the other side's trial swaps them. */
  if (chosen == pair[1 - side])
    pair[1 - side] = pair[side];
  pair[side] = chosen;
  assay_session_choose_pair (self->session, pair[0], pair[1]);
}

static void
assay_compare_page_refresh (AssayPage *page)
{
  AssayComparePage *self = ASSAY_COMPARE_PAGE (page);
  AssayDocument *a = assay_page_get_document (self, 0), *b = assay_page_get_document (self, 1);
  g_autoptr (GError) error = NULL;

  update_choices (self);
  assay_speed_entry_set_document (self->speed_a, a);
  assay_speed_entry_set_document (self->speed_b, b);
  if (assay_trials_compare (assay_document_get_trial (a), assay_document_get_trial (b), &error))
    {
      AssayPage *shown = assay_trial_get_profile (assay_document_get_trial (a)) != NULL
                             ? self->profiles
                             : self->traces;

      assay_page_set_documents (shown, a, b);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (shown));
    }
  else
    {
      g_autofree char *markup = g_markup_escape_text (error->message, -1);

      adw_status_page_set_description (self->mismatch, markup);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->mismatch));
    }
  assay_widget_announce_content (GTK_WIDGET (self));
}

static void
assay_compare_page_clear (AssayPage *page)
{
  AssayComparePage *self = ASSAY_COMPARE_PAGE (page);

  assay_page_set_documents (self->profiles, NULL, NULL);
  assay_page_set_documents (self->traces, NULL, NULL);
}

void
assay_compare_page_set_session (AssayComparePage *self, AssaySession *session)
{
  self->session = session;
  g_signal_connect_object (session, "changed", G_CALLBACK (update_choices), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
assay_compare_page_class_init (AssayComparePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_compare_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_compare_page_clear;
  g_type_ensure (ASSAY_TYPE_COUNTERS_PAGE);
  g_type_ensure (ASSAY_TYPE_DIFFERENCES_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("compare-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, choice_a);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, choice_b);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, speed_a);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, speed_b);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, stack);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, profiles);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, traces);
  gtk_widget_class_bind_template_child (widget_class, AssayComparePage, mismatch);
  gtk_widget_class_bind_template_callback (widget_class, on_trial_chosen);
}

static void
assay_compare_page_init (AssayComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  assay_drop_down_ellipsize (self->choice_a, 8);
  assay_drop_down_ellipsize (self->choice_b, 8);
}
