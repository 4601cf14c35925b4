#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-meaning.h"
#include "assay-recording.h"
#include "assay-stored-samples.h"
#include "assay-tau-names.h"
#include "assay-text.h"
#include "assay-trial-file.h"
#include "assay-unpacker.h"

#define HEADER_SIZE (ASSAY_TRIAL_FILE_MAGIC_SIZE + sizeof (guint32))
#define PACKED_USER_CELL_SIZE 44
#define MAX_LENGTH (1 << 24)

/* Of a list that has no limit of its own. */
static guint32
read_length (AssayUnpacker *in)
{
  guint32 length = assay_unpack_u32 (in);

  return assay_unpacker_require (in, length <= MAX_LENGTH) ? length : 0;
}

/* Takes @text, which may be NULL. */
static char *
keep (AssayProfile *profile, char *text)
{
  g_autofree char *taken = text;

  return taken != NULL ? g_string_chunk_insert_const (profile->pool, taken) : NULL;
}

/* The builder gives an equal function, location or stack its old index, so a repeated one is
 * damage. */
static void
read_stacks (AssayUnpacker *in, AssayProfileBuilder *builder)
{
  AssayProfile *profile = assay_profile_builder_peek (builder);

  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_EVENTS, _ ("events"));
       assay_unpack_next (in, &n);)
    {
      g_autofree char *name = assay_unpack_text (in);
      g_autofree char *module = assay_unpack_optional_text (in);
      g_autofree char *file = assay_unpack_optional_text (in);
      AssayFunction function = { name, module, file, assay_unpack_u32 (in) };
      guint n_before = profile->functions->len;

      function.kind = assay_unpack_index (in, ASSAY_EVENT_SAMPLE_ROLLUP + 1);
      function.stated = assay_unpack_index (in, ASSAY_N_PURPOSES);
      function.is_on_device = assay_unpack_u32 (in) != 0;
      assay_profile_builder_add_function (builder, &function, NULL);
      assay_unpacker_require (in, profile->functions->len > n_before);
    }
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      guint32 function = assay_unpack_index (in, profile->functions->len),
              next = profile->locations->len;
      G_GNUC_UNUSED guint64 reserved = assay_unpack_u64 (in);
      g_autofree char *arrow = assay_unpack_optional_text (in);

      assay_unpacker_require (
          in, assay_unpacker_is_sound (in)
                  && assay_profile_builder_add_location (
                         builder, (AssayLocation){ profile->functions->pdata[function], arrow })
                         == next);
    }
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      guint32 next = profile->stacks->len, parent = assay_unpack_index (in, next);
      guint32 location = assay_unpack_index (in, profile->locations->len);

      assay_unpacker_require (
          in, assay_unpacker_is_sound (in)
                  && assay_profile_builder_add_stack (builder, parent, location, NULL) == next);
    }
}

static gboolean
is_path (const AssayProfile *profile, guint32 stack)
{
  return stack < profile->stacks->len && assay_profile_stack (profile, stack)->depth > 1;
}

static void
read_event (AssayUnpacker *in, AssayProfileBuilder *builder)
{
  const AssayProfile *profile = assay_profile_builder_peek (builder);
  guint32 function = assay_unpack_index (in, profile->functions->len);
  guint32 stack = assay_unpack_u32 (in), stored = assay_unpack_u32 (in);
  guint32 first = stored != ASSAY_NO_INDEX ? stored : stack;
  guint event;

  if (!assay_unpacker_require (
          in, stack == 0 ? first == 0 : is_path (profile, stack) && is_path (profile, first)))
    return;
  event = stack == 0
              ? assay_profile_builder_add_flat_event (builder, profile->functions->pdata[function])
              : assay_profile_builder_add_path_event (builder, first);
  if (stack != first)
    assay_profile_builder_move_event (builder, event, stack);
  if (stored == ASSAY_NO_INDEX)
    assay_profile_builder_mark_added (builder, event);
}

/* Version 1 has no stacks, but each event's name, and its name in the original file. */
static void
read_named_event (AssayUnpacker *in, AssayProfileBuilder *builder, AssayTauNames *names)
{
  const AssayProfile *profile = assay_profile_builder_peek (builder);
  g_autofree char *name = assay_text_trim (assay_unpack_text (in));
  g_autofree char *stored = assay_unpack_optional_text (in);
  int event =
      assay_tau_names_add_event (names, stored != NULL ? assay_text_trim (stored) : name, NULL);

  if (!assay_unpacker_require (in, event >= 0))
    return;
  if (stored == NULL)
    {
      assay_profile_builder_mark_added (builder, event);
    }
  else if (!g_str_equal (name, stored))
    {
      guint32 stack = assay_tau_names_add_stack (names, name, NULL);

      if (assay_unpacker_require (
              in, is_path (profile, stack)
                      && assay_event_is_path (assay_profile_event (profile, event))))
        assay_profile_builder_move_event (builder, event, stack);
    }
}

