#include "assay-stored-samples.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"

/* Whether each function and stack has an event, as tallying the profile of a range needs. */
static gboolean
has_every_event (const AssayProfile *profile)
{
  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      const AssayStack *stack = assay_profile_stack (profile, i);

      if (assay_profile_frame (profile, i)->function->event == ASSAY_NO_INDEX
          || (stack->depth > 1 && stack->event == ASSAY_NO_INDEX))
        return FALSE;
    }
  return TRUE;
}

static void
read_lines (AssayUnpacker *in, AssayProfile *profile, GArray *lines)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, NULL);
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_STACKS, _ ("frames"));
       assay_unpack_next (in, &n);)
    {
      g_autofree char *file = assay_unpack_text (in);

      g_ptr_array_add (files, g_string_chunk_insert_const (profile->pool, file));
    }
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_STACKS, _ ("frames"));
       assay_unpack_next (in, &n);)
    {
      guint32 function = assay_unpack_index (in, profile->functions->len);
      guint32 file = assay_unpack_index (in, files->len), number = assay_unpack_u32 (in);

      if (assay_unpacker_require (in, (file == 0) == (number == 0)))
        g_array_append_vals (
            lines,
            &(AssaySourceLine){ profile->functions->pdata[function], files->pdata[file], number },
            1);
    }
}

static void
read_sites (AssayUnpacker *in, AssayTimeline *timeline)
{
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_STACKS, _ ("different call stacks"));
       assay_unpack_next (in, &n);)
    {
      AssaySite site = { assay_unpack_index (in, timeline->sites->len) };

      site.line = assay_unpack_index (in, timeline->lines->len);
      g_array_append_val (timeline->sites, site);
    }
}

static double *
read_times (AssayUnpacker *in, guint64 count, double duration)
{
  double *times = assay_unpack_array (in, count, sizeof *times);

  for (gsize i = 0; times != NULL && i < count; i++)
    assay_unpacker_require (in, times[i] >= (i > 0 ? times[i - 1] : 0) && times[i] <= duration);
  return times;
}

static guint8 *
read_small_indexes (AssayUnpacker *in, guint64 count, guint end)
{
  guint8 *indexes = assay_unpack_array (in, count, sizeof *indexes);

  for (gsize i = 0; indexes != NULL && i < count; i++)
    assay_unpacker_require (in, indexes[i] < end);
  return indexes;
}

/* Reads indexes of stacks or of sites. None may be 0, which is the empty stack. */
static guint32 *
read_stacks (AssayUnpacker *in, guint64 count, guint end)
{
  guint32 *stacks = assay_unpack_array (in, count, sizeof *stacks);

  for (gsize i = 0; stacks != NULL && i < count; i++)
    assay_unpacker_require (in, stacks[i] > 0 && stacks[i] < end);
  return stacks;
}

static AssayTrack
read_track (AssayUnpacker *in, const AssayTimeline *timeline)
{
  guint64 count = assay_unpack_u64 (in);
  AssayTrack track = { .n_samples = count };

  track.sample_times = read_times (in, count, timeline->duration);
  track.sample_weights = assay_unpack_array (in, count, sizeof (double));
  for (gsize i = 0; track.sample_weights != NULL && i < count; i++)
    assay_unpacker_require (in, isfinite (track.sample_weights[i]));
  track.sample_metrics = read_small_indexes (in, count, timeline->profile->metrics->len);
  track.sample_stacks = read_stacks (in, count, timeline->profile->stacks->len);
  if (timeline->sites != NULL)
    track.sample_sites = read_stacks (in, count, timeline->sites->len);

  track.n_states = count = assay_unpack_u64 (in);
  track.state_times = read_times (in, count, timeline->duration);
  track.states = read_small_indexes (in, count, ASSAY_N_STATES);
  return track;
}

AssayTimeline *
assay_unpack_samples (AssayUnpacker *in, AssayProfile *profile, double duration, gboolean has_times,
                      const AssayLoadOptions *options)
{
  gboolean has_ranks = assay_unpack_u32 (in) != 0;
  guint32 ready = assay_unpack_index (in, profile->stacks->len);
  guint32 blocked = assay_unpack_index (in, profile->stacks->len);
  AssayTimeline *timeline = assay_timeline_new_sampled (profile, assay_unpack_u32 (in) != 0);

  timeline->lacks_times = !has_times;
  timeline->has_ranks = has_ranks;
  timeline->duration = duration;
  timeline->state_stacks[ASSAY_STATE_READY] = ready;
  timeline->state_stacks[ASSAY_STATE_BLOCKED] = blocked;
  assay_unpacker_require (in, assay_unpacker_is_sound (in) && duration >= 0
                                  && profile->n_summarised_threads == 0
                                  && (!has_times || has_every_event (profile)));
  if (timeline->sites != NULL)
    {
      read_lines (in, profile, timeline->lines);
      read_sites (in, timeline);
    }
  for (guint32 n = profile->threads->len; assay_unpack_next (in, &n);)
    {
      AssayTrack track = read_track (in, timeline);

      g_array_append_val (timeline->tracks, track);
    }
  if (assay_unpacker_is_sound (in))
    assay_timeline_index_samples (timeline, has_times && !options->omit_timeline,
                                  assay_unpacker_get_error (in));
  return timeline;
}
