/* Who waits for whom in a trace, and what lies on its critical path. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-path-profile.h"
#include "assay-wait-texts.h"

/* In MPI, and as many in OpenMP. */
#define MAX_CAUSES 100
#define MAX_PATH_EVENTS 100

static const char *const side_ids[] = { "mpi", "openmp" };

static const AssayField waiting_fields[] = {
  { "on", ASSAY_DATUM_TEXT },          { "time", ASSAY_DATUM_NUMBER },
  { "meanTime", ASSAY_DATUM_NUMBER },  { "threads", ASSAY_DATUM_INTEGER },
  { "kind", ASSAY_DATUM_TEXT },        { "kindTitle", ASSAY_DATUM_TEXT },
  { "kindTime", ASSAY_DATUM_NUMBER },  { "event", ASSAY_DATUM_TEXT },
  { "eventTime", ASSAY_DATUM_NUMBER }, { "doubts", ASSAY_DATUM_TEXT },
  { "missing", ASSAY_DATUM_NUMBER },
};

static const AssayField cause_fields[] = {
  { "on", ASSAY_DATUM_TEXT },          { "rank", ASSAY_DATUM_INTEGER },
  { "index", ASSAY_DATUM_INTEGER },    { "process", ASSAY_DATUM_INTEGER },
  { "name", ASSAY_DATUM_TEXT },        { "description", ASSAY_DATUM_TEXT },
  { "time", ASSAY_DATUM_NUMBER },      { "direct", ASSAY_DATUM_NUMBER },
  { "event", ASSAY_DATUM_TEXT },       { "eventKind", ASSAY_DATUM_TEXT },
  { "eventTime", ASSAY_DATUM_NUMBER }, { "waiter", ASSAY_DATUM_TEXT },
  { "worstCall", ASSAY_DATUM_TEXT },   { "worstStart", ASSAY_DATUM_NUMBER },
  { "worstTime", ASSAY_DATUM_NUMBER },
};

static const AssayField path_fields[] = {
  { "name", ASSAY_DATUM_TEXT },       { "rank", ASSAY_DATUM_INTEGER },
  { "time", ASSAY_DATUM_NUMBER },     { "meanTime", ASSAY_DATUM_NUMBER },
  { "pathTime", ASSAY_DATUM_NUMBER }, { "kind", ASSAY_DATUM_TEXT },
};

static const AssayField change_fields[] = {
  { "kind", ASSAY_DATUM_TEXT },        { "kindTitle", ASSAY_DATUM_TEXT },
  { "timeA", ASSAY_DATUM_NUMBER },     { "timeB", ASSAY_DATUM_NUMBER },
  { "description", ASSAY_DATUM_TEXT },
};

static AssayDatum
as_seconds (double microseconds)
{
  return ASSAY_NUMBER (microseconds / 1e6);
}

static AssayDatum
take_text (AssayFactSource *source, char *text)
{
  g_autofree char *taken = text;

  return assay_fact_store_keep_text (source->store, taken);
}

/* The reason does not name the trial, as those of the other facts do not. */
static gboolean
check_trace (AssayView *view, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);

  if (assay_trial_is_trace_of_calls (trial) && assay_trial_get_timeline (trial) == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       assay_trial_get_source (trial) != NULL
                           ? _ ("The trace’s timeline is too large for the memory available")
                           : _ ("It needs the files of the trace"));
  return assay_view_check_waits (view, NULL)
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("It needs a trace of MPI or OpenMP"));
}

static const AssayWaitCauses *
get_causes (AssayFactSource *source, GError **error)
{
  if (source->wait_causes == NULL && check_trace (source->view, error))
    source->wait_causes = assay_wait_causes_new (source->view, error);
  return source->wait_causes;
}

static AssaySubject
make_subject (AssayFactSource *source, guint thread, double from, double to)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_TIMELINE);

  subject.evidence.threads =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof thread), &thread, 1);
  subject.evidence.from = from;
  subject.evidence.to = to;
  return subject;
}

