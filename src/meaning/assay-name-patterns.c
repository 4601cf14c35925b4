#include "assay-name-patterns.h"

#include <glib/gi18n-lib.h>

#include "assay-activities-resource.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-folders.h"
#include "assay-short-name.h"
#include "assay-text.h"

#define FILE_NAME "activities.ini"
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

static gboolean
add_patterns (GArray *list, const char *value, AssayPurpose purpose, GError **error)
{
  g_auto (GStrv) before_comment = g_regex_split_simple ("\\s#", value, 0, 0);
  g_auto (GStrv) texts = g_strsplit (before_comment[0] != NULL ? before_comment[0] : "", ";", -1);

  for (guint i = 0; texts[i] != NULL; i++)
    {
      const char *text = g_strstrip (texts[i]);

      /* It would silently match nothing. Within brackets a comma is part of a signature. */
      if (strcspn (text, ",\"") < strcspn (text, "(<[{"))
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("Write “%s” without quotation marks, and with “;” between patterns"),
                           text);
      if (*text != '\0')
        g_array_append_vals (list,
                             &(Pattern){ g_pattern_spec_new (text),
                                         strchr ("*?", *text) == NULL ? *text : 0, purpose },
                             1);
    }
  return TRUE;
}

static gboolean
add_section (Lists *lists, GKeyFile *file, const char *section, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, section, NULL, NULL);
  AssayPurpose purpose = 0;

  while (purpose < NO_MATCH && g_ascii_strcasecmp (assay_purpose_get_id (purpose), section) != 0)
    purpose++;
  /* Tables call waiting by this name. A condition is the kind of it that implies least. */
  if (g_ascii_strcasecmp (section, assay_activity_get_id (ASSAY_ACTIVITY_SYNC)) == 0)
    purpose = ASSAY_PURPOSE_CONDITION;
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
      /* GLib keeps only the last value of such a key. */
      if (g_strv_contains ((const char *const *) keys + i + 1, keys[i]))
        return assay_fail (
            error, ASSAY_ERROR_INVALID_VALUE,
            _ ("[%s] has “%s” twice. Write all on one line, with “;” between patterns"), section,
            keys[i]);
      if (!add_patterns (is_names ? lists->names : lists->groups, value, purpose, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse (Lists *lists, const char *text, gsize length, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  gsize skipped = assay_text_measure_mark (text);
  g_autofree char *normal = NULL;
  g_auto (GStrv) sections = NULL;

  if (!g_utf8_validate_len (text, length, NULL))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The file has to be saved as UTF-8 text"));
  normal = g_utf8_normalize (text + skipped, (gssize) (length - skipped), G_NORMALIZE_NFC);
  if (!g_key_file_load_from_data (file, g_strdelimit (normal, "\r", '\n'), -1, 0, error))
    return FALSE;
  sections = g_key_file_get_groups (file, NULL);
  for (guint i = 0; sections[i] != NULL; i++)
    if (!add_section (lists, file, sections[i], error))
      return FALSE;
  return TRUE;
}

static GBytes *
get_built_in (void)
{
  return g_resource_lookup_data (assay_activities_get_resource (), "/org/assay/Assay/" FILE_NAME, 0,
                                 NULL);
}

void
assay_name_patterns_add_to_checksum (GChecksum *sum)
{
  g_autofree char *path = assay_get_settings_path (FILE_NAME);
  g_autoptr (GBytes) built_in = get_built_in ();
  g_autofree char *text = NULL;
  gsize length;

  g_checksum_update (sum, g_bytes_get_data (built_in, NULL), (gssize) g_bytes_get_size (built_in));
  if (g_file_get_contents (path, &text, &length, NULL))
    g_checksum_update (sum, (const guchar *) text, (gssize) length);
}

AssayNamePatterns *
assay_name_patterns_load (GError **fault)
{
  AssayNamePatterns *self = g_new (AssayNamePatterns, 1);
  g_autofree char *path = assay_get_settings_path (FILE_NAME);
  g_autoptr (GBytes) built_in = get_built_in ();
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
 * by the compiler, or by TAU at their place in its source. Other tools may give their
 * own wrappers a place. */
static gboolean
is_namesake (const AssayFunction *function, const char *const *groups, AssayPurpose by_name)
{
  return (assay_purpose_get_activity (by_name) == ASSAY_ACTIVITY_MPI || by_name == ASSAY_PURPOSE_IO
          || by_name == ASSAY_PURPOSE_SLEEP)
         && function->kind == ASSAY_EVENT_TIMER
         && (g_strv_contains (groups, "COMPILER")
             || (function->first_line > 0 && strstr (function->name, " [{") != NULL));
}

/* Its read() or poll() is not the C library's. */
static gboolean
is_of_script (const AssayFunction *function)
{
  return function->file != NULL
         && g_regex_match_simple (
             "\\.(py|rb|php|[cm]?[jt]sx?)$|^(node|ext|https?):", function->file, G_REGEX_RAW, 0);
}

AssayPurpose
assay_name_patterns_match (const AssayNamePatterns *self, const AssayFunction *function,
                           const char *const *groups)
{
  g_autofree char *bare = assay_name_get_bare (function->name);
  const char *names[] = { function->name, g_str_equal (bare, function->name) ? NULL : bare, NULL };
  AssayPurpose by_name = match (self->own.names, names), by_file = match (self->own.groups, groups);

  if (by_name != NO_MATCH || by_file != NO_MATCH)
    return by_name != NO_MATCH ? by_name : by_file;

  /* Without its return type, since a function that returns an MPI_Comm is none of MPI's. */
  names[0] = strstr (function->name, bare);
  by_name = match (self->built_in.names, names);
  by_file = match (self->built_in.groups, groups);
  if (function->stated != ASSAY_PURPOSE_WORK
      && (by_file == NO_MATCH || by_file == ASSAY_PURPOSE_PARALLEL))
    by_file = function->stated;
  if (by_file == NO_MATCH)
    by_file = ASSAY_PURPOSE_WORK;
  if (by_name == NO_MATCH || by_name == ASSAY_PURPOSE_WORK || is_of_script (function))
    return by_file;

  /* Within one activity, the name says more. */
  if (assay_purpose_get_activity (by_file) != ASSAY_ACTIVITY_WORK)
    return assay_purpose_get_activity (by_file) == assay_purpose_get_activity (by_name) ? by_name
                                                                                        : by_file;
  return is_namesake (function, groups, by_name) ? by_file : by_name;
}
