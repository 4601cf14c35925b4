#include "assay-library-opening.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-error.h"
#include "assay-job.h"
#include "assay-run-sets.h"
#include "assay-runs.h"
#include "assay-study.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

typedef struct
{
  GStrv names;
  AssayOpenPurpose purpose;
  /* For each name, the locations of the trials that no earlier name had. */
  GVariant *groups;
  /* All of those (AssayLibraryEntry), and the lists that own them. */
  GPtrArray *entries, *lists;
} Opening;

static gboolean
run_expansion (gpointer state, GCancellable *cancellable, GError **error)
{
  Opening *opening = state;
  g_auto (GVariantBuilder) groups = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aaay"));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (char **name = opening->names; *name != NULL; name++)
    {
      GPtrArray *entries = assay_library_list (*name, NULL, FALSE, cancellable, error);

      if (entries == NULL)
        return FALSE;
      g_ptr_array_add (opening->lists, entries);
      g_variant_builder_open (&groups, G_VARIANT_TYPE_BYTESTRING_ARRAY);
      for (guint i = 0; i < entries->len; i++)
        {
          const char *location = ((const AssayLibraryEntry *) entries->pdata[i])->location;

          if (!g_hash_table_add (seen, g_strdup (location)))
            continue;
          g_variant_builder_add (&groups, "^ay", location);
          g_ptr_array_add (opening->entries, entries->pdata[i]);
        }
      g_variant_builder_close (&groups);
      if (g_hash_table_size (seen) > ASSAY_MOST_AT_ONCE && opening->purpose != ASSAY_OPEN_TO_STUDY)
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("At most %d trials open in one step. Select those that you need"),
                           ASSAY_MOST_AT_ONCE);
    }
  opening->groups = g_variant_ref_sink (g_variant_builder_end (&groups));
  return TRUE;
}

typedef AssayDocument *(*FindFunc) (AssaySession *session, const char *location);

static void
gather_group (AssaySession *session, GVariant *groups, gsize nth, FindFunc find,
              GPtrArray *documents)
{
  g_autofree const char **locations = NULL;

  g_variant_get_child (groups, nth, "^a&ay", &locations);
  for (guint i = 0; locations[i] != NULL; i++)
    {
      AssayDocument *document = find (session, locations[i]);

      if (document != NULL)
        g_ptr_array_add (documents, document);
    }
}

static GPtrArray *
gather (AssaySession *session, GVariant *groups, FindFunc find)
{
  GPtrArray *documents = g_ptr_array_new ();

  for (gsize i = 0; i < g_variant_n_children (groups); i++)
    gather_group (session, groups, i, find, documents);
  return documents;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  gint64 left = assay_document_get_library_id (*(AssayDocument *const *) a);
  gint64 right = assay_document_get_library_id (*(AssayDocument *const *) b);

  return (left > right) - (left < right);
}

static void
choose_first_and_last (GPtrArray *documents, AssaySides *sides)
{
  g_ptr_array_sort (documents, compare_ages);
  for (guint first = 0; first < documents->len; first++)
    for (guint last = documents->len - 1; last > first; last--)
      if (assay_trials_can_meet (assay_document_get_trial (documents->pdata[first]),
                                 assay_document_get_trial (documents->pdata[last])))
        {
          g_ptr_array_add (sides->runs[0], documents->pdata[first]);
          g_ptr_array_add (sides->runs[1], documents->pdata[last]);
          return;
        }
}

static void
show_comparison (gpointer browser, GVariant *groups)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  g_autoptr (GPtrArray) documents = gather (session, groups, assay_session_find);
  g_auto (AssaySides) sides = assay_sides_new ();

  if (g_variant_n_children (groups) != G_N_ELEMENTS (sides.runs))
    choose_first_and_last (documents, &sides);
  else
    for (guint side = 0; side < G_N_ELEMENTS (sides.runs); side++)
      gather_group (session, groups, side, assay_session_find, sides.runs[side]);
  if (!assay_sides_are_filled (&sides))
    {
      assay_notify (browser, _ ("A comparison takes two trials of one kind"));
      return;
    }
  assay_session_choose_sides (session, &sides);
  gtk_widget_activate_action (browser, "win.page", "s", "compare");
}

