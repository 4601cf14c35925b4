#pragma once

#include "assay-explanation.h"

/* An explanation in words: "B is 10.1 % faster: 7.68 s less, mostly in limiter." */
char *assay_explanation_describe (const AssayExplanation *explanation);

/* Of profiles: the label of the event in which the busiest thread's lead over the mean changes
 * most. NULL unless that accounts for a quarter of the difference. */
const char *assay_explanation_name_uneven_event (const AssayExplanation *explanation);

/* These are in assay-phase-verdict.c. */

/* Of counter traces: the phases that changed most, and whether the work is the same. */
GString *assay_explanation_describe_phases (const AssayExplanation *explanation);
/* "the phase from 5.00 s went from 8.00 s to 3.48 s, with MIPS up from 103 to 237" */
char *assay_phase_change_describe (const AssayPhasePairs *phases, const AssayChange *change);
