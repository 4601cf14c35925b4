#include "assay-options.h"

#include <math.h>

#include "assay-analysis.h"
#include "assay-chart-export.h"

const AssayParameter assay_mhz_keyword = {
  .name = "mhz",
  .type = ASSAY_PARAMETER_NUMBER,
  .least = -INFINITY,
  .example = "megahertz",
};
const AssayParameter assay_width_keyword = {
  .name = "width",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .least = ASSAY_IMAGE_MIN_SIZE,
  .most = ASSAY_IMAGE_MAX_SIZE,
};
const AssayParameter assay_height_keyword = {
  .name = "height",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .least = ASSAY_IMAGE_MIN_SIZE,
  .most = ASSAY_IMAGE_MAX_SIZE,
};
const AssayParameter assay_dark_keyword = { .name = "dark", .type = ASSAY_PARAMETER_SWITCH };

struct _AssayOptions
{
  GObject parent_instance;

  /* A GValue for each GParamSpec that was set. */
  GHashTable *given;
};

G_DEFINE_FINAL_TYPE (AssayOptions, assay_options, G_TYPE_OBJECT)

static void
free_value (gpointer value)
{
  g_boxed_free (G_TYPE_VALUE, value);
}

static void
assay_options_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_hash_table_insert (ASSAY_OPTIONS (object)->given, spec, g_boxed_copy (G_TYPE_VALUE, value));
}

static void
assay_options_finalize (GObject *object)
{
  g_hash_table_unref (ASSAY_OPTIONS (object)->given);
  G_OBJECT_CLASS (assay_options_parent_class)->finalize (object);
}

static GParamSpec *
find_property (GObjectClass *object_class, const AssayParameter *parameter)
{
  return g_object_class_find_property (object_class, assay_parameter_get_keyword (parameter));
}

/* The ranges are open, since GObject only logs a value that is outside one. */
static GParamSpec *
make_property (const AssayParameter *parameter)
{
  const char *name = assay_parameter_get_keyword (parameter);

  if (parameter->is_list)
    return g_param_spec_boxed (name, NULL, parameter->help, G_TYPE_STRV, G_PARAM_WRITABLE);
  if (parameter->type == ASSAY_PARAMETER_SWITCH)
    return g_param_spec_boolean (name, NULL, parameter->help, FALSE, G_PARAM_WRITABLE);
  if (parameter->type == ASSAY_PARAMETER_WHOLE_NUMBER)
    return g_param_spec_int (name, NULL, parameter->help, G_MININT, G_MAXINT, 0, G_PARAM_WRITABLE);
  if (parameter->type == ASSAY_PARAMETER_NUMBER)
    return g_param_spec_double (name, NULL, parameter->help, -INFINITY, INFINITY, 0,
                                G_PARAM_WRITABLE);
  return g_param_spec_string (name, NULL, parameter->help, NULL, G_PARAM_WRITABLE);
}

static void
assay_options_class_init (AssayOptionsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();

  object_class->set_property = assay_options_set_property;
  object_class->finalize = assay_options_finalize;

  g_ptr_array_add (parameters, (gpointer) &assay_mhz_keyword);
  g_ptr_array_add (parameters, (gpointer) &assay_width_keyword);
  g_ptr_array_add (parameters, (gpointer) &assay_height_keyword);
  g_ptr_array_add (parameters, (gpointer) &assay_dark_keyword);
  for (guint i = 0; assay_analyses[i] != NULL; i++)
    g_ptr_array_extend_and_steal (
        parameters,
        assay_analysis_list_parameters (assay_analyses[i], ASSAY_OF_TABLE | ASSAY_OF_CHART));
  for (guint i = 0; i < parameters->len; i++)
    if (find_property (object_class, parameters->pdata[i]) == NULL)
      g_object_class_install_property (object_class, i + 1, make_property (parameters->pdata[i]));
}

static void
assay_options_init (AssayOptions *self)
{
  self->given = g_hash_table_new_full (NULL, NULL, NULL, free_value);
}

static gboolean
read_value (const GValue *value, const AssayParameter *parameter, AssayValues *values,
            GError **error)
{
  g_auto (GValue) converted = G_VALUE_INIT;
  const char *const *texts = parameter->is_list ? g_value_get_boxed (value) : NULL;
  double number;

  for (guint i = 0; texts != NULL && texts[i] != NULL; i++)
    if (!assay_values_parse (values, parameter, texts[i], error))
      return FALSE;
  if (parameter->is_list)
    return TRUE;
  if (G_VALUE_HOLDS_STRING (value))
    return g_value_get_string (value) == NULL
           || assay_values_parse (values, parameter, g_value_get_string (value), error);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return assay_values_set (values, parameter, g_value_get_boolean (value) != FALSE, error);

  g_value_transform (value, g_value_init (&converted, G_TYPE_DOUBLE));
  number = g_value_get_double (&converted);
  /* Not every language can leave a keyword out, so the default that stands for none passes. */
  return assay_values_set (values, parameter, number, number == parameter->usual ? NULL : error)
         || number == parameter->usual;
}

AssayValues *
assay_options_read (AssayOptions *self, const AssayParameter *const *parameters, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_KEYWORDS);

  for (guint i = 0; parameters[i] != NULL; i++)
    {
      const GValue *value = g_hash_table_lookup (
          self->given, find_property (G_OBJECT_GET_CLASS (self), parameters[i]));

      if (value != NULL && !read_value (value, parameters[i], values, error))
        return NULL;
    }
  return assay_values_check (values, error) ? g_steal_pointer (&values) : NULL;
}
