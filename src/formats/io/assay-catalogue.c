#include "assay-catalogue.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-memory.h"

#define MAX_RECORDS (1 << 24)

void
assay_catalogue_clear (AssayCatalogue *catalogue)
{
  g_free (catalogue->records);
  assay_id_map_clear (&catalogue->ids);
  *catalogue = (AssayCatalogue){ .record_size = catalogue->record_size };
}

gboolean
assay_catalogue_add (AssayCatalogue *catalogue, guint64 id, gconstpointer record, GError **error)
{
  if (catalogue->length == MAX_RECORDS)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The file is past the limit of %'d definitions of one kind"),
                       MAX_RECORDS);
  if (!assay_try_reserve (&catalogue->records, &catalogue->capacity, catalogue->length + 1,
                          catalogue->record_size, error)
      || !assay_id_map_add (&catalogue->ids, id, catalogue->length, error))
    return FALSE;
  memcpy (assay_catalogue_at (catalogue, catalogue->length++), record, catalogue->record_size);
  return TRUE;
}
