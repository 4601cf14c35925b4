#include "assay-presence.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-counter.h"

/* The weights of the samples in one interval. */
typedef struct
{
  double part, all;
} Share;

static void
read_shares (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const Share *shares = (const Share *) source + first;

  for (gsize i = 0; i < count; i++)
    {
      amounts[i] = 100 * shares[i].part;
      weights[i] = shares[i].all;
    }
}

/* By stack, whether the function is anywhere in it. */
static guint8 *
flag_stacks (const AssayProfile *profile, const AssayFunction *function)
{
  guint8 *has_it = g_new0 (guint8, profile->stacks->len);

  for (guint32 i = 1; i < profile->stacks->len; i++)
    has_it[i] = has_it[assay_profile_stack (profile, i)->parent]
                || assay_profile_frame (profile, i)->function == function;
  return has_it;
}

static char *
make_title (const AssayProfile *profile, guint event)
{
  const char *label = assay_profile_get_event_label (profile, event);
  const char *metric = assay_profile_metric (profile, 0)->name;

  if (g_str_equal (metric, ASSAY_COUNTER_TIME))
    return g_strdup_printf (_ ("%s: share of the CPU time"), label);
  /* Translators: a function, and a counter such as “cycles”. */
  return g_strdup_printf (_ ("%s: share of %s"), label, metric);
}

static AssaySeries *
make_series (const char *id, const char *title, AssayTimeAxis *axis, Share *shares)
{
  AssaySeries *series = assay_series_new_computed (
      &(AssaySeriesInfo){ id, title, id, ASSAY_SERIES_RATIO, ASSAY_UNIT_PERCENT }, axis,
      read_shares, shares, g_free);

  /* This builds its levels, which the first frame would otherwise wait for. */
  assay_series_summarise (series, 0, G_MAXSIZE);
  return series;
}

AssayPresence *
assay_presence_new (AssayView *view, guint event)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayTimeline *timeline = assay_trial_get_timeline (trial);
  const AssayProfile *profile = timeline->profile;
  const AssayFunction *function = assay_profile_event (profile, event)->function;
  AssayTimeAxis *axis = assay_series_get_axis (assay_trial_get_series (trial)->pdata[0]);
  g_autofree guint8 *is_chosen = assay_view_flag_threads (view);
  g_autofree guint8 *has_it = flag_stacks (profile, function);
  g_autofree char *title = make_title (profile, function->event);
  Share *own = g_new0 (Share, axis->n_samples), *with_callees = g_new0 (Share, axis->n_samples);
  AssayPresence *presence = g_atomic_rc_box_new (AssayPresence);

  for (guint thread = 0; thread < timeline->tracks->len && !assay_is_cancelled (); thread++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, thread);

      for (gsize i = 0; i < track->n_samples && (is_chosen == NULL || is_chosen[thread]); i++)
        {
          gsize interval = MAX (assay_time_axis_count_before (axis, track->sample_times[i]), 1) - 1;
          double weight = track->sample_metrics[i] == 0 ? track->sample_weights[i] : 0;
          guint32 stack = track->sample_stacks[i];

          with_callees[interval].all = own[interval].all += weight;
          with_callees[interval].part += has_it[stack] ? weight : 0;
          own[interval].part +=
              assay_profile_frame (profile, stack)->function == function ? weight : 0;
        }
    }
  presence->own = make_series ("exclusive_share", title, axis, own);
  presence->with_callees = make_series ("inclusive_share", title, axis, with_callees);
  return presence;
}

static void
clear_presence (AssayPresence *presence)
{
  assay_series_unref (presence->own);
  assay_series_unref (presence->with_callees);
}

ASSAY_DEFINE_SHARED (AssayPresence, assay_presence, clear_presence)
