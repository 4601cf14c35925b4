#include "assay-trend.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-error.h"
#include "assay-run-order.h"
#include "assay-slowdown.h"
#include "assay-text.h"

#define MOST_ON_A_SIDE 5
#define MOST_CULPRITS 3
/* As shares of a change: the least that an event has to explain to be named, and how much the named
 * ones have to explain for the list to end. */
#define LEAST_SHARE 0.15
#define ENOUGH 0.8
#define MOST_WARNINGS 5
#define LONGEST_VALUE 40
/* These are worth naming even if each run has another. */
#define REVISION_KEYS "commit|revision|version|build|branch|\\b(sha|git|hash|tag|rev)\\b"

double
assay_shift_get_fraction (const AssayShift *shift)
{
  return shift->after == shift->before ? 0 : (shift->after - shift->before) / fabs (shift->before);
}

/* The runs from @from towards @limit that are typical of their level. */
static GArray *
list_side (const AssayTrend *self, int from, int limit, int direction)
{
  GArray *side = g_array_new (FALSE, FALSE, sizeof (guint));

  for (int run = from; run != limit + direction && side->len < MOST_ON_A_SIDE; run += direction)
    if (!isnan (self->levels[run]) && !self->is_outlier[run]
        && (side->len == 0
            || assay_trend_get_run (self, run)->size
                   == assay_trend_get_run (self, g_array_index (side, guint, 0))->size))
      g_array_append_val (side, run);
  if (side->len == 0)
    g_array_append_val (side, from);
  return side;
}

static const AssayRunFigures *
get_member (const AssayTrend *self, const GArray *side, guint nth)
{
  return assay_trend_get_run (self, g_array_index (side, guint, nth));
}

typedef struct
{
  AssayCulprit culprit;
  gboolean is_wait;
} Suspect;

/* Events pair by their labels, which outlast an edit that moves a function in its file. */
static GHashTable *
gather_suspects (const AssayTrend *self, const AssayTrendChange *change)
{
  GHashTable *suspects = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  double of_rest = 0;
  GHashTableIter each;
  Suspect *suspect;

  for (guint side = 0; side < 2; side++)
    for (guint nth = 0; nth < change->sides[side]->len; nth++)
      {
        g_auto (AssayParts) parts =
            assay_run_figures_get_parts (get_member (self, change->sides[side], nth));
        double weight = (side == 0 ? -1.0 : 1.0) / change->sides[side]->len;

        of_rest += weight * parts.rest;
        for (gsize i = 0; i < parts.count; i++)
          {
            if ((suspect = g_hash_table_lookup (suspects, parts.labels[i])) == NULL)
              g_hash_table_insert (suspects, (gpointer) parts.labels[i],
                                   suspect = g_new0 (Suspect, 1));
            *suspect =
                (Suspect){ { parts.names[i], parts.labels[i],
                             suspect->culprit.delta + weight * (parts.parts[i] - parts.rest) },
                           parts.are_waits[i] };
          }
      }
  g_hash_table_iter_init (&each, suspects);
  while (g_hash_table_iter_next (&each, NULL, (gpointer *) &suspect))
    suspect->culprit.delta += of_rest;
  return suspects;
}

static int
compare_culprits (gconstpointer a, gconstpointer b)
{
  const AssayCulprit *left = a, *right = b;
  int order = assay_compare_amounts (fabs (left->delta), fabs (right->delta));

  return order != 0 ? order : strcmp (left->label, right->label);
}

static void
find_culprits (const AssayTrend *self, AssayTrendChange *change)
{
  g_autoptr (GHashTable) suspects = gather_suspects (self, change);
  double values[2] = { 0 }, leads[2] = { 0 }, delta, explained = 0;
  guint count = 0;
  GHashTableIter each;
  const Suspect *suspect;

  for (guint side = 0; side < 2; side++)
    for (guint nth = 0, n = change->sides[side]->len; nth < n; nth++)
      {
        values[side] += get_member (self, change->sides[side], nth)->value / n;
        leads[side] += get_member (self, change->sides[side], nth)->lead / n;
      }
  delta = values[1] - values[0];
  change->is_of_balance = self->is_run_time && (leads[1] - leads[0]) / delta > 0.5;

  /* Uneven work is blamed on computation and not on the waits that it causes. One thread's extra
   * work moves the mean only a little, so no least share is asked for then. */
  g_hash_table_iter_init (&each, suspects);
  while (g_hash_table_iter_next (&each, NULL, (gpointer *) &suspect))
    if (change->is_of_balance ? !suspect->is_wait && suspect->culprit.delta / delta > 0
                              : suspect->culprit.delta / delta >= LEAST_SHARE)
      g_array_append_val (change->culprits, suspect->culprit);
  g_array_sort (change->culprits, compare_culprits);
  for (; count < MIN (change->culprits->len, MOST_CULPRITS) && explained < ENOUGH; count++)
    explained += g_array_index (change->culprits, AssayCulprit, count).delta / delta;
  /* If one thread's work grew, the mean grew by its share at least. */
  if (change->is_of_balance && count > 0)
    count = g_array_index (change->culprits, AssayCulprit, 0).delta / delta
            > 0.5 / get_member (self, change->sides[1], 0)->size;
  g_array_set_size (change->culprits, count);
  /* The sides of a drift lie within it, and so differ by only a part of it. */
  for (guint i = 0; change->shift.is_drift && i < count; i++)
    g_array_index (change->culprits, AssayCulprit, i).delta *=
        fmax ((change->shift.after - change->shift.before) / delta, 1);
}

