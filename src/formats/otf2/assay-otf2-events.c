#include "assay-otf2-events.h"

#include <math.h>

/* Every callback starts with these. */
#define EVENT                                                                                      \
  OTF2_LocationRef location, OTF2_TimeStamp tick, uint64_t position, void *data,                   \
      OTF2_AttributeList *attributes

static inline OTF2_CallbackCode
proceed_if (AssayOtf2Events *self, gboolean continues)
{
  self->was_stopped = !continues;
  return continues ? OTF2_CALLBACK_SUCCESS : OTF2_CALLBACK_INTERRUPT;
}

static inline guint32
find_function (const AssayOtf2Events *self, OTF2_RegionRef id)
{
  const AssayOtf2Region *region = assay_catalogue_find (&self->records->regions, id);

  return region != NULL ? region->function : assay_undefined_function (id);
}

static OTF2_CallbackCode
on_enter (EVENT, OTF2_RegionRef region)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_enter (self->replay, tick, find_function (self, region)));
}

static OTF2_CallbackCode
on_leave (EVENT, OTF2_RegionRef region)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_leave (self->replay, tick, find_function (self, region)));
}

/* A context's callers that were only unwound have no enter and leave, and so no times. */
static guint32
find_context_function (const AssayOtf2Events *self, OTF2_CallingContextRef id)
{
  const AssayOtf2Context *context = assay_catalogue_find (&self->records->contexts, id);

  return context != NULL ? find_function (self, context->region) : assay_undefined_function (id);
}

static OTF2_CallbackCode
on_context_enter (EVENT, OTF2_CallingContextRef context, uint32_t unwind_distance)
{
  AssayOtf2Events *self = data;

  return proceed_if (
      self, assay_replay_enter (self->replay, tick, find_context_function (self, context)));
}

static OTF2_CallbackCode
on_context_leave (EVENT, OTF2_CallingContextRef context)
{
  AssayOtf2Events *self = data;

  return proceed_if (
      self, assay_replay_leave (self->replay, tick, find_context_function (self, context)));
}

static double
decode_value (OTF2_Type type, OTF2_MetricValue value)
{
  if (type >= OTF2_TYPE_UINT8 && type <= OTF2_TYPE_UINT64)
    return (double) value.unsigned_int;
  if (type >= OTF2_TYPE_INT8 && type <= OTF2_TYPE_INT64)
    return (double) value.signed_int;
  return type == OTF2_TYPE_DOUBLE ? value.floating_point : NAN;
}

static OTF2_CallbackCode
on_metric (EVENT, OTF2_MetricRef id, uint8_t n_values, const OTF2_Type *types,
           const OTF2_MetricValue *values)
{
  AssayOtf2Events *self = data;
  const AssayOtf2Metric *metric = assay_catalogue_find (&self->records->metrics, id);
  gboolean fits = metric != NULL && metric->n_members == n_values;
  gboolean continues = assay_replay_pass (self->replay, tick);

  for (guint i = 0; continues && i < n_values; i++)
    {
      const AssayOtf2Member *member =
          fits ? assay_catalogue_find (&self->records->members, metric->members[i]) : NULL;

      continues = member != NULL
                      ? assay_replay_sample (self->replay, tick, member->counter, metric->scope,
                                             decode_value (types[i], values[i]) * member->factor)
                      : assay_replay_sample (self->replay, tick, ASSAY_NO_INDEX, 0, NAN);
    }
  return proceed_if (self, continues);
}

