#pragma once

#include "assay-papi-file.h"
#include "assay-trial.h"

/* Collects the regions of PAPI's high-level output, one process after another, into a profile. */
typedef struct _AssayPapiRegions AssayPapiRegions;

AssayPapiRegions *assay_papi_regions_new (AssayTrial *trial);
void assay_papi_regions_free (AssayPapiRegions *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPapiRegions, assay_papi_regions_free)

/* Takes what one file holds. Damage becomes a warning that starts with @label. */
gboolean assay_papi_regions_add_process (AssayPapiRegions *self, const AssayPapiFile *file,
                                         gint32 rank, const char *label, GError **error);

/* Gives the trial its profile. */
gboolean assay_papi_regions_finish (AssayPapiRegions *self, GError **error);
