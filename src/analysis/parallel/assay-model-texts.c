#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-models.h"
#include "assay-text.h"
#include "assay-wording.h"

/* In times the largest size. */
#define FAR_REACH 10

static const char *
name_variable (const AssayModels *models)
{
  return models->parameter != NULL ? "x" : "p";
}

static void
append_amount (GString *text, const AssayModels *models, double value, gboolean is_for_people)
{
  char exact[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *rounded = assay_unit_format_in_sentence (models->measured->unit, value);

  g_string_append (text,
                   is_for_people ? rounded : g_ascii_formatd (exact, sizeof exact, "%.12g", value));
}

static void
append_term (GString *text, const AssayNormalForm *form, const char *variable,
             gboolean is_for_people)
{
  static const char *const powers[][4] = { { "", "", "^2", "^3" }, { "", "", "²", "³" } };
  const char *times = is_for_people ? " · " : " * ";

  if (form->denominator > 1)
    g_string_append_printf (text, "%s%s^(%u/%u)", times, variable, form->numerator,
                            form->denominator);
  else if (form->numerator > 0)
    g_string_append_printf (text, "%s%s%s", times, variable,
                            powers[is_for_people][form->numerator]);
  if (form->logarithms > 0)
    g_string_append_printf (text, is_for_people ? "%slog₂(%s)%s" : "%slog2(%s)%s", times, variable,
                            powers[is_for_people][form->logarithms]);
}

/* For programs it is in ASCII, and in the unit of the table's numbers. */
static char *
spell (const AssayModels *models, const AssayNormalForm *form, gboolean is_for_people)
{
  gboolean has_term = form->coefficient != 0;
  GString *text = g_string_new (models->is_strong && has_term ? "(" : "");
  const char *minus = is_for_people ? " − " : " - ";
  /* A spreadsheet would take a leading minus for the start of its own formula. */
  gboolean ends_in_constant = has_term && form->constant < 0;

  if (!ends_in_constant)
    append_amount (text, models, form->constant, is_for_people);
  if (has_term && !ends_in_constant)
    g_string_append (text, form->coefficient > 0 ? " + " : minus);
  if (has_term)
    {
      append_amount (text, models, ends_in_constant ? form->coefficient : fabs (form->coefficient),
                     is_for_people);
      append_term (text, form, name_variable (models), is_for_people);
    }
  if (ends_in_constant)
    append_amount (g_string_append (text, minus), models, -form->constant, is_for_people);
  if (models->is_strong)
    g_string_append_printf (text, "%s / %s", has_term ? ")" : "", name_variable (models));
  return g_string_free (text, FALSE);
}

char *
assay_models_spell (const AssayModels *models, const AssayModel *model)
{
  return spell (models, &model->form, TRUE);
}

char *
assay_models_name_size (const AssayModels *models, double size)
{
  if (models->parameter == NULL && size == round (size) && size <= G_MAXUINT)
    return assay_format_threads ((guint) size, models->measured->is_of_ranks);
  return assay_text_format (
      "%s = %'.10g", models->parameter != NULL ? models->parameter : name_variable (models), size);
}

char *
assay_model_format_error (const AssayModel *model)
{
  g_autofree char *amount =
      assay_unit_format_in_sentence (ASSAY_UNIT_PERCENT, 100 * fabs (model->error));

  if (!isfinite (model->error) || !g_ascii_isdigit (*amount))
    return g_steal_pointer (&amount);
  return g_strconcat (model->error < 0 ? "-" : "+", amount, NULL);
}

static void
append_prediction (GString *text, const AssayModels *models)
{
  const AssayModel *run = assay_models_get (models, 0);
  const AssayMeasuredRuns *measured = models->measured;
  g_autofree char *target = assay_models_name_size (models, models->target);
  g_autofree char *amount = assay_unit_format_in_sentence (measured->unit, run->prediction);

  if (!assay_model_is_reliable (run))
    g_string_append_printf (text, _ ("These runs give no reliable prediction for %s."), target);
  else if (measured->unit == ASSAY_UNIT_MICROSECONDS)
    g_string_append_printf (text, _ ("At %s the run would take about %s."), target, amount);
  else
    g_string_append_printf (text, _ ("At %s the run would have about %s of %s."), target, amount,
                            measured->quantity);
}

static void
append_reach (GString *text, const AssayModels *models)
{
  double reach = models->target / assay_models_get_largest_size (models);
  g_autofree char *times = reach > FAR_REACH
                               ? assay_unit_format_in_sentence (ASSAY_UNIT_COUNT, round (reach))
                               : g_strdup_printf ("%.1f", reach);

  if (reach >= 1.05)
    assay_text_add_sentence (text, _ ("The prediction is for %s times that size."), times);
  if (reach > FAR_REACH || models->target < assay_models_get_size (models, 0))
    assay_text_add_sentence (text, "%s", _ ("The test says little about a size so far from that."));
}

static void
append_test (GString *text, const AssayModels *models)
{
  const AssayModel *run = assay_models_get (models, 0);
  g_autofree char *largest =
      assay_models_name_size (models, assay_models_get_largest_size (models));
  g_autofree char *error = assay_model_format_error (run);
  g_autofree char *formula = assay_models_spell (models, run);

  if (assay_model_is_reliable (run))
    g_string_append_printf (text,
                            models->measured->unit == ASSAY_UNIT_MICROSECONDS
                                ? _ ("The run time goes about as %s.")
                                : _ ("That amount goes about as %s."),
                            formula);
  else if (!(run->prediction > 0))
    g_string_append (text, _ ("The model falls to 0 or below there."));
  assay_text_add_sentence (
      text,
      _ ("As a test, the run at %s was predicted from the smaller ones, with an "
         "error of %s."),
      largest, error);
  if (assay_model_is_reliable (run))
    append_reach (text, models);
  if (assay_normal_form_is_steepest (&run->form))
    assay_text_add_sentence (
        text, "%s",
        models->parameter != NULL
            ? _ ("No steeper growth is tried, so it may be steeper. Another measure of the size, "
                 "such as the number of elements, may fit better.")
            : _ ("No steeper growth is tried, so it may be steeper."));
}

/* Each model stands alone, so a function's can rise above the run's. */
static void
append_dominant (GString *text, const AssayModels *models)
{
  const AssayModel *run = assay_models_get (models, 0), *model = assay_models_get (models, 1);
  g_autofree char *label = assay_text_printable (model->label);
  g_autofree char *error = assay_model_format_error (model);
  g_autofree char *amount =
      assay_unit_format_in_sentence (models->measured->unit, model->prediction);
  g_autofree char *target = assay_models_name_size (models, models->target);

  if (!assay_model_is_reliable (model))
    g_string_append_printf (text,
                            _ ("At %s the model of %s is the highest of any function, but it is "
                               "unreliable: its error in the test is %s."),
                            target, label, error);
  else if (assay_model_is_reliable (run) && model->prediction > run->prediction)
    g_string_append_printf (text,
                            _ ("At %s the model of %s is the highest of any function, and even "
                               "above that of the run, so one of the two is off."),
                            target, label);
  else
    g_string_append_printf (text,
                            _ ("At %s the largest function would be %s, with about %s. Its error "
                               "in the test is %s."),
                            target, label, amount, error);
}

char *
assay_models_describe (const AssayModels *models)
{
  GString *text = g_string_new (NULL);

  append_prediction (text, models);
  append_test (g_string_append_c (text, '\n'), models);
  if (models->models->len > 1 && assay_models_get (models, 1)->prediction > 0)
    append_dominant (g_string_append_c (text, '\n'), models);
  return g_string_free (text, FALSE);
}

static void
add_size_column (AssayTable *table, const AssayModels *models, const char *id, double size)
{
  g_autofree char *title = assay_text_format (_ ("At %'.10g"), size);

  assay_table_add_number_column (table, id, title, models->measured->unit, 0);
}

AssayTable *
assay_models_to_table (const AssayModels *models, guint limit)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  add_size_column (table, models, "measured", assay_models_get_largest_size (models));
  add_size_column (table, models, "prediction", models->target);
  assay_table_add_number_column (table, "holdout_error", _ ("Test Error"), ASSAY_UNIT_PLAIN,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "holdout_percent", _ ("Test Error"), ASSAY_UNIT_PERCENT,
                                 ASSAY_COLUMN_SIGNED);
  assay_table_add_number_column (table, "reliable", _ ("Reliable"), ASSAY_UNIT_PLAIN,
                                 ASSAY_COLUMN_YES_OR_NO | ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "verdict", _ ("Model"), 0);
  assay_table_add_text_column (table, "formula", _ ("Formula"), 0);
  for (guint i = 0; i < models->models->len && (limit == 0 || i <= limit); i++)
    {
      const AssayModel *model = assay_models_get (models, i);
      const char *verdict = assay_model_is_reliable (model) ? N_ ("reliable") : N_ ("unreliable");
      g_autofree char *exact = spell (models, &model->form, FALSE);
      g_autofree char *rounded = assay_models_spell (models, model);

      assay_table_add_row (table, i);
      assay_table_put_labelled (table, model->name, model->label);
      assay_table_put_number (table, model->largest);
      assay_table_put_number (table, model->prediction > 0 ? model->prediction : NAN);
      assay_table_put_number (table, model->error);
      /* Too small an error has no sign worth showing. */
      assay_table_put_number (table, fabs (model->error) < 0.0005 ? 0 : 100 * model->error);
      assay_table_put_number (table, assay_model_is_reliable (model));
      assay_table_put_labelled (table, verdict, _ (verdict));
      assay_table_put_labelled (table, exact, rounded);
    }
  return table;
}
