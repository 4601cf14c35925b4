#include "assay-otf2-definitions.h"

/* The ids of groups of regions follow those of the paradigms. */
#define FIRST_GROUP_ID 257
/* On every rank but the first, EZTrace enters this before it leaves the thread's root. */
#define EZTRACE_LAST_REGION "EZTrace finalize"
#define EZTRACE_NUMBER_OF_EVENTS 2

static const char *
get_text (const AssayOtf2Records *records, guint32 string)
{
  const char *text = assay_catalogue_find_text (&records->strings, string);

  return text != NULL ? text : "";
}

/* As Cube files have them, in capitals. */
static const char *
name_paradigm (OTF2_Paradigm paradigm)
{
  static const char *const names[] = {
    NULL,        "USER",     "COMPILER",  "OPENMP",    "MPI",     "CUDA",   "MEASUREMENT",
    "PTHREAD",   "HMPP",     "OMPSS",     "HARDWARE",  "GASPI",   "UPC",    "SHMEM",
    "WINTHREAD", "QTTHREAD", "ACETHREAD", "TBBTHREAD", "OPENACC", "OPENCL", "MTAPI",
    "SAMPLING",  NULL,       "HIP",       "KOKKOS",
  };

  return paradigm < G_N_ELEMENTS (names) ? names[paradigm] : NULL;
}

static AssayPurpose
read_role (OTF2_RegionRole role)
{
  static const AssayPurpose purposes[] = {
    [OTF2_REGION_ROLE_BARRIER] = ASSAY_PURPOSE_BARRIER,
    [OTF2_REGION_ROLE_IMPLICIT_BARRIER] = ASSAY_PURPOSE_BARRIER,
    [OTF2_REGION_ROLE_TASK_WAIT] = ASSAY_PURPOSE_BARRIER,
    [OTF2_REGION_ROLE_CRITICAL] = ASSAY_PURPOSE_LOCK,
    [OTF2_REGION_ROLE_ORDERED] = ASSAY_PURPOSE_LOCK,
    [OTF2_REGION_ROLE_THREAD_WAIT] = ASSAY_PURPOSE_JOIN,
    [OTF2_REGION_ROLE_FILE_IO] = ASSAY_PURPOSE_IO,
    [OTF2_REGION_ROLE_FILE_IO_METADATA] = ASSAY_PURPOSE_IO,
    [OTF2_REGION_ROLE_ARTIFICIAL] = ASSAY_PURPOSE_ROOT,
  };

  return role < G_N_ELEMENTS (purposes) ? purposes[role] : ASSAY_PURPOSE_WORK;
}

static void
define_functions (AssayOtf2Records *records, AssayTrace *trace)
{
  for (gsize i = 0; i < records->groups.length; i++)
    {
      const AssayOtf2Group *group = assay_catalogue_at (&records->groups, i);

      for (guint32 j = 0; group->type == OTF2_GROUP_TYPE_REGIONS && j < group->n_members; j++)
        {
          AssayOtf2Region *region = assay_catalogue_find (&records->regions, group->members[j]);

          if (region != NULL && region->group == NULL)
            region->group = group;
        }
    }
  for (gsize i = 0; i < records->regions.length; i++)
    {
      AssayOtf2Region *region = assay_catalogue_at (&records->regions, i);
      AssayFunctionDefinition function = {
        get_text (records, region->name), name_paradigm (region->paradigm),
        get_text (records, region->file), region->paradigm,
        read_role (region->role),         region->first_line
      };

      if (region->group != NULL)
        {
          function.group = get_text (records, region->group->name);
          function.group_id = FIRST_GROUP_ID + region->group->id;
        }
      region->function = assay_call_stacks_define (&trace->calls, &function);
      if (g_str_equal (function.name, EZTRACE_LAST_REGION))
        {
          trace->settings.has_late_function = trace->settings.has_own_clocks = TRUE;
          trace->settings.late_function = region->function;
        }
    }
}

