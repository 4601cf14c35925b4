/* Waits, their causes and the critical path, in synthetic traces with planted delays. */

#include <fcntl.h>
#include <unistd.h>

#include "assay-path-profile.h"
#include "assay-wait-chains.h"
#include "assay-wait-tables.h"
#include "assay-wait-texts.h"
#include "command.h"
#include "diagnoses.h"

#define N_SEEDS 12
#define N_ROUNDS 12

/* Rank 0 reads, a message then passes from rank to rank, and all meet. */
#define CHAIN                                                                                      \
  "thread A\n 0 +main +MPI_Init 10 - +read 100 - +MPI_Send >1:8 101 - +MPI_Barrier {MPI_Barrier "  \
  "130 } - +MPI_Finalize 140 - -\n"                                                                \
  "thread B\n 0 +main +MPI_Init 10 - +prepare 30 - +MPI_Recv 100 <0:8 - +sweep 110 - +MPI_Send "   \
  ">2:8 111 - +MPI_Barrier {MPI_Barrier 130 } - +MPI_Finalize 140 - -\n"                           \
  "thread C\n 0 +main +MPI_Init 10 - +prepare 30 - +MPI_Recv 110 <1:8 - +sweep 130 - "             \
  "+MPI_Barrier {MPI_Barrier } - +MPI_Finalize 140 - -"

static AssayView *
load (const char *description)
{
  static guint n_loaded;

  return load_view (write_otf2 (hold_printf ("t%u", n_loaded++), description));
}

/* A line for each: "THREAD KIND START END CAUSE". */
static const char *
waits_of (AssayView *view)
{
  const AssayWaits *waits = assay_view_get_waits (view, NULL);
  GString *text = hold_bytes ("", 0);

  for (guint thread = 0; thread < waits->n_threads; thread++)
    for (gsize i = 0; i < waits->threads[thread].length; i++)
      {
        const AssayWait *wait = &waits->threads[thread].items[i];

        g_string_append_printf (text, "%u %s %.0f %.0f %u\n", thread,
                                assay_wait_kind_get_id (wait->kind), wait->start, wait->end,
                                wait->cause);
      }
  return text->str;
}

static const char *
doubts_of (AssayView *view)
{
  g_autoptr (GPtrArray) doubts = g_ptr_array_new_with_free_func (g_free);

  assay_waits_list_doubts (assay_view_get_waits (view, NULL), doubts);
  g_ptr_array_add (doubts, NULL);
  return hold_text (g_strjoinv ("\n", (GStrv) doubts->pdata));
}

static const char *
path_of (AssayView *view)
{
  const GArray *path = assay_view_get_critical_path (view, NULL);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < path->len; i++)
    {
      const AssayPathPiece *piece = &g_array_index (path, AssayPathPiece, i);

      g_string_append_printf (text, "%u:%.0f-%.0f ", piece->thread, piece->from, piece->to);
    }
  return text->str;
}

static AssayWaitCauses *
find_causes (AssayView *view)
{
  return hold_with (assay_wait_causes_new (view, NULL), (GDestroyNotify) assay_wait_causes_free);
}

static const char *
causes_of (AssayView *view)
{
  g_autoptr (AssayTable) table = assay_list_wait_causes (find_causes (view), 0);

  return rows_of (table, "thread root direct event");
}

static const char *
chief_cause_of (AssayView *view)
{
  AssayWaitCauses *causes = find_causes (view);

  return hold_text (assay_wait_cause_describe (causes, (AssayWaitCause *) causes->causes->data));
}

/* A seeded run. In each round one rank of a random communicator is late for one kind of meeting,
 * and the round's waits follow from that alone. */
typedef struct
{
  GRand *random;
  guint n_ranks;
  GString *script, *events[8], *waits[8];
  guint n_communicators;
  /* What each rank's clock is ahead by. */
  guint skews[8];
  double blame[8];
} Plan;

typedef struct
{
  guint start, arrival, late, n_members, members[8];
} Round;

static void
plan_call (Plan *plan, const Round *round, guint rank, const char *call, const char *first,
           const char *last)
{
  guint skew = plan->skews[rank], enter = rank == round->late ? round->arrival : round->start;

  g_string_append_printf (plan->events[rank], "%u +work %u - +%s %s %u %s -\n", round->start + skew,
                          enter + skew, call, first, round->arrival + 5 + skew, last);
}

