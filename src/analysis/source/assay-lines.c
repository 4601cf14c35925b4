#include "assay-lines.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-memory.h"
#include "assay-short-name.h"
#include "assay-team.h"
#include "assay-time-axis.h"

static void
clear_lines (AssayLines *self)
{
  g_object_unref (self->view);
  g_array_unref (self->lines);
  for (guint i = 0; i < ASSAY_N_LINE_MEASURES; i++)
    g_free (self->values[i]);
}

ASSAY_DEFINE_SHARED (AssayLines, assay_lines, clear_lines)

static AssayLinesKind
classify (const AssayFunction *function)
{
  if (function->file == NULL || function->first_line == 0 || function->event == ASSAY_NO_INDEX
      || function->kind == ASSAY_EVENT_SAMPLE_ROLLUP)
    return ASSAY_LINES_NONE;
  if (function->kind == ASSAY_EVENT_TIMER)
    return ASSAY_LINES_OF_TIMERS;
  return strstr (function->name, "} {") != NULL ? ASSAY_LINES_OF_SAMPLE_NAMES
                                                : ASSAY_LINES_OF_SAMPLED_FUNCTIONS;
}

/* The finest that the trial has, or else the first that is found. */
static AssayLinesKind
find_kind (AssayTrial *trial, gboolean wants_finest)
{
  const AssayTimeline *timeline = assay_trial_get_samples (trial);
  const GArray *lines = timeline != NULL ? timeline->lines : NULL;
  const GPtrArray *functions = assay_trial_get_profile (trial)->functions;
  AssayLinesKind finest = ASSAY_LINES_NONE;

  for (guint i = 0; lines != NULL && i < lines->len; i++)
    if (g_array_index (lines, AssaySourceLine, i).number > 0)
      return ASSAY_LINES_OF_STACKS;
  for (guint i = 0; i < functions->len && (wants_finest || finest == ASSAY_LINES_NONE); i++)
    {
      AssayLinesKind kind = classify (functions->pdata[i]);

      if (kind != ASSAY_LINES_NONE && (finest == ASSAY_LINES_NONE || kind < finest))
        finest = kind;
    }
  return finest;
}

gboolean
assay_view_check_lines (AssayView *view, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);

  if (assay_view_get_profile (view, error) == NULL)
    return FALSE;
  return find_kind (trial, FALSE) != ASSAY_LINES_NONE
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("%s has no source lines. Compile the program with -g, and measure it "
                           "again"),
                        assay_view_get_name (view));
}

static gboolean
make_zeros (double **values, gsize n_rows, guint width, GError **error)
{
  if (!assay_try_resize (values, MAX (n_rows, 1), width * sizeof (double), error))
    return FALSE;
  memset (*values, 0, n_rows * width * sizeof (double));
  return TRUE;
}

static gboolean
make_room (AssayLines *self, GError **error)
{
  for (guint i = 0; i < ASSAY_N_LINE_MEASURES; i++)
    if (!make_zeros (&self->values[i], self->lines->len, self->n_inputs, error))
      return FALSE;
  return TRUE;
}

static double *
get_row (const AssayLines *self, AssayLineMeasure measure, guint line)
{
  return self->values[measure] + (gsize) line * self->n_inputs;
}

static void
add_row (double *to, const double *from, guint width)
{
  for (guint i = 0; i < width; i++)
    to[i] += from[i];
}

static const AssaySite *
get_site (const GArray *sites, guint32 index)
{
  return &g_array_index (sites, AssaySite, index);
}

/* As in a profile, the samples of the first metric count as calls. */
static void
add_samples (const AssayLines *self, const AssayTimeline *timeline, guint thread, double *of_sites)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  const AssayTimeAxis times = { .n_samples = track->n_samples, .edges = track->sample_times };
  double from, to;

  assay_view_get_selected_time (self->view, &from, &to);
  if (from < to && to >= timeline->duration)
    to = INFINITY;
  for (gsize i = assay_time_axis_count_before (&times, from);
       i < track->n_samples && track->sample_times[i] < to; i++)
    {
      double *row = of_sites + (gsize) track->sample_sites[i] * self->n_inputs;

      row[track->sample_metrics[i]] += track->sample_weights[i];
      row[self->n_inputs - 2] += track->sample_metrics[i] == 0 && !timeline->lacks_times;
    }
}

/* For each line, a number that is the same for those of one file and line number. */
static guint32 *
find_texts (const GArray *lines)
{
  guint32 *texts = g_new (guint32, lines->len);
  g_auto (AssayIdMap) files = { 0 };
  g_auto (AssayIdMap) places = { 0 };

  for (guint i = 0; i < lines->len; i++)
    {
      const AssaySourceLine *line = &g_array_index (lines, AssaySourceLine, i);
      guint32 file = assay_id_map_intern (&files, (guintptr) line->file);

      texts[i] = assay_id_map_intern (&places, assay_id_pair (file, line->number));
    }
  return texts;
}

