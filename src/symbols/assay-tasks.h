#pragma once

#include "assay-stack-maker.h"

/* A thread. The first of a process has the address space of all. */
typedef struct _AssayTask AssayTask;
struct _AssayTask
{
  guint32 pid, tid;
  AssayTask *leader;
  char *name;
  /* The sink's number for it, or ASSAY_NO_INDEX until the sink needs it. */
  guint32 number;
  gboolean has_ended;
  /* The last that the sink was told, or ASSAY_N_STATES. */
  AssayThreadState state;

  AssayAddressSpace space;
  /* After a fork, whichever process changes its mappings first has to copy them. */
  gboolean shares_mappings;

  /* Copies of samples that wait for the rest of their call chain; or NULL. */
  GPtrArray *waiting;
};

/* The threads and processes of a recording, as its records create and change them. */
typedef struct _AssayTasks AssayTasks;

AssayTasks *assay_tasks_new (AssaySampleSink *sink, AssayModules *modules);
void assay_tasks_free (AssayTasks *tasks);

/* Adds one that is not known. NULL comes with an error. */
AssayTask *assay_tasks_get (AssayTasks *tasks, guint32 pid, guint32 tid, GError **error);

/* Of AssayTask. */
const GPtrArray *assay_tasks_list (const AssayTasks *tasks);

/* Gives it its number, if it has none. */
gboolean assay_tasks_announce (AssayTasks *tasks, AssayTask *task, GError **error);

/* @task begins anew, since ids are used again. */
void assay_task_fork (AssayTask *task, AssayTask *parent, gboolean inherits_mappings);
void assay_task_exec (AssayTask *task);
void assay_tasks_rename (AssayTasks *tasks, AssayTask *task, const char *name);

/* Takes an MMAP or MMAP2 record. A body that is too short is left as failed. */
gboolean assay_tasks_map (AssayTasks *tasks, const AssayPerfRecord *record, AssayCursor *body,
                          GError **error);
