#include "assay-groups.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-per-thread.h"
#include "assay-profile-builder.h"
#include "assay-statistics.h"

#define FORMAT "groups"

gboolean
assay_event_is_in_group (const AssayProfile *profile, const AssayEvent *event, const char *group)
{
  for (const GSList *link = event->groups; link != NULL; link = link->next)
    if (g_str_equal (profile->groups->pdata[GPOINTER_TO_UINT (link->data)], group))
      return TRUE;
  return FALSE;
}

const char *
assay_view_name_group (AssayView *view, guint event)
{
  const GSList *groups = assay_view_get_event_groups (view, event);

  return groups != NULL ? assay_view_get_groups (view)->pdata[GPOINTER_TO_UINT (groups->data)]
                        : _ ("(no group)");
}

/* The group "empty" has its name from TAU's script, and is not empty at all. */
static const char *
label_group (AssayView *view, const char *name)
{
  const AssayGroupingRule *rule = assay_view_get_grouping (view);

  return rule != NULL && rule->method == ASSAY_GROUP_SMALL_TOGETHER && g_str_equal (name, "empty")
             ? _ ("No source position (“empty”)")
             : name;
}

/* @targets has the builder's event for each of the profile's, or -1. */
static gboolean
sum_thread (AssayProfileBuilder *builder, const AssayProfile *profile, const AssayThread *thread,
            const int *targets, GError **error)
{
  AssayThread *summed = assay_profile_builder_copy_thread (builder, thread, error);
  AssayProfile *sums = assay_profile_builder_peek (builder);

  if (summed == NULL)
    return FALSE;
  assay_profile_builder_begin_cells (builder);
  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      gsize sum;

      if (targets[profile->cell_event[cell]] < 0)
        continue;
      sum = assay_profile_builder_cell (builder, targets[profile->cell_event[cell]], error);
      if (sum == ASSAY_NO_CELL)
        return FALSE;
      sums->calls[sum] += profile->calls[cell];
      sums->subcalls[sum] += profile->subcalls[cell];
      for (guint i = 0; i < profile->metrics->len; i++)
        assay_profile_metric (sums, i)->inclusive[sum] =
            assay_profile_metric (sums, i)->exclusive[sum] +=
            assay_profile_metric (profile, i)->exclusive[cell];
    }
  assay_profile_builder_end_cells (builder, summed);
  return TRUE;
}

/* The event that stands for the group of @member. */
static int
add_group (AssayProfileBuilder *builder, AssayView *view, guint member, GError **error)
{
  const char *name = assay_view_name_group (view, member);
  const AssayFunction *like =
      assay_profile_event (assay_view_get_profile (view, NULL), member)->function;
  const AssayFunction *function = assay_profile_builder_add_function (
      builder, &(AssayFunction){ name, .activity = like->activity, like->is_on_device }, error);
  guint event;

  if (function == NULL)
    return -1;
  event = assay_profile_builder_add_flat_event (builder, function);
  if (assay_view_get_event_groups (view, member) != NULL)
    assay_profile_builder_add_to_group (builder, event, name);
  return (int) event;
}

/* A group such as OpenMP has both work and barriers, and gets the activity with the most time. */
static gboolean
choose_activities (AssayProfile *sums, AssayView *view, const int *targets, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayMetric) time = assay_metric_find (view, NULL, error);
  g_autofree AssayEventFigures *figures =
      time != NULL ? assay_statistics_compute (view, time, ASSAY_STATISTIC_MEAN, FALSE, error)
                   : NULL;
  g_autofree double *all_times = g_new0 (double, (gsize) sums->events->len *ASSAY_N_ACTIVITIES);

  if (figures == NULL)
    return FALSE;
  for (guint event = 0; event < profile->events->len; event++)
    if (targets[event] >= 0)
      {
        AssayFunction *group =
            (AssayFunction *) assay_profile_event (sums, targets[event])->function;
        AssayActivity activity = assay_profile_event (profile, event)->function->activity;
        double *times = all_times + (gsize) targets[event] * ASSAY_N_ACTIVITIES;

        times[activity] += fmax (figures[event].value[ASSAY_MEASURE_EXCLUSIVE], 0);
        if (times[activity] > times[group->activity])
          group->activity = activity;
      }
  return TRUE;
}

static AssayTrial *
sum_run (AssayView *view, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new ();
  const char *damage = assay_trial_get_damage (assay_view_get_trial (view));
  g_autofree int *targets = NULL;
  AssayTrial *trial;
  double start, end;

  if (!assay_view_check_threads (view, error)
      || !assay_profile_builder_copy_metrics (builder, profile, error))
    return NULL;
  assay_profile_builder_peek (builder)->n_devices = profile->n_devices;
  targets = g_new0 (int, profile->events->len);
  for (guint event = 0; event < profile->events->len; event++)
    {
      targets[event] = -1;
      if (assay_view_has_part (view, assay_profile_event (profile, event))
          && !assay_event_is_idle_device (assay_profile_event (profile, event))
          && (targets[event] = add_group (builder, view, event, error)) < 0)
        return NULL;
    }
  if (!choose_activities (assay_profile_builder_peek (builder), view, targets, error))
    return NULL;
  for (guint i = 0; i < profile->threads->len; i++)
    if (!assay_check_cancelled (error)
        || !sum_thread (builder, profile, assay_profile_thread (profile, i), targets, error))
      return NULL;

  trial = assay_trial_new (FORMAT);
  assay_trial_set_origin (trial, assay_trial_get_path (assay_view_get_trial (view)),
                          assay_trial_get_name (assay_view_get_trial (view)));
  if (damage != NULL)
    assay_trial_warn_of_damage (trial, "%s", damage);
  assay_trial_take_profile (trial, assay_profile_builder_finish (builder));
  assay_trial_get_time_extent (assay_view_get_trial (view), &start, &end);
  if (assay_trial_is_event_trace (assay_view_get_trial (view)))
    assay_trial_take_events (trial, end, NULL);
  assay_trial_seal (trial);
  return trial;
}

