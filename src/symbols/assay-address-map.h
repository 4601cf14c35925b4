#pragma once

#include <glib.h>

/* From @start up to @end. @number and @data are for the caller to use. */
typedef struct
{
  guint64 start, end, number;
  gconstpointer data;
} AssayAddressRange;

/* Ranges of addresses that do not overlap. */
typedef GTree AssayAddressMap;

AssayAddressMap *assay_address_map_new (void);
AssayAddressMap *assay_address_map_copy (AssayAddressMap *map);

/* The range covers what was there, of which the parts on either side remain. */
void assay_address_map_add (AssayAddressMap *map, AssayAddressRange range);

/* NULL for an address in none. It lasts until the map changes. */
AssayAddressRange *assay_address_map_find (AssayAddressMap *map, guint64 address);
