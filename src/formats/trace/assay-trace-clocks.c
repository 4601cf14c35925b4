/* Aligns the clocks of ranks that disagree, by the collectives that all of them leave together. */

#include <math.h>

#include "assay-sorting.h"
#include "assay-trace-results.h"

static guint32
count_ranks (const AssayTrace *trace)
{
  guint32 count = 0;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      const AssayTraceThread *thread = assay_trace_thread (trace, i);

      count += thread->position.thread == 0 && !thread->has_only_counters
               && (thread->kind == NULL || g_str_equal (thread->kind, "thread"));
    }
  return count;
}

static double
get_end (const AssayTrace *trace, AssayMember member)
{
  return assay_trace_get_ticks (trace, member.thread, assay_trace_collective (trace, member)->end);
}

/* Whether it synchronises, and a load without a timeline has it too. */
static gboolean
is_meeting (const AssayTrace *trace, const AssayMember *members, guint32 n_ranks)
{
  for (guint32 i = 0; i < n_ranks; i++)
    if (members[i].index >= trace->settings.n_collectives_for_clocks
        || !assay_collective_synchronises (assay_trace_collective (trace, members[i])))
      return FALSE;
  return TRUE;
}

static gboolean
ends_before_all_begin (const AssayTrace *trace, const AssayMember *members, guint32 n_ranks)
{
  double first_end = INFINITY, last_begin = -INFINITY;

  for (guint32 i = 0; i < n_ranks; i++)
    {
      first_end = fmin (first_end, get_end (trace, members[i]));
      last_begin = fmax (last_begin,
                         assay_trace_get_ticks (trace, members[i].thread,
                                                assay_trace_collective (trace, members[i])->begin));
    }
  return first_end < last_begin;
}

/* By process, the ticks to add to its times: the lower median of how much sooner than the first
 * process it leaves a meeting. */
static double *
measure_shifts (const AssayTrace *trace, const GPtrArray *meetings, guint32 n_ranks)
{
  g_autofree double *leads = g_new0 (double, (gsize) n_ranks * meetings->len);
  g_autofree guint32 *rows = g_new0 (guint32, trace->threads->len);
  double *shifts = g_new0 (double, trace->threads->len);
  const AssayMember *first = meetings->pdata[0];

  for (guint32 i = 0; i < n_ranks; i++)
    rows[assay_trace_get_process (trace, first[i].thread)] = i;
  for (guint k = 0; k < meetings->len; k++)
    {
      const AssayMember *members = meetings->pdata[k];
      AssayMember reference = members[0];

      for (guint32 i = 1; i < n_ranks; i++)
        if (members[i].thread < reference.thread)
          reference = members[i];
      for (guint32 i = 0; i < n_ranks; i++)
        {
          gsize row = rows[assay_trace_get_process (trace, members[i].thread)];

          leads[row * meetings->len + k] = get_end (trace, reference) - get_end (trace, members[i]);
        }
    }
  for (guint32 i = 0; i < n_ranks; i++)
    {
      double *row = leads + (gsize) i * meetings->len;

      assay_sort_numbers (row, meetings->len);
      shifts[assay_trace_get_process (trace, first[i].thread)] = row[(meetings->len - 1) / 2];
    }
  return shifts;
}

/* Returns the largest delay. Ticks have no sign, so the clock that is furthest ahead stays. */
static double
delay_threads (AssayTrace *trace, const double *shifts)
{
  double least = 0, most = 0;

  for (guint i = 0; i < trace->threads->len; i++)
    least = fmin (least, shifts[i]);
  trace->settings.origin = G_MAXUINT64;
  for (guint i = 0; i < trace->threads->len; i++)
    {
      AssayTraceThread *thread = assay_trace_thread (trace, i);

      thread->delay = (guint64) fmin (shifts[thread->position.node] - least, 0x1p62);
      most = fmax (most, (double) thread->delay);
      if (thread->replay == NULL || !thread->replay->has_events)
        continue;
      thread->replay->first_tick += thread->delay;
      thread->replay->last_tick += thread->delay;
      trace->settings.origin = MIN (trace->settings.origin, thread->replay->first_tick);
    }
  return most;
}

double
assay_trace_align_clocks (AssayTrace *trace, const AssayInstances *instances)
{
  g_autoptr (GPtrArray) meetings = g_ptr_array_new ();
  g_autofree double *shifts = NULL;
  guint32 n_all = count_ranks (trace);
  guint n_violations = 0;

  for (gsize first = 0, n_ranks; first < instances->n_members; first += n_ranks)
    {
      AssayMember *members = instances->members + first;

      n_ranks = assay_trace_collective (trace, *members)->n_ranks;
      if (n_ranks != n_all || !is_meeting (trace, members, n_all))
        continue;
      g_ptr_array_add (meetings, members);
      n_violations += ends_before_all_begin (trace, members, n_all);
    }
  /* Nothing is out of order if the clock that is behind is of the rank that comes last. */
  if (n_violations <= meetings->len / 2 && !trace->settings.has_own_clocks)
    return 0;
  shifts = meetings->len > 0 ? measure_shifts (trace, meetings, n_all)
                             : assay_trace_estimate_shifts (trace, instances);
  return shifts != NULL ? delay_threads (trace, shifts) / assay_trace_get_tick_rate (trace) : 0;
}
