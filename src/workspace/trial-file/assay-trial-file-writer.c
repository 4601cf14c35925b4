#include <math.h>

#include "assay-trial-file.h"

#define BUFFER_SIZE (64 << 10)
#define NO_COMPRESSION 0
#define FASTEST_COMPRESSION 1
/* Doubles hold every whole number up to here. */
#define MAX_EXACT 0x1p53

typedef struct
{
  GOutputStream *stream;
  GCancellable *cancellable;
  /* After a failure nothing more is written. */
  GError *error;
  gsize used;
  guint8 buffer[BUFFER_SIZE];
} Writer;

static void
flush (Writer *self)
{
  if (self->error == NULL
      && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    g_output_stream_write_all (self->stream, self->buffer, self->used, NULL, self->cancellable,
                               &self->error);
  self->used = 0;
}

static inline void
put_bytes (Writer *self, const void *bytes, gsize size)
{
  if (self->used + size > BUFFER_SIZE)
    flush (self);
  memcpy (self->buffer + self->used, bytes, size);
  self->used += size;
}

static void
put_u32 (Writer *self, guint32 value)
{
  put_bytes (self, &(guint32){ GUINT32_TO_LE (value) }, sizeof value);
}

static void
put_u64 (Writer *self, guint64 value)
{
  put_bytes (self, &(guint64){ GUINT64_TO_LE (value) }, sizeof value);
}

static void
put_f64 (Writer *self, double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  put_u64 (self, bits);
}

static void
put_string (Writer *self, const char *text)
{
  gsize length = text != NULL ? strlen (text) : 0;

  put_u32 (self, text != NULL ? length : ASSAY_TRIAL_FILE_NO_TEXT);
  for (gsize done = 0; done < length; done += BUFFER_SIZE)
    put_bytes (self, text + done, MIN (length - done, BUFFER_SIZE));
}

static void
put_strings (Writer *self, const GPtrArray *texts)
{
  put_u32 (self, texts->len);
  for (guint i = 0; i < texts->len; i++)
    put_string (self, texts->pdata[i]);
}

static void
put_attributes (Writer *self, const GArray *metadata)
{
  guint count = metadata != NULL ? metadata->len : 0;

  put_u32 (self, count);
  for (guint i = 0; i < count; i++)
    {
      put_string (self, g_array_index (metadata, AssayAttribute, i).key);
      put_string (self, g_array_index (metadata, AssayAttribute, i).value);
    }
}

static void
put_stacks (Writer *self, const AssayProfile *profile)
{
  put_u32 (self, profile->functions->len);
  for (guint i = 0; i < profile->functions->len; i++)
    {
      const AssayFunction *function = profile->functions->pdata[i];

      put_string (self, function->name);
      put_string (self, function->module);
      put_string (self, function->file);
      put_u32 (self, function->first_line);
      put_u32 (self, function->kind);
      put_u32 (self, function->stated);
      put_u32 (self, function->is_on_device != FALSE);
    }
  put_u32 (self, profile->locations->len);
  for (guint i = 0; i < profile->locations->len; i++)
    {
      const AssayLocation *location = &g_array_index (profile->locations, AssayLocation, i);

      put_u32 (self, location->function->index);
      put_u64 (self, 0);
      put_string (self, location->arrow);
    }
  put_u32 (self, profile->stacks->len - 1);
  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      put_u32 (self, assay_profile_stack (profile, i)->parent);
      put_u32 (self, assay_profile_stack (profile, i)->location);
    }
}

static void
put_event (Writer *self, const AssayEvent *event)
{
  put_u32 (self, event->function->index);
  put_u32 (self, event->stack);
  put_u32 (self, event->stored_stack);
  put_u32 (self, g_slist_length (event->groups));
  for (const GSList *link = event->groups; link != NULL; link = link->next)
    put_u32 (self, GPOINTER_TO_UINT (link->data));
}

/* The threads, then the statistics of a summary. */
static GPtrArray *
list_rows (const AssayProfile *profile)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < profile->threads->len; i++)
    g_ptr_array_add (rows, (gpointer) assay_profile_thread (profile, i));
  for (guint i = 0; i < ASSAY_N_STORED; i++)
    g_ptr_array_add (rows, (gpointer) &profile->stored[i]);
  return rows;
}

