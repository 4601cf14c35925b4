/* What is particular to OTF2, and its damage. The traces are synthetic. */

#include <glib/gstdio.h>
#include <sys/stat.h>

#include "assay-workload.h"
#include "support.h"
#include "traces-otf2.h"

#define TWO_RANKS "thread A\n 0 +main 10 +f n=4 >1:8 20 - 40 -\n thread B\n 0 +main 30 -"
#define CELLS_OF_B "1.0.0 main: 1 0 30 30 0 0\n"
#define CPU OTF2_LOCATION_TYPE_CPU_THREAD
#define IDS(...) (const guint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ }))

static void
write_call (Otf2Draft *draft, OTF2_LocationRef location, OTF2_RegionRef region, guint64 start,
            guint64 stop)
{
  OTF2_EvtWriter_Enter (draft_events (draft, location), NULL, start, region);
  OTF2_EvtWriter_Leave (draft_events (draft, location), NULL, stop, region);
}

static const char *
finish_with_one_thread (Otf2Draft *draft)
{
  draft_process (draft, 0, "P");
  draft_location (draft, 0, "T", CPU, 0);
  return finish_draft (draft);
}

static void
define_member (Otf2Draft *draft, guint id, const char *name, OTF2_MetricMode mode, int exponent,
               const char *unit)
{
  OTF2_GlobalDefWriter_WriteMetricMember (draft->definitions, id, draft_string (draft, name),
                                          OTF2_UNDEFINED_STRING, OTF2_METRIC_TYPE_OTHER, mode,
                                          OTF2_TYPE_UINT64, OTF2_BASE_DECIMAL, exponent,
                                          draft_string (draft, unit));
}

static void
define_class (Otf2Draft *draft, guint id, OTF2_MetricOccurrence occurrence, const guint64 *ids,
              guint n_members)
{
  g_autofree OTF2_MetricMemberRef *members = g_new (OTF2_MetricMemberRef, n_members);

  for (guint i = 0; i < n_members; i++)
    members[i] = ids[i];
  OTF2_GlobalDefWriter_WriteMetricClass (draft->definitions, id, n_members, members, occurrence,
                                         OTF2_RECORDER_KIND_CPU);
}

static void
write_sample (Otf2Draft *draft, OTF2_LocationRef location, guint64 time, guint metric,
              const guint64 *numbers, guint count)
{
  g_autofree OTF2_Type *types = g_new (OTF2_Type, count);
  g_autofree OTF2_MetricValue *values = g_new (OTF2_MetricValue, count);

  for (guint i = 0; i < count; i++)
    {
      types[i] = OTF2_TYPE_UINT64;
      values[i].unsigned_int = numbers[i];
    }
  OTF2_EvtWriter_Metric (draft_events (draft, location), NULL, time, metric, count, types, values);
}

static const char *
summary_of (AssayView *view)
{
  return series_rows_of (view, "series title sum max");
}

static void
names_a_trace_by_its_anchor_or_else_its_folder (void)
{
  assert_text (assay_view_get_name (load_view (write_otf2 ("a/eztrace_log", TWO_RANKS))),
               "eztrace_log.otf2");
  assert_text (assay_view_get_name (load_view (write_otf2 ("b/traces", TWO_RANKS))), "b");
}

