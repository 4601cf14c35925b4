/* Each core reads a batch of threads into a profile of its own. Those are then joined in order. */

#include "assay-tau-text-batches.h"

#include <glib/gi18n-lib.h>

#include "assay-parallel.h"
#include "assay-tau-text-file.h"

/* A batch's first thread is slow to read, since none of its lines is known. */
#define MAX_BATCH_SIZE 128
#define MIN_BATCHES_PER_CORE 4

typedef struct
{
  AssayTauRun *run;
  const GPtrArray *metrics;
  /* For each thread, and then for the end, where its files start in each metric's (guint). */
  GArray *starts;
  AssayRange threads;
  gsize batch_size;

  GMutex lock;
  GCond turn_changed;
  /* The batch that is joined next. Only that one touches the run and the error. */
  gsize turn;
  GError *error;
} Batches;

static const AssayTauFile *
get_file (const AssayMetricFiles *metric, guint index)
{
  return index < metric->files->len ? &g_array_index (metric->files, AssayTauFile, index) : NULL;
}

static const AssayThreadId *
find_lowest_thread (const GPtrArray *metrics, const guint *starts)
{
  const AssayThreadId *lowest = NULL;

  for (guint i = 0; i < metrics->len; i++)
    {
      const AssayTauFile *file = get_file (metrics->pdata[i], starts[i]);

      if (file != NULL && (lowest == NULL || assay_thread_id_compare (&file->id, lowest) < 0))
        lowest = &file->id;
    }
  return lowest;
}

static GArray *
find_starts (const GPtrArray *metrics)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *next = g_new0 (guint, metrics->len);
  const AssayThreadId *id;

  do
    {
      g_array_append_vals (starts, next, metrics->len);
      id = find_lowest_thread (metrics, next);
      for (guint i = 0; id != NULL && i < metrics->len; i++)
        while (get_file (metrics->pdata[i], next[i]) != NULL
               && assay_thread_id_compare (&get_file (metrics->pdata[i], next[i])->id, id) == 0)
          next[i]++;
    }
  while (id != NULL);
  return starts;
}

/* @file is NULL where the metric has none for the thread. */
static gboolean
read_metric (AssayTauRun *run, AssayKnownLines *known_lines, AssayThread *thread,
             const char *folder_name, const AssayTauFile *file, guint metric, gboolean *is_lost,
             GError **error)
{
  g_autofree char *name = file != NULL ? g_filename_display_basename (file->path)
                                       : assay_thread_id_to_string (&thread->id);
  g_autofree char *label = g_build_filename (folder_name != NULL ? folder_name : "", name, NULL);

  if (file == NULL)
    {
      *is_lost = TRUE;
      assay_trial_warn_of_damage (run->load->trial,
                                  _ ("%s has no file for thread %s, so that thread is left out"),
                                  folder_name, name);
    }
  else if (!assay_tau_text_file_read (run, known_lines, file->path, label, thread, metric, is_lost,
                                      error))
    {
      g_prefix_error (error, "%s: ", label);
      return FALSE;
    }
  return TRUE;
}

/* Names such as profile.1.0.0 and profile.01.0.0 give one thread. The last of them counts. */
static gboolean
read_thread (const Batches *batches, AssayTauRun *run, AssayKnownLines *known_lines, gsize index,
             gboolean *is_lost, GError **error)
{
  const GPtrArray *metrics = batches->metrics;
  const guint *starts = &g_array_index (batches->starts, guint, index * metrics->len);
  const guint *ends = starts + metrics->len;
  AssayThread *thread =
      assay_profile_builder_add_thread (run->builder, *find_lowest_thread (metrics, starts), error);

  if (thread == NULL)
    return FALSE;
  assay_profile_builder_begin_cells (run->builder);
  for (guint i = 0; i < metrics->len; i++, run->load->n_files_done++)
    {
      const AssayMetricFiles *metric = metrics->pdata[i];

      if (!read_metric (run, known_lines, thread, metric->folder_name,
                        ends[i] > starts[i] ? get_file (metric, ends[i] - 1) : NULL, i, is_lost,
                        error))
        return FALSE;
    }
  assay_profile_builder_end_cells (run->builder, thread);
  return TRUE;
}

static gboolean
read_threads (const Batches *batches, AssayTauRun *batch, gsize first, gsize end,
              gboolean *are_lost, GError **error)
{
  g_autoptr (AssayKnownLines) known_lines = assay_known_lines_new ();

  for (guint i = 0; i < batches->metrics->len; i++)
    if (assay_profile_builder_add_metric (
            batch->builder, ((AssayMetricFiles *) batches->metrics->pdata[i])->name, error)
        < 0)
      return FALSE;
  for (gsize i = first; i < end; i++)
    if (!are_lost[i - first]
        && !read_thread (batches, batch, known_lines, batches->threads.first + i,
                         &are_lost[i - first], error))
      return FALSE;
  return TRUE;
}

