#include "assay-json.h"

#include <glib/gi18n-lib.h>
#include <yajl/yajl_parse.h>

#include "assay-error.h"

#define HEX "0123456789abcdefABCDEF"
#define MAX_DEPTH 64
#define FIRST_PIECE_SIZE 256
/* yajl scans an unfinished value again for each block that it is fed. */
#define MAX_VALUE_SIZE (16 << 20)

typedef struct
{
  /* First, so that a part leads to its stream. */
  AssayJsonPart part;
  AssayJsonFunc func;
  gpointer data;
  GError **error;
  yajl_handle parser;
  const char *keys[MAX_DEPTH];
  /* Kept from part to part, since there are millions. */
  GString *text, *key_texts[MAX_DEPTH];
  /* How deep the parser is in a value that is skipped. */
  gsize n_skipped_levels;
  guint n_matched;
  gsize fed_since_part;
} Stream;

static const char *
hold_text (GString **holder, const unsigned char *text, size_t length)
{
  gboolean is_ascii = TRUE;
  char *copy;

  if (*holder == NULL)
    *holder = g_string_new (NULL);
  if (length >= (*holder)->allocated_len)
    g_string_set_size (*holder, length);
  copy = (*holder)->str;
  for (size_t i = 0; i < length; i++)
    {
      copy[i] = (char) text[i];
      is_ascii &= (guint8) (text[i] - 1) < 0x7F;
    }
  copy[length] = '\0';
  if (!is_ascii)
    {
      g_autofree char *valid = g_utf8_make_valid (copy, (gssize) length);

      g_string_assign (*holder, valid);
    }
  return (*holder)->str;
}

static int
emit (Stream *self, AssayJsonKind kind, const char *text)
{
  self->part.kind = kind;
  self->part.text = text;
  return self->func (&self->part, self->data, self->error);
}

void
assay_json_skip (const AssayJsonPart *part)
{
  ((Stream *) part)->n_skipped_levels = part->kind < ASSAY_JSON_END;
}

static int
on_string (void *data, const unsigned char *text, size_t length)
{
  Stream *self = data;

  self->fed_since_part = 0;
  return self->n_skipped_levels > 0
         || emit (self, ASSAY_JSON_SCALAR, hold_text (&self->text, text, length));
}

static int
on_number (void *self, const char *text, size_t length)
{
  return on_string (self, (const unsigned char *) text, length);
}

static int
on_null (void *self)
{
  return on_number (self, "", 0);
}

static int
on_boolean (void *self, int value)
{
  return on_null (self);
}

static int
descend (Stream *self, AssayJsonKind kind)
{
  self->fed_since_part = 0;
  if (self->n_skipped_levels > 0)
    {
      self->n_skipped_levels++;
      return TRUE;
    }
  if (self->part.depth == MAX_DEPTH)
    return assay_fail (self->error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The JSON is past the limit of %d levels"), MAX_DEPTH);
  if (!emit (self, kind, ""))
    return FALSE;
  if (self->n_skipped_levels == 0)
    self->keys[self->part.depth++] = NULL;
  return TRUE;
}

static int
on_object (void *self)
{
  return descend (self, ASSAY_JSON_OBJECT);
}

static int
on_array (void *self)
{
  return descend (self, ASSAY_JSON_ARRAY);
}

static int
on_key (void *data, const unsigned char *text, size_t length)
{
  Stream *self = data;
  guint level = self->part.depth - 1;

  if (self->n_skipped_levels == 0)
    self->keys[level] = hold_text (&self->key_texts[level], text, length);
  return TRUE;
}

static int
on_end (void *data)
{
  Stream *self = data;

  self->fed_since_part = 0;
  if (self->n_skipped_levels > 0)
    {
      self->n_skipped_levels--;
      return TRUE;
    }
  self->keys[--self->part.depth] = NULL;
  return emit (self, ASSAY_JSON_END, "");
}

static void
stream_start (Stream *self)
{
  static const yajl_callbacks callbacks = { on_null,   on_boolean, NULL,      NULL,
                                            on_number, on_string,  on_object, on_key,
                                            on_end,    on_array,   on_end };

  self->part.keys = self->keys;
  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_dont_validate_strings, 1);
}

