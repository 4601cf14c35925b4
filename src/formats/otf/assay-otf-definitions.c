#include "assay-otf-definitions.h"

#include <glib/gi18n-lib.h>

#include "assay-otf-names.h"
#include "assay-text.h"

#define BATCH_SIZE 65536
/* A longer line of parents is taken for a circle. */
#define MAX_ANCESTORS 64

typedef struct
{
  guint32 id, parent, stream;
  const char *name;
  gboolean is_group;
} Process;

typedef struct
{
  AssayOtfDefinitions *result;
  AssayTrace *trace;
  AssayCatalogue processes;
  /* Names. */
  AssayCatalogue groups, files;
  /* From a position in the source to the id of its file, and to its line. */
  AssayIdMap file_of_source, line_of_source;
  GError *error;
} Reader;

static int
add (Reader *self, AssayCatalogue *catalogue, guint32 id, gconstpointer record)
{
  return assay_catalogue_add (catalogue, id, record, &self->error) ? OTF_RETURN_OK
                                                                   : OTF_RETURN_ABORT;
}

static int
on_timer (Reader *self, guint32 stream, guint64 ticks_per_second, OTF_KeyValueList *list)
{
  self->trace->ticks_per_second = ticks_per_second;
  return OTF_RETURN_OK;
}

static int
on_creator (Reader *self, guint32 stream, const char *creator, OTF_KeyValueList *list)
{
  assay_trial_add_metadata (self->trace->load->trial, "Creator",
                            assay_trace_keep (self->trace, creator));
  return OTF_RETURN_OK;
}

static int
on_version (Reader *self, guint32 stream, guint8 major, guint8 minor, guint8 patch,
            const char *name, OTF_KeyValueList *list)
{
  assay_trial_add_metadata (self->trace->load->trial, "OTF version",
                            assay_trace_keep_printf (self->trace, "%u.%u.%u", major, minor, patch));
  return OTF_RETURN_OK;
}

/* VampirTrace notes the run's times and settings as "KEY: VALUE". */
static int
on_comment (Reader *self, guint32 stream, const char *comment, OTF_KeyValueList *list)
{
  g_auto (GStrv) parts = g_strsplit (assay_trace_keep (self->trace, comment), ": ", 2);

  if (g_strv_length (parts) == 2)
    assay_trial_add_metadata (self->trace->load->trial, parts[0], g_strstrip (parts[1]));
  return OTF_RETURN_OK;
}

static int
on_process (Reader *self, guint32 stream, guint32 id, const char *name, guint32 parent,
            OTF_KeyValueList *list)
{
  if (assay_catalogue_find (&self->processes, id) != NULL)
    return OTF_RETURN_OK;
  return add (self, &self->processes, id,
              &(Process){ id, parent, ASSAY_NO_INDEX, assay_trace_keep (self->trace, name) });
}

static int
on_process_group (Reader *self, guint32 stream, guint32 id, const char *name, guint32 n_members,
                  const guint32 *members, OTF_KeyValueList *list)
{
  AssayOtfProcessGroup group = { assay_trace_keep (self->trace, name), n_members,
                                 g_memdup2 (members, n_members * sizeof *members) };
  int result = add (self, &self->result->process_groups, id, &group);

  if (result != OTF_RETURN_OK)
    g_free (group.members);
  return result;
}

static guint32
find_rank (const AssayTrace *trace, guint32 communicator, guint32 rank, gconstpointer groups)
{
  const AssayOtfProcessGroup *group = assay_catalogue_at (groups, communicator);

  return assay_trace_find_thread (trace, group->members[rank]);
}

