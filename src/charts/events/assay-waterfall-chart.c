#include "assay-waterfall-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define MIN_ROW_HEIGHT 17
#define USUAL_ROW_HEIGHT 26
#define MAX_ROW_HEIGHT 30
#define MAX_NAMED_EVENTS 100
/* Of the largest step. A smaller one is less than a pixel wide. */
#define SMALLEST_NAMED 0.001
/* The header, with the legend on a line of its own, and the axis. */
#define FRAME_HEIGHT 116
#define TEXT_GAP 7
#define CAUSE_ALPHA 0.5
#define NOISE_ALPHA 0.25

typedef enum
{
  IN_BOTH,
  ONLY_IN_B,
  ONLY_IN_A,
  N_PRESENCES
} Presence;

typedef struct
{
  char *label;
  double from, to;
  AssayInk ink;
  double alpha;
  gboolean is_cause, is_total;
  /* NULL for a step that stands for several events. */
  const AssayChange *change;
  gsize key;
} Step;

struct _AssayWaterfallChart
{
  AssayChart parent_instance;

  AssayExplanation *explanation;
  gboolean is_of_phases, is_whole;
  guint limit;
  int open;
};

static const AssayChange *
change_at (AssayWaterfallChart *self, guint index)
{
  return &g_array_index (self->explanation->changes, AssayChange, index);
}

static Presence
get_presence (const AssayChange *change)
{
  if (change->parts[0].cause == ASSAY_CAUSE_APPEARED)
    return ONLY_IN_B;
  return change->parts[0].cause == ASSAY_CAUSE_VANISHED ? ONLY_IN_A : IN_BOTH;
}

static void
clear_step (gpointer step)
{
  g_free (((Step *) step)->label);
}

static void
add_event_steps (AssayWaterfallChart *self, GArray *steps, guint index, double from)
{
  const AssayChange *change = change_at (self, index);
  gboolean is_in_both = get_presence (change) == IN_BOTH;
  double delta = assay_change_get_delta (change);

  g_array_append_vals (
      steps,
      &(Step){ assay_change_describe (change), from, from + delta,
               is_in_both ? assay_ink_for_change (delta) : ASSAY_INK_PURPLE,
               assay_difference_is_within_noise (&change->difference) ? NOISE_ALPHA : 1,
               .change = change, .key = index },
      1);
  for (guint i = 0; (int) index == self->open && is_in_both && i < change->n_parts; i++)
    {
      g_array_append_vals (steps,
                           &(Step){ g_strdup (assay_cause_get_title (change->parts[i].cause)), from,
                                    from + change->parts[i].delta,
                                    assay_ink_for_change (change->parts[i].delta), CAUSE_ALPHA,
                                    TRUE, .change = change, .key = index },
                           1);
      from += change->parts[i].delta;
    }
}

static char *
label_phases (Presence presence, guint count)
{
  if (presence == ONLY_IN_B)
    return assay_text_format (
        assay_ngettext ("%'u short phase only in B", "%'u short phases only in B", count), count);
  if (presence == ONLY_IN_A)
    return assay_text_format (
        assay_ngettext ("%'u short phase only in A", "%'u short phases only in A", count), count);
  return assay_text_format (assay_ngettext ("%'u other phase", "%'u other phases", count), count);
}

static char *
label_events (Presence presence, guint count)
{
  if (presence == ONLY_IN_B)
    return assay_text_format (
        assay_ngettext ("%'u small event only in B", "%'u small events only in B", count), count);
  if (presence == ONLY_IN_A)
    return assay_text_format (
        assay_ngettext ("%'u small event only in A", "%'u small events only in A", count), count);
  return assay_text_format (assay_ngettext ("%'u other event", "%'u other events", count), count);
}

/* The first @n_named events have steps of their own, and the rest one for each presence. */
static GArray *
make_steps (AssayWaterfallChart *self, guint n_named)
{
  static const Presence order[] = { ONLY_IN_B, ONLY_IN_A, IN_BOTH };
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));
  double level = 0, sums[N_PRESENCES] = { 0 };
  guint counts[N_PRESENCES] = { 0 };

  g_array_set_clear_func (steps, clear_step);
  for (guint i = 0; i < self->explanation->changes->len; i++)
    {
      double delta = assay_change_get_delta (change_at (self, i));

      /* The open one keeps its step, however small it is. */
      if (i < n_named || (int) i == self->open)
        {
          add_event_steps (self, steps, i, level);
          level += delta;
        }
      else
        {
          sums[get_presence (change_at (self, i))] += delta;
          counts[get_presence (change_at (self, i))]++;
        }
    }
  for (guint i = 0; i < N_PRESENCES; i++)
    if (counts[order[i]] > 0)
      {
        g_array_append_vals (steps,
                             &(Step){ (self->is_of_phases ? label_phases : label_events) (
                                          order[i], counts[order[i]]),
                                      level, level + sums[order[i]],
                                      order[i] == IN_BOTH ? ASSAY_INK_AXIS : ASSAY_INK_PURPLE, 1 },
                             1);
        level += sums[order[i]];
      }
  g_array_append_vals (
      steps,
      &(Step){ g_strdup (assay_explanation_is_of_scaling (self->explanation) ? _ ("B − ideal")
                                                                             : _ ("B − A")),
               0, level, ASSAY_INK_DIM_TEXT, 1, .is_total = TRUE },
      1);
  return steps;
}

