#pragma once

#include "assay-clusters.h"
#include "assay-event-shares.h"
#include "assay-explanation.h"
#include "assay-fact-store.h"
#include "assay-statistics.h"
#include "assay-wait-causes.h"

/* The views that one diagnosis is of, and what the suppliers of their facts have in common. */
struct _AssayFactSource
{
  /* @other and @profile may be NULL. */
  AssayView *view, *other;
  const AssayProfile *profile;
  AssayFactStore *store;
  /* Of the view, and of the facts that compare it with the other. */
  AssayTimeBasis basis, pair_basis;

  /* Of a profile: its time, with each event's mean over the threads, and the sum of the CPU's
   * timers. */
  AssayMetric *time;
  AssayEventFigures *times;
  double timers_sum;
  /* The same without the kernel's idle task. */
  double cpu_time;
  int main_event;
  /* What the facts about counters over time are of: the view, or a recording's counters. */
  AssayView *trace;

  /* While a type is supplied: the names of the metrics that it is to have facts for. */
  GPtrArray *metrics;

  /* Each is made when it is first needed. */
  GHashTable *events_by_name;
  guint32 named_depth;
  AssayWorkload *workload;
  AssayClusters *clusters;
  AssayEventShare *shares;
  GArray *stretches;
  AssayExplanation *explanation;
  AssayWaitCauses *wait_causes;
};

AssayFactSource *assay_fact_source_new (AssayView *view, AssayView *other, GError **error);
void assay_fact_source_free (AssayFactSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayFactSource, assay_fact_source_free)

/* Its error says what a rule about such facts needs. */
gboolean assay_fact_source_check (AssayFactSource *source, AssayFactNeeds needs, GError **error);
/* Before a supplier adds this many facts. Also fails once the work is cancelled. */
gboolean assay_fact_source_check_room (AssayFactSource *source, gsize n_facts, GError **error);

AssayWorkload *assay_fact_source_get_workload (AssayFactSource *source, GError **error);
/* Once there is a workload. It touches nothing else, and so can run beside a supplier. */
const AssayClusters *assay_fact_source_get_clusters (AssayFactSource *source, GError **error);
/* NULL for a summary. */
const AssayEventShare *assay_fact_source_get_shares (AssayFactSource *source);

/* A value of the basis's metric, as a fact has it. */
AssayDatum assay_as_time (const AssayTimeBasis *basis, double value);

/* A subject without evidence and severity; and one for an event of the profile. */
AssaySubject assay_fact_source_make_subject (AssayFactSource *source, AssayEvidencePage page);
AssaySubject assay_fact_source_make_event_subject (AssayFactSource *source, guint event,
                                                   double severity);

/* Takes the subject's threads. */
void assay_fact_source_add (AssayFactSource *source, const AssayFactType *type,
                            const AssaySubject *subject, const AssayDatum *values);

/* Whether rules know the event by its name. The names of all call paths can be too long for that.
 */
gboolean assay_fact_source_names_event (AssayFactSource *source, guint event);

/* Runs of spaces in a name count as one. -1 where the profile has no such event. */
int assay_fact_source_find_event (AssayFactSource *source, const char *name);
char *assay_fact_source_label_event (AssayFactSource *source, const char *name);

/* Rules judge the calls of a trace by the threads that they run on, even where tables add them up.
 */
static inline gboolean
assay_fact_source_is_summed (const AssayFactSource *source)
{
  return assay_view_is_summed (source->view) && !assay_view_has_unlike_threads (source->view);
}
