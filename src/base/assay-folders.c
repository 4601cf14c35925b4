#include "assay-folders.h"

#include <libintl.h>
#include <locale.h>

#include "assay-config.h"
#include "assay-text.h"

void
assay_bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE, ASSAY_FOLDER (ASSAY_LOCALE_DIR));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

void
assay_adopt_locale (void)
{
  (void) setlocale (LC_ALL, "");
  assay_bind_translations ();
  assay_text_separate_thousands (TRUE);
}

char *
assay_get_settings_path (const char *name)
{
  return g_build_filename (g_get_user_config_dir (), "assay", name, NULL);
}
