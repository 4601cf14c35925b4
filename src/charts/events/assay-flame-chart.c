#include "assay-flame-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-call-estimates.h"
#include "assay-call-tables.h"
#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define MIN_ROW_HEIGHT 18
#define USUAL_ROW_HEIGHT 22
#define MAX_ROW_HEIGHT 32
#define MAX_EXPORTED_ROWS 60
#define MIN_LABELLED_WIDTH 34
/* Its table has the calls that would be seen at this width. */
#define TABULATED_WIDTH 2000
/* Light enough for text. */
#define FILL_ALPHA 0.38
#define ESTIMATE_ALPHA 0.14
/* Of the whole width. */
#define LEAST_ESTIMATE 5e-4
/* A change by this fraction has the strongest colour, and one below a fiftieth of it has none. */
#define FULL_CHANGE 0.5

/* Purple is for the search, and grey for all other modules. */
static const AssayInk module_inks[] = { ASSAY_INK_BLUE,      ASSAY_INK_ORANGE, ASSAY_INK_GREEN,
                                        ASSAY_INK_VERMILION, ASSAY_INK_YELLOW, ASSAY_INK_SKY };
#define N_MODULE_INKS G_N_ELEMENTS (module_inks)

struct _AssayFlameChart
{
  AssayChart parent_instance;

  AssayCallTree *tree;
  /* By node. */
  AssaySpan *spans;
  /* AssayCallEstimate */
  GArray *estimates;
  int selected;
  gboolean has_negative;
  gboolean is_by_module;
  /* Those that have the module_inks, or -1; and whether a node has each colour. */
  int modules[N_MODULE_INKS];
  gboolean uses_ink[ASSAY_N_INKS], uses_module_ink[ASSAY_N_INKS];
  /* NULL without one. */
  AssayCallSearch *search;
};

/* A node; or siblings that share a pixel, which the first stands for. */
typedef struct
{
  guint first, last;
} Frame;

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
  return assay_call_search_has_match (self->search, first, end);
}

static gboolean
is_comparison (AssayFlameChart *self)
{
  return self->tree->views[1] != NULL;
}

static AssayInk
find_module_ink (AssayFlameChart *self, int module)
{
  for (guint i = 0; i < N_MODULE_INKS && module >= 0; i++)
    if (self->modules[i] == module)
      return module_inks[i];
  return ASSAY_INK_AXIS;
}

/* The strongest fill that a name can be read on. */
static double
get_strong_alpha (const AssayScene *scene)
{
  return scene->canvas.dark ? 0.5 : 0.75;
}

static AssayInk
choose_ink (AssayFlameChart *self, const AssayScene *scene, guint index, gboolean is_match,
            double *alpha)
{
  const AssayCallFigures *sides = node_at (self, index)->sides;
  double change =
      (sides[1].inclusive - sides[0].inclusive) / fmax (sides[0].inclusive, sides[1].inclusive);
  const AssayRoutine *routine = routine_of (self, index);
  AssayInk ink = assay_ink_for_activity (routine->activity, routine->is_on_device);
  double strong = get_strong_alpha (scene);

  *alpha = is_match ? strong : FILL_ALPHA;
  if (is_match)
    return ASSAY_INK_PURPLE;
  if (self->is_by_module)
    {
      ink = find_module_ink (self, routine->module);
    }
  else if (is_comparison (self))
    {
      gboolean has_changed = assay_call_tree_has_sampling_error (self->tree)
                                 ? !assay_call_tree_is_within_noise (self->tree, sides)
                                 : fabs (change) >= FULL_CHANGE / 50;

      ink = has_changed ? assay_ink_for_change (change) : ASSAY_INK_AXIS;
      *alpha = has_changed ? 0.15 + (strong - 0.15) * fmin (fabs (change) / FULL_CHANGE, 1) : 0.25;
    }
  if (self->search != NULL)
    *alpha /= 2;
  return ink;
}

static char *
describe_values (AssayFlameChart *self, guint index)
{
  const AssayCallNode *node = node_at (self, index);
  AssayUnit unit = self->tree->metric->program->unit;
  g_autofree char *first = assay_unit_format (unit, node->sides[0].inclusive);
  g_autofree char *second = assay_unit_format (
      unit, is_comparison (self) ? node->sides[1].inclusive : node->sides[0].exclusive);

  if (is_comparison (self))
    return g_strdup_printf (_ ("%s in A, %s in B"), first, second);
  /* A call graph leaves 0 where it does not tell. */
  if (!self->tree->tools.is_bottom_up && node->is_cut && node->sides[0].exclusive == 0)
    return g_strdup_printf (_ ("%s inclusive"), first);
  if (!self->tree->tools.is_bottom_up)
    return g_strdup_printf (_ ("%s inclusive, %s exclusive"), first, second);
  if (node->depth == 0)
    return g_strdup_printf (self->tree->focus >= 0 ? _ ("%s inclusive") : _ ("%s exclusive"),
                            first);
  while (node_at (self, index)->parent >= 0)
    index = node_at (self, index)->parent;
  return g_strdup_printf (_ ("%s in %s, called along this path"), first,
                          routine_of (self, index)->label);
}

