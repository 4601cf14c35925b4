#include "assay-scope.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-papi-catalogue.h"
#include "assay-text.h"

/* Longer names are not compared for a suggestion. */
#define MAX_SUGGESTED_LENGTH 200
#define MAX_LISTED_INPUTS 12

static const AssayName *
name_at (const AssayScope *scope, guint index)
{
  return &g_array_index (scope->names, AssayName, index);
}

static gboolean
is_the_trials (const AssayName *name)
{
  return name->kind == ASSAY_NAME_INPUT || name->kind == ASSAY_NAME_NEEDS_SPEED;
}

AssayScope *
assay_scope_new (AssayView *view)
{
  const AssayDefinitions *definitions = assay_view_get_definitions (view);
  AssayScope scope = { g_object_ref (view), g_array_new (FALSE, FALSE, sizeof (AssayName)),
                       g_hash_table_new (g_str_hash, g_str_equal),
                       g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref) };

  for (guint i = 0; i < definitions->formulas->len; i++)
    {
      const AssayUserFormula *formula = &g_array_index (definitions->formulas, AssayUserFormula, i);

      g_array_append_vals (
          scope.names,
          &(AssayName){ formula->name, ASSAY_NAME_USER_FORMULA, .formula = formula->text }, 1);
    }
  for (const AssayPreset *preset = assay_get_presets (); preset->name != NULL; preset++)
    {
      g_array_append_vals (scope.names,
                           &(AssayName){ preset->name, ASSAY_NAME_PRESET, .preset = preset }, 1);
      if (preset->title != NULL)
        g_array_append_vals (scope.names,
                             &(AssayName){ preset->title, ASSAY_NAME_PRESET, .preset = preset }, 1);
    }
  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    {
      gboolean is_power = i == ASSAY_MODEL_IDLE_WATTS || i == ASSAY_MODEL_ACTIVE_WATTS;

      g_array_append_vals (
          scope.names,
          &(AssayName){ assay_coefficient_get_name (i), ASSAY_NAME_COEFFICIENT,
                        .factor = definitions->power_model.coefficients[i],
                        .dimension = is_power ? assay_dimension_of_unit (ASSAY_UNIT_WATTS, NULL)
                                              : assay_dimension_of_constant (1) },
          1);
    }
  return g_memdup2 (&scope, sizeof scope);
}

void
assay_scope_free (AssayScope *scope)
{
  g_object_unref (scope->view);
  g_array_unref (scope->names);
  g_hash_table_unref (scope->positions);
  g_ptr_array_unref (scope->series);
  g_free (scope);
}

void
assay_scope_add_input (AssayScope *scope, const char *name, guint input, double factor,
                       AssayDimension dimension)
{
  guint position = g_hash_table_size (scope->positions);

  if (g_hash_table_contains (scope->positions, name))
    return;
  g_hash_table_insert (scope->positions, (gpointer) name, GUINT_TO_POINTER (position));
  g_array_insert_vals (scope->names, position,
                       &(AssayName){ name, factor != 0 ? ASSAY_NAME_INPUT : ASSAY_NAME_NEEDS_SPEED,
                                     input, factor, dimension },
                       1);
}

void
assay_scope_add_cache_levels (AssayScope *scope)
{
  const GArray *metadata = assay_trial_get_metadata (assay_view_get_trial (scope->view));

  for (guint i = 0, n = g_hash_table_size (scope->positions); i < n; i++)
    {
      AssayName name = *name_at (scope, i);
      const char *level = assay_counter_get_cache_level (name.name, metadata);

      if (level != NULL)
        assay_scope_add_input (scope, level, name.input, name.factor, name.dimension);
    }
}

static const AssayName *
find_among (const AssayScope *scope, gboolean the_trials, const char *wanted,
            gboolean *is_ambiguous)
{
  const AssayName *in_other_case = NULL;

  for (guint i = 0; i < scope->names->len; i++)
    {
      const AssayName *name = name_at (scope, i);

      if (is_the_trials (name) != the_trials || g_ascii_strcasecmp (name->name, wanted) != 0)
        continue;
      if (g_str_equal (name->name, wanted))
        {
          *is_ambiguous = FALSE;
          return name;
        }
      /* Two spellings of one input are not ambiguous. */
      *is_ambiguous |=
          in_other_case != NULL && (!the_trials || name->input != in_other_case->input);
      if (in_other_case == NULL)
        in_other_case = name;
    }
  return *is_ambiguous ? NULL : in_other_case;
}

