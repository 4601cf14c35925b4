#pragma once

#include <glib.h>

/* Where the user keeps rule files that run with the built-in rules. It need not exist. */
char *assay_get_rule_folder (void);

/* The paths of the .drl files in it, sorted. Hidden ones are left out, as editors make those. */
GStrv assay_list_rule_files (GError **error);
