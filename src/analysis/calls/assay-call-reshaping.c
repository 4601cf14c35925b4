/* Each node of the paths is given a place in a new tree, and adds its own figures there.
 *
 * Where paths are cut, the calls below a routine with several callers are a *fragment*: they are
 * known, but not how they divide among those callers. A focus and a bottom-up tree need not know
 * that, so they walk the fragments too. */

#include "assay-call-reshaping.h"

#include <math.h>

#include "assay-cancelling.h"

/* What is left of a value, up to this fraction, is rounding: ours, and that of a file. */
#define ROUNDING 1e-9
#define FILE_ROUNDING 1e-6

/* Where the frames of a path have led so far. */
typedef struct
{
  /* The top, while none of them is shown. */
  AssayPathNode *at;
  guint outermost;
  gboolean is_in_focus, is_fragment;
} Place;

/* A node, and the place of its caller; or among the cut ones, its own. */
typedef struct
{
  const AssayPathNode *node;
  Place place;
} Visit;

typedef struct
{
  const AssayCallPaths *from;
  const AssayReshaping *how;
  AssayCallPaths *to;
  /* From a new node and a routine to the index of its child. */
  AssayIdMap children;
  /* By routine: whether it has a new node, and its exclusive value in the nodes visited. */
  guint8 *is_placed;
  double *exclusive;
  GArray *pending, *cut;
  /* From the node above a fragment to its new node. */
  GHashTable *fragments;
} Reshaper;

static AssayPathNode *
find_child (Reshaper *self, AssayPathNode *parent, guint routine, gboolean is_fragment)
{
  AssayCallPaths *to = self->to;
  guint32 index = assay_id_map_intern (
      &self->children, assay_id_pair (parent == &to->top ? 0 : parent - to->nodes + 1, routine));

  if (index == to->n_nodes)
    assay_call_paths_add_node (to, parent, routine);
  self->is_placed[routine] = TRUE;
  to->nodes[index].is_cut |= is_fragment && parent == &to->top && self->how->is_for_inverting;
  return &to->nodes[index];
}

static AssayPathNode *
find_outer_call (const Reshaper *self, AssayPathNode *node, guint routine)
{
  for (; self->is_placed[routine] && node->depth > 0; node = node->parent)
    if (node->routine == routine)
      return node;
  return NULL;
}

/* Goes down by one frame. Returns whether the node there is of this routine. */
static gboolean
enter (Reshaper *self, Place *place, guint routine)
{
  const AssayReshaping *how = self->how;
  const AssayFrameRule *rule = &how->rules[routine];
  AssayPathNode *outer;

  if (!place->is_in_focus && (int) routine == how->focus)
    place->is_in_focus = TRUE;
  else if ((!place->is_in_focus && !how->is_for_inverting) || rule->fate == ASSAY_FRAME_HIDDEN
           || (rule->fate == ASSAY_FRAME_FOLDED && place->at->depth > 0
               && how->rules[place->at->routine].module == rule->module))
    return FALSE;
  outer = how->collapses_recursion ? find_outer_call (self, place->at, routine) : NULL;
  place->at = outer != NULL ? outer : find_child (self, place->at, routine, place->is_fragment);
  return TRUE;
}

static Place
start_at (Reshaper *self, guint outermost, gboolean is_fragment)
{
  return (Place){ &self->to->top, outermost, self->how->focus < 0, is_fragment };
}

/* A path whose frames are all hidden keeps the outermost, so that nothing is lost. */
static void
add_figures_at (Reshaper *self, Place *place, AssayCallFigures own)
{
  if (own.inclusive == 0 && own.exclusive == 0 && own.calls == 0)
    return;
  assay_call_figures_add (
      &(place->at->depth > 0 ? place->at
                             : find_child (self, place->at, place->outermost, place->is_fragment))
           ->figures,
      own);
}

/* Returns the sum of their figures. */
static AssayCallFigures
push_callees (Reshaper *self, const AssayPathNode *node, Place place)
{
  AssayCallFigures sum = { 0 };

  for (const AssayPathNode *child = node->first_child; child != NULL; child = child->next)
    {
      assay_call_figures_add (&sum, child->figures);
      g_array_append_vals (self->pending, &(Visit){ child, place }, 1);
    }
  return sum;
}

/* What its callees leave of a node. That is more or less than its exclusive value where it is cut,
 * or they were throttled. */
static AssayCallFigures
subtract_callees (const Reshaper *self, AssayCallFigures whole, AssayCallFigures callees)
{
  AssayCallFigures own = whole;

  own.inclusive -= callees.inclusive;
  if (fabs (own.inclusive - own.exclusive) <= ROUNDING * fabs (whole.inclusive)
      || self->how->is_for_inverting)
    own.inclusive = own.exclusive;
  if (self->how->is_of_samples)
    own.calls =
        whole.calls - callees.calls > ROUNDING * whole.calls ? whole.calls - callees.calls : 0;
  return own;
}

static void
visit (Reshaper *self, const AssayPathNode *node, Place place)
{
  const AssayReshaping *how = self->how;
  gboolean is_shown = enter (self, &place, node->routine);
  AssayCallFigures own = node->figures;

  self->exclusive[node->routine] += own.exclusive;
  if (how->is_for_inverting && how->focus >= 0 && place.is_in_focus)
    own.exclusive = own.inclusive;
  else
    own = subtract_callees (
        self, own, node->is_cut ? (AssayCallFigures){ 0 } : push_callees (self, node, place));
  if (!place.is_in_focus)
    return;
  if (!is_shown && !how->is_of_samples)
    own.calls = 0;
  /* Its callers would seem to have none of a value that a call graph does not divide among them. */
  if (how->is_for_inverting && node->is_cut && own.exclusive == 0
      && self->from->shape == ASSAY_PATHS_OF_GRAPH && how->focus < 0)
    place = start_at (self, node->routine, TRUE);
  add_figures_at (self, &place, own);
  if (node->is_cut && !how->is_for_inverting)
    g_array_append_vals (self->cut, &(Visit){ node, place }, 1);
}

