#include "assay-call-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-text.h"

#define ROWS_AHEAD ((gsize) 4)

typedef enum
{
  FIGURE_INCLUSIVE,
  FIGURE_EXCLUSIVE,
  FIGURE_CALLS,
  FIGURE_PERCENT,
  FIGURE_OF_B,
  FIGURE_DELTA,
  FIGURE_WITHIN_NOISE,
  FIGURE_DEPTH,
  FIGURE_CUT,
} Figure;

typedef struct
{
  Figure figure;
  AssayColumn spec;
} FigureColumn;

#define MOST_FIGURES 6
#define FIGURE_COLUMN(figure, id, title, unit, flags)                                              \
  ((FigureColumn){ figure, { id, title, ASSAY_COLUMN_NUMBER, unit, flags } })

/* A narrow table leaves the window only the first figure and the calls. */
static guint
list_figures (const AssayCallTree *tree, gboolean is_narrow, gboolean is_bottom_up,
              FigureColumn columns[MOST_FIGURES])
{
  AssayColumnFlags extra = is_narrow ? ASSAY_COLUMN_DETAIL : 0;
  AssayColumnFlags ranked = is_narrow ? 0 : ASSAY_COLUMN_RANKED;
  AssayUnit unit = tree->metric->program->unit;
  guint count = 0;

  if (tree->views[1] != NULL)
    {
      columns[count++] = FIGURE_COLUMN (FIGURE_INCLUSIVE, "a", _ ("A"), unit, extra);
      columns[count++] = FIGURE_COLUMN (FIGURE_OF_B, "b", _ ("B"), unit, 0);
      columns[count++] =
          FIGURE_COLUMN (FIGURE_DELTA, "delta", _ ("B − A"), unit, ASSAY_COLUMN_SIGNED | ranked);
      if (assay_call_tree_has_sampling_error (tree))
        columns[count++] = FIGURE_COLUMN (FIGURE_WITHIN_NOISE, "within_noise", _ ("In Noise"),
                                          ASSAY_UNIT_INDEX, ASSAY_COLUMN_YES_OR_NO | extra);
      return count;
    }
  if (is_bottom_up && assay_call_tree_get_measure (tree) == ASSAY_MEASURE_EXCLUSIVE)
    columns[count++] = FIGURE_COLUMN (FIGURE_INCLUSIVE, "exclusive", _ ("Exclusive"), unit, ranked);
  else
    columns[count++] = FIGURE_COLUMN (FIGURE_INCLUSIVE, "inclusive", _ ("Inclusive"), unit, ranked);
  if (!is_bottom_up)
    columns[count++] = FIGURE_COLUMN (FIGURE_EXCLUSIVE, "exclusive", _ ("Exclusive"), unit, extra);
  columns[count++] = FIGURE_COLUMN (FIGURE_CALLS, "calls",
                                    tree->kind == ASSAY_KIND_SAMPLES ? _ ("Samples") : _ ("Calls"),
                                    ASSAY_UNIT_COUNT, 0);
  columns[count++] =
      FIGURE_COLUMN (FIGURE_PERCENT, "percent", _ ("Share"), ASSAY_UNIT_PERCENT, extra);
  return count;
}

static double
get_figure (const AssayCallTree *tree, const AssayCallNode *node, Figure figure)
{
  const AssayCallFigures *sides = node->sides;

  switch (figure)
    {
    case FIGURE_INCLUSIVE:
      return sides[0].inclusive;
    case FIGURE_EXCLUSIVE:
      return sides[0].exclusive;
    case FIGURE_CALLS:
      return sides[0].calls;
    case FIGURE_PERCENT:
      return 100 * sides[0].inclusive
             / tree->wholes[0][assay_call_tree_get_routine (tree, node->routine)->is_on_device];
    case FIGURE_OF_B:
      return sides[1].inclusive;
    case FIGURE_DELTA:
      return sides[1].inclusive - sides[0].inclusive;
    case FIGURE_WITHIN_NOISE:
      return assay_call_tree_is_within_noise (tree, sides);
    case FIGURE_DEPTH:
      return node->depth;
    case FIGURE_CUT:
    default:
      return node->is_cut;
    }
}

