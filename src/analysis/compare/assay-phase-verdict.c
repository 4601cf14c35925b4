#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-text.h"
#include "assay-verdict.h"
#include "assay-wording.h"

/* The explanation of two counter traces, in words. */

#define MAX_NAMED_FIGURES 3
/* Of the largest change, and of the longer trace. A phase that changed by less is not named. */
#define MIN_SHARE_OF_LARGEST 0.25
#define MIN_SHARE_OF_RUN 0.01
#define MIN_FIGURE_CHANGE 0.1
/* Of all the work: the change in its total, and the changes of the phases added up. */
#define MAX_SAME_WORK_CHANGE 0.01
#define MAX_SAME_WORK_MOVED 0.05

static const struct
{
  AssayQuantity quantity;
  const char *title;
} figures[] = {
  { ASSAY_QUANTITY_RUNNING_MIPS, N_ ("MIPS") },
  { ASSAY_QUANTITY_WALL_MIPS, N_ ("wall MIPS") },
  { ASSAY_QUANTITY_MPKI, N_ ("misses per 1000 instructions") },
  { ASSAY_QUANTITY_INSTRUCTIONS, N_ ("instructions") },
  { ASSAY_QUANTITY_CPU_USE, N_ ("CPU use") },
};

/* NULL unless the figure changed. */
static char *
describe_figure (const AssayPhasePairs *phases, const AssayPhasePair *pair, guint figure)
{
  AssayQuantity quantity = figures[figure].quantity;
  AssayUnit unit = quantity == ASSAY_QUANTITY_CPU_USE ? ASSAY_UNIT_PERCENT : ASSAY_UNIT_PLAIN;
  double a = assay_meter_read (phases->meters[0], quantity, pair->sides[0]);
  double b = assay_meter_read (phases->meters[1], quantity, pair->sides[1]);
  g_autofree char *from = assay_unit_format (unit, a);
  g_autofree char *to = assay_unit_format (unit, b);

  if (!assay_amounts_differ (a, b, MIN_FIGURE_CHANGE)
      || (quantity == ASSAY_QUANTITY_WALL_MIPS
          && assay_phase_pairs_choose_mips (phases) != quantity))
    return NULL;
  return g_strdup_printf (b > a ? _ ("%s up from %s to %s") : _ ("%s down from %s to %s"),
                          _ (figures[figure].title), from, to);
}

static void
add_figures (GString *text, const AssayPhasePairs *phases, const AssayPhasePair *pair)
{
  g_autoptr (GPtrArray) changed = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (figures) && changed->len < MAX_NAMED_FIGURES; i++)
    {
      char *figure = describe_figure (phases, pair, i);

      if (figure != NULL)
        g_ptr_array_add (changed, figure);
    }
  if (changed->len > 0)
    g_string_append_printf (text, _ (", with %s"), list = assay_text_join_list (changed));
}

/* As with totals, which have no phases. */
static gboolean
is_whole_run (const AssayPhasePairs *phases)
{
  const AssayPhasePair *first = assay_phase_pairs_get (phases, 0);

  return phases->pairs->len == 1 && first->count[0] > 0 && first->count[1] > 0
         && first->sides[0].from == 0;
}

char *
assay_phase_change_describe (const AssayPhasePairs *phases, const AssayChange *change)
{
  const AssayPhasePair *pair = assay_phase_pairs_get (phases, change->row);
  gboolean is_idle = assay_phase_pairs_is_idle (phases, pair);
  g_autofree char *start = assay_format_time (pair->sides[pair->count[0] > 0 ? 0 : 1].from);
  g_autofree char *phase =
      g_strdup_printf (is_idle ? _ ("the idle phase from %s") : _ ("the phase from %s"), start);
  g_autofree char *a = assay_format_time (change->difference.a);
  g_autofree char *b = assay_format_time (change->difference.b);
  GString *text;

  if (pair->count[0] == 0)
    return g_strdup_printf (_ ("%s, which takes %s, is only in B"), phase, b);
  if (pair->count[1] == 0)
    return g_strdup_printf (_ ("%s, which takes %s, is only in A"), phase, a);
  text = g_string_new (NULL);
  g_string_printf (text, _ ("%s went from %s to %s"), is_whole_run (phases) ? _ ("the run") : phase,
                   a, b);
  if (!is_idle)
    add_figures (text, phases, pair);
  return g_string_free (text, FALSE);
}

