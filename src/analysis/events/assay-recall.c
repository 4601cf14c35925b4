#include "assay-recall.h"

#include "assay-cancelling.h"

#define MIN_THREADS 16

typedef struct
{
  GMutex mutex;
  GBytes *bytes;
} Slot;

static void
free_slot (gpointer data)
{
  Slot *slot = data;

  g_mutex_clear (&slot->mutex);
  g_bytes_unref (slot->bytes);
  g_free (slot);
}

static Slot *
find_slot (AssayTrial *trial, const char *key)
{
  Slot *slot = g_new0 (Slot, 1);

  g_mutex_init (&slot->mutex);
  if (!g_object_replace_data (G_OBJECT (trial), key, NULL, slot, free_slot, NULL))
    free_slot (slot);
  return g_object_get_data (G_OBJECT (trial), key);
}

GBytes *
assay_view_recall (AssayView *view, const char *name, const AssayMetric *metric, AssayMakeFunc make,
                   gpointer data, GError **error)
{
  g_autofree char *key = NULL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = NULL;
  GBytes *made;
  Slot *slot;
  double from, to;

  /* Of selections and formulas there is no end. */
  if (assay_view_get_n_threads (view) < MIN_THREADS || assay_view_has_thread_selection (view)
      || assay_view_get_selected_time (view, &from, &to) || (metric != NULL && !metric->is_stored))
    return make (view, data, error);

  key = g_strdup_printf ("assay-%s %s", name, metric != NULL ? metric->name : "");
  slot = find_slot (assay_view_get_trial (view), key);
  locker = g_mutex_locker_new (&slot->mutex);
  if (slot->bytes != NULL)
    return g_bytes_ref (slot->bytes);
  made = make (view, data, error);
  if (made != NULL && !assay_is_cancelled ())
    slot->bytes = g_bytes_ref (made);
  return made;
}
