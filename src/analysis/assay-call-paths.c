#include "assay-call-paths.h"

#include "assay-groups.h"

/* Flat calls beyond those of the paths, by less than this fraction, are rounding. */
#define CALL_TOLERANCE 1e-4
#define EXACT_CALL_TOLERANCE 1e-11

/* What is known of a frame apart from any one path. */
typedef struct
{
  AssayCallFigures flat, as_callee;
  gboolean is_phase;
} FrameSums;

typedef struct
{
  AssayCallPaths *paths;
  const AssayRanking *ranking;
  const AssayProfile *profile;
  AssayFrameFunc find_frame;
  gpointer data;
  GArray *sums;
} Builder;

static guint
hash_node (gconstpointer node)
{
  return g_direct_hash (((const AssayPathNode *) node)->parent) * 31
         + ((const AssayPathNode *) node)->frame;
}

static gboolean
nodes_are_equal (gconstpointer a, gconstpointer b)
{
  const AssayPathNode *left = a, *right = b;

  return left->parent == right->parent && left->frame == right->frame;
}

static guint
hash_call (gconstpointer call)
{
  return ((const AssayCall *) call)->caller * 65599 + ((const AssayCall *) call)->callee;
}

static gboolean
calls_are_equal (gconstpointer a, gconstpointer b)
{
  const AssayCall *left = a, *right = b;

  return left->caller == right->caller && left->callee == right->callee;
}

static void
add_figures (AssayCallFigures *sum, AssayCallFigures figures)
{
  sum->inclusive += figures.inclusive;
  sum->exclusive += figures.exclusive;
  sum->calls += figures.calls;
}

static FrameSums *
get_sums (Builder *builder, guint frame)
{
  if (frame >= builder->sums->len)
    g_array_set_size (builder->sums, frame + 1);
  return &g_array_index (builder->sums, FrameSums, frame);
}

static AssayPathNode *
find_child (AssayCallPaths *paths, AssayPathNode *parent, guint frame)
{
  return g_hash_table_lookup (paths->children, &(AssayPathNode){ parent, frame });
}

static AssayPathNode *
add_child (AssayCallPaths *paths, AssayPathNode *parent, guint frame)
{
  AssayPathNode *child = find_child (paths, parent, frame);

  if (child != NULL)
    return child;
  child = g_new (AssayPathNode, 1);
  *child =
      (AssayPathNode){ parent, frame, .next = parent->first_child, .depth = parent->depth + 1 };
  parent->first_child = child;
  g_hash_table_add (paths->children, child);
  g_ptr_array_add (paths->nodes, child);
  return child;
}

/* The call that led to @node, which is not a root. */
static AssayCall *
get_call (AssayCallPaths *paths, const AssayPathNode *node)
{
  AssayCall key = { node->parent->frame, node->frame };
  AssayCall *call = g_hash_table_lookup (paths->calls, &key);

  if (call == NULL)
    g_hash_table_add (paths->calls, call = g_memdup2 (&key, sizeof key));
  return call;
}

/* In a recursion, the outermost such call's inclusive value holds those of the others. */
static gboolean
repeats_a_call (const AssayPathNode *node)
{
  for (const AssayPathNode *above = node->parent; above->depth > 1; above = above->parent)
    if (above->frame == node->frame && above->parent->frame == node->parent->frame)
      return TRUE;
  return FALSE;
}

static void
add_timer (Builder *builder, AssayPathNode *leaf, AssayCallFigures figures)
{
  add_figures (&leaf->figures, figures);
  add_figures (&get_sums (builder, leaf->frame)->as_callee, figures);
  leaf->is_measured = TRUE;
}

/* The frames above a sample hold just the sum of their samples, so that no timer's time is mixed
 * with them. */
static void
add_sample (AssayPathNode *leaf, AssayCallFigures figures)
{
  leaf->figures.exclusive += figures.exclusive;
  for (AssayPathNode *node = leaf; node->parent != NULL; node = node->parent)
    {
      add_figures (&node->figures, (AssayCallFigures){ figures.exclusive, 0, figures.calls });
      node->is_measured = TRUE;
    }
}

