#include "assay-chrome-calls.h"

#include "assay-sorting.h"

/* What a writer's rounding can move a time by, in nanoseconds. */
#define ROUNDING 1

static int
compare_marks (const void *a, const void *b)
{
  const AssayChromeCall *left = a, *right = b;

  return left->start != right->start ? ASSAY_COMPARE (left->start, right->start)
                                     : ASSAY_COMPARE (left->order, right->order);
}

static int
compare_calls (const void *a, const void *b)
{
  const AssayChromeCall *left = a, *right = b;

  return left->start == right->start && left->end != right->end
             ? ASSAY_COMPARE (right->end, left->end)
             : compare_marks (a, b);
}

/* The open enters gather at the start of the marks. */
static gboolean
pair_marks (AssayChromeThread *thread, GError **error)
{
  AssayChromeCall *marks = thread->marks.items;
  gsize n_open = 0;

  if (thread->marks.length > 0)
    qsort (marks, thread->marks.length, sizeof *marks, compare_marks);
  for (gsize i = 0; i < thread->marks.length; i++)
    if (marks[i].name != ASSAY_NO_INDEX)
      marks[n_open++] = marks[i];
    else if (n_open > 0)
      {
        marks[--n_open].end = marks[i].start;
        if (!assay_chrome_calls_add (&thread->calls, marks[n_open], error))
          return FALSE;
      }
  for (gsize i = 0; i < n_open; i++)
    if (!assay_chrome_calls_add (&thread->calls, marks[i], error))
      return FALSE;
  g_clear_pointer (&thread->marks.items, g_free);
  thread->marks = (AssayChromeCalls){ 0 };
  return TRUE;
}

gboolean
assay_chrome_thread_sort_calls (AssayChromeThread *thread, AssayChromeRepairs *repairs,
                                GError **error)
{
  const AssayChromeFile *file = thread->process->file;
  gboolean has_callees_first = file->is_of_clang || file->is_of_viztracer;
  AssayChromeCalls *calls = &thread->calls;
  gint64 latest = ASSAY_NO_TIME;

  if (!pair_marks (thread, error))
    return FALSE;
  for (gsize i = 0; i < calls->length; i++)
    latest = MAX (latest, MAX (calls->items[i].start, calls->items[i].end));
  for (gsize i = 0; i < calls->length; i++)
    {
      AssayChromeCall *call = &calls->items[i];

      repairs->n_unfinished += call->end == ASSAY_NO_TIME;
      call->end = call->end != ASSAY_NO_TIME ? call->end : latest;
      call->order = has_callees_first ? ~call->order : call->order;
    }
  if (calls->length > 0)
    qsort (calls->items, calls->length, sizeof *calls->items, compare_calls);
  return TRUE;
}

void
assay_chrome_calls_nest (AssayChromeCalls *calls, AssayChromeRepairs *repairs)
{
  /* Of the calls that are open. */
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (gint64));
  guint depth = 0;

  for (gsize i = 0; i < calls->length; i++)
    {
      AssayChromeCall *call = &calls->items[i];

      call->start = i > 0 ? MAX (call->start, call[-1].start) : call->start;
      call->end = MAX (call->end, call->start);
      for (; depth > 0; depth--)
        {
          gint64 end = g_array_index (ends, gint64, depth - 1);

          if (call->end > end && end - call->start <= ROUNDING)
            call->start = MAX (call->start, end);
          if (call->start < end)
            {
              repairs->n_cut += call->end - end > ROUNDING;
              call->end = MIN (call->end, end);
              break;
            }
        }
      if (depth == ends->len)
        g_array_set_size (ends, depth + 1);
      g_array_index (ends, gint64, depth++) = call->end;
    }
}

static gint64
get_end (const AssayChromeCalls *lane)
{
  return lane->length > 0 ? lane->items[lane->length - 1].end : ASSAY_NO_TIME;
}

gboolean
assay_chrome_calls_spread (AssayChromeCalls lanes[ASSAY_MAX_CHROME_LANES],
                           AssayChromeRepairs *repairs, GError **error)
{
  gsize n_calls = lanes[0].length;

  /* Lane 0 is filled anew, behind the call that is being read. */
  lanes[0].length = 0;
  for (gsize i = 0; i < n_calls; i++)
    {
      AssayChromeCall call = lanes[0].items[i];
      AssayChromeCalls *lane = lanes;

      while (lane < lanes + ASSAY_MAX_CHROME_LANES - 1 && get_end (lane) > call.start + ROUNDING)
        lane++;
      repairs->n_cut += get_end (lane) > call.start + ROUNDING;
      call.start = MAX (call.start, get_end (lane));
      call.end = MAX (call.end, call.start);
      if (!assay_chrome_calls_add (lane, call, error))
        return FALSE;
    }
  return TRUE;
}
