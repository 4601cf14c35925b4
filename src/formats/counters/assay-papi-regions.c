#include "assay-papi-regions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-call-stacks.h"
#include "assay-catalogue.h"
#include "assay-counter.h"
#include "assay-input.h"
#include "assay-number-reader.h"

#define WALL_TIME_KEY "real_time_nsec"
/* PAPI calls these "cycles", but they are a timer's: they go on during sleep, at a rate of their
 * own. */
#define TICKS_METRIC "ELAPSED_TICKS"
#define CALLS_COLUMN 0

/* What one thread counted in one stack and column of its tally, in the file's unit. */
typedef struct
{
  guint32 stack, column;
  double own;
} Amount;

typedef struct
{
  /* Of Amount and of AssayUserCell. */
  AssayCatalogue amounts, readings;
} Thread;

struct _AssayPapiRegions
{
  AssayTrial *trial;
  AssayCallStacks calls;
  /* From a region's name to its function plus 1. */
  GHashTable *functions;
  GArray *threads;
  gboolean lacks_nesting;

  /* Of the file in hand. */
  const char *label;
  const AssayPapiFile *file;
  gboolean has_warned;
};

static void
clear_thread (gpointer data)
{
  Thread *thread = data;

  assay_catalogue_clear (&thread->amounts);
  assay_catalogue_clear (&thread->readings);
}

AssayPapiRegions *
assay_papi_regions_new (AssayTrial *trial)
{
  AssayPapiRegions *self = g_new0 (AssayPapiRegions, 1);

  self->trial = trial;
  assay_call_stacks_init (&self->calls, trial);
  self->functions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->threads = g_array_new (FALSE, FALSE, sizeof (Thread));
  g_array_set_clear_func (self->threads, clear_thread);
  return self;
}

void
assay_papi_regions_free (AssayPapiRegions *self)
{
  assay_call_stacks_clear (&self->calls);
  g_hash_table_unref (self->functions);
  g_array_unref (self->threads);
  g_free (self);
}

/* Once for each file, since a fault tends to repeat in every call. */
static void
warn (AssayPapiRegions *self, const char *region, const char *cause)
{
  if (!self->has_warned)
    assay_trial_warn_of_damage (self->trial, _ ("%s, region “%s”: %s"), self->label, region, cause);
  self->has_warned = TRUE;
}

/* NaN, with a warning, for what is no number. */
static double
read_number (AssayPapiRegions *self, const char *text, const char *region, const char *key)
{
  const char *at = text;
  g_autoptr (GError) cause = NULL;
  g_autofree char *message = NULL;
  double number;

  if (assay_read_numbers (&at, &number, 1, NULL) && *assay_skip_space (at) == '\0'
      && isfinite (number))
    return number;
  assay_fail_at_number (text, &cause);
  warn (self, region, message = g_strdup_printf (_ ("%s is left out, as %s"), key, cause->message));
  return NAN;
}

static const char *
name_metric (const char *key)
{
  if (g_str_equal (key, WALL_TIME_KEY))
    return ASSAY_COUNTER_TIME;
  if (g_str_equal (key, "cycles"))
    return TICKS_METRIC;
  return assay_counter_is_kernel_clock (key) ? assay_counter_get_usual_name (key) : key;
}

/* How many of the file's units make one of Assay's. */
static double
get_divisor (const char *metric)
{
  return g_str_equal (metric, ASSAY_COUNTER_TIME) || assay_counter_is_kernel_clock (metric) ? 1000
                                                                                            : 1;
}

static Thread *
get_last_thread (const AssayPapiRegions *self)
{
  return &g_array_index (self->threads, Thread, self->threads->len - 1);
}

static gboolean
add_amount (AssayPapiRegions *self, Amount amount, GError **error)
{
  AssayCatalogue *amounts = &get_last_thread (self)->amounts;
  guint64 id = assay_id_pair (amount.stack, amount.column);
  Amount *sum = assay_catalogue_find (amounts, id);

  if (amount.stack == 0 || isnan (amount.own))
    return TRUE;
  if (sum == NULL)
    return assay_catalogue_add (amounts, id, &amount, error);
  sum->own += amount.own;
  return TRUE;
}

