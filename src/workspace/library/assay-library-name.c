#include "assay-library-name.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-text.h"

/* No name starts like this, since its first part would be empty. */
#define URI_PREFIX ASSAY_LIBRARY_PREFIX "///"

char *
assay_library_get_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "assay", "library.sqlite", NULL);
}

char *
assay_library_name_tidy (const char *part)
{
  g_autofree char *printable = assay_text_printable (part);

  return assay_text_trim (g_utf8_normalize (printable, -1, G_NORMALIZE_NFC));
}

char *
assay_library_name_make_part (const char *text)
{
  g_autofree char *tidy = assay_library_name_tidy (text);

  return assay_text_keep_ends (tidy, ASSAY_LONGEST_MADE_NAME);
}

/* Leaves *at after the slash that ends the part. */
static char *
take_part (const char **at)
{
  g_autoptr (GString) part = g_string_new (NULL);
  const char *next = *at;

  for (; *next != '\0' && *next != '/'; next++)
    {
      next += next[0] == '\\' && (next[1] == '/' || next[1] == '\\');
      g_string_append_c (part, *next);
    }
  *at = next + (*next == '/');
  return assay_library_name_tidy (part->str);
}

static gboolean
check_part (const char *part, const char *name, GError **error)
{
  if (*part == '\0')
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("“%s” has an empty part. A name is APPLICATION/EXPERIMENT/TRIAL"), name);
  return g_utf8_strlen (part, -1) <= ASSAY_LONGEST_NAME
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("A part of a name can have at most %d characters"), ASSAY_LONGEST_NAME);
}

GStrv
assay_library_name_split (const char *text, GError **error)
{
  g_auto (GStrv) parts = g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);
  const char *at = text;

  if (!g_utf8_validate (text, -1, NULL))
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("A name in the library has to be UTF-8"));
      return NULL;
    }
  if (g_str_has_prefix (text, ASSAY_LIBRARY_PREFIX))
    at += strlen (ASSAY_LIBRARY_PREFIX);
  for (guint i = 0; i == 0 || *at != '\0'; i++)
    {
      if (i == ASSAY_DEPTH_TRIAL)
        {
          assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                      _ ("“%s” has more parts than APPLICATION/EXPERIMENT/TRIAL. Write a slash "
                         "within a part as \\/"),
                      text);
          return NULL;
        }
      parts[i] = take_part (&at);
      if (!check_part (parts[i], text, error))
        return NULL;
    }
  return g_steal_pointer (&parts);
}

char *
assay_library_name_join (char *const *parts, AssayDepth depth)
{
  GString *name = g_string_new (ASSAY_LIBRARY_PREFIX);

  for (guint i = 0; i < depth; i++)
    {
      if (i > 0)
        g_string_append_c (name, '/');
      for (const char *at = parts[i]; *at != '\0'; at++)
        {
          if (*at == '/' || *at == '\\')
            g_string_append_c (name, '\\');
          g_string_append_c (name, *at);
        }
    }
  return g_string_free (name, FALSE);
}

gboolean
assay_location_is_stored (const char *location)
{
  return g_str_has_prefix (location, ASSAY_LIBRARY_PREFIX)
         && !g_file_test (location, G_FILE_TEST_EXISTS);
}

char *
assay_location_normalise (const char *location)
{
  g_auto (GStrv) parts = NULL;

  if (!assay_location_is_stored (location))
    return g_canonicalize_filename (location, NULL);
  parts = assay_library_name_split (location, NULL);
  return parts != NULL ? assay_library_name_join (parts, g_strv_length (parts))
                       : g_strdup (location);
}

char *
assay_location_get_title (const char *location)
{
  g_auto (GStrv) parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;

  return parts != NULL ? g_strdup (parts[g_strv_length (parts) - 1])
                       : g_filename_display_basename (location);
}

char *
assay_location_to_uri (const char *location)
{
  g_autofree char *escaped = NULL;

  if (!g_str_has_prefix (location, ASSAY_LIBRARY_PREFIX))
    return g_filename_to_uri (location, NULL, NULL);
  escaped = g_uri_escape_string (location + strlen (ASSAY_LIBRARY_PREFIX), "/", FALSE);
  return g_strconcat (URI_PREFIX, escaped, NULL);
}

char *
assay_location_from_uri (const char *uri)
{
  g_autofree char *name = NULL;

  if (!g_str_has_prefix (uri, URI_PREFIX))
    return g_filename_from_uri (uri, NULL, NULL);
  name = g_uri_unescape_string (uri + strlen (URI_PREFIX), NULL);
  return name != NULL ? g_strconcat (ASSAY_LIBRARY_PREFIX, name, NULL) : NULL;
}
