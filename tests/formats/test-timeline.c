/* Holds the profiles of ranges against a plain list of calls, on seeded synthetic traces. */

#include "assay-load.h"
#include "support.h"

#define N_THREADS 3
#define N_FUNCTIONS 4
#define MAX_DEPTH 6
/* Enough for the reader to drop steps several times. */
#define N_STEPS 3000
/* The counter rises by this in each microsecond, so that any part of a call has a known count. */
#define RATE 3

typedef struct
{
  guint thread, function;
  double start, stop;
  int parent;
  gboolean is_outermost;
} Call;

static void
describe_thread (GString *description, GArray *calls, GRand *random, guint thread)
{
  guint time = thread * 7, depth = 0;
  int open = -1;

  g_string_append (description, "thread T\n");
  for (guint step = 0; step < N_STEPS || depth > 0; step++)
    {
      g_string_append_printf (description, "%u n=%u ", time, RATE * time);
      if (step < N_STEPS && (depth == 0 || (depth < MAX_DEPTH && g_rand_boolean (random))))
        {
          Call call = { thread, g_rand_int_range (random, 0, N_FUNCTIONS), time, 0, open, TRUE };

          for (int above = open; above >= 0; above = g_array_index (calls, Call, above).parent)
            call.is_outermost &= g_array_index (calls, Call, above).function != call.function;
          g_string_append_printf (description, "+%c\n", 'a' + call.function);
          open = (int) g_array_append_val (calls, call)->len - 1;
          depth++;
        }
      else
        {
          g_string_append (description, "-\n");
          g_array_index (calls, Call, open).stop = time;
          open = g_array_index (calls, Call, open).parent;
          depth--;
        }
      time += g_rand_int_range (random, 0, 4);
    }
}

typedef struct
{
  double calls, subcalls, exclusive, inclusive;
} Figures;

static Figures
add_up (const GArray *calls, guint thread, guint function, double from, double to)
{
  Figures sum = { 0 };

  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      double length = fmin (call->stop, to) - fmax (call->start, from);

      if (call->thread != thread || call->start >= to || (call->stop <= from && call->start < from))
        continue;
      if (call->function == function)
        {
          sum.calls++;
          sum.exclusive += length;
          sum.inclusive += call->is_outermost ? length : 0;
        }
      if (call->parent >= 0 && g_array_index (calls, Call, call->parent).function == function)
        {
          sum.subcalls++;
          sum.exclusive -= length;
        }
    }
  return sum;
}

static void
check_flat_events (const AssayProfile *profile, const GArray *calls, double from, double to)
{
  for (guint thread = 0; thread < N_THREADS; thread++)
    for (guint event = 0; event < profile->events->len; event++)
      {
        const AssayEvent *of = assay_profile_event (profile, event);
        gsize cell =
            assay_profile_find_cell (profile, assay_profile_thread (profile, thread), event);
        Figures wanted;

        if (assay_event_is_path (of))
          continue;
        wanted = add_up (calls, thread, of->function->name[0] - 'a', from, to);
        g_assert_true ((cell != ASSAY_NO_CELL) == (wanted.calls > 0));
        if (cell == ASSAY_NO_CELL)
          continue;
        assert_close (profile->calls[cell], wanted.calls);
        assert_close (profile->subcalls[cell], wanted.subcalls);
        for (guint i = 0; i < 2; i++)
          {
            assert_close (assay_profile_metric (profile, i)->exclusive[cell],
                          wanted.exclusive * (i == 0 ? 1 : RATE));
            assert_close (assay_profile_metric (profile, i)->inclusive[cell],
                          wanted.inclusive * (i == 0 ? 1 : RATE));
          }
      }
}

/* Takes @profile. */
static AssayView *
view_profile (AssayProfile *profile)
{
  AssayTrial *trial = hold (assay_trial_new ("test"));

  assay_trial_take_profile (trial, profile);
  return hold (assay_view_new (trial));
}

static AssayView *
cut (AssayView *whole, double from, double to)
{
  return view_profile (assay_timeline_make_profile (timeline_of (whole), from, to, NULL));
}

static const char *
sorted_cells_of (AssayView *view)
{
  return sort_lines (cells_of (view));
}

static void
check_trace (const TraceFormat *format, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  GString *description = hold_bytes ("function a G\n function b H\n", -1);
  AssayLoadOptions options = { .omit_timeline = TRUE, .omit_series = TRUE };
  const char *path;
  AssayView *whole;
  double start, end;

  for (guint thread = 0; thread < N_THREADS; thread++)
    describe_thread (description, calls, random, thread);
  path = format->write (hold_printf ("%s-%u", format->id, seed), description->str);
  whole = load_view (path);
  assay_trial_get_time_extent (assay_view_get_trial (whole), &start, &end);
  check_flat_events (profile_of (whole), calls, -INFINITY, INFINITY);
  assert_text (cells_of (cut (whole, start, end)), cells_of (whole));
  assert_text (groups_of (cut (whole, 1, 2)), groups_of (whole));
  assert_text (cells_of (hold (assay_view_new (hold (assay_load (path, &options, NULL, NULL))))),
               cells_of (whole));

  options.has_range = TRUE;
  for (guint i = 0; i < 12; i++)
    {
      AssayView *part;

      /* Halves, so that ends fall both on steps and between them. */
      options.from = g_rand_int_range (random, 0, N_STEPS) / 2.;
      options.to = options.from + g_rand_int_range (random, 1, i % 2 == 0 ? 20 : 2 * N_STEPS) / 2.;
      part = cut (whole, options.from, options.to);
      check_flat_events (profile_of (part), calls, options.from, options.to);
      assert_text (
          sorted_cells_of (hold (assay_view_new (hold (assay_load (path, &options, NULL, NULL))))),
          sorted_cells_of (part));
    }
}

static void
agrees_with_a_plain_list_of_calls (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    for (guint32 seed = 1; seed <= 4; seed++)
      check_trace (format, seed);
}

static void
has_no_cells_for_a_range_without_calls (void)
{
  AssayView *whole = load_view (trace_formats[0].write ("run", "thread A\n 0 +f 5 - 8 +f 9 -"));

  assert_text (cells_of (cut (whole, 5, 8)), "");
  assert_text (cells_of (cut (whole, 2, 2)), "");
  assert_text (cells_of (cut (whole, 20, 30)), "");
  g_assert_cmpuint (profile_of (cut (whole, 5, 8))->threads->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (agrees_with_a_plain_list_of_calls);
  ADD_TEST (has_no_cells_for_a_range_without_calls);
  return g_test_run ();
}
