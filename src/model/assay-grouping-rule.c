#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-grouping.h"
#include "assay-short-name.h"
#include "assay-text.h"

/* These are data, which the script that this rule comes from writes too. */
#define KEY_WITHOUT_FILE "empty"
#define LEFTOVER_GROUP "misc"

typedef struct
{
  char *group;
  GPatternSpec *spec;
} Pattern;

static void
clear_pattern (gpointer pattern)
{
  g_free (((Pattern *) pattern)->group);
  g_pattern_spec_free (((Pattern *) pattern)->spec);
}

static gboolean
add_pattern (AssayGroupingRule *rule, const char *line, guint number, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (line, "=", 2);
  g_autofree char *folded = NULL;
  g_autofree char *glob = NULL;

  if (parts[1] == NULL || *assay_text_trim (parts[0]) == '\0'
      || *assay_text_trim (parts[1]) == '\0')
    return assay_fail (
        error, ASSAY_ERROR_INVALID_VALUE,
        _ ("Pattern %u, “%s”, has to be a group, “=” and a pattern, as in “I/O = *write*”"), number,
        line);
  folded = assay_text_fold (parts[1]);
  glob = g_strdup_printf (strpbrk (folded, "*?") != NULL ? "%s" : "*%s*", folded);
  g_array_append_vals (rule->patterns, &(Pattern){ g_strdup (parts[0]), g_pattern_spec_new (glob) },
                       1);
  return TRUE;
}

AssayGroupingRule *
assay_grouping_rule_new (AssayGroupingMethod method, guint threshold, const char *text,
                         GError **error)
{
  g_autoptr (AssayGroupingRule) rule = g_atomic_rc_box_new (AssayGroupingRule);
  g_auto (GStrv) lines = NULL;

  *rule = (AssayGroupingRule){ method, threshold, g_utf8_make_valid (text != NULL ? text : "", -1),
                               g_array_new (FALSE, FALSE, sizeof (Pattern)) };
  g_array_set_clear_func (rule->patterns, clear_pattern);
  lines = g_strsplit (rule->text, "\n", -1);
  for (guint i = 0; method == ASSAY_GROUP_BY_PATTERN && lines[i] != NULL; i++)
    if (*assay_text_trim (lines[i]) != '\0' && !add_pattern (rule, lines[i], i + 1, error))
      return NULL;
  return g_steal_pointer (&rule);
}

AssayGroupingRule *
assay_grouping_rule_ref (AssayGroupingRule *rule)
{
  return g_atomic_rc_box_acquire (rule);
}

static void
clear_rule (gpointer rule)
{
  g_free (((AssayGroupingRule *) rule)->text);
  g_array_unref (((AssayGroupingRule *) rule)->patterns);
}

void
assay_grouping_rule_unref (AssayGroupingRule *rule)
{
  g_atomic_rc_box_release_full (rule, clear_rule);
}

static const AssayFunctionDefinition *
function_at (const GArray *functions, guint index)
{
  return &g_array_index (functions, AssayFunctionDefinition, index);
}

/* What follows "[{" up to one of @ends; NULL where the name has no whole position. */
static char *
read_position (const char *name, const char *ends)
{
  const char *start = strstr (name, "[{");

  return start != NULL && strchr (start, '}') != NULL
             ? g_strndup (start + 2, strcspn (start + 2, ends))
             : NULL;
}

typedef struct
{
  guint size;
  /* That of its last function. */
  char *key;
} OldGroup;

static void
free_old_group (gpointer group)
{
  g_free (((OldGroup *) group)->key);
  g_free (group);
}

