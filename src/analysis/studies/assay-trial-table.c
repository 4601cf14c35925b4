#include "assay-trial-table.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-error.h"
#include "assay-interval.h"
#include "assay-number-text.h"
#include "assay-run-order.h"
#include "assay-text.h"
#include "assay-wording.h"

/* More would make the window slow and a terminal unreadable. CSV and JSON have all. */
#define MOST_SHOWN_KEYS 10
#define LONGEST_LABEL 60

enum
{
  TRIAL,
  TIME,
  THREADS,
  DAMAGE = ASSAY_FIRST_METADATA_COLUMN - 1,
};

typedef struct
{
  const char *key;
  guint n_values;
  gboolean are_numbers, are_whole;
} Key;

static Key
survey (const GPtrArray *runs, const char *name)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);
  /* Version 1.10 is not 1.1. */
  Key key = { name, 0, !assay_text_contains (name, "version"), TRUE };

  for (guint i = 0; i < runs->len; i++)
    {
      const char *value = assay_run_figures_look_up (runs->pdata[i], name);
      double number = 0;

      key.n_values += g_hash_table_add (values, (gpointer) (value != NULL ? value : ""));
      key.are_numbers &= value == NULL || assay_read_number (value, &number);
      key.are_whole &= number == floor (number);
    }
  return key;
}

/* Keys with few different values come first, since those are likely to be settings. */
static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return (int) ((const Key *) a)->n_values - (int) ((const Key *) b)->n_values;
}

static void
add_key_column (AssayTable *table, const Key *key, AssayColumnFlags flags)
{
  g_autofree char *id = g_strconcat (
      assay_table_find_column (table, key->key) >= 0 ? "metadata:" : "", key->key, NULL);
  g_autofree char *title = assay_text_printable (key->key);

  if (key->are_numbers)
    assay_table_add_number_column (table, id, title,
                                   key->are_whole ? ASSAY_UNIT_INDEX : ASSAY_UNIT_PLAIN, flags);
  else
    assay_table_add_text_column (table, id, title, flags);
}

static void
put_key (AssayTable *table, const Key *key, const char *value)
{
  g_autofree char *label = value != NULL ? assay_text_keep_ends (value, LONGEST_LABEL) : NULL;

  if (key->are_numbers)
    assay_table_put_number (table, value != NULL ? g_ascii_strtod (value, NULL) : NAN);
  else
    assay_table_put_labelled (table, value, label);
}

static void
put_date (AssayTable *table, const AssayRunFigures *run)
{
  g_autoptr (GDateTime) date = assay_run_figures_get_date (run);
  g_autofree char *text = date != NULL ? g_date_time_format_iso8601 (date) : NULL;
  g_autofree char *label = date != NULL ? g_date_time_format (date, "%F %R") : NULL;

  assay_table_put_labelled (table, text, label);
}

static gboolean
is_text (AssayTable *table, guint column)
{
  return assay_table_get_column (table, column)->type == ASSAY_COLUMN_TEXT;
}

static void
hide_if_empty (AssayTable *table, guint column)
{
  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    if (is_text (table, column) ? assay_table_get_text (table, row, column) != NULL
                                : !isnan (assay_table_get_number (table, row, column)))
      return;
  assay_table_hide_column (table, assay_table_get_column (table, column)->id);
}

