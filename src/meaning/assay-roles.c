#include "assay-roles.h"

#include <math.h>

#include "assay-short-name.h"
#include "assay-sorting.h"

/* Threads are helpers if together they have less than this share of their process's time. */
#define MAX_SHARE_OF_SHORT_THREADS 0.01
/* The same for sampled threads that run none of the program's own code. MPI's have several per
 * cent in a run of a second, since they work while it starts. */
#define MAX_SHARE_OF_LIBRARY_THREADS 0.1
/* A thread that sleeps or polls for this share of its time does nothing else. */
#define MIN_SHARE_ASLEEP 0.99
/* A main thread that joins for this share of its longest worker's time only waits while that runs.
 */
#define MIN_SHARE_JOINING 0.9

/* What TAU notes on the threads that it makes up for a device. The first five number the device. */
static const char *const device_keys[] = { ASSAY_DEVICE_KEY, "CUDA Device",  "ROCM_GPU_ID",
                                           "OpenCL Device",  "L0_GPU_ID",    "CUDA Context",
                                           "CUDA Stream",    "ROCM_QUEUE_ID" };

/* How the names of the modules of MPI's transport layers start. */
static const char *const communication_libraries[] = { "libucs.",  "libuct",       "libucp.",
                                                       "libucm.",  "libopen-pal.", "libopen-rte.",
                                                       "libpmix.", "libpsm2.",     "libfabric.",
                                                       NULL };
/* The same for the system's modules. "MPI" is the group of a sampled function of MPI in a .ppk. */
static const char *const system_libraries[] = { "[",           "MPI",         "libc.",
                                                "libc-",       "libpthread",  "libevent",
                                                "libibverbs.", "libmonitor.", NULL };

static gboolean
starts_with_any (const char *name, const char *const *starts)
{
  while (*starts != NULL && !g_str_has_prefix (name, *starts))
    starts++;
  return *starts != NULL;
}

static AssayThread *
get_thread (AssayProfile *profile, guint index)
{
  return &g_array_index (profile->threads, AssayThread, index);
}

static gboolean
has_type (const AssayThread *thread, const char *start)
{
  const char *type = assay_metadata_lookup (thread->metadata, ASSAY_THREAD_TYPE_KEY);

  return type != NULL && g_ascii_strncasecmp (type, start, strlen (start)) == 0;
}

/* What tells the thread's device from the others of its process; NULL for a thread of the CPU. */
static char *
name_device (const AssayThread *thread)
{
  const char *name = assay_metadata_lookup (thread->metadata, "Name");
  /* Score-P and VampirTrace call a stream CUDA[DEVICE:STREAM]. */
  const char *bracket = name != NULL ? strchr (name, '[') : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (device_keys); i++)
    if (assay_metadata_lookup (thread->metadata, device_keys[i]) != NULL)
      return g_strdup (i < 5 ? assay_metadata_lookup (thread->metadata, device_keys[i]) : "");
  if (!has_type (thread, "accelerator") && !has_type (thread, "gpu")
      && !(bracket != NULL && strstr (name, " / CUDA[") != NULL))
    return NULL;
  return bracket != NULL ? g_strndup (bracket, strcspn (bracket, ":]")) : g_strdup ("");
}

static void
find_devices (AssayProfile *profile)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < profile->threads->len; i++)
    {
      AssayThread *thread = get_thread (profile, i);
      g_autofree char *name = thread->metadata != NULL ? name_device (thread) : NULL;
      g_autofree char *key = NULL;

      thread->role = name != NULL ? ASSAY_THREAD_DEVICE : ASSAY_THREAD_WORKER;
      if (name == NULL)
        continue;
      key = g_strdup_printf ("%d %s", thread->id.node, name);
      if (!g_hash_table_contains (numbers, key))
        g_hash_table_insert (numbers, g_strdup (key),
                             GUINT_TO_POINTER (g_hash_table_size (numbers)));
      thread->device = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));
    }
  profile->n_devices = g_hash_table_size (numbers);
}

