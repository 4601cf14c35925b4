/* The clock ticks once in each period that a thread runs on a processor, but a tick in the kernel
 * gives no sample. The states tell how long the thread ran, and so how many ticks are missing. */

#include "assay-ledger.h"

#include <math.h>

#include "assay-id-map.h"

#define CLOCK_METRIC 0
/* In microseconds. A timer that is later than this was held up. */
#define MAX_JITTER 50
/* The most that a context switch is taken to cost, likewise. */
#define MAX_SWITCH_COST 20

typedef enum
{
  IN_KERNEL,
  LOST,
  UNSAMPLED,
  N_CAUSES,
} Cause;

/* A thread has a timer on each processor, which goes on from where it was stopped. */
typedef struct
{
  guint processor;
  /* The time run that no sample stands for: now, and just after the last sample. */
  double balance, lateness;
} Account;

typedef struct
{
  GArray *accounts;
  guint current;
  gboolean is_running;
  /* Up to when its time is in the accounts, and from when on added samples may be placed. */
  double booked, free_from;
} Thread;

typedef struct
{
  double time, task_clock;
} Reading;

struct _AssayLedger
{
  AssaySampleSink sink, *next;
  double period;
  AssayLedgerWitness witness;
  GArray *threads;
  guint32 stacks[N_CAUSES];
  /* When two threads take turns on a processor, the kernel may hand the running timer from one to
   * the other. This is what threads have thus been given too much, and others must lack. */
  double surplus;
  guint64 n_losses_shown;
  /* By processor: the stolen time that has been shown. */
  GArray *thefts;

  /* Those that lie ahead. */
  GQueue readings;
  /* How many threads run now, and for how long all have run, by their states. */
  guint n_running;
  double now, time_run;
  /* What the task clock has beyond that is the cost of switching, and goes to the threads that are
   * switched to. Where context switches were lost it may have less, which becomes surplus, or much
   * more, which has no known owner. */
  double n_switches, switch_cost, cost_booked, ownerless;
};

static Thread *
get_thread (const AssayLedger *self, guint32 index)
{
  return &g_array_index (self->threads, Thread, index);
}

static Account *
get_account (const Thread *thread)
{
  return &g_array_index (thread->accounts, Account, thread->current);
}

static void
book (Thread *thread, double time)
{
  if (thread->is_running)
    get_account (thread)->balance += fmax (time - thread->booked, 0);
  thread->booked = fmax (time, thread->booked);
}

static void
pass_time (AssayLedger *self, double time)
{
  self->time_run += self->n_running * fmax (time - self->now, 0);
  self->now = fmax (time, self->now);
}

/* What threads seem to have run beyond the task clock, because their switches were lost. */
static void
write_off_phantom (AssayLedger *self, const Reading *reading)
{
  double phantom =
      fmax (floor ((self->time_run - reading->task_clock) / self->period), 0) * self->period;

  self->time_run -= phantom;
  self->surplus += phantom;
}

static void
advance (AssayLedger *self, double time)
{
  while (self->readings.head != NULL && ((Reading *) self->readings.head->data)->time <= time)
    {
      g_autofree Reading *reading = g_queue_pop_head (&self->readings);
      double unseen;

      pass_time (self, reading->time);
      unseen = reading->task_clock - self->time_run;
      self->switch_cost = CLAMP (unseen / fmax (self->n_switches, 1), 0, MAX_SWITCH_COST);
      write_off_phantom (self, reading);
      if (self->witness.count_losses (self->witness.data) > 0)
        self->ownerless = fmax (unseen - self->n_switches * MAX_SWITCH_COST, 0);
    }
  pass_time (self, time);
  /* A thread may be settled before the next reading, which is a limit even now. */
  if (self->readings.head != NULL)
    write_off_phantom (self, self->readings.head->data);
}

static void
set_running (AssayLedger *self, Thread *thread, gboolean is_running)
{
  self->n_running += is_running - thread->is_running;
  thread->is_running = is_running;
}

static void
book_switch (AssayLedger *self, const Thread *thread)
{
  double due = ++self->n_switches * self->switch_cost - self->cost_booked;

  due = CLAMP (due, 0, MAX_SWITCH_COST);
  self->cost_booked += due;
  get_account (thread)->balance += due;
}

/* A sample also shows that its thread runs, and where, should a context switch have been lost. */
static void
note_running (AssayLedger *self, Thread *thread, double time)
{
  guint processor = self->witness.get_processor (self->witness.data);

  book (thread, time);
  if (!thread->is_running)
    thread->free_from = thread->booked;
  set_running (self, thread, TRUE);
  if (thread->accounts == NULL)
    thread->accounts = g_array_new (FALSE, FALSE, sizeof (Account));
  for (thread->current = 0; thread->current < thread->accounts->len; thread->current++)
    if (get_account (thread)->processor == processor)
      return;
  g_array_append_vals (thread->accounts, &(Account){ processor }, 1);
}

