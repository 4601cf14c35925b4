#include "assay-user-events.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-memory.h"
#include "assay-per-thread.h"
#include "assay-short-name.h"

typedef struct
{
  guint event;
  double count, total, sum_of_squares, min, max;
} Tally;

static Tally
empty_tally (guint event)
{
  return (Tally){ .event = event, .min = NAN, .max = NAN };
}

static void
add_cell (Tally *tally, const AssayUserCell *cell)
{
  /* Without values, TAU's minimum and maximum are placeholders. */
  if (cell == NULL || !(cell->count > 0))
    return;
  if (tally->count == 0 || cell->min < tally->min || isnan (cell->min))
    tally->min = cell->min;
  if (tally->count == 0 || cell->max > tally->max || isnan (cell->max))
    tally->max = cell->max;
  tally->count += cell->count;
  tally->total += cell->count * cell->mean;
  tally->sum_of_squares += cell->sum_of_squares;
}

/* Only a summary's count and maximum hold for all values together. Its other figures weigh all
 * threads alike, or leave out zeros. */
static Tally
read_stored_tally (const AssayProfile *profile, guint event)
{
  const AssayUserCell *mean =
      assay_profile_find_user_cell (profile, &profile->stored[ASSAY_STORED_MEAN_ALL], event);
  const AssayUserCell *max =
      assay_profile_find_user_cell (profile, &profile->stored[ASSAY_STORED_MAX_CALLERS], event);

  return (Tally){ event, mean != NULL ? round (mean->count * profile->n_summarised_threads) : NAN,
                  NAN,   NAN,
                  NAN,   max != NULL ? max->max : NAN };
}

static void
add_columns (AssayTable *table, gboolean ranks_mean)
{
  static const struct
  {
    const char *id, *title;
  } columns[] = { { "count", N_ ("Count") }, { "total", N_ ("Total") },
                  { "mean", N_ ("Mean") },   { "min", N_ ("Min") },
                  { "max", N_ ("Max") },     { "stddev", N_ ("Std. Dev.") } };

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    assay_table_add_number_column (
        table, columns[i].id, _ (columns[i].title), ASSAY_UNIT_COUNT,
        ranks_mean && g_str_equal (columns[i].id, "mean") ? ASSAY_COLUMN_RANKED : 0);
}

static void
put_tally (AssayTable *table, const Tally *tally)
{
  double mean = tally->count > 0 ? tally->total / tally->count : NAN;
  double squares = tally->sum_of_squares - tally->total * mean;
  double stddev = NAN;

  /* Equal values have no deviation, whatever rounding the sum of their squares has had. */
  if (tally->min == tally->max && isfinite (tally->min))
    stddev = 0;
  else if (tally->count > 1 && isfinite (squares))
    stddev = sqrt (fmax (squares, 0) / (tally->count - 1));

  assay_table_put_number (table, tally->count);
  assay_table_put_number (table, tally->total);
  assay_table_put_number (table, mean);
  assay_table_put_number (table, tally->min);
  assay_table_put_number (table, tally->max);
  assay_table_put_number (table, stddev);
}

/* In "name : a => b" only the call path is made of event names. */
static char *
make_label (const char *name)
{
  const char *context = strstr (name, " : ");
  g_autofree char *path = context != NULL ? assay_name_shorten (context + 3) : NULL;

  return context != NULL ? g_strdup_printf ("%.*s : %s", (int) (context - name), name, path)
                         : g_strdup (name);
}

static int
compare_tallies (const void *a, const void *b)
{
  const Tally *left = a, *right = b;
  int order = assay_compare_amounts (left->count, right->count);

  return order != 0 ? order : (left->event > right->event) - (left->event < right->event);
}

AssayTable *
assay_list_user_events (AssayView *view, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autofree Tally *tallies = NULL;
  AssayTable *table;

  if (profile == NULL
      || !assay_try_resize (&tallies, profile->user_events->len, sizeof *tallies, error))
    return NULL;
  for (guint event = 0; event < profile->user_events->len; event++)
    tallies[event] = profile->n_summarised_threads > 0 ? read_stored_tally (profile, event)
                                                       : empty_tally (event);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      AssayRange cells =
          assay_profile_thread (profile, assay_view_get_thread (view, nth))->user_cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        add_cell (&tallies[profile->user_cells[cell].event], &profile->user_cells[cell]);
    }
  qsort (tallies, profile->user_events->len, sizeof *tallies, compare_tallies);

  table = assay_table_new (ASSAY_KEY_USER_EVENT);
  assay_table_add_text_column (table, "event", _ ("User Event"), ASSAY_COLUMN_HEADING);
  add_columns (table, FALSE);
  for (guint row = 0; row < profile->user_events->len && !assay_is_cancelled (); row++)
    {
      const char *name = g_ptr_array_index (profile->user_events, tallies[row].event);
      g_autofree char *label = make_label (name);

      assay_table_add_row (table, tallies[row].event);
      assay_table_put_labelled (table, name, label);
      put_tally (table, &tallies[row]);
    }
  return table;
}

AssayTable *
assay_user_event_across_threads (AssayView *view, guint user_event, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  AssayTable *table = assay_thread_table_new (view, error);
  g_autofree char *label = NULL;

  if (table == NULL)
    return NULL;
  label = make_label (g_ptr_array_index (profile->user_events, user_event));
  assay_table_set_caption (table, label, assay_view_get_name (view), _ ("Mean value"));
  add_columns (table, TRUE);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      Tally tally = empty_tally (user_event);

      add_cell (&tally,
                assay_profile_find_user_cell (
                    profile,
                    assay_thread_table_add_row (table, view, assay_view_get_thread (view, nth)),
                    user_event));
      put_tally (table, &tally);
    }
  return table;
}
