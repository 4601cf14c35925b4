#include "assay-strip.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-text.h"

#define PEAK_RADIUS 2.75

static const AssaySeriesInfo *
get_info (const GArray *pairs, guint index)
{
  return assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, index));
}

static gboolean
is_task_clock (const AssaySeriesInfo *info)
{
  return g_str_equal (assay_counter_get_usual_name (info->counter), ASSAY_COUNTER_TASK_CLOCK);
}

static AssayInk
choose_ink (const AssaySeriesInfo *info, AssayInk above)
{
  if (info->is_formula)
    return ASSAY_INK_PURPLE;
  if (info->unit == ASSAY_UNIT_MIPS)
    return g_str_equal (info->id, ASSAY_SERIES_WALL_MIPS) ? ASSAY_INK_SKY : ASSAY_INK_BLUE;
  if (g_str_equal (info->id, ASSAY_SERIES_CPU_USE) || is_task_clock (info))
    return ASSAY_INK_ORANGE;
  switch (assay_counter_get_kind (info->counter))
    {
    case ASSAY_COUNTS_INSTRUCTIONS:
      return ASSAY_INK_GREEN;
    case ASSAY_COUNTS_CYCLES:
      return ASSAY_INK_ORANGE;
    case ASSAY_COUNTS_CLOCK:
      return ASSAY_INK_DIM_TEXT;
    default:
      return above == ASSAY_INK_VERMILION ? ASSAY_INK_PURPLE : ASSAY_INK_VERMILION;
    }
}

AssayInk *
assay_strip_choose_inks (const GArray *pairs)
{
  AssayInk *inks = g_new (AssayInk, pairs->len);

  for (guint i = 0; i < pairs->len; i++)
    inks[i] = choose_ink (get_info (pairs, i), i > 0 ? inks[i - 1] : ASSAY_INK_BACKGROUND);
  return inks;
}

gboolean
assay_strip_is_redundant (const GArray *pairs, guint index)
{
  AssaySeries *const *clocks = g_array_index (pairs, AssaySeriesPair, index).sides;

  if (get_info (pairs, index)->is_formula || !is_task_clock (get_info (pairs, index))
      || assay_time_axis_is_total (assay_series_get_axis (clocks[clocks[0] == NULL])))
    return FALSE;
  for (guint i = 0; i < pairs->len; i++)
    if (g_str_equal (get_info (pairs, i)->id, ASSAY_SERIES_CPU_USE))
      {
        AssaySeries *const *uses = g_array_index (pairs, AssaySeriesPair, i).sides;

        return (clocks[0] == NULL || uses[0] != NULL) && (clocks[1] == NULL || uses[1] != NULL);
      }
  return FALSE;
}

void
assay_strip_add_count_clause (const GArray *pairs, guint n_shown, GString *line)
{
  guint n_worth_showing = 0;

  for (guint i = 0; i < pairs->len; i++)
    n_worth_showing += !assay_strip_is_redundant (pairs, i);
  if (n_shown < n_worth_showing)
    assay_text_add_clause (line,
                           assay_ngettext ("%'u of %'u series", "%'u of %'u series", pairs->len),
                           n_shown, pairs->len);
}

AssaySeriesSummary
assay_strip_summarise (AssaySeries *series, double from, double to)
{
  const AssayTimeAxis *axis = assay_series_get_axis (series);
  gsize first = assay_time_axis_count_before (axis, from),
        end = assay_time_axis_count_before (axis, to);

  if (first == end && first > 0 && from < assay_time_axis_edge (axis, first))
    first--;
  return assay_series_summarise (series, first, end);
}