/* A value that must not be added to others becomes one of a user event's. */
static gboolean
add_reading (AssayPapiRegions *self, const char *region, const AssayPapiValue *reading,
             GError **error)
{
  const char *key = reading->key, *moment = reading->moment;
  AssayCatalogue *readings = &get_last_thread (self)->readings;
  const char *metric = name_metric (key);
  double value = read_number (self, reading->text, region, key) / get_divisor (metric);
  g_autofree char *name = moment != NULL ? g_strdup_printf ("%s at %s : %s", metric, moment, region)
                                         : g_strdup_printf ("%s : %s", metric, region);
  AssayUserCell *cell;
  int event;

  if (isnan (value))
    return TRUE;
  event = assay_profile_builder_add_user_event (self->calls.builder, name, error);
  if (event < 0)
    return FALSE;
  cell = assay_catalogue_find (readings, event);
  if (cell == NULL)
    return assay_catalogue_add (
        readings, event, &(AssayUserCell){ event, 1, value, value, value, value * value }, error);
  cell->count++;
  cell->mean += (value - cell->mean) / cell->count;
  cell->min = fmin (cell->min, value);
  cell->max = fmax (cell->max, value);
  cell->sum_of_squares += value * value;
  return TRUE;
}

static gboolean
add_value (AssayPapiRegions *self, const char *region, guint32 stack, const AssayPapiValue *value,
           GError **error)
{
  guint32 parent =
      assay_profile_stack (assay_profile_builder_peek (self->calls.builder), stack)->parent;
  double number;
  int metric;

  if (value->moment != NULL || g_hash_table_contains (self->file->instant_events, value->key))
    return add_reading (self, region, value, error);
  metric = assay_profile_builder_add_metric (self->calls.builder, name_metric (value->key), error);
  number = read_number (self, value->text, region, value->key);
  return metric >= 0 && add_amount (self, (Amount){ stack, 1 + metric, number }, error)
         && add_amount (self, (Amount){ parent, 1 + metric, -number }, error);
}

/* Returns its stack, or ASSAY_NO_INDEX. */
static guint32
add_region (AssayPapiRegions *self, const AssayPapiRegion *region, guint32 parent, GError **error)
{
  const char *name = region->name;
  const AssayPapiValue *values = self->file->values + region->first_value;
  guint32 function = GPOINTER_TO_UINT (g_hash_table_lookup (self->functions, name)), stack;
  double n_calls = fmax (read_number (self, region->count, name, "region_count"), 1);
  /* From a key to its last value. An event named “cycles” takes the key of PAPI's timer. */
  g_autoptr (GHashTable) last = g_hash_table_new (g_str_hash, g_str_equal);

  if (function == 0)
    {
      function = 1 + assay_call_stacks_define (&self->calls, &(AssayFunctionDefinition){ name });
      g_hash_table_insert (self->functions, g_strdup (name), GUINT_TO_POINTER (function));
    }
  if (region->n_values == 0)
    warn (self, name, _ ("it has no values"));
  for (gsize i = 0; i < region->n_values; i++)
    g_hash_table_insert (last, (gpointer) values[i].key, (gpointer) &values[i]);
  stack = assay_call_stacks_find (&self->calls, parent, function - 1, error);
  /* The wall time is to be the first metric, wherever the file has it. */
  if (stack == ASSAY_NO_INDEX
      || (g_hash_table_contains (last, WALL_TIME_KEY)
          && assay_profile_builder_add_metric (self->calls.builder, ASSAY_COUNTER_TIME, error) < 0)
      || !add_amount (self, (Amount){ stack, CALLS_COLUMN, n_calls }, error))
    return ASSAY_NO_INDEX;
  for (gsize i = 0; i < region->n_values; i++)
    if ((values[i].moment != NULL || g_hash_table_lookup (last, values[i].key) == &values[i])
        && !add_value (self, name, stack, &values[i], error))
      return ASSAY_NO_INDEX;
  return stack;
}

static gboolean
add_regions (AssayPapiRegions *self, const AssayPapiRegion *regions, gsize n_regions,
             GError **error)
{
  AssayCatalogue stacks = ASSAY_CATALOGUE_OF (guint32);
  gboolean is_good = TRUE;

  for (gsize i = 0; is_good && i < n_regions; i++)
    {
      const guint32 *parent = assay_catalogue_find (&stacks, regions[i].parent_id);
      guint32 stack;

      if (parent == NULL && regions[i].parent_id != ASSAY_PAPI_NO_PARENT)
        warn (self, regions[i].name,
              _ ("its parent is not among the regions before it, so it is shown at the top"));
      stack = add_region (self, &regions[i], parent != NULL ? *parent : 0, error);
      is_good =
          stack != ASSAY_NO_INDEX && assay_catalogue_add (&stacks, regions[i].id, &stack, error);
    }
  assay_catalogue_clear (&stacks);
  return is_good;
}

