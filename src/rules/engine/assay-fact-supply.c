#include "assay-fact-supply.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-fact-types.h"
#include "assay-parallel.h"
#include "assay-series-formulas.h"

/* Each costs a pass over the trial. */
#define MAX_METRICS_OF_A_TYPE 200

/* Why a metric cannot be had. */
typedef struct
{
  char *reason, *missing;
} Lack;

/* What the rules ask of one type of fact. */
typedef struct
{
  /* The metrics that can be had, and from each that cannot to its Lack. */
  GPtrArray *metrics;
  GHashTable *lacks;
  gboolean takes_any_metric;
  GError *error;
} Demand;

struct _AssayFactSupply
{
  AssayFactSource *source;
  /* From each type to its Demand. */
  GHashTable *demands;
  /* Of the view and the other. */
  AssayScope *scopes[2];
};

static void
lack_free (gpointer data)
{
  Lack *lack = data;

  g_free (lack->reason);
  g_free (lack->missing);
  g_free (lack);
}

static void
demand_free (gpointer data)
{
  Demand *demand = data;

  g_ptr_array_unref (demand->metrics);
  g_hash_table_unref (demand->lacks);
  g_clear_error (&demand->error);
  g_free (demand);
}

static Demand *
get_demand (AssayFactSupply *supply, const AssayFactType *type)
{
  Demand *demand = g_hash_table_lookup (supply->demands, type);

  if (demand == NULL)
    {
      demand = g_new0 (Demand, 1);
      demand->metrics = g_ptr_array_new ();
      demand->lacks = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, lack_free);
      g_hash_table_insert (supply->demands, (gpointer) type, demand);
    }
  return demand;
}

/* NULL unless facts of that type need their metric in the other trial too. */
static const AssayScope *
get_other_scope (const AssayFactSupply *supply, const AssayFactType *type)
{
  return type == &assay_series_change_fact ? supply->scopes[1] : NULL;
}

static Lack *
find_lack (const AssayScope *scope, const char *metric)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayProgram) program = assay_formula_compile (scope, metric, NULL, &error);
  /* As a named formula it is read to its end, so that all that it lacks is listed. */
  const AssayName formula = { "", ASSAY_NAME_USER_FORMULA, .formula = metric };
  const AssayName *name = assay_scope_find (scope, metric);
  Lack *lack;

  if (program != NULL)
    return NULL;
  lack = g_new0 (Lack, 1);
  if (error->code == ASSAY_ERROR_MISSING)
    program =
        assay_formula_compile_name (scope, name != NULL ? name : &formula, &lack->missing, NULL);
  lack->reason =
      lack->missing != NULL
          ? g_strdup_printf (_ ("It needs %s, which %s lacks"), lack->missing,
                             assay_view_get_name (scope->view))
          : g_strdup_printf (_ ("Its metric “%s” is no formula. %s"), metric, error->message);
  return lack;
}

static void
ask_for_metric (AssayFactSupply *supply, const AssayFactType *type, const char *metric)
{
  Demand *demand = get_demand (supply, type);
  Lack *lack;

  if (g_hash_table_contains (demand->lacks, metric)
      || g_ptr_array_find_with_equal_func (demand->metrics, metric, g_str_equal, NULL))
    return;
  lack = find_lack (supply->scopes[0], metric);
  if (lack == NULL && get_other_scope (supply, type) != NULL)
    lack = find_lack (get_other_scope (supply, type), metric);
  if (lack == NULL && demand->metrics->len == MAX_METRICS_OF_A_TYPE)
    {
      lack = g_new0 (Lack, 1);
      lack->reason = g_strdup_printf (_ ("The rules together are past the limit of %d metrics"),
                                      MAX_METRICS_OF_A_TYPE);
    }

  if (lack != NULL)
    g_hash_table_insert (demand->lacks, (gpointer) metric, lack);
  else
    g_ptr_array_add (demand->metrics, (gpointer) metric);
}

static void
ask_for_stored_metrics (AssayFactSupply *supply, const AssayFactType *type)
{
  const AssayProfile *profile = supply->source->profile;
  const GPtrArray *series = assay_trial_get_series (assay_view_get_trial (supply->source->view));
  const GPtrArray *taken = get_demand (supply, type)->metrics;
  const AssayScope *other = get_other_scope (supply, type);
  guint n_stored = profile != NULL ? profile->metrics->len : series->len;

  for (guint i = 0; i < n_stored && taken->len < MAX_METRICS_OF_A_TYPE; i++)
    {
      const char *name = profile != NULL ? assay_profile_metric (profile, i)->name
                                         : assay_series_get_info (series->pdata[i])->counter;

      /* No rule names it, so none has to be told why it is lacking. */
      if (other == NULL || assay_scope_find (other, name) != NULL)
        ask_for_metric (supply, type, name);
    }
}

/* Wherever in the rule the comparison stands, so that it may offer alternatives. */
static void
ask_for_named_metrics (AssayFactSupply *supply, const AssayRule *rule)
{
  for (guint i = 0; i < rule->equalities->len; i++)
    for (guint side = 0; side < 2; side++)
      {
        const AssayExpression *equality = rule->equalities->pdata[i];
        const AssayExpression *field = equality->operands[side];
        const AssayDatum *text = &equality->operands[1 - side]->constant;

        if (field->op == ASSAY_EXPRESSION_FIELD && text->kind == ASSAY_DATUM_TEXT
            && g_str_equal (field->pattern->type->fields[field->field].name, ASSAY_METRIC_FIELD))
          ask_for_metric (supply, field->pattern->type, text->text);
      }
}

