#include "assay-preferences.h"

#include <adwaita.h>

#include "assay-installation.h"
#include "assay-units.h"
#include "assay-widgets.h"

static void
apply_color_scheme (const char *name)
{
  AdwColorScheme forced =
      g_str_equal (name, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK : ADW_COLOR_SCHEME_FORCE_LIGHT;

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (name, "system") ? ADW_COLOR_SCHEME_DEFAULT
                                                                   : forced);
}

typedef struct
{
  /* Also the id of its row. */
  const char *key;
  void (*apply) (const char *value);
  /* In the order of that row's list. */
  const char *values[6];
} Preference;

static const Preference preferences[] = {
  { "color-scheme", apply_color_scheme, { "system", "light", "dark" } },
  { "time-unit", assay_unit_fix_time_scale, { "automatic", "s", "ms", "us", "ns" } },
};

static void
on_changed (GSettings *settings, const char *key, const Preference *preference)
{
  g_autofree char *value = g_settings_get_string (settings, key);

  preference->apply (value);
}

void
assay_preferences_set_up (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (preferences); i++)
    {
      const char *key = preferences[i].key;
      g_autoptr (GAction) action = g_settings_create_action (assay_get_settings (), key);
      g_autofree char *signal = g_strconcat ("changed::", key, NULL);

      g_action_map_add_action (G_ACTION_MAP (application), action);
      g_signal_connect (assay_get_settings (), signal, G_CALLBACK (on_changed),
                        (gpointer) &preferences[i]);
      on_changed (assay_get_settings (), key, &preferences[i]);
    }
}

static gboolean
find_position (GValue *position, GVariant *value, gpointer data)
{
  const Preference *preference = data;

  for (guint i = 0; preference->values[i] != NULL; i++)
    if (g_str_equal (preference->values[i], g_variant_get_string (value, NULL)))
      g_value_set_uint (position, i);
  return TRUE;
}

static GVariant *
find_value (const GValue *position, const GVariantType *type, gpointer preference)
{
  return g_variant_new_string (
      ((const Preference *) preference)->values[g_value_get_uint (position)]);
}

void
assay_show_preferences (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ASSAY_UI ("dialogs/preferences"));
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));

  for (guint i = 0; i < G_N_ELEMENTS (preferences); i++)
    g_settings_bind_with_mapping (assay_get_settings (), preferences[i].key,
                                  gtk_builder_get_object (builder, preferences[i].key), "selected",
                                  G_SETTINGS_BIND_DEFAULT, find_position, find_value,
                                  (gpointer) &preferences[i], NULL);
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_present (dialog);
}
