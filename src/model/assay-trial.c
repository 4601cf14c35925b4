#include "assay-trial.h"

#include <math.h>

#include "assay-memory.h"
#include "assay-text.h"

/* A run of many files that are damaged alike would bury the user. */
#define MAX_WARNINGS 20
/* Each conversion can add to those that a file brings along. */
#define MAX_STORED_WARNINGS 99
#define WARNING_KEY_PREFIX "Assay warning "

struct _AssayTrial
{
  GObject parent_instance;

  GStringChunk *pool;
  const char *name, *path, *source, *format;
  GArray *metadata;
  GPtrArray *warnings;
  /* Those of damage come first. */
  guint n_damage_warnings, n_unlisted_warnings, n_sealed_warnings;

  AssayProfile *profile;
  GPtrArray *series;
  /* The time that they span together. */
  double series_from, series_to;
  GArray *functions;

  gboolean has_unlike_threads, has_no_peers, is_event_trace;
  double duration, stated_length;
  AssayTimeline *timeline;
  /* Made when it is first asked for. */
  AssayTrial *counter_trace;
};

G_DEFINE_FINAL_TYPE (AssayTrial, assay_trial, G_TYPE_OBJECT)

static void
assay_trial_finalize (GObject *object)
{
  AssayTrial *self = ASSAY_TRIAL (object);
  gboolean had_data = self->profile != NULL || self->series->len > 0;

  g_string_chunk_free (self->pool);
  g_array_unref (self->metadata);
  g_ptr_array_unref (self->warnings);
  g_clear_pointer (&self->profile, assay_profile_free);
  g_ptr_array_unref (self->series);
  g_array_unref (self->functions);
  g_clear_pointer (&self->timeline, assay_timeline_free);
  g_clear_object (&self->counter_trace);
  if (had_data)
    assay_memory_trim ();
  G_OBJECT_CLASS (assay_trial_parent_class)->finalize (object);
}

static void
assay_trial_class_init (AssayTrialClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_trial_finalize;
}

static void
assay_trial_init (AssayTrial *self)
{
  self->pool = g_string_chunk_new (4096);
  self->name = self->path = "";
  self->series_from = self->series_to = NAN;
  self->metadata = g_array_new (FALSE, FALSE, sizeof (AssayAttribute));
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->series = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref);
  self->functions = g_array_new (FALSE, FALSE, sizeof (AssayFunctionDefinition));
}

const char *
assay_trial_get_name (AssayTrial *self)
{
  return self->name;
}

char *
assay_trial_get_name_apart_from (AssayTrial *self, AssayTrial *other)
{
  const char *mine = self->path + strlen (self->path);
  const char *theirs = other->path + strlen (other->path);

  if (!g_str_equal (self->name, other->name) || g_str_equal (self->path, other->path))
    return g_strdup (self->name);
  while (mine > self->path && theirs > other->path && mine[-1] == theirs[-1])
    {
      mine--;
      theirs--;
    }
  if (mine > self->path)
    mine--;
  while (mine > self->path && mine[-1] != G_DIR_SEPARATOR)
    mine--;
  return g_filename_display_name (mine);
}

const char *
assay_trial_get_path (AssayTrial *self)
{
  return self->path;
}

const char *
assay_trial_get_source (AssayTrial *self)
{
  return self->source;
}

const char *
assay_trial_get_format (AssayTrial *self)
{
  return self->format;
}

const GArray *
assay_trial_get_metadata (AssayTrial *self)
{
  return self->metadata;
}

const char *
assay_trial_look_up (AssayTrial *self, const char *key)
{
  const char *value = assay_metadata_lookup (self->metadata, key);

  if (value == NULL && self->profile != NULL && self->profile->threads->len > 0)
    value = assay_metadata_lookup (assay_profile_thread (self->profile, 0)->metadata, key);
  return value;
}

const GPtrArray *
assay_trial_get_warnings (AssayTrial *self)
{
  return self->warnings;
}

const char *
assay_trial_get_damage (AssayTrial *self)
{
  return assay_metadata_lookup (self->metadata, ASSAY_DAMAGE_KEY);
}

const AssayProfile *
assay_trial_get_profile (AssayTrial *self)
{
  return self->profile;
}

