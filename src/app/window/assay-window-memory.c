#include "assay-window-memory.h"

#include <glib/gi18n-lib.h>

#include "assay-installation.h"
#include "assay-speed.h"
#include "assay-text.h"
#include "assay-toasts.h"

#define TRIALS_KEY "open-trials"
#define PAGE_KEY "open-page"
/* While it reopens, the window keeps under this key the names of the trials that have failed. */
#define MISSING_KEY "assay-missing-trials"

static const char *const side_names[] = { "a", "b" };

static void
store (const char *key, GVariant *floating)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (floating);
  g_autoptr (GVariant) old = g_settings_get_value (assay_get_settings (), key);

  if (!g_variant_equal (value, old))
    g_settings_set_value (assay_get_settings (), key, value);
}

static GVariant *
describe_trials (AssaySession *session, gboolean is_comparing)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  g_autoptr (GPtrArray) selected = assay_session_list_selected (session);
  g_auto (AssaySides) sides = assay_session_get_sides (session);
  GVariantBuilder trials = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sdbs)"));

  for (guint i = 0; i < loaded->len; i++)
    {
      AssayDocument *document = loaded->pdata[i];
      int side = is_comparing ? assay_sides_find (&sides, document) : -1;
      g_autofree char *uri =
          assay_location_to_uri (assay_trial_get_path (assay_document_get_trial (document)));

      g_variant_builder_add (&trials, "(sdbs)", uri, assay_document_get_speed (document),
                             g_ptr_array_find (selected, document, NULL),
                             side >= 0 ? side_names[side] : "");
    }
  return g_variant_builder_end (&trials);
}

static void
remember (AssayWindow *self)
{
  g_autofree char *page = NULL;

  if (g_object_get_data (G_OBJECT (self), MISSING_KEY) != NULL)
    return;
  page = assay_window_get_page_and_tab (self);
  store (TRIALS_KEY,
         describe_trials (assay_window_get_session (self), g_str_has_prefix (page, "compare")));
  store (PAGE_KEY, g_variant_new_string (page));
}

static gboolean
on_close_request (AssayWindow *self)
{
  remember (self);
  return GDK_EVENT_PROPAGATE;
}

static void
note_missing (AssayWindow *self, AssayDocument *document)
{
  g_ptr_array_add (g_object_get_data (G_OBJECT (self), MISSING_KEY),
                   g_strdup (assay_document_get_name (document)));
}

void
assay_window_set_up_memory (AssayWindow *self)
{
  g_signal_connect (self, "page-changed", G_CALLBACK (remember), NULL);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_swapped (assay_window_get_session (self), "settings-changed",
                            G_CALLBACK (remember), self);
  g_signal_connect_swapped (assay_window_get_session (self), "missed", G_CALLBACK (note_missing),
                            self);
}

static void
arrange (AssaySession *session, GVariant *trials)
{
  g_autoptr (GPtrArray) selected = g_ptr_array_new ();
  g_auto (AssaySides) sides = assay_sides_new ();
  const char *uri, *side_name;
  gboolean is_selected;
  GVariantIter iter;

  g_variant_iter_init (&iter, trials);
  while (g_variant_iter_next (&iter, "(&sdb&s)", &uri, NULL, &is_selected, &side_name))
    {
      g_autofree char *location = assay_location_from_uri (uri);
      AssayDocument *document = location != NULL ? assay_session_find (session, location) : NULL;

      for (guint side = 0; document != NULL && side < G_N_ELEMENTS (side_names); side++)
        if (g_str_equal (side_name, side_names[side]))
          g_ptr_array_add (sides.runs[side], document);
      if (document != NULL && is_selected)
        g_ptr_array_add (selected, document);
    }
  if (assay_sides_are_filled (&sides))
    assay_session_choose_sides (session, &sides);
  if (selected->len > 0)
    assay_session_select_several (session, selected);
}

static void
tell_of_missing (AssayWindow *self, const GPtrArray *names)
{
  guint n_others = names->len - 1;
  g_autofree char *text =
      n_others == 0 ? g_strdup_printf (_ ("Could not reopen %s"), (const char *) names->pdata[0])
                    : assay_text_format (assay_ngettext ("Could not reopen %s and %'u other trial",
                                                         "Could not reopen %s and %'u other trials",
                                                         n_others),
                                         (const char *) names->pdata[0], n_others);

  assay_notify (self, text);
}

static void
finish_reopening (gpointer self, GVariant *trials)
{
  g_autoptr (GPtrArray) missing =
      g_ptr_array_ref (g_object_get_data (G_OBJECT (self), MISSING_KEY));
  g_autofree char *page = g_settings_get_string (assay_get_settings (), PAGE_KEY);

  arrange (assay_window_get_session (self), trials);
  assay_window_show_page (self, page);
  if (missing->len > 0)
    tell_of_missing (self, missing);
  g_object_set_data (G_OBJECT (self), MISSING_KEY, NULL);
  remember (self);
}

void
assay_window_reopen (AssayWindow *self)
{
  g_autoptr (GVariant) trials = g_settings_get_value (assay_get_settings (), TRIALS_KEY);
  AssaySession *session = assay_window_get_session (self);
  AssayDocument *shown = NULL;
  gboolean is_selected, has_selected = FALSE;
  const char *uri;
  GVariantIter iter;
  double hertz;

  if (g_variant_iter_init (&iter, trials) == 0)
    return;
  g_object_set_data_full (G_OBJECT (self), MISSING_KEY, g_ptr_array_new_with_free_func (g_free),
                          (GDestroyNotify) g_ptr_array_unref);
  while (g_variant_iter_next (&iter, "(&sdb&s)", &uri, &hertz, &is_selected, NULL))
    {
      g_autofree char *location = assay_location_from_uri (uri);
      AssayDocument *document =
          location != NULL ? assay_session_open_quietly (session, location) : NULL;

      if (document == NULL)
        continue;
      if (assay_speed_check (hertz, NULL))
        assay_document_set_speed (document, hertz);
      if (shown == NULL || (is_selected && !has_selected))
        shown = document;
      has_selected |= is_selected;
    }
  assay_session_select (session, shown);
  assay_session_when_loaded (session, self, finish_reopening, trials);
}
