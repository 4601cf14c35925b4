#include "assay-power.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-differences.h"
#include "assay-error.h"
#include "assay-event-pairs.h"
#include "assay-statistics.h"
#include "assay-text.h"

#define N_COMPARED_EVENTS 20

static const struct
{
  const char *id, *title, *preset;
  AssayUnit unit;
} columns[ASSAY_N_POWER_FIGURES] = {
  [ASSAY_POWER_JOULES] = { "joules", N_ ("Energy"), "JOULES", ASSAY_UNIT_JOULES },
  [ASSAY_POWER_WATTS] = { "watts", N_ ("Power"), "WATTS", ASSAY_UNIT_WATTS },
  [ASSAY_POWER_FLOP_PER_JOULE] = { "flop_per_joule", N_ ("FLOP per J"), "FLOP_PER_JOULE",
                                   ASSAY_UNIT_PLAIN },
  [ASSAY_POWER_IPC] = { "ipc", N_ ("IPC"), "IPC", ASSAY_UNIT_PLAIN },
  [ASSAY_POWER_ISSUED_PER_CYCLE] = { "issued_per_cycle", N_ ("Issued per Cycle"),
                                     "ISSUED_PER_CYCLE", ASSAY_UNIT_PLAIN },
  [ASSAY_POWER_TIME] = { "time", N_ ("Time"), NULL, ASSAY_UNIT_MICROSECONDS },
};

typedef struct
{
  const AssayProfile *profile;
  /* NULL where a counter is missing. */
  AssayEventFigures *figures[ASSAY_N_POWER_FIGURES];
  AssayPowerFigure ranked;
  /* The flat timers, by that figure. */
  GArray *events;
} Power;

static void
power_clear (Power *power)
{
  for (guint i = 0; i < ASSAY_N_POWER_FIGURES; i++)
    g_free (power->figures[i]);
  g_clear_pointer (&power->events, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Power, power_clear)

const char *
assay_power_get_disclaimer (void)
{
  return _ ("A model of one processor, for one process: not a measurement");
}

gboolean
assay_view_check_power (AssayView *view, GError **error)
{
  g_autoptr (AssayScope) scope =
      assay_view_get_profile (view, error) != NULL ? assay_profile_scope_new (view) : NULL;
  const AssayPreset *joules = assay_find_preset (columns[ASSAY_POWER_JOULES].preset);
  g_autofree char *missing = NULL;
  g_autoptr (AssayProgram) program = NULL;

  if (scope == NULL)
    return FALSE;
  program = assay_formula_compile_name (
      scope, &(AssayName){ joules->name, ASSAY_NAME_PRESET, .preset = joules }, &missing, NULL);
  return program != NULL
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("The power model needs %s, which %s lacks"),
                        missing != NULL ? missing : joules->name, assay_view_get_name (view));
}

static double
get_figure (const Power *power, AssayPowerFigure figure, int event, AssayMeasure measure)
{
  return power->figures[figure] != NULL && event >= 0 ? power->figures[figure][event].value[measure]
                                                      : NAN;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer power)
{
  const AssayProfile *profile = ((const Power *) power)->profile;

  return strcmp (assay_profile_get_event_name (profile, *(const guint *) a),
                 assay_profile_get_event_name (profile, *(const guint *) b));
}

static int
compare_events (gconstpointer a, gconstpointer b, gpointer data)
{
  const Power *power = data;
  int order = assay_compare_amounts (
      get_figure (power, power->ranked, *(const int *) a, ASSAY_MEASURE_EXCLUSIVE),
      get_figure (power, power->ranked, *(const int *) b, ASSAY_MEASURE_EXCLUSIVE));

  return order != 0 ? order : compare_names (a, b, data);
}

static gboolean
measure_power (Power *power, AssayView *view, AssayPowerFigure ranked, GError **error)
{
  if (!assay_view_check_power (view, error))
    return FALSE;
  power->profile = assay_view_get_profile (view, NULL);
  for (AssayPowerFigure i = 0; i < ASSAY_N_POWER_FIGURES; i++)
    {
      g_autoptr (AssayMetric) metric =
          columns[i].preset != NULL
              ? assay_metric_new_for_power_model (view, columns[i].preset, NULL)
              : assay_metric_find (view, ASSAY_NAME_TIME, NULL);

      if (metric != NULL
          && (power->figures[i] =
                  assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, TRUE, error))
                 == NULL)
        return FALSE;
    }

  power->ranked = ranked;
  power->events = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint event = 0; event < power->profile->events->len; event++)
    if (assay_view_has_part (view, assay_profile_event (power->profile, event)))
      g_array_append_val (power->events, event);
  g_array_sort_with_data (power->events, compare_events, power);
  return TRUE;
}

static AssayTable *
new_table (AssayKeyKind kind, AssayPowerFigure ranked)
{
  AssayTable *table = assay_table_new (kind);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  for (AssayPowerFigure i = 0; i < ASSAY_N_POWER_FIGURES; i++)
    assay_table_add_number_column (table, columns[i].id, _ (columns[i].title), columns[i].unit,
                                   i == ranked ? ASSAY_COLUMN_RANKED : 0);
  return table;
}