/* The thread of a rank in a communicator's group, or ASSAY_NO_INDEX. */
static guint32
find_member (const AssayOtf2Events *self, guint32 group_id, guint32 rank, OTF2_LocationRef own)
{
  const AssayOtf2Group *group = assay_catalogue_find (&self->records->groups, group_id);
  const AssayOtf2Group *ranks = group != NULL ? self->ranks[group->paradigm] : NULL;
  guint64 index = rank;

  if (group != NULL && group->type == OTF2_GROUP_TYPE_COMM_SELF)
    return assay_trace_find_thread (self->trace, own);
  if (ranks == NULL)
    return ASSAY_NO_INDEX;
  if (group->type == OTF2_GROUP_TYPE_COMM_GROUP && !(group->flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS))
    index = rank < group->n_members ? group->members[rank] : G_MAXUINT64;
  return index < ranks->n_members ? assay_trace_find_thread (self->trace, ranks->members[index])
                                  : ASSAY_NO_INDEX;
}

static gboolean
is_in_group (const AssayOtf2Events *self, guint32 group_id, OTF2_LocationRef own)
{
  const AssayOtf2Group *group = assay_catalogue_find (&self->records->groups, group_id);
  const AssayOtf2Group *ranks = group != NULL ? self->ranks[group->paradigm] : NULL;
  guint64 process =
      assay_trace_thread (self->trace, assay_trace_find_thread (self->trace, own))->process;

  for (guint32 i = 0; ranks != NULL && i < group->n_members; i++)
    {
      guint32 member =
          group->members[i] < ranks->n_members
              ? assay_trace_find_thread (self->trace, ranks->members[group->members[i]])
              : ASSAY_NO_INDEX;

      if (member != ASSAY_NO_INDEX && assay_trace_thread (self->trace, member)->process == process)
        return TRUE;
    }
  return FALSE;
}

/* In an inter-communicator, a rank is one of the group that the location is not in. */
static guint32
find_peer (AssayOtf2Events *self, OTF2_CommRef id, guint32 rank, OTF2_LocationRef own)
{
  const AssayOtf2Communicator *communicator =
      assay_catalogue_find (&self->records->communicators, id);
  guint32 side = 0;

  if (communicator == NULL)
    return ASSAY_NO_INDEX;
  if (communicator->groups[1] != OTF2_UNDEFINED_GROUP)
    side = assay_id_map_find (&self->remote_sides, id);
  if (side == ASSAY_NO_INDEX)
    {
      side = is_in_group (self, communicator->groups[0], own);
      /* Without room to remember it, it is only looked for again. */
      assay_id_map_add (&self->remote_sides, id, side, NULL);
    }
  return find_member (self, communicator->groups[side], rank, own);
}

static AssayMessageEnd
describe_end (AssayOtf2Events *self, OTF2_LocationRef own, guint32 rank, OTF2_CommRef communicator,
              guint32 tag, guint64 bytes, gboolean is_send)
{
  return (AssayMessageEnd){
    0, (double) bytes, find_peer (self, communicator, rank, own), communicator, tag, is_send
  };
}

static OTF2_CallbackCode
on_send (EVENT, uint32_t rank, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes)
{
  AssayOtf2Events *self = data;
  AssayMessageEnd end = describe_end (self, location, rank, communicator, tag, bytes, TRUE);

  return proceed_if (self, assay_replay_message (self->replay, tick, end));
}

static OTF2_CallbackCode
on_receive (EVENT, uint32_t rank, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes)
{
  AssayOtf2Events *self = data;
  AssayMessageEnd end = describe_end (self, location, rank, communicator, tag, bytes, FALSE);

  return proceed_if (self, assay_replay_message (self->replay, tick, end));
}

static OTF2_CallbackCode
on_send_posted (EVENT, uint32_t rank, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes,
                uint64_t request)
{
  AssayOtf2Events *self = data;
  AssayMessageEnd end = describe_end (self, location, rank, communicator, tag, bytes, TRUE);

  return proceed_if (self, assay_replay_post_send (self->replay, tick, request, end));
}

static OTF2_CallbackCode
on_send_complete (EVENT, uint64_t request)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_end_request (self->replay, tick, request, FALSE));
}

static OTF2_CallbackCode
on_receive_posted (EVENT, uint64_t request)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_post_receive (self->replay, tick, request));
}

