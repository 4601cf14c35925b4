/* The names and labels of a profile's events. Those of all its call paths together can take the
 * square of their depth, so a path is spelt out only when it is asked for. */

#include "assay-parallel.h"
#include "assay-short-name.h"
#include "assay-sorting.h"
#include "assay-stack-keys.h"

#define NAMES_AT_ONCE 4096

/* What a call path's label needs to differ from all others. */
typedef struct _AssayDistinction
{
  gboolean has_position;
  /* Which of the equal ones it is, from 1; 0 where it has no twin. */
  guint number;
} Distinction;

#define GET_ONCE(field, make)                                                                      \
  (g_once_init_enter (&(field)) ? (g_once_init_leave (&(field), make), (field)) : (field))

/* Takes @text. Of two threads that make the same one, the first keeps its own. */
static const char *
keep_first (char **place, char *text)
{
  if (!g_atomic_pointer_compare_and_exchange (place, NULL, text))
    g_free (text);
  return g_atomic_pointer_get (place);
}

/* Spelling */

static const char *
get_arrow (const AssayProfile *profile, guint32 stack)
{
  const char *arrow = assay_profile_frame (profile, stack)->arrow;

  if (assay_profile_stack (profile, stack)->depth == 1)
    return "";
  return arrow != NULL ? arrow : ASSAY_ARROW;
}

static gsize
measure_frame (const AssayProfile *profile, guint32 stack)
{
  return strlen (get_arrow (profile, stack))
         + strlen (assay_profile_frame (profile, stack)->function->name);
}

gsize *
assay_profile_measure_stacks (const AssayProfile *profile)
{
  gsize *sizes = g_new0 (gsize, profile->stacks->len);

  for (guint32 i = 1; i < profile->stacks->len; i++)
    sizes[i] = sizes[assay_profile_stack (profile, i)->parent] + measure_frame (profile, i);
  return sizes;
}

char *
assay_profile_spell_stack (const AssayProfile *profile, guint32 stack)
{
  guint32 depth = assay_profile_stack (profile, stack)->depth;
  g_autofree guint32 *frames = g_new (guint32, depth);
  GString *name = g_string_new (NULL);

  for (guint32 i = depth; i-- > 0; stack = assay_profile_stack (profile, stack)->parent)
    frames[i] = stack;
  for (guint32 i = 0; i < depth; i++)
    g_string_append (g_string_append (name, get_arrow (profile, frames[i])),
                     assay_profile_frame (profile, frames[i])->function->name);
  return g_string_free (name, FALSE);
}

const char *
assay_profile_get_event_name (const AssayProfile *profile, guint index)
{
  const AssayEvent *event = assay_profile_event (profile, index);
  char **path;

  if (!assay_event_is_path (event))
    return event->function->name;
  path = &GET_ONCE (profile->names->paths, g_new0 (char *, profile->events->len))[index];
  return g_atomic_pointer_get (path) != NULL
             ? *path
             : keep_first (path, assay_profile_spell_stack (profile, event->stack));
}

/* Labels */

/* For each event, which of those with its key it is, from 1; 0 where it has no twin or no key. */
static guint *
number_twins (const guint32 *keys, guint n_events, guint32 end_of_keys)
{
  g_autofree guint *latest = g_new0 (guint, end_of_keys);
  guint *numbers = g_new0 (guint, n_events);

  for (guint i = 0; i < n_events; i++)
    {
      if (keys[i] != 0 && latest[keys[i]] > 0)
        {
          guint *previous = &numbers[latest[keys[i]] - 1];

          *previous = MAX (*previous, 1);
          numbers[i] = *previous + 1;
        }
      latest[keys[i]] = i + 1;
    }
  return numbers;
}

static guint *
number_equal_labels (char *const *labels, guint n_events)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint32 *keys = g_new0 (guint32, n_events);

  for (guint i = 0; i < n_events; i++)
    if (labels[i] != NULL
        && (keys[i] = GPOINTER_TO_UINT (g_hash_table_lookup (known, labels[i]))) == 0)
      g_hash_table_insert (known, labels[i],
                           GUINT_TO_POINTER (keys[i] = g_hash_table_size (known) + 1));
  return number_twins (keys, n_events, g_hash_table_size (known) + 1);
}

/* Takes @label. */
static char *
add_number (char *label, guint number)
{
  g_autofree char *taken = label;

  return number > 0 ? g_strdup_printf ("%s #%u", taken, number) : g_steal_pointer (&taken);
}

