#pragma once

#include "assay-json.h"

/* Fails for a file that users have reason to think that Assay reads, and says what it is and how
 * to go on. @head is the start of its content. */
gboolean assay_refuse_look_alike (const guint8 *head, gsize length, GError **error);
/* The same explanation for JSON of which @part is a sure sign; else NULL. */
const char *assay_explain_json_look_alike (const AssayJsonPart *part);
