#include "assay-verdict.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-event-shares.h"
#include "assay-text.h"

#define MAX_NAMED_EVENTS 3
#define MIN_CHANGE_OF_BALANCE 0.02
/* Of the larger of two threads' times, and of the larger of their leads. */
#define MAX_SAME_TIME_CHANGE 0.01
#define MIN_SHARE_OF_LEAD 0.05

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

static char *
format_time (double time)
{
  return assay_unit_format_in_sentence (ASSAY_UNIT_MICROSECONDS, time);
}

static gboolean
differ (double a, double b, double share)
{
  return fabs (b - a) > share * fmax (a, b);
}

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

  if (!differ (a, b, MIN_FIGURE_CHANGE)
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

  for (guint i = 0; i < G_N_ELEMENTS (figures) && changed->len < MAX_NAMED_FIGURES; i++)
    {
      char *figure = describe_figure (phases, pair, i);

      if (figure != NULL)
        g_ptr_array_add (changed, figure);
    }
  for (guint i = 0; i < changed->len; i++)
    g_string_append_printf (
        text, i == 0 ? _ (", with %s") : (i + 1 < changed->len ? ", %s" : _ (" and %s")),
        (const char *) changed->pdata[i]);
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
  g_autofree char *start = format_time (pair->sides[pair->count[0] > 0 ? 0 : 1].from);
  g_autofree char *phase =
      g_strdup_printf (is_idle ? _ ("the idle phase from %s") : _ ("the phase from %s"), start);
  g_autofree char *a = format_time (change->difference.a);
  g_autofree char *b = format_time (change->difference.b);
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

static G_GNUC_PRINTF (2, 3) void add_sentence (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append (text, text->len > 0 ? " " : ""), format, arguments);
  va_end (arguments);
}

static void
add_difference (GString *text, const AssayExplanation *explanation)
{
  double delta = explanation->explained.b - explanation->explained.a;
  const AssayChange *chief = find_change (explanation, delta, NULL);
  const AssayChange *next = chief != NULL ? find_change (explanation, 0, chief) : NULL;
  double share = chief != NULL ? assay_change_get_delta (chief) / delta : 0;
  g_autofree char *amount = format_time (fabs (delta));
  g_autofree char *speed =
      delta == 0
          ? g_strdup (_ ("B takes the same time as A"))
          : g_strdup_printf (delta < 0 ? _ ("B is %s faster") : _ ("B is %s slower"), amount);
  g_autofree char *first =
      chief != NULL ? assay_phase_change_describe (explanation->phases, chief) : NULL;
  g_autofree char *second =
      next != NULL ? assay_phase_change_describe (explanation->phases, next) : NULL;

  if (chief == NULL)
    add_sentence (text, delta == 0 ? _ ("%s.") : _ ("%s, and no phase stands out."), speed);
  else if (is_whole_run (explanation->phases))
    add_sentence (text, _ ("%s: %s."), speed, first);
  /* Where other phases make up for most of it, it is not the reason. */
  else if (fabs (share) > 2)
    add_sentence (text, _ ("%s, but %s."), speed, first);
  else
    add_sentence (text, share > 0.75 ? _ ("%s because %s.") : _ ("%s, partly because %s."), speed,
                  first);
  if (next != NULL)
    add_sentence (text,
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
      add_sentence (text, "%s",
                    _ ("Without instructions in both traces, their work cannot be compared."));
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
      add_sentence (
          text, "%s",
          isnan (work[0] + work[1])
              ? _ ("Instructions were not counted all the time, so the work cannot be compared.")
              : _ ("The instructions are too many to add up, so the work cannot be compared."));
      return;
    }
  a = assay_unit_format (ASSAY_UNIT_COUNT, work[0]);
  b = assay_unit_format (ASSAY_UNIT_COUNT, work[1]);
  if (differ (work[0], work[1], MAX_SAME_WORK_CHANGE))
    add_sentence (
        text, _ ("The runs did different amounts of work: %s instructions in A, %s in B."), a, b);
  else if (moved > MAX_SAME_WORK_MOVED * work[0])
    add_sentence (text,
                  _ ("The runs did different amounts of work in their phases, though about %s "
                     "instructions each in all."),
                  a);
  else
    add_sentence (text, _ ("Both runs did the same work, about %s instructions."), a);
}