static OTF2_CallbackCode
on_receive_complete (EVENT, uint32_t rank, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes,
                     uint64_t request)
{
  AssayOtf2Events *self = data;
  AssayMessageEnd end = describe_end (self, location, rank, communicator, tag, bytes, FALSE);

  return proceed_if (self, assay_replay_complete_receive (self->replay, tick, request, end));
}

static OTF2_CallbackCode
on_cancelled (EVENT, uint64_t request)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_end_request (self->replay, tick, request, TRUE));
}

static AssayCollectiveKind
classify_operation (OTF2_CollectiveOp operation)
{
  static const AssayCollectiveKind kinds[] = {
    [OTF2_COLLECTIVE_OP_BARRIER] = ASSAY_COLLECTIVE_BARRIER,
    [OTF2_COLLECTIVE_OP_BCAST] = ASSAY_COLLECTIVE_ONE_TO_ALL,
    [OTF2_COLLECTIVE_OP_SCATTER] = ASSAY_COLLECTIVE_ONE_TO_ALL,
    [OTF2_COLLECTIVE_OP_SCATTERV] = ASSAY_COLLECTIVE_ONE_TO_ALL,
    [OTF2_COLLECTIVE_OP_GATHER] = ASSAY_COLLECTIVE_ALL_TO_ONE,
    [OTF2_COLLECTIVE_OP_GATHERV] = ASSAY_COLLECTIVE_ALL_TO_ONE,
    [OTF2_COLLECTIVE_OP_REDUCE] = ASSAY_COLLECTIVE_ALL_TO_ONE,
    [OTF2_COLLECTIVE_OP_ALLGATHER] = ASSAY_COLLECTIVE_ALL_TO_ALL,
    [OTF2_COLLECTIVE_OP_ALLGATHERV] = ASSAY_COLLECTIVE_ALL_TO_ALL,
    [OTF2_COLLECTIVE_OP_ALLTOALL] = ASSAY_COLLECTIVE_ALL_TO_ALL,
    [OTF2_COLLECTIVE_OP_ALLREDUCE] = ASSAY_COLLECTIVE_ALL_TO_ALL,
    [OTF2_COLLECTIVE_OP_REDUCE_SCATTER] = ASSAY_COLLECTIVE_ALL_TO_ALL,
    [OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK] = ASSAY_COLLECTIVE_ALL_TO_ALL,
  };

  return operation < G_N_ELEMENTS (kinds) ? kinds[operation] : ASSAY_COLLECTIVE_OTHER;
}

/* 0 for an inter-communicator, whose collectives are not matched. */
static guint32
count_ranks (const AssayOtf2Events *self, const AssayOtf2Communicator *communicator)
{
  const AssayOtf2Group *group =
      assay_catalogue_find (&self->records->groups, communicator->groups[0]);

  if (group == NULL || communicator->groups[1] != OTF2_UNDEFINED_GROUP)
    return 0;
  if (group->n_members == 0 && group->flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS
      && self->ranks[group->paradigm] != NULL)
    return self->ranks[group->paradigm]->n_members;
  return group->type == OTF2_GROUP_TYPE_COMM_SELF ? 1 : group->n_members;
}

guint32
assay_otf2_find_rank (const AssayTrace *trace, guint32 communicator, guint32 rank,
                      gconstpointer events)
{
  const AssayOtf2Events *self = events;
  const AssayOtf2Communicator *defined =
      assay_catalogue_at (&self->records->communicators, communicator);
  const AssayOtf2Group *group = assay_catalogue_find (&self->records->groups, defined->groups[0]);

  /* With this flag it is the records that have the ranks of the world, and not the group. */
  if (group->flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS && group->type == OTF2_GROUP_TYPE_COMM_GROUP
      && group->n_members > 0)
    rank = (guint32) group->members[rank];
  return find_member (self, defined->groups[0], rank, OTF2_UNDEFINED_LOCATION);
}

