#include "assay-view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"

/* The profile of the selected time. */
typedef struct
{
  AssayProfile *profile;
} Cut;

static void
clear_cut (gpointer cut)
{
  assay_profile_free (((Cut *) cut)->profile);
}

static void
release_cut (Cut *cut)
{
  g_atomic_rc_box_release_full (cut, clear_cut);
}

struct _AssayView
{
  GObject parent_instance;

  AssayTrial *trial;
  /* Where the trial is the counter trace of a sampled one: that one. */
  AssayTrial *sampled;
  GRefString *name;
  double speed;
  gboolean is_weak;
  double from, to;
  /* Each may be NULL. */
  Cut *cut;
  AssayGrouping *grouping;
  /* NULL for all. */
  GArray *threads;
  int event;
  AssayDefinitions *definitions;
  GStrv derived_series;
  GPtrArray *repeats;
};

G_DEFINE_FINAL_TYPE (AssayView, assay_view, G_TYPE_OBJECT)

static void
assay_view_finalize (GObject *object)
{
  AssayView *self = ASSAY_VIEW (object);

  g_object_unref (self->trial);
  g_clear_object (&self->sampled);
  g_ref_string_release (self->name);
  g_clear_pointer (&self->cut, release_cut);
  g_clear_pointer (&self->grouping, assay_grouping_unref);
  g_clear_pointer (&self->threads, g_array_unref);
  assay_definitions_unref (self->definitions);
  g_strfreev (self->derived_series);
  g_clear_pointer (&self->repeats, g_ptr_array_unref);
  G_OBJECT_CLASS (assay_view_parent_class)->finalize (object);
}

static void
assay_view_class_init (AssayViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_view_finalize;
}

static void
assay_view_init (AssayView *self)
{
  self->from = -INFINITY;
  self->to = INFINITY;
  self->event = -1;
}

AssayView *
assay_view_new (AssayTrial *trial)
{
  AssayView *self = g_object_new (ASSAY_TYPE_VIEW, NULL);

  self->trial = g_object_ref (trial);
  self->name = g_ref_string_new (assay_trial_get_name (trial));
  self->definitions = assay_definitions_new (NULL);
  self->derived_series = g_new0 (char *, 1);
  return self;
}

static AssayView *
copy_view (AssayView *self)
{
  AssayView *copy = g_object_new (ASSAY_TYPE_VIEW, NULL);

  copy->trial = g_object_ref (self->trial);
  g_set_object (&copy->sampled, self->sampled);
  copy->name = g_ref_string_acquire (self->name);
  copy->speed = self->speed;
  copy->is_weak = self->is_weak;
  copy->from = self->from;
  copy->to = self->to;
  copy->cut = self->cut != NULL ? g_atomic_rc_box_acquire (self->cut) : NULL;
  copy->grouping = self->grouping != NULL ? assay_grouping_ref (self->grouping) : NULL;
  copy->threads = self->threads != NULL ? g_array_ref (self->threads) : NULL;
  copy->event = self->event;
  copy->definitions = assay_definitions_ref (self->definitions);
  copy->derived_series = g_strdupv (self->derived_series);
  copy->repeats = self->repeats != NULL ? g_ptr_array_ref (self->repeats) : NULL;
  return copy;
}

AssayTrial *
assay_view_get_trial (AssayView *self)
{
  return self->trial;
}

const char *
assay_view_get_name (AssayView *self)
{
  return self->name;
}

const AssayProfile *
assay_view_get_profile (AssayView *self, GError **error)
{
  const AssayProfile *profile =
      self->cut != NULL ? self->cut->profile : assay_trial_get_profile (self->trial);

  if (profile == NULL)
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("%s is a counter trace: it has no events or threads"), self->name);
  return profile;
}

AssayView *
assay_view_with_name (AssayView *self, const char *name)
{
  AssayView *copy = copy_view (self);

  g_ref_string_release (copy->name);
  copy->name = g_ref_string_new (name);
  return copy;
}

AssayView *
assay_view_with_speed (AssayView *self, double hertz)
{
  AssayView *copy = copy_view (self);

  copy->speed = hertz;
  return copy;
}

double
assay_view_get_speed (AssayView *self)
{
  return self->speed;
}

AssayView *
assay_view_with_weak_scaling (AssayView *self, gboolean is_weak)
{
  AssayView *copy = copy_view (self);

  copy->is_weak = is_weak;
  return copy;
}

gboolean
assay_view_scales_weakly (AssayView *self)
{
  return self->is_weak;
}