/* A thread without the events of one metric would lower that one's means. The batch is then read
 * again without it, so that none of its names stays behind. */
static gboolean
fill_batch (const Batches *batches, AssayTauRun *batch, gsize first, gsize end, GError **error)
{
  gboolean are_lost[MAX_BATCH_SIZE] = { FALSE }, has_lost = FALSE;
  AssayLoad *load = batch->load;
  g_autoptr (AssayTrial) repeated_warnings = NULL;
  AssayLoad again = { .options.omit_user_event_values = load->options.omit_user_event_values,
                      .cancellable = load->cancellable };
  gboolean is_read;

  if (!read_threads (batches, batch, first, end, are_lost, error))
    return FALSE;
  for (gsize i = first; i < end; i++)
    has_lost |= are_lost[i - first];
  if (!has_lost)
    return TRUE;
  again.trial = repeated_warnings = assay_trial_new ("");
  assay_tau_run_clear (batch);
  assay_tau_run_init (batch, &again);
  is_read = read_threads (batches, batch, first, end, are_lost, error);
  batch->load = load;
  return is_read;
}

/* Takes @error. */
static void
join_batch (Batches *batches, const AssayTauRun *batch, GError *error)
{
  g_autoptr (GError) owned = error;
  AssayTauRun *run = batches->run;

  if (batches->error != NULL)
    return;
  batches->error = g_steal_pointer (&owned);
  if (batches->error != NULL)
    return;
  assay_trial_add_warnings_of (run->load->trial, batch->load->trial);
  run->has_non_finite |= batch->has_non_finite;
  if (assay_profile_builder_add_threads_of (run->builder, batch->profile, &batches->error))
    assay_profile_builder_expect (run->builder, run->profile->threads->len, batches->threads.count);
}

static gboolean
read_batch (gsize index, gpointer data)
{
  Batches *batches = data;
  const AssayLoad *whole = batches->run->load;
  g_autoptr (AssayTrial) warnings = assay_trial_new ("");
  AssayLoad load = { .options.omit_user_event_values = whole->options.omit_user_event_values,
                     .cancellable = whole->cancellable,
                     .trial = warnings };
  gsize first = index * batches->batch_size;
  gsize end = MIN (first + batches->batch_size, batches->threads.count);
  g_auto (AssayTauRun) batch = { 0 };
  GError *error = NULL;
  gboolean goes_on;

  /* One thread alone would otherwise show no progress. */
  if (batches->threads.count == 1)
    {
      load.options = whole->options;
      load.n_files = batches->metrics->len;
    }
  assay_tau_run_init (&batch, &load);
  fill_batch (batches, &batch, first, end, &error);

  g_mutex_lock (&batches->lock);
  while (batches->turn != index)
    g_cond_wait (&batches->turn_changed, &batches->lock);
  join_batch (batches, &batch, error);
  goes_on = batches->error == NULL;
  if (goes_on && whole->options.progress != NULL)
    whole->options.progress ((double) end / (double) batches->threads.count,
                             whole->options.progress_data);
  batches->turn++;
  g_cond_broadcast (&batches->turn_changed);
  g_mutex_unlock (&batches->lock);
  return goes_on;
}

gboolean
assay_tau_text_read_threads (AssayTauRun *run, const GPtrArray *metrics, GError **error)
{
  g_autoptr (GArray) starts = find_starts (metrics);
  AssayRange threads =
      assay_load_get_share (run->load, starts->len / MAX (metrics->len, 1) - (metrics->len > 0));
  gsize even_size = threads.count / MIN_BATCHES_PER_CORE / g_get_num_processors ();
  Batches batches = { run, metrics, starts, threads, CLAMP (even_size, 1, MAX_BATCH_SIZE) };

  g_mutex_init (&batches.lock);
  g_cond_init (&batches.turn_changed);
  assay_run_in_parallel ((threads.count + batches.batch_size - 1) / batches.batch_size,
                         assay_load_count_cores (run->load), read_batch, &batches);
  g_cond_clear (&batches.turn_changed);
  g_mutex_clear (&batches.lock);

  if (batches.error == NULL)
    return !g_cancellable_set_error_if_cancelled (run->load->cancellable, error);
  g_propagate_error (error, batches.error);
  return FALSE;
}
