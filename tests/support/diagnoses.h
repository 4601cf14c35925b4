#pragma once

#include "assay-diagnosis.h"
#include "profiles.h"
#include "support.h"

/* In a rule's text ' stands for ". Each fails the test on an error. @other may be NULL. */
AssayRuleSet *parse_rules (const char *text);
AssayDiagnosis *diagnose_with (AssayRuleSet *rules, AssayView *view, AssayView *other);
#define diagnose(text, view) diagnose_with (parse_rules (text), view, NULL)

/* As rows_of() gives them. */
const char *findings_of (const AssayDiagnosis *diagnosis, const char *column_ids);
const char *skipped_of (const AssayDiagnosis *diagnosis, const char *column_ids);

/* The messages of rules that all have to run. */
const char *findings_say (const char *text, AssayView *view);

/* @rules may name further metrics. */
AssayTable *facts_of (const char *type, const char *rules, AssayView *view, AssayView *other);

/* By the built-in rules, none of which may be at fault. */
AssayDiagnosis *diagnose_built_in (AssayView *view, AssayView *other);
#define built_in_findings(view, other, column_ids)                                                 \
  findings_of (diagnose_built_in (view, other), column_ids)

/* The same without the hot spot, which nearly every run has. */
const char *built_in_faults (AssayView *view, AssayView *other, const char *column_ids);

/* One thread, on which main calls f, g and h: they take 10, 50, 30 and 10 s. */
AssayView *small_run (void);

/* Of a trace that counts cache misses and instructions, at 64 MHz. */
typedef struct
{
  guint milliseconds;
  double busy, ipc, misses_in_1000;
} Pace;
#define load_paces(name, ...) load_trace_of_paces (name, (const Pace[]){ __VA_ARGS__, { 0 } })
AssayView *load_trace_of_paces (const char *name, const Pace *paces);
