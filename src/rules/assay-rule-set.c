#include "assay-rule-set.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-fact-supply.h"
#include "assay-rule-file.h"
#include "assay-rules-resource.h"

#define RESOURCE_FOLDER "/org/assay/Assay/rules/"
#define MAX_FILE_MEBIBYTES 1
#define MAX_FILE_SIZE ((gsize) MAX_FILE_MEBIBYTES << 20)

static AssayRuleSet *
new_set (void)
{
  AssayRuleSet *set = g_atomic_rc_box_new0 (AssayRuleSet);

  set->files = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_rule_file_free);
  set->rules = g_ptr_array_new ();
  return set;
}

/* NULL after an error. */
static AssayRuleFile *
add_file (AssayRuleSet *set, const char *name, const char *text, gsize length, GError **error)
{
  AssayRuleFile *file = NULL;

  if (length > MAX_FILE_SIZE)
    assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("%s is past the limit of %d MiB for a rule file"),
                name, MAX_FILE_MEBIBYTES);
  else
    file = assay_rule_file_parse (name, text, length, error);
  if (file == NULL)
    return NULL;

  g_ptr_array_add (set->files, file);
  g_ptr_array_extend (set->rules, file->rules, NULL, NULL);
  return file;
}

static gboolean
add_path (AssayRuleSet *set, const char *path, GError **error)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (location, NULL, error);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = g_malloc0 (MAX_FILE_SIZE + 2);
  AssayRuleFile *file;
  gsize length;

  if (stream == NULL)
    return FALSE;
  if (!g_input_stream_read_all (G_INPUT_STREAM (stream), text, MAX_FILE_SIZE + 1, &length, NULL,
                                error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  file = add_file (set, name, text, length, error);
  if (file == NULL || file->rules->len > 0)
    return file != NULL;
  g_ptr_array_remove (set->files, file);
  return assay_fail (error, ASSAY_ERROR_MISSING, "%s: %s", name, _ ("The file has no rules"));
}

AssayRuleSet *
assay_rule_set_parse (const char *name, const char *text, GError **error)
{
  g_autoptr (AssayRuleSet) set = new_set ();

  return add_file (set, name, text, strlen (text), error) != NULL ? g_steal_pointer (&set) : NULL;
}

AssayRuleSet *
assay_rule_set_new_built_in (void)
{
  static const char *const names[] = { "parallel.drl",   "threads.drl",     "devices.drl",
                                       "counters.drl",   "measurement.drl", "hot-spots.drl",
                                       "samples.drl",    "traces.drl",      "waits.drl",
                                       "comparisons.drl" };
  AssayRuleSet *set = new_set ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strconcat (RESOURCE_FOLDER, names[i], NULL);
      g_autoptr (GBytes) bytes =
          g_resource_lookup_data (assay_rules_get_resource (), path, 0, NULL);
      g_autoptr (GError) error = NULL;
      AssayRuleFile *file = add_file (set, names[i], g_bytes_get_data (bytes, NULL),
                                      g_bytes_get_size (bytes), &error);

      g_assert_no_error (error);
      file->is_built_in = TRUE;
    }
  return set;
}

AssayRuleSet *
assay_rule_set_gather (gboolean with_built_in, const char *const *paths, GPtrArray *problems)
{
  AssayRuleSet *set = with_built_in ? assay_rule_set_new_built_in () : new_set ();

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!add_path (set, paths[i], &error))
        g_ptr_array_add (problems, g_strdup (error->message));
    }
  return set;
}

AssayRuleSet *
assay_rule_set_load_all (const char *const *paths, GError **error)
{
  g_autoptr (AssayRuleSet) set = new_set ();

  set->was_asked_for = TRUE;
  for (guint i = 0; paths[i] != NULL; i++)
    if (!add_path (set, paths[i], error))
      return NULL;
  return g_steal_pointer (&set);
}

GStrv
assay_rule_set_list_files (const AssayRuleSet *set)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < set->files->len; i++)
    {
      const AssayRuleFile *file = set->files->pdata[i];

      /* The built-in ones come first. */
      if (!file->is_built_in || i == 0)
        g_strv_builder_add (names, file->is_built_in ? _ ("built-in") : file->name);
    }
  return g_strv_builder_end (names);
}

static void
clear_set (AssayRuleSet *set)
{
  g_ptr_array_unref (set->rules);
  g_ptr_array_unref (set->files);
}

ASSAY_DEFINE_SHARED (AssayRuleSet, assay_rule_set, clear_set)

GPtrArray *
assay_rule_set_list_skipped (const AssayRuleSet *set)
{
  GPtrArray *skipped = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_skipped_rule_free);

  for (guint i = 0; i < set->rules->len; i++)
    {
      const AssayRule *rule = set->rules->pdata[i];

      if (rule->refusal != NULL)
        g_ptr_array_add (
            skipped, assay_skipped_rule_new (rule, ASSAY_SKIP_UNSUPPORTED, rule->refusal, NULL));
    }
  return skipped;
}
