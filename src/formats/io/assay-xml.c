#include "assay-xml.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"

#define MAX_TAG_SIZE (8 << 20)

gboolean
assay_xml_check_tag (XML_Parser parser, AssayXmlProgress *progress, gsize size, GError **error)
{
  gint64 n_parsed = XML_GetCurrentByteIndex64 (parser);

  progress->n_fed += size;
  /* It has no place to give while it puts parsing off. */
  if (n_parsed >= 0)
    progress->n_parsed = n_parsed;
  return progress->n_fed - progress->n_parsed <= MAX_TAG_SIZE
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("An XML tag is past the limit of %d MiB"),
                        MAX_TAG_SIZE >> 20);
}

const char *
assay_xml_attribute (const char **attributes, const char *name)
{
  for (; *attributes != NULL; attributes += 2)
    if (g_str_equal (attributes[0], name))
      return attributes[1];
  return "";
}