static void
read_events (AssayUnpacker *in, AssayProfileBuilder *builder, guint32 version)
{
  const AssayProfile *profile = assay_profile_builder_peek (builder);
  g_autoptr (AssayTauNames) names = assay_tau_names_new (builder);

  if (version > 1)
    read_stacks (in, builder);
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_EVENTS + (version > 1 ? ASSAY_MAX_STACKS : 0),
                                       _ ("events"));
       assay_unpack_next (in, &n);)
    {
      guint event = profile->events->len;
      GSList *groups = NULL;

      if (version > 1)
        read_event (in, builder);
      else
        read_named_event (in, builder, names);
      if (!assay_unpacker_require (in, profile->events->len > event))
        return;
      for (guint32 n_groups = read_length (in); assay_unpack_next (in, &n_groups);)
        groups = g_slist_prepend (groups,
                                  GUINT_TO_POINTER (assay_unpack_index (in, profile->groups->len)));
      g_array_index (profile->events, AssayEvent, event).groups = g_slist_reverse (groups);
    }
  assay_tau_names_finish (names);
}

/* Its cells follow those of @before. */
static AssayThread
read_row (AssayUnpacker *in, AssayProfile *profile, const AssayThread *before, guint32 version)
{
  AssayThread row = { .cells.first = before->cells.first + before->cells.count,
                      .user_cells.first = before->user_cells.first + before->user_cells.count };

  row.id.node = (gint32) assay_unpack_u32 (in);
  row.id.context = (gint32) assay_unpack_u32 (in);
  row.id.thread = (gint32) assay_unpack_u32 (in);
  row.between_calls = version > 1 ? assay_unpack_f64 (in) : 0;
  row.has_data = assay_unpack_u32 (in) != 0;
  row.cells.count = assay_unpack_u32 (in);
  row.user_cells.count = assay_unpack_u32 (in);
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      g_autofree char *key = assay_unpack_text (in);
      g_autofree char *value = assay_unpack_text (in);

      assay_metadata_append (&row.metadata, profile->pool, key, value);
    }
  return row;
}

static void
read_values (AssayUnpacker *in, AssayProfile *profile, gsize n_cells, gsize n_user_cells)
{
  profile->cell_event = assay_unpack_array (in, n_cells, sizeof (guint32));
  profile->calls = assay_unpack_array (in, n_cells, sizeof (double));
  profile->subcalls = assay_unpack_array (in, n_cells, sizeof (double));
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      AssayMetricColumn *metric = &g_array_index (profile->metrics, AssayMetricColumn, i);

      metric->exclusive = assay_unpack_array (in, n_cells, sizeof (double));
      metric->inclusive = assay_unpack_array (in, n_cells, sizeof (double));
    }
  profile->user_cells =
      assay_unpacker_allocate (in, n_user_cells, sizeof (AssayUserCell), PACKED_USER_CELL_SIZE);
  for (gsize i = 0; i < n_user_cells && assay_unpacker_is_sound (in); i++)
    {
      AssayUserCell *cell = &profile->user_cells[i];

      cell->event = assay_unpack_u32 (in);
      cell->count = assay_unpack_f64 (in);
      cell->min = assay_unpack_f64 (in);
      cell->max = assay_unpack_f64 (in);
      cell->mean = assay_unpack_f64 (in);
      cell->sum_of_squares = assay_unpack_f64 (in);
    }
}

/* Each cell's event has to be below that of the next, and the last below the number of events. */
static gboolean
is_in_order (const AssayProfile *profile, const AssayThread *row)
{
  guint32 limit = profile->events->len;

  for (gsize i = row->cells.count; i-- > 0; limit = profile->cell_event[row->cells.first + i])
    if (profile->cell_event[row->cells.first + i] >= limit)
      return FALSE;
  limit = profile->user_events->len;
  for (gsize i = row->user_cells.count; i-- > 0;
       limit = profile->user_cells[row->user_cells.first + i].event)
    if (profile->user_cells[row->user_cells.first + i].event >= limit)
      return FALSE;
  return TRUE;
}

