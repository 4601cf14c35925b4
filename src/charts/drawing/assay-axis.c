#include "assay-axis.h"

#include <math.h>

#include "assay-text.h"

#define LABEL_GAP 6
/* How far the title of a narrow plot may stick out on each side. */
#define MAX_TITLE_OVERHANG 40
#define TICK_LENGTH 4
#define LABEL_DROP 14
#define MIN_TICK_SPACING 64
#define MIN_LINE_SPACING 16
/* Far enough inside a double's range that no step or length overflows. */
#define MAX_VALUE 1e300
#define MIN_SPAN 1e-300

/* The smallest of 1, 2 and 5 times a power of ten that is at least @size. */
static double
round_step_up (double size)
{
  double power = pow (10, floor (log10 (size)));
  double leading = size / power * (1 - 1e-9);

  if (leading <= 2)
    return power * (leading <= 1 ? 1 : 2);
  return power * (leading <= 5 ? 5 : 10);
}

static AssayAxis
new_axis (double from, double to, double step, AssayUnit unit)
{
  if (unit == ASSAY_UNIT_INDEX)
    step = fmax (step, 1);
  return (AssayAxis){ from, to, step, unit,
                      assay_unit_get_scale (unit, fmax (fabs (from), fabs (to))) };
}

static double
bound (double value)
{
  return isnan (value) ? 0 : CLAMP (value, -MAX_VALUE, MAX_VALUE);
}

AssayAxis
assay_axis_new_around (double low, double high, AssayUnit unit, double max_steps)
{
  double step;

  low = bound (low);
  high = bound (high);
  /* No ticks fit between values that are almost equal. */
  if (high - low < 1e-9 * fabs (high))
    {
      low = fmin (low, 0);
      high = fmax (high, 0);
    }
  if (high - low < MIN_SPAN)
    high = 1;
  step = round_step_up ((high - low) / fmax (max_steps, 1));
  return new_axis (floor (low / step) * step, ceil (high / step) * step, step, unit);
}

AssayAxis
assay_axis_new_rounded (double low, double high, AssayUnit unit, double max_steps)
{
  return assay_axis_new_around (fmin (low, 0), fmax (high, 0), unit, max_steps);
}

AssayAxis
assay_axis_new_doubling (double low, double high)
{
  return (AssayAxis){
    floor (fmax (low, -64)), ceil (fmin (high, 64) - 1e-9), 1, ASSAY_UNIT_PLAIN, { 1, "" }, TRUE
  };
}

/* Multiples of counts have no unit to stand in the title with, so each label carries its own. */
static gboolean
labels_have_symbol (const AssayAxis *axis)
{
  return axis->unit == ASSAY_UNIT_COUNT || axis->unit == ASSAY_UNIT_PLAIN;
}

static char *
format_tick (const AssayAxis *axis, double value)
{
  double scaled = value / axis->scale.factor;
  int decimals = (int) fmax (ceil (-log10 (axis->step / axis->scale.factor) - 1e-9), 0);
  gboolean has_symbol = labels_have_symbol (axis) && *axis->scale.symbol != '\0';

  if (axis->is_doubling)
    return assay_text_format ("%'g", exp2 (value));
  if (value == 0)
    return g_strdup ("0");
  if (decimals > 9 || fabs (scaled) >= 1e12)
    return g_strdup_printf ("%g%s%s", scaled, has_symbol ? " " : "",
                            has_symbol ? axis->scale.symbol : "");
  return assay_text_format ("%'.*f%s%s", decimals, scaled, has_symbol ? " " : "",
                            has_symbol ? axis->scale.symbol : "");
}

static gint64
first_tick (const AssayAxis *axis)
{
  return (gint64) ceil (axis->from / axis->step - 1e-9);
}

static gint64
last_tick (const AssayAxis *axis)
{
  return (gint64) floor (axis->to / axis->step + 1e-9);
}

double
assay_axis_measure_labels (const AssayAxis *axis, AssayScene *scene)
{
  g_autofree char *first = format_tick (axis, (double) first_tick (axis) * axis->step);
  g_autofree char *last = format_tick (axis, (double) last_tick (axis) * axis->step);

  return fmax (assay_scene_measure (scene, first, ASSAY_FONT_NOTE),
               assay_scene_measure (scene, last, ASSAY_FONT_NOTE))
         + LABEL_GAP;
}

AssayAxis
assay_axis_new_exact (AssayScene *scene, double from, double to, AssayUnit unit, double width)
{
  double per_unit, spacing;
  AssayAxis axis;

  /* Ticks are counted from 0, so the span must not vanish beside its ends. */
  from = bound (from);
  to = fmax (bound (to), from + fmax (1e-14 * fabs (from), MIN_SPAN));
  per_unit = (to - from) / fmax (width, 1);
  axis = new_axis (from, to, round_step_up (MIN_TICK_SPACING * per_unit), unit);
  spacing = assay_axis_measure_labels (&axis, scene) + 3 * LABEL_GAP;
  return spacing > MIN_TICK_SPACING ? new_axis (from, to, round_step_up (spacing * per_unit), unit)
                                    : axis;
}

double
assay_axis_map_x (const AssayAxis *axis, const AssayBox *plot, double value)
{
  return plot->x
         + plot->width
               * ((CLAMP (value, axis->from, axis->to) - axis->from) / (axis->to - axis->from));
}

