#include "assay-timeline-colours.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-groups.h"
#include "assay-team.h"
#include "assay-text.h"

/* Light enough for text. */
#define FILL_ALPHA 0.68
/* Sets the second blue and the second orange apart. */
#define PALE_ALPHA 0.35
/* Of what does not match the search. */
#define FADING 0.3

typedef struct
{
  const char *name;
  double time;
  /* By the ink of their activity. */
  double parts[ASSAY_N_INKS];
  guint class;
} Candidate;

static gboolean
is_regrouped (AssayView *view, guint event)
{
  return assay_view_get_event_groups (view, event)
         != assay_profile_event (assay_trial_get_profile (assay_view_get_trial (view)), event)
                ->groups;
}

/* A group as recorded mixes work with waiting, as OpenMP's does, and so keeps only its work. */
static const char *
name_candidate (AssayView *view, guint event, gboolean by_event)
{
  const AssayProfile *profile = assay_trial_get_profile (assay_view_get_trial (view));
  const AssayFunction *function = assay_profile_event (profile, event)->function;

  if (by_event)
    return assay_profile_get_event_label (profile, event);
  if ((function->activity != ASSAY_ACTIVITY_WORK || function->is_on_device)
      && !is_regrouped (view, event))
    return assay_ink_describe_events (assay_ink_for_function (function));
  return assay_view_name_group (view, event);
}

/* A caller without samples of its own is still drawn in the call stacks. */
static gboolean
is_drawn (AssayView *view, const AssayEvent *event, double time)
{
  return assay_view_has_part (view, event)
         && (time != 0 || assay_view_is_drawn_from_samples (view));
}

/* Over the whole trace and all threads, so that no colour changes with the selection. */
static void
measure_side (GHashTable *by_name, GPtrArray *candidates, AssayView *view, gboolean by_event)
{
  const AssayProfile *profile = assay_trial_get_profile (assay_view_get_trial (view));
  g_autofree double *times = g_new0 (double, profile->events->len);
  /* A call counts even if it took no time. */
  double least = assay_view_is_drawn_from_samples (view) ? 0 : G_MINDOUBLE;

  for (guint i = 0; i < profile->threads->len && !assay_is_cancelled (); i++)
    {
      AssayRange cells = assay_profile_thread (profile, i)->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        times[profile->cell_event[cell]] +=
            assay_profile_metric (profile, 0)->exclusive[cell] + least;
    }
  for (guint event = 0; event < profile->events->len; event++)
    {
      const char *name;
      Candidate *candidate;

      if (!is_drawn (view, assay_profile_event (profile, event), times[event]))
        continue;
      name = name_candidate (view, event, by_event);
      candidate = g_hash_table_lookup (by_name, name);
      if (candidate == NULL)
        {
          g_ptr_array_add (candidates,
                           candidate = g_memdup2 (&(Candidate){ name }, sizeof (Candidate)));
          g_hash_table_insert (by_name, (gpointer) name, candidate);
        }
      candidate->time += times[event];
      candidate->parts[assay_ink_for_function (assay_profile_event (profile, event)->function)] +=
          times[event];
    }
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *left = *(Candidate *const *) a, *right = *(Candidate *const *) b;

  return left->time != right->time ? assay_compare_amounts (left->time, right->time)
                                   : strcmp (left->name, right->name);
}

static AssayInk
find_chief_ink (const Candidate *candidate)
{
  AssayInk chief = ASSAY_INK_BLUE;

  for (AssayInk ink = 0; ink < ASSAY_N_INKS; ink++)
    if (candidate->parts[ink] > candidate->parts[chief])
      chief = ink;
  return chief;
}

typedef struct
{
  AssayInk activity, ink;
  double alpha;
} Shade;

#define N_SHADES 11

/* Each activity has a few shades for its largest candidates. Work has the most, and the rest of it
 * is grey. */