static void
add_event (Builder *builder, guint index)
{
  const AssayEvent *event = assay_profile_event (builder->profile, index);
  const double *values = builder->ranking->figures[index].value;
  AssayCallFigures figures = { values[ASSAY_MEASURE_INCLUSIVE], values[ASSAY_MEASURE_EXCLUSIVE],
                               values[ASSAY_MEASURE_CALLS] };
  g_autoptr (GPtrArray) names = NULL;
  AssayPathNode *node = &builder->paths->top;

  if (figures.calls == 0 && figures.inclusive == 0)
    return;
  names = assay_event_name_split (event->name);
  if (!event->is_path)
    {
      guint frame = builder->find_frame (names->pdata[0], builder->data);
      FrameSums *sums = get_sums (builder, frame);

      /* An outermost call that calls nothing is in no path. Those that are no roots are dropped. */
      if (builder->profile->has_all_paths && event->kind == ASSAY_EVENT_TIMER)
        add_child (builder->paths, node, frame);
      add_figures (&sums->flat, figures);
      sums->is_phase |= assay_event_is_in_group (builder->profile, event, "TAU_PHASE");
      return;
    }

  /* A context only repeats the name of the timer above it. */
  for (guint i = 0; i < names->len; i++)
    if (i == 0 || !g_str_has_prefix (names->pdata[i], "[CONTEXT]"))
      node = add_child (builder->paths, node, builder->find_frame (names->pdata[i], builder->data));
  builder->paths->longest = MAX (builder->paths->longest, node->depth);
  if (event->kind == ASSAY_EVENT_TIMER)
    add_timer (builder, node, figures);
  else
    add_sample (node, figures);
}

static AssayPathNode *
node_at (const AssayCallPaths *paths, guint index)
{
  return paths->nodes->pdata[index];
}

/* From the paths as they are in the file, so that these are whole even where the tree is cut. */
static void
gather_calls (AssayCallPaths *paths)
{
  for (guint i = 0; i < paths->nodes->len; i++)
    {
      const AssayPathNode *node = node_at (paths, i);
      AssayCallFigures figures = node->figures;

      if (node->depth < 2 || !node->is_measured)
        continue;
      if (repeats_a_call (node))
        figures.inclusive = 0;
      add_figures (&get_call (paths, node)->sides[0], figures);
    }
}

/* A path starts at a true root where that has calls which no path accounts for. */
static void
measure_roots (Builder *builder)
{
  for (AssayPathNode *root = builder->paths->top.first_child; root != NULL; root = root->next)
    {
      const FrameSums *sums = get_sums (builder, root->frame);
      double own_calls = sums->flat.calls - sums->as_callee.calls;
      /* Score-P gives a worker thread the frames above its parallel region, with no calls. */
      gboolean is_callee = sums->as_callee.calls != 0
                           || (builder->profile->has_all_paths && sums->as_callee.inclusive != 0);

      root->is_measured =
          !is_callee
          || own_calls > (builder->profile->has_all_paths ? EXACT_CALL_TOLERANCE : CALL_TOLERANCE)
                             * sums->flat.calls;
      if (root->is_measured)
        root->figures =
            (AssayCallFigures){ is_callee ? 0 : sums->flat.inclusive,
                                MAX (0, sums->flat.exclusive - sums->as_callee.exclusive),
                                own_calls };
    }
}

static gboolean
starts_at_phases (Builder *builder)
{
  for (AssayPathNode *root = builder->paths->top.first_child; root != NULL; root = root->next)
    if (!get_sums (builder, root->frame)->is_phase)
      return FALSE;
  return builder->paths->longest == 2;
}

/* An event in a phase is listed beside its callees, so only its own time is not counted twice. */
static void
flatten_phases (Builder *builder)
{
  for (guint i = 0; i < builder->paths->nodes->len; i++)
    {
      AssayPathNode *node = node_at (builder->paths, i);

      if (!get_sums (builder, node->frame)->is_phase)
        node->figures.inclusive = node->figures.exclusive;
    }
}

