#include "assay-call-inversion.h"

#include <math.h>

#include "assay-cancelling.h"

/* In a deep recursion few nodes take many steps, so those have a limit too. */
#define STEPS_PER_NODE 100
/* Each round takes nodes down to half the size of those in the one before. The last takes any. */
#define N_ROUNDS 40
#define NONE G_MAXUINT

/* A stack that has figures of its own, on its way from its innermost frame outwards. */
typedef struct
{
  const AssayPathNode *frame;
  double value, calls;
  guint side;
  /* In the list of those that have got to the same new node. */
  guint next;
} Climber;

/* Both sides get the same nodes, at the same indexes. */
typedef struct
{
  AssayCallPaths *sides[2];
  guint n_sides;
  Climber *climbers;
  /* By node: the first of its climbers, or NONE once they have gone on. */
  guint *heads;
  /* By routine: its latest node. */
  guint *latest;
  guint64 n_steps;
} Inverter;

static AssayPathNode *
node_at (const Inverter *self, guint side, guint index)
{
  return index != NONE ? &self->sides[side]->nodes[index] : &self->sides[side]->top;
}

/* The children of @parent are the nodes from @first_child on. */
static void
add_to_child (Inverter *self, guint parent, guint first_child, guint number)
{
  Climber *climber = &self->climbers[number];
  guint routine = climber->frame->routine, *child = &self->latest[routine];

  if (*child == NONE || *child < first_child)
    {
      *child = self->sides[0]->n_nodes;
      self->heads[*child] = NONE;
      for (guint side = 0; side < self->n_sides; side++)
        assay_call_paths_add_node (self->sides[side], node_at (self, side, parent), routine);
    }
  assay_call_figures_add (&node_at (self, climber->side, *child)->figures,
                          (AssayCallFigures){ climber->value, climber->value, climber->calls });
  climber->next = self->heads[*child];
  self->heads[*child] = number;
  self->n_steps++;
}

/* Returns whether any of its stacks has a further frame. */
static gboolean
mark_unknown_callers (Inverter *self, guint index, gboolean is_left_out)
{
  gboolean has_callers = FALSE, is_cut = FALSE;

  for (guint i = self->heads[index]; i != NONE; i = self->climbers[i].next)
    {
      has_callers |= self->climbers[i].frame->depth > 1;
      is_cut |= self->climbers[i].frame->is_cut;
    }
  for (guint side = 0; side < self->n_sides; side++)
    node_at (self, side, index)->is_cut = is_cut || (has_callers && is_left_out);
  return has_callers;
}

static void
add_callers (Inverter *self, guint index)
{
  guint first_child = self->sides[0]->n_nodes, next = self->heads[index];
  gboolean has_callers = mark_unknown_callers (self, index, FALSE);

  self->heads[index] = NONE;
  /* Callers that only one side knows would look like a change. */
  if (!has_callers || (self->n_sides > 1 && node_at (self, 0, index)->is_cut))
    return;
  for (guint side = 0; side < self->n_sides; side++)
    node_at (self, side, index)->figures.exclusive = 0;
  while (next != NONE)
    {
      guint number = next;
      Climber *climber = &self->climbers[number];

      next = climber->next;
      climber->frame = climber->frame->parent;
      if (climber->frame->depth > 0)
        add_to_child (self, index, first_child, number);
      else
        node_at (self, climber->side, index)->figures.exclusive += climber->value;
    }
}

static double
get_size (const Inverter *self, guint index)
{
  return fabs (node_at (self, 0, index)->figures.inclusive)
         + fabs (node_at (self, self->n_sides - 1, index)->figures.inclusive);
}

static void
grow (Inverter *self, guint most)
{
  const AssayCallPaths *paths = self->sides[0];
  guint64 most_nodes = (guint64) paths->n_nodes + most;
  guint64 most_steps = self->n_steps + (guint64) STEPS_PER_NODE * most;
  double least = 0;

  for (guint i = 0; i < paths->n_nodes; i++)
    least = fmax (least, get_size (self, i));
  for (guint round = 1; round <= N_ROUNDS; round++)
    {
      gboolean has_left_any = FALSE;

      least /= 2;
      for (guint i = 0; i < paths->n_nodes; i++)
        {
          if (self->heads[i] == NONE)
            continue;
          if (paths->n_nodes >= most_nodes || self->n_steps >= most_steps || assay_is_cancelled ())
            return;
          if (round == N_ROUNDS || get_size (self, i) >= least)
            add_callers (self, i);
          else
            has_left_any = TRUE;
        }
      if (!has_left_any)
        return;
    }
}

static GArray *
list_climbers (AssayCallPaths *const sides[2], guint64 *n_frames)
{
  GArray *climbers = g_array_new (FALSE, FALSE, sizeof (Climber));

  *n_frames = 0;
  for (guint side = 0; side < 2 && sides[side] != NULL; side++)
    for (guint i = 0; i < sides[side]->n_nodes; i++)
      {
        const AssayPathNode *node = &sides[side]->nodes[i];

        if (node->figures.exclusive == 0 && node->figures.calls == 0)
          continue;
        g_array_append_vals (
            climbers, &(Climber){ node, node->figures.exclusive, node->figures.calls, side }, 1);
        *n_frames += node->depth;
      }
  return climbers;
}

gboolean
assay_call_paths_invert (AssayCallPaths *sides[2], guint n_routines, guint most)
{
  guint64 n_frames;
  g_autoptr (GArray) climbers = list_climbers (sides, &n_frames);
  /* The roots, and the last node's callers, come on top of the limit. */
  gsize room = MIN (n_frames, most + 2 * (guint64) n_routines);
  g_autofree guint *heads = g_new0 (guint, room + 1);
  g_autofree guint *latest = g_new (guint, n_routines + 1);
  Inverter self = { { NULL }, sides[1] != NULL ? 2 : 1, (Climber *) climbers->data, heads, latest };
  gboolean is_whole = TRUE;

  memset (latest, 0xFF, n_routines * sizeof *latest);
  for (guint side = 0; side < self.n_sides; side++)
    self.sides[side] = assay_call_paths_new_empty (room);
  for (guint i = 0; i < climbers->len; i++)
    add_to_child (&self, NONE, 0, i);
  grow (&self, most);
  for (guint i = 0; i < self.sides[0]->n_nodes; i++)
    if (heads[i] != NONE && mark_unknown_callers (&self, i, TRUE))
      is_whole = FALSE;
  for (guint side = 0; side < self.n_sides; side++)
    {
      assay_call_paths_free (sides[side]);
      sides[side] = self.sides[side];
    }
  return is_whole;
}
