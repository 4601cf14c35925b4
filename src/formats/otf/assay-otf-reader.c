/* Feeds the events of an OTF trace to the replays. */

#include "assay-otf-reader.h"

#include <glib/gi18n-lib.h>

#include "assay-otf-definitions.h"
#include "assay-text.h"
#include "assay-trace-reader.h"

#define BATCH_SIZE 65536

typedef struct
{
  const AssayOtfFile *file;
  const AssayOtfDefinitions *definitions;
} Archive;

typedef struct
{
  const AssayOtfDefinitions *definitions;
  const AssayTrace *trace;
  const AssayTraceStream *stream;

  /* Of the latest event: most streams have one process. */
  guint32 process;
  AssayReplay *replay;

  gulong n_ignored;
  gboolean was_stopped;
} Reader;

/* Whether the event can be replayed. Damage makes up processes, and times that were never given. */
static inline gboolean
select_process (Reader *self, guint64 tick, guint32 process)
{
  if (G_UNLIKELY (process != self->process || self->replay == NULL))
    {
      self->process = process;
      self->replay = assay_trace_find_replay (self->trace, self->stream, process);
    }
  if (G_LIKELY (self->replay != NULL && tick != G_MAXUINT64))
    return TRUE;
  self->n_ignored++;
  return FALSE;
}

static inline int
proceed_if (Reader *self, gboolean continues)
{
  if (G_LIKELY (continues))
    return OTF_RETURN_OK;
  self->was_stopped = TRUE;
  return OTF_RETURN_ABORT;
}

static inline guint32
find_function (const Reader *self, guint32 id)
{
  const AssayOtfFunction *defined = assay_catalogue_find (&self->definitions->functions, id);

  return defined != NULL ? defined->function : assay_undefined_function (id);
}

static int
on_enter (Reader *self, guint64 tick, guint32 function, guint32 process, guint32 source,
          OTF_KeyValueList *list)
{
  return proceed_if (
      self, !select_process (self, tick, process)
                || assay_replay_enter (self->replay, tick, find_function (self, function)));
}

static int
on_leave (Reader *self, guint64 tick, guint32 function, guint32 process, guint32 source,
          OTF_KeyValueList *list)
{
  function = function != 0 ? find_function (self, function) : ASSAY_INNERMOST;
  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_leave (self->replay, tick, function));
}

static double
decode_value (guint64 bits, guint32 properties)
{
  switch (properties & OTF_COUNTER_VARTYPE_BITS)
    {
    case OTF_COUNTER_VARTYPE_SIGNED8:
      return (double) OTF_Counter2Signed (bits);
    case OTF_COUNTER_VARTYPE_SIGNED4:
      return (gint32) bits;
    case OTF_COUNTER_VARTYPE_SIGNED2:
      return (gint16) bits;
    case OTF_COUNTER_VARTYPE_FLOAT:
      return OTF_Counter2Float (bits);
    case OTF_COUNTER_VARTYPE_DOUBLE:
      return OTF_Counter2Double (bits);
    default:
      return (double) bits;
    }
}

static int
on_counter (Reader *self, guint64 tick, guint32 process, guint32 id, guint64 bits,
            OTF_KeyValueList *list)
{
  static const AssayOtfCounter undefined = { ASSAY_NO_INDEX };
  const AssayOtfCounter *counter = assay_catalogue_find (&self->definitions->counters, id);

  if (counter == NULL)
    counter = &undefined;
  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_sample (self->replay, tick, counter->counter, 0,
                                                       decode_value (bits, counter->properties)));
}

static int
replay_message (Reader *self, guint64 tick, guint32 process, guint32 peer, AssayMessageEnd end)
{
  end.peer = assay_trace_find_thread (self->trace, peer);
  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_message (self->replay, tick, end));
}

static int
on_send (Reader *self, guint64 tick, guint32 sender, guint32 receiver, guint32 group, guint32 tag,
         guint32 bytes, guint32 source, OTF_KeyValueList *list)
{
  return replay_message (
      self, tick, sender, receiver,
      (AssayMessageEnd){ .bytes = bytes, .communicator = group, .tag = tag, .is_send = TRUE });
}

static int
on_receive (Reader *self, guint64 tick, guint32 receiver, guint32 sender, guint32 group,
            guint32 tag, guint32 bytes, guint32 source, OTF_KeyValueList *list)
{
  return replay_message (self, tick, receiver, sender,
                         (AssayMessageEnd){ .bytes = bytes, .communicator = group, .tag = tag });
}

