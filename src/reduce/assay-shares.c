#include "assay-shares.h"

#include <math.h>

#include "assay-file.h"
#include "assay-meaning.h"
#include "assay-number-text.h"
#include "assay-tau-run.h"
#include "assay-trial-file.h"

/* The format, the metadata, the warnings and the packed profile. */
#define SHARE_TYPE "(sa{ss}" ASSAY_PACKED_WARNINGS_TYPE "ay)"

static GBytes *
pack_share (AssayTrial *trial, GError **error)
{
  g_autoptr (GBytes) profile = assay_profile_pack (assay_trial_get_profile (trial), error);
  const GArray *metadata = assay_trial_get_metadata (trial);
  g_autoptr (GVariant) share = NULL;
  GVariantBuilder entries;

  if (profile == NULL)
    return NULL;
  g_variant_builder_init (&entries, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < metadata->len; i++)
    g_variant_builder_add (&entries, "{ss}", g_array_index (metadata, AssayAttribute, i).key,
                           g_array_index (metadata, AssayAttribute, i).value);
  share = g_variant_ref_sink (g_variant_new (
      "(sa{ss}@*@ay)", assay_trial_get_format (trial), &entries, assay_trial_pack_warnings (trial),
      g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, profile, TRUE)));
  return g_variant_get_data_as_bytes (share);
}

GBytes *
assay_share_read (const char *path, guint share, guint n_shares, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (AssayTrial) trial = assay_load (
      path, &(AssayLoadOptions){ .share = share, .n_shares = n_shares }, NULL, &failure);

  if (trial != NULL)
    return pack_share (trial, error);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    return g_bytes_new (NULL, 0);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

/* Makes *trial if this is the first, and adds the metadata and warnings to it. Every share has read
 * the definitions, and repeats what they say and what is wrong with them. A sampled run is as long
 * as its longest share. */
static AssayProfile *
unpack_share (GBytes *bytes, AssayTrial **trial, double *length, GError **error)
{
  g_autoptr (GVariant) share =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (SHARE_TYPE), bytes, TRUE));
  g_autoptr (GVariantIter) metadata = NULL;
  g_autoptr (GVariant) warnings = NULL;
  g_autoptr (GVariant) profile = NULL;
  g_autoptr (GBytes) packed = NULL;
  const char *format, *key, *value;

  g_variant_get (share, "(&sa{ss}@*@ay)", &format, &metadata, &warnings, &profile);
  if (*trial == NULL)
    *trial = assay_trial_new (format);
  while (g_variant_iter_next (metadata, "{&s&s}", &key, &value))
    if (g_str_equal (key, ASSAY_LENGTH_KEY))
      *length = fmax (*length, assay_metadata_parse_time (value));
    else if (!g_str_equal (key, ASSAY_DAMAGE_KEY) || assay_trial_get_damage (*trial) == NULL)
      assay_trial_add_metadata (*trial, key, value);
  assay_trial_add_packed_warnings (*trial, warnings);
  packed = g_variant_get_data_as_bytes (profile);
  return assay_profile_unpack (packed, error);
}

typedef struct
{
  const AssayThread *thread;
  const AssayProfile *share;
} Thread;

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (&((const Thread *) a)->thread->id,
                                  &((const Thread *) b)->thread->id);
}

/* Adds threads that follow each other in one share, and no event that only its later ones have. */
static gboolean
add_threads (AssayTauRun *run, const Thread *threads, guint count, GError **error)
{
  AssayProfile part = *threads->share;
  GArray events = { part.events->data, 0 };

  for (guint i = 0; i < count; i++)
    {
      AssayRange cells = threads[i].thread->cells;

      if (cells.count > 0)
        events.len = MAX (events.len, part.cell_event[cells.first + cells.count - 1] + 1);
      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        for (guint j = 0; j < part.metrics->len; j++)
          run->has_non_finite |= !isfinite (part.calls[cell] + part.subcalls[cell]
                                            + assay_profile_metric (&part, j)->exclusive[cell]
                                            + assay_profile_metric (&part, j)->inclusive[cell]);
    }
  part.events = &events;
  part.threads = &(GArray){ (char *) threads->thread, count };
  return assay_profile_builder_add_threads_of (run->builder, &part, error);
}

/* A reader numbers events as they first occur, thread by thread. So does this, which makes the
 * result the same however the threads were shared out. */
static gboolean
join_profiles (AssayTrial *trial, const GPtrArray *shares, GError **error)
{
  const AssayProfile *first = shares->pdata[0];
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (Thread));
  AssayLoad load = { .trial = trial };
  g_auto (AssayTauRun) run = { 0 };

  assay_tau_run_init (&run, &load);
  if (!assay_profile_builder_copy_metrics (run.builder, first, error))
    return FALSE;
  for (guint i = 0; i < shares->len; i++)
    for (guint j = 0; j < ((const AssayProfile *) shares->pdata[i])->threads->len; j++)
      g_array_append_vals (
          threads, &(Thread){ assay_profile_thread (shares->pdata[i], j), shares->pdata[i] }, 1);
  g_array_sort (threads, compare_threads);

  for (guint i = 0, count = 0; i < threads->len; i += count)
    {
      const Thread *next = &g_array_index (threads, Thread, i);

      for (count = 1; i + count < threads->len && next[count].share == next->share;)
        count++;
      if (!add_threads (&run, next, count, error))
        return FALSE;
    }
  if (g_str_equal (assay_trial_get_format (trial), assay_tau_text_format.id))
    assay_tau_run_hoist_metadata (&run);
  return assay_tau_run_finish (&run, error);
}

AssayTrial *
assay_shares_join (const char *path, GPtrArray *shares, GError **error)
{
  g_autoptr (GPtrArray) profiles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) assay_profile_free);
  g_autoptr (AssayTrial) trial = NULL;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double length = 0;

  for (guint i = 0; i < shares->len; i++)
    if (g_bytes_get_size (shares->pdata[i]) == 0)
      return assay_load (path, NULL, NULL, error);
  for (; shares->len > 0; g_ptr_array_remove_index (shares, 0))
    {
      AssayProfile *profile = unpack_share (shares->pdata[0], &trial, &length, error);

      if (profile == NULL)
        break;
      g_ptr_array_add (profiles, profile);
    }
  if (shares->len > 0 || !join_profiles (trial, profiles, error))
    {
      assay_file_prefix_error (error, path);
      return NULL;
    }
  if (length > 0)
    assay_trial_add_metadata (trial, ASSAY_LENGTH_KEY, assay_number_to_ascii (text, length));
  assay_trial_interpret (trial);
  return g_steal_pointer (&trial);
}
