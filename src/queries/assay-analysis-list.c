#include "assay-analysis.h"

#define ADDRESS(id) &assay_##id##_analysis,

const AssayAnalysis *const assay_analyses[] = { ASSAY_FOR_EACH_ANALYSIS (ADDRESS) NULL };
