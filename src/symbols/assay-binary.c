#include "assay-binary.h"

#include <gelf.h>

#include "assay-address-map.h"
#include "assay-debug-info.h"
#include "assay-elf-files.h"
#include "assay-symbol-name.h"

struct _AssayBinary
{
  char *path;
  Elf *elf, *debug_elf;
  Dwarf_CFI *rules;
  AssayDebugInfo *debug_info;
  /* What to add to an offset for its address, and the symbol at an address. */
  AssayAddressMap *segments, *symbols;
  /* The tidy name of each symbol that has been asked for. */
  GHashTable *names;
  GArray *frames;
};

static void
list_segments (AssayBinary *self)
{
  GElf_Phdr segment;

  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD)
      assay_address_map_add (self->segments,
                             (AssayAddressRange){ segment.p_offset,
                                                  segment.p_offset + segment.p_filesz,
                                                  segment.p_vaddr - segment.p_offset });
}

static void
add_symbol (AssayBinary *self, const GElf_Sym *symbol, const char *name)
{
  guint64 end = symbol->st_value + symbol->st_size;
  AssayAddressRange *alias = assay_address_map_find (self->symbols, symbol->st_value);

  if (alias == NULL || alias->start != symbol->st_value || alias->end != end)
    assay_address_map_add (self->symbols,
                           (AssayAddressRange){ symbol->st_value, end, .data = name });
  else if (assay_symbol_is_plainer (name, alias->data))
    alias->data = name;
}

static gboolean
list_symbols (AssayBinary *self, Elf *elf, GElf_Word table_type)
{
  Elf_Scn *section = NULL;
  GElf_Shdr header;
  GElf_Sym symbol;
  Elf_Data *table;

  do
    section = elf_nextscn (elf, section);
  while (gelf_getshdr (section, &header) != NULL && header.sh_type != table_type);
  table = elf_getdata (section, NULL);
  for (int i = 0; gelf_getsym (table, i, &symbol) != NULL; i++)
    if ((GELF_ST_TYPE (symbol.st_info) == STT_FUNC
         || GELF_ST_TYPE (symbol.st_info) == STT_GNU_IFUNC)
        && symbol.st_shndx != SHN_UNDEF)
      {
        const char *name = elf_strptr (elf, header.sh_link, symbol.st_name);

        if (name != NULL && *name != '\0')
          add_symbol (self, &symbol, name);
      }
  return g_tree_nnodes (self->symbols) > 0;
}

AssayBinary *
assay_binary_new (Elf *elf, const char *path)
{
  AssayBinary *self = g_new (AssayBinary, 1);

  *self = (AssayBinary){
    g_strdup (path),
    elf,
    assay_elf_open_debug_file (elf, path),
    dwarf_getcfi_elf (elf),
    .segments = assay_address_map_new (),
    .symbols = assay_address_map_new (),
    .names = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .frames = g_array_new (FALSE, TRUE, sizeof (AssayFrame)),
  };
  list_segments (self);
  if (!list_symbols (self, elf, SHT_SYMTAB) && !list_symbols (self, self->debug_elf, SHT_SYMTAB))
    list_symbols (self, elf, SHT_DYNSYM);
  self->debug_info = assay_debug_info_new (self->debug_elf != NULL ? self->debug_elf : elf, path);
  return self;
}

void
assay_binary_free (AssayBinary *self)
{
  g_array_unref (self->frames);
  g_hash_table_unref (self->names);
  g_tree_unref (self->symbols);
  g_tree_unref (self->segments);
  g_clear_pointer (&self->debug_info, assay_debug_info_free);
  dwarf_cfi_end (self->rules);
  elf_end (self->debug_elf);
  elf_end (self->elf);
  g_free (self->path);
  g_free (self);
}

static gboolean
find_address (const AssayBinary *self, guint64 offset, guint64 *address)
{
  const AssayAddressRange *segment = assay_address_map_find (self->segments, offset);

  if (segment != NULL)
    *address = offset + segment->number;
  return segment != NULL;
}

static const char *
find_name (AssayBinary *self, guint64 address)
{
  const AssayAddressRange *symbol = assay_address_map_find (self->symbols, address);
  char *name;

  if (symbol == NULL)
    return NULL;
  name = g_hash_table_lookup (self->names, symbol->data);
  if (name == NULL)
    g_hash_table_insert (self->names, (gpointer) symbol->data,
                         name = assay_tidy_symbol (symbol->data));
  return name;
}

const GArray *
assay_binary_describe (AssayBinary *self, guint64 offset)
{
  GArray *frames = g_array_set_size (self->frames, 0);
  const char *name;
  guint64 address;

  if (!find_address (self, offset, &address))
    return frames;
  if (self->debug_info != NULL)
    assay_debug_info_describe (self->debug_info, address, frames);
  /* The symbol is what callers know, and is there with or without debug information. */
  name = find_name (self, address);
  if (name != NULL)
    g_array_index (g_array_set_size (frames, MAX (frames->len, 1)), AssayFrame, 0).function = name;
  for (guint i = frames->len; i-- > 0;)
    if (g_array_index (frames, AssayFrame, i).function == NULL)
      g_array_remove_index (frames, i);
    else
      g_array_index (frames, AssayFrame, i).module = self->path;
  return frames;
}

AssayUnwindRule *
assay_binary_make_rule (AssayBinary *self, guint64 offset, const AssayArchitecture *architecture)
{
  AssayUnwindRule *rule;
  guint64 address;

  if (!find_address (self, offset, &address))
    return NULL;
  rule = assay_unwind_rule_new (self->rules, address, architecture);
  if (rule == NULL && self->debug_info != NULL)
    rule = assay_unwind_rule_new (assay_debug_info_get_rules (self->debug_info), address,
                                  architecture);
  return rule;
}
