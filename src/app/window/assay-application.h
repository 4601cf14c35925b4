#pragma once

#include <adwaita.h>

/* One window, which every later `assay FILE` opens its files in. */
#define ASSAY_TYPE_APPLICATION (assay_application_get_type ())
G_DECLARE_FINAL_TYPE (AssayApplication, assay_application, ASSAY, APPLICATION, AdwApplication)

AssayApplication *assay_application_new (void);
