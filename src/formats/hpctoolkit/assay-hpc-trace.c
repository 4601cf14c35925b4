#include "assay-hpc-trace.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-memory.h"
#include "assay-sorting.h"

#define FILE_NAME "trace.db"
#define HEADER_SIZE 0x18
#define SAMPLE_SIZE 12
#define NANOSECOND 1e-3

static gboolean
read_lines (AssayHpcTrace *self)
{
  AssayHpcFile *file = &self->file;
  guint64 section = assay_hpc_find_section (file, 0), n_samples = 0;
  AssayHpcArray headers = assay_hpc_read_array (file, section, 4, HEADER_SIZE);
  guint64 last = assay_hpc_read (file, section + 0x18, 8);

  self->origin = assay_hpc_read (file, section + 0x10, 8);
  self->duration = last > self->origin ? (double) (last - self->origin) * NANOSECOND : 0;
  for (guint32 i = 0; i < headers.count; i++)
    {
      guint64 header = assay_hpc_array_at (headers, i);
      AssayHpcTraceLine line = { assay_hpc_read (file, header + 8, 8) };

      line.count = (assay_hpc_read (file, header + 0x10, 8) - line.start) / SAMPLE_SIZE;
      /* Lines that overlapped could make a small file take any time. */
      if (!assay_hpc_file_holds (file, line.start, line.count, SAMPLE_SIZE)
          || !assay_hpc_file_holds (file, 0, n_samples += line.count, SAMPLE_SIZE)
          || !assay_catalogue_add (&self->lines, assay_hpc_read (file, header, 4), &line, NULL))
        return FALSE;
    }
  return !file->has_overrun;
}

void
assay_hpc_trace_open (AssayHpcTrace *self, const char *folder, AssayTrial *trial)
{
  g_autofree char *path = g_build_filename (folder, FILE_NAME, NULL);

  self->lines = ASSAY_CATALOGUE_OF (AssayHpcTraceLine);
  if (!g_file_test (path, G_FILE_TEST_EXISTS)
      || (assay_hpc_file_open (&self->file, folder, FILE_NAME, "trce", FILE_NAME, NULL)
          && read_lines (self)))
    return;
  assay_trial_warn (trial, _ ("%s is cut off or damaged, and is left out"), FILE_NAME);
  assay_hpc_trace_clear (self);
}

void
assay_hpc_trace_clear (AssayHpcTrace *self)
{
  assay_hpc_file_clear (&self->file);
  assay_catalogue_clear (&self->lines);
}

AssayHpcTraceLine
assay_hpc_trace_find_line (const AssayHpcTrace *self, guint32 profile)
{
  const AssayHpcTraceLine *line = assay_catalogue_find (&self->lines, profile);

  return line != NULL ? *line : (AssayHpcTraceLine){ 0 };
}

static double
get_time (AssayHpcTrace *self, AssayHpcTraceLine line, guint64 sample)
{
  guint64 time = assay_hpc_read (&self->file, line.start + sample * SAMPLE_SIZE, 8);

  return fmin (time > self->origin ? (double) (time - self->origin) * NANOSECOND : 0,
               self->duration);
}

/* ASSAY_NO_INDEX where the thread was not running. */
static guint32
get_context (AssayHpcTrace *self, AssayHpcTraceLine line, guint64 sample,
             const AssayHpcContexts *contexts)
{
  return assay_id_map_find (&contexts->contexts.ids,
                            assay_hpc_read (&self->file, line.start + sample * SAMPLE_SIZE + 8, 4));
}

gboolean
assay_hpc_trace_add_operations (AssayHpcTrace *self, AssayHpcTraceLine line,
                                AssayHpcContexts *contexts, guint32 thread, guint metric,
                                GError **error)
{
  for (guint64 i = 0; i + 1 < line.count; i++)
    {
      guint32 context = get_context (self, line, i, contexts), stack;
      double length = get_time (self, line, i + 1) - get_time (self, line, i);

      if (context != ASSAY_NO_INDEX && length > 0
          && ((stack = assay_hpc_contexts_add_function (contexts, context, error)) == ASSAY_NO_INDEX
              || !assay_stack_profile_add_value (contexts->profile, thread, stack, metric, length,
                                                 error)))
        return FALSE;
    }
  return TRUE;
}

/* The values and the samples of one call. */
typedef struct
{
  guint first, count;
  guint64 n_samples;
} Call;

static guint32
get_real_frame (const AssayHpcContexts *contexts, guint32 context)
{
  return assay_hpc_context (contexts, context)->real_frame;
}

static int
compare_frames (gconstpointer a, gconstpointer b, gpointer contexts)
{
  guint32 left = get_real_frame (contexts, ((const AssayHpcValue *) a)->context);
  guint32 right = get_real_frame (contexts, ((const AssayHpcValue *) b)->context);

  return ASSAY_COMPARE (left, right);
}

