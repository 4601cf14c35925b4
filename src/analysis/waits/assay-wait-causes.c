#include "assay-wait-causes.h"

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-sorting.h"
#include "assay-wait-chains.h"

#define WAITS_A_POLL 32
#define MIN_PENDING 4096
/* Of a wait's length, on each side. */
#define FRAME_MARGIN 0.25

/* Stretches of a cause's time that have yet to be divided among its functions. A thousand ranks can
 * wait through the same million steps, so these are swept together and not walked one by one. */
typedef struct
{
  GArray *starts, *ends;
} Pending;

typedef struct
{
  guint32 stack;
  double root;
} StackTime;

enum
{
  DIRECT,
  ROOT
};

typedef struct
{
  AssayWaitCause cause;
  Pending pending[2];
  /* From a function's index, or one of the two ids below, to its place in @cause.meanwhile. */
  AssayIdMap places;
  /* Likewise from a stack to its StackTime in @cause.stacks. */
  AssayIdMap stack_places;

  /* The wait that is being followed, if a part of it has stayed here, and how much. */
  const AssayWait *wait;
  double of_wait;
  double of_worst, longest_direct;
} Account;

#define ID_OF_WAITING G_MAXUINT64
#define ID_OF_NO_CALL (G_MAXUINT64 - 1)

typedef struct
{
  const AssayWaits *waits;
  /* Two for each thread, the second for OpenMP; NULL until it is a cause. */
  Account **accounts;
} Ledger;

static Account *
get_account (Ledger *ledger, const AssayWait *wait)
{
  Account **account = &ledger->accounts[2 * (gsize) wait->cause + assay_wait_is_of_openmp (wait)];

  if (*account != NULL)
    return *account;
  *account = g_new0 (Account, 1);
  (*account)->cause = (AssayWaitCause){
    wait->cause,
    assay_wait_is_of_openmp (wait),
    .meanwhile = g_array_new (FALSE, FALSE, sizeof (AssayMeanwhile)),
    .waiters = g_array_new (FALSE, FALSE, sizeof (AssayWaiter)),
    .stacks = g_array_new (FALSE, FALSE, sizeof (StackTime)),
  };
  for (guint i = DIRECT; i <= ROOT; i++)
    (*account)->pending[i] = (Pending){ g_array_new (FALSE, FALSE, sizeof (double)),
                                        g_array_new (FALSE, FALSE, sizeof (double)) };
  return *account;
}

static void
book (Account *account, guint side, const AssayFunction *function, gboolean is_waiting, double time)
{
  guint64 id = function != NULL ? function->index : ID_OF_NO_CALL;
  guint32 place = assay_id_map_intern (&account->places, is_waiting ? ID_OF_WAITING : id);
  AssayMeanwhile *entry;

  if (place == account->cause.meanwhile->len)
    g_array_append_vals (account->cause.meanwhile, &(AssayMeanwhile){ function, is_waiting }, 1);
  entry = &g_array_index (account->cause.meanwhile, AssayMeanwhile, place);
  *(side == ROOT ? &entry->root : &entry->direct) += time;
}

static void
book_stack (Account *account, guint32 stack, double time)
{
  guint32 place = assay_id_map_intern (&account->stack_places, stack);

  if (place == account->cause.stacks->len)
    g_array_append_vals (account->cause.stacks, &(StackTime){ stack }, 1);
  g_array_index (account->cause.stacks, StackTime, place).root += time;
}

static void
book_steps (const AssayTimeline *timeline, Account *account, guint side, double from, double to,
            double weight)
{
  const AssayTrack *track = assay_timeline_track (timeline, account->cause.thread);

  for (gsize next = from < to ? assay_track_count_steps_until (track, from) : 0; from < to; next++)
    {
      guint32 stack = next > 0 ? track->stacks[next - 1] : 0;
      double until = next < track->n_steps ? fmin (track->times[next], to) : to;

      if (until > from)
        book (account, side,
              stack != 0 ? assay_profile_frame (timeline->profile, stack)->function : NULL, FALSE,
              weight * (until - from));
      if (until > from && side == ROOT)
        book_stack (account, stack, weight * (until - from));
      from = until;
    }
}

static void
book_stretch (const AssayWaits *waits, Account *account, guint side, double from, double to,
              double weight)
{
  AssayWaitList own = assay_waits_between (waits, account->cause.thread, from, to);

  for (gsize i = 0; i < own.length; i++)
    if (assay_wait_is_of_openmp (&own.items[i]) == account->cause.is_of_openmp)
      {
        double start = fmax (own.items[i].start, from), end = fmin (own.items[i].end, to);

        book_steps (waits->timeline, account, side, from, start, weight);
        book (account, side, NULL, TRUE, weight * (end - start));
        from = end;
      }
  book_steps (waits->timeline, account, side, from, to, weight);
}