static OTF2_CallbackCode
on_collective_begin (EVENT)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_begin_collective (self->replay, tick, NULL));
}

static OTF2_CallbackCode
on_collective_end (EVENT, OTF2_CollectiveOp operation, OTF2_CommRef id, uint32_t root,
                   uint64_t sent, uint64_t received)
{
  AssayOtf2Events *self = data;
  const AssayOtf2Communicator *communicator =
      assay_catalogue_find (&self->records->communicators, id);
  AssayCollective collective = {
    .sent = (double) sent,
    .received = (double) received,
    .root = root != OTF2_UNDEFINED_UINT32 ? find_peer (self, id, root, location) : ASSAY_NO_INDEX,
    .communicator = assay_id_map_find (&self->records->communicators.ids, id),
    .n_ranks = communicator != NULL ? count_ranks (self, communicator) : 0,
    .operation = operation,
    .kind = classify_operation (operation),
  };

  return proceed_if (self, assay_replay_end_collective (self->replay, tick, &collective, 0));
}

static OTF2_CallbackCode
on_other (EVENT)
{
  AssayOtf2Events *self = data;

  return proceed_if (self, assay_replay_pass (self->replay, tick));
}

static OTF2_CallbackCode
on_context_sample (EVENT, OTF2_CallingContextRef context, uint32_t unwind_distance,
                   OTF2_InterruptGeneratorRef generator)
{
  AssayOtf2Events *self = data;
  guint32 index = assay_id_map_find (&self->records->contexts.ids, context);
  const double *period = assay_catalogue_find (&self->records->periods, generator);

  if (index == ASSAY_NO_INDEX)
    {
      self->replay->n_repairs[ASSAY_REPAIR_BAD_SAMPLE]++;
      return on_other (location, tick, position, data, attributes);
    }
  return proceed_if (self,
                     assay_replay_sample_stack (
                         self->replay, tick, index,
                         period != NULL ? *period * (double) self->trace->ticks_per_second : NAN));
}

static OTF2_CallbackCode
on_task_switch (EVENT)
{
  ((AssayOtf2Events *) data)->has_task_switches = TRUE;
  return on_other (location, tick, position, data, attributes);
}

