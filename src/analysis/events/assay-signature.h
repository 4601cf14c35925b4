#pragma once

#include "assay-profile.h"
#include "assay-shared.h"

/* What tells one program's runs from another's: the main event, and where the time goes. */
typedef struct _AssaySignature AssaySignature;

AssaySignature *assay_signature_new (const AssayProfile *profile);
ASSAY_DECLARE_SHARED (AssaySignature, assay_signature)
gboolean assay_signatures_match (const AssaySignature *a, const AssaySignature *b);
gboolean assay_signatures_share_main_event (const AssaySignature *a, const AssaySignature *b);
