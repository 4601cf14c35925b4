#include "assay-papi-regions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-call-stacks.h"
#include "assay-catalogue.h"
#include "assay-counter.h"
#include "assay-input.h"
#include "assay-words.h"

#define WALL_TIME_KEY "real_time_nsec"
/* PAPI calls these "cycles", but they are a timer's: they go on during sleep, at a rate of their
 * own. */
#define TICKS_METRIC "ELAPSED_TICKS"
#define CALLS_COLUMN 0

static const char *const not_events[] = { "name", "parent_region_id", "region_count", NULL };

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

  /* Of the file in hand. */
  const char *label;
  JsonObject *definitions;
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
read_number (AssayPapiRegions *self, JsonNode *node, const char *region, const char *key)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = assay_json_as_text (node, buffer), *at = text;
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;
  double number;

  if (assay_read_numbers (&at, &number, 1) && *assay_skip_space (at) == '\0' && isfinite (number))
    return number;
  cause = assay_describe_bad_number (text);
  warn (self, region, message = g_strdup_printf (_ ("%s is left out, as %s"), key, cause));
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
add_reading (AssayPapiRegions *self, const char *region, const char *key, const char *moment,
             JsonNode *node, GError **error)
{
  AssayCatalogue *readings = &get_last_thread (self)->readings;
  const char *metric = name_metric (key);
  double value = read_number (self, node, region, key) / get_divisor (metric);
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

/* Takes an event's reads, and leaves in @node its value at the region's end. */
static gboolean
add_reads (AssayPapiRegions *self, const char *region, const char *key, JsonNode **node,
           GError **error)
{
  JsonObject *reads = assay_json_as_object (*node);
  g_autoptr (GList) moments = reads != NULL ? json_object_get_members (reads) : NULL;

  for (const GList *moment = moments; moment != NULL; moment = moment->next)
    if (g_str_equal (moment->data, "region_value") || g_str_equal (moment->data, "total"))
      *node = assay_json_get (reads, moment->data);
    else if (!add_reading (self, region, key, moment->data, assay_json_get (reads, moment->data),
                           error))
      return FALSE;
  return TRUE;
}

static gboolean
add_value (AssayPapiRegions *self, const char *region, guint32 stack, const char *key,
           JsonNode *node, GError **error)
{
  JsonObject *definition = assay_json_as_object (assay_json_get (self->definitions, key));
  guint32 parent = g_array_index (self->calls.stacks, AssayStack, stack).parent;
  double value;
  int metric;

  if (!add_reads (self, region, key, &node, error))
    return FALSE;
  if (g_str_equal (assay_json_get_text (definition, "type"), "instant"))
    return add_reading (self, region, key, NULL, node, error);
  metric = assay_profile_builder_add_metric (self->calls.builder, name_metric (key), error);
  value = read_number (self, node, region, key);
  return metric >= 0 && add_amount (self, (Amount){ stack, 1 + metric, value }, error)
         && add_amount (self, (Amount){ parent, 1 + metric, -value }, error);
}

/* Returns its stack, or ASSAY_NO_INDEX. */
static guint32
add_region (AssayPapiRegions *self, const char *name, guint32 parent, JsonObject *values,
            GError **error)
{
  guint32 function = GPOINTER_TO_UINT (g_hash_table_lookup (self->functions, name)), stack;
  JsonNode *count = assay_json_get (values, "region_count");
  g_autoptr (GList) keys = values != NULL ? json_object_get_members (values) : NULL;

  if (function == 0)
    {
      function = 1 + assay_call_stacks_define (&self->calls, &(AssayFunctionDefinition){ name });
      g_hash_table_insert (self->functions, g_strdup (name), GUINT_TO_POINTER (function));
    }
  if (values == NULL)
    warn (self, name, _ ("it has no values"));
  stack = assay_call_stacks_find (&self->calls, parent, function - 1, error);
  /* The wall time is to be the first metric, wherever the file has it. */
  if (stack == ASSAY_NO_INDEX
      || (assay_json_get (values, WALL_TIME_KEY) != NULL
          && assay_profile_builder_add_metric (self->calls.builder, ASSAY_COUNTER_TIME, error) < 0)
      || !add_amount (
          self,
          (Amount){ stack, CALLS_COLUMN,
                    count != NULL ? fmax (read_number (self, count, name, "region_count"), 1) : 1 },
          error))
    return ASSAY_NO_INDEX;
  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_strv_contains (not_events, key->data)
        && !add_value (self, name, stack, key->data, assay_json_get (values, key->data), error))
      return ASSAY_NO_INDEX;
  return stack;
}

/* Layout 6: a list of {name: values}, with the calls added up and nothing said of nesting. */
static gboolean
add_summed_regions (AssayPapiRegions *self, JsonArray *regions, GError **error)
{
  for (guint i = 0; i < json_array_get_length (regions); i++)
    {
      JsonObject *entry = assay_json_as_object (json_array_get_element (regions, i));
      g_autoptr (GList) names = entry != NULL ? json_object_get_members (entry) : NULL;

      for (const GList *name = names; name != NULL; name = name->next)
        if (add_region (self, name->data, 0,
                        assay_json_as_object (assay_json_get (entry, name->data)), error)
            == ASSAY_NO_INDEX)
          return FALSE;
    }
  return TRUE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  gint64 left = g_ascii_strtoll (a, NULL, 10), right = g_ascii_strtoll (b, NULL, 10);

  return (left > right) - (left < right);
}

