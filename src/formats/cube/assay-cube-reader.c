/* Makes a profile of a Cube 4 archive's call tree and metrics. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-call-stacks.h"
#include "assay-counter.h"
#include "assay-cube-archive.h"
#include "assay-cube-values.h"
#include "assay-error.h"
#include "assay-format.h"
#include "assay-memory.h"

/* Every node is visited for every location, however few have values. */
#define MAX_NODES_TIMES_LOCATIONS (G_GUINT64_CONSTANT (1) << 32)
/* An exclusive value within this part of the inclusive one is what rounding left over. */
#define ROUNDING 1e-12

typedef struct
{
  AssayLoad *load;
  AssayCubeAnchor anchor;
  AssayCallStacks calls;
  /* AssayCubeValues, in the order of a tally's row: the visits, which may be NULL, then each
   * metric. */
  GPtrArray *columns;

  /* For each node. */
  guint32 *stacks;
  double *values, *of_children;
  guint64 n_invalid;
} Reader;

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  assay_call_stacks_clear (&self->calls);
  assay_cube_anchor_clear (&self->anchor);
  g_free (self->stacks);
  g_free (self->values);
  g_free (self->of_children);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
is_named (const AssayCubeValues *values, const char *name)
{
  return values != NULL && g_ascii_strcasecmp (values->metric->name, name) == 0;
}

static void
free_column (gpointer values)
{
  g_clear_pointer (&values, assay_cube_values_free);
}

static void
add_column (Reader *self, AssayCubeValues *values)
{
  if (is_named (values, "visits") && self->columns->pdata[0] == NULL)
    self->columns->pdata[0] = values;
  else
    g_ptr_array_insert (self->columns, is_named (values, "time") ? 1 : -1, values);
}

static GBytes *
find_member (GHashTable *members, const AssayCubeMetric *metric, const char *suffix)
{
  g_autofree char *name = g_strconcat (metric->id, suffix, NULL);

  return g_hash_table_lookup (members, name);
}

/* A metric without files is 0 throughout, and not worth listing. */
static gboolean
read_columns (Reader *self, GHashTable *members, GError **error)
{
  g_autofree guint32 *order = assay_cube_order_inclusively (&self->anchor.nodes, error);

  self->columns = g_ptr_array_new_with_free_func (free_column);
  g_ptr_array_add (self->columns, NULL);
  for (gsize i = 0; order != NULL && i < self->anchor.metrics.length; i++)
    {
      const AssayCubeMetric *metric = assay_catalogue_at (&self->anchor.metrics, i);
      GBytes *index = find_member (members, metric, ".index");
      GBytes *data = find_member (members, metric, ".data");
      g_autoptr (GError) fault = NULL;
      AssayCubeValues *values;

      if ((index == NULL && data == NULL) || assay_cube_metric_is_not_a_sum (metric))
        continue;
      values = assay_cube_values_new (&self->anchor, metric, order, index, data, &fault);
      if (values != NULL)
        {
          add_column (self, values);
        }
      else if (fault->code == ASSAY_ERROR_TOO_LARGE)
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return FALSE;
        }
      else
        {
          (fault->code == ASSAY_ERROR_DAMAGED ? assay_trial_warn_of_damage : assay_trial_warn) (
              self->load->trial, _ ("The metric “%s” is left out: %s"), metric->name,
              fault->message);
        }
    }
  return order != NULL;
}

static gboolean
add_metrics (Reader *self, GError **error)
{
  for (guint i = 1; i < self->columns->len; i++)
    {
      const AssayCubeValues *column = self->columns->pdata[i];
      AssayUnit unit;

      if (!assay_add_distinct_metric (
              self->calls.builder,
              is_named (column, "time") ? ASSAY_COUNTER_TIME : column->metric->name, error))
        return FALSE;
      assay_unit_read (column->metric->unit, &unit);
      if (*column->metric->unit != '\0')
        assay_profile_builder_state_unit (self->calls.builder, i - 1, unit);
    }
  return TRUE;
}