static void
takes_sparse_locations_from_the_definitions (void)
{
  const guint64 stream = G_GUINT64_CONSTANT (1) << 40;
  Otf2Draft *draft = draft_otf2 ("run");
  AssayView *view;

  draft_region (draft, 5, "MPI_Wait");
  draft_process (draft, 3, "Rank");
  OTF2_GlobalDefWriter_WriteLocationGroup (draft->definitions, 0, draft_string (draft, "Context"),
                                           OTF2_LOCATION_GROUP_TYPE_ACCELERATOR, 0, 3);
  write_call (draft, 0, 5, 0, 1);
  draft_location (draft, 0, "GPU", OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 0);
  write_call (draft, stream, 5, 0, 2);
  draft_location (draft, stream, "Master", CPU, 3);
  finish_draft (draft);
  scratch_write_bytes ("run/77.evt", read_bytes (scratch_path ("run/0.evt")));

  view = load_view (draft->anchor);
  assert_text (cells_of (view), "0.0.0 MPI_Wait: 1 0 2 2\n0.0.1 MPI_Wait: 1 0 1 1\n");
  /* One event is the host's, and one the device's. */
  assert_text (groups_of (view), "MPI_Wait: MPI\nMPI_Wait: MPI\n");
  assert_contains (metadata_of (view), "0.0.1 Hostname=alpha\n0.0.1 Name=Context / GPU\n");
}

static const char *
write_mapped_trace (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  OTF2_DefWriter *local = OTF2_Archive_GetDefWriter (draft->archive, 0);
  OTF2_IdMap *map = OTF2_IdMap_CreateFromUint64Array (2, (const guint64[]){ 1, 0 }, false);

  draft_region (draft, 0, "unmapped");
  draft_region (draft, 1, "mapped");
  OTF2_DefWriter_WriteMappingTable (local, OTF2_MAPPING_REGION, map);
  OTF2_IdMap_Free (map);
  OTF2_DefWriter_WriteClockOffset (local, 0, 0, 0);
  OTF2_DefWriter_WriteClockOffset (local, 100, 100, 0);
  write_call (draft, 0, 0, 0, 10);
  return finish_with_one_thread (draft);
}

static void
applies_local_mappings_and_clock_offsets (void)
{
  assert_text (steps_of (load_view (write_mapped_trace ())), "0:mapped 20:\n");
}

