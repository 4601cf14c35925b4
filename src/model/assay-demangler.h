#pragma once

#include <glib.h>

/* The name of a C++ or Rust symbol, without parameters; NULL if it is neither, or far too long. */
char *assay_demangle (const char *symbol);
