#include "assay-derivation.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-formula-tokens.h"
#include "assay-papi-catalogue.h"
#include "assay-ranking.h"
#include "assay-series-formulas.h"

#define MAX_NAME_LENGTH 64
#define N_PREVIEWED_EVENTS 10

static const char *
describe_input (const AssayScope *scope, const AssayName *name)
{
  if (name->input < scope->series->len)
    return assay_series_get_info (scope->series->pdata[name->input])->title;
  if (g_str_equal (name->name, ASSAY_NAME_CALLS))
    return _ ("How often the event was called");
  if (g_str_equal (name->name, ASSAY_NAME_SUBROUTINES))
    return _ ("How many calls it made");
  if (assay_dimension_get_unit (&name->dimension) == ASSAY_UNIT_MICROSECONDS)
    return scope->series->len > 0 ? _ ("The length of a sample, in microseconds")
                                  : _ ("Time in microseconds");
  return assay_counter_describe (name->name);
}

AssayTable *
assay_list_formula_inputs (AssayView *view)
{
  g_autoptr (AssayScope) scope = assay_view_make_scope (view);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  const AssayName *previous = NULL;

  assay_table_add_text_column (table, "name", _ ("Metric"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "description", _ ("Description"), 0);
  for (guint i = 0; i < scope->names->len; i++)
    {
      const AssayName *name = &g_array_index (scope->names, AssayName, i);

      /* A series has two names, of which the first holds in other traces too. */
      if (name->kind != ASSAY_NAME_INPUT
          || (scope->series->len > 0 && previous != NULL && previous->input == name->input))
        continue;
      previous = name;
      assay_table_add_row (table, i);
      assay_table_put_text (table, name->name);
      assay_table_put_text (table, describe_input (scope, name));
    }
  return table;
}

static char *
find_problem (const AssayScope *scope, const AssayName *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *missing = NULL;
  AssayProgram *program = assay_formula_compile_name (scope, name, &missing, &error);

  g_clear_pointer (&program, assay_program_free);
  if (error == NULL)
    return NULL;
  return missing != NULL ? g_strdup_printf (_ ("Needs %s"), missing) : g_strdup (error->message);
}

AssayTable *
assay_list_formulas (AssayView *view)
{
  g_autoptr (AssayScope) scope = assay_view_make_scope (view);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "name", _ ("Name"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "origin", _ ("Origin"), 0);
  assay_table_add_text_column (table, "problem", _ ("Problem"), 0);
  assay_table_add_text_column (table, "description", _ ("Description"), 0);
  assay_table_add_text_column (table, "formula", _ ("Formula"), 0);
  for (guint i = 0; i < scope->names->len && !assay_is_cancelled (); i++)
    {
      const AssayName *name = &g_array_index (scope->names, AssayName, i);
      const AssayPreset *preset = name->preset;
      g_autofree char *problem = NULL;
      const AssayName *meant;

      if (name->kind != ASSAY_NAME_USER_FORMULA && (preset == NULL || name->name != preset->name))
        continue;
      /* A trace has running MIPS of its own, which is what the preset's name then gives. */
      meant = assay_scope_find (scope, name->name);
      problem = find_problem (scope, meant != NULL ? meant : name);
      assay_table_add_row (table, i);
      assay_table_put_text (table, name->name);
      assay_table_put_labelled (table, preset != NULL ? "preset" : "user",
                                preset != NULL ? _ ("preset") : _ ("yours"));
      assay_table_put_text (table, problem);
      assay_table_put_text (table, preset != NULL ? preset->description : NULL);
      if (preset != NULL && meant != NULL && meant != name)
        assay_table_put_text (table, meant->name);
      else
        assay_table_put_text (table, preset != NULL ? assay_preset_choose_formula (preset, scope)
                                                    : name->formula);
    }
  return table;
}

gboolean
assay_check_formula_name (AssayView *view, const char *name, GError **error)
{
  static const char *const reserved[] = { "time", "calls", "subroutines", "min", "max",
                                          "abs",  "sqrt",  "log",         NULL };
  g_autoptr (AssayScope) scope = assay_view_make_scope (view);
  g_autofree char *lower_case = g_ascii_strdown (name, -1);
  gboolean is_ambiguous;
  const AssayName *taken = assay_scope_look_up (scope, name, &is_ambiguous);

  if (*name == '\0')
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("Give the formula a name"));
  /* Otherwise a name could be mistaken for a formula. */
  if (!g_regex_match_simple ("^\\p{L}[\\p{L}\\p{N}_ ]*(?<! )$", name, G_REGEX_DOLLAR_ENDONLY, 0)
      || g_utf8_strlen (name, -1) > MAX_NAME_LENGTH)
    return assay_fail (
        error, ASSAY_ERROR_INVALID_VALUE,
        _ ("A name starts with a letter, and has up to %d letters, digits, spaces and underscores"),
        MAX_NAME_LENGTH);
  if (assay_find_preset (name) != NULL)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("%s is a preset. Give your formula another name"), name);
  if (is_ambiguous || g_strv_contains (reserved, lower_case)
      || (taken != NULL && taken->kind != ASSAY_NAME_USER_FORMULA))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("%s already means something in formulas. Choose another name"), name);
  return TRUE;
}