typedef struct
{
  const AssayProfile *profile;
  char **labels;
} Shortening;

static gboolean
shorten_batch (gsize batch, gpointer data)
{
  const Shortening *work = data;
  gsize end = MIN ((batch + 1) * NAMES_AT_ONCE, work->profile->events->len);

  for (gsize i = batch * NAMES_AT_ONCE; i < end; i++)
    if (!assay_event_is_path (assay_profile_event (work->profile, i)))
      work->labels[i] = assay_name_shorten (assay_profile_event (work->profile, i)->function->name);
  return TRUE;
}

/* A kernel beside its stub on the host. */
static void
mark_device_twins (const AssayProfile *profile, char **labels)
{
  g_autoptr (GHashTable) of_cpu = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; profile->n_devices > 0 && i < profile->events->len; i++)
    if (labels[i] != NULL && !assay_profile_event (profile, i)->function->is_on_device)
      g_hash_table_add (of_cpu, labels[i]);
  for (guint i = 0; profile->n_devices > 0 && i < profile->events->len; i++)
    if (labels[i] != NULL && assay_profile_event (profile, i)->function->is_on_device
        && g_hash_table_contains (of_cpu, labels[i]))
      {
        g_autofree char *plain = labels[i];

        labels[i] = g_strconcat (plain, " [GPU]", NULL);
      }
}

/* Those of the paths stay NULL. */
static char **
label_functions (const AssayProfile *profile)
{
  guint n_events = profile->events->len;
  char **labels = g_new0 (char *, n_events);
  g_autofree guint *twins = NULL;
  g_autofree guint *still_twins = NULL;
  gboolean has_changed = profile->n_devices > 0;

  assay_run_in_parallel ((n_events + NAMES_AT_ONCE - 1) / NAMES_AT_ONCE, 0, shorten_batch,
                         &(Shortening){ profile, labels });
  twins = number_equal_labels (labels, n_events);
  for (guint i = 0; i < n_events; i++)
    {
      const AssayFunction *function = assay_profile_event (profile, i)->function;

      /* A sample stands for one line, so the line is part of what it is. */
      if (labels[i] != NULL
          && (twins[i] > 0 || function->kind == ASSAY_EVENT_SAMPLE
              || strstr (labels[i], " [{") != NULL))
        {
          g_free (labels[i]);
          labels[i] = assay_name_shorten_with_position (function->name);
          has_changed = TRUE;
        }
    }
  if (!has_changed)
    return labels;

  mark_device_twins (profile, labels);

  /* Such as the instances of one template. */
  still_twins = number_equal_labels (labels, n_events);
  for (guint i = 0; i < n_events; i++)
    labels[i] = add_number (labels[i], still_twins[i]);
  return labels;
}

static char *
shorten_frame (const AssayLocation *frame)
{
  return assay_name_shorten (frame->function->name);
}

static char *
shorten_bare_frame (const AssayLocation *frame)
{
  g_autofree char *bare = assay_name_strip_position (frame->function->name);

  return assay_name_shorten (bare);
}

/* By the rules of label_functions(), on keys in place of the labels. */
static Distinction *
distinguish_paths (const AssayProfile *profile)
{
  guint n_events = profile->events->len;
  g_auto (AssayStackKeys) known = { 0 };
  g_autofree guint32 *shortened = assay_stack_keys_find_all (&known, profile, shorten_frame);
  g_autofree guint32 *bare = assay_stack_keys_find_all (&known, profile, shorten_bare_frame);
  g_autofree guint32 *keys = g_new (guint32, n_events);
  g_autofree guint *twins = NULL;
  g_autofree guint *still_twins = NULL;
  Distinction *distinctions = g_new0 (Distinction, n_events);

  for (guint i = 0; i < n_events; i++)
    keys[i] = shortened[assay_profile_event (profile, i)->stack];
  twins = number_twins (keys, n_events, assay_stack_keys_get_end (&known));
  for (guint i = 0; i < n_events; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      distinctions[i].has_position = assay_event_is_path (event)
                                     && (twins[i] > 0 || event->function->kind == ASSAY_EVENT_SAMPLE
                                         || keys[i] != bare[event->stack]);
      if (distinctions[i].has_position)
        keys[i] = assay_stack_keys_find (&known,
                                         bare[assay_profile_stack (profile, event->stack)->parent],
                                         assay_name_shorten_with_position (event->function->name));
    }
  still_twins = number_twins (keys, n_events, assay_stack_keys_get_end (&known));
  for (guint i = 0; i < n_events; i++)
    distinctions[i].number = still_twins[i];
  return distinctions;
}