static void
sweep (const AssayWaits *waits, Account *account, guint side)
{
  Pending *pending = &account->pending[side];
  double *starts = (double *) pending->starts->data, *ends = (double *) pending->ends->data;
  guint count = pending->starts->len;
  double now = -INFINITY;

  assay_sort_numbers (starts, count);
  assay_sort_numbers (ends, count);
  for (guint n_started = 0, n_ended = 0; n_ended < count;)
    {
      gboolean is_start = n_started < count && starts[n_started] < ends[n_ended];
      double next = is_start ? starts[n_started] : ends[n_ended];

      if (n_started > n_ended && next > now)
        book_stretch (waits, account, side, now, next, n_started - n_ended);
      now = next;
      n_started += is_start;
      n_ended += !is_start;
    }
  g_array_set_size (pending->starts, 0);
  g_array_set_size (pending->ends, 0);
}

/* Sweeping costs up to a pass over the steps, so it waits for a like number of stretches. */
static void
add_stretch (const AssayWaits *waits, Account *account, guint side, double from, double to)
{
  Pending *pending = &account->pending[side];

  g_array_append_val (pending->starts, from);
  g_array_append_val (pending->ends, to);
  if (pending->starts->len
      >= MIN_PENDING + assay_timeline_track (waits->timeline, account->cause.thread)->n_steps / 16)
    sweep (waits, account, side);
}

static void
blame_root (const AssayWaitLink *links, guint n_links, double from, double to, gpointer data)
{
  Ledger *ledger = data;
  Account *account = get_account (ledger, links[n_links - 1].wait);
  GArray *waiters = account->cause.waiters;
  const AssayWait *wait = links[0].wait;

  account->cause.root += to - from;
  add_stretch (ledger->waits, account, ROOT, from, to);
  if (account->wait == NULL || account->wait->thread != wait->thread)
    g_array_append_vals (waiters, &(AssayWaiter){ wait->thread }, 1);
  g_array_index (waiters, AssayWaiter, waiters->len - 1).time += to - from;

  account->of_wait = (account->wait == wait ? account->of_wait : 0) + (to - from);
  account->wait = wait;
  if (account->of_wait > account->of_worst)
    {
      account->of_worst = account->of_wait;
      account->cause.worst = wait;
    }
}

static void
blame (Ledger *ledger, AssayChainWalk *walk, AssayWaitLink link)
{
  Account *account = get_account (ledger, link.wait);

  account->cause.direct += link.to - link.from;
  add_stretch (ledger->waits, account, DIRECT, link.from, link.to);
  if (account->of_worst == 0 && link.to - link.from > account->longest_direct)
    {
      account->longest_direct = link.to - link.from;
      account->cause.worst = link.wait;
    }
  assay_chain_walk_run (walk, link, blame_root, ledger);
}

static int
compare_times (double left_root, double left_direct, double right_root, double right_direct)
{
  if (left_root != right_root)
    return left_root > right_root ? -1 : 1;
  return (left_direct < right_direct) - (left_direct > right_direct);
}

static int
compare_meanwhile (gconstpointer a, gconstpointer b)
{
  const AssayMeanwhile *left = a, *right = b;

  return compare_times (left->root, left->direct, right->root, right->direct);
}

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  const AssayWaitCause *left = a, *right = b;

  return compare_times (left->root, left->direct, right->root, right->direct);
}

static void
close_account (AssayWaitCauses *causes, Account *account, gboolean is_wanted)
{
  for (guint side = DIRECT; side <= ROOT; side++)
    {
      if (is_wanted)
        sweep (causes->waits, account, side);
      g_array_unref (account->pending[side].starts);
      g_array_unref (account->pending[side].ends);
    }
  g_array_sort (account->cause.meanwhile, compare_meanwhile);
  causes->total += account->cause.direct;
  g_array_append_val (causes->causes, account->cause);
  assay_id_map_clear (&account->places);
  assay_id_map_clear (&account->stack_places);
  g_free (account);
}

static void
clear_cause (gpointer data)
{
  AssayWaitCause *cause = data;

  g_array_unref (cause->meanwhile);
  g_array_unref (cause->waiters);
  g_array_unref (cause->stacks);
}

