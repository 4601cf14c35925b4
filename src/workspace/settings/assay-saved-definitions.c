#include "assay-saved-definitions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-folders.h"
#include "assay-number-text.h"
#include "assay-text.h"
#include "assay-units.h"

#define VERSION 1
#define HEADER_GROUP "Assay"
#define VERSION_KEY "Version"
#define FORMULAS_FILE "formulas.ini"
#define FORMULAS_GROUP "Formulas"
#define MODEL_FILE "power-model.ini"
#define MODEL_GROUP "Power Model"

static GStrv
list_keys (GKeyFile *file, const char *group)
{
  GStrv keys = g_key_file_get_keys (file, group, NULL, NULL);

  return keys != NULL ? keys : g_new0 (char *, 1);
}

static gboolean
check_version (GKeyFile *file, const char *key, GError **error)
{
  int version = g_key_file_get_integer (file, HEADER_GROUP, key, NULL);

  if (version < 1)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("%s has to be a whole number from 1 up, without quotes"), key);
  return version <= VERSION
         || assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                        _ ("It was saved by a newer Assay, in version %d of the format"), version);
}

static gboolean
check_groups (GKeyFile *file, const char *group, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_auto (GStrv) header = list_keys (file, HEADER_GROUP);

  for (guint i = 0; header[i] != NULL; i++)
    if (g_ascii_strcasecmp (header[i], VERSION_KEY) == 0 && !check_version (file, header[i], error))
      return FALSE;
  /* Entries under a wrong heading would otherwise be passed over in silence. */
  for (guint i = 0; groups[i] != NULL; i++)
    if (!g_str_equal (groups[i], HEADER_GROUP) && !g_str_equal (groups[i], group))
      return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("Expected the heading [%s], not [%s]"),
                         group, groups[i]);
  for (guint i = 0; header[i] != NULL; i++)
    if (g_ascii_strcasecmp (header[i], VERSION_KEY) != 0)
      return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("%s belongs under the heading [%s]"),
                         header[i], group);
  return TRUE;
}

static gboolean
parse (GKeyFile *file, const char *text, const char *group, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (g_key_file_load_from_data (file, text, -1,
                                 G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &problem))
    return check_groups (file, group, error);
  if (g_error_matches (problem, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_GROUP_NOT_FOUND))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The heading [%s] is missing"), group);
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("%s. An entry has the form NAME=VALUE"),
                     problem->message);
}

static GKeyFile *
read_file (const char *path, const char *group, gboolean may_be_missing, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *text = NULL;
  gsize length;

  if (may_be_missing && !g_file_test (path, G_FILE_TEST_EXISTS))
    {
      /* The header comes first, so that a line added at the end falls under the right heading. */
      g_key_file_set_integer (file, HEADER_GROUP, VERSION_KEY, VERSION);
      return g_steal_pointer (&file);
    }
  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  /* Bytes that were replaced here would be lost with the next change. */
  if (!g_utf8_validate_len (text, length, NULL))
    assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The file has to be saved as UTF-8 text"));
  else if (parse (file, text + assay_text_measure_mark (text), group, error))
    return g_steal_pointer (&file);
  assay_file_prefix_error (error, path);
  return NULL;
}

static gboolean
write_text (GOutputStream *stream, gpointer text, GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, text, strlen (text), NULL, cancellable, error);
}

static gboolean
write_file (GKeyFile *file, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = NULL;

  g_key_file_set_integer (file, HEADER_GROUP, VERSION_KEY, VERSION);
  text = g_key_file_to_data (file, NULL, NULL);
  /* If this fails, so does the writing, which says why. */
  g_mkdir_with_parents (folder, 0700);
  return assay_file_replace (path, write_text, text, NULL, error);
}

static void
remove_key_in_any_case (GKeyFile *file, const char *group, const char *name, const char *but_not)
{
  g_auto (GStrv) keys = list_keys (file, group);

  for (guint i = 0; keys[i] != NULL; i++)
    if (g_ascii_strcasecmp (keys[i], name) == 0 && g_strcmp0 (keys[i], but_not) != 0)
      g_key_file_remove_key (file, group, keys[i], NULL);
}