const GPtrArray *
assay_trial_get_series (AssayTrial *self)
{
  return self->series;
}

gboolean
assay_trial_is_event_trace (AssayTrial *self)
{
  return self->is_event_trace;
}

double
assay_trial_get_events_duration (AssayTrial *self)
{
  return self->duration;
}

double
assay_trial_get_stated_length (AssayTrial *self)
{
  return self->stated_length;
}

gboolean
assay_trial_has_length (AssayTrial *self)
{
  return self->is_event_trace || self->stated_length > 0;
}

const AssayTimeline *
assay_trial_get_timeline (AssayTrial *self)
{
  return self->is_event_trace ? self->timeline : NULL;
}

const AssayTimeline *
assay_trial_get_samples (AssayTrial *self)
{
  return self->timeline;
}

const GArray *
assay_trial_get_functions (AssayTrial *self)
{
  return self->functions;
}

void
assay_trial_get_time_extent (AssayTrial *self, double *from, double *to)
{
  gboolean has_series_only = self->series->len > 0 && !self->is_event_trace;

  *from = has_series_only ? self->series_from : fmin (self->series_from, 0);
  *to = has_series_only ? self->series_to : fmax (self->series_to, self->duration);
}

static gboolean
is_call_graph (AssayTrial *self)
{
  return self->profile != NULL && self->profile->is_call_graph;
}

gboolean
assay_trial_is_sampled (AssayTrial *self)
{
  return self->timeline != NULL && self->timeline->is_sampled && !is_call_graph (self);
}

gboolean
assay_trial_is_untimed (AssayTrial *self)
{
  return assay_trial_is_sampled (self) && self->timeline->lacks_times;
}

gboolean
assay_trial_is_trace_of_calls (AssayTrial *self)
{
  return self->is_event_trace && !assay_trial_is_sampled (self);
}

gboolean
assay_trial_is_summed (AssayTrial *self)
{
  return self->has_no_peers || is_call_graph (self)
         || (assay_trial_is_sampled (self) && !self->timeline->has_ranks);
}

gboolean
assay_trial_has_unlike_threads (AssayTrial *self)
{
  return self->has_unlike_threads;
}

gboolean
assay_trial_has_cpu_samples (AssayTrial *self)
{
  return assay_trial_is_sampled (self)
         && assay_metadata_lookup (self->metadata, ASSAY_CLOCK_KEY) == NULL;
}

static AssayTrial *
copy_without_profile (AssayTrial *self)
{
  AssayTrial *copy = assay_trial_new (self->format);

  assay_trial_set_origin (copy, self->path, self->name);
  assay_trial_set_source (copy, self->source);
  for (guint i = 0; i < self->metadata->len; i++)
    assay_trial_add_metadata (copy, g_array_index (self->metadata, AssayAttribute, i).key,
                              g_array_index (self->metadata, AssayAttribute, i).value);
  for (guint i = 0; i < self->warnings->len; i++)
    g_ptr_array_add (copy->warnings, g_strdup (self->warnings->pdata[i]));
  copy->n_sealed_warnings = self->n_sealed_warnings;
  for (guint i = 0; i < self->series->len; i++)
    assay_trial_take_series (copy, assay_series_ref (self->series->pdata[i]));
  return copy;
}

AssayTrial *
assay_trial_get_counter_trace (AssayTrial *self)
{
  if (!assay_trial_is_sampled (self) || self->series->len == 0)
    return self;
  if (g_once_init_enter (&self->counter_trace))
    g_once_init_leave (&self->counter_trace, copy_without_profile (self));
  return self->counter_trace;
}

AssayTrial *
assay_trial_new (const char *format)
{
  AssayTrial *self = g_object_new (ASSAY_TYPE_TRIAL, NULL);

  self->format = g_string_chunk_insert (self->pool, format);
  return self;
}

void
assay_trial_set_origin (AssayTrial *self, const char *path, const char *name)
{
  self->path = self->source = g_string_chunk_insert (self->pool, path);
  self->name = g_string_chunk_insert (self->pool, name);
}

void
assay_trial_add_metadata (AssayTrial *self, const char *key, const char *value)
{
  assay_metadata_append (&self->metadata, self->pool, key, value);
}

