#include "assay-lanes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-chart.h"
#include "assay-coverage.h"
#include "assay-critical-path.h"
#include "assay-error.h"
#include "assay-header.h"
#include "assay-memory.h"
#include "assay-messages.h"
#include "assay-parallel.h"
#include "assay-text.h"
#include "assay-wait-notes.h"

#define MAX_LEVELS 64
/* Text is slow to set, so only the widest calls get a name. */
#define MAX_LABELS 100
#define MIN_LABELLED_WIDTH 48
#define MIN_LABELLED_HEIGHT 15
#define MIN_SEPARATED_WIDTH 3
/* However short a match is, it fills this much of its pixel. */
#define MIN_MATCH_SHARE 0.4
/* This many rows are measured together, on every core, since each pixel of a long trace waits for
 * memory. */
#define ROWS_AT_ONCE 8

#define MAX_ARROWS 400
/* Arrows in one of this many parts of the viewport lie on top of each other. */
#define N_ARROW_SLOTS 256

/* How near the pointer has to be to an arrow, and the room of a line of what it says. */
#define ARROW_REACH 3
#define CHIP_PITCH 19

#define NO_ROW G_MAXUINT

/* The bands of a lane: one for each class, and then these. */
enum
{
  BAND_WAITING = ASSAY_N_CLASSES,
  BAND_PATH,
  N_BANDS
};

/* A thread's waits, by the class of their calls, and its part of the path. Each may be NULL. */
typedef struct
{
  AssayCoverage *waits[ASSAY_N_CLASSES], *path;
} Marks;

struct _AssayLanes
{
  AssayView *view;
  const AssayTimeline *timeline;
  const AssayColouring *colouring;
  guint side;
  /* By row. */
  GPtrArray *indexes, *names;
  GArray *threads;
  Marks *marks;
  /* By thread. */
  guint *row_of;
  /* For each message, the latest time at which it or one before it ends. */
  double *reach;
  const AssayWaits *waits;
  gboolean shows_waits;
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
  for (guint row = 0; row < lanes->indexes->len; row++)
    {
      for (guint i = 0; i < ASSAY_N_CLASSES; i++)
        g_clear_pointer (&lanes->marks[row].waits[i], g_array_unref);
      g_clear_pointer (&lanes->marks[row].path, g_array_unref);
    }
  g_free (lanes->marks);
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
                         g_new0 (Marks, assay_view_get_n_threads (view)),
                         g_new (guint, timeline->tracks->len) };
  if (assay_view_check_waits (view, NULL)
      && (lanes->waits = assay_view_get_waits (view, error)) == NULL)
    return NULL;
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

static void
cover (AssayCoverage **coverage, double from, double to)
{
  if (*coverage == NULL)
    *coverage = assay_coverage_new ();
  assay_coverage_add (*coverage, from, to);
}

gboolean
assay_lanes_show_waits (AssayLanes *lanes)
{
  for (guint row = 0; lanes->waits != NULL && row < lanes->threads->len; row++)
    {
      AssayWaitList list = lanes->waits->threads[g_array_index (lanes->threads, guint, row)];

      for (const AssayWait *wait = list.items; wait != NULL && wait < list.items + list.length;
           wait++)
        {
          guint class = lanes->colouring->of_stack[lanes->side][wait->stack];

          if (class != ASSAY_CLASS_MATCH)
            cover (&lanes->marks[row].waits[class], wait->start, wait->end);
        }
      lanes->shows_waits |= list.length > 0;
    }
  return lanes->shows_waits;
}

gboolean
assay_lanes_show_path (AssayLanes *lanes, const GArray *pieces)
{
  gboolean is_shown = FALSE;

  for (guint i = 0; i < pieces->len; i++)
    {
      const AssayPathPiece *piece = &g_array_index (pieces, AssayPathPiece, i);
      guint row = lanes->row_of[piece->thread];

      if (row != NO_ROW)
        cover (&lanes->marks[row].path, piece->from, piece->to);
      is_shown |= row != NO_ROW;
    }
  return is_shown;
}

const AssayWaits *
assay_lanes_get_waits (const AssayLanes *lanes)
{
  return lanes->waits;
}

int
assay_lanes_get_thread (const AssayLanes *lanes, guint row)
{
  return row < lanes->threads->len ? (int) g_array_index (lanes->threads, guint, row) : -1;
}

int
assay_lanes_find_row (const AssayLanes *lanes, guint thread)
{
  return lanes->row_of[thread] != NO_ROW ? (int) lanes->row_of[thread] : -1;
}

