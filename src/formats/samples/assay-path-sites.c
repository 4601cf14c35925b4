#include "assay-path-sites.h"

/* Flat calls beyond those of the paths, by less than this fraction, are rounding. */
#define CALL_TOLERANCE 1e-4

/* Of a path as the file has it. */
typedef struct
{
  /* The same without its first frame, if the file has that; and the same below unknown callers. */
  guint32 tail, orphan;
  /* The cut paths that go on with it, and one of them. */
  guint32 n_arrivals, arrival;
  /* Where it belongs; 0 until that is known. */
  guint32 site;
  guint32 depth;
  /* Whether some of its calls have no more callers than these. */
  gboolean is_whole, is_measured, is_being_placed;
} Path;

typedef struct
{
  const AssayProfile *profile;
  GArray *sites;
  AssayIdMap children;
  /* By site, for the first so many. */
  Path *paths;
  guint32 n_paths;
  /* The depth at which paths are cut. */
  guint32 longest;
} Joining;

static const AssayFunction unknown_callers = { ASSAY_UNKNOWN_CALLERS_NAME };

static AssaySite
get_site (const Joining *self, guint32 site)
{
  return g_array_index (self->sites, AssaySite, site);
}

/* A function's line has its index, and that of unknown callers comes last. */
static guint32
add_child (Joining *self, guint32 parent, guint32 line)
{
  guint32 site = assay_id_map_intern (&self->children, assay_id_pair (parent, line)) + 1;

  if (site == self->sites->len)
    g_array_append_vals (self->sites, &(AssaySite){ parent, line }, 1);
  return site;
}

static void
add_paths (Joining *self, AssayWholeStacks *stacks)
{
  const AssayProfile *profile = self->profile;

  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      const AssayStack *stack = assay_profile_stack (profile, i);
      const AssayFunction *function = assay_profile_frame (profile, i)->function;
      guint32 parent = stacks->site_of_stack[stack->parent];

      /* TAU's context only repeats the name of the timer above it. */
      stacks->site_of_stack[i] = parent != 0 && function->kind == ASSAY_EVENT_SAMPLE_ROLLUP
                                         && g_str_has_prefix (function->name, "[CONTEXT]")
                                     ? parent
                                     : add_child (self, parent, function->index);
    }
  for (guint i = 0; i < profile->functions->len; i++)
    stacks->site_of_rest[i] = add_child (self, 0, i);
}

static void
add_calls (const AssayProfile *profile, AssayRange cells, double *flat, double *of_paths)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      (assay_event_is_path (event) ? of_paths : flat)[event->function->index] +=
          profile->calls[cell];
    }
}

static void
find_whole_paths (Joining *self, const AssayWholeStacks *stacks)
{
  const AssayProfile *profile = self->profile;
  g_autofree double *flat = g_new0 (double, profile->functions->len);
  g_autofree double *of_paths = g_new0 (double, profile->functions->len);

  for (guint i = 0; i < profile->threads->len; i++)
    add_calls (profile, assay_profile_thread (profile, i)->cells, flat, of_paths);
  add_calls (profile, profile->stored[ASSAY_STORED_TOTAL].cells, flat, of_paths);
  for (guint i = 0; i < profile->functions->len; i++)
    self->paths[stacks->site_of_rest[i]].is_whole =
        of_paths[i] == 0 || flat[i] - of_paths[i] > CALL_TOLERANCE * flat[i];
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);
      Path *path = &self->paths[stacks->site_of_stack[event->stack]];

      if (!assay_event_is_path (event) || event->function->kind != ASSAY_EVENT_TIMER)
        continue;
      path->is_whole = path->is_measured = TRUE;
      self->longest = MAX (self->longest, assay_profile_stack (profile, event->stack)->depth);
    }
}

static void
find_arrivals (Joining *self)
{
  self->paths[0].orphan = add_child (self, 0, self->profile->functions->len);
  for (guint32 i = 1; i < self->n_paths; i++)
    {
      AssaySite site = get_site (self, i);
      const Path *parent = &self->paths[site.parent];
      Path *path = &self->paths[i];

      path->depth = parent->depth + 1;
      path->orphan = add_child (self, parent->orphan, site.line);
      if (path->depth == 2 || parent->tail != 0)
        path->tail =
            assay_id_map_find (&self->children, assay_id_pair (parent->tail, site.line)) + 1;
      if (path->tail >= self->n_paths)
        path->tail = 0;
      if (path->tail != 0 && path->depth == self->longest && path->is_measured)
        {
          self->paths[path->tail].n_arrivals++;
          self->paths[path->tail].arrival = i;
        }
    }
}

