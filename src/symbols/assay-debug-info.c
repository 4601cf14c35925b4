#include "assay-debug-info.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>

#include "assay-address-map.h"
#include "assay-debug-sections.h"
#include "assay-demangler.h"
#include "assay-elf-files.h"

#define MAX_NESTING 256

typedef struct
{
  /* With split DWARF the lines stay with the skeleton, and the rest is in a file of its own. */
  Dwarf_Die skeleton, die;
  /* The offset of each function's entry. NULL until an address in the unit is asked for. */
  AssayAddressMap *functions;
} Unit;

struct _AssayDebugInfo
{
  Dwarf *dwarf, *shared;
  Elf *shared_elf;
  GPtrArray *sections, *shared_sections;
  GPtrArray *units;
  AssayAddressMap *unit_ranges;
  /* By libdw's own pointer to a file's name, or to a function's declaration. */
  GHashTable *paths, *names;
};

static void
free_unit (gpointer data)
{
  Unit *unit = data;

  g_clear_pointer (&unit->functions, g_tree_unref);
  g_free (unit);
}

static void
add_ranges (AssayAddressMap *map, Dwarf_Die *die, gconstpointer data)
{
  Dwarf_Addr base, start, end;

  for (ptrdiff_t at = 0; (at = dwarf_ranges (die, at, &base, &start, &end)) > 0;)
    /* A linker puts the code that it has dropped at 0 or 1. */
    if (start > 1)
      assay_address_map_add (map, (AssayAddressRange){ start, end, dwarf_dieoffset (die), data });
}

/* Left to itself, libdw would open whatever the link names. */
static gboolean
attach_shared_file (AssayDebugInfo *self, const char *path)
{
  const char *link;
  const void *id;
  gssize size = dwelf_dwarf_gnu_debugaltlink (self->dwarf, &link, &id);
  g_autofree char *build_id = NULL;

  if (size <= 0)
    return TRUE;
  build_id = assay_spell_build_id (id, size);
  self->shared_elf = assay_elf_open_shared_debug_file (path, link, build_id);
  if (self->shared_elf == NULL)
    return FALSE;
  self->shared_sections = assay_inflate_debug_sections (self->shared_elf);
  self->shared = dwarf_begin_elf (self->shared_elf, DWARF_C_READ, NULL);
  if (self->shared != NULL)
    dwarf_setalt (self->dwarf, self->shared);
  return self->shared != NULL;
}

/* Clang writes no .debug_aranges, by which libdw would find a unit. */
static void
list_units (AssayDebugInfo *self)
{
  Dwarf_CU *at = NULL;
  Dwarf_Die die;
  guint8 type;

  while (dwarf_get_units (self->dwarf, at, &at, NULL, &type, &die, NULL) == 0)
    if (type == DW_UT_compile || type == DW_UT_skeleton)
      {
        Unit *unit = g_memdup2 (&(Unit){ die, die }, sizeof (Unit));

        g_ptr_array_add (self->units, unit);
        add_ranges (self->unit_ranges, &die, unit);
      }
}

AssayDebugInfo *
assay_debug_info_new (Elf *elf, const char *path)
{
  g_autoptr (GPtrArray) sections = assay_inflate_debug_sections (elf);
  Dwarf *dwarf = dwarf_begin_elf (elf, DWARF_C_READ, NULL);
  AssayDebugInfo *self;

  if (dwarf == NULL)
    return NULL;
  self = g_new (AssayDebugInfo, 1);
  *self = (AssayDebugInfo){
    dwarf,
    .sections = g_steal_pointer (&sections),
    .units = g_ptr_array_new_with_free_func (free_unit),
    .unit_ranges = assay_address_map_new (),
    .paths = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .names = g_hash_table_new_full (NULL, NULL, NULL, g_free),
  };
  if (attach_shared_file (self, path))
    list_units (self);
  return self;
}

void
assay_debug_info_free (AssayDebugInfo *self)
{
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->names);
  g_tree_unref (self->unit_ranges);
  g_ptr_array_unref (self->units);
  dwarf_end (self->dwarf);
  dwarf_end (self->shared);
  elf_end (self->shared_elf);
  g_clear_pointer (&self->shared_sections, g_ptr_array_unref);
  g_ptr_array_unref (self->sections);
  g_free (self);
}

Dwarf_CFI *
assay_debug_info_get_rules (AssayDebugInfo *self)
{
  return dwarf_getcfi (self->dwarf);
}

