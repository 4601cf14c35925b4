#include "traces-otf2.h"

#include "scratch.h"
#include "trace-script.h"
#include "traces.h"

/* Ids are sparse, and differ from positions, as they do in real traces. */
#define LOCATION_STRIDE 128
#define FIRST_MEMBER 8
#define FIRST_COMMUNICATOR_GROUP 100000

static OTF2_FlushType
always_flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool is_last)
{
  return OTF2_FLUSH;
}

Otf2Draft *
draft_otf2 (const char *name)
{
  static const OTF2_FlushCallbacks flushing = { always_flush };
  Otf2Draft *draft = hold_with (g_new0 (Otf2Draft, 1), g_free);
  g_autofree char *folder = g_path_get_dirname (scratch_path (name));
  g_autofree char *base = g_path_get_basename (name);

  draft->anchor = hold_printf ("%s.otf2", scratch_path (name));
  g_mkdir_with_parents (folder, 0700);
  draft->archive =
      OTF2_Archive_Open (folder, base, OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                         OTF2_CHUNK_SIZE_MIN, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_Archive_SetFlushCallbacks (draft->archive, &flushing, NULL);
  g_assert_cmpint (OTF2_Archive_SetSerialCollectiveCallbacks (draft->archive), ==, OTF2_SUCCESS);
  OTF2_Archive_SetCreator (draft->archive, "synthetic");
  OTF2_Archive_OpenEvtFiles (draft->archive);
  OTF2_Archive_OpenDefFiles (draft->archive);
  draft->definitions = OTF2_Archive_GetGlobalDefWriter (draft->archive);
  OTF2_GlobalDefWriter_WriteClockProperties (draft->definitions, 1000000, 0, 0,
                                             OTF2_UNDEFINED_TIMESTAMP);
  OTF2_GlobalDefWriter_WriteSystemTreeNode (draft->definitions, 0, draft_string (draft, "alpha"),
                                            draft_string (draft, "node"),
                                            OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  return draft;
}

OTF2_StringRef
draft_string (Otf2Draft *draft, const char *text)
{
  if (text == NULL)
    return OTF2_UNDEFINED_STRING;
  OTF2_GlobalDefWriter_WriteString (draft->definitions, draft->n_strings, text);
  return draft->n_strings++;
}

static void
define_region (Otf2Draft *draft, OTF2_RegionRef id, const char *name, OTF2_Paradigm paradigm,
               const char *file)
{
  OTF2_StringRef text = draft_string (draft, name);

  OTF2_GlobalDefWriter_WriteRegion (draft->definitions, id, text, text, OTF2_UNDEFINED_STRING,
                                    OTF2_REGION_ROLE_FUNCTION, paradigm, OTF2_REGION_FLAG_NONE,
                                    draft_string (draft, file), file != NULL, 0);
}

void
draft_region (Otf2Draft *draft, OTF2_RegionRef id, const char *name)
{
  define_region (draft, id, name,
                 g_str_has_prefix (name, "MPI_") ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER, NULL);
}

void
draft_process (Otf2Draft *draft, OTF2_LocationGroupRef id, const char *name)
{
  OTF2_GlobalDefWriter_WriteLocationGroup (draft->definitions, id, draft_string (draft, name),
                                           OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                           OTF2_UNDEFINED_LOCATION_GROUP);
}

OTF2_EvtWriter *
draft_events (Otf2Draft *draft, OTF2_LocationRef location)
{
  return OTF2_Archive_GetEvtWriter (draft->archive, location);
}

void
draft_location (Otf2Draft *draft, OTF2_LocationRef id, const char *name, OTF2_LocationType type,
                OTF2_LocationGroupRef process)
{
  guint64 n_events = 0;

  OTF2_EvtWriter_GetNumberOfEvents (draft_events (draft, id), &n_events);
  OTF2_Archive_CloseEvtWriter (draft->archive, draft_events (draft, id));
  OTF2_Archive_CloseDefWriter (draft->archive, OTF2_Archive_GetDefWriter (draft->archive, id));
  OTF2_GlobalDefWriter_WriteLocation (draft->definitions, id, draft_string (draft, name), type,
                                      draft->placeholder > 0 ? draft->placeholder : n_events,
                                      process);
}

void
draft_group (Otf2Draft *draft, OTF2_GroupRef id, OTF2_GroupType type, const guint64 *members,
             guint n_members)
{
  OTF2_GlobalDefWriter_WriteGroup (draft->definitions, id, OTF2_UNDEFINED_STRING, type,
                                   OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, n_members, members);
}

const char *
finish_draft (Otf2Draft *draft)
{
  OTF2_Archive_CloseEvtFiles (draft->archive);
  OTF2_Archive_CloseDefFiles (draft->archive);
  g_assert_cmpint (OTF2_Archive_Close (draft->archive), ==, OTF2_SUCCESS);
  return draft->anchor;
}

/* Groups 0 and 1 are the communicator's. */
static void
define_function (Otf2Draft *draft, const Script *script, guint index)
{
  const char *group = script_word (script->functions, index, 1);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint64));

  define_region (draft, index, script_word (script->functions, index, 0), OTF2_PARADIGM_UNKNOWN,
                 script_word (script->functions, index, 2));
  if (group == NULL || script_find (script->functions, 1, group) != (int) index)
    return;
  for (guint64 i = index; i < script->functions->len; i++)
    if (g_strcmp0 (script_word (script->functions, i, 1), group) == 0)
      g_array_append_val (members, i);
  OTF2_GlobalDefWriter_WriteGroup (draft->definitions, 2 + index, draft_string (draft, group),
                                   OTF2_GROUP_TYPE_REGIONS, OTF2_PARADIGM_UNKNOWN,
                                   OTF2_GROUP_FLAG_NONE, members->len, (guint64 *) members->data);
}

