#pragma once

#include <glib.h>

/* Lines of fields with a separator between them, as a program or a spreadsheet writes them. */

/* Not a spreadsheet's error, such as #DIV/0!, which stands where a number should. */
static inline gboolean
assay_line_is_comment (const char *line)
{
  line += *line == '"';
  return line[0] == '#' && !(g_ascii_isupper (line[1]) && !g_ascii_islower (line[2]));
}

/* Splits @line in place into @fields, which then ends in a field that is not empty, or has none.
 * The fields are trimmed. One in quotes loses them, and may hold the separator. */
void assay_fields_split (GPtrArray *fields, char *line, const char *separator);

/* An empty text past the last field. */
static inline char *
assay_field (const GPtrArray *fields, guint index)
{
  return index < fields->len ? fields->pdata[index] : (char *) "";
}

/* Reads a field that is one number, finite and not negative, with a decimal point or comma. Where
 * only whole numbers belong, a fraction is refused: it is a sign of thousands separators. */
gboolean assay_field_read_number (const char *field, gboolean is_whole, double *number,
                                  GError **error);
