#include "assay-rule-firing.h"

#include <math.h>

#include "assay-fact-types.h"

typedef struct
{
  const AssayRule *rule;
  AssayEvaluation *evaluation;
  AssayFiring result;
  /* What the matched facts are about, taken together. */
  AssaySubject subject;
  GString *message, *title, *advice;
  gboolean has_output;
} Firing;

static gboolean
points_somewhere (const AssayEvidence *evidence)
{
  return evidence->event_name != NULL || evidence->threads != NULL || evidence->from < evidence->to;
}

/* Each part of the evidence comes from the first fact that has it, but a call path says more than
 * its ends do. */
static void
take_in (AssaySubject *all, const AssaySubject *one)
{
  AssayEvidence *evidence = &all->evidence;
  gboolean is_first_path =
      one->evidence.page == ASSAY_EVIDENCE_CALL_TREE && evidence->page != ASSAY_EVIDENCE_CALL_TREE;

  if (is_first_path
      || (!points_somewhere (evidence) && points_somewhere (&one->evidence)
          && evidence->page != ASSAY_EVIDENCE_COMPARE))
    evidence->page = one->evidence.page;
  if (evidence->event_name == NULL || is_first_path)
    {
      evidence->event_name = one->evidence.event_name;
      evidence->event = one->evidence.event;
    }
  if (evidence->metric == NULL)
    evidence->metric = one->evidence.metric;
  if (evidence->threads == NULL)
    evidence->threads = one->evidence.threads;
  if (!(evidence->from < evidence->to))
    {
      evidence->from = one->evidence.from;
      evidence->to = one->evidence.to;
    }
  if (isnan (all->severity))
    all->severity = one->severity;
}

static void
study_facts (Firing *firing)
{
  for (guint i = 0; i < firing->rule->patterns->len; i++)
    {
      const AssayPattern *pattern = firing->rule->patterns->pdata[i];
      const AssayFact *fact = firing->evaluation->facts[pattern->slot];
      int metric = assay_fact_type_find_field (fact->type, ASSAY_METRIC_FIELD);
      AssaySubject subject = *fact->subject;

      /* The facts of an event share their subject, whatever their metric. */
      if (metric >= 0)
        subject.evidence.metric = fact->values[metric].text;
      if (subject.thread_field > 0)
        {
          guint thread = (guint) fact->values[subject.thread_field].number;

          subject.evidence.threads =
              g_array_append_val (g_array_new (FALSE, FALSE, sizeof thread), thread);
          subject.thread_field = 0;
          assay_fact_store_keep_subject (firing->evaluation->source->store, &subject);
        }
      if (i == 0)
        firing->subject = subject;
      take_in (&firing->subject, &subject);
      firing->result.generation = MAX (firing->result.generation, fact->generation);
      firing->result.is_self_fed |= fact->maker == firing->rule;
    }
}

/* A wrapper is about the event that it carries, or else about what led to it. */
static void
insert (Firing *firing, const AssayStatement *statement)
{
  AssayEvaluation *evaluation = firing->evaluation;
  AssayFactSource *source = evaluation->source;
  AssaySubject subject = firing->subject;
  AssayDatum values[G_N_ELEMENTS (statement->arguments)];
  AssayFact *fact;
  int event = -1;

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      values[i] = assay_evaluate (evaluation, statement->arguments[i]);
      if (values[i].kind == ASSAY_DATUM_TEXT)
        values[i] = assay_fact_store_keep_text (source->store, values[i].text);
      evaluation->steps_left -= 60 + values[i].length;
    }

  /* Mostly it is the one that was matched, which spares an index of all names. */
  if (values[1].kind == ASSAY_DATUM_TEXT
      && (subject.evidence.event < 0
          || g_strcmp0 (values[1].text, subject.evidence.event_name) != 0))
    event = assay_fact_source_find_event (source, values[1].text);
  if (event >= 0 && event != subject.evidence.event)
    subject = assay_fact_source_make_event_subject (source, event, NAN);
  if (subject.evidence.threads != NULL)
    g_array_ref (subject.evidence.threads);
  fact = assay_fact_store_add (source->store, &assay_wrapper_fact,
                               assay_fact_store_keep_subject (source->store, &subject), values);
  fact->maker = firing->rule;
  fact->generation = firing->result.generation + 1;
}