static AssayCollective
describe_collective (const Reader *self, guint32 operation, guint32 group_id, guint32 root,
                     guint64 sent, guint64 received)
{
  const AssayCatalogue *groups = &self->definitions->process_groups;
  const AssayOtfProcessGroup *group = assay_catalogue_find (groups, group_id);
  const AssayCollectiveKind *kind =
      assay_catalogue_find (&self->definitions->operations, operation);

  return (AssayCollective){
    .sent = (double) sent,
    .received = (double) received,
    .root = assay_trace_find_thread (self->trace, root),
    .communicator = assay_id_map_find (&groups->ids, group_id),
    .n_ranks = group != NULL ? group->n_members : 0,
    .operation = operation,
    .kind = kind != NULL ? *kind : ASSAY_COLLECTIVE_OTHER,
  };
}

/* Older files have this one record, where it begins, in place of the next two. */
static int
on_collective (Reader *self, guint64 tick, guint32 process, guint32 operation, guint32 group,
               guint32 root, guint32 sent, guint32 received, guint64 duration)
{
  AssayCollective collective = describe_collective (self, operation, group, root, sent, received);

  return proceed_if (
      self, !select_process (self, tick, process)
                || assay_replay_end_collective (self->replay, tick, &collective, duration));
}

static int
on_collective_begin (Reader *self, guint64 tick, guint32 process, guint32 operation, guint64 id,
                     guint32 group, guint32 root, guint64 sent, guint64 received)
{
  AssayCollective collective = describe_collective (self, operation, group, root, sent, received);

  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_begin_collective (self->replay, tick, &collective));
}

static int
on_collective_end (Reader *self, guint64 tick, guint32 process)
{
  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_end_collective (self->replay, tick, NULL, 0));
}

/* For every record whose arguments start so. Any of them can be a thread's first or last event. */
static int
on_other (Reader *self, guint64 tick, guint32 process)
{
  return proceed_if (self, !select_process (self, tick, process)
                               || assay_replay_pass (self->replay, tick));
}

static int
on_end (Reader *self, guint64 tick, guint32 process)
{
  int result = on_other (self, tick, process);

  if (self->replay != NULL)
    self->replay->has_ended = TRUE;
  return result;
}

static int
on_file_operation (Reader *self, guint64 tick, guint32 file, guint32 process)
{
  return on_other (self, tick, process);
}

static int
on_unknown (Reader *self, guint64 tick, guint32 process, const char *record)
{
  self->n_ignored++;
  return OTF_RETURN_OK;
}

static OTF_HandlerArray *
make_handlers (Reader *self)
{
  static const guint32 others[] = {
    OTF_BEGINPROCESS_RECORD, OTF_EVENTCOMMENT_RECORD, OTF_NOOP_RECORD,
    OTF_BEGINFILEOP_RECORD,  OTF_ENDFILEOP_RECORD,    OTF_RMAPUT_RECORD,
    OTF_RMAPUTRE_RECORD,     OTF_RMAGET_RECORD,       OTF_RMAEND_RECORD,
  };
  OTF_HandlerArray *handlers = OTF_HandlerArray_open ();

  assay_otf_set_handler (handlers, OTF_ENTER_RECORD, G_CALLBACK (on_enter), self);
  assay_otf_set_handler (handlers, OTF_LEAVE_RECORD, G_CALLBACK (on_leave), self);
  assay_otf_set_handler (handlers, OTF_COUNTER_RECORD, G_CALLBACK (on_counter), self);
  assay_otf_set_handler (handlers, OTF_SEND_RECORD, G_CALLBACK (on_send), self);
  assay_otf_set_handler (handlers, OTF_RECEIVE_RECORD, G_CALLBACK (on_receive), self);
  assay_otf_set_handler (handlers, OTF_COLLOP_RECORD, G_CALLBACK (on_collective), self);
  assay_otf_set_handler (handlers, OTF_BEGINCOLLOP_RECORD, G_CALLBACK (on_collective_begin), self);
  assay_otf_set_handler (handlers, OTF_ENDCOLLOP_RECORD, G_CALLBACK (on_collective_end), self);
  assay_otf_set_handler (handlers, OTF_FILEOPERATION_RECORD, G_CALLBACK (on_file_operation), self);
  assay_otf_set_handler (handlers, OTF_ENDPROCESS_RECORD, G_CALLBACK (on_end), self);
  assay_otf_set_handler (handlers, OTF_UNKNOWN_RECORD, G_CALLBACK (on_unknown), self);
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    assay_otf_set_handler (handlers, others[i], G_CALLBACK (on_other), self);
  return handlers;
}

/* One more than the value. Capitals are keywords. */
static const guint8 digit_ranks[256] = {
  ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ['a'] = 11, 12, 13, 14, 15, 16,
};

/* Most lines are one hexadecimal number: alone for a time, after “*” for a process, after “E” or
 * “L” for a call. libotf spends several calls on each of their characters. This takes such lines as
 * it would, up to the next call, and returns that one's letter. It returns 0 at any other line, and
 * leaves filling the buffer to the library. */