/* For a callback that ignores the last of the record's arguments. */
#define SET(record, callback)                                                                      \
  OTF2_EvtReaderCallbacks_Set##record##Callback (                                                  \
      callbacks, (OTF2_EvtReaderCallback_##record) G_CALLBACK (callback))

/* Any record can be a location's first or last event. */
static void
set_other_callbacks (OTF2_EvtReaderCallbacks *callbacks)
{
  SET (Unknown, on_other);
  SET (BufferFlush, on_other);
  SET (MeasurementOnOff, on_other);
  SET (MpiRequestTest, on_other);
  SET (OmpFork, on_other);
  SET (OmpJoin, on_other);
  SET (OmpAcquireLock, on_other);
  SET (OmpReleaseLock, on_other);
  SET (OmpTaskCreate, on_other);
  SET (OmpTaskComplete, on_other);
  SET (ParameterString, on_other);
  SET (ParameterInt, on_other);
  SET (ParameterUnsignedInt, on_other);
  SET (RmaWinCreate, on_other);
  SET (RmaWinDestroy, on_other);
  SET (RmaCollectiveBegin, on_other);
  SET (RmaCollectiveEnd, on_other);
  SET (RmaGroupSync, on_other);
  SET (RmaRequestLock, on_other);
  SET (RmaAcquireLock, on_other);
  SET (RmaTryLock, on_other);
  SET (RmaReleaseLock, on_other);
  SET (RmaSync, on_other);
  SET (RmaWaitChange, on_other);
  SET (RmaPut, on_other);
  SET (RmaGet, on_other);
  SET (RmaAtomic, on_other);
  SET (RmaOpCompleteBlocking, on_other);
  SET (RmaOpCompleteNonBlocking, on_other);
  SET (RmaOpTest, on_other);
  SET (RmaOpCompleteRemote, on_other);
  SET (ThreadFork, on_other);
  SET (ThreadJoin, on_other);
  SET (ThreadTeamBegin, on_other);
  SET (ThreadTeamEnd, on_other);
  SET (ThreadAcquireLock, on_other);
  SET (ThreadReleaseLock, on_other);
  SET (ThreadTaskCreate, on_other);
  SET (ThreadTaskComplete, on_other);
  SET (ThreadCreate, on_other);
  SET (ThreadBegin, on_other);
  SET (ThreadWait, on_other);
  SET (ThreadEnd, on_other);
  SET (IoCreateHandle, on_other);
  SET (IoDestroyHandle, on_other);
  SET (IoDuplicateHandle, on_other);
  SET (IoSeek, on_other);
  SET (IoChangeStatusFlags, on_other);
  SET (IoDeleteFile, on_other);
  SET (IoOperationBegin, on_other);
  SET (IoOperationTest, on_other);
  SET (IoOperationIssued, on_other);
  SET (IoOperationComplete, on_other);
  SET (IoOperationCancelled, on_other);
  SET (IoAcquireLock, on_other);
  SET (IoReleaseLock, on_other);
  SET (IoTryLock, on_other);
  SET (ProgramBegin, on_other);
  SET (ProgramEnd, on_other);
  SET (NonBlockingCollectiveRequest, on_other);
  SET (NonBlockingCollectiveComplete, on_other);
  SET (CommCreate, on_other);
  SET (CommDestroy, on_other);
}

void
assay_otf2_events_register (AssayOtf2Events *events, OTF2_Reader *reader,
                            OTF2_EvtReader *event_reader)
{
  OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New ();

  OTF2_EvtReaderCallbacks_SetEnterCallback (callbacks, on_enter);
  OTF2_EvtReaderCallbacks_SetLeaveCallback (callbacks, on_leave);
  OTF2_EvtReaderCallbacks_SetMetricCallback (callbacks, on_metric);
  OTF2_EvtReaderCallbacks_SetMpiSendCallback (callbacks, on_send);
  OTF2_EvtReaderCallbacks_SetMpiRecvCallback (callbacks, on_receive);
  OTF2_EvtReaderCallbacks_SetMpiIsendCallback (callbacks, on_send_posted);
  OTF2_EvtReaderCallbacks_SetMpiIsendCompleteCallback (callbacks, on_send_complete);
  OTF2_EvtReaderCallbacks_SetMpiIrecvRequestCallback (callbacks, on_receive_posted);
  OTF2_EvtReaderCallbacks_SetMpiIrecvCallback (callbacks, on_receive_complete);
  OTF2_EvtReaderCallbacks_SetMpiRequestCancelledCallback (callbacks, on_cancelled);
  OTF2_EvtReaderCallbacks_SetMpiCollectiveBeginCallback (callbacks, on_collective_begin);
  OTF2_EvtReaderCallbacks_SetMpiCollectiveEndCallback (callbacks, on_collective_end);
  OTF2_EvtReaderCallbacks_SetCallingContextEnterCallback (callbacks, on_context_enter);
  OTF2_EvtReaderCallbacks_SetCallingContextLeaveCallback (callbacks, on_context_leave);
  OTF2_EvtReaderCallbacks_SetCallingContextSampleCallback (callbacks, on_context_sample);
  SET (OmpTaskSwitch, on_task_switch);
  SET (ThreadTaskSwitch, on_task_switch);
  set_other_callbacks (callbacks);
  OTF2_Reader_RegisterEvtCallbacks (reader, event_reader, callbacks, events);
  OTF2_EvtReaderCallbacks_Delete (callbacks);
}

void
assay_otf2_events_clear (AssayOtf2Events *events)
{
  assay_id_map_clear (&events->remote_sides);
}