static void
read_rows (AssayUnpacker *in, AssayProfile *profile, guint32 version)
{
  AssayThread last = { 0 };

  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_THREADS, _ ("threads"));
       assay_unpack_next (in, &n);)
    {
      AssayThread row = read_row (in, profile, &last, version);

      assay_unpacker_require (in, profile->threads->len == 0
                                      || assay_thread_id_compare (&last.id, &row.id) < 0);
      g_array_append_val (profile->threads, row);
      last = row;
    }
  for (guint i = 0; i < ASSAY_N_STORED; i++)
    {
      last = read_row (in, profile, &last, version);
      g_clear_pointer (&last.metadata, g_array_unref);
      profile->stored[i] = last;
    }
  read_values (in, profile, last.cells.first + last.cells.count,
               last.user_cells.first + last.user_cells.count);
  for (guint i = 0; i < profile->threads->len + ASSAY_N_STORED && assay_unpacker_is_sound (in); i++)
    assay_unpacker_require (
        in, is_in_order (profile, i < ASSAY_N_STORED
                                      ? &profile->stored[i]
                                      : assay_profile_thread (profile, i - ASSAY_N_STORED)));
}

static void
read_metric (AssayUnpacker *in, AssayProfile *profile, guint32 version)
{
  AssayMetricColumn metric = { keep (profile, assay_unpack_text (in)) };
  g_autofree char *unit = version > 1 ? assay_unpack_optional_text (in) : NULL;

  metric.has_unit =
      unit != NULL && assay_unpacker_require (in, assay_unit_find (unit, &metric.unit));
  /* Version 1 has no units. It made microseconds of what these formats state as a time. */
  if (version == 1 && profile->is_from_stacks && metric.name != NULL
      && strchr (metric.name, ':') == NULL && assay_text_contains (metric.name, "time"))
    metric = (AssayMetricColumn){ metric.name, ASSAY_UNIT_MICROSECONDS, TRUE };
  g_array_append_val (profile->metrics, metric);
}

/* The values are stored as whole columns, and so do not go through the builder. */
static AssayProfile *
read_profile (AssayUnpacker *in, guint32 version)
{
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new ();
  AssayProfile *profile = assay_profile_builder_peek (builder);
  guint32 flags = assay_unpack_u32 (in);

  profile->is_from_stacks = (flags & ASSAY_TRIAL_FILE_IS_FROM_STACKS) != 0;
  profile->has_all_paths = (flags & ASSAY_TRIAL_FILE_HAS_ALL_PATHS) != 0;
  profile->n_summarised_threads = assay_unpack_u32 (in);
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_METRICS, _ ("metrics"));
       assay_unpack_next (in, &n);)
    read_metric (in, profile, version);
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    g_ptr_array_add (profile->groups, keep (profile, assay_unpack_text (in)));
  for (guint32 n = assay_unpack_count (in, ASSAY_MAX_EVENTS, _ ("user events"));
       assay_unpack_next (in, &n);)
    g_ptr_array_add (profile->user_events, keep (profile, assay_unpack_text (in)));
  read_events (in, builder, version);
  read_rows (in, profile, version);
  return assay_profile_builder_steal (builder);
}

static AssayTimeAxis *
read_axis (AssayUnpacker *in)
{
  guint64 length = assay_unpack_u64 (in);
  gboolean is_explicit = assay_unpack_u32 (in) != 0;
  double start, step, *edges;

  assay_unpacker_require (in, length > 0 && length < G_MAXSIZE);
  if (!is_explicit)
    {
      start = assay_unpack_f64 (in);
      step = assay_unpack_f64 (in);
      assay_unpacker_require (in, step >= 0 && isfinite (start + step * (double) length));
      return assay_time_axis_new_regular (length, start, step);
    }
  edges = assay_unpack_array (in, length + 1, sizeof *edges);
  for (gsize i = 0; edges != NULL && i <= length; i++)
    assay_unpacker_require (in, isfinite (edges[i]) && (i == 0 || edges[i - 1] <= edges[i]));
  return assay_time_axis_new_explicit (length, edges);
}

static void
read_kind_and_unit (AssayUnpacker *in, AssaySeriesInfo *info)
{
  g_autofree char *kind = assay_unpack_text (in);
  g_autofree char *unit = assay_unpack_text (in);

  while (assay_series_kind_words[info->kind] != NULL
         && !g_str_equal (assay_series_kind_words[info->kind], kind))
    info->kind++;
  assay_unpacker_require (in, assay_series_kind_words[info->kind] != NULL
                                  && assay_unit_find (unit, &info->unit));
}

