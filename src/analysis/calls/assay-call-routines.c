#include "assay-call-routines.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-text.h"

#define MOST_LISTED_MODULES 12

int
assay_call_tree_find_routine (const AssayCallTree *tree, int event)
{
  for (guint routine = 0; event >= 0 && routine < tree->routines->len; routine++)
    if (assay_call_tree_get_routine (tree, routine)->event == event)
      return (int) routine;
  return -1;
}

static gboolean
ends_in (const AssayCallTree *tree, int node, const int *routines, guint count)
{
  for (; count > 0; count--, node = assay_call_tree_get_node (tree, node)->parent)
    if ((int) assay_call_tree_get_node (tree, node)->routine != routines[count - 1])
      return FALSE;
  return TRUE;
}

/* One whose whole path this is goes first. */
static int
find_largest (const AssayCallTree *tree, const int *routines, guint count)
{
  double largest = -INFINITY;
  int found = -1;

  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);

      if (node->depth + 1 < count || !ends_in (tree, (int) i, routines, count))
        continue;
      if (node->depth + 1 == count && (count > 1 || tree->tools.is_bottom_up))
        return (int) i;
      if (assay_call_tree_get_size (tree, node->sides) > largest)
        {
          largest = assay_call_tree_get_size (tree, node->sides);
          found = (int) i;
        }
    }
  return found;
}

int
assay_call_tree_find_node (const AssayCallTree *tree, int routine)
{
  return find_largest (tree, &routine, 1);
}

int
assay_call_tree_find_named (const AssayCallTree *tree, const char *name, GError **error)
{
  g_autofree char *needle = assay_text_fold (name);
  guint n_containing = 0;
  int found = -1;

  for (guint i = 0; i < tree->routines->len; i++)
    if (g_str_equal (assay_call_tree_get_routine (tree, i)->label, name))
      return (int) i;
  for (guint i = 0; i < tree->routines->len; i++)
    {
      const AssayRoutine *routine = assay_call_tree_get_routine (tree, i);

      if (g_str_equal (routine->name, name))
        return (int) i;
      if (assay_text_contains (routine->name, needle)
          || assay_text_contains (routine->label, needle))
        {
          found = (int) i;
          n_containing++;
        }
    }
  if (n_containing == 0)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("“%s” is not in this tree"), name);
  else if (n_containing > 1)
    assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                _ ("“%s” is part of the names of %'u events in %s. Give more of the name"), name,
                n_containing, assay_view_get_name (tree->views[0]));
  return n_containing == 1 ? found : -1;
}

GStrv
assay_call_tree_spell_path (const AssayCallTree *tree, guint node)
{
  GStrv labels = g_new0 (char *, assay_call_tree_get_node (tree, node)->depth + 2);

  for (int i = (int) node; i >= 0; i = assay_call_tree_get_node (tree, i)->parent)
    labels[assay_call_tree_get_node (tree, i)->depth] = g_strdup (
        assay_call_tree_get_routine (tree, assay_call_tree_get_node (tree, i)->routine)->label);
  return labels;
}

int
assay_call_tree_find_path (const AssayCallTree *tree, GStrv names, GError **error)
{
  guint count = g_strv_length (names);
  g_autofree int *routines = g_new (int, count);
  g_autofree char *path = g_strjoinv (ASSAY_ARROW, names);
  int node;

  for (guint i = 0; i < count; i++)
    if ((routines[i] = assay_call_tree_find_named (tree, names[i], error)) < 0)
      return -1;
  node = find_largest (tree, routines, count);
  if (node < 0)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("“%s” is not in this tree"), path);
  return node;
}

GArray *
assay_call_tree_find_modules (const AssayCallTree *tree, const char *name)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize length = strlen (name);

  for (guint i = 0; i < tree->modules->len; i++)
    {
      const char *module = assay_call_tree_get_module (tree, i)->name;

      if (g_str_equal (module, name))
        return g_array_append_val (g_array_set_size (found, 0), i);
      module += *module == '[';
      if (g_ascii_strncasecmp (module, name, length) == 0 && strchr (".-]", module[length]) != NULL)
        g_array_append_val (found, i);
    }
  return found;
}

static gboolean
check_module (const AssayCallTree *tree, const char *name, GError **error)
{
  g_autoptr (GArray) found = assay_call_tree_find_modules (tree, name);
  g_autoptr (GString) list = g_string_new (NULL);

  if (found->len > 0)
    return TRUE;
  if (tree->modules->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no modules or groups"),
                       assay_view_get_name (tree->views[0]));
  for (guint i = 0; i < MIN (tree->modules->len, MOST_LISTED_MODULES + 1); i++)
    g_string_append (g_string_append (list, i > 0 ? ", " : ""),
                     i < MOST_LISTED_MODULES ? assay_call_tree_get_module (tree, i)->name : "…");
  return assay_fail (error, ASSAY_ERROR_MISSING, _ ("This tree has no module “%s”. It has %s"),
                     name, list->str);
}

gboolean
assay_call_tree_check_tools (const AssayCallTree *tree, GError **error)
{
  const AssayCallTools *tools = &tree->tools;

  for (guint i = 0; tools->hidden != NULL && tools->hidden[i] != NULL; i++)
    if (!check_module (tree, tools->hidden[i], error))
      return FALSE;
  for (guint i = 0; tools->folded != NULL && tools->folded[i] != NULL; i++)
    if (!check_module (tree, tools->folded[i], error))
      return FALSE;
  return tools->focus == NULL || assay_call_tree_find_named (tree, tools->focus, error) >= 0;
}