static gboolean
is_steady (const AssayTrend *self, const GArray *side, const char *key)
{
  for (guint nth = 1; nth < side->len; nth++)
    if (g_strcmp0 (assay_run_figures_look_up (get_member (self, side, 0), key),
                   assay_run_figures_look_up (get_member (self, side, nth), key))
        != 0)
      return FALSE;
  return TRUE;
}

static char *
quote (const AssayRunFigures *run, const char *key)
{
  const char *value = assay_run_figures_look_up (run, key);

  return assay_text_keep_ends (value != NULL ? value : _ ("not recorded"), LONGEST_VALUE);
}

/* What differs across the change, and stays the same on both sides of it. */
static void
find_metadata (const AssayTrend *self, AssayTrendChange *change)
{
  AssayRunFigures *ends[] = { self->runs->pdata[change->shift.from],
                              self->runs->pdata[change->shift.to] };
  g_autoptr (GPtrArray) keys = assay_list_differing_keys (ends, 2);
  guint n_revisions = 0;

  if (ends[0]->size != ends[1]->size)
    g_ptr_array_add (change->metadata,
                     assay_text_format (_ ("threads (%'u → %'u)"), ends[0]->size, ends[1]->size));
  for (guint i = 0; i < keys->len; i++)
    {
      const char *key = keys->pdata[i];
      gboolean is_revision = g_regex_match_simple (REVISION_KEYS, key, G_REGEX_CASELESS, 0);
      g_autofree char *before = quote (ends[0], key);
      g_autofree char *after = quote (ends[1], key);

      if ((is_revision && !change->shift.is_drift)
          || (is_steady (self, change->sides[0], key) && is_steady (self, change->sides[1], key)))
        g_ptr_array_insert (change->metadata, is_revision ? (int) n_revisions++ : -1,
                            g_strdup_printf ("%s (%s → %s)", key, before, after));
    }
}

/* Takes the sides. */
static AssayTrendChange
explain (const AssayTrend *self, AssayShift shift, GArray *before, GArray *after,
         gboolean has_parts)
{
  AssayTrendChange change = { shift,
                              { before, after },
                              g_array_new (FALSE, FALSE, sizeof (AssayCulprit)),
                              .metadata = g_ptr_array_new_with_free_func (g_free) };

  if (has_parts)
    find_culprits (self, &change);
  find_metadata (self, &change);
  return change;
}

static void
clear_change (gpointer data)
{
  AssayTrendChange *change = data;

  g_clear_pointer (&change->sides[0], g_array_unref);
  g_clear_pointer (&change->sides[1], g_array_unref);
  g_clear_pointer (&change->culprits, g_array_unref);
  g_clear_pointer (&change->metadata, g_ptr_array_unref);
}

static void
find_changes (AssayTrend *self, const guint *counted, gboolean has_parts)
{
  g_autofree double *values = g_new (double, self->n_counted);
  g_auto (AssayLevels) levels = { 0 };
  guint n = self->n_counted, last = counted[n - 1], since = 0;
  const AssayShift *shifts;

  for (guint i = 0; i < n; i++)
    values[i] = assay_trend_get_value (self, counted[i]);
  levels = assay_find_levels (values, n, self->unit == ASSAY_UNIT_MICROSECONDS);
  shifts = (const AssayShift *) levels.shifts->data;
  for (guint i = 0; i < n; i++)
    {
      self->levels[counted[i]] = levels.fitted[i];
      self->n_outliers += self->is_outlier[counted[i]] = levels.is_outlier[i];
    }
  for (guint i = 0; i < levels.shifts->len; i++)
    {
      AssayShift shift = shifts[i];
      guint until = i + 1 < levels.shifts->len ? shifts[i + 1].from : n - 1;
      /* The ends of a drift stand for it too, as there may be no run before or after it. */
      guint inward = shift.is_drift ? MIN ((shift.to - shift.from) / 4, MOST_ON_A_SIDE / 2) : 0;
      GArray *before = list_side (self, (int) counted[shift.from + inward],
                                  (int) counted[MIN (since, shift.from)], -1);
      GArray *after = list_side (self, (int) counted[shift.to - inward],
                                 (int) counted[MAX (until, shift.to)], 1);

      since = shift.to;
      shift.from = counted[shift.from];
      shift.to = counted[shift.to];
      g_array_append_vals (self->changes,
                           (AssayTrendChange[]){ explain (self, shift, before, after, has_parts) },
                           1);
    }
  if (assay_levels_end_in_spike (&levels, values, n))
    self->spike = explain (
        self, (AssayShift){ FALSE, counted[n - 2], last, self->levels[last], values[n - 1] },
        list_side (self, (int) counted[n - 2], (int) counted[MIN (since, n - 2)], -1),
        list_side (self, (int) last, (int) last, 1), has_parts);
}

