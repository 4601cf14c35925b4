#include <glib/gi18n-lib.h>

#include "assay-scaling.h"
#include "assay-text.h"
#include "assay-wording.h"

static const AssayScalingPoint *
get_last (const AssayScaling *scaling)
{
  return assay_scaling_get_point (scaling, scaling->points->len - 1);
}

static char *
count_threads (const AssayScaling *scaling, guint point)
{
  return assay_format_threads (assay_scaling_get_point (scaling, point)->n_threads,
                               scaling->measured->is_of_ranks);
}

char *
assay_scaling_name_baseline (const AssayScaling *scaling)
{
  g_autofree char *size = count_threads (scaling, 0);

  /* Translators: %s is such as “4 ranks”. */
  return g_strdup_printf (
      scaling->is_weak ? _ ("Weak scaling from %s") : _ ("Strong scaling from %s"), size);
}

/* As far as two decimals show. */
static gboolean
falls (double from, double to)
{
  return round (100 * to) < round (100 * from);
}

/* What follows “The largest loss is to”; NULL for a summary. */
static char *
name_loss (const AssayScaling *scaling, const AssayScalingCause *cause)
{
  const AssayEfficiencies *first = &assay_scaling_get_point (scaling, 0)->pop;
  const AssayScalingPoint *point = assay_scaling_get_point (scaling, cause->point);
  double growth = 1 / assay_scaling_point_get_computation (point);

  /* What was poor from the start loses time without getting worse. */
  if (cause->loss == ASSAY_LOSS_TO_BALANCE && !falls (first->load_balance, point->pop.load_balance))
    return g_strdup_printf (_ ("uneven work: the load balance is %.2f"), point->pop.load_balance);
  if (cause->loss == ASSAY_LOSS_TO_COMMUNICATION
      && !falls (fmin (first->communication, 1), point->pop.communication))
    return g_strdup_printf (_ ("waiting: the communication efficiency is %.2f"),
                            point->pop.communication);
  if (cause->loss == ASSAY_LOSS_TO_BALANCE)
    return g_strdup_printf (_ ("uneven work: the load balance falls from %.2f to %.2f"),
                            first->load_balance, point->pop.load_balance);
  if (cause->loss == ASSAY_LOSS_TO_COMMUNICATION)
    return g_strdup_printf (_ ("waiting: the communication efficiency falls from %.2f to %.2f"),
                            fmin (first->communication, 1), point->pop.communication);
  if (isnan (growth))
    return NULL;
  if (scaling->measured->is_of_ranks)
    return g_strdup_printf (
        scaling->is_weak ? _ ("more computation: each rank needs %.2f times as much")
                         : _ ("more computation: the ranks together need %.2f times as much"),
        growth);
  return g_strdup_printf (
      scaling->is_weak ? _ ("more computation: each thread needs %.2f times as much")
                       : _ ("more computation: the threads together need %.2f times as much"),
      growth);
}

static void
append_culprits (GString *text, const AssayScaling *scaling, const AssayScalingCause *cause)
{
  if (*cause->culprits != '\0')
    assay_text_add_sentence (text,
                             cause->loss != ASSAY_LOSS_TO_BALANCE
                                 ? _ ("Furthest above the ideal: %s.")
                             : scaling->measured->is_of_ranks
                                 ? _ ("The busiest rank lies furthest above the mean in %s.")
                                 : _ ("The busiest thread lies furthest above the mean in %s."),
                             cause->culprits);
}

static void
append_chief_cause (GString *text, const AssayScaling *scaling)
{
  g_autofree char *loss = name_loss (scaling, &scaling->chief_cause);

  if (loss != NULL)
    /* Translators: %s is such as “waiting: the communication efficiency falls from 0.9 to 0.5”. */
    assay_text_add_sentence (text,
                             scaling->step_label != NULL
                                 ? _ ("Per step, the largest loss is to %s.")
                                 : _ ("The largest loss is to %s."),
                             loss);
  append_culprits (text, scaling, &scaling->chief_cause);
}