static void
put_column (Writer *self, const GPtrArray *rows, const double *column)
{
  for (guint i = 0; i < rows->len && self->error == NULL; i++)
    {
      AssayRange cells = ((const AssayThread *) rows->pdata[i])->cells;

      for (gsize j = 0; j < cells.count; j++)
        put_f64 (self, column[cells.first + j]);
    }
}

static void
put_values (Writer *self, const AssayProfile *profile, const GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    {
      AssayRange cells = ((const AssayThread *) rows->pdata[i])->cells;

      for (gsize j = 0; j < cells.count; j++)
        put_u32 (self, profile->cell_event[cells.first + j]);
    }
  put_column (self, rows, profile->calls);
  put_column (self, rows, profile->subcalls);
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      put_column (self, rows, assay_profile_metric (profile, i)->exclusive);
      put_column (self, rows, assay_profile_metric (profile, i)->inclusive);
    }
  for (guint i = 0; i < rows->len; i++)
    {
      AssayRange cells = ((const AssayThread *) rows->pdata[i])->user_cells;

      for (gsize j = 0; j < cells.count; j++)
        {
          const AssayUserCell *cell = &profile->user_cells[cells.first + j];

          put_u32 (self, cell->event);
          put_f64 (self, cell->count);
          put_f64 (self, cell->min);
          put_f64 (self, cell->max);
          put_f64 (self, cell->mean);
          put_f64 (self, cell->sum_of_squares);
        }
    }
}

static void
put_profile (Writer *self, const AssayProfile *profile)
{
  g_autoptr (GPtrArray) rows = list_rows (profile);

  put_u32 (self, (profile->is_from_stacks ? ASSAY_TRIAL_FILE_IS_FROM_STACKS : 0)
                     | (profile->has_all_paths ? ASSAY_TRIAL_FILE_HAS_ALL_PATHS : 0));
  put_u32 (self, profile->n_summarised_threads);
  put_u32 (self, profile->metrics->len);
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      put_string (self, assay_profile_metric (profile, i)->name);
      put_string (self, assay_profile_metric (profile, i)->has_unit
                            ? assay_unit_get_id (assay_profile_metric (profile, i)->unit)
                            : NULL);
    }
  put_strings (self, profile->groups);
  put_strings (self, profile->user_events);
  put_stacks (self, profile);
  put_u32 (self, profile->events->len);
  for (guint i = 0; i < profile->events->len; i++)
    put_event (self, assay_profile_event (profile, i));

  put_u32 (self, profile->threads->len);
  for (guint i = 0; i < rows->len; i++)
    {
      const AssayThread *row = rows->pdata[i];

      put_u32 (self, row->id.node);
      put_u32 (self, row->id.context);
      put_u32 (self, row->id.thread);
      put_f64 (self, row->between_calls);
      put_u32 (self, row->has_data != FALSE);
      put_u32 (self, row->cells.count);
      put_u32 (self, row->user_cells.count);
      put_attributes (self, row->metadata);
    }
  put_values (self, profile, rows);
}

/* The smallest power of two that makes every sample a 32-bit count; 0 if there is none. Such a
 * factor changes no sum or mean by a bit. */
static guint32
find_factor (const AssaySeries *series)
{
  gsize length = assay_series_get_axis (series)->n_samples;
  double values[ASSAY_SERIES_BLOCK];
  guint64 bits = 0, factor = 1;

  for (gsize first = 0; first < length; first += ASSAY_SERIES_BLOCK)
    {
      gsize count = MIN (length - first, ASSAY_SERIES_BLOCK);

      assay_series_read (series, first, count, values);
      for (gsize i = 0; i < count; i++)
        {
          if (signbit (values[i]) || !(values[i] < MAX_EXACT) || values[i] != trunc (values[i]))
            return 0;
          bits |= (guint64) values[i];
        }
    }
  while (bits / factor > G_MAXUINT32)
    factor *= 2;
  return bits % factor == 0 ? factor : 0;
}