static void
plan_wait (Plan *plan, const Round *round, guint rank, AssayWaitKind kind)
{
  g_string_append_printf (plan->waits[rank], "%u %s %u %u %u\n", rank,
                          assay_wait_kind_get_id (kind), round->start, round->arrival, round->late);
  plan->blame[round->late] += round->arrival - round->start;
}

static void
plan_collective (Plan *plan, const Round *round, AssayWaitKind kind)
{
  static const char *const calls[] = { "MPI_Barrier", "MPI_Allreduce", "MPI_Bcast", "MPI_Reduce" };
  const char *call = calls[kind - ASSAY_WAIT_AT_BARRIER];
  guint root = kind == ASSAY_WAIT_EARLY_REDUCE ? round->members[1] : round->late;

  g_string_append (plan->script, "communicator");
  plan->n_communicators++;
  for (guint i = 0; i < round->n_members; i++)
    {
      guint rank = round->members[i];

      g_string_append_printf (plan->script, " %u", rank);
      plan_call (plan, round, rank, call,
                 hold_printf ("{%s:%u:8:8:%u", call, root, plan->n_communicators), "}");
      if (rank != round->late && (kind != ASSAY_WAIT_EARLY_REDUCE || rank == root))
        plan_wait (plan, round, rank, kind);
    }
  g_string_append_c (plan->script, '\n');
}

static void
plan_round (Plan *plan, guint start, AssayWaitKind kind)
{
  Round round = { start, start + g_rand_int_range (plan->random, 1, 900),
                  .n_members = g_rand_int_range (plan->random, 2, (int) plan->n_ranks + 1) };
  guint sender, receiver;

  for (guint i = 0; i < plan->n_ranks; i++)
    {
      guint place = g_rand_int_range (plan->random, 0, (int) i + 1);

      round.members[i] = round.members[place];
      round.members[place] = i;
    }
  round.late = round.members[0];
  if (kind >= ASSAY_WAIT_AT_BARRIER)
    {
      plan_collective (plan, &round, kind);
      return;
    }
  sender = round.members[kind == ASSAY_WAIT_LATE_RECEIVER];
  receiver = round.members[kind == ASSAY_WAIT_LATE_SENDER];
  plan_call (plan, &round, sender, "MPI_Ssend", hold_printf (">%u:8", receiver), "");
  plan_call (plan, &round, receiver, "MPI_Recv", "", hold_printf ("<%u:8", sender));
  plan_wait (plan, &round, round.members[1], kind);
}

/* Returns the waits, as waits_of() gives them. All ranks pass a barrier before each round. */
static const char *
plan_run (Plan *plan, guint seed, gboolean is_skewed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *waits = hold_bytes ("", 0);

  *plan = (Plan){ random, g_rand_int_range (random, 2, 9), hold_bytes ("", 0) };
  for (guint rank = 0; rank < plan->n_ranks; rank++)
    {
      plan->events[rank] = hold_bytes ("", 0);
      plan->waits[rank] = hold_bytes ("", 0);
      plan->skews[rank] = is_skewed ? 50 + 700 * ((rank + seed) % plan->n_ranks) : 0;
    }
  for (guint i = 0; i < N_ROUNDS; i++)
    {
      for (guint rank = 0; rank < plan->n_ranks; rank++)
        g_string_append_printf (plan->events[rank], "%u +MPI_Barrier {MPI_Barrier %u } -\n",
                                1000 * i + plan->skews[rank], 1000 * i + 10 + plan->skews[rank]);
      plan_round (plan, 1000 * i + 20, i % ASSAY_WAIT_AT_OPENMP_BARRIER);
    }
  for (guint rank = 0; rank < plan->n_ranks; rank++)
    {
      g_string_append_printf (plan->script, "thread R%u\n%s", rank, plan->events[rank]->str);
      g_string_append (waits, plan->waits[rank]->str);
    }
  return waits->str;
}