/* NULL for a run that counts. */
static char *
find_fault (const AssayTrend *self, const AssayRunFigures *run)
{
  if (run->problem != NULL)
    return g_strdup (run->problem->message);
  if (run->damage != NULL)
    return g_strdup_printf (_ ("It is not a whole run. %s"), run->damage);
  if (!isfinite (run->value))
    return g_strdup (_ ("It has no such value"));
  return isnan (assay_run_figures_get_value_like (run, self->model))
             ? g_strdup (_ ("It is measured in another metric than the latest run"))
             : NULL;
}

static char *
name_quantity (const AssayRunFigures *run, const AssayQuestion *question)
{
  static const char *const statistics[ASSAY_N_STATISTICS] = {
    N_ ("mean"), N_ ("total"), N_ ("minimum"), N_ ("maximum"), N_ ("standard deviation"),
  };
  const AssayQuery *query = &question->query;
  gboolean is_time = query->metric == NULL && run->unit == ASSAY_UNIT_MICROSECONDS;
  const char *what = query->by == ASSAY_MEASURE_CALLS ? _ ("Number of calls")
                     : is_time                        ? _ ("Time")
                                                      : run->metric;
  g_autofree char *event =
      question->event != NULL ? assay_text_keep_ends (question->event, 2L * LONGEST_VALUE) : NULL;
  g_autofree char *title = NULL;

  if (run->is_run_time && is_time)
    return g_strdup (_ ("Run time"));
  if (event != NULL)
    title = g_strdup_printf (_ ("%s in %s"), what, event);
  else if (query->match != NULL && *query->match != '\0')
    title = g_strdup_printf (_ ("%s in events with “%s”"), what, query->match);
  else if (query->group != NULL)
    title = g_strdup_printf (_ ("%s in the group %s"), what, query->group);
  else
    title = g_strdup (what);
  return query->insists_on_mean
             ? g_strdup_printf ("%s (%s)", title, _ (statistics[query->statistic]))
             : g_steal_pointer (&title);
}

/* The latest run that has a value; NULL, with an error, if none has. */
static const AssayRunFigures *
find_model (const GPtrArray *runs, GError **error)
{
  const AssayRunFigures *model = NULL, *last = runs->pdata[runs->len - 1];
  gboolean has_events = FALSE;

  for (guint i = 0; i < runs->len; i++)
    {
      const AssayRunFigures *run = runs->pdata[i];

      model = run->problem == NULL ? run : model;
      has_events |= run->has_events;
    }
  if (model == NULL)
    g_propagate_error (error, g_error_copy (last->problem));
  else if (!has_events)
    g_set_error_literal (error, ASSAY_SLOWDOWN_MISUSE, 0,
                         _ ("No run has an event that is among the chosen ones"));
  return has_events ? model : NULL;
}

/* Warns if the number of threads keeps changing. A single change is a cause like any other, and
 * recordings differ in their threads by chance. */
static void
warn_of_sizes (AssayTrend *self, const guint *counted)
{
  guint n_changes = 0;

  for (guint i = 1; i < self->n_counted; i++)
    n_changes += assay_trend_get_run (self, counted[i])->size
                     != assay_trend_get_run (self, counted[i - 1])->size
                 && !isnan (assay_trend_get_run (self, counted[i])->efficiencies.load_balance);
  if (n_changes > 1 && n_changes > self->n_counted / 4)
    g_ptr_array_add (
        self->warnings,
        g_strdup (_ ("The runs differ in their numbers of threads, which a trend takes "
                     "for noise. Scaling is the study of such runs")));
}

