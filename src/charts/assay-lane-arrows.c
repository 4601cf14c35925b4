/* The messages between the lanes of a timeline. */

#include <math.h>

#include "assay-lanes-private.h"
#include "assay-messages.h"

#define MAX_ARROWS 400
/* Arrows in one of this many parts of the window lie on top of each other. */
#define N_ARROW_SLOTS 256

static gsize
find_first_reaching (const AssayLanes *lanes, double time)
{
  gsize low = 0, high = lanes->timeline->n_messages;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (lanes->reach[middle] < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The messages (AssayMessage) between two of the lanes in that time, up to one past the limit. */
static GPtrArray *
list_messages (const AssayLanes *lanes, double from, double to)
{
  GPtrArray *found = g_ptr_array_new ();
  gsize end = assay_timeline_count_messages_before (lanes->timeline, to);

  for (gsize i = find_first_reaching (lanes, from); i < end && found->len <= MAX_ARROWS; i++)
    {
      AssayMessage *message = &lanes->timeline->messages[i];

      if (!isnan (message->sent + message->received)
          && fmax (message->sent, message->received) >= from
          && lanes->row_of[message->sender] != ASSAY_NO_ROW
          && lanes->row_of[message->receiver] != ASSAY_NO_ROW)
        g_ptr_array_add (found, message);
    }
  return found;
}

/* More threads have room for more arrows at one time. */
static gboolean
are_readable (const AssayLanes *lanes, const GPtrArray *messages, double from, double to)
{
  gboolean is_taken[N_ARROW_SLOTS] = { 0 };
  guint n_taken = 0;

  for (guint i = 0; i < messages->len; i++)
    {
      const AssayMessage *message = messages->pdata[i];
      double position = ((message->sent + message->received) / 2 - from) / (to - from);
      guint slot = (guint) CLAMP (position * N_ARROW_SLOTS, 0, N_ARROW_SLOTS - 1);

      n_taken += !is_taken[slot];
      is_taken[slot] = TRUE;
    }
  return messages->len <= MIN (MAX_ARROWS, MAX (n_taken * fmax (1.5, lanes->indexes->len / 8.0),
                                                4 * lanes->indexes->len));
}

gboolean
assay_lanes_count_messages (const AssayLanes *lanes, double from, double to, gsize *count)
{
  g_autoptr (GPtrArray) messages = list_messages (lanes, from, to);

  *count = messages->len;
  return are_readable (lanes, messages, from, to);
}

void
assay_lanes_add_arrows (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout)
{
  g_autoptr (GPtrArray) messages = list_messages (lanes, layout->time.from, layout->time.to);
  double scale = layout->plot.width / (layout->time.to - layout->time.from);

  if (!are_readable (lanes, messages, layout->time.from, layout->time.to))
    return;
  for (guint i = 0; i < messages->len; i++)
    {
      const AssayMessage *message = messages->pdata[i];
      AssayBox sender = assay_lane_layout_place (
          layout, g_array_index (layout->starts, guint, lanes->row_of[message->sender]));
      AssayBox receiver = assay_lane_layout_place (
          layout, g_array_index (layout->starts, guint, lanes->row_of[message->receiver]));

      assay_scene_add_arrow (
          scene,
          (AssayBox){ layout->plot.x + (message->sent - layout->time.from) * scale,
                      sender.y + sender.height / 2, (message->received - message->sent) * scale,
                      receiver.y - sender.y },
          &layout->plot, messages->len > MAX_ARROWS / 4 ? 0.55 : 0.85);
    }
}
