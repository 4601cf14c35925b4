#pragma once

#include <elfutils/libdw.h>

#include "assay-sample-sink.h"

/* Functions, inlined calls and source lines by address, from DWARF. */
typedef struct _AssayDebugInfo AssayDebugInfo;

/* NULL if @elf, which must outlive it, has none. @path is that of the binary. */
AssayDebugInfo *assay_debug_info_new (Elf *elf, const char *path);
void assay_debug_info_free (AssayDebugInfo *info);

/* The rules of .debug_frame; or NULL. */
Dwarf_CFI *assay_debug_info_get_rules (AssayDebugInfo *info);

/* Fills the empty @frames with an AssayFrame for the function at @address, and then one for each
 * that is inlined there. Their modules are not set, and a name may be NULL. The strings last as
 * long as @info. */
void assay_debug_info_describe (AssayDebugInfo *info, guint64 address, GArray *frames);
