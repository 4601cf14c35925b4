/* Recognises OTF2, also in a build without its library. */

#include <glib/gi18n-lib.h>

#include "assay-format.h"
#include "assay-otf2-reader.h"

/* After a chunk's type and its byte order. */
static gboolean
recognises_file (const char *head, gsize length)
{
  return length >= 2 + sizeof "OTF2" && head[0] == 3
         && memcmp (head + 2, "OTF2", sizeof "OTF2") == 0;
}

const AssayFormat assay_otf2_format = {
  .id = "otf2",
  .title = N_ ("OTF2 trace"),
  .recognises_file = recognises_file,
#ifdef ASSAY_HAS_OTF2
  .read_file = assay_otf2_read,
#endif
  .library = "libotf2",
  .names_in_folder = "*.otf2",
  .has_main_file = TRUE,
  .stock_name = "traces.otf2",
  .has_shares = TRUE,
};