static GArray *
make_steps_to_fit (AssayWaterfallChart *self, double height)
{
  guint n_rows = (guint) fmax (height / MIN_ROW_HEIGHT, 1);
  guint n_named = MIN (MIN (self->limit, self->explanation->changes->len), n_rows);
  GArray *steps = make_steps (self, n_named);

  while (steps->len > n_rows && n_named > 0)
    {
      g_array_unref (steps);
      steps = make_steps (self, --n_named);
    }
  return steps;
}

static GString *
make_subtitle (const AssayExplanation *explanation)
{
  const AssayDifference *times =
      explanation->phases != NULL ? &explanation->explained : &explanation->measured;
  g_autofree char *a = assay_explanation_format (explanation, times->a);
  g_autofree char *b = assay_unit_format (explanation->unit, times->b);
  g_autofree char *ideal = assay_unit_format (explanation->unit, explanation->explained.a);
  GString *subtitle = g_string_new (NULL);

  assay_text_add_clause (
      subtitle, explanation->is_of_amounts ? _ ("A has %s, B %s") : _ ("A takes %s, B %s"), a, b);
  if (assay_explanation_is_of_scaling (explanation))
    assay_text_add_clause (
        subtitle,
        explanation->is_weak ? _ ("ideal weak scaling %s") : _ ("ideal strong scaling %s"), ideal);
  return subtitle;
}

static AssayLegendEntry
make_direction (const AssayWaterfallChart *self, gboolean is_more)
{
  const char *label = is_more ? _ ("More time") : _ ("Less time");

  if (self->explanation->is_of_amounts)
    label = is_more ? _ ("More") : _ ("Less");
  else if (self->is_whole)
    label = is_more ? _ ("Slower") : _ ("Faster");
  return (AssayLegendEntry){ label, ASSAY_SWATCH_BOX, assay_ink_for_change (is_more ? 1 : -1), 1 };
}

static AssayBox
add_header (AssayWaterfallChart *self, AssayScene *scene, const GArray *steps)
{
  AssayLegendEntry legend[5] = { make_direction (self, TRUE), make_direction (self, FALSE) };
  g_autofree char *title =
      assay_make_comparison_title (self->explanation->sides[0], self->explanation->sides[1]);
  g_autoptr (GString) subtitle = make_subtitle (self->explanation);
  gboolean has_one_sided = FALSE, has_noise = FALSE;
  guint n_entries = 2;

  for (guint i = 0; i < steps->len; i++)
    {
      has_one_sided |= g_array_index (steps, Step, i).ink == ASSAY_INK_PURPLE;
      has_noise |= g_array_index (steps, Step, i).alpha == NOISE_ALPHA;
    }
  if (has_one_sided)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("On one side only"), ASSAY_SWATCH_BOX, ASSAY_INK_PURPLE, 1 };
  if (!isnan (self->explanation->explained.low))
    legend[n_entries++] =
        /* xgettext:no-c-format */
        (AssayLegendEntry){ _ ("95 % interval"), ASSAY_SWATCH_LINE, ASSAY_INK_TEXT, 1 };
  if (has_noise)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Pale: within noise"), ASSAY_SWATCH_BOX,
                                              ASSAY_INK_DIM_TEXT, NOISE_ALPHA };
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

static char *
format_step (AssayWaterfallChart *self, const Step *step)
{
  g_autofree char *amount = assay_unit_format (self->explanation->unit, step->to - step->from);

  return g_strconcat (step->to > step->from ? "+" : "", amount, NULL);
}

static AssayFont
font_of (const Step *step)
{
  if (step->is_total)
    return ASSAY_FONT_HEADING;
  return step->is_cause ? ASSAY_FONT_NOTE : ASSAY_FONT_LABEL;
}

/* Where the step's end could lie. NULL for a step without an interval. */
static const AssayDifference *
interval_of (AssayWaterfallChart *self, const Step *step)
{
  const AssayDifference *difference =
      step->change != NULL ? &step->change->difference : &self->explanation->explained;

  return (step->is_total || (step->change != NULL && !step->is_cause)) && !isnan (difference->low)
             ? difference
             : NULL;
}

