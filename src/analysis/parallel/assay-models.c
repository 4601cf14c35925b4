#include "assay-models.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-number-text.h"
#include "assay-sorting.h"
#include "assay-text.h"

/* A rule of thumb. */
#define MAX_RELIABLE_ERROR 0.25
/* The search takes the square of this for each function. */
#define MOST_SIZES 100
#define MOST_NAMED_RUNS 12

static gboolean
read_size (const char *text, double *size)
{
  g_autofree char *trimmed = g_strchomp (g_strdup (text));

  return assay_read_number (trimmed, size);
}

/* TAU keeps what a program notes with the thread that noted it. */
static const char *
look_up (AssayView *view, const char *key)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  const char *value =
      assay_metadata_lookup (assay_trial_get_metadata (assay_view_get_trial (view)), key);

  return value == NULL && profile->threads->len > 0
             ? assay_metadata_lookup (assay_profile_thread (profile, 0)->metadata, key)
             : value;
}

static gboolean
read_key (AssayModels *models, const char *key, GError **error)
{
  for (guint i = 0; i < models->measured->runs->len; i++)
    {
      AssayView *view = assay_measured_runs_get (models->measured, i)->view;
      const char *value = look_up (view, key);

      if (value == NULL)
        return assay_fail (error, ASSAY_ERROR_MISSING, _ ("The metadata of %s have no key “%s”"),
                           assay_view_get_name (view), key);
      if (!read_size (value, &models->of_run[i]) || models->of_run[i] <= 0)
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("In %s, “%s” is “%s”, which is no number above 0"),
                           assay_view_get_name (view), key, value);
    }
  return TRUE;
}

static gboolean
ask_for_values (const GPtrArray *views, const char *option, const char *why, GError **error)
{
  g_autoptr (GString) names = g_string_new (assay_view_get_name (views->pdata[0]));

  for (guint i = 1; i < MIN (views->len, MOST_NAMED_RUNS + 1); i++)
    g_string_append_printf (names, ", %s",
                            i < MOST_NAMED_RUNS ? assay_view_get_name (views->pdata[i]) : "…");
  return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                     _ ("%s. Give %s a metadata key, or a number above 0 for each of these runs, "
                        "with commas between: %s"),
                     why, option, names->str);
}

static gboolean
read_list (AssayModels *models, const GPtrArray *views, const AssayModelOptions *options,
           GError **error)
{
  g_auto (GStrv) values = g_strsplit (options->parameter, ",", -1);

  if (g_strv_length (values) != views->len)
    return ask_for_values (views, options->parameter_option,
                           _ ("There are not as many values as runs"), error);
  for (guint i = 0; i < models->measured->runs->len; i++)
    if (!read_size (values[assay_measured_runs_get (models->measured, i)->position],
                    &models->of_run[i])
        || models->of_run[i] <= 0)
      return ask_for_values (views, options->parameter_option,
                             _ ("One of the values is no number above 0"), error);
  return TRUE;
}

static gboolean
read_parameter (AssayModels *models, const GPtrArray *views, const AssayModelOptions *options,
                GError **error)
{
  const char *text = options->parameter;
  guint n_runs = models->measured->runs->len;
  const AssayMeasuredRun *runs = assay_measured_runs_get (models->measured, 0);
  gboolean has_one_size = runs[0].n_threads == runs[n_runs - 1].n_threads, is_list;

  models->of_run = g_new0 (double, n_runs);
  for (guint i = 0; i < n_runs; i++)
    models->of_run[i] = runs[i].n_threads;
  if (text == NULL)
    return !has_one_size || n_runs < ASSAY_FEWEST_TO_MODEL
           || ask_for_values (views, options->parameter_option,
                              _ ("The runs all have the same number of threads"), error);
  if (!has_one_size)
    assay_measured_runs_warn (models->measured,
                              _ ("The runs also differ in their numbers of threads, and the "
                                 "models put that down to the parameter"));
  is_list = look_up (runs->view, text) == NULL
            && (strchr (text, ',') != NULL || read_size (text, &(double){ 0 }));
  models->parameter = assay_text_printable (is_list ? "x" : text);
  return is_list ? read_list (models, views, options, error) : read_key (models, text, error);
}

