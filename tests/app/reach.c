#include "reach.h"

#include <string.h>

/* From "TOPIC\tNAME" to a count. */
static GTree *counts;

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

static void
add (const char *topic, const char *name, guint amount)
{
  char *key = g_strdelimit (g_strconcat (topic, "\t", name, NULL), "\n", ' ');

  if (counts == NULL)
    counts = g_tree_new_full (compare_keys, NULL, g_free, NULL);
  g_tree_insert (counts, key,
                 GUINT_TO_POINTER (GPOINTER_TO_UINT (g_tree_lookup (counts, key)) + amount));
}

void
note_reached (const char *topic, const char *name)
{
  add (topic, name, 1);
}

void
note_reachable (const char *topic, const char *name)
{
  add (topic, name, 0);
}

void
report_reach (void)
{
  for (GTreeNode *node = g_tree_node_first (counts); node != NULL;)
    {
      const char *first = g_tree_node_key (node);
      int length = (int) strcspn (first, "\t");
      g_autoptr (GString) line = g_string_new (NULL);

      for (; node != NULL && strncmp (g_tree_node_key (node), first, length + 1) == 0;
           node = g_tree_node_next (node))
        g_string_append_printf (line, "%s%s %u", line->len > 0 ? ", " : "",
                                (const char *) g_tree_node_key (node) + length + 1,
                                GPOINTER_TO_UINT (g_tree_node_value (node)));
      g_test_message ("Reached, %.*s: %s", length, first, line->str);
    }
}
