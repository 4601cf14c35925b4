#include "assay-thread-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-header.h"
#include "assay-text.h"

/* With less room for a thread than this, bars run together. */
#define MIN_BAR_SPACING 3
#define MAX_BAR_WIDTH 64
#define RANGE_ALPHA 0.45
#define UNMARKED_ALPHA 0.3

struct _AssayThreadChart
{
  AssayChart parent_instance;

  AssayTable *table;
  guint column;
  AssayInk ink;
  /* By row; NULL for none. */
  guint8 *is_marked;
  char *marked_entry;
  /* Of several marked threads, which the tables are then about; else NaN. */
  double marked_mean;
};

G_DEFINE_FINAL_TYPE (AssayThreadChart, assay_thread_chart, ASSAY_TYPE_CHART)

/* Thread i lies around i on the x axis, from i - 0.5 to i + 0.5. */
typedef struct
{
  gsize first, end;
} Rows;

typedef struct
{
  double min, max, mean;
  gsize highest;
} Figures;

static double
get_value (AssayThreadChart *self, gsize row)
{
  double value = assay_table_get_number (self->table, row, self->column);

  return isfinite (value) ? value : NAN;
}

static gboolean
is_marked (AssayThreadChart *self, gsize row)
{
  return self->is_marked != NULL && self->is_marked[row];
}

/* Of the threads that are not marked. */
static double
get_strength (AssayThreadChart *self)
{
  return self->is_marked != NULL ? UNMARKED_ALPHA : 1;
}

static AssayUnit
get_unit (AssayThreadChart *self)
{
  return assay_table_get_column (self->table, self->column)->unit;
}

/* The threads that reach into the span: at least one. */
static Rows
find_rows (AssayThreadChart *self, double from, double to)
{
  double last = (double) assay_table_get_n_rows (self->table) - 1;
  double first = CLAMP (floor (from + 0.5), 0, last);

  return (Rows){ (gsize) first, (gsize) CLAMP (ceil (to + 0.5), first + 1, last + 1) };
}

static Figures
summarise (AssayThreadChart *self, Rows rows)
{
  Figures figures = { NAN, NAN, NAN, rows.first };
  double sum = 0, count = 0;

  for (gsize row = rows.first; row < rows.end; row++)
    {
      double value = get_value (self, row);

      if (isnan (value))
        continue;
      if (count == 0 || value > figures.max)
        {
          figures.max = value;
          figures.highest = row;
        }
      figures.min = fmin (figures.min, value);
      sum += value;
      count++;
    }
  if (count > 0)
    figures.mean = sum / count;
  return figures;
}

static double
get_mean (AssayThreadChart *self, const Figures *all)
{
  return isnan (self->marked_mean) ? all->mean : self->marked_mean;
}

static AssayBox
add_header (AssayThreadChart *self, AssayScene *scene, const Figures *all, gboolean is_dense)
{
  const AssayCaption *caption = assay_table_get_caption (self->table);
  g_autoptr (GString) subtitle = g_string_new (caption->subtitle);
  g_autofree char *mean = assay_unit_format (get_unit (self), get_mean (self, all));
  g_autofree char *min = assay_unit_format (get_unit (self), all->min);
  g_autofree char *max = assay_unit_format (get_unit (self), all->max);
  /* For a ratio that is not the figure in the table, which is a ratio of sums. */
  g_autofree char *mean_entry = g_strdup_printf (
      isnan (self->marked_mean) ? _ ("Mean of the bars %s") : _ ("Their mean %s"), mean);

  AssayLegendEntry legend[4] = { { is_dense ? _ ("Lowest in a pixel") : _ ("Each thread"),
                                   ASSAY_SWATCH_BOX, self->ink, get_strength (self) } };
  guint n_entries = 1;

  if (isnan (all->mean))
    return assay_header_add (scene, caption->title, subtitle->str, NULL, 0);
  if (all->min == all->max)
    assay_text_add_clause (subtitle, _ ("%s on every thread"), min);
  else
    assay_text_add_clause (subtitle, _ ("from %s to %s"), min, max);
  if (is_dense)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Highest"), ASSAY_SWATCH_BOX, self->ink,
                                              RANGE_ALPHA * get_strength (self) };
  if (self->is_marked != NULL)
    legend[n_entries++] = (AssayLegendEntry){ self->marked_entry, ASSAY_SWATCH_BOX, self->ink, 1 };
  legend[n_entries++] = (AssayLegendEntry){ mean_entry, ASSAY_SWATCH_DASHES, ASSAY_INK_TEXT, 1 };
  return assay_header_add (scene, caption->title, subtitle->str, legend, n_entries);
}