/* The file's own types also take in operations whose ranks need not all wait for each other. */
static int
on_operation (Reader *self, guint32 stream, guint32 id, const char *name, guint32 type,
              OTF_KeyValueList *list)
{
  static const AssayCollectiveKind kinds[] = {
    [OTF_COLLECTIVE_TYPE_BARRIER] = ASSAY_COLLECTIVE_BARRIER,
    [OTF_COLLECTIVE_TYPE_ONE2ALL] = ASSAY_COLLECTIVE_ONE_TO_ALL,
    [OTF_COLLECTIVE_TYPE_ALL2ONE] = ASSAY_COLLECTIVE_ALL_TO_ONE,
    [OTF_COLLECTIVE_TYPE_ALL2ALL] = ASSAY_COLLECTIVE_ALL_TO_ALL,
  };
  static const char *const others[] = { "scan", "alltoallv", "alltoallw", "win_" };
  AssayCollectiveKind kind = type < G_N_ELEMENTS (kinds) ? kinds[type] : ASSAY_COLLECTIVE_OTHER;

  name = assay_trace_keep (self->trace, name);
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    if (assay_text_contains (name, others[i]))
      kind = ASSAY_COLLECTIVE_OTHER;
  return add (self, &self->result->operations, id, &kind);
}

static int
on_function (Reader *self, guint32 stream, guint32 id, const char *name, guint32 group,
             guint32 source, OTF_KeyValueList *list)
{
  return add (self, &self->result->functions, id,
              &(AssayOtfFunction){ assay_trace_keep (self->trace, name), group, source });
}

static int
on_group (Reader *self, guint32 stream, guint32 id, const char *name, OTF_KeyValueList *list)
{
  name = assay_trace_keep (self->trace, name);
  return add (self, &self->groups, id, &name);
}

static int
on_file (Reader *self, guint32 stream, guint32 id, const char *name, OTF_KeyValueList *list)
{
  name = assay_trace_keep (self->trace, name);
  return add (self, &self->files, id, &name);
}

static int
on_source (Reader *self, guint32 stream, guint32 id, guint32 file, guint32 line,
           OTF_KeyValueList *list)
{
  return file == ASSAY_NO_INDEX
                 || (assay_id_map_add (&self->file_of_source, id, file, &self->error)
                     && assay_id_map_add (&self->line_of_source, id,
                                          line != ASSAY_NO_INDEX ? line : 0, &self->error))
             ? OTF_RETURN_OK
             : OTF_RETURN_ABORT;
}

static int
on_counter (Reader *self, guint32 stream, guint32 id, const char *name, guint32 properties,
            guint32 group, const char *unit, OTF_KeyValueList *list)
{
  AssayTraceCounter counter = {
    .name = assay_trace_keep (self->trace, name),
    .unit = assay_trace_keep (self->trace, unit),
    .is_accumulated = (properties & OTF_COUNTER_TYPE_BITS) == OTF_COUNTER_TYPE_ACC,
    .span = (properties & OTF_COUNTER_SCOPE_BITS) / OTF_COUNTER_SCOPE_POINT,
    .is_synchronous = TRUE,
  };

  return add (self, &self->result->counters, id,
              &(AssayOtfCounter){ assay_trace_add_counter (self->trace, &counter), properties });
}

static OTF_HandlerArray *
make_handlers (Reader *self)
{
  static const struct
  {
    guint32 record;
    GCallback handler;
  } table[] = {
    { OTF_DEFTIMERRESOLUTION_RECORD, G_CALLBACK (on_timer) },
    { OTF_DEFCREATOR_RECORD, G_CALLBACK (on_creator) },
    { OTF_DEFVERSION_RECORD, G_CALLBACK (on_version) },
    { OTF_DEFINITIONCOMMENT_RECORD, G_CALLBACK (on_comment) },
    { OTF_DEFPROCESS_RECORD, G_CALLBACK (on_process) },
    { OTF_DEFPROCESSGROUP_RECORD, G_CALLBACK (on_process_group) },
    { OTF_DEFCOLLOP_RECORD, G_CALLBACK (on_operation) },
    { OTF_DEFFUNCTION_RECORD, G_CALLBACK (on_function) },
    { OTF_DEFFUNCTIONGROUP_RECORD, G_CALLBACK (on_group) },
    { OTF_DEFSCLFILE_RECORD, G_CALLBACK (on_file) },
    { OTF_DEFSCL_RECORD, G_CALLBACK (on_source) },
    { OTF_DEFCOUNTER_RECORD, G_CALLBACK (on_counter) },
  };
  OTF_HandlerArray *handlers = OTF_HandlerArray_open ();

  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    assay_otf_set_handler (handlers, table[i].record, table[i].handler, self);
  return handlers;
}