static char *
make_tooltip (gpointer chart, gsize index)
{
  AssayFlameChart *self = chart;
  const AssayCallNode *node = node_at (self, index);
  int module = routine_of (self, index)->module;
  g_autofree char *values = describe_values (self, index);
  GString *text = g_string_new (routine_of (self, index)->name);

  if (module >= 0 && (self->tree->has_libraries || self->is_by_module))
    g_string_append (g_string_append_c (text, '\n'),
                     assay_call_tree_get_module (self->tree, module)->name);
  g_string_append (g_string_append_c (text, '\n'), values);
  if (assay_call_tree_is_within_noise (self->tree, node->sides))
    g_string_append_printf (text, "\n%s", _ ("The difference is within the sampling error"));
  if (node->is_cut)
    g_string_append_printf (text, "\n%s",
                            self->tree->tools.is_bottom_up
                                ? _ ("It has callers that are not shown")
                                : _ ("The paths do not say what it called from here"));
  return g_string_free (text, FALSE);
}

static void
add_frame (AssayFlameChart *self, AssayScene *scene, Frame frame, AssayBox box)
{
  guint index = frame.first;
  gboolean is_thin = box.width < 2 || frame.last != index;
  double alpha;
  /* A thin one stands for its descendants too. */
  AssayInk ink = choose_ink (
      self, scene, index,
      has_match (self, index, is_thin ? node_at (self, frame.last)->end : index + 1), &alpha);
  AssayBox filled = { box.x, box.y, fmax (box.width - 1, 1), box.height - 1 };

  assay_scene_add_box (scene, filled, ink, alpha);
  if ((int) index == self->selected && !scene->canvas.is_for_print)
    assay_scene_add_outline (scene, filled, ASSAY_INK_TEXT);
  if (!is_thin)
    assay_scene_add_hotspot (scene, box, 0, index, NULL);
  if (box.width >= MIN_LABELLED_WIDTH)
    assay_scene_add_routine (scene, assay_call_tree_get_label (self->tree, node_at (self, index)),
                             &filled);
}

/* Of @first and the siblings after it, the last that starts before @position. Nodes start in the
 * order of their indexes. */
static guint
find_last_sibling_before (AssayFlameChart *self, guint first, double position)
{
  const AssayCallNode *node = node_at (self, first);
  guint low = node->end,
        high = node->parent >= 0 ? node_at (self, node->parent)->end : self->tree->nodes->len;

  if (low == high || self->spans[low].from >= position)
    return first;
  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      *(self->spans[middle].from < position ? &low : &high) = middle;
    }
  while (node_at (self, low)->depth > node->depth)
    low = node_at (self, low)->parent;
  return low;
}

/* The Frame of each node in the viewport, but for the descendants of those narrower than two
 * pixels. Siblings come largest first, so those after one that is narrower than a pixel are too. */
static GArray *
list_visible (AssayFlameChart *self, double width, guint *n_levels, guint *n_covering)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  double pixel = (viewport.to - viewport.from) / width;
  GArray *visible = g_array_new (FALSE, FALSE, sizeof (Frame));

  *n_levels = *n_covering = 0;
  for (guint i = 0; i < self->tree->nodes->len && self->spans[i].from < viewport.to;)
    {
      Frame frame;
      AssaySpan span;
      double shown;

      i = frame.first = frame.last = find_last_sibling_before (self, i, viewport.from);
      span = self->spans[i];
      shown = fmin (span.to, viewport.to) - fmax (span.from, viewport.from);
      if (span.to - span.from < pixel)
        frame.last = find_last_sibling_before (self, i, span.from + pixel);
      if (shown > 1e-6 * pixel)
        {
          g_array_append_val (visible, frame);
          *n_levels = MAX (*n_levels, node_at (self, i)->depth + 1);
          *n_covering += shown > viewport.to - viewport.from - 1e-6 * pixel;
        }
      i = shown >= 2 * pixel ? i + 1 : node_at (self, frame.last)->end;
    }
  return visible;
}