static void
planted_delays_are_found_in_each_format_and_despite_clocks (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    for (guint seed = 0; seed < N_SEEDS; seed++)
      {
        Plan plan;
        const char *planted = plan_run (&plan, seed, seed % 2);
        AssayView *view = load_view (format->write (hold_printf ("s%u", seed), plan.script->str));
        const AssayWaitCauses *causes = find_causes (view);

        assert_text (waits_of (view), planted);
        assert_text (doubts_of (view), "");
        assert_close (causes->waits->timeline->clock_spread, seed % 2 * 700.0 * (plan.n_ranks - 1));
        for (guint i = 0; i < causes->causes->len; i++)
          {
            const AssayWaitCause *cause = &g_array_index (causes->causes, AssayWaitCause, i);

            assert_close (cause->root, plan.blame[cause->thread]);
            assert_text (assay_wait_cause_get_function (cause)->name, "work");
          }
      }
}

static void
every_way_of_loading_has_the_aligned_times (void)
{
  Plan plan;

  plan_run (&plan, 3, FALSE);
  write_otf2 ("true", plan.script->str);
  plan_run (&plan, 3, TRUE);
  write_otf2 ("skewed", plan.script->str);
  assert_text (output_of ("info skewed.otf2 --format csv"),
               output_of ("info true.otf2 --format csv"));
  assert_text (output_of ("top skewed.otf2 --from 0.0021 --to 0.0045 --format csv"),
               output_of ("top true.otf2 --from 0.0021 --to 0.0045 --format csv"));
  assert_contains (output_of ("waits skewed.otf2"), "apart, and have been aligned.");
}

static void
clocks_that_cannot_be_aligned_are_warned_of (void)
{
  AssayView *view = load ("thread A\n 50 +MPI_Send >1:8 51 -\n thread B\n 0 +MPI_Recv 20 <0:8 -");

  assert_text (waits_of (view), "1 late_sender 0 20 0\n");
  assert_contains (doubts_of (view), "1 message or collective ends 30.0 µs before it begins");
}

/* In these, rank 0 starts 30 ms after the others, and its clock with it. */
#define EZTRACE "function 'EZTrace finalize'\n"

static void
eztraces_clocks_are_aligned_though_nothing_is_out_of_order (void)
{
  assert_text (
      waits_of (load (EZTRACE "thread A\n 0 +f 70000 - +MPI_Barrier {MPI_Barrier 70010 } -\n"
                              "thread B\n 0 +MPI_Barrier {MPI_Barrier 100010 } -")),
      "1 wait_at_barrier 0 100000 0\n");
}

static void
eztraces_clocks_are_aligned_by_messages_and_broadcasts (void)
{
  write_otf2 ("ez", EZTRACE
              "thread A\n 0 +f 70000 - +MPI_Send >1:8 - +MPI_Bcast {MPI_Bcast:0:8:0 } -\n"
              "thread B\n 0 +MPI_Recv 100000 <0:8 - +MPI_Bcast {MPI_Bcast:0:0:8 } - +f 120000 - "
              "+MPI_Send >2:8 -\n"
              "thread C\n 0 +MPI_Bcast {MPI_Bcast:0:0:8 95000 } - +f 150000 - +MPI_Recv <1:8 -");
  assert_contains (output_of ("waits ez.otf2 --format csv"), "\nlate_sender,100000,");
  assert_contains (output_of ("waits ez.otf2 --format csv"), "\nlate_broadcast,95000,");
  write_otf2 ("plain", CHAIN);
  assert_lacks (output_of ("explain ez.otf2 plain.otf2 --metadata"), "aligned clocks");
  /* This one loads no timeline. */
  assert_contains (output_of ("info ez.otf2"), "155 ms");
}

static void
exchanges_without_messages_are_counted (void)
{
  assert_contains (
      doubts_of (load ("thread A\n 0 +MPI_Sendrecv 5 - +MPI_Sendrecv 9 - +MPI_Send >1:8 10 -\n"
                       "thread B\n 0 +MPI_Sendrecv 9 - +MPI_Recv 10 <0:8 -")),
      "lacks the messages of 3 calls of MPI_Sendrecv");
  assert_text (doubts_of (load ("thread A\n 0 +MPI_Sendrecv >1:8 5 <1:8 -\n"
                                "thread B\n 0 +MPI_Sendrecv >0:8 5 <0:8 -")),
               "");
}

