#pragma once

#include "assay-input.h"

/* Reads one JSON value as a stream of its parts, and keeps none of them. */

typedef enum
{
  ASSAY_JSON_OBJECT,
  ASSAY_JSON_ARRAY,
  /* Of an object or an array, at the same depth and keys as its start. */
  ASSAY_JSON_END,
  /* A string, a number, true, false or null. */
  ASSAY_JSON_SCALAR,
} AssayJsonKind;

/* Its texts are valid UTF-8, and last until the function returns. */
typedef struct
{
  AssayJsonKind kind;
  /* A string, or a number as it is written. Empty for anything else. */
  const char *text;
  /* The way to it: a key for each object that it lies in, and NULL for each array. */
  const char *const *keys;
  guint depth;
} AssayJsonPart;

/* Stops the reading by failing. */
typedef gboolean (*AssayJsonFunc) (const AssayJsonPart *part, gpointer data, GError **error);

/* For the function, at the start of an object or an array: passes over it quickly, however deep it
 * is. Nothing more of it is given, not even its end. For a scalar this does nothing. */
void assay_json_skip (const AssayJsonPart *part);

/* Passes a byte-order mark. Returns whether an object or an array starts after any white space. */
gboolean assay_json_starts (AssayInput *input);

/* Reads up to the input's end. ASSAY_ERROR_DAMAGED says what is wrong in a clause. @line_number is
 * advanced by the lines that were read, so that it is then the line of the fault. */
gboolean assay_json_read (AssayInput *input, AssayJsonFunc func, gpointer data, guint *line_number,
                          GError **error);
/* The same from the middle, as if @opening stood before it. A reader can so go on after a fault,
 * which leaves the input behind the text at fault, or at it if that is the start of an object. */
gboolean assay_json_resume (AssayInput *input, const char *opening, AssayJsonFunc func,
                            gpointer data, guint *line_number, GError **error);
/* After one of those has failed with @fault: whether the fault is in the JSON itself, so that the
 * reader may keep what it has. Any other becomes the error. */
gboolean assay_json_is_only_damaged (const AssayInput *input, const GError *fault, GError **error);
gboolean assay_json_read_text (const char *text, AssayJsonFunc func, gpointer data, GError **error);

static inline gboolean
assay_json_has_key (const AssayJsonPart *part, guint level, const char *key)
{
  return level < part->depth && g_strcmp0 (part->keys[level], key) == 0;
}