static guint
find_lane (const AssayLanes *lanes, const GArray *starts, guint thread)
{
  return lanes->row_of[thread] != NO_ROW ? g_array_index (starts, guint, lanes->row_of[thread])
                                         : ASSAY_NO_LANE;
}

gboolean
assay_lanes_place_thread (const AssayLanes *lanes, const AssayLaneLayout *layout, guint thread,
                          AssayBox *box)
{
  guint index = find_lane (lanes, layout->starts, thread);

  *box = place_lane (layout, index);
  return index != ASSAY_NO_LANE;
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
  gboolean is_on_path;
} Run;

typedef struct
{
  const AssayLanes *lanes;
  AssayScene *scene;
  AssayBox box;
  guint n_columns;
  /* The time in waits has been taken out of the columns' shares. */
  const AssayTrackColumn *columns;
  const float *waiting, *on_path;
  /* Each band in this lane; NULL until it has a column. */
  double *tops[N_BANDS], *bottoms[N_BANDS];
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
  if (painter->waiting[column] > least)
    fill_column (painter, BAND_WAITING, column, low,
                 fmin (low + scale * painter->waiting[column], 1));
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

/* Whether the pixel before a call's first has mostly the call's colour. */
static gboolean
would_merge (const Painter *painter, guint first, guint level, guint32 stack)
{
  const AssayColouring *colouring = painter->lanes->colouring;
  const guint8 *class_of =
      (level > 0 ? colouring->of_frame : colouring->of_stack)[painter->lanes->side];

  if (first == 0)
    return FALSE;
  if (level > 0 || painter->columns[first - 1].n_steps <= 1)
    return class_of[find_shown (painter, first - 1, level)] == class_of[stack];
  return painter->columns[first - 1].shares[class_of[stack]] + painter->waiting[first - 1] > 0.5;
}

/* A call of the same function that follows at once is another call. */
static guint
find_end_of_call (const Painter *painter, guint first, guint level, guint32 stack)
{
  guint end = first + 1;

  while (end < painter->n_columns && find_shown (painter, end, level) == stack
         && (stack == 0 || painter->columns[end].least_depth >= level))
    end++;
  return end;
}

/* Where the path is on several threads within a pixel, each has its share of the line's width. */
static void
fill_path (Painter *painter)
{
  for (guint i = 0; i < painter->n_columns; i++)
    {
      double half = ASSAY_PATH_WIDTH * painter->on_path[i] / painter->box.height / 2;

      if (painter->on_path[i] > 0.01)
        fill_column (painter, BAND_PATH, i, 0.5 - half, 0.5 + half);
    }
}

/* The path would strike a plain name through, so there it gets a plate, or is left out. */
static void
add_label (const AssayLanes *lanes, AssayScene *scene, const Run *run)
{
  const char *label = get_label (lanes, run->stack);

  if (!run->is_on_path)
    assay_scene_add_routine (scene, label, &run->box);
  else if (assay_scene_measure (scene, label, ASSAY_FONT_NOTE) + 16 < run->box.width)
    assay_scene_add_chip (scene, label, run->box.x + 3, run->box.y + run->box.height / 2,
                          ASSAY_ALIGN_START);
}

static void
add_band (Painter *painter, guint band)
{
  const AssayColouring *colouring = painter->lanes->colouring;
  AssayCallClass class = { .ink = ASSAY_INK_TEXT, .alpha = 1 };

  if (band != BAND_PATH)
    class = band == BAND_WAITING ? colouring->waiting : colouring->classes[band];
  if (painter->tops[band] != NULL)
    (band == BAND_WAITING ? assay_scene_add_hatched_columns : assay_scene_add_columns) (
        painter->scene, painter->box, painter->n_columns, g_steal_pointer (&painter->tops[band]),
        g_steal_pointer (&painter->bottoms[band]), class.ink, class.alpha);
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
      gboolean has_gap;

      end = find_end_of_call (painter, first, level, stack);
      has_gap = stack != 0 && end - first >= MIN_SEPARATED_WIDTH
                && would_merge (painter, first, level, stack);
      for (guint i = first + has_gap; i < end; i++)
        if (level == 0
            && (painter->waiting[i] > 0
                || (is_mixed (&painter->columns[i])
                    && (stack == 0 || painter->columns[i].n_steps > 0))))
          fill_mixed_column (painter, i);
        else if (stack != 0)
          fill_column (painter, class_of[stack], i, 0, 1);
      if (stack != 0 && end - first >= MIN_LABELLED_WIDTH
          && painter->box.height >= MIN_LABELLED_HEIGHT)
        g_array_append_vals (
            painter->wide_runs,
            &(Run){ { painter->box.x + first, painter->box.y, end - first, painter->box.height },
                    stack,
                    level == 0 && painter->on_path[first + MIN_LABELLED_WIDTH / 2] > 0.5 },
            1);
    }
  if (level == 0)
    fill_path (painter);
  for (guint band = 0; band < N_BANDS; band++)
    add_band (painter, band);
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  return (int) (((const Run *) b)->box.width - ((const Run *) a)->box.width);
}

