#pragma once

#include "assay-trial.h"

/* Which functions belong together, where not as the file has it. docs/groups.md gives the rules. */

#define ASSAY_USUAL_THRESHOLD 5

typedef enum
{
  ASSAY_GROUP_AS_RECORDED,
  ASSAY_GROUP_SMALL_TOGETHER,
  ASSAY_GROUP_BY_FILE,
  ASSAY_GROUP_BY_PATTERN,
} AssayGroupingMethod;

/* Immutable. */
typedef struct
{
  AssayGroupingMethod method;
  /* A group of fewer functions is small. */
  guint threshold;
  /* Lines of "GROUP = PATTERN". */
  char *text;

  /*< private >*/
  GArray *patterns;
} AssayGroupingRule;

/* Only ASSAY_GROUP_BY_PATTERN can fail, and names the line. @text may be NULL. */
AssayGroupingRule *assay_grouping_rule_new (AssayGroupingMethod method, guint threshold,
                                            const char *text, GError **error);
AssayGroupingRule *assay_grouping_rule_ref (AssayGroupingRule *rule);
void assay_grouping_rule_unref (AssayGroupingRule *rule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayGroupingRule, assay_grouping_rule_unref)

/* For each AssayFunctionDefinition, the name of its new group; or NULL where it stays as it is. */
GPtrArray *assay_grouping_rule_apply (const AssayGroupingRule *rule, const GArray *functions);

/* What a rule makes of a profile's events. Immutable. */
typedef struct
{
  AssayGroupingRule *rule;
  /* The profile's groups, then the new ones. */
  GPtrArray *names;
  /* By function: its new group as a list of one, or NULL where it stays as it is. */
  GSList **moved;

  /*< private >*/
  GSList *lists;
} AssayGrouping;

AssayGrouping *assay_grouping_new (AssayTrial *trial, AssayGroupingRule *rule);
AssayGrouping *assay_grouping_ref (AssayGrouping *grouping);
void assay_grouping_unref (AssayGrouping *grouping);
