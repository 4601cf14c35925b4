#include "assay-lanes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-chart.h"
#include "assay-error.h"
#include "assay-memory.h"
#include "assay-messages.h"
#include "assay-parallel.h"
#include "assay-text.h"

#define MAX_LEVELS 64
/* Text is slow to set, so only the widest calls get a name. */
#define MAX_LABELS 100
#define MIN_LABELLED_WIDTH 48
#define MIN_LABELLED_HEIGHT 15
#define MIN_SEPARATED_WIDTH 5
/* However short a match is, it fills this much of its pixel. */
#define MIN_MATCH_SHARE 0.4
/* This many rows are measured together, on every core, since each pixel of a long trace waits for
 * memory. */
#define ROWS_AT_ONCE 8

#define MAX_ARROWS 400
/* Arrows in one of this many parts of the viewport lie on top of each other. */
#define N_ARROW_SLOTS 256

#define NO_ROW G_MAXUINT

struct _AssayLanes
{
  AssayView *view;
  const AssayTimeline *timeline;
  const AssayColouring *colouring;
  guint side;
  /* By row. */
  GPtrArray *indexes, *names;
  GArray *threads;
  /* By thread. */
  guint *row_of;
  /* For each message, the latest time at which it or one before it ends. */
  double *reach;
  /* The timeline's messages, or its flows. */
  AssayMessage *arrows;
  gsize n_arrows;
};

static AssayBox
place_lane (const AssayLaneLayout *layout, guint index)
{
  return (AssayBox){ layout->plot.x,
                     layout->plot.y + ((double) index - layout->first) * layout->height,
                     layout->plot.width, layout->height - (layout->height >= 20 ? 2 : 1) };
}

void
assay_lanes_free (AssayLanes *lanes)
{
  g_ptr_array_unref (lanes->indexes);
  g_ptr_array_unref (lanes->names);
  g_array_unref (lanes->threads);
  g_free (lanes->row_of);
  g_free (lanes->reach);
  g_object_unref (lanes->view);
  g_free (lanes);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayLanes, assay_lanes_free)

AssayLanes *
assay_lanes_new (AssayView *view, const AssayColouring *colouring, guint side, GError **error)
{
  const AssayTimeline *timeline = assay_view_get_timeline (view, NULL);
  g_autoptr (AssayLanes) lanes = g_new (AssayLanes, 1);

  *lanes = (AssayLanes){ g_object_ref (view),
                         timeline,
                         colouring,
                         side,
                         g_ptr_array_new_with_free_func ((GDestroyNotify) assay_track_index_free),
                         g_ptr_array_new_with_free_func (g_free),
                         g_array_new (FALSE, FALSE, sizeof (guint)),
                         g_new (guint, timeline->tracks->len) };
  for (guint thread = 0; thread < timeline->tracks->len; thread++)
    lanes->row_of[thread] = NO_ROW;
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    {
      guint thread = assay_view_get_thread (view, nth);
      AssayTrackIndex *index;

      if (g_array_index (timeline->tracks, AssayTrack, thread).n_steps == 0)
        continue;
      index = assay_track_index_new (timeline, thread, colouring->of_stack[side], error);
      if (index == NULL)
        return NULL;
      lanes->row_of[thread] = lanes->indexes->len;
      g_ptr_array_add (lanes->indexes, index);
      g_array_append_val (lanes->threads, thread);
      g_ptr_array_add (lanes->names, assay_view_name_thread (view, thread));
      if (!assay_check_cancelled (error))
        return NULL;
    }
  lanes->arrows = timeline->n_flows > 0 ? timeline->flows : timeline->messages;
  lanes->n_arrows = timeline->n_flows > 0 ? timeline->n_flows : timeline->n_messages;
  if (!assay_try_resize (&lanes->reach, lanes->n_arrows + 1, sizeof (double), error))
    return NULL;
  for (gsize i = 0; i < lanes->n_arrows; i++)
    lanes->reach[i] = fmax (fmax (lanes->arrows[i].sent, lanes->arrows[i].received),
                            i > 0 ? lanes->reach[i - 1] : NAN);
  return g_steal_pointer (&lanes);
}