static void
finds_peers_by_their_ranks (void)
{
  Otf2Draft *draft = draft_otf2 ("run");

  draft_group (draft, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, IDS (10, 20, 30));
  draft_group (draft, 1, OTF2_GROUP_TYPE_COMM_GROUP, IDS (2, 0));
  draft_group (draft, 2, OTF2_GROUP_TYPE_COMM_SELF, NULL, 0);
  draft_group (draft, 3, OTF2_GROUP_TYPE_COMM_GROUP, IDS (1));
  for (guint id = 1; id <= 2; id++)
    OTF2_GlobalDefWriter_WriteComm (draft->definitions, id, 0, id, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteInterComm (draft->definitions, 3, 0, 1, 3, OTF2_UNDEFINED_COMM, 0);

  /* Location 11 is a second thread of the first rank. */
  OTF2_EvtWriter_MpiIsend (draft_events (draft, 11), NULL, 0, 0, 1, 0, 100, 1);
  OTF2_EvtWriter_MpiIrecv (draft_events (draft, 30), NULL, 1, 1, 1, 0, 100, 1);
  OTF2_EvtWriter_MpiSend (draft_events (draft, 20), NULL, 2, 0, 2, 0, 200);
  OTF2_EvtWriter_MpiRecv (draft_events (draft, 20), NULL, 3, 0, 2, 0, 200);
  OTF2_EvtWriter_MpiSend (draft_events (draft, 20), NULL, 4, 1, 3, 0, 300);
  OTF2_EvtWriter_MpiRecv (draft_events (draft, 10), NULL, 5, 0, 3, 0, 300);
  for (guint rank = 1; rank <= 3; rank++)
    {
      draft_process (draft, rank, "P");
      draft_location (draft, (guint64) 10 * rank, "T", CPU, rank);
    }
  draft_location (draft, 11, "T", CPU, 1);
  assert_text (messages_of (load_view (finish_draft (draft))),
               "1>3 0 1 100\n2>2 2 3 200\n2>0 4 5 300\n");
}

static void
takes_values_in_the_order_of_the_members (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  AssayView *view;

  draft_region (draft, 0, "f");
  define_member (draft, 8, "ru_utime", OTF2_METRIC_ACCUMULATED_START, -6, "s");
  define_member (draft, 9, "ru_maxrss", OTF2_METRIC_ABSOLUTE_POINT, 0, "KB");
  define_member (draft, 10, "n", OTF2_METRIC_ACCUMULATED_START, 0, "#");
  define_class (draft, 0, OTF2_METRIC_SYNCHRONOUS_STRICT, IDS (10, 8, 9));
  write_sample (draft, 0, 0, 0, IDS (1, 10, 100));
  OTF2_EvtWriter_Enter (draft_events (draft, 0), NULL, 0, 0);
  write_sample (draft, 0, 50, 0, IDS (3, 40, 700));
  OTF2_EvtWriter_Leave (draft_events (draft, 0), NULL, 50, 0);

  view = load_view (finish_with_one_thread (draft));
  assert_text (cells_of (view), "0.0.0 f: 1 0 50 50 30 30 2 2\n");
  assert_contains (summary_of (view), "ru_maxrss ru_maxrss (KB) - 700\n");
}

static void
accepts_every_mode (void)
{
  Otf2Draft *draft = draft_otf2 ("run");

  for (guint mode = 0; mode <= G_MAXUINT8; mode++)
    {
      define_member (draft, mode, hold_printf ("mode%u", mode), mode, 0, NULL);
      define_class (draft, mode, OTF2_METRIC_SYNCHRONOUS, IDS (mode));
    }
  for (guint i = 0; i < 2 * (G_MAXUINT8 + 1); i++)
    write_sample (draft, 0, i, i / 2, IDS (i));
  g_assert_cmpuint (
      assay_trial_get_series (assay_view_get_trial (load_view (finish_with_one_thread (draft))))
          ->len,
      ==, 256);
}

static void
shows_asynchronous_metrics_by_their_scope (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  g_autoptr (AssayWorkload) workload = NULL;
  AssayView *view;

  draft_region (draft, 0, "f");
  define_member (draft, 0, "power", OTF2_METRIC_ACCUMULATED_START, 0, "W");
  define_member (draft, 1, "energy", OTF2_METRIC_ACCUMULATED_START, 0, "J");
  define_class (draft, 0, OTF2_METRIC_ASYNCHRONOUS, IDS (0));
  define_class (draft, 1, OTF2_METRIC_ASYNCHRONOUS, IDS (1));
  OTF2_GlobalDefWriter_WriteMetricInstance (draft->definitions, 2, 0, 1,
                                            OTF2_SCOPE_SYSTEM_TREE_NODE, 0);
  OTF2_GlobalDefWriter_WriteMetricInstance (draft->definitions, 3, 0, 1, OTF2_SCOPE_LOCATION_GROUP,
                                            0);
  write_call (draft, 0, 0, 0, 1000);
  write_sample (draft, 1, 0, 1, IDS (5000));
  write_sample (draft, 1, 0, 2, IDS (90));
  write_sample (draft, 1, 0, 3, IDS (20));
  write_sample (draft, 1, 500, 2, IDS (70));
  write_sample (draft, 1, 1000, 1, IDS (7000));
  draft_location (draft, 1, "", OTF2_LOCATION_TYPE_METRIC, 0);

  view = load_view (finish_with_one_thread (draft));
  assert_text (cells_of (view), "0.0.0 f: 1 0 1000 1000\n");
  assert_text (summary_of (view), "energy energy 2000 2\n"
                                  "power:raw@0.0.1 power · node alpha - 90\n"
                                  "power:raw@0.0.1#2 power · P - 20\n"
                                  "energy:raw energy, as recorded - 7000\n");
  workload = assay_workload_new (view, NULL, NULL);
  assert_close (assay_workload_get_efficiencies (workload, FALSE).load_balance, 1);
}

static void
ignores_samples_of_faulty_metrics (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  AssayView *view;

  define_member (draft, 0, "good", OTF2_METRIC_ABSOLUTE_POINT, 0, NULL);
  define_class (draft, 0, OTF2_METRIC_ASYNCHRONOUS, IDS (0));
  define_class (draft, 1, OTF2_METRIC_ASYNCHRONOUS, IDS (99));
  OTF2_GlobalDefWriter_WriteMetricInstance (draft->definitions, 2, 99, 0, OTF2_SCOPE_LOCATION, 0);
  OTF2_GlobalDefWriter_WriteMetricInstance (draft->definitions, 3, 3, 0, OTF2_SCOPE_LOCATION, 0);
  write_sample (draft, 0, 0, 0, IDS (7));
  write_sample (draft, 0, 1, 0, IDS (8, 9));
  for (guint metric = 1; metric <= 4; metric++)
    write_sample (draft, 0, 2, metric, IDS (10));

  view = load_view_with_warnings (finish_with_one_thread (draft));
  assert_text (summary_of (view), "good good - 7\n");
  assert_contains (warnings_of (view), "6 counter samples without a definition");
}

static void
says_what_a_plain_stack_cannot_follow (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  const char *warnings;

  OTF2_EvtWriter_ThreadTaskSwitch (draft_events (draft, 0), NULL, 1, 0, 0, 0);
  warnings = warnings_of (load_view_with_warnings (finish_with_one_thread (draft)));
  assert_contains (warnings, "task switches");
  g_assert_null (loss_of (load_view_with_warnings (draft->anchor)));
}

static void
refuses_a_cut_or_foreign_anchor (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);
  GString *anchor = read_bytes (path);

  for (gsize size = anchor->len - 2; size > 7; size--)
    assert_contains (
        load_error (scratch_write_bytes ("run.otf2", g_string_truncate (anchor, size)))->message,
        "anchor file");
  g_assert_error (load_error (scratch_write ("run.otf2", "Dear diary, the trace is gone")),
                  ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT);
}

