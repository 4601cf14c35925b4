#include "assay-rule-matcher.h"

#include "assay-amounts.h"

/* Up to this many new facts are each joined alone, through the indexes of the patterns before
 * theirs. More are joined in one pass over those patterns. */
#define FEW_FACTS 8

typedef struct
{
  guint n_facts;
  AssayFact *facts[];
} Match;

/* Each new match is found at its first pattern that has a new fact: the pivot. */
typedef struct
{
  AssayMatcher *matcher;
  AssayEvaluation *evaluation;
  guint pivot;
  /* The one new fact to join, or NULL for all. */
  AssayFact *fact;
} Join;

static gsize
size_of_match (guint n_facts)
{
  return sizeof (Match) + n_facts * sizeof (gpointer);
}

static guint
hash_match (gconstpointer data)
{
  const Match *match = data;
  guint hash = 0;

  for (guint i = 0; i < match->n_facts; i++)
    hash = hash * 1000003 + match->facts[i]->id;
  return hash;
}

static gboolean
are_equal_matches (gconstpointer a, gconstpointer b)
{
  const Match *left = a, *right = b;

  return memcmp (left->facts, right->facts, left->n_facts * sizeof (gpointer)) == 0;
}

void
assay_matcher_init (AssayMatcher *matcher, const AssayRule *rule)
{
  *matcher = (AssayMatcher){ rule, g_ptr_array_new_with_free_func (g_free) };
  if (rule->negations->len > 0)
    matcher->known = g_hash_table_new_full (hash_match, are_equal_matches, g_free, NULL);
}

void
assay_matcher_clear (AssayMatcher *matcher)
{
  g_clear_pointer (&matcher->waiting, g_ptr_array_unref);
  g_clear_pointer (&matcher->known, g_hash_table_unref);
}

/* By a "not" that stands after this many patterns, or after more up to @last_level. */
static gboolean
is_blocked (const AssayRule *rule, AssayEvaluation *evaluation, guint level, guint last_level)
{
  for (guint i = 0; i < rule->negations->len; i++)
    {
      const AssayPattern *pattern = rule->negations->pdata[i];

      if (pattern->level >= level && pattern->level <= last_level
          && assay_pattern_is_met (evaluation, pattern))
        return TRUE;
    }
  return FALSE;
}

static void
add_match (AssayMatcher *matcher, AssayEvaluation *evaluation)
{
  const GPtrArray *patterns = matcher->rule->patterns;
  g_autofree Match *match = g_malloc (size_of_match (patterns->len));

  match->n_facts = patterns->len;
  for (guint i = 0; i < patterns->len; i++)
    match->facts[i] = evaluation->facts[((const AssayPattern *) patterns->pdata[i])->slot];
  evaluation->steps_left -= 20 + 10 * (gint64) patterns->len;
  if (matcher->known != NULL
      && !g_hash_table_add (matcher->known, g_memdup2 (match, size_of_match (patterns->len))))
    return;
  g_ptr_array_add (matcher->waiting, g_steal_pointer (&match));
  matcher->n_matches++;
}