guint
assay_lanes_count_rows (const AssayLanes *lanes)
{
  return lanes->indexes->len;
}

guint
assay_lanes_count_levels (const AssayLanes *lanes, guint row)
{
  return row < lanes->indexes->len
             ? MIN (assay_track_index_get_depth (lanes->indexes->pdata[row]), MAX_LEVELS)
             : 0;
}

const char *
assay_lanes_get_name (const AssayLanes *lanes, guint row)
{
  return row < lanes->names->len ? lanes->names->pdata[row] : NULL;
}

static const AssayStack *
stack_at (const AssayLanes *lanes, guint32 stack)
{
  return assay_profile_stack (lanes->timeline->profile, stack);
}

static const AssayCallClass *
get_class (const AssayLanes *lanes, guint32 stack)
{
  return &lanes->colouring->classes[lanes->colouring->of_frame[lanes->side][stack]];
}

/* The stack cut off at a level; 0 if it is not that deep, or is no call. */
static guint32
find_frame (const AssayLanes *lanes, guint32 stack, guint level)
{
  if (get_class (lanes, stack)->is_state)
    return 0;
  while (stack_at (lanes, stack)->depth > level)
    stack = stack_at (lanes, stack)->parent;
  return stack_at (lanes, stack)->depth == level ? stack : 0;
}

static const char *
get_label (const AssayLanes *lanes, guint32 stack)
{
  if (get_class (lanes, stack)->is_state)
    return get_class (lanes, stack)->name;
  return assay_profile_get_event_label (
      lanes->timeline->profile,
      assay_profile_frame (lanes->timeline->profile, stack)->function->event);
}

/* A pixel that holds several calls is divided among their classes, from the bottom up. */
static gboolean
is_mixed (const AssayTrackColumn *column)
{
  return column->n_steps > 1 || column->shares[ASSAY_CLASS_MATCH] > 0;
}

typedef struct
{
  AssayBox box;
  guint32 stack;
} Run;

typedef struct
{
  const AssayLanes *lanes;
  AssayScene *scene;
  AssayBox box;
  guint n_columns;
  AssayTrackColumn *columns;
  /* For each class, its band in this lane; NULL until it has a column. */
  double *tops[ASSAY_N_CLASSES], *bottoms[ASSAY_N_CLASSES];
  /* The calls (Run) of all lanes that have room for a name. */
  GArray *wide_runs;
} Painter;

static void
fill_column (Painter *painter, guint class, guint column, double low, double high)
{
  if (painter->tops[class] == NULL)
    {
      painter->tops[class] = g_new (double, painter->n_columns);
      painter->bottoms[class] = g_new0 (double, painter->n_columns);
      for (guint i = 0; i < painter->n_columns; i++)
        painter->tops[class][i] = NAN;
    }
  painter->tops[class][column] = painter->box.y + (1 - high) * painter->box.height;
  painter->bottoms[class][column] = painter->box.y + (1 - low) * painter->box.height;
}

static void
fill_mixed_column (Painter *painter, guint column)
{
  const float *shares = painter->columns[column].shares;
  double match =
      shares[ASSAY_CLASS_MATCH] > 0 ? fmax (shares[ASSAY_CLASS_MATCH], MIN_MATCH_SHARE) : 0;
  double scale = match < 1 ? (1 - match) / (1 - shares[ASSAY_CLASS_MATCH]) : 0, low = match;
  double least = 0.25 / painter->box.height;

  if (match > 0)
    fill_column (painter, ASSAY_CLASS_MATCH, column, 0, fmin (match, 1));
  for (guint i = 0; i < ASSAY_N_CLASSES; i++)
    {
      guint class = painter->lanes->colouring->order[i];
      double high = fmin (low + scale * shares[class], 1);

      if (class < ASSAY_CLASS_OTHER)
        continue;
      if (high - low > least)
        fill_column (painter, class, column, low, high);
      low = high;
    }
}