static AssayPurpose
read_role (const char *role)
{
  static const struct
  {
    const char *role;
    AssayPurpose purpose;
  } roles[] = {
    { "barrier", ASSAY_PURPOSE_BARRIER },   { "implicit barrier", ASSAY_PURPOSE_BARRIER },
    { "task wait", ASSAY_PURPOSE_BARRIER }, { "critical", ASSAY_PURPOSE_LOCK },
    { "ordered", ASSAY_PURPOSE_LOCK },      { "thread wait", ASSAY_PURPOSE_JOIN },
    { "file io", ASSAY_PURPOSE_IO },        { "file io metadata", ASSAY_PURPOSE_IO },
    { "artificial", ASSAY_PURPOSE_ROOT },
  };
  g_autofree char *spaced = g_strdelimit (g_strdup (role), "_", ' ');

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    if (g_ascii_strcasecmp (spaced, roles[i].role) == 0)
      return roles[i].purpose;
  return ASSAY_PURPOSE_WORK;
}

static gboolean
find_stacks (Reader *self, GError **error)
{
  const AssayCatalogue *regions = &self->anchor.regions, *nodes = &self->anchor.nodes;
  g_autofree guint32 *functions = g_new (guint32, regions->length);
  g_autoptr (GHashTable) group_ids = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; i < regions->length; i++)
    {
      const AssayCubeRegion *region = assay_catalogue_at (regions, i);
      g_autofree char *group = g_ascii_strup (region->paradigm, -1);

      if (!g_hash_table_contains (group_ids, region->paradigm))
        g_hash_table_insert (group_ids, (gpointer) region->paradigm,
                             GUINT_TO_POINTER (g_hash_table_size (group_ids) + 1));
      functions[i] = assay_call_stacks_define (
          &self->calls, &(AssayFunctionDefinition){
                            region->name, group, region->file,
                            GPOINTER_TO_UINT (g_hash_table_lookup (group_ids, region->paradigm)),
                            read_role (region->role), region->first_line });
    }
  for (gsize i = 0; i < nodes->length; i++)
    {
      const AssayCubeNode *node = assay_catalogue_at (nodes, i);
      guint32 region = assay_id_map_find (&regions->ids, node->region);

      self->stacks[i] = assay_call_stacks_find (
          &self->calls, node->parent != ASSAY_NO_INDEX ? self->stacks[node->parent] : 0,
          region != ASSAY_NO_INDEX ? functions[region] : assay_undefined_function (node->region),
          error);
      if (self->stacks[i] == ASSAY_NO_INDEX)
        return FALSE;
    }
  return TRUE;
}

static gint32
get_rank (const AssayCubePlace *place)
{
  return (gint32) CLAMP (g_ascii_strtoll (place->rank, NULL, 10), 0, G_MAXINT32);
}

/* Ranks need not be unique: an accelerator's process can have that of its host's. */
static gboolean
add_thread (Reader *self, const AssayCubePlace *location, GError **error)
{
  AssayProfileBuilder *builder = self->calls.builder;
  const AssayCubePlace *process = assay_catalogue_at (&self->anchor.processes, location->process);
  const GArray *threads = assay_profile_builder_peek (builder)->threads;
  guint n_threads = threads->len;
  AssayThreadId id = { get_rank (process), 0, get_rank (location) };
  AssayThread *thread = assay_profile_builder_add_thread (builder, id, error);
  g_autofree char *name = g_strdup_printf ("%s / %s", process->name, location->name);

  if (thread != NULL && threads->len == n_threads)
    {
      id.context = (gint32) n_threads;
      thread = assay_profile_builder_add_thread (builder, id, error);
    }
  if (thread == NULL)
    return FALSE;
  assay_profile_builder_add_thread_metadata (builder, thread, "Name", name);
  if (*process->host != '\0')
    assay_profile_builder_add_thread_metadata (builder, thread, "Hostname", process->host);
  if (*location->type != '\0')
    assay_profile_builder_add_thread_metadata (builder, thread, ASSAY_THREAD_TYPE_KEY,
                                               location->type);
  return TRUE;
}

