#pragma once

#include <glib.h>

/* Java's modified UTF-8, in which a character above U+FFFF is two surrogates of three bytes. */

char *assay_java_string_decode (const guint8 *bytes, gsize length);

/* Appends at most @limit bytes, in whole characters. Returns whether all of @text fitted. */
gboolean assay_java_string_encode (GString *out, const char *text, gsize limit);