AssayTrend *
assay_trend_new (GPtrArray *runs, const AssayQuestion *question, const char *order, guint n_last,
                 GError **error)
{
  g_autoptr (AssayTrend) self = g_atomic_rc_box_new0 (AssayTrend);
  g_autofree guint *counted = g_new0 (guint, runs->len);
  g_autofree char *choices = assay_question_spell (question);
  const AssayRunFigures *model;

  self->runs = g_ptr_array_ref (runs);
  self->changes = g_array_new (FALSE, FALSE, sizeof (AssayTrendChange));
  g_array_set_clear_func (self->changes, clear_change);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  if (find_model (runs, error) == NULL
      || (self->order = assay_order_runs (runs, order, error)) == NULL)
    return NULL;
  if (n_last > 0 && n_last < runs->len)
    g_ptr_array_remove_range (runs, 0, runs->len - n_last);
  if ((model = find_model (runs, error)) == NULL)
    return NULL;

  self->quantity = name_quantity (model, question);
  self->model = model;
  self->unit = model->unit;
  self->is_run_time = model->is_run_time;
  self->has_explanation = model->is_run_time || *choices == '\0';
  self->can_be_judged = model->can_be_judged;
  self->levels = g_new (double, runs->len);
  self->is_outlier = g_new0 (guint8, runs->len);
  for (guint run = 0; run < runs->len; run++)
    {
      g_autofree char *fault = find_fault (self, runs->pdata[run]);

      self->levels[run] = NAN;
      if (fault == NULL)
        counted[self->n_counted++] = run;
      else if (self->warnings->len < MOST_WARNINGS)
        g_ptr_array_add (self->warnings,
                         g_strdup_printf (_ ("%s is left out of the levels: %s"),
                                          assay_trend_get_run (self, run)->name, fault));
    }
  if (runs->len - self->n_counted > MOST_WARNINGS)
    g_ptr_array_add (self->warnings, assay_text_format (_ ("In all, %'u runs are left out"),
                                                        runs->len - self->n_counted));
  warn_of_sizes (self, counted);
  if (self->n_counted > 0)
    find_changes (self, counted, question->event == NULL);
  return g_steal_pointer (&self);
}

static void
clear_trend (AssayTrend *self)
{
  g_array_unref (self->changes);
  clear_change (&self->spike);
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->warnings);
  g_free (self->order);
  g_free (self->quantity);
  g_free (self->levels);
  g_free (self->is_outlier);
}

ASSAY_DEFINE_SHARED (AssayTrend, assay_trend, clear_trend)

const AssayTrendChange *
assay_trend_find_change (const AssayTrend *self, guint run)
{
  if (self->spike.sides[0] != NULL && self->spike.shift.to == run)
    return &self->spike;
  for (guint i = 0; i < self->changes->len; i++)
    if (assay_trend_get_change (self, i)->shift.to == run)
      return assay_trend_get_change (self, i);
  return NULL;
}

/* With nothing known of the noise, the gate goes by the values, as that of a comparison does. */
static AssayShift
compare_with_earlier (const AssayTrend *self, guint last)
{
  AssaySpread earlier = { 0 };

  for (guint run = 0; run < last; run++)
    if (!isnan (self->levels[run]))
      assay_spread_add (&earlier, assay_trend_get_value (self, run), 1);
  return (AssayShift){ FALSE, last - 1, last, earlier.mean, assay_trend_get_value (self, last) };
}

gboolean
assay_trend_find_latest_shift (const AssayTrend *self, AssayShift *shift, GError **error)
{
  guint last = self->runs->len - 1, n = self->changes->len;
  g_autofree char *fault = find_fault (self, assay_trend_get_run (self, last));

  if (fault != NULL)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The latest run, %s, cannot be judged. %s"),
                       assay_trend_get_run (self, last)->name, fault);
  if (self->n_counted < 2)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("There is no earlier whole run to hold the latest against"));
  if (self->n_counted < ASSAY_FEWEST_FOR_LEVELS)
    {
      *shift = compare_with_earlier (self, last);
      return TRUE;
    }

  *shift = n > 0 ? assay_trend_get_change (self, n - 1)->shift
                 : (AssayShift){ FALSE, last, last, self->levels[last], self->levels[last] };
  /* A drift that follows a step at once does not undo that step. */
  if (n > 1 && shift->is_drift)
    {
      const AssayShift *step = &assay_trend_get_change (self, n - 2)->shift;

      if (!step->is_drift && step->to == shift->from && step->before < shift->before)
        *shift = (AssayShift){ FALSE, step->from, step->to, step->before, shift->after };
    }
  /* One run is no new level. Still, the gate should pass the first run after a repair, and fail the
   * first after a regression. */
  if (self->is_outlier[last] && assay_trend_get_value (self, last) < self->levels[last])
    shift->after = assay_trend_get_value (self, last);
  if (self->spike.sides[0] != NULL
      && assay_shift_get_fraction (&self->spike.shift) > assay_shift_get_fraction (shift))
    *shift = self->spike.shift;
  return TRUE;
}