/* A parent that is defined after its child counts as none, so that there can be no circle. */
static void
define_contexts (const AssayOtf2Records *records, AssayTrace *trace)
{
  g_autoptr (GHashTable) sampled = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < records->contexts.length; i++)
    {
      const AssayOtf2Context *defined = assay_catalogue_at (&records->contexts, i);
      const AssayOtf2Region *region = assay_catalogue_find (&records->regions, defined->region);
      guint32 parent = assay_id_map_find (&records->contexts.ids, defined->parent);
      AssayTraceContext context = { parent < i ? parent : ASSAY_NO_INDEX,
                                    GPOINTER_TO_UINT (g_hash_table_lookup (sampled, region)) - 1 };

      if (context.function == ASSAY_NO_INDEX)
        context.function = assay_call_stacks_define_sampled (
            &trace->calls, region != NULL ? region->function : ASSAY_UNDEFINED_FUNCTIONS);
      g_hash_table_insert (sampled, (gpointer) region, GUINT_TO_POINTER (context.function + 1));
      g_array_append_val (trace->contexts, context);
    }
}

static const char *
name_location (const AssayOtf2Records *records, AssayTrace *trace,
               const AssayOtf2Location *location)
{
  const AssayOtf2LocationGroup *group =
      assay_catalogue_find (&records->location_groups, location->group);
  const char *name = get_text (records, location->name);

  if (*name == '\0')
    name = assay_trace_keep_printf (trace, "(location %" G_GUINT64_FORMAT ")", location->id);
  if (group == NULL || *get_text (records, group->name) == '\0')
    return name;
  return assay_trace_keep_printf (trace, "%s / %s", get_text (records, group->name), name);
}

static const char *
name_scope (const AssayOtf2Records *records, AssayTrace *trace, const AssayOtf2Metric *instance)
{
  const AssayOtf2Location *location =
      assay_catalogue_find (&records->locations, instance->scope_id);
  const AssayOtf2LocationGroup *process =
      assay_catalogue_find (&records->location_groups, instance->scope_id);
  const AssayOtf2SystemNode *node =
      assay_catalogue_find (&records->system_nodes, instance->scope_id);
  const AssayOtf2Group *group = assay_catalogue_find (&records->groups, instance->scope_id);

  if (instance->scope_kind == OTF2_SCOPE_LOCATION && location != NULL)
    return name_location (records, trace, location);
  if (instance->scope_kind == OTF2_SCOPE_LOCATION_GROUP && process != NULL)
    return get_text (records, process->name);
  if (instance->scope_kind == OTF2_SCOPE_SYSTEM_TREE_NODE && node != NULL)
    return assay_trace_keep_printf (trace, "%s %s", get_text (records, node->kind),
                                    get_text (records, node->name));
  if (instance->scope_kind == OTF2_SCOPE_GROUP && group != NULL)
    return get_text (records, group->name);
  return NULL;
}

/* An instance takes its class's members. It describes something else than its recorder's calls,
 * and so does that class. */
static void
define_instance (AssayOtf2Records *records, AssayTrace *trace, AssayOtf2Metric *instance)
{
  AssayOtf2Metric *metric_class = assay_catalogue_find (&records->metrics, instance->metric_class);

  if (metric_class == NULL || metric_class->is_instance)
    return;
  metric_class->is_synchronous = FALSE;
  instance->n_members = metric_class->n_members;
  instance->members = metric_class->members;
  instance->scope = trace->scopes->len;
  g_ptr_array_add (trace->scopes, (gpointer) name_scope (records, trace, instance));
}