static void
report (Firing *firing, const AssayStatement *statement)
{
  AssayEvaluation *evaluation = firing->evaluation;
  AssayDatum stake = assay_evaluate (evaluation, statement->arguments[2]);

  firing->subject.severity = assay_datum_get_number (&stake) / firing->subject.basis->whole;
  assay_evaluate_into (evaluation, statement->arguments[0], g_string_truncate (firing->title, 0));
  assay_evaluate_into (evaluation, statement->arguments[1], g_string_truncate (firing->advice, 0));
}

static void
run_statement (Firing *firing, const AssayStatement *statement, GPtrArray *retracted)
{
  AssayDatum value;

  switch (statement->kind)
    {
    case ASSAY_STATEMENT_PRINT:
      assay_evaluate_into (firing->evaluation, statement->arguments[0], firing->message);
      g_string_append_c (firing->message, '\n');
      firing->has_output = TRUE;
      break;
    case ASSAY_STATEMENT_REPORT:
      report (firing, statement);
      firing->has_output = TRUE;
      break;
    case ASSAY_STATEMENT_INSERT:
      insert (firing, statement);
      break;
    default:
      value = assay_evaluate (firing->evaluation, statement->arguments[0]);
      if (value.kind == ASSAY_DATUM_FACT && !value.fact->is_retracted)
        {
          value.fact->is_retracted = TRUE;
          g_ptr_array_add (retracted, value.fact);
        }
    }
  g_ptr_array_set_size (firing->evaluation->texts, 0);
}

static AssayFinding *
make_finding (const Firing *firing)
{
  const AssaySubject *subject = &firing->subject;
  double severity = isfinite (subject->severity) ? subject->severity : NAN;
  AssayFinding finding = {
    .rule = g_strdup (firing->rule->name),
    .title = g_strdup (firing->title->len > 0 ? firing->title->str : firing->rule->name),
    .message = g_strchomp (g_strdup (firing->message->str)),
    .advice = firing->advice->len > 0 ? g_strdup (firing->advice->str) : NULL,
    .severity = severity,
    .stake = subject->basis->counter == NULL ? severity * subject->basis->whole * 1e6 : NAN,
    .evidence = subject->evidence,
  };
  AssayEvidence *evidence = &finding.evidence;

  evidence->event_name = g_strdup (evidence->event_name);
  evidence->metric = g_strdup (evidence->metric);
  if (evidence->threads != NULL)
    g_array_ref (evidence->threads);
  /* What is kept counts by the byte, so that the limit on steps is one on memory too. */
  firing->evaluation->steps_left -=
      (gint64) (50 + firing->message->len + firing->advice->len + strlen (finding.title)
                + strlen (finding.rule)
                + (evidence->event_name != NULL ? strlen (evidence->event_name) : 0)
                + (evidence->metric != NULL ? strlen (evidence->metric) : 0));
  return g_memdup2 (&finding, sizeof finding);
}

AssayFiring
assay_rule_fire (const AssayRule *rule, AssayEvaluation *evaluation, GPtrArray *retracted)
{
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) title = g_string_new (NULL);
  g_autoptr (GString) advice = g_string_new (NULL);
  Firing firing = { rule,
                    evaluation,
                    .subject =
                        assay_fact_source_make_subject (evaluation->source, ASSAY_EVIDENCE_EVENTS),
                    .message = message,
                    .title = title,
                    .advice = advice };

  study_facts (&firing);
  evaluation->basis = firing.subject.basis;
  for (guint i = 0; i < rule->statements->len && !assay_evaluation_is_over (evaluation); i++)
    run_statement (&firing, &g_array_index (rule->statements, AssayStatement, i), retracted);
  evaluation->basis = &evaluation->source->basis;

  if (firing.has_output)
    firing.result.finding = make_finding (&firing);
  return firing.result;
}