static void
refuses_an_anchor_that_claims_millions_of_properties (void)
{
  GString *anchor = read_bytes (write_otf2 ("run", TWO_RANKS));
  char *creator = memmem (anchor->str, anchor->len, "synthetic", sizeof "synthetic");

  /* After the creator and an empty description. */
  memset (creator + sizeof "synthetic" + 1, 0x7F, 4);
  assert_contains (load_error (scratch_write_bytes ("run.otf2", anchor))->message, "anchor file");
}

static void
refuses_a_trace_without_global_definitions (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);

  g_assert_no_errno (g_remove (scratch_path ("run.def")));
  assert_contains (load_error (path)->message,
                   "run.def, which has the trace’s definitions, is missing");
}

static void
uses_the_global_definitions_before_a_cut (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);
  GString *definitions = read_bytes (scratch_path ("run.def"));
  guint n_opened = 0;

  while (definitions->len > 0)
    {
      AssayView *view;

      scratch_write_bytes ("run.def", g_string_truncate (definitions, definitions->len - 1));
      view = try_load_view (path);
      n_opened += view != NULL;
      assert_contains (view != NULL ? warnings_of (view) : load_error (path)->message, "run.def");
    }
  g_assert_cmpuint (n_opened, >, 50);
}

static void
warns_of_missing_or_cut_local_definitions (void)
{
  const char *path = write_mapped_trace ();
  GString *definitions = read_bytes (scratch_path ("run/0.def"));

  while (definitions->len > 0)
    {
      scratch_write_bytes ("run/0.def", g_string_truncate (definitions, definitions->len - 1));
      assert_contains (warnings_of (load_view_with_warnings (path)),
                       "run/0.def is missing or damaged");
    }
  g_assert_no_errno (g_remove (scratch_path ("run/0.def")));
  assert_text (steps_of (load_view_with_warnings (path)), "0:unmapped 10:\n");
}

