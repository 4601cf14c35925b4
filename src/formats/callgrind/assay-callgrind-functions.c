/* From the names in the file to functions. "fib'2'worker'main" is fib, within another call of fib,
 * called by worker, which main called. */

#include "assay-callgrind-functions.h"

#define PHP_ITSELF "php:internal"
/* The most levels of direct recursion that are followed, as --separate-recs writes them. */
#define MAX_LEVELS 64

typedef struct
{
  guint n_callers;
  /* A context that calls it; or ASSAY_NO_INDEX. */
  guint32 caller;
} Chain;

static const AssayCallgrindContext *
get_context (const AssayCallgrindGraph *graph, guint32 index)
{
  return assay_catalogue_at (&graph->contexts, index);
}

const char *
assay_callgrind_get_path (const AssayCallgrindGraph *graph, guint32 name)
{
  const char *path = graph->names->pdata[name];

  /* Python's profiler has "~" for its own functions. */
  return g_strv_contains ((const char *[]){ ASSAY_CALLGRIND_UNKNOWN, PHP_ITSELF, "~", "", NULL },
                          path)
             ? NULL
             : path;
}

/* Some writers leave out the file of a call's target, or give the caller's. The target then has no
 * block, and the one function of that name would seem to have no caller. */
static void
redirect_calls (AssayCallgrindGraph *graph)
{
  /* By name: the context + 1, or ASSAY_NO_INDEX for several. */
  g_autofree guint32 *defined = g_new0 (guint32, graph->names->len);

  for (guint32 i = 0; i < graph->contexts.length; i++)
    if (get_context (graph, i)->is_defined)
      defined[get_context (graph, i)->name] =
          defined[get_context (graph, i)->name] == 0 ? i + 1 : ASSAY_NO_INDEX;
  for (gsize i = 0; i < graph->threads.length; i++)
    {
      const AssayCallgrindThread *thread = assay_catalogue_at (&graph->threads, i);

      for (gsize j = 0; j < thread->edges.length; j++)
        {
          AssayCallgrindEdge *edge = assay_catalogue_at (&thread->edges, j);
          const AssayCallgrindContext *callee =
              get_context (graph, assay_callgrind_node (thread, edge->callee)->context);
          guint32 node = assay_id_map_find (&thread->nodes.ids, defined[callee->name] - 1);

          if (!callee->is_defined && node != ASSAY_NO_INDEX)
            edge->callee = node;
        }
    }
}

/* Whether each context has a block or is called. */
static guint8 *
find_used (const AssayCallgrindGraph *graph)
{
  guint8 *is_used = g_new0 (guint8, graph->contexts.length);

  for (guint32 i = 0; i < graph->contexts.length; i++)
    is_used[i] = get_context (graph, i)->is_defined;
  for (gsize i = 0; i < graph->threads.length; i++)
    {
      const AssayCallgrindThread *thread = assay_catalogue_at (&graph->threads, i);

      for (gsize j = 0; j < thread->edges.length; j++)
        is_used[assay_callgrind_node (thread, assay_callgrind_edge (thread, j)->callee)->context] =
            TRUE;
    }
  return is_used;
}

/* Without calls it is Cachegrind's, which gives inlined code a file of its own. A function is then
 * its name alone, and its file the one with most of its cost. Returns a context for each name. */
static guint32 *
find_chief_contexts (const AssayCallgrindGraph *graph)
{
  guint32 *chiefs = g_new0 (guint32, graph->names->len);
  g_autofree double *most = g_new0 (double, graph->names->len);

  for (gsize i = 0; i < graph->threads.length; i++)
    {
      const AssayCallgrindThread *thread = assay_catalogue_at (&graph->threads, i);

      for (gsize j = 0; j < thread->nodes.length; j++)
        {
          const AssayCallgrindNode *node = assay_callgrind_node (thread, j);
          guint32 name = get_context (graph, node->context)->name;

          if (fabs (node->costs[0]) >= most[name])
            {
              most[name] = fabs (node->costs[0]);
              chiefs[name] = node->context;
            }
        }
    }
  return chiefs;
}

/* Not the apostrophe of a lifetime in Rust, as in "Iter<'a>", nor one that ends a name. */
static char *
find_separator (char *name)
{
  for (char *at = strchr (name, '\''); at != NULL; at = strchr (at + 1, '\''))
    if (at > name && strchr ("<& (,:+", at[-1]) == NULL && strchr ("' ", at[1]) == NULL)
      return at;
  return NULL;
}

/* Cuts @name down to that of the function, and returns how many callers it had after it. */
static guint
split_name (char *name, gboolean may_have_callers, gboolean *is_inner)
{
  char *level = may_have_callers ? find_separator (name) : strrchr (name, '\'');
  gsize n_digits = level != NULL ? strspn (level + 1, "0123456789") : 0;
  guint n_parts = 0;

  *is_inner = n_digits > 0 && (level[1 + n_digits] == '\0' || level[1 + n_digits] == '\'');
  if (level == NULL || level == name || (!may_have_callers && !*is_inner))
    return 0;
  for (char *at = level; at != NULL; at = find_separator (at + 1))
    n_parts++;
  *level = '\0';
  return n_parts - *is_inner;
}