static void
add_repeats (GString *text, const AssayExplanation *explanation)
{
  const AssayDifference *all = &explanation->measured;
  g_autofree char *mean = format_time (all->b - all->a);
  g_autofree char *interval =
      assay_unit_format_range (ASSAY_UNIT_MICROSECONDS, all->low, all->high);

  add_sentence (text, _ ("That is of each side’s first run. Over all runs, B − A is %s."), mean);
  if (assay_runs_are_repeated (explanation->runs))
    add_sentence (text,
                  assay_difference_is_within_noise (all)
                      ? _ ("That is within noise: the 95 %% interval is %s.")
                      : _ ("The 95 %% interval is %s."),
                  interval);
}

static char *
describe_traces (const AssayExplanation *explanation)
{
  GString *text = g_string_new (NULL);

  add_difference (text, explanation);
  add_work (text, explanation->phases);
  if (explanation->runs->views->len > 2)
    add_repeats (text, explanation);
  return g_string_free (text, FALSE);
}

static char *
format_amount (const AssayExplanation *explanation, double amount)
{
  g_autofree char *text = assay_explanation_format (explanation, amount);

  return assay_text_printable (text);
}

static char *
name_event (const AssayChange *change)
{
  g_autofree char *label = assay_change_describe (change);

  return assay_text_printable (label);
}

/* The few events that make up most of the change in the direction of the whole. */
static char *
describe_where (const GArray *changes, double whole)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  double all = 0, named = 0;

  for (guint i = 0; i < changes->len; i++)
    all += fmax (assay_change_get_delta (&g_array_index (changes, AssayChange, i)) / whole, 0);
  for (guint i = 0; i < changes->len && names->len < MAX_NAMED_EVENTS && named < 0.75 * all; i++)
    {
      const AssayChange *change = &g_array_index (changes, AssayChange, i);

      /* Once most is named, a sliver would only seem as important. */
      if (assay_change_get_delta (change) / whole > (named > all / 2 ? 0.05 * all : 0)
          && !assay_difference_is_within_noise (&change->difference))
        {
          named += assay_change_get_delta (change) / whole;
          g_ptr_array_add (names, name_event (change));
        }
    }

  if (names->len == 0)
    return g_strdup (_ ("with no event that differs by more than its noise"));
  list = assay_text_join_list (names);
  return g_strdup_printf (
      named > all / 2 ? _ ("mostly in %s") : _ ("spread over many events, led by %s"), list);
}

/* "10.1 % faster", in the share of A's time that B saves or adds. */
static char *
describe_speed (const AssayDifference *times)
{
  double percent = 100 * fabs (times->b - times->a) / times->a;
  g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, percent);

  if (times->b == times->a)
    return g_strdup (_ ("as fast"));
  if (!isfinite (percent))
    return g_strdup (_ ("slower"));
  if (times->b >= 3 * times->a)
    return assay_text_format (_ ("%'.1f times as slow"), times->b / times->a);
  return g_strdup_printf (times->b < times->a ? _ ("%s faster") : _ ("%s slower"), share);
}

static void
add_confidence (GString *text, const AssayExplanation *explanation)
{
  g_autofree char *low = format_amount (explanation, explanation->explained.low);
  g_autofree char *high = format_amount (explanation, explanation->explained.high);

  g_string_append_c (text, ' ');
  g_string_append_printf (text,
                          assay_difference_is_within_noise (&explanation->explained)
                              ? _ ("That is within noise: the 95 %% interval is %s to %s.")
                              : _ ("The 95 %% interval is %s to %s."),
                          low, high);
}

/* Where the host waits is not why: the devices may be most of the change. */
static void
add_devices (GString *text, const AssayExplanation *explanation, double delta)
{
  double of_devices = 0;

  for (guint i = 0; i < explanation->device_changes->len; i++)
    of_devices +=
        assay_change_get_delta (&g_array_index (explanation->device_changes, AssayChange, i));
  if (of_devices / delta > 0.5 && !assay_explanation_is_of_scaling (explanation))
    {
      g_autofree char *amount = format_amount (explanation, fabs (of_devices));
      g_autofree char *where = describe_where (explanation->device_changes, of_devices);

      add_sentence (
          text, of_devices > 0 ? _ ("The GPUs run %s more, %s.") : _ ("The GPUs run %s less, %s."),
          amount, where);
    }
}