/* NULL on failure. */
static AssaySeries *
read_series (AssayUnpacker *in, const GPtrArray *axes)
{
  g_autofree char *id = assay_unpack_text (in);
  g_autofree char *title = assay_unpack_text (in);
  g_autofree char *counter = assay_unpack_text (in);
  AssaySeriesInfo info = { id, title, counter };
  g_autoptr (AssaySeries) counts = NULL;
  AssayTimeAxis *axis;
  guint32 index, factor;
  gpointer values;

  read_kind_and_unit (in, &info);
  index = assay_unpack_u32 (in);
  factor = assay_unpack_u32 (in);
  if (!assay_unpacker_require (in, index < axes->len))
    return NULL;
  axis = axes->pdata[index];
  values = assay_unpack_array (in, axis->n_samples, factor != 0 ? sizeof factor : sizeof (double));
  if (values == NULL)
    return NULL;
  if (factor == 0)
    return assay_series_new_double (&info, axis, values);
  counts = assay_series_new_uint32 (&info, axis, values);
  return factor == 1 ? g_steal_pointer (&counts) : assay_series_new_scaled (&info, counts, factor);
}

static void
read_all_series (AssayUnpacker *in, AssayTrial *trial, gboolean keeps_them)
{
  g_autoptr (GPtrArray) axes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) assay_time_axis_unref);

  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    g_ptr_array_add (axes, read_axis (in));
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      g_autoptr (AssaySeries) series = read_series (in, axes);

      if (series != NULL && keeps_them)
        assay_trial_take_series (trial, g_steal_pointer (&series));
    }
}

static void
read_descriptions (AssayUnpacker *in, AssayTrial *trial)
{
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      g_autofree char *key = assay_unpack_text (in);
      g_autofree char *value = assay_unpack_text (in);

      assay_trial_add_metadata (trial, key, value);
    }
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    assay_trial_take_warning (trial, assay_unpack_text (in));
  for (guint32 n = read_length (in); assay_unpack_next (in, &n);)
    {
      g_autofree char *name = assay_unpack_text (in);
      g_autofree char *group = assay_unpack_optional_text (in);
      g_autofree char *file = assay_unpack_optional_text (in);

      assay_trial_add_function (
          trial, &(AssayFunctionDefinition){ name, group, file, assay_unpack_u32 (in) });
    }
}

/* NULL if every thread that should have calls has some. */
static const AssayThread *
find_empty_thread (const AssayProfile *profile)
{
  for (guint i = 0; profile != NULL && i < profile->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (profile, i);

      if (thread->cells.count == 0
          && g_strcmp0 (assay_metadata_lookup (thread->metadata, ASSAY_THREAD_TYPE_KEY),
                        ASSAY_THREAD_TYPE_METRIC)
                 != 0)
        return thread;
    }
  return NULL;
}

/* A whole trace can have threads without calls. A fault of a stream starts with its file's name. */
static gboolean
may_have_lost_threads (AssayTrial *trial)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);

  if (!assay_trial_is_event_trace (trial))
    return !g_str_equal (assay_trial_get_format (trial), "cube");
  for (guint i = 0; i < warnings->len; i++)
    if (g_regex_match_simple ("\\.(otf|evt|events)(\\.z)?: ", warnings->pdata[i], 0, 0))
      return TRUE;
  return FALSE;
}

/* Version 1 has warnings but no mark. They may be in any language, so other things have to tell. */
static char *
derive_damage (AssayTrial *trial)
{
  const GArray *metadata = assay_trial_get_metadata (trial);
  const GPtrArray *warnings = assay_trial_get_warnings (trial);
  const char *format = assay_trial_get_format (trial);
  const char *last = warnings->len > 0 ? warnings->pdata[warnings->len - 1] : NULL;
  const AssayThread *empty = find_empty_thread (assay_trial_get_profile (trial));
  g_autofree char *name = empty != NULL ? assay_thread_id_to_string (&empty->id) : NULL;

  /* Every warning about PEC is of a cut, and the last one about a recording is of its end. */
  if (last == NULL || g_str_equal (format, "pec"))
    return g_strdup (last);
  if (g_str_equal (format, "recording"))
    return g_strcmp0 (assay_metadata_lookup (metadata, ASSAY_RECORDING_EXIT_STATUS), "0") != 0
                   && g_strcmp0 (assay_metadata_lookup (metadata, ASSAY_RECORDING_NOTE), last) != 0
               ? g_strdup (last)
               : NULL;
  return name != NULL && may_have_lost_threads (trial) ? g_strdup_printf (
             _ ("Thread %s has no events, and the trial was stored with warnings"), name)
                                                       : NULL;
}

