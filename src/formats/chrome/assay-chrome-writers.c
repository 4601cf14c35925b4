#include "assay-chrome-writers.h"

#include "assay-regex.h"

static gboolean
is_of_viztracer (const AssayChromeName *name)
{
  return g_ascii_strcasecmp (name->category, "fee") == 0;
}

void
assay_chrome_guess_writers (AssayChromeEvents *events)
{
  AssayChromeFile *file = events->files->pdata[events->files->len - 1];

  for (guint i = 0; i < events->names->len; i++)
    {
      const AssayChromeName *name = assay_chrome_name (events, i);

      file->is_of_viztracer |= is_of_viztracer (name);
      file->is_of_clang |= g_str_equal (name->name, "ExecuteCompiler");
      file->is_of_kineto |= g_str_has_prefix (name->name, "PyTorch Profiler");
    }
}

/* XLA calls a device's process "/device:GPU:0", and rocprof "GPU0". Kineto has a label "GPU 0". */
static char *
find_number_of_gpu (const char *text)
{
  return text != NULL
             ? assay_regex_fetch (assay_regex ("(?:^GPU ?|/device:GPU:)([0-9]+)(?:$| )"), text, 1)
             : NULL;
}

/* With CUPTI's counters, Kineto knows no times of kernels, and spreads them evenly over the run. */
static gboolean
has_invented_time (const AssayChromeName *name)
{
  return g_str_equal (name->category, "cuda_profiler_range");
}

static gboolean
repeats_others (const AssayChromeFile *file, const AssayChromeName *name)
{
  return g_str_equal (name->category, "gpu_user_annotation")
         || g_str_equal (name->category, "cuda_sync")
         || (file->is_of_kineto && g_str_equal (name->category, "Trace"))
         || (file->is_of_clang && g_str_has_prefix (name->name, "Total "));
}

void
assay_chrome_drop_repeats (const AssayChromeEvents *events, AssayChromeThread *thread)
{
  const AssayChromeProcess *process = thread->process;
  AssayChromeCalls *calls = &thread->calls;
  gsize n_kept = 0;

  /* Beside a device's streams, XLA has rows for the operations and steps that they belong to. */
  if (process->name != NULL && strstr (process->name, "/device:GPU:") != NULL
      && thread->name != NULL && !g_str_has_prefix (thread->name, "Stream"))
    calls->length = 0;
  for (gsize i = 0; i < calls->length; i++)
    {
      const AssayChromeName *name = assay_chrome_name (events, calls->items[i].name);

      if (!repeats_others (process->file, name) && !has_invented_time (name))
        calls->items[n_kept++] = calls->items[i];
    }
  calls->length = n_kept;
}

/* The last three are those of Kineto before PyTorch 1.13. */
static gboolean
runs_on_device (const AssayChromeName *name)
{
  return g_strv_contains ((const char *const[]){ "kernel", "gpu_memcpy", "gpu_memset", "Kernel",
                                                 "Memcpy", "Memset", NULL },
                          name->category);
}

char *
assay_chrome_find_device (const AssayChromeEvents *events, const AssayChromeThread *thread)
{
  const AssayChromeProcess *process = thread->process;
  char *number = find_number_of_gpu (process->name);

  if (number != NULL)
    return number;
  /* rocprof does not say which GPU a copy is for. */
  if (g_strcmp0 (process->name, "COPY") == 0)
    return g_strdup ("");
  /* A thread that is mostly something else is a CPU's, whose writer means its own by "kernel". */
  for (gsize i = 0, n = 0; i < thread->calls.length; i++)
    if ((n += runs_on_device (assay_chrome_name (events, thread->calls.items[i].name)))
        > thread->calls.length / 2)
      return (number = find_number_of_gpu (process->labels)) != NULL ? number
                                                                     : g_strdup (process->id);
  return NULL;
}

/* VizTracer writes "name (file:line)", and PyTorch "file(line): name", which stays the name. */
static guint32
add_function (AssayScriptFunctions *functions, const AssayChromeName *name, guint32 *line,
              GError **error)
{
  GRegex *form = is_of_viztracer (name)
                     ? assay_regex ("^(?<name>[^ ]+) \\((?<file>.*):(?<line>[0-9]{1,9})\\)$")
                     : assay_regex ("^(?<name>(?<file>[^(]+)\\((?<line>[0-9]{1,9})\\): .*)$");
  g_autoptr (GMatchInfo) match = NULL;
  gboolean has_place = (is_of_viztracer (name) || g_str_equal (name->category, "python_function"))
                       && g_regex_match (form, name->name, 0, &match);
  g_autofree char *bare = has_place ? g_match_info_fetch_named (match, "name") : NULL;
  g_autofree char *file = has_place ? g_match_info_fetch_named (match, "file") : NULL;
  g_autofree char *number = has_place ? g_match_info_fetch_named (match, "line") : NULL;

  *line = has_place ? (guint32) g_ascii_strtoull (number, NULL, 10) : 0;
  return assay_script_functions_add (
      functions, &(AssayScriptFunction){ has_place ? bare : name->name, has_place ? file : "" },
      error);
}

