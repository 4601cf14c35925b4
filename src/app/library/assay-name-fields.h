#pragma once

#include <adwaita.h>

#include "assay-library-index.h"

/* Entries for the parts of a name in the library, with menus of the applications and experiments
 * that it has.
 *
 * Signal: "edited". Return activates the dialog's default widget. */
#define ASSAY_TYPE_NAME_FIELDS (assay_name_fields_get_type ())
G_DECLARE_FINAL_TYPE (AssayNameFields, assay_name_fields, ASSAY, NAME_FIELDS, AdwBin)

/* Shows the first @depth of @parts. */
void assay_name_fields_set_up (AssayNameFields *self, AssayLibraryIndex *index, char *const *parts,
                               AssayDepth depth);
void assay_name_fields_focus (AssayNameFields *self, AssayDepth depth);

/* NULL while a part is empty. */
char *assay_name_fields_get_name (AssayNameFields *self);
