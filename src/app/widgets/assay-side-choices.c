#include "assay-side-choices.h"

#include <glib/gi18n-lib.h>

#include "assay-thread-list.h"
#include "assay-widgets.h"

#define LISTS_KEY "assay-thread-lists"
/* Any other thread gets there from its own menu. */
#define MAX_OFFERED_THREADS 4096
#define MAX_OFFERED_CLUSTERS 100

void
assay_drop_down_offer_threads (GtkDropDown *drop_down, AssayView *side, const char *list,
                               const AssayClusters *clusters)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *lists = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *threads = assay_view_name_each_thread (side, MAX_OFFERED_THREADS);
  guint n_clusters = clusters != NULL && assay_clusters_are_several (clusters)
                         ? MIN (clusters->n_clusters, MAX_OFFERED_CLUSTERS)
                         : 0;
  guint selected = 0;

  g_ptr_array_add (names, g_strdup (_ ("the others")));
  g_ptr_array_add (lists, g_strdup (""));
  for (guint i = 0; i < n_clusters; i++)
    {
      g_ptr_array_add (names, g_strdup_printf (_ ("cluster %d"), i));
      g_ptr_array_add (lists, assay_list_numbers (assay_clusters_get (clusters, i)->threads));
    }
  for (guint i = 0; i < threads->len; i++)
    g_ptr_array_add (lists, g_strdup_printf ("%u", i));
  g_ptr_array_extend_and_steal (names, threads);
  if (!g_ptr_array_find_with_equal_func (lists, list, g_str_equal, &selected))
    {
      selected = 0;
      g_ptr_array_insert (names, 0, g_strdup (assay_view_get_name (side)));
      g_ptr_array_insert (lists, 0, g_strdup (list));
    }
  g_object_set_data_full (G_OBJECT (drop_down), LISTS_KEY, lists,
                          (GDestroyNotify) g_ptr_array_unref);
  assay_drop_down_set_strings (drop_down, names, selected);
}

const char *
assay_drop_down_get_threads (GtkDropDown *drop_down)
{
  const GPtrArray *lists = g_object_get_data (G_OBJECT (drop_down), LISTS_KEY);

  return lists->pdata[gtk_drop_down_get_selected (drop_down)];
}
