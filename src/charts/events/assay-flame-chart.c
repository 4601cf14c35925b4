#include "assay-flame-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-call-tables.h"
#include "assay-captions.h"
#include "assay-header.h"
#include "assay-text.h"

#define MIN_ROW_HEIGHT 18
#define USUAL_ROW_HEIGHT 22
#define MAX_ROW_HEIGHT 32
#define MAX_EXPORTED_ROWS 60
#define MIN_LABELLED_WIDTH 34
/* Light enough for text. */
#define FILL_ALPHA 0.38
#define STRONG_ALPHA 0.75
/* A change by this fraction has the strongest colour, and one below a fiftieth of it has none. */
#define FULL_CHANGE 0.5

struct _AssayFlameChart
{
  AssayChart parent_instance;

  AssayCallTree *tree;
  /* By node. */
  AssaySpan *spans;
  int selected;
  gboolean has_negative;
  gboolean uses_ink[ASSAY_N_INKS];

  /* NULL without a search. By node: how many of those before it match. */
  guint *n_matches_before;
  char *search_entry;
};

static const AssayCallNode *
node_at (AssayFlameChart *self, guint index)
{
  return assay_call_tree_get_node (self->tree, index);
}

static const AssayRoutine *
routine_of (AssayFlameChart *self, guint index)
{
  return assay_call_tree_get_routine (self->tree, node_at (self, index)->routine);
}

static gboolean
has_match (AssayFlameChart *self, guint first, guint end)
{
  return self->n_matches_before != NULL
         && self->n_matches_before[end] > self->n_matches_before[first];
}

static gboolean
is_comparison (AssayFlameChart *self)
{
  return self->tree->views[1] != NULL;
}

static AssayInk
choose_ink (AssayFlameChart *self, guint index, gboolean is_match, double *alpha)
{
  const AssayCallFigures *sides = node_at (self, index)->sides;
  double change =
      (sides[1].inclusive - sides[0].inclusive) / fmax (sides[0].inclusive, sides[1].inclusive);
  AssayInk ink = assay_ink_for_function (routine_of (self, index)->function);

  *alpha = is_match ? STRONG_ALPHA : FILL_ALPHA;
  if (is_match)
    return ASSAY_INK_PURPLE;
  if (is_comparison (self))
    {
      gboolean has_changed = assay_call_tree_has_sampling_error (self->tree)
                                 ? !assay_call_tree_is_within_noise (self->tree, sides)
                                 : fabs (change) >= FULL_CHANGE / 50;

      ink = has_changed ? assay_ink_for_change (change) : ASSAY_INK_AXIS;
      *alpha =
          has_changed ? 0.15 + (STRONG_ALPHA - 0.15) * fmin (fabs (change) / FULL_CHANGE, 1) : 0.25;
    }
  if (self->n_matches_before != NULL)
    *alpha /= 2;
  return ink;
}

static char *
make_tooltip (AssayFlameChart *self, guint index)
{
  const AssayCallNode *node = node_at (self, index);
  AssayUnit unit = self->tree->metric->program->unit;
  g_autofree char *first = assay_unit_format (unit, node->sides[0].inclusive);
  g_autofree char *second = assay_unit_format (
      unit, is_comparison (self) ? node->sides[1].inclusive : node->sides[0].exclusive);
  GString *text = g_string_new (routine_of (self, index)->name);

  g_string_append_printf (g_string_append_c (text, '\n'),
                          is_comparison (self) ? _ ("%s in A, %s in B")
                                               : _ ("%s inclusive, %s exclusive"),
                          first, second);
  if (assay_call_tree_is_within_noise (self->tree, node->sides))
    g_string_append_printf (text, "\n%s", _ ("The difference is within the sampling error"));
  if (node->is_cut)
    g_string_append_printf (text, "\n%s", _ ("The paths do not say what it called from here"));
  return g_string_free (text, FALSE);
}

