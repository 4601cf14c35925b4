#include "assay-captions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-text.h"
#include "assay-thread-sides.h"

char *
assay_describe_time_range (double from, double to)
{
  double precision = fmod (from, 1e3) == 0 && fmod (to, 1e3) == 0 ? 1e3 : (to - from) / 50;
  g_autofree char *start = assay_unit_format_moment (from, precision);
  g_autofree char *end = assay_unit_format_moment (to, precision);

  return g_strdup_printf (_ ("%s to %s"), start, end);
}

void
assay_view_add_time_clause (AssayView *view, GString *line)
{
  g_autofree char *range = NULL;
  double from, to;

  if (assay_trial_is_event_trace (assay_view_get_trial (view))
      && assay_view_get_time_range (view, &from, &to))
    assay_text_add_clause (line, "%s", range = assay_describe_time_range (from, to));
}

/* The threads of a program often have one name. */
static char *
name_sampled_thread (AssayTrial *trial, const AssayThread *thread, const char *name)
{
  const char *tid = assay_metadata_lookup (thread->metadata, "tid");
  const AssayProfile *profile = assay_trial_get_profile (trial);
  g_autofree char *own = name == NULL && tid == NULL
                             ? g_strdup_printf (_ ("Thread %u"), (guint) thread->id.thread)
                             : g_strjoin (" ", name != NULL ? name : _ ("Thread"), tid, NULL);

  /* One process is not summed either where it has a GPU. */
  if (assay_trial_is_summed (trial)
      || (profile->n_devices > 0
          && assay_profile_thread (profile, profile->threads->len - 1)->id.node == 0))
    return g_steal_pointer (&own);
  return thread->id.thread == 0 ? g_strdup_printf (_ ("Rank %d"), thread->id.node)
                                : g_strdup_printf (_ ("Rank %d, %s"), thread->id.node, own);
}

char *
assay_view_name_thread (AssayView *view, guint thread)
{
  const AssayThread *own = assay_profile_thread (assay_view_get_profile (view, NULL), thread);
  const char *name = assay_metadata_lookup (own->metadata, "Name");

  if (assay_trial_is_sampled (assay_view_get_trial (view))
      && (name != NULL || own->metadata != NULL
          || !assay_trial_is_summed (assay_view_get_trial (view))))
    return name_sampled_thread (assay_view_get_trial (view), own, name);
  return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Thread %u"), thread);
}

char *
assay_view_name_with_repeats (AssayView *view)
{
  guint n_repeats = assay_view_get_n_runs (view) - 1;

  if (n_repeats == 0)
    return g_strdup (assay_view_get_name (view));
  return g_strdup_printf (assay_ngettext ("%s and %u repeat", "%s and %u repeats", n_repeats),
                          assay_view_get_name (view), n_repeats);
}

char *
assay_make_comparison_title (AssayView *a, AssayView *b)
{
  g_autofree char *name_a = assay_view_name_with_repeats (a);
  g_autofree char *name_b = assay_view_name_with_repeats (b);

  if (assay_views_are_thread_sides (a, b))
    return g_strdup_printf (_ ("%s: %s against %s"),
                            assay_trial_get_name (assay_view_get_trial (a)),
                            assay_view_get_name (a), assay_view_get_name (b));
  return g_strdup_printf (_ ("%s against %s"), name_a, name_b);
}
