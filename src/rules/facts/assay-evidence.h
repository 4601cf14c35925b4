#pragma once

#include <glib.h>

/* The page that shows what a finding is about. */
typedef enum
{
  ASSAY_EVIDENCE_EVENTS,
  ASSAY_EVIDENCE_THREADS,
  ASSAY_EVIDENCE_CALL_TREE,
  ASSAY_EVIDENCE_COUNTERS,
  ASSAY_EVIDENCE_COMPARE,
  /* The range is to be shown and not selected. The thread waits in the middle of it. */
  ASSAY_EVIDENCE_TIMELINE,
} AssayEvidencePage;

/* Where in the first view a fact or a finding can be seen. */
typedef struct
{
  AssayEvidencePage page;
  /* NULL and -1 for none. An event of the second trial alone has a name and no index. The last two
   * frames of a longer call path have that path's index. */
  const char *event_name;
  int event;
  /* The name or formula of the metric in question, or NULL. */
  const char *metric;
  /* Indexes (guint) of the profile's threads, or NULL. */
  GArray *threads;
  /* A part of a trace, in microseconds; there is none unless from < to. */
  double from, to;
} AssayEvidence;
