#pragma once

#include <glib.h>

/* Metadata is a GArray of these. The strings lie in their owner's pool, interned, so equal
 * strings of one owner are equal pointers. */
typedef struct
{
  const char *key;
  const char *value;
} AssayAttribute;

/* Creates the array on first use: most threads of a large run have no metadata. */
void assay_metadata_append (GArray **metadata, GStringChunk *pool, const char *key,
                            const char *value);

/* Keeps the last value of each key, and sorts by key. */
void assay_metadata_settle (GArray *metadata);

/* @metadata may be NULL. */
const char *assay_metadata_lookup (const GArray *metadata, const char *key);
/* 0 unless @value, which may be NULL, is a finite number above that. */
double assay_metadata_parse_time (const char *value);
