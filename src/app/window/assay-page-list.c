#include "assay-page-list.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tree-page.h"
#include "assay-compare-page.h"
#include "assay-counters-page.h"
#include "assay-events-page.h"
#include "assay-findings-page.h"
#include "assay-messages-page.h"
#include "assay-overview-page.h"
#include "assay-power-page.h"
#include "assay-second-trial-page.h"
#include "assay-source-page.h"
#include "assay-study-page.h"
#include "assay-threads-page.h"
#include "assay-timeline-page.h"
#include "assay-user-events-page.h"
#include "assay-waits-page.h"

const AssayGroupInfo assay_page_groups[] = {
  { "overview", N_ ("Overview"), "assay-overview-symbolic",
    N_ ("The run in short, and what to look at first") },
  { "code", N_ ("Code"), "assay-source-symbolic", N_ ("Which functions and lines cost the most") },
  { "threads", N_ ("Threads"), "assay-threads-symbolic", N_ ("How evenly the work is shared") },
  { "timeline", N_ ("Timeline"), "assay-timeline-symbolic", N_ ("What each thread did, and when") },
  { "counters", N_ ("Counters"), "assay-counters-symbolic",
    N_ ("What was counted during the run, such as instructions") },
  { "compare", N_ ("Compare"), "assay-compare-symbolic", N_ ("Put two trials side by side") },
  { "study", N_ ("Study"), "assay-study-symbolic",
    N_ ("How a program changes from run to run, and how it scales") },
};

static gboolean
has_several_threads (const AssayProfile *profile)
{
  return profile->threads->len > 1;
}

const AssayPageInfo assay_page_list[] = {
  { "overview", N_ ("Summary"), ASSAY_GROUP_OVERVIEW, assay_overview_page_get_type },
  { "findings", N_ ("Findings"), ASSAY_GROUP_OVERVIEW, assay_findings_page_get_type },
  { "power", N_ ("Power"), ASSAY_GROUP_OVERVIEW, assay_power_page_get_type,
    N_ ("Needs a profile with measured energy, or with the power model’s counters") },
  { "events", N_ ("Events"), ASSAY_GROUP_CODE, assay_events_page_get_type,
    N_ ("Needs functions. Record with call stacks, or with TAU or Score-P") },
  { "call-tree", N_ ("Call Tree"), ASSAY_GROUP_CODE, assay_call_tree_page_get_type,
    N_ ("Needs functions. Record with call stacks, or with TAU or Score-P"),
    assay_profile_has_paths },
  { "source", N_ ("Source"), ASSAY_GROUP_CODE, assay_source_page_get_type,
    N_ ("Needs source lines. Build the program with -g, and record it") },
  { "user-events", N_ ("User Events"), ASSAY_GROUP_CODE, assay_user_events_page_get_type,
    N_ ("Needs values that the program recorded itself, such as TAU’s user events") },
  { "threads", N_ ("Threads"), ASSAY_GROUP_THREADS, assay_threads_page_get_type,
    N_ ("Needs the functions of two or more threads. Record a parallel run"), has_several_threads },
  { "timeline", N_ ("Timeline"), ASSAY_GROUP_TIMELINE, assay_timeline_page_get_type,
    N_ ("Needs the times of calls or samples. Record with call stacks, or open an event trace") },
  { "waits", N_ ("Waits"), ASSAY_GROUP_TIMELINE, assay_waits_page_get_type,
    N_ ("Needs an event trace of threads that meet. Trace the run with Score-P or EZTrace") },
  { "messages", N_ ("Messages"), ASSAY_GROUP_TIMELINE, assay_messages_page_get_type,
    N_ ("Needs an event trace with messages. Trace the run with Score-P or EZTrace") },
  { "counters", N_ ("Counters"), ASSAY_GROUP_COUNTERS, assay_counters_page_get_type,
    N_ ("Needs a counter trace. Record with Assay, or with “perf stat -I”") },
  { "compare", N_ ("Compare"), ASSAY_GROUP_COMPARE, assay_compare_page_get_type,
    N_ ("Open a second trial of this kind to compare it with") },
  { "second-trial", N_ ("Compare"), ASSAY_GROUP_COMPARE, assay_second_trial_page_get_type },
  { "study", N_ ("Study"), ASSAY_GROUP_STUDY, assay_study_page_get_type,
    N_ ("Open or select three or more runs of one program") },
  { NULL },
};
