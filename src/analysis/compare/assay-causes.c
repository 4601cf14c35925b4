#include "assay-causes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"

/* The cause that a factor stands for. The second index is the nearest earlier factor that was
 * measured, plus one; or 0 if none was. */
static const AssayCause factor_causes[ASSAY_N_FACTORS][ASSAY_N_FACTORS] = {
  [ASSAY_FACTOR_CALLS] = { ASSAY_CAUSE_CALLS },
  [ASSAY_FACTOR_INSTRUCTIONS] = { ASSAY_CAUSE_INSTRUCTIONS, ASSAY_CAUSE_INSTRUCTIONS_PER_CALL },
  [ASSAY_FACTOR_CYCLES] = { ASSAY_CAUSE_CYCLES, ASSAY_CAUSE_CYCLES_PER_CALL,
                            ASSAY_CAUSE_CYCLES_PER_INSTRUCTION },
  [ASSAY_FACTOR_PROCESSOR_TIME] = { ASSAY_CAUSE_PROCESSOR_TIME, ASSAY_CAUSE_TIME_PER_CALL,
                                    ASSAY_CAUSE_TIME_PER_INSTRUCTION, ASSAY_CAUSE_TIME_PER_CYCLE },
  [ASSAY_FACTOR_TIME] = { ASSAY_CAUSE_TIME, ASSAY_CAUSE_TIME_PER_CALL,
                          ASSAY_CAUSE_TIME_PER_INSTRUCTION, ASSAY_CAUSE_TIME_PER_CYCLE,
                          ASSAY_CAUSE_CPU_USE },
  [ASSAY_FACTOR_AMOUNT] = { ASSAY_CAUSE_AMOUNT, ASSAY_CAUSE_AMOUNT_PER_CALL },
};

static const struct
{
  const char *id, *title;
} causes[ASSAY_N_CAUSES] = {
  [ASSAY_CAUSE_CALLS] = { "calls", N_ ("number of calls") },
  [ASSAY_CAUSE_INSTRUCTIONS] = { "instructions", N_ ("instructions") },
  [ASSAY_CAUSE_INSTRUCTIONS_PER_CALL] = { "instructions_per_call", N_ ("instructions per call") },
  [ASSAY_CAUSE_CYCLES] = { "cycles", N_ ("cycles") },
  [ASSAY_CAUSE_CYCLES_PER_CALL] = { "cycles_per_call", N_ ("cycles per call") },
  [ASSAY_CAUSE_CYCLES_PER_INSTRUCTION] = { "cycles_per_instruction",
                                           N_ ("cycles per instruction") },
  [ASSAY_CAUSE_TIME] = { "time", N_ ("time") },
  [ASSAY_CAUSE_TIME_PER_CALL] = { "time_per_call", N_ ("time per call") },
  [ASSAY_CAUSE_TIME_PER_INSTRUCTION] = { "time_per_instruction", N_ ("time per instruction") },
  [ASSAY_CAUSE_TIME_PER_CYCLE] = { "time_per_cycle", N_ ("time per cycle") },
  [ASSAY_CAUSE_PROCESSOR_TIME] = { "processor_time", N_ ("processor time") },
  [ASSAY_CAUSE_CPU_USE] = { "cpu_use", N_ ("CPU use") },
  [ASSAY_CAUSE_IDLE] = { "idle", N_ ("idle time") },
  [ASSAY_CAUSE_APPEARED] = { "appeared", N_ ("only in B") },
  [ASSAY_CAUSE_VANISHED] = { "vanished", N_ ("only in A") },
  [ASSAY_CAUSE_IMBALANCE] = { "imbalance", N_ ("imbalance") },
  [ASSAY_CAUSE_AMOUNT] = { "amount", N_ ("amount") },
  [ASSAY_CAUSE_AMOUNT_PER_CALL] = { "amount_per_call", N_ ("amount per call") },
  [ASSAY_CAUSE_REMAINDER] = { "remainder", N_ ("remainder") },
};

const char *
assay_cause_get_id (AssayCause cause)
{
  return causes[cause].id;
}

const char *
assay_cause_get_title (AssayCause cause)
{
  return _ (causes[cause].title);
}

char *
assay_change_describe (const AssayChange *change)
{
  AssayCause cause = change->parts[0].cause;

  if (cause == ASSAY_CAUSE_APPEARED || cause == ASSAY_CAUSE_VANISHED)
    return g_strdup_printf ("%s (%s)", change->label, assay_cause_get_title (cause));
  return g_strdup (change->label);
}

static void
add_part (AssayChange *change, AssayCause cause, double delta)
{
  change->parts[change->n_parts].cause = cause;
  change->parts[change->n_parts].delta = delta;
  change->n_parts += delta != 0;
}

void
assay_change_ascribe (AssayChange *change, AssayCause cause)
{
  add_part (change, cause, assay_change_get_delta (change));
}

/* Each factor gets the logarithm of its change times the logarithmic mean of the two times. Those
 * add up to the difference, and do not depend on the order of the factors. */
void
assay_change_split (AssayChange *change, const AssayDifference *factors, AssayFactor last)
{
  double delta = assay_change_get_delta (change), a = change->difference.a;
  double mean = a > 0 && change->difference.b > 0 ? delta / log1p (delta / a) : NAN;
  double so_far = 0;
  guint before = 0;

  for (AssayFactor factor = 0; factor < last && isfinite (mean); factor++)
    if (factors[factor].a > 0 && factors[factor].b > 0)
      {
        double up_to_here = mean * log (factors[factor].b / factors[factor].a);

        /* Rounding alone is no cause; what it leaves goes to the next factor. */
        if (fabs (up_to_here - so_far) > 1e-12 * mean)
          {
            add_part (change, factor_causes[factor][before], up_to_here - so_far);
            so_far = up_to_here;
          }
        before = factor + 1;
      }
  if (change->n_parts > 0 && fabs (delta - so_far) <= 1e-12 * mean)
    change->parts[change->n_parts - 1].delta += delta - so_far;
  else
    add_part (change, factor_causes[last][before], delta - so_far);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const AssayChange *left = a, *right = b;
  int order = assay_compare_amounts (fabs (assay_change_get_delta (left)),
                                     fabs (assay_change_get_delta (right)));

  return order != 0 ? order : g_strcmp0 (left->name, right->name);
}

void
assay_changes_sort (GArray *changes)
{
  g_array_sort (changes, compare_changes);
}
