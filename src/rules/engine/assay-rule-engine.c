/* Forward chaining. A rule is matched only when its turn comes, against what is new since its last
 * turn, and then fires for all its matches unless a rule of higher salience gets one. */

#include "assay-rule-engine.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-fact-types.h"
#include "assay-rule-firing.h"
#include "assay-rule-matcher.h"
#include "assay-text.h"

/* A step is about one comparison. Counting them stops a rule at the same point on every machine. */
#define MAX_STEPS_OF_A_RULE 100000000
#define MAX_STEPS 400000000
#define MAX_GENERATIONS 1000

typedef struct
{
  AssayMatcher matcher;
  gint64 steps_left;
  /* In the order of firing, and as a set. */
  GPtrArray *findings;
  GHashTable *outputs;
  gboolean is_self_fed, is_stopped;
} Runner;

typedef struct
{
  AssayEvaluation evaluation;
  /* Runner, by salience and then in the order of the files. */
  GArray *runners;
  gint64 steps_left, steps_of_turn;
  GHashTable *stopped;
} Engine;

static guint
hash_output (gconstpointer data)
{
  const AssayFinding *finding = data;
  const char *event = finding->evidence.event_name;

  return g_str_hash (finding->message) + 31 * g_str_hash (finding->title)
         + 961 * (event != NULL ? g_str_hash (event) : 0)
         + (finding->advice != NULL ? g_str_hash (finding->advice) : 0);
}

static gboolean
is_equal_output (gconstpointer a, gconstpointer b)
{
  const AssayFinding *left = a, *right = b;

  return g_str_equal (left->message, right->message) && g_str_equal (left->title, right->title)
         && g_strcmp0 (left->advice, right->advice) == 0
         && g_strcmp0 (left->evidence.event_name, right->evidence.event_name) == 0;
}

static void
clear_runner (gpointer data)
{
  Runner *runner = data;

  assay_matcher_clear (&runner->matcher);
  g_clear_pointer (&runner->outputs, g_hash_table_unref);
  g_clear_pointer (&runner->findings, g_ptr_array_unref);
}

static Runner *
runner_at (const Engine *engine, guint index)
{
  return &g_array_index (engine->runners, Runner, index);
}

static void
spread_retraction (Engine *engine, const AssayFact *fact)
{
  for (guint i = 0; i < engine->runners->len; i++)
    assay_matcher_note_retraction (&runner_at (engine, i)->matcher, fact);
  engine->steps_left -= engine->runners->len;
}

/* Takes @reason. What the rule said and inserted goes, as it would bury the other findings. */
static void
stop (Engine *engine, Runner *runner, char *reason)
{
  const GPtrArray *wrappers =
      assay_fact_store_list (engine->evaluation.source->store, &assay_wrapper_fact);
  const AssayFact *last = NULL;

  g_hash_table_insert (engine->stopped, (gpointer) runner->matcher.rule, reason);
  for (guint i = 0; runner->matcher.n_matches > 0 && i < wrappers->len; i++)
    {
      AssayFact *fact = wrappers->pdata[i];

      if (fact->maker == runner->matcher.rule)
        {
          fact->is_retracted = TRUE;
          last = fact;
        }
    }
  if (last != NULL)
    spread_retraction (engine, last);
  runner->is_stopped = TRUE;
  clear_runner (runner);
}

static char *
describe_feeding (void)
{
  return g_strdup (_ ("It feeds itself: the facts that it inserts make it fire without end. "
                      "Add no-loop, or a “not” for what it has inserted"));
}

static void
begin_turn (Engine *engine, const Runner *runner)
{
  engine->steps_of_turn = MIN (runner->steps_left, engine->steps_left);
  engine->evaluation.steps_left = engine->steps_of_turn;
  engine->evaluation.made_long_text = FALSE;
}

/* Charges the rule with its steps, and stops it if it has passed a limit. */
static void
end_turn (Engine *engine, Runner *runner)
{
  const AssayEvaluation *evaluation = &engine->evaluation;
  char *reason = NULL;

  engine->steps_left -= engine->steps_of_turn - evaluation->steps_left;
  runner->steps_left -= engine->steps_of_turn - evaluation->steps_left;

  if (runner->matcher.n_matches > ASSAY_RULE_MAX_MATCHES)
    reason = assay_text_format (_ ("It is past the limit of %'d matches"), ASSAY_RULE_MAX_MATCHES);
  else if (evaluation->made_long_text)
    reason =
        assay_text_format (_ ("A text is past the limit of %'d bytes"), ASSAY_RULE_MAX_TEXT_LENGTH);
  else if (runner->steps_left < 0)
    reason =
        assay_text_format (_ ("It is past the limit of %'d steps. Narrow its patterns, or join "
                              "them with =="),
                           MAX_STEPS_OF_A_RULE);
  else if (evaluation->steps_left < 0)
    reason =
        assay_text_format (_ ("The rules together are past the limit of %'d steps"), MAX_STEPS);

  if (reason != NULL && runner->is_self_fed)
    {
      g_free (reason);
      reason = describe_feeding ();
    }
  if (reason != NULL)
    stop (engine, runner, reason);
}

