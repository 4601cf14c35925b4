#pragma once

#include "assay-input.h"
#include "assay-pprof.h"
#include "assay-protobuf.h"

/* A pprof file in memory. Its messages come in any order, so all are found before any is used. */
typedef struct
{
  /* Its whole fields. */
  AssayBytes content;
  gboolean is_cut;
  /* Whether something was asked for that the file does not have. */
  gboolean lacks_parts;
  /* By field: its value, and AssayBytes for each time that it occurs. Samples are not listed. */
  guint64 numbers[PROFILE_END];
  GArray *messages[PROFILE_END];

  /*< private >*/
  guint8 *bytes;
  AssayIdMap ids[PROFILE_FUNCTION + 1];
} AssayPprofIndex;

gboolean assay_pprof_recognises (const char *head, gsize length);

gboolean assay_pprof_index_read (AssayPprofIndex *self, AssayInput *input, GError **error);
void assay_pprof_index_clear (AssayPprofIndex *self);

static inline AssayBytes
assay_pprof_index_get (const AssayPprofIndex *self, guint field, guint32 nth)
{
  return g_array_index (self->messages[field], AssayBytes, nth);
}

/* Which of the mappings, locations or functions has this id; or ASSAY_NO_INDEX. */
static inline guint32
assay_pprof_index_find (const AssayPprofIndex *self, guint field, guint64 id)
{
  return assay_id_map_find (&self->ids[field], id);
}

/* As assay_protobuf_read_numbers(), for the one with this id. The id 0 is none. */
void assay_pprof_index_look_up (AssayPprofIndex *self, guint field, guint64 id, guint64 *numbers,
                                guint count);

/* In valid UTF-8. NULL for a string that is empty or missing. */
char *assay_pprof_index_copy_string (AssayPprofIndex *self, guint64 nth);
gboolean assay_pprof_index_string_is (const AssayPprofIndex *self, guint64 nth, const char *text);