static gboolean
takes_any_metric (const AssayPattern *pattern)
{
  return assay_pattern_get_required_text (pattern, ASSAY_METRIC_FIELD) == NULL
         && g_strcmp0 (assay_pattern_get_required_text (pattern, "factType"), ASSAY_LOAD_IMBALANCE)
                != 0;
}

static void
supply_type (AssayFactSupply *supply, const AssayFactType *type, Demand *demand)
{
  if (demand->takes_any_metric && assay_fact_type_find_field (type, ASSAY_METRIC_FIELD) >= 0)
    ask_for_stored_metrics (supply, type);
  supply->source->metrics = demand->metrics;
  if (assay_fact_source_check_room (supply->source, 0, &demand->error)
      && assay_fact_source_check (supply->source, type->needs, &demand->error))
    type->supply (supply->source, &demand->error);
  supply->source->metrics = NULL;
}

typedef struct
{
  AssayFactSupply *supply;
  const AssayFactType *only;
  const AssayFactType *const *next;
} Round;

static gboolean
is_wanted (const Round *round, const AssayFactType *type)
{
  return round->only != NULL ? type == round->only
                             : g_hash_table_contains (round->supply->demands, type);
}

static void
supply_up_to (Round *round, const AssayFactType *end)
{
  for (; *round->next != end; round->next++)
    if (is_wanted (round, *round->next))
      supply_type (round->supply, *round->next, get_demand (round->supply, *round->next));
}

/* Finding the clusters takes about as long as all the facts before theirs. */
static gboolean
supply_beside_clustering (gsize task, gpointer data)
{
  Round *round = data;

  if (task == 0)
    supply_up_to (round, &assay_cluster_fact);
  else
    assay_fact_source_get_clusters (round->supply->source, NULL);
  return TRUE;
}

AssayFactSupply *
assay_fact_supply_new (AssayFactSource *source, const GPtrArray *rules, const AssayFactType *only)
{
  AssayFactSupply *supply = g_new (AssayFactSupply, 1);
  Round round = { supply, only, assay_fact_types };

  *supply = (AssayFactSupply){ source, g_hash_table_new_full (NULL, NULL, NULL, demand_free) };
  supply->scopes[0] = assay_view_make_scope (source->view);
  if (source->other != NULL)
    supply->scopes[1] = assay_view_make_scope (source->other);
  if (only != NULL)
    get_demand (supply, only)->takes_any_metric = TRUE;
  for (guint i = 0; i < rules->len && !assay_is_cancelled (); i++)
    {
      const AssayRule *rule = rules->pdata[i];

      if (rule->refusal != NULL)
        continue;
      ask_for_named_metrics (supply, rule);
      for (guint j = 0; j < rule->all_patterns->len; j++)
        {
          const AssayPattern *pattern = rule->all_patterns->pdata[j];

          get_demand (supply, pattern->type)->takes_any_metric |= takes_any_metric (pattern);
        }
    }

  if (source->workload != NULL && is_wanted (&round, &assay_cluster_fact))
    assay_run_in_parallel (2, 0, supply_beside_clustering, &round);
  supply_up_to (&round, NULL);
  return supply;
}

void
assay_fact_supply_free (AssayFactSupply *supply)
{
  g_hash_table_unref (supply->demands);
  assay_scope_free (supply->scopes[0]);
  g_clear_pointer (&supply->scopes[1], assay_scope_free);
  g_free (supply);
}

const GError *
assay_fact_supply_get_error (const AssayFactSupply *supply, const AssayFactType *type)
{
  const Demand *demand = g_hash_table_lookup (supply->demands, type);

  return demand->error;
}

AssaySkippedRule *
assay_skipped_rule_new (const AssayRule *rule, AssaySkipCause cause, const char *reason,
                        const char *missing)
{
  AssaySkippedRule skipped = { g_strdup (rule->name),
                               g_strdup (rule->file),
                               cause == ASSAY_SKIP_UNSUPPORTED ? rule->refusal_line : rule->line,
                               cause,
                               g_strdup (reason),
                               g_strdup (missing) };

  return g_memdup2 (&skipped, sizeof skipped);
}

AssaySkippedRule *
assay_fact_supply_check_rule (const AssayFactSupply *supply, const AssayRule *rule)
{
  if (rule->refusal != NULL)
    return assay_skipped_rule_new (rule, ASSAY_SKIP_UNSUPPORTED, rule->refusal, NULL);

  for (guint i = 0; i < rule->patterns->len; i++)
    {
      const AssayPattern *pattern = rule->patterns->pdata[i];
      const GError *error = assay_fact_supply_get_error (supply, pattern->type);

      if (error != NULL)
        return assay_skipped_rule_new (
            rule, error->code == ASSAY_ERROR_TOO_LARGE ? ASSAY_SKIP_STOPPED : ASSAY_SKIP_NO_FACTS,
            error->message, NULL);
    }
  for (guint i = 0; i < rule->patterns->len; i++)
    {
      const AssayPattern *pattern = rule->patterns->pdata[i];
      const Demand *demand = g_hash_table_lookup (supply->demands, pattern->type);
      const char *metric = assay_pattern_get_required_text (pattern, ASSAY_METRIC_FIELD);
      const Lack *lack = metric != NULL ? g_hash_table_lookup (demand->lacks, metric) : NULL;

      if (lack != NULL)
        return assay_skipped_rule_new (
            rule, lack->missing != NULL ? ASSAY_SKIP_NO_METRIC : ASSAY_SKIP_STOPPED, lack->reason,
            lack->missing);
    }
  return NULL;
}
