#pragma once

#include "assay-explanation.h"

/* The explanation of two counter traces in words. */
char *assay_explanation_describe_traces (const AssayExplanation *explanation);

/* "the phase from 5.00 s went from 8.00 s to 3.48 s, with MIPS up from 103 to 237" */
char *assay_phase_change_describe (const AssayPhasePairs *phases, const AssayEventChange *change);