/* The function that the roots of one side run most, taken together; or NULL. */
static const AssayFunction *
find_common_function (const AssayWaitCauses *causes, gboolean of_openmp, double *time)
{
  g_autofree double *sums = g_new0 (double, causes->waits->timeline->profile->functions->len);
  const AssayFunction *chief = NULL;

  *time = 0;
  for (guint i = 0; i < causes->causes->len; i++)
    {
      const AssayWaitCause *cause = &g_array_index (causes->causes, AssayWaitCause, i);

      for (guint j = 0; cause->is_of_openmp == of_openmp && j < cause->meanwhile->len; j++)
        {
          const AssayMeanwhile *part = &g_array_index (cause->meanwhile, AssayMeanwhile, j);

          if (part->function == NULL || part->function->purpose == ASSAY_PURPOSE_ROOT)
            continue;
          sums[part->function->index] += part->root;
          if (sums[part->function->index] > *time)
            {
              chief = part->function;
              *time = sums[chief->index];
            }
        }
    }
  return chief;
}

static char *
join_doubts (AssayView *view, const AssayWaits *waits, gboolean of_openmp)
{
  g_autoptr (GPtrArray) doubts = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (NULL);

  if (assay_view_has_thread_selection (view))
    g_ptr_array_add (doubts,
                     g_strdup (_ ("These figures count only the waits of the selected threads")));
  if (!of_openmp)
    assay_waits_list_doubts (waits, doubts);
  for (guint i = 0; i < doubts->len; i++)
    g_string_append_printf (text, "%s%s.", i > 0 ? " " : "", (const char *) doubts->pdata[i]);
  return g_string_free (text, FALSE);
}

static gboolean
supply_waiting (AssayFactSource *source, GError **error)
{
  const AssayWaitCauses *causes = get_causes (source, error);
  g_autoptr (AssayWaitSums) sums =
      causes != NULL ? assay_wait_sums_new (source->view, error) : NULL;

  for (guint i = 0; sums != NULL && i < G_N_ELEMENTS (side_ids); i++)
    {
      const AssayWaitSide *side = &sums->sides[i];
      AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_TIMELINE);
      double time;
      const AssayFunction *function = find_common_function (causes, i, &time);

      if (side->n_threads > 0)
        assay_fact_source_add (
            source, &assay_waiting_fact, &subject,
            (AssayDatum[]){
                assay_datum_of_text (side_ids[i]), as_seconds (side->waiting),
                as_seconds (side->waiting / side->n_threads), ASSAY_INTEGER (side->n_threads),
                assay_datum_of_text (assay_wait_kind_get_id (side->chief)),
                assay_datum_of_text (assay_wait_kind_get_title (side->chief)),
                as_seconds (sums->all.times[side->chief]),
                assay_datum_of_text (function != NULL ? function->name : ""), as_seconds (time),
                take_text (source, join_doubts (source->view, sums->waits, i)),
                ASSAY_NUMBER (i == 0 ? assay_waits_get_missing_share (sums->waits) : 0) });
    }
  return sums != NULL;
}

const AssayFactType assay_waiting_fact =
    ASSAY_FACT_TYPE ("Waiting", waiting_fields, ASSAY_OF_PROFILE, supply_waiting);

static void
add_cause (AssayFactSource *source, const AssayWaitCause *cause, guint rank)
{
  const AssayWaits *waits = source->wait_causes->waits;
  const AssayProfile *profile = waits->timeline->profile;
  const AssayFunction *function = assay_wait_cause_get_function (cause);
  const AssayWait *worst = cause->worst;
  AssaySubject subject;
  double from, to;

  assay_wait_frame (worst, &from, &to);
  subject = make_subject (source, worst->thread, from, to);
  assay_fact_source_add (
      source, &assay_wait_cause_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (side_ids[cause->is_of_openmp]), ASSAY_INTEGER (rank),
          ASSAY_INTEGER (cause->thread),
          ASSAY_INTEGER (assay_profile_thread (profile, cause->thread)->id.node),
          take_text (source, assay_waits_name_thread (waits, cause->thread, cause->is_of_openmp)),
          take_text (source, assay_wait_cause_describe (source->wait_causes, cause)),
          as_seconds (cause->root), as_seconds (cause->direct),
          assay_datum_of_text (function != NULL ? function->name : ""),
          assay_datum_of_text (
              assay_purpose_get_id (function != NULL ? function->purpose : ASSAY_PURPOSE_ROOT)),
          as_seconds (function != NULL ? assay_wait_cause_get_main (cause)->root : 0),
          take_text (source, assay_waits_name_thread (waits, worst->thread, cause->is_of_openmp)),
          assay_datum_of_text (assay_profile_frame (profile, worst->stack)->function->name),
          as_seconds (worst->start), as_seconds (worst->end - worst->start) });
}

