#pragma once

#include "assay-profile.h"

/* A .ppk knows an event by its name alone. Sampled functions can share one, or have an arrow in
 * it, and so get names that TAU's readers take as they are meant. */
typedef struct _AssayPpkNames AssayPpkNames;

AssayPpkNames *assay_ppk_names_new (const AssayProfile *profile);
void assay_ppk_names_free (AssayPpkNames *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPpkNames, assay_ppk_names_free)

char *assay_ppk_names_spell (const AssayPpkNames *self, const AssayEvent *event);
/* As assay_profile_measure_stacks(). */
gsize *assay_ppk_names_measure_stacks (const AssayPpkNames *self);
