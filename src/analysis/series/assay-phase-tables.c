#include "assay-phase-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-series-list.h"

/* More columns would not fit a window. */
#define MAX_SHOWN_RATES 3
#define MAX_SHOWN_OF_PAIRS 2

#define BIT(quantity) (1U << (quantity))

typedef struct
{
  AssayQuantity quantity;
  AssayUnit unit;
  const char *id, *title;
} Column;

static const Column columns[] = {
  { ASSAY_QUANTITY_START, ASSAY_UNIT_MICROSECONDS, "start", N_ ("Start") },
  { ASSAY_QUANTITY_DURATION, ASSAY_UNIT_MICROSECONDS, "duration", N_ ("Duration") },
  { ASSAY_QUANTITY_RUNNING_MIPS, ASSAY_UNIT_MIPS, "mips", N_ ("MIPS") },
  { ASSAY_QUANTITY_WALL_MIPS, ASSAY_UNIT_MIPS, "mips_wall", N_ ("Wall MIPS") },
  { ASSAY_QUANTITY_IPC, ASSAY_UNIT_PLAIN, "ipc", N_ ("IPC") },
  /* Translators: cache misses per 1000 instructions. */
  { ASSAY_QUANTITY_MPKI, ASSAY_UNIT_PLAIN, "mpki", N_ ("MPKI") },
  { ASSAY_QUANTITY_CPU_USE, ASSAY_UNIT_PERCENT, "cpu_use", N_ ("CPU Use") },
  { ASSAY_QUANTITY_BUSY, ASSAY_UNIT_PERCENT, "busy", N_ ("Busy") },
  { ASSAY_QUANTITY_INSTRUCTIONS, ASSAY_UNIT_COUNT, "instructions", N_ ("Instructions") },
  { 0 },
};

static double
read_cell (const AssayPhasePairs *phases, const AssayPhasePair *pair, guint side,
           const Column *column)
{
  if (pair == NULL || pair->count[side] == 0)
    return NAN;
  return assay_meter_read (phases->meters[side], column->quantity, pair->sides[side])
         * (column->quantity == ASSAY_QUANTITY_BUSY ? 100 : 1);
}

static char *
make_title (const AssayPhasePairs *phases, const Column *column)
{
  guint level = phases->meters[0]->cache_level;

  if (column->quantity != ASSAY_QUANTITY_MPKI || level == 0)
    return g_strdup (_ (column->title));
  /* Translators: the misses of a level of cache per 1000 instructions. */
  return g_strdup_printf (_ ("L%u MPKI"), level);
}

static gboolean
is_shown (const AssayPhasePairs *phases, AssayQuantity quantity)
{
  /* CPU use says the same, and more. */
  if (quantity == ASSAY_QUANTITY_BUSY && assay_phase_pairs_have (phases, ASSAY_QUANTITY_CPU_USE))
    return FALSE;
  /* Wall MIPS follows from running MIPS and the busy share. */
  if (quantity == ASSAY_QUANTITY_WALL_MIPS && assay_phase_pairs_choose_mips (phases) != quantity)
    return FALSE;
  return assay_phase_pairs_have (phases, quantity);
}

static GPtrArray *
list_other_counts (AssayTrial *trial)
{
  GPtrArray *counts = assay_trace_list_phase_counts (trial);

  g_ptr_array_remove (counts, assay_trace_find_count (trial, ASSAY_COUNTER_INSTRUCTIONS));
  g_ptr_array_remove (counts, assay_trace_find_processor_time (trial));
  if (assay_trace_is_total (trial))
    g_ptr_array_remove (counts, assay_trace_find_count (trial, ASSAY_COUNTER_ELAPSED));
  return counts;
}

