/* Recognises OTF, also in a build without its library. */

#include <glib/gi18n-lib.h>

#include "assay-format.h"
#include "assay-otf-reader.h"

#define MAX_HEAD_SIZE 512

/* The first line is "STREAM:PROCESS,PROCESS", in hexadecimal. */
static gboolean
recognises_file (const char *head, gsize length)
{
  g_autofree char *start = g_strndup (head, MIN (length, MAX_HEAD_SIZE));
  gsize colon = strspn (start, "0123456789abcdef");
  gsize end;

  if (colon == 0 || start[colon] != ':' || !g_ascii_isxdigit (start[colon + 1]))
    return FALSE;
  end = colon + 1 + strspn (start + colon + 1, "0123456789abcdef, \r");
  return end == MIN (length, MAX_HEAD_SIZE) || start[end] == '\n';
}

const AssayFormat assay_otf_format = {
  .id = "otf",
  .title = N_ ("OTF trace"),
  .recognises_file = recognises_file,
#ifdef ASSAY_HAS_OTF
  .read_file = assay_otf_read,
#endif
  .library = "libotf",
  .names_in_folder = "*.otf",
  .has_main_file = TRUE,
  .has_shares = TRUE,
};