AssayView *
assay_view_with_time_range (AssayView *self, double from, double to)
{
  AssayView *copy = copy_view (self);

  if (from != self->from || to != self->to)
    g_clear_pointer (&copy->cut, release_cut);
  copy->from = from;
  copy->to = to;
  return copy;
}

gboolean
assay_view_needs_cut (AssayView *self)
{
  return self->cut == NULL && assay_trial_get_timeline (self->trial) != NULL
         && (isfinite (self->from) || isfinite (self->to));
}

AssayView *
assay_view_cut (AssayView *self, GError **error)
{
  g_autoptr (AssayView) copy = copy_view (self);
  Cut cut;

  if (!assay_view_needs_cut (self))
    return g_steal_pointer (&copy);
  cut.profile = assay_timeline_make_profile (assay_trial_get_timeline (self->trial), self->from,
                                             self->to, error);
  if (cut.profile == NULL)
    return NULL;
  copy->cut = g_atomic_rc_box_dup (sizeof cut, &cut);
  return g_steal_pointer (&copy);
}

AssayView *
assay_view_with_cut_of (AssayView *self, AssayView *other)
{
  AssayView *copy = copy_view (self);

  if (self->cut == NULL && other->cut != NULL && self->trial == other->trial
      && self->from == other->from && self->to == other->to)
    copy->cut = g_atomic_rc_box_acquire (other->cut);
  return copy;
}

gboolean
assay_view_get_selected_time (AssayView *self, double *from, double *to)
{
  *from = self->from;
  *to = self->to;
  return isfinite (self->from) || isfinite (self->to);
}

gboolean
assay_view_get_time_range (AssayView *self, double *from, double *to)
{
  gboolean is_selected = assay_view_get_selected_time (self, from, to);
  double start, end;

  assay_trial_get_time_extent (self->trial, &start, &end);
  *from = CLAMP (*from, start, end);
  *to = CLAMP (*to, start, end);
  return is_selected;
}

static gboolean
check_thread (AssayView *self, guint index, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (self, error);

  if (profile == NULL)
    return FALSE;
  if (profile->threads->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s holds no data for single threads"),
                       self->name);
  if (index >= profile->threads->len)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s has no thread %u: its threads are 0 to %u"), self->name, index,
                       profile->threads->len - 1);
  return TRUE;
}

AssayView *
assay_view_with_threads (AssayView *self, const guint *indexes, guint n_indexes, GError **error)
{
  AssayView *copy;

  for (guint i = 0; i < n_indexes; i++)
    if (!check_thread (self, indexes[i], error))
      return NULL;

  copy = copy_view (self);
  g_clear_pointer (&copy->threads, g_array_unref);
  if (n_indexes > 0)
    copy->threads =
        g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *indexes), indexes, n_indexes);
  return copy;
}

AssayView *
assay_view_with_threads_of (AssayView *self, AssayView *other)
{
  const GArray *threads = other->threads;

  return assay_view_with_threads (self, threads != NULL ? (const guint *) threads->data : NULL,
                                  threads != NULL ? threads->len : 0, NULL);
}

gboolean
assay_view_has_thread_selection (AssayView *self)
{
  return self->threads != NULL;
}

const GArray *
assay_view_get_selected_threads (AssayView *self)
{
  return self->threads;
}

guint
assay_view_get_n_threads (AssayView *self)
{
  const AssayProfile *profile = assay_trial_get_profile (self->trial);

  if (self->threads != NULL)
    return self->threads->len;
  return profile != NULL ? profile->threads->len : 0;
}

guint
assay_view_get_thread (AssayView *self, guint nth)
{
  return self->threads != NULL ? g_array_index (self->threads, guint, nth) : nth;
}

guint8 *
assay_view_flag_threads (AssayView *self)
{
  guint8 *flags = self->threads != NULL
                      ? g_new0 (guint8, assay_trial_get_profile (self->trial)->threads->len)
                      : NULL;

  for (guint nth = 0; flags != NULL && nth < self->threads->len; nth++)
    flags[assay_view_get_thread (self, nth)] = TRUE;
  return flags;
}

AssayView *
assay_view_with_event (AssayView *self, int event)
{
  AssayView *copy = copy_view (self);

  copy->event = event;
  return copy;
}

int
assay_view_get_event (AssayView *self)
{
  return self->event;
}

AssayView *
assay_view_with_grouping (AssayView *self, AssayGroupingRule *rule)
{
  AssayView *copy = copy_view (self);

  if (rule == assay_view_get_grouping (self))
    return copy;
  g_clear_pointer (&copy->grouping, assay_grouping_unref);
  if (rule != NULL && assay_trial_get_profile (self->trial) != NULL)
    copy->grouping = assay_grouping_new (self->trial, rule);
  return copy;
}