static void
stream_clear (Stream *self)
{
  yajl_free (self->parser);
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
  for (guint i = 0; i < MAX_DEPTH; i++)
    if (self->key_texts[i] != NULL)
      g_string_free (self->key_texts[i], TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stream, stream_clear)

static gboolean
check_status (Stream *self, yajl_status status, const char *cause)
{
  return status == yajl_status_error ? assay_fail (self->error, ASSAY_ERROR_DAMAGED, "%s", cause)
                                     : status == yajl_status_ok;
}

/* yajl 2.1 drops the byte after half a surrogate pair, and aborts if that began another escape.
 * Returns how many of the bytes come before such a place. */
static gsize
count_safe_bytes (Stream *self, const guint8 *bytes, gsize length)
{
  static const char *const pattern[] = { "\\", "u", "dD", "89abAB", HEX, HEX, "\\" };

  for (const guint8 *at = bytes; at < bytes + length; at++)
    {
      if (self->n_matched == 0 && (at = memchr (at, '\\', bytes + length - at)) == NULL)
        break;
      if (self->n_matched < G_N_ELEMENTS (pattern))
        self->n_matched =
            strchr (pattern[self->n_matched], *at) != NULL ? self->n_matched + 1 : *at == '\\';
      else if (*at == 'u')
        self->n_matched = 2;
      else
        return at - bytes;
    }
  return length;
}

static gboolean
feed (Stream *self, const guint8 *bytes, gsize length)
{
  gsize n_safe = count_safe_bytes (self, bytes, length);
  yajl_status status;

  if (self->fed_since_part > MAX_VALUE_SIZE)
    return assay_fail (self->error, ASSAY_ERROR_TOO_LARGE,
                       _ ("A value in the JSON is past the limit of %d MiB"), MAX_VALUE_SIZE >> 20);
  self->fed_since_part += length;
  status = yajl_parse (self->parser, bytes, n_safe);
  return check_status (self,
                       status == yajl_status_ok && n_safe < length ? yajl_status_error : status,
                       _ ("this is not valid JSON, as when a name holds a quote or a backslash"));
}

static gboolean
finish (Stream *self)
{
  /* Within an object or an array, a last number may have lost digits, and must not be given. */
  gboolean is_open = self->part.depth > 0 || self->n_skipped_levels > 0;

  return check_status (self, is_open ? yajl_status_error : yajl_complete_parse (self->parser),
                       _ ("the JSON is cut off, or a name holds a quote"));
}

gboolean
assay_json_starts (AssayInput *input)
{
  gsize n_blank = 0;

  if (assay_input_want (input, 3) && memcmp (input->at, ASSAY_BYTE_ORDER_MARK, 3) == 0)
    input->at += 3;
  while (n_blank < MAX_VALUE_SIZE && assay_input_want (input, n_blank + 1)
         && g_ascii_isspace (input->at[n_blank]))
    n_blank++;
  return n_blank < assay_input_available (input)
         && (input->at[n_blank] == '{' || input->at[n_blank] == '[');
}

static guint
count_lines (const guint8 *at, const guint8 *end)
{
  guint count = 0;

  for (; (at = memchr (at, '\n', end - at)) != NULL; at++)
    count++;
  return count;
}

gboolean
assay_json_resume (AssayInput *input, const char *opening, AssayJsonFunc func, gpointer data,
                   guint *line_number, GError **error)
{
  g_auto (Stream) self = { .func = func, .data = data, .error = error };
  gboolean is_good;

  stream_start (&self);
  is_good = feed (&self, (const guint8 *) opening, strlen (opening));
  /* The pieces grow, so that a fault soon after the last costs little. */
  for (gsize most = FIRST_PIECE_SIZE; is_good && assay_input_want (input, 1);
       most = MIN (2 * most, ASSAY_INPUT_MAX_WINDOW))
    {
      guint8 *end = input->at + MIN (most, assay_input_available (input));

      /* Programs that print their JSON by hand leave the tabs in names as they are. */
      for (guint8 *tab = input->at; (tab = memchr (tab, '\t', end - tab)) != NULL;)
        *tab = ' ';
      is_good = feed (&self, input->at, end - input->at);
      if (!is_good)
        {
          end = MIN (input->at + yajl_get_bytes_consumed (self.parser), end);
          end -= end > input->at && end[-1] == '{';
        }
      *line_number += count_lines (input->at, end);
      input->at = end;
    }
  return is_good && assay_input_check (input, error) && finish (&self);
}

gboolean
assay_json_read (AssayInput *input, AssayJsonFunc func, gpointer data, guint *line_number,
                 GError **error)
{
  assay_json_starts (input);
  return assay_json_resume (input, "", func, data, line_number, error);
}

gboolean
assay_json_is_only_damaged (const AssayInput *input, const GError *fault, GError **error)
{
  return assay_input_check (input, error)
         && (g_error_matches (fault, ASSAY_ERROR, ASSAY_ERROR_DAMAGED)
             || assay_check_fault (fault, error));
}

gboolean
assay_json_read_text (const char *text, AssayJsonFunc func, gpointer data, GError **error)
{
  g_auto (Stream) self = { .func = func, .data = data, .error = error };

  stream_start (&self);
  return feed (&self, (const guint8 *) text, strlen (text)) && finish (&self);
}
