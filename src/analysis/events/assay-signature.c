#include "assay-signature.h"

#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-short-name.h"
#include "assay-statistics.h"

/* Of a run's own time, how much has to lie in routines that the other run has too. */
#define MIN_SHARED 0.5

typedef struct
{
  /* Without its position. */
  char *name;
  double time;
} Routine;

typedef struct
{
  /* The longest first. Several can have one name. */
  GArray *list;
  GHashTable *names;
  double whole;
} Routines;

struct _AssaySignature
{
  char *main_event;
  Routines timers, samples;
};

static Routines
routines_new (void)
{
  return (Routines){ g_array_new (FALSE, FALSE, sizeof (Routine)),
                     g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
routines_clear (Routines *routines)
{
  for (guint i = 0; i < routines->list->len; i++)
    g_free (g_array_index (routines->list, Routine, i).name);
  g_array_unref (routines->list);
  g_hash_table_unref (routines->names);
}

static int
compare_routines (gconstpointer a, gconstpointer b)
{
  return assay_compare_amounts (((const Routine *) a)->time, ((const Routine *) b)->time);
}

static void
add_cells (const AssayProfile *profile, AssayRange cells, double *times)
{
  const double *exclusive = assay_profile_get_usual_metric (profile)->exclusive;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    times[profile->cell_event[cell]] += fmax (exclusive[cell], 0);
}

static void
add_routine (Routines *routines, const char *name, double time)
{
  Routine routine = { assay_name_strip_position (name), time };

  g_array_append_val (routines->list, routine);
  g_hash_table_add (routines->names, routine.name);
  routines->whole += time;
}

AssaySignature *
assay_signature_new (const AssayProfile *profile)
{
  AssaySignature *signature = g_atomic_rc_box_new0 (AssaySignature);
  int main_event = assay_profile_find_main_event (profile);
  g_autofree double *times = g_new0 (double, profile->events->len);

  signature->main_event = assay_name_strip_position (
      main_event >= 0 ? assay_profile_get_event_name (profile, main_event) : "");
  signature->timers = routines_new ();
  signature->samples = routines_new ();
  for (guint i = 0; i < profile->threads->len && !assay_is_cancelled (); i++)
    add_cells (profile, assay_profile_thread (profile, i)->cells, times);
  add_cells (profile, profile->stored[ASSAY_STORED_TOTAL].cells, times);
  for (guint i = 0; i < profile->events->len && !assay_is_cancelled (); i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      /* Unrelated programs have MPI and the tool's outermost timer in common. */
      if (assay_event_is_path (event) || (int) i == main_event || assay_event_is_mpi (event)
          || times[i] == 0)
        continue;
      if (event->function->kind == ASSAY_EVENT_TIMER)
        add_routine (&signature->timers, event->function->name, times[i]);
      else if (event->function->kind == ASSAY_EVENT_SAMPLE)
        add_routine (&signature->samples, event->function->name, times[i]);
    }
  g_array_sort (signature->timers.list, compare_routines);
  g_array_sort (signature->samples.list, compare_routines);
  return signature;
}

static void
clear_signature (AssaySignature *signature)
{
  g_free (signature->main_event);
  routines_clear (&signature->timers);
  routines_clear (&signature->samples);
}

ASSAY_DEFINE_SHARED (AssaySignature, assay_signature, clear_signature)

/* The first few routines mostly decide it, which matters since the window asks for every run. */
static gboolean
lies_mostly_in (const Routines *routines, const Routines *others)
{
  double shared = 0, own = 0;

  for (guint i = 0; i < routines->list->len && own <= (1 - MIN_SHARED) * routines->whole; i++)
    {
      const Routine *routine = &g_array_index (routines->list, Routine, i);

      if (!g_hash_table_contains (others->names, routine->name))
        own += routine->time;
      else if ((shared += routine->time) >= MIN_SHARED * routines->whole)
        return TRUE;
    }
  return FALSE;
}

/* It is enough that one lies mostly in the other: a larger run may spend most of its time in waits
 * that a serial one lacks. */
static gboolean
overlap (const Routines *a, const Routines *b)
{
  return lies_mostly_in (a, b) || lies_mostly_in (b, a);
}

gboolean
assay_signatures_share_main_event (const AssaySignature *a, const AssaySignature *b)
{
  return g_str_equal (a->main_event, b->main_event);
}

gboolean
assay_signatures_match (const AssaySignature *a, const AssaySignature *b)
{
  gboolean have_no_timers = a->timers.list->len == 0 && b->timers.list->len == 0;
  gboolean are_sampled = a->samples.list->len > 0 && b->samples.list->len > 0;

  return assay_signatures_share_main_event (a, b)
         && (overlap (&a->timers, &b->timers)
             || (are_sampled ? overlap (&a->samples, &b->samples) : have_no_timers));
}
