#include "assay-recall.h"

#include "assay-cancelling.h"

/* With fewer threads, what is made for each event is not small beside the run. */
#define MIN_THREADS 16
#define ALWAYS_SMALL 4096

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
  static GMutex mutex;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GHashTable *slots = g_object_get_data (G_OBJECT (trial), ASSAY_RECALL_KEY);
  Slot *slot;

  if (slots == NULL)
    {
      slots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_slot);
      g_object_set_data_full (G_OBJECT (trial), ASSAY_RECALL_KEY, slots,
                              (GDestroyNotify) g_hash_table_unref);
    }
  slot = g_hash_table_lookup (slots, key);
  if (slot == NULL)
    {
      slot = g_new0 (Slot, 1);
      g_mutex_init (&slot->mutex);
      g_hash_table_insert (slots, g_strdup (key), slot);
    }
  return slot;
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
  if (assay_view_has_thread_selection (view) || assay_view_get_selected_time (view, &from, &to)
      || (metric != NULL && !metric->is_stored))
    return make (view, data, error);

  /* By the column, since a formula's name can come to stand for another. */
  key = g_strdup_printf ("%s: %d", name, metric != NULL ? (int) metric->program->inputs[0] : -1);
  slot = find_slot (assay_view_get_trial (view), key);
  locker = g_mutex_locker_new (&slot->mutex);
  if (slot->bytes != NULL)
    return g_bytes_ref (slot->bytes);
  made = make (view, data, error);
  if (made != NULL && !assay_is_cancelled ()
      && (assay_view_get_n_threads (view) >= MIN_THREADS
          || g_bytes_get_size (made) <= ALWAYS_SMALL))
    slot->bytes = g_bytes_ref (made);
  return made;
}