/* A CPU thread of the process in hand. */
typedef struct
{
  AssayThread *thread;
  double time, joining;
  gboolean only_sleeps, has_only_roots, has_samples;
} Member;

static Member
measure_member (const AssayProfile *profile, AssayThread *thread, const double *times)
{
  /* Of timers, and of samples. */
  double all[2] = { 0 }, asleep[2] = { 0 }, joining = 0;
  gboolean has_only_roots = TRUE, runs_helper = FALSE;

  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);
      const AssayFunction *function = event->function;

      if (assay_event_is_path (event) || function->kind == ASSAY_EVENT_SAMPLE_ROLLUP)
        continue;
      all[function->kind] += times[cell];
      if (function->purpose == ASSAY_PURPOSE_SLEEP)
        asleep[function->kind] += times[cell];
      if (function->purpose == ASSAY_PURPOSE_JOIN && function->kind == ASSAY_EVENT_TIMER)
        joining += times[cell];
      has_only_roots &= function->purpose == ASSAY_PURPOSE_ROOT;
      runs_helper |= function->purpose == ASSAY_PURPOSE_HELPER;
      thread->is_of_openmp |= function->purpose == ASSAY_PURPOSE_PARALLEL;
    }
  return (Member){ thread,
                   all[0] != 0 ? all[0] : all[1],
                   joining,
                   runs_helper || asleep[0] > MIN_SHARE_ASLEEP * fabs (all[0])
                       || asleep[1] > MIN_SHARE_ASLEEP * fabs (all[1]),
                   has_only_roots && thread->cells.count > 0,
                   all[ASSAY_EVENT_SAMPLE] != 0 };
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *left = a, *right = b;

  if ((left->thread->role == ASSAY_THREAD_MAIN) != (right->thread->role == ASSAY_THREAD_MAIN))
    return left->thread->role == ASSAY_THREAD_MAIN ? -1 : 1;
  return ASSAY_COMPARE (right->time, left->time);
}

/* Marks the thread's functions as run by @mark, or says whether one of them has that mark. */
static gboolean
meet_functions (const AssayProfile *profile, const AssayThread *thread, guint *marks, guint mark,
                gboolean sets_them)
{
  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      if (assay_event_is_path (event) || event->function->purpose == ASSAY_PURPOSE_ROOT
          || event->function->kind == ASSAY_EVENT_SAMPLE_ROLLUP || profile->calls[cell] == 0)
        continue;
      if (sets_them)
        marks[profile->cell_event[cell]] = mark;
      else if (marks[profile->cell_event[cell]] == mark)
        return TRUE;
    }
  return FALSE;
}

/* The groups of sampled functions are their modules, or are in brackets, as [kernel] is. */
static gboolean
runs_only_libraries (const AssayProfile *profile, const AssayThread *thread)
{
  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      const GSList *groups = assay_profile_event (profile, profile->cell_event[cell])->groups;
      gboolean is_of_program = TRUE;

      for (; groups != NULL; groups = groups->next)
        {
          const char *name = profile->groups->pdata[GPOINTER_TO_UINT (groups->data)];

          is_of_program &= *name != '[' && !assay_name_is_shared_library (name);
        }
      if (is_of_program)
        return FALSE;
    }
  return TRUE;
}

/* MPI's libraries start threads that watch the network. In a short run those can take much of the
 * time. */
static gboolean
runs_only_communication (const AssayProfile *profile, const AssayThread *thread)
{
  gboolean has_any = FALSE;

  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      for (const GSList *link = event->groups; link != NULL; link = link->next)
        {
          const char *name = profile->groups->pdata[GPOINTER_TO_UINT (link->data)];

          if (starts_with_any (name, communication_libraries))
            has_any = TRUE;
          else if (!starts_with_any (name, system_libraries))
            return FALSE;
        }
    }
  return has_any;
}

