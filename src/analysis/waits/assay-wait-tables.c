#include "assay-wait-tables.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-captions.h"
#include "assay-text.h"

#define N_LABELLED_FRAMES 3

static AssayTable *
start_table (AssayKeyKind keys, AssayView *view, const char *title, const char *what)
{
  AssayTable *table = assay_table_new (keys);
  g_autoptr (GString) subtitle = g_string_new (what);

  assay_view_add_time_clause (view, subtitle);
  if (assay_view_has_thread_selection (view))
    assay_text_add_clause (subtitle, "%s", _ ("waits of the selected threads"));
  assay_table_set_caption (table, title, subtitle->str, _ ("Waiting"));
  return table;
}

static AssayTable *
start_table_of_waits (AssayKeyKind keys, AssayView *view, const char *what)
{
  g_autofree char *title = g_strdup_printf (_ ("Waits in %s"), assay_view_get_name (view));

  return start_table (keys, view, title, what);
}

static void
add_time_column (AssayTable *table, const char *id, const char *title, AssayColumnFlags flags)
{
  assay_table_add_number_column (table, id, title, ASSAY_UNIT_MICROSECONDS, flags);
}

static gboolean
can_have (const AssayWaitSums *sums, AssayWaitKind kind)
{
  return kind == ASSAY_WAIT_AT_OPENMP_BARRIER ? sums->waits->has_openmp : sums->waits->has_mpi;
}

typedef struct
{
  double time;
  guint index;
} Ranked;

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  return assay_compare_finite_amounts (((const Ranked *) a)->time, ((const Ranked *) b)->time);
}

static GArray *
new_ranking (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Ranked));
}

static void
finish_ranking (GArray *ranking, guint limit)
{
  g_array_sort (ranking, compare_ranked);
  if (limit > 0 && limit < ranking->len)
    g_array_set_size (ranking, limit);
}

static void
put_kind (AssayTable *table, AssayWaitKind kind)
{
  assay_table_add_row (table, kind);
  assay_table_put_labelled (table, assay_wait_kind_get_id (kind), assay_wait_kind_get_title (kind));
}

static double
get_percent (const AssayWaitSums *sums, AssayWaitKind kind)
{
  return 100 * sums->all.times[kind] / assay_wait_sums_get_side (sums, kind)->time;
}

