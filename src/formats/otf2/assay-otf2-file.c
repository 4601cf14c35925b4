#include "assay-otf2-file.h"

#include "assay-file.h"

#define SUFFIX ".otf2"
#define ENDING "\2\1"
#define ANCHOR_STRINGS_OFFSET 46

/* A chunk starts with its type, a byte for the byte order and two event numbers. */
#define CHUNK_HEADER_SIZE 18
#define LITTLE_ENDIAN_MARK 0x42
#define LONG_LENGTH_MARK 0xFF

enum
{
  RECORD_END_OF_FILE = 2,
  /* These are of event files. */
  RECORD_TIME = 5,
  RECORD_ATTRIBUTES = 6,
  /* None of these is ever long. Some are a bare number, in which the mark means "undefined". */
  RECORD_FIRST_SHORT = 12,
  RECORD_LAST_SHORT = 30,
};

static OTF2_ErrorCode
keep_quiet (void *data, const char *file, uint64_t line, const char *function, OTF2_ErrorCode code,
            const char *format, va_list arguments)
{
  return code;
}

OTF2_Reader *
assay_otf2_open (const char *anchor)
{
  static gsize is_quiet;
  g_autoptr (OTF2_Reader) reader = NULL;

  if (g_once_init_enter (&is_quiet))
    {
      OTF2_Error_RegisterCallback (keep_quiet, NULL);
      g_once_init_leave (&is_quiet, TRUE);
    }
  reader = OTF2_Reader_Open (anchor);
  if (reader == NULL || OTF2_Reader_SetSerialCollectiveCallbacks (reader) != OTF2_SUCCESS)
    return NULL;
  return g_steal_pointer (&reader);
}

/* Of the record at @at, which has at least two bytes; more than @available if it is cut. */
static guint64
measure_record (const guint8 *at, gsize available, gboolean is_event, gboolean is_little_endian)
{
  guint64 length;

  if (is_event && at[0] == RECORD_TIME)
    return 1 + sizeof length;
  if (at[1] != LONG_LENGTH_MARK)
    return 2 + at[1];
  if (is_event && at[0] >= RECORD_FIRST_SHORT && at[0] <= RECORD_LAST_SHORT)
    return 2;
  if (available < 2 + sizeof length)
    return G_MAXUINT64;
  memcpy (&length, at + 2, sizeof length);
  length = is_little_endian ? GUINT64_FROM_LE (length) : GUINT64_FROM_BE (length);
  return 2 + sizeof length + MIN (length, available);
}

static guint64
count_whole_records (const guint8 *chunk, gsize size, gboolean are_events)
{
  guint64 count = 0;

  for (gsize at = CHUNK_HEADER_SIZE; at + 2 <= size && chunk[at] > RECORD_END_OF_FILE;)
    {
      guint64 length =
          measure_record (chunk + at, size - at, are_events, chunk[1] == LITTLE_ENDIAN_MARK);

      if (length > size - at)
        break;
      count += !are_events || (chunk[at] != RECORD_TIME && chunk[at] != RECORD_ATTRIBUTES);
      at += length;
    }
  return count;
}

static gboolean
has_ending (GBytes *content, gsize padding)
{
  gsize size, length = strlen (ENDING) + padding;
  const char *bytes = g_bytes_get_data (content, &size);

  return size >= length && memcmp (bytes + size - length, ENDING, strlen (ENDING)) == 0;
}

/* Their number follows three strings. The library takes many seconds to give up on a huge one. */
static gboolean
has_room_for_properties (GBytes *anchor)
{
  gsize size, at = ANCHOR_STRINGS_OFFSET;
  const char *bytes = g_bytes_get_data (anchor, &size);
  guint32 count;

  for (guint i = 0; i < 3 && at < size; i++)
    at += strnlen (bytes + at, size - at) + 1;
  if (at + sizeof count > size)
    return FALSE;
  memcpy (&count, bytes + at, sizeof count);
  return (bytes[1] == LITTLE_ENDIAN_MARK ? GUINT32_FROM_LE (count) : GUINT32_FROM_BE (count))
         <= size;
}

gboolean
assay_otf2_anchor_is_whole (const char *anchor)
{
  g_autoptr (GBytes) content = assay_file_map (anchor);

  return content != NULL && (has_ending (content, 1) || has_ending (content, 0))
         && has_room_for_properties (content);
}

static char *
make_path (const char *anchor, AssayOtf2FileKind kind, guint64 location)
{
  int length = (int) (strlen (anchor) - strlen (SUFFIX));

  if (kind == ASSAY_OTF2_GLOBAL_DEFINITIONS)
    return g_strdup_printf ("%.*s.def", length, anchor);
  return g_strdup_printf ("%.*s/%" G_GUINT64_FORMAT ".%s", length, anchor, location,
                          kind == ASSAY_OTF2_EVENTS ? "evt" : "def");
}

char *
assay_otf2_file_get_name (const char *anchor, AssayOtf2FileKind kind, guint64 location)
{
  g_autofree char *name = g_filename_display_basename (anchor);

  return make_path (name, kind, location);
}

AssayOtf2File
assay_otf2_file_inspect (OTF2_Reader *reader, const char *anchor, AssayOtf2FileKind kind,
                         guint64 location)
{
  g_autofree char *path = make_path (anchor, kind, location);
  g_autoptr (GBytes) content = assay_file_map (path);
  AssayOtf2File file = { assay_otf2_file_get_name (anchor, kind, location), content != NULL };
  guint64 event_chunk_size = 0, definition_chunk_size = 0, chunk_size;
  const guint8 *bytes;
  gsize size;

  if (content == NULL)
    return file;
  bytes = g_bytes_get_data (content, &size);
  file.is_cut = !has_ending (content, 0);
  /* A cut can leave the usual ending by chance, but no file has more records than bytes. */
  file.max_records = file.is_cut ? 0 : size;

  OTF2_Reader_GetChunkSize (reader, &event_chunk_size, &definition_chunk_size);
  chunk_size = kind == ASSAY_OTF2_EVENTS ? event_chunk_size : definition_chunk_size;
  chunk_size = CLAMP (chunk_size, 1, size);
  for (gsize at = 0; file.is_cut && at < size; at += chunk_size)
    file.max_records +=
        count_whole_records (bytes + at, MIN (chunk_size, size - at), kind == ASSAY_OTF2_EVENTS);
  return file;
}

void
assay_otf2_file_clear (AssayOtf2File *file)
{
  g_clear_pointer (&file->name, g_free);
}