/* Whether the busiest thread's lead over the mean one is most of the change. */
static gboolean
is_due_to_balance (const AssayExplanation *explanation, double delta)
{
  const double *mean = explanation->computation, *max = explanation->max_computation;
  double share = explanation->explained.a / explanation->measured.a;

  return ((max[1] - mean[1]) - (max[0] - mean[0]) * share) / delta > 0.5
         && (mean[0] / max[0] - mean[1] / max[1]) * copysign (1, delta) > MIN_CHANGE_OF_BALANCE;
}

/* The function of the largest change in the direction of the whole; NULL if that is no event's. */
static const AssayFunction *
find_chief_function (const AssayExplanation *explanation, double delta)
{
  for (guint i = 0; i < explanation->changes->len; i++)
    {
      const AssayChange *change = &g_array_index (explanation->changes, AssayChange, i);
      const AssayProfile *profile;
      guint event;

      if (assay_change_get_delta (change) / delta <= 0)
        continue;
      if (change->name == NULL)
        break;
      profile = assay_runs_find_row (explanation->runs, change->row, &event);
      return assay_profile_event (profile, event)->function;
    }
  return NULL;
}

/* By row: how far the event's busiest thread lies above its mean in a side's first run. */
static void
add_leads (const AssayExplanation *explanation, guint side, double factor, double *leads)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (explanation->sides[side], NULL, NULL);
  g_autofree AssayEventShare *shares =
      workload != NULL ? assay_workload_share_events (workload) : NULL;

  for (guint i = 0; shares != NULL && i < workload->profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (workload->profile, i);

      if (!assay_event_is_path (event) && event->function->kind != ASSAY_EVENT_SAMPLE_ROLLUP
          && !event->function->is_on_device
          && assay_activity_is_computation (event->function->activity))
        leads[assay_runs_get_row (explanation->runs, side * explanation->runs->n_a, i)] +=
            factor * (shares[i].max - shares[i].mean);
    }
}

const char *
assay_explanation_name_uneven_event (const AssayExplanation *explanation)
{
  double delta = explanation->explained.b - explanation->explained.a;
  g_autofree double *leads = g_new0 (double, explanation->runs->n_rows + 1);
  guint chief = 0, event;
  const AssayProfile *profile;

  add_leads (explanation, 0, -explanation->explained.a / explanation->measured.a / delta, leads);
  add_leads (explanation, 1, 1 / delta, leads);
  for (guint row = 1; row < explanation->runs->n_rows; row++)
    chief = leads[row] > leads[chief] ? row : chief;
  if (!(leads[chief] > 0.25))
    return NULL;
  profile = assay_runs_find_row (explanation->runs, chief, &event);
  return assay_profile_get_event_label (profile, event);
}

static void
add_uneven_event (GString *text, const AssayExplanation *explanation)
{
  const char *label = assay_explanation_name_uneven_event (explanation);
  g_autofree char *printable = label != NULL ? assay_text_printable (label) : NULL;

  if (label != NULL)
    add_sentence (text, _ ("It changes most in %s."), printable);
}

static void
add_balance (GString *text, const AssayExplanation *explanation)
{
  double before = explanation->computation[0] / explanation->max_computation[0];
  double after = explanation->computation[1] / explanation->max_computation[1];

  add_sentence (text,
                after < before ? _ ("The load balance falls from %.2f to %.2f.")
                               : _ ("The load balance rises from %.2f to %.2f."),
                before, after);
}

