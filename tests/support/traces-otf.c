#include <otf.h>

#include "scratch.h"
#include "trace-script.h"
#include "traces.h"

#define FIRST_COMMUNICATOR 1000000000

/* The id of a function's group or file: that of the first function to have it, or 0. */
static guint32
get_id_of_word (const Script *script, guint function, guint position)
{
  const char *word = script_word (script->functions, function, position);

  return word != NULL ? script_find (script->functions, position, word) + 1 : 0;
}

static void
define_function (OTF_Writer *writer, const Script *script, guint index)
{
  guint32 id = index + 1;
  guint32 group = get_id_of_word (script, index, 1), file = get_id_of_word (script, index, 2);

  if (group == id)
    OTF_Writer_writeDefFunctionGroup (writer, 0, id, script_word (script->functions, index, 1));
  if (file == id)
    {
      OTF_Writer_writeDefSclFile (writer, 0, id, script_word (script->functions, index, 2));
      OTF_Writer_writeDefScl (writer, 0, id, id, 1);
    }
  OTF_Writer_writeDefFunction (writer, 0, id, script_word (script->functions, index, 0), group,
                               file);
}

static void
define_counter (OTF_Writer *writer, const Script *script, guint index)
{
  const char *mode = script_word (script->counters, index, 1);
  const char *unit = script_word (script->counters, index, 2);
  guint32 properties = OTF_COUNTER_TYPE_ACC;

  if (g_strcmp0 (mode, "absolute") == 0)
    properties = OTF_COUNTER_TYPE_ABS | OTF_COUNTER_SCOPE_NEXT;
  else if (g_strcmp0 (mode, "increments") == 0)
    properties = OTF_COUNTER_TYPE_ACC | OTF_COUNTER_SCOPE_LAST;
  OTF_Writer_writeDefCounter (writer, 0, index + 1, script_word (script->counters, index, 0),
                              properties, 0, unit != NULL ? unit : "#");
}

static void
define_collectives (OTF_Writer *writer, const Script *script)
{
  for (guint i = 0; script_operations[i] != NULL; i++)
    {
      const char *name = script_operations[i];
      guint32 type = i == 0 ? OTF_COLLECTIVE_TYPE_BARRIER : OTF_COLLECTIVE_TYPE_ALL2ONE;

      if (g_str_has_prefix (name, "MPI_All"))
        type = OTF_COLLECTIVE_TYPE_ALL2ALL;
      else if (g_str_has_prefix (name, "MPI_Bcast") || g_str_has_prefix (name, "MPI_Scatter"))
        type = OTF_COLLECTIVE_TYPE_ONE2ALL;
      OTF_Writer_writeDefCollectiveOperation (writer, 0, i + 1, name, type);
    }
  for (guint i = 0; i < script->communicators->len; i++)
    {
      g_autoptr (GArray) members = g_array_copy (script->communicators->pdata[i]);

      for (guint j = 0; j < members->len; j++)
        g_array_index (members, guint, j)++;
      OTF_Writer_writeDefProcessGroup (writer, 0, FIRST_COMMUNICATOR + i, "", members->len,
                                       (guint32 *) members->data);
    }
}

static int
write_event (OTF_Writer *writer, const ScriptEvent *event)
{
  guint32 process = event->thread + 1, id = event->index + 1;

  switch (event->kind)
    {
    case '+':
      return OTF_Writer_writeEnter (writer, event->time, id, process, 0);
    case '-':
      return OTF_Writer_writeLeave (writer, event->time, id, process, 0);
    case '>':
      return OTF_Writer_writeSendMsg (writer, event->time, process, id, 0, event->tag,
                                      (guint32) event->value, 0);
    case '<':
      return OTF_Writer_writeRecvMsg (writer, event->time, process, id, 0, event->tag,
                                      (guint32) event->value, 0);
    case '{':
      return OTF_Writer_writeBeginCollectiveOperation (
          writer, event->time, process, event->operation + 1, 1,
          FIRST_COMMUNICATOR + event->communicator, id, (guint64) event->value, event->received, 0);
    case '}':
      return OTF_Writer_writeEndCollectiveOperation (writer, event->time, process, 1);
    case '=':
      return OTF_Writer_writeCounter (writer, event->time, process, id, (guint64) event->value);
    default:
      return OTF_Writer_writeEventComment (writer, event->time, process, "synthetic");
    }
}

const char *
write_otf (const char *name, const char *description)
{
  const Script *script = parse_script (description);
  const char *path = scratch_write (hold_printf ("%s.otf", name), "");
  OTF_FileManager *manager = OTF_FileManager_open (16);
  OTF_Writer *writer = OTF_Writer_open (path, 0, manager);
  guint n_streams = script->n_streams > 0 ? script->n_streams : script->threads->len;

  /* While an earlier failure is noted there, every write fails. */
  otf_errno = OTF_NO_ERROR;
  if (script->is_compressed)
    OTF_Writer_setCompression (writer, OTF_FILECOMPRESSION_COMPRESSED);
  OTF_Writer_writeDefCreator (writer, 0, "synthetic");
  if (script->clock > 0)
    OTF_Writer_writeDefTimerResolution (writer, 0, script->clock);
  for (guint i = 0; i < script->threads->len; i++)
    {
      OTF_Writer_assignProcess (writer, i + 1, i % n_streams + 1);
      OTF_Writer_writeDefProcess (writer, 0, i + 1, script_word (script->threads, i, 0),
                                  script_parent (script, i) + 1);
    }
  for (guint i = 0; i < script->functions->len; i++)
    define_function (writer, script, i);
  for (guint i = 0; i < script->counters->len; i++)
    define_counter (writer, script, i);
  if (strchr (description, '{') != NULL)
    define_collectives (writer, script);
  for (guint i = 0; i < script->events->len; i++)
    g_assert_true (write_event (writer, &g_array_index (script->events, ScriptEvent, i)));
  g_assert_true (OTF_Writer_close (writer));
  OTF_FileManager_close (manager);
  return path;
}
