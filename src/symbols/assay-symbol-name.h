#pragma once

#include <glib.h>

/* The function that a symbol stands for: demangled, and without the marks of versions, of a
 * compiler's clones and of a JIT's tiers, so that all its pieces have one name. */
char *assay_tidy_symbol (const char *symbol);

/* Of two symbols for the same code, whether @symbol is more like what a programmer calls. */
gboolean assay_symbol_is_plainer (const char *symbol, const char *other);
