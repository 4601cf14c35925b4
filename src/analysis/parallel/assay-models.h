#pragma once

#include "assay-measured-runs.h"
#include "assay-normal-form.h"
#include "assay-shared.h"
#include "assay-table.h"

/* Formulas for how the time of a run, and of each function, goes with the threads or with another
 * number. docs/scaling.md gives the method. */

#define ASSAY_FEWEST_TO_MODEL 5

typedef struct
{
  /* The name is NULL for the whole run. */
  const char *name, *label;
  /* Among the measured runs' rows. */
  guint row;
  AssayNormalForm form;
  double prediction;
  /* The test of the model: the mean of the largest runs, its prediction from the smaller ones
   * alone, and the share by which that is too high. */
  double largest, held_out, error;
} AssayModel;

typedef struct
{
  AssayMeasuredRuns *measured;
  /* What the parameter is called; NULL for the threads. */
  char *parameter;
  /* Whether the forms are of the time of all threads together. */
  gboolean is_strong;
  /* The parameter of each measured run, and its different values in rising order. */
  double *of_run;
  GArray *sizes;
  double target;
  /* AssayModel: the run, then the functions, largest prediction first. */
  GArray *models;
} AssayModels;

typedef struct
{
  /* NULL for time. */
  const char *metric;
  gboolean is_weak;
  /* A metadata key, or a number for each view with commas between; NULL for the threads. */
  const char *parameter;
  /* The name of the option or control that gives it, for messages. */
  const char *parameter_option;
  /* 0 for twice the largest. */
  double target;
} AssayModelOptions;

AssayModels *assay_models_new (const GPtrArray *views, const AssayModelOptions *options,
                               GError **error);
ASSAY_DECLARE_SHARED (AssayModels, assay_models)

static inline const AssayModel *
assay_models_get (const AssayModels *models, guint index)
{
  return &g_array_index (models->models, AssayModel, index);
}

static inline double
assay_models_get_size (const AssayModels *models, guint index)
{
  return g_array_index (models->sizes, double, index);
}

static inline double
assay_models_get_largest_size (const AssayModels *models)
{
  return assay_models_get_size (models, models->sizes->len - 1);
}

/* What one of the measured runs has for the model, and what the model has for any size. */
double assay_models_get_measured (const AssayModels *models, const AssayModel *model, guint run);
double assay_models_predict (const AssayModels *models, const AssayModel *model, double size);

gboolean assay_model_is_reliable (const AssayModel *model);

/* These are in assay-model-texts.c. */

/* "38.4 s + 9.19 s · p^(1/4) · log₂p" */
char *assay_models_spell (const AssayModels *models, const AssayModel *model);
/* "1,000 ranks" or "edge = 60" */
char *assay_models_name_size (const AssayModels *models, double size);
/* "+6.0 %" */
char *assay_model_format_error (const AssayModel *model);
/* A line each for the prediction, its test, and the largest function. It has no unreliable number.
 */
char *assay_models_describe (const AssayModels *models);
/* The run and @limit functions (0 for all). A key is a model's index. */
AssayTable *assay_models_to_table (const AssayModels *models, guint limit);
