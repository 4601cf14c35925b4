#include "assay-verdict.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-event-shares.h"
#include "assay-text.h"
#include "assay-wording.h"

#define MAX_NAMED_EVENTS 3
/* Of a change: how much its named events should have, and what is too little to name. */
#define ENOUGH 0.75
#define SLIVER 0.05
#define MIN_CHANGE_OF_BALANCE 0.02
/* Of the larger of two threads' times, and of the larger of their leads. */
#define MAX_SAME_TIME_CHANGE 0.01
#define MIN_SHARE_OF_LEAD 0.05

static char *
format_amount (const AssayExplanation *explanation, double amount)
{
  g_autofree char *text = assay_explanation_format (explanation, amount);

  return assay_text_printable (text);
}

/* The names of the few largest changes that make up most of @all, and in *named their sum. Each
 * change counts times @factor, and only if that makes it positive. */
static GPtrArray *
name_largest (const GArray *changes, double factor, double all, gboolean says_side, double *named)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  *named = 0;
  for (guint i = 0; i < changes->len && names->len < MAX_NAMED_EVENTS && *named < ENOUGH * all; i++)
    {
      const AssayChange *change = &g_array_index (changes, AssayChange, i);
      double part = factor * assay_change_get_delta (change);
      g_autofree char *label = NULL;

      /* Once over half is named, a sliver would only seem as important as those. */
      if (!(part > (*named > all / 2 ? SLIVER * all : 0))
          || assay_difference_is_within_noise (&change->difference))
        continue;
      *named += part;
      label = says_side ? assay_change_describe (change) : g_strdup (change->label);
      g_ptr_array_add (names, assay_text_printable (label));
    }
  return names;
}

/* "mostly in solve and mesh", of the changes in the direction of @whole. */
static char *
describe_where (const GArray *changes, double whole)
{
  g_autoptr (GPtrArray) names = NULL;
  g_autofree char *list = NULL;
  double all = 0, named;

  for (guint i = 0; i < changes->len; i++)
    all += fmax (assay_change_get_delta (&g_array_index (changes, AssayChange, i)) / whole, 0);
  names = name_largest (changes, 1 / whole, all, TRUE, &named);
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

/* Only repeated runs have one. */
static void
add_interval (GString *text, const AssayExplanation *explanation, const AssayDifference *difference)
{
  g_autofree char *low = format_amount (explanation, difference->low);
  g_autofree char *high = format_amount (explanation, difference->high);

  if (assay_runs_are_repeated (explanation->runs))
    assay_text_add_sentence (text,
                             assay_difference_is_within_noise (difference)
                                 ? _ ("That is within noise: the 95 %% interval is %s to %s.")
                                 : _ ("The 95 %% interval is %s to %s."),
                             low, high);
}

/* If the GPUs account for most of the change, their kernels say more than the call in which the
 * host waits. */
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

      assay_text_add_sentence (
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
    assay_text_add_sentence (text, _ ("It changes most in %s."), printable);
}

static void
add_balance (GString *text, const AssayExplanation *explanation)
{
  double before = explanation->computation[0] / explanation->max_computation[0];
  double after = explanation->computation[1] / explanation->max_computation[1];

  assay_text_add_sentence (text,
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
  /* Uneven work often shows as a longer wait, which must not be named as the cause. */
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
      if (is_same)
        assay_text_add_sentence (text, _ ("That is %s."), ideal);
      else
        assay_text_add_sentence (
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

  add_interval (text, explanation, &explanation->explained);
  if (is_real)
    add_devices (text, explanation, delta);
  if (is_of_balance)
    add_balance (text, explanation);
  if (is_symptom)
    add_uneven_event (text, explanation);
  if (is_symptom && chief != NULL)
    /* Translators: %s is “mostly in MPI_Recv” or “spread over many events, led by …”. */
    assay_text_add_sentence (text, _ ("That shows in the waiting, %s."), events);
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
  double lead = measure_lead (explanation, side), named;
  g_autoptr (GPtrArray) names =
      name_largest (explanation->changes, side == 0 ? -1 : 1, lead, FALSE, &named);
  g_autofree char *list = assay_text_join_list (names);
  g_autofree char *amount = format_amount (explanation, named);
  g_autofree char *rest = format_amount (explanation, lead - named);

  if (!(lead > MIN_SHARE_OF_LEAD * measure_lead (explanation, 1 - side)))
    return;
  /* Translators: On “rank 3”, “solve and mesh” take “2 s” more. */
  assay_text_add_sentence (
      text, assay_ngettext ("On %s, %s takes %s more", "On %s, %s take %s more", names->len), name,
      list, amount);
  if (named < ENOUGH * lead)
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
    assay_text_add_sentence (text, _ ("The amount is %s on %s and %s on %s."), of_a, a, of_b, b);
  else if (assay_amounts_differ (times->a, times->b, MAX_SAME_TIME_CHANGE))
    assay_text_add_sentence (text,
                             is_cpu_time ? _ ("The CPU time is %s on %s and %s on %s.")
                                         : _ ("The time is %s on %s and %s on %s."),
                             of_a, a, of_b, b);
  else
    assay_text_add_sentence (text,
                             is_cpu_time ? _ ("The CPU time is about %s on both %s and %s.")
                                         : _ ("The time is about %s on both %s and %s."),
                             of_a, a, b);
  length = text->len;
  add_lead (text, explanation, 0, a);
  add_lead (text, explanation, 1, b);
  if (text->len == length)
    assay_text_add_sentence (text, "%s",
                             explanation->changes->len > 0
                                 ? _ ("No event differs by more than its noise.")
                                 : _ ("No event differs."));
  if (assay_view_get_n_threads (explanation->sides[0]) > 1
      || assay_view_get_n_threads (explanation->sides[1]) > 1)
    assay_text_add_sentence (text, "%s",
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
    assay_text_add_sentence (text, _ ("A and B both have %s."), b);
  else if (totals->a <= 0)
    assay_text_add_sentence (text, _ ("B has %s against %s in A, %s."), b, a, where);
  else
    assay_text_add_sentence (text,
                             delta < 0 ? _ ("B has %s against %s in A: %s less, %s.")
                                       : _ ("B has %s against %s in A: %s more, %s."),
                             b, a, share, where);
  add_interval (text, explanation, &explanation->explained);
  return g_string_free (text, FALSE);
}

static char *
describe_traces (const AssayExplanation *explanation)
{
  GString *text = assay_explanation_describe_phases (explanation);
  g_autofree char *mean = assay_format_time (explanation->measured.b - explanation->measured.a);

  if (explanation->runs->views->len > 2)
    assay_text_add_sentence (
        text, _ ("That is of each side’s first run. Over all runs, B − A is %s."), mean);
  add_interval (text, explanation, &explanation->measured);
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
