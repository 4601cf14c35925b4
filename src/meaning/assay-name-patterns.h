#pragma once

#include "assay-stacks.h"

/* The patterns of activities.ini: the user's own, then the built-in ones. */
typedef struct _AssayNamePatterns AssayNamePatterns;

/* Never NULL. Where the user's file cannot be understood it is left out, and @fault says why. */
AssayNamePatterns *assay_name_patterns_load (GError **fault);
void assay_name_patterns_free (AssayNamePatterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayNamePatterns, assay_name_patterns_free)

/* For what is kept of a trial, and has to change with the patterns. */
void assay_name_patterns_add_to_checksum (GChecksum *sum);

/* From what the file states of the function, its @groups and its name. */
AssayPurpose assay_name_patterns_match (const AssayNamePatterns *patterns,
                                        const AssayFunction *function, const char *const *groups);