static void
a_call_has_only_its_longest_wait (void)
{
  assert_text (waits_of (load ("thread A\n 0 +MPI_Irecv ?1 - +MPI_Irecv ?2 - +MPI_Isend >1:8@3 -"
                               " 10 +MPI_Waitall 90 <1:8@1 <2:8@2 !3 -\n"
                               "thread B\n 30 +MPI_Send >0:8 - 80 +MPI_Recv <0:8 -\n"
                               "thread C\n 40 +MPI_Send >0:8 -")),
               "0 late_sender 10 40 2\n");
}

static void
each_waitany_waits_for_what_it_completes (void)
{
  assert_text (
      waits_of (load ("thread A\n 0 +MPI_Irecv ?1 - +MPI_Irecv ?2 -"
                      " 10 +MPI_Waitany 31 <2:8@2 - +MPI_Waitany 61 <1:8@1 -"
                      " +MPI_Isend >1:8@1 - +MPI_Waitsome 95 !1 -\n"
                      "thread B\n 60 +MPI_Send >0:8 - 90 +MPI_Irecv ?1 - 99 +MPI_Wait <0:8@1 -\n"
                      "thread C\n 30 +MPI_Send >0:8 -")),
      "0 late_sender 10 30 2\n0 late_sender 31 60 1\n0 late_receiver 61 90 1\n");
}

static void
a_probe_waits_for_the_message_that_is_received_next (void)
{
  assert_text (
      waits_of (load ("thread A\n 0 +f 10 - +MPI_Probe 31 - +MPI_Get_count - +MPI_Recv 32 <2:8 -"
                      " +MPI_Recv 51 <1:8 - +MPI_Mprobe 71 - +MPI_Mrecv 72 <1:8 -"
                      " 80 +MPI_Probe 81 - +MPI_Recv <2:8 - +MPI_Iprobe 95 - +MPI_Recv <2:8 -\n"
                      "thread B\n 50 +MPI_Bsend >0:8 - 70 +MPI_Bsend >0:8 -\n"
                      "thread C\n 30 +MPI_Bsend >0:8 - +MPI_Bsend >0:8 - 90 +MPI_Bsend >0:8 -")),
      "0 late_sender 10 30 2\n0 late_sender 32 50 1\n0 late_sender 51 70 1\n");
}

static void
some_calls_wait_for_nobody (void)
{
  AssayView *view = load (
      "thread A\n 0 +MPI_Send >1:8 5 - +MPI_Bsend >1:8 40 - +MPI_Irecv ?1 - +MPI_Test 60 <1:8@1 -"
      " +MPI_Alltoallv {MPI_Alltoallv 80 } - +MPI_Bcast {MPI_Bcast:1:0:0 99 } -"
      " +MPI_Allreduce {MPI_Allreduce:0:0:0 120 } -\n"
      "thread B\n 20 +MPI_Recv <0:8 - 30 +MPI_Recv <0:8 - 50 +MPI_Send >0:8 -"
      " 70 +MPI_Alltoallv {MPI_Alltoallv 80 } - 90 +MPI_Bcast {MPI_Bcast:1:0:0 } -"
      " 110 +MPI_Allreduce {MPI_Allreduce:0:0:0 120 } -");

  assert_text (waits_of (view), "");
  assert_text (doubts_of (view), "");
}

static void
members_without_bytes_need_not_meet (void)
{
  assert_text (waits_of (load ("thread A\n 0 +MPI_Allgatherv {MPI_Allgatherv:0:8:16 25 } -\n"
                               "thread B\n 20 +MPI_Allgatherv {MPI_Allgatherv:0:8:16 25 } -\n"
                               "thread C\n 50 +MPI_Allgatherv {MPI_Allgatherv:0:0:0 51 } -")),
               "0 wait_at_nxn 0 20 1\n");
}

static void
of_equals_the_lowest_rank_of_the_communicator_is_the_cause (void)
{
  assert_text (waits_of (load ("communicator 0 2 1\n"
                               "thread A\n 0 +MPI_Barrier {MPI_Barrier:0:0:0:1 25 } -\n"
                               "thread B\n 20 +MPI_Barrier {MPI_Barrier:0:0:0:1 25 } -\n"
                               "thread C\n 20 +MPI_Barrier {MPI_Barrier:0:0:0:1 25 } -")),
               "0 wait_at_barrier 0 20 2\n");
}