/* Of one row. @waiting and @on_path get the share of each column that is so. */
static void
measure (const AssayLanes *lanes, guint row, AssaySpan time, guint n_columns,
         AssayTrackColumn *columns, float *waiting, float *on_path)
{
  const Marks *marks = &lanes->marks[row];
  g_autofree float *shares = g_new (float, n_columns);

  assay_track_index_measure (lanes->indexes->pdata[row], time.from, time.to, n_columns, columns);
  memset (waiting, 0, n_columns * sizeof *waiting);
  memset (on_path, 0, n_columns * sizeof *on_path);
  if (marks->path != NULL)
    assay_coverage_measure (marks->path, time.from, time.to, n_columns, on_path);
  for (guint band = 0; band < ASSAY_N_CLASSES; band++)
    {
      if (marks->waits[band] == NULL)
        continue;
      assay_coverage_measure (marks->waits[band], time.from, time.to, n_columns, shares);
      for (guint i = 0; i < n_columns; i++)
        {
          float share = MIN (shares[i], columns[i].shares[band]);

          columns[i].shares[band] -= share;
          waiting[i] += share;
        }
    }
}

void
assay_lanes_measure (const AssayLanes *lanes, guint row, double from, double to,
                     double times[ASSAY_N_CLASSES + 1])
{
  AssayTrackColumn column;
  float waiting, on_path;

  measure (lanes, row, (AssaySpan){ from, to }, 1, &column, &waiting, &on_path);
  for (guint i = 0; i <= ASSAY_N_CLASSES; i++)
    times[i] = (to - from) * (i < ASSAY_N_CLASSES ? column.shares[i] : waiting);
}

/* The columns of some neighbouring rows, one row after the other. */
typedef struct
{
  const AssayLanes *lanes;
  const AssayLaneLayout *layout;
  AssayTrackColumn *columns;
  float *waiting, *on_path;
  guint first_row, n_rows;
} Measured;

static gboolean
measure_row (gsize nth, gpointer data)
{
  const Measured *self = data;
  const AssayLaneLayout *layout = self->layout;
  gsize offset = nth * (gsize) layout->plot.width;

  if (g_array_index (layout->starts, guint, self->first_row + nth) != ASSAY_NO_LANE)
    measure (self->lanes, self->first_row + nth, (AssaySpan){ layout->time.from, layout->time.to },
             (guint) layout->plot.width, self->columns + offset, self->waiting + offset,
             self->on_path + offset);
  return TRUE;
}

/* Rows are asked for in order. */
static void
take_row (Painter *painter, Measured *self, guint row)
{
  const AssayLaneLayout *layout = self->layout;
  gsize offset;

  if (row >= self->first_row + self->n_rows)
    {
      guint last =
          g_array_index (layout->lanes, AssayLane, layout->first + layout->n_shown - 1).row;

      self->first_row = row;
      self->n_rows = MIN (MIN (last + 1, self->lanes->indexes->len) - row, ROWS_AT_ONCE);
      assay_run_in_parallel (self->n_rows, 0, measure_row, self);
    }
  offset = (row - self->first_row) * (gsize) layout->plot.width;
  painter->columns = self->columns + offset;
  painter->waiting = self->waiting + offset;
  painter->on_path = self->on_path + offset;
}

