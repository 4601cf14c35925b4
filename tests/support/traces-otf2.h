#pragma once

#include <glib.h>
#include <otf2/otf2.h>

/* A synthetic OTF2 archive, for what the descriptions of traces.h cannot say. It has a clock of
 * 1 MHz unless another is defined after it, and its chunks are as small as they can be. */
typedef struct
{
  const char *anchor;
  OTF2_Archive *archive;
  OTF2_GlobalDefWriter *definitions;
  guint n_strings;
  /* If above 0, what each location claims in place of its number of events. */
  guint64 placeholder;
} Otf2Draft;

Otf2Draft *draft_otf2 (const char *name);
/* NULL gives the undefined string. */
OTF2_StringRef draft_string (Otf2Draft *draft, const char *text);
void draft_region (Otf2Draft *draft, OTF2_RegionRef id, const char *name);
void draft_process (Otf2Draft *draft, OTF2_LocationGroupRef id, const char *name);
OTF2_EvtWriter *draft_events (Otf2Draft *draft, OTF2_LocationRef location);
/* Once its events and local definitions are written. */
void draft_location (Otf2Draft *draft, OTF2_LocationRef id, const char *name,
                     OTF2_LocationType type, OTF2_LocationGroupRef process);
/* Of MPI. */
void draft_group (Otf2Draft *draft, OTF2_GroupRef id, OTF2_GroupType type, const guint64 *members,
                  guint n_members);
/* Returns the anchor's path. */
const char *finish_draft (Otf2Draft *draft);
