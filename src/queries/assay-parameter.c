#include "assay-parameter.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  const AssayParameter *parameter;
  double number;
  GPtrArray *texts;
} Value;

struct _AssayValues
{
  AssayNaming naming;
  GArray *given;
  AssayRuleSet *rules;
};

gboolean
assay_fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

const char *
assay_parameter_get_keyword (const AssayParameter *parameter)
{
  g_autofree char *name = g_strdelimit (g_strdup (parameter->name), "-", '_');

  return parameter->keyword != NULL ? parameter->keyword : g_intern_string (name);
}

gboolean
assay_parameter_admits (const AssayParameter *parameter, double number)
{
  return isfinite (number) && number >= parameter->least
         && (parameter->most == 0 || number <= parameter->most)
         && (parameter->type == ASSAY_PARAMETER_NUMBER || number <= G_MAXINT);
}

static void
clear_value (gpointer value)
{
  g_ptr_array_unref (((Value *) value)->texts);
}

AssayValues *
assay_values_new (AssayNaming naming)
{
  AssayValues *values = g_atomic_rc_box_new0 (AssayValues);

  values->naming = naming;
  values->given = g_array_new (FALSE, FALSE, sizeof (Value));
  g_array_set_clear_func (values->given, clear_value);
  return values;
}

static void
clear_values (AssayValues *values)
{
  g_array_unref (values->given);
  g_clear_pointer (&values->rules, assay_rule_set_unref);
}

ASSAY_DEFINE_SHARED (AssayValues, assay_values, clear_values)

AssayNaming
assay_values_get_naming (const AssayValues *values)
{
  return values->naming;
}

const char *
assay_values_name (const AssayValues *values, const AssayParameter *parameter)
{
  g_autofree char *name = NULL;

  if (values->naming == ASSAY_NAME_KEYWORDS)
    return assay_parameter_get_keyword (parameter);
  if (values->naming == ASSAY_NAME_CONTROLS && parameter->title != NULL)
    name = g_strdup_printf (_ ("“%s”"), _ (parameter->title));
  else if (parameter->letter != 0)
    name = g_strdup_printf ("-%c", parameter->letter);
  else
    name = g_strconcat ("--", parameter->name, NULL);
  return g_intern_string (name);
}

static Value *
find (const AssayValues *values, const AssayParameter *parameter)
{
  for (guint i = 0; i < values->given->len; i++)
    if (g_str_equal (g_array_index (values->given, Value, i).parameter->name, parameter->name))
      return &g_array_index (values->given, Value, i);
  return NULL;
}

static Value *
find_or_add (AssayValues *values, const AssayParameter *parameter)
{
  if (find (values, parameter) == NULL)
    g_array_append_vals (
        values->given, &(Value){ parameter, 0, g_ptr_array_new_null_terminated (1, g_free, TRUE) },
        1);
  return find (values, parameter);
}

static gboolean
refuse (const AssayValues *values, const AssayParameter *parameter, const char *text,
        GError **error)
{
  const char *name = assay_values_name (values, parameter);

  if (parameter->type != ASSAY_PARAMETER_WHOLE_NUMBER)
    return assay_fail_usage (
        error, _ ("%s takes %s, not “%s”"), name,
        parameter->example != NULL ? _ (parameter->example) : parameter->choices, text);
  if (parameter->most == 0)
    return assay_fail_usage (error, _ ("%s takes a whole number from %d up, not “%s”"), name,
                             (int) parameter->least, text);
  return assay_fail_usage (error, _ ("%s takes a whole number from %d to %d, not “%s”"), name,
                           (int) parameter->least, (int) parameter->most, text);
}

gboolean
assay_values_set (AssayValues *values, const AssayParameter *parameter, double number,
                  GError **error)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!assay_parameter_admits (parameter, number))
    return refuse (values, parameter, g_ascii_formatd (text, sizeof text, "%.15g", number), error);
  find_or_add (values, parameter)->number = number;
  return TRUE;
}

