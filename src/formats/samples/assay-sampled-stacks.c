#include "assay-sampled-stacks.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"

typedef struct
{
  /* In the profile, and among the timeline's lines. */
  guint32 location, line;
} Frame;

AssaySampledStacks
assay_sampled_stacks_new (gboolean with_lines)
{
  AssayProfileBuilder *builder = assay_profile_builder_new ();

  return (AssaySampledStacks){
    builder,
    assay_timeline_new_sampled (assay_profile_builder_peek (builder), with_lines),
    .frames = g_array_new (FALSE, FALSE, sizeof (Frame)),
    .stack_of_site = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1),
  };
}

void
assay_sampled_stacks_clear (AssaySampledStacks *self)
{
  g_clear_pointer (&self->timeline, assay_timeline_free);
  assay_profile_builder_free (self->builder);
  g_array_unref (self->frames);
  g_array_unref (self->stack_of_site);
  assay_id_map_clear (&self->sites);
  assay_id_map_clear (&self->lines);
  assay_id_map_clear (&self->files);
}

static guint32
add_line (AssaySampledStacks *self, const AssayFunction *function, const AssayFrame *frame)
{
  GStringChunk *pool = assay_profile_builder_peek (self->builder)->pool;
  gboolean is_known = frame->file != NULL && frame->line > 0;
  AssaySourceLine line = { function,
                           is_known ? g_string_chunk_insert_const (pool, frame->file) : NULL,
                           is_known ? frame->line : 0 };
  guint32 file = assay_id_map_intern (&self->files, (guintptr) line.file);
  guint32 place = assay_id_map_intern (&self->files, ~assay_id_pair (file, function->index));
  guint32 index = assay_id_map_intern (&self->lines, assay_id_pair (place, line.number));

  if (index == self->timeline->lines->len)
    g_array_append_val (self->timeline->lines, line);
  return index;
}

static const char *
get_group (const AssayFrame *frame)
{
  const char *module = frame->module != NULL ? frame->module : ASSAY_UNKNOWN_NAME;
  const char *slash = strrchr (module, '/');

  if (frame->group != NULL)
    return frame->group;
  return slash != NULL && slash[1] != '\0' ? slash + 1 : module;
}

guint32
assay_sampled_stacks_add_frame (AssaySampledStacks *self, const AssayFrame *frame, GError **error)
{
  const AssayFunction *function = assay_profile_builder_add_function (
      self->builder,
      &(AssayFunction){ frame->function, frame->module, frame->function_file, frame->first_line,
                        ASSAY_EVENT_SAMPLE, frame->stated },
      error);
  Frame known;

  if (function == NULL
      || !assay_check_count (self->frames->len + 1, ASSAY_MAX_STACKS, _ ("frames"), error))
    return ASSAY_NO_INDEX;
  if (function->event == ASSAY_NO_INDEX)
    assay_profile_builder_add_to_group (
        self->builder, assay_profile_builder_add_flat_event (self->builder, function),
        get_group (frame));
  known.location = assay_profile_builder_add_location (self->builder, (AssayLocation){ function });
  known.line = self->timeline->lines != NULL ? add_line (self, function, frame) : 0;
  return g_array_append_val (self->frames, known)->len - 1;
}

const AssayFunction *
assay_sampled_stacks_get_function (const AssaySampledStacks *self, guint32 frame)
{
  return g_array_index (assay_profile_builder_peek (self->builder)->locations, AssayLocation,
                        g_array_index (self->frames, Frame, frame).location)
      .function;
}

guint32
assay_sampled_stacks_add_call (AssaySampledStacks *self, guint32 parent, guint32 location,
                               GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (self->builder);
  guint32 n_known = profile->stacks->len;
  guint32 stack = assay_profile_builder_add_stack (self->builder, parent, location, error);

  if (stack == n_known && parent != 0)
    {
      guint event = assay_profile_builder_add_path_event (self->builder, stack);
      const AssayFunction *function = assay_profile_frame (profile, stack)->function;

      g_array_index (profile->events, AssayEvent, event).groups =
          g_slist_copy (assay_profile_event (profile, function->event)->groups);
    }
  return stack;
}

guint32
assay_sampled_stacks_add (AssaySampledStacks *self, guint32 parent, guint32 index, GError **error)
{
  const Frame *frame = &g_array_index (self->frames, Frame, index);
  GArray *sites = self->timeline->sites;
  const AssaySite *next;
  guint32 site, stack;

  if (sites == NULL)
    return assay_sampled_stacks_add_call (self, parent, frame->location, error);
  /* As with stacks, a first callee that comes right after its caller stays out of the map. */
  next = parent + 1 < sites->len ? &g_array_index (sites, AssaySite, parent + 1) : NULL;
  if (next != NULL && next->parent == parent && next->line == frame->line)
    return parent + 1;
  site = next != NULL ? assay_id_map_find (&self->sites, assay_id_pair (parent, frame->line))
                      : ASSAY_NO_INDEX;
  if (site != ASSAY_NO_INDEX)
    return site;
  stack = assay_sampled_stacks_add_call (self, g_array_index (self->stack_of_site, guint32, parent),
                                         frame->location, error);
  if (stack == ASSAY_NO_INDEX
      || !assay_check_count (sites->len, ASSAY_MAX_STACKS, _ ("different call stacks"), error)
      || (next != NULL
          && !assay_id_map_add (&self->sites, assay_id_pair (parent, frame->line), sites->len,
                                error)))
    return ASSAY_NO_INDEX;
  g_array_append_val (self->stack_of_site, stack);
  return g_array_append_vals (sites, &(AssaySite){ parent, frame->line }, 1)->len - 1;
}

gboolean
assay_sampled_stacks_add_sample (const AssaySampledStacks *self, AssayTrack *track, gsize *room,
                                 double time, guint metric, double weight, guint32 stack,
                                 GError **error)
{
  gboolean has_sites = self->timeline->sites != NULL;
  gsize n = track->n_samples;

  if (n == *room && !assay_track_reserve_samples (track, *room = MAX (2 * n, 16), has_sites, error))
    return FALSE;
  track->sample_times[n] = time;
  track->sample_weights[n] = weight;
  track->sample_metrics[n] = metric;
  track->sample_stacks[n] = assay_sampled_stacks_get_calls (self, stack);
  if (has_sites)
    track->sample_sites[n] = stack;
  track->n_samples++;
  return TRUE;
}

gboolean
assay_sampled_stacks_finish (AssaySampledStacks *self, AssayTrial *trial, gboolean with_steps,
                             GError **error)
{
  assay_id_map_clear (&self->sites);
  if (!assay_timeline_index_samples (self->timeline, with_steps, error)
      || !assay_timeline_fill_profile (self->timeline, self->builder, -INFINITY, INFINITY, error))
    return FALSE;
  assay_sampled_stacks_hand_over (self, trial);
  return TRUE;
}

void
assay_sampled_stacks_hand_over (AssaySampledStacks *self, AssayTrial *trial)
{
  assay_trial_add_metadata (trial, ASSAY_STACKS_KEY, ASSAY_STACKS_WHOLE);
  assay_trial_take_profile (trial, assay_profile_builder_finish (self->builder));
  self->timeline->profile = assay_trial_get_profile (trial);
}
