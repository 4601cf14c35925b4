#pragma once

#include <glib.h>

/* Such a program takes its files from the build and the source, not from the prefix. */
gboolean assay_runs_from_build_folder (void);

/* Tells gettext where Assay's translations are. */
void assay_bind_translations (void);
