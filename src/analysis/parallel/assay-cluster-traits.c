#include "assay-cluster-traits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-query.h"
#include "assay-text.h"

/* A difference is worth naming from this fraction of the largest one on. */
#define MIN_OF_LARGEST 0.2
/* And from this fraction of the run time on. */
#define MIN_OF_RUN 0.005
/* A member shows a difference if it has this much of the mean one. */
#define MIN_PART_OF_SURPLUS 0.25

typedef struct
{
  double time, n_callers;
} Tally;

/* One event on a cluster's mean thread, and on the mean of the other threads. If the cluster calls
 * it, only those others count that call it too. */
typedef struct
{
  guint event;
  Tally inside, outside;
} Contrast;

typedef struct
{
  const AssayWorkload *workload;
  const AssayProfile *profile;
  /* The events (guint) to choose from, and by event the tallies of all threads and of one cluster.
   */
  GArray *events;
  Tally *all, *cluster;
} Describer;

static void
tally (const Describer *describer, const GArray *threads, Tally *tallies)
{
  const AssayProfile *profile = describer->profile;

  for (guint i = 0; i < describer->events->len; i++)
    tallies[g_array_index (describer->events, guint, i)] = (Tally){ 0 };
  for (guint i = 0; i < threads->len && !assay_is_cancelled (); i++)
    {
      const AssayThread *thread = assay_profile_thread (profile, g_array_index (threads, guint, i));
      AssayRange cells = thread->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        {
          if (assay_thread_idles_in (
                  thread, assay_profile_event (profile, profile->cell_event[cell])->function))
            continue;
          tallies[profile->cell_event[cell]].time +=
              assay_metric_evaluate_cell (describer->workload->metric, cell, FALSE);
          tallies[profile->cell_event[cell]].n_callers += profile->calls[cell] > 0;
        }
    }
}

static double
get_surplus (const Contrast *contrast)
{
  return contrast->inside.time - contrast->outside.time;
}

static char *
format_percent (double fraction)
{
  return g_strdup_printf (_ ("%.*f %%"), fraction < 0.00995 ? 1 : 0, 100 * fraction);
}

/* After another clause with "spend", a difference leaves that verb out. */
static char *
describe_contrast (const Describer *describer, const Contrast *contrast, guint n, double whole,
                   gboolean continues)
{
  const char *label = assay_profile_get_event_label (describer->profile, contrast->event);
  double ratio = contrast->inside.time / contrast->outside.time;
  /* Where the others hardly have it, a ratio would say little. */
  gboolean is_share = !(ratio < 3);
  g_autofree char *percent =
      format_percent (is_share ? contrast->inside.time / whole : fabs (ratio - 1));

  if (contrast->inside.n_callers == 0)
    return g_strdup_printf (assay_ngettext ("never calls %s", "never call %s", n), label);
  if (ratio < 1)
    return g_strdup_printf (
        continues ? _ ("%s less in %s")
                  : assay_ngettext ("spends %s less time in %s", "spend %s less time in %s", n),
        percent, label);
  if (is_share)
    return g_strdup_printf (
        assay_ngettext ("spends %s of its time in %s", "spend %s of their time in %s", n), percent,
        label);
  return g_strdup_printf (
      continues ? _ ("%s more in %s")
                : assay_ngettext ("spends %s more time in %s", "spend %s more time in %s", n),
      percent, label);
}

/* One member's large time lifts the mean of all, and is no trait of theirs. */
static gboolean
holds_for_most (const Describer *describer, const Contrast *contrast, const GArray *threads)
{
  guint count = 0;

  for (guint i = 0; i < threads->len && 2 * count <= threads->len; i++)
    count += (assay_measure_on_thread (ASSAY_MEASURE_EXCLUSIVE, describer->workload->metric,
                                       describer->profile, g_array_index (threads, guint, i),
                                       contrast->event)
              - contrast->outside.time)
                 / get_surplus (contrast)
             > MIN_PART_OF_SURPLUS;
  return 2 * count > threads->len;
}