/* Finds each function's group. One that has none is a group of its own. */
static GPtrArray *
measure_old_groups (const GArray *functions, OldGroup **group_of)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func (free_old_group);

  for (guint i = 0; i < functions->len; i++)
    {
      const AssayFunctionDefinition *function = function_at (functions, i);
      OldGroup *group = function->group != NULL
                            ? g_hash_table_lookup (by_id, GUINT_TO_POINTER (function->group_id))
                            : NULL;
      char *key = read_position (function->name, "}_. ");

      if (group == NULL)
        g_ptr_array_add (groups, group = g_new0 (OldGroup, 1));
      if (function->group != NULL)
        g_hash_table_insert (by_id, GUINT_TO_POINTER (function->group_id), group);
      g_free (group->key);
      *group = (OldGroup){ group->size + 1, key != NULL ? key : g_strdup (KEY_WITHOUT_FILE) };
      group_of[i] = group;
    }
  return groups;
}

static void
put_small_together (const GArray *functions, guint threshold, GPtrArray *names)
{
  g_autofree OldGroup **group_of = g_new (OldGroup *, functions->len);
  g_autoptr (GPtrArray) groups = measure_old_groups (functions, group_of);
  g_autoptr (GHashTable) totals = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < groups->len; i++)
    {
      OldGroup *group = groups->pdata[i];

      g_hash_table_insert (
          totals, group->key,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (totals, group->key))
                            + group->size));
    }
  for (guint i = 0; i < functions->len; i++)
    {
      const char *key = group_of[i]->key;

      if (GPOINTER_TO_UINT (g_hash_table_lookup (totals, key)) < threshold)
        key = LEFTOVER_GROUP;
      if (group_of[i]->size < threshold)
        names->pdata[i] = g_strdup (*key != '\0' ? key : "(no name)");
    }
}

/* A file goes by its own name, unless another has that too. */
static void
group_by_file (const GArray *functions, GPtrArray *names)
{
  g_autoptr (GHashTable) path_of_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < functions->len; i++)
    {
      const AssayFunctionDefinition *function = function_at (functions, i);
      g_autofree char *path =
          function->file != NULL ? g_strdup (function->file) : read_position (function->name, "}");
      const char *known;
      char *name;

      if (path == NULL || *path == '\0')
        continue;
      name = g_path_get_basename (path);
      known = g_hash_table_lookup (path_of_name, name);
      g_hash_table_insert (path_of_name, name,
                           g_strdup (known == NULL || g_str_equal (known, path) ? path : ""));
      names->pdata[i] = g_steal_pointer (&path);
    }
  for (guint i = 0; i < functions->len; i++)
    {
      g_autofree char *name =
          names->pdata[i] != NULL ? g_path_get_basename (names->pdata[i]) : NULL;

      if (name != NULL && g_strcmp0 (g_hash_table_lookup (path_of_name, name), "") != 0)
        {
          g_free (names->pdata[i]);
          names->pdata[i] = g_steal_pointer (&name);
        }
    }
}

static const char *
match_patterns (const GArray *patterns, const char *name)
{
  g_autofree char *shortened = assay_name_shorten (name);
  g_autofree char *folded = assay_text_fold (name);
  g_autofree char *folded_short = assay_text_fold (shortened);

  for (guint i = 0; i < patterns->len; i++)
    {
      const Pattern *pattern = &g_array_index (patterns, Pattern, i);

      if (g_pattern_spec_match_string (pattern->spec, folded)
          || g_pattern_spec_match_string (pattern->spec, folded_short))
        return pattern->group;
    }
  return NULL;
}

GPtrArray *
assay_grouping_rule_apply (const AssayGroupingRule *rule, const GArray *functions)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (names, (int) functions->len);
  if (rule->method == ASSAY_GROUP_SMALL_TOGETHER)
    put_small_together (functions, rule->threshold, names);
  if (rule->method == ASSAY_GROUP_BY_FILE)
    group_by_file (functions, names);
  for (guint i = 0; rule->method == ASSAY_GROUP_BY_PATTERN && i < functions->len; i++)
    names->pdata[i] = g_strdup (match_patterns (rule->patterns, function_at (functions, i)->name));
  return names;
}