static void
start_row (AssayTable *table, const Power *power, guint event)
{
  assay_table_add_row (table, event);
  assay_table_put_event (table, power->profile, event);
}

static void
add_row (AssayTable *table, const Power *power, guint event, AssayMeasure measure)
{
  start_row (table, power, event);
  for (AssayPowerFigure i = 0; i < ASSAY_N_POWER_FIGURES; i++)
    assay_table_put_number (table, get_figure (power, i, (int) event, measure));
}

AssayTable *
assay_power_of_events (AssayView *view, AssayPowerFigure ranked, guint limit, GError **error)
{
  g_auto (Power) power = { 0 };
  g_autofree char *title =
      g_strdup_printf (_ ("Power and energy in %s"), assay_view_get_name (view));
  AssayTable *table;

  if (!measure_power (&power, view, ranked, error))
    return NULL;
  table = new_table (ASSAY_KEY_EVENT, ranked);
  assay_table_set_caption (table, title, assay_power_get_disclaimer (), _ (columns[ranked].title));
  for (guint i = 0; i < power.events->len && (limit == 0 || i < limit) && !assay_is_cancelled ();
       i++)
    add_row (table, &power, g_array_index (power.events, guint, i), ASSAY_MEASURE_EXCLUSIVE);
  return table;
}

AssayTable *
assay_power_of_run (AssayView *view, GError **error)
{
  g_auto (Power) power = { 0 };
  AssayTable *table;
  int main_event;

  if (!measure_power (&power, view, ASSAY_POWER_TIME, error))
    return NULL;
  main_event = assay_profile_find_main_event (power.profile);
  if (main_event < 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no timers"), assay_view_get_name (view));
      return NULL;
    }
  table = new_table (ASSAY_KEY_TRIAL, ASSAY_N_POWER_FIGURES);
  add_row (table, &power, main_event, ASSAY_MEASURE_INCLUSIVE);
  return table;
}

char *
assay_power_describe_run (AssayTable *run)
{
  GString *line = g_string_new (NULL);

  for (AssayPowerFigure i = 0; i < ASSAY_POWER_TIME; i++)
    {
      g_autofree char *value =
          assay_table_format_cell (run, 0, assay_table_find_column (run, columns[i].id));

      if (*value == '\0')
        continue;
      if (i == ASSAY_POWER_FLOP_PER_JOULE)
        assay_text_add_clause (line, _ ("%s FLOP per J"), value);
      else if (i == ASSAY_POWER_IPC || i == ASSAY_POWER_ISSUED_PER_CYCLE)
        assay_text_add_clause (
            line, i == ASSAY_POWER_IPC ? _ ("IPC %s") : _ ("%s issued per cycle"), value);
      else
        assay_text_add_clause (line, "%s", value);
    }
  return g_string_free (line, FALSE);
}

static void
add_regressions (AssayTable *table, const Power *a, const Power *b, const AssayEventPairs *pairs,
                 AssayPowerFigure figure)
{
  for (guint i = 0; i < a->events->len && b->figures[figure] != NULL; i++)
    {
      int event = g_array_index (a->events, int, i), in_b = pairs->in_b[event];
      AssayDifference difference = { get_figure (a, figure, event, ASSAY_MEASURE_EXCLUSIVE),
                                     in_b >= 0
                                         ? get_figure (b, figure, in_b, ASSAY_MEASURE_EXCLUSIVE)
                                         : 0 };

      if (!(figure == ASSAY_POWER_JOULES ? difference.b > difference.a
                                         : difference.b < difference.a))
        continue;
      start_row (table, a, event);
      assay_table_set_row_unit (table, columns[figure].unit);
      assay_table_put_labelled (table, columns[figure].id,
                                figure == ASSAY_POWER_JOULES ? _ ("more energy")
                                                             : _ ("fewer FLOP per J"));
      assay_differences_put (table, &difference, TRUE, in_b >= 0);
    }
}

AssayTable *
assay_power_regressions (AssayView *a, AssayView *b, GError **error)
{
  g_auto (Power) of_a = { 0 };
  g_auto (Power) of_b = { 0 };
  g_auto (AssayEventPairs) pairs = { 0 };
  AssayTable *table;

  if (!measure_power (&of_a, a, ASSAY_POWER_TIME, error)
      || !measure_power (&of_b, b, ASSAY_POWER_TIME, error))
    return NULL;
  assay_event_pairs_init (&pairs, of_a.profile, of_b.profile);
  g_array_sort_with_data (g_array_set_size (of_a.events, MIN (of_a.events->len, N_COMPARED_EVENTS)),
                          compare_names, &of_a);

  table = assay_table_new (ASSAY_KEY_EVENT);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "list", _ ("Worse in B"), 0);
  assay_differences_add_columns (table, ASSAY_UNIT_PLAIN, ASSAY_COLUMN_ROW_UNIT, FALSE, FALSE);
  add_regressions (table, &of_a, &of_b, &pairs, ASSAY_POWER_JOULES);
  add_regressions (table, &of_a, &of_b, &pairs, ASSAY_POWER_FLOP_PER_JOULE);
  return table;
}