/* A tool that sorts keys puts "10" before "2". */
static GList *
list_ids (JsonObject *object)
{
  return g_list_sort (json_object_get_members (object), compare_ids);
}

/* Layout 7: an entry for each call, numbered as they began. */
static gboolean
add_calls (AssayPapiRegions *self, JsonObject *regions, GError **error)
{
  g_autoptr (GList) ids = list_ids (regions);
  g_autoptr (GHashTable) stacks = g_hash_table_new (g_str_hash, g_str_equal);

  for (const GList *id = ids; id != NULL; id = id->next)
    {
      JsonObject *values = assay_json_as_object (assay_json_get (regions, id->data));
      const char *name = assay_json_get_text (values, "name");
      const char *parent_id = assay_json_get_text (values, "parent_region_id");
      guint32 parent = GPOINTER_TO_UINT (g_hash_table_lookup (stacks, parent_id)), stack;

      if (parent == 0 && !g_str_equal (parent_id, "-1"))
        warn (self, name,
              _ ("its parent is not among the regions before it, so it is shown at the top"));
      stack = add_region (self, name, parent, values, error);
      if (stack == ASSAY_NO_INDEX)
        return FALSE;
      g_hash_table_insert (stacks, id->data, GUINT_TO_POINTER (stack));
    }
  return TRUE;
}

/* Whether a number is anywhere in it, other than those that tell regions apart. */
static gboolean
has_count (JsonNode *node)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  JsonObject *object = assay_json_as_object (node);
  g_autoptr (GList) keys = object != NULL ? json_object_get_members (object) : NULL;

  for (guint i = 0;
       JSON_NODE_HOLDS_ARRAY (node) && i < json_array_get_length (json_node_get_array (node)); i++)
    if (has_count (json_array_get_element (json_node_get_array (node), i)))
      return TRUE;
  for (const GList *key = keys; key != NULL; key = key->next)
    if ((!g_strv_contains (not_events, key->data)
         || JSON_NODE_HOLDS_OBJECT (assay_json_get (object, key->data)))
        && has_count (assay_json_get (object, key->data)))
      return TRUE;
  return g_ascii_isdigit (*assay_json_as_text (node, buffer));
}

static gboolean
add_thread (AssayPapiRegions *self, AssayThreadId id, JsonNode *node, GError **error)
{
  JsonNode *regions = assay_json_get (assay_json_as_object (node), "regions");
  const char *system_id = assay_json_get_text (assay_json_as_object (node), "id");
  AssayThread *thread;

  if (regions == NULL || !(JSON_NODE_HOLDS_ARRAY (regions) || JSON_NODE_HOLDS_OBJECT (regions))
      || !has_count (regions))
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
  if (*system_id != '\0')
    assay_profile_builder_add_thread_metadata (self->calls.builder, thread, "tid", system_id);
  g_array_append_vals (self->threads,
                       &(Thread){ ASSAY_CATALOGUE_OF (Amount), ASSAY_CATALOGUE_OF (AssayUserCell) },
                       1);
  return JSON_NODE_HOLDS_ARRAY (regions)
             ? add_summed_regions (self, json_node_get_array (regions), error)
             : add_calls (self, json_node_get_object (regions), error);
}

gboolean
assay_papi_regions_add_process (AssayPapiRegions *self, JsonObject *root, gint32 rank,
                                const char *label, GError **error)
{
  JsonNode *threads = assay_json_get (root, "threads");
  JsonObject *by_id = assay_json_as_object (threads);
  g_autoptr (GList) nodes = by_id != NULL ? list_ids (by_id) : NULL;
  AssayThreadId id = { .node = rank };

  self->label = label;
  self->definitions = assay_json_as_object (assay_json_get (root, "event_definitions"));
  self->has_warned = FALSE;
  for (GList *node = nodes; node != NULL; node = node->next)
    node->data = assay_json_get (by_id, node->data);
  if (threads != NULL && JSON_NODE_HOLDS_ARRAY (threads))
    nodes = json_array_get_elements (json_node_get_array (threads));
  if (nodes == NULL)
    assay_trial_warn_of_damage (self->trial, _ ("%s has no threads"), label);
  for (const GList *node = nodes; node != NULL; node = node->next, id.thread++)
    if (!add_thread (self, id, node->data, error))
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
      guint32 event = g_array_index (self->calls.stacks, AssayStack, amount->stack).event;

      assay_tally_row (&writer->tally, amount->stack)[amount->column] =
          amount->own / get_divisor (metric);
      if (amount->column == CALLS_COLUMN)
        g_array_append_vals (visited, &amount->stack, 1);
      else if (amount->own < 0 && !self->has_warned)
        assay_trial_warn (self->trial,
                          _ ("The exclusive %s of “%s” is negative: its regions overlap, or the "
                             "counts are estimates"),
                          metric, assay_profile_event (profile, event)->name);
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
  self->has_warned = FALSE;
  for (guint i = 0; i < self->threads->len; i++)
    if (!store_thread (self, &writer, i, error))
      return FALSE;
  assay_trial_take_profile (self->trial, assay_profile_builder_finish (self->calls.builder));
  return TRUE;
}