/* Returns its right end. */
static double
add_whisker (AssayScene *scene, double left, double right, double y)
{
  assay_scene_add_box (scene, (AssayBox){ left, round (y), right - left, 1 }, ASSAY_INK_TEXT, 1);
  assay_scene_add_box (scene, (AssayBox){ left, round (y) - 3, 1, 7 }, ASSAY_INK_TEXT, 1);
  assay_scene_add_box (scene, (AssayBox){ right, round (y) - 3, 1, 7 }, ASSAY_INK_TEXT, 1);
  return right;
}

static void
add_step (AssayWaterfallChart *self, AssayScene *scene, const Step *step, const AssayBox *line,
          const AssayBox *plot, const AssayAxis *axis)
{
  double from = round (assay_axis_map_x (axis, plot, step->from)),
         to = round (assay_axis_map_x (axis, plot, step->to));
  double middle = line->y + line->height / 2,
         thickness = round (line->height * (step->is_cause ? 0.36 : 0.66));
  double right = fmax (from, to);
  const AssayDifference *interval = interval_of (self, step);
  g_autofree char *amount = format_step (self, step);

  if (step->change != NULL && (int) step->key == self->open)
    assay_scene_add_box (scene, (AssayBox){ line->x - 4, line->y, line->width + 8, line->height },
                         ASSAY_INK_TEXT, 0.05);
  assay_scene_add_text (scene, step->label, font_of (step), plot->x - TEXT_GAP, middle,
                        ASSAY_ALIGN_END, plot->x - TEXT_GAP - line->x);
  assay_scene_add_box (scene,
                       (AssayBox){ fmin (from, to), round (middle - thickness / 2),
                                   fmax (fabs (to - from), 1), thickness },
                       step->ink, step->alpha);
  if (interval != NULL)
    right = fmax (
        right,
        add_whisker (scene, round (assay_axis_map_x (axis, plot, step->from + interval->low)),
                     round (assay_axis_map_x (axis, plot, step->from + interval->high)), middle));
  assay_scene_add_text (scene, amount, step->is_total ? ASSAY_FONT_HEADING : ASSAY_FONT_NOTE,
                        right + 6, middle, ASSAY_ALIGN_START, INFINITY);
  if (step->change != NULL)
    assay_scene_add_hotspot (scene, *line, 0, step->key,
                             g_strdup_printf ("%s\n%s",
                                              self->is_of_phases || step->change->name == NULL
                                                  ? step->label
                                                  : step->change->name,
                                              amount));
}

