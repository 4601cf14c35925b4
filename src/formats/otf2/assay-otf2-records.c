#include "assay-otf2-records.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-memory.h"

#define BATCH_SIZE 65536

static OTF2_CallbackCode
add (AssayOtf2Records *self, AssayCatalogue *catalogue, guint64 id, gconstpointer record)
{
  return self->error == NULL && assay_catalogue_add (catalogue, id, record, &self->error)
             ? OTF2_CALLBACK_SUCCESS
             : OTF2_CALLBACK_INTERRUPT;
}

static gpointer
keep_array (AssayOtf2Records *self, gconstpointer elements, gsize count, gsize element_size)
{
  gpointer copy = NULL;

  if (count == 0 || !assay_try_resize (&copy, count, element_size, &self->error))
    return NULL;
  g_ptr_array_add (self->arrays, copy);
  return memcpy (copy, elements, count * element_size);
}

static OTF2_CallbackCode
on_clock (void *data, uint64_t ticks_per_second, uint64_t offset, uint64_t length, uint64_t date)
{
  ((AssayOtf2Records *) data)->trace->ticks_per_second = ticks_per_second;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
on_string (void *data, OTF2_StringRef id, const char *text)
{
  AssayOtf2Records *self = data;

  text = assay_trace_keep (self->trace, text);
  return add (self, &self->strings, id, &text);
}

static OTF2_CallbackCode
on_system_node (void *data, OTF2_SystemTreeNodeRef id, OTF2_StringRef name, OTF2_StringRef kind,
                OTF2_SystemTreeNodeRef parent)
{
  AssayOtf2Records *self = data;

  return add (self, &self->system_nodes, id, &(AssayOtf2SystemNode){ id, name, kind, parent });
}

static OTF2_CallbackCode
on_location_group (void *data, OTF2_LocationGroupRef id, OTF2_StringRef name,
                   OTF2_LocationGroupType type, OTF2_SystemTreeNodeRef system_node,
                   OTF2_LocationGroupRef creator)
{
  AssayOtf2Records *self = data;

  if (type != OTF2_LOCATION_GROUP_TYPE_ACCELERATOR)
    creator = OTF2_UNDEFINED_LOCATION_GROUP;
  return add (self, &self->location_groups, id,
              &(AssayOtf2LocationGroup){ id, name, system_node, creator });
}

static OTF2_CallbackCode
on_location (void *data, OTF2_LocationRef id, OTF2_StringRef name, OTF2_LocationType type,
             uint64_t n_events, OTF2_LocationGroupRef group)
{
  AssayOtf2Records *self = data;

  if (assay_catalogue_find (&self->locations, id) != NULL)
    return OTF2_CALLBACK_SUCCESS;
  return add (self, &self->locations, id, &(AssayOtf2Location){ id, n_events, name, group, type });
}

static OTF2_CallbackCode
on_region (void *data, OTF2_RegionRef id, OTF2_StringRef name, OTF2_StringRef canonical_name,
           OTF2_StringRef description, OTF2_RegionRole role, OTF2_Paradigm paradigm,
           OTF2_RegionFlag flags, OTF2_StringRef file, uint32_t first_line, uint32_t last_line)
{
  AssayOtf2Records *self = data;

  return add (self, &self->regions, id,
              &(AssayOtf2Region){ name, file, first_line != OTF2_UNDEFINED_UINT32 ? first_line : 0,
                                  paradigm, role });
}

static OTF2_CallbackCode
on_context (void *data, OTF2_CallingContextRef id, OTF2_RegionRef region,
            OTF2_SourceCodeLocationRef place, OTF2_CallingContextRef parent)
{
  AssayOtf2Records *self = data;

  return add (self, &self->contexts, id, &(AssayOtf2Context){ region, parent });
}

static OTF2_CallbackCode
on_generator (void *data, OTF2_InterruptGeneratorRef id, OTF2_StringRef name,
              OTF2_InterruptGeneratorMode mode, OTF2_Base base, int64_t exponent, uint64_t period)
{
  AssayOtf2Records *self = data;
  double seconds = (double) period * pow (base == OTF2_BASE_BINARY ? 2 : 10, (double) exponent);

  if (mode != OTF2_INTERRUPT_GENERATOR_MODE_TIME || !isnormal (seconds))
    seconds = NAN;
  return add (self, &self->periods, id, &seconds);
}

static OTF2_CallbackCode
on_group (void *data, OTF2_GroupRef id, OTF2_StringRef name, OTF2_GroupType type,
          OTF2_Paradigm paradigm, OTF2_GroupFlag flags, uint32_t n_members, const uint64_t *members)
{
  AssayOtf2Records *self = data;

  return add (self, &self->groups, id,
              &(AssayOtf2Group){ id, name, type, paradigm, flags, n_members,
                                 keep_array (self, members, n_members, sizeof *members) });
}

static OTF2_CallbackCode
on_inter_communicator (void *data, OTF2_CommRef id, OTF2_StringRef name, OTF2_GroupRef first,
                       OTF2_GroupRef second, OTF2_CommRef common, OTF2_CommFlag flags)
{
  AssayOtf2Records *self = data;

  return add (self, &self->communicators, id, &(AssayOtf2Communicator){ { first, second } });
}

static OTF2_CallbackCode
on_communicator (void *data, OTF2_CommRef id, OTF2_StringRef name, OTF2_GroupRef group,
                 OTF2_CommRef parent, OTF2_CommFlag flags)
{
  return on_inter_communicator (data, id, name, group, OTF2_UNDEFINED_GROUP, parent, flags);
}

static OTF2_CallbackCode
on_member (void *data, OTF2_MetricMemberRef id, OTF2_StringRef name, OTF2_StringRef description,
           OTF2_MetricType type, OTF2_MetricMode mode, OTF2_Type value_type, OTF2_Base base,
           int64_t exponent, OTF2_StringRef unit)
{
  AssayOtf2Records *self = data;

  return add (self, &self->members, id,
              &(AssayOtf2Member){ name, unit, mode,
                                  pow (base == OTF2_BASE_BINARY ? 2 : 10, (double) exponent) });
}

static OTF2_CallbackCode
on_class (void *data, OTF2_MetricRef id, uint8_t n_members, const OTF2_MetricMemberRef *members,
          OTF2_MetricOccurrence occurrence, OTF2_RecorderKind recorder)
{
  AssayOtf2Records *self = data;

  return add (self, &self->metrics, id,
              &(AssayOtf2Metric){ .n_members = n_members,
                                  .members = keep_array (self, members, n_members, sizeof *members),
                                  .is_synchronous = occurrence != OTF2_METRIC_ASYNCHRONOUS });
}

static OTF2_CallbackCode
on_instance (void *data, OTF2_MetricRef id, OTF2_MetricRef metric_class, OTF2_LocationRef recorder,
             OTF2_MetricScope scope_kind, uint64_t scope_id)
{
  AssayOtf2Records *self = data;

  return add (self, &self->metrics, id,
              &(AssayOtf2Metric){ .is_instance = TRUE,
                                  .metric_class = metric_class,
                                  .scope_kind = scope_kind,
                                  .scope_id = scope_id });
}

static void
register_callbacks (AssayOtf2Records *self, OTF2_Reader *reader, OTF2_GlobalDefReader *definitions)
{
  OTF2_GlobalDefReaderCallbacks *callbacks = OTF2_GlobalDefReaderCallbacks_New ();

  OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback (callbacks, on_clock);
  OTF2_GlobalDefReaderCallbacks_SetStringCallback (callbacks, on_string);
  OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback (callbacks, on_system_node);
  OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback (callbacks, on_location_group);
  OTF2_GlobalDefReaderCallbacks_SetLocationCallback (callbacks, on_location);
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback (callbacks, on_region);
  OTF2_GlobalDefReaderCallbacks_SetCallingContextCallback (callbacks, on_context);
  OTF2_GlobalDefReaderCallbacks_SetInterruptGeneratorCallback (callbacks, on_generator);
  OTF2_GlobalDefReaderCallbacks_SetGroupCallback (callbacks, on_group);
  OTF2_GlobalDefReaderCallbacks_SetCommCallback (callbacks, on_communicator);
  OTF2_GlobalDefReaderCallbacks_SetInterCommCallback (callbacks, on_inter_communicator);
  OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback (callbacks, on_member);
  OTF2_GlobalDefReaderCallbacks_SetMetricClassCallback (callbacks, on_class);
  OTF2_GlobalDefReaderCallbacks_SetMetricInstanceCallback (callbacks, on_instance);
  OTF2_Reader_RegisterGlobalDefCallbacks (reader, definitions, callbacks, self);
  OTF2_GlobalDefReaderCallbacks_Delete (callbacks);
}

/* Returns whether the file came to its proper end. */
static gboolean
read_batches (AssayOtf2Records *self, OTF2_Reader *reader, OTF2_GlobalDefReader *definitions,
              guint64 max_records)
{
  guint64 count;

  for (guint64 left = max_records; left > 0; left -= count)
    {
      guint64 wanted = MIN (left, BATCH_SIZE);

      if (g_cancellable_set_error_if_cancelled (self->trace->load->cancellable, &self->error)
          || OTF2_Reader_ReadGlobalDefinitions (reader, definitions, wanted, &count)
                 != OTF2_SUCCESS)
        return FALSE;
      if (count < wanted)
        return TRUE;
    }
  return FALSE;
}

gboolean
assay_otf2_records_read (AssayOtf2Records *records, OTF2_Reader *reader, const char *anchor,
                         AssayTrace *trace, GError **error)
{
  g_auto (AssayOtf2File) file =
      assay_otf2_file_inspect (reader, anchor, ASSAY_OTF2_GLOBAL_DEFINITIONS, 0);
  OTF2_GlobalDefReader *definitions =
      file.max_records > 0 ? OTF2_Reader_GetGlobalDefReader (reader) : NULL;

  *records = (AssayOtf2Records){
    ASSAY_CATALOGUE_OF (const char *),
    ASSAY_CATALOGUE_OF (AssayOtf2SystemNode),
    ASSAY_CATALOGUE_OF (AssayOtf2LocationGroup),
    ASSAY_CATALOGUE_OF (AssayOtf2Location),
    ASSAY_CATALOGUE_OF (AssayOtf2Region),
    ASSAY_CATALOGUE_OF (AssayOtf2Group),
    ASSAY_CATALOGUE_OF (AssayOtf2Communicator),
    ASSAY_CATALOGUE_OF (AssayOtf2Member),
    ASSAY_CATALOGUE_OF (AssayOtf2Metric),
    ASSAY_CATALOGUE_OF (AssayOtf2Context),
    ASSAY_CATALOGUE_OF (double),
    .trace = trace,
    .arrays = g_ptr_array_new_with_free_func (g_free),
  };
  if (definitions == NULL)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("%s, which has the trace’s definitions, is missing or cannot be read"),
                       file.name);

  register_callbacks (records, reader, definitions);
  if (!read_batches (records, reader, definitions, file.max_records))
    assay_trial_warn_of_damage (
        trace->load->trial,
        _ ("%s: the file is cut off or damaged. The definitions before the fault "
           "are used"),
        file.name);
  return assay_check_fault (records->error, error);
}

void
assay_otf2_records_clear (AssayOtf2Records *records)
{
  AssayCatalogue *catalogues[] = {
    &records->strings, &records->system_nodes, &records->location_groups, &records->locations,
    &records->regions, &records->groups,       &records->communicators,   &records->members,
    &records->metrics, &records->contexts,     &records->periods
  };

  for (guint i = 0; i < G_N_ELEMENTS (catalogues); i++)
    assay_catalogue_clear (catalogues[i]);
  g_clear_pointer (&records->arrays, g_ptr_array_unref);
  g_clear_error (&records->error);
}
