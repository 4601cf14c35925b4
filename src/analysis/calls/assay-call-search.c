#include "assay-call-search.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"

/* The share is the one that a row with this value has. */
static char *
describe_part (const AssayCallTree *tree, double value, double whole)
{
  g_autofree char *amount = assay_unit_format (tree->metric->program->unit, value);
  g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, 100 * value / whole);

  return isfinite (value / whole) ? g_strdup_printf ("%s (%s)", amount, share)
                                  : g_steal_pointer (&amount);
}

/* @sums are by side, and by whether they are of a device. */
static char *
describe_side (const AssayCallTree *tree, guint side, const double sums[2])
{
  g_autofree char *of_cpu = describe_part (tree, sums[FALSE], tree->wholes[side][FALSE]);
  g_autofree char *of_devices = describe_part (tree, sums[TRUE], tree->wholes[side][TRUE]);

  if (sums[TRUE] == 0)
    return g_steal_pointer (&of_cpu);
  return sums[FALSE] == 0
             ? g_strdup_printf (_ ("%s on the GPU"), of_devices)
             : g_strdup_printf (_ ("%s on the CPU and %s on the GPU"), of_cpu, of_devices);
}

static char *
summarise (const AssayCallTree *tree, const char *text, double sums[2][2], gboolean may_miss)
{
  g_autofree char *of_a = describe_side (tree, 0, sums[0]);
  g_autofree char *of_b = describe_side (tree, 1, sums[1]);
  g_autofree char *amounts = tree->views[1] != NULL
                                 ? g_strdup_printf (_ ("%s in A, %s in B"), of_a, of_b)
                                 : g_strdup (of_a);

  return g_strdup_printf (may_miss ? _ ("“%s”: at least %s") : _ ("“%s”: %s"), text, amounts);
}

AssayCallSearch *
assay_call_search_new (const AssayCallTree *tree, const char *text)
{
  g_autofree char *needle = text != NULL && *text != '\0' ? assay_text_fold (text) : NULL;
  g_autofree guint8 *matches = NULL;
  double sums[2][2] = { 0 };
  gboolean may_miss = FALSE;
  AssayCallSearch *search;

  if (needle == NULL)
    return NULL;
  matches = g_new (guint8, tree->routines->len);
  for (guint i = 0; i < tree->routines->len; i++)
    matches[i] = assay_text_contains (assay_call_tree_get_routine (tree, i)->name, needle)
                 || assay_text_contains (assay_call_tree_get_routine (tree, i)->label, needle);
  search = g_new0 (AssayCallSearch, 1);
  search->n_before = g_new0 (guint, tree->nodes->len + 1);
  for (guint i = 0, counted_to = 0; i < tree->nodes->len; i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);

      search->n_before[i + 1] = search->n_before[i] + matches[node->routine];
      if (i < counted_to)
        continue;
      may_miss |= node->is_cut && !matches[node->routine];
      for (guint side = 0; side < 2 && matches[node->routine]; side++)
        {
          sums[side][assay_call_tree_get_routine (tree, node->routine)->is_on_device] +=
              node->sides[side].inclusive;
          counted_to = node->end;
        }
    }
  search->summary = assay_call_search_has_match (search, 0, tree->nodes->len)
                        ? summarise (tree, text, sums, may_miss)
                        : g_strdup_printf (_ ("“%s”: no match"), text);
  return search;
}

void
assay_call_search_free (AssayCallSearch *search)
{
  g_free (search->n_before);
  g_free (search->summary);
  g_free (search);
}
