/* Reads an OTF2 archive: its anchor, its definitions, then each location's two files. */

#include "assay-otf2-reader.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-otf2-definitions.h"
#include "assay-otf2-events.h"
#include "assay-trace-reader.h"

#define BATCH_SIZE 65536

typedef struct
{
  const char *anchor;
  const AssayOtf2Records *records;
  const AssayOtf2Group *ranks[G_MAXUINT8 + 1];
  /* A writer need not write any. */
  gboolean has_local_definitions;
} Archive;

static gboolean
find_local_definitions (const Archive *archive, OTF2_Reader *reader)
{
  for (gsize i = 0; i < archive->records->locations.length; i++)
    {
      const AssayOtf2Location *location = assay_catalogue_at (&archive->records->locations, i);
      g_auto (AssayOtf2File) file = assay_otf2_file_inspect (
          reader, archive->anchor, ASSAY_OTF2_LOCAL_DEFINITIONS, location->id);

      if (file.is_there)
        return TRUE;
    }
  return FALSE;
}

/* Reading them is what makes the library map ids and correct times. */
static void
load_local_definitions (const Archive *archive, OTF2_Reader *reader, AssayTraceStream *stream)
{
  g_auto (AssayOtf2File) file =
      assay_otf2_file_inspect (reader, archive->anchor, ASSAY_OTF2_LOCAL_DEFINITIONS, stream->id);
  OTF2_DefReader *definitions =
      file.max_records > 0 && OTF2_Reader_OpenDefFiles (reader) == OTF2_SUCCESS
          ? OTF2_Reader_GetDefReader (reader, stream->id)
          : NULL;
  guint64 count = 0;

  if (definitions == NULL
      || OTF2_Reader_ReadLocalDefinitions (reader, definitions, file.max_records, &count)
             != OTF2_SUCCESS
      || count == file.max_records)
    {
      g_autofree char *fault = g_strdup_printf (
          _ ("%s is missing or damaged, so its functions and times may be wrong"), file.name);

      if (archive->has_local_definitions)
        assay_trace_stream_warn_of_damage (stream, "%s", fault);
      else
        assay_trace_stream_warn (stream, fault);
    }
  if (definitions != NULL)
    OTF2_Reader_CloseDefReader (reader, definitions);
}

/* Never all at once, which need not end. Returns whether the file came to its proper end. */
static gboolean
read_batches (OTF2_Reader *reader, OTF2_EvtReader *events, const AssayOtf2File *file,
              guint64 n_expected, AssayStreamWork *work, guint64 *total)
{
  while (*total < file->max_records
         && assay_stream_work_continues (work, (double) *total / (double) MAX (n_expected, 1)))
    {
      guint64 wanted = MIN (file->max_records - *total, BATCH_SIZE), count = 0;

      if (OTF2_Reader_ReadLocalEvents (reader, events, wanted, &count) != OTF2_SUCCESS)
        return FALSE;
      *total += count;
      if (count < wanted)
        return TRUE;
    }
  return FALSE;
}

static void
replay_location (const Archive *archive, OTF2_Reader *reader, AssayOtf2Events *events,
                 AssayTraceStream *stream, AssayStreamWork *work)
{
  const AssayOtf2Location *location =
      assay_catalogue_find (&archive->records->locations, stream->id);
  g_auto (AssayOtf2File) file =
      assay_otf2_file_inspect (reader, archive->anchor, ASSAY_OTF2_EVENTS, stream->id);
  OTF2_EvtReader *event_reader = NULL;
  gboolean is_whole = FALSE;
  guint64 count = 0;

  if (file.max_records > 0 && OTF2_Reader_SelectLocation (reader, stream->id) == OTF2_SUCCESS
      && OTF2_Reader_OpenEvtFiles (reader) == OTF2_SUCCESS)
    {
      load_local_definitions (archive, reader, stream);
      event_reader = OTF2_Reader_GetEvtReader (reader, stream->id);
    }
  if (event_reader != NULL)
    {
      assay_otf2_events_register (events, reader, event_reader);
      is_whole = read_batches (reader, event_reader, &file, location->n_events, work, &count);
    }

  /* Writers leave out the file of a location without events. */
  if (events->was_stopped || (!file.is_there && location->n_events == 0))
    return;
  if (!file.is_there)
    assay_trace_stream_warn_of_damage (stream, _ ("the file is missing or empty"));
  else if (file.is_cut)
    assay_trace_stream_warn_of_damage (
        stream, _ ("the file is cut off. The events before the cut are shown"));
  else if (!is_whole)
    assay_trace_stream_warn_of_damage (
        stream, _ ("the file is damaged. The events before the fault are shown"));
  else if (count < location->n_events && assay_otf2_counts_events (archive->records, location))
    assay_trace_stream_warn_of_damage (
        stream, _ ("the file has %'llu events, and should have %'llu"), (unsigned long long) count,
        (unsigned long long) location->n_events);
  else
    events->replay->has_ended = TRUE;
}