static void
reads_the_other_locations_where_one_is_missing_or_empty (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);

  scratch_write ("run/0.evt", "");
  assert_text (cells_of (load_view_with_warnings (path)), CELLS_OF_B);
  g_assert_no_errno (g_remove (scratch_path ("run/0.evt")));
  assert_text (cells_of (load_view_with_warnings (path)), CELLS_OF_B);
  g_assert_no_errno (mkfifo (scratch_path ("run/0.evt"), 0600));
  assert_text (loss_of (load_view_with_warnings (path)), "run/0.evt: the file is missing or empty");
}

static void
keeps_exactly_the_events_before_a_cut_in_the_first_chunk (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);
  GString *events = read_bytes (scratch_path ("run/0.evt"));
  GString *outcomes = hold_bytes ("", 0);
  const char *previous = "", *steps;

  while (events->len > 0)
    {
      AssayView *view;

      scratch_write_bytes ("run/0.evt", g_string_truncate (events, events->len - 1));
      view = load_view_with_warnings (path);
      assert_contains (loss_of (view), "run/0.evt: the file is ");
      steps = steps_of (view);
      if (!g_str_equal (steps, previous))
        g_string_append_len (outcomes, steps, strchr (steps, '\n') - steps + 1);
      previous = steps;
    }
  assert_text (outcomes->str, "0:main 10:main/f 20:main 40:\n0:main 10:main/f 20:main 20:\n"
                              "0:main 10:main/f 10:main 10:\n0:main 0:\n0:main 30:\n");
}

static void
ends_at_a_cut_in_a_later_chunk (void)
{
  const guint64 n_calls = 40000, chunk = OTF2_CHUNK_SIZE_MIN;
  const gsize sizes[] = { 3 * chunk + 1000, 3 * chunk + 5, 3 * chunk, 2 * chunk - 3, chunk + 100 };
  Otf2Draft *draft = draft_otf2 ("run");
  GString *events;

  draft_region (draft, 0, "f");
  for (guint64 i = 0; i < n_calls; i++)
    write_call (draft, 0, 0, 2 * i, 2 * i + 1);
  finish_with_one_thread (draft);
  events = read_bytes (scratch_path ("run/0.evt"));
  g_assert_cmpuint (events->len, >, sizes[0]);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      AssayView *view;

      scratch_write_bytes ("run/0.evt", g_string_truncate (events, sizes[i]));
      view = load_view_with_warnings (draft->anchor);
      assert_contains (warnings_of (view), "run/0.evt: the file is cut off");
      assert_lacks (warnings_of (view), "backwards");
      /* A call takes 22 bytes, and each chunk has some to spare. */
      g_assert_cmpfloat_with_epsilon (profile_of (view)->calls[0], sizes[i] / 22., 10);
    }

  /* A cut that looks like the proper end. */
  scratch_write_bytes ("run/0.evt",
                       g_string_append (g_string_truncate (events, chunk + 19), "\2\1"));
  g_assert_cmpfloat (profile_of (load_view_with_warnings (draft->anchor))->calls[0], <, n_calls);
}

static void
warns_of_fewer_events_than_are_defined (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);

  scratch_write_bytes ("run/0.evt", read_bytes (scratch_path ("run/128.evt")));
  assert_text (warnings_of (load_view_with_warnings (path)),
               "run/0.evt: the file has 2 events, and should have 6\n");
}

static void
takes_a_placeholder_for_no_count_and_still_sees_a_cut (void)
{
  for (guint placeholder = 1; placeholder <= 5; placeholder++)
    {
      Otf2Draft *draft = draft_otf2 (hold_printf ("run%u", placeholder));
      const char *name = hold_printf ("run%u/1.evt", placeholder);
      GString *events;

      draft->placeholder = placeholder;
      draft_region (draft, 0, "f");
      write_call (draft, 0, 0, 0, 1);
      write_call (draft, 1, 0, 0, 1);
      write_call (draft, 1, 0, 2, 3);
      draft_location (draft, 1, "U", CPU, 0);
      g_assert_null (loss_of (load_view (finish_with_one_thread (draft))));
      events = read_bytes (scratch_path (name));
      scratch_write_bytes (name, g_string_truncate (events, events->len - 24));
      assert_contains (loss_of (load_view_with_warnings (draft->anchor)), "cut off");
    }
}

