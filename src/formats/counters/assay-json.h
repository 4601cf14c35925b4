#pragma once

#include <json-glib/json-glib.h>

/* The object that @text holds. Errors are of Assay's domain, and say what is wrong in a clause.
 * @line_number gets the line of the fault, or 0. */
JsonObject *assay_json_parse_object (const char *text, gsize length, guint *line_number,
                                     GError **error);

/* Each gives NULL where the node or the object is NULL, or what it holds is of another type. */
JsonObject *assay_json_as_object (JsonNode *node);
JsonNode *assay_json_get (JsonObject *object, const char *key);

/* A string as it is, or a number in @buffer. "" for anything else. */
const char *assay_json_as_text (JsonNode *node, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* The text lasts to the end of the enclosing block. */
#define assay_json_get_text(object, key)                                                           \
  assay_json_as_text (assay_json_get (object, key), (char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 })