static char *
describe_profiles (const AssayExplanation *explanation)
{
  double delta = explanation->explained.b - explanation->explained.a;
  /* Below this the sums differ by their rounding alone. */
  gboolean is_same = fabs (delta) <= 1e-12 * fabs (explanation->explained.a);
  g_autofree char *speed = describe_speed (&explanation->measured);
  g_autofree char *amount = format_amount (explanation, fabs (delta));
  gboolean is_real = !is_same && !assay_difference_is_within_noise (&explanation->explained);
  gboolean is_of_balance = is_real && is_due_to_balance (explanation, delta);
  const AssayFunction *chief = is_of_balance ? find_chief_function (explanation, delta) : NULL;
  /* Where threads wait for the busiest one is only where uneven work shows. */
  gboolean is_symptom =
      is_of_balance && (chief == NULL || !assay_activity_is_computation (chief->activity));
  g_autofree char *events = is_same ? NULL : describe_where (explanation->changes, delta);
  const char *cause =
      delta > 0 ? _ ("mostly through uneven work") : _ ("mostly through more even work");
  const char *where = is_symptom ? cause : events;
  const char *ideal = explanation->is_weak ? _ ("ideal weak scaling") : _ ("ideal strong scaling");
  GString *text = g_string_new (NULL);

  if (assay_explanation_is_of_scaling (explanation))
    {
      guint n = explanation->n_threads[1];

      assay_text_append (text,
                         explanation->is_of_ranks
                             ? assay_ngettext ("B is %s, on %'u rank against %'u.",
                                               "B is %s, on %'u ranks against %'u.", n)
                             : assay_ngettext ("B is %s, on %'u thread against %'u.",
                                               "B is %s, on %'u threads against %'u.", n),
                         speed, n, explanation->n_threads[0]);
      g_string_append_c (text, ' ');
      if (is_same)
        g_string_append_printf (text, _ ("That is %s."), ideal);
      else
        g_string_append_printf (
            text, delta > 0 ? _ ("Against %s it loses %s, %s.") : _ ("Against %s it gains %s, %s."),
            ideal, amount, where);
    }
  else if (is_same)
    {
      g_string_assign (text, _ ("B takes the same time as A."));
    }
  else
    {
      g_string_printf (text, delta < 0 ? _ ("B is %s: %s less, %s.") : _ ("B is %s: %s more, %s."),
                       speed, amount, where);
    }

  if (assay_runs_are_repeated (explanation->runs))
    add_confidence (text, explanation);
  if (is_real)
    add_devices (text, explanation, delta);
  if (is_of_balance)
    add_balance (text, explanation);
  if (is_symptom)
    add_uneven_event (text, explanation);
  if (is_symptom && chief != NULL)
    /* Translators: %s is “mostly in MPI_Recv” or “spread over many events, led by …”. */
    add_sentence (text, _ ("That shows in the waiting, %s."), events);
  return g_string_free (text, FALSE);
}

/* What the events that take longer on a side add up to. */
static double
measure_lead (const AssayExplanation *explanation, guint side)
{
  double lead = 0;

  for (guint i = 0; i < explanation->changes->len; i++)
    {
      const AssayChange *change = &g_array_index (explanation->changes, AssayChange, i);

      if (!assay_difference_is_within_noise (&change->difference))
        lead += fmax (assay_change_get_delta (change) * (side == 0 ? -1 : 1), 0);
    }
  return lead;
}

static void
add_lead (GString *text, const AssayExplanation *explanation, guint side, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  double lead = measure_lead (explanation, side), named = 0;
  g_autofree char *list = NULL;
  g_autofree char *amount = NULL;
  g_autofree char *rest = NULL;

  if (!(lead > MIN_SHARE_OF_LEAD * measure_lead (explanation, 1 - side)))
    return;
  for (guint i = 0;
       i < explanation->changes->len && names->len < MAX_NAMED_EVENTS && named < 0.75 * lead; i++)
    {
      const AssayChange *change = &g_array_index (explanation->changes, AssayChange, i);
      double more = assay_change_get_delta (change) * (side == 0 ? -1 : 1);

      if (more > 0 && !assay_difference_is_within_noise (&change->difference))
        {
          named += more;
          g_ptr_array_add (names, assay_text_printable (change->label));
        }
    }
  list = assay_text_join_list (names);
  amount = format_amount (explanation, named);
  rest = format_amount (explanation, lead - named);
  /* Translators: On “rank 3”, “solve and mesh” take “2 s” more. */
  add_sentence (text,
                assay_ngettext ("On %s, %s takes %s more", "On %s, %s take %s more", names->len),
                name, list, amount);
  if (named < 0.75 * lead)
    g_string_append_printf (text, _ (", and other events %s more."), rest);
  else
    g_string_append_c (text, '.');
}

