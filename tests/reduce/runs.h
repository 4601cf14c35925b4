#pragma once

#include <glib.h>

/* The paths of a synthetic run in each format that can be shared out; NULL-terminated. */
const char *const *write_runs (void);