static void
show_scaling (gpointer browser, GVariant *groups)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  g_autoptr (GPtrArray) documents = gather (session, groups, assay_session_find);

  if (documents->len == 0)
    return;
  assay_session_select_several (session, documents);
  gtk_widget_activate_action (browser, "win.scaling", NULL);
}

static void
show_trend (gpointer browser, GVariant *location)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  AssayDocument *document = assay_session_find (session, g_variant_get_string (location, NULL));

  if (document == NULL)
    return;
  assay_session_select (session, document);
  gtk_widget_activate_action (browser, "win.page", "s", "trend");
}

/* The pages are about an open trial, so the one that was added last stands for the others. */
static void
open_for_trend (gpointer browser, const GPtrArray *entries)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  const AssayLibraryEntry *latest = entries->pdata[0];

  for (guint i = 1; i < entries->len; i++)
    if (((const AssayLibraryEntry *) entries->pdata[i])->id > latest->id)
      latest = entries->pdata[i];
  assay_session_select (session, assay_session_open (session, latest->location));
  assay_session_when_loaded (session, browser, show_trend, g_variant_new_string (latest->location));
}

/* Returns whether that is all there is to do. */
static gboolean
begin_study (gpointer browser, const Opening *opening)
{
  g_auto (GStrv) parts = g_strv_length (opening->names) == 1
                             ? assay_library_name_split (opening->names[0], NULL)
                             : NULL;
  gboolean is_experiment = parts != NULL && g_strv_length (parts) == ASSAY_DEPTH_EXPERIMENT;

  if (opening->entries->len < ASSAY_FEWEST_TO_STUDY)
    {
      assay_notify (browser, _ ("A study takes three or more runs"));
      return TRUE;
    }
  assay_session_choose_study (assay_library_browser_get_session (browser),
                              is_experiment ? NULL : opening->entries);
  if (assay_entries_can_scale (opening->entries))
    return FALSE;
  open_for_trend (browser, opening->entries);
  return TRUE;
}

void
assay_open_to_compare (AssayLibraryBrowser *browser, GVariant *sides)
{
  AssaySession *session = assay_library_browser_get_session (browser);
  g_autoptr (GVariant) groups = g_variant_ref_sink (sides);

  g_ptr_array_unref (gather (session, groups, assay_session_open));
  assay_session_when_loaded (session, browser, show_comparison, groups);
}

static void
finish_expansion (gpointer browser, gpointer state, const GError *error)
{
  const Opening *opening = state;
  AssaySession *session = assay_library_browser_get_session (browser);
  g_autoptr (GPtrArray) documents = NULL;

  if (error != NULL)
    {
      assay_show_error (assay_widget_get_window (browser), _ ("Could Not Open"), error->message);
      return;
    }
  if (opening->purpose == ASSAY_OPEN_TO_STUDY && begin_study (browser, opening))
    return;
  documents = gather (session, opening->groups, assay_session_open);
  if (documents->len > 0)
    assay_session_select (session, documents->pdata[0]);
  if (opening->purpose != ASSAY_OPEN_TO_LOOK)
    assay_session_when_loaded (session, browser,
                               opening->purpose == ASSAY_OPEN_TO_COMPARE ? show_comparison
                                                                         : show_scaling,
                               opening->groups);
}

static void
clear_opening (gpointer state)
{
  g_strfreev (((Opening *) state)->names);
  g_ptr_array_unref (((Opening *) state)->entries);
  g_ptr_array_unref (((Opening *) state)->lists);
  g_clear_pointer (&((Opening *) state)->groups, g_variant_unref);
}

void
assay_open_stored (AssayLibraryBrowser *browser, const char *const *names, AssayOpenPurpose purpose)
{
  static const AssayJobKind kind = { run_expansion, finish_expansion, clear_opening,
                                     sizeof (Opening) };

  assay_job_queue (
      &kind, browser,
      &(Opening){ g_strdupv ((GStrv) names), purpose, .entries = g_ptr_array_new (),
                  .lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) });
}