static gboolean
add_thread (AssayPapiRegions *self, AssayThreadId id, const AssayPapiThread *found, GError **error)
{
  AssayThread *thread;

  if (!found->has_number)
    {
      assay_trial_warn_of_damage (self->trial,
                                  _ ("%s: thread %d has no measured regions and is left out"),
                                  self->label, id.thread);
      return TRUE;
    }
  thread = assay_profile_builder_add_thread (self->calls.builder, id, error);
  if (thread == NULL)
    return FALSE;
  assay_profile_builder_add_thread_metadata (self->calls.builder, thread, "File", self->label);
  if (*found->system_id != '\0')
    assay_profile_builder_add_thread_metadata (self->calls.builder, thread, "tid",
                                               found->system_id);
  g_array_append_vals (self->threads,
                       &(Thread){ ASSAY_CATALOGUE_OF (Amount), ASSAY_CATALOGUE_OF (AssayUserCell) },
                       1);
  return add_regions (self, self->file->regions + found->first_region, found->n_regions, error);
}

gboolean
assay_papi_regions_add_process (AssayPapiRegions *self, const AssayPapiFile *file, gint32 rank,
                                const char *label, GError **error)
{
  self->label = label;
  self->file = file;
  self->lacks_nesting |= file->lacks_nesting;
  self->has_warned = FALSE;
  if (file->n_threads == 0)
    assay_trial_warn_of_damage (self->trial, _ ("%s has no threads"), label);
  for (gsize i = 0; i < file->n_threads; i++)
    if (!add_thread (self, (AssayThreadId){ .node = rank, .thread = (gint32) i }, &file->threads[i],
                     error))
      return FALSE;
  return TRUE;
}

static gboolean
store_readings (AssayPapiRegions *self, guint index, GError **error)
{
  const AssayCatalogue *readings = &g_array_index (self->threads, Thread, index).readings;
  AssayProfileBuilder *builder = self->calls.builder;
  AssayThread *thread =
      &g_array_index (assay_profile_builder_peek (builder)->threads, AssayThread, index);

  if (readings->length == 0)
    return TRUE;
  assay_profile_builder_begin_cells (builder);
  if (!assay_profile_builder_copy_cells (builder, thread, error))
    return FALSE;
  for (gsize i = 0; i < readings->length; i++)
    {
      const AssayUserCell *reading = assay_catalogue_at (readings, i);
      AssayUserCell *cell = assay_profile_builder_user_cell (builder, reading->event, error);

      if (cell == NULL)
        return FALSE;
      *cell = *reading;
    }
  assay_profile_builder_end_cells (builder, thread);
  return TRUE;
}

static gboolean
store_thread (AssayPapiRegions *self, AssayTallyWriter *writer, guint index, GError **error)
{
  const AssayCatalogue *amounts = &g_array_index (self->threads, Thread, index).amounts;
  const AssayProfile *profile = assay_profile_builder_peek (self->calls.builder);
  /* A region's calls are counted before its children's. */
  g_autoptr (GArray) visited = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gsize i = 0; i < amounts->length; i++)
    {
      const Amount *amount = assay_catalogue_at (amounts, i);
      const char *metric = amount->column != CALLS_COLUMN
                               ? assay_profile_metric (profile, amount->column - 1)->name
                               : "";
      guint32 event = assay_profile_frame (profile, amount->stack)->function->event;

      assay_tally_row (&writer->tally, amount->stack)[amount->column] =
          amount->own / get_divisor (metric);
      if (amount->column == CALLS_COLUMN)
        g_array_append_vals (visited, &amount->stack, 1);
      else if (amount->own < 0 && !self->has_warned)
        assay_trial_warn (self->trial,
                          _ ("The exclusive %s of “%s” is negative: its regions overlap, or the "
                             "counts are estimates"),
                          metric, assay_profile_get_event_name (profile, event));
      self->has_warned |= amount->own < 0;
    }
  return assay_tally_writer_store (writer, index, (const guint32 *) visited->data, visited->len,
                                   error)
         && store_readings (self, index, error);
}

gboolean
assay_papi_regions_finish (AssayPapiRegions *self, GError **error)
{
  g_auto (AssayTallyWriter) writer = { 0 };

  if (assay_profile_builder_peek (self->calls.builder)->metrics->len == 0)
    return assay_fail_without_data (self->trial, _ ("The profile holds no measurements"), error);
  if (!assay_call_stacks_start_writing (&self->calls, &writer, error))
    return FALSE;
  if (self->lacks_nesting)
    assay_trial_add_metadata (self->trial, ASSAY_STACKS_KEY, ASSAY_STACKS_UNKNOWN);
  self->has_warned = FALSE;
  for (guint i = 0; i < self->threads->len; i++)
    if (!store_thread (self, &writer, i, error))
      return FALSE;
  assay_trial_take_profile (self->trial, assay_profile_builder_finish (self->calls.builder));
  return TRUE;
}
