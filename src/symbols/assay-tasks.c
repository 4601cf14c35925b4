#include "assay-tasks.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

#include "assay-elf-files.h"
#include "assay-limits.h"

#define MAX_COPIED_MAPPINGS (1 << 22)
/* An MMAP2 has a device and an inode here, or else a length, three spare bytes and a build id. */
#define IDENTITY_SIZE 24
#define BUILD_ID_AT 4

struct _AssayTasks
{
  AssaySampleSink *sink;
  AssayModules *modules;
  GPtrArray *all;
  AssayIdMap by_ids;
  guint32 n_mappings;
  gsize n_copied_mappings;
};

static void
forget_code (AssayTask *task)
{
  g_clear_pointer (&task->space.mappings, g_tree_unref);
  g_clear_pointer (&task->space.jit_map, assay_jit_map_free);
  task->space.jit_round = task->space.version = 0;
  task->shares_mappings = FALSE;
}

static void
free_task (gpointer data)
{
  AssayTask *task = data;

  forget_code (task);
  g_clear_pointer (&task->waiting, g_ptr_array_unref);
  g_free (task->name);
  g_free (task);
}

AssayTasks *
assay_tasks_new (AssaySampleSink *sink, AssayModules *modules)
{
  return g_memdup2 (&(AssayTasks){ sink, modules, g_ptr_array_new_with_free_func (free_task) },
                    sizeof (AssayTasks));
}

void
assay_tasks_free (AssayTasks *self)
{
  g_ptr_array_unref (self->all);
  assay_id_map_clear (&self->by_ids);
  g_free (self);
}

static void
begin (AssayTask *task)
{
  task->number = ASSAY_NO_INDEX;
  task->state = ASSAY_N_STATES;
  task->has_ended = FALSE;
}

AssayTask *
assay_tasks_get (AssayTasks *self, guint32 pid, guint32 tid, GError **error)
{
  guint32 index = assay_id_map_find (&self->by_ids, assay_id_pair (pid, tid));
  AssayTask *task, *leader = NULL;

  if (index != ASSAY_NO_INDEX)
    return self->all->pdata[index];
  if ((tid != pid && (leader = assay_tasks_get (self, pid, pid, error)) == NULL)
      || !assay_check_count (self->all->len + 1, ASSAY_MAX_THREADS, _ ("threads"), error)
      || !assay_id_map_add (&self->by_ids, assay_id_pair (pid, tid), self->all->len, error))
    return NULL;
  task = g_new (AssayTask, 1);
  *task = (AssayTask){ pid, tid, leader != NULL ? leader : task, .space.pid = pid };
  begin (task);
  g_ptr_array_add (self->all, task);
  return task;
}

const GPtrArray *
assay_tasks_list (const AssayTasks *self)
{
  return self->all;
}

gboolean
assay_tasks_announce (AssayTasks *self, AssayTask *task, GError **error)
{
  if (task->number != ASSAY_NO_INDEX)
    return TRUE;
  if (task->leader != task && !assay_tasks_announce (self, task->leader, error))
    return FALSE;
  task->number = self->sink->add_thread (self->sink, task->pid, task->tid, error);
  if (task->number != ASSAY_NO_INDEX && task->name != NULL)
    self->sink->name_thread (self->sink, task->number, task->name);
  return task->number != ASSAY_NO_INDEX;
}

void
assay_task_fork (AssayTask *task, AssayTask *parent, gboolean inherits_mappings)
{
  AssayTask *source = parent->leader;

  if (task == parent)
    return;
  begin (task);
  if (parent->name != NULL)
    {
      g_free (task->name);
      task->name = g_strdup (parent->name);
    }
  if (task->leader != task || source == task)
    return;
  forget_code (task);
  if (inherits_mappings && source->space.mappings != NULL)
    {
      task->space.mappings = g_tree_ref (source->space.mappings);
      task->space.version = source->space.version;
      task->shares_mappings = source->shares_mappings = TRUE;
    }
}

void
assay_task_exec (AssayTask *task)
{
  /* When another thread calls exec, the first ends, and the caller gets its id. */
  if (task->has_ended)
    begin (task);
  forget_code (task->leader);
}

void
assay_tasks_rename (AssayTasks *self, AssayTask *task, const char *name)
{
  g_free (task->name);
  task->name = g_utf8_make_valid (name, -1);
  if (task->number != ASSAY_NO_INDEX)
    self->sink->name_thread (self->sink, task->number, task->name);
}

static gboolean
add_mapping (AssayTasks *self, AssayTask *process, AssayAddressRange mapping, GError **error)
{
  AssayAddressSpace *space = &process->space;

  if (process->shares_mappings)
    {
      g_autoptr (GTree) shared = g_steal_pointer (&space->mappings);

      process->shares_mappings = FALSE;
      self->n_copied_mappings += g_tree_nnodes (shared);
      if (!assay_check_count (self->n_copied_mappings, MAX_COPIED_MAPPINGS,
                              _ ("inherited mappings"), error))
        return FALSE;
      space->mappings = assay_address_map_copy (shared);
    }
  if (space->mappings == NULL)
    space->mappings = assay_address_map_new ();
  assay_address_map_add (space->mappings, mapping);
  space->version = ++self->n_mappings;
  return TRUE;
}

gboolean
assay_tasks_map (AssayTasks *self, const AssayPerfRecord *record, AssayCursor *body, GError **error)
{
  guint32 pid = assay_cursor_u32 (body);
  G_GNUC_UNUSED guint32 tid = assay_cursor_u32 (body);
  guint64 start = assay_cursor_u64 (body);
  guint64 length = assay_cursor_u64 (body);
  guint64 offset = assay_cursor_u64 (body);
  guint mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
  gboolean is_code = !(record->misc & PERF_RECORD_MISC_MMAP_DATA);
  const guint8 *identity = NULL;
  g_autofree char *path = NULL;
  g_autofree char *build_id = NULL;
  guint64 inode = 0;
  AssayTask *process;

  if (record->type == PERF_RECORD_MMAP2)
    {
      identity = assay_cursor_take (body, 1, IDENTITY_SIZE);
      is_code = (assay_cursor_u32 (body) & PROT_EXEC) != 0;
      assay_cursor_u32 (body);
    }
  if (body->has_failed || !is_code
      || (mode != PERF_RECORD_MISC_USER && mode != PERF_RECORD_MISC_CPUMODE_UNKNOWN))
    return TRUE;
  if (identity != NULL && !(record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID))
    inode = assay_load_u64 (identity + sizeof (guint64));
  else if (identity != NULL && identity[0] > 0)
    build_id = assay_spell_build_id (identity + BUILD_ID_AT,
                                     MIN (identity[0], IDENTITY_SIZE - BUILD_ID_AT));
  path = assay_cursor_copy_text (body);
  /* A 32-bit program has another vdso than ours. */
  if (g_str_equal (path, "[vdso]") && start <= G_MAXUINT32)
    {
      g_free (path);
      path = g_strdup ("[vdso32]");
    }
  process = assay_tasks_get (self, pid, pid, error);
  return process != NULL
         && add_mapping (
             self, process,
             (AssayAddressRange){ start, start + length, offset - start,
                                  assay_modules_get (self->modules, path, build_id, inode) },
             error);
}