double
assay_axis_map_y (const AssayAxis *axis, const AssayBox *plot, double value)
{
  return plot->y
         + plot->height
               * ((axis->to - CLAMP (value, axis->from, axis->to)) / (axis->to - axis->from));
}

char *
assay_axis_make_title (const AssayAxis *axis, const char *quantity)
{
  const char *symbol = axis->scale.symbol;

  if (labels_have_symbol (axis) || *symbol == '\0'
      || (assay_unit_is_in_title (axis->unit) && strstr (quantity, symbol) != NULL))
    return g_strdup (quantity);
  return g_strdup_printf ("%s (%s)", quantity, symbol);
}

void
assay_axis_add_x_grid (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot)
{
  for (gint64 tick = first_tick (axis); tick <= last_tick (axis); tick++)
    assay_scene_add_box (
        scene,
        (AssayBox){ round (assay_axis_map_x (axis, plot, (double) tick * axis->step)), plot->y, 1,
                    plot->height },
        ASSAY_INK_GRID, 1);
}

void
assay_axis_add_x_label (AssayScene *scene, const AssayBox *plot, double x, const char *label,
                        double *free_from)
{
  double half = assay_scene_measure (scene, label, ASSAY_FONT_NOTE) / 2;

  if (x - half < *free_from || x + half > scene->canvas.width)
    return;
  assay_scene_add_text (scene, label, ASSAY_FONT_NOTE, x, plot->y + plot->height + LABEL_DROP,
                        ASSAY_ALIGN_MIDDLE, INFINITY);
  *free_from = x + half + LABEL_GAP;
}

void
assay_axis_add_x_title (AssayScene *scene, const AssayBox *plot, const char *title)
{
  double overhang =
      CLAMP (fmin (plot->x, scene->canvas.width - plot->x - plot->width), 0, MAX_TITLE_OVERHANG);

  assay_scene_add_text (scene, title, ASSAY_FONT_NOTE, plot->x + plot->width / 2,
                        plot->y + plot->height + ASSAY_X_TITLE_DROP, ASSAY_ALIGN_MIDDLE,
                        plot->width + 2 * overhang);
}

void
assay_axis_add_x_labels (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot,
                         const char *quantity)
{
  double bottom = plot->y + plot->height, free_from = 0;
  g_autofree char *title = assay_axis_make_title (axis, quantity);

  assay_scene_add_box (scene, (AssayBox){ plot->x, bottom, plot->width + 1, 1 }, ASSAY_INK_AXIS, 1);
  for (gint64 tick = first_tick (axis); tick <= last_tick (axis); tick++)
    {
      double value = (double) tick * axis->step, x = round (assay_axis_map_x (axis, plot, value));
      g_autofree char *label = format_tick (axis, value);

      assay_scene_add_box (scene, (AssayBox){ x, bottom, 1, TICK_LENGTH }, ASSAY_INK_AXIS, 1);
      assay_axis_add_x_label (scene, plot, x + 0.5, label, &free_from);
    }
  assay_axis_add_x_title (scene, plot, title);
}

void
assay_axis_add_x_chip (AssayScene *overlay, const AssayBox *plot, double x, const char *text)
{
  assay_scene_add_chip (overlay, text, x, plot->y + plot->height + LABEL_DROP, ASSAY_ALIGN_MIDDLE);
}

void
assay_axis_add_x_slice (AssayScene *overlay, const AssayBox *plot, double left, double right,
                        const char *text)
{
  assay_scene_add_box (overlay, (AssayBox){ left, plot->y, right - left, plot->height },
                       ASSAY_INK_TEXT, right - left > 2 ? 0.12 : 0.6);
  assay_axis_add_x_chip (overlay, plot, (left + right) / 2, text);
  assay_scene_note_reading (overlay, NULL, -1, text);
}

void
assay_axis_add_y (const AssayAxis *axis, AssayScene *scene, const AssayBox *plot)
{
  gint64 n_steps = last_tick (axis) - first_tick (axis), stride = 1;

  /* In a low plot only some ticks have room, and the two ends should be among them. */
  while (stride < n_steps
         && (n_steps % stride != 0
             || plot->height * (double) stride < MIN_LINE_SPACING * (double) n_steps))
    stride++;
  for (gint64 tick = first_tick (axis); tick <= last_tick (axis); tick += stride)
    {
      double value = (double) tick * axis->step, y = round (assay_axis_map_y (axis, plot, value));
      g_autofree char *label = format_tick (axis, value);

      assay_scene_add_box (scene, (AssayBox){ plot->x, y, plot->width, 1 },
                           tick == 0 ? ASSAY_INK_AXIS : ASSAY_INK_GRID, 1);
      assay_scene_add_text (scene, label, ASSAY_FONT_NOTE, plot->x - LABEL_GAP, y, ASSAY_ALIGN_END,
                            INFINITY);
    }
}

AssayBox
assay_axis_add_y_with_title (const AssayAxis *axis, AssayScene *scene, const AssayBox *room,
                             const char *quantity)
{
  g_autofree char *title = assay_axis_make_title (axis, quantity);
  double left = room->x + 20 + assay_axis_measure_labels (axis, scene);
  AssayBox plot = { left, room->y + 8, fmax (floor (room->x + room->width - left), 1),
                    fmax (floor (room->height - 8), 1) };

  assay_axis_add_y (axis, scene, &plot);
  assay_scene_add_upright_text (scene, title, ASSAY_FONT_NOTE, room->x + 6,
                                room->y + (room->height + 16) / 2, room->height + 16);
  return plot;
}
