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

/* EZTrace's “P#2 / P#2T#1” is thread 1 of rank 2. NULL for any other name. */
static char *
name_eztrace_thread (const char *name)
{
  g_auto (GStrv) parts =
      g_str_has_prefix (name, "P#")
          ? g_regex_split_simple ("^P#(\\d{1,9}) / P#\\1T#(\\d{1,9})$", name, 0, 0)
          : NULL;
  g_autofree char *own = NULL;
  int rank;

  if (parts == NULL || g_strv_length (parts) < 3)
    return NULL;
  rank = (int) g_ascii_strtoll (parts[1], NULL, 10);
  own = g_strdup_printf (_ ("Thread %u"), (guint) g_ascii_strtoull (parts[2], NULL, 10));
  return g_str_equal (parts[2], "0") ? g_strdup_printf (_ ("Rank %d"), rank)
                                     : g_strdup_printf (_ ("Rank %d, %s"), rank, own);
}

char *
assay_view_name_thread (AssayView *view, guint thread)
{
  const AssayThread *own = assay_profile_thread (assay_view_get_profile (view, NULL), thread);
  const char *name = assay_metadata_lookup (own->metadata, "Name");
  char *plain;

  if (assay_trial_is_sampled (assay_view_get_trial (view))
      && (name != NULL || own->metadata != NULL
          || !assay_trial_is_summed (assay_view_get_trial (view))))
    return name_sampled_thread (assay_view_get_trial (view), own, name);
  if (name == NULL)
    return g_strdup_printf (_ ("Thread %u"), thread);
  plain = name_eztrace_thread (name);
  return plain != NULL ? plain : g_strdup (name);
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