static gboolean
has_one_way_in (const Path *path)
{
  return path->n_arrivals == 1 && !path->is_whole;
}

/* The path below whose site this one's last frame goes; ASSAY_NO_INDEX where that is not known. */
static guint32
find_caller (const Joining *self, guint32 index)
{
  guint32 parent = get_site (self, index).parent;

  if (self->paths[index].depth != self->longest || self->paths[parent].n_arrivals == 0)
    return parent;
  return has_one_way_in (&self->paths[parent]) ? self->paths[parent].arrival : ASSAY_NO_INDEX;
}

/* @way is for those above it that have no site yet, which may be thousands, or lead in a circle. */
static guint32
place (Joining *self, guint32 index, GArray *way)
{
  for (guint32 at = index; at != 0 && self->paths[at].site == 0;)
    {
      Path *path = &self->paths[at];
      guint32 caller = find_caller (self, at);

      path->is_being_placed = TRUE;
      if (caller == ASSAY_NO_INDEX
          || (self->paths[caller].is_being_placed && self->paths[caller].site == 0))
        {
          path->site = path->orphan;
          break;
        }
      g_array_append_val (way, at);
      at = caller;
    }
  for (; way->len > 0; g_array_set_size (way, way->len - 1))
    {
      guint32 at = g_array_index (way, guint32, way->len - 1);

      self->paths[at].site =
          add_child (self, self->paths[find_caller (self, at)].site, get_site (self, at).line);
    }
  return self->paths[index].site;
}

static void
join_paths (Joining *self, AssayWholeStacks *stacks, gboolean is_flat)
{
  g_autoptr (GArray) way = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree Path *paths = self->paths = g_new0 (Path, self->n_paths = self->sites->len);

  find_whole_paths (self, stacks);
  find_arrivals (self);
  for (guint32 i = 1; i < self->profile->stacks->len; i++)
    stacks->site_of_stack[i] = place (self, stacks->site_of_stack[i], way);
  for (guint i = 0; i < self->profile->functions->len; i++)
    {
      const Path *root = &paths[stacks->site_of_rest[i]];

      if (has_one_way_in (root))
        stacks->site_of_rest[i] = place (self, root->arrival, way);
      else if (is_flat || !root->is_whole)
        stacks->site_of_rest[i] = root->orphan;
    }
  self->paths = NULL;
}

static gboolean
has_paths (const AssayProfile *profile, AssayEventKind kind)
{
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_event_is_path (assay_profile_event (profile, i))
        && assay_profile_event (profile, i)->function->kind == kind)
      return TRUE;
  return FALSE;
}

void
assay_whole_stacks_find_sites (AssayWholeStacks *stacks)
{
  const AssayProfile *profile = stacks->profile;
  gboolean is_flat = !has_paths (profile, stacks->kind);
  Joining self = { profile, g_array_set_size (g_array_new (FALSE, TRUE, sizeof (AssaySite)), 1) };

  stacks->sites = self.sites;
  stacks->lines = g_array_new (FALSE, FALSE, sizeof (AssaySourceLine));
  for (guint i = 0; i < profile->functions->len; i++)
    {
      const AssayFunction *function = profile->functions->pdata[i];

      g_array_append_vals (stacks->lines,
                           &(AssaySourceLine){ function, function->file, function->first_line }, 1);
    }
  g_array_append_vals (stacks->lines, &(AssaySourceLine){ &unknown_callers }, 1);
  stacks->site_of_stack = g_new0 (guint32, profile->stacks->len);
  stacks->site_of_rest = g_new0 (guint32, profile->functions->len);
  add_paths (&self, stacks);
  if (is_flat || !profile->has_all_paths)
    join_paths (&self, stacks, is_flat);
  assay_id_map_clear (&self.children);
}