static gboolean
has_callees (const AssayPathNode *node)
{
  return node->figures.inclusive - node->figures.exclusive > 1e-9 * node->figures.inclusive;
}

/* Finds, for each path of the greatest length, the start of the paths that continue it. */
static void
find_tails (AssayCallPaths *paths)
{
  for (guint i = 0; i < paths->nodes->len; i++)
    {
      AssayPathNode *node = node_at (paths, i);

      if (node->depth == 1)
        node->tail = &paths->top;
      else if (node->parent->tail != NULL)
        node->tail = find_child (paths, node->parent->tail, node->frame);

      if (node->depth == paths->longest && node->tail != NULL && node->tail->first_child != NULL)
        {
          node->tail->n_arrivals += has_callees (node);
          node->tail->is_fragment = !node->tail->is_measured;
        }
    }
}

/* The continuations of a tail are exact below a path only if no other path has that tail. Returns
 * whether any path had been cut. */
static gboolean
join_cut_paths (AssayCallPaths *paths)
{
  gboolean was_cut = FALSE;

  find_tails (paths);
  for (guint i = 0; i < paths->nodes->len; i++)
    {
      AssayPathNode *node = node_at (paths, i), *tail = node->tail;

      if (node->depth < paths->longest || tail == NULL || tail->n_arrivals == 0
          || !has_callees (node))
        continue;
      was_cut = TRUE;
      if (tail->n_arrivals == 1 && tail->is_fragment)
        node->first_child = tail->first_child;
      else
        node->is_cut = tail->is_cut = TRUE;
    }
  return was_cut;
}

/* Drops the fragments, and gives a node that has no path of its own the sum of its children. */
static void
settle_node (AssayPathNode *node)
{
  double inclusive = node->figures.exclusive;

  for (AssayPathNode **link = &node->first_child; *link != NULL;)
    if ((*link)->is_fragment)
      {
        *link = (*link)->next;
      }
    else
      {
        inclusive += (*link)->figures.inclusive;
        link = &(*link)->next;
      }
  if (node->figures.inclusive == 0)
    node->figures.inclusive = inclusive;
  node->is_fragment |= !node->is_measured && node->first_child == NULL;
}

static void
complete_timers (Builder *builder)
{
  AssayCallPaths *paths = builder->paths;

  measure_roots (builder);
  if (starts_at_phases (builder))
    {
      paths->shape = ASSAY_PATHS_OF_PHASES;
      flatten_phases (builder);
    }
  if (!builder->profile->is_from_stacks && join_cut_paths (paths)
      && paths->shape == ASSAY_PATHS_WHOLE)
    paths->shape = ASSAY_PATHS_CUT;
  for (guint i = paths->nodes->len; i-- > 0;)
    settle_node (node_at (paths, i));
  settle_node (&paths->top);
}

AssayCallPaths *
assay_call_paths_new (const AssayRanking *ranking, AssayFrameFunc find_frame, gpointer data)
{
  AssayCallPaths *paths = g_new0 (AssayCallPaths, 1);
  g_autoptr (GArray) sums = g_array_new (FALSE, TRUE, sizeof (FrameSums));
  Builder builder = { paths,      ranking, assay_view_get_profile (ranking->view, NULL),
                      find_frame, data,    sums };

  paths->calls = g_hash_table_new_full (hash_call, calls_are_equal, g_free, NULL);
  paths->children = g_hash_table_new (hash_node, nodes_are_equal);
  paths->nodes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < ranking->events->len; i++)
    add_event (&builder, g_array_index (ranking->events, guint, i));
  gather_calls (paths);
  if (ranking->query.kind == ASSAY_KIND_TIMERS)
    complete_timers (&builder);
  else if (paths->top.first_child != NULL && paths->top.first_child->next != NULL)
    paths->shape = ASSAY_PATHS_ROOTLESS;
  return paths;
}

void
assay_call_paths_free (AssayCallPaths *paths)
{
  g_hash_table_unref (paths->calls);
  g_hash_table_unref (paths->children);
  g_ptr_array_unref (paths->nodes);
  g_free (paths);
}