static inline char
take_plain_call (OTF_RBuffer *buffer, guint32 *function)
{
  const guchar *text = (const guchar *) buffer->buffer;

  while (buffer->pos < buffer->lastnewline)
    {
      guchar kind = text[buffer->pos];
      gboolean is_time = digit_ranks[kind] != 0;
      guint32 first = buffer->pos + !is_time, end = first;
      guint64 number = 0;

      for (; digit_ranks[text[end]] != 0; end++)
        number = number << 4 | (digit_ranks[text[end]] - 1);
      if (text[end] != '\n' || end - first > (is_time ? 16 : 8) || (end == first && kind != 'L'))
        break;

      if (is_time)
        buffer->time = number;
      else if (kind == '*')
        buffer->process = (guint32) number;
      else if (kind != 'E' && kind != 'L')
        break;
      buffer->pos = end + 1;
      if (kind == 'E' || kind == 'L')
        {
          *function = (guint32) number;
          return (char) kind;
        }
    }
  return 0;
}

/* Returns how many records it read, which is one unless the file has ended, or OTF_READ_ERROR. */
static inline guint64
read_record (Reader *self, OTF_RStream *events, OTF_HandlerArray *handlers)
{
  OTF_RBuffer *buffer = events->eventBuffer;
  guint32 function;

  switch (take_plain_call (buffer, &function))
    {
    case 'E':
      return on_enter (self, buffer->time, function, buffer->process, 0, NULL) == OTF_RETURN_OK;
    case 'L':
      return on_leave (self, buffer->time, function, buffer->process, 0, NULL) == OTF_RETURN_OK;
    default:
      return OTF_RStream_readEvents (events, handlers);
    }
}

static void
read_events (Reader *self, OTF_RStream *events, AssayTraceStream *stream, AssayStreamWork *work)
{
  g_autoptr (OTF_HandlerArray) handlers = make_handlers (self);
  OTF_RBuffer *buffer = events->eventBuffer;
  double size = (double) OTF_RBuffer_getFileSize (buffer);
  guint64 count, n_records = 0;

  OTF_RStream_setRecordLimit (events, 1);
  while ((count = read_record (self, events, handlers)) == 1)
    if (++n_records % BATCH_SIZE == 0
        && !assay_stream_work_continues (work, (double) OTF_RBuffer_getFilePos (buffer) / size))
      return;

  if (self->was_stopped)
    return;
  if (count == OTF_READ_ERROR)
    assay_trace_stream_warn_of_damage (
        stream, _ ("the file is damaged. The events before the fault are shown"));
  else if (assay_otf_buffer_is_cut (buffer))
    assay_trace_stream_warn_of_damage (
        stream, _ ("the file is cut off. The events before the cut are shown"));
  else if (n_records == 0)
    assay_trace_stream_warn_of_damage (stream, _ ("the file holds no events"));
}

static void
read_stream (AssayTrace *trace, AssayTraceStream *stream, AssayStreamWork *work, gpointer data)
{
  const Archive *archive = data;
  Reader self = { archive->definitions, trace, stream };
  g_autoptr (OTF_FileManager) manager = OTF_FileManager_open (1);
  g_autoptr (OTF_RStream) events =
      assay_otf_file_open_stream (archive->file, manager, stream->id, OTF_FILETYPE_EVENT);
  g_autoptr (GError) refusal = NULL;

  if (events == NULL)
    assay_trace_stream_warn_of_damage (stream, _ ("the file is missing or cannot be read"));
  else if (!assay_otf_file_check_stream (archive->file, stream->id, OTF_FILETYPE_EVENT,
                                         trace->load->cancellable, &refusal))
    assay_trace_stream_warn_of_damage (stream, "%s", refusal->message);
  else
    read_events (&self, events, stream, work);
  if (self.n_ignored > 0)
    assay_trace_stream_warn_of_damage (
        stream,
        assay_ngettext ("%'lu record of an unknown kind, time or process is ignored",
                        "%'lu records of an unknown kind, time or process are ignored",
                        self.n_ignored),
        self.n_ignored);
}

gboolean
assay_otf_read (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (AssayOtfFile) file = assay_otf_file_open (load->origin, error);
  g_auto (AssayOtfDefinitions) definitions = { 0 };
  g_auto (AssayTrace) trace = { 0 };

  assay_trace_init (&trace, load);
  trace.settings.samples_follow_enters = TRUE;
  return file != NULL && assay_otf_definitions_read (&definitions, file, &trace, error)
         && assay_trace_read (&trace, read_stream, &(Archive){ file, &definitions }, error);
}