static AssaySpan
place_estimate (AssayFlameChart *self, const AssayCallEstimate *estimate)
{
  AssaySpan span = self->spans[estimate->node];
  double from = span.from + estimate->start * (span.to - span.from);

  return (AssaySpan){ from, from + estimate->share * (span.to - span.from) };
}

/* Those (AssayCallEstimate) that take two pixels of the viewport. They may raise @n_levels. */
static GPtrArray *
list_visible_estimates (AssayFlameChart *self, double width, guint *n_levels)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  GPtrArray *visible = g_ptr_array_new ();

  for (guint i = 0; i < self->estimates->len; i++)
    {
      AssayCallEstimate *estimate = &g_array_index (self->estimates, AssayCallEstimate, i);
      AssaySpan span = place_estimate (self, estimate);

      if (fmin (span.to, viewport.to) - fmax (span.from, viewport.from)
          < 2 * (viewport.to - viewport.from) / width)
        continue;
      g_ptr_array_add (visible, estimate);
      *n_levels = MAX (*n_levels, estimate->depth + 1);
    }
  return visible;
}

/* A click on it is one on the node that it lies below. */
static void
add_estimate (AssayFlameChart *self, AssayScene *scene, const AssayCallEstimate *estimate,
              AssayBox box)
{
  const AssayRoutine *routine = assay_call_tree_get_routine (self->tree, estimate->routine);
  g_autofree char *value =
      assay_unit_format (self->tree->metric->program->unit,
                         estimate->share * node_at (self, estimate->node)->sides[0].inclusive);
  AssayBox filled = { box.x, box.y, fmax (box.width - 1, 1), box.height - 1 };

  assay_scene_add_box (scene, filled, ASSAY_INK_DIM_TEXT, ESTIMATE_ALPHA);
  assay_scene_add_hotspot (
      scene, box, 0, estimate->node,
      g_strdup_printf (
          _ ("%s\nAbout %s, if the functions above it do the same for each of their callers"),
          routine->name, value));
  if (box.width >= MIN_LABELLED_WIDTH)
    assay_scene_add_routine (scene, routine->label, &filled);
}