const char *
assay_profile_get_event_label (const AssayProfile *profile, guint event)
{
  char **label = &GET_ONCE (profile->names->labels, label_functions (profile))[event];
  g_autofree char *name = NULL;
  const Distinction *distinction;

  if (g_atomic_pointer_get (label) != NULL)
    return *label;
  distinction = &GET_ONCE (profile->names->distinctions, distinguish_paths (profile))[event];
  name = assay_profile_spell_stack (profile, assay_profile_event (profile, event)->stack);
  return keep_first (label,
                     add_number (distinction->has_position ? assay_name_shorten_with_position (name)
                                                           : assay_name_shorten (name),
                                 distinction->number));
}

/* Finding and ordering */

int
assay_profile_find_event (const AssayProfile *profile, const char *name, gboolean or_label)
{
  guint32 depth = 1;

  for (const char *arrow = assay_name_find_arrow (name); arrow != NULL;
       arrow = assay_name_find_arrow (arrow + 2))
    depth++;
  for (guint i = 0; i < profile->events->len; i++)
    {
      guint32 stack = assay_profile_event (profile, i)->stack;

      if (stack != 0 && assay_profile_stack (profile, stack)->depth != depth)
        continue;
      if (g_str_equal (assay_profile_get_event_name (profile, i), name)
          || (or_label && g_str_equal (assay_profile_get_event_label (profile, i), name)))
        return (int) i;
    }
  return -1;
}

/* A stack, or a flat event, which stands beside the stacks of one frame. */
typedef struct
{
  guint32 parent, stack, event;
  const char *name;
} Branch;

static int
compare_branches (gconstpointer a, gconstpointer b)
{
  const Branch *left = a, *right = b;
  int order = left->parent == right->parent ? strcmp (left->name, right->name)
                                            : (left->parent > right->parent ? 1 : -1);

  return order != 0 ? order : ASSAY_COMPARE (left->stack, right->stack);
}

/* Each event's place in a walk of the tree that takes children in the order of their names. */
static guint32 *
order_events (const AssayProfile *profile)
{
  g_autoptr (GArray) branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  g_autofree guint32 *n_below = g_new0 (guint32, profile->stacks->len);
  g_autofree guint32 *place = g_new0 (guint32, profile->stacks->len);
  guint32 *order = g_new0 (guint32, profile->events->len);

  for (guint32 i = profile->stacks->len - 1; i > 0; i--)
    {
      guint32 parent = assay_profile_stack (profile, i)->parent;

      n_below[parent] += n_below[i] + 1;
      g_array_append_vals (
          branches,
          &(Branch){ parent, i, .name = assay_profile_frame (profile, i)->function->name }, 1);
    }
  for (guint i = 0; i < profile->events->len; i++)
    if (!assay_event_is_path (assay_profile_event (profile, i)))
      g_array_append_vals (branches,
                           &(Branch){ 0, 0, i, assay_profile_get_event_name (profile, i) }, 1);
  g_array_sort (branches, compare_branches);

  for (guint32 i = 0, next = 1; i < branches->len; i++)
    {
      const Branch *branch = &g_array_index (branches, Branch, i);

      if (i > 0 && branch->parent != branch[-1].parent)
        next = place[branch->parent] + 1;
      *(branch->stack != 0 ? &place[branch->stack] : &order[branch->event]) = next;
      next += 1 + (branch->stack != 0 ? n_below[branch->stack] : 0);
    }
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_event_is_path (assay_profile_event (profile, i)))
      order[i] = place[assay_profile_event (profile, i)->stack];
  return order;
}

int
assay_profile_compare_events (const AssayProfile *profile, guint a, guint b)
{
  const AssayEvent *left = assay_profile_event (profile, a),
                   *right = assay_profile_event (profile, b);
  const guint32 *order;

  if (!assay_event_is_path (left) && !assay_event_is_path (right))
    return strcmp (left->function->name, right->function->name);
  order = GET_ONCE (profile->names->order, order_events (profile));
  return ASSAY_COMPARE (order[a], order[b]);
}