static gboolean
supply_causes (AssayFactSource *source, GError **error)
{
  const AssayWaitCauses *causes = get_causes (source, error);
  guint counts[2] = { 0 };

  for (guint i = 0; causes != NULL && i < causes->causes->len; i++)
    {
      const AssayWaitCause *cause = &g_array_index (causes->causes, AssayWaitCause, i);

      if (cause->root > 0 && counts[cause->is_of_openmp] < MAX_CAUSES)
        add_cause (source, cause, ++counts[cause->is_of_openmp]);
    }
  return causes != NULL;
}

const AssayFactType assay_wait_cause_fact =
    ASSAY_FACT_TYPE ("WaitCause", cause_fields, ASSAY_OF_PROFILE, supply_causes);

static gboolean
supply_path (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayPathProfile) path =
      check_trace (source->view, error) ? assay_path_profile_new (source->view, TRUE, error) : NULL;

  for (guint i = 0; path != NULL && i < path->shares->len; i++)
    {
      const AssayPathShare *share = &g_array_index (path->shares, AssayPathShare, i);
      AssaySubject subject;

      if (i >= MAX_PATH_EVENTS && MAX_PATH_EVENTS * share->mean < path->length)
        continue;
      subject = assay_fact_source_make_event_subject (source, share->function->event, NAN);
      subject.evidence.page = ASSAY_EVIDENCE_TIMELINE;
      assay_fact_source_add (
          source, &assay_path_event_fact, &subject,
          (AssayDatum[]){ assay_datum_of_text (share->function->name), ASSAY_INTEGER (i + 1),
                          as_seconds (share->time), as_seconds (share->mean),
                          as_seconds (path->length),
                          assay_datum_of_text (assay_purpose_get_id (share->function->purpose)) });
    }
  return path != NULL;
}

const AssayFactType assay_path_event_fact =
    ASSAY_FACT_TYPE ("PathEvent", path_fields, ASSAY_OF_PROFILE, supply_path);

static gboolean
supply_changes (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayWaitSums) a =
      check_trace (source->view, error) && check_trace (source->other, error)
          ? assay_wait_sums_new (source->view, error)
          : NULL;
  g_autoptr (AssayWaitSums) b = a != NULL ? assay_wait_sums_new (source->other, error) : NULL;
  AssaySubject subject = { { ASSAY_EVIDENCE_COMPARE, .event = -1 }, NAN, &source->pair_basis };
  AssayDatum description;

  if (b == NULL)
    return FALSE;
  description = take_text (source, assay_wait_sums_describe_change (a, b));
  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    assay_fact_source_add (source, &assay_wait_change_fact, &subject,
                           (AssayDatum[]){ assay_datum_of_text (assay_wait_kind_get_id (kind)),
                                           assay_datum_of_text (assay_wait_kind_get_title (kind)),
                                           as_seconds (assay_wait_sums_get_mean (a, kind)),
                                           as_seconds (assay_wait_sums_get_mean (b, kind)),
                                           description });
  return TRUE;
}

const AssayFactType assay_wait_change_fact = ASSAY_FACT_TYPE (
    "WaitChange", change_fields, ASSAY_OF_TWO_TRIALS | ASSAY_OF_PROFILE, supply_changes);