AssayAxis
assay_strip_make_axis (const AssaySeriesPair *pair, const AssaySpan times[2], double height)
{
  double low = 0, high = 0;

  for (guint side = 0; side < 2; side++)
    {
      AssaySeries *series = pair->sides[side];
      AssaySeriesSummary at_edge, within;

      if (series == NULL)
        continue;
      at_edge = assay_strip_summarise (series, times[side].from, times[side].from);
      within = assay_strip_summarise (series, times[side].from, times[side].to);
      low = fmin (low, fmin (within.min, at_edge.min));
      /* Instructions in samples without cycles can lift a mean above every sample. */
      high = fmax (fmax (high, within.mean), fmax (within.max, at_edge.max));
    }
  return assay_axis_new_rounded (low, high, assay_series_pair_get_info (pair)->unit,
                                 CLAMP (height / 16, 4, 6));
}

/* A lone spike is one pale column, which the eye would pass over. */
static void
add_peak (AssayScene *scene, const AssayBox *plot, guint n_columns, const double *tops,
          const double *means, AssayInk ink)
{
  guint peak = 0;

  for (guint i = 1; i < n_columns; i++)
    if (isnan (tops[peak]) || tops[i] < tops[peak])
      peak = i;
  if (means[peak] - tops[peak] > 2 * PEAK_RADIUS)
    assay_scene_add_dot (scene, plot->x + peak + 0.5, round (tops[peak]) + 0.5, PEAK_RADIUS, ink,
                         1);
}

guint
assay_strip_count_columns (const AssayBox *plot)
{
  return MAX ((guint) plot->width, 1);
}

void
assay_strip_add_columns (AssayScene *scene, AssaySeries *series, const double *edges,
                         const AssayBox *plot, const AssayAxis *values, AssayInk ink,
                         double band_alpha)
{
  guint n_columns = assay_strip_count_columns (plot);
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns),
         *means = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      AssaySeriesSummary column = assay_strip_summarise (series, edges[i], edges[i + 1]);

      tops[i] = assay_axis_map_y (values, plot, column.max);
      bottoms[i] = assay_axis_map_y (values, plot, column.min);
      means[i] = assay_axis_map_y (values, plot, column.mean);
    }
  add_peak (scene, plot, n_columns, tops, means, ink);
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, ink, band_alpha);
  assay_scene_add_columns (scene, *plot, n_columns, means, NULL, ink, 1);
}

char *
assay_strip_make_title (AssaySeries *series, const AssayAxis *values)
{
  const AssaySeriesInfo *info = assay_series_get_info (series);
  const AssayTimeAxis *axis = assay_series_get_axis (series);
  AssayScale scale = assay_unit_get_scale (ASSAY_UNIT_MICROSECONDS, axis->step);
  g_autofree char *step = assay_unit_format (ASSAY_UNIT_MICROSECONDS, axis->step);

  if (info->kind != ASSAY_SERIES_COUNT)
    return values != NULL ? assay_axis_make_title (values, info->title) : g_strdup (info->title);
  if (assay_time_axis_is_timeless (axis))
    return g_strdup (info->title);
  /* Translators: a counter and a length of time, as in “Cycles per ms”. */
  return g_strdup_printf (_ ("%s per %s"), info->title,
                          axis->step == scale.factor ? scale.symbol : step);
}

void
assay_strip_add_caption (AssayScene *scene, const AssayBox *plot, const char *title,
                         const char *const *notes)
{
  double y = plot->y - 10;
  double room = plot->width - 12
                - assay_scene_add_text (scene, title, ASSAY_FONT_LABEL, plot->x, y,
                                        ASSAY_ALIGN_START, plot->width);

  while (*notes != NULL && assay_scene_measure (scene, *notes, ASSAY_FONT_NOTE) > room)
    notes++;
  if (*notes != NULL)
    assay_scene_add_text (scene, *notes, ASSAY_FONT_NOTE, plot->x + plot->width, y, ASSAY_ALIGN_END,
                          INFINITY);
}

