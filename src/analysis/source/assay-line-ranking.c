#include "assay-line-ranking.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-captions.h"
#include "assay-ranking.h"
#include "assay-short-name.h"
#include "assay-text.h"

/* Less than the three digits of a figure show. */
#define NEGLIGIBLE 0.005

static void
clear_ranking (AssayLineRanking *self)
{
  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&self->sides[side], assay_lines_unref);
      g_clear_pointer (&self->metrics[side], assay_metric_free);
      g_clear_pointer (&self->weights[side], assay_metric_free);
    }
  g_array_unref (self->rows);
}

ASSAY_DEFINE_SHARED (AssayLineRanking, assay_line_ranking, clear_ranking)

static double
measure_line (const AssayLines *lines, const AssayMetric *metric, AssayLineMeasure measure,
              int line)
{
  return assay_lines_measure (lines, metric, measure, &(guint){ line }, line >= 0);
}

static gboolean
add_side (AssayLineRanking *self, guint side, AssayView *view, const char *metric, GError **error)
{
  self->sides[side] = assay_lines_new (view, error);
  if (self->sides[side] == NULL
      || (self->metrics[side] = assay_metric_find (view, metric, error)) == NULL)
    return FALSE;
  self->weights[side] =
      assay_metric_find (view, assay_metric_adds_up (self->metrics[side]) ? metric : NULL, error);
  return self->weights[side] != NULL;
}

static char *
name_function (const AssayLines *lines, const AssayFunction *function)
{
  return lines->kind == ASSAY_LINES_OF_SAMPLE_NAMES ? assay_name_get_bare (function->name)
                                                    : assay_name_strip_position (function->name);
}

/* TAU has many events for a sampled function, so its plain name would be part of all of theirs. */
static const AssayFunction *
find_function (const AssayLines *lines, const char *name, GError **error)
{
  int event;

  for (guint i = 0; lines->kind == ASSAY_LINES_OF_SAMPLE_NAMES && i < lines->lines->len; i++)
    {
      g_autofree char *own = name_function (lines, assay_lines_get (lines, i)->function);

      if (g_str_equal (own, name))
        return assay_lines_get (lines, i)->function;
    }
  event = assay_view_find_event (lines->view, name, error);
  return event >= 0
             ? assay_profile_event (assay_view_get_profile (lines->view, NULL), event)->function
             : NULL;
}

/* An edit above a function moves its lines, so they count from its start where that is known. */
static char *
make_key (const AssayLines *lines, const AssaySourceLine *line)
{
  const AssayFunction *function = line->function;
  g_autofree char *name = name_function (lines, function);
  g_autofree char *file = g_path_get_basename (line->file);
  gboolean has_start = lines->kind != ASSAY_LINES_OF_SAMPLE_NAMES && function->first_line > 0
                       && g_strcmp0 (function->file, line->file) == 0;

  return g_strdup_printf ("%s\n%s\n%" G_GINT64_FORMAT, name, file,
                          (gint64) line->number - (has_start ? function->first_line : 0));
}

/* @unpaired leads from a key to the row, plus one, of a line of A. */
static void
add_rows (AssayLineRanking *self, guint side, const AssayFunction *function, GHashTable *unpaired)
{
  const AssayLines *lines = self->sides[side];

  for (int i = 0; i < (int) lines->lines->len; i++)
    {
      const AssaySourceLine *line = assay_lines_get (lines, i);
      double weight = measure_line (lines, self->weights[side], ASSAY_LINE_EXCLUSIVE, i);
      double with_calls = measure_line (lines, self->weights[side], ASSAY_LINE_INCLUSIVE, i);
      g_autofree char *key = NULL;
      AssayLinePair *pair;
      guint row = 0;

      if (line->number == 0 || (weight == 0 && !(self->sides[1] == NULL && fabs (with_calls) > 0))
          || (function != NULL && !assay_lines_is_of_function (lines, i, function)))
        continue;
      if (self->sides[1] != NULL)
        key = make_key (lines, line);
      if (side == 1 && (row = GPOINTER_TO_UINT (g_hash_table_lookup (unpaired, key))) != 0)
        g_hash_table_remove (unpaired, key);
      else
        row = g_array_append_vals (self->rows, &(AssayLinePair){ { -1, -1 }, NAN }, 1)->len;
      if (side == 0 && key != NULL)
        g_hash_table_insert (unpaired, g_steal_pointer (&key), GUINT_TO_POINTER (row));
      pair = &g_array_index (self->rows, AssayLinePair, row - 1);
      pair->lines[side] = i;
      pair->weight = fmax (pair->weight, weight);
    }
}

static double
weigh_calls (const AssayLineRanking *self, const AssayLinePair *pair)
{
  guint side = pair->lines[0] < 0;

  return measure_line (self->sides[side], self->weights[side], ASSAY_LINE_INCLUSIVE,
                       pair->lines[side]);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer self)
{
  int order = assay_compare_amounts (((const AssayLinePair *) a)->weight,
                                     ((const AssayLinePair *) b)->weight);

  return order != 0 ? order : assay_compare_amounts (weigh_calls (self, a), weigh_calls (self, b));
}

