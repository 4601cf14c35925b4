#pragma once

#include "assay-otf2-records.h"

/* Feeds one location's events to its replay. */
typedef struct
{
  const AssayOtf2Records *records;
  const AssayTrace *trace;
  /* For each paradigm, the group of its ranks' locations, or NULL. */
  const AssayOtf2Group *const *ranks;
  AssayReplay *replay;

  /* Whether the replay asked to stop. */
  gboolean was_stopped;
  /* Whether there were events that a plain stack cannot follow. */
  gboolean has_task_switches;

  /*< private >*/
  /* For each inter-communicator, which of its groups is the other side. */
  AssayIdMap remote_sides;
} AssayOtf2Events;

/* For the trace's find_rank. @events needs no replay. */
guint32 assay_otf2_find_rank (const AssayTrace *trace, guint32 communicator, guint32 rank,
                              gconstpointer events);

void assay_otf2_events_register (AssayOtf2Events *events, OTF2_Reader *reader,
                                 OTF2_EvtReader *event_reader);
void assay_otf2_events_clear (AssayOtf2Events *events);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayOtf2Events, assay_otf2_events_clear)
