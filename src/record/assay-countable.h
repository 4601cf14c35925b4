#pragma once

#include "assay-table.h"

/* Which events this machine can count for a command. All of these try the events afresh. */

/* The columns of the list. */
enum
{
  ASSAY_COUNTABLE_EVENT,
  ASSAY_COUNTABLE_AVAILABLE,
  ASSAY_COUNTABLE_DEFAULT,
  ASSAY_COUNTABLE_DESCRIPTION,
  ASSAY_COUNTABLE_REASON,
};

/* A row for each of PAPI's presets and the kernel's events, those that can be counted first. The
 * caption's subtitle says what keeps the hardware counters, or all, from use; it is empty where
 * nothing does. */
AssayTable *assay_list_countable_events (void);

/* PAPI's names for what the user asked for, each once; for NULL or none, the default events. Fails,
 * saying what to do, unless they can all be counted at once. */
GStrv assay_choose_events (const char *const *wanted, GError **error);

/* The AssayKernelEvent whose stacks are sampled: the task clock, and then @wanted. For NULL those
 * are the usual ones, as far as they find a counter that none of @counted needs. */
GPtrArray *assay_choose_sampled_events (const char *const *wanted, const char *const *counted,
                                        GError **error);

/* Whether PAPI does the counting here, and not the kernel alone. The error is a clause. */
gboolean assay_check_papi_serves (GError **error);

/* A sentence; NULL where instructions can be counted. */
char *assay_explain_missing_mips (void);
