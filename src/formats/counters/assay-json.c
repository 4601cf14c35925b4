#include "assay-json.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"

/* The parser recurses, without a limit of its own. */
#define MAX_DEPTH 64
/* No value takes more in the parser's tree, which aborts when memory runs out. */
#define VALUE_SIZE 320
#define FEW_VALUES 10000
#define UNIT_LENGTH 6
#define HIGH_SURROGATES 0xD800
#define LOW_SURROGATES 0xDC00

typedef struct
{
  /* How many brackets stay open at the end; past the limit as soon as that is passed. */
  int depth;
  guint64 n_values;
  guint line_number;
} Shape;

/* The UTF-16 unit of an escape such as \u00e9; 0 for any other text. */
static guint
read_unit (const char *at)
{
  guint unit = 0;

  if (at[0] != '\\' || at[1] != 'u' || strspn (at + 2, "0123456789abcdefABCDEF") < 4)
    return 0;
  for (guint i = 2; i < UNIT_LENGTH; i++)
    unit = 16 * unit + g_ascii_xdigit_value (at[i]);
  return unit;
}

/* 0 for half a character, after which the parser would miss the string's end. */
static gsize
measure_escape (const char *at)
{
  guint unit = read_unit (at);

  if (at[1] != 'u')
    return at[1] != '\0' ? 2 : 1;
  if (unit >> 10 == HIGH_SURROGATES >> 10)
    return read_unit (at + UNIT_LENGTH) >> 10 == LOW_SURROGATES >> 10 ? 2 * UNIT_LENGTH : 0;
  return unit != 0 && unit >> 10 != LOW_SURROGATES >> 10 ? UNIT_LENGTH : 0;
}

/* Fails for what the parser takes beyond JSON: single quotes and comments, which could hide
 * brackets from this count, and a second value, which would silently replace the first. */
static gboolean
measure (const char *text, Shape *shape)
{
  gboolean is_in_string = FALSE, has_ended = FALSE;
  gsize length;

  for (const char *at = text; *at != '\0' && shape->depth <= MAX_DEPTH; at += length)
    {
      length = is_in_string && *at == '\\' ? measure_escape (at) : 1;
      shape->line_number += *at == '\n';
      if (length == 0 || (has_ended && !g_ascii_isspace (*at)))
        return FALSE;
      is_in_string ^= *at == '"';
      if (is_in_string)
        continue;
      if (*at == '\'' || *at == '/' || *at == '#')
        return FALSE;
      shape->n_values += *at == ',' || *at == '{' || *at == '[';
      shape->depth += *at == '{' || *at == '[';
      if (*at == '}' || *at == ']')
        has_ended = --shape->depth == 0;
    }
  return TRUE;
}

static JsonObject *
fail_as_invalid (gboolean is_open, GError **error)
{
  assay_fail (error, ASSAY_ERROR_DAMAGED, "%s",
              is_open ? _ ("the JSON is cut off, or a name holds a quote")
                      : _ ("this is not valid JSON, as when a name holds a quote"));
  return NULL;
}

JsonObject *
assay_json_parse_object (const char *text, gsize length, guint *line_number, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) fault = NULL;
  Shape shape = { .line_number = 1 };

  *line_number = 0;
  if (!measure (valid, &shape))
    {
      *line_number = shape.line_number;
      return fail_as_invalid (FALSE, error);
    }
  if (shape.depth > MAX_DEPTH)
    {
      assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("The JSON is past the limit of %d levels"),
                  MAX_DEPTH);
      return NULL;
    }
  if (shape.n_values > FEW_VALUES && !assay_check_room (shape.n_values * VALUE_SIZE, error))
    return NULL;
  if (json_parser_load_from_data (parser, valid, -1, &fault)
      && assay_json_as_object (json_parser_get_root (parser)) != NULL)
    return json_node_dup_object (json_parser_get_root (parser));

  /* The parser gives its place only within the message, as in "<data>:12:3: …". */
  if (fault != NULL && strchr (fault->message, ':') != NULL)
    *line_number = g_ascii_strtoull (strchr (fault->message, ':') + 1, NULL, 10);
  return fail_as_invalid (shape.depth > 0, error);
}

JsonObject *
assay_json_as_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonNode *
assay_json_get (JsonObject *object, const char *key)
{
  return object != NULL ? json_object_get_member (object, key) : NULL;
}

const char *
assay_json_as_text (JsonNode *node, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  GType type = node != NULL ? json_node_get_value_type (node) : G_TYPE_INVALID;

  if (type == G_TYPE_STRING)
    return json_node_get_string (node);
  if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
    return g_ascii_dtostr (buffer, G_ASCII_DTOSTR_BUF_SIZE, json_node_get_double (node));
  return "";
}