static void
cancelled_requests_are_no_messages (void)
{
  AssayView *view = load ("thread A\n 0 +MPI_Isend >1:8@1 - +MPI_Wait 2 ~1 - 40 +MPI_Send >1:8 -\n"
                          "thread B\n 0 +MPI_Irecv ?1 - +MPI_Wait 2 ~1 - 10 +MPI_Recv 41 <0:8 -");

  assert_text (waits_of (view), "1 late_sender 10 40 0\n");
  assert_text (doubts_of (view), "");
}

static void
fortran_names_are_known (void)
{
  assert_text (
      waits_of (load ("thread A\n 0 +mpi_ssend_ >1:8 30 -\n thread B\n 20 +mpi_recv_ 30 <0:8 -")),
      "0 late_receiver 0 20 1\n");
}

static void
what_the_trace_lacks_is_counted (void)
{
  const char *doubts = doubts_of (
      load ("thread A\n 0 +MPI_Irecv ?1 - +MPI_Irecv ?1 - +MPI_Recv <1:8:5 - +MPI_Wait <1:8:6 - +f "
            "<1:8:7 -"
            " +MPI_Barrier {MPI_Barrier } - +MPI_Barrier {MPI_Barrier } -\n"
            "thread B\n 0 +MPI_Send >0:8 - +MPI_Send >0:8 - +MPI_Send >0:8:6 - +MPI_Send >0:8:7 -"
            " +MPI_Bcast {MPI_Bcast } -"));

  assert_contains (doubts, "2 receives never complete");
  assert_contains (doubts, "1 message lacks its send or its receive");
  assert_contains (doubts, "lacks a request of 1 message");
  assert_contains (doubts, "2 collective operations are left out");
  assert_contains (doubts, "1 record of a message or collective is in no MPI call");
}

static void
a_chain_leads_to_its_root (void)
{
  AssayView *view = load (CHAIN);
  const AssayWaits *waits = assay_view_get_waits (view, NULL);
  g_autoptr (GArray) chain =
      assay_waits_follow (waits, assay_waits_between (waits, 2, 50, 50).items);
  g_autoptr (AssayTable) meanwhile = assay_list_meanwhile (find_causes (view), 0);
  const AssayWaitLink *last = &g_array_index (chain, AssayWaitLink, chain->len - 1);

  assert_text (causes_of (view), "0 140 70 read\n2 39 48 sweep\n1 19 80 sweep\n");
  assert_contains (rows_of (meanwhile, "thread event direct"), "\n1 (waiting) 70\n");
  assert_text (chief_cause_of (view), "Ranks 1 and 2 wait 140 µs for rank 0, which is in read");
  g_assert_cmpuint (chain->len, ==, 2);
  g_assert_cmpuint (last->wait->cause, ==, 0);
  assert_close (last->to - last->from, 70);
}

static void
a_circle_of_waits_ends (void)
{
  assert_text (causes_of (load ("thread A\n 0 +MPI_Recv 10 <1:8 - 30 +MPI_Send >1:8 -\n"
                                "thread B\n 0 +MPI_Recv 10 <0:8 - 20 +MPI_Send >0:8 -")),
               "0 10 10 (waiting)\n1 10 10 (waiting)\n");
}

static void
a_cause_in_many_functions_is_named_by_their_caller (void)
{
  assert_text (chief_cause_of (
                   load ("thread A\n 0 +main +output +a 10 - +b 20 - +c 30 - - +MPI_Send >1:8 - -\n"
                         "thread B\n 0 +main +MPI_Recv 30 <0:8 - -")),
               "Rank 1 waits 30.0 µs for rank 0, which is mostly in output and its callees");
}

static void
causes_follow_the_selection (void)
{
  AssayView *range = in_range (load (CHAIN), 90, 105);

  assert_text (causes_of (hold (assay_view_with_threads (range, (guint[]){ 2 }, 1, NULL))),
               "0 10 0 read\n1 5 15 sweep\n");
}

