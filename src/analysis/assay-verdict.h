#pragma once

#include "assay-explanation.h"

/* An explanation in words: "B is 10.1 % faster: 7.68 s less, mostly in limiter." */
char *assay_explanation_describe (const AssayExplanation *explanation);
