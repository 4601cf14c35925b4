#pragma once

#include "assay-otf-file.h"
#include "assay-trace.h"

typedef struct
{
  const char *name;
  guint32 group, source;
  /* Its number in the trace. */
  guint32 function;
} AssayOtfFunction;

typedef struct
{
  /* Its index in the trace. */
  guint32 counter;
  guint32 properties;
} AssayOtfCounter;

typedef struct
{
  const char *name;
  guint32 n_members, *members;
} AssayOtfProcessGroup;

/* What the ids in an OTF trace's events stand for. */
typedef struct
{
  AssayCatalogue functions;      /* AssayOtfFunction */
  AssayCatalogue counters;       /* AssayOtfCounter */
  AssayCatalogue process_groups; /* AssayOtfProcessGroup, which are the trace's communicators */
  AssayCatalogue operations;     /* AssayCollectiveKind */
} AssayOtfDefinitions;

/* Also gives @trace its functions, counters, streams, threads and clock. */
gboolean assay_otf_definitions_read (AssayOtfDefinitions *definitions, const AssayOtfFile *file,
                                     AssayTrace *trace, GError **error);
void assay_otf_definitions_clear (AssayOtfDefinitions *definitions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayOtfDefinitions, assay_otf_definitions_clear)
