#include "assay-trace.h"

#include "assay-counter.h"
#include "assay-text.h"

static void
clear_thread (gpointer thread)
{
  g_clear_pointer (&((AssayTraceThread *) thread)->replay, assay_replay_free);
}

static void
clear_stream (gpointer data)
{
  AssayTraceStream *stream = data;

  g_clear_object (&stream->faults);
  g_slist_free (stream->threads);
}

void
assay_trace_init (AssayTrace *trace, AssayLoad *load)
{
  *trace = (AssayTrace){
    .load = load,
    .threads = g_array_new (FALSE, FALSE, sizeof (AssayTraceThread)),
    .streams = g_array_new (FALSE, FALSE, sizeof (AssayTraceStream)),
    .counters = g_array_new (FALSE, FALSE, sizeof (AssayTraceCounter)),
    .contexts = g_array_new (FALSE, FALSE, sizeof (AssayTraceContext)),
    .scopes = g_ptr_array_new (),
    .pool = g_string_chunk_new (1 << 16),
    .counter_of_name = g_hash_table_new (g_str_hash, g_str_equal),
  };
  assay_call_stacks_init (&trace->calls, load->trial);
  g_array_set_clear_func (trace->threads, clear_thread);
  g_array_set_clear_func (trace->streams, clear_stream);
  g_ptr_array_add (trace->scopes, NULL);
}

void
assay_trace_clear (AssayTrace *trace)
{
  assay_call_stacks_clear (&trace->calls);
  g_clear_pointer (&trace->threads, g_array_unref);
  g_clear_pointer (&trace->streams, g_array_unref);
  g_clear_pointer (&trace->counters, g_array_unref);
  g_clear_pointer (&trace->contexts, g_array_unref);
  g_clear_pointer (&trace->scopes, g_ptr_array_unref);
  g_clear_pointer (&trace->counter_of_name, g_hash_table_unref);
  g_clear_pointer (&trace->pool, g_string_chunk_free);
  assay_id_map_clear (&trace->thread_of_id);
}

const char *
assay_trace_keep (AssayTrace *trace, const char *bytes)
{
  g_autofree char *valid = g_utf8_make_valid (bytes != NULL ? bytes : "", -1);

  return g_string_chunk_insert (trace->pool, assay_text_trim (valid));
}

const char *
assay_trace_keep_printf (AssayTrace *trace, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return assay_trace_keep (trace, text);
}

guint32
assay_trace_add_stream (AssayTrace *trace, guint64 id, const char *file_name)
{
  AssayTraceStream stream = { id, assay_trace_keep (trace, file_name) };

  return g_array_append_val (trace->streams, stream)->len - 1;
}

guint32
assay_trace_add_counter (AssayTrace *trace, const AssayTraceCounter *counter)
{
  AssayTraceCounter added = *counter;
  guint number;

  if (*added.name == '\0')
    added.name = assay_trace_keep_printf (trace, "(counter %u)", trace->counters->len + 1);
  else if (g_str_equal (added.name, ASSAY_COUNTER_TIME))
    added.name = ASSAY_COUNTER_TIME " (counter)";
  number = GPOINTER_TO_UINT (g_hash_table_lookup (trace->counter_of_name, added.name));
  if (number > 0)
    {
      g_array_index (trace->counters, AssayTraceCounter, number - 1).is_synchronous |=
          added.is_synchronous;
      return number - 1;
    }

  added.factor = assay_unit_read (added.unit, &added.stored_unit);
  if (*added.unit == '\0' || g_str_equal (added.unit, "#"))
    added.factor = assay_counter_get_sensor_unit (added.name, &added.stored_unit);
  number = g_array_append_val (trace->counters, added)->len;
  g_hash_table_insert (trace->counter_of_name, (gpointer) added.name, GUINT_TO_POINTER (number));
  return number - 1;
}

static AssayTrial *
get_faults (AssayTraceStream *stream)
{
  if (stream->faults == NULL)
    stream->faults = assay_trial_new ("");
  return stream->faults;
}

void
assay_trace_stream_warn (AssayTraceStream *stream, const char *remark)
{
  assay_trial_warn (get_faults (stream), "%s: %s", stream->file_name, remark);
}

void
assay_trace_stream_warn_of_damage (AssayTraceStream *stream, const char *format, ...)
{
  g_autofree char *fault = NULL;
  va_list arguments;

  va_start (arguments, format);
  fault = assay_text_vformat (format, arguments);
  va_end (arguments);
  assay_trial_warn_of_damage (get_faults (stream), "%s: %s", stream->file_name, fault);
}

AssayReplay *
assay_trace_find_replay (const AssayTrace *trace, const AssayTraceStream *stream, guint64 id)
{
  guint32 index = assay_trace_find_thread (trace, id);
  const AssayTraceThread *thread =
      index != ASSAY_NO_INDEX ? assay_trace_thread (trace, index) : NULL;

  return thread != NULL && assay_trace_stream (trace, thread->stream) == stream ? thread->replay
                                                                                : NULL;
}
