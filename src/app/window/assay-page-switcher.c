#include "assay-page-switcher.h"

#include <glib/gi18n-lib.h>

#include "assay-page-list.h"
#include "assay-result-page.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

typedef struct
{
  AssayPageInfo info;
  GtkWidget *page, *button;
  /* Whether it has something to say of the current trial. */
  gboolean is_offered;
} Entry;

struct _AssayPageSwitcher
{
  GtkBox parent_instance;

  GtkBox *group_row, *page_row;

  AdwViewStack *stack;
  /* Of Entry, group by group. */
  GPtrArray *entries;
  GtkWidget *group_buttons[ASSAY_N_GROUPS];
  const Entry *last_shown[ASSAY_N_GROUPS];
};

G_DEFINE_FINAL_TYPE (AssayPageSwitcher, assay_page_switcher, GTK_TYPE_BOX)

static Entry *
get_entry (AssayPageSwitcher *self, guint position)
{
  return self->entries->pdata[position];
}

static const Entry *
find_entry (AssayPageSwitcher *self, const char *name)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_strcmp0 (get_entry (self, i)->info.name, name) == 0)
      return get_entry (self, i);
  return NULL;
}

static const Entry *
get_shown (AssayPageSwitcher *self)
{
  return find_entry (self, adw_view_stack_get_visible_child_name (self->stack));
}

/* The page that the group's button stands for. If none is offered, it is the first. */
static const Entry *
choose_in_group (AssayPageSwitcher *self, AssayGroupId group)
{
  const Entry *chosen = self->last_shown[group];

  if (chosen != NULL && chosen->is_offered)
    return chosen;
  chosen = NULL;
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = get_entry (self, i);

      if (entry->info.group == group
          && (chosen == NULL || (entry->is_offered && !chosen->is_offered)))
        chosen = entry;
    }
  return chosen;
}

static void
mark_button (GtkWidget *button, gboolean is_shown)
{
  if (is_shown)
    gtk_widget_set_state_flags (button, GTK_STATE_FLAG_CHECKED, FALSE);
  else
    gtk_widget_unset_state_flags (button, GTK_STATE_FLAG_CHECKED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_STATE_SELECTED, is_shown,
                               -1);
}

/* An empty group is dimmed and not disabled, so that a key or a finger can get its advice too. */
static void
update_group_button (AssayPageSwitcher *self, AssayGroupId group, gboolean is_shown)
{
  const Entry *entry = choose_in_group (self, group);
  GtkWidget *button = self->group_buttons[group];
  gboolean is_empty = !entry->is_offered && entry->info.advice != NULL;
  const char *tooltip = _ (is_empty ? entry->info.advice : assay_page_groups[group].tooltip);

  mark_button (button, is_shown);
  (is_empty && !is_shown ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (button,
                                                                                    "empty");
  assay_widget_set_long_tooltip (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  tooltip, -1);
}

static void
update_buttons (AssayPageSwitcher *self)
{
  const Entry *shown = get_shown (self);
  GtkWidget *focus;
  guint n_buttons = 0;

  /* The stack is being taken apart. */
  if (shown == NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  focus = gtk_widget_get_focus_child (GTK_WIDGET (self));
  self->last_shown[shown->info.group] = shown;
  for (AssayGroupId group = 0; group < ASSAY_N_GROUPS; group++)
    update_group_button (self, group, group == shown->info.group);
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = get_entry (self, i);
      gboolean has_button =
          entry == shown || (entry->is_offered && entry->info.group == shown->info.group);

      mark_button (entry->button, entry == shown);
      gtk_widget_set_visible (entry->button, has_button);
      n_buttons += has_button;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->page_row), n_buttons > 1);
  if (focus != NULL)
    gtk_widget_grab_focus (focus == GTK_WIDGET (self->page_row) && n_buttons > 1
                               ? shown->button
                               : self->group_buttons[shown->info.group]);
}

static void
show_entry (AssayPageSwitcher *self, const Entry *entry)
{
  adw_view_stack_set_visible_child (self->stack, entry->page);
}

static void
update_entry (Entry *entry, AssaySession *session)
{
  assay_page_follow (ASSAY_PAGE (entry->page), session);
  entry->is_offered = assay_page_count_sides (entry->page) > 0
                      && (entry->info.has_much_to_say == NULL
                          || entry->info.has_much_to_say (
                              assay_view_get_profile (assay_page_get_view (entry->page, 0), NULL)));
}

