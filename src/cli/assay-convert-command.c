#include "assay-convert-command.h"

#include <glib/gi18n-lib.h>

#include "assay-file.h"
#include "assay-ppk.h"
#include "assay-terminal.h"

gboolean
assay_run_convert (AssayRequest *request, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (!assay_path_has_ending (request->output, ".ppk"))
    return assay_fail_usage (
        error, _ ("The file to write has to end in .ppk, by which ParaProf knows it"));
  if (!assay_ppk_save (assay_request_get_trial (request, 0), request->output, warnings, NULL,
                       error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    assay_terminal_warn (request->output, warnings->pdata[i]);
  return TRUE;
}
