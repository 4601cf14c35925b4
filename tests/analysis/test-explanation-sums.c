/* On random pairs of trials, the parts add up to a difference that the test sums for itself. */

#include "assay-waterfall-chart.h"
#include "profiles.h"
#include "support.h"

#define N_PAIRS 400
#define N_EVENTS 9

typedef struct
{
  AssayView *view;
  guint n_threads;
  /* Of the longest thread, as a mean over the runs. */
  double time;
} Side;

typedef struct
{
  AssayExplanation *explanation;
  double difference, tolerance;
  guint limit;
} Pair;

static gboolean
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

/* Zero now and then, and otherwise of any size up to a billion. */
static double
random_value (GRand *random)
{
  return one_in (random, 7) ? 0 : round (pow (10, g_rand_double_range (random, 0, 9)));
}

/* The first event calls the others. Returns its inclusive value of the first metric. */
static double
append_thread (GString *text, GRand *random, guint n_metrics, guint32 events)
{
  double sums[3] = { 0 };

  for (guint event = N_EVENTS; event-- > 0;)
    {
      gboolean is_path = event == N_EVENTS - 1;

      if (event > 0 && (!(events & 1U << event) || one_in (random, 5)))
        continue;
      g_string_append_printf (text, "%sf%u %d", is_path ? "f0=>" : "", event,
                              g_rand_int_range (random, 0, 6));
      for (guint metric = 0; metric < n_metrics; metric++)
        {
          double value = random_value (random);

          sums[metric] += is_path ? 0 : value;
          g_string_append_printf (text, " %.0f/%.0f", value, event == 0 ? sums[metric] : value);
        }
      g_string_append (text, event > 0 ? ";" : "");
    }
  return sums[0];
}

static Side
make_side (GRand *random, const char *name, gboolean has_clock, guint n_threads)
{
  Side side = { NULL, n_threads };
  guint n_runs = one_in (random, 2) ? 1 : g_rand_int_range (random, 2, 4);
  guint32 events = g_rand_int (random);

  for (guint run = 0; run < n_runs; run++)
    {
      gboolean has_cycles = has_clock && !one_in (random, 4),
               has_instructions = !one_in (random, 4);
      const char *metrics =
          hold_printf ("%s%s%s", has_clock ? "TIME" : "PAPI_TOT_CYC",
                       has_cycles ? ",PAPI_TOT_CYC" : "", has_instructions ? ",PAPI_TOT_INS" : "");
      GString *text = hold_bytes ("", 0);
      double longest = 0;
      AssayView *view;

      for (guint thread = 0; thread < n_threads; thread++)
        longest = fmax (longest, append_thread (g_string_append (text, thread > 0 ? "|" : ""),
                                                random, 1 + has_cycles + has_instructions, events));
      side.time += longest / n_runs;
      view = load_profile (hold_printf ("%s%u", name, run), metrics, text->str);
      side.view = run == 0 ? view : with_repeat (side.view, view);
    }
  return side;
}

static Pair
make_pair (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  gboolean has_clock = !one_in (random, 4), is_weak = one_in (random, 3);
  Side a = make_side (random, "a", has_clock, g_rand_int_range (random, 1, 4));
  Side b = make_side (random, "b", has_clock, g_rand_int_range (random, 1, 4));
  double ideal = is_weak ? a.time : a.time * a.n_threads / b.n_threads;

  return (Pair){ explain (a.view, b.view, is_weak), b.time - ideal, 1e-11 * (b.time + ideal),
                 g_rand_int_range (random, 0, N_EVENTS) };
}

static void
the_parts_add_up (void)
{
  g_autoptr (GHashTable) causes = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 seed = 0; seed < N_PAIRS; seed++)
    {
      Pair pair = make_pair (seed);
      AssayTable *table = hold (assay_explanation_to_table (pair.explanation, pair.limit));
      double sum = 0;

      for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
        {
          sum += assay_table_get_number (table, row, assay_table_find_column (table, "delta"));
          g_hash_table_add (causes, (gpointer) assay_table_get_text (
                                        table, row, assay_table_find_column (table, "cause")));
        }
      if (!(fabs (sum - pair.difference) <= pair.tolerance))
        g_error ("Seed %u: the parts make %.17g, not %.17g", seed, sum, pair.difference);
    }
  /* Or the pairs are not varied enough to prove much. */
  g_assert_cmpuint (g_hash_table_size (causes), ==, ASSAY_N_CAUSES_OF_EVENTS);
}

/* Reads "+1.25 ms" or "-3.40 k". */
static double
read_amount (const char *text)
{
  static const struct
  {
    const char *symbol;
    double factor;
  } scales[] = { { "", 1 },     { " ns", 1e-3 }, { " µs", 1 },  { " ms", 1e3 },
                 { " s", 1e6 }, { " k", 1e3 },   { " M", 1e6 }, { " G", 1e9 } };
  char *symbol;
  double number = g_ascii_strtod (text, &symbol);

  for (guint i = 0; i < G_N_ELEMENTS (scales) && symbol > text; i++)
    if (g_str_equal (symbol, scales[i].symbol))
      return number * scales[i].factor;
  g_error ("\"%s\" is no amount", text);
}

/* A step is a label, a bar, maybe a whisker, and an amount. Causes have labels in a smaller font,
 * and the total in a bolder one. The amounts have three digits. */
static void
assert_steps_add_up (const AssayScene *scene, const Pair *pair)
{
  double sum = 0, sizes = 0, total = NAN;

  for (guint i = 2; i < scene->marks->len && isnan (total); i++)
    {
      const AssayMark *label = &g_array_index (scene->marks, AssayMark, i - 2), *amount = label + 1;

      if (label->kind != ASSAY_MARK_TEXT || label->align != ASSAY_ALIGN_END
          || amount->kind != ASSAY_MARK_BOX)
        continue;
      while (amount->kind == ASSAY_MARK_BOX)
        amount++;
      if (label->font == ASSAY_FONT_HEADING)
        total = read_amount (amount->text);
      else if (label->font == ASSAY_FONT_LABEL)
        {
          sum += read_amount (amount->text);
          sizes += fabs (read_amount (amount->text));
        }
    }
  g_assert_cmpfloat (fabs (total - pair->difference), <=, 0.0051 * fabs (total) + pair->tolerance);
  g_assert_cmpfloat (fabs (sum - pair->difference), <=, 0.0051 * sizes + pair->tolerance);
}

static void
the_steps_of_the_waterfall_add_up (void)
{
  for (guint32 seed = 0; seed < N_PAIRS; seed++)
    {
      Pair pair = make_pair (seed);
      AssayChart *chart = hold (assay_waterfall_chart_new (pair.explanation, pair.limit));
      const AssayChartShape *shape = assay_chart_get_shape (chart);

      if (pair.explanation->changes->len > 0)
        assert_steps_add_up (
            lay_out (chart, shape->width, seed % 2 ? shape->height : shape->min_height), &pair);
      else
        assert_close (pair.difference, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_parts_add_up);
  ADD_TEST (the_steps_of_the_waterfall_add_up);
  return g_test_run ();
}