static void
read_stream (AssayTrace *trace, AssayTraceStream *stream, AssayStreamWork *work, gpointer data)
{
  const Archive *archive = data;
  g_autoptr (OTF2_Reader) reader = assay_otf2_open (archive->anchor);
  g_auto (AssayOtf2Events) events = { archive->records, trace, archive->ranks,
                                      assay_trace_find_replay (trace, stream, stream->id) };

  if (reader != NULL)
    replay_location (archive, reader, &events, stream, work);
  else
    assay_trace_stream_warn_of_damage (stream, _ ("the file is missing or cannot be read"));
  if (events.has_task_switches)
    assay_trace_stream_warn (stream, _ ("its task switches are not followed, so a task counts as a "
                                        "callee of the one that it suspended"));
}

static void
add_metadata (AssayTrace *trace, const char *key, char *value)
{
  if (value != NULL && *value != '\0')
    assay_trial_add_metadata (trace->load->trial, assay_trace_keep (trace, key),
                              assay_trace_keep (trace, value));
  free (value);
}

static void
read_metadata (AssayTrace *trace, OTF2_Reader *reader)
{
  static const struct
  {
    const char *key;
    OTF2_ErrorCode (*get) (OTF2_Reader *reader, char **value);
  } fields[] = {
    { "Creator", OTF2_Reader_GetCreator },
    { "Description", OTF2_Reader_GetDescription },
    { "Machine", OTF2_Reader_GetMachineName },
  };
  guint8 major = 0, minor = 0, patch = 0;
  guint32 n_properties = 0;
  char **names = NULL;

  OTF2_Reader_GetVersion (reader, &major, &minor, &patch);
  assay_trial_add_metadata (trace->load->trial, "OTF2 version",
                            assay_trace_keep_printf (trace, "%u.%u.%u", major, minor, patch));
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      char *value = NULL;

      fields[i].get (reader, &value);
      add_metadata (trace, fields[i].key, value);
    }
  OTF2_Reader_GetPropertyNames (reader, &n_properties, &names);
  for (guint32 i = 0; names != NULL && i < n_properties; i++)
    {
      char *value = NULL;

      OTF2_Reader_GetProperty (reader, names[i], &value);
      add_metadata (trace, names[i], value);
    }
  free (names);
}

static OTF2_Reader *
open_anchor (const char *path, GError **error)
{
  OTF2_Reader *reader = NULL;
  OTF2_FileSubstrate substrate = OTF2_SUBSTRATE_POSIX;

  if (!g_str_has_suffix (path, ".otf2"))
    assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                _ ("The anchor file of an OTF2 trace has to be called NAME.otf2, after the folder "
                   "beside it"));
  else if (!assay_otf2_anchor_is_whole (path) || (reader = assay_otf2_open (path)) == NULL
           || OTF2_Reader_GetFileSubstrate (reader, &substrate) != OTF2_SUCCESS
           || substrate != OTF2_SUBSTRATE_POSIX)
    assay_fail (error, ASSAY_ERROR_DAMAGED,
                _ ("The anchor file of this OTF2 trace is damaged, or the trace is not stored in "
                   "plain files"));
  else
    return reader;
  g_clear_pointer (&reader, OTF2_Reader_Close);
  return NULL;
}

gboolean
assay_otf2_read (AssayLoad *load, AssayInput *input, GError **error)
{
  const char *path = load->origin;
  g_autoptr (OTF2_Reader) reader = open_anchor (path, error);
  g_auto (AssayOtf2Records) records = { 0 };
  g_auto (AssayTrace) trace = { 0 };
  Archive archive = { path, &records };

  assay_trace_init (&trace, load);
  trace.messages_name_processes = TRUE;
  if (reader == NULL || !assay_otf2_records_read (&records, reader, path, &trace, error))
    return FALSE;
  read_metadata (&trace, reader);
  assay_otf2_define_trace (&records, path, &trace);
  archive.has_local_definitions = find_local_definitions (&archive, reader);
  for (gsize i = 0; i < records.groups.length; i++)
    {
      const AssayOtf2Group *group = assay_catalogue_at (&records.groups, i);

      if (group->type == OTF2_GROUP_TYPE_COMM_LOCATIONS)
        archive.ranks[group->paradigm] = group;
    }
  trace.n_communicators = records.communicators.length;
  trace.find_rank = assay_otf2_find_rank;
  trace.find_rank_data = &(AssayOtf2Events){ &records, &trace, archive.ranks };
  return assay_trace_read (&trace, read_stream, &archive, error);
}
