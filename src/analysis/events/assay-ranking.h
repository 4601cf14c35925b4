#pragma once

#include "assay-statistics.h"
#include "assay-table.h"
#include "assay-view.h"

/* A profile's events, measured as a query asks. */
typedef struct
{
  AssayView *view;
  const AssayProfile *profile;
  /* The kind in this copy is never automatic. */
  AssayQuery query;
  AssayMetric *metric;
  AssayTeam team;
  /* For each event of the profile. */
  AssayEventFigures *figures;
  /* The indexes (guint) of all the events that the query selects, largest first. */
  GArray *events;
} AssayRanking;

AssayRanking *assay_ranking_new (AssayView *view, const AssayQuery *query, GError **error);
void assay_ranking_free (AssayRanking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRanking, assay_ranking_free)

void assay_ranking_set_kind (AssayRanking *ranking, AssayKindChoice kind);

/* Whether the event is of the ranking's kind and occurs on its threads and in its time, be it a
 * call path or not. */
gboolean assay_ranking_admits (const AssayRanking *ranking, guint event);

/* Drops whatever in the query keeps the event out of the table, or raises its limit. */
void assay_ranking_include_event (AssayRanking *ranking, guint event);

/* Of the CPU's events that it selects. */
double assay_ranking_sum_exclusive (const AssayRanking *ranking);

/* What the total of a device's event is a share of: for a time the run's, in each process with
 * devices, and else the devices' own sum. */
double assay_ranking_get_whole_of_devices (const AssayRanking *ranking);

/* The first query->limit events: event, exclusive, inclusive, calls, percent; for a
 * ratio time_percent, the event's share of the time; then activity and on. */
AssayTable *assay_ranking_to_table (const AssayRanking *ranking);

/* "Top 10 of 22 events in run" */
char *assay_name_top_events (guint n_shown, guint n_all, const char *trial);

/* Adds the clauses that its values and its number of events need, if any. */
void assay_ranking_add_caveats (const AssayRanking *ranking, GString *line);

/* The event with this name or short name, or else the only flat one that contains it; -1, with an
 * error, if there is none. */
int assay_view_find_event (AssayView *view, const char *name, GError **error);

/* The names of the groups that have an event which the query's kind and call paths admit, sorted.
 * The strings are the view's. */
GPtrArray *assay_ranking_list_groups (const AssayRanking *ranking);

/* Fails, listing A's groups, where neither view has this one: a misspelt group would otherwise look
 * like one without events. @group and @b may be NULL. */
gboolean assay_views_check_group (AssayView *a, AssayView *b, const char *group, GError **error);