static char *
name_file (const AssayOtfFile *file, guint32 stream, OTF_FileType type)
{
  g_autofree char *path = assay_otf_file_get_path (file, stream, type);

  return g_filename_display_basename (path);
}

/* Only stream 0 has to have definitions. */
static gboolean
read_stream (Reader *self, const AssayOtfFile *file, OTF_HandlerArray *handlers, guint32 id)
{
  const AssayLoad *load = self->trace->load;
  g_autoptr (OTF_RStream) stream =
      assay_otf_file_open_stream (file, file->manager, id, OTF_FILETYPE_DEF);
  g_autofree char *name = name_file (file, id, OTF_FILETYPE_DEF);
  guint64 count = BATCH_SIZE;

  if (stream == NULL)
    {
      if (id == 0)
        assay_trial_warn_of_damage (
            load->trial,
            _ ("%s: the file is missing or cannot be read, so names and the unit of "
               "time may be unknown"),
            name);
      return TRUE;
    }
  if (!assay_otf_file_check_stream (file, id, OTF_FILETYPE_DEF, load->cancellable, &self->error))
    {
      g_prefix_error (&self->error, "%s: ", name);
      return FALSE;
    }
  OTF_RStream_setRecordLimit (stream, BATCH_SIZE);
  while (count == BATCH_SIZE
         && !g_cancellable_set_error_if_cancelled (load->cancellable, &self->error))
    count = OTF_RStream_readDefinitions (stream, handlers);
  if (count == OTF_READ_ERROR || assay_otf_buffer_is_cut (stream->defBuffer))
    assay_trial_warn_of_damage (
        load->trial,
        _ ("%s: the file is cut off or damaged. The definitions before the fault "
           "are used"),
        name);
  return self->error == NULL;
}

static void
define_functions (Reader *self)
{
  for (gsize i = 0; i < self->result->functions.length; i++)
    {
      AssayOtfFunction *function = assay_catalogue_at (&self->result->functions, i);
      guint32 file = assay_id_map_find (&self->file_of_source, function->source);

      function->function = assay_call_stacks_define (
          &self->trace->calls,
          &(AssayFunctionDefinition){
              function->name,
              function->group != 0 ? assay_catalogue_find_text (&self->groups, function->group)
                                   : NULL,
              function->source != 0 ? assay_catalogue_find_text (&self->files, file) : NULL,
              function->group,
              .first_line = assay_id_map_find (&self->line_of_source, function->source) });
    }
}

/* A process that only the master file knows is a thread too, unless its id is that of a group of
 * processes. VampirTrace records a node's counters under such an id. */
static gboolean
define_stream (Reader *self, const AssayOtfFile *file, const OTF_MapEntry *entry)
{
  g_autofree char *name = name_file (file, entry->argument, OTF_FILETYPE_EVENT);
  guint32 stream = assay_trace_add_stream (self->trace, entry->argument, name);

  for (guint32 i = 0; i < entry->n; i++)
    {
      guint32 id = entry->values[i];
      const AssayOtfProcessGroup *group = assay_catalogue_find (&self->result->process_groups, id);
      Process *process = assay_catalogue_find (&self->processes, id);

      if (process != NULL)
        process->stream = stream;
      else if (add (self, &self->processes, id,
                    &(Process){ id, 0, stream, group != NULL ? group->name : "", group != NULL })
               != OTF_RETURN_OK)
        return FALSE;
    }
  return TRUE;
}

static const Process *
find_root (const Reader *self, const Process *process)
{
  const Process *root = process;

  for (guint i = 0; i < MAX_ANCESTORS; i++)
    {
      const Process *parent =
          root->parent != 0 ? assay_catalogue_find (&self->processes, root->parent) : NULL;

      if (parent == NULL)
        return root;
      root = parent;
    }
  return process;
}

static const char *
name_process (Reader *self, const Process *process)
{
  return *process->name != '\0'
             ? process->name
             : assay_trace_keep_printf (self->trace, "(process %u)", process->id);
}

