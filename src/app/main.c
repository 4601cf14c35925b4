#include <glib/gi18n-lib.h>

#include "assay-application.h"
#include "assay-folders.h"

int
main (int argc, char **argv)
{
  g_autoptr (AssayApplication) application = NULL;

  assay_adopt_locale ();
  textdomain (GETTEXT_PACKAGE);

  application = assay_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