static guint
list_modules (AssayFlameChart *self, AssayLegendEntry *legend)
{
  guint count = 0;

  for (guint i = 0; i < N_MODULE_INKS; i++)
    if (self->uses_module_ink[module_inks[i]])
      legend[count++] =
          (AssayLegendEntry){ assay_call_tree_get_module (self->tree, self->modules[i])->name,
                              ASSAY_SWATCH_BOX, module_inks[i], FILL_ALPHA };
  if (self->uses_module_ink[ASSAY_INK_AXIS])
    legend[count++] =
        (AssayLegendEntry){ self->tree->modules->len > 0 ? _ ("Others") : _ ("No module"),
                            ASSAY_SWATCH_BOX, ASSAY_INK_AXIS, FILL_ALPHA };
  return count;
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
  AssayLegendEntry legend[ASSAY_N_INKS + 2] = {
    { _ ("More in B"), ASSAY_SWATCH_BOX, assay_ink_for_change (1), get_strong_alpha (scene) },
    { _ ("Less in B"), ASSAY_SWATCH_BOX, assay_ink_for_change (-1), get_strong_alpha (scene) },
    { assay_call_tree_has_sampling_error (tree) ? _ ("Within noise") : _ ("Within 1 %"),
      ASSAY_SWATCH_BOX, ASSAY_INK_AXIS, 0.25 },
  };
  guint n_entries = self->is_by_module ? list_modules (self, legend)
                    : is_comparison (self)
                        ? 3
                        : assay_legend_list_event_kinds (legend, self->uses_ink, FILL_ALPHA);

  if (self->estimates->len > 0)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Estimated"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, ESTIMATE_ALPHA };
  if (self->search != NULL)
    legend[n_entries++] = (AssayLegendEntry){ self->search->summary, ASSAY_SWATCH_BOX,
                                              ASSAY_INK_PURPLE, get_strong_alpha (scene) };
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

static void
add_axis (AssayFlameChart *self, AssayScene *scene, const AssayAxis *axis, const AssayBox *plot,
          guint n_folded, guint n_deeper)
{
  g_autofree char *measure =
      assay_measure_describe (assay_call_tree_get_measure (self->tree), self->tree->metric);
  g_autofree char *quantity = is_comparison (self)
                                  ? g_strdup_printf (_ ("%s, mean of A and B"), measure)
                                  : g_strdup (measure);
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
note_selected (AssayFlameChart *self, AssayScene *scene)
{
  g_autofree char *values = self->selected >= 0 ? describe_values (self, self->selected) : NULL;
  g_autofree char *name =
      values != NULL
          ? g_strdup_printf (_ ("%s is selected"), routine_of (self, self->selected)->label)
          : NULL;

  if (values != NULL && !scene->canvas.is_for_print)
    assay_scene_note_reading (scene, name, -1, values);
  if (self->search != NULL)
    assay_scene_note_reading (scene, NULL, -1, self->search->summary);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayFlameChart *self = ASSAY_FLAME_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayBox plot = add_header (self, scene);
  guint n_levels, n_covering, n_rows, n_folded, last_thin = G_MAXUINT;
  g_autoptr (GArray) visible = NULL;
  g_autoptr (GPtrArray) estimates = NULL;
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
  estimates = list_visible_estimates (self, plot.width, &n_levels);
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
  scene->make_tooltip = make_tooltip;
  scene->chart = self;
  note_selected (self, scene);

  for (guint i = 0; i < visible->len; i++)
    {
      Frame frame = g_array_index (visible, Frame, i);
      guint index = frame.first, depth = node_at (self, index)->depth;
      double left = round (assay_axis_map_x (&axis, &plot, self->spans[index].from));
      double right = round (assay_axis_map_x (&axis, &plot, self->spans[frame.last].to));

      if ((depth > 0 && depth <= n_folded) || depth >= n_folded + n_rows
          || (right == left && left == last_thin_x && depth == last_thin
              && !has_match (self, index, node_at (self, frame.last)->end)))
        continue;
      last_thin_x = left;
      last_thin = depth;
      add_frame (self, scene, frame,
                 (AssayBox){ left, plot.y + (depth > 0 ? depth - n_folded : 0) * row_height,
                             right - left, row_height });
    }
  for (guint i = 0; i < estimates->len; i++)
    {
      const AssayCallEstimate *estimate = estimates->pdata[i];
      double left = round (assay_axis_map_x (&axis, &plot, place_estimate (self, estimate).from));
      double right = round (assay_axis_map_x (&axis, &plot, place_estimate (self, estimate).to));

      if (estimate->depth < n_folded + n_rows)
        add_estimate (self, scene, estimate,
                      (AssayBox){ left, plot.y + (estimate->depth - n_folded) * row_height,
                                  right - left, row_height });
    }
  add_axis (self, scene, &axis, &plot, n_folded,
            MAX (n_levels, n_folded + n_rows) - n_folded - n_rows);
}

void
assay_flame_chart_search (AssayFlameChart *self, const char *text)
{
  g_clear_pointer (&self->search, assay_call_search_free);
  self->search = assay_call_search_new (self->tree, text);
}

void
assay_flame_chart_colour_by_module (AssayFlameChart *self, gboolean is_by_module)
{
  self->is_by_module = is_by_module;
}

void
assay_flame_chart_select (AssayFlameChart *self, int node)
{
  self->selected = node;
}

static gboolean
is_in_view (AssayFlameChart *self, guint node)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self)), span = self->spans[node];

  return fmin (span.to, viewport.to) - fmax (span.from, viewport.from)
         > 1e-9 * (viewport.to - viewport.from);
}

int
assay_flame_chart_find_neighbour (AssayFlameChart *self, int across, int down)
{
  int start = self->selected >= 0 && is_in_view (self, self->selected) ? self->selected : -1;
  int parent = start < 0 || down > 0 ? start : node_at (self, start)->parent;
  guint end = parent >= 0 ? node_at (self, parent)->end : self->tree->nodes->len;
  int found = -1;

  if (start >= 0 && down < 0)
    return parent;
  for (guint i = parent + 1; i < end; i = node_at (self, i)->end)
    {
      if (!is_in_view (self, i))
        continue;
      if ((int) i > start && (across >= 0 || start < 0))
        return (int) i;
      if ((int) i < start && across < 0)
        found = (int) i;
    }
  return found;
}