/* @indexes leads from a real frame to its call. NULL if a sample is of no call with a value. */
static GArray *
list_calls (AssayHpcTrace *self, AssayHpcTraceLine line, const AssayHpcContexts *contexts,
            GArray *values, AssayIdMap *indexes)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));

  g_array_sort_with_data (values, compare_frames, (gpointer) contexts);
  for (guint i = 0; i < values->len; i++)
    {
      guint32 index = assay_id_map_intern (
          indexes, get_real_frame (contexts, g_array_index (values, AssayHpcValue, i).context));

      if (index == calls->len)
        g_array_append_vals (calls, &(Call){ i }, 1);
      g_array_index (calls, Call, index).count++;
    }
  for (guint64 i = 0; i < line.count; i++)
    {
      guint32 context = get_context (self, line, i, contexts), index;

      if (context == ASSAY_NO_INDEX)
        continue;
      index = assay_id_map_find (indexes, get_real_frame (contexts, context));
      if (index == ASSAY_NO_INDEX)
        return NULL;
      g_array_index (calls, Call, index).n_samples++;
    }
  return g_steal_pointer (&calls);
}

gboolean
assay_hpc_trace_matches (AssayHpcTrace *self, AssayHpcTraceLine line,
                         const AssayHpcContexts *contexts, GArray *values)
{
  g_auto (AssayIdMap) indexes = { 0 };
  g_autoptr (GArray) calls = list_calls (self, line, contexts, values, &indexes);

  for (guint i = 0; calls != NULL && i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      const AssayHpcValue *own = &g_array_index (values, AssayHpcValue, call->first);

      if (call->n_samples < call->count)
        return FALSE;
      for (guint j = 0; j < call->count; j++)
        if (own[j].value < 0
            || assay_hpc_context (contexts, own[j].context)->frame
                   != assay_hpc_context (contexts, own[0].context)->frame)
          return FALSE;
    }
  return calls != NULL;
}

/* One sample's share of a value, and where among its call's samples it belongs, from 0 to 1. */
typedef struct
{
  guint32 context;
  double weight, place;
} Share;

static int
compare_places (const void *a, const void *b)
{
  return ASSAY_COMPARE (((const Share *) a)->place, ((const Share *) b)->place);
}

/* Each line of the function gets samples by its value, spread evenly among the others. */
static void
share_out (const Call *call, const AssayHpcValue *values, Share *shares)
{
  guint64 n_done = 0;
  double rest = 0;

  for (guint i = 0; i < call->count; i++)
    rest += values[i].value;
  for (guint i = 0; i < call->count; i++)
    {
      double n_left = (double) (call->n_samples - n_done), most = n_left - (call->count - 1 - i);
      guint64 count =
          (guint64) (i + 1 < call->count
                         ? fmin (fmax (round (n_left * values[i].value / rest), 1), most)
                         : most);

      for (guint64 j = 0; j < count; j++)
        shares[n_done++] = (Share){ values[i].context, values[i].value / count, (j + 0.5) / count };
      rest -= values[i].value;
    }
  if (call->count > 1)
    qsort (shares, n_done, sizeof *shares, compare_places);
}

gboolean
assay_hpc_trace_add_samples (AssayHpcTrace *self, AssayHpcTraceLine line,
                             AssayHpcContexts *contexts, GArray *values, guint32 thread,
                             GError **error)
{
  g_auto (AssayIdMap) indexes = { 0 };
  g_autoptr (GArray) calls = list_calls (self, line, contexts, values, &indexes);
  g_autofree gsize *next = g_new0 (gsize, calls->len + 1);
  g_autofree Share *shares = NULL;
  double time = 0;

  if (!assay_try_resize (&shares, line.count + 1, sizeof *shares, error))
    return FALSE;
  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);

      share_out (call, &g_array_index (values, AssayHpcValue, call->first), shares + next[i]);
      next[i + 1] = next[i] + call->n_samples;
    }
  for (guint64 i = 0; i < line.count; i++)
    {
      guint32 context = get_context (self, line, i, contexts), stack;
      const Share *share;

      if (context == ASSAY_NO_INDEX)
        continue;
      share = shares + next[assay_id_map_find (&indexes, get_real_frame (contexts, context))]++;
      time = fmax (time, get_time (self, line, i));
      if ((stack = assay_hpc_contexts_add_stack (contexts, share->context, error)) == ASSAY_NO_INDEX
          || !assay_stack_profile_add_sample (contexts->profile, thread, time, stack, 0,
                                              share->weight, error))
        return FALSE;
    }
  return TRUE;
}