static void
add_columns_of_one (AssayTable *table, const AssayPhasePairs *phases, const GPtrArray *others)
{
  guint n_shown_rates = assay_phase_pairs_have (phases, ASSAY_QUANTITY_IPC) ? 0 : MAX_SHOWN_RATES;

  assay_table_add_number_column (table, "phase", _ ("Phase"), ASSAY_UNIT_INDEX, 0);
  if (phases->top_functions[0] != NULL)
    assay_table_add_text_column (table, "event", _ ("Top Function"), ASSAY_COLUMN_HEADING);
  for (const Column *column = columns; column->id != NULL; column++)
    {
      g_autofree char *title = make_title (phases, column);

      assay_table_add_number_column (
          table, column->id, title, column->unit,
          (column->quantity == ASSAY_QUANTITY_DURATION ? ASSAY_COLUMN_RANKED : 0)
              | (is_shown (phases, column->quantity) ? 0 : ASSAY_COLUMN_DETAIL));
    }
  assay_table_add_number_column (table, "cache_level", _ ("Cache Level"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  for (guint i = 0; i < others->len; i++)
    {
      const AssaySeriesInfo *info = assay_series_get_info (others->pdata[i]);
      g_autofree char *id = g_strconcat ("rate_", info->id, NULL);
      g_autofree char *title = g_strdup_printf (_ ("%s per s"), info->title);

      assay_table_add_number_column (table, id, title, info->unit,
                                     i < n_shown_rates ? 0 : ASSAY_COLUMN_DETAIL);
    }
}

static void
fill_for_one (AssayTable *table, const AssayPhasePairs *phases, AssayView *view)
{
  g_autoptr (GPtrArray) others = list_other_counts (assay_view_get_trial (view));
  guint level = phases->meters[0]->cache_level;

  add_columns_of_one (table, phases, others);
  for (guint i = 0; i < phases->pairs->len; i++)
    {
      const AssayPhasePair *phase = assay_phase_pairs_get (phases, i);

      assay_table_add_row (table, i);
      assay_table_put_number (table, phase->first[0]);
      if (phases->top_functions[0] != NULL)
        assay_table_put_text (table, assay_phase_pairs_name (phases, i, 0));
      for (const Column *column = columns; column->id != NULL; column++)
        assay_table_put_number (table, read_cell (phases, phase, 0, column));
      assay_table_put_number (table, level > 0 ? (double) level : NAN);
      for (guint j = 0; j < others->len; j++)
        assay_table_put_number (
            table, 1e6 * assay_stretch_measure_rate (phase->sides[0], others->pdata[j]));
    }
}

/* @shown has a bit for each quantity that people are shown. */
static void
add_columns_of_two (AssayTable *table, guint shown)
{
  for (const Column *column = columns; column->id != NULL; column++)
    for (guint side = 0; side < 2; side++)
      {
        g_autofree char *id = g_strconcat (column->id, side == 0 ? "_a" : "_b", NULL);
        const char *name =
            column->quantity == ASSAY_QUANTITY_DURATION ? _ ("Time") : _ (column->title);
        /* Translators: a quantity, in one trial of a comparison. */
        g_autofree char *title = g_strdup_printf (side == 0 ? _ ("%s A") : _ ("%s B"), name);

        assay_table_add_number_column (table, id, title, column->unit,
                                       shown & BIT (column->quantity) ? 0 : ASSAY_COLUMN_DETAIL);
      }
}

void
assay_phase_pairs_add_columns (AssayTable *table)
{
  add_columns_of_two (table, BIT (ASSAY_QUANTITY_DURATION));
}

void
assay_phase_pairs_put (const AssayPhasePairs *phases, AssayTable *table, const AssayPhasePair *pair)
{
  for (const Column *column = columns; column->id != NULL; column++)
    for (guint side = 0; side < 2; side++)
      assay_table_put_number (table, read_cell (phases, pair, side, column));
}

static guint
choose_shown_of_two (const AssayPhasePairs *phases)
{
  const AssayQuantity wanted[] = { assay_phase_pairs_choose_mips (phases), ASSAY_QUANTITY_MPKI,
                                   ASSAY_QUANTITY_CPU_USE, ASSAY_QUANTITY_IPC,
                                   ASSAY_QUANTITY_BUSY };
  guint shown = BIT (ASSAY_QUANTITY_DURATION);

  for (guint i = 0, n_shown = 0; i < G_N_ELEMENTS (wanted) && n_shown < MAX_SHOWN_OF_PAIRS; i++)
    if (is_shown (phases, wanted[i]))
      {
        shown |= BIT (wanted[i]);
        n_shown++;
      }
  return shown;
}

static void
put_numbers (AssayTable *table, const AssayPhasePair *pair)
{
  g_autofree char *a = assay_phase_pair_format_numbers (pair, 0);
  g_autofree char *b = assay_phase_pair_format_numbers (pair, 1);
  g_autofree char *label =
      a != NULL && b != NULL
          ? g_strdup_printf ("%s → %s", a, b)
          : g_strdup_printf (a != NULL ? _ ("%s of A") : _ ("%s of B"), a != NULL ? a : b);
  g_autofree char *id = g_strconcat (a != NULL ? a : "", ":", b, NULL);

  assay_table_put_labelled (table, id, label);
}

static void
fill_for_two (AssayTable *table, const AssayPhasePairs *phases)
{
  gboolean has_names = phases->top_functions[0] != NULL || phases->top_functions[1] != NULL;

  assay_table_add_text_column (table, "pair", _ ("Phases"), 0);
  if (has_names)
    assay_table_add_text_column (table, "event", _ ("Top Function"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "phase_a", _ ("Phase A"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "phase_b", _ ("Phase B"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "delta", _ ("B − A"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_RANKED);
  add_columns_of_two (table, choose_shown_of_two (phases));
  for (guint i = 0; i < phases->pairs->len; i++)
    {
      const AssayPhasePair *pair = assay_phase_pairs_get (phases, i);

      assay_table_add_row (table, i);
      put_numbers (table, pair);
      if (has_names)
        assay_table_put_text (table, assay_phase_pairs_name (
                                         phases, i, assay_phase_pairs_name (phases, i, 0) == NULL));
      for (guint side = 0; side < 2; side++)
        assay_table_put_number (table, pair->count[side] > 0 ? (double) pair->first[side] : NAN);
      assay_table_put_number (table, assay_stretch_get_length (pair->sides[1])
                                         - assay_stretch_get_length (pair->sides[0]));
      assay_phase_pairs_put (phases, table, pair);
    }
}

AssayTable *
assay_phase_pairs_to_table (const AssayPhasePairs *phases, AssayView *a)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_PHASE);

  if (phases->n_sides == 1)
    fill_for_one (table, phases, a);
  else
    fill_for_two (table, phases);
  return table;
}

char *
assay_phase_pairs_describe (const AssayPhasePairs *phases, guint index, guint side)
{
  const AssayPhasePair *pair = assay_phase_pairs_get (phases, index);
  g_autofree char *numbers = assay_phase_pair_format_numbers (pair, side);
  GString *text = g_string_new (NULL);

  g_string_printf (text, pair->count[side] > 1 ? _ ("Phases %s") : _ ("Phase %s"), numbers);
  if (assay_phase_pairs_name (phases, index, side) != NULL)
    g_string_append_printf (text, "\n%s: %s", _ ("Top Function"),
                            assay_phase_pairs_name (phases, index, side));
  for (const Column *column = columns; column->id != NULL; column++)
    {
      g_autofree char *title = make_title (phases, column);
      g_autofree char *value =
          assay_unit_format (column->unit, read_cell (phases, pair, side, column));

      if (*value != '\0' && is_shown (phases, column->quantity))
        g_string_append_printf (text, "\n%s: %s", title, value);
    }
  return g_string_free (text, FALSE);
}
