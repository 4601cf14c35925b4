#include "assay-wording.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"

void
assay_text_add_sentence (GString *text, const char *format, ...)
{
  g_autofree char *sentence = NULL;
  va_list arguments;

  va_start (arguments, format);
  sentence = assay_text_vformat (format, arguments);
  va_end (arguments);
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append_c (text, ' ');
  g_string_append (text, sentence);
}

char *
assay_format_threads (guint count, gboolean are_ranks)
{
  return assay_text_format (are_ranks ? assay_ngettext ("%'u rank", "%'u ranks", count)
                                      : assay_ngettext ("%'u thread", "%'u threads", count),
                            count);
}
