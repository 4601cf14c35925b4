#include "assay-fields.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-number-reader.h"

/* Moves what the quotes hold to their start, and returns what follows them. */
static char *
unquote (char *field)
{
  char *from = field + 1, *to = field;

  while (*from != '\0' && (*from != '"' || *++from == '"'))
    *to++ = *from++;
  *to = '\0';
  return from;
}

void
assay_fields_split (GPtrArray *fields, char *line, const char *separator)
{
  guint n_used = 0;

  g_ptr_array_set_size (fields, 0);
  for (char *field = line + strspn (line, " "); field != NULL;)
    {
      char *end = strstr (*field == '"' ? unquote (field) : field, separator);

      if (end != NULL)
        *end = '\0';
      g_ptr_array_add (fields, g_strstrip (field));
      if (*field != '\0')
        n_used = fields->len;
      field = end != NULL ? end + strlen (separator) : NULL;
    }
  g_ptr_array_set_size (fields, (int) n_used);
}

gboolean
assay_field_read_number (const char *field, gboolean is_whole, double *number, GError **error)
{
  const char *at = field;
  gboolean is_number = assay_read_numbers (&at, number, 1, NULL);
  gboolean is_grouped =
      is_whole && strpbrk (field, ".,") != NULL
      && g_regex_match_simple ("^[1-9][0-9]{0,2}([.,][0-9]{3})+$", field, G_REGEX_RAW, 0);
  g_autofree char *text = NULL;

  if (is_number && *at == '\0' && isfinite (*number) && *number >= 0 && !is_grouped)
    return TRUE;
  if (!is_number && !is_grouped)
    return assay_fail_at_number (field, error);
  text = g_utf8_make_valid (field, (gssize) MIN (strlen (field), 40));
  return assay_fail (error, ASSAY_ERROR_DAMAGED,
                     is_grouped || *at != '\0'
                         ? _ ("“%s” is not a plain number; save it without thousands separators")
                         : _ ("“%s” cannot be a count or a time"),
                     text);
}