static AssayTable *
tabulate (const GPtrArray *runs, const AssayQuestion *question)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  g_autoptr (GPtrArray) names =
      assay_list_differing_keys ((AssayRunFigures *const *) runs->pdata, runs->len);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  const AssayRunFigures *model = runs->pdata[0];
  gboolean is_time;

  for (guint i = 0; i < runs->len; i++)
    model = ((const AssayRunFigures *) runs->pdata[i])->problem == NULL ? runs->pdata[i] : model;
  is_time = question->query.metric == NULL && model->is_run_time
            && model->unit == ASSAY_UNIT_MICROSECONDS;
  for (guint i = 0; i < names->len; i++)
    g_array_append_vals (keys, (Key[]){ survey (runs, names->pdata[i]) }, 1);
  g_array_sort (keys, compare_keys);

  assay_table_set_caption (table, _ ("Trials"), "", is_time ? _ ("Run time") : model->metric);
  assay_table_add_text_column (table, "trial", _ ("Trial"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "time", assay_table_get_caption (table)->quantity,
                                 model->unit, 0);
  assay_table_add_number_column (table, "threads", _ ("Threads"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_number_column (table, "load_balance", _ ("Load Balance"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "communication", _ ("Communication"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "parallel", _ ("Parallel"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_text_column (table, "date", _ ("Date"), ASSAY_COLUMN_REPEAT);
  assay_table_add_text_column (table, "damage", _ ("Damage"), ASSAY_COLUMN_REPEAT);
  for (guint i = 0; i < keys->len; i++)
    add_key_column (table, &g_array_index (keys, Key, i),
                    i < MOST_SHOWN_KEYS ? 0 : ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_REPEAT);

  for (guint i = 0; i < runs->len; i++)
    {
      const AssayRunFigures *run = runs->pdata[i];
      const char *damage = run->problem != NULL ? run->problem->message : run->damage;

      assay_table_add_row (table, i);
      assay_table_put_text (table, run->name);
      assay_table_put_number (table, assay_run_figures_get_value_like (run, model));
      assay_table_put_number (table, run->size > 0 ? (double) run->size : NAN);
      assay_table_put_number (table, run->efficiencies.load_balance);
      assay_table_put_number (table, run->efficiencies.communication);
      assay_table_put_number (table, run->efficiencies.parallel);
      put_date (table, run);
      assay_table_put_labelled (table, damage, damage != NULL ? _ ("Not whole") : NULL);
      for (const Key *key = (Key *) keys->data; key < (Key *) keys->data + keys->len; key++)
        put_key (table, key, assay_run_figures_look_up (run, key->key));
    }
  for (guint column = THREADS; column <= DAMAGE; column++)
    hide_if_empty (table, column);
  return table;
}

static gboolean
find_column (AssayTable *table, const char *name, guint *found, GError **error)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (guint i = 0; name != NULL && i < assay_table_get_n_columns (table); i++)
    {
      const AssayColumn *column = assay_table_get_column (table, i);

      if (g_ascii_strcasecmp (column->id, name) == 0
          || g_ascii_strcasecmp (column->title, name) == 0)
        {
          *found = assay_table_find_column (table, name) >= 0
                       ? (guint) assay_table_find_column (table, name)
                       : i;
          return TRUE;
        }
      g_ptr_array_add (ids, (gpointer) column->id);
    }
  return name == NULL
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("There is no column “%s”. There are %s"), name,
                        list = assay_text_join_list (ids));
}

static void
clear_group (gpointer data)
{
  g_free (((AssayTrialGroup *) data)->label);
  g_array_unref (((AssayTrialGroup *) data)->rows);
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return assay_compare_amounts (((const AssayTrialGroup *) b)->mean,
                                ((const AssayTrialGroup *) a)->mean);
}

/* The cell in full, since two that differ can look alike. */
static char *
spell_cell (AssayTable *table, gsize row, guint column)
{
  return is_text (table, column)
             ? g_strdup_printf ("%s", assay_table_get_text (table, row, column) != NULL
                                          ? assay_table_get_text (table, row, column)
                                          : "\n")
             : g_strdup_printf ("%a", assay_table_get_number (table, row, column));
}

GArray *
assay_trials_group (AssayTable *table, guint by, guint of)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (AssayTrialGroup));

  g_array_set_clear_func (groups, clear_group);
  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    {
      double value = is_text (table, of) ? 0 : assay_table_get_number (table, row, of);
      g_autofree char *cell = spell_cell (table, row, by);
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, cell));
      AssayTrialGroup *group;

      if (isnan (value) || assay_table_get_text (table, row, DAMAGE) != NULL)
        continue;
      if (place == 0)
        {
          g_autofree char *label = assay_table_format_cell (table, row, by);

          g_array_append_vals (
              groups,
              &(AssayTrialGroup){ g_strdup (*label != '\0' ? label : _ ("not recorded")),
                                  g_array_new (FALSE, FALSE, sizeof (gsize)) },
              1);
          g_hash_table_insert (places, g_steal_pointer (&cell),
                               GUINT_TO_POINTER (place = groups->len));
        }
      group = &g_array_index (groups, AssayTrialGroup, place - 1);
      g_array_append_val (group->rows, row);
      group->mean += (value - group->mean) / group->rows->len;
    }
  g_array_sort (groups, compare_groups);
  return groups;
}

/* How much the times vary among runs that agree in the column; infinite if no two do. */
static double
measure_unexplained (AssayTable *table, const GArray *groups)
{
  double squares = 0;
  guint freedom = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const AssayTrialGroup *group = &g_array_index (groups, AssayTrialGroup, i);

      for (guint j = 0; j < group->rows->len; j++)
        squares += pow (assay_table_get_number (table, g_array_index (group->rows, gsize, j), TIME)
                            - group->mean,
                        2);
      freedom += group->rows->len - 1;
    }
  return freedom > 0 && freedom >= groups->len / 2 ? squares / freedom : INFINITY;
}

/* The column whose values explain the times best. If no two runs share a value, it is the number of
 * threads, or else the first column of numbers or compiler flags. */