static void
add_bar (AssayThreadChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *x,
         const AssayAxis *y, gsize row)
{
  double spacing = plot->width / (x->to - x->from);
  /* A gap of whole pixels, or narrow bars would shimmer. */
  double gap =
      spacing < MIN_BAR_SPACING ? 0 : round (fmax (0.2 * spacing, spacing - MAX_BAR_WIDTH));
  double start = plot->x + ((double) row - 0.5 - x->from) * spacing - gap / 2;
  double left = fmax (round (start) + gap, plot->x);
  double right = fmin (fmax (round (start + spacing), round (start) + 2), plot->x + plot->width);
  double value = get_value (self, row), zero = round (assay_axis_map_y (y, plot, 0));
  double height = fmax (fabs (assay_axis_map_y (y, plot, value) - zero), 1);

  if (!isnan (value) && value != 0)
    assay_scene_add_box (scene,
                         (AssayBox){ left, value > 0 ? zero - height : zero, right - left, height },
                         self->ink, is_marked (self, row) ? 1 : get_strength (self));
}

/* In each column, as far as any of its threads reaches, or as far as all of them do. */
static void
add_reach (AssayThreadChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *x,
           const AssayAxis *y, gboolean of_any)
{
  guint n_columns = (guint) plot->width;
  double step = (x->to - x->from) / n_columns;
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      Figures figures =
          summarise (self, find_rows (self, x->from + i * step, x->from + (i + 1) * step));

      tops[i] = isnan (figures.max)
                    ? NAN
                    : assay_axis_map_y (y, plot, fmax (of_any ? figures.max : figures.min, 0));
      bottoms[i] = assay_axis_map_y (y, plot, fmin (of_any ? figures.min : figures.max, 0));
    }
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, self->ink,
                           (of_any ? RANGE_ALPHA : 1) * get_strength (self));
}

/* In each column, as far as any of its marked threads reaches. */
static void
add_marked_reach (AssayThreadChart *self, AssayScene *scene, const AssayBox *plot,
                  const AssayAxis *x, const AssayAxis *y)
{
  guint n_columns = (guint) plot->width;
  double step = (x->to - x->from) / n_columns;
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      Rows rows = find_rows (self, x->from + i * step, x->from + (i + 1) * step);
      double low = 0, high = 0;

      for (gsize row = rows.first; row < rows.end; row++)
        if (is_marked (self, row))
          {
            low = fmin (low, get_value (self, row));
            high = fmax (high, get_value (self, row));
          }
      tops[i] = high > low ? assay_axis_map_y (y, plot, high) : NAN;
      bottoms[i] = assay_axis_map_y (y, plot, low);
    }
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, self->ink, 1);
}

static void
assay_thread_chart_lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);
  AssaySpan window = assay_chart_get_window (chart);
  Rows shown = find_rows (self, window.from, window.to);
  Figures all = summarise (self, (Rows){ 0, assay_table_get_n_rows (self->table) });
  gboolean is_dense = (scene->canvas.width - 100) / (window.to - window.from) < MIN_BAR_SPACING;
  AssayBox room = add_header (self, scene, &all, is_dense), plot;
  AssayAxis x, y;

  if (isnan (all.mean))
    {
      assay_header_add_placeholder (scene, &room, _ ("No thread has a value"));
      return;
    }
  room.height -= ASSAY_X_AXIS_HEIGHT;
  y = assay_axis_new_rounded (all.min, all.max, get_unit (self),
                              CLAMP ((room.height - 8) / 24, 2, 6));
  plot = assay_axis_add_y_with_title (&y, scene, &room,
                                      assay_table_get_caption (self->table)->quantity);
  x = assay_axis_new_exact (scene, window.from, window.to, ASSAY_UNIT_INDEX, plot.width);
  g_array_append_val (scene->plots, plot);
  if (is_dense)
    {
      add_reach (self, scene, &plot, &x, &y, TRUE);
      add_reach (self, scene, &plot, &x, &y, FALSE);
    }
  if (is_dense && self->is_marked != NULL)
    add_marked_reach (self, scene, &plot, &x, &y);
  for (gsize row = shown.first; !is_dense && row < shown.end; row++)
    add_bar (self, scene, &plot, &x, &y, row);
  assay_scene_add_dashed_line (scene, plot.x, plot.x + plot.width,
                               assay_axis_map_y (&y, &plot, get_mean (self, &all)), ASSAY_INK_TEXT);
  assay_axis_add_x_labels (&x, scene, &plot, _ ("Thread"));
}