AssayProgram *
assay_check_formula (AssayView *view, const char *name, const char *text, AssayFormulaFault *fault,
                     GError **error)
{
  g_autoptr (AssayDefinitions) definitions =
      assay_definitions_new (assay_view_get_definitions (view));
  g_autoptr (AssayView) as_if_saved = NULL;
  g_autoptr (AssayScope) scope = NULL;

  if (assay_check_formula_name (view, name, NULL))
    assay_definitions_set (definitions, name, text);
  as_if_saved = assay_view_with_definitions (view, definitions);
  scope = assay_view_make_scope (as_if_saved);
  return assay_formula_compile (scope, text, fault, error);
}

static AssayTable *
preview_series (AssayView *view, const char *text, GError **error)
{
  g_autoptr (AssaySeries) series = assay_series_derive (view, text, NULL, error);
  AssaySeriesSummary summary;
  AssayTable *table;
  double from, to;

  if (series == NULL)
    return NULL;
  table = assay_table_new (ASSAY_KEY_NONE);
  assay_table_add_text_column (table, "over", _ ("Over"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "mean", _ ("Mean"), assay_series_get_info (series)->unit,
                                 0);
  assay_table_add_number_column (table, "min", _ ("Min"), assay_series_get_info (series)->unit, 0);
  assay_table_add_number_column (table, "max", _ ("Max"), assay_series_get_info (series)->unit, 0);

  assay_table_add_row (table, 0);
  assay_table_put_text (table, assay_view_get_time_range (view, &from, &to)
                                   ? _ ("The selected range")
                                   : _ ("The whole trace"));
  summary = assay_series_summarise_time (series, from, to);
  assay_table_put_number (table, summary.mean);
  assay_table_put_number (table, summary.min);
  assay_table_put_number (table, summary.max);
  return table;
}

static AssayTable *
preview_events (AssayView *view, const char *text, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayRanking) by_time = assay_ranking_new (view, &(AssayQuery){ 0 }, error);
  g_autoptr (AssayRanking) derived =
      by_time != NULL ? assay_ranking_new (
          view, &(AssayQuery){ .metric = (char *) text, .kind = by_time->query.kind }, error)
                      : NULL;
  AssayTable *table;

  if (derived == NULL)
    return NULL;
  table = assay_table_new (ASSAY_KEY_EVENT);
  assay_table_add_text_column (table, "event", _ ("Largest Events"), ASSAY_COLUMN_HEADING);
  assay_measure_add_column (table, ASSAY_MEASURE_EXCLUSIVE, derived->metric, TRUE);
  assay_measure_add_column (table, ASSAY_MEASURE_INCLUSIVE, derived->metric, FALSE);
  for (guint row = 0; row < MIN (by_time->events->len, N_PREVIEWED_EVENTS); row++)
    {
      guint event = g_array_index (by_time->events, guint, row);

      assay_table_add_row (table, event);
      assay_table_put_event (table, profile, event);
      assay_table_put_number (table, derived->figures[event].value[ASSAY_MEASURE_EXCLUSIVE]);
      assay_table_put_number (table, derived->figures[event].value[ASSAY_MEASURE_INCLUSIVE]);
    }
  return table;
}

AssayTable *
assay_preview_formula (AssayView *view, const char *text, GError **error)
{
  return assay_view_get_profile (view, NULL) != NULL ? preview_events (view, text, error)
                                                     : preview_series (view, text, error);
}

/* NULL if the text does not have the name. */
static char *
replace_name (const AssayScope *scope, const char *text, const char *old_name, const char *new_name)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) result = g_string_new (NULL);
  g_autofree char *quoted = assay_quote_name (new_name);
  AssayToken token = { .end = text, .name = name };
  const char *copied_up_to = text;

  for (assay_token_advance (&token, scope); token.kind != ASSAY_TOKEN_END;
       assay_token_advance (&token, scope))
    if (token.kind == ASSAY_TOKEN_NAME && g_ascii_strcasecmp (name->str, old_name) == 0)
      {
        g_string_append (g_string_append_len (result, copied_up_to, token.start - copied_up_to),
                         quoted);
        copied_up_to = token.end;
      }
  return copied_up_to > text ? g_strconcat (result->str, copied_up_to, NULL) : NULL;
}

AssayDefinitions *
assay_rename_in_formulas (AssayView *view, const char *old_name, const char *new_name)
{
  const GArray *formulas = assay_view_get_definitions (view)->formulas;
  g_autoptr (AssayScope) scope = assay_view_make_scope (view);
  AssayDefinitions *users = assay_definitions_new (NULL);

  for (guint i = 0; i < formulas->len; i++)
    {
      const AssayUserFormula *formula = &g_array_index (formulas, AssayUserFormula, i);
      g_autofree char *text = replace_name (scope, formula->text, old_name, new_name);

      if (text != NULL && g_ascii_strcasecmp (formula->name, old_name) != 0)
        assay_definitions_set (users, formula->name, text);
    }
  return users;
}