static const char *
get_text (Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;

  return dwarf_formstring (dwarf_attr_integrate (die, name, &attribute));
}

static guint32
get_number (Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word number;

  return dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &number) == 0 ? number : 0;
}

static char *
locate (Dwarf_Die *unit, const char *file)
{
  const char *folder = get_text (unit, DW_AT_comp_dir);

  if (g_path_is_absolute (file))
    return g_canonicalize_filename (file, "/");
  return folder != NULL && g_path_is_absolute (folder) ? g_canonicalize_filename (file, folder)
                                                       : g_strdup (file);
}

static const char *
get_path (AssayDebugInfo *self, Dwarf_Die *unit, const char *file)
{
  char *path;

  if (file == NULL)
    return NULL;
  path = g_hash_table_lookup (self->paths, file);
  if (path == NULL)
    g_hash_table_insert (self->paths, (gpointer) file, path = locate (unit, file));
  return path;
}

/* dwarf_decl_file() takes 0 for "none", but since DWARF 5 it is the unit's own file. */
static const char *
get_file (AssayDebugInfo *self, Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Files *files;
  Dwarf_Half version;
  Dwarf_Word index;
  Dwarf_Die unit;

  if (dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &index) != 0
      || dwarf_cu_die (attribute.cu, &unit, &version, NULL, NULL, NULL, NULL, NULL) == NULL
      || (index == 0 && version < 5) || dwarf_getsrcfiles (&unit, &files, NULL) != 0)
    return NULL;
  return get_path (self, &unit, dwarf_filesrc (files, index, NULL, NULL));
}

static Dwarf_Die
find_declaration (Dwarf_Die die)
{
  Dwarf_Attribute link;
  Dwarf_Die next;

  for (guint i = 0; i < MAX_NESTING; i++)
    {
      if ((dwarf_attr (&die, DW_AT_abstract_origin, &link) == NULL
           && dwarf_attr (&die, DW_AT_specification, &link) == NULL)
          || dwarf_formref_die (&link, &next) == NULL)
        break;
      die = next;
    }
  return die;
}

/* Moves @scope to the child that is @inner, or has it inside. */
static gboolean
enter_scope_of (Dwarf_Die *scope, const Dwarf_Die *inner)
{
  Dwarf_Die next;

  if (dwarf_child (scope, scope) != 0)
    return FALSE;
  while (dwarf_siblingof (scope, &next) == 0 && (char *) next.addr <= (char *) inner->addr)
    *scope = next;
  return TRUE;
}

static const char *get_name (AssayDebugInfo *self, Dwarf_Die *die);

/* GCC gives no mangled name to C++ that is private to its file. */
static char *
qualify (AssayDebugInfo *self, Dwarf_Die *declaration, const char *name)
{
  GString *text = g_string_new (NULL);
  Dwarf_Die scope;
  int language = dwarf_srclang (dwarf_diecu (declaration, &scope, NULL, NULL));
  gboolean has_scopes = language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11
                        || language == DW_LANG_C_plus_plus_14;

  for (guint depth = 0; has_scopes && depth < MAX_NESTING && enter_scope_of (&scope, declaration)
                        && scope.addr != declaration->addr;
       depth++)
    if (dwarf_tag (&scope) == DW_TAG_subprogram && get_name (self, &scope) != NULL)
      g_string_printf (text, "%s::", get_name (self, &scope));
    else if (dwarf_diename (&scope) != NULL)
      g_string_append_printf (text, "%s::", dwarf_diename (&scope));
    else if (dwarf_tag (&scope) == DW_TAG_namespace)
      g_string_append (text, "(anonymous namespace)::");
    else if (dwarf_tag (&scope) != DW_TAG_lexical_block)
      g_string_append (text, g_str_has_prefix (name, "operator()") ? "{lambda}::" : "{unnamed}::");
  return g_string_free (g_string_append (text, name), FALSE);
}

static const char *
get_name (AssayDebugInfo *self, Dwarf_Die *die)
{
  Dwarf_Die declaration = find_declaration (*die);
  const char *symbol;
  char *name = NULL;

  if (g_hash_table_lookup_extended (self->names, declaration.addr, NULL, (gpointer *) &name))
    return name;
  /* In a damaged file a function can be its own scope. */
  g_hash_table_insert (self->names, declaration.addr, NULL);
  symbol = get_text (die, DW_AT_linkage_name);
  if (symbol == NULL)
    symbol = get_text (die, DW_AT_MIPS_linkage_name);
  if (symbol != NULL)
    name = assay_demangle (symbol);
  if (name == NULL && dwarf_diename (die) != NULL)
    name = qualify (self, &declaration, dwarf_diename (die));
  g_hash_table_insert (self->names, declaration.addr, name);
  return name;
}

