#include "samples.h"

#include "assay-counter.h"
#include "assay-meaning.h"
#include "assay-sampled-run.h"
#include "trials.h"

const char *const sampled_scripts[2] = {
  "define main app a.c:1; define solve app a.c:6; define qsort libc.so.6; define order app b.h:2\n"
  "thread 7 7 app; 0 running; 1000x30 1000 main:3>solve:8; 31000x5 1000 main:3>solve:9>solve:8\n"
  "36000 blocked; 50000 ready; 51000 running; 52000x9 1000 main:4>qsort>order:3\n"
  "61000 1000 [kernel]; metric page-faults; 61500 16 main:3>solve:8; metric TIME\n"
  "thread 7 8 worker; 9000 running; 10000x40 1000 solve:7; 50000 ended\n"
  "thread 9 9 child; 20000x9 1000 main:2; duration 70000",
  "define main app a.c:1; define solve app a.c:7; define MPI_Wait libmpi.so.40\n"
  "rank 0 one; 1000x50 1000 main:3>solve:9\n"
  "rank 1 two; 1000x20 1000 main:3>solve:9; 21000x30 1000 main:4>MPI_Wait",
};

static const char *const state_names[ASSAY_N_STATES] = { "running", "ready", "blocked", "ended" };

typedef struct
{
  AssaySampledRun *run;
  AssaySampleSink *sink;
  /* By function: the words of its definition. */
  GHashTable *definitions;
  guint32 thread;
  int metric;
  double duration;
} Script;

static guint32
to_count (const char *text)
{
  return (guint32) g_ascii_strtoull (text, NULL, 10);
}

static guint32
get_thread (Script *script)
{
  if (script->thread == ASSAY_NO_INDEX)
    script->thread = script->sink->add_thread (script->sink, 100, 100, NULL);
  return script->thread;
}

static guint32
add_frame (Script *script, const char *text)
{
  /* A name may hold "::". */
  g_auto (GStrv) parts = g_regex_split_simple ("(?<!:):(?!:)", text, 0, 0);
  char **definition = g_hash_table_lookup (script->definitions, parts[0]);
  g_auto (GStrv) position =
      definition != NULL && definition[3] != NULL ? g_strsplit (definition[3], ":", 2) : NULL;
  AssayFrame frame = { parts[0], definition != NULL ? definition[2] : "app" };

  if (position != NULL)
    {
      frame.function_file = position[0];
      frame.first_line = to_count (position[1]);
    }
  if (parts[1] != NULL)
    {
      frame.file = parts[2] != NULL ? parts[1] : frame.function_file;
      frame.line = to_count (parts[parts[2] != NULL ? 2 : 1]);
    }
  if (g_str_equal (frame.function, ASSAY_KERNEL_NAME))
    frame.stated = ASSAY_PURPOSE_KERNEL;
  if (g_str_equal (frame.function, ASSAY_LOST_NAME)
      || g_str_equal (frame.function, ASSAY_UNSAMPLED_NAME))
    frame.stated = ASSAY_PURPOSE_UNSAMPLED;
  if (frame.stated != ASSAY_PURPOSE_WORK)
    frame.module = frame.function;
  return script->sink->add_frame (script->sink, &frame, NULL);
}

static void
add_samples (Script *script, char **words)
{
  g_auto (GStrv) frames = g_strsplit (words[2], ">", -1);
  const char *count = strchr (words[0], 'x'), *step = strchr (words[0], '/');
  g_autofree char *start = g_strndup (words[0], strcspn (words[0], "x"));
  double weight = g_ascii_strtod (words[1], NULL);
  double interval = step != NULL ? g_ascii_strtod (step + 1, NULL) : weight;
  guint32 stack = 0;

  for (char **frame = frames; *frame != NULL; frame++)
    stack = script->sink->add_stack (script->sink, stack, add_frame (script, *frame), NULL);
  for (guint i = 0; i < (count != NULL ? to_count (count + 1) : 1); i++)
    g_assert_true (script->sink->add_sample (script->sink, get_thread (script),
                                             g_ascii_strtod (start, NULL) + i * interval,
                                             script->metric, weight, stack, NULL));
}

static void
add_state (Script *script, char **words)
{
  AssayThreadState state = 0;

  while (state < ASSAY_N_STATES && g_strcmp0 (state_names[state], words[1]) != 0)
    state++;
  g_assert_cmpint (state, <, ASSAY_N_STATES);
  g_assert_true (script->sink->add_state (script->sink, get_thread (script),
                                          g_ascii_strtod (words[0], NULL), state, NULL));
}

