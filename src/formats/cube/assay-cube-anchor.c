#include "assay-cube-anchor.h"

#include <glib/gi18n-lib.h>

#include "assay-cube-archive.h"
#include "assay-error.h"
#include "assay-limits.h"
#include "assay-text.h"
#include "assay-xml.h"

#define MAX_SIZE (1 << 30)
#define MAX_DEPTH 65536
#define MAX_TEXT_SIZE (1 << 20)
#define PARSING_STEP (1 << 20)

typedef enum
{
  ELEMENT_OTHER,
  ELEMENT_CUBE,
  ELEMENT_METRIC,
  ELEMENT_REGION,
  ELEMENT_NODE,
  ELEMENT_HOST,
  ELEMENT_PROCESS,
  ELEMENT_LOCATION,
} ElementKind;

typedef struct
{
  ElementKind kind;
  /* Of its record. */
  guint32 index;
  /* Of a host. */
  const char *name;
} Element;

typedef struct
{
  AssayCubeAnchor *anchor;
  AssayTrial *trial;
  XML_Parser xml;
  GArray *open;
  GString *text;
  GError *error;
} Parser;

static const char *
keep (Parser *self, const char *text)
{
  g_autofree char *copy = g_strdup (text);

  return g_string_chunk_insert_const (self->anchor->pool, assay_text_trim (copy));
}

static guint64
get_number (const char **attributes, const char *name)
{
  guint64 number = G_MAXUINT64;

  g_ascii_string_to_unsigned (assay_xml_attribute (attributes, name), 10, 0, G_MAXUINT64, &number,
                              NULL);
  return number;
}

static Element
add (Parser *self, ElementKind kind, AssayCatalogue *catalogue, guint64 id, gconstpointer record)
{
  if (!assay_catalogue_add (catalogue, id, record, &self->error))
    return (Element){ ELEMENT_OTHER };
  return (Element){ kind, catalogue->length - 1 };
}

static Element
open_element (Parser *self, const Element *parent, const char *name, const char **attributes)
{
  AssayCubeAnchor *anchor = self->anchor;

  if (g_str_equal (name, "cnode"))
    return add (self, ELEMENT_NODE, &anchor->nodes, get_number (attributes, "id"),
                &(AssayCubeNode){ parent->kind == ELEMENT_NODE ? parent->index : ASSAY_NO_INDEX,
                                  get_number (attributes, "calleeId") });
  if (g_str_equal (name, "region"))
    return add (
        self, ELEMENT_REGION, &anchor->regions, get_number (attributes, "id"),
        &(AssayCubeRegion){
            "", "", "", keep (self, assay_xml_attribute (attributes, "mod")),
            get_number (attributes, "begin") < G_MAXINT32 ? get_number (attributes, "begin") : 0 });
  if (g_str_equal (name, "metric"))
    return add (self, ELEMENT_METRIC, &anchor->metrics, 0,
                &(AssayCubeMetric){ keep (self, assay_xml_attribute (attributes, "id")),
                                    keep (self, assay_xml_attribute (attributes, "type")), "", "",
                                    "" });
  /* Before Cube 4.2 these three had other names. */
  if (g_str_equal (name, "systemtreenode") || g_str_equal (name, "node"))
    return (Element){ ELEMENT_HOST, .name = "" };
  if (g_str_equal (name, "locationgroup") || g_str_equal (name, "process"))
    return add (self, ELEMENT_PROCESS, &anchor->processes, 0,
                &(AssayCubePlace){ "", "", "", parent->kind == ELEMENT_HOST ? parent->name : "" });
  if (parent->kind == ELEMENT_PROCESS
      && (g_str_equal (name, "location") || g_str_equal (name, "thread")))
    return add (self, ELEMENT_LOCATION, &anchor->locations, 0,
                &(AssayCubePlace){ "", "", "", "", get_number (attributes, "Id"), parent->index });
  if (parent->kind == ELEMENT_CUBE && g_str_equal (name, "attr"))
    assay_trial_add_metadata (self->trial, assay_xml_attribute (attributes, "key"),
                              assay_xml_attribute (attributes, "value"));
  return (Element){ g_str_equal (name, "cube") ? ELEMENT_CUBE : ELEMENT_OTHER };
}

static Element *
get_innermost (Parser *self)
{
  return &g_array_index (self->open, Element, self->open->len - 1);
}

static void
on_start (void *data, const char *name, const char **attributes)
{
  Parser *self = data;
  Element element = open_element (self, get_innermost (self), name, attributes);

  g_array_append_val (self->open, element);
  g_string_truncate (self->text, 0);
  if (self->error == NULL && self->open->len > MAX_DEPTH)
    assay_fail (&self->error, ASSAY_ERROR_TOO_LARGE,
                _ ("Its elements are nested past the limit of %'d"), MAX_DEPTH);
  if (self->error != NULL)
    XML_StopParser (self->xml, XML_FALSE);
}

static void
on_text (void *data, const char *text, int length)
{
  Parser *self = data;

  if (self->text->len < MAX_TEXT_SIZE)
    g_string_append_len (self->text, text, length);
}

