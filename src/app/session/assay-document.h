#pragma once

#include "assay-lineup-chart.h"
#include "assay-signature.h"
#include "assay-waits.h"

/* What several pages share about a trial, beside its view. */
typedef struct
{
  AssayQuery query;
  /* The user was sent to the selected event, so the query has to give way if it leaves that out. */
  gboolean must_list_event;
  /* As last chosen for its comparison with another trial. */
  gboolean is_weak;
  /* Empty for the whole trace. */
  AssaySpan viewport;
  /* The wait that the timeline follows to its cause, by a moment in it. The thread is -1 for none.
   */
  struct
  {
    int thread;
    double time;
  } followed;
  /* Whether the timeline draws the critical path. */
  gboolean shows_path;
  /* What another page has sent the user to search the timeline for; or NULL. */
  char *sought;
  /* From a counter to whether its strip is hidden, for those where that is settled. */
  GHashTable *hidden_series, *hidden_in_timeline;
  /* The presets and unsaved formulas that the user has added to a trace. */
  GPtrArray *added_series;

  /* Of all threads, by those options; NULL until the Threads page has found them. */
  AssayClusterOptions clustering;
  AssayClusters *clusters;
  AssayLineup lineup;

  /* Where Compare has threads of this trial: A's and B's, as assay_view_split_threads() takes them.
   * Else NULL. */
  GStrv compared;
} AssayDocumentState;

void assay_document_state_set_query (AssayDocumentState *state, const AssayQuery *query);

/* A trial that is open, or being opened, and how the user is looking at it.
 *
 * Signals: "changed" when what its pages show has to be worked out again; "status" when what its
 * row shows has changed; "loaded" with a GError, or NULL, when a load ends without being cancelled;
 * "searched" before that, if the path is a folder that is no run itself, with the GPtrArrays of the
 * paths of its runs, or NULL, and of remarks; "settings-changed" when a loaded trial gets another
 * speed or other groups. */
#define ASSAY_TYPE_DOCUMENT (assay_document_get_type ())
G_DECLARE_FINAL_TYPE (AssayDocument, assay_document, ASSAY, DOCUMENT, GObject)

/* @path is a normalised location, and so may name a stored trial. */
AssayDocument *assay_document_new (const char *path, AssayDefinitions *definitions);
const char *assay_document_get_path (AssayDocument *self);
/* 0 unless it has been loaded from the library. */
gint64 assay_document_get_library_id (AssayDocument *self);
const char *assay_document_get_name (AssayDocument *self);
void assay_document_set_name (AssayDocument *self, const char *name);
/* Makes every text about it be written anew, as after a change of the time unit. */
void assay_document_refresh_texts (AssayDocument *self);

/* Loading again keeps the old trial until the new one is there, and then the speed and what is
 * selected. */
void assay_document_load (AssayDocument *self);
/* The same, if its files have changed since they were read. */
void assay_document_load_changes (AssayDocument *self);
/* The same, for a trial that has moved. */
void assay_document_load_from (AssayDocument *self, const char *path);
/* The same, for a recording. While it grows, a load is not shown as one. */
void assay_document_load_recording (AssayDocument *self, gboolean is_growing);
gboolean assay_document_is_growing (AssayDocument *self);
void assay_document_cancel (AssayDocument *self);
gboolean assay_document_is_loading (AssayDocument *self);
double assay_document_get_progress (AssayDocument *self);

/* NULL until it has loaded. */
AssayView *assay_document_get_view (AssayDocument *self);
AssayTrial *assay_document_get_trial (AssayDocument *self);
AssayDocumentState *assay_document_get_state (AssayDocument *self);
/* After its state was changed. */
void assay_document_announce_change (AssayDocument *self);
/* NULL without a profile. */
const AssaySignature *assay_document_get_signature (AssayDocument *self);
void assay_document_set_clusters (AssayDocument *self, const AssayClusterOptions *options,
                                  AssayClusters *clusters);

/* May be set before the trial has loaded. */
void assay_document_set_speed (AssayDocument *self, double hertz);
double assay_document_get_speed (AssayDocument *self);

/* A trace gets a series for each of the user's formulas that it can supply. */
void assay_document_set_definitions (AssayDocument *self, AssayDefinitions *definitions);

/* Ranks a profile by a name or a formula, or adds it to a trace's strips. */
void assay_document_show_metric (AssayDocument *self, const char *metric);
/* Only the second. */
void assay_document_show_series (AssayDocument *self, const char *metric);

void assay_document_set_grouping (AssayDocument *self, AssayGroupingRule *rule);

/* Selects an event, which the Events page will then list. */
void assay_document_show_event (AssayDocument *self, int event);

/* The other runs (AssayTrial) of the side that this document leads in a comparison. */
void assay_document_set_repeats (AssayDocument *self, GPtrArray *trials);

/* Takes over what the user chose to look at in another trial. */
void assay_document_copy_choices (AssayDocument *self, AssayDocument *other);

/* Thread indexes (guint), ascending. NULL, none and all of them are the same. */
void assay_document_select_threads (AssayDocument *self, const GArray *threads);
/* -1 selects all, and is returned unless just one is selected. */
void assay_document_select_thread (AssayDocument *self, int thread);
int assay_document_get_thread (AssayDocument *self);

/* Selects the threads that a finding is about. Leaving goes back to those from before, unless the
 * user has selected others since, so that the findings are still the same. */
void assay_document_visit_evidence (AssayDocument *self, const GArray *threads);
void assay_document_leave_evidence (AssayDocument *self);

/* Has the timeline show a wait of this trial with its cause, whatever threads were selected. With
 * @zooms, it shows the time around the wait, and ends any search. */
void assay_document_follow_wait (AssayDocument *self, const AssayWait *wait, gboolean zooms);
/* Has it show the whole critical path, and mark an event unless that is -1. */
void assay_document_show_path (AssayDocument *self, int event);

/* The page that selects these has shown them already, so they emit nothing. A trace with a
 * timeline does announce a change later, when its profile is that of the range. */
void assay_document_select_event (AssayDocument *self, int event);
void assay_document_select_time (AssayDocument *self, AssaySpan range);

/* The translated "A" or "B" while it is being compared, else NULL. */
void assay_document_set_side (AssayDocument *self, const char *side);
const char *assay_document_get_side (AssayDocument *self);
