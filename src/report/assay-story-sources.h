#pragma once

#include "assay-diagnosis.h"
#include "assay-story.h"

/* Ends a report with what it takes to check it: the formulas behind its figures, and its inputs. */
void assay_story_add_sources (AssayReport *report, const AssayStory *story,
                              const AssayDiagnosis *diagnosis);