static gboolean
has_matches (Engine *engine, Runner *runner)
{
  if (runner->is_stopped)
    return FALSE;
  begin_turn (engine, runner);
  assay_matcher_update (&runner->matcher, &engine->evaluation);
  end_turn (engine, runner);
  return !runner->is_stopped && runner->matcher.waiting->len > 0;
}

/* Returns whether the facts changed. */
static gboolean
fire_next (Engine *engine, Runner *runner)
{
  AssayEvaluation *evaluation = &engine->evaluation;
  g_autoptr (GPtrArray) retracted = g_ptr_array_new ();
  guint n_facts = assay_fact_store_count (evaluation->source->store);
  AssayFiring firing = { 0 };
  gboolean has_inserted;

  begin_turn (engine, runner);
  if (assay_matcher_take (&runner->matcher, evaluation))
    firing = assay_rule_fire (runner->matcher.rule, evaluation, retracted);
  has_inserted = assay_fact_store_count (evaluation->source->store) > n_facts;
  runner->is_self_fed |= firing.is_self_fed && has_inserted;

  if (firing.finding != NULL && g_hash_table_contains (runner->outputs, firing.finding))
    g_clear_pointer (&firing.finding, assay_finding_free);
  if (firing.finding != NULL)
    {
      g_hash_table_add (runner->outputs, firing.finding);
      g_ptr_array_add (runner->findings, firing.finding);
    }

  end_turn (engine, runner);
  for (guint i = 0; i < retracted->len; i++)
    spread_retraction (engine, retracted->pdata[i]);
  if (!runner->is_stopped && has_inserted && firing.generation >= MAX_GENERATIONS)
    stop (engine, runner, describe_feeding ());
  return has_inserted || retracted->len > 0;
}

/* The first rule that has a match, among those above @rival's salience if that is given. */
static Runner *
choose (Engine *engine, const Runner *rival)
{
  for (guint i = 0; i < engine->runners->len; i++)
    {
      Runner *runner = runner_at (engine, i);

      if (rival != NULL && runner->matcher.rule->salience <= rival->matcher.rule->salience)
        break;
      if (has_matches (engine, runner))
        return runner;
    }
  return NULL;
}

static int
compare_runners (gconstpointer a, gconstpointer b)
{
  int left = ((const Runner *) a)->matcher.rule->salience;
  int right = ((const Runner *) b)->matcher.rule->salience;

  return (left < right) - (left > right);
}

static void
run (Engine *engine)
{
  Runner *runner = choose (engine, NULL);

  while (runner != NULL && !assay_is_cancelled ())
    {
      Runner *higher = fire_next (engine, runner) ? choose (engine, runner) : NULL;

      if (higher != NULL)
        runner = higher;
      else if (runner->is_stopped || runner->matcher.waiting->len == 0)
        runner = choose (engine, NULL);
    }
}

void
assay_rules_run (const GPtrArray *rules, AssayFactSource *source, GPtrArray *findings,
                 GHashTable *stopped)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) runners = g_array_new (FALSE, FALSE, sizeof (Runner));
  Engine engine = { { source, .basis = &source->basis, .texts = texts,
                      .cancellable = g_cancellable_get_current () },
                    runners,
                    MAX_STEPS,
                    .stopped = stopped };

  g_array_set_clear_func (runners, clear_runner);
  for (guint i = 0; i < rules->len; i++)
    {
      Runner runner = {
        .steps_left = MAX_STEPS_OF_A_RULE,
        .findings = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_finding_free),
        .outputs = g_hash_table_new (hash_output, is_equal_output),
      };

      assay_matcher_init (&runner.matcher, rules->pdata[i]);
      g_array_append_val (runners, runner);
    }
  g_array_sort (runners, compare_runners);

  run (&engine);
  for (guint i = 0; i < runners->len; i++)
    if (!runner_at (&engine, i)->is_stopped)
      g_ptr_array_extend_and_steal (findings, g_steal_pointer (&runner_at (&engine, i)->findings));
}
