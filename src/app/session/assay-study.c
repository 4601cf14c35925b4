#include "assay-study.h"

#include <glib/gi18n-lib.h>

#include "assay-run-sets.h"
#include "assay-text.h"

/* A set of the trials' ids, which outlast renaming. */
#define CHOSEN_KEY "assay-study"

void
assay_session_choose_study (AssaySession *session, const GPtrArray *entries)
{
  GHashTable *ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    g_hash_table_add (
        ids, g_memdup2 (&((const AssayLibraryEntry *) entries->pdata[i])->id, sizeof (gint64)));
  g_object_set_data_full (G_OBJECT (session), CHOSEN_KEY, ids, (GDestroyNotify) g_hash_table_unref);
}

static void
list_stored (AssaySession *session, AssayDocument *current, AssayStudy *study)
{
  AssayLibraryIndex *library = assay_session_get_library (session);
  const GPtrArray *entries = assay_library_index_get_entries (library);
  const AssayLibraryEntry *own =
      assay_library_index_find_id (library, assay_document_get_library_id (current));
  GHashTable *chosen = g_object_get_data (G_OBJECT (session), CHOSEN_KEY);
  gboolean is_chosen = own != NULL && chosen != NULL && g_hash_table_contains (chosen, &own->id);

  for (guint i = 0; own != NULL && i < entries->len; i++)
    {
      const AssayLibraryEntry *entry = entries->pdata[i];

      if (is_chosen ? g_hash_table_contains (chosen, &entry->id)
                    : g_str_equal (entry->parts[0], own->parts[0])
                          && g_str_equal (entry->parts[1], own->parts[1]))
        g_ptr_array_add (study->stored, (gpointer) entry);
    }
  if (study->stored->len < ASSAY_FEWEST_TO_STUDY)
    g_ptr_array_set_size (study->stored, 0);
  else if (!is_chosen && own != NULL)
    study->experiment = g_strjoin ("/", own->parts[0], own->parts[1], NULL);
}

AssayStudy
assay_session_get_study (AssaySession *session)
{
  AssayStudy study = { g_ptr_array_new (), assay_session_list_selected (session) };
  AssayDocument *current = assay_session_get_current (session);
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  gboolean has_current = g_ptr_array_find (loaded, current, NULL);

  if (has_current && study.open->len >= ASSAY_FEWEST_TO_STUDY)
    return study;
  g_ptr_array_set_size (study.open, 0);
  if (has_current)
    list_stored (session, current, &study);
  for (guint i = 0; has_current && study.stored->len == 0 && i < loaded->len; i++)
    if (assay_documents_share_program (loaded->pdata[i], current))
      g_ptr_array_add (study.open, loaded->pdata[i]);
  if (study.open->len < ASSAY_FEWEST_TO_STUDY)
    g_ptr_array_set_size (study.open, 0);
  return study;
}

void
assay_study_clear (AssayStudy *study)
{
  g_clear_pointer (&study->stored, g_ptr_array_unref);
  g_clear_pointer (&study->open, g_ptr_array_unref);
  g_clear_pointer (&study->experiment, g_free);
}

char *
assay_study_describe (const AssayStudy *study)
{
  guint n = study->stored->len + study->open->len;

  if (study->experiment != NULL)
    return assay_text_format (assay_ngettext ("%s · %'u run", "%s · %'u runs", n),
                              study->experiment, n);
  return assay_text_format (study->open->len > 0
                                ? assay_ngettext ("%'u open run", "%'u open runs", n)
                                : assay_ngettext ("%'u stored run", "%'u stored runs", n),
                            n);
}

gboolean
assay_entries_can_scale (const GPtrArray *entries)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < entries->len; i++)
    if (((const AssayLibraryEntry *) entries->pdata[i])->n_threads > 0)
      g_array_append_vals (sizes, &((const AssayLibraryEntry *) entries->pdata[i])->n_threads, 1);
  return entries->len <= ASSAY_MOST_AT_ONCE && assay_sizes_make_series (sizes);
}