AssayLineRanking *
assay_line_ranking_new (AssayView *a, AssayView *b, const char *metric, const char *event,
                        GError **error)
{
  g_autoptr (AssayLineRanking) self = g_atomic_rc_box_new0 (AssayLineRanking);
  g_autoptr (GHashTable) unpaired = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const AssayFunction *functions[2] = { NULL };

  self->rows = g_array_new (FALSE, FALSE, sizeof (AssayLinePair));
  if (!add_side (self, 0, a, metric, error)
      || (b != NULL
          && !add_side (self, 1, b, metric != NULL ? metric : self->metrics[0]->name, error)))
    return NULL;
  if (event != NULL && b != NULL)
    functions[1] = find_function (self->sides[1], event, NULL);
  if (event != NULL)
    functions[0] = find_function (self->sides[0], event, functions[1] == NULL ? error : NULL);
  if (event != NULL && functions[0] == NULL && functions[1] == NULL)
    return NULL;
  for (guint side = 0; side < 2; side++)
    if (self->sides[side] != NULL && (event == NULL || functions[side] != NULL))
      add_rows (self, side, functions[side], unpaired);
  g_array_sort_with_data (self->rows, compare_rows, self);
  return g_steal_pointer (&self);
}

/* Of all lines, or of those that are not known. */
static double
sum_weights (const AssayLineRanking *self, gboolean only_unknown)
{
  const AssayLines *lines = self->sides[0];
  double sum = 0;

  for (int i = 0; i < (int) lines->lines->len; i++)
    if (!only_unknown || assay_lines_get (lines, i)->number == 0)
      sum += measure_line (lines, self->weights[0], ASSAY_LINE_EXCLUSIVE, i);
  return sum;
}

static void
set_caption (const AssayLineRanking *self, AssayTable *table)
{
  AssayView *view = self->sides[0]->view;
  const AssayQuery query = { .statistic = assay_trial_is_summed (assay_view_get_trial (view))
                                              ? ASSAY_STATISTIC_TOTAL
                                              : ASSAY_STATISTIC_MEAN };
  g_autofree char *threads = assay_query_describe_threads (&query, view);
  g_autofree char *quantity = assay_measure_describe (ASSAY_MEASURE_EXCLUSIVE, self->metrics[0]);
  g_autofree char *title = self->sides[1] != NULL
                               ? assay_make_comparison_title (view, self->sides[1]->view)
                               : g_strdup (assay_view_get_name (view));
  g_autoptr (GString) subtitle = g_string_new (self->sides[1] != NULL ? quantity : threads);
  double unknown = 100 * sum_weights (self, TRUE) / sum_weights (self, FALSE);

  assay_view_add_time_clause (view, subtitle);
  assay_metric_add_caveat (self->metrics[0], subtitle);
  if (!assay_lines_are_exact (self->sides[0]))
    assay_text_add_clause (subtitle, "%s", _ ("each function stands at its first line"));
  if (self->sides[1] == NULL && unknown >= 0.05)
    /* Translators: %s is the name of a metric, or “time”. */
    assay_text_add_clause (subtitle, _ ("%.1f %% of the %s has no line"), unknown,
                           assay_metric_get_quantity (self->weights[0]));
  assay_table_set_caption (table, title, subtitle->str, quantity);
}

