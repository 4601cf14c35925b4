#pragma once

#include <libelf.h>

#include <glib.h>

/* Inflates those compressed DWARF sections of @elf that Assay uses, and hides the others from
 * libdw, which would inflate them all, three times as slowly, and knows no zstd. Returns their
 * memory, which must outlive whatever reads them. */
GPtrArray *assay_inflate_debug_sections (Elf *elf);
