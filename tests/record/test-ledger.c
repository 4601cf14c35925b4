/* What becomes of the time that gave no samples. The clock ticks every 1000 microseconds. */

#include "assay-ledger.h"
#include "assay-meaning.h"
#include "assay-sampled-run.h"
#include "support.h"

#define PERIOD 1000

static struct
{
  AssayLoad load;
  AssaySampledRun *run;
  AssayLedger *ledger;
  AssaySampleSink *sink;
  guint32 stack;
  guint processor;
  guint64 n_losses;
  double stolen;
} now;

static guint
get_processor (gpointer unused)
{
  return now.processor;
}

static guint64
count_losses (gpointer unused)
{
  return now.n_losses;
}

static double
get_stolen_time (gpointer unused, guint processor)
{
  return now.stolen;
}

static void
begin (void)
{
  memset (&now, 0, sizeof now);
  now.load.trial = hold (assay_trial_new ("recording"));
  now.run = hold_with (assay_sampled_run_new (&now.load), (GDestroyNotify) assay_sampled_run_free);
  assay_sampled_run_add_metric (now.run, "TIME", NULL);
  now.ledger = hold_with (
      assay_ledger_new (assay_sampled_run_get_sink (now.run), PERIOD,
                        &(AssayLedgerWitness){ get_processor, count_losses, get_stolen_time }),
      (GDestroyNotify) assay_ledger_free);
  now.sink = assay_ledger_get_sink (now.ledger);
  now.stack = now.sink->add_stack (
      now.sink, 0, now.sink->add_frame (now.sink, &(AssayFrame){ "f", "app" }, NULL), NULL);
  now.sink->add_thread (now.sink, 1, 1, NULL);
  now.sink->add_thread (now.sink, 1, 2, NULL);
}

static void
set_state (guint thread, double time, AssayThreadState state)
{
  g_assert_true (now.sink->add_state (now.sink, thread, time, state, NULL));
}

static void
tick (guint thread, double time)
{
  g_assert_true (now.sink->add_sample (now.sink, thread, time, 0, PERIOD, now.stack, NULL));
}

static AssayView *
finish (double time)
{
  g_assert_true (assay_ledger_close (now.ledger, time, NULL));
  g_assert_true (assay_sampled_run_finish (now.run, time, NULL));
  assay_trial_set_origin (now.load.trial, "/run", "run");
  assay_trial_interpret (now.load.trial);
  return hold (assay_view_new (now.load.trial));
}

static double
time_of (AssayView *view, const char *name)
{
  AssayTable *table = rank (view, .statistic = ASSAY_STATISTIC_TOTAL);

  return strstr (rows_of (table, "event"), name) != NULL ? table_number (table, name, "exclusive")
                                                         : 0;
}

static void
missing_ticks_are_the_kernels_where_they_were_due (void)
{
  AssayView *view;

  begin ();
  set_state (0, 0, ASSAY_STATE_RUNNING);
  tick (0, 1010);
  set_state (0, 4200, ASSAY_STATE_BLOCKED);
  set_state (0, 50000, ASSAY_STATE_RUNNING);
  tick (0, 52810);
  set_state (0, 53050, ASSAY_STATE_ENDED);
  view = finish (60000);
  assert_close (time_of (view, "f"), 2000);
  assert_close (time_of (view, ASSAY_KERNEL_NAME), 5000);
  assert_close (time_of (view, ASSAY_UNSAMPLED_NAME), 250);
  view = cut_to (view, 5000, 49000);
  assert_close (time_of (view, ASSAY_KERNEL_NAME), 0);
}

static void
each_processor_keeps_the_rest_of_its_period (void)
{
  AssayView *view;

  begin ();
  for (now.processor = 0; now.processor < 10; now.processor++)
    {
      set_state (0, now.processor * 2000, ASSAY_STATE_RUNNING);
      tick (0, now.processor * 2000 + 1000);
      set_state (0, now.processor * 2000 + 1900, ASSAY_STATE_READY);
    }
  view = finish (20000);
  assert_close (time_of (view, ASSAY_KERNEL_NAME), 0);
  assert_close (time_of (view, ASSAY_UNSAMPLED_NAME), 9000);
}

