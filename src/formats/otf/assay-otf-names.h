#pragma once

#include <glib.h>

/* What the files of an OTF trace are called. This needs no libotf. */

#define ASSAY_OTF_SUFFIX ".otf"

/* The paths of a trace's files that exist, the master file last. */
GPtrArray *assay_otf_list_files (const char *master);