static void
define_counters (AssayOtf2Records *records, AssayTrace *trace)
{
  for (gsize i = 0; i < records->metrics.length; i++)
    if (((AssayOtf2Metric *) assay_catalogue_at (&records->metrics, i))->is_instance)
      define_instance (records, trace, assay_catalogue_at (&records->metrics, i));
  for (gsize i = 0; i < records->metrics.length; i++)
    {
      const AssayOtf2Metric *metric = assay_catalogue_at (&records->metrics, i);

      for (guint j = 0; metric->is_synchronous && j < metric->n_members; j++)
        {
          AssayOtf2Member *member = assay_catalogue_find (&records->members, metric->members[j]);

          if (member != NULL)
            member->is_synchronous = TRUE;
        }
    }
  for (gsize i = 0; i < records->members.length; i++)
    {
      AssayOtf2Member *member = assay_catalogue_at (&records->members, i);
      guint timing = (member->mode & OTF2_METRIC_TIMING_MASK) / OTF2_METRIC_TIMING_POINT;
      AssayTraceCounter counter = {
        .name = get_text (records, member->name),
        .unit = get_text (records, member->unit),
        .is_accumulated = (member->mode & OTF2_METRIC_VALUE_MASK) == OTF2_METRIC_VALUE_ACCUMULATED,
        .span = timing <= ASSAY_SPAN_UNTIL_NEXT ? timing : ASSAY_SPAN_INSTANT,
        .is_synchronous = member->is_synchronous,
      };

      member->counter = assay_trace_add_counter (trace, &counter);
    }
}

/* An accelerator's streams count as threads of the process that made them. */
static const AssayOtf2LocationGroup *
find_process (const AssayOtf2Records *records, const AssayOtf2Location *location)
{
  const AssayOtf2LocationGroup *group =
      assay_catalogue_find (&records->location_groups, location->group);
  const AssayOtf2LocationGroup *creator =
      group != NULL ? assay_catalogue_find (&records->location_groups, group->creator) : NULL;

  return creator != NULL ? creator : group;
}

static void
define_thread (const AssayOtf2Records *records, const char *anchor, AssayTrace *trace,
               const AssayOtf2Location *location)
{
  static const char *const kinds[] = { NULL, "thread", "accelerator stream" };
  const AssayOtf2LocationGroup *process = find_process (records, location);
  const AssayOtf2SystemNode *host =
      process != NULL ? assay_catalogue_find (&records->system_nodes, process->system_node) : NULL;
  g_autofree char *file = assay_otf2_file_get_name (anchor, ASSAY_OTF2_EVENTS, location->id);
  AssayTraceThread thread = {
    .id = location->id,
    .process = process != NULL ? process->id : location->group,
    .order = MAX (location->type, OTF2_LOCATION_TYPE_CPU_THREAD),
    .name = name_location (records, trace, location),
    .host = host != NULL ? get_text (records, host->name) : NULL,
    .kind = location->type < G_N_ELEMENTS (kinds) ? kinds[location->type] : NULL,
    .stream = assay_trace_add_stream (trace, location->id, file),
    .has_only_counters = location->type == OTF2_LOCATION_TYPE_METRIC,
  };

  g_array_append_val (trace->threads, thread);
}

static void
compare_numbers_of_events (AssayOtf2Records *records)
{
  for (gsize i = 0; i < records->locations.length; i++)
    {
      const AssayOtf2Location *location = assay_catalogue_at (&records->locations, i);
      AssayOtf2LocationGroup *group =
          assay_catalogue_find (&records->location_groups, location->group);

      if (group == NULL)
        continue;
      if (group->n_locations++ == 0)
        group->n_events_of_first = location->n_events;
      group->n_alike += location->n_events == group->n_events_of_first;
    }
}

gboolean
assay_otf2_counts_events (const AssayOtf2Records *records, const AssayOtf2Location *location)
{
  const AssayOtf2LocationGroup *group =
      assay_catalogue_find (&records->location_groups, location->group);

  return location->n_events > EZTRACE_NUMBER_OF_EVENTS
         && (group == NULL || group->n_locations == 1 || group->n_alike < group->n_locations);
}

void
assay_otf2_define_trace (AssayOtf2Records *records, const char *anchor, AssayTrace *trace)
{
  define_functions (records, trace);
  define_contexts (records, trace);
  define_counters (records, trace);
  compare_numbers_of_events (records);
  for (gsize i = 0; i < records->locations.length; i++)
    define_thread (records, anchor, trace, assay_catalogue_at (&records->locations, i));
}