static gboolean
add_function (const AssayCallgrindGraph *graph, const AssayCallgrindContext *context,
              AssaySampledStacks *stacks, AssayCallgrindRoutine *routine, Chain *chain,
              GError **error)
{
  g_autofree char *name = g_strdup (graph->names->pdata[context->name]);
  const char *file_name = graph->names->pdata[context->file];
  AssayFunction like = { name, assay_callgrind_get_path (graph, context->object),
                         assay_callgrind_get_path (graph, context->file) };
  g_autofree char *group = NULL;

  chain->n_callers =
      split_name (name, graph->has_calls && !graph->is_of_other_tool, &routine->is_inner);
  like.first_line = like.file != NULL ? context->first_line : 0;
  /* Where there are no objects, files are the nearest thing. */
  if (context->object == 0 && (like.file != NULL || g_str_equal (file_name, PHP_ITSELF)))
    group = g_path_get_basename (file_name);
  routine->function = assay_profile_builder_add_function (stacks->builder, &like, error);
  if (routine->function == NULL)
    return FALSE;
  routine->location =
      assay_profile_builder_add_location (stacks->builder, (AssayLocation){ routine->function });
  routine->frame = assay_sampled_stacks_add_frame (
      stacks, &(AssayFrame){ name, like.module, like.file, .group = group }, error);
  return routine->frame != ASSAY_NO_INDEX;
}

/* Returns whether all names have callers to one depth, as --separate-callers=N gives them. Paths of
 * several lengths could not be joined into a tree. */
static gboolean
link_chains (const AssayCallgrindGraph *graph, const AssayCallgrindRoutine *routines, Chain *chains)
{
  guint depth = 0;

  for (guint32 i = 0; i < graph->contexts.length; i++)
    depth = MAX (depth, chains[i].n_callers);
  for (gsize i = 0; depth > 0 && i < graph->threads.length; i++)
    {
      const AssayCallgrindThread *thread = assay_catalogue_at (&graph->threads, i);

      for (gsize j = 0; j < thread->edges.length; j++)
        {
          guint32 from =
              assay_callgrind_node (thread, assay_callgrind_edge (thread, j)->caller)->context;
          guint32 to =
              assay_callgrind_node (thread, assay_callgrind_edge (thread, j)->callee)->context;
          /* Direct recursion adds no caller. */
          gboolean is_direct = routines[from].function == routines[to].function;

          if (chains[to].n_callers != MIN (chains[from].n_callers + !is_direct, depth))
            return FALSE;
          if (from != to && (!is_direct || chains[to].caller == ASSAY_NO_INDEX))
            chains[to].caller = from;
        }
    }
  return depth > 0;
}

/* A name does not tell a caller's file, so the callers are found by following calls backwards. */
static gboolean
add_stack (AssaySampledStacks *stacks, AssayCallgrindRoutine *routines, const Chain *chains,
           guint32 context, GError **error)
{
  AssayCallgrindRoutine *routine = &routines[context];
  guint n_callers = chains != NULL ? chains[context].n_callers : 0, n_frames = 1;
  g_autofree guint32 *frames = g_new (guint32, n_callers + 1);

  frames[0] = routine->location;
  for (guint n_levels = 0; n_frames <= n_callers && n_levels < MAX_LEVELS
                           && (context = chains[context].caller) != ASSAY_NO_INDEX;)
    if (routines[context].location == frames[n_frames - 1])
      {
        n_levels++;
      }
    else
      {
        routine->is_inner |= routines[context].function == routine->function;
        frames[n_frames++] = routines[context].location;
        n_levels = 0;
      }
  while (n_frames > 0 && routine->stack != ASSAY_NO_INDEX)
    routine->stack =
        assay_sampled_stacks_add_call (stacks, routine->stack, frames[--n_frames], error);
  return routine->stack != ASSAY_NO_INDEX;
}

AssayCallgrindRoutine *
assay_callgrind_add_functions (AssayCallgrindGraph *graph, AssaySampledStacks *stacks,
                               GError **error)
{
  guint32 count = graph->contexts.length;
  g_autofree AssayCallgrindRoutine *routines = g_new0 (AssayCallgrindRoutine, count);
  g_autofree Chain *chains = g_new0 (Chain, count);
  g_autofree guint32 *chiefs = graph->has_calls ? NULL : find_chief_contexts (graph);
  g_autofree guint8 *is_used = NULL;
  gboolean has_chains;

  redirect_calls (graph);
  is_used = find_used (graph);
  for (guint32 i = 0; i < count; i++)
    {
      const AssayCallgrindContext *context = get_context (graph, i);

      chains[i].caller = ASSAY_NO_INDEX;
      if (is_used[i]
          && !add_function (graph,
                            chiefs != NULL ? get_context (graph, chiefs[context->name]) : context,
                            stacks, &routines[i], &chains[i], error))
        return NULL;
    }
  has_chains = link_chains (graph, routines, chains);
  for (guint32 i = 0; i < count; i++)
    if (is_used[i] && !add_stack (stacks, routines, has_chains ? chains : NULL, i, error))
      return NULL;
  return g_steal_pointer (&routines);
}