static gboolean
has_warning (AssayTrial *self, const char *warning)
{
  return g_ptr_array_find_with_equal_func (self->warnings, warning, g_str_equal, NULL);
}

static void
add_warning (AssayTrial *self, const char *warning, gboolean is_of_damage)
{
  g_autofree char *valid = g_utf8_make_valid (warning, -1);

  if (is_of_damage && assay_trial_get_damage (self) == NULL)
    assay_trial_add_metadata (self, ASSAY_DAMAGE_KEY, valid);
  if (has_warning (self, valid))
    return;
  g_ptr_array_insert (self->warnings, is_of_damage ? (int) self->n_damage_warnings++ : -1,
                      g_steal_pointer (&valid));
  if (self->warnings->len > MAX_WARNINGS)
    {
      g_ptr_array_remove_index (self->warnings, self->warnings->len - 1);
      self->n_damage_warnings = MIN (self->n_damage_warnings, self->warnings->len);
      self->n_unlisted_warnings++;
    }
}

void
assay_trial_warn (AssayTrial *self, const char *format, ...)
{
  g_autofree char *warning = NULL;
  va_list arguments;

  va_start (arguments, format);
  warning = assay_text_vformat (format, arguments);
  va_end (arguments);
  add_warning (self, warning, FALSE);
}

void
assay_trial_warn_of_damage (AssayTrial *self, const char *format, ...)
{
  g_autofree char *warning = NULL;
  va_list arguments;

  va_start (arguments, format);
  warning = assay_text_vformat (format, arguments);
  va_end (arguments);
  add_warning (self, warning, TRUE);
}

GVariant *
assay_trial_pack_warnings (AssayTrial *self)
{
  return g_variant_new (
      "(@asuu)", g_variant_new_strv ((const char **) self->warnings->pdata, self->warnings->len),
      self->n_damage_warnings, self->n_unlisted_warnings);
}

void
assay_trial_add_packed_warnings (AssayTrial *self, GVariant *packed)
{
  g_autofree const char **warnings = NULL;
  guint n_of_damage, n_unlisted;

  g_variant_get (packed, "(^a&suu)", &warnings, &n_of_damage, &n_unlisted);
  for (guint i = 0; warnings[i] != NULL; i++)
    add_warning (self, warnings[i], i < n_of_damage);
  self->n_unlisted_warnings += n_unlisted;
}

void
assay_trial_add_warnings_of (AssayTrial *self, AssayTrial *part)
{
  g_autoptr (GVariant) packed = g_variant_ref_sink (assay_trial_pack_warnings (part));

  assay_trial_add_packed_warnings (self, packed);
}

guint
assay_trial_count_lasting_warnings (AssayTrial *self)
{
  return self->n_sealed_warnings;
}

GArray *
assay_trial_make_warning_metadata (AssayTrial *self, GStringChunk *pool)
{
  GArray *metadata = g_array_new (FALSE, FALSE, sizeof (AssayAttribute));

  for (guint i = 0; i < MIN (self->n_sealed_warnings, MAX_STORED_WARNINGS); i++)
    {
      g_autofree char *key = g_strdup_printf (WARNING_KEY_PREFIX "%02u", i + 1);

      assay_metadata_append (&metadata, pool, key, self->warnings->pdata[i]);
    }
  return metadata;
}

void
assay_trial_take_warning (AssayTrial *self, char *warning)
{
  g_ptr_array_add (self->warnings, warning);
}

void
assay_trial_take_profile (AssayTrial *self, AssayProfile *profile)
{
  g_assert (self->profile == NULL);
  self->profile = profile;
}

void
assay_trial_take_series (AssayTrial *self, AssaySeries *series)
{
  const AssayTimeAxis *axis = assay_series_get_axis (series);

  self->series_from = fmin (self->series_from, assay_time_axis_edge (axis, 0));
  self->series_to = fmax (self->series_to, assay_time_axis_edge (axis, axis->n_samples));
  g_ptr_array_add (self->series, series);
}

static const char *
intern (AssayTrial *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->pool, text) : NULL;
}

