#include "assay-json.h"

#include <glib/gi18n-lib.h>
#include <yajl/yajl_parse.h>

#include "assay-error.h"

#define HEX "0123456789abcdefABCDEF"
#define MAX_DEPTH 64
/* yajl scans an unfinished value again for each block that it is fed. */
#define MAX_VALUE_SIZE (16 << 20)

typedef struct
{
  AssayJsonFunc func;
  gpointer data;
  GError **error;
  yajl_handle parser;
  char *keys[MAX_DEPTH];
  guint depth, n_matched;
  gsize fed_since_part;
} Stream;

static int
emit (Stream *self, AssayJsonKind kind, const char *text)
{
  self->fed_since_part = 0;
  return self->func (&(AssayJsonPart){ kind, text, (const char *const *) self->keys, self->depth },
                     self->data, self->error);
}

static int
on_number (void *self, const char *text, size_t length)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);

  return emit (self, ASSAY_JSON_SCALAR, valid);
}

static int
on_string (void *self, const unsigned char *text, size_t length)
{
  return on_number (self, (const char *) text, length);
}

static int
on_null (void *self)
{
  return emit (self, ASSAY_JSON_SCALAR, "");
}

static int
on_boolean (void *self, int value)
{
  return emit (self, ASSAY_JSON_SCALAR, "");
}

static int
descend (Stream *self, AssayJsonKind kind)
{
  if (self->depth == MAX_DEPTH)
    return assay_fail (self->error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The JSON is past the limit of %d levels"), MAX_DEPTH);
  if (!emit (self, kind, ""))
    return FALSE;
  self->depth++;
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

  g_free (self->keys[self->depth - 1]);
  self->keys[self->depth - 1] = g_utf8_make_valid ((const char *) text, (gssize) length);
  return TRUE;
}

static int
on_end (void *data)
{
  Stream *self = data;

  self->depth--;
  g_clear_pointer (&self->keys[self->depth], g_free);
  return emit (self, ASSAY_JSON_END, "");
}

static void
stream_start (Stream *self)
{
  static const yajl_callbacks callbacks = { on_null,   on_boolean, NULL,      NULL,
                                            on_number, on_string,  on_object, on_key,
                                            on_end,    on_array,   on_end };

  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_dont_validate_strings, 1);
}

static void
stream_clear (Stream *self)
{
  yajl_free (self->parser);
  for (guint i = 0; i < self->depth; i++)
    g_free (self->keys[i]);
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
  return check_status (self, yajl_complete_parse (self->parser),
                       _ ("the JSON is cut off, or a name holds a quote"));
}

gboolean
assay_json_read (AssayInput *input, AssayJsonFunc func, gpointer data, guint *line_number,
                 GError **error)
{
  g_auto (Stream) self = { func, data, error };
  gboolean is_good = TRUE;

  stream_start (&self);
  while (is_good && assay_input_want (input, 1))
    {
      const guint8 *end;

      /* Programs that print their JSON by hand leave the tabs in names as they are. */
      for (guint8 *tab = input->at; (tab = memchr (tab, '\t', input->end - tab)) != NULL;)
        *tab = ' ';
      is_good = feed (&self, input->at, assay_input_available (input));
      end = is_good ? input->end
                    : MIN (input->at + yajl_get_bytes_consumed (self.parser), input->end);
      for (; input->at < end; input->at++)
        *line_number += *input->at == '\n';
    }
  return is_good && assay_input_check (input, error) && finish (&self);
}

gboolean
assay_json_read_text (const char *text, AssayJsonFunc func, gpointer data, GError **error)
{
  g_auto (Stream) self = { func, data, error };

  stream_start (&self);
  return feed (&self, (const guint8 *) text, strlen (text)) && finish (&self);
}