static char *
describe_cluster (const Describer *describer, const GArray *threads)
{
  double n_inside = threads->len, n_outside = describer->workload->threads->len - n_inside, least;
  g_autofree char *count = assay_workload_count (describer->workload, threads);
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  double whole = assay_workload_get_balance (describer->workload, threads).inclusive;
  Contrast less = { 0 }, more = { 0 };
  gboolean differs = FALSE;
  const Contrast *leading = &less, *following = &more;

  tally (describer, threads, describer->cluster);
  for (guint i = 0; n_outside > 0 && i < describer->events->len; i++)
    {
      guint event = g_array_index (describer->events, guint, i);
      Tally inside = describer->cluster[event], all = describer->all[event];
      double n_others =
          inside.n_callers > 0 ? fmax (all.n_callers - inside.n_callers, 1) : n_outside;
      Contrast contrast = { event,
                            { inside.time / n_inside, inside.n_callers },
                            { fmax (all.time - inside.time, 0) / n_others,
                              all.n_callers - inside.n_callers } };

      /* Percentages of such values would be false. */
      if (assay_metric_is_negative (
              describer->workload->metric,
              fmin (inside.time / n_inside, (all.time - inside.time) / n_outside), whole))
        return g_steal_pointer (&count);
      differs |= fabs (get_surplus (&contrast)) > MIN_OF_RUN * whole;
      if (get_surplus (&contrast) < get_surplus (&less)
          && holds_for_most (describer, &contrast, threads))
        less = contrast;
      if (get_surplus (&contrast) > get_surplus (&more)
          && holds_for_most (describer, &contrast, threads))
        more = contrast;
    }

  if (n_outside == 0)
    return g_steal_pointer (&count);
  if (less.inside.n_callers > 0 && get_surplus (&more) > -get_surplus (&less))
    {
      leading = &more;
      following = &less;
    }
  least =
      fmax (MIN_OF_LARGEST * fmax (-get_surplus (&less), get_surplus (&more)), MIN_OF_RUN * whole);
  if (fabs (get_surplus (leading)) > least)
    first = describe_contrast (describer, leading, threads->len, whole, FALSE);
  if (fabs (get_surplus (following)) > least)
    second = describe_contrast (describer, following, threads->len, whole,
                                first != NULL && leading->inside.n_callers > 0);
  if (first == NULL && second == NULL)
    return g_strdup_printf (differs ? _ ("%s with no trait in common")
                                    : _ ("%s whose times hardly differ from the others’"),
                            count);
  if (first == NULL || second == NULL)
    /* Translators: “12 ranks” that “never call f”. */
    return g_strdup_printf (_ ("%s that %s"), count, first != NULL ? first : second);
  return g_strdup_printf (_ ("%s that %s and %s"), count, first, second);
}

GStrv
assay_describe_thread_sets (const AssayWorkload *workload, const GArray *candidates,
                            const GPtrArray *sets)
{
  const AssayProfile *profile = workload->profile;
  g_autoptr (GArray) events = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree Tally *all = g_new0 (Tally, profile->events->len);
  g_autofree Tally *of_cluster = g_new0 (Tally, profile->events->len);
  Describer describer = { workload, profile, events, all, of_cluster };
  GStrv descriptions = g_new0 (char *, sets->len + 1);

  for (guint i = 0; i < candidates->len; i++)
    if (assay_view_has_part (workload->view,
                             assay_profile_event (profile, g_array_index (candidates, guint, i))))
      g_array_append_val (events, g_array_index (candidates, guint, i));

  tally (&describer, workload->threads, all);
  for (guint i = 0; i < sets->len && !assay_is_cancelled (); i++)
    descriptions[i] = describe_cluster (&describer, sets->pdata[i]);
  return descriptions;
}