static gboolean
list_sizes (AssayModels *models, GError **error)
{
  GArray *sizes = models->sizes;
  const char *warning = models->measured->warning->str;

  g_array_append_vals (sizes, models->of_run, models->measured->runs->len);
  assay_sort_numbers ((double *) sizes->data, sizes->len);
  for (guint i = sizes->len - 1; i > 0; i--)
    if (assay_models_get_size (models, i) == assay_models_get_size (models, i - 1))
      g_array_remove_index (sizes, i);
  if (sizes->len > MOST_SIZES)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("A model takes runs of at most %d sizes"),
                       MOST_SIZES);
  if (sizes->len >= ASSAY_FEWEST_TO_MODEL)
    return TRUE;
  assay_fail (error, ASSAY_ERROR_MISSING,
              _ ("A model needs runs of at least %d sizes, and these are of %u"),
              ASSAY_FEWEST_TO_MODEL, sizes->len);
  g_prefix_error (error, "%s%s", warning, *warning != '\0' ? ". " : "");
  return FALSE;
}

double
assay_models_get_measured (const AssayModels *models, const AssayModel *model, guint run)
{
  const AssayMeasuredRun *measured = assay_measured_runs_get (models->measured, run);

  return model->name != NULL ? measured->times[model->row] : measured->time;
}

static double
get_weight (const AssayModels *models, double size)
{
  return models->is_strong ? size : 1;
}

double
assay_models_predict (const AssayModels *models, const AssayModel *model, double size)
{
  return assay_normal_form_evaluate (&model->form, size) / get_weight (models, size);
}

gboolean
assay_model_is_reliable (const AssayModel *model)
{
  return fabs (model->error) <= MAX_RELIABLE_ERROR && model->prediction > 0
         && isfinite (model->prediction);
}

static double
average_repeats (const AssayModels *models, const AssayModel *model, double size)
{
  double sum = 0, count = 0;

  for (guint run = 0; run < models->measured->runs->len; run++)
    if (models->of_run[run] == size)
      {
        sum += assay_models_get_measured (models, model, run);
        count++;
      }
  return sum / count;
}

static void
add_model (AssayModels *models, AssayModel model)
{
  const double *x = &g_array_index (models->sizes, double, 0);
  guint n = models->sizes->len;
  double y[MOST_SIZES];

  for (guint i = 0; i < n; i++)
    {
      model.largest = average_repeats (models, &model, x[i]);
      y[i] = model.largest * get_weight (models, x[i]);
      if (!isfinite (y[i]) && model.name != NULL)
        return;
    }
  model.form = assay_normal_form_search (x, y, n - 1);
  model.held_out = assay_models_predict (models, &model, x[n - 1]);
  model.error = model.held_out / model.largest - 1;
  model.form = assay_normal_form_search (x, y, n);
  model.prediction = assay_models_predict (models, &model, models->target);
  g_array_append_val (models->models, model);
}

static int
compare_predictions (gconstpointer a, gconstpointer b)
{
  const AssayModel *left = a, *right = b;
  int order = assay_compare_amounts (left->prediction, right->prediction);

  if (left->name == NULL || right->name == NULL)
    return (right->name == NULL) - (left->name == NULL);
  return order != 0 ? order : strcmp (left->name, right->name);
}

AssayModels *
assay_models_new (const GPtrArray *views, const AssayModelOptions *options, GError **error)
{
  g_autoptr (AssayModels) models = g_atomic_rc_box_new0 (AssayModels);

  models->sizes = g_array_new (FALSE, FALSE, sizeof (double));
  models->models = g_array_new (FALSE, FALSE, sizeof (AssayModel));
  models->is_strong = !options->is_weak && options->parameter == NULL;
  models->measured = assay_measured_runs_new (views, options->metric, FALSE, FALSE, error);
  if (models->measured == NULL || !read_parameter (models, views, options, error)
      || !list_sizes (models, error))
    return NULL;
  if (models->parameter == NULL)
    assay_measured_runs_check_repeats (models->measured);
  models->target =
      options->target > 0 ? options->target : 2 * assay_models_get_largest_size (models);
  add_model (models, (AssayModel){ .label = _ ("Whole run") });
  for (guint row = 0; row < models->measured->rows->n_rows; row++)
    {
      guint event;
      const AssayProfile *profile = assay_runs_find_row (models->measured->rows, row, &event);

      if (!assay_check_cancelled (error))
        return NULL;
      if (assay_view_has_cpu_part (assay_measured_runs_get (models->measured, 0)->view,
                                   assay_profile_event (profile, event)))
        add_model (models, (AssayModel){ assay_profile_get_event_name (profile, event),
                                         assay_profile_get_event_label (profile, event), row });
    }
  g_array_sort (models->models, compare_predictions);
  return g_steal_pointer (&models);
}

static void
clear_models (AssayModels *models)
{
  g_clear_pointer (&models->measured, assay_measured_runs_free);
  g_free (models->parameter);
  g_free (models->of_run);
  g_array_unref (models->sizes);
  g_array_unref (models->models);
}

ASSAY_DEFINE_SHARED (AssayModels, assay_models, clear_models)
