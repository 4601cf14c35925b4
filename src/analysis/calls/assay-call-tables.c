#include "assay-call-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-text.h"

/* A narrow table leaves the window only the first figure and the calls. */
static void
add_figure_columns (AssayTable *table, const AssayCallTree *tree, gboolean is_narrow)
{
  AssayColumnFlags extra = is_narrow ? ASSAY_COLUMN_DETAIL : 0;
  AssayUnit unit = tree->metric->program->unit;

  if (tree->views[1] != NULL)
    {
      assay_table_add_number_column (table, "a", _ ("A"), unit, extra);
      assay_table_add_number_column (table, "b", _ ("B"), unit, 0);
      assay_table_add_number_column (table, "delta", _ ("B − A"), unit,
                                     ASSAY_COLUMN_SIGNED | (is_narrow ? 0 : ASSAY_COLUMN_RANKED));
      if (assay_call_tree_has_sampling_error (tree))
        assay_table_add_number_column (table, "within_noise", _ ("In Noise"), ASSAY_UNIT_INDEX,
                                       ASSAY_COLUMN_YES_OR_NO | extra);
      return;
    }
  assay_table_add_number_column (table, "inclusive", _ ("Inclusive"), unit,
                                 is_narrow ? 0 : ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "exclusive", _ ("Exclusive"), unit, extra);
  assay_table_add_number_column (table, "calls",
                                 tree->kind == ASSAY_KIND_SAMPLES ? _ ("Samples") : _ ("Calls"),
                                 ASSAY_UNIT_COUNT, 0);
  assay_table_add_number_column (table, "percent", _ ("Share"), ASSAY_UNIT_PERCENT, extra);
}

static void
put_figures (AssayTable *table, const AssayCallTree *tree, guint routine,
             const AssayCallFigures sides[2])
{
  double whole = assay_call_tree_get_routine (tree, routine)->function->is_on_device
                     ? tree->whole_of_devices
                     : tree->whole;

  assay_table_put_number (table, sides[0].inclusive);
  if (tree->views[1] != NULL)
    {
      assay_table_put_number (table, sides[1].inclusive);
      assay_table_put_number (table, sides[1].inclusive - sides[0].inclusive);
      if (assay_call_tree_has_sampling_error (tree))
        assay_table_put_number (table, assay_call_tree_is_within_noise (tree, sides));
      return;
    }
  assay_table_put_number (table, sides[0].exclusive);
  assay_table_put_number (table, sides[0].calls);
  assay_table_put_number (table, whole != 0 ? 100 * sides[0].inclusive / whole : NAN);
}

AssayTable *
assay_call_tree_to_table (const AssayCallTree *tree, guint max_depth, int only_to)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_CALL);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  add_figure_columns (table, tree, FALSE);
  assay_table_add_number_column (table, "depth", _ ("Depth"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "cut", _ ("Cut"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_YES_OR_NO);
  for (guint i = 0; i < tree->nodes->len && !assay_is_cancelled (); i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);
      const AssayRoutine *routine = assay_call_tree_get_routine (tree, node->routine);
      g_autofree char *label = NULL;

      if (node->depth > max_depth
          || (only_to >= 0 && ((guint) only_to < i || (guint) only_to >= node->end)))
        continue;
      label = node->is_cut ? g_strconcat (routine->label, " …", NULL) : NULL;
      assay_table_add_row (table, i);
      assay_table_set_row_depth (table, node->depth);
      assay_table_set_row_function (table, routine->function);
      assay_table_put_labelled (table, routine->name, node->is_cut ? label : routine->label);
      put_figures (table, tree, node->routine, node->sides);
      assay_table_put_number (table, node->depth);
      assay_table_put_number (table, node->is_cut);
    }
  return table;
}

/* The calls have one end in common, and go by the name of the other. */
static int
compare_calls (gconstpointer a, gconstpointer b, gpointer tree)
{
  const AssayCallEdge *left = a, *right = b;
  gboolean by_caller = left->caller != right->caller;
  int order = assay_compare_amounts (assay_call_tree_get_size (tree, left->sides),
                                     assay_call_tree_get_size (tree, right->sides));

  if (order != 0)
    return order;
  return strcmp (
      assay_call_tree_get_routine (tree, by_caller ? left->caller : left->callee)->name,
      assay_call_tree_get_routine (tree, by_caller ? right->caller : right->callee)->name);
}

static void
add_neighbours (AssayTable *table, const AssayCallTree *tree, guint routine, gboolean are_callers)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (AssayCallEdge));

  for (guint i = 0; i < tree->calls->len; i++)
    {
      const AssayCallEdge *call = &g_array_index (tree->calls, AssayCallEdge, i);

      if ((are_callers ? call->callee : call->caller) == routine)
        g_array_append_vals (calls, call, 1);
    }
  g_array_sort_with_data (calls, compare_calls, (gpointer) tree);
  for (guint i = 0; i < calls->len; i++)
    {
      const AssayCallEdge *call = &g_array_index (calls, AssayCallEdge, i);
      guint other = are_callers ? call->caller : call->callee;

      assay_table_add_row (table, other);
      assay_table_set_row_function (table, assay_call_tree_get_routine (tree, other)->function);
      assay_table_put_labelled (table, assay_call_tree_get_routine (tree, other)->name,
                                assay_call_tree_get_routine (tree, other)->label);
      assay_table_put_labelled (table, are_callers ? "caller" : "callee",
                                are_callers ? _ ("caller") : _ ("callee"));
      put_figures (table, tree, other, call->sides);
    }
}

AssayTable *
assay_call_tree_list_neighbours (const AssayCallTree *tree, guint routine,
                                 AssayCallDirections directions)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_CALL);
  gboolean has_both = directions == (ASSAY_CALLERS | ASSAY_CALLEES);
  const char *title = directions == ASSAY_CALLERS ? _ ("Called From") : _ ("Calls To");

  assay_table_add_text_column (table, "event", has_both ? _ ("Event") : title,
                               ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "role", _ ("Role"), has_both ? 0 : ASSAY_COLUMN_DETAIL);
  add_figure_columns (table, tree, !has_both);
  if (directions & ASSAY_CALLERS)
    add_neighbours (table, tree, routine, TRUE);
  if (directions & ASSAY_CALLEES)
    add_neighbours (table, tree, routine, FALSE);
  return table;
}

GString *
assay_call_tree_describe (const AssayCallTree *tree)
{
  g_autofree char *threads = assay_query_describe_threads (&(AssayQuery){ 0 }, tree->views[0]);
  GString *line = g_string_new (
      tree->views[1] == NULL ? threads
                             : assay_views_describe_statistic (tree->views[0], tree->views[1]));

  if (tree->kind == ASSAY_KIND_SAMPLES && !tree->metric->is_sampled)
    assay_text_add_clause (line, "%s", _ ("samples"));
  assay_view_add_time_clause (tree->views[0], line);
  assay_metric_add_caveat (tree->metric, line);
  if (tree->caveat != NULL)
    assay_text_add_clause (line, "%s", _ ("not the full call tree"));
  return line;
}