AssaySpan
assay_flame_chart_get_span (AssayFlameChart *self, guint node)
{
  return self->spans[node];
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayFlameChart *self = ASSAY_FLAME_CHART (chart);
  AssayUnit unit = self->tree->metric->program->unit;
  gboolean has_own = !is_comparison (self) && !self->tree->tools.is_bottom_up;
  AssayTable *values = assay_chart_values_new (_ ("Call"));
  guint n_levels, n_covering;
  g_autoptr (GArray) visible = list_visible (self, TABULATED_WIDTH, &n_levels, &n_covering);
  g_autofree char *measure =
      assay_measure_describe (assay_call_tree_get_measure (self->tree), self->tree->metric);

  assay_chart_values_set_scope (values, "%s", _ ("Of the calls in view"));
  assay_chart_values_add_column (
      values, is_comparison (self) ? _ ("A") : measure, unit,
      self->tree->tools.is_bottom_up && !is_comparison (self) ? ASSAY_COLUMN_RANKED : 0);
  if (has_own)
    assay_chart_values_add_column (values, _ ("Exclusive"), unit, ASSAY_COLUMN_RANKED);
  if (is_comparison (self))
    {
      assay_chart_values_add_column (values, _ ("B"), unit, 0);
      assay_chart_values_add_column (values, _ ("B − A"), unit,
                                     ASSAY_COLUMN_RANKED | ASSAY_COLUMN_SIGNED);
    }
  for (guint i = 0; i < visible->len; i++)
    {
      const AssayCallNode *node = node_at (self, g_array_index (visible, Frame, i).first);
      const AssayCallFigures *a = &node->sides[0], *b = &node->sides[1];
      double own = node->is_cut && a->exclusive == 0 ? NAN : a->exclusive;

      assay_chart_values_add_row (
          values, assay_call_tree_get_label (self->tree, node),
          (double[]){ a->inclusive, has_own ? own : b->inclusive, b->inclusive - a->inclusive });
      assay_table_set_row_depth (values, node->depth);
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  AssayFlameChart *self = ASSAY_FLAME_CHART (chart);

  assay_call_tree_unref (self->tree);
  g_free (self->spans);
  g_array_unref (self->estimates);
  g_clear_pointer (&self->search, assay_call_search_free);
}

ASSAY_DEFINE_CHART (AssayFlameChart, assay_flame_chart, ASSAY_TYPE_CHART, lay_out, tabulate, NULL,
                    clear)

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

/* By their size in the whole run, so that a module keeps its colour under every tool. */
static void
choose_modules (AssayFlameChart *self)
{
  for (guint rank = 0; rank < N_MODULE_INKS; rank++)
    self->modules[rank] = -1;
  for (guint rank = 0; rank < N_MODULE_INKS; rank++)
    {
      int largest = -1;

      for (guint i = 0; i < self->tree->modules->len; i++)
        if (find_module_ink (self, (int) i) == ASSAY_INK_AXIS
            && (largest < 0
                || assay_call_tree_get_module (self->tree, i)->exclusive
                       > assay_call_tree_get_module (self->tree, largest)->exclusive))
          largest = (int) i;
      self->modules[rank] = largest;
    }
}

static void
note_used_inks (AssayFlameChart *self, const guint8 *has_node)
{
  for (guint i = 0; i < self->tree->routines->len; i++)
    {
      const AssayRoutine *routine = assay_call_tree_get_routine (self->tree, i);

      self->uses_ink[assay_ink_for_activity (routine->activity, routine->is_on_device)] |=
          has_node[i];
      self->uses_module_ink[find_module_ink (self, routine->module)] |= has_node[i];
    }
}

AssayChart *
assay_flame_chart_new (AssayCallTree *tree)
{
  AssayFlameChart *self = g_object_new (ASSAY_TYPE_FLAME_CHART, NULL);
  g_autofree guint8 *has_node = g_new0 (guint8, tree->routines->len);
  guint n_levels = 1;
  double whole;

  self->selected = -1;
  self->tree = assay_call_tree_ref (tree);
  self->spans = g_new0 (AssaySpan, tree->nodes->len);
  whole = place_siblings (self, 0, tree->nodes->len, (AssaySpan){ 0, INFINITY });
  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallFigures *sides = node_at (self, i)->sides;

      has_node[node_at (self, i)->routine] = TRUE;
      self->has_negative |= assay_metric_is_negative (
          tree->metric, fmin (sides[0].exclusive, sides[1].exclusive), whole);
      place_siblings (self, i + 1, node_at (self, i)->end, self->spans[i]);
      if (self->spans[i].to - self->spans[i].from > whole / 1000)
        n_levels = MAX (n_levels, node_at (self, i)->depth + 1);
    }
  self->estimates = assay_call_tree_estimate (tree, LEAST_ESTIMATE * whole);
  for (guint i = 0; i < self->estimates->len; i++)
    n_levels = MAX (n_levels, g_array_index (self->estimates, AssayCallEstimate, i).depth + 1);
  choose_modules (self);
  note_used_inks (self, has_node);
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
