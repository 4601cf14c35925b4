#include "assay-lane-links.h"

#include <math.h>

#include "assay-critical-path.h"
#include "assay-wait-chains.h"

/* On average, from one change of thread to the next. */
#define MIN_PIECE_WIDTH 4
#define VEIL_ALPHA 0.6
#define FRAME_WIDTH 2
#define HEAD_SIZE 5

static double
map_time (const AssayLaneLayout *layout, double time)
{
  return round (assay_axis_map_x (&layout->time, &layout->plot, time));
}

static gboolean
is_in_view (const AssayLaneLayout *layout, double time)
{
  return time >= layout->time.from && time <= layout->time.to;
}

static double
clamp_to_plot (const AssayLaneLayout *layout, double y)
{
  return CLAMP (y, layout->plot.y, layout->plot.y + layout->plot.height);
}

/* An upright line, as far as it lies in the plot. */
static void
add_post (AssayScene *scene, const AssayLaneLayout *layout, double time, double y1, double y2)
{
  double top = clamp_to_plot (layout, fmin (y1, y2));

  assay_scene_add_box (scene,
                       (AssayBox){ map_time (layout, time) - 1, top, FRAME_WIDTH,
                                   clamp_to_plot (layout, fmax (y1, y2)) - top },
                       ASSAY_INK_TEXT, 1);
}

static guint
count_pieces_before (const GArray *pieces, double time)
{
  guint low = 0, high = pieces->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (pieces, AssayPathPiece, middle).from < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
assay_lanes_join_path (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout,
                       const GArray *pieces)
{
  guint first = MAX (count_pieces_before (pieces, layout->time.from), 1);
  guint end = count_pieces_before (pieces, layout->time.to);

  for (guint i = first; i < end && end - first <= layout->plot.width / MIN_PIECE_WIDTH; i++)
    {
      const AssayPathPiece *piece = &g_array_index (pieces, AssayPathPiece, i);
      AssayBox from, to;

      if (assay_lanes_place_thread (lanes, layout, piece[-1].thread, &from)
          && assay_lanes_place_thread (lanes, layout, piece->thread, &to))
        add_post (scene, layout, piece->from,
                  fmin (from.y, to.y) + (from.height - ASSAY_PATH_WIDTH) / 2,
                  fmax (from.y, to.y) + (from.height + ASSAY_PATH_WIDTH) / 2);
    }
}

gboolean
assay_lanes_is_in_chain (const AssayLanes *lanes, guint row, const GArray *links)
{
  const AssayProfile *profile = assay_lanes_get_waits (lanes)->timeline->profile;
  guint root = g_array_index (links, AssayWaitLink, links->len - 1).wait->cause;
  guint thread = (guint) assay_lanes_get_thread (lanes, row);

  if (row >= assay_lanes_count_rows (lanes))
    return FALSE;
  for (guint i = 0; i < links->len; i++)
    {
      const AssayWait *wait = g_array_index (links, AssayWaitLink, i).wait;

      if (wait->thread == thread || wait->cause == thread)
        return TRUE;
    }
  return assay_profile_thread (profile, thread)->role == ASSAY_THREAD_DEVICE
         && assay_threads_share_process (assay_profile_thread (profile, thread),
                                         assay_profile_thread (profile, root));
}

static void
add_frame (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout, guint thread,
           double from, double to)
{
  AssayBox box;

  if (!assay_lanes_place_thread (lanes, layout, thread, &box) || to < layout->time.from
      || from > layout->time.to || clamp_to_plot (layout, box.y + 1) != box.y + 1)
    return;
  box.x = map_time (layout, from);
  box.width = fmax (map_time (layout, to) - box.x, 2 * FRAME_WIDTH);
  for (int i = 0; i < FRAME_WIDTH; i++)
    assay_scene_add_outline (
        scene, (AssayBox){ box.x + i, box.y + i, box.width - 2 * i, box.height - 2 * i },
        ASSAY_INK_TEXT);
}

static void
add_release (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout,
             const AssayWait *wait)
{
  double x = map_time (layout, wait->end), tip, back;
  AssayBox cause, waiter;

  if (!is_in_view (layout, wait->end)
      || !assay_lanes_place_thread (lanes, layout, wait->cause, &cause)
      || !assay_lanes_place_thread (lanes, layout, wait->thread, &waiter))
    return;
  tip = waiter.y + waiter.height / 2;
  back = tip + copysign (1.5 * HEAD_SIZE, cause.y - waiter.y);
  add_post (scene, layout, wait->end, cause.y + cause.height / 2, tip);
  for (int side = -1; side <= 1 && clamp_to_plot (layout, tip) == tip; side += 2)
    assay_scene_add_line (scene, x, tip, x + side * HEAD_SIZE, back, ASSAY_INK_TEXT, FALSE);
}

void
assay_lanes_add_chain (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout,
                       const GArray *links)
{
  const AssayWaitLink *last = &g_array_index (links, AssayWaitLink, links->len - 1);

  for (guint i = 0; i < layout->n_shown; i++)
    {
      guint row = g_array_index (layout->lanes, AssayLane, layout->first + i).row;

      if (!assay_lanes_is_in_chain (lanes, row, links))
        assay_scene_add_box (scene,
                             (AssayBox){ layout->plot.x, layout->plot.y + i * layout->height,
                                         layout->plot.width, layout->height },
                             ASSAY_INK_BACKGROUND, VEIL_ALPHA);
    }
  for (guint i = 0; i < links->len; i++)
    {
      const AssayWait *wait = g_array_index (links, AssayWaitLink, i).wait;

      add_frame (lanes, scene, layout, wait->thread, wait->start, wait->end);
      add_release (lanes, scene, layout, wait);
    }
  add_frame (lanes, scene, layout, last->wait->cause, last->from, last->to);
}
