#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-limits.h"
#include "assay-pprof-stacks.h"

#define SAMPLES_A_POLL 4096
#define MAX_COMMENTS 100

typedef struct
{
  AssayLoad *load;
  AssayPprofIndex index;
  AssayStackProfile *profile;
  AssayPprofStacks *stacks;
  guint n_types;
  /* By sample type. */
  guint metrics[ASSAY_MAX_SAMPLED_METRICS];
  /* Dividing by 1,000 is exact where multiplying by its inverse is not. */
  double divisors[ASSAY_MAX_SAMPLED_METRICS];
  /* By the id or name that labels give; from 1. */
  GHashTable *threads;
  /* For samples without such a label; from 1. */
  guint32 plain_thread;
} Reader;

static void
clear_reader (Reader *self)
{
  g_clear_pointer (&self->stacks, assay_pprof_stacks_free);
  assay_pprof_index_clear (&self->index);
  assay_stack_profile_free (self->profile);
  g_hash_table_unref (self->threads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

typedef struct
{
  char *name;
  AssayUnit unit;
  double factor;
} Type;

static void
clear_type (Type *type)
{
  g_free (type->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Type, clear_type)

static Type
read_type (Reader *self, guint field, guint nth)
{
  guint64 numbers[TYPE_END] = { 0 };
  g_autofree char *unit = NULL;
  Type type;

  assay_protobuf_read_numbers (assay_pprof_index_get (&self->index, field, nth), numbers, TYPE_END);
  type.name = assay_pprof_index_copy_string (&self->index, numbers[TYPE_NAME]);
  if (type.name == NULL)
    type.name = g_strdup ("count");
  unit = assay_pprof_index_copy_string (&self->index, numbers[TYPE_UNIT]);
  type.factor = assay_unit_read (unit != NULL ? unit : "", &type.unit);
  return type;
}

static guint
find_default_type (Reader *self)
{
  guint clock = G_MAXUINT;

  for (guint i = 0; i < self->n_types; i++)
    {
      g_auto (Type) type = read_type (self, PROFILE_SAMPLE_TYPE, i);

      if (assay_pprof_index_string_is (&self->index, self->index.numbers[PROFILE_DEFAULT_TYPE],
                                       type.name))
        return i;
      if (type.unit == ASSAY_UNIT_MICROSECONDS
          && g_regex_match_simple ("^(cpu|wall)([-_]time)?$", type.name, 0, 0))
        clock = MIN (clock, i);
    }
  return MIN (clock, self->n_types - 1);
}

/* The period is what a sample stands for. That of a heap profile is only the mean of that. */
static void
state_grain (Reader *self, guint metric, const Type *type)
{
  g_auto (Type) of_period = { 0 };
  gint64 period = (gint64) self->index.numbers[PROFILE_PERIOD];

  if (self->index.messages[PROFILE_PERIOD_TYPE]->len == 0 || period <= 0)
    return;
  of_period = read_type (self, PROFILE_PERIOD_TYPE, 0);
  if (g_str_equal (type->name, "samples") && type->unit == ASSAY_UNIT_COUNT)
    assay_stack_profile_state_grain (self->profile, metric, 1);
  else if (type->unit == of_period.unit
           && (type->unit != ASSAY_UNIT_COUNT || g_str_equal (type->name, of_period.name)))
    assay_stack_profile_state_grain (self->profile, metric, (double) period * of_period.factor);
}

static gboolean
add_metrics (Reader *self, GError **error)
{
  guint first = find_default_type (self);

  for (guint metric = 0; metric < self->n_types; metric++)
    {
      guint nth = metric == 0 ? first : metric - (metric <= first);
      g_auto (Type) type = read_type (self, PROFILE_SAMPLE_TYPE, nth);

      if (assay_stack_profile_add_metric (self->profile, type.name, type.unit, error) < 0)
        return FALSE;
      if (metric == 0 && type.unit == ASSAY_UNIT_MICROSECONDS && !g_str_equal (type.name, "cpu"))
        assay_trial_add_metadata (self->load->trial, ASSAY_CLOCK_KEY, type.name);
      self->metrics[nth] = metric;
      self->divisors[nth] = type.factor < 1 ? round (1 / type.factor) : 1 / type.factor;
      state_grain (self, metric, &type);
    }
  return TRUE;
}

static void
add_metadata (Reader *self)
{
  const GArray *comments = self->index.messages[PROFILE_COMMENT];
  gint64 start = (gint64) self->index.numbers[PROFILE_START];
  gint64 duration = (gint64) self->index.numbers[PROFILE_DURATION];
  g_autoptr (GDateTime) started = g_date_time_new_from_unix_utc (start / 1000000000);
  g_autofree char *date = start > 0 ? g_date_time_format_iso8601 (started) : NULL;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  guint64 nth;

  if (date != NULL)
    assay_trial_add_metadata (self->load->trial, "Started", date);
  if (duration > 0)
    assay_trial_add_metadata (
        self->load->trial, "Duration in seconds",
        g_ascii_formatd (seconds, sizeof seconds, "%g", (double) duration / 1e9));
  for (guint i = 0, n = 0; i < comments->len; i++)
    for (AssayBytes list = g_array_index (comments, AssayBytes, i);
         n < MAX_COMMENTS && assay_protobuf_read_number (&list, &nth);)
      {
        g_autofree char *key = g_strdup_printf ("Comment %u", ++n);
        g_autofree char *text = assay_pprof_index_copy_string (&self->index, nth);

        if (text != NULL)
          assay_trial_add_metadata (self->load->trial, key, text);
      }
}

typedef struct
{
  char *id, *name;
} Labels;

static void
clear_labels (Labels *labels)
{
  g_free (labels->id);
  g_free (labels->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Labels, clear_labels)

static void
read_label (Reader *self, AssayBytes message, Labels *labels)
{
  static const char *const keys[] = { "thread_id", "thread id", "thread", "thread_name",
                                      "thread name" };
  guint64 label[LABEL_END] = { 0 };

  assay_protobuf_read_numbers (message, label, LABEL_END);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      char **text = i < 2 ? &labels->id : &labels->name;

      if (*text == NULL && assay_pprof_index_string_is (&self->index, label[LABEL_KEY], keys[i]))
        *text = label[LABEL_TEXT] != 0
                    ? assay_pprof_index_copy_string (&self->index, label[LABEL_TEXT])
                    : g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) label[LABEL_NUMBER]);
    }
}

static guint32
find_thread (Reader *self, const Labels *labels, GError **error)
{
  const char *key = labels->id != NULL ? labels->id : labels->name;
  AssayThreadId id = { .thread =
                           (gint32) g_hash_table_size (self->threads) + (self->plain_thread > 0) };
  guint32 thread = (key != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->threads, key))
                                : self->plain_thread)
                   - 1;

  if (thread != ASSAY_NO_INDEX)
    return thread;
  thread = assay_stack_profile_add_thread (self->profile, id, labels->name, error);
  if (thread != ASSAY_NO_INDEX && labels->id != NULL)
    assay_stack_profile_describe_thread (self->profile, thread, "tid", labels->id);
  if (key != NULL)
    g_hash_table_insert (self->threads, g_strdup (key), GUINT_TO_POINTER (thread + 1));
  else
    self->plain_thread = thread + 1;
  return thread;
}

