#include "assay-folders.h"

#include <libintl.h>

#include "assay-config.h"

void
assay_bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE, ASSAY_FOLDER (ASSAY_LOCALE_DIR));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
