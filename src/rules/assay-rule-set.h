#pragma once

#include "assay-finding.h"
#include "assay-shared.h"

/* The rules of some files, which share their facts when they run; docs/rules.md gives the language.
 * Immutable, and safe to share between threads. */
typedef struct _AssayRuleSet AssayRuleSet;

AssayRuleSet *assay_rule_set_new_built_in (void);

/* The message of a syntax error starts with "FILE:LINE:COLUMN: ". */
AssayRuleSet *assay_rule_set_parse (const char *name, const char *text, GError **error);

/* The rules of the files that can be read, after the built-in ones if those are wanted. One file
 * that is half written should not keep the others from running, so its error only joins @problems.
 */
AssayRuleSet *assay_rule_set_gather (gboolean with_built_in, const char *const *paths,
                                     GPtrArray *problems);

/* The rules of the files that a user named. Each has to have some. */
AssayRuleSet *assay_rule_set_load_all (const char *const *paths, GError **error);

ASSAY_DECLARE_SHARED (AssayRuleSet, assay_rule_set)

/* The names of its files, with "built-in" for all of those. */
GStrv assay_rule_set_list_files (const AssayRuleSet *set);

/* AssaySkippedRule, for each rule that is outside the language. */
GPtrArray *assay_rule_set_list_skipped (const AssayRuleSet *set);

/* The rest is for src/rules. */

struct _AssayRuleSet
{
  GPtrArray *files;
  /* AssayRule, in the order of the files. */
  GPtrArray *rules;
  /* Whether the user named the files. */
  gboolean was_asked_for;
};