static void
list_functions (Unit *unit, Dwarf_Die *scope, guint depth)
{
  Dwarf_Die die;

  if (depth == MAX_NESTING || dwarf_child (scope, &die) != 0)
    return;
  do
    switch (dwarf_tag (&die))
      {
      case DW_TAG_subprogram:
        if (dwarf_hasattr (&die, DW_AT_declaration))
          break;
        add_ranges (unit->functions, &die, NULL);
        G_GNUC_FALLTHROUGH;
      case DW_TAG_namespace:
      case DW_TAG_module:
      case DW_TAG_class_type:
      case DW_TAG_structure_type:
      case DW_TAG_union_type:
      case DW_TAG_lexical_block:
        list_functions (unit, &die, depth + 1);
        break;
      default:
        break;
      }
  while (dwarf_siblingof (&die, &die) == 0);
}

/* libdw opens the file of a split unit itself, whatever it is. */
static void
open_split_unit (Unit *unit)
{
  const char *name = get_text (&unit->skeleton, DW_AT_dwo_name);
  const char *folder = get_text (&unit->skeleton, DW_AT_comp_dir);
  g_autofree char *path = NULL;
  Dwarf_Die split;

  if (name == NULL)
    name = get_text (&unit->skeleton, DW_AT_GNU_dwo_name);
  if (name == NULL)
    return;
  path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR)
      && dwarf_cu_info (unit->skeleton.cu, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0
      && split.addr != NULL)
    unit->die = split;
}

/* Moves @scope to the block or the inlined call within it that has the address. */
static gboolean
enter_scope_at (Dwarf_Die *scope, guint64 address)
{
  if (dwarf_child (scope, scope) != 0)
    return FALSE;
  do
    if ((dwarf_tag (scope) == DW_TAG_inlined_subroutine
         || dwarf_tag (scope) == DW_TAG_lexical_block)
        && dwarf_haspc (scope, address) > 0)
      return TRUE;
  while (dwarf_siblingof (scope, scope) == 0);
  return FALSE;
}

static AssayFrame *
add_frame (AssayDebugInfo *self, GArray *frames, Dwarf_Die *die)
{
  AssayFrame frame = { 0 };

  if (die != NULL)
    frame = (AssayFrame){ .function = get_name (self, die),
                          .function_file = get_file (self, die, DW_AT_decl_file),
                          .first_line = get_number (die, DW_AT_decl_line) };
  g_array_append_val (frames, frame);
  return &g_array_index (frames, AssayFrame, frames->len - 1);
}

void
assay_debug_info_describe (AssayDebugInfo *self, guint64 address, GArray *frames)
{
  const AssayAddressRange *range = assay_address_map_find (self->unit_ranges, address);
  Unit *unit = range != NULL ? (Unit *) range->data : NULL;
  Dwarf_Die die, *scope = NULL;
  Dwarf_Line *line;
  AssayFrame *frame;
  int number;

  if (unit == NULL)
    return;
  if (unit->functions == NULL)
    {
      unit->functions = assay_address_map_new ();
      open_split_unit (unit);
      list_functions (unit, &unit->die, 0);
    }
  range = assay_address_map_find (unit->functions, address);
  if (range != NULL)
    scope = dwarf_offdie (dwarf_cu_getdwarf (unit->die.cu), range->number, &die);
  frame = add_frame (self, frames, scope);
  while (scope != NULL && frames->len < MAX_NESTING && enter_scope_at (scope, address))
    if (dwarf_tag (scope) == DW_TAG_inlined_subroutine)
      {
        frame->file = get_file (self, scope, DW_AT_call_file);
        frame->line = get_number (scope, DW_AT_call_line);
        frame = add_frame (self, frames, scope);
      }
  line = dwarf_getsrc_die (&unit->skeleton, address);
  if (dwarf_lineno (line, &number) == 0)
    {
      frame->file = get_path (self, &unit->skeleton, dwarf_linesrc (line, NULL, NULL));
      frame->line = number;
    }
}