/* Walks the tree of sites, and gives a line the whole of each that is not below another of the same
 * line. @below has each site's values with those of its callees. */
static gboolean
add_outermost (AssayLines *self, const GArray *sites, const double *below, GError **error)
{
  g_autofree guint32 *texts = find_texts (self->lines);
  g_autofree guint32 *n_open = g_new0 (guint32, self->lines->len);
  g_autofree guint32 *n_open_texts = g_new0 (guint32, self->lines->len);
  g_autofree guint32 *children = NULL;
  g_autofree guint32 *siblings = NULL;

  if (!assay_try_resize (&children, sites->len, sizeof *children, error)
      || !assay_try_resize (&siblings, sites->len, sizeof *siblings, error))
    return FALSE;
  memset (children, 0, sites->len * sizeof *children);
  for (guint32 i = 1; i < sites->len; i++)
    {
      siblings[i] = children[get_site (sites, i)->parent];
      children[get_site (sites, i)->parent] = i;
    }
  for (guint32 at = 0; at != 0 || children[0] != 0;)
    {
      guint32 child = children[at], line = get_site (sites, child != 0 ? child : at)->line;
      const double *values = below + (gsize) child * self->n_inputs;

      if (child == 0)
        {
          n_open[line]--;
          n_open_texts[texts[line]]--;
          at = get_site (sites, at)->parent;
          continue;
        }
      if (n_open[line]++ == 0)
        add_row (get_row (self, ASSAY_LINE_INCLUSIVE, line), values, self->n_inputs - 2);
      if (n_open_texts[texts[line]]++ == 0)
        add_row (get_row (self, ASSAY_LINE_INCLUSIVE_PART, line), values, self->n_inputs - 2);
      children[at] = siblings[child];
      at = child;
    }
  return TRUE;
}

/* A call graph has the costs of a line's calls below it, and no lines of the callees there. */
static void
add_calls (AssayLines *self, const GArray *sites, const double *values)
{
  for (guint32 i = 1; i < sites->len; i++)
    {
      const AssaySite *site = get_site (sites, i);

      add_row (site->parent == 0
                   ? get_row (self, ASSAY_LINE_EXCLUSIVE, site->line)
                   : get_row (self, ASSAY_LINE_INCLUSIVE, get_site (sites, site->parent)->line),
               values + (gsize) i * self->n_inputs, self->n_inputs);
    }
  for (gsize i = 0; i < (gsize) self->lines->len * self->n_inputs; i++)
    self->values[ASSAY_LINE_INCLUSIVE_PART][i] = self->values[ASSAY_LINE_INCLUSIVE][i] =
        self->values[ASSAY_LINE_EXCLUSIVE][i] + fmax (self->values[ASSAY_LINE_INCLUSIVE][i], 0);
}

static gboolean
tally_sites (AssayLines *self, const AssayTeam *team, GError **error)
{
  const AssayTimeline *timeline = assay_trial_get_samples (assay_view_get_trial (self->view));
  const GArray *sites = timeline->sites, *threads = team->cpu->len > 0 ? team->cpu : team->streams;
  guint width = self->n_inputs;
  g_autofree double *values = NULL;

  g_array_append_vals (self->lines, timeline->lines->data, timeline->lines->len);
  if (!make_room (self, error) || !make_zeros (&values, sites->len, width, error))
    return FALSE;
  for (guint i = 0; i < threads->len && !assay_is_cancelled (); i++)
    add_samples (self, timeline, g_array_index (threads, guint, i), values);
  if (timeline->profile->is_call_graph)
    {
      add_calls (self, sites, values);
      return TRUE;
    }
  for (guint32 i = 1; i < sites->len; i++)
    add_row (get_row (self, ASSAY_LINE_EXCLUSIVE, get_site (sites, i)->line),
             values + (gsize) i * width, width);
  for (guint32 i = sites->len - 1; i > 0; i--)
    add_row (values + (gsize) get_site (sites, i)->parent * width, values + (gsize) i * width,
             width);
  return add_outermost (self, sites, values, error);
}

static void
add_cells (AssayLines *self, const AssayProfile *profile, AssayRange cells,
           const guint32 *line_of_event)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      guint32 line = line_of_event[profile->cell_event[cell]];
      double *own = line != ASSAY_NO_INDEX ? get_row (self, ASSAY_LINE_EXCLUSIVE, line) : NULL;

      if (own == NULL)
        continue;
      for (guint i = 0; i < profile->metrics->len; i++)
        {
          const AssayMetricColumn *column = assay_profile_metric (profile, i);

          own[i] += column->exclusive[cell];
          get_row (self, ASSAY_LINE_INCLUSIVE, line)[i] += column->inclusive[cell];
          get_row (self, ASSAY_LINE_INCLUSIVE_PART, line)[i] += column->inclusive[cell];
        }
      own[self->n_inputs - 2] += profile->calls[cell];
      own[self->n_inputs - 1] += profile->subcalls[cell];
    }
}