static void
define_counter (Otf2Draft *draft, const Script *script, guint index)
{
  const char *word = script_word (script->counters, index, 1);
  OTF2_MetricMemberRef member = FIRST_MEMBER + index;
  OTF2_MetricMode mode = OTF2_METRIC_ACCUMULATED_START;

  if (g_strcmp0 (word, "absolute") == 0)
    mode = OTF2_METRIC_ABSOLUTE_NEXT;
  else if (g_strcmp0 (word, "increments") == 0)
    mode = OTF2_METRIC_ACCUMULATED_LAST;
  OTF2_GlobalDefWriter_WriteMetricMember (
      draft->definitions, member, draft_string (draft, script_word (script->counters, index, 0)),
      OTF2_UNDEFINED_STRING, OTF2_METRIC_TYPE_OTHER, mode, OTF2_TYPE_DOUBLE, OTF2_BASE_DECIMAL, 0,
      draft_string (draft, script_word (script->counters, index, 2)));
  OTF2_GlobalDefWriter_WriteMetricClass (draft->definitions, index, 1, &member,
                                         OTF2_METRIC_SYNCHRONOUS_STRICT, OTF2_RECORDER_KIND_CPU);
}

/* That of messages. Its ranks run against the order of the threads. */
static void
define_communicator (Otf2Draft *draft, guint n_threads)
{
  g_autofree guint64 *locations = g_new (guint64, n_threads);
  g_autofree guint64 *members = g_new (guint64, n_threads);

  for (guint i = 0; i < n_threads; i++)
    {
      locations[i] = (guint64) i * LOCATION_STRIDE;
      members[i] = n_threads - 1 - i;
    }
  draft_group (draft, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, locations, n_threads);
  draft_group (draft, 1, OTF2_GROUP_TYPE_COMM_GROUP, members, n_threads);
  OTF2_GlobalDefWriter_WriteComm (draft->definitions, 0, OTF2_UNDEFINED_STRING, 1,
                                  OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
}

/* Those of collectives, whose ids follow that one's. */
static void
define_communicators (Otf2Draft *draft, const Script *script)
{
  for (guint i = 0; i < script->communicators->len; i++)
    {
      const GArray *threads = script->communicators->pdata[i];
      g_autofree guint64 *members = g_new (guint64, threads->len);

      for (guint j = 0; j < threads->len; j++)
        members[j] = g_array_index (threads, guint, j);
      draft_group (draft, FIRST_COMMUNICATOR_GROUP + i, OTF2_GROUP_TYPE_COMM_GROUP, members,
                   threads->len);
      OTF2_GlobalDefWriter_WriteComm (draft->definitions, 1 + i, OTF2_UNDEFINED_STRING,
                                      FIRST_COMMUNICATOR_GROUP + i, OTF2_UNDEFINED_COMM,
                                      OTF2_COMM_FLAG_NONE);
    }
}

static OTF2_ErrorCode
end_collective (OTF2_EvtWriter *writer, const Script *script, guint64 time,
                const ScriptEvent *begun)
{
  const GArray *threads = script->communicators->pdata[begun->communicator];
  guint32 root = OTF2_UNDEFINED_UINT32;

  for (guint i = 0; i < threads->len; i++)
    root = g_array_index (threads, guint, i) == (guint) begun->index ? i : root;
  return OTF2_EvtWriter_MpiCollectiveEnd (writer, NULL, time, begun->operation,
                                          1 + begun->communicator, root, (guint64) begun->value,
                                          begun->received);
}

/* OTF2 has no leave without a region, so @open has the calls to choose from. */
static OTF2_ErrorCode
write_event (OTF2_EvtWriter *writer, const Script *script, const ScriptEvent *event, GQueue *open,
             const ScriptEvent **begun)
{
  guint32 rank = script->threads->len - 1 - event->index;
  int innermost;

  switch (event->kind)
    {
    case '+':
      g_queue_push_head (open, GINT_TO_POINTER (event->index));
      return OTF2_EvtWriter_Enter (writer, NULL, event->time, event->index);
    case '-':
      innermost = GPOINTER_TO_INT (g_queue_pop_head (open));
      return OTF2_EvtWriter_Leave (writer, NULL, event->time,
                                   event->index >= 0 ? event->index : innermost);
    case '{':
      *begun = event;
      return OTF2_EvtWriter_MpiCollectiveBegin (writer, NULL, event->time);
    case '}':
      return end_collective (writer, script, event->time, *begun);
    case '!':
      return OTF2_EvtWriter_MpiIsendComplete (writer, NULL, event->time, event->request);
    case '?':
      return OTF2_EvtWriter_MpiIrecvRequest (writer, NULL, event->time, event->request);
    case '~':
      return OTF2_EvtWriter_MpiRequestCancelled (writer, NULL, event->time, event->request);
    case '>':
      if (event->request != 0)
        return OTF2_EvtWriter_MpiIsend (writer, NULL, event->time, rank, 0, event->tag,
                                        (guint64) event->value, event->request);
      return OTF2_EvtWriter_MpiSend (writer, NULL, event->time, rank, 0, event->tag,
                                     (guint64) event->value);
    case '<':
      if (event->request != 0)
        return OTF2_EvtWriter_MpiIrecv (writer, NULL, event->time, rank, 0, event->tag,
                                        (guint64) event->value, event->request);
      return OTF2_EvtWriter_MpiRecv (writer, NULL, event->time, rank, 0, event->tag,
                                     (guint64) event->value);
    case '=':
      return OTF2_EvtWriter_Metric (writer, NULL, event->time, event->index, 1,
                                    &(OTF2_Type){ OTF2_TYPE_DOUBLE },
                                    &(OTF2_MetricValue){ .floating_point = event->value });
    default:
      return OTF2_EvtWriter_MeasurementOnOff (writer, NULL, event->time, OTF2_MEASUREMENT_ON);
    }
}

static void
write_thread (Otf2Draft *draft, const Script *script, guint thread)
{
  OTF2_LocationRef location = (guint64) thread * LOCATION_STRIDE;
  const char *name = script_word (script->threads, thread, 0);
  g_auto (GQueue) open = G_QUEUE_INIT;
  const ScriptEvent *begun = NULL;
  guint root = thread;

  for (guint i = 0; i < script->events->len; i++)
    {
      const ScriptEvent *event = &g_array_index (script->events, ScriptEvent, i);

      if (event->thread == thread)
        g_assert_cmpint (write_event (draft_events (draft, location), script, event, &open, &begun),
                         ==, OTF2_SUCCESS);
    }
  while (script_parent (script, root) >= 0)
    root = script_parent (script, root);
  if (root == thread)
    draft_process (draft, thread, name);
  draft_location (draft, location, root == thread ? "Master thread" : name,
                  OTF2_LOCATION_TYPE_CPU_THREAD, root);
}

const char *
write_otf2 (const char *name, const char *description)
{
  const Script *script = parse_script (description);
  Otf2Draft *draft = draft_otf2 (name);

  if (script->clock > 0)
    OTF2_GlobalDefWriter_WriteClockProperties (draft->definitions, script->clock, 0, 0,
                                               OTF2_UNDEFINED_TIMESTAMP);
  for (guint i = 0; i < script->threads->len; i++)
    write_thread (draft, script, i);
  for (guint i = 0; i < script->functions->len; i++)
    define_function (draft, script, i);
  for (guint i = 0; i < script->counters->len; i++)
    define_counter (draft, script, i);
  define_communicator (draft, script->threads->len);
  define_communicators (draft, script);
  return finish_draft (draft);
}