static void
add_caption (AssayScene *scene, AssaySeries *series, const AssayBox *plot, const AssayAxis *time,
             const AssayAxis *values)
{
  AssaySeriesSummary shown = assay_strip_summarise (series, time->from, time->to);
  g_autofree char *title = assay_strip_make_title (series, values);
  g_autofree char *mean = assay_unit_format (values->unit, shown.mean);
  g_autofree char *max = assay_unit_format (values->unit, shown.max);
  g_autofree char *long_note = g_strdup_printf (_ ("mean %s · max %s"), mean, max);
  g_autofree char *short_note = g_strdup_printf (_ ("mean %s"), mean);

  assay_strip_add_caption (
      scene, plot, title,
      (const char *[]){ isnan (shown.mean) ? NULL : long_note, short_note, NULL });
}

void
assay_strip_add (AssayScene *scene, AssaySeries *series, AssayInk ink, const AssayBox *plot,
                 const AssayAxis *time, const AssayAxis *values)
{
  guint n_columns = assay_strip_count_columns (plot);
  double step = (time->to - time->from) / n_columns;
  g_autofree double *edges = g_new0 (double, n_columns + 1);

  for (guint i = 0; i <= n_columns; i++)
    edges[i] = time->from + i * step;
  assay_axis_add_x_grid (time, scene, plot);
  assay_axis_add_y (values, scene, plot);
  add_caption (scene, series, plot, time, values);
  assay_strip_add_columns (scene, series, edges, plot, values, ink, ASSAY_BAND_ALPHA);
}

void
assay_strip_add_selection (AssayScene *scene, AssaySpan selection, const AssayBox *plot,
                           const AssayAxis *time)
{
  double left = round (assay_axis_map_x (time, plot, selection.from)),
         right = round (assay_axis_map_x (time, plot, selection.to));

  if (selection.to <= fmax (selection.from, time->from) || selection.from >= time->to)
    return;
  assay_scene_add_box (scene, (AssayBox){ left, plot->y, right - left, plot->height },
                       ASSAY_INK_TEXT, ASSAY_SELECTION_ALPHA);
  assay_scene_add_box (scene, (AssayBox){ left, plot->y, 1, plot->height }, ASSAY_INK_TEXT,
                       selection.from >= time->from ? 0.5 : 0);
  assay_scene_add_box (scene, (AssayBox){ right, plot->y, 1, plot->height }, ASSAY_INK_TEXT,
                       selection.to <= time->to ? 0.5 : 0);
}

static char *
describe_column (AssaySeries *series, double from, double to)
{
  AssaySeriesSummary column = assay_strip_summarise (series, from, to);
  AssayUnit unit = assay_series_get_info (series)->unit;
  g_autofree char *mean = assay_unit_format_exact (unit, column.mean);
  g_autofree char *min = assay_unit_format_exact (unit, column.min);
  g_autofree char *max = assay_unit_format_exact (unit, column.max);

  if (isnan (column.mean))
    return g_strdup (_ ("no value"));
  /* Translators: a mean, then the lowest and the highest sample. */
  return column.min == column.max ? g_steal_pointer (&mean)
                                  : g_strdup_printf (_ ("%s (%s to %s)"), mean, min, max);
}

void
assay_strip_add_pointer (AssayScene *overlay, AssaySeries *series, int side, const AssayBox *plot,
                         double x, AssaySpan time)
{
  g_autofree char *text = series != NULL ? describe_column (series, time.from, time.to) : NULL;
  g_autofree char *title = series != NULL ? assay_strip_make_title (series, NULL) : NULL;

  assay_strip_add_reading (overlay, text, plot, x);
  if (series != NULL)
    assay_scene_note_reading (overlay, title, side, text);
}

void
assay_strip_add_reading (AssayScene *overlay, const char *text, const AssayBox *plot, double x)
{
  gboolean is_right = x > plot->x + plot->width / 2;

  assay_scene_add_box (overlay, (AssayBox){ x, plot->y, 1, plot->height }, ASSAY_INK_TEXT, 0.7);
  if (text != NULL)
    assay_scene_add_chip (overlay, text, is_right ? x - 5 : x + 6, plot->y + 9,
                          is_right ? ASSAY_ALIGN_END : ASSAY_ALIGN_START);
}
