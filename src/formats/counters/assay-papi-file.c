#include "assay-papi-file.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-json.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-sorting.h"

#define UNKNOWN_ID G_MININT64

void
assay_papi_file_free (AssayPapiFile *self)
{
  g_free (self->threads);
  g_free (self->regions);
  g_free (self->values);
  g_hash_table_unref (self->attributes);
  g_hash_table_unref (self->instant_events);
  g_string_chunk_free (self->pool);
  g_free (self);
}

static char *
intern (AssayPapiFile *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->pool, text) : NULL;
}

/* What lies in an array has no key, and its position for an id. */
static gint64
read_id (const char *text, gint64 otherwise)
{
  gint64 id;

  return text != NULL && g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &id, NULL)
             ? id
             : otherwise;
}

static gboolean
add_thread (AssayPapiFile *self, const char *key, GError **error)
{
  if (!assay_check_count (self->n_threads + 1, ASSAY_MAX_THREADS, _ ("threads"), error)
      || !assay_try_reserve (&self->threads, &self->capacities[0], self->n_threads + 1,
                             sizeof *self->threads, error))
    return FALSE;
  self->threads[self->n_threads] =
      (AssayPapiThread){ read_id (key, (gint64) self->n_threads), "", self->n_regions };
  self->n_threads++;
  return TRUE;
}

static gboolean
add_region (AssayPapiFile *self, const char *key, gboolean is_summed, GError **error)
{
  gint64 position = (gint64) self->threads[self->n_threads - 1].n_regions;

  if (!assay_try_reserve (&self->regions, &self->capacities[1], self->n_regions + 1,
                          sizeof *self->regions, error))
    return FALSE;
  self->threads[self->n_threads - 1].n_regions++;
  self->lacks_nesting |= is_summed && position > 0;
  self->regions[self->n_regions++] =
      is_summed ? (AssayPapiRegion){ position, ASSAY_PAPI_NO_PARENT, intern (self, key), "1",
                                     self->n_values }
                : (AssayPapiRegion){ read_id (key, position), UNKNOWN_ID, "", "1", self->n_values };
  return TRUE;
}

static gboolean
add_value (AssayPapiFile *self, const char *key, const char *moment, const char *text,
           GError **error)
{
  if (!assay_try_reserve (&self->values, &self->capacities[2], self->n_values + 1,
                          sizeof *self->values, error))
    return FALSE;
  self->values[self->n_values++] = (AssayPapiValue){ intern (self, key), intern (self, moment),
                                                     g_string_chunk_insert (self->pool, text) };
  self->regions[self->n_regions - 1].n_values++;
  self->threads[self->n_threads - 1].has_number |= g_ascii_isdigit (text[*text == '-']);
  return TRUE;
}

/* A key of a region has a text, or else an object with its reads and its value at the end. */
static gboolean
take_member (AssayPapiFile *self, const AssayJsonPart *part, const char *key, const char *moment,
             gboolean is_summed, GError **error)
{
  AssayPapiRegion *region = &self->regions[self->n_regions - 1];

  if (g_str_equal (key, "name"))
    region->name = is_summed ? region->name : intern (self, part->text);
  else if (g_str_equal (key, "parent_region_id"))
    region->parent_id = is_summed ? region->parent_id : read_id (part->text, UNKNOWN_ID);
  else if (g_str_equal (key, "region_count"))
    region->count = intern (self, part->text);
  else if (moment == NULL && part->kind < ASSAY_JSON_END)
    self->total = "";
  else if (moment == NULL)
    return add_value (self, key, NULL, part->kind == ASSAY_JSON_END ? self->total : part->text,
                      error);
  else if (g_str_equal (moment, "region_value") || g_str_equal (moment, "total"))
    self->total = g_string_chunk_insert (self->pool, part->text);
  else if (part->kind != ASSAY_JSON_END)
    return add_value (self, key, moment, part->text, error);
  return TRUE;
}

/* threads/THREAD/regions/ID/KEY/MOMENT in layout 7; threads/[]/regions/[]/NAME/KEY/MOMENT in 6. */
static gboolean
take_part_of_regions (AssayPapiFile *self, const AssayJsonPart *part, GError **error)
{
  gboolean is_summed = part->keys[3] == NULL;
  const char *const *keys = part->keys + 3 + is_summed;
  guint depth = part->depth - 3 - is_summed;

  if (depth == 0 || depth > 3 || keys[0] == NULL || keys[depth - 1] == NULL)
    return TRUE;
  if (depth == 1)
    return part->kind == ASSAY_JSON_END || add_region (self, keys[0], is_summed, error);
  return keys[1] == NULL
         || take_member (self, part, keys[1], depth == 3 ? keys[2] : NULL, is_summed, error);
}

static gboolean
take_part (const AssayJsonPart *part, gpointer data, GError **error)
{
  AssayPapiFile *self = data;

  if (part->depth == 1 && part->kind == ASSAY_JSON_SCALAR)
    g_hash_table_insert (self->attributes, intern (self, part->keys[0]), intern (self, part->text));
  if (part->depth == 3 && assay_json_has_key (part, 0, "event_definitions")
      && assay_json_has_key (part, 2, "type") && part->kind == ASSAY_JSON_SCALAR
      && !g_str_equal (part->text, "delta"))
    g_hash_table_add (self->instant_events, intern (self, part->keys[1]));
  if (!assay_json_has_key (part, 0, "threads"))
    return TRUE;
  if (part->depth == 2 && part->kind != ASSAY_JSON_END)
    return add_thread (self, part->keys[1], error);
  if (part->depth == 3 && assay_json_has_key (part, 2, "id"))
    self->threads[self->n_threads - 1].system_id = intern (self, part->text);
  return part->depth <= 3 || !assay_json_has_key (part, 2, "regions")
         || take_part_of_regions (self, part, error);
}

/* Both threads and regions start with their id. */
static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return ASSAY_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

/* Lines above the one that opens the object are a title. */
static gboolean
skip_title (AssayInput *input, guint *line_number, GError **error)
{
  guint n_lines = 1;

  for (; assay_input_want (input, 1) && *input->at != '{'; input->at++)
    n_lines += *input->at == '\n';
  if (assay_input_available (input) > 0)
    *line_number = n_lines;
  return assay_input_check (input, error)
         && (assay_input_available (input) > 0
             || assay_fail (error, ASSAY_ERROR_DAMAGED, "%s",
                            assay_input_get_offset (input) == 0 ? _ ("the file is empty")
                                                                : _ ("this is not valid JSON")));
}

AssayPapiFile *
assay_papi_file_read (AssayInput *input, guint *line_number, GError **error)
{
  g_autoptr (AssayPapiFile) self = g_new0 (AssayPapiFile, 1);

  self->attributes = g_hash_table_new (g_str_hash, g_str_equal);
  /* Its keys are interned, as those of the values are. */
  self->instant_events = g_hash_table_new (NULL, NULL);
  self->pool = g_string_chunk_new (1 << 16);
  *line_number = 0;
  if (!assay_input_check_encoding (input, error) || !skip_title (input, line_number, error)
      || !assay_json_read (input, take_part, self, line_number, error))
    return NULL;
  if (self->n_threads > 0)
    qsort (self->threads, self->n_threads, sizeof *self->threads, compare_ids);
  for (gsize i = 0; i < self->n_threads; i++)
    if (self->threads[i].n_regions > 0)
      qsort (self->regions + self->threads[i].first_region, self->threads[i].n_regions,
             sizeof *self->regions, compare_ids);
  return g_steal_pointer (&self);
}