static AssayTrial *
read_trial (AssayUnpacker *in, guint32 version, const AssayLoadOptions *options)
{
  g_autofree char *format = assay_unpack_text (in);
  AssayTrial *trial = assay_trial_new (format);
  guint32 flags = assay_unpack_u32 (in);
  gboolean is_event_trace = (flags & ASSAY_TRIAL_FILE_IS_EVENT_TRACE) != 0;
  gboolean is_sampled = version > 1 && (flags & ASSAY_TRIAL_FILE_IS_SAMPLED) != 0;
  double duration = assay_unpack_f64 (in);
  AssayTimeline *timeline = NULL;
  g_autofree char *damage = NULL;

  read_descriptions (in, trial);
  if (flags & ASSAY_TRIAL_FILE_HAS_PROFILE)
    {
      AssayProfile *profile = read_profile (in, version);

      assay_unpacker_require (in, profile->metrics->len > 0
                                      && assay_profile_count_threads (profile) > 0);
      assay_trial_take_profile (trial, profile);
      if (is_sampled)
        timeline = assay_unpack_samples (in, profile, duration, is_event_trace, options);
    }
  if (is_event_trace)
    assay_trial_take_events (trial, duration, timeline);
  else if (timeline != NULL)
    assay_trial_take_samples (trial, timeline);
  read_all_series (in, trial, !is_event_trace || is_sampled || !options->omit_series);
  assay_unpacker_require (in,
                          isfinite (duration)
                              && (assay_trial_get_profile (trial) != NULL
                                  || (!is_event_trace && assay_trial_get_series (trial)->len > 0)));
  if (version == 1 && assay_trial_get_damage (trial) == NULL
      && (damage = derive_damage (trial)) != NULL)
    assay_trial_add_metadata (trial, ASSAY_DAMAGE_KEY, damage);
  return trial;
}

static AssayView *
read_view (AssayUnpacker *in, guint32 version, const AssayLoadOptions *options, GError **error)
{
  g_autofree char *origin = assay_unpack_path (in);
  g_autofree char *stamp = assay_unpack_optional_text (in);
  g_autofree char *notes = assay_unpack_optional_text (in);
  double hertz = assay_unpack_f64 (in);
  g_autofree char *grouping = assay_unpack_optional_text (in);
  guint32 threshold = assay_unpack_u32 (in);
  g_autofree char *patterns = assay_unpack_optional_text (in);
  g_autoptr (AssayTrial) trial = read_trial (in, version, options);

  assay_unpacker_require (in, origin != NULL);
  assay_trial_set_provenance (trial, &(AssayProvenance){ origin, stamp, notes });
  if (!assay_unpacker_finish (in, error))
    return NULL;
  assay_trial_interpret (trial);
  return assay_view_new_with_settings (trial, hertz, grouping, threshold, patterns, error);
}

gboolean
assay_trial_file_recognise (GBytes *bytes)
{
  return g_bytes_get_size (bytes) >= ASSAY_TRIAL_FILE_MAGIC_SIZE
         && memcmp (g_bytes_get_data (bytes, NULL), ASSAY_TRIAL_FILE_MAGIC,
                    ASSAY_TRIAL_FILE_MAGIC_SIZE)
                == 0;
}

AssayView *
assay_trial_file_read (GBytes *bytes, const AssayLoadOptions *options, GCancellable *cancellable,
                       GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  gboolean has_header = size >= HEADER_SIZE && assay_trial_file_recognise (bytes);
  gsize start = has_header ? HEADER_SIZE : 0;
  g_autoptr (AssayUnpacker) in =
      assay_unpacker_new (data + start, size - start, options, cancellable);
  guint32 version = 0;

  if (has_header)
    memcpy (&version, data + ASSAY_TRIAL_FILE_MAGIC_SIZE, sizeof version);
  if (GUINT32_FROM_LE (version) > ASSAY_TRIAL_FILE_VERSION)
    {
      assay_fail (error, ASSAY_ERROR_DAMAGED,
                  _ ("It was saved by a newer Assay, in version %d of the format"),
                  (int) GUINT32_FROM_LE (version));
      return NULL;
    }
  assay_unpacker_require (in, version != 0);
  return read_view (in, GUINT32_FROM_LE (version), options, error);
}

AssayProfile *
assay_profile_unpack (GBytes *bytes, GError **error)
{
  const AssayLoadOptions options = { 0 };
  g_autoptr (AssayUnpacker) in =
      assay_unpacker_new (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &options, NULL);
  g_autoptr (AssayProfile) profile = read_profile (in, ASSAY_TRIAL_FILE_VERSION);

  return assay_unpacker_finish (in, error) ? g_steal_pointer (&profile) : NULL;
}
