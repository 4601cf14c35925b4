#include "assay-longest-wait.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-wait-causes.h"

static guint
get_key (const AssayProfile *profile, const AssayWait *wait, AssayWaitTrait trait)
{
  guint32 path = assay_profile_stack (profile, wait->stack)->event;

  if (trait != ASSAY_WAITS_IN_PATH)
    return trait == ASSAY_WAITS_OF_KIND ? wait->kind : wait->thread;
  return path != ASSAY_NO_INDEX ? path
                                : assay_profile_frame (profile, wait->stack)->function->event;
}

static const AssayWait *
find_longest (const AssayWaits *waits, AssayView *view, AssayWaitTrait trait, guint key)
{
  const AssayWait *longest = NULL;
  double from, to;

  assay_view_get_selected_time (view, &from, &to);
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    {
      AssayWaitList list = assay_waits_between (waits, assay_view_get_thread (view, nth), from, to);

      for (gsize i = 0; i < list.length; i++)
        if ((longest == NULL
             || list.items[i].end - list.items[i].start > longest->end - longest->start)
            && get_key (waits->timeline->profile, &list.items[i], trait) == key)
          longest = &list.items[i];
    }
  return longest;
}

static const AssayWait *
find_worst (AssayView *view, guint thread)
{
  g_autoptr (AssayWaitCauses) causes = assay_wait_causes_new (view, NULL);

  for (guint i = 0; causes != NULL && i < causes->causes->len; i++)
    if (g_array_index (causes->causes, AssayWaitCause, i).thread == thread)
      return g_array_index (causes->causes, AssayWaitCause, i).worst;
  return NULL;
}

const AssayWait *
assay_view_find_longest_wait (AssayView *view, AssayWaitTrait trait, guint key, GError **error)
{
  const AssayWaits *waits = assay_view_get_waits (view, error);
  const AssayWait *found;

  if (waits == NULL)
    return NULL;
  found = trait == ASSAY_WAITS_FOR_THREAD ? find_worst (view, key)
                                          : find_longest (waits, view, trait, key);
  if (found == NULL)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("There is no such wait to show"));
  return found;
}
