#pragma once

#include "assay-wait-chains.h"

/* What the timeline says of one call, message or wait. Each line stands by itself. */

/* Adds lines on the messages, the collective and the wait of the innermost call at @time, which
 * lasts from @start to @end. */
void assay_waits_note_call (const AssayWaits *waits, guint thread, double time, double start,
                            double end, GPtrArray *lines);

/* "Message from rank 0 to rank 1 · 8 B · the receiver waits 2.00 ms" */
char *assay_waits_note_message (const AssayWaits *waits, const AssayMessage *message);

/* "Late sender: rank 2 waits 2 s for rank 1, which waits for rank 0, which is in foo." */
char *assay_waits_describe_chain (const AssayWaits *waits, const GArray *links);