void
assay_lanes_add_calls (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout)
{
  gsize n_columns = ROWS_AT_ONCE * (gsize) layout->plot.width;
  g_autofree AssayTrackColumn *columns = g_new (AssayTrackColumn, n_columns);
  g_autofree float *waiting = g_new (float, n_columns);
  g_autofree float *on_path = g_new (float, n_columns);
  Measured measured = { lanes, layout, columns, waiting, on_path };
  g_autoptr (GArray) wide_runs = g_array_new (FALSE, FALSE, sizeof (Run));
  Painter painter = { lanes, scene, .n_columns = (guint) layout->plot.width,
                      .wide_runs = wide_runs };

  for (guint i = layout->first; i < layout->first + layout->n_shown; i++)
    {
      const AssayLane *lane = &g_array_index (layout->lanes, AssayLane, i);

      if (lane->row >= lanes->indexes->len)
        break;
      take_row (&painter, &measured, lane->row);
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
    add_label (lanes, scene, &g_array_index (wide_runs, Run, i));
}

static char *
describe_mix (const AssayLanes *lanes, AssayTrackColumn *column, float waiting)
{
  GString *text = g_string_new (NULL);

  column->shares[ASSAY_CLASS_IDLE] = 0;
  if (waiting >= 0.005)
    assay_text_add_clause (text, _ ("%.0f %% waiting for others"), 100 * waiting);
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
  return assay_text_format (assay_ngettext ("%s · %'u sample", "%s · %'u samples", count),
                            get_label (lanes, frame), count);
}

/* Outlines the call too. */
static void
describe_call (const AssayLanes *lanes, AssayScene *overlay, const AssayLaneLayout *layout,
               guint index, double time, guint32 stack, gboolean is_innermost, GPtrArray *lines)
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
    {
      g_ptr_array_add (lines, describe_samples (lanes, row, stack, (AssaySpan){ start, end }));
      return;
    }
  duration = assay_unit_format (ASSAY_UNIT_MICROSECONDS, end - start);
  moment =
      assay_unit_format_moment (start, (layout->time.to - layout->time.from) / layout->plot.width);
  g_ptr_array_add (
      lines, g_strdup_printf (_ ("%s · %s from %s"), get_label (lanes, stack), duration, moment));
  if (lanes->waits != NULL && is_innermost)
    assay_waits_note_call (lanes->waits, assay_lanes_get_thread (lanes, row), time, start, end,
                           lines);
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
list_messages (const AssayLanes *lanes, const GArray *starts, double from, double to)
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
          && find_lane (lanes, starts, message->sender) != ASSAY_NO_LANE
          && find_lane (lanes, starts, message->receiver) != ASSAY_NO_LANE)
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
assay_lanes_count_messages (const AssayLanes *lanes, const GArray *starts, double from, double to,
                            gsize *count)
{
  g_autoptr (GPtrArray) messages = list_messages (lanes, starts, from, to);

  *count = messages->len;
  return are_readable (lanes, messages, from, to);
}

static AssayBox
place_arrow (const AssayLanes *lanes, const AssayLaneLayout *layout, const AssayMessage *message)
{
  double scale = layout->plot.width / (layout->time.to - layout->time.from);
  AssayBox sender = place_lane (layout, find_lane (lanes, layout->starts, message->sender));
  AssayBox receiver = place_lane (layout, find_lane (lanes, layout->starts, message->receiver));

  return (AssayBox){ layout->plot.x + (message->sent - layout->time.from) * scale,
                     sender.y + sender.height / 2, (message->received - message->sent) * scale,
                     receiver.y - sender.y };
}

/* Empty where they are too many. */
static GPtrArray *
list_arrows (const AssayLanes *lanes, const AssayLaneLayout *layout)
{
  GPtrArray *messages = list_messages (lanes, layout->starts, layout->time.from, layout->time.to);

  if (!are_readable (lanes, messages, layout->time.from, layout->time.to))
    g_ptr_array_set_size (messages, 0);
  return messages;
}

void
assay_lanes_add_arrows (const AssayLanes *lanes, AssayScene *scene, const AssayLaneLayout *layout)
{
  g_autoptr (GPtrArray) messages = list_arrows (lanes, layout);

  for (guint i = 0; i < messages->len; i++)
    assay_scene_add_arrow (scene, place_arrow (lanes, layout, messages->pdata[i]), &layout->plot,
                           messages->len > MAX_ARROWS / 4 ? 0.55 : 0.85);
}

/* Of the arrow that is nearest to the pointer, if that is on one. */
static const AssayMessage *
find_message (const AssayLanes *lanes, const AssayLaneLayout *layout, double x, double y)
{
  g_autoptr (GPtrArray) messages = list_arrows (lanes, layout);
  const AssayMessage *nearest = NULL;
  double least = ARROW_REACH;

  for (guint i = 0; i < messages->len; i++)
    {
      AssayBox arrow = place_arrow (lanes, layout, messages->pdata[i]);
      double along = ((x - arrow.x) * arrow.width + (y - arrow.y) * arrow.height)
                     / fmax (arrow.width * arrow.width + arrow.height * arrow.height, 1);
      double distance = hypot (arrow.x + CLAMP (along, 0, 1) * arrow.width - x,
                               arrow.y + CLAMP (along, 0, 1) * arrow.height - y);

      if (distance < least)
        {
          nearest = messages->pdata[i];
          least = distance;
        }
    }
  return nearest;
}