/* @members start with the main thread, and the others are sorted, the longest first. */
static void
count_stand_ins (const GArray *members)
{
  const Member *main = &g_array_index (members, Member, 0);
  double longest = 0, sum = 0;
  guint n_workers = 0;

  for (guint i = 1; i < members->len; i++)
    if (g_array_index (members, Member, i).thread->role == ASSAY_THREAD_WORKER)
      {
        longest = fmax (longest, g_array_index (members, Member, i).time);
        sum += g_array_index (members, Member, i).time;
        n_workers++;
      }
  if (!(longest > 0 && main->joining > MIN_SHARE_JOINING * longest))
    return;
  /* Workers that are much shorter than the wait for them came one after the other. */
  main->thread->n_stand_ins = longest < main->joining / 2
                                  ? (guint) CLAMP (round (sum / main->joining), 1, n_workers)
                                  : n_workers;
}

/* @threads are those of one process. @mark is its own, for the events in @marks. */
static void
find_helpers (const AssayProfile *profile, const GPtrArray *threads, const double *times,
              guint *marks, guint mark, gboolean is_of_samples)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  gboolean is_sampled = FALSE;
  double all = 0, rest;

  for (guint i = 0; i < threads->len; i++)
    {
      Member member = measure_member (profile, threads->pdata[i], times);

      all += member.time;
      is_sampled |= member.has_samples;
      g_array_append_val (members, member);
    }
  g_array_sort (members, compare_members);
  rest = all;
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);
      AssayThread *thread = member->thread;

      /* One that was never sampled while others were has slept. */
      if (thread->role == ASSAY_THREAD_WORKER && !thread->is_of_openmp
          && (member->only_sleeps || (member->has_only_roots && is_sampled)
              || (is_of_samples && runs_only_communication (profile, thread))
              || (is_of_samples && rest < MAX_SHARE_OF_LIBRARY_THREADS * all
                  && runs_only_libraries (profile, thread))
              || (rest < MAX_SHARE_OF_SHORT_THREADS * all
                  && (is_of_samples || !meet_functions (profile, thread, marks, mark, FALSE)))))
        thread->role = ASSAY_THREAD_HELPER;
      else
        meet_functions (profile, thread, marks, mark, TRUE);
      rest -= member->time;
    }
  count_stand_ins (members);
}

void
assay_trial_assign_roles (AssayTrial *trial, const double *times)
{
  AssayProfile *profile = (AssayProfile *) assay_trial_get_profile (trial);
  g_autofree guint *marks = g_new0 (guint, profile->events->len);
  g_autoptr (GPtrArray) process = g_ptr_array_new ();
  gboolean is_of_samples =
      assay_trial_is_sampled (trial)
      || assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_SAMPLED_KEY) != NULL;

  find_devices (profile);
  for (guint i = 0; i < profile->threads->len; i++)
    {
      AssayThread *thread = get_thread (profile, i), *first;

      /* A Cube profile has such locations, and so has a trace that version 0.1.0 stored. */
      if (thread->metadata != NULL && has_type (thread, ASSAY_THREAD_TYPE_METRIC))
        thread->role = ASSAY_THREAD_HELPER;
      /* TAU makes up a thread for a GPU library's calls, whose time a real thread has too. */
      if (thread->role == ASSAY_THREAD_WORKER
          && assay_metadata_lookup (thread->metadata, "TAU_TASK_ID") != NULL)
        thread->role = ASSAY_THREAD_HELPER;
      if (thread->role == ASSAY_THREAD_WORKER)
        g_ptr_array_add (process, thread);
      if (process->len == 0
          || (i + 1 < profile->threads->len && assay_threads_share_process (thread, thread + 1)))
        continue;
      first = process->pdata[0];
      first->role = ASSAY_THREAD_MAIN;
      /* A total leaves nothing out. All sampled threads share the C library's functions. */
      if (process->len > 1 && !assay_trial_is_summed (trial))
        find_helpers (profile, process, times, marks, i + 1, is_of_samples);
      /* Where the first thread's data is missing, the next has not taken over its part. */
      if (first->id.thread > 0 && first->is_of_openmp
          && (first == get_thread (profile, 0) || !assay_threads_share_process (first - 1, first)))
        first->role = ASSAY_THREAD_WORKER;
      g_ptr_array_set_size (process, 0);
    }
}
