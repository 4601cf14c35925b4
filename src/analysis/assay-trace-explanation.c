#include "assay-trace-explanation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-phase-tables.h"
#include "assay-series-list.h"

static AssayDifference
read_both (const AssayPhasePairs *phases, AssayVital vital, const AssayStretch *sides)
{
  return (AssayDifference){ assay_meter_read (phases->meters[0], vital, sides[0]),
                            assay_meter_read (phases->meters[1], vital, sides[1]), NAN, NAN };
}

/* By A's numbers and time, unless only B has it. */
static void
name_change (AssayEventChange *change, const AssayPhasePair *pair, GStringChunk *names)
{
  guint side = pair->count[0] > 0 ? 0 : 1;
  g_autofree char *numbers = assay_phase_pair_format_numbers (pair, side);
  g_autofree char *start = assay_unit_format (ASSAY_UNIT_MICROSECONDS, pair->sides[side].from);
  g_autofree char *name = g_strdup_printf (side == 0 ? "phase %s" : "phase %s of B", numbers);
  g_autofree char *label = g_strdup_printf (
      pair->count[side] > 1 ? _ ("Phases %s, from %s") : _ ("Phase %s, from %s"), numbers, start);

  change->name = g_string_chunk_insert (names, name);
  change->label = g_string_chunk_insert (names, label);
}

static void
find_causes (AssayEventChange *change, const AssayPhasePairs *phases, const AssayPhasePair *pair)
{
  const AssayDifference links[ASSAY_N_LINKS] = {
    [ASSAY_LINK_INSTRUCTIONS] = read_both (phases, ASSAY_VITAL_INSTRUCTIONS, pair->sides),
    [ASSAY_LINK_CYCLES] = read_both (phases, ASSAY_VITAL_CYCLES, pair->sides),
    [ASSAY_LINK_PROCESSOR_TIME] = read_both (phases, ASSAY_VITAL_PROCESSOR_TIME, pair->sides),
  };

  if (pair->count[0] == 0 || pair->count[1] == 0)
    assay_change_ascribe (change, pair->count[0] > 0 ? ASSAY_CAUSE_VANISHED : ASSAY_CAUSE_APPEARED);
  /* The little that runs during a wait grows with it, and is not its cause. */
  else if (assay_phase_pairs_find_idle (phases, pair))
    assay_change_ascribe (change, ASSAY_CAUSE_IDLE);
  else
    assay_change_split (change, links, ASSAY_LINK_TIME);
}

gboolean
assay_explain_traces (AssayExplanation *explanation, GError **error)
{
  AssayView *a = explanation->sides[0], *b = explanation->sides[1];
  AssayPhasePairs *phases;

  if (!assay_view_check_counter_trace (a, error) || !assay_view_check_counter_trace (b, error))
    return FALSE;
  explanation->phases = phases = assay_phase_pairs_new (a, b);
  explanation->names = g_string_chunk_new (1024);
  explanation->unit = ASSAY_UNIT_MICROSECONDS;
  explanation->explained =
      read_both (phases, ASSAY_VITAL_DURATION,
                 (AssayStretch[]){ assay_stretch_of_view (a), assay_stretch_of_view (b) });

  for (guint i = 0; i < phases->pairs->len; i++)
    {
      const AssayPhasePair *pair = assay_phase_pairs_get (phases, i);
      AssayEventChange change = { i, .difference =
                                         read_both (phases, ASSAY_VITAL_DURATION, pair->sides) };

      if (assay_change_get_delta (&change) == 0)
        continue;
      name_change (&change, pair, explanation->names);
      if (assay_trace_is_total (assay_view_get_trial (a)) && phases->pairs->len == 1)
        change.label = _ ("The whole run");
      find_causes (&change, phases, pair);
      g_array_append_val (explanation->changes, change);
    }
  assay_changes_sort (explanation->changes);
  return TRUE;
}
