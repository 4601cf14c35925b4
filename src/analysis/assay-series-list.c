#include "assay-series-list.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-metric.h"
#include "assay-series-formulas.h"

typedef struct
{
  AssaySeries *instructions, *cycles, *clock;
} MipsInputs;

/* What the trial's series give without the user's speed. It is kept with the trial, so that a new
 * speed only scales these, and their levels are built once. */
typedef struct
{
  gboolean has_clock;
  /* MIPS where the trace has a clock; else instructions per cycle. */
  AssaySeries *running;
  AssaySeries *wall;
} Derived;

static AssaySeries *
find_role (AssayTrial *trial, AssayCounterRole role)
{
  const GPtrArray *series = assay_trial_get_series (trial);

  for (guint i = 0; i < series->len; i++)
    if (assay_counter_get_role (assay_series_get_info (series->pdata[i])->counter) == role)
      return series->pdata[i];
  return NULL;
}

static void
clear_inputs (gpointer data)
{
  MipsInputs *inputs = data;

  g_clear_pointer (&inputs->instructions, assay_series_unref);
  g_clear_pointer (&inputs->cycles, assay_series_unref);
  g_clear_pointer (&inputs->clock, assay_series_unref);
}

static void
release_inputs (gpointer inputs)
{
  g_atomic_rc_box_release_full (inputs, clear_inputs);
}

/* Over the microseconds that the core was clocked. A sample whose clock is 0 is left out. */
static void
read_running (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const MipsInputs *inputs = source;
  double hertz[ASSAY_SERIES_BLOCK];

  assay_series_read (inputs->instructions, first, count, amounts);
  assay_series_read (inputs->cycles, first, count, weights);
  if (inputs->clock == NULL)
    return;
  assay_series_read (inputs->clock, first, count, hertz);
  for (gsize i = 0; i < count; i++)
    if (hertz[i] > 0)
      weights[i] *= 1e6 / hertz[i];
    else
      amounts[i] = weights[i] = 0;
}

/* Over the microseconds that passed. */
static void
read_wall (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const MipsInputs *inputs = source;
  const AssayTimeAxis *axis = assay_series_get_axis (inputs->instructions);

  assay_series_read (inputs->instructions, first, count, amounts);
  for (gsize i = 0; i < count; i++)
    weights[i] =
        assay_time_axis_edge (axis, first + i + 1) - assay_time_axis_edge (axis, first + i);
}

static AssaySeries *
ref_if_on_axis (AssaySeries *series, const AssayTimeAxis *axis)
{
  return series != NULL && assay_series_get_axis (series) == axis ? assay_series_ref (series)
                                                                  : NULL;
}

static Derived *
derive (AssayTrial *trial)
{
  const AssaySeriesInfo running = { ASSAY_SERIES_RUNNING_MIPS, _ ("Running MIPS"),
                                    ASSAY_SERIES_RUNNING_MIPS, ASSAY_SERIES_RATIO,
                                    ASSAY_UNIT_MIPS };
  const AssaySeriesInfo wall = { ASSAY_SERIES_WALL_MIPS, _ ("Wall MIPS"), ASSAY_SERIES_WALL_MIPS,
                                 ASSAY_SERIES_RATIO, ASSAY_UNIT_MIPS };
  AssaySeries *instructions = find_role (trial, ASSAY_ROLE_INSTRUCTIONS);
  Derived *derived = g_new0 (Derived, 1);
  AssayTimeAxis *axis;
  MipsInputs *inputs;

  if (instructions == NULL)
    return derived;
  axis = assay_series_get_axis (instructions);
  inputs = g_atomic_rc_box_new (MipsInputs);
  *inputs = (MipsInputs){ assay_series_ref (instructions),
                          ref_if_on_axis (find_role (trial, ASSAY_ROLE_CYCLES), axis),
                          ref_if_on_axis (find_role (trial, ASSAY_ROLE_CLOCK), axis) };

  derived->has_clock = inputs->clock != NULL;
  derived->wall = assay_series_new_computed (&wall, axis, read_wall, inputs, release_inputs);
  if (inputs->cycles != NULL)
    derived->running = assay_series_new_computed (&running, axis, read_running,
                                                  g_atomic_rc_box_acquire (inputs), release_inputs);
  return derived;
}

static void
derived_free (gpointer data)
{
  Derived *derived = data;

  g_clear_pointer (&derived->running, assay_series_unref);
  g_clear_pointer (&derived->wall, assay_series_unref);
  g_free (derived);
}

static const Derived *
get_derived (AssayTrial *trial)
{
  static const char key[] = "assay-derived-series";
  static GMutex lock;
  Derived *derived;

  g_mutex_lock (&lock);
  derived = g_object_get_data (G_OBJECT (trial), key);
  if (derived == NULL)
    {
      derived = derive (trial);
      g_object_set_data_full (G_OBJECT (trial), key, derived, derived_free);
    }
  g_mutex_unlock (&lock);
  return derived;
}