AssayTable *
assay_list_waits_by_kind (const AssayWaitSums *sums)
{
  AssayTable *table = start_table_of_waits (ASSAY_KEY_NONE, sums->view, _ ("Sum over the threads"));
  g_autoptr (GArray) ranking = new_ranking ();

  assay_table_add_text_column (table, "kind", _ ("Kind"), ASSAY_COLUMN_HEADING);
  add_time_column (table, "time", _ ("Waiting"), ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", _ ("Of the Time"), ASSAY_UNIT_PERCENT, 0);
  assay_table_add_number_column (table, "waits", C_ ("count", "Waits"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    if (can_have (sums, kind))
      g_array_append_vals (ranking, &(Ranked){ sums->all.times[kind], kind }, 1);
  finish_ranking (ranking, 0);
  for (guint i = 0; i < ranking->len; i++)
    {
      AssayWaitKind kind = g_array_index (ranking, Ranked, i).index;

      put_kind (table, kind);
      assay_table_put_number (table, sums->all.times[kind]);
      assay_table_put_number (table, get_percent (sums, kind));
      assay_table_put_number (table, (double) sums->counts[kind]);
    }
  return table;
}

static void
add_sum_columns (AssayTable *table, const char *percent_title)
{
  add_time_column (table, "time", _ ("Waiting"), ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", percent_title, ASSAY_UNIT_PERCENT, 0);
  assay_table_add_number_column (table, "waits", C_ ("count", "Waits"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_text_column (table, "kind", _ ("Mostly"), 0);
  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    add_time_column (table, assay_wait_kind_get_id (kind), assay_wait_kind_get_title (kind),
                     ASSAY_COLUMN_DETAIL);
}

static void
put_sum (AssayTable *table, const AssayWaitSum *sum, double whole)
{
  AssayWaitKind chief = 0;

  for (guint kind = 1; kind < ASSAY_N_WAIT_KINDS; kind++)
    chief = sum->times[kind] > sum->times[chief] ? kind : chief;
  assay_table_put_number (table, sum->total);
  assay_table_put_number (table, 100 * sum->total / whole);
  assay_table_put_number (table, (double) sum->count);
  if (sum->count > 0)
    assay_table_put_labelled (table, assay_wait_kind_get_id (chief),
                              assay_wait_kind_get_title (chief));
  else
    assay_table_put_text (table, NULL);
  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    assay_table_put_number (table, sum->times[kind]);
}

static void
add_thread_columns (AssayTable *table, const char *title)
{
  assay_table_add_text_column (table, "name", title, ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "rank", _ ("Rank"), ASSAY_UNIT_INDEX, ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "thread", _ ("Thread"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_DETAIL);
}

/* A row about OpenMP leaves the column of the rank empty, so that a rank names at most one cause.
 */
static void
put_thread (AssayTable *table, const AssayWaits *waits, guint thread, gboolean is_of_openmp)
{
  g_autofree char *name = assay_waits_name_thread (waits, thread, is_of_openmp);
  g_autofree char *initial = g_utf8_strup (name, g_utf8_next_char (name) - name);
  g_autofree char *heading = g_strconcat (initial, g_utf8_next_char (name), NULL);

  assay_table_add_row (table, thread);
  assay_table_put_text (table, heading);
  assay_table_put_number (
      table, is_of_openmp
                 ? NAN
                 : (double) assay_profile_thread (waits->timeline->profile, thread)->id.node);
  assay_table_put_number (table, thread);
}

AssayTable *
assay_list_waits_by_thread (const AssayWaitSums *sums, guint limit)
{
  const AssayWaits *waits = sums->waits;
  AssayTable *table = start_table_of_waits (ASSAY_KEY_THREAD, sums->view,
                                            waits->has_openmp ? _ ("By thread") : _ ("By rank"));
  g_autofree guint8 *is_selected = assay_view_flag_threads (sums->view);
  g_autoptr (GArray) ranking = new_ranking ();

  add_thread_columns (table, _ ("Who Waits"));
  add_sum_columns (table, _ ("Of Its Time"));
  for (guint thread = 0; thread < waits->n_threads; thread++)
    if ((waits->threads[thread].has_mpi || waits->threads[thread].has_barriers)
        && (is_selected == NULL || is_selected[thread]))
      g_array_append_vals (ranking, &(Ranked){ sums->of_threads[thread].total, thread }, 1);
  finish_ranking (ranking, limit);
  for (guint i = 0; i < ranking->len; i++)
    {
      guint thread = g_array_index (ranking, Ranked, i).index;

      put_thread (table, waits, thread, !waits->has_mpi || !waits->threads[thread].has_mpi);
      put_sum (table, &sums->of_threads[thread], assay_wait_sums_measure_thread (sums, thread));
    }
  return table;
}

/* The calls nearest to a wait tell where it is, and a whole path would not fit. */
static char *
label_path (const AssayProfile *profile, guint32 stack)
{
  GString *label = g_string_new (NULL);

  for (guint i = 0; i < N_LABELLED_FRAMES && stack != 0; i++)
    {
      g_string_prepend (label, i > 0 ? ASSAY_ARROW : "");
      g_string_prepend (label, assay_profile_get_event_label (
                                   profile, assay_profile_frame (profile, stack)->function->event));
      stack = assay_profile_stack (profile, stack)->parent;
    }
  return g_string_free (g_string_prepend (label, stack != 0 ? "…" ASSAY_ARROW : ""), FALSE);
}

AssayTable *
assay_list_waits_by_path (const AssayWaitSums *sums, guint limit)
{
  const AssayProfile *profile = sums->waits->timeline->profile;
  AssayTable *table = start_table_of_waits (ASSAY_KEY_EVENT, sums->view,
                                            _ ("By call path, summed over the threads"));
  g_autoptr (GArray) ranking = new_ranking ();

  assay_table_add_text_column (table, "event", _ ("Call Path"), ASSAY_COLUMN_HEADING);
  add_sum_columns (table, _ ("Of the Waits"));
  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    if (sums->of_stacks[stack].count > 0)
      g_array_append_vals (ranking, &(Ranked){ sums->of_stacks[stack].total, stack }, 1);
  finish_ranking (ranking, limit);
  for (guint i = 0; i < ranking->len; i++)
    {
      guint32 stack = g_array_index (ranking, Ranked, i).index;
      const AssayFunction *function = assay_profile_frame (profile, stack)->function;
      guint32 event = assay_profile_stack (profile, stack)->event;
      g_autofree char *label = label_path (profile, stack);

      /* An outermost call has no event but its function's. */
      if (event == ASSAY_NO_INDEX)
        event = function->event;
      assay_table_add_row (table, event);
      assay_table_set_row_function (table, function);
      assay_table_put_labelled (table, assay_profile_get_event_name (profile, event), label);
      put_sum (table, &sums->of_stacks[stack], sums->all.total);
    }
  return table;
}

static AssayTable *
start_table_of_causes (const AssayWaitCauses *causes)
{
  g_autofree char *title =
      g_strdup_printf (_ ("Causes of waiting in %s"), assay_view_get_name (causes->view));
  AssayTable *table = start_table (ASSAY_KEY_THREAD, causes->view, title,
                                   _ ("How long others wait, summed over the threads"));

  add_thread_columns (table, _ ("Waited For"));
  add_time_column (table, "root", _ ("At the Root"), ASSAY_COLUMN_RANKED);
  assay_table_add_number_column (table, "percent", _ ("Of the Waits"), ASSAY_UNIT_PERCENT, 0);
  add_time_column (table, "direct", _ ("Directly"), 0);
  assay_table_add_text_column (table, "event", _ ("Meanwhile In"), 0);
  return table;
}

static void
put_cause (AssayTable *table, const AssayWaitCauses *causes, const AssayWaitCause *cause,
           double root, double direct, const AssayMeanwhile *meanwhile)
{
  put_thread (table, causes->waits, cause->thread, cause->is_of_openmp);
  assay_table_put_number (table, root);
  assay_table_put_number (table, 100 * root / causes->total);
  assay_table_put_number (table, direct);
  if (meanwhile == NULL || meanwhile->is_waiting)
    assay_table_put_labelled (table, "(waiting)", _ ("(waiting)"));
  else if (meanwhile->function == NULL)
    assay_table_put_labelled (table, "(no call)", _ ("(no call)"));
  else
    assay_table_put_labelled (table, meanwhile->function->name,
                              assay_profile_get_event_label (causes->waits->timeline->profile,
                                                             meanwhile->function->event));
}

AssayTable *
assay_list_wait_causes (const AssayWaitCauses *causes, guint limit)
{
  AssayTable *table = start_table_of_causes (causes);

  assay_table_add_number_column (table, "worst_thread", _ ("Thread of the Worst Wait"),
                                 ASSAY_UNIT_INDEX, ASSAY_COLUMN_DETAIL);
  add_time_column (table, "worst_from", _ ("Worst Wait From"), ASSAY_COLUMN_DETAIL);
  add_time_column (table, "worst_to", _ ("Worst Wait To"), ASSAY_COLUMN_DETAIL);
  for (guint i = 0; i < causes->causes->len && (limit == 0 || i < limit); i++)
    {
      const AssayWaitCause *cause = &g_array_index (causes->causes, AssayWaitCause, i);

      put_cause (table, causes, cause, cause->root, cause->direct,
                 assay_wait_cause_get_main (cause));
      assay_table_put_number (table, cause->worst->thread);
      assay_table_put_number (table, cause->worst->start);
      assay_table_put_number (table, cause->worst->end);
    }
  return table;
}

AssayTable *
assay_list_meanwhile (const AssayWaitCauses *causes, guint limit)
{
  AssayTable *table = start_table_of_causes (causes);
  g_autoptr (GArray) ranking = new_ranking ();
  g_autoptr (GPtrArray) pairs = g_ptr_array_new ();

  for (guint i = 0; i < causes->causes->len; i++)
    {
      AssayWaitCause *cause = &g_array_index (causes->causes, AssayWaitCause, i);

      for (guint j = 0; j < cause->meanwhile->len; j++)
        {
          AssayMeanwhile *meanwhile = &g_array_index (cause->meanwhile, AssayMeanwhile, j);

          g_array_append_vals (ranking, &(Ranked){ meanwhile->root, pairs->len }, 1);
          g_ptr_array_add (pairs, cause);
          g_ptr_array_add (pairs, meanwhile);
        }
    }
  finish_ranking (ranking, limit);
  for (guint i = 0; i < ranking->len; i++)
    {
      gpointer *pair = &pairs->pdata[g_array_index (ranking, Ranked, i).index];
      const AssayMeanwhile *meanwhile = pair[1];

      put_cause (table, causes, pair[0], meanwhile->root, meanwhile->direct, meanwhile);
    }
  return table;
}

AssayTable *
assay_compare_waits (const AssayWaitSums *a, const AssayWaitSums *b)
{
  g_autofree char *title = assay_make_comparison_title (a->view, b->view);
  AssayTable *table =
      start_table (ASSAY_KEY_NONE, a->view, title, _ ("Waits of the average thread"));
  g_autoptr (GArray) ranking = new_ranking ();

  assay_table_add_text_column (table, "kind", _ ("Kind"), ASSAY_COLUMN_HEADING);
  add_time_column (table, "a", _ ("A"), 0);
  add_time_column (table, "b", _ ("B"), 0);
  add_time_column (table, "delta", _ ("Change"), ASSAY_COLUMN_RANKED | ASSAY_COLUMN_SIGNED);
  assay_table_add_number_column (table, "percent_a", _ ("Of A’s Time"), ASSAY_UNIT_PERCENT, 0);
  assay_table_add_number_column (table, "percent_b", _ ("Of B’s Time"), ASSAY_UNIT_PERCENT, 0);
  add_time_column (table, "total_a", _ ("Sum in A"), ASSAY_COLUMN_DETAIL);
  add_time_column (table, "total_b", _ ("Sum in B"), ASSAY_COLUMN_DETAIL);
  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    if (can_have (a, kind) || can_have (b, kind))
      g_array_append_vals (
          ranking,
          &(Ranked){ fabs (assay_wait_sums_get_mean (b, kind) - assay_wait_sums_get_mean (a, kind)),
                     kind },
          1);
  finish_ranking (ranking, 0);
  for (guint i = 0; i < ranking->len; i++)
    {
      AssayWaitKind kind = g_array_index (ranking, Ranked, i).index;
      double before = assay_wait_sums_get_mean (a, kind),
             after = assay_wait_sums_get_mean (b, kind);
      const double cells[] = { before,
                               after,
                               after - before,
                               get_percent (a, kind),
                               get_percent (b, kind),
                               a->all.times[kind],
                               b->all.times[kind] };

      put_kind (table, kind);
      for (guint j = 0; j < G_N_ELEMENTS (cells); j++)
        assay_table_put_number (table, cells[j]);
    }
  return table;
}
