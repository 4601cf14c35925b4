#pragma once

#include "assay-trial.h"

/* Decodes a PEC stream from pieces that may end anywhere. assay-pec-stream.c has the layout. */
typedef struct _AssayPecStream AssayPecStream;

/* Every stream of the profiler starts with a length byte and this. */
#define ASSAY_PEC_SIGNATURE "Bappea_"

gboolean assay_pec_has_signature (const guint8 *bytes, gsize length);

AssayPecStream *assay_pec_stream_new (void);
void assay_pec_stream_free (AssayPecStream *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPecStream, assay_pec_stream_free)

gboolean assay_pec_stream_feed (AssayPecStream *self, const guint8 *bytes, gsize length,
                                guint64 most_to_come, GError **error);

/* Whether enough has come to show that the bytes are the profiler's. */
gboolean assay_pec_stream_is_signed (const AssayPecStream *self);

/* Gives the trial its series and metadata. With @is_cut the caller has warned of the cut. */
gboolean assay_pec_stream_finish (AssayPecStream *self, AssayTrial *trial, gboolean is_cut,
                                  GError **error);
