#include "assay-signature.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-short-name.h"
#include "assay-statistics.h"

/* Of a run's own time, how much has to lie in routines that the other run has too. */
#define MIN_SHARED 0.5

struct _AssaySignature
{
  char *main_event;
  /* From a name without its position to its exclusive time. */
  GHashTable *timers, *samples;
};

static void
add_cells (const AssayProfile *profile, AssayRange cells, double *times)
{
  const double *exclusive = assay_profile_get_usual_metric (profile)->exclusive;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    times[profile->cell_event[cell]] += fmax (exclusive[cell], 0);
}

static void
add_routine (GHashTable *routines, const char *name, double time)
{
  char *key = assay_name_strip_position (name);
  const double *earlier = g_hash_table_lookup (routines, key);

  time += earlier != NULL ? *earlier : 0;
  g_hash_table_insert (routines, key, g_memdup2 (&time, sizeof time));
}

AssaySignature *
assay_signature_new (const AssayProfile *profile)
{
  AssaySignature *signature = g_atomic_rc_box_new0 (AssaySignature);
  int main_event = assay_profile_find_main_event (profile);
  g_autofree double *times = g_new0 (double, profile->events->len);

  signature->main_event = assay_name_strip_position (
      main_event >= 0 ? assay_profile_get_event_name (profile, main_event) : "");
  signature->timers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  signature->samples = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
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
        add_routine (signature->timers, event->function->name, times[i]);
      else if (event->function->kind == ASSAY_EVENT_SAMPLE)
        add_routine (signature->samples, event->function->name, times[i]);
    }
  return signature;
}

static void
clear_signature (AssaySignature *signature)
{
  g_free (signature->main_event);
  g_hash_table_unref (signature->timers);
  g_hash_table_unref (signature->samples);
}

ASSAY_DEFINE_SHARED (AssaySignature, assay_signature, clear_signature)

static gboolean
lies_mostly_in (GHashTable *routines, GHashTable *others)
{
  double whole = 0, shared = 0;
  GHashTableIter entries;
  gpointer name, time;

  g_hash_table_iter_init (&entries, routines);
  while (g_hash_table_iter_next (&entries, &name, &time))
    {
      whole += *(double *) time;
      shared += g_hash_table_contains (others, name) ? *(double *) time : 0;
    }
  return whole > 0 && shared >= MIN_SHARED * whole;
}

/* It is enough that one lies mostly in the other: a larger run may spend most of its time in waits
 * that a serial one lacks. */
static gboolean
overlap (GHashTable *a, GHashTable *b)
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
  gboolean have_no_timers =
      g_hash_table_size (a->timers) == 0 && g_hash_table_size (b->timers) == 0;
  gboolean are_sampled = g_hash_table_size (a->samples) > 0 && g_hash_table_size (b->samples) > 0;

  return assay_signatures_share_main_event (a, b)
         && (overlap (a->timers, b->timers)
             || (are_sampled ? overlap (a->samples, b->samples) : have_no_timers));
}