AssayView *
assay_view_sum_groups (AssayView *view, GError **error)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (AssayTrial) first = NULL;
  g_autoptr (AssayView) summed = NULL;

  if (g_str_equal (assay_trial_get_format (assay_view_get_trial (view)), FORMAT))
    return g_object_ref (view);
  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);
      AssayTrial *trial = sum_run (run, error);

      if (trial == NULL)
        return NULL;
      g_ptr_array_add (trials, trial);
    }
  first = g_ptr_array_steal_index (trials, 0);
  summed = assay_view_with_trial (view, first);
  return assay_view_with_repeats (summed, trials);
}

typedef struct
{
  const char *group;
  guint event;
  double time, group_time;
} Member;

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Member *) a)->group, ((const Member *) b)->group);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  const Member *left = a, *right = b;

  if (left->group_time != right->group_time)
    return left->group_time > right->group_time ? -1 : 1;
  return compare_groups (a, b) != 0 ? compare_groups (a, b)
                                    : assay_compare_amounts (left->time, right->time);
}

static const Member *
member_at (const GArray *members, guint index)
{
  return &g_array_index (members, Member, index);
}

/* By the names of their groups. */
static GArray *
list_members (AssayView *view, gboolean in_every_group)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));

  for (guint event = 0; event < profile->events->len && !assay_is_cancelled (); event++)
    {
      const GSList *link = assay_view_get_event_groups (view, event);

      if (assay_event_is_path (assay_profile_event (profile, event)))
        continue;
      g_array_append_vals (members, &(Member){ assay_view_name_group (view, event), event }, 1);
      while (in_every_group && link != NULL && (link = link->next) != NULL)
        g_array_append_vals (
            members,
            &(Member){ assay_view_get_groups (view)->pdata[GPOINTER_TO_UINT (link->data)], event },
            1);
    }
  g_array_sort (members, compare_groups);
  return members;
}

AssayTable *
assay_list_groups (AssayView *view, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autoptr (GArray) members = profile != NULL ? list_members (view, TRUE) : NULL;
  AssayTable *table;

  if (members == NULL)
    return NULL;
  table = assay_table_new (ASSAY_KEY_EVENT);
  assay_table_add_text_column (table, "group", _ ("Group"), 0);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  for (guint i = 0; i < members->len && !assay_is_cancelled (); i++)
    {
      const Member *member = member_at (members, i);

      assay_table_add_row (table, member->event);
      assay_table_put_labelled (
          table, assay_view_get_event_groups (view, member->event) != NULL ? member->group : NULL,
          label_group (view, member->group));
      assay_table_put_event (table, profile, member->event);
    }
  return table;
}

/* Where the members of that one's group end. */
static guint
find_end (const GArray *members, guint first)
{
  guint end = first;

  while (end < members->len
         && compare_groups (member_at (members, first), member_at (members, end)) == 0)
    end++;
  return end;
}

static void
measure_members (GArray *members, AssayView *view, const AssayEventFigures *figures)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  Member *all = (Member *) members->data;

  for (guint first = 0, end; first < members->len; first = end)
    {
      double sum = 0;

      end = find_end (members, first);
      for (guint i = first; i < end; i++)
        {
          all[i].time = fmax (figures[all[i].event].value[ASSAY_MEASURE_EXCLUSIVE], 0);
          sum += assay_view_has_part (view, assay_profile_event (profile, all[i].event))
                     ? all[i].time
                     : 0;
        }
      for (guint i = first; i < end; i++)
        all[i].group_time = sum;
    }
  g_array_sort (members, compare_times);
}

AssayTable *
assay_outline_groups (AssayView *view, GError **error)
{
  g_autoptr (AssayMetric) time = assay_metric_find (view, NULL, error);
  g_autofree AssayEventFigures *figures =
      time != NULL ? assay_statistics_compute (view, time, assay_view_get_usual_statistic (view),
                                               FALSE, error)
                   : NULL;
  g_autoptr (GArray) members = figures != NULL ? list_members (view, FALSE) : NULL;
  AssayTable *table;

  if (members == NULL)
    return NULL;
  measure_members (members, view, figures);
  table = assay_table_new (ASSAY_KEY_NONE);
  assay_table_add_text_column (table, "name", _ ("Group"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "functions", _ ("Functions"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_measure_add_column (table, ASSAY_MEASURE_EXCLUSIVE, time, TRUE);
  for (guint i = 0, end = 0; i < members->len && !assay_is_cancelled (); i++)
    {
      if (i == end)
        {
          end = find_end (members, i);
          assay_table_add_row (table, assay_table_get_n_rows (table));
          assay_table_set_row_depth (table, 0);
          assay_table_put_labelled (table, member_at (members, i)->group,
                                    label_group (view, member_at (members, i)->group));
          assay_table_put_number (table, end - i);
          assay_table_put_number (table, member_at (members, i)->group_time);
        }
      assay_table_add_row (table, assay_table_get_n_rows (table));
      assay_table_set_row_depth (table, 1);
      assay_table_put_event (table, assay_view_get_profile (view, NULL),
                             member_at (members, i)->event);
      assay_table_put_number (table, NAN);
      assay_table_put_number (table, member_at (members, i)->time);
    }
  return table;
}