/* A node with an invalid value gets nothing of its own. */
static void
tally_column (Reader *self, AssayTally *tally, guint index, gsize location)
{
  const AssayCubeValues *column = self->columns->pdata[index];
  const AssayCubeNode *nodes = self->anchor.nodes.records;
  gsize n_nodes = self->anchor.nodes.length;
  AssayUnit unit;
  double factor = assay_unit_read (column->metric->unit, &unit);

  memset (self->values, 0, n_nodes * sizeof (double));
  memset (self->of_children, 0, n_nodes * sizeof (double));
  for (gsize row = 0; row < column->n_rows; row++)
    self->values[column->nodes[row]] = assay_cube_values_get (column, row, location);
  for (gsize i = n_nodes; i-- > 0;)
    {
      double value = isnan (self->values[i]) ? self->of_children[i] : self->values[i];
      double own = value - self->of_children[i];

      self->n_invalid += isnan (self->values[i]) != 0;
      if (column->is_inclusive && nodes[i].parent != ASSAY_NO_INDEX)
        self->of_children[nodes[i].parent] += value;
      if (own > 0 || own < -ROUNDING * fabs (value))
        assay_tally_row (tally, self->stacks[i])[index] += own * factor;
    }
}

static gboolean
store_locations (Reader *self, GError **error)
{
  guint32 n_stacks = assay_profile_builder_peek (self->calls.builder)->stacks->len;
  const AssayCatalogue *locations = &self->anchor.locations;
  g_auto (AssayTallyWriter) writer = { 0 };
  g_autofree guint32 *all = g_new (guint32, n_stacks);

  for (guint32 i = 0; i < n_stacks; i++)
    all[i] = i;
  if (!assay_call_stacks_start_writing (&self->calls, &writer, error))
    return FALSE;
  for (gsize i = 0; i < locations->length; i++)
    {
      const AssayCubePlace *location = assay_catalogue_at (locations, i);

      if (location->id >= locations->length)
        return assay_fail (error, ASSAY_ERROR_DAMAGED,
                           _ ("anchor.xml: the location “%s” has no column in the data"),
                           location->name);
      for (guint j = 0; j < self->columns->len; j++)
        if (self->columns->pdata[j] != NULL)
          tally_column (self, &writer.tally, j, location->id);
      if (g_cancellable_set_error_if_cancelled (self->load->cancellable, error)
          || !add_thread (self, location, error)
          || !assay_tally_writer_store (&writer, i, all + 1, n_stacks - 1, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (GHashTable) members = assay_cube_archive_read (load, input, error);
  g_auto (Reader) self = { load };
  gsize n_nodes;

  if (members == NULL
      || !assay_cube_anchor_parse (&self.anchor, load, g_hash_table_lookup (members, "anchor.xml"),
                                   error)
      || !read_columns (&self, members, error))
    return FALSE;
  n_nodes = self.anchor.nodes.length;
  if (n_nodes == 0 || self.anchor.locations.length == 0 || self.columns->len == 1)
    return assay_fail_without_data (load->trial, _ ("The profile holds no measurements"), error);
  if ((guint64) n_nodes * self.anchor.locations.length > MAX_NODES_TIMES_LOCATIONS)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The profile is past the limit of %'llu call paths times threads"),
                       (unsigned long long) MAX_NODES_TIMES_LOCATIONS);

  assay_call_stacks_init (&self.calls, load->trial);
  if (!assay_try_resize (&self.stacks, n_nodes, sizeof (guint32), error)
      || !assay_try_resize (&self.values, n_nodes, sizeof (double), error)
      || !assay_try_resize (&self.of_children, n_nodes, sizeof (double), error)
      || !add_metrics (&self, error) || !find_stacks (&self, error)
      || !store_locations (&self, error))
    return FALSE;
  if (self.n_invalid > 0)
    assay_trial_warn (load->trial,
                      _ ("Values that have wrapped around or are not numbers count as 0: %'llu of "
                         "them"),
                      (unsigned long long) self.n_invalid);
  assay_trial_take_profile (load->trial, assay_profile_builder_finish (self.calls.builder));
  return TRUE;
}

const AssayFormat assay_cube_format = {
  .id = "cube",
  .title = N_ ("Cube profile"),
  .recognises_file = assay_cube_archive_recognise,
  .read_file = read_file,
  .names_in_folder = "*.cubex",
  .has_main_file = TRUE,
  .stock_name = "profile.cubex",
};