static gboolean
add_own_sample (AssayLedger *self, guint32 thread, double time, Cause cause, double weight,
                GError **error)
{
  static const AssayFrame frames[N_CAUSES] = {
    [IN_KERNEL] = { ASSAY_KERNEL_NAME, ASSAY_KERNEL_NAME, .stated = ASSAY_PURPOSE_KERNEL },
    [LOST] = { ASSAY_LOST_NAME, ASSAY_LOST_NAME, .stated = ASSAY_PURPOSE_UNSAMPLED },
    [UNSAMPLED] = { ASSAY_UNSAMPLED_NAME, ASSAY_UNSAMPLED_NAME, .stated = ASSAY_PURPOSE_UNSAMPLED },
  };
  AssaySampleSink *next = self->next;

  if (self->stacks[cause] == 0)
    {
      guint32 frame = next->add_frame (next, &frames[cause], error);
      guint32 stack = frame != ASSAY_NO_INDEX ? next->add_stack (next, 0, frame, error) : frame;

      if (stack == ASSAY_NO_INDEX)
        return FALSE;
      self->stacks[cause] = stack;
    }
  return next->add_sample (next, thread, time, CLOCK_METRIC, weight, self->stacks[cause], error);
}

static gboolean
claim_loss (AssayLedger *self)
{
  gboolean is_lost = self->n_losses_shown < self->witness.count_losses (self->witness.data);

  self->n_losses_shown += is_lost;
  return is_lost;
}

/* The thread that is heard of next has to stand in for the owner. */
static gboolean
show_ownerless (AssayLedger *self, guint32 index, GError **error)
{
  double time = self->ownerless;

  if (time < self->period)
    return TRUE;
  self->time_run += time;
  self->ownerless = 0;
  self->n_losses_shown += (guint64) (time / self->period);
  return add_own_sample (self, index, self->now, LOST, time, error);
}

/* How many of @n_ticks the host can have swallowed. */
static gint64
claim_theft (AssayLedger *self, guint processor, gint64 n_ticks)
{
  double stolen = self->witness.get_stolen_time (self->witness.data, processor), *shown;

  g_array_set_size (self->thefts, MAX (self->thefts->len, processor + 1));
  shown = &g_array_index (self->thefts, double, processor);
  n_ticks = CLAMP ((gint64) ((stolen - *shown) / self->period), 0, n_ticks);
  *shown += (double) n_ticks * self->period;
  return n_ticks;
}

/* Takes @n_ticks off the thread's account, and adds their samples, of which the last is due at
 * @last. A tick after one in the kernel is on time. If it @is_late, the processor itself was away.
 */
static gboolean
settle (AssayLedger *self, guint32 index, gint64 n_ticks, double last, gboolean is_late,
        GError **error)
{
  Thread *thread = get_thread (self, index);
  Account *account = get_account (thread);
  gint64 n_handed_over = MIN (n_ticks, llround (self->surplus / self->period));
  gint64 n_stolen;

  account->balance -= (double) n_ticks * self->period;
  self->surplus -= (double) n_handed_over * self->period;
  n_ticks -= n_handed_over;
  n_stolen = is_late && n_ticks > 0 ? claim_theft (self, account->processor, n_ticks) : 0;
  while (n_ticks-- > 0)
    {
      thread->free_from = fmax (last - (double) n_ticks * self->period, thread->free_from);
      if (!add_own_sample (self, index, thread->free_from,
                           n_ticks < n_stolen || claim_loss (self) ? LOST : IN_KERNEL, self->period,
                           error))
        return FALSE;
    }
  return TRUE;
}

/* A tick that was due within the last half period may be about to give its sample. */
static gboolean
settle_overdue (AssayLedger *self, guint32 index, GError **error)
{
  const Thread *thread = get_thread (self, index);
  double balance = get_account (thread)->balance;
  double n_ticks = fmax (floor (balance / self->period - 0.5), 0);

  return settle (self, index, (gint64) n_ticks, thread->booked - (balance - n_ticks * self->period),
                 FALSE, error);
}

static gboolean
settle_at_tick (AssayLedger *self, guint32 index, double weight, GError **error)
{
  const Thread *thread = get_thread (self, index);
  Account *account = get_account (thread);
  double n_ticks = round ((account->balance -= weight) / self->period);
  double lateness = account->balance - n_ticks * self->period;
  gboolean is_late = fabs (lateness - account->lateness) > MAX_JITTER;

  account->lateness = lateness;
  return settle (self, index, (gint64) n_ticks, thread->booked - self->period, is_late, error);
}

