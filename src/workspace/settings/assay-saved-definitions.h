#pragma once

#include "assay-definitions.h"

/* The user's formulas and power model, in two key files in the configuration folder. Each change
 * reads its file first, so that it keeps what was edited by hand, and a file that cannot be read is
 * never written over. Errors name the file. */

/* A missing file is an empty one. */
gboolean assay_load_formulas (AssayDefinitions *definitions, GError **error);

/* Removes the formula @old_name, which may be NULL, and adds or replaces each of @changes, in one
 * step. */
gboolean assay_save_formulas (const char *old_name, const AssayDefinitions *changes,
                              GError **error);

/* @path is NULL for the user's own model, which need not exist. A coefficient that the file leaves
 * out has its default. */
gboolean assay_load_power_model (const char *path, AssayPowerModel *model, GError **error);
gboolean assay_save_power_model (const AssayPowerModel *model, GError **error);

/* A number from 0 up, with a decimal point or comma. */
gboolean assay_parse_coefficient (const char *text, double *value);
