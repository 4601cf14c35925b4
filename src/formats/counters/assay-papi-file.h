#pragma once

#include "assay-input.h"

/* What one of PAPI's files holds, in either layout. It is gathered before any of it is used, since
 * a file that turns out to be cut is left out whole, and since a tool may have sorted its keys. */

#define ASSAY_PAPI_NO_PARENT (-1)

typedef struct
{
  /* The moment is that of a PAPI_hl_read(), or NULL for the region's end. */
  const char *key, *moment, *text;
} AssayPapiValue;

typedef struct
{
  /* Layout 7 has an entry for each call, numbered as they began. Layout 6 adds the calls up, and
   * says nothing of nesting. */
  gint64 id, parent_id;
  const char *name, *count;
  gsize first_value, n_values;
} AssayPapiRegion;

typedef struct
{
  gint64 id;
  const char *system_id;
  gsize first_region, n_regions;
  gboolean has_number;
} AssayPapiThread;

typedef struct
{
  /* Threads, and the regions of each, are in the order of their ids. */
  AssayPapiThread *threads;
  AssayPapiRegion *regions;
  AssayPapiValue *values;
  gsize n_threads;
  /* Whether a thread has several regions of layout 6. */
  gboolean lacks_nesting;
  /* The texts at the top level, by their keys; and the set of events that are not to be added up.
   */
  GHashTable *attributes, *instant_events;

  /*< private >*/
  gsize n_regions, n_values, capacities[3];
  GStringChunk *pool;
  /* The value at the region's end, while the reads beside it are coming. */
  const char *total;
} AssayPapiFile;

/* @line_number gets the line of a fault, or 0. */
AssayPapiFile *assay_papi_file_read (AssayInput *input, guint *line_number, GError **error);
void assay_papi_file_free (AssayPapiFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPapiFile, assay_papi_file_free)