static void
follow (Script *script, char **words)
{
  if (g_str_equal (words[0], "rank"))
    {
      assay_sampled_run_begin_rank (script->run, to_count (words[1]), words[2], 0);
      script->thread = ASSAY_NO_INDEX;
    }
  else if (g_str_equal (words[0], "thread"))
    {
      script->thread =
          script->sink->add_thread (script->sink, to_count (words[1]), to_count (words[2]), NULL);
      if (words[3] != NULL)
        script->sink->name_thread (script->sink, script->thread, words[3]);
    }
  else if (g_str_equal (words[0], "metric"))
    script->metric = assay_sampled_run_add_metric (script->run, words[1], NULL);
  else if (g_str_equal (words[0], "define"))
    g_hash_table_insert (script->definitions, g_strdup (words[1]), g_strdupv (words));
  else if (g_str_equal (words[0], "duration"))
    script->duration = g_ascii_strtod (words[1], NULL);
  else if (g_strv_length (words) == 3)
    add_samples (script, words);
  else
    add_state (script, words);
}

AssayView *
load_samples (const char *name, const char *text)
{
  AssayLoad load = { name, .trial = hold (assay_trial_new ("perf-data")) };
  g_autoptr (AssaySampledRun) run = assay_sampled_run_new (&load);
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
  g_auto (GStrv) statements = g_strsplit_set (text, ";\n", -1);
  g_autoptr (GError) error = NULL;
  Script script = { run, assay_sampled_run_get_sink (run), definitions, ASSAY_NO_INDEX,
                    assay_sampled_run_add_metric (run, ASSAY_COUNTER_TIME, NULL) };

  for (char **statement = statements; *statement != NULL; statement++)
    {
      g_auto (GStrv) words = g_regex_split_simple (" +", g_strstrip (*statement), 0, 0);

      for (char **word = words; *word != NULL; word++)
        g_strdelimit (*word, "~", ' ');
      if (**statement != '\0')
        follow (&script, words);
    }
  assay_sampled_run_finish (run, script.duration, &error);
  g_assert_no_error (error);
  assay_trial_set_origin (load.trial, name, name);
  assay_trial_interpret (load.trial);
  return hold (assay_view_new (load.trial));
}

static const char *
get_tid (const AssayProfile *profile, guint thread)
{
  return assay_metadata_lookup (assay_profile_thread (profile, thread)->metadata, "tid");
}

const char *
stacks_of (AssayView *view)
{
  const AssayTimeline *timeline = timeline_of (view);
  const AssayProfile *profile = timeline->profile;
  GString *out = hold_bytes ("", 0);

  for (guint i = 0; i < timeline->tracks->len; i++)
    for (gsize j = 0; j < assay_timeline_track (timeline, i)->n_samples; j++)
      {
        const AssayTrack *track = assay_timeline_track (timeline, i);
        gssize start;

        g_string_append_printf (out, "%s %g %s %g ", get_tid (profile, i), track->sample_times[j],
                                assay_profile_metric (profile, track->sample_metrics[j])->name,
                                track->sample_weights[j]);
        start = (gssize) out->len;
        for (guint32 at = track->sample_stacks[j]; at != 0;
             at = assay_profile_stack (profile, at)->parent)
          {
            g_string_insert_c (out, start, at == track->sample_stacks[j] ? '\n' : '>');
            g_string_insert (out, start, assay_profile_frame (profile, at)->function->name);
          }
      }
  return out->str;
}

const char *
states_of (AssayView *view)
{
  const AssayTimeline *timeline = timeline_of (view);
  GString *out = hold_bytes ("", 0);

  for (guint i = 0; i < timeline->tracks->len; i++)
    for (gsize j = 0; j < assay_timeline_track (timeline, i)->n_states; j++)
      g_string_append_printf (out, "%s %g %s\n", get_tid (timeline->profile, i),
                              assay_timeline_track (timeline, i)->state_times[j],
                              state_names[assay_timeline_track (timeline, i)->states[j]]);
  return out->str;
}

const char *
first_site_of (AssayView *view)
{
  const AssayTimeline *timeline = timeline_of (view);
  GString *out = hold_bytes ("", 0);

  for (guint32 at = assay_timeline_track (timeline, 0)->sample_sites[0]; at != 0;)
    {
      const AssaySite *site = &g_array_index (timeline->sites, AssaySite, at);
      const AssaySourceLine *line = &g_array_index (timeline->lines, AssaySourceLine, site->line);

      g_string_prepend (out, out->len > 0 ? ">" : "");
      if (line->file != NULL)
        g_string_prepend (out, hold_printf (" %s:%u", hold_text (g_path_get_basename (line->file)),
                                            line->number));
      g_string_prepend (out, line->function->name);
      at = site->parent;
    }
  return out->str;
}
