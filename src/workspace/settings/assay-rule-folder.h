#pragma once

#include "assay-rule-set.h"

/* Where the user keeps rule files that run with the built-in rules. It need not exist. */
char *assay_get_rule_folder (void);

/* The paths of the .drl files in it, sorted. Hidden ones are left out, as editors make those. */
GStrv assay_list_rule_files (GError **error);

/* The built-in rules and those in the folder. @problems gets a line for each file that is left out.
 */
AssayRuleSet *assay_load_usual_rules (GPtrArray *problems);