static void
only_eztraces_last_region_overlaps_unremarked (void)
{
  assert_text (
      steps_of (load_view (write_otf2 (
          "own", "thread A\n 0 +Working 8 '+EZTrace finalize' 9 -Working 10 '-EZTrace finalize'"))),
      "0:Working 8:Working/EZTrace finalize 9:Working 9:\n");
  assert_contains (
      warnings_of (load_view_with_warnings (
          write_otf2 ("other", "thread A\n 0 +Working 8 +f 9 -Working 10 -f"))),
      "Assay has repaired the trace of “A / Master thread”: 1 return from a function that was not "
      "running is ignored; 1 call that never returns ends with its caller (in ");
}

static void
missing_local_definitions_are_damage_where_others_have_theirs (void)
{
  const char *path = write_otf2 ("run", TWO_RANKS);

  g_assert_no_errno (g_remove (scratch_path ("run/0.def")));
  assert_contains (loss_of (load_view_with_warnings (path)), "run/0.def");
  g_assert_no_errno (g_remove (scratch_path ("run/128.def")));
  g_assert_null (loss_of (load_view_with_warnings (path)));
}

static void
follows_the_enters_and_leaves_of_calling_contexts (void)
{
  static const char *const names[] = { "main", "unwound", "solve" };
  Otf2Draft *draft = draft_otf2 ("run");
  OTF2_EvtWriter *events = draft_events (draft, 0);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      draft_region (draft, i, names[i]);
      OTF2_GlobalDefWriter_WriteCallingContext (draft->definitions, 10 + i, i,
                                                OTF2_UNDEFINED_SOURCE_CODE_LOCATION,
                                                i > 0 ? 9 + i : OTF2_UNDEFINED_CALLING_CONTEXT);
    }
  OTF2_EvtWriter_CallingContextEnter (events, NULL, 0, 10, 2);
  OTF2_EvtWriter_CallingContextEnter (events, NULL, 1, 12, 3);
  OTF2_EvtWriter_CallingContextLeave (events, NULL, 9, 12);
  OTF2_EvtWriter_CallingContextLeave (events, NULL, 10, 10);
  assert_text (steps_of (load_view (finish_with_one_thread (draft))),
               "0:main 1:main/solve 9:main 10:\n");
}

/* A thread sends to itself, with one word for each tick: "s" sends, and "r" receives. With a
 * request's digit, "S" starts a send, "p" posts a receive, "c" completes it, "d" completes a send
 * and "x" cancels. */
static const char *
pair_requests (const char *words)
{
  Otf2Draft *draft = draft_otf2 (words);
  OTF2_EvtWriter *events = draft_events (draft, 0);
  g_auto (GStrv) list = g_strsplit (words, " ", -1);

  draft_group (draft, 0, OTF2_GROUP_TYPE_COMM_SELF, NULL, 0);
  OTF2_GlobalDefWriter_WriteComm (draft->definitions, 0, 0, 0, OTF2_UNDEFINED_COMM, 0);
  for (guint tick = 0; list[tick] != NULL; tick++)
    {
      char kind = list[tick][0];
      guint64 request = (guchar) list[tick][1];

      if (kind == 's' || kind == 'r')
        (kind == 's' ? OTF2_EvtWriter_MpiSend : OTF2_EvtWriter_MpiRecv) (events, NULL, tick, 0, 0,
                                                                         0, 8);
      else if (kind == 'S' || kind == 'c')
        (kind == 'S' ? OTF2_EvtWriter_MpiIsend : OTF2_EvtWriter_MpiIrecv) (events, NULL, tick, 0, 0,
                                                                           0, 8, request);
      else if (kind == 'p')
        OTF2_EvtWriter_MpiIrecvRequest (events, NULL, tick, request);
      else if (kind == 'd')
        OTF2_EvtWriter_MpiIsendComplete (events, NULL, tick, request);
      else
        OTF2_EvtWriter_MpiRequestCancelled (events, NULL, tick, request);
    }
  return messages_of (load_view (finish_with_one_thread (draft)));
}

