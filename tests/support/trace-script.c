#include "trace-script.h"

#include "scratch.h"

#define N_WORDS 3

const char *const script_operations[] = {
  "MPI_Barrier",   "MPI_Bcast",     "MPI_Gather",     "MPI_Gatherv",  "MPI_Scatter",
  "MPI_Scatterv",  "MPI_Allgather", "MPI_Allgatherv", "MPI_Alltoall", "MPI_Alltoallv",
  "MPI_Alltoallw", "MPI_Allreduce", "MPI_Reduce",     NULL,
};

int
script_find (const GPtrArray *definitions, guint position, const char *word)
{
  for (guint i = 0; i < definitions->len; i++)
    if (g_strcmp0 (script_word (definitions, i, position), word) == 0)
      return (int) i;
  return -1;
}

static guint64
parse_number (const char *text)
{
  return g_ascii_strtoull (text, NULL, 10);
}

int
script_parent (const Script *script, guint thread)
{
  const char *parent = script_word (script->threads, thread, 1);

  return parent != NULL ? (int) parse_number (parent) : -1;
}

static int
define (GPtrArray *definitions, char *const *words)
{
  char **kept = g_new0 (char *, N_WORDS + 1);

  for (guint i = 0; i < N_WORDS && words[i] != NULL; i++)
    kept[i] = g_strdup (words[i]);
  g_ptr_array_add (definitions, kept);
  return (int) definitions->len - 1;
}

static int
find_or_define (GPtrArray *definitions, char *name)
{
  int index = script_find (definitions, 0, name);

  return index >= 0 ? index : define (definitions, (char *[]){ name, NULL });
}

static void
parse_collective (ScriptEvent *event, const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", -1);
  guint numbers[] = { 0, 8, 8, 0 };

  while (!g_str_equal (script_operations[event->operation], parts[0]))
    event->operation++;
  for (guint i = 1; parts[i] != NULL; i++)
    numbers[i - 1] = parse_number (parts[i]);
  event->index = (int) numbers[0];
  event->value = numbers[1];
  event->received = numbers[2];
  event->communicator = numbers[3];
}

static void
add_event (Script *script, guint64 time, char *word)
{
  ScriptEvent event = { time, script->threads->len - 1, word[0], -1 };

  g_assert_cmpuint (script->threads->len, >, 0);
  if ((word[0] == '+' || word[0] == '-') && word[1] != '\0')
    {
      event.index = find_or_define (script->functions, word + 1);
    }
  else if (word[0] == '>' || word[0] == '<')
    {
      g_auto (GStrv) parts = g_strsplit (word + 1, ":", -1);

      event.index = (int) parse_number (parts[0]);
      event.value = (double) parse_number (parts[1]);
      event.tag = parts[2] != NULL ? parse_number (parts[2]) : 0;
      event.request = strchr (word, '@') != NULL ? parse_number (strchr (word, '@') + 1) : 0;
    }
  else if (strchr ("!?~", word[0]) != NULL)
    {
      event.request = parse_number (word + 1);
    }
  else if (word[0] == '{')
    {
      parse_collective (&event, word + 1);
    }
  else if (strchr ("-.}", word[0]) == NULL)
    {
      char *equals = strrchr (word, '=');

      g_assert_nonnull (equals);
      *equals = '\0';
      event.kind = '=';
      event.index = find_or_define (script->counters, word);
      event.value = g_ascii_strtod (equals + 1, NULL);
    }
  g_array_append_val (script->events, event);
}

static GArray *
parse_members (char *const *words)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (guint));

  for (; *words != NULL; words++)
    g_array_append_vals (members, &(guint){ parse_number (*words) }, 1);
  return members;
}

static gboolean
parse_definition (Script *script, char *const *words)
{
  if (g_str_equal (words[0], "clock"))
    script->clock = parse_number (words[1]);
  else if (g_str_equal (words[0], "streams"))
    script->n_streams = parse_number (words[1]);
  else if (g_str_equal (words[0], "compressed"))
    script->is_compressed = TRUE;
  else if (g_str_equal (words[0], "function"))
    define (script->functions, words + 1);
  else if (g_str_equal (words[0], "counter"))
    define (script->counters, words + 1);
  else if (g_str_equal (words[0], "thread"))
    define (script->threads, words + 1);
  else if (g_str_equal (words[0], "communicator"))
    g_ptr_array_add (script->communicators, parse_members (words + 1));
  else
    return FALSE;
  return TRUE;
}

static GPtrArray *
new_definitions (void)
{
  return hold_with (g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev),
                    (GDestroyNotify) g_ptr_array_unref);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  guint64 left = ((const ScriptEvent *) a)->time, right = ((const ScriptEvent *) b)->time;

  return (left > right) - (left < right);
}

const Script *
parse_script (const char *description)
{
  /* Under AddressSanitizer, g_strsplit() takes the square of the text's length. */
  g_auto (GStrv) lines = g_strsplit_set (description, "\n", -1);
  Script *script = hold_with (g_new0 (Script, 1), g_free);
  guint64 time = 0;

  script->functions = new_definitions ();
  script->counters = new_definitions ();
  script->threads = new_definitions ();
  script->events =
      hold_with (g_array_new (FALSE, FALSE, sizeof (ScriptEvent)), (GDestroyNotify) g_array_unref);
  script->communicators =
      hold_with (g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                 (GDestroyNotify) g_ptr_array_unref);
  g_ptr_array_add (script->communicators, parse_members ((char *[]){ NULL }));
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) words = NULL;

      if (*g_strstrip (lines[i]) == '\0')
        continue;
      g_assert_true (g_shell_parse_argv (lines[i], NULL, &words, NULL));
      if (parse_definition (script, words))
        continue;
      for (guint j = 0; words[j] != NULL; j++)
        if (g_ascii_isdigit (words[j][0]))
          time = parse_number (words[j]);
        else
          add_event (script, time, words[j]);
    }
  for (guint i = 0; i < script->threads->len; i++)
    if (script_parent (script, i) < 0)
      g_array_append_val (script->communicators->pdata[0], i);
  /* The sort is stable. */
  g_array_sort (script->events, compare_times);
  return script;
}