static void
the_path_goes_through_the_causes (void)
{
  AssayView *view = load (CHAIN);
  g_autoptr (AssayPathProfile) profile = assay_path_profile_new (view, TRUE, NULL);
  g_autoptr (AssayTable) table = assay_path_profile_to_table (profile, 0, FALSE);

  assert_text (path_of (view), "0:0-100 1:100-110 2:110-130 ");
  assert_close (profile->length, 120);
  assert_close (table_number (table, "read", "mean"), 30);
  assert_close (table_number (table, "sweep", "time"), 30);
  assert_close (table_number (table, "prepare", "time"), 0);
  assert_lacks (rows_of (table, "event"), "MPI_Init");
}

static void
cancelled_work_is_not_kept (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  AssayView *view = load (CHAIN);

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_null (assay_view_get_critical_path (view, &error));
  g_cancellable_pop_current (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_text (path_of (view), "0:0-100 1:100-110 2:110-130 ");
}

#define TEAM                                                                                       \
  "thread Main\n 0 +main +serial 20 - +'!$omp parallel' +loop 30 - +'!$omp implicit barrier' 60 "  \
  "- - +serial 70 - +'!$omp parallel' +loop 90 - +'!$omp implicit barrier' 91 - - -\n"             \
  "thread Worker 0\n 21 +'!$omp parallel' +loop 59 - +'!$omp implicit barrier' 60 - - 71 "         \
  "+'!$omp parallel' +loop 75 - +'!$omp implicit barrier' 80 +task 85 - 91 - -"

static void
threads_wait_in_barriers_for_the_last (void)
{
  AssayView *view = load (TEAM);

  assert_text (waits_of (view), "0 wait_at_openmp_barrier 30 59 1\n"
                                "1 wait_at_openmp_barrier 75 80 0\n"
                                "1 wait_at_openmp_barrier 85 90 0\n");
  assert_text (chief_cause_of (view), "Thread 0 waits 29.0 µs for thread 1, which is in loop");
  assert_text (path_of (view), "0:0-21 1:21-59 0:59-91 ");
}

static void
findings_name_the_root_and_replace_the_guesses (void)
{
  AssayDiagnosis *diagnosis = diagnose_built_in (load (CHAIN), NULL);
  const char *rules = findings_of (diagnosis, "rule");

  assert_contains (
      findings_of (diagnosis, "title page threads from to"),
      "Ranks 1 and 2 wait 140 µs for rank 0, which is in read timeline 1 12.5 117.5\n");
  assert_contains (findings_of (diagnosis, "message"),
                   "since others take longer meanwhile: prepare (0 s, against a mean of 13.3 µs)");
  assert_lacks (rules, "Imbalance");
  assert_lacks (rules, "Hot Spot");
  assert_lacks (rules, "Communication Dominates");
}

/* B waits 20 µs for A in MPI_Recv, and both spend 60 µs in a call that has these records. */
static const char *
findings_with_exchange (const char *of_a, const char *of_b)
{
  return built_in_findings (
      load (hold_printf ("thread A\n 0 +f 30 - +MPI_Send >1:8 31 - +MPI_Sendrecv %s -\n"
                         "thread B\n 0 +f 10 - +MPI_Recv 31 <0:8 - +MPI_Sendrecv %s -",
                         of_a, of_b)),
      NULL, "rule");
}

static void
waits_that_the_trace_lacks_do_not_pass_for_communication (void)
{
  assert_text (findings_with_exchange ("91", "91"),
               "Critical Path\nWaiting for One\nUnexplained MPI Time\n");
  assert_contains (findings_with_exchange (">1:8 91 <1:8", ">0:8 91 <0:8"),
                   "Communication Dominates\n");
}

static void
ranks_that_take_turns_are_no_single_cause (void)
{
  GString *script = hold_bytes ("", 0);

  for (guint rank = 0; rank < 4; rank++)
    {
      g_string_append_printf (script, "thread R%u\n", rank);
      for (guint i = 0; i < 4; i++)
        g_string_append_printf (script, "%u +solve %u - +MPI_Barrier {MPI_Barrier %u } -\n",
                                100 * i, 100 * i + (i == rank ? 99 : 50), 100 * i + 100);
    }
  assert_contains (built_in_findings (load (script->str), NULL, "title"),
                   "Ranks wait for others that are still in solve\n");
}

static void
the_commands_compare_report_and_reach_stored_trials (void)
{
  write_otf2 (
      "a", "thread A\n 0 +f 20 - +MPI_Send >1:8 21 -\n thread B\n 0 +f 10 - +MPI_Recv 21 <0:8 -");
  write_otf2 (
      "b", "thread A\n 0 +f 90 - +MPI_Send >1:8 91 -\n thread B\n 0 +f 10 - +MPI_Recv 91 <0:8 -");
  assert_contains (output_of ("waits a.otf2 b.otf2 --format csv"), "\nlate_sender,5,40,35,");
  assert_contains (output_of ("diagnose a.otf2 b.otf2"), "“Late sender” from 5.00 µs to");
  assert_contains (output_of ("waits b.otf2 --by path --format csv"),
                   "\nMPI_Recv,80,100,1,late_sender,");
  assert_contains (output_of ("diagnose b.otf2 --threads 1 --format csv"),
                   "only the waits of the selected threads");
  assert_contains (svg_of ("waits b.otf2"), ">Late sender<");

  output_of ("report b.otf2 -o b.html");
  assert_contains (scratch_read ("b.html"), "The critical path is 91.0 µs long");
  run ("library add b.otf2 --as x/y/b");
  assert_text (output_of ("waits lib:x/y/b --causes"), output_of ("waits b.otf2 --causes"));
  assert_text (output_of ("diagnose lib:x/y/b"), output_of ("diagnose b.otf2"));
  run ("library export x/y/b -o b.trial");
  assert_contains (run ("waits b.trial").err, "has no timeline without the files of its trace");
}

/* Zeros after the last event are never read, and take no room on the disk. @events follow them
 * again for their ending, since a file that seems cut off would be read through. */
static void
grow_events (const GString *events, off_t size)
{
  int file = open (scratch_path ("big/0.evt"), O_WRONLY);

  g_assert_cmpint (pwrite (file, events->str, events->len, size), ==, events->len);
  g_assert_no_errno (close (file));
}

static void
only_the_memory_keeps_diagnose_from_the_waits (void)
{
  const GString *events;

  write_otf2 ("big", CHAIN);
  events = read_bytes (scratch_path ("big/0.evt"));
  grow_events (events, 40 << 20);
  assert_contains (run ("diagnose big.otf2").out, "for rank 0, which is in read");
  grow_events (events, sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE));
  assert_contains (run ("diagnose big.otf2").err, "so no waits are looked for");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (planted_delays_are_found_in_each_format_and_despite_clocks);
  ADD_TEST (every_way_of_loading_has_the_aligned_times);
  ADD_TEST (clocks_that_cannot_be_aligned_are_warned_of);
  ADD_TEST (eztraces_clocks_are_aligned_though_nothing_is_out_of_order);
  ADD_TEST (eztraces_clocks_are_aligned_by_messages_and_broadcasts);
  ADD_TEST (exchanges_without_messages_are_counted);
  ADD_TEST (a_call_has_only_its_longest_wait);
  ADD_TEST (each_waitany_waits_for_what_it_completes);
  ADD_TEST (a_probe_waits_for_the_message_that_is_received_next);
  ADD_TEST (some_calls_wait_for_nobody);
  ADD_TEST (members_without_bytes_need_not_meet);
  ADD_TEST (of_equals_the_lowest_rank_of_the_communicator_is_the_cause);
  ADD_TEST (cancelled_requests_are_no_messages);
  ADD_TEST (fortran_names_are_known);
  ADD_TEST (what_the_trace_lacks_is_counted);
  ADD_TEST (a_chain_leads_to_its_root);
  ADD_TEST (a_circle_of_waits_ends);
  ADD_TEST (a_cause_in_many_functions_is_named_by_their_caller);
  ADD_TEST (causes_follow_the_selection);
  ADD_TEST (the_path_goes_through_the_causes);
  ADD_TEST (cancelled_work_is_not_kept);
  ADD_TEST (threads_wait_in_barriers_for_the_last);
  ADD_TEST (findings_name_the_root_and_replace_the_guesses);
  ADD_TEST (waits_that_the_trace_lacks_do_not_pass_for_communication);
  ADD_TEST (ranks_that_take_turns_are_no_single_cause);
  ADD_TEST (the_commands_compare_report_and_reach_stored_trials);
  ADD_TEST (only_the_memory_keeps_diagnose_from_the_waits);
  return g_test_run ();
}
