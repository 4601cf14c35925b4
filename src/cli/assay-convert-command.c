#include "assay-convert-command.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-file.h"
#include "assay-ppk.h"
#include "assay-terminal.h"

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf of_a, of_b;

  return g_stat (a, &of_a) == 0 && g_stat (b, &of_b) == 0 && of_a.st_dev == of_b.st_dev
         && of_a.st_ino == of_b.st_ino;
}

gboolean
assay_run_convert (AssayRequest *request, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (!assay_path_has_ending (request->output, ".ppk"))
    return assay_fail_usage (
        error, _ ("The file to write has to end in .ppk, by which ParaProf knows it"));
  if (is_same_file (request->paths[0]->pdata[0], request->output))
    return assay_fail_usage (error,
                             _ ("The file to write is the one being read. Give it another name"));
  if (!assay_ppk_save (assay_request_get_trial (request, 0), request->output, warnings, NULL,
                       error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    assay_terminal_warn (request->output, warnings->pdata[i]);
  return TRUE;
}