static const Shade shades_of_calls[N_SHADES] = {
  { ASSAY_INK_BLUE, ASSAY_INK_BLUE, FILL_ALPHA },
  { ASSAY_INK_BLUE, ASSAY_INK_SKY, PALE_ALPHA },
  { ASSAY_INK_BLUE, ASSAY_INK_BLUE, 0.45 },
  { ASSAY_INK_GREEN, ASSAY_INK_GREEN, FILL_ALPHA },
  { ASSAY_INK_GREEN, ASSAY_INK_GREEN, PALE_ALPHA },
  { ASSAY_INK_ORANGE, ASSAY_INK_ORANGE, FILL_ALPHA },
  { ASSAY_INK_ORANGE, ASSAY_INK_YELLOW, FILL_ALPHA },
  { ASSAY_INK_VERMILION, ASSAY_INK_VERMILION, FILL_ALPHA },
  { ASSAY_INK_VERMILION, ASSAY_INK_VERMILION, PALE_ALPHA },
  { ASSAY_INK_PURPLE, ASSAY_INK_PURPLE, FILL_ALPHA },
  { ASSAY_INK_AXIS, ASSAY_INK_AXIS, PALE_ALPHA },
};

/* Samples are of no GPU, so work has the greens too. Yellow and pale grey are the states'. */
static const Shade shades_of_samples[N_SHADES] = {
  { ASSAY_INK_BLUE, ASSAY_INK_BLUE, FILL_ALPHA },
  { ASSAY_INK_BLUE, ASSAY_INK_GREEN, FILL_ALPHA },
  { ASSAY_INK_BLUE, ASSAY_INK_BLUE, PALE_ALPHA },
  { ASSAY_INK_BLUE, ASSAY_INK_GREEN, PALE_ALPHA },
  { ASSAY_INK_ORANGE, ASSAY_INK_ORANGE, FILL_ALPHA },
  { ASSAY_INK_VERMILION, ASSAY_INK_VERMILION, FILL_ALPHA },
  { ASSAY_INK_VERMILION, ASSAY_INK_VERMILION, PALE_ALPHA },
  { ASSAY_INK_PURPLE, ASSAY_INK_PURPLE, FILL_ALPHA },
};

/* The states in which a thread does not run have the last two classes. */
static guint
get_class_of_state (AssayThreadState state)
{
  return ASSAY_N_CLASSES - (state == ASSAY_STATE_READY ? 2 : 1);
}

static void
classify_states (AssayColouring *colouring, guint side, const AssayTimeline *timeline)
{
  const AssayCallClass classes[] = {
    [ASSAY_STATE_READY] = { _ ("Waiting for a processor"), ASSAY_INK_YELLOW, 0.85, TRUE },
    [ASSAY_STATE_BLOCKED] = { _ ("Blocked"), ASSAY_INK_AXIS, 0.25, TRUE },
  };

  for (AssayThreadState state = ASSAY_STATE_READY; state <= ASSAY_STATE_BLOCKED; state++)
    if (timeline->state_stacks[state] != 0)
      {
        AssayCallClass *class = &colouring->classes[get_class_of_state (state)];

        g_free (class->name);
        *class = classes[state];
        class->name = g_strdup (class->name);
        colouring->of_stack[side][timeline->state_stacks[state]] = get_class_of_state (state);
        colouring->of_frame[side][timeline->state_stacks[state]] = get_class_of_state (state);
      }
}

static void
hand_out_colours (AssayColouring *colouring, GPtrArray *candidates, gboolean is_sampled)
{
  const Shade *shades = is_sampled ? shades_of_samples : shades_of_calls;
  guint end = is_sampled ? get_class_of_state (ASSAY_STATE_READY) : ASSAY_N_CLASSES;
  gboolean is_taken[N_SHADES] = { FALSE };
  guint next = ASSAY_FIRST_NAMED_CLASS;

  g_ptr_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = candidates->pdata[i];
      AssayInk activity = find_chief_ink (candidate);
      gboolean is_mpi = activity == ASSAY_INK_ORANGE;
      guint shade = 0;

      while (shade < N_SHADES && (shades[shade].activity != activity || is_taken[shade]))
        shade++;
      if (shade < N_SHADES && next < end && candidate->time != 0)
        {
          is_taken[shade] = TRUE;
          candidate->class = next++;
          colouring->classes[candidate->class] =
              (AssayCallClass){ g_strdup (candidate->name), shades[shade].ink,
                                shades[shade].alpha };
          continue;
        }
      candidate->class = is_mpi ? ASSAY_CLASS_OTHER_MPI : ASSAY_CLASS_OTHER;
      if (colouring->classes[candidate->class].name == NULL)
        colouring->classes[candidate->class] =
            is_mpi ? (AssayCallClass){ g_strdup (_ ("Other MPI")), ASSAY_INK_ORANGE, PALE_ALPHA }
                   : (AssayCallClass){ g_strdup (_ ("Other")), ASSAY_INK_AXIS, FILL_ALPHA };
    }
}

