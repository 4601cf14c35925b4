#pragma once

#include <gio/gio.h>

/* What is installed beside the program. */

GSettings *assay_get_settings (void);
char *assay_get_sample_path (const char *name);
