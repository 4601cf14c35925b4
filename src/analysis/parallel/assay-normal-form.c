#include "assay-normal-form.h"

#include <math.h>

/* A constant or a term below this share of the values is taken for none. */
#define NEGLIGIBLE 0.0005
#define NONE_LEFT_OUT G_MAXUINT

/* Of two that are equally good, the earlier wins. */
static const struct
{
  guint8 numerator, denominator, logarithms;
} terms[] = {
  { 0, 1, 1 }, { 0, 1, 2 }, { 1, 4, 0 }, { 1, 3, 0 }, { 1, 4, 1 },  { 1, 3, 1 }, { 1, 4, 2 },
  { 1, 3, 2 }, { 1, 2, 0 }, { 1, 2, 1 }, { 1, 2, 2 }, { 2, 3, 0 },  { 3, 4, 0 }, { 2, 3, 1 },
  { 3, 4, 1 }, { 4, 5, 0 }, { 2, 3, 2 }, { 3, 4, 2 }, { 1, 1, 0 },  { 1, 1, 1 }, { 1, 1, 2 },
  { 5, 4, 0 }, { 5, 4, 1 }, { 4, 3, 0 }, { 4, 3, 1 }, { 3, 2, 0 },  { 3, 2, 1 }, { 3, 2, 2 },
  { 5, 3, 0 }, { 7, 4, 0 }, { 2, 1, 0 }, { 2, 1, 1 }, { 2, 1, 2 },  { 9, 4, 0 }, { 7, 3, 0 },
  { 5, 2, 0 }, { 5, 2, 1 }, { 5, 2, 2 }, { 8, 3, 0 }, { 11, 4, 0 }, { 3, 1, 0 }, { 3, 1, 1 },
};

static double
evaluate_term (const AssayNormalForm *form, double x)
{
  return pow (x, (double) form->numerator / form->denominator) * pow (log2 (x), form->logarithms);
}

double
assay_normal_form_evaluate (const AssayNormalForm *form, double x)
{
  return form->constant + form->coefficient * evaluate_term (form, x);
}

gboolean
assay_normal_form_is_steepest (const AssayNormalForm *form)
{
  return form->coefficient > 0 && form->numerator == 3 * form->denominator && form->logarithms > 0;
}

/* Least squares about the means, since @g can be huge. */
static void
fit (AssayNormalForm *form, const double *g, const double *y, guint n_points, guint left_out)
{
  guint count = n_points - (left_out != NONE_LEFT_OUT);
  double mean_g = 0, mean_y = 0, products = 0, squares = 0;

  for (guint i = 0; i < n_points; i++)
    if (i != left_out)
      {
        mean_g += g[i];
        mean_y += y[i];
      }
  mean_g /= count;
  mean_y /= count;
  for (guint i = 0; i < n_points; i++)
    if (i != left_out)
      {
        products += (g[i] - mean_g) * (y[i] - mean_y);
        squares += (g[i] - mean_g) * (g[i] - mean_g);
      }
  form->coefficient = products / squares;
  form->constant = mean_y - form->coefficient * mean_g;
}

static double
measure_error (double predicted, double measured)
{
  return predicted == measured ? 0
                               : fabs (predicted - measured) / (fabs (predicted) + fabs (measured));
}

/* The sum of the errors with which each point is predicted from the others. */
static double
cross_validate (const double *g, const double *y, guint n_points)
{
  double sum = 0;

  for (guint left_out = 0; left_out < n_points; left_out++)
    {
      double least = INFINITY;
      AssayNormalForm form;

      fit (&form, g, y, n_points, left_out);
      for (guint i = 0; i < n_points; i++)
        if (i != left_out && y[i] < least)
          least = y[i];
      if (fabs (form.constant / (least != 0 ? least : 1)) < NEGLIGIBLE)
        form.constant = 0;
      sum += measure_error (form.constant + form.coefficient * g[left_out], y[left_out]);
    }
  return sum;
}

static gboolean
term_matters (double coefficient, const double *g, const double *y, guint n_points)
{
  for (guint i = 0; i < n_points && coefficient != 0; i++)
    if (y[i] == 0 || fabs (coefficient * g[i] / y[i]) >= NEGLIGIBLE)
      return TRUE;
  return FALSE;
}

AssayNormalForm
assay_normal_form_search (const double *x, const double *y, guint n_points)
{
  AssayNormalForm best = { .denominator = 1 };
  g_autofree double *g = g_new (double, n_points);
  gboolean is_level = TRUE, takes_logarithms = TRUE;
  double best_score = 0;

  for (guint i = 0; i < n_points; i++)
    {
      best.constant += y[i] / n_points;
      is_level &= y[i] == y[0];
      takes_logarithms &= x[i] >= 1;
    }
  for (guint i = 0; i < n_points; i++)
    best_score += measure_error (best.constant, y[i]);
  for (guint term = 0; term < G_N_ELEMENTS (terms) && !is_level; term++)
    {
      AssayNormalForm form = { 0, 0, terms[term].numerator, terms[term].denominator,
                               terms[term].logarithms };
      double score;

      if (form.logarithms > 0 && !takes_logarithms)
        continue;
      for (guint i = 0; i < n_points; i++)
        g[i] = evaluate_term (&form, x[i]);
      score = cross_validate (g, y, n_points);
      fit (&form, g, y, n_points, NONE_LEFT_OUT);
      if (score < best_score && term_matters (form.coefficient, g, y, n_points))
        {
          best = form;
          best_score = score;
        }
    }
  return best;
}