static void
pairs_receives_in_the_order_of_their_posting (void)
{
  assert_text (pair_requests ("p1 p2 s s c2 c1"), "0>0 2 5 8\n0>0 3 4 8\n");
  assert_text (pair_requests ("p1 s s r c1"), "0>0 1 4 8\n0>0 2 3 8\n");
  /* Cancelled, never completed, and completed without having been posted. */
  assert_text (pair_requests ("p1 x1 p2 s s r c1"), "0>0 3 5 8\n0>0 4 6 8\n");
  /* An id that is used again, after its end and without one. */
  assert_text (pair_requests ("p1 s c1 p2 p1 s s c1 c2"), "0>0 1 2 8\n0>0 5 8 8\n0>0 6 7 8\n");
  assert_text (pair_requests ("p1 p2 p1 s s c1 c2"), "0>0 3 6 8\n0>0 4 5 8\n");
  /* Only the first send is cancelled. */
  assert_text (pair_requests ("S1 x1 S1 d1 x1 r"), "0>0 2 5 8\n");
}

static void
a_location_of_sensors_is_no_thread (void)
{
  Otf2Draft *draft = draft_otf2 ("run");
  AssayView *view;

  draft_region (draft, 0, "f");
  define_member (draft, 0, "power", OTF2_METRIC_ABSOLUTE_POINT, -3, "W");
  define_class (draft, 0, OTF2_METRIC_ASYNCHRONOUS, IDS (0));
  write_call (draft, 0, 0, 0, 2000000);
  write_sample (draft, 1, 0, 0, IDS (90000));
  write_sample (draft, 1, 2000000, 0, IDS (90000));
  draft_location (draft, 1, "Sensor", OTF2_LOCATION_TYPE_METRIC, 0);

  view = load_view (finish_with_one_thread (draft));
  g_assert_cmpuint (assay_view_get_n_threads (view), ==, 1);
  assert_text (series_rows_of (view, "series max energy"), "power 90 180\n");
}

static void
a_regions_role_comes_before_its_name (void)
{
  static const OTF2_RegionRole roles[] = { OTF2_REGION_ROLE_BARRIER, OTF2_REGION_ROLE_FILE_IO,
                                           OTF2_REGION_ROLE_BARRIER };
  Otf2Draft *draft = draft_otf2 ("run");

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    {
      OTF2_StringRef name = draft_string (draft, (const char *[]){ "write", "dump", "meet" }[i]);

      OTF2_GlobalDefWriter_WriteRegion (draft->definitions, i, name, name, OTF2_UNDEFINED_STRING,
                                        roles[i], i == 2 ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER,
                                        OTF2_REGION_FLAG_NONE, OTF2_UNDEFINED_STRING, 0, 0);
      write_call (draft, 0, i, i, i + 1);
    }
  assert_text (rows_of (rank (load_view (finish_with_one_thread (draft)), 0), "event activity"),
               "dump io\nmeet mpi\nwrite sync\n");
}

/* Samples 2 ms apart: three in main/solve, and one in main/MPI_Send/copy. */
static Otf2Draft *
draft_samples (OTF2_InterruptGeneratorMode mode)
{
  static const char *const names[] = { "main", "solve", "MPI_Send", "copy" };
  static const guint32 parents[] = { OTF2_UNDEFINED_CALLING_CONTEXT, 0, 0, 2 };
  Otf2Draft *draft = draft_otf2 ("run");

  OTF2_GlobalDefWriter_WriteInterruptGenerator (
      draft->definitions, 0, draft_string (draft, "timer"), mode, OTF2_BASE_DECIMAL, -3, 1);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      draft_region (draft, i, names[i]);
      OTF2_GlobalDefWriter_WriteCallingContext (draft->definitions, i, i,
                                                OTF2_UNDEFINED_SOURCE_CODE_LOCATION, parents[i]);
    }
  for (guint64 i = 0; i < 4; i++)
    OTF2_EvtWriter_CallingContextSample (draft_events (draft, 0), NULL, 2000 * i, i == 2 ? 3 : 1, 1,
                                         0);
  return draft;
}