static gboolean
tally_events (AssayLines *self, const AssayTeam *team, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (self->view, NULL);
  AssayEventKind kind =
      self->kind == ASSAY_LINES_OF_TIMERS ? ASSAY_EVENT_TIMER : ASSAY_EVENT_SAMPLE;
  g_autofree guint32 *line_of_event = g_new (guint32, profile->events->len);

  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayFunction *function = assay_profile_event (profile, i)->function;
      AssaySourceLine line = { function };

      line_of_event[i] = ASSAY_NO_INDEX;
      if (assay_event_is_path (assay_profile_event (profile, i)) || function->kind != kind
          || function->is_on_device)
        continue;
      if (classify (function) == self->kind)
        line = (AssaySourceLine){ function, function->file, function->first_line };
      line_of_event[i] = g_array_append_val (self->lines, line)->len - 1;
    }
  if (!make_room (self, error))
    return FALSE;
  if (profile->n_summarised_threads > 0)
    add_cells (self, profile, profile->stored[ASSAY_STORED_TOTAL].cells, line_of_event);
  for (guint i = 0; i < team->cpu->len && !assay_is_cancelled (); i++)
    add_cells (self, profile,
               assay_profile_thread (profile, g_array_index (team->cpu, guint, i))->cells,
               line_of_event);
  return TRUE;
}

AssayLines *
assay_lines_new (AssayView *view, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);
  g_autoptr (AssayLines) self = NULL;
  g_auto (AssayTeam) team = { 0 };

  if (!assay_view_check_lines (view, error))
    return NULL;
  team = assay_view_get_team (view);
  self = g_atomic_rc_box_new (AssayLines);
  *self = (AssayLines){ g_object_ref (view), find_kind (trial, TRUE),
                        g_array_new (FALSE, FALSE, sizeof (AssaySourceLine)),
                        assay_trial_get_profile (trial)->metrics->len + 2 };
  if (!(self->kind == ASSAY_LINES_OF_STACKS ? tally_sites : tally_events) (self, &team, error))
    return NULL;
  if (!assay_trial_is_summed (trial) && team.n_cpu > 1)
    for (guint measure = 0; measure < ASSAY_N_LINE_MEASURES; measure++)
      for (gsize i = 0; i < (gsize) self->lines->len * self->n_inputs; i++)
        self->values[measure][i] /= team.n_cpu;
  return assay_check_cancelled (error) ? g_steal_pointer (&self) : NULL;
}

double
assay_lines_measure (const AssayLines *self, const AssayMetric *metric, AssayLineMeasure measure,
                     const guint *indexes, guint count)
{
  const AssayProgram *program = metric->program;
  double inputs[ASSAY_PROGRAM_MAX_INPUTS] = { 0 };

  if ((measure != ASSAY_LINE_EXCLUSIVE && self->kind == ASSAY_LINES_OF_SAMPLE_NAMES)
      || (metric->uses_stored_ratio && count > 1))
    return NAN;
  for (guint i = 0; i < program->n_inputs; i++)
    {
      guint input = program->inputs[i];
      gboolean is_of_calls = input >= self->n_inputs - 2;

      for (guint j = 0; j < count; j++)
        inputs[i] +=
            get_row (self, is_of_calls ? ASSAY_LINE_EXCLUSIVE : measure, indexes[j])[input];
    }
  return assay_program_run (program, inputs);
}

static const char *
get_file_name (const char *path)
{
  return strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;
}

gboolean
assay_lines_is_of_function (const AssayLines *self, guint index, const AssayFunction *function)
{
  const AssayFunction *own = assay_lines_get (self, index)->function;
  g_autofree char *name = NULL;
  g_autofree char *own_name = NULL;

  if (own == function || self->kind != ASSAY_LINES_OF_SAMPLE_NAMES)
    return own == function;
  if (own->file != NULL && function->file != NULL
      && !g_str_equal (get_file_name (own->file), get_file_name (function->file)))
    return FALSE;
  name = assay_name_get_bare (function->name);
  own_name = assay_name_get_bare (own->name);
  return g_str_equal (name, own_name);
}

int
assay_lines_find_hottest (const AssayLines *self, const AssayFunction *function,
                          const AssayMetric *metric, AssayLineMeasure measure)
{
  double most = 0;
  int hottest = -1;

  for (guint i = 0; i < self->lines->len; i++)
    {
      double value = assay_lines_measure (self, metric, measure, &i, 1);

      if (value > most && assay_lines_get (self, i)->number > 0
          && (function == NULL || assay_lines_is_of_function (self, i, function)))
        {
          most = value;
          hottest = (int) i;
        }
    }
  return hottest;
}