/* What is left of each timer's last period was too short to be sampled. */
static gboolean
close_accounts (AssayLedger *self, guint32 index, GError **error)
{
  Thread *thread = get_thread (self, index);
  double rest = 0;

  if (thread->accounts == NULL)
    return TRUE;
  for (thread->current = 0; thread->current < thread->accounts->len; thread->current++)
    {
      double n_ticks = fmax (floor (get_account (thread)->balance / self->period), 0);

      if (!settle (self, index, (gint64) n_ticks, thread->booked, FALSE, error))
        return FALSE;
      rest += get_account (thread)->balance;
    }
  g_clear_pointer (&thread->accounts, g_array_unref);
  set_running (self, thread, FALSE);
  rest -= self->surplus;
  self->surplus = fmax (-rest, 0);
  return rest < 1 || add_own_sample (self, index, thread->booked, UNSAMPLED, rest, error);
}

static gboolean
add_sample (AssaySampleSink *sink, guint32 index, double time, guint metric, double weight,
            guint32 stack, GError **error)
{
  AssayLedger *self = (AssayLedger *) sink;
  Thread *thread = get_thread (self, index);

  advance (self, time);
  note_running (self, thread, time);
  if (metric == CLOCK_METRIC ? !settle_at_tick (self, index, weight, error)
                             : !settle_overdue (self, index, error))
    return FALSE;
  thread->free_from = thread->booked;
  return self->next->add_sample (self->next, index, time, metric, weight, stack, error)
         && show_ownerless (self, index, error);
}

static gboolean
add_state (AssaySampleSink *sink, guint32 index, double time, AssayThreadState state,
           GError **error)
{
  AssayLedger *self = (AssayLedger *) sink;
  Thread *thread = get_thread (self, index);

  advance (self, time);
  book (thread, time);
  if (state == ASSAY_STATE_ENDED ? !close_accounts (self, index, error)
                                 : thread->is_running && !settle_overdue (self, index, error))
    return FALSE;
  if (state == ASSAY_STATE_RUNNING)
    {
      note_running (self, thread, time);
      book_switch (self, thread);
    }
  set_running (self, thread, state == ASSAY_STATE_RUNNING);
  return self->next->add_state (self->next, index, time, state, error);
}

static guint32
add_thread (AssaySampleSink *sink, guint32 pid, guint32 tid, GError **error)
{
  AssayLedger *self = (AssayLedger *) sink;
  guint32 thread = self->next->add_thread (self->next, pid, tid, error);

  if (thread != ASSAY_NO_INDEX)
    g_array_set_size (self->threads, thread + 1);
  return thread;
}

static void
name_thread (AssaySampleSink *sink, guint32 thread, const char *name)
{
  AssaySampleSink *next = ((AssayLedger *) sink)->next;

  next->name_thread (next, thread, name);
}

static guint32
add_frame (AssaySampleSink *sink, const AssayFrame *frame, GError **error)
{
  AssaySampleSink *next = ((AssayLedger *) sink)->next;

  return next->add_frame (next, frame, error);
}

static guint32
add_stack (AssaySampleSink *sink, guint32 parent, guint32 frame, GError **error)
{
  AssaySampleSink *next = ((AssayLedger *) sink)->next;

  return next->add_stack (next, parent, frame, error);
}

static void
clear_thread (gpointer thread)
{
  g_clear_pointer (&((Thread *) thread)->accounts, g_array_unref);
}

AssayLedger *
assay_ledger_new (AssaySampleSink *next, double period, const AssayLedgerWitness *witness)
{
  AssayLedger self = { { add_thread, name_thread, add_frame, add_stack, add_sample, add_state },
                       next,
                       period,
                       *witness,
                       g_array_new (FALSE, TRUE, sizeof (Thread)),
                       .thefts = g_array_new (FALSE, TRUE, sizeof (double)) };

  g_array_set_clear_func (self.threads, clear_thread);
  return g_memdup2 (&self, sizeof self);
}

void
assay_ledger_free (AssayLedger *self)
{
  g_array_unref (self->threads);
  g_array_unref (self->thefts);
  g_queue_clear_full (&self->readings, g_free);
  g_free (self);
}

AssaySampleSink *
assay_ledger_get_sink (AssayLedger *self)
{
  return &self->sink;
}

void
assay_ledger_add_reading (AssayLedger *self, double time, double task_clock)
{
  g_queue_push_tail (&self->readings, g_memdup2 (&(Reading){ time, task_clock }, sizeof (Reading)));
}

gboolean
assay_ledger_close (AssayLedger *self, double time, GError **error)
{
  advance (self, time);
  for (guint i = 0; i < self->threads->len; i++)
    {
      if (get_thread (self, i)->is_running)
        book (get_thread (self, i), time);
      if (!close_accounts (self, i, error))
        return FALSE;
    }
  return self->threads->len == 0 || show_ownerless (self, 0, error);
}