gboolean
assay_load_formulas (AssayDefinitions *definitions, GError **error)
{
  g_autofree char *path = assay_get_settings_path (FORMULAS_FILE);
  g_autoptr (GError) problem = NULL;
  g_autoptr (GKeyFile) file = read_file (path, FORMULAS_GROUP, TRUE, &problem);
  g_auto (GStrv) names = NULL;

  g_clear_pointer (&definitions->unread_formulas, g_free);
  if (problem != NULL)
    {
      definitions->unread_formulas = g_strdup (problem->message);
      return assay_check_fault (problem, error);
    }
  names = list_keys (file, FORMULAS_GROUP);
  for (guint i = 0; names[i] != NULL; i++)
    {
      /* Without escapes, so that a formula reads in the file as it was typed. */
      g_autofree char *text = g_key_file_get_value (file, FORMULAS_GROUP, names[i], NULL);

      assay_definitions_set (definitions, names[i], g_strstrip (text));
    }
  return TRUE;
}

gboolean
assay_save_formulas (const char *old_name, const AssayDefinitions *changes, GError **error)
{
  g_autofree char *path = assay_get_settings_path (FORMULAS_FILE);
  g_autoptr (GKeyFile) file = read_file (path, FORMULAS_GROUP, TRUE, error);

  if (file == NULL)
    return FALSE;
  /* One that is only changed keeps its place and its comment. */
  if (old_name != NULL && assay_definitions_find (changes, old_name) == NULL)
    remove_key_in_any_case (file, FORMULAS_GROUP, old_name, NULL);
  for (guint i = 0; i < changes->formulas->len; i++)
    {
      const AssayUserFormula *formula = &g_array_index (changes->formulas, AssayUserFormula, i);
      g_autofree char *one_line = g_strdelimit (g_strdup (formula->text), "\r\n", ' ');

      remove_key_in_any_case (file, FORMULAS_GROUP, formula->name, formula->name);
      g_key_file_set_value (file, FORMULAS_GROUP, formula->name, one_line);
    }
  return write_file (file, path, error);
}

gboolean
assay_parse_coefficient (const char *text, double *value)
{
  g_autofree char *number = g_strstrip (g_strdup (text));
  char *end;

  /* "1,200" is 1200 to some and 1.2 to others. */
  if (g_regex_match_simple ("^[1-9][0-9]{0,2},[0-9]{3}$", number, 0, 0))
    return FALSE;
  *value = g_ascii_strtod (g_strdelimit (number, ",", '.'), &end);
  return end > number && *end == '\0' && isfinite (*value) && *value >= 0;
}

static gboolean
read_coefficient (GKeyFile *file, const char *key, AssayPowerModel *model, GError **error)
{
  g_autofree char *text = g_key_file_get_value (file, MODEL_GROUP, key, NULL);

  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    if (g_ascii_strcasecmp (key, assay_coefficient_get_name (i)) == 0)
      return assay_parse_coefficient (text, &model->coefficients[i])
             || assay_fail (
                 error, ASSAY_ERROR_DAMAGED,
                 _ ("%s has to be a number from 0 up, without a thousands separator, not “%s”"),
                 key, text);
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The model has no coefficient %s"), key);
}

gboolean
assay_load_power_model (const char *path, AssayPowerModel *model, GError **error)
{
  g_autofree char *own_path = assay_get_settings_path (MODEL_FILE);
  g_autoptr (GKeyFile) file =
      read_file (path != NULL ? path : own_path, MODEL_GROUP, path == NULL, error);
  g_auto (GStrv) keys = file != NULL ? list_keys (file, MODEL_GROUP) : NULL;
  AssayPowerModel read = assay_default_power_model;

  if (file == NULL)
    return FALSE;
  if (path != NULL && !g_key_file_has_group (file, MODEL_GROUP))
    {
      assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The heading [%s] is missing"), MODEL_GROUP);
      assay_file_prefix_error (error, path);
      return FALSE;
    }
  for (guint i = 0; keys[i] != NULL; i++)
    if (!read_coefficient (file, keys[i], &read, error))
      {
        assay_file_prefix_error (error, path != NULL ? path : own_path);
        return FALSE;
      }
  *model = read;
  return TRUE;
}

gboolean
assay_save_power_model (const AssayPowerModel *model, GError **error)
{
  g_autofree char *path = assay_get_settings_path (MODEL_FILE);
  g_autoptr (GKeyFile) file = read_file (path, MODEL_GROUP, TRUE, error);

  if (file == NULL)
    return FALSE;
  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    {
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      remove_key_in_any_case (file, MODEL_GROUP, assay_coefficient_get_name (i),
                              assay_coefficient_get_name (i));
      g_key_file_set_value (file, MODEL_GROUP, assay_coefficient_get_name (i),
                            assay_number_to_ascii (number, model->coefficients[i]));
    }
  return write_file (file, path, error);
}