/* The frame that fills a pixel of a lane; 0 for none. */
static guint32
find_shown (const Painter *painter, guint column, guint level)
{
  const AssayTrackColumn *content = &painter->columns[column];

  if (level > 0)
    return find_frame (painter->lanes, content->stack, level);
  return content->n_steps > 1 ? 0 : content->stack;
}

/* Leaves a gap before a wide call that follows one of the same colour. */
static void
add_lane (Painter *painter, guint level)
{
  const AssayColouring *colouring = painter->lanes->colouring;
  const guint8 *class_of =
      (level > 0 ? colouring->of_frame : colouring->of_stack)[painter->lanes->side];

  for (guint first = 0, end = 0; first < painter->n_columns; first = end)
    {
      guint32 stack = find_shown (painter, first, level);
      guint32 before = first > 0 ? find_shown (painter, first - 1, level) : 0;

      while (end < painter->n_columns && find_shown (painter, end, level) == stack)
        end++;
      for (guint i = first; i < end; i++)
        if (level == 0 && is_mixed (&painter->columns[i])
            && (stack == 0 || painter->columns[i].n_steps > 0))
          fill_mixed_column (painter, i);
        else if (stack != 0
                 && (i > first || class_of[before] != class_of[stack]
                     || end - first < MIN_SEPARATED_WIDTH))
          fill_column (painter, class_of[stack], i, 0, 1);
      if (stack != 0 && end - first >= MIN_LABELLED_WIDTH
          && painter->box.height >= MIN_LABELLED_HEIGHT)
        g_array_append_vals (
            painter->wide_runs,
            &(Run){ { painter->box.x + first, painter->box.y, end - first, painter->box.height },
                    stack },
            1);
    }
  for (guint class = 0; class < ASSAY_N_CLASSES; class ++)
    if (painter->tops[class] != NULL)
      assay_scene_add_columns (painter->scene, painter->box, painter->n_columns,
                               g_steal_pointer (&painter->tops[class]),
                               g_steal_pointer (&painter->bottoms[class]),
                               colouring->classes[class].ink, colouring->classes[class].alpha);
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  return (int) (((const Run *) b)->box.width - ((const Run *) a)->box.width);
}

/* The columns of some neighbouring rows, one row after the other. */
typedef struct
{
  const AssayLanes *lanes;
  const AssayLaneLayout *layout;
  AssayTrackColumn *columns;
  guint first_row, n_rows;
} Measured;

static gboolean
measure_row (gsize nth, gpointer data)
{
  const Measured *self = data;
  guint n_columns = (guint) self->layout->plot.width;

  assay_track_index_measure (self->lanes->indexes->pdata[self->first_row + nth],
                             self->layout->time.from, self->layout->time.to, n_columns,
                             self->columns + nth * n_columns);
  return TRUE;
}

/* Rows are asked for in order. */
static AssayTrackColumn *
get_columns (Measured *self, guint row)
{
  const AssayLaneLayout *layout = self->layout;

  if (row >= self->first_row + self->n_rows)
    {
      guint last =
          g_array_index (layout->lanes, AssayLane, layout->first + layout->n_shown - 1).row;

      self->first_row = row;
      self->n_rows = MIN (MIN (last + 1, self->lanes->indexes->len) - row, ROWS_AT_ONCE);
      assay_run_in_parallel (self->n_rows, 0, measure_row, self);
    }
  return self->columns + (row - self->first_row) * (gsize) layout->plot.width;
}

