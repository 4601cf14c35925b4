#include "runs.h"

#include "support.h"

/* Threads are not in the order of their streams, and each brings events of its own. */
#define TRACE                                                                                      \
  "function f MATH\n streams 4\n"                                                                  \
  "thread A\n 0 n=0 +main 5 +f 9 n=7 - 20 -\n thread B\n 1 +main 2 +g 3 +f 4 - - 30 -\n"           \
  "thread C\n 0 +h 8 -\n thread worker 0\n 3 +k 4 +g 6 - -\n thread idle 1\n 0 ."

static const char *
write_text_profile (void)
{
  static const char *const events[] = {
    "'main' 1 1 5 9 0 GROUP='A'\n'f' 1 0 4 4 0\n",
    "'g' 2 0 3 3 0 GROUP='B'\n'main' 1 2 1 4 0 GROUP='C'\n",
    "'h' 1 0 8 8 0\n'f' 1 0 2 2 0\n",
    "'main' 1 0 7 7 0\n",
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (events); i++)
    {
      const char *metric = i % 2 == 0 ? "TIME" : "PAPI_TOT_INS";
      GString *text =
          hold_bytes (encode_text_profile (metric, events[i / 2],
                                           hold_printf ("'bytes %u' 2 3 1 2 10\n", i / 4)),
                      -1);

      g_string_insert (
          text, strchr (strchr (text->str, '\n') + 1, '\n') - text->str,
          hold_printf (
              "<metadata><attribute><name>Program</name><value>a.out</value></attribute>"
              "<attribute><name>Hostname</name><value>node%u</value></attribute></metadata>",
              i / 4));
      scratch_write (hold_printf ("text/MULTI__%s/profile.%u.0.0", metric, i / 2), text->str);
    }
  return scratch_path ("text");
}

const char *const *
write_runs (void)
{
  GPtrArray *paths = hold_with (g_ptr_array_new_null_terminated (0, NULL, TRUE),
                                (GDestroyNotify) g_ptr_array_unref);

  g_ptr_array_add (paths, (gpointer) write_text_profile ());
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    g_ptr_array_add (paths, (gpointer) format->write (format->id, TRACE));
  return (const char *const *) paths->pdata;
}
