#include "assay-verdict.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-text.h"
#include "assay-trace-verdict.h"

#define MAX_NAMED_EVENTS 3

static char *
format_amount (const AssayExplanation *explanation, double amount)
{
  g_autofree char *number = assay_unit_format_in_sentence (explanation->unit, amount);

  return explanation->unit == ASSAY_UNIT_COUNT ? g_strdup_printf (_ ("%s cycles"), number)
                                               : g_steal_pointer (&number);
}

static char *
name_event (const AssayEventChange *change)
{
  g_autofree char *label = assay_change_describe (change);

  return assay_text_printable (label);
}

/* The few events that make up most of the change in the direction of the whole. */
static char *
describe_where (const AssayExplanation *explanation, double whole)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) list = g_string_new (NULL);
  double all = 0, named = 0;

  for (guint i = 0; i < explanation->changes->len; i++)
    all += fmax (assay_change_get_delta (&g_array_index (explanation->changes, AssayEventChange, i))
                     / whole,
                 0);
  for (guint i = 0;
       i < explanation->changes->len && names->len < MAX_NAMED_EVENTS && named < 0.75 * all; i++)
    {
      const AssayEventChange *change = &g_array_index (explanation->changes, AssayEventChange, i);

      if (assay_change_get_delta (change) / whole > 0)
        {
          named += assay_change_get_delta (change) / whole;
          g_ptr_array_add (names, name_event (change));
        }
    }

  for (guint i = 0; i < names->len; i++)
    g_string_append (
        g_string_append (list, i == 0 ? "" : (i + 1 < names->len ? ", " : _ (" and "))),
        names->pdata[i]);
  return g_strdup_printf (
      named > all / 2 ? _ ("mostly in %s") : _ ("spread over many events, led by %s"), list->str);
}

/* "10.1 % faster", in the share of A's time that B saves or adds. */
static char *
describe_speed (const AssayDifference *times)
{
  double percent = 100 * fabs (times->b - times->a) / times->a;
  g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, percent);

  if (times->b == times->a)
    return g_strdup (_ ("as fast"));
  if (!isfinite (percent))
    return g_strdup (_ ("slower"));
  if (times->b >= 3 * times->a)
    return g_strdup_printf (_ ("%'.1f times as slow"), times->b / times->a);
  return g_strdup_printf (times->b < times->a ? _ ("%s faster") : _ ("%s slower"), share);
}

static void
add_confidence (GString *text, const AssayExplanation *explanation)
{
  g_autofree char *low = format_amount (explanation, explanation->explained.low);
  g_autofree char *high = format_amount (explanation, explanation->explained.high);

  g_string_append_c (text, ' ');
  g_string_append_printf (text,
                          assay_difference_is_within_noise (&explanation->explained)
                              ? _ ("That is within noise: the 95 %% interval is %s to %s.")
                              : _ ("The 95 %% interval is %s to %s."),
                          low, high);
}

static char *
describe_profiles (const AssayExplanation *explanation)
{
  double delta = explanation->explained.b - explanation->explained.a;
  /* Below this the sums differ by their rounding alone. */
  gboolean is_same = fabs (delta) <= 1e-12 * fabs (explanation->explained.a);
  g_autofree char *speed = describe_speed (&explanation->measured);
  g_autofree char *amount = format_amount (explanation, fabs (delta));
  g_autofree char *where = is_same ? NULL : describe_where (explanation, delta);
  const char *ideal = explanation->is_weak ? _ ("ideal weak scaling") : _ ("ideal strong scaling");
  GString *text = g_string_new (NULL);

  if (assay_explanation_is_of_scaling (explanation))
    {
      g_string_printf (text,
                       assay_ngettext ("B is %s, on %'u thread against %'u.",
                                       "B is %s, on %'u threads against %'u.",
                                       explanation->n_threads[1]),
                       speed, explanation->n_threads[1], explanation->n_threads[0]);
      g_string_append_c (text, ' ');
      if (is_same)
        g_string_append_printf (text, _ ("That is %s."), ideal);
      else
        g_string_append_printf (
            text, delta > 0 ? _ ("Against %s it loses %s, %s.") : _ ("Against %s it gains %s, %s."),
            ideal, amount, where);
    }
  else if (is_same)
    {
      g_string_assign (text, _ ("B takes the same time as A."));
    }
  else
    {
      g_string_printf (text, delta < 0 ? _ ("B is %s: %s less, %s.") : _ ("B is %s: %s more, %s."),
                       speed, amount, where);
    }

  if (assay_runs_are_repeated (explanation->runs))
    add_confidence (text, explanation);
  return g_string_free (text, FALSE);
}

static char *
describe_damage (const GError *damage)
{
  g_autofree char *printable = assay_text_printable (damage->message);

  return g_strconcat (printable, ".", NULL);
}

char *
assay_explanation_describe (const AssayExplanation *explanation)
{
  g_autoptr (GError) damage = NULL;

  if (!assay_views_check_whole (explanation->sides[0], explanation->sides[1], &damage))
    return describe_damage (damage);
  return explanation->phases != NULL ? assay_explanation_describe_traces (explanation)
                                     : describe_profiles (explanation);
}