static void
add_stored (GPtrArray *list, AssayTrial *trial, gboolean gauges)
{
  const GPtrArray *stored = assay_trial_get_series (trial);

  for (guint i = 0; i < stored->len; i++)
    if ((assay_series_get_info (stored->pdata[i])->kind == ASSAY_SERIES_GAUGE) == gauges)
      g_ptr_array_add (list, assay_series_ref (stored->pdata[i]));
}

GPtrArray *
assay_series_list_inputs (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const Derived *derived = get_derived (trial);
  double factor = derived->has_clock ? 1 : assay_view_get_speed (view) / 1e6;
  GPtrArray *list = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref);

  add_stored (list, trial, FALSE);
  if (derived->running != NULL && factor > 0)
    g_ptr_array_add (list, assay_series_new_scaled (assay_series_get_info (derived->running),
                                                    derived->running, factor));
  if (derived->wall != NULL)
    g_ptr_array_add (list, assay_series_ref (derived->wall));
  add_stored (list, trial, TRUE);
  return list;
}

GPtrArray *
assay_series_list (AssayView *view)
{
  GPtrArray *list = assay_series_list_inputs (view);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  g_ptr_array_extend (inputs, list, NULL, NULL);

  for (const char *const *formula = assay_view_get_derived_series (view);
       inputs->len > 0 && *formula != NULL; formula++)
    {
      g_autoptr (AssaySeries) series = assay_series_derive (view, inputs, *formula, NULL, NULL);

      if (series != NULL && !g_ptr_array_find (list, series, NULL))
        g_ptr_array_add (list, g_steal_pointer (&series));
    }
  return list;
}

void
assay_series_list_prepare (AssayView *view)
{
  g_autoptr (GPtrArray) list = assay_series_list (view);
  AssaySeries *running = get_derived (assay_view_get_trial (view))->running;

  /* Even without a speed, so that giving one is instant. */
  if (running != NULL)
    g_ptr_array_add (list, assay_series_ref (running));
  for (guint i = 0; i < list->len; i++)
    assay_series_summarise (list->pdata[i], 0, G_MAXSIZE);
}

gboolean
assay_series_list_is_prepared (AssayView *view)
{
  g_autoptr (GPtrArray) list = assay_series_list (view);

  for (guint i = 0; i < list->len; i++)
    if (!assay_series_is_prepared (list->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean
assay_trace_has_mips (AssayTrial *trial)
{
  return get_derived (trial)->wall != NULL;
}

gboolean
assay_trace_has_clock (AssayTrial *trial)
{
  return get_derived (trial)->has_clock;
}

gboolean
assay_trace_takes_speed (AssayTrial *trial)
{
  const Derived *derived = get_derived (trial);

  return derived->running != NULL && !derived->has_clock;
}

gboolean
assay_trial_takes_speed (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);

  return assay_trace_takes_speed (trial)
         || (profile != NULL && assay_profile_takes_speed (profile));
}

static void
clear_pair (gpointer data)
{
  AssaySeriesPair *pair = data;

  g_clear_pointer (&pair->sides[0], assay_series_unref);
  g_clear_pointer (&pair->sides[1], assay_series_unref);
}

GArray *
assay_series_list_pairs (AssayView *a, AssayView *b)
{
  g_autoptr (GPtrArray) of_a = assay_series_list (a);
  g_autoptr (GPtrArray) of_b = b != NULL ? assay_series_list (b) : g_ptr_array_new ();
  GArray *pairs = g_array_new (FALSE, TRUE, sizeof (AssaySeriesPair));
  guint after_previous = 0;

  g_array_set_clear_func (pairs, clear_pair);
  g_array_set_size (pairs, of_a->len);
  for (guint i = 0; i < of_a->len; i++)
    g_array_index (pairs, AssaySeriesPair, i).sides[0] = assay_series_ref (of_a->pdata[i]);

  for (guint i = 0; i < of_b->len; i++)
    {
      const char *counter = assay_series_get_info (of_b->pdata[i])->counter;
      guint at = 0;

      while (
          at < pairs->len
          && (g_array_index (pairs, AssaySeriesPair, at).sides[1] != NULL
              || !g_str_equal (
                  assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, at))->counter,
                  counter)))
        at++;
      /* What only B has keeps its place among B's. */
      if (at == pairs->len)
        {
          at = after_previous;
          g_array_insert_vals (pairs, at, &(AssaySeriesPair){ 0 }, 1);
        }
      g_array_index (pairs, AssaySeriesPair, at).sides[1] = assay_series_ref (of_b->pdata[i]);
      after_previous = at + 1;
    }
  return pairs;
}
