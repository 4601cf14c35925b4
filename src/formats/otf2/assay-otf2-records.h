#pragma once

#include "assay-otf2-file.h"
#include "assay-trace.h"

/* The global definitions of an OTF2 trace as they are in the file. They refer to each other by id,
 * in any order, and nothing vouches for a reference. */

typedef struct
{
  guint32 id, name, kind, parent;
} AssayOtf2SystemNode;

typedef struct
{
  guint32 id, name, system_node, creator;
  /* Set later: how many locations it has, and how many define as many events as its first. */
  guint32 n_locations, n_alike;
  guint64 n_events_of_first;
} AssayOtf2LocationGroup;

typedef struct
{
  guint64 id, n_events;
  guint32 name, group;
  OTF2_LocationType type;
} AssayOtf2Location;

typedef struct
{
  guint32 name, file, first_line;
  OTF2_Paradigm paradigm;
  OTF2_RegionRole role;
  /* Set later: its number in the trace, and the group of regions that has it. */
  guint32 function;
  const struct _AssayOtf2Group *group;
} AssayOtf2Region;

typedef struct
{
  guint32 region, parent;
} AssayOtf2Context;

typedef struct _AssayOtf2Group
{
  guint32 id, name;
  OTF2_GroupType type;
  OTF2_Paradigm paradigm;
  OTF2_GroupFlag flags;
  guint32 n_members;
  guint64 *members;
} AssayOtf2Group;

typedef struct
{
  /* The second is undefined, except in an inter-communicator. */
  guint32 groups[2];
} AssayOtf2Communicator;

typedef struct
{
  guint32 name, unit;
  OTF2_MetricMode mode;
  double factor;
  /* Set later: its index in the trace. */
  gboolean is_synchronous;
  guint32 counter;
} AssayOtf2Member;

/* A class or an instance, which share their ids. */
typedef struct
{
  gboolean is_instance;
  /* Of a class. */
  guint8 n_members;
  guint32 *members;
  gboolean is_synchronous;
  /* Of an instance. */
  guint32 metric_class;
  OTF2_MetricScope scope_kind;
  guint64 scope_id;
  /* Set later: its scope in the trace. */
  guint32 scope;
} AssayOtf2Metric;

typedef struct
{
  AssayCatalogue strings, system_nodes, location_groups, locations, regions, groups, communicators,
      members, metrics, contexts;
  /* The seconds between the samples of each generator (double); NaN if no clock drives it. */
  AssayCatalogue periods;

  /*< private >*/
  AssayTrace *trace;
  GPtrArray *arrays;
  GError *error;
} AssayOtf2Records;

/* Also sets the trace's clock. */
gboolean assay_otf2_records_read (AssayOtf2Records *records, OTF2_Reader *reader,
                                  const char *anchor, AssayTrace *trace, GError **error);
void assay_otf2_records_clear (AssayOtf2Records *records);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayOtf2Records, assay_otf2_records_clear)
