#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* Gives each page the documents that it has data in, and hides the pages that get none. */
void assay_assign_pages (AdwViewStack *pages, AssaySession *session);
