#pragma once

#include <glib.h>

/* What the user has defined: formulas by name, and the power model. Immutable once shared. */

typedef enum
{
  ASSAY_MODEL_IDLE_WATTS,
  ASSAY_MODEL_ACTIVE_WATTS,
  /* The shares of the active power, for one of each in a cycle. */
  ASSAY_MODEL_INSTRUCTIONS,
  ASSAY_MODEL_L1,
  ASSAY_MODEL_L2,
  ASSAY_MODEL_L3,
  ASSAY_N_COEFFICIENTS,
} AssayCoefficient;

typedef struct
{
  double coefficients[ASSAY_N_COEFFICIENTS];
} AssayPowerModel;

typedef struct
{
  char *name, *text;
} AssayUserFormula;

typedef struct
{
  GArray *formulas; /* AssayUserFormula */
  /* Why the saved formulas are not among them; or NULL. */
  char *unread_formulas;
  AssayPowerModel power_model;
} AssayDefinitions;

/* The one of TAU's power scripts. */
extern const AssayPowerModel assay_default_power_model;

/* What formulas and the model's file call it: "MODEL_L1". */
const char *assay_coefficient_get_name (AssayCoefficient coefficient);

/* Without @original it has no formulas and the default model. */
AssayDefinitions *assay_definitions_new (const AssayDefinitions *original);
AssayDefinitions *assay_definitions_ref (AssayDefinitions *definitions);
void assay_definitions_unref (AssayDefinitions *definitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayDefinitions, assay_definitions_unref)

/* Names differ by more than letter case. */
const AssayUserFormula *assay_definitions_find (const AssayDefinitions *definitions,
                                                const char *name);

/* Adds the formula, replaces the one of that name, or with a NULL @text removes it. */
void assay_definitions_set (AssayDefinitions *definitions, const char *name, const char *text);