void
assay_page_switcher_follow (AssayPageSwitcher *self, AssaySession *session)
{
  const Entry *shown = get_shown (self), *overview = find_entry (self, "overview"),
              *comparison = find_entry (self, "compare");
  gconstpointer before = assay_page_get_document (shown->page, 0);
  gboolean is_loading, has_same_trial;

  g_ptr_array_foreach (self->entries, (GFunc) update_entry, session);
  is_loading = !overview->is_offered && assay_session_get_current (session) != NULL;
  has_same_trial = before != NULL && before == assay_page_get_document (shown->page, 0);
  if (shown == find_entry (self, "second-trial"))
    {
      /* It waits for the trial that it has asked for. */
      if (!is_loading && !has_same_trial)
        show_entry (self, comparison->is_offered ? comparison : overview);
    }
  else if (is_loading || !(shown->is_offered || has_same_trial))
    {
      show_entry (self, overview);
    }
  update_buttons (self);
}

void
assay_page_switcher_show_group (AssayPageSwitcher *self, const char *name)
{
  for (AssayGroupId group = 0; group < ASSAY_N_GROUPS; group++)
    {
      const Entry *entry = choose_in_group (self, group);

      if (!g_str_equal (assay_page_groups[group].name, name)
          || group == get_shown (self)->info.group)
        continue;
      if (entry->is_offered)
        show_entry (self, entry);
      else
        assay_notify (self, _ (entry->info.advice));
    }
}

void
assay_page_switcher_step (AssayPageSwitcher *self, int step)
{
  guint count = self->entries->len, position = 0;

  g_ptr_array_find (self->entries, get_shown (self), &position);
  for (guint i = 0; i < count; i++)
    {
      position = (position + count + step) % count;
      if (get_entry (self, position)->is_offered)
        {
          show_entry (self, get_entry (self, position));
          return;
        }
    }
}

void
assay_page_switcher_advise (AssayPageSwitcher *self, const char *name)
{
  g_autofree char *without_tab = g_strndup (name, strcspn (name, "/"));
  const Entry *entry = find_entry (self, without_tab);

  if (entry != NULL && entry->info.advice != NULL && assay_page_count_sides (entry->page) == 0)
    assay_notify (self, _ (entry->info.advice));
}

static GtkWidget *
add_button (GtkBox *row, const char *title, const char *action, const char *name)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB, "label", title,
                    "has-frame", FALSE, "focus-on-click", FALSE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  gtk_box_append (row, button);
  return button;
}

static void
add_page (AssayPageSwitcher *self, const AssayPageInfo *info, GtkWidget *page)
{
  Entry entry = { *info, page,
                  add_button (self->page_row, _ (info->title), "win.page", info->name) };

  g_ptr_array_add (self->entries, g_memdup2 (&entry, sizeof entry));
  adw_view_stack_add_named (self->stack, page, info->name);
}

/* Those of pairs are tabs of the Compare page. */
static void
add_general_pages (AssayPageSwitcher *self, AssayGroupId group)
{
  for (const AssayAnalysis *const *each = assay_analyses; *each != NULL; each++)
    if ((*each)->place == ASSAY_PLACE_GENERAL_PAGE && (*each)->takes != ASSAY_TAKES_PAIR)
      add_page (self, &(AssayPageInfo){ (*each)->id, (*each)->title, group },
                assay_result_page_new (*each));
}

static void
add_group (AssayPageSwitcher *self, AssayGroupId group)
{
  const AssayGroupInfo *info = &assay_page_groups[group];

  if (group == ASSAY_GROUP_COMPARE)
    gtk_box_append (self->group_row, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  self->group_buttons[group] =
      add_button (self->group_row, _ (info->title), "win.group", info->name);
  gtk_button_set_child (GTK_BUTTON (self->group_buttons[group]),
                        g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", info->icon, "label",
                                      _ (info->title), NULL));
  for (const AssayPageInfo *page = assay_page_list; page->name != NULL; page++)
    if (page->group == group)
      add_page (self, page, g_object_new (page->get_type (), NULL));
  if (group == ASSAY_GROUP_OVERVIEW)
    add_general_pages (self, group);
}

void
assay_page_switcher_fill (AssayPageSwitcher *self, AdwViewStack *stack)
{
  self->stack = stack;
  for (AssayGroupId group = 0; group < ASSAY_N_GROUPS; group++)
    add_group (self, group);
  g_signal_connect_object (stack, "notify::visible-child", G_CALLBACK (update_buttons), self,
                           G_CONNECT_SWAPPED);
}

static void
assay_page_switcher_finalize (GObject *object)
{
  g_ptr_array_unref (ASSAY_PAGE_SWITCHER (object)->entries);
  G_OBJECT_CLASS (assay_page_switcher_parent_class)->finalize (object);
}

static void
assay_page_switcher_class_init (AssayPageSwitcherClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_page_switcher_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("window/page-switcher"));
  gtk_widget_class_bind_template_child (widget_class, AssayPageSwitcher, group_row);
  gtk_widget_class_bind_template_child (widget_class, AssayPageSwitcher, page_row);
}

static void
assay_page_switcher_init (AssayPageSwitcher *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->entries = g_ptr_array_new_with_free_func (g_free);
}
