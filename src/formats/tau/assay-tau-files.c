#include "assay-tau-files.h"

char *
assay_tau_file_parse_name (const char *name, AssayThreadId *id)
{
  g_autofree char *prefix = g_strdup (name);
  gint32 *parts[] = { &id->thread, &id->context, &id->node };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      char *dot = strrchr (prefix, '.');
      guint64 number;

      if (dot == NULL || !g_ascii_string_to_unsigned (dot + 1, 10, 0, G_MAXINT32, &number, NULL))
        return NULL;
      *parts[i] = (gint32) number;
      *dot = '\0';
    }
  return g_steal_pointer (&prefix);
}

static void
clear_file (gpointer file)
{
  g_free (((AssayTauFile *) file)->path);
}

static GArray *
new_list (void)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (AssayTauFile));

  g_array_set_clear_func (files, clear_file);
  return files;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const AssayTauFile *left = a, *right = b;
  int order = assay_thread_id_compare (&left->id, &right->id);

  return order != 0 ? order : strcmp (left->path, right->path);
}

GArray *
assay_tau_files_find (const char *folder, const char *prefix)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GArray *files = new_list ();
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      AssayTauFile file;
      g_autofree char *found = assay_tau_file_parse_name (name, &file.id);

      if (g_strcmp0 (found, prefix) == 0)
        {
          file.path = g_build_filename (folder, name, NULL);
          g_array_append_val (files, file);
        }
    }
  g_array_sort (files, compare_files);
  return files;
}

GArray *
assay_tau_files_single (const char *path)
{
  AssayTauFile file = { .path = g_strdup (path) };

  return g_array_append_vals (new_list (), &file, 1);
}