static void
define_threads (Reader *self)
{
  for (gsize i = 0; i < self->processes.length; i++)
    {
      const Process *process = assay_catalogue_at (&self->processes, i);
      const Process *root = find_root (self, process);
      AssayTraceThread thread = { process->id,
                                  root->id,
                                  root != process,
                                  name_process (self, process),
                                  .stream = process->stream,
                                  .has_only_counters = process->is_group };

      /* After all the ranks, so that those keep their numbers. */
      if (process->is_group)
        thread.process += G_GUINT64_CONSTANT (1) << 32;
      if (root != process)
        thread.name = assay_trace_keep_printf (self->trace, "%s / %s", name_process (self, root),
                                               thread.name);
      g_array_append_val (self->trace->threads, thread);
    }
}

/* A process may have no stream because it has no events, and an event file may be left from an
 * earlier run. Only the two together are a sign. */
static void
check_master (const Reader *self, const AssayOtfFile *file)
{
  g_autofree char *master = g_strconcat (file->stub, ASSAY_OTF_SUFFIX, NULL);
  g_autofree char *name = g_filename_display_basename (master);
  g_autoptr (GPtrArray) paths = NULL;
  guint n_listed = self->trace->streams->len, n_found = 0;
  gboolean lacks_stream = FALSE;

  for (guint i = 0; i < self->trace->threads->len; i++)
    lacks_stream |= assay_trace_thread (self->trace, i)->stream == ASSAY_NO_INDEX;
  if (!lacks_stream)
    return;
  paths = assay_otf_list_files (master);
  for (guint i = 0; i < paths->len; i++)
    n_found += g_str_has_suffix (paths->pdata[i], ".events")
               || g_str_has_suffix (paths->pdata[i], ".events.z");
  if (n_found > n_listed)
    assay_trial_warn_of_damage (
        self->trace->load->trial,
        _ ("%s: the file seems cut off, since it lists only %'u of the %'u event "
           "files beside it"),
        name, n_listed, n_found);
}

static gboolean
read_all (Reader *self, const AssayOtfFile *file)
{
  g_autoptr (OTF_HandlerArray) handlers = make_handlers (self);
  guint32 n_streams = OTF_MasterControl_getCount (file->master);

  if (!read_stream (self, file, handlers, 0))
    return FALSE;
  for (guint32 i = 0; i < n_streams; i++)
    if (!read_stream (self, file, handlers,
                      OTF_MasterControl_getEntryByIndex (file->master, i)->argument))
      return FALSE;
  for (guint32 i = 0; i < n_streams; i++)
    if (!define_stream (self, file, OTF_MasterControl_getEntryByIndex (file->master, i)))
      return FALSE;
  define_functions (self);
  define_threads (self);
  check_master (self, file);
  return TRUE;
}

gboolean
assay_otf_definitions_read (AssayOtfDefinitions *definitions, const AssayOtfFile *file,
                            AssayTrace *trace, GError **error)
{
  Reader self = { definitions, trace, ASSAY_CATALOGUE_OF (Process),
                  ASSAY_CATALOGUE_OF (const char *), ASSAY_CATALOGUE_OF (const char *) };

  definitions->functions = ASSAY_CATALOGUE_OF (AssayOtfFunction);
  definitions->counters = ASSAY_CATALOGUE_OF (AssayOtfCounter);
  definitions->process_groups = ASSAY_CATALOGUE_OF (AssayOtfProcessGroup);
  definitions->operations = ASSAY_CATALOGUE_OF (AssayCollectiveKind);
  if (!read_all (&self, file))
    g_propagate_error (error, self.error);
  trace->n_communicators = definitions->process_groups.length;
  trace->find_rank = find_rank;
  trace->find_rank_data = &definitions->process_groups;
  assay_catalogue_clear (&self.processes);
  assay_catalogue_clear (&self.groups);
  assay_catalogue_clear (&self.files);
  assay_id_map_clear (&self.file_of_source);
  assay_id_map_clear (&self.line_of_source);
  return self.error == NULL;
}

void
assay_otf_definitions_clear (AssayOtfDefinitions *definitions)
{
  assay_catalogue_clear (&definitions->functions);
  assay_catalogue_clear (&definitions->counters);
  for (gsize i = 0; i < definitions->process_groups.length; i++)
    g_free (
        ((AssayOtfProcessGroup *) assay_catalogue_at (&definitions->process_groups, i))->members);
  assay_catalogue_clear (&definitions->process_groups);
  assay_catalogue_clear (&definitions->operations);
}
