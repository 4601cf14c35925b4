#pragma once

#include <glib.h>

#define ASSAY_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The bytes of the byte order mark that @text starts with, or 0. */
static inline gsize
assay_text_measure_mark (const char *text)
{
  return *text == *ASSAY_BYTE_ORDER_MARK && g_str_has_prefix (text, ASSAY_BYTE_ORDER_MARK)
             ? strlen (ASSAY_BYTE_ORDER_MARK)
             : 0;
}

/* Both work in place. Trimming removes spaces and control characters from the ends; squeezing
 * turns each run of spaces into one. */
char *assay_text_trim (char *text);
char *assay_text_squeeze (char *text);

/* A copy that is safe to show on one line of a terminal or a chart: each control character
 * becomes a space. */
char *assay_text_printable (const char *text);

/* The bytes of the control character that UTF-8 text starts with, or 0 for any other. */
static inline guint
assay_text_measure_control (const char *text)
{
  const guchar *bytes = (const guchar *) text;

  if (bytes[0] == 0xC2)
    return bytes[1] >= 0x80 && bytes[1] < 0xA0 ? 2 : 0;
  return bytes[0] < ' ' || bytes[0] == 0x7F;
}

/* At most this many characters, with "…" for the middle. The ends of a name say the most: its kind
 * and class, its function and line. */
char *assay_text_keep_ends (const char *text, glong n_kept);

/* The end of the number at @at, such as 2, .5 or 1.0E-6. */
const char *assay_text_skip_number (const char *at);

/* Alphabetical in any letter case; only equal texts compare as equal. */
int assay_text_compare (const char *a, const char *b);

/* Searching ignores letter case. @folded_needle comes from assay_text_fold(). */
char *assay_text_fold (const char *text);
gboolean assay_text_contains (const char *text, const char *folded_needle);

/* printf() for people. Where the locale does not separate thousands, a number with the flag ', as
 * in "%'u", has separators all the same, once one of the two functions below asks for them. */
char *assay_text_vformat (const char *format, va_list arguments) G_GNUC_PRINTF (1, 0);
char *assay_text_format (const char *format, ...) G_GNUC_PRINTF (1, 2);
void assay_text_append (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A program asks as a whole, unless it writes for other programs. Python makes both values and
 * pictures, so it asks for one thread and for a while. */
void assay_text_separate_thousands (gboolean is_wanted);
void assay_text_separate_thousands_in_thread (gboolean is_wanted);

/* Adds a part to a line such as "Mean over 32 threads · group MPI". */
void assay_text_add_clause (GString *line, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* "a, b and c" */
char *assay_text_join_list (const GPtrArray *texts);

#define assay_ngettext(singular, plural, n) g_dngettext (GETTEXT_PACKAGE, singular, plural, n)