/* The index of the lane at the height @y, if this side has a thread there. */
static guint
find_lane_at (const AssayLanes *lanes, const AssayLaneLayout *layout, double y)
{
  double position = floor ((y - layout->plot.y) / layout->height);
  guint index = layout->first + (guint) CLAMP (position, 0, layout->n_shown);

  return position >= 0 && position < layout->n_shown
                 && g_array_index (layout->lanes, AssayLane, index).row < lanes->indexes->len
             ? index
             : ASSAY_NO_LANE;
}

const AssayWait *
assay_lanes_find_wait (const AssayLanes *lanes, const AssayLaneLayout *layout, double time,
                       double y)
{
  double pixel = (layout->time.to - layout->time.from) / layout->plot.width;
  guint index = find_lane_at (lanes, layout, y);
  const AssayWait *longest = NULL;
  AssayWaitList list;

  if (index == ASSAY_NO_LANE || !lanes->shows_waits)
    return NULL;
  list = assay_waits_between (
      lanes->waits,
      assay_lanes_get_thread (lanes, g_array_index (layout->lanes, AssayLane, index).row),
      time - pixel, time + 2 * pixel);
  for (gsize i = 0; i < list.length; i++)
    if (longest == NULL || list.items[i].end - list.items[i].start > longest->end - longest->start)
      longest = &list.items[i];
  return longest;
}

/* They go above the lane, or without room in the plot below it, and start at one edge. */
static void
add_chips (AssayScene *overlay, const GPtrArray *lines, double x, AssayBox lane, double plot_top)
{
  double top = lane.y - 11 - (lines->len - 1.0) * CHIP_PITCH, width = 0;

  if (top < plot_top)
    top = lane.y + lane.height + 11;
  for (guint i = 0; i < lines->len; i++)
    width = fmax (width, assay_scene_measure (overlay, lines->pdata[i], ASSAY_FONT_NOTE));
  for (guint i = 0; i < lines->len; i++)
    assay_scene_add_chip (overlay, lines->pdata[i],
                          fmin (x - width / 2, overlay->canvas.width - width - ASSAY_CHART_MARGIN),
                          top + i * CHIP_PITCH, ASSAY_ALIGN_START);
}

void
assay_lanes_add_pointer (const AssayLanes *lanes, int side, AssayScene *overlay,
                         const AssayLaneLayout *layout, double time, double y)
{
  double pixel = (layout->time.to - layout->time.from) / layout->plot.width;
  double x = assay_axis_map_x (&layout->time, &layout->plot, time);
  guint index = find_lane_at (lanes, layout, y);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  const AssayMessage *message = lanes->waits != NULL && !assay_lanes_have_flows (lanes)
                                    ? find_message (lanes, layout, x + 0.5, y)
                                    : NULL;
  const AssayLane *lane;
  AssayTrackColumn column;
  g_autofree char *first = NULL;
  const char *name;
  float waiting, on_path;
  guint32 stack;

  if (index == ASSAY_NO_LANE)
    return;
  lane = &g_array_index (layout->lanes, AssayLane, index);
  measure (lanes, lane->row, (AssaySpan){ time, time + pixel }, 1, &column, &waiting, &on_path);
  stack = lane->level > 0 ? find_frame (lanes, column.stack, lane->level) : column.stack;
  if (lane->level == 0 && column.n_steps > 1)
    g_ptr_array_add (lines, describe_mix (lanes, &column, waiting));
  else if (stack != 0)
    describe_call (lanes, overlay, layout, index, (time + (time + pixel)) / 2, stack,
                   stack == column.stack, lines);
  if (message != NULL)
    g_ptr_array_add (lines, assay_waits_note_message (lanes->waits, message));
  name = assay_lanes_get_name (lanes, lane->row);
  for (guint i = 0; i < lines->len; i++)
    assay_scene_note_reading (overlay, i == 0 ? name : NULL, side, lines->pdata[i]);
  if (lines->len == 0)
    return;
  first = g_ptr_array_steal_index (lines, 0);
  g_ptr_array_insert (lines, 0, g_strjoin (": ", name, first, NULL));
  add_chips (overlay, lines, x, place_lane (layout, index), layout->plot.y);
}