void
assay_lanes_add_calls (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout)
{
  g_autofree AssayTrackColumn *columns =
      g_new (AssayTrackColumn, ROWS_AT_ONCE * (gsize) layout->plot.width);
  Measured measured = { lanes, layout, columns };
  g_autoptr (GArray) wide_runs = g_array_new (FALSE, FALSE, sizeof (Run));
  Painter painter = { lanes, scene, .n_columns = (guint) layout->plot.width,
                      .wide_runs = wide_runs };

  for (guint i = layout->first; i < layout->first + layout->n_shown; i++)
    {
      const AssayLane *lane = &g_array_index (layout->lanes, AssayLane, i);

      if (lane->row >= lanes->indexes->len)
        break;
      painter.columns = get_columns (&measured, lane->row);
      painter.box = place_lane (layout, i);
      if (lane->level == 0)
        assay_scene_add_box (scene,
                             (AssayBox){ painter.box.x, painter.box.y + painter.box.height - 1,
                                         painter.box.width, 1 },
                             ASSAY_INK_GRID, 1);
      add_lane (&painter, lane->level);
    }
  g_array_sort (wide_runs, compare_widths);
  for (guint i = 0; i < MIN (wide_runs->len, MAX_LABELS); i++)
    {
      const Run *run = &g_array_index (wide_runs, Run, i);

      assay_scene_add_routine (scene, get_label (lanes, run->stack), &run->box);
    }
}

static char *
describe_mix (const AssayLanes *lanes, AssayTrackColumn *column)
{
  GString *text = g_string_new (NULL);

  column->shares[ASSAY_CLASS_IDLE] = 0;
  for (guint n_named = 0; n_named < 3; n_named++)
    {
      guint largest = 0;

      for (guint i = 1; i < ASSAY_N_CLASSES; i++)
        largest = column->shares[i] > column->shares[largest] ? i : largest;
      if (column->shares[largest] >= 0.005)
        assay_text_add_clause (
            text, lanes->timeline->is_sampled ? _ ("about %.0f %% %s") : _ ("%.0f %% %s"),
            100 * column->shares[largest], lanes->colouring->classes[largest].name);
      column->shares[largest] = 0;
    }
  assay_text_add_clause (text, "%s",
                         lanes->timeline->is_sampled ? _ ("zoom in for more")
                                                     : _ ("zoom in for the calls"));
  return g_string_free (text, FALSE);
}

/* Samples tell neither where a call starts nor how many calls there were. */
static char *
describe_samples (const AssayLanes *lanes, guint row, guint32 frame, AssaySpan time)
{
  const AssayTrack *track =
      assay_timeline_track (lanes->timeline, g_array_index (lanes->threads, guint, row));
  const AssayTimeAxis times = { .n_samples = track->n_samples, .edges = track->sample_times };
  guint count = 0;

  for (gsize i = assay_time_axis_count_before (&times, time.from);
       i < track->n_samples && track->sample_times[i] <= time.to; i++)
    count +=
        track->sample_metrics[i] == 0
        && find_frame (lanes, track->sample_stacks[i], stack_at (lanes, frame)->depth) == frame;
  if (count == 0)
    return g_strdup_printf (_ ("Running · no sample here; drawn as %s"), get_label (lanes, frame));
  return g_strdup_printf (assay_ngettext ("%s · %'u sample", "%s · %'u samples", count),
                          get_label (lanes, frame), count);
}

/* Outlines the call too. */
static char *
describe_call (const AssayLanes *lanes, AssayScene *overlay, const AssayLaneLayout *layout,
               guint index, double time, guint32 stack)
{
  AssayBox box = place_lane (layout, index);
  guint row = g_array_index (layout->lanes, AssayLane, index).row;
  g_autofree char *duration = NULL;
  g_autofree char *moment = NULL;
  double start, end;

  assay_track_index_find_call (lanes->indexes->pdata[row], time, stack_at (lanes, stack)->depth,
                               &start, &end);
  box.x = floor (assay_axis_map_x (&layout->time, &layout->plot, start));
  box.width = fmax (ceil (assay_axis_map_x (&layout->time, &layout->plot, end)) - box.x, 2);
  assay_scene_add_outline (overlay, box, ASSAY_INK_TEXT);
  if (lanes->timeline->is_sampled && !get_class (lanes, stack)->is_state)
    return describe_samples (lanes, row, stack, (AssaySpan){ start, end });
  duration = assay_unit_format (ASSAY_UNIT_MICROSECONDS, end - start);
  moment =
      assay_unit_format_moment (start, (layout->time.to - layout->time.from) / layout->plot.width);
  return g_strdup_printf (_ ("%s · %s from %s"), get_label (lanes, stack), duration, moment);
}

