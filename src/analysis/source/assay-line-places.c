#include "assay-line-places.h"

#include "assay-short-name.h"

/* A function opens at a call in place of its own hottest line if the call takes this many times as
 * long. */
#define CALL_OUTWEIGHS 10

static double
weigh (const AssayLineRanking *ranking, guint side, AssayLineMeasure measure, int line)
{
  return assay_lines_measure (ranking->sides[side], ranking->weights[side], measure,
                              &(guint){ line }, line >= 0);
}

/* -1 for none. A sample of TAU is one line itself. */
static int
find_line (const AssayLineRanking *ranking, guint side, const AssayFunction *function)
{
  const AssayLines *lines = ranking->sides[side];
  int own =
      assay_lines_find_hottest (lines, function, ranking->weights[side], ASSAY_LINE_EXCLUSIVE);
  int call =
      assay_lines_find_hottest (lines, function, ranking->weights[side], ASSAY_LINE_INCLUSIVE);

  for (guint i = 0; lines->kind == ASSAY_LINES_OF_SAMPLE_NAMES && i < lines->lines->len; i++)
    if (assay_lines_get (lines, i)->function == function && assay_lines_get (lines, i)->number > 0)
      return (int) i;
  return weigh (ranking, side, ASSAY_LINE_INCLUSIVE, call)
                 > CALL_OUTWEIGHS * weigh (ranking, side, ASSAY_LINE_EXCLUSIVE, own)
             ? call
             : own;
}

static AssaySourceLine
get_place (const AssayLineRanking *ranking, guint side, const AssayFunction *function, int line)
{
  if (line >= 0)
    return *assay_lines_get (ranking->sides[side], line);
  if (function != NULL && function->file != NULL && function->first_line > 0)
    return (AssaySourceLine){ function, function->file, function->first_line };
  return (AssaySourceLine){ function };
}

/* One of the same name, if possible from the same file; or NULL. */
static const AssayFunction *
find_counterpart (const AssayLines *lines, const AssayFunction *function)
{
  const GPtrArray *functions = assay_view_get_profile (lines->view, NULL)->functions;
  g_autofree char *name = assay_name_strip_position (function->name);
  const AssayFunction *found = NULL;

  for (guint i = 0; i < functions->len; i++)
    {
      const AssayFunction *other = functions->pdata[i];
      g_autofree char *other_name = assay_name_strip_position (other->name);

      if (other->event != ASSAY_NO_INDEX && g_str_equal (name, other_name)
          && (found == NULL || g_strcmp0 (other->file, function->file) == 0))
        found = other;
    }
  return found;
}

static void
place_other_side (const AssayLineRanking *ranking, guint known, AssayLinePlaces *places)
{
  guint side = 1 - known;
  const AssayFunction *function;

  if (ranking->sides[side] == NULL || places->sides[known].function == NULL)
    return;
  function = find_counterpart (ranking->sides[side], places->sides[known].function);
  places->sides[side] = get_place (ranking, side, function,
                                   function != NULL ? find_line (ranking, side, function) : -1);
}

AssayLinePlaces
assay_line_places_of_row (const AssayLineRanking *ranking, guint row)
{
  const AssayLinePair *pair = &g_array_index (ranking->rows, AssayLinePair, row);
  AssayLinePlaces places = { .row = (int) row };

  for (guint side = 0; side < 2; side++)
    places.sides[side] = get_place (ranking, side, NULL, pair->lines[side]);
  if (pair->lines[0] < 0 || pair->lines[1] < 0)
    place_other_side (ranking, pair->lines[0] < 0, &places);
  return places;
}

AssayLinePlaces
assay_line_places_of_events (const AssayLineRanking *ranking, AssayView *const views[2])
{
  guint side = assay_view_get_event (views[0]) < 0 && views[1] != NULL;
  int event = assay_view_get_event (views[side]), line;
  AssayLinePlaces places = { .row = -1 };
  const AssayFunction *function;

  if (event < 0)
    return ranking->rows->len > 0 ? assay_line_places_of_row (ranking, 0) : places;
  function = assay_profile_event (assay_view_get_profile (views[side], NULL), event)->function;
  line = find_line (ranking, side, function);
  places.sides[side] = get_place (ranking, side, function, line);
  place_other_side (ranking, side, &places);
  for (guint i = 0; line >= 0 && i < ranking->rows->len; i++)
    if (g_array_index (ranking->rows, AssayLinePair, i).lines[side] == line)
      places.row = (int) i;
  return places;
}
