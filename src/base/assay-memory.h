#pragma once

#include <glib.h>

/* How much memory there is, and how large arrays are got from the system and given back. */

/* An array that is made large at once gets huge pages, where one that grows in steps does not. But
 * a header can lie, so room is made for no more than this many times what has come. */
#define ASSAY_MAX_FORESIGHT 64

/* Whether this process may fill @size more bytes. Its memory is the machine's, or less in a
 * container or a batch job. */
gboolean assay_memory_has_room (guint64 size);
/* The lowest memory limit of the control groups in @groups, which is as /proc/self/cgroup, and of
 * those above them. G_MAXUINT64 for none. */
guint64 assay_memory_find_group_limit (const char *groups, const char *mount_point);

gboolean assay_fail_without_memory (GError **error);

/* Resizes the array whose address is given. Memory sized by the input goes through here, so that
 * running out of it is an error and not an abort. On failure the array is left as it was. */
gboolean assay_try_resize (gpointer array_address, gsize count, gsize element_size, GError **error);

/* Makes room for @count elements in such an array, with some to spare. */
gboolean assay_try_reserve (gpointer array_address, gsize *capacity, gsize count,
                            gsize element_size, GError **error);

/* For a program's start. A library must not change its host's allocator. */
void assay_memory_tune (void);

/* For an array from g_malloc() that is about to be filled. */
void assay_memory_advise (gpointer array, gsize size);

/* Gives the system the pages that have been freed. */
void assay_memory_trim (void);
/* Trims once at the end, and not for each trial: every trim goes through the whole heap. */
void assay_memory_free_many (GDestroyNotify free_all, gpointer data);
