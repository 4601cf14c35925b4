#include "assay-debug-sections.h"

#include <gelf.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "assay-limits.h"
#include "assay-memory.h"

/* Newer than some of the headers that Assay is built with. */
#define COMPRESSED_BY_ZSTD 2

static gboolean
inflate_zlib (const guint8 *packed, gsize packed_size, guint8 *out, gsize size)
{
  g_autofree struct inflate_state *state = g_new (struct inflate_state, 1);

  isal_inflate_init (state);
  state->crc_flag = ISAL_ZLIB;
  state->next_in = (guint8 *) packed;
  state->avail_in = packed_size;
  state->next_out = out;
  state->avail_out = size;
  return isal_inflate (state) == ISAL_DECOMP_OK && state->total_out == size;
}

static gboolean
inflate_section (Elf *elf, Elf_Scn *section, GElf_Shdr *header, GPtrArray *memory)
{
  Elf_Data *raw = elf_rawdata (section, NULL), *data = elf_getdata (section, NULL);
  gsize skipped = gelf_fsize (elf, ELF_T_CHDR, 1, EV_CURRENT);
  g_autofree guint8 *out = NULL;
  const guint8 *packed;
  GElf_Chdr packing;

  if (raw == NULL || data == NULL || gelf_getchdr (section, &packing) == NULL
      || packing.ch_size > G_MAXUINT32 || packing.ch_size > data->d_size * ASSAY_MAX_COMPRESSION
      || !assay_try_resize (&out, packing.ch_size, 1, NULL))
    return FALSE;
  packed = (const guint8 *) data->d_buf + skipped;
  if (packing.ch_type == COMPRESSED_BY_ZSTD
          ? ZSTD_decompress (out, packing.ch_size, packed, data->d_size - skipped)
                != packing.ch_size
          : !inflate_zlib (packed, data->d_size - skipped, out, packing.ch_size))
    return FALSE;
  /* Some versions of libdw read the one, and some the other. */
  raw->d_buf = data->d_buf = out;
  raw->d_size = data->d_size = header->sh_size = packing.ch_size;
  raw->d_type = data->d_type = ELF_T_BYTE;
  g_ptr_array_add (memory, g_steal_pointer (&out));
  return TRUE;
}

GPtrArray *
assay_inflate_debug_sections (Elf *elf)
{
  static const char *const used[] = { ".debug_abbrev",      ".debug_addr",     ".debug_frame",
                                      ".debug_info",        ".debug_line",     ".debug_line_str",
                                      ".debug_ranges",      ".debug_rnglists", ".debug_str",
                                      ".debug_str_offsets", ".debug_types",    NULL };
  GPtrArray *memory = g_ptr_array_new_with_free_func (g_free);
  GElf_Shdr header;
  size_t names = 0;

  elf_getshdrstrndx (elf, &names);
  for (Elf_Scn *at = NULL; gelf_getshdr (at = elf_nextscn (elf, at), &header) != NULL;)
    {
      const char *name = elf_strptr (elf, names, header.sh_name);

      if (!(header.sh_flags & SHF_COMPRESSED) || name == NULL
          || !g_str_has_prefix (name, ".debug_"))
        continue;
      if (!g_strv_contains (used, name) || !inflate_section (elf, at, &header, memory))
        header.sh_type = SHT_NOBITS;
      header.sh_flags &= ~(GElf_Xword) SHF_COMPRESSED;
      gelf_update_shdr (at, &header);
    }
  return memory;
}
