#include "hostile.h"

#include "support.h"

/* Without spaces, commas and slashes, so that it fits every format and a file's name. */
#define NASTY HOSTILE_TAG "\033[31m\302\233\a%s%n\377');--<script>]]>\\_é"

static void
append_event (GString *text, const char *name, const char *group, const char *value)
{
  g_string_append_printf (text, "\"%s\" 2 1 %s %s 0 GROUP=\"%s\"\n", name, value, value, group);
}

static void
write_thread (const char *folder, const char *metric, guint thread, double scale,
              gboolean is_finite)
{
  static const char *const odd_values[] = { "nan", "inf", "1.7e308", "5e-324", "0", "1.7e308" };
  static const char *const names[] = { "=f" NASTY,         "MPI_Wait" NASTY,
                                       "+step" NASTY " 1", "+step" NASTY " 2",
                                       "+step" NASTY " 3", "@main" NASTY " => =f" NASTY,
                                       "[SAMPLE] -g" NASTY };
  GString *text = hold_bytes ("", 0);

  g_string_append_printf (text,
                          "8 templated_functions_MULTI_%s\n# <metadata><attribute><name>=key&lt;b"
                          "&gt;&amp;amp;</name><value>@%g&lt;b&gt;&amp;amp;\302\233&#10;</value>"
                          "</attribute></metadata>\n",
                          metric, scale);
  g_string_append_printf (text, "\"%s\" 1 8 1e6 %.0f 0\n", "@main" NASTY, 2e7 * scale);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    append_event (text, names[i], i == 1 ? "MPI" : "=TAU_PHASE" NASTY,
                  is_finite ? hold_printf ("%.0f", 1e6 * scale * (i == thread % 2 ? 8 : 1))
                            : odd_values[(i + thread / 2 + strlen (metric)) % 6]);
  g_string_append_printf (text, "0 aggregates\n1 userevents\n#\n\"%s\" 2 %s\n", "-size" NASTY,
                          is_finite ? "3 1 2 10" : "inf -inf nan 1.7e308");
  scratch_write_bytes (hold_printf ("%s/MULTI__%s/profile.%u.0.0", folder, metric, thread), text);
}

const char *
write_hostile_profile (unsigned n_threads, int is_finite)
{
  static const char *const metrics[] = { "TIME",        "PAPI_TOT_INS", "PAPI_TOT_CYC",
                                         "PAPI_L1_TCA", "PAPI_L2_TCA",  "PAPI_L3_TCA",
                                         "PAPI_FP_OPS", ("=m" NASTY) };
  const char *folder = hold_printf ("=%u-%d%s", n_threads, is_finite, NASTY);

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    for (guint thread = 0; thread < n_threads; thread++)
      write_thread (folder, metrics[i], thread, n_threads, is_finite);
  return scratch_path (folder);
}

const char *
write_hostile_counters (int is_finite)
{
  GString *text = hold_bytes ("# Assay recording, version 1\n# Command: =" NASTY "\n"
                              "time_ns,PAPI_TOT_INS,PAPI_TOT_CYC,=count" NASTY "\n",
                              -1);

  for (guint i = 1; i <= 40; i++)
    g_string_append_printf (text, "%u0000000,%s\n", i,
                            i <= 20 ? "2000000,3000000,5"
                                    : (is_finite ? "500000,3000000,90" : "1.7e308,0,1.7e308"));
  /* For a warning that quotes it. */
  g_string_append (text, "500000000,1,1," NASTY "\n");
  return scratch_write_bytes (hold_printf ("=counters-%d%s", is_finite, NASTY), text);
}

const char *
write_hostile_trace (void)
{
  const char *nasty = hold_quoted (NASTY);

  if (trace_formats[0].id == NULL)
    return NULL;
  return trace_formats[0].write (
      "=trace" HOSTILE_TAG "\033[31m",
      hold_printf ("function =f%1$s @group%1$s ../../file%1$s\n function MPI_Send MPI\n"
                   "counter =c%1$s absolute unit%1$s\n"
                   "thread =a%1$s\n 0 +=f%1$s 10 +MPI_Send >1:64 30 - 90 -\n"
                   "thread =b%1$s\n 0 +=f%1$s 40 <0:64 50 -\n",
                   nasty));
}
