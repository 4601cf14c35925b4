/* Totals have no course over time, so each series is a row: its value, or a bar for each side. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-strip-chart-private.h"

#define MAX_TITLE_SHARE 0.35
#define GAP 16
#define VALUE_WIDTH 84
#define CHANGE_WIDTH 72
#define A_ALPHA 0.45

static double
get_value (AssaySeries *series)
{
  return series != NULL ? assay_series_summarise (series, 0, 1).mean : NAN;
}

static void
add_bars (AssayScene *scene, const AssaySeriesPair *pair, const AssayBox *row)
{
  AssayUnit unit = assay_series_pair_get_info (pair)->unit;
  double values[] = { get_value (pair->sides[0]), get_value (pair->sides[1]) };
  double longest = fmax (fabs (values[0]), fabs (values[1]));
  double room = fmax (row->width - VALUE_WIDTH - CHANGE_WIDTH, 1);
  double height = fmin (floor (row->height / 2) - 3, 14), middle = row->y + row->height / 2;
  double change = 100 * (values[1] - values[0]) / fabs (values[0]);
  g_autofree char *percent = assay_unit_format (ASSAY_UNIT_PERCENT, change);
  g_autofree char *label = g_strconcat (change > 0 && isfinite (change) ? "+" : "", percent, NULL);

  for (guint side = 0; side < 2; side++)
    {
      g_autofree char *text = assay_unit_format (unit, values[side]);
      double share = fabs (values[side]) / longest;
      AssayBox bar = { row->x, round (side == 0 ? middle - height - 1 : middle + 1),
                       isfinite (share) ? round (share * room) : 0, height };

      assay_scene_add_box (scene, bar, side == 0 ? ASSAY_INK_DIM_TEXT : ASSAY_INK_BLUE,
                           side == 0 ? A_ALPHA : 1);
      assay_scene_add_text (scene, *text != '\0' ? text : _ ("no value"), ASSAY_FONT_NOTE,
                            bar.x + bar.width + 6, bar.y + height / 2, ASSAY_ALIGN_START,
                            VALUE_WIDTH);
    }
  assay_scene_add_text (scene, label, ASSAY_FONT_LABEL, row->x + row->width, middle,
                        ASSAY_ALIGN_END, CHANGE_WIDTH);
}

static void
add_value (AssayScene *scene, AssaySeries *series, const AssayBox *row)
{
  g_autofree char *text =
      assay_unit_format (assay_series_get_info (series)->unit, get_value (series));

  assay_scene_add_text (scene, text, ASSAY_FONT_LABEL, row->x + fmin (row->width, VALUE_WIDTH),
                        row->y + row->height / 2, ASSAY_ALIGN_END, row->width);
}

void
assay_strip_chart_lay_out_totals (AssayStripChart *self, AssayScene *scene)
{
  const AssayLegendEntry legend[] = {
    { _ ("A"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, A_ALPHA },
    { _ ("B"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, 1 },
  };
  gboolean has_two = self->n_sides > 1;
  AssayBox room = assay_strip_chart_add_header (
      self, scene,
      has_two ? _ ("Totals of the whole runs, each on a scale of its own")
              : _ ("Totals of the whole run. For their course over time, use perf stat -I"),
      legend, has_two ? 2 : 0);
  double pitch = fmin (floor (room.height / self->strips->len),
                       has_two ? ASSAY_TOTALS_PAIR_HEIGHT : ASSAY_TOTALS_ROW_HEIGHT);
  double indent = 0;

  for (guint i = 0; i < self->strips->len; i++)
    indent = fmax (
        indent,
        assay_scene_measure (
            scene, assay_series_pair_get_info (assay_strip_chart_get_strip (self, i)->pair)->title,
            ASSAY_FONT_LABEL));
  indent = ceil (fmin (indent, MAX_TITLE_SHARE * room.width));
  for (guint i = 0; i < self->strips->len; i++)
    {
      const AssaySeriesPair *pair = assay_strip_chart_get_strip (self, i)->pair;
      AssayBox row = { room.x + indent + GAP, room.y + i * pitch, room.width - indent - GAP,
                       pitch };

      assay_scene_add_text (scene, assay_series_pair_get_info (pair)->title, ASSAY_FONT_LABEL,
                            room.x, row.y + pitch / 2, ASSAY_ALIGN_START, indent);
      if (has_two)
        add_bars (scene, pair, &row);
      else
        add_value (scene, pair->sides[0], &row);
    }
}