const AssayName *
assay_scope_look_up (const AssayScope *scope, const char *name, gboolean *is_ambiguous)
{
  const char *usual = assay_counter_get_usual_name (name);
  const AssayName *found;
  gpointer position;

  *is_ambiguous = FALSE;
  if (g_hash_table_lookup_extended (scope->positions, name, NULL, &position))
    return name_at (scope, GPOINTER_TO_UINT (position));
  found = find_among (scope, TRUE, name, is_ambiguous);
  if (found == NULL && !*is_ambiguous)
    found = find_among (scope, FALSE, name, is_ambiguous);
  for (guint i = 0; found == NULL && !*is_ambiguous && is_the_trials (name_at (scope, i)); i++)
    if (g_ascii_strcasecmp (assay_counter_get_usual_name (name_at (scope, i)->name), usual) == 0)
      found = name_at (scope, i);
  return found;
}

gsize
assay_scope_match (const AssayScope *scope, const char *text)
{
  gsize longest = 0;

  for (guint i = 0; i < scope->names->len; i++)
    {
      gsize length = strlen (name_at (scope, i)->name);

      if (length > longest && g_ascii_strncasecmp (name_at (scope, i)->name, text, length) == 0
          && !g_ascii_isalnum (text[length]) && text[length] != '_')
        longest = length;
    }
  return longest;
}

/* Levenshtein's distance, without regard to letter case. */
static guint
count_edits (const char *from, const char *to)
{
  guint row[MAX_SUGGESTED_LENGTH + 1] = { 0 }, length = strlen (to);

  for (guint j = 0; j <= length; j++)
    row[j] = j;
  for (guint i = 0; from[i] != '\0'; i++)
    {
      guint diagonal = row[0]++;

      for (guint j = 1; j <= length; j++)
        {
          guint replaced = diagonal + (g_ascii_tolower (from[i]) != g_ascii_tolower (to[j - 1]));

          diagonal = row[j];
          row[j] = MIN (replaced, MIN (row[j], row[j - 1]) + 1);
        }
    }
  return row[length];
}

/* A slip of the hand, or the name of an input without its start or end. */
static const char *
find_nearest (const AssayScope *scope, const char *wanted)
{
  g_autofree char *folded = assay_text_fold (wanted);
  gsize length = strlen (wanted);
  const char *nearest = NULL;
  guint fewest = G_MAXUINT;

  for (guint i = 0; length <= MAX_SUGGESTED_LENGTH && i < scope->names->len; i++)
    {
      const char *name = name_at (scope, i)->name;
      guint edits = count_edits (name, wanted);

      if (edits < fewest
          && (edits <= MIN ((length + 2) / 3, 3)
              || (length >= 3 && is_the_trials (name_at (scope, i))
                  && assay_text_contains (name, folded))))
        {
          nearest = name;
          fewest = edits;
        }
    }
  return nearest;
}

char *
assay_scope_advise (const AssayScope *scope, const char *name)
{
  /* A real counter that the trial lacks is no slip of the hand. */
  const char *nearest = assay_counter_describe (name) == NULL ? find_nearest (scope, name) : NULL;
  g_autoptr (GString) inputs = g_string_new (NULL);

  if (nearest != NULL)
    {
      g_autofree char *quoted = assay_quote_name (nearest);

      return g_strdup_printf (_ ("Did you mean %s?"), quoted);
    }
  for (guint i = 0; is_the_trials (name_at (scope, i)) && i <= MAX_LISTED_INPUTS; i++)
    g_string_append_printf (inputs, "%s%s", i > 0 ? ", " : "",
                            i < MAX_LISTED_INPUTS ? name_at (scope, i)->name : "…");
  return g_strdup_printf (_ ("It has %s"), inputs->str);
}

char *
assay_quote_name (const char *name)
{
  GString *quoted = g_string_new (name);

  if (g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*$", name, G_REGEX_DOLLAR_ENDONLY, 0))
    return g_string_free (quoted, FALSE);
  g_string_replace (quoted, "\"", "\"\"", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '"'), '"'), FALSE);
}