/* The largest change that is worth naming, has the sign of @direction and is not @known. */
static const AssayChange *
find_change (const AssayExplanation *explanation, double direction, const AssayChange *known)
{
  const GArray *changes = explanation->changes;
  double least = MIN_SHARE_OF_RUN * fmax (explanation->explained.a, explanation->explained.b);

  for (guint i = 0; i < changes->len; i++)
    {
      const AssayChange *change = &g_array_index (changes, AssayChange, i);
      double delta = assay_change_get_delta (change);

      least = fmax (least, MIN_SHARE_OF_LARGEST * fabs (delta));
      if (change != known && fabs (delta) >= least && delta * direction >= 0)
        return change;
    }
  return NULL;
}

static void
add_difference (GString *text, const AssayExplanation *explanation)
{
  double delta = explanation->explained.b - explanation->explained.a;
  const AssayChange *chief = find_change (explanation, delta, NULL);
  const AssayChange *next = chief != NULL ? find_change (explanation, 0, chief) : NULL;
  double share = chief != NULL ? assay_change_get_delta (chief) / delta : 0;
  g_autofree char *amount = assay_format_time (fabs (delta));
  g_autofree char *speed =
      delta == 0
          ? g_strdup (_ ("B takes the same time as A"))
          : g_strdup_printf (delta < 0 ? _ ("B is %s faster") : _ ("B is %s slower"), amount);
  g_autofree char *first =
      chief != NULL ? assay_phase_change_describe (explanation->phases, chief) : NULL;
  g_autofree char *second =
      next != NULL ? assay_phase_change_describe (explanation->phases, next) : NULL;

  if (chief == NULL)
    assay_text_add_sentence (text, delta == 0 ? _ ("%s.") : _ ("%s, and no phase stands out."),
                             speed);
  else if (is_whole_run (explanation->phases))
    assay_text_add_sentence (text, _ ("%s: %s."), speed, first);
  /* Where other phases make up for most of it, it is not the reason. */
  else if (fabs (share) > 2)
    assay_text_add_sentence (text, _ ("%s, but %s."), speed, first);
  else
    assay_text_add_sentence (
        text, share > 0.75 ? _ ("%s because %s.") : _ ("%s, partly because %s."), speed, first);
  if (next != NULL)
    assay_text_add_sentence (text,
                             assay_change_get_delta (next) * assay_change_get_delta (chief) > 0
                                 ? _ ("Also, %s.")
                                 : _ ("Against that, %s."),
                             second);
}

static void
add_work (GString *text, const AssayPhasePairs *phases)
{
  g_autofree char *a = NULL;
  g_autofree char *b = NULL;
  double work[2] = { 0, 0 }, moved = 0;

  if (!assay_phase_pairs_have (phases, ASSAY_QUANTITY_INSTRUCTIONS))
    {
      assay_text_add_sentence (
          text, "%s", _ ("Without instructions in both traces, their work cannot be compared."));
      return;
    }
  for (guint i = 0; i < phases->pairs->len; i++)
    {
      const AssayStretch *sides = assay_phase_pairs_get (phases, i)->sides;
      double in_a = assay_meter_read (phases->meters[0], ASSAY_QUANTITY_INSTRUCTIONS, sides[0]);
      double in_b = assay_meter_read (phases->meters[1], ASSAY_QUANTITY_INSTRUCTIONS, sides[1]);

      work[0] += in_a;
      work[1] += in_b;
      moved += fabs (in_b - in_a);
    }
  if (!isfinite (work[0]) || !isfinite (work[1]))
    {
      assay_text_add_sentence (
          text, "%s",
          isnan (work[0] + work[1])
              ? _ ("Instructions were not counted all the time, so the work cannot be compared.")
              : _ ("The instructions are too many to add up, so the work cannot be compared."));
      return;
    }
  a = assay_unit_format (ASSAY_UNIT_COUNT, work[0]);
  b = assay_unit_format (ASSAY_UNIT_COUNT, work[1]);
  if (assay_amounts_differ (work[0], work[1], MAX_SAME_WORK_CHANGE))
    assay_text_add_sentence (
        text, _ ("The runs did different amounts of work: %s instructions in A, %s in B."), a, b);
  else if (moved > MAX_SAME_WORK_MOVED * work[0])
    assay_text_add_sentence (
        text,
        _ ("The runs did different amounts of work in their phases, though about %s "
           "instructions each in all."),
        a);
  else
    assay_text_add_sentence (text, _ ("Both runs did the same work, about %s instructions."), a);
}

GString *
assay_explanation_describe_phases (const AssayExplanation *explanation)
{
  GString *text = g_string_new (NULL);

  add_difference (text, explanation);
  add_work (text, explanation->phases);
  return text;
}
