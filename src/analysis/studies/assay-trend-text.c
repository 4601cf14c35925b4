#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-text.h"
#include "assay-trend.h"
#include "assay-wording.h"

#define MOST_CHANGES 3
#define MOST_NAMED 3
#define LONGEST_LABEL 60

static char *
format_percent (double fraction, gboolean has_sign)
{
  double percent = fabs (100 * fraction);
  const char *sign = !has_sign ? "" : fraction < 0 ? "−" : "+";

  return assay_text_format (percent < 0.1                                      ? "%s%.1g %%"
                            : percent < 9.95 || (percent > 99 && fraction < 0) ? "%s%.1f %%"
                                                                               : "%s%'.0f %%",
                            sign, percent);
}

char *
assay_shift_format (const AssayShift *shift)
{
  return shift->before != 0 ? format_percent (assay_shift_get_fraction (shift), TRUE)
                            : g_strdup (_ ("from 0"));
}

static const char *
get_name (const AssayTrend *self, guint run)
{
  return assay_trend_get_run (self, run)->name;
}

/* "a, b, c and 4 more" */
static char *
join_some (const GPtrArray *texts)
{
  g_autoptr (GPtrArray) some = g_ptr_array_new ();
  guint n_more = texts->len > MOST_NAMED ? texts->len - MOST_NAMED : 0;
  g_autofree char *more =
      assay_text_format (assay_ngettext ("%'u more", "%'u more", n_more), n_more);

  for (guint i = 0; i < texts->len - n_more; i++)
    g_ptr_array_add (some, texts->pdata[i]);
  if (n_more > 0)
    g_ptr_array_add (some, more);
  return assay_text_join_list (some);
}

static void
add_shift (const AssayTrend *self, const AssayTrendChange *change, GString *text)
{
  const AssayShift *shift = &change->shift;
  gboolean rises = shift->after > shift->before;
  g_autofree char *before = assay_unit_format_in_sentence (self->unit, shift->before);
  g_autofree char *after = assay_unit_format_in_sentence (self->unit, shift->after);
  g_autofree char *size = shift->before != 0
                              ? format_percent (assay_shift_get_fraction (shift), FALSE)
                              : assay_unit_format_in_sentence (self->unit, fabs (shift->after));

  if (change == &self->spike)
    g_string_append_printf (text,
                            _ ("The latest run, %s, lies %s above the level, at %s against %s. The "
                               "next run will show whether that lasts."),
                            get_name (self, shift->to), size, after, before);
  else if (shift->is_drift)
    g_string_append_printf (
        text,
        rises ? _ ("%s drifts up by %s between %s and %s, from %s to %s, with no sudden step.")
              : _ ("%s drifts down by %s between %s and %s, from %s to %s, with no sudden step."),
        self->quantity, size, get_name (self, shift->from), get_name (self, shift->to), before,
        after);
  else
    g_string_append_printf (text,
                            rises ? _ ("%s rises by %s at %s, from %s to %s.")
                                  : _ ("%s falls by %s at %s, from %s to %s."),
                            self->quantity, size, get_name (self, shift->to), before, after);
}

static void
add_culprits (const AssayTrend *self, const AssayTrendChange *change, GString *text)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  for (guint i = 0; i < change->culprits->len; i++)
    {
      const AssayCulprit *culprit = &g_array_index (change->culprits, AssayCulprit, i);
      g_autofree char *label = assay_text_keep_ends (culprit->label, LONGEST_LABEL);
      g_autofree char *delta = assay_unit_format_in_sentence (self->unit, fabs (culprit->delta));

      g_ptr_array_add (events, change->is_of_balance
                                   ? g_steal_pointer (&label)
                                   : g_strdup_printf ("%s (%s%s)", label,
                                                      culprit->delta < 0 ? "−" : "+", delta));
    }
  list = assay_text_join_list (events);
  if (change->is_of_balance)
    assay_text_add_sentence (text, "%s",
                             change->shift.after > change->shift.before
                                 ? _ ("The threads share the work less evenly.")
                                 : _ ("The threads share the work more evenly."));
  if (events->len > 0)
    assay_text_add_sentence (text,
                             change->is_of_balance
                                 ? _ ("The work that changes most is in %s.")
                                 : assay_ngettext ("The largest change is in %s.",
                                                   "The largest changes are in %s.", events->len),
                             list);
}

char *
assay_trend_describe_change (const AssayTrend *self, const AssayTrendChange *change)
{
  GString *text = g_string_new (NULL);
  g_autofree char *metadata = join_some (change->metadata);

  add_shift (self, change, text);
  add_culprits (self, change, text);
  if (change->metadata->len > 0)
    assay_text_add_sentence (text, _ ("Changed with it: %s."), metadata);
  return g_string_free (text, FALSE);
}

static char *
describe_level (const AssayTrend *self)
{
  double level = NAN, low = INFINITY, high = -INFINITY;
  g_autofree char *typical = NULL;
  g_autofree char *range = NULL;

  for (guint run = 0; run < self->runs->len; run++)
    if (!isnan (self->levels[run]) && !self->is_outlier[run])
      {
        level = self->levels[run];
        low = fmin (low, assay_trend_get_run (self, run)->value);
        high = fmax (high, assay_trend_get_run (self, run)->value);
      }
  if (self->n_counted < ASSAY_FEWEST_FOR_LEVELS)
    return g_strdup_printf (_ ("It takes %d whole runs to tell a change from noise."),
                            ASSAY_FEWEST_FOR_LEVELS);
  typical = assay_unit_format_in_sentence (self->unit, level);
  range = assay_unit_format_range (self->unit, low, high);
  if (low == high)
    return assay_text_format (_ ("%s stays at %s over %'u runs."), self->quantity, typical,
                              self->n_counted);
  return assay_text_format (_ ("%s shows no lasting change that stands out from the noise of %'u "
                               "runs. It is about %s (%s)."),
                            self->quantity, self->n_counted, typical, range);
}