/* Threads of one run mostly end together, so what one does more of, the other waits for. */
static char *
describe_threads (const AssayExplanation *explanation)
{
  const AssayDifference *times = &explanation->measured;
  g_autofree char *a = assay_text_printable (assay_view_get_name (explanation->sides[0]));
  g_autofree char *b = assay_text_printable (assay_view_get_name (explanation->sides[1]));
  g_autofree char *of_a = format_amount (explanation, times->a);
  g_autofree char *of_b = format_amount (explanation, times->b);
  gboolean is_summed = assay_runs_are_summed (explanation->runs);
  gboolean is_cpu_time =
      is_summed && assay_trial_has_cpu_samples (assay_view_get_trial (explanation->sides[0]));
  GString *text = g_string_new (NULL);
  gsize length;

  if (explanation->is_of_amounts)
    add_sentence (text, _ ("The amount is %s on %s and %s on %s."), of_a, a, of_b, b);
  else if (differ (times->a, times->b, MAX_SAME_TIME_CHANGE))
    add_sentence (text,
                  is_cpu_time ? _ ("The CPU time is %s on %s and %s on %s.")
                              : _ ("The time is %s on %s and %s on %s."),
                  of_a, a, of_b, b);
  else
    add_sentence (text,
                  is_cpu_time ? _ ("The CPU time is about %s on both %s and %s.")
                              : _ ("The time is about %s on both %s and %s."),
                  of_a, a, b);
  length = text->len;
  add_lead (text, explanation, 0, a);
  add_lead (text, explanation, 1, b);
  if (text->len == length)
    add_sentence (text, "%s",
                  explanation->changes->len > 0 ? _ ("No event differs by more than its noise.")
                                                : _ ("No event differs."));
  if (assay_view_get_n_threads (explanation->sides[0]) > 1
      || assay_view_get_n_threads (explanation->sides[1]) > 1)
    add_sentence (text, "%s",
                  is_summed ? _ ("These are totals over each side’s threads.")
                            : _ ("These are means over each side’s threads."));
  return g_string_free (text, FALSE);
}

static char *
describe_amounts (const AssayExplanation *explanation)
{
  const AssayDifference *totals = &explanation->measured;
  double delta = totals->b - totals->a;
  gboolean is_same = fabs (delta) <= 1e-12 * fabs (totals->a);
  g_autofree char *a = assay_unit_format_in_sentence (explanation->unit, totals->a);
  g_autofree char *b = format_amount (explanation, totals->b);
  g_autofree char *share =
      assay_unit_format_in_sentence (ASSAY_UNIT_PERCENT, 100 * fabs (delta / totals->a));
  g_autofree char *where = is_same ? NULL : describe_where (explanation->changes, delta);
  GString *text = g_string_new (NULL);

  if (is_same)
    add_sentence (text, _ ("A and B both have %s."), b);
  else if (totals->a <= 0)
    add_sentence (text, _ ("B has %s against %s in A, %s."), b, a, where);
  else
    add_sentence (text,
                  delta < 0 ? _ ("B has %s against %s in A: %s less, %s.")
                            : _ ("B has %s against %s in A: %s more, %s."),
                  b, a, share, where);
  if (assay_runs_are_repeated (explanation->runs))
    add_confidence (text, explanation);
  return g_string_free (text, FALSE);
}

static char *
describe_damage (const GError *damage)
{
  g_autofree char *printable = assay_text_printable (damage->message);

  return g_strconcat (printable, ".", NULL);
}

char *
assay_explanation_describe (const AssayExplanation *explanation)
{
  g_autoptr (GError) damage = NULL;

  if (!assay_views_check_whole (explanation->sides[0], explanation->sides[1], &damage))
    return describe_damage (damage);
  if (explanation->runs->is_of_threads)
    return describe_threads (explanation);
  if (explanation->is_of_amounts)
    return describe_amounts (explanation);
  return explanation->phases != NULL ? describe_traces (explanation)
                                     : describe_profiles (explanation);
}