static void
add_node (AssayFlameChart *self, AssayScene *scene, guint index, AssayBox box)
{
  gboolean is_thin = box.width < 2;
  double alpha;
  /* A thin one stands for its descendants too. */
  AssayInk ink = choose_ink (
      self, index, has_match (self, index, is_thin ? node_at (self, index)->end : index + 1),
      &alpha);
  AssayBox filled = { box.x, box.y, fmax (box.width - 1, 1), box.height - 1 };

  assay_scene_add_box (scene, filled, ink, alpha);
  if ((int) index == self->selected && !scene->canvas.is_for_print)
    assay_scene_add_outline (scene, filled, ASSAY_INK_TEXT);
  if (!is_thin)
    assay_scene_add_hotspot (scene, box, 0, index, make_tooltip (self, index));
  if (box.width >= MIN_LABELLED_WIDTH)
    {
      g_autofree char *label = g_strconcat (routine_of (self, index)->label,
                                            node_at (self, index)->is_cut ? " …" : "", NULL);

      assay_scene_add_routine (scene, label, &filled);
    }
}

/* The nodes (guint) in the viewport, but for the descendants of those narrower than two pixels. */
static GArray *
list_visible (AssayFlameChart *self, double width, guint *n_levels, guint *n_covering)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  double pixel = (viewport.to - viewport.from) / width;
  GArray *visible = g_array_new (FALSE, FALSE, sizeof (guint));

  *n_levels = *n_covering = 0;
  for (guint i = 0; i < self->tree->nodes->len;)
    {
      AssaySpan span = self->spans[i];
      double shown = fmin (span.to, viewport.to) - fmax (span.from, viewport.from);

      if (shown > 1e-6 * pixel)
        {
          g_array_append_val (visible, i);
          *n_levels = MAX (*n_levels, node_at (self, i)->depth + 1);
          *n_covering += shown > viewport.to - viewport.from - 1e-6 * pixel;
        }
      i = shown >= 2 * pixel ? i + 1 : node_at (self, i)->end;
    }
  return visible;
}