static void
a_calling_context_sample_weighs_its_timers_period (void)
{
  AssayView *view =
      load_view (finish_with_one_thread (draft_samples (OTF2_INTERRUPT_GENERATOR_MODE_TIME)));

  assert_text (rows_of (rank (view, 0), "event exclusive inclusive activity"),
               "[SAMPLE] solve 3000 3000 work\n[SAMPLE] copy 1000 1000 mpi\n"
               "[SAMPLE] MPI_Send 0 1000 mpi\n[SAMPLE] main 0 4000 work\n");
  view = cut_to (view, 1500, 3500);
  assert_text (rows_of (rank (view, .limit = 1), "event exclusive"), "[SAMPLE] solve 1000\n");
}

static void
samples_that_no_clock_took_weigh_their_gaps (void)
{
  Otf2Draft *draft = draft_samples (OTF2_INTERRUPT_GENERATOR_MODE_COUNT);
  AssayView *view;

  OTF2_EvtWriter_CallingContextSample (draft_events (draft, 0), NULL, 7000, 99, 1, 0);
  view = load_view_with_warnings (finish_with_one_thread (draft));
  assert_text (rows_of (rank (view, .limit = 2), "event exclusive"),
               "[SAMPLE] solve 6000\n[SAMPLE] copy 2000\n");
  assert_contains (warnings_of (view), "estimated from the gaps");
  assert_contains (warnings_of (view), "sample without a definition");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (names_a_trace_by_its_anchor_or_else_its_folder);
  ADD_TEST (takes_sparse_locations_from_the_definitions);
  ADD_TEST (applies_local_mappings_and_clock_offsets);
  ADD_TEST (finds_peers_by_their_ranks);
  ADD_TEST (takes_values_in_the_order_of_the_members);
  ADD_TEST (accepts_every_mode);
  ADD_TEST (shows_asynchronous_metrics_by_their_scope);
  ADD_TEST (ignores_samples_of_faulty_metrics);
  ADD_TEST (says_what_a_plain_stack_cannot_follow);
  ADD_TEST (refuses_a_cut_or_foreign_anchor);
  ADD_TEST (refuses_an_anchor_that_claims_millions_of_properties);
  ADD_TEST (refuses_a_trace_without_global_definitions);
  ADD_TEST (uses_the_global_definitions_before_a_cut);
  ADD_TEST (warns_of_missing_or_cut_local_definitions);
  ADD_TEST (reads_the_other_locations_where_one_is_missing_or_empty);
  ADD_TEST (keeps_exactly_the_events_before_a_cut_in_the_first_chunk);
  ADD_TEST (ends_at_a_cut_in_a_later_chunk);
  ADD_TEST (warns_of_fewer_events_than_are_defined);
  ADD_TEST (takes_a_placeholder_for_no_count_and_still_sees_a_cut);
  ADD_TEST (only_eztraces_last_region_overlaps_unremarked);
  ADD_TEST (missing_local_definitions_are_damage_where_others_have_theirs);
  ADD_TEST (follows_the_enters_and_leaves_of_calling_contexts);
  ADD_TEST (pairs_receives_in_the_order_of_their_posting);
  ADD_TEST (a_location_of_sensors_is_no_thread);
  ADD_TEST (a_regions_role_comes_before_its_name);
  ADD_TEST (a_calling_context_sample_weighs_its_timers_period);
  ADD_TEST (samples_that_no_clock_took_weigh_their_gaps);
  return g_test_run ();
}
