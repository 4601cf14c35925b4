#include "assay-wait-texts.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"
#include "assay-wording.h"

/* With more runs of numbers than this, the waiters are only counted. */
#define MAX_RUNS 4
/* Of a cause's time, for it to be said to be in a function, or mostly so. */
#define WHOLE_SHARE 0.9
#define MOST_SHARE 0.5
/* Of all changes in waiting, for a kind to be named. */
#define MIN_CHANGE_SHARE 0.1

/* Their ranks, or in OpenMP their numbers within the rank. */
static GArray *
list_waiters (const AssayWaitCauses *causes, const AssayWaitCause *cause)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < cause->waiters->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (
          causes->waits->timeline->profile, g_array_index (cause->waiters, AssayWaiter, i).thread);
      int number = cause->is_of_openmp ? thread->id.thread : thread->id.node;

      if (numbers->len == 0 || g_array_index (numbers, int, numbers->len - 1) != number)
        g_array_append_val (numbers, number);
    }
  return numbers;
}

/* "Ranks 0, 2 and 4 to 7" */
static char *
name_waiters (const GArray *numbers, gboolean of_openmp)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  const int *all = (const int *) numbers->data;
  guint count = numbers->len;

  for (guint first = 0, end; first < count; first = end)
    {
      for (end = first + 1; end < count && all[end] == all[end - 1] + 1;)
        end++;
      if (end - first < 3)
        end = first + 1;
      g_ptr_array_add (runs, end - first > 1
                                 ? g_strdup_printf (_ ("%d to %d"), all[first], all[end - 1])
                                 : g_strdup_printf ("%d", all[first]));
    }
  if (runs->len > MAX_RUNS)
    return assay_format_threads (count, !of_openmp);
  list = assay_text_join_list (runs);
  return g_strdup_printf (of_openmp ? assay_ngettext ("Thread %s", "Threads %s", count)
                                    : assay_ngettext ("Rank %s", "Ranks %s", count),
                          list);
}

char *
assay_wait_cause_describe (const AssayWaitCauses *causes, const AssayWaitCause *cause)
{
  g_autoptr (GArray) numbers = list_waiters (causes, cause);
  g_autofree char *waiters = name_waiters (numbers, cause->is_of_openmp);
  g_autofree char *time = assay_format_time (cause->root);
  g_autofree char *name =
      assay_waits_name_thread (causes->waits, cause->thread, cause->is_of_openmp);
  /* Translators: as in "Ranks 1 to 3 wait 48 s for rank 0". */
  g_autofree char *clause = g_strdup_printf (
      assay_ngettext ("%1$s waits %2$s for %3$s", "%1$s wait %2$s for %3$s", numbers->len), waiters,
      time, name);
  const AssayMeanwhile *main = assay_wait_cause_get_main (cause);
  const AssayProfile *profile = causes->waits->timeline->profile;

  if (main == NULL || main->root <= MOST_SHARE * cause->root)
    {
      const AssayFunction *caller = assay_wait_cause_find_caller (causes, cause);

      return caller != NULL && caller->purpose != ASSAY_PURPOSE_ROOT
                 ? g_strdup_printf (_ ("%1$s, which is mostly in %2$s and its callees"), clause,
                                    assay_profile_get_event_label (profile, caller->event))
                 : g_steal_pointer (&clause);
    }
  if (main->function == NULL || main->function->purpose == ASSAY_PURPOSE_ROOT)
    return g_strdup_printf (main->root >= WHOLE_SHARE * cause->root
                                ? _ ("%s, which is in untraced code")
                                : _ ("%s, which is mostly in untraced code"),
                            clause);
  return g_strdup_printf (main->root >= WHOLE_SHARE * cause->root
                              ? _ ("%1$s, which is in %2$s")
                              : _ ("%1$s, which is mostly in %2$s"),
                          clause, assay_profile_get_event_label (profile, main->function->event));
}

char *
assay_wait_sums_describe (const AssayWaitSums *sums, gboolean of_openmp)
{
  const AssayWaitSide *side = &sums->sides[of_openmp];
  g_autofree char *time = assay_format_time (side->waiting);
  g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, 100 * side->waiting / side->time);

  if (side->n_threads == 0)
    return NULL;
  if (side->waiting == 0)
    return g_strdup (of_openmp ? _ ("No wait is found in OpenMP barriers.")
                               : _ ("No wait is found in MPI."));
  return g_strdup_printf (
      of_openmp ? assay_ngettext (
          "%1$'u thread waits %2$s in OpenMP barriers, which is %3$s of its time.",
          "Together the %1$'u threads wait %2$s in OpenMP barriers, which is %3$s of their time.",
          side->n_threads)
                : assay_ngettext (
                    "%1$'u rank waits %2$s in MPI, which is %3$s of its time.",
                    "Together the %1$'u ranks wait %2$s in MPI, which is %3$s of their time.",
                    side->n_threads),
      side->n_threads, time, share);
}

char *
assay_wait_sums_describe_change (const AssayWaitSums *a, const AssayWaitSums *b)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  double changes[ASSAY_N_WAIT_KINDS], all = 0;

  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    all += changes[kind] =
        fabs (assay_wait_sums_get_mean (b, kind) - assay_wait_sums_get_mean (a, kind));
  if (all == 0)
    return g_strdup (_ ("No kind of wait changes."));
  for (;;)
    {
      g_autofree char *before = NULL, *after = NULL;
      guint largest = 0;

      for (guint kind = 1; kind < ASSAY_N_WAIT_KINDS; kind++)
        largest = changes[kind] > changes[largest] ? kind : largest;
      if (changes[largest] < MIN_CHANGE_SHARE * all || changes[largest] == 0)
        break;
      changes[largest] = 0;
      before = assay_format_time (assay_wait_sums_get_mean (a, largest));
      after = assay_format_time (assay_wait_sums_get_mean (b, largest));
      g_ptr_array_add (parts, g_strdup_printf (_ ("“%1$s” from %2$s to %3$s"),
                                               assay_wait_kind_get_title (largest), before, after));
    }
  list = assay_text_join_list (parts);
  return g_strdup_printf (_ ("The average thread’s waits change: %s."), list);
}