static AssayBox
add_header (AssayFlameChart *self, AssayScene *scene)
{
  const AssayCallTree *tree = self->tree;
  g_autofree char *title =
      is_comparison (self)
          ? assay_make_comparison_title (tree->views[0], tree->views[1])
          : g_strdup_printf (_ ("Calls in %s"), assay_view_get_name (tree->views[0]));
  g_autoptr (GString) subtitle = assay_call_tree_describe (tree);
  AssayLegendEntry legend[ASSAY_N_INKS] = {
    { _ ("More in B"), ASSAY_SWATCH_BOX, assay_ink_for_change (1), STRONG_ALPHA },
    { _ ("Less in B"), ASSAY_SWATCH_BOX, assay_ink_for_change (-1), STRONG_ALPHA },
    { assay_call_tree_has_sampling_error (tree) ? _ ("Within noise") : _ ("Within 1 %"),
      ASSAY_SWATCH_BOX, ASSAY_INK_AXIS, 0.25 },
  };
  guint n_entries =
      is_comparison (self) ? 3 : assay_legend_list_event_kinds (legend, self->uses_ink, FILL_ALPHA);

  if (self->search_entry != NULL)
    legend[n_entries++] =
        (AssayLegendEntry){ self->search_entry, ASSAY_SWATCH_BOX, ASSAY_INK_PURPLE, STRONG_ALPHA };
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

static void
add_axis (AssayFlameChart *self, AssayScene *scene, const AssayAxis *axis, const AssayBox *plot,
          guint n_folded, guint n_deeper)
{
  g_autofree char *inclusive = assay_measure_describe (ASSAY_MEASURE_INCLUSIVE, self->tree->metric);
  g_autofree char *quantity = is_comparison (self)
                                  ? g_strdup_printf (_ ("%s, mean of A and B"), inclusive)
                                  : g_strdup (inclusive);
  g_autoptr (GString) note = g_string_new (NULL);
  g_autofree char *title = assay_axis_make_title (axis, quantity);

  assay_axis_add_x_labels (axis, scene, plot, quantity);
  if (n_folded > 0)
    assay_text_add_clause (note,
                           assay_ngettext ("%'u level folded below the top",
                                           "%'u levels folded below the top", n_folded),
                           n_folded);
  if (n_deeper > 0)
    assay_text_add_clause (note, assay_ngettext ("%'u deeper level", "%'u deeper levels", n_deeper),
                           n_deeper);
  if (note->len > 0)
    assay_scene_add_text (scene, note->str, ASSAY_FONT_NOTE, plot->x,
                          plot->y + plot->height + ASSAY_X_TITLE_DROP, ASSAY_ALIGN_START,
                          (plot->width - assay_scene_measure (scene, title, ASSAY_FONT_NOTE)) / 2
                              - 8);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayFlameChart *self = ASSAY_FLAME_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayBox plot = add_header (self, scene);
  guint n_levels, n_covering, n_rows, n_folded, last_thin = G_MAXUINT;
  g_autoptr (GArray) visible = NULL;
  double row_height, last_thin_x = -1;
  AssayAxis axis;

  if (self->has_negative)
    {
      assay_header_refuse_negative (scene, &plot, self->tree->metric->name);
      return;
    }
  if (!(viewport.to > viewport.from))
    {
      assay_header_add_placeholder (scene, &plot, _ ("No call has a value"));
      return;
    }
  plot.width = fmax (floor (plot.width), 1);
  plot.height = fmax (plot.height - ASSAY_X_AXIS_HEIGHT - 2, MIN_ROW_HEIGHT);
  visible = list_visible (self, plot.width, &n_levels, &n_covering);
  n_rows = CLAMP (n_levels, 1, (guint) (plot.height / MIN_ROW_HEIGHT));
  row_height = fmin (floor (plot.height / n_rows), MAX_ROW_HEIGHT);
  plot.height = n_rows * row_height + 2;
  scene->missing_height = (MAX (n_levels, n_rows) - n_rows) * MIN_ROW_HEIGHT;
  /* To reach deeper levels, those that fill the whole width give way, but for the first and last.
   */
  n_folded = MIN (MAX (n_levels, n_rows) - n_rows, MAX (n_covering, 2) - 2);
  axis = assay_axis_new_exact (scene, viewport.from, viewport.to, self->tree->metric->program->unit,
                               plot.width);
  g_array_append_val (scene->plots, plot);

  for (guint i = 0; i < visible->len; i++)
    {
      guint index = g_array_index (visible, guint, i), depth = node_at (self, index)->depth;
      double left = round (assay_axis_map_x (&axis, &plot, self->spans[index].from));
      double right = round (assay_axis_map_x (&axis, &plot, self->spans[index].to));

      if ((depth > 0 && depth <= n_folded) || depth >= n_folded + n_rows
          || (right == left && left == last_thin_x && depth == last_thin
              && !has_match (self, index, node_at (self, index)->end)))
        continue;
      last_thin_x = left;
      last_thin = depth;
      add_node (self, scene, index,
                (AssayBox){ left, plot.y + (depth > 0 ? depth - n_folded : 0) * row_height,
                            right - left, row_height });
    }
  add_axis (self, scene, &axis, &plot, n_folded,
            MAX (n_levels, n_folded + n_rows) - n_folded - n_rows);
}

void
assay_flame_chart_search (AssayFlameChart *self, const char *text)
{
  g_autofree char *needle = text != NULL && *text != '\0' ? assay_text_fold (text) : NULL;
  const AssayCallTree *tree = self->tree;
  g_autofree guint8 *matches = g_new0 (guint8, tree->routines->len);
  g_autofree char *amount = NULL;
  double sum = 0;

  g_clear_pointer (&self->n_matches_before, g_free);
  g_clear_pointer (&self->search_entry, g_free);
  if (needle == NULL)
    return;
  for (guint i = 0; i < tree->routines->len; i++)
    matches[i] = assay_text_contains (assay_call_tree_get_routine (tree, i)->name, needle)
                 || assay_text_contains (assay_call_tree_get_routine (tree, i)->label, needle);
  self->n_matches_before = g_new0 (guint, tree->nodes->len + 1);
  for (guint i = 0, counted_to = 0; i < tree->nodes->len; i++)
    {
      self->n_matches_before[i + 1] =
          self->n_matches_before[i] + matches[node_at (self, i)->routine];
      if (matches[node_at (self, i)->routine] && i >= counted_to)
        {
          sum += assay_call_tree_get_size (tree, node_at (self, i)->sides);
          counted_to = node_at (self, i)->end;
        }
    }
  amount = assay_unit_format (tree->metric->program->unit, sum);
  self->search_entry = has_match (self, 0, tree->nodes->len)
                           ? g_strdup_printf (_ ("“%s”: %s"), text, amount)
                           : g_strdup_printf (_ ("“%s”: no match"), text);
}

void
assay_flame_chart_select (AssayFlameChart *self, int node)
{
  self->selected = node;
}

AssaySpan
assay_flame_chart_get_span (AssayFlameChart *self, guint node)
{
  return self->spans[node];
}

static void
clear (AssayChart *chart)
{
  AssayFlameChart *self = ASSAY_FLAME_CHART (chart);

  assay_call_tree_unref (self->tree);
  g_free (self->spans);
  g_free (self->n_matches_before);
  g_free (self->search_entry);
}

ASSAY_DEFINE_CHART (AssayFlameChart, assay_flame_chart, ASSAY_TYPE_CHART, lay_out, NULL, clear)

static double
get_size (AssayFlameChart *self, guint node)
{
  return CLAMP (assay_call_tree_get_size (self->tree, node_at (self, node)->sides), 0, 1e290);
}

/* Places the siblings from @first up to @end. Rounded or throttled values can make them more than
 * their parent, and they are then squeezed into it. Returns where they end. */
static double
place_siblings (AssayFlameChart *self, guint first, guint end, AssaySpan room)
{
  double sum = 0, scale;

  for (guint i = first; i < end; i = node_at (self, i)->end)
    sum += get_size (self, i);
  scale = sum > room.to - room.from ? (room.to - room.from) / sum : 1;
  for (guint i = first; i < end; i = node_at (self, i)->end)
    {
      self->spans[i] = (AssaySpan){ room.from, room.from + scale * get_size (self, i) };
      room.from = self->spans[i].to;
    }
  return room.from;
}

AssayChart *
assay_flame_chart_new (AssayCallTree *tree)
{
  AssayFlameChart *self = g_object_new (ASSAY_TYPE_FLAME_CHART, NULL);
  guint n_levels = 1;
  double whole;

  self->selected = -1;
  self->tree = assay_call_tree_ref (tree);
  for (guint i = 0; i < tree->routines->len; i++)
    self->uses_ink[assay_ink_for_function (assay_call_tree_get_routine (tree, i)->function)] = TRUE;
  self->spans = g_new0 (AssaySpan, tree->nodes->len);
  whole = place_siblings (self, 0, tree->nodes->len, (AssaySpan){ 0, INFINITY });
  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallFigures *sides = node_at (self, i)->sides;

      self->has_negative |= assay_metric_is_negative (
          tree->metric, fmin (sides[0].exclusive, sides[1].exclusive), whole);
      place_siblings (self, i + 1, node_at (self, i)->end, self->spans[i]);
      if (self->spans[i].to - self->spans[i].from > whole / 1000)
        n_levels = MAX (n_levels, node_at (self, i)->depth + 1);
    }
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){ .width = 1100,
                          .height =
                              100 + USUAL_ROW_HEIGHT * (int) CLAMP (n_levels, 4, MAX_EXPORTED_ROWS),
                          .min_height = 180,
                          .extent = { 0, self->has_negative ? 0 : whole },
                          .grain = whole / 1e8 });
  return ASSAY_CHART (self);
}
