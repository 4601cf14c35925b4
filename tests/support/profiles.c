#include "profiles.h"

#include "assay-thread-list.h"
#include "support.h"

static char **
split (const char *text, const char *separator)
{
  return hold_with (g_strsplit (g_strstrip (hold_text (g_strdup (text))), separator, -1),
                    (GDestroyNotify) g_strfreev);
}

static void
append_cell (GString *words, GPtrArray *events, const char *cell)
{
  char **fields = split (cell, " ");
  guint event;

  if (!g_ptr_array_find_with_equal_func (events, fields[0], g_str_equal, &event))
    {
      event = events->len;
      g_ptr_array_add (events, fields[0]);
    }
  g_string_append_printf (words, "%u ", event);
  for (guint i = 1; fields[i] != NULL; i++)
    {
      char **pair = split (fields[i], "/");
      const char *second = i == 1 ? "0" : pair[0];

      /* The exponent makes each a double for the encoder. */
      g_string_append_printf (words, "%se0 %se0 ", pair[0], pair[1] != NULL ? pair[1] : second);
    }
}

const char *
write_profile (const char *name, const char *metrics, const char *threads)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new ();
  char **metric_names = split (metrics, ","), **thread_texts = split (threads, "|");
  GString *words = hold_bytes ("", 0), *body = hold_bytes ("", 0), *streams = hold_bytes ("", 0);
  int process = -1, place = 0, n_streams = 0;

  for (guint thread = 0; thread_texts[thread] != NULL; thread++)
    {
      const char *text = g_strstrip (thread_texts[thread]);
      gboolean is_sibling = *text == '&', is_stream = is_sibling && g_ascii_isdigit (text[1]);
      char **cells = split (text + is_sibling + is_stream, ";");

      process += !is_sibling;
      place = is_sibling ? place + 1 : 0;
      n_streams += is_stream;
      if (is_stream)
        g_string_append_printf (streams, "%d 0 %d 1 'CUDA Device' '%c' ", process, place, text[1]);
      g_string_append_printf (body, "%d 0 %d %u ", process, place, g_strv_length (cells));
      for (guint i = 0; cells[i] != NULL; i++)
        append_cell (body, events, cells[i]);
      g_string_append (body, "0 ");
    }

  g_string_append_printf (words, "2 1 12 0 0 %d %s%u ", n_streams, streams->str,
                          g_strv_length (metric_names));
  for (guint i = 0; metric_names[i] != NULL; i++)
    g_string_append_printf (words, "'%s' ", metric_names[i]);
  g_string_append_printf (words, "0 %u ", events->len);
  for (guint i = 0; i < events->len; i++)
    {
      g_autoptr (GString) event = g_string_new (g_strdelimit (events->pdata[i], "~", ' '));

      g_string_replace (event, ">", " => ", 0);
      g_string_append_printf (words, "'%s' 0 ", event->str);
    }
  g_string_append_printf (words, "0 %u %s", g_strv_length (thread_texts), body->str);
  return scratch_write_bytes (name, encode_ppk (words->str));
}

AssayView *
load_threads (guint n_threads, const char *(*describe) (guint thread))
{
  GString *threads = hold_bytes ("", 0);

  for (guint thread = 0; thread < n_threads; thread++)
    g_string_append_printf (threads, "%s%s", thread > 0 ? "|" : "", describe (thread));
  return load_profile ("run", "TIME", threads->str);
}

static const char *
describe_even_thread (guint thread)
{
  return "f 1 10";
}

AssayView *
load_even_run (guint n_threads)
{
  return load_threads (n_threads, describe_even_thread);
}

AssayView *
only_threads (AssayView *view, const char *list)
{
  g_autoptr (GError) error = NULL;
  AssayView *narrowed = assay_view_with_thread_list (view, list, &error);

  g_assert_no_error (error);
  return hold (narrowed);
}

AssayView *
with_formula (AssayView *view, const char *name, const char *text)
{
  g_autoptr (AssayDefinitions) definitions =
      assay_definitions_new (assay_view_get_definitions (view));

  assay_definitions_set (definitions, name, text);
  return hold (assay_view_with_definitions (view, definitions));
}

AssayView *
with_repeat (AssayView *view, AssayView *repeat)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint run = 1; run < assay_view_get_n_runs (view); run++)
    g_ptr_array_add (trials,
                     g_object_ref (assay_view_get_trial (hold (assay_view_of_run (view, run)))));
  g_ptr_array_add (trials, g_object_ref (assay_view_get_trial (repeat)));
  return hold (assay_view_with_repeats (view, trials));
}