static gboolean
read_sample (Reader *self, AssayBytes message, double *values, GError **error)
{
  g_auto (Labels) labels = { 0 };
  gsize n_values = 0, n_frames;
  const guint32 *frames;
  AssayField field;
  guint64 value;
  guint32 thread;

  while (assay_protobuf_read_field (&message, &field))
    {
      if (field.number == SAMPLE_LOCATION
          && !assay_pprof_stacks_add_callers (self->stacks, field.bytes, error))
        return FALSE;
      if (field.number == SAMPLE_LABEL)
        read_label (self, field.bytes, &labels);
      for (; field.number == SAMPLE_VALUE && assay_protobuf_read_number (&field.bytes, &value);
           n_values++)
        if (n_values < self->n_types)
          values[self->metrics[n_values]] = (double) (gint64) value / self->divisors[n_values];
    }
  if (message.at < message.end || n_values != self->n_types)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("The file is damaged: a sample does not have one value for each metric"));
  frames = assay_pprof_stacks_take (self->stacks, &n_frames);
  thread = find_thread (self, &labels, error);
  return thread != ASSAY_NO_INDEX
         && assay_stack_profile_add_listed_stack (self->profile, thread, frames, n_frames, values,
                                                  error);
}

static gboolean
read_samples (Reader *self, GError **error)
{
  double values[ASSAY_MAX_SAMPLED_METRICS];
  AssayBytes rest = self->index.content;
  AssayField field;

  self->stacks = assay_pprof_stacks_new (&self->index, self->profile);
  for (gsize n = 0; assay_protobuf_read_field (&rest, &field); n++)
    if ((field.number == PROFILE_SAMPLE && !read_sample (self, field.bytes, values, error))
        || (n % SAMPLES_A_POLL == 0
            && (g_cancellable_set_error_if_cancelled (self->load->cancellable, error)
                || !assay_check_room (ASSAY_ROOM_FOR_A_BLOCK, error))))
      return FALSE;
  return TRUE;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (Reader) reader = { load, .profile = assay_stack_profile_new (load),
                             .threads =
                                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  if (!assay_pprof_index_read (&reader.index, input, error))
    return FALSE;
  reader.n_types = reader.index.messages[PROFILE_SAMPLE_TYPE]->len;
  if (reader.n_types == 0 && !reader.index.is_cut)
    return assay_decline_file (error);
  if (!assay_check_count (reader.n_types, ASSAY_MAX_SAMPLED_METRICS, _ ("metrics"), error)
      || !add_metrics (&reader, error))
    return FALSE;
  if (reader.n_types == 0 || reader.index.lacks_parts)
    return assay_fail (
        error, ASSAY_ERROR_DAMAGED,
        _ ("The file is cut off before its names, without which its samples say nothing"));
  add_metadata (&reader);
  if (!read_samples (&reader, error))
    return FALSE;
  if (reader.index.is_cut)
    assay_trial_warn_of_damage (load->trial,
                                _ ("The file is cut off. The stacks before the cut were read"));
  if (reader.index.lacks_parts)
    assay_trial_warn_of_damage (load->trial, _ ("The file lacks the names of some functions, which "
                                                "are shown as unknown or by their modules"));
  return assay_stack_profile_finish (reader.profile, error);
}

const AssayFormat assay_pprof_format = {
  .id = "pprof",
  .title = N_ ("pprof profile"),
  .recognises_file = assay_pprof_recognises,
  .read_file = read_file,
};