/* Each step of the backward pass, and the time of all steps before it. */
typedef struct
{
  gint64 start, end, before;
} Step;

static GArray *
list_backward_steps (const AssayChromeEvents *events, const AssayChromeThread *thread)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));
  Step last = { .end = G_MININT64 };
  gint64 sum = 0;

  for (gsize i = 0; i < thread->calls.length; i++)
    {
      const AssayChromeCall *call = &thread->calls.items[i];

      if (call->start < last.end
          || !g_str_has_prefix (assay_chrome_name (events, call->name)->name, "autograd::engine::"))
        continue;
      last = (Step){ call->start, call->end, sum };
      sum += call->end - call->start;
      g_array_append_val (steps, last);
    }
  return steps;
}

static gint64
sum_steps_until (const GArray *steps, gint64 time)
{
  guint low = 0, high = steps->len;
  const Step *step;

  while (high - low > 1)
    if (g_array_index (steps, Step, (low + high) / 2).start <= time)
      low = (low + high) / 2;
    else
      high = (low + high) / 2;
  step = &g_array_index (steps, Step, low);
  return step->before + CLAMP (time, step->start, step->end) - step->start;
}

/* Adds to @leads, by name, the exclusive time during @steps less that outside them. */
static void
weigh_against_steps (const AssayChromeCalls *calls, const GArray *steps, double *leads)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (AssayChromeCall *call = calls->items; call < calls->items + calls->length; call++)
    {
      double during =
          (double) (sum_steps_until (steps, call->end) - sum_steps_until (steps, call->start));
      double lead = 2 * during - (double) (call->end - call->start);

      while (open->len > 0 && ((AssayChromeCall *) open->pdata[open->len - 1])->end <= call->start)
        g_ptr_array_set_size (open, (int) open->len - 1);
      leads[call->name] += lead;
      if (open->len > 0)
        leads[((AssayChromeCall *) open->pdata[open->len - 1])->name] -= lead;
      g_ptr_array_add (open, call);
    }
}

/* On a GPU, PyTorch runs the backward pass on a thread of its own, and has no event for the wait of
 * the main thread. That shows as the exclusive time of whatever lies around backward(). */
static double *
find_waits_for_autograd (const AssayChromeEvents *events)
{
  double *leads = g_new0 (double, events->names->len);
  g_autofree struct
  {
    const AssayChromeThread *caller;
    GArray *steps;
  } *of_process = g_malloc0_n (events->processes->len, sizeof *of_process);

  for (guint i = 0; i < events->threads->len; i++)
    {
      const AssayChromeThread *thread = events->threads->pdata[i];
      guint process = thread->process->index;
      g_autoptr (GArray) steps = NULL;

      if (!thread->process->file->is_of_kineto)
        continue;
      if (g_str_equal (thread->id, thread->process->id))
        of_process[process].caller = thread;
      else if (of_process[process].steps == NULL
               && (steps = list_backward_steps (events, thread))->len > 0)
        of_process[process].steps = g_steal_pointer (&steps);
    }
  for (guint i = 0; i < events->processes->len; i++)
    {
      g_autoptr (GArray) steps = of_process[i].steps;

      if (steps != NULL && of_process[i].caller != NULL)
        weigh_against_steps (&of_process[i].caller->calls, steps, leads);
    }
  return leads;
}

gboolean
assay_chrome_define_functions (AssayChromeEvents *events, AssayTrace *trace, GError **error)
{
  g_auto (AssayScriptFunctions) functions = assay_script_functions_new ();
  g_autofree guint32 *lines = g_new (guint32, events->names->len);
  g_autofree double *waits = find_waits_for_autograd (events);

  for (guint i = 0; i < events->threads->len; i++)
    {
      const AssayChromeCalls *calls = &((AssayChromeThread *) events->threads->pdata[i])->calls;

      for (gsize j = 0; j < calls->length; j++)
        {
          AssayChromeName *name = assay_chrome_name (events, calls->items[j].name);

          if (name->function == ASSAY_NO_INDEX
              && (name->function =
                      add_function (&functions, name, &lines[calls->items[j].name], error))
                     == ASSAY_NO_INDEX)
            return FALSE;
        }
    }
  assay_script_functions_tell_apart (&functions);
  for (guint32 i = 0; i < events->names->len; i++)
    {
      AssayChromeName *name = assay_chrome_name (events, i);
      const AssayScriptFunction *function =
          name->function != ASSAY_NO_INDEX ? functions.list->pdata[name->function] : NULL;

      if (function != NULL)
        name->function = assay_call_stacks_define (
            &trace->calls,
            &(AssayFunctionDefinition){ function->name, name->category, function->file,
                                        .stated = waits[i] > 0 ? ASSAY_PURPOSE_CONDITION
                                                               : ASSAY_PURPOSE_WORK,
                                        .first_line = lines[i] });
    }
  return TRUE;
}