/* NULL without any. */
static char *
describe_outliers (const AssayTrend *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  for (guint run = self->runs->len; run-- > 0;)
    if (self->is_outlier[run] && assay_trend_find_change (self, run) != &self->spike)
      {
        g_autofree char *size = assay_shift_format (&(AssayShift){
            .before = self->levels[run], .after = assay_trend_get_run (self, run)->value });

        g_ptr_array_add (names, g_strdup_printf ("%s (%s)", get_name (self, run), size));
      }
  list = join_some (names);
  return names->len == 0
             ? NULL
             : g_strdup_printf (assay_ngettext ("One run lies far from its level: %s.",
                                                "Single runs lie far from their level: %s.",
                                                names->len),
                                list);
}

char *
assay_trend_describe (const AssayTrend *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (8, g_free, TRUE);
  guint n = self->changes->len, n_earlier = n > MOST_CHANGES ? n - MOST_CHANGES : 0;
  char *outliers = describe_outliers (self);

  if (self->spike.sides[0] != NULL)
    g_ptr_array_add (lines, assay_trend_describe_change (self, &self->spike));
  else if (n == 0)
    g_ptr_array_add (lines, describe_level (self));
  for (guint i = n; i-- > n_earlier;)
    g_ptr_array_add (lines, assay_trend_describe_change (self, assay_trend_get_change (self, i)));
  if (n > 0 && self->n_counted < ASSAY_FEWEST_FOR_SURE)
    g_ptr_array_add (lines, g_strdup (_ ("With so few runs, that could still be chance.")));
  if (n_earlier > 0)
    g_ptr_array_add (
        lines, assay_text_format (assay_ngettext ("The table has %'u earlier change.",
                                                  "The table has %'u earlier changes.", n_earlier),
                                  n_earlier));
  if (outliers != NULL)
    g_ptr_array_add (lines, outliers);
  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *raw = lines->pdata[i];

      lines->pdata[i] = assay_text_printable (raw);
    }
  return g_strjoinv ("\n", (GStrv) lines->pdata);
}

static void
put_note (const AssayTrend *self, guint run, const AssayTrendChange *change, AssayTable *table)
{
  g_autofree char *size = change != NULL ? assay_shift_format (&change->shift) : NULL;
  g_autofree char *label = NULL;

  if (isnan (self->levels[run]))
    assay_table_put_labelled (table, "left_out", _ ("Left out"));
  else if (change == NULL || change == &self->spike)
    assay_table_put_labelled (table, self->is_outlier[run] ? "outlier" : NULL,
                              self->is_outlier[run] ? _ ("Outlier") : NULL);
  else if (change->shift.is_drift)
    assay_table_put_labelled (table, "drift",
                              label = g_strdup_printf (_ ("Drift, %s since %s"), size,
                                                       get_name (self, change->shift.from)));
  else
    assay_table_put_labelled (table, "step", label = g_strdup_printf (_ ("Step, %s"), size));
}

AssayTable *
assay_trend_to_table (const AssayTrend *self)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  gboolean has_notes =
      self->changes->len + self->n_outliers > 0 || self->n_counted < self->runs->len;
  AssayColumnFlags idle = has_notes ? 0 : ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_REPEAT;

  assay_table_set_caption (table, _ ("Trend"), self->order, self->quantity);
  assay_table_add_text_column (table, "trial", _ ("Trial"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "value", self->quantity, self->unit, 0);
  assay_table_add_number_column (table, "level", _ ("Level"), self->unit, 0);
  assay_table_add_number_column (table, "change", _ ("Step"), ASSAY_UNIT_PLAIN,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "drift", _ ("Drift"), ASSAY_UNIT_PLAIN,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "note", _ ("Change"), idle);
  assay_table_add_text_column (table, "event", _ ("Main Cause"), idle);
  assay_table_add_text_column (table, "metadata", _ ("Changed with It"), idle);
  for (guint run = 0; run < self->runs->len; run++)
    {
      const AssayRunFigures *figures = assay_trend_get_run (self, run);
      const AssayTrendChange *change = assay_trend_find_change (self, run);
      gboolean lasts = change != NULL && change != &self->spike;
      double fraction = lasts ? assay_shift_get_fraction (&change->shift) : NAN;
      const AssayCulprit *culprit = change != NULL && change->culprits->len > 0
                                        ? &g_array_index (change->culprits, AssayCulprit, 0)
                                        : &(AssayCulprit){ 0 };
      g_autofree char *metadata = change != NULL && change->metadata->len > 0
                                      ? assay_text_join_list (change->metadata)
                                      : NULL;

      assay_table_add_row (table, run);
      assay_table_put_text (table, figures->name);
      assay_table_put_number (table, assay_trend_get_value (self, run));
      assay_table_put_number (table, self->levels[run]);
      assay_table_put_number (table, lasts && !change->shift.is_drift ? fraction : NAN);
      assay_table_put_number (table, lasts && change->shift.is_drift ? fraction : NAN);
      put_note (self, run, change, table);
      assay_table_put_labelled (table, culprit->name, culprit->label);
      assay_table_put_text (table, metadata);
    }
  return table;
}
