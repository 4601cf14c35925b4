#pragma once

#include "assay-diagnosis.h"

/* Findings as people read them. The texts are safe to show, and empty where there is none. */

/* All the findings (AssayFinding), or only those about how two trials differ. The array does not
 * own them. */
GPtrArray *assay_diagnosis_select (const AssayDiagnosis *diagnosis, gboolean of_comparison);
/* How to read a list of them. */
const char *assay_findings_get_caveat (void);

/* What to say where there are none. */
const char *assay_diagnosis_describe_no_findings (const AssayDiagnosis *diagnosis);
/* "19 of 31 rules need other data" */
char *assay_diagnosis_describe_skipped (const AssayDiagnosis *diagnosis);

/* The title, with the event where that does not name it. */
char *assay_finding_make_heading (const AssayFinding *finding);
/* "34.4 s (37.5 %) at stake" */
char *assay_finding_describe_stake (const AssayFinding *finding);
/* Its lines, with a leading tab as an indent. */
char *assay_finding_format_message (const AssayFinding *finding);
/* "What to try: …" */
char *assay_finding_format_advice (const AssayFinding *finding);

/* Adds to @problems a line for each rule that was skipped for a fault of its own. Most built-in
 * rules want counters that a trial lacks, so only rules that were asked for report a missing one.
 */
void assay_diagnosis_list_problems (const AssayDiagnosis *diagnosis, GPtrArray *problems);

/* Its file, line, name and reason. */
char *assay_skipped_rule_describe (const AssaySkippedRule *skipped);

/* All of it, wrapped for a terminal. @b is NULL unless two trials were diagnosed. */
char *assay_diagnosis_to_text (const AssayDiagnosis *diagnosis, AssayView *a, AssayView *b);
