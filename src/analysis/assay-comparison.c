#include "assay-comparison.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"

typedef struct
{
  gsize key;
  const char *name, *label;
  gboolean is_in_a, is_in_b;
  double a, b;
} Change;

gboolean
assay_trials_compare (AssayTrial *a, AssayTrial *b, GError **error)
{
  gboolean a_is_profile = assay_trial_get_profile (a) != NULL;

  if (a_is_profile == (assay_trial_get_profile (b) != NULL))
    return TRUE;
  return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                     _ ("%s is a profile and %s is a counter trace. Compare two of one kind"),
                     assay_trial_get_name (a_is_profile ? a : b),
                     assay_trial_get_name (a_is_profile ? b : a));
}

static char *
find_shared_metric (AssayView *a, AssayView *b, const char *preferred)
{
  g_autoptr (GPtrArray) metrics = assay_metric_list (a);

  for (gssize i = -1; i < (gssize) metrics->len; i++)
    {
      const char *name = i < 0 ? preferred : ((const AssayMetric *) metrics->pdata[i])->name;
      g_autoptr (AssayMetric) of_b = assay_metric_find (b, name, NULL);

      if (of_b != NULL)
        return g_strdup (name);
    }
  return NULL;
}

/* Clocks go by many names, so two times compare whatever they are called. */
static gboolean
choose_metric (AssayQuery *query, AssayView *a, AssayView *b, GError **error)
{
  g_autoptr (AssayMetric) of_a = assay_metric_find (a, NULL, error);
  g_autoptr (AssayMetric) of_b = of_a != NULL ? assay_metric_find (b, NULL, error) : NULL;

  if (of_b == NULL)
    return FALSE;
  if (of_a->unit == ASSAY_UNIT_MICROSECONDS && of_b->unit == ASSAY_UNIT_MICROSECONDS)
    {
      /* Wall time against processor time would mislead where both trials have one of them. */
      g_autoptr (AssayMetric) b_like_a = assay_metric_find (b, of_a->name, NULL);
      g_autoptr (AssayMetric) a_like_b = assay_metric_find (a, of_b->name, NULL);

      if (b_like_a != NULL || a_like_b != NULL)
        query->metric = g_strdup (b_like_a != NULL ? of_a->name : of_b->name);
      return TRUE;
    }
  query->metric = find_shared_metric (a, b, of_a->name);
  if (query->metric == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s and %s have no metric in common"),
                       assay_view_get_name (a), assay_view_get_name (b));
  return TRUE;
}

static void
agree_on_kind (AssayRanking *a, AssayRanking *b)
{
  AssayKindChoice kind = ASSAY_KIND_TIMERS;

  if (a->query.kind == b->query.kind)
    return;
  if (a->events->len == 0 || b->events->len == 0)
    kind = a->events->len > 0 ? a->query.kind : b->query.kind;
  assay_ranking_set_kind (a, kind);
  assay_ranking_set_kind (b, kind);
}

AssayComparison *
assay_comparison_new (AssayView *a, AssayView *b, const AssayQuery *query, GError **error)
{
  g_autoptr (AssayComparison) comparison = g_new0 (AssayComparison, 1);
  g_auto (AssayQuery) shared = { 0 };

  assay_query_copy (&shared, query);
  if (shared.metric == NULL && !choose_metric (&shared, a, b, error))
    return NULL;
  comparison->a = assay_ranking_new (a, &shared, error);
  comparison->b = comparison->a != NULL ? assay_ranking_new (b, &shared, error) : NULL;
  if (comparison->b == NULL)
    return NULL;

  agree_on_kind (comparison->a, comparison->b);
  assay_event_pairs_init (&comparison->pairs, assay_view_get_profile (a, NULL),
                          assay_view_get_profile (b, NULL));
  return g_steal_pointer (&comparison);
}

void
assay_comparison_free (AssayComparison *comparison)
{
  g_clear_pointer (&comparison->a, assay_ranking_free);
  g_clear_pointer (&comparison->b, assay_ranking_free);
  assay_event_pairs_clear (&comparison->pairs);
  g_free (comparison);
}

/* A key is the event's index in A, or for one that only B has its index there, counted on from
 * the end of A's. */
static guint
count_events (const AssayRanking *ranking)
{
  return assay_view_get_profile (ranking->view, NULL)->events->len;
}

void
assay_comparison_split_key (const AssayComparison *comparison, gsize key, int *in_a, int *in_b)
{
  guint n_in_a = count_events (comparison->a);

  *in_a = key < n_in_a ? (int) key : -1;
  *in_b = key < n_in_a ? comparison->pairs.in_b[key] : (int) (key - n_in_a);
}

gsize
assay_comparison_key_of_b (const AssayComparison *comparison, guint in_b)
{
  int in_a = comparison->pairs.in_a[in_b];

  return in_a >= 0 ? (gsize) in_a : count_events (comparison->a) + in_b;
}

