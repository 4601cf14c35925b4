#pragma once

#include <gio/gio.h>

/* What is installed beside the program. A program that runs from its build folder takes these
 * from the build and the source instead. */

GSettings *assay_get_settings (void);
char *assay_get_sample_path (const char *name);