static guint
choose_column (AssayTable *table)
{
  guint best = TRIAL;
  double least = INFINITY;

  for (guint column = THREADS; column < assay_table_get_n_columns (table);
       column = MAX (column + 1, ASSAY_FIRST_METADATA_COLUMN))
    {
      g_autoptr (GArray) groups = assay_trials_group (table, column, TIME);
      double rest = measure_unexplained (table, groups);
      gboolean is_setting =
          !is_text (table, column)
          || assay_text_contains (assay_table_get_column (table, column)->id, "flag");

      if (groups->len > 1 && (rest < least || (best == TRIAL && is_setting)))
        {
          best = column;
          least = rest;
        }
      /* Whatever else such runs share, such as a host, is by chance. */
      if (best == THREADS && isinf (least))
        break;
    }
  return best;
}

static void
sort_runs (AssayTrialTable *self, const AssayQuestion *question, guint column)
{
  g_autoptr (GArray) rows = assay_table_select_rows (self->table, NULL);
  g_autofree gpointer *before = g_memdup2 (self->runs->pdata, self->runs->len * sizeof (gpointer));

  assay_table_sort_rows (self->table, rows, column, FALSE);
  for (guint i = 0; i < rows->len; i++)
    self->runs->pdata[i] = before[g_array_index (rows, gsize, i)];
  g_object_unref (self->table);
  self->table = tabulate (self->runs, question);
}

AssayTrialTable *
assay_trial_table_new (GPtrArray *runs, const AssayQuestion *question,
                       const AssayTrialColumns *columns, GError **error)
{
  g_autoptr (AssayTrialTable) self = g_atomic_rc_box_new0 (AssayTrialTable);
  guint sorted_by = TRIAL, n_lacking = 0;

  g_free (assay_order_runs (runs, NULL, NULL));
  self->runs = g_ptr_array_ref (runs);
  self->table = tabulate (runs, question);
  while (n_lacking < runs->len && ((AssayRunFigures *) runs->pdata[n_lacking])->problem != NULL)
    n_lacking++;
  if (n_lacking == runs->len)
    {
      g_propagate_error (error, g_error_copy (((AssayRunFigures *) runs->pdata[0])->problem));
      return NULL;
    }
  self->shown = TIME;
  self->against = choose_column (self->table);
  if (!find_column (self->table, columns->against, &self->against, error)
      || !find_column (self->table, columns->shown, &self->shown, error)
      || !find_column (self->table, columns->sort, &sorted_by, error))
    return NULL;
  if (columns->sort != NULL)
    sort_runs (self, question, sorted_by);
  return g_steal_pointer (&self);
}

static void
clear_trials (AssayTrialTable *self)
{
  g_ptr_array_unref (self->runs);
  g_object_unref (self->table);
}

ASSAY_DEFINE_SHARED (AssayTrialTable, assay_trial_table, clear_trials)

static gboolean
are_within_noise (AssayTable *table, const AssayTrialGroup *groups, guint of)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  AssayDifference difference;

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < groups[side].rows->len; i++)
      g_array_append_vals (values,
                           &(double){ assay_table_get_number (
                               table, g_array_index (groups[side].rows, gsize, i), of) },
                           1);
  difference = assay_difference_from_runs ((double *) values->data, groups[0].rows->len,
                                           groups[1].rows->len);
  return assay_difference_is_within_noise (&difference);
}

static char *
describe_group (const AssayTrialGroup *group, AssayUnit unit)
{
  g_autofree char *mean = assay_unit_format_in_sentence (unit, group->mean);

  return group->rows->len == 1 ? g_strdup_printf ("%s (%s)", group->label, mean)
                               : assay_text_format (_ ("%s (%s, the mean of %'u runs)"),
                                                    group->label, mean, group->rows->len);
}

char *
assay_trial_table_describe (const AssayTrialTable *self)
{
  AssayTable *table = self->table;
  guint by = self->against, of = self->shown;
  const AssayColumn *column = assay_table_get_column (table, of);
  g_autoptr (GArray) groups = assay_trials_group (table, by, of);
  const AssayTrialGroup *each = (const AssayTrialGroup *) groups->data;
  g_autofree char *least = NULL;
  g_autofree char *most = NULL;
  GString *text;

  if (is_text (table, of) || by == of || groups->len < 2
      || each[0].mean == each[groups->len - 1].mean)
    return NULL;
  least = describe_group (&each[0], column->unit);
  most = describe_group (&each[groups->len - 1], column->unit);
  text = g_string_new (NULL);
  if (by == TRIAL)
    g_string_printf (text, _ ("%s is lowest in %s, and highest in %s."), column->title, least,
                     most);
  else
    g_string_printf (text, _ ("%s is lowest with %s = %s, and highest with %s."), column->title,
                     assay_table_get_column (table, by)->title, least, most);
  if (are_within_noise (table, each, of))
    assay_text_add_sentence (text, _ ("The difference between %s and %s is within the noise."),
                             each[0].label, each[1].label);
  return g_string_free (text, FALSE);
}