/* The first and the last point can have as many, and others between them not. */
static void
append_steps (GString *text, const AssayScaling *scaling)
{
  const AssayScalingPoint *first = assay_scaling_get_point (scaling, 0),
                          *other = get_last (scaling);
  g_autofree char *label = assay_text_printable (scaling->step_label);
  g_autofree char *size = count_threads (scaling, 0);
  double fewest = INFINITY, most = 0;

  for (guint i = 0; i < scaling->points->len; i++)
    {
      fewest = fmin (fewest, assay_scaling_get_point (scaling, i)->steps);
      most = fmax (most, assay_scaling_get_point (scaling, i)->steps);
    }
  if (assay_scaling_point_loses_to_steps (other))
    assay_text_add_sentence (text, "%s", _ ("The largest loss is to more steps."));
  if (round (first->steps) != round (other->steps))
    assay_text_add_sentence (text,
                             _ ("The main loop makes %'.0f steps on %s and %'.0f on %'u, going by "
                                "the calls of %s."),
                             first->steps, size, other->steps, other->n_threads, label);
  else
    assay_text_add_sentence (
        text, _ ("The main loop makes from %'.0f to %'.0f steps, going by the calls of %s."),
        fewest, most, label);
  assay_text_add_sentence (text, _ ("Per step the efficiency is %.2f."), other->step_efficiency);
}

char *
assay_scaling_describe_loss (const AssayScaling *scaling)
{
  GString *text = g_string_new (NULL);

  if (scaling->step_label != NULL)
    append_steps (text, scaling);
  if (scaling->step_label == NULL || assay_scaling_point_has_loss (get_last (scaling)))
    append_chief_cause (text, scaling);
  return g_string_free (text, FALSE);
}

static void
append_result (GString *text, const AssayScaling *scaling)
{
  const AssayScalingPoint *last = get_last (scaling);
  g_autofree char *size = count_threads (scaling, scaling->points->len - 1);

  /* Translators: “From 2 to 16 ranks”. */
  assay_text_add_sentence (text,
                           scaling->is_weak
                               ? _ ("From %'u to %s the scaled speedup is %.1f of an ideal %g: an "
                                    "efficiency of %.2f.")
                               : _ ("From %'u to %s the speedup is %.1f of an ideal %g: an "
                                    "efficiency of %.2f."),
                           assay_scaling_get_point (scaling, 0)->n_threads, size, last->speedup,
                           round (last->ideal * 10) / 10, last->efficiency);
  if (isfinite (last->efficiency_high))
    assay_text_add_sentence (text, _ ("By the repeats, its 95 %% interval is %.2f to %.2f."),
                             last->efficiency_low, last->efficiency_high);
  if (!scaling->is_weak && last->speedup < 1)
    assay_text_add_sentence (
        text, "%s", _ ("If the problem grows with the size of the run, choose weak scaling."));
}

static void
append_first_break (GString *text, const AssayScaling *scaling)
{
  const AssayScalingCause *cause = &scaling->first_break;
  g_autofree char *size = count_threads (scaling, cause->point);
  g_autofree char *loss = name_loss (scaling, cause);

  if (cause->point == scaling->chief_cause.point)
    {
      g_autofree char *before = count_threads (scaling, cause->point - 1);

      assay_text_add_sentence (text, _ ("Up to %s, no factor breaks."), before);
      return;
    }
  if (loss != NULL)
    assay_text_add_sentence (text, _ ("Scaling first breaks at %s, through %s."), size, loss);
  else
    assay_text_add_sentence (text, _ ("Scaling first breaks at %s."), size);
  append_culprits (text, scaling, cause);
}

static GString *
start_line (GString *text)
{
  return g_string_append (text, text->str[text->len - 1] != '\n' ? "\n" : "");
}

char *
assay_scaling_describe (const AssayScaling *scaling)
{
  GString *text = g_string_new (NULL);

  append_result (text, scaling);
  if (scaling->step_label != NULL)
    append_steps (start_line (text), scaling);
  if (assay_scaling_point_has_loss (get_last (scaling)))
    append_chief_cause (start_line (text), scaling);
  if (scaling->first_break.point > 0 && scaling->points->len > 2)
    append_first_break (start_line (text), scaling);
  return g_strchomp (g_string_free (text, FALSE));
}
