#include "assay-metadata.h"

#include <math.h>

#include "assay-text.h"

void
assay_metadata_append (GArray **metadata, GStringChunk *pool, const char *key, const char *value)
{
  AssayAttribute attribute = { g_string_chunk_insert_const (pool, key),
                               g_string_chunk_insert_const (pool, value) };

  if (*metadata == NULL)
    *metadata = g_array_new (FALSE, FALSE, sizeof (AssayAttribute));
  g_array_append_val (*metadata, attribute);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const AssayAttribute *left = a, *right = b;

  return assay_text_compare (left->key, right->key);
}

void
assay_metadata_settle (GArray *metadata)
{
  AssayAttribute *attributes;
  guint kept = 0;

  if (metadata == NULL)
    return;

  /* The sort is stable, so the last of a run of equal keys was given last. */
  g_array_sort (metadata, compare_keys);
  attributes = (AssayAttribute *) metadata->data;
  for (guint i = 0; i < metadata->len; i++)
    if (i + 1 == metadata->len || attributes[i].key != attributes[i + 1].key)
      attributes[kept++] = attributes[i];
  g_array_set_size (metadata, kept);
}

const char *
assay_metadata_lookup (const GArray *metadata, const char *key)
{
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    if (g_str_equal (g_array_index (metadata, AssayAttribute, i).key, key))
      return g_array_index (metadata, AssayAttribute, i).value;
  return NULL;
}

double
assay_metadata_parse_time (const char *value)
{
  double time = value != NULL ? g_ascii_strtod (value, NULL) : 0;

  return isfinite (time) && time > 0 ? time : 0;
}
