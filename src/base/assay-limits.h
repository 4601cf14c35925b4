#pragma once

#include <glib.h>

/* The limits that hold for every format. docs/robustness.md lists them. */

#define ASSAY_MAX_METRICS 4096
#define ASSAY_MAX_EVENTS (1 << 22)
#define ASSAY_MAX_STACKS (1 << 24)
#define ASSAY_MAX_THREADS (1 << 22)
#define ASSAY_MAX_NAME_SIZE (4 << 20)
#define ASSAY_MAX_GROUPS_OF_AN_EVENT 256

/* @things is translated, as in "events". That is slow, so it is evaluated only on failure. */
#define assay_check_count(count, limit, things, error)                                             \
  ((gsize) (count) <= (limit) || assay_fail_past_limit (limit, things, error))
gboolean assay_fail_past_limit (guint limit, const char *things, GError **error);

gboolean assay_check_name (const char *name, GError **error);

/* Deflate cannot do better than this. */
#define ASSAY_MAX_COMPRESSION 1032

/* Fails for a gzip bomb, of which @packed bytes have so far given @inflated ones. Up to @allowance
 * bytes may repeat at will: few in most formats, and many in rows of bare numbers. */
#define ASSAY_ALLOWANCE (8 << 20)
#define ASSAY_ALLOWANCE_FOR_NUMBERS (1 << 30)
gboolean assay_check_inflation (guint64 inflated, guint64 packed, guint allowance, GError **error);

/* GLib's containers abort when memory runs out. Before it fills them from more input, a reader asks
 * whether @size bytes could still be had. That takes no memory. */
gboolean assay_check_room (guint64 size, GError **error);

/* More than the containers take for one block of any input. */
#define ASSAY_ROOM_FOR_A_BLOCK (32 << 20)

/* How many threads may work at once without using up a limited address space. */
guint assay_count_affordable_threads (void);