static void
add_columns (const AssayLineRanking *self, AssayTable *table)
{
  const AssayMetric *metric = self->metrics[0];
  AssayUnit unit = metric->program->unit;
  gboolean adds_up = assay_metric_adds_up (metric), is_pair = self->sides[1] != NULL;

  assay_table_add_text_column (table, "file", _ ("File"), 0);
  assay_table_add_number_column (table, is_pair ? "line_a" : "line",
                                 is_pair ? _ ("Line in A") : _ ("Line"), ASSAY_UNIT_INDEX, 0);
  if (is_pair)
    assay_table_add_number_column (table, "line_b", _ ("Line in B"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  if (is_pair)
    {
      assay_table_add_number_column (table, "a", _ ("A"), unit, 0);
      assay_table_add_number_column (table, "b", _ ("B"), unit, 0);
      assay_table_add_number_column (table, "delta", _ ("B − A"), unit,
                                     ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_RANKED);
      return;
    }
  assay_measure_add_column (table, ASSAY_MEASURE_EXCLUSIVE, metric, adds_up);
  if (self->sides[0]->kind == ASSAY_LINES_OF_SAMPLE_NAMES)
    assay_table_add_number_column (table, "inclusive", _ ("Inclusive"), unit, ASSAY_COLUMN_DETAIL);
  else
    assay_measure_add_column (table, ASSAY_MEASURE_INCLUSIVE, metric, FALSE);
  assay_table_add_number_column (table, adds_up ? "percent" : "time_percent",
                                 adds_up ? _ ("Share") : _ ("Of Time"), ASSAY_UNIT_PERCENT,
                                 adds_up ? 0 : ASSAY_COLUMN_RANKED);
}

static void
put_place (const AssayLineRanking *self, AssayTable *table, const AssayLinePair *pair)
{
  const AssayLines *lines = self->sides[pair->lines[0] < 0];
  const AssaySourceLine *line = assay_lines_get (lines, pair->lines[pair->lines[0] < 0]);
  g_autofree char *file = g_path_get_basename (line->file);
  g_autofree char *name = name_function (lines, line->function);
  g_autofree char *label = assay_name_shorten (name);

  assay_table_set_row_function (table, line->function);
  assay_table_put_labelled (table, line->file, file);
  for (guint side = 0; side < 2 && self->sides[side] != NULL; side++)
    assay_table_put_number (
        table, pair->lines[side] >= 0
                   ? (double) assay_lines_get (self->sides[side], pair->lines[side])->number
                   : NAN);
  assay_table_put_labelled (table, line->function->name, label);
}

AssayTable *
assay_line_ranking_to_table (const AssayLineRanking *self, guint limit)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  double whole = sum_weights (self, FALSE);

  add_columns (self, table);
  set_caption (self, table);
  for (guint i = 0; i < self->rows->len && (limit == 0 || i < limit); i++)
    {
      const AssayLinePair *pair = &g_array_index (self->rows, AssayLinePair, i);
      double a =
          measure_line (self->sides[0], self->metrics[0], ASSAY_LINE_EXCLUSIVE, pair->lines[0]);
      double second = self->sides[1] != NULL ? measure_line (self->sides[1], self->metrics[1],
                                                             ASSAY_LINE_EXCLUSIVE, pair->lines[1])
                                             : measure_line (self->sides[0], self->metrics[0],
                                                             ASSAY_LINE_INCLUSIVE, pair->lines[0]);

      assay_table_add_row (table, i);
      put_place (self, table, pair);
      assay_table_put_number (table, a);
      assay_table_put_number (table, second);
      assay_table_put_number (table,
                              self->sides[1] != NULL ? second - a : 100 * pair->weight / whole);
    }
  return table;
}

static int
compare_numbers (gconstpointer a, gconstpointer b, gpointer lines)
{
  guint32 left = assay_lines_get (lines, *(const guint *) a)->number;
  guint32 right = assay_lines_get (lines, *(const guint *) b)->number;

  return (left > right) - (left < right);
}

static GPtrArray *
list_other_metrics (AssayView *view, const AssayMetric *shown, guint limit)
{
  GPtrArray *metrics = assay_metric_list (view);

  for (guint i = 0; i < metrics->len;)
    {
      const AssayMetric *metric = metrics->pdata[i];

      if (i < limit && metric->is_stored && !g_str_equal (metric->name, shown->name))
        i++;
      else
        g_ptr_array_remove_index (metrics, i);
    }
  return metrics;
}

static void
put_unless (AssayTable *table, double value, double plain)
{
  assay_table_put_number (table, fabs (value - plain) > NEGLIGIBLE * fabs (plain) ? value : NAN);
}

AssayTable *
assay_line_ranking_annotate (const AssayLineRanking *self, guint side, const char *file,
                             guint n_others)
{
  const AssayLines *lines = self->sides[side];
  const AssayMetric *metric = self->metrics[side];
  g_autoptr (GPtrArray) others = list_other_metrics (lines->view, metric, n_others);
  g_autoptr (GArray) of_file = g_array_new (FALSE, FALSE, sizeof (guint));
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_number_column (table, "exclusive", _ ("Exclusive"), metric->program->unit,
                                 ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "inclusive", _ ("Inclusive"), metric->program->unit, 0);
  for (guint i = 0; i < others->len; i++)
    {
      const AssayMetric *other = others->pdata[i];

      assay_table_add_number_column (table, other->name, assay_metric_get_title (other),
                                     other->program->unit, 0);
    }
  for (guint i = 0; i < lines->lines->len; i++)
    if (g_strcmp0 (assay_lines_get (lines, i)->file, file) == 0)
      g_array_append_val (of_file, i);
  g_array_sort_with_data (of_file, compare_numbers, (gpointer) lines);

  for (guint first = 0, count; first < of_file->len; first += count)
    {
      const guint *same = &g_array_index (of_file, guint, first);
      double own;

      for (count = 1; first + count < of_file->len
                      && compare_numbers (same, same + count, (gpointer) lines) == 0;)
        count++;
      own = assay_lines_measure (lines, metric, ASSAY_LINE_EXCLUSIVE, same, count);
      assay_table_add_row (table, assay_lines_get (lines, *same)->number);
      put_unless (table, own, 0);
      put_unless (table,
                  assay_lines_measure (lines, metric, ASSAY_LINE_INCLUSIVE_PART, same, count),
                  isnan (own) ? 0 : own);
      for (guint i = 0; i < others->len; i++)
        put_unless (
            table, assay_lines_measure (lines, others->pdata[i], ASSAY_LINE_EXCLUSIVE, same, count),
            0);
    }
  return table;
}