static double
value_of (const AssayRanking *ranking, int event)
{
  if (event >= 0)
    return ranking->figures[event].value[ranking->query.by];
  return ranking->query.by == ASSAY_MEASURE_CALLS
             ? 0
             : assay_metric_evaluate_cell (ranking->metric, NULL, ASSAY_NO_CELL, FALSE);
}

static Change
make_change (const AssayComparison *comparison, gsize key)
{
  const AssayProfile *profile;
  int in_a, in_b, event;

  assay_comparison_split_key (comparison, key, &in_a, &in_b);
  profile = assay_view_get_profile (in_a >= 0 ? comparison->a->view : comparison->b->view, NULL);
  event = in_a >= 0 ? in_a : in_b;
  return (Change){ key,
                   assay_profile_event (profile, event)->name,
                   assay_profile_get_event_label (profile, event),
                   in_a >= 0,
                   in_b >= 0,
                   value_of (comparison->a, in_a),
                   value_of (comparison->b, in_b) };
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const Change *left = a, *right = b;
  double left_size = fabs (left->b - left->a), right_size = fabs (right->b - right->a);

  if (!isfinite (left_size) != !isfinite (right_size))
    return isfinite (left_size) ? -1 : 1;
  if (isfinite (left_size) && left_size != right_size)
    return left_size > right_size ? -1 : 1;
  return strcmp (left->name, right->name);
}

/* A pair is listed if the query selects either of its events. */
static GArray *
list_changes (const AssayComparison *comparison)
{
  g_autofree gboolean *is_listed =
      g_new0 (gboolean, count_events (comparison->a) + count_events (comparison->b));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (guint i = 0; i < comparison->a->events->len; i++)
    is_listed[g_array_index (comparison->a->events, guint, i)] = TRUE;
  for (guint i = 0; i < comparison->b->events->len; i++)
    is_listed[assay_comparison_key_of_b (comparison,
                                         g_array_index (comparison->b->events, guint, i))] = TRUE;
  for (gsize key = 0; key < count_events (comparison->a) + count_events (comparison->b); key++)
    if (is_listed[key])
      {
        Change change = make_change (comparison, key);

        g_array_append_val (changes, change);
      }
  g_array_sort (changes, compare_changes);
  return changes;
}

void
assay_differences_add_columns (AssayTable *table, AssayUnit unit, AssayColumnFlags flags,
                               gboolean is_ranked)
{
  assay_table_add_number_column (table, "a", _ ("A"), unit, flags);
  assay_table_add_number_column (table, "b", _ ("B"), unit, flags);
  assay_table_add_number_column (table, "delta", _ ("B − A"), unit,
                                 flags | ASSAY_COLUMN_SIGNED
                                     | (is_ranked ? ASSAY_COLUMN_RANKED : 0));
  assay_table_add_number_column (table, "ratio", _ ("B ÷ A"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_text_column (table, "only_in", _ ("Note"), 0);
}

void
assay_differences_put (AssayTable *table, double a, double b, gboolean is_in_a, gboolean is_in_b)
{
  assay_table_put_number (table, a);
  assay_table_put_number (table, b);
  assay_table_put_number (table, b - a);
  assay_table_put_number (table, a != 0 ? b / a : NAN);
  if (is_in_a && is_in_b)
    assay_table_put_text (table, NULL);
  else
    assay_table_put_labelled (table, is_in_a ? "a" : "b",
                              is_in_a ? _ ("only in A") : _ ("only in B"));
}

char *
assay_differences_make_title (AssayView *a, AssayView *b)
{
  return g_strdup_printf (_ ("%s against %s"), assay_view_get_name (a), assay_view_get_name (b));
}

AssayTable *
assay_comparison_to_table (const AssayComparison *comparison)
{
  const AssayRanking *a = comparison->a;
  g_autoptr (GArray) changes = list_changes (comparison);
  guint n_rows = a->query.limit > 0 ? MIN (a->query.limit, changes->len) : changes->len;
  g_autofree char *title = assay_differences_make_title (a->view, comparison->b->view);
  g_autoptr (GString) subtitle = assay_ranking_describe (a, FALSE);
  g_autofree char *quantity = assay_measure_describe (a->query.by, a->metric);
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);

  assay_table_set_caption (table, title, subtitle->str, quantity);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_differences_add_columns (table, assay_measure_get_unit (a->query.by, a->metric), 0, TRUE);
  for (guint row = 0; row < n_rows; row++)
    {
      const Change *change = &g_array_index (changes, Change, row);

      assay_table_add_row (table, change->key);
      assay_table_put_labelled (table, change->name, change->label);
      assay_differences_put (table, change->a, change->b, change->is_in_a, change->is_in_b);
    }
  return table;
}
