#include "assay-pprof-index.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"

/* No protocol buffer can be larger. */
#define MAX_SIZE G_MAXINT32

static gboolean
is_type (AssayBytes message)
{
  AssayField field;

  while (assay_protobuf_read_field (&message, &field))
    if (field.is_bytes || field.number > TYPE_END)
      return FALSE;
  return message.at == message.end;
}

static gboolean
fits_schema (const AssayField *field)
{
  if (field->number == PROFILE_SAMPLE_TYPE || field->number == PROFILE_PERIOD_TYPE)
    return field->is_bytes && is_type (field->bytes);
  if (field->number < PROFILE_STRING)
    return field->is_bytes && assay_protobuf_read_numbers (field->bytes, NULL, 0);
  return field->number == PROFILE_COMMENT || field->number >= PROFILE_END
         || field->is_bytes == (field->number == PROFILE_STRING);
}

/* The types and the strings may both lie beyond the head, but then other messages fill it. */
gboolean
assay_pprof_recognises (const char *head, gsize length)
{
  AssayBytes rest = { (const guint8 *) head, (const guint8 *) head + length };
  gboolean has_strings = FALSE;
  guint n_signs = 0;
  AssayField field;

  while (assay_protobuf_read_field (&rest, &field))
    {
      gboolean is_empty = field.bytes.at == field.bytes.end;

      if (!fits_schema (&field) || (field.number == PROFILE_STRING && !has_strings && !is_empty))
        return FALSE;
      has_strings |= field.number == PROFILE_STRING;
      n_signs += field.number <= PROFILE_STRING && !is_empty;
    }
  return n_signs >= 2 && assay_protobuf_is_cut (rest);
}

static gboolean
read_content (AssayPprofIndex *self, AssayInput *input, GError **error)
{
  gsize size = 0, room = 0;

  for (; assay_input_want (input, 1); input->at = input->end)
    {
      gsize more = assay_input_available (input);

      if (size + more > MAX_SIZE)
        return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                           _ ("The file holds more than the 2 GiB that a pprof profile can have"));
      if (!assay_try_reserve (&self->bytes, &room, size + more, 1, error))
        return FALSE;
      memcpy (self->bytes + size, input->at, more);
      size += more;
    }
  self->content = (AssayBytes){ self->bytes, self->bytes + size };
  self->is_cut = assay_input_is_cut (input);
  return assay_input_check (input, error);
}

static gboolean
add_field (AssayPprofIndex *self, const AssayField *field, GError **error)
{
  GArray *messages = self->messages[field->number];
  guint64 numbers[PPROF_ID + 1] = { 0 };

  self->numbers[field->number] = field->value;
  g_array_append_val (messages, field->bytes);
  if (messages->len > ASSAY_MAX_STACKS)
    return assay_check_count (messages->len, ASSAY_MAX_STACKS, _ ("definitions"), error);
  if (field->number < PROFILE_MAPPING || field->number > PROFILE_FUNCTION)
    return TRUE;
  assay_protobuf_read_numbers (field->bytes, numbers, G_N_ELEMENTS (numbers));
  return assay_id_map_add (&self->ids[field->number], numbers[PPROF_ID], messages->len - 1, error);
}

gboolean
assay_pprof_index_read (AssayPprofIndex *self, AssayInput *input, GError **error)
{
  AssayBytes rest, before;
  AssayField field;

  for (guint i = 0; i < PROFILE_END; i++)
    self->messages[i] = g_array_new (FALSE, FALSE, sizeof (AssayBytes));
  if (!read_content (self, input, error))
    return FALSE;
  for (before = rest = self->content; assay_protobuf_read_field (&rest, &field); before = rest)
    {
      if (field.number == PROFILE_SAMPLE || field.number >= PROFILE_END)
        continue;
      if (!fits_schema (&field))
        break;
      if (!add_field (self, &field, error))
        return FALSE;
    }
  if (rest.at > before.at || !assay_protobuf_is_cut (rest))
    return assay_fail (
        error, ASSAY_ERROR_DAMAGED,
        _ ("The file is damaged: what starts at byte %'zu is no part of a pprof profile"),
        (gsize) (before.at - self->bytes));
  self->is_cut |= rest.at < rest.end;
  self->content.end = rest.at;
  return TRUE;
}

void
assay_pprof_index_clear (AssayPprofIndex *self)
{
  for (guint i = 0; i < PROFILE_END; i++)
    g_clear_pointer (&self->messages[i], g_array_unref);
  for (guint i = 0; i < G_N_ELEMENTS (self->ids); i++)
    assay_id_map_clear (&self->ids[i]);
  g_free (self->bytes);
}

void
assay_pprof_index_look_up (AssayPprofIndex *self, guint field, guint64 id, guint64 *numbers,
                           guint count)
{
  guint32 nth = assay_pprof_index_find (self, field, id);

  if (nth != ASSAY_NO_INDEX)
    assay_protobuf_read_numbers (assay_pprof_index_get (self, field, nth), numbers, count);
  else if (id != 0)
    self->lacks_parts = TRUE;
}

static AssayBytes
get_string (const AssayPprofIndex *self, guint64 nth)
{
  static const guint8 nothing[1];

  return nth < self->messages[PROFILE_STRING]->len
             ? assay_pprof_index_get (self, PROFILE_STRING, nth)
             : (AssayBytes){ nothing, nothing };
}

char *
assay_pprof_index_copy_string (AssayPprofIndex *self, guint64 nth)
{
  AssayBytes text = get_string (self, nth);

  self->lacks_parts |= nth >= self->messages[PROFILE_STRING]->len;
  return text.at < text.end ? g_utf8_make_valid ((const char *) text.at, text.end - text.at) : NULL;
}

gboolean
assay_pprof_index_string_is (const AssayPprofIndex *self, guint64 nth, const char *text)
{
  AssayBytes own = get_string (self, nth);

  return (gsize) (own.end - own.at) == strlen (text) && memcmp (own.at, text, strlen (text)) == 0;
}
