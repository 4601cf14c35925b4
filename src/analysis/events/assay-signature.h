#pragma once

#include "assay-profile.h"

/* What tells one program's runs from another's: the main event, and where the time goes. */
typedef struct _AssaySignature AssaySignature;

AssaySignature *assay_signature_new (const AssayProfile *profile);
AssaySignature *assay_signature_ref (AssaySignature *signature);
void assay_signature_unref (AssaySignature *signature);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySignature, assay_signature_unref)
gboolean assay_signatures_match (const AssaySignature *a, const AssaySignature *b);
gboolean assay_signatures_share_main_event (const AssaySignature *a, const AssaySignature *b);
