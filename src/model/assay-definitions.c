#include "assay-definitions.h"

/* The L3 weight is no typo: the four are shares of one chip, and add up to 1. */
const AssayPowerModel assay_default_power_model = { { 97.66, 122, 0.0459, 0.0017, 0.0171, 0.935 } };

const char *
assay_coefficient_get_name (AssayCoefficient coefficient)
{
  static const char *const names[ASSAY_N_COEFFICIENTS] = {
    "MODEL_IDLE_WATTS", "MODEL_ACTIVE_WATTS", "MODEL_INSTRUCTIONS",
    "MODEL_L1",         "MODEL_L2",           "MODEL_L3"
  };

  return names[coefficient];
}

static void
clear_formula (gpointer formula)
{
  g_free (((AssayUserFormula *) formula)->name);
  g_free (((AssayUserFormula *) formula)->text);
}

AssayDefinitions *
assay_definitions_new (const AssayDefinitions *original)
{
  AssayDefinitions *definitions = g_atomic_rc_box_new (AssayDefinitions);

  definitions->formulas = g_array_new (FALSE, FALSE, sizeof (AssayUserFormula));
  g_array_set_clear_func (definitions->formulas, clear_formula);
  definitions->unread_formulas = original != NULL ? g_strdup (original->unread_formulas) : NULL;
  definitions->power_model = original != NULL ? original->power_model : assay_default_power_model;
  for (guint i = 0; original != NULL && i < original->formulas->len; i++)
    {
      const AssayUserFormula *formula = &g_array_index (original->formulas, AssayUserFormula, i);

      assay_definitions_set (definitions, formula->name, formula->text);
    }
  return definitions;
}

AssayDefinitions *
assay_definitions_ref (AssayDefinitions *definitions)
{
  return g_atomic_rc_box_acquire (definitions);
}

static void
clear_definitions (gpointer definitions)
{
  g_array_unref (((AssayDefinitions *) definitions)->formulas);
  g_free (((AssayDefinitions *) definitions)->unread_formulas);
}

void
assay_definitions_unref (AssayDefinitions *definitions)
{
  g_atomic_rc_box_release_full (definitions, clear_definitions);
}

static guint
find_position (const AssayDefinitions *definitions, const char *name)
{
  guint position = 0;

  while (position < definitions->formulas->len
         && g_ascii_strcasecmp (
                g_array_index (definitions->formulas, AssayUserFormula, position).name, name)
                != 0)
    position++;
  return position;
}

const AssayUserFormula *
assay_definitions_find (const AssayDefinitions *definitions, const char *name)
{
  guint position = find_position (definitions, name);

  return position < definitions->formulas->len
             ? &g_array_index (definitions->formulas, AssayUserFormula, position)
             : NULL;
}

void
assay_definitions_set (AssayDefinitions *definitions, const char *name, const char *text)
{
  guint position = find_position (definitions, name), n_before = definitions->formulas->len;

  if (text != NULL)
    g_array_insert_vals (definitions->formulas, MIN (position + 1, n_before),
                         &(AssayUserFormula){ g_strdup (name), g_strdup (text) }, 1);
  if (position < n_before)
    g_array_remove_index (definitions->formulas, position);
}
