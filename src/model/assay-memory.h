#pragma once

#include <glib.h>

/* How large arrays are got from the system, and given back. */

/* An array that is made large at once gets huge pages, where one that grows in steps does not. But
 * a header can lie, so room is made for no more than this many times what has come. */
#define ASSAY_MAX_FORESIGHT 64

/* For a program's start. A library must not change its host's allocator. */
void assay_memory_tune (void);

/* For an array from g_malloc() that is about to be filled. */
void assay_memory_advise (gpointer array, gsize size);

/* Gives the system the pages that have been freed. */
void assay_memory_trim (void);
