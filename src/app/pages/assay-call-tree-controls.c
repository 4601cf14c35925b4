#include "assay-call-tree-controls.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"
#include "assay-widgets.h"

#define LONGEST_NAME 32

/* @format has one %s. */
static char *
insert_name (const char *format, const char *name, gboolean is_for_menu)
{
  g_autofree char *printable = assay_text_printable (name);
  g_autofree char *shortened = assay_text_keep_ends (printable, LONGEST_NAME);
  g_autofree char *escaped = assay_escape_mnemonics (shortened);
  g_auto (GStrv) parts = g_strsplit (format, "%s", 2);

  return g_strjoinv (is_for_menu ? escaped : shortened, parts);
}

/* @target may be NULL. */
static void
add_chip (GtkBox *box, const char *format, const char *name, const char *action, const char *target)
{
  g_autofree char *text = insert_name (format, name, FALSE);
  g_autofree char *purpose = g_strdup_printf (_ ("Take off “%s”"), text);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", purpose, NULL);

  gtk_box_append (GTK_BOX (content), gtk_label_new (text));
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_widget_add_css_class (chip, "tool-chip");
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose,
                                  -1);
  if (target != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), action);
  gtk_box_append (box, chip);
}

void
assay_show_tool_chips (GtkBox *box, const AssayCallTreeState *state)
{
  const AssayCallTools *tools = &state->tools;

  assay_box_clear (box);
  if (tools->focus != NULL)
    add_chip (box, _ ("Focus: %s"), tools->focus, "win.focus-function", "");
  if (tools->collapses_recursion)
    add_chip (box, "%s", _ ("Recursion collapsed"), "win.collapse-recursion", NULL);
  for (GStrv name = tools->hidden; name != NULL && *name != NULL; name++)
    add_chip (box, _ ("Hidden: %s"), *name, "win.show-module", *name);
  for (GStrv name = tools->folded; name != NULL && *name != NULL; name++)
    add_chip (box, _ ("Folded: %s"), *name, "win.show-module", *name);
  if (state->is_by_module)
    add_chip (box, "%s", _ ("Coloured by module"), "win.colour-by-module", NULL);
  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
}

static void
add_item (GMenu *menu, const char *format, const char *action, const char *name)
{
  g_autofree char *label = insert_name (format, name, TRUE);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", name);
  g_menu_append_item (menu, item);
}

static gboolean
is_among (GStrv names, const char *name)
{
  return names != NULL && g_strv_contains ((const char *const *) names, name);
}

static gboolean
has_other_module (const AssayCallTree *tree, int module)
{
  for (guint i = 0; i < tree->routines->len; i++)
    if (assay_call_tree_get_routine (tree, i)->module != module)
      return TRUE;
  return FALSE;
}

void
assay_fill_routine_menu (GMenu *menu, const AssayCallTree *tree, int routine)
{
  int module = routine >= 0 ? assay_call_tree_get_routine (tree, routine)->module : -1;
  const char *name = module >= 0 ? assay_call_tree_get_module (tree, module)->name : NULL;

  g_menu_remove_all (menu);
  if (routine >= 0 && routine != tree->focus)
    add_item (menu, _ ("Focu_s on %s"), "win.focus-function",
              assay_call_tree_get_routine (tree, routine)->label);
  if (name == NULL || !has_other_module (tree, module))
    return;
  if (!is_among (tree->tools.folded, name))
    add_item (menu, _ ("Fol_d %s"), "win.fold-module", name);
  if (!is_among (tree->tools.hidden, name))
    add_item (menu, _ ("_Hide %s"), "win.hide-module", name);
}
