#pragma once

#include "assay-id-map.h"

/* The definitions of one kind in a file: records in file order, which are also found by id. */
typedef struct
{
  gpointer records;
  gsize record_size, length;

  /*< private >*/
  gsize capacity;
  AssayIdMap ids;
} AssayCatalogue;

#define ASSAY_CATALOGUE_OF(type) ((AssayCatalogue){ .record_size = sizeof (type) })

void assay_catalogue_clear (AssayCatalogue *catalogue);

/* Copies @record. Of several with one id, the first is the one that is found. */
gboolean assay_catalogue_add (AssayCatalogue *catalogue, guint64 id, gconstpointer record,
                              GError **error);

static inline gpointer
assay_catalogue_at (const AssayCatalogue *catalogue, gsize index)
{
  return (char *) catalogue->records + index * catalogue->record_size;
}

/* NULL for an id that is not defined. */
static inline gpointer
assay_catalogue_find (const AssayCatalogue *catalogue, guint64 id)
{
  guint32 index = assay_id_map_find (&catalogue->ids, id);

  return index != ASSAY_NO_INDEX ? assay_catalogue_at (catalogue, index) : NULL;
}

/* For a catalogue of `const char *`. */
static inline const char *
assay_catalogue_find_text (const AssayCatalogue *catalogue, guint64 id)
{
  const char *const *text = assay_catalogue_find (catalogue, id);

  return text != NULL ? *text : NULL;
}