static void
put_series (Writer *self, const AssaySeries *series, guint axis)
{
  const AssaySeriesInfo *info = assay_series_get_info (series);
  gsize length = assay_series_get_axis (series)->n_samples;
  guint32 factor = find_factor (series);
  double values[ASSAY_SERIES_BLOCK];

  put_string (self, info->id);
  put_string (self, info->title);
  put_string (self, info->counter);
  put_string (self, assay_series_kind_words[info->kind]);
  put_string (self, assay_unit_get_id (info->unit));
  put_u32 (self, axis);
  put_u32 (self, factor);
  for (gsize first = 0; first < length && self->error == NULL; first += ASSAY_SERIES_BLOCK)
    {
      gsize count = MIN (length - first, ASSAY_SERIES_BLOCK);

      assay_series_read (series, first, count, values);
      for (gsize i = 0; i < count; i++)
        if (factor != 0)
          put_u32 (self, (guint32) (values[i] / factor));
        else
          put_f64 (self, values[i]);
    }
}

static void
put_axis (Writer *self, const AssayTimeAxis *axis)
{
  put_u64 (self, axis->n_samples);
  put_u32 (self, axis->edges != NULL);
  if (axis->edges == NULL)
    {
      put_f64 (self, axis->start);
      put_f64 (self, axis->step);
    }
  for (gsize i = 0; axis->edges != NULL && i <= axis->n_samples; i++)
    put_f64 (self, axis->edges[i]);
}

static void
put_all_series (Writer *self, const GPtrArray *series)
{
  g_autoptr (GPtrArray) axes = g_ptr_array_new ();
  g_autofree guint *axis_of = g_new (guint, series->len);

  for (guint i = 0; i < series->len; i++)
    if (!g_ptr_array_find (axes, assay_series_get_axis (series->pdata[i]), &axis_of[i]))
      {
        axis_of[i] = axes->len;
        g_ptr_array_add (axes, assay_series_get_axis (series->pdata[i]));
      }
  put_u32 (self, axes->len);
  for (guint i = 0; i < axes->len; i++)
    put_axis (self, axes->pdata[i]);
  put_u32 (self, series->len);
  for (guint i = 0; i < series->len; i++)
    put_series (self, series->pdata[i], axis_of[i]);
}

static void
put_lines (Writer *self, const GArray *lines)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_auto (AssayIdMap) numbers = { 0 };

  assay_id_map_intern (&numbers, 0);
  for (guint i = 0; i < lines->len; i++)
    {
      const char *file = g_array_index (lines, AssaySourceLine, i).file;

      if (assay_id_map_intern (&numbers, (guintptr) file) > files->len)
        g_ptr_array_add (files, (gpointer) file);
    }
  put_strings (self, files);
  put_u32 (self, lines->len);
  for (guint i = 0; i < lines->len; i++)
    {
      const AssaySourceLine *line = &g_array_index (lines, AssaySourceLine, i);

      put_u32 (self, line->function->index);
      put_u32 (self, assay_id_map_find (&numbers, (guintptr) line->file));
      put_u32 (self, line->number);
    }
}

static void
put_track (Writer *self, const AssayTrack *track)
{
  put_u64 (self, track->n_samples);
  for (gsize i = 0; i < track->n_samples; i++)
    put_f64 (self, track->sample_times[i]);
  for (gsize i = 0; i < track->n_samples; i++)
    put_f64 (self, track->sample_weights[i]);
  for (gsize i = 0; i < track->n_samples; i++)
    put_bytes (self, &track->sample_metrics[i], 1);
  for (gsize i = 0; i < track->n_samples; i++)
    put_u32 (self, track->sample_stacks[i]);
  for (gsize i = 0; track->sample_sites != NULL && i < track->n_samples; i++)
    put_u32 (self, track->sample_sites[i]);
  put_u64 (self, track->n_states);
  for (gsize i = 0; i < track->n_states; i++)
    put_f64 (self, track->state_times[i]);
  for (gsize i = 0; i < track->n_states; i++)
    put_bytes (self, &track->states[i], 1);
}