static const char **
find_field (Parser *self, Element *owner, const char *name)
{
  static const struct
  {
    ElementKind owner;
    const char *name;
    gsize offset;
  } fields[] = {
    { ELEMENT_METRIC, "uniq_name", offsetof (AssayCubeMetric, name) },
    { ELEMENT_METRIC, "dtype", offsetof (AssayCubeMetric, value_type) },
    { ELEMENT_METRIC, "uom", offsetof (AssayCubeMetric, unit) },
    { ELEMENT_REGION, "name", offsetof (AssayCubeRegion, name) },
    { ELEMENT_REGION, "paradigm", offsetof (AssayCubeRegion, paradigm) },
    { ELEMENT_REGION, "role", offsetof (AssayCubeRegion, role) },
    { ELEMENT_PROCESS, "name", offsetof (AssayCubePlace, name) },
    { ELEMENT_PROCESS, "rank", offsetof (AssayCubePlace, rank) },
    { ELEMENT_PROCESS, "type", offsetof (AssayCubePlace, type) },
    { ELEMENT_LOCATION, "name", offsetof (AssayCubePlace, name) },
    { ELEMENT_LOCATION, "rank", offsetof (AssayCubePlace, rank) },
    { ELEMENT_LOCATION, "type", offsetof (AssayCubePlace, type) },
  };
  const AssayCatalogue *catalogues[] = { [ELEMENT_METRIC] = &self->anchor->metrics,
                                         [ELEMENT_REGION] = &self->anchor->regions,
                                         [ELEMENT_PROCESS] = &self->anchor->processes,
                                         [ELEMENT_LOCATION] = &self->anchor->locations };

  if (owner->kind == ELEMENT_HOST && g_str_equal (name, "name"))
    return &owner->name;
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fields[i].owner == owner->kind && g_str_equal (fields[i].name, name))
      return G_STRUCT_MEMBER_P (assay_catalogue_at (catalogues[owner->kind], owner->index),
                                fields[i].offset);
  return NULL;
}

static void
on_end (void *data, const char *name)
{
  Parser *self = data;
  const char **field;

  g_array_set_size (self->open, self->open->len - 1);
  field = find_field (self, get_innermost (self), name);
  if (field != NULL)
    *field = keep (self, self->text->str);
}

static void
parse (Parser *self, const char *text, gsize size, GCancellable *cancellable)
{
  AssayXmlProgress progress = { 0 };
  gsize at = 0;

  XML_SetUserData (self->xml, self);
  XML_SetElementHandler (self->xml, on_start, on_end);
  XML_SetCharacterDataHandler (self->xml, on_text);
  do
    {
      gsize count = MIN (size - at, PARSING_STEP);

      if (XML_Parse (self->xml, text + at, (int) count, at + count == size) != XML_STATUS_OK
          && self->error == NULL)
        assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("line %lu: %s"),
                    (gulong) XML_GetCurrentLineNumber64 (self->xml),
                    XML_ErrorString (XML_GetErrorCode (self->xml)));
      at += count;
    }
  while (at < size && self->error == NULL
         && assay_xml_check_tag (self->xml, &progress, PARSING_STEP, &self->error)
         && assay_check_room (ASSAY_ROOM_FOR_A_BLOCK, &self->error)
         && !g_cancellable_set_error_if_cancelled (cancellable, &self->error));
}

gboolean
assay_cube_anchor_parse (AssayCubeAnchor *anchor, AssayLoad *load, GBytes *content, GError **error)
{
  g_autoptr (GArray) open = g_array_new (FALSE, TRUE, sizeof (Element));
  g_autoptr (GString) text = g_string_new (NULL);
  Parser self = { anchor, load->trial, XML_ParserCreate (NULL), g_array_set_size (open, 1), text };
  AssayCubeBuffer inflated = { 0 };
  gsize size;
  const guint8 *bytes = g_bytes_get_data (content, &size);

  *anchor = (AssayCubeAnchor){
    ASSAY_CATALOGUE_OF (AssayCubeMetric), ASSAY_CATALOGUE_OF (AssayCubeRegion),
    ASSAY_CATALOGUE_OF (AssayCubeNode),   ASSAY_CATALOGUE_OF (AssayCubePlace),
    ASSAY_CATALOGUE_OF (AssayCubePlace),  g_string_chunk_new (1 << 16),
  };
  if (size < 2 || bytes[0] != 0x1F || bytes[1] != 0x8B)
    parse (&self, size > 0 ? (const char *) bytes : "", size, load->cancellable);
  else if (assay_cube_inflate (&inflated, G_ZLIB_COMPRESSOR_FORMAT_GZIP, bytes, size, MAX_SIZE,
                               &self.error))
    parse (&self, (const char *) inflated.bytes, inflated.size, load->cancellable);
  g_free (inflated.bytes);
  XML_ParserFree (self.xml);
  if (self.error != NULL)
    g_propagate_prefixed_error (error, self.error, "anchor.xml: ");
  return self.error == NULL;
}

void
assay_cube_anchor_clear (AssayCubeAnchor *anchor)
{
  assay_catalogue_clear (&anchor->metrics);
  assay_catalogue_clear (&anchor->regions);
  assay_catalogue_clear (&anchor->nodes);
  assay_catalogue_clear (&anchor->processes);
  assay_catalogue_clear (&anchor->locations);
  g_clear_pointer (&anchor->pool, g_string_chunk_free);
}