static void
assay_thread_chart_point (AssayChart *chart, const AssayScene *scene, double position,
                          double pointer_y, AssayScene *overlay)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssaySpan window = assay_chart_get_window (chart);
  AssayAxis axis = { window.from, window.to };
  /* Of the threads under the pointer, the one that its pixel's height shows. */
  gsize row = summarise (self, find_rows (self, position,
                                          position + (window.to - window.from) / plot->width))
                  .highest;
  double left = floor (assay_axis_map_x (&axis, plot, (double) row - 0.5)),
         right = ceil (assay_axis_map_x (&axis, plot, (double) row + 0.5));
  g_autofree char *id = assay_table_format_cell (
      self->table, row, assay_table_find_flagged_column (self->table, ASSAY_COLUMN_HEADING));
  g_autofree char *value = assay_table_format_cell (self->table, row, self->column);
  g_autofree char *text =
      g_strdup_printf (_ ("Thread %zu (%s): %s"), assay_table_get_key (self->table, row), id,
                       *value != '\0' ? value : _ ("no value"));

  assay_scene_add_box (overlay, (AssayBox){ left, plot->y, right - left, plot->height },
                       ASSAY_INK_TEXT, right - left > 2 ? 0.12 : 0.6);
  assay_scene_add_chip (overlay, text, (left + right) / 2, plot->y + plot->height + 14,
                        ASSAY_ALIGN_MIDDLE);
}

static void
assay_thread_chart_finalize (GObject *object)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (object);

  g_object_unref (self->table);
  g_free (self->is_marked);
  g_free (self->marked_entry);
  G_OBJECT_CLASS (assay_thread_chart_parent_class)->finalize (object);
}

static void
assay_thread_chart_class_init (AssayThreadChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_thread_chart_finalize;
  ASSAY_CHART_CLASS (klass)->lay_out = assay_thread_chart_lay_out;
  ASSAY_CHART_CLASS (klass)->point = assay_thread_chart_point;
}

static void
assay_thread_chart_init (AssayThreadChart *self)
{
}

static double
average_marked (AssayThreadChart *self)
{
  double sum = 0, count = 0;

  for (gsize row = 0; row < assay_table_get_n_rows (self->table); row++)
    if (is_marked (self, row) && !isnan (get_value (self, row)))
      {
        sum += get_value (self, row);
        count++;
      }
  return count > 1 ? sum / count : NAN;
}

AssayChart *
assay_thread_chart_new (AssayTable *threads, AssayInk ink, AssayView *selection)
{
  AssayThreadChart *self = g_object_new (ASSAY_TYPE_THREAD_CHART, NULL);

  self->table = g_object_ref (threads);
  self->column = assay_table_find_flagged_column (threads, ASSAY_COLUMN_RANKED);
  self->ink = ink;
  self->is_marked = selection != NULL ? assay_view_flag_threads (selection) : NULL;
  self->marked_mean = average_marked (self);
  if (self->is_marked != NULL)
    self->marked_entry =
        assay_view_get_n_threads (selection) == 1
            ? g_strdup_printf (_ ("Thread %u"), assay_view_get_thread (selection, 0))
            : g_strdup (_ ("Selected"));
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){ .width = 800,
                          .height = 340,
                          .min_height = 180,
                          .extent = { -0.5, (double) assay_table_get_n_rows (threads) - 0.5 },
                          .grain = 1 });
  return ASSAY_CHART (self);
}