/* From the end of each step down to the next, past the rows of its causes. */
static void
add_connectors (AssayScene *scene, const GArray *steps, const AssayBox *plot, const AssayAxis *axis)
{
  double row_height = plot->height / steps->len;

  for (guint i = 0, next = 1; next < steps->len; next++)
    if (!g_array_index (steps, Step, next).is_cause)
      {
        assay_scene_add_box (
            scene,
            (AssayBox){ round (assay_axis_map_x (axis, plot, g_array_index (steps, Step, i).to)),
                        plot->y + round ((i + 0.5) * row_height), 1, (next - i) * row_height },
            ASSAY_INK_AXIS, 0.7);
        i = next;
      }
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayWaterfallChart *self = ASSAY_WATERFALL_CHART (chart);
  g_autoptr (GArray) most = make_steps_to_fit (self, scene->canvas.height - FRAME_HEIGHT);
  AssayBox room = add_header (self, scene, most), plot = { .y = room.y };
  /* A legend that wraps leaves room for fewer. */
  g_autoptr (GArray) steps = make_steps_to_fit (self, room.height - ASSAY_X_AXIS_HEIGHT);
  double row_height =
      CLAMP (floor ((room.height - ASSAY_X_AXIS_HEIGHT) / steps->len), 1, MAX_ROW_HEIGHT);
  g_autoptr (GArray) all = make_steps (self, MIN (self->limit, self->explanation->changes->len));
  const char *counted = self->explanation->counted;
  g_autofree char *mean = counted != NULL ? g_strdup_printf (_ ("Difference in %s"), counted)
                                          : g_strdup (_ ("Difference in run time"));
  gboolean is_of_time =
      self->is_of_phases || (self->explanation->runs->is_of_threads && counted == NULL);
  double label_width = 0, amount_width = 0, low = 0, high = 0;
  AssayAxis axis;

  if (self->explanation->changes->len == 0)
    {
      assay_header_add_placeholder (scene, &room,
                                    self->is_of_phases ? _ ("No phase’s time differs")
                                                       : _ ("No event differs"));
      return;
    }
  scene->missing_height = (all->len - steps->len) * MIN_ROW_HEIGHT;
  for (guint i = 0; i < steps->len; i++)
    {
      const Step *step = &g_array_index (steps, Step, i);
      const AssayDifference *interval = interval_of (self, step);
      g_autofree char *amount = format_step (self, step);

      label_width =
          fmax (label_width, assay_scene_measure (scene, step->label, font_of (step)) + TEXT_GAP);
      amount_width =
          fmax (amount_width, assay_scene_measure (scene, amount, ASSAY_FONT_HEADING) + TEXT_GAP);
      low = fmin (low, interval != NULL ? step->from + interval->low : step->to);
      high = fmax (high, interval != NULL ? step->from + interval->high : step->to);
    }
  plot.x =
      room.x + ceil (fmin (label_width, room.width * (scene->canvas.is_for_print ? 0.52 : 0.42)));
  plot.width = floor (fmax (room.x + room.width - plot.x - amount_width, 1));
  plot.height = steps->len * row_height;
  axis =
      assay_axis_new_rounded (low, high, self->explanation->unit, CLAMP (plot.width / 45, 2, 10));

  assay_axis_add_x_grid (&axis, scene, &plot);
  assay_scene_add_box (
      scene, (AssayBox){ round (assay_axis_map_x (&axis, &plot, 0)), plot.y, 1, plot.height },
      ASSAY_INK_AXIS, 1);
  add_connectors (scene, steps, &plot, &axis);
  for (guint i = 0; i < steps->len; i++)
    add_step (self, scene, &g_array_index (steps, Step, i),
              &(AssayBox){ room.x, room.y + i * row_height, room.width, row_height }, &plot, &axis);
  assay_axis_add_x_labels (&axis, scene, &plot, is_of_time ? _ ("Difference in time") : mean);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayWaterfallChart *self = ASSAY_WATERFALL_CHART (chart);
  g_autoptr (GArray) steps = make_steps (self, MIN (self->limit, self->explanation->changes->len));
  AssayTable *values = assay_chart_values_new (self->is_of_phases ? _ ("Phase") : _ ("Event"));

  assay_chart_values_add_column (values, _ ("Difference"), self->explanation->unit,
                                 ASSAY_COLUMN_SIGNED);
  /* The total, which is drawn last, is told first. */
  for (guint i = 0; i < steps->len; i++)
    {
      const Step *step = &g_array_index (steps, Step, (i + steps->len - 1) % steps->len);

      assay_chart_values_add_row (values, step->label, (double[]){ step->to - step->from });
      assay_table_set_row_depth (values, step->is_cause);
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_explanation_unref (ASSAY_WATERFALL_CHART (chart)->explanation);
}

ASSAY_DEFINE_CHART (AssayWaterfallChart, assay_waterfall_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

AssayChart *
assay_waterfall_chart_new (AssayExplanation *explanation, guint limit)
{
  AssayWaterfallChart *self = g_object_new (ASSAY_TYPE_WATERFALL_CHART, NULL);
  g_autoptr (GArray) steps = NULL;

  self->explanation = assay_explanation_ref (explanation);
  self->open = -1;
  self->is_of_phases = explanation->phases != NULL;
  self->is_whole = assay_views_check_whole (explanation->sides[0], explanation->sides[1], NULL);
  self->limit = limit > 0 ? MIN (limit, MAX_NAMED_EVENTS) : MAX_NAMED_EVENTS;

  for (guint i = 0; i < explanation->changes->len; i++)
    {
      if (fabs (assay_change_get_delta (change_at (self, i)))
          < SMALLEST_NAMED * fabs (assay_change_get_delta (change_at (self, 0))))
        self->limit = MIN (self->limit, i);
      if (self->open < 0 && i < MIN (self->limit, 3) && change_at (self, i)->n_parts > 1)
        self->open = (int) i;
    }

  steps = make_steps (self, self->limit);
  /* At the least, one event with its causes, the steps of the rest, the total, and a wrapped
   * legend. */
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){ .width = 860,
                          .height = FRAME_HEIGHT + USUAL_ROW_HEIGHT * (int) MAX (steps->len, 7),
                          .min_height = FRAME_HEIGHT
                                        + MIN_ROW_HEIGHT * (3 + ASSAY_MAX_PARTS + N_PRESENCES) });
  return ASSAY_CHART (self);
}

void
assay_waterfall_chart_open (AssayWaterfallChart *self, int change)
{
  self->open = change;
}

int
assay_waterfall_chart_get_open (AssayWaterfallChart *self)
{
  return self->open;
}
