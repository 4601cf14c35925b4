#pragma once

#include "assay-explanation.h"

/* An explanation in words: "B is 10.1 % faster: 7.68 s less, mostly in limiter." */
char *assay_explanation_describe (const AssayExplanation *explanation);

/* "the phase from 5.00 s went from 8.00 s to 3.48 s, with MIPS up from 103 to 237" */
char *assay_phase_change_describe (const AssayPhasePairs *phases, const AssayChange *change);

/* Of profiles: the label of the computation whose busiest thread's lead accounts for most of the
 * difference, and for a quarter at least; or NULL. */
const char *assay_explanation_name_uneven_event (const AssayExplanation *explanation);
