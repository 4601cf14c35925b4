#pragma once

#include <expat.h>
#include <glib.h>

/* Expat 2.9 brought these two, and deprecates the older ones. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentByteIndex64 XML_GetCurrentByteIndex
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#endif

typedef struct
{
  guint64 n_fed, n_parsed;
} AssayXmlProgress;

/* Expat holds an unfinished tag or comment in memory, and scans it again and again. Call this each
 * time that it has been given @size more bytes. */
gboolean assay_xml_check_tag (XML_Parser parser, AssayXmlProgress *progress, gsize size,
                              GError **error);

/* An empty text for one that the element lacks. */
const char *assay_xml_attribute (const char **attributes, const char *name);
