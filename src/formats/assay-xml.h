#pragma once

#include <expat.h>
#include <glib.h>

typedef struct
{
  guint64 n_fed, n_parsed;
} AssayXmlProgress;

/* Expat holds an unfinished tag or comment in memory, and scans it again and again. Call this each
 * time that it has been given @size more bytes. */
gboolean assay_xml_check_tag (XML_Parser parser, AssayXmlProgress *progress, gsize size,
                              GError **error);