/* NaN for a text that is none of the parameter's values. */
static double
read_value (const AssayParameter *parameter, const char *text)
{
  g_auto (GStrv) choices =
      g_strsplit (parameter->choices != NULL ? parameter->choices : "", "|", 0);
  g_autofree char *digits = g_strdup (text);
  guint64 whole;
  double number;

  if (parameter->type == ASSAY_PARAMETER_SWITCH)
    return TRUE;
  if (parameter->type == ASSAY_PARAMETER_WHOLE_NUMBER)
    return g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &whole, NULL) ? (double) whole : NAN;
  for (guint i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      return i;
  if (parameter->suffix != NULL && g_str_has_suffix (digits, parameter->suffix))
    digits[strlen (digits) - strlen (parameter->suffix)] = '\0';
  return choices[0] == NULL && assay_read_number (g_strchomp (digits), &number) ? number : NAN;
}

static void
add_texts (Value *value, const char *text)
{
  const AssayParameter *parameter = value->parameter;
  g_autofree char *valid =
      parameter->type == ASSAY_PARAMETER_FILE ? g_strdup (text) : g_utf8_make_valid (text, -1);
  g_auto (GStrv) parts =
      parameter->separator != NULL ? g_strsplit (valid, parameter->separator, -1) : NULL;

  if (parts == NULL)
    g_ptr_array_add (value->texts, g_steal_pointer (&valid));
  for (guint i = 0; parts != NULL && parts[i] != NULL; i++)
    g_ptr_array_add (value->texts, g_strdup (parts[i]));
}

gboolean
assay_values_parse (AssayValues *values, const AssayParameter *parameter, const char *text,
                    GError **error)
{
  if (parameter->type < ASSAY_PARAMETER_TEXT)
    return assay_values_set (values, parameter, read_value (parameter, text), NULL)
           || refuse (values, parameter, text, error);
  if (*text == '\0' && parameter->least > 0)
    return assay_fail_usage (error, _ ("%s takes some text"),
                             assay_values_name (values, parameter));
  add_texts (find_or_add (values, parameter), text);
  return TRUE;
}

gboolean
assay_values_check (const AssayValues *values, GError **error)
{
  for (guint i = 0; i < values->given->len; i++)
    {
      const AssayParameter *parameter = g_array_index (values->given, Value, i).parameter;

      if (parameter->check != NULL && !parameter->check (values, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
assay_values_have (const AssayValues *values, const AssayParameter *parameter)
{
  return find (values, parameter) != NULL;
}

gboolean
assay_values_have_type (const AssayValues *values, AssayParameterType type)
{
  for (guint i = 0; i < values->given->len; i++)
    if (g_array_index (values->given, Value, i).parameter->type == type)
      return TRUE;
  return FALSE;
}

double
assay_values_get_number (const AssayValues *values, const AssayParameter *parameter)
{
  const Value *value = find (values, parameter);

  return value != NULL ? value->number : parameter->usual;
}

int
assay_values_get (const AssayValues *values, const AssayParameter *parameter)
{
  return (int) assay_values_get_number (values, parameter);
}

const char *
assay_values_get_text (const AssayValues *values, const AssayParameter *parameter)
{
  const Value *value = find (values, parameter);

  return value != NULL && value->texts->len > 0 ? value->texts->pdata[value->texts->len - 1] : NULL;
}

const char *const *
assay_values_get_texts (const AssayValues *values, const AssayParameter *parameter)
{
  const Value *value = find (values, parameter);

  return value != NULL ? (const char *const *) value->texts->pdata : NULL;
}

void
assay_values_set_rules (AssayValues *values, AssayRuleSet *rules)
{
  g_clear_pointer (&values->rules, assay_rule_set_unref);
  values->rules = assay_rule_set_ref (rules);
}

AssayRuleSet *
assay_values_get_rules (const AssayValues *values)
{
  return values->rules;
}
