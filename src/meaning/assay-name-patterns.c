#include "assay-name-patterns.h"

#include <glib/gi18n-lib.h>

#include "assay-activities-resource.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-short-name.h"

#define FILE_NAME "activities.ini"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_MATCH ASSAY_N_PURPOSES

typedef struct
{
  GPatternSpec *spec;
  /* What a match has to start with, or 0. Most names are turned down by this alone. */
  char first;
  AssayPurpose purpose;
} Pattern;

/* Both hold Pattern. */
typedef struct
{
  GArray *groups, *names;
} Lists;

struct _AssayNamePatterns
{
  Lists own, built_in;
};

static void
clear_pattern (gpointer pattern)
{
  g_pattern_spec_free (((Pattern *) pattern)->spec);
}

static GArray *
new_list (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Pattern));

  g_array_set_clear_func (list, clear_pattern);
  return list;
}

static void
add_patterns (GArray *list, const char *value, AssayPurpose purpose)
{
  g_auto (GStrv) texts = g_strsplit (value, ";", -1);

  for (guint i = 0; texts[i] != NULL; i++)
    if (*g_strstrip (texts[i]) != '\0')
      g_array_append_vals (list,
                           &(Pattern){ g_pattern_spec_new (texts[i]),
                                       strchr ("*?", *texts[i]) == NULL ? *texts[i] : 0, purpose },
                           1);
}

static gboolean
add_section (Lists *lists, GKeyFile *file, const char *section, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, section, NULL, NULL);
  AssayPurpose purpose = 0;

  while (purpose < NO_MATCH && g_ascii_strcasecmp (assay_purpose_get_id (purpose), section) != 0)
    purpose++;
  if (purpose == NO_MATCH)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("[%s] is not a section that Assay knows, such as [mpi] or [io]"),
                       section);
  for (guint i = 0; keys[i] != NULL; i++)
    {
      g_autofree char *value = g_key_file_get_value (file, section, keys[i], NULL);
      gboolean is_names = g_ascii_strcasecmp (keys[i], "names") == 0;

      if (!is_names && g_ascii_strcasecmp (keys[i], "groups") != 0)
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("[%s] has the key “%s”. It takes “names” and “groups”"), section,
                           keys[i]);
      add_patterns (is_names ? lists->names : lists->groups, value, purpose);
    }
  return TRUE;
}

static gboolean
parse (Lists *lists, const char *text, gsize length, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gsize skipped = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  g_auto (GStrv) sections = NULL;

  if (!g_utf8_validate_len (text, length, NULL))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The file has to be saved as UTF-8 text"));
  if (!g_key_file_load_from_data (file, text + skipped, length - skipped, 0, error))
    return FALSE;
  sections = g_key_file_get_groups (file, NULL);
  for (guint i = 0; sections[i] != NULL; i++)
    if (!add_section (lists, file, sections[i], error))
      return FALSE;
  return TRUE;
}

AssayNamePatterns *
assay_name_patterns_load (GError **fault)
{
  AssayNamePatterns *self = g_new (AssayNamePatterns, 1);
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "assay", FILE_NAME, NULL);
  g_autoptr (GBytes) built_in = g_resource_lookup_data (assay_activities_get_resource (),
                                                        "/org/assay/Assay/" FILE_NAME, 0, NULL);
  g_autofree char *text = NULL;
  gsize length;

  *self = (AssayNamePatterns){ { new_list (), new_list () }, { new_list (), new_list () } };
  parse (&self->built_in, g_bytes_get_data (built_in, NULL), g_bytes_get_size (built_in), NULL);
  if (g_file_test (path, G_FILE_TEST_EXISTS)
      && !(g_file_get_contents (path, &text, &length, fault)
           && parse (&self->own, text, length, fault)))
    {
      assay_file_prefix_error (fault, path);
      g_array_set_size (self->own.groups, 0);
      g_array_set_size (self->own.names, 0);
    }
  return self;
}

void
assay_name_patterns_free (AssayNamePatterns *self)
{
  g_array_unref (self->own.groups);
  g_array_unref (self->own.names);
  g_array_unref (self->built_in.groups);
  g_array_unref (self->built_in.names);
  g_free (self);
}

/* The first pattern that one of the texts matches. */
static AssayPurpose
match (const GArray *list, const char *const *texts)
{
  for (guint i = 0; i < list->len; i++)
    {
      const Pattern *pattern = &g_array_index (list, Pattern, i);

      for (const char *const *text = texts; *text != NULL; text++)
        if ((pattern->first == 0 || pattern->first == **text)
            && g_pattern_spec_match_string (pattern->spec, *text))
          return pattern->purpose;
    }
  return NO_MATCH;
}

/* A program can have a write() or an mpi_exchange_() of its own. Only its own functions are timed
 * by the compiler, or by their place in its source. */
static gboolean
is_namesake (const AssayFunction *function, const char *const *groups, AssayPurpose by_name)
{
  return (assay_purpose_get_activity (by_name) == ASSAY_ACTIVITY_MPI || by_name == ASSAY_PURPOSE_IO
          || by_name == ASSAY_PURPOSE_SLEEP)
         && function->kind == ASSAY_EVENT_TIMER
         && (g_strv_contains (groups, "COMPILER") || function->first_line > 0);
}

AssayPurpose
assay_name_patterns_match (const AssayNamePatterns *self, const AssayFunction *function,
                           const char *const *groups)
{
  g_autofree char *bare = assay_name_get_bare (function->name);
  const char *const names[] = { function->name, g_str_equal (bare, function->name) ? NULL : bare,
                                NULL };
  AssayPurpose by_name = match (self->own.names, names), by_file = match (self->own.groups, groups);

  if (by_name != NO_MATCH || by_file != NO_MATCH)
    return by_name != NO_MATCH ? by_name : by_file;

  by_name = match (self->built_in.names, names);
  by_file = match (self->built_in.groups, groups);
  if (function->stated != ASSAY_PURPOSE_WORK
      && (by_file == NO_MATCH || by_file == ASSAY_PURPOSE_PARALLEL))
    by_file = function->stated;
  if (by_file == NO_MATCH)
    by_file = ASSAY_PURPOSE_WORK;
  if (by_name == NO_MATCH || by_name == ASSAY_PURPOSE_WORK)
    return by_file;

  /* Within one activity, the name says more. */
  if (assay_purpose_get_activity (by_file) != ASSAY_ACTIVITY_WORK)
    return assay_purpose_get_activity (by_file) == assay_purpose_get_activity (by_name) ? by_name
                                                                                        : by_file;
  return is_namesake (function, groups, by_name) ? by_file : by_name;
}