AssayGroupingRule *
assay_view_get_grouping (AssayView *self)
{
  return self->grouping != NULL ? self->grouping->rule : NULL;
}

const GPtrArray *
assay_view_get_groups (AssayView *self)
{
  return self->grouping != NULL ? self->grouping->names
                                : assay_trial_get_profile (self->trial)->groups;
}

const GSList *
assay_view_get_event_groups (AssayView *self, guint event)
{
  const AssayEvent *of = assay_profile_event (assay_trial_get_profile (self->trial), event);

  return self->grouping != NULL && self->grouping->moved[of->function->index] != NULL
             ? self->grouping->moved[of->function->index]
             : of->groups;
}

AssayView *
assay_view_with_definitions (AssayView *self, AssayDefinitions *definitions)
{
  AssayView *copy = copy_view (self);

  assay_definitions_unref (copy->definitions);
  copy->definitions = assay_definitions_ref (definitions);
  return copy;
}

AssayDefinitions *
assay_view_get_definitions (AssayView *self)
{
  return self->definitions;
}

AssayView *
assay_view_with_derived_series (AssayView *self, const char *const *formulas)
{
  AssayView *copy = copy_view (self);

  g_strfreev (copy->derived_series);
  copy->derived_series = g_strdupv ((GStrv) formulas);
  return copy;
}

const char *const *
assay_view_get_derived_series (AssayView *self)
{
  return (const char *const *) self->derived_series;
}

AssayView *
assay_view_with_repeats (AssayView *self, GPtrArray *trials)
{
  AssayView *copy = copy_view (self);

  g_clear_pointer (&copy->repeats, g_ptr_array_unref);
  copy->repeats = trials != NULL ? g_ptr_array_ref (trials) : NULL;
  return copy;
}

guint
assay_view_get_n_runs (AssayView *self)
{
  return 1 + (self->repeats != NULL ? self->repeats->len : 0);
}

AssayView *
assay_view_with_trial (AssayView *self, AssayTrial *trial)
{
  AssayView *copy = assay_view_with_repeats (self, NULL);

  g_set_object (&copy->trial, trial);
  g_clear_object (&copy->sampled);
  g_clear_pointer (&copy->cut, release_cut);
  g_clear_pointer (&copy->grouping, assay_grouping_unref);
  copy->event = -1;
  return copy;
}

AssayView *
assay_view_of_run (AssayView *self, guint run)
{
  g_autofree char *name = NULL;
  g_autoptr (AssayView) other = NULL;
  g_autoptr (AssayView) named = NULL;

  if (run == 0)
    return assay_view_with_repeats (self, NULL);
  name = assay_trial_get_name_apart_from (self->repeats->pdata[run - 1], self->trial);
  other = assay_view_with_trial (self, self->repeats->pdata[run - 1]);
  named = assay_view_with_name (other, name);
  return assay_view_with_grouping (named, assay_view_get_grouping (self));
}

AssayView *
assay_view_of_counters (AssayView *self)
{
  g_autoptr (GPtrArray) repeats = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (AssayView) first =
      assay_view_with_trial (self, assay_trial_get_counter_trace (self->trial));

  for (guint i = 0; self->repeats != NULL && i < self->repeats->len; i++)
    g_ptr_array_add (repeats,
                     g_object_ref (assay_trial_get_counter_trace (self->repeats->pdata[i])));
  if (first->trial == self->trial)
    return assay_view_with_repeats (self, repeats);
  g_clear_pointer (&first->threads, g_array_unref);
  first->sampled = g_object_ref (self->trial);
  return assay_view_with_repeats (first, repeats);
}

AssayTrial *
assay_view_get_sampled_trial (AssayView *self)
{
  return assay_trial_is_sampled (self->trial) && !assay_trial_is_untimed (self->trial)
             ? self->trial
             : self->sampled;
}

gboolean
assay_view_cut_samples (AssayView **self, GError **error)
{
  AssayView *cut = assay_trial_is_sampled ((*self)->trial) ? assay_view_cut (*self, error)
                                                           : g_object_ref (*self);

  if (cut == NULL)
    return FALSE;
  g_object_unref (*self);
  *self = cut;
  return TRUE;
}

const AssayTimeline *
assay_view_get_timeline (AssayView *view, GError **error)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));

  if (timeline == NULL)
    assay_fail (
        error, ASSAY_ERROR_MISSING,
        assay_trial_is_event_trace (assay_view_get_trial (view))
            ? _ ("%s has no timeline without the files of its trace")
            : _ ("%s has no timeline of calls and messages. That takes a trace or a recording"),
        assay_view_get_name (view));
  return timeline;
}