void
assay_trial_set_source (AssayTrial *self, const char *path)
{
  self->source = intern (self, path);
}

void
assay_trial_add_function (AssayTrial *self, const AssayFunctionDefinition *function)
{
  AssayFunctionDefinition kept = { intern (self, function->name), intern (self, function->group),
                                   intern (self, function->file), function->group_id,
                                   function->stated };

  g_array_append_val (self->functions, kept);
}

void
assay_trial_take_events (AssayTrial *self, double duration, AssayTimeline *timeline)
{
  g_assert (!self->is_event_trace);
  self->is_event_trace = TRUE;
  self->duration = duration;
  self->timeline = timeline;
}

void
assay_trial_take_samples (AssayTrial *self, AssayTimeline *samples)
{
  g_assert (self->timeline == NULL && samples->lacks_times);
  self->timeline = samples;
}

/* They go before the reader's own, of which those that repeat them are dropped. */
static void
restore_warnings (AssayTrial *self)
{
  g_autoptr (GArray) metadata = g_steal_pointer (&self->metadata);
  g_autoptr (GPtrArray) own = g_steal_pointer (&self->warnings);

  self->metadata = g_array_new (FALSE, FALSE, sizeof (AssayAttribute));
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (metadata, AssayAttribute, i);

      if (!g_str_has_prefix (attribute->key, WARNING_KEY_PREFIX))
        g_array_append_vals (self->metadata, attribute, 1);
      else if (self->warnings->len < MAX_STORED_WARNINGS && !has_warning (self, attribute->value))
        g_ptr_array_add (self->warnings, g_strdup (attribute->value));
    }
  for (guint i = 0, n_stored = self->warnings->len; i < own->len; i++)
    if (n_stored == 0 || !has_warning (self, own->pdata[i]))
      g_ptr_array_add (self->warnings, g_steal_pointer (&own->pdata[i]));
}

void
assay_trial_seal (AssayTrial *self)
{
  guint more = self->n_unlisted_warnings;
  const char *stacks;

  assay_metadata_settle (self->metadata);
  self->has_unlike_threads = assay_metadata_lookup (self->metadata, ASSAY_PEERS_KEY) != NULL;
  self->has_no_peers =
      g_strcmp0 (assay_metadata_lookup (self->metadata, ASSAY_PEERS_KEY), ASSAY_PEERS_NONE) == 0
      || g_strcmp0 (assay_metadata_lookup (self->metadata, ASSAY_SAMPLED_THREADS_KEY),
                    ASSAY_SAMPLED_THREADS_SUMMED)
             == 0;
  if (!self->is_event_trace)
    self->stated_length =
        assay_metadata_parse_time (assay_metadata_lookup (self->metadata, ASSAY_LENGTH_KEY));
  stacks = assay_metadata_lookup (self->metadata, ASSAY_STACKS_KEY);
  if (self->profile != NULL && stacks != NULL)
    {
      self->profile->is_from_stacks = TRUE;
      self->profile->has_all_paths = g_str_equal (stacks, ASSAY_STACKS_WHOLE);
      self->profile->has_unknown_nesting = g_str_equal (stacks, ASSAY_STACKS_UNKNOWN);
      self->profile->is_call_graph =
          g_str_equal (stacks, ASSAY_STACKS_GRAPH) && !self->is_event_trace;
    }
  if (more > 0)
    g_ptr_array_add (self->warnings,
                     assay_text_format (assay_ngettext ("%'u more warning is not listed",
                                                        "%'u more warnings are not listed", more),
                                        more));
  restore_warnings (self);
  self->n_sealed_warnings = self->warnings->len;
}

/* No lock is held meanwhile, or the main loop could wait for the work on another trace. Of two
 * threads that make it at once, the first wins. */
gpointer
assay_trial_keep (AssayTrial *trial, const char *key, gpointer (*make) (AssayTrial *),
                  GDestroyNotify free_kept)
{
  gpointer made = g_object_get_data (G_OBJECT (trial), key) == NULL ? make (trial) : NULL;

  if (made != NULL && !g_object_replace_data (G_OBJECT (trial), key, NULL, made, free_kept, NULL))
    free_kept (made);
  return g_object_get_data (G_OBJECT (trial), key);
}
