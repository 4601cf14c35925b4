#pragma once

#include "assay-dimension.h"
#include "assay-presets.h"
#include "assay-view.h"

/* The names that a formula can use with one view. */

#define ASSAY_NAME_TIME "TIME"
#define ASSAY_NAME_CALLS "CALLS"
#define ASSAY_NAME_SUBROUTINES "SUBROUTINES"

typedef enum
{
  ASSAY_NAME_INPUT,
  /* Of the power model. */
  ASSAY_NAME_COEFFICIENT,
  ASSAY_NAME_USER_FORMULA,
  ASSAY_NAME_PRESET,
  /* It would be an input if the view had a processor speed. */
  ASSAY_NAME_NEEDS_SPEED,
} AssayNameKind;

typedef struct
{
  const char *name;
  AssayNameKind kind;

  /* An input's number, or for one that is derived from it by a factor, that input's. */
  guint input;
  /* That factor, or a coefficient's value. */
  double factor;
  AssayDimension dimension;

  const char *formula;
  const AssayPreset *preset;
} AssayName;

typedef struct
{
  AssayView *view;
  /* AssayName. The trial's own come first, and hide the others. */
  GArray *names;
  /* From the name of each of the trial's own to its position. */
  GHashTable *positions;
  /* Those of a trace's series that are its inputs, by their numbers. Empty for a profile's scope.
   */
  GPtrArray *series;
} AssayScope;

/* Has the view's formulas, the presets and the power model, and no inputs yet. */
AssayScope *assay_scope_new (AssayView *view);
void assay_scope_free (AssayScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayScope, assay_scope_free)

/* @name has to outlive the scope. A @factor of 0 means that it needs the processor speed. */
void assay_scope_add_input (AssayScope *scope, const char *name, guint input, double factor,
                            AssayDimension dimension);
/* After the inputs: gives generic cache events the names of their levels, where those are known. */
void assay_scope_add_cache_levels (AssayScope *scope);

/* Tries the exact name, then any letter case, then the counter's other names. NULL if nothing
 * has that name, or if *is_ambiguous. */
const AssayName *assay_scope_look_up (const AssayScope *scope, const char *name,
                                      gboolean *is_ambiguous);
#define assay_scope_find(scope, name) assay_scope_look_up (scope, name, &(gboolean){ FALSE })

/* The length of the longest name that @text starts with, or 0. */
gsize assay_scope_match (const AssayScope *scope, const char *text);

/* What to tell someone who asked for a name that there is not: the nearest, or else the inputs. */
char *assay_scope_advise (const AssayScope *scope, const char *name);

/* The name as a formula has to spell it: in quotes if it has odd characters. */
char *assay_quote_name (const char *name);