static gboolean
is_state (AssayView *view, guint32 stack)
{
  const guint32 *states = assay_trial_get_timeline (assay_view_get_trial (view))->state_stacks;

  return stack == states[ASSAY_STATE_READY] || stack == states[ASSAY_STATE_BLOCKED];
}

/* Returns whether any stack matches. */
static gboolean
classify_stacks (AssayColouring *colouring, guint side, AssayView *view, GHashTable *by_name,
                 gboolean by_event, const char *needle)
{
  const AssayProfile *profile = assay_trial_get_profile (assay_view_get_trial (view));
  const GArray *stacks = profile->stacks;
  g_autofree guint8 *of_event = g_new0 (guint8, profile->events->len);
  guint8 *of_stack = colouring->of_stack[side] = g_new0 (guint8, stacks->len);
  guint8 *of_frame = colouring->of_frame[side] = g_new0 (guint8, stacks->len);
  gboolean has_match = FALSE;

  for (guint i = 1; i < stacks->len; i++)
    {
      const AssayStack *stack = &g_array_index (stacks, AssayStack, i);
      const AssayFunction *function = assay_profile_frame (profile, i)->function;

      if (function->event == ASSAY_NO_INDEX)
        continue;
      if (of_event[function->event] == ASSAY_CLASS_IDLE)
        {
          const Candidate *candidate =
              g_hash_table_lookup (by_name, name_candidate (view, function->event, by_event));

          of_event[function->event] = candidate != NULL ? candidate->class : ASSAY_CLASS_OTHER;
          if (needle != NULL && !is_state (view, i)
              && (assay_text_contains (function->name, needle)
                  || assay_text_contains (assay_profile_get_event_label (profile, function->event),
                                          needle)))
            of_event[function->event] = ASSAY_CLASS_MATCH;
        }
      of_frame[i] = of_event[function->event];
      of_stack[i] = of_stack[stack->parent] == ASSAY_CLASS_MATCH ? ASSAY_CLASS_MATCH : of_frame[i];
      has_match |= of_frame[i] == ASSAY_CLASS_MATCH;
    }
  classify_states (colouring, side, assay_trial_get_timeline (assay_view_get_trial (view)));
  return has_match;
}

static void
order_classes (AssayColouring *colouring)
{
  guint count = 0;

  for (int is_state = FALSE; is_state <= TRUE; is_state++)
    for (guint i = ASSAY_FIRST_NAMED_CLASS; i < ASSAY_N_CLASSES + ASSAY_FIRST_NAMED_CLASS; i++)
      if (colouring->classes[i % ASSAY_N_CLASSES].is_state == is_state)
        colouring->order[count++] = i % ASSAY_N_CLASSES;
}

AssayColouring *
assay_colouring_new (AssayView *const views[2], gboolean by_event, const char *search)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *needle = search != NULL && *search != '\0' ? assay_text_fold (search) : NULL;
  AssayColouring *colouring = g_new0 (AssayColouring, 1);
  gboolean has_match = FALSE;

  for (guint side = 0; side < 2 && views[side] != NULL; side++)
    measure_side (by_name, candidates, views[side], by_event);
  hand_out_colours (colouring, candidates,
                    assay_view_is_drawn_from_samples (views[0])
                        || (views[1] != NULL && assay_view_is_drawn_from_samples (views[1])));
  for (guint side = 0; side < 2 && views[side] != NULL; side++)
    has_match |= classify_stacks (colouring, side, views[side], by_name, by_event, needle);
  order_classes (colouring);
  colouring->waiting = (AssayCallClass){ NULL, ASSAY_INK_VERMILION, needle != NULL ? FADING : 1 };
  if (needle == NULL)
    return colouring;
  for (guint i = 0; i < ASSAY_N_CLASSES; i++)
    colouring->classes[i].alpha *= FADING;
  colouring->classes[ASSAY_CLASS_MATCH] =
      (AssayCallClass){ g_strdup_printf (has_match ? _ ("“%s”") : _ ("“%s”: no match"), search),
                        ASSAY_INK_VERMILION, 0.9 };
  return colouring;
}

void
assay_colouring_free (AssayColouring *colouring)
{
  for (guint i = 0; i < ASSAY_N_CLASSES; i++)
    g_free (colouring->classes[i].name);
  for (guint side = 0; side < 2; side++)
    {
      g_free (colouring->of_stack[side]);
      g_free (colouring->of_frame[side]);
    }
  g_free (colouring);
}
