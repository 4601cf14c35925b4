#include "assay-json.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"

/* The parser recurses, without a limit of its own. */
#define MAX_DEPTH 64
/* No value takes more in the parser's tree, which aborts when memory runs out. */
#define VALUE_SIZE 320
#define FEW_VALUES 10000

/* How many brackets stay open at the end; past the limit as soon as that is passed. */
static int
measure (const char *text, guint64 *n_values)
{
  gboolean is_in_string = FALSE;
  int depth = 0;

  for (const char *at = text; *at != '\0' && depth <= MAX_DEPTH; at++)
    if (*at == '"')
      is_in_string = !is_in_string;
    else if (is_in_string)
      at += at[0] == '\\' && at[1] != '\0';
    else
      {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        *n_values += *at == ',' || *at == '{' || *at == '[';
      }
  return depth;
}

JsonObject *
assay_json_parse_object (const char *text, gsize length, guint *line_number, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) fault = NULL;
  guint64 n_values = 0;
  int depth = measure (valid, &n_values);

  *line_number = 0;
  if (depth > MAX_DEPTH)
    {
      assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("The JSON is past the limit of %d levels"),
                  MAX_DEPTH);
      return NULL;
    }
  if (n_values > FEW_VALUES && !assay_check_room (n_values * VALUE_SIZE, error))
    return NULL;
  if (json_parser_load_from_data (parser, valid, -1, &fault)
      && assay_json_as_object (json_parser_get_root (parser)) != NULL)
    return json_node_dup_object (json_parser_get_root (parser));

  /* The parser gives its place only within the message, as in "<data>:12:3: …". */
  if (fault != NULL && strchr (fault->message, ':') != NULL)
    *line_number = g_ascii_strtoull (strchr (fault->message, ':') + 1, NULL, 10);
  assay_fail (error, ASSAY_ERROR_DAMAGED, "%s",
              depth > 0 ? _ ("the JSON is cut off, or a name holds a quote")
                        : _ ("this is not valid JSON, as when a name holds a quote"));
  return NULL;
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
