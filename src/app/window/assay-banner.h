#pragma once

#include "assay-page.h"

/* The first warning of each trial that a page shows. One that the user has closed stays away. */
#define ASSAY_TYPE_BANNER (assay_banner_get_type ())
G_DECLARE_FINAL_TYPE (AssayBanner, assay_banner, ASSAY, BANNER, GtkBox)

/* @page may be NULL. */
void assay_banner_show (AssayBanner *self, AssayPage *page);