/* The frames above it have their figures in the paths that lead to them. */
static void
push_fragment (Reshaper *self, const AssayPathNode *above)
{
  g_autofree guint *routines = g_new0 (guint, above->depth);
  AssayCallFigures callees;
  Place place;

  for (const AssayPathNode *frame = above; frame->depth > 0; frame = frame->parent)
    routines[frame->depth - 1] = frame->routine;
  place = start_at (self, routines[0], TRUE);
  for (guint i = 0; i < above->depth; i++)
    enter (self, &place, routines[i]);
  if (self->how->is_for_inverting && self->how->focus >= 0 && place.is_in_focus)
    return;
  callees = push_callees (self, above, place);
  if (!self->how->is_for_inverting && place.is_in_focus)
    {
      place.at->figures.inclusive -= callees.inclusive;
      g_hash_table_insert (self->fragments, (gpointer) above, place.at);
    }
}

/* By routine: whether a call of it can lead to a frame that is not merged with it. */
static guint8 *
find_routines_with_shown_callees (const Reshaper *self)
{
  const AssayFrameRule *rules = self->how->rules;
  guint8 *has_shown = g_new0 (guint8, self->how->n_routines);

  for (gboolean has_grown = TRUE; has_grown && !assay_is_cancelled ();)
    {
      has_grown = FALSE;
      for (guint i = self->from->n_nodes; i-- > 0;)
        {
          const AssayPathNode *node = &self->from->nodes[i];
          guint caller = node->parent->routine, callee = node->routine;

          if (node->depth > 1 && !has_shown[caller] && rules[caller].fate != ASSAY_FRAME_SHOWN
              && (has_shown[callee] || (int) callee == self->how->focus
                  || (rules[callee].fate != ASSAY_FRAME_HIDDEN
                      && rules[callee].module != rules[caller].module)))
            has_grown = has_shown[caller] = TRUE;
        }
    }
  return has_shown;
}

/* A node is whole again if its fragment has got the same place, or is all merged with it. */
static void
settle_cuts (Reshaper *self)
{
  g_autofree guint8 *has_shown = find_routines_with_shown_callees (self);

  for (guint i = 0; i < self->cut->len; i++)
    {
      Visit *cut = &g_array_index (self->cut, Visit, i);
      const AssayPathNode *node = cut->node;
      AssayPathNode *at = cut->place.at->depth > 0
                              ? cut->place.at
                              : find_child (self, cut->place.at, cut->place.outermost, FALSE);

      if (g_hash_table_lookup (self->fragments,
                               node->depth < self->from->longest ? node : node->tail)
          == at)
        continue;
      if (self->how->rules[node->routine].fate == ASSAY_FRAME_SHOWN || has_shown[node->routine])
        at->is_cut = TRUE;
      else
        at->figures.exclusive += node->figures.inclusive - node->figures.exclusive;
    }
}

/* A call graph may not say in which calls a routine spent its exclusive value. */
static void
add_what_no_path_has (Reshaper *self)
{
  for (guint routine = 0; routine < self->how->n_routines; routine++)
    {
      double whole = assay_call_paths_get_flat (self->from, routine).exclusive;
      double rest = whole - self->exclusive[routine];
      Place place = start_at (self, routine, TRUE);

      if (fabs (rest) > FILE_ROUNDING * fabs (whole))
        add_figures_at (self, &place, (AssayCallFigures){ rest, rest });
    }
}

static void
add_up (Reshaper *self)
{
  for (guint i = self->to->n_nodes; i-- > 0;)
    {
      const AssayPathNode *node = &self->to->nodes[i];

      node->parent->figures.inclusive += node->figures.inclusive;
      if (self->how->is_of_samples)
        node->parent->figures.calls += node->figures.calls;
    }
}

AssayCallPaths *
assay_call_paths_reshape (const AssayCallPaths *paths, const AssayReshaping *reshaping)
{
  g_autofree guint8 *is_placed = g_new0 (guint8, reshaping->n_routines);
  g_autofree double *exclusive = g_new0 (double, reshaping->n_routines);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GArray) cut = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GHashTable) fragments = g_hash_table_new (NULL, NULL);
  AssayCallPaths *to = assay_call_paths_new_empty ((gsize) paths->n_nodes + reshaping->n_routines);
  Reshaper self = { paths, reshaping, to, { 0 }, is_placed, exclusive, pending, cut, fragments };

  for (const AssayPathNode *root = paths->top.first_child; root != NULL; root = root->next)
    g_array_append_vals (pending, &(Visit){ root, start_at (&self, root->routine, FALSE) }, 1);
  for (guint i = 0; i < paths->n_nodes && (reshaping->focus >= 0 || reshaping->is_for_inverting);
       i++)
    if (paths->nodes[i].is_cut && paths->nodes[i].depth < paths->longest)
      push_fragment (&self, &paths->nodes[i]);
  while (pending->len > 0 && !assay_is_cancelled ())
    {
      Visit next = g_array_index (pending, Visit, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      visit (&self, next.node, next.place);
    }
  if (cut->len > 0)
    settle_cuts (&self);
  if (!reshaping->is_for_inverting)
    add_up (&self);
  else if (reshaping->focus < 0
           && (paths->shape == ASSAY_PATHS_CUT || paths->shape == ASSAY_PATHS_OF_GRAPH))
    add_what_no_path_has (&self);
  assay_id_map_clear (&self.children);
  return to;
}