/* A tree's cells are read from its nodes, since a copy would be as large again. The column of names
 * holds the tree for all of them. */
typedef struct
{
  const AssayCallTree *tree;
  Figure figure;
} FigureSource;

/* Where a call graph is cut, or samples are not counted, 0 stands for what the file does not tell.
 */
static gboolean
is_unknown (const AssayCallTree *tree, const AssayCallNode *node, Figure figure)
{
  if (figure == FIGURE_CALLS)
    return assay_trial_is_untimed (assay_view_get_trial (tree->views[0]));
  return node->is_cut && figure != FIGURE_DEPTH && tree->views[1] == NULL
         && get_figure (tree, node, figure) == 0
         && assay_view_get_profile (tree->views[0], NULL)->is_call_graph;
}

static double
read_figure (gpointer data, gsize index)
{
  const FigureSource *source = data;
  const AssayCallNode *node = assay_call_tree_get_node (source->tree, index);

  return is_unknown (source->tree, node, source->figure)
             ? NAN
             : get_figure (source->tree, node, source->figure);
}

static const char *
read_name (gpointer tree, gsize index, gboolean as_label)
{
  const AssayCallNode *node = assay_call_tree_get_node (tree, index);

  /* Rows are mostly read in order, and their routines lie all over memory. */
  if (index + 2 * ROWS_AHEAD < ((const AssayCallTree *) tree)->nodes->len)
    {
      __builtin_prefetch (assay_call_tree_get_routine (tree, node[2 * ROWS_AHEAD].routine));
      __builtin_prefetch (assay_call_tree_get_label (tree, node + ROWS_AHEAD));
    }
  return as_label ? assay_call_tree_get_label (tree, node)
                  : assay_call_tree_get_routine (tree, node->routine)->name;
}

static const char *
read_module (gpointer tree, gsize node, gboolean as_label)
{
  int module =
      assay_call_tree_get_routine (tree, assay_call_tree_get_node (tree, node)->routine)->module;

  return module >= 0 ? assay_call_tree_get_module (tree, module)->name : NULL;
}

static void
add_node_columns (AssayTable *table, AssayCallTree *tree)
{
  FigureColumn columns[MOST_FIGURES];
  guint count = list_figures (tree, FALSE, tree->tools.is_bottom_up, columns);
  gboolean shows_modules = tree->has_libraries && tree->modules->len > 1;

  columns[count++] =
      FIGURE_COLUMN (FIGURE_DEPTH, "depth", _ ("Depth"), ASSAY_UNIT_INDEX, ASSAY_COLUMN_DETAIL);
  columns[count++] = FIGURE_COLUMN (FIGURE_CUT, "cut", _ ("Cut"), ASSAY_UNIT_INDEX,
                                    ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_YES_OR_NO);
  assay_table_add_lazy_text_column (
      table,
      &(AssayColumn){ "event", _ ("Event"), ASSAY_COLUMN_TEXT, .flags = ASSAY_COLUMN_HEADING },
      read_name, assay_call_tree_ref (tree), (GDestroyNotify) assay_call_tree_unref);
  for (guint i = 0; i < count; i++)
    assay_table_add_lazy_column (
        table, &columns[i].spec, read_figure,
        g_memdup2 (&(FigureSource){ tree, columns[i].figure }, sizeof (FigureSource)), g_free);
  assay_table_add_lazy_text_column (
      table,
      &(AssayColumn){ "module", _ ("Module"), ASSAY_COLUMN_TEXT,
                      .flags = ASSAY_COLUMN_DETAIL | (shows_modules ? 0 : ASSAY_COLUMN_REPEAT) },
      read_module, tree, NULL);
}