void
assay_lanes_add_pointer (const AssayLanes *lanes, int side, AssayScene *overlay,
                         const AssayLaneLayout *layout, double time, double y)
{
  double position = floor ((y - layout->plot.y) / layout->height),
         pixel = (layout->time.to - layout->time.from) / layout->plot.width;
  guint index = layout->first + (guint) CLAMP (position, 0, layout->n_shown);
  g_autofree char *what = NULL;
  g_autofree char *text = NULL;
  const AssayLane *lane;
  AssayTrackColumn column;
  guint32 stack;

  if (position < 0 || position >= layout->n_shown
      || (lane = &g_array_index (layout->lanes, AssayLane, index))->row >= lanes->indexes->len)
    return;
  assay_track_index_measure (lanes->indexes->pdata[lane->row], time, time + pixel, 1, &column);
  stack = lane->level > 0 ? find_frame (lanes, column.stack, lane->level) : column.stack;
  if (lane->level == 0 && column.n_steps > 1)
    what = describe_mix (lanes, &column);
  else if (stack != 0)
    what = describe_call (lanes, overlay, layout, index, (time + (time + pixel)) / 2, stack);
  else
    return;
  text = g_strdup_printf ("%s: %s", assay_lanes_get_name (lanes, lane->row), what);
  assay_scene_note_reading (overlay, assay_lanes_get_name (lanes, lane->row), side, what);
  assay_scene_add_chip (overlay, text, assay_axis_map_x (&layout->time, &layout->plot, time),
                        place_lane (layout, index).y - 11, ASSAY_ALIGN_MIDDLE);
}

void
assay_lanes_find_match (const AssayLanes *lanes, double after, double *start, double *end,
                        guint *row)
{
  for (guint i = 0; i < lanes->indexes->len; i++)
    {
      double from, to;

      if (assay_track_index_find_next (lanes->indexes->pdata[i], ASSAY_CLASS_MATCH, after, &from,
                                       &to)
          && from < *start)
        {
          *start = from;
          *end = to;
          *row = i;
        }
    }
}

static gsize
find_first_reaching (const AssayLanes *lanes, double time)
{
  gsize low = 0, high = lanes->n_arrows;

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

  for (gsize i = find_first_reaching (lanes, from);
       i < lanes->n_arrows && assay_message_get_time (&lanes->arrows[i]) < to
       && found->len <= MAX_ARROWS;
       i++)
    {
      AssayMessage *message = &lanes->arrows[i];

      if (!isnan (message->sent + message->received)
          && fmax (message->sent, message->received) >= from
          && lanes->row_of[message->sender] != NO_ROW && lanes->row_of[message->receiver] != NO_ROW)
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
assay_lanes_have_flows (const AssayLanes *lanes)
{
  return lanes->timeline->n_flows > 0;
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
      AssayBox sender = place_lane (
          layout, g_array_index (layout->starts, guint, lanes->row_of[message->sender]));
      AssayBox receiver = place_lane (
          layout, g_array_index (layout->starts, guint, lanes->row_of[message->receiver]));

      assay_scene_add_arrow (
          scene,
          (AssayBox){ layout->plot.x + (message->sent - layout->time.from) * scale,
                      sender.y + sender.height / 2, (message->received - message->sent) * scale,
                      receiver.y - sender.y },
          &layout->plot, messages->len > MAX_ARROWS / 4 ? 0.55 : 0.85);
    }
}
