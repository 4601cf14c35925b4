#include "assay-fact.h"

#include <math.h>

AssayDatum
assay_datum_of_text (const char *text)
{
  return text != NULL ? (AssayDatum){ ASSAY_DATUM_TEXT, strlen (text), .text = text }
                      : (AssayDatum){ ASSAY_DATUM_NULL };
}

double
assay_datum_get_number (const AssayDatum *value)
{
  return assay_datum_kind_is_numeric (value->kind) ? value->number : NAN;
}

gboolean
assay_datum_is_true (const AssayDatum *value)
{
  return value->kind == ASSAY_DATUM_BOOLEAN && value->number != 0;
}

gboolean
assay_datum_equal (gconstpointer a, gconstpointer b)
{
  const AssayDatum *left = a, *right = b;

  if (assay_datum_kind_is_numeric (left->kind))
    return left->number == assay_datum_get_number (right);
  if (left->kind != right->kind)
    return FALSE;
  switch (left->kind)
    {
    case ASSAY_DATUM_TEXT:
      return left->length == right->length
             && (left->text == right->text || memcmp (left->text, right->text, left->length) == 0);
    case ASSAY_DATUM_FACT:
      return left->fact == right->fact;
    case ASSAY_DATUM_BOOLEAN:
      return left->number == right->number;
    default:
      return TRUE;
    }
}

guint
assay_datum_hash (gconstpointer value)
{
  const AssayDatum *of = value;
  guint64 bits;

  if (of->kind == ASSAY_DATUM_TEXT)
    return g_str_hash (of->text);
  if (of->kind == ASSAY_DATUM_FACT)
    return of->fact->id;
  /* 0 and -0 are equal, and their bits are not. */
  if (of->kind == ASSAY_DATUM_NULL || of->number == 0)
    return 0;
  memcpy (&bits, &of->number, sizeof bits);
  return (guint) (bits ^ bits >> 32);
}

/* The fewest digits that read back as @size, and the power of ten of the first. */
static int
find_digits (char digits[G_ASCII_DTOSTR_BUF_SIZE], double size)
{
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  char *end;
  int exponent;

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, G_ASCII_DTOSTR_BUF_SIZE, formats[i], size), NULL)
        == size)
      break;
  end = strchr (digits, 'e');
  exponent = (int) g_ascii_strtoll (end + 1, NULL, 10);
  while (end[-1] == '0')
    end--;
  *end = '\0';
  memmove (digits + 1, digits + 2, end - digits - 1);
  return exponent;
}

static void
append_double (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  int exponent, n_whole, n_digits;
  gboolean is_plain;

  if (signbit (number) && !isnan (number))
    g_string_append_c (text, '-');
  if (!isfinite (number))
    {
      g_string_append (text, isnan (number) ? "NaN" : "Infinity");
      return;
    }

  exponent = find_digits (digits, fabs (number));
  is_plain = exponent >= -3 && exponent < 7;
  n_whole = is_plain ? exponent + 1 : 1;
  n_digits = (int) strlen (digits);
  for (int i = MIN (n_whole - 1, 0); i < MAX (n_digits, n_whole + 1); i++)
    {
      if (i == n_whole)
        g_string_append_c (text, '.');
      g_string_append_c (text, i >= 0 && i < n_digits ? digits[i] : '0');
    }
  if (!is_plain)
    g_string_append_printf (text, "E%d", exponent);
}

static void
append_fact (GString *text, const AssayFact *fact)
{
  g_string_append (text, fact->type->name);
  for (guint i = 0; i < fact->type->n_fields; i++)
    {
      g_string_append_printf (text, "%s%s: ", i > 0 ? ", " : "(", fact->type->fields[i].name);
      if (fact->values[i].kind == ASSAY_DATUM_FACT)
        g_string_append (text, fact->values[i].fact->type->name);
      else
        assay_datum_append (&fact->values[i], text);
    }
  g_string_append_c (text, ')');
}

void
assay_datum_append (const AssayDatum *value, GString *text)
{
  if (value->kind == ASSAY_DATUM_TEXT)
    g_string_append_len (text, value->text, value->length);
  else if (value->kind == ASSAY_DATUM_INTEGER && fabs (value->number) < 0x1p63)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, (gint64) value->number);
  else if (assay_datum_kind_is_numeric (value->kind))
    append_double (text, value->number);
  else if (value->kind == ASSAY_DATUM_BOOLEAN)
    g_string_append (text, value->number != 0 ? "true" : "false");
  else if (value->kind == ASSAY_DATUM_FACT)
    append_fact (text, value->fact);
  else
    g_string_append (text, "null");
}

int
assay_fact_type_find_field (const AssayFactType *type, const char *name)
{
  for (guint i = 0; i < type->n_fields; i++)
    if (g_str_equal (type->fields[i].name, name))
      return (int) i;
  return -1;
}
