#include "assay-chrome-flows.h"

#include "assay-memory.h"
#include "assay-sorting.h"

static int
compare_points (gconstpointer a, gconstpointer b)
{
  static const char phases[] = "stf";
  const AssayChromeFlowPoint *left = a, *right = b;

  if (left->flow != right->flow)
    return left->flow < right->flow ? -1 : 1;
  return left->time != right->time
             ? ASSAY_COMPARE (left->time, right->time)
             : (int) (strchr (phases, left->phase) - strchr (phases, right->phase));
}

static int
compare_arrows (const void *a, const void *b)
{
  const AssayMessage *left = a, *right = b;

  return ASSAY_COMPARE (left->sent, right->sent);
}

/* An id can be used again, so its points go by time. But a GPU's clock can lag, so that a kernel
 * seems to start before its launch. */
static void
sort_points (GArray *all)
{
  AssayChromeFlowPoint *points = (AssayChromeFlowPoint *) all->data;

  g_array_sort (all, compare_points);
  for (guint i = 0; i + 1 < all->len; i++)
    if (points[i].phase == 'f' && points[i + 1].phase == 's' && points[i].flow == points[i + 1].flow
        && (i == 0 || points[i - 1].flow != points[i].flow)
        && (i + 2 == all->len || points[i + 2].flow != points[i].flow))
      {
        AssayChromeFlowPoint end = points[i];

        points[i] = points[i + 1];
        points[i + 1] = end;
      }
}

static double
get_time (const AssayChromeEvents *events, const AssayChromeFlowPoint *point, gint64 origin)
{
  const AssayChromeThread *thread = events->threads->pdata[point->thread];

  return (double) (point->time + thread->process->file->base - origin) / 1e3;
}

gboolean
assay_chrome_add_flows (AssayChromeEvents *events, const guint32 *places, gint64 origin,
                        AssayTimeline *timeline, GError **error)
{
  const AssayChromeFlowPoint *last = NULL;
  gsize capacity = 0;

  sort_points (events->flow_points);
  for (guint i = 0; i < events->flow_points->len; i++)
    {
      const AssayChromeFlowPoint *point =
          &g_array_index (events->flow_points, AssayChromeFlowPoint, i);
      const AssayChromeFlowPoint *from =
          last != NULL && last->flow == point->flow && point->phase != 's' ? last : NULL;

      last = point->phase == 's' || (from != NULL && point->phase == 't') ? point : NULL;
      if (from == NULL || from->thread == point->thread || places[from->thread] == ASSAY_NO_INDEX
          || places[point->thread] == ASSAY_NO_INDEX)
        continue;
      if (!assay_try_reserve (&timeline->flows, &capacity, timeline->n_flows + 1,
                              sizeof (AssayMessage), error))
        return FALSE;
      timeline->flows[timeline->n_flows++] =
          (AssayMessage){ get_time (events, from, origin), get_time (events, point, origin), 0,
                          places[from->thread], places[point->thread] };
    }
  if (timeline->n_flows > 0)
    qsort (timeline->flows, timeline->n_flows, sizeof (AssayMessage), compare_arrows);
  return TRUE;
}
