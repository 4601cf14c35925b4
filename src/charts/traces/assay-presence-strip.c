#include "assay-presence-strip.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define OWN_ALPHA 0.8
#define CALLEES_ALPHA 0.3
#define SWATCH_SIZE 10
#define KEY_GAP 14

AssayAxis
assay_presence_strip_make_axis (double height)
{
  return assay_axis_new_rounded (0, 100, ASSAY_UNIT_PERCENT, CLAMP (height / 16, 4, 6));
}

static double
get_share (AssaySeries *series, double from, double to)
{
  return assay_strip_summarise (series, from, to).mean;
}

/* From the share in @below, or from 0 where that is NULL, up to the one in @above. */
static void
add_band (AssayScene *scene, AssaySeries *below, AssaySeries *above, const AssayBox *plot,
          const AssayAxis *time, double alpha)
{
  guint n_columns = assay_strip_count_columns (plot);
  double step = (time->to - time->from) / n_columns;
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      double from = time->from + i * step, to = time->from + (i + 1) * step;
      double low = below != NULL ? get_share (below, from, to) : 0;
      double high = get_share (above, from, to);

      tops[i] = high > low ? plot->y + (1 - high / 100) * plot->height : NAN;
      bottoms[i] = high > low ? plot->y + (1 - low / 100) * plot->height : NAN;
    }
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, ASSAY_PRESENCE_INK, alpha);
}

/* A swatch and its text, which end at @right. Returns where they start. */
static double
add_key (AssayScene *scene, const char *text, double alpha, double right, double y)
{
  double left =
      right - SWATCH_SIZE - 5
      - assay_scene_add_text (scene, text, ASSAY_FONT_NOTE, right, y, ASSAY_ALIGN_END, INFINITY);

  assay_scene_add_box (scene,
                       (AssayBox){ round (left), y - SWATCH_SIZE / 2.0, SWATCH_SIZE, SWATCH_SIZE },
                       ASSAY_PRESENCE_INK, alpha);
  return left;
}

/* The keys give way where they would leave the title less than half of the line. */
static void
add_caption (AssayScene *scene, const AssayPresence *presence, const AssayBox *plot,
             const AssayAxis *values)
{
  g_autofree char *title = assay_strip_make_title (presence->own, values);
  const char *own = _ ("Itself"), *callees = _ ("What it calls");
  double right = plot->x + plot->width, y = plot->y - 10;
  double needed = assay_scene_measure (scene, own, ASSAY_FONT_NOTE)
                  + assay_scene_measure (scene, callees, ASSAY_FONT_NOTE)
                  + 2 * (SWATCH_SIZE + 5 + KEY_GAP);

  if (needed < plot->width / 2)
    {
      right = add_key (scene, callees, CALLEES_ALPHA, right, y) - KEY_GAP;
      right = add_key (scene, own, OWN_ALPHA, right, y) - KEY_GAP;
    }
  assay_scene_add_text (scene, title, ASSAY_FONT_LABEL, plot->x, y, ASSAY_ALIGN_START,
                        right - plot->x);
}

void
assay_presence_strip_add (AssayScene *scene, const AssayPresence *presence, const AssayBox *plot,
                          const AssayAxis *time)
{
  AssayAxis values = assay_presence_strip_make_axis (plot->height);

  assay_axis_add_x_grid (time, scene, plot);
  assay_axis_add_y (&values, scene, plot);
  add_caption (scene, presence, plot, &values);
  add_band (scene, NULL, presence->own, plot, time, OWN_ALPHA);
  add_band (scene, presence->own, presence->with_callees, plot, time, CALLEES_ALPHA);
}

void
assay_presence_strip_add_pointer (AssayScene *overlay, const AssayPresence *presence,
                                  const AssayBox *plot, double x, AssaySpan time)
{
  double own = get_share (presence->own, time.from, time.to);
  g_autofree char *text =
      isnan (own) ? g_strdup (_ ("no samples"))
                  : g_strdup_printf (_ ("%.0f %% itself, %.0f %% with what it calls"), own,
                                     get_share (presence->with_callees, time.from, time.to));

  assay_strip_add_reading (overlay, text, plot, x);
  assay_scene_note_reading (overlay, assay_series_get_info (presence->own)->title, -1, text);
}
