#include "assay-folders.h"

#include <libintl.h>

#include "assay-config.h"

static gboolean
is_built_in (const char *program, const char *folder)
{
  g_autofree char *resolved = realpath (folder, NULL);

  return resolved != NULL && g_str_has_prefix (program, resolved)
         && program[strlen (resolved)] == G_DIR_SEPARATOR;
}

gboolean
assay_runs_from_build_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  /* The prefix can lie in the build folder too. */
  return program != NULL
         && (is_built_in (program, ASSAY_BUILD_ROOT "/src")
             || is_built_in (program, ASSAY_BUILD_ROOT "/tests"));
}

void
assay_bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE,
                  assay_runs_from_build_folder () ? ASSAY_BUILD_ROOT "/po" : ASSAY_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