/* Their turns are as long as makes most ticks fall to the first. */
static void
threads_that_share_a_timer_get_no_kernel_time (void)
{
  AssayView *view;

  begin ();
  for (int round = 0; round < 100; round++)
    {
      set_state (0, round * 1000 + 900, ASSAY_STATE_RUNNING);
      tick (0, round * 1000 + 1000);
      set_state (0, round * 1000 + 1400, ASSAY_STATE_BLOCKED);
      set_state (1, round * 1000 + 1400, ASSAY_STATE_RUNNING);
      set_state (1, round * 1000 + 1900, ASSAY_STATE_BLOCKED);
    }
  view = finish (101000);
  assert_close (time_of (view, "f"), 100000);
  g_assert_cmpfloat (time_of (view, ASSAY_KERNEL_NAME), <=, PERIOD);
}

static AssayView *
record_gap (double end, double stolen, guint n_losses)
{
  begin ();
  set_state (0, 0, ASSAY_STATE_RUNNING);
  tick (0, 1000);
  now.stolen = stolen;
  now.n_losses = n_losses;
  tick (0, end);
  return finish (end);
}

static void
a_late_tick_is_the_hosts_doing_as_far_as_it_has_stolen (void)
{
  assert_close (time_of (record_gap (7300, 10000, 0), ASSAY_LOST_NAME), 5000);
  assert_close (time_of (record_gap (7300, 10000, 0), ASSAY_KERNEL_NAME), 0);
  assert_close (time_of (record_gap (7300, 2000, 0), ASSAY_KERNEL_NAME), 3000);
  assert_close (time_of (record_gap (7010, 10000, 0), ASSAY_KERNEL_NAME), 5000);
}

static void
lost_samples_are_not_the_kernels (void)
{
  AssayView *view = record_gap (7000, 0, 3);

  assert_close (time_of (view, ASSAY_LOST_NAME), 3000);
  assert_close (time_of (view, ASSAY_KERNEL_NAME), 2000);
}

static double
sum_up (AssayView *view)
{
  return time_of (view, "f") + time_of (view, ASSAY_KERNEL_NAME) + time_of (view, ASSAY_LOST_NAME)
         + time_of (view, ASSAY_UNSAMPLED_NAME);
}

static void
the_task_clock_has_the_last_word (void)
{
  begin ();
  assay_ledger_add_reading (now.ledger, 10000, 10000);
  for (int turn = 0; turn < 5000; turn++)
    {
      set_state (turn % 2, turn * 10 + 4, ASSAY_STATE_RUNNING);
      set_state (turn % 2, turn * 10 + 10, ASSAY_STATE_BLOCKED);
    }
  g_assert_cmpfloat_with_epsilon (sum_up (finish (50000)), 50000, 10);

  begin ();
  assay_ledger_add_reading (now.ledger, 90000, 5000);
  set_state (0, 0, ASSAY_STATE_RUNNING);
  tick (0, 1000);
  assert_close (sum_up (finish (90000)), 5000);

  begin ();
  now.n_losses = 80;
  assay_ledger_add_reading (now.ledger, 90000, 70000);
  set_state (0, 0, ASSAY_STATE_RUNNING);
  tick (0, 1000);
  set_state (0, 1000, ASSAY_STATE_READY);
  g_assert_cmpfloat_with_epsilon (time_of (finish (90000), ASSAY_LOST_NAME), 69000, 100);
}

/* The thread left its processor at once, but the record of that was lost. */
static void
a_lost_switch_invents_no_time (void)
{
  AssayView *view;

  begin ();
  now.n_losses = 4;
  assay_ledger_add_reading (now.ledger, 90000, 5000);
  set_state (0, 0, ASSAY_STATE_RUNNING);
  tick (0, 1000);
  set_state (0, 80000, ASSAY_STATE_ENDED);
  view = finish (90000);
  assert_close (time_of (view, ASSAY_KERNEL_NAME), 0);
  assert_close (sum_up (view), 5000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (missing_ticks_are_the_kernels_where_they_were_due);
  ADD_TEST (each_processor_keeps_the_rest_of_its_period);
  ADD_TEST (threads_that_share_a_timer_get_no_kernel_time);
  ADD_TEST (a_late_tick_is_the_hosts_doing_as_far_as_it_has_stolen);
  ADD_TEST (lost_samples_are_not_the_kernels);
  ADD_TEST (the_task_clock_has_the_last_word);
  ADD_TEST (a_lost_switch_invents_no_time);
  return g_test_run ();
}