static void
put_samples (Writer *self, const AssayTimeline *timeline)
{
  put_u32 (self, timeline->has_ranks != FALSE);
  put_u32 (self, timeline->state_stacks[ASSAY_STATE_READY]);
  put_u32 (self, timeline->state_stacks[ASSAY_STATE_BLOCKED]);
  put_u32 (self, timeline->sites != NULL);
  if (timeline->sites != NULL)
    {
      put_lines (self, timeline->lines);
      put_u32 (self, timeline->sites->len - 1);
      for (guint i = 1; i < timeline->sites->len; i++)
        {
          put_u32 (self, g_array_index (timeline->sites, AssaySite, i).parent);
          put_u32 (self, g_array_index (timeline->sites, AssaySite, i).line);
        }
    }
  for (guint i = 0; i < timeline->tracks->len && self->error == NULL; i++)
    put_track (self, assay_timeline_track (timeline, i));
}

/* The lines of a call graph count too, since they are kept as samples are. */
static gboolean
has_samples (AssayTrial *trial)
{
  return assay_trial_get_samples (trial) != NULL && assay_trial_get_samples (trial)->is_sampled;
}

static void
put_trial (Writer *self, AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const GArray *functions = assay_trial_get_functions (trial);
  guint n_warnings = assay_trial_count_lasting_warnings (trial);

  put_string (self, assay_trial_get_format (trial));
  put_u32 (self, (profile != NULL ? ASSAY_TRIAL_FILE_HAS_PROFILE : 0)
                     | (assay_trial_is_event_trace (trial) ? ASSAY_TRIAL_FILE_IS_EVENT_TRACE : 0)
                     | (has_samples (trial) ? ASSAY_TRIAL_FILE_IS_SAMPLED : 0));
  put_f64 (self, assay_trial_get_events_duration (trial));
  put_attributes (self, assay_trial_get_metadata (trial));
  put_u32 (self, n_warnings);
  for (guint i = 0; i < n_warnings; i++)
    put_string (self, assay_trial_get_warnings (trial)->pdata[i]);
  put_u32 (self, functions->len);
  for (guint i = 0; i < functions->len; i++)
    {
      const AssayFunctionDefinition *function =
          &g_array_index (functions, AssayFunctionDefinition, i);

      put_string (self, function->name);
      put_string (self, function->group);
      put_string (self, function->file);
      put_u32 (self, function->group_id);
    }
  if (profile != NULL)
    put_profile (self, profile);
  if (has_samples (trial))
    put_samples (self, assay_trial_get_samples (trial));
  put_all_series (self, assay_trial_get_series (trial));
}

/* What is put from now on goes through gzip, up to finish(). */
static void
start_packing (Writer *self, int level)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, level);

  self->stream = g_converter_output_stream_new (self->stream, G_CONVERTER (gzip));
  g_filter_output_stream_set_close_base_stream (G_FILTER_OUTPUT_STREAM (self->stream), FALSE);
}

static gboolean
finish (Writer *self, GError **error)
{
  g_autoptr (GOutputStream) packed = self->stream;

  flush (self);
  if (self->error == NULL)
    return g_output_stream_close (packed, self->cancellable, error);
  g_propagate_error (error, self->error);
  return FALSE;
}

GBytes *
assay_profile_pack (const AssayProfile *profile, GError **error)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autofree Writer *self = g_new0 (Writer, 1);

  self->stream = memory;
  start_packing (self, NO_COMPRESSION);
  put_profile (self, profile);
  if (!finish (self, error) || !g_output_stream_close (memory, NULL, error))
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

gboolean
assay_trial_file_write (AssayView *view, const AssayProvenance *provenance, GOutputStream *stream,
                        GCancellable *cancellable, GError **error)
{
  const AssayGroupingRule *rule = assay_view_get_grouping (view);
  g_autofree Writer *self = g_new0 (Writer, 1);

  self->stream = stream;
  self->cancellable = cancellable;
  put_bytes (self, ASSAY_TRIAL_FILE_MAGIC, ASSAY_TRIAL_FILE_MAGIC_SIZE);
  put_u32 (self, ASSAY_TRIAL_FILE_VERSION);
  flush (self);

  start_packing (self, FASTEST_COMPRESSION);
  put_string (self, provenance->origin);
  put_string (self, provenance->stamp);
  put_string (self, provenance->notes);
  put_f64 (self, assay_view_get_speed (view));
  put_string (self, rule != NULL ? assay_grouping_words[rule->method] : NULL);
  put_u32 (self, rule != NULL ? rule->threshold : 0);
  put_string (self, rule != NULL ? rule->text : NULL);
  put_trial (self, assay_view_get_trial (view));
  return finish (self, error);
}
