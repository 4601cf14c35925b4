#include "assay-modules.h"

#include <glib/gi18n-lib.h>

#include "assay-elf-files.h"
#include "assay-frame-set.h"
#include "assay-text.h"

#define MAX_NAMED 3
#define MAX_SHOWN_LENGTH 120

typedef enum
{
  FAULT_CHANGED,
  FAULT_MISSING,
  FAULT_UNPROVEN,
  N_FAULTS,
} Fault;

struct _AssayModules
{
  const AssayRecordOrigin *origin;
  GHashTable *by_key, *build_ids;
  /* The modules that have each fault. Of several with one path, only the first is listed. */
  GPtrArray *faulty[N_FAULTS];
  GHashTable *faulty_paths;
};

static void
free_module (gpointer data)
{
  AssayModule *module = data;

  g_clear_pointer (&module->binary, assay_binary_free);
  assay_id_map_clear (&module->places);
  g_free (module->build_id);
  g_free (module->path);
  g_free (module);
}

AssayModules *
assay_modules_new (const AssayRecordOrigin *origin)
{
  AssayModules *self = g_new (AssayModules, 1);

  self->origin = origin;
  self->faulty_paths = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_module);
  self->build_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (Fault fault = 0; fault < N_FAULTS; fault++)
    self->faulty[fault] = g_ptr_array_new ();
  return self;
}

void
assay_modules_free (AssayModules *self)
{
  for (Fault fault = 0; fault < N_FAULTS; fault++)
    g_ptr_array_unref (self->faulty[fault]);
  g_hash_table_unref (self->faulty_paths);
  g_hash_table_unref (self->build_ids);
  g_hash_table_unref (self->by_key);
  g_free (self);
}

void
assay_modules_expect_build_id (AssayModules *self, const char *path, const char *build_id)
{
  g_hash_table_insert (self->build_ids, g_strdup (path), g_strdup (build_id));
}

AssayModule *
assay_modules_get (AssayModules *self, const char *path, const char *build_id, guint64 inode)
{
  g_autofree char *key = g_strdup_printf ("%s %" G_GUINT64_FORMAT " %s",
                                          build_id != NULL ? build_id : "", inode, path);
  AssayModule *module = g_hash_table_lookup (self->by_key, key);
  gboolean is_anonymous = assay_mapping_is_anonymous (path);

  if (module != NULL)
    return module;
  module = g_new (AssayModule, 1);
  *module = (AssayModule){ g_strdup (is_anonymous ? ASSAY_JIT_NAME : path), g_strdup (build_id),
                           inode, is_anonymous, .nameless_place = ASSAY_NO_INDEX };
  g_hash_table_insert (self->by_key, g_steal_pointer (&key), module);
  return module;
}

/* Names from another build would look right and be wrong, so a file has to prove itself. */
static Elf *
open_file (const AssayModules *self, const AssayModule *module, const char *build_id, Fault *fault)
{
  struct stat status;
  g_autoptr (Elf) elf = assay_elf_open (module->path, &status);
  gboolean is_same;

  *fault = elf != NULL ? FAULT_CHANGED : FAULT_MISSING;
  if (build_id != NULL)
    return elf != NULL && assay_elf_has_build_id (elf, build_id) ? g_steal_pointer (&elf)
                                                                 : assay_elf_open_cached (build_id);
  if (elf == NULL || (self->origin->ended != 0 && status.st_mtime > self->origin->ended))
    return NULL;
  /* An overlay file system puts a number of its own in the upper bits. */
  is_same = module->inode != 0 ? (guint32) module->inode == (guint32) status.st_ino
                               : self->origin->is_local;
  if (!self->origin->is_local)
    *fault = FAULT_UNPROVEN;
  return is_same ? g_steal_pointer (&elf) : NULL;
}

static Elf *
open_vdso (const AssayModules *self, const char *build_id)
{
  g_autoptr (Elf) elf = assay_elf_open_vdso ();

  return elf != NULL
                 && (build_id != NULL ? assay_elf_has_build_id (elf, build_id)
                                      : self->origin->is_local)
             ? g_steal_pointer (&elf)
             : NULL;
}

void
assay_modules_seek (AssayModules *self, AssayModule *module)
{
  const char *build_id = module->build_id != NULL
                             ? module->build_id
                             : g_hash_table_lookup (self->build_ids, module->path);
  Elf *elf = NULL;
  Fault fault;

  module->was_sought = TRUE;
  if (g_str_equal (module->path, "[vdso]"))
    elf = open_vdso (self, build_id);
  else if (module->path[0] != '[' && (elf = open_file (self, module, build_id, &fault)) == NULL
           && g_hash_table_add (self->faulty_paths, module->path))
    g_ptr_array_add (self->faulty[fault], module);
  if (elf != NULL)
    module->binary = assay_binary_new (elf, module->path);
}

static char *
list_paths (const GPtrArray *modules)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);
  guint n_named = modules->len > MAX_NAMED + 1 ? MAX_NAMED : modules->len;
  guint n_others = modules->len - n_named;

  for (guint i = 0; i < n_named; i++)
    {
      g_autofree char *path = g_utf8_make_valid (((AssayModule *) modules->pdata[i])->path, -1);

      g_ptr_array_add (items, assay_text_keep_ends (path, MAX_SHOWN_LENGTH));
    }
  if (n_others > 0)
    g_ptr_array_add (
        items, assay_text_format (assay_ngettext ("%'u other", "%'u others", n_others), n_others));
  return assay_text_join_list (items);
}

char *
assay_modules_explain_missing (const AssayModules *self)
{
  static const char *const causes[N_FAULTS] = {
    [FAULT_CHANGED] = N_ ("Not the build that was recorded"),
    [FAULT_MISSING] = N_ ("Missing or unreadable here"),
    [FAULT_UNPROVEN] = N_ ("Recorded without a build id, and perhaps not the same here"),
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (Fault fault = 0; fault < N_FAULTS; fault++)
    if (self->faulty[fault]->len > 0)
      {
        g_autofree char *list = list_paths (self->faulty[fault]);

        g_string_append_printf (text, ". %s: %s", _ (causes[fault]), list);
      }
  return text->len > 0 ? g_strconcat (_ ("Some code is shown by its file, and not by function"),
                                      text->str, NULL)
                       : NULL;
}