AssayTable *
assay_call_tree_list_matches (const AssayCallTree *tree, const AssayCallSearch *search,
                              guint max_depth, int only_to)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_CALL);

  for (guint i = 0; i < tree->nodes->len && !assay_is_cancelled_at (i); i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);
      const AssayRoutine *routine = assay_call_tree_get_routine (tree, node->routine);

      if (node->depth > max_depth
          || (only_to >= 0 && ((guint) only_to < i || (guint) only_to >= node->end))
          || (search != NULL && !assay_call_search_has_match (search, i, node->end)))
        continue;
      assay_table_add_row (table, i);
      assay_table_set_row_depth (table, node->depth);
      assay_table_set_row_activity (table, routine->activity, routine->is_on_device);
    }
  add_node_columns (table, (AssayCallTree *) tree);
  return table;
}

AssayTable *
assay_call_tree_to_table (const AssayCallTree *tree, guint max_depth, int only_to)
{
  return assay_call_tree_list_matches (tree, NULL, max_depth, only_to);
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
  FigureColumn columns[MOST_FIGURES];
  guint n_columns = list_figures (tree, FALSE, FALSE, columns);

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
      AssayCallNode node = { other, .sides = { call->sides[0], call->sides[1] } };

      assay_table_add_row (table, other);
      assay_table_set_row_function (table, assay_call_tree_get_routine (tree, other)->function);
      assay_table_put_labelled (table, assay_call_tree_get_routine (tree, other)->name,
                                assay_call_tree_get_routine (tree, other)->label);
      assay_table_put_labelled (table, are_callers ? "caller" : "callee",
                                are_callers ? _ ("caller") : _ ("callee"));
      for (guint column = 0; column < n_columns; column++)
        assay_table_put_number (table, get_figure (tree, &node, columns[column].figure));
    }
}

AssayTable *
assay_call_tree_list_neighbours (const AssayCallTree *tree, guint routine,
                                 AssayCallDirections directions)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_CALL);
  gboolean has_both = directions == (ASSAY_CALLERS | ASSAY_CALLEES);
  const char *title = directions == ASSAY_CALLERS ? _ ("Called From") : _ ("Calls To");
  FigureColumn columns[MOST_FIGURES];
  guint n_columns = list_figures (tree, !has_both, FALSE, columns);

  assay_table_add_text_column (table, "event", has_both ? _ ("Event") : title,
                               ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "role", _ ("Role"), has_both ? 0 : ASSAY_COLUMN_DETAIL);
  for (guint i = 0; i < n_columns; i++)
    assay_table_add_number_column (table, columns[i].spec.id, columns[i].spec.title,
                                   columns[i].spec.unit, columns[i].spec.flags);
  if (directions & ASSAY_CALLERS)
    add_neighbours (table, tree, routine, TRUE);
  if (directions & ASSAY_CALLEES)
    add_neighbours (table, tree, routine, FALSE);
  return table;
}

static void
add_tool_clauses (const AssayCallTree *tree, GString *line)
{
  const AssayCallTools *tools = &tree->tools;

  if (tools->is_bottom_up)
    assay_text_add_clause (line, "%s", _ ("bottom up"));
  if (tree->focus >= 0)
    assay_text_add_clause (line, _ ("focus on %s"),
                           assay_call_tree_get_routine (tree, tree->focus)->label);
  if (tools->collapses_recursion)
    assay_text_add_clause (line, "%s", _ ("recursion collapsed"));
  for (guint i = 0; tools->hidden != NULL && tools->hidden[i] != NULL; i++)
    assay_text_add_clause (line, _ ("%s hidden"), tools->hidden[i]);
  for (guint i = 0; tools->folded != NULL && tools->folded[i] != NULL; i++)
    assay_text_add_clause (line, _ ("%s folded"), tools->folded[i]);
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
  add_tool_clauses (tree, line);
  if (tree->caveat != NULL)
    assay_text_add_clause (line, "%s",
                           assay_view_get_profile (tree->views[0], NULL)->is_call_graph
                                   && !tree->tools.is_bottom_up
                               ? _ ("focus on a function with “…” for the exact values below it")
                               : _ ("not the full call tree"));
  return line;
}