/* How many of the facts have an id below @id. */
static guint
count_before (const GPtrArray *facts, guint id)
{
  guint low = 0, high = facts->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (((const AssayFact *) facts->pdata[middle])->id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
goes_on (const Join *join)
{
  return join->matcher->n_matches <= ASSAY_RULE_MAX_MATCHES
         && !assay_evaluation_is_over (join->evaluation);
}

static gboolean
admits (const Join *join, const AssayPattern *pattern, AssayFact *fact)
{
  const AssayRule *rule = join->matcher->rule;

  return assay_pattern_try (join->evaluation, pattern, fact)
         && !(rule->no_loop && fact->maker == rule);
}

static void
extend (const Join *join, guint level)
{
  const AssayRule *rule = join->matcher->rule;
  const AssayPattern *pattern;
  const GPtrArray *facts;
  guint n_old;

  if (is_blocked (rule, join->evaluation, level, level))
    return;
  if (level == rule->patterns->len)
    {
      add_match (join->matcher, join->evaluation);
      return;
    }
  pattern = rule->patterns->pdata[level];
  if (level == join->pivot && join->fact != NULL)
    {
      if (admits (join, pattern, join->fact))
        extend (join, level + 1);
      return;
    }

  facts = assay_pattern_list_candidates (join->evaluation, pattern);
  n_old = level <= join->pivot ? count_before (facts, join->matcher->n_seen) : 0;
  for (guint i = level == join->pivot ? n_old : 0;
       i < (level < join->pivot ? n_old : facts->len) && goes_on (join); i++)
    if (admits (join, pattern, facts->pdata[i]))
      extend (join, level + 1);
  assay_pattern_release (join->evaluation, pattern);
}

static void
join_new_facts (Join *join)
{
  const AssayPattern *pattern = join->matcher->rule->patterns->pdata[join->pivot];
  const GPtrArray *facts = assay_pattern_list_candidates (join->evaluation, pattern);
  guint first = count_before (facts, join->matcher->n_seen);

  if (facts->len - first > FEW_FACTS)
    {
      extend (join, 0);
      return;
    }
  for (guint i = first; i < facts->len; i++)
    {
      join->fact = facts->pdata[i];
      if (admits (join, pattern, join->fact))
        extend (join, 0);
      assay_pattern_release (join->evaluation, pattern);
    }
}

/* The next to fire comes last. */
static int
compare_matches (gconstpointer a, gconstpointer b)
{
  const Match *left = *(const Match *const *) b, *right = *(const Match *const *) a;

  for (guint i = 0; i < left->n_facts; i++)
    {
      const AssaySubject *one = left->facts[i]->subject, *other = right->facts[i]->subject;
      int order = assay_compare_amounts (one->severity, other->severity);

      if (order == 0)
        order = g_strcmp0 (one->evidence.event_name, other->evidence.event_name);
      if (order != 0)
        return order;
      if (left->facts[i] != right->facts[i])
        return left->facts[i]->id < right->facts[i]->id ? -1 : 1;
    }
  return 0;
}

/* Events are supplied largest first, so their matches are mostly found in the order of firing. */
static void
sort_matches (GPtrArray *matches)
{
  gpointer *all = matches->pdata;
  guint n_falling = 1;

  while (n_falling < matches->len && compare_matches (&all[n_falling - 1], &all[n_falling]) > 0)
    n_falling++;
  if (n_falling < matches->len)
    {
      g_ptr_array_sort (matches, compare_matches);
      return;
    }
  for (guint i = 0, j = matches->len - 1; i < j; i++, j--)
    {
      gpointer match = all[i];

      all[i] = all[j];
      all[j] = match;
    }
}

void
assay_matcher_update (AssayMatcher *matcher, AssayEvaluation *evaluation)
{
  const AssayRule *rule = matcher->rule;
  guint n_facts = assay_fact_store_count (evaluation->source->store);
  guint n_waiting = matcher->waiting->len;

  evaluation->steps_left -= 1 + rule->patterns->len;
  evaluation->filled = 0;
  if ((matcher->has_run && matcher->n_seen == n_facts)
      || !assay_evaluate_tests (evaluation, rule->tests))
    return;

  if (!matcher->has_run)
    extend (&(Join){ matcher, evaluation }, 0);
  for (guint pivot = 0; matcher->has_run && pivot < rule->patterns->len; pivot++)
    join_new_facts (&(Join){ matcher, evaluation, pivot });
  matcher->n_seen = n_facts;
  matcher->has_run = TRUE;

  if (matcher->waiting->len > n_waiting && matcher->n_matches <= ASSAY_RULE_MAX_MATCHES)
    {
      sort_matches (matcher->waiting);
      evaluation->steps_left -= 20 * (gint64) matcher->waiting->len;
    }
}

gboolean
assay_matcher_take (AssayMatcher *matcher, AssayEvaluation *evaluation)
{
  const AssayRule *rule = matcher->rule;

  while (matcher->waiting->len > 0 && !assay_evaluation_is_over (evaluation))
    {
      g_autofree Match *match =
          g_ptr_array_steal_index (matcher->waiting, matcher->waiting->len - 1);
      gboolean is_whole = TRUE;

      evaluation->filled = 0;
      for (guint i = 0; i < match->n_facts; i++)
        {
          guint slot = ((const AssayPattern *) rule->patterns->pdata[i])->slot;

          evaluation->facts[slot] = match->facts[i];
          evaluation->filled |= 1U << slot;
          is_whole &= !match->facts[i]->is_retracted;
        }
      if (is_whole && !is_blocked (rule, evaluation, 0, match->n_facts))
        return TRUE;
      /* It has not fired, so it may come back. */
      if (matcher->known != NULL)
        g_hash_table_remove (matcher->known, match);
    }
  return FALSE;
}

void
assay_matcher_note_retraction (AssayMatcher *matcher, const AssayFact *fact)
{
  for (guint i = 0; i < matcher->rule->negations->len; i++)
    if (((const AssayPattern *) matcher->rule->negations->pdata[i])->type == fact->type)
      {
        matcher->n_seen = 0;
        matcher->has_run = FALSE;
      }
}
