#pragma once

#include "assay-tau-run.h"

/* The rows of numbers inside an XML profile's data elements. */

typedef enum
{
  ASSAY_TAU_METRIC_IDS,
  ASSAY_TAU_EVENT_IDS,
  ASSAY_TAU_USER_EVENT_IDS,
  ASSAY_TAU_N_ID_KINDS,
} AssayTauIdKind;

/* From the ids that a file defines to the profile's indexes. */
typedef struct _AssayTauIds AssayTauIds;

AssayTauIds *assay_tau_ids_new (void);
void assay_tau_ids_free (AssayTauIds *ids);
void assay_tau_ids_define (AssayTauIds *ids, AssayTauIdKind kind, guint32 id, guint index);

/* Both add to the open set of cells, and on failure leave *at where the fault is. @metric_ids
 * lists the metrics that each row has values for. */
gboolean assay_tau_read_event_rows (AssayTauRun *run, const AssayTauIds *ids,
                                    const char *metric_ids, const char **at, GError **error);
gboolean assay_tau_read_user_event_rows (AssayTauRun *run, const AssayTauIds *ids, const char **at,
                                         GError **error);