static void
blame_all (AssayWaitCauses *causes)
{
  const AssayWaits *waits = causes->waits;
  g_autofree Account **accounts = g_new0 (Account *, 2 * (gsize) waits->n_threads);
  g_autofree guint8 *is_selected = assay_view_flag_threads (causes->view);
  g_autoptr (AssayChainWalk) walk = assay_chain_walk_new (waits);
  Ledger ledger = { waits, accounts };
  gboolean is_wanted = TRUE;
  double from, to;

  assay_view_get_selected_time (causes->view, &from, &to);
  for (guint thread = 0; thread < waits->n_threads && from < to && !assay_is_cancelled (); thread++)
    {
      AssayWaitList own = assay_waits_between (waits, thread, from, to);

      if (is_selected != NULL && !is_selected[thread])
        continue;
      for (gsize i = 0; i < own.length && (i % WAITS_A_POLL != 0 || !assay_is_cancelled ()); i++)
        blame (&ledger, walk,
               (AssayWaitLink){ &own.items[i], fmax (own.items[i].start, from),
                                fmin (own.items[i].end, to) });
    }
  for (gsize i = 0; i < 2 * (gsize) waits->n_threads; i++)
    if (accounts[i] != NULL)
      {
        is_wanted = is_wanted && !assay_is_cancelled ();
        close_account (causes, accounts[i], is_wanted);
      }
}

AssayWaitCauses *
assay_wait_causes_new (AssayView *view, GError **error)
{
  const AssayWaits *waits = assay_view_get_waits (view, error);
  g_autoptr (AssayWaitCauses) causes = NULL;

  if (waits == NULL)
    return NULL;
  causes = g_new (AssayWaitCauses, 1);
  *causes = (AssayWaitCauses){ g_object_ref (view), waits,
                               g_array_new (FALSE, FALSE, sizeof (AssayWaitCause)) };
  g_array_set_clear_func (causes->causes, clear_cause);
  blame_all (causes);
  g_array_sort (causes->causes, compare_causes);
  return assay_check_cancelled (error) ? g_steal_pointer (&causes) : NULL;
}

void
assay_wait_causes_free (AssayWaitCauses *causes)
{
  g_array_unref (causes->causes);
  g_object_unref (causes->view);
  g_free (causes);
}

const AssayWaitCause *
assay_wait_causes_get_chief (const AssayWaitCauses *causes, gboolean of_openmp)
{
  for (guint i = 0; i < causes->causes->len; i++)
    if (g_array_index (causes->causes, AssayWaitCause, i).is_of_openmp == of_openmp)
      return &g_array_index (causes->causes, AssayWaitCause, i);
  return NULL;
}

const AssayMeanwhile *
assay_wait_cause_get_main (const AssayWaitCause *cause)
{
  for (guint i = 0; i < cause->meanwhile->len; i++)
    if (!g_array_index (cause->meanwhile, AssayMeanwhile, i).is_waiting)
      return &g_array_index (cause->meanwhile, AssayMeanwhile, i);
  return NULL;
}

const AssayFunction *
assay_wait_cause_get_function (const AssayWaitCause *cause)
{
  const AssayMeanwhile *main = assay_wait_cause_get_main (cause);

  return main != NULL ? main->function : NULL;
}

static gboolean
encloses (const AssayProfile *profile, guint32 outer, guint32 inner)
{
  while (inner > outer)
    inner = assay_profile_stack (profile, inner)->parent;
  return inner == outer;
}

const AssayFunction *
assay_wait_cause_find_caller (const AssayWaitCauses *causes, const AssayWaitCause *cause)
{
  const AssayProfile *profile = causes->waits->timeline->profile;
  g_autofree double *times = g_new0 (double, profile->stacks->len);

  for (guint i = 0; i < cause->stacks->len; i++)
    times[g_array_index (cause->stacks, StackTime, i).stack] =
        g_array_index (cause->stacks, StackTime, i).root;
  for (guint32 stack = profile->stacks->len - 1; stack > 0; stack--)
    {
      const AssayStack *own = assay_profile_stack (profile, stack);

      if (times[stack] > cause->root / 2)
        return encloses (profile, stack, cause->worst->stack)
                   ? NULL
                   : assay_profile_frame (profile, stack)->function;
      times[own->parent] += times[stack];
    }
  return NULL;
}

void
assay_wait_frame (const AssayWait *wait, double *from, double *to)
{
  double margin = FRAME_MARGIN * (wait->end - wait->start);

  *from = fmax (wait->start - margin, 0);
  *to = wait->end + margin;
}
