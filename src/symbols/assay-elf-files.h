#pragma once

#include <elfutils/libdw.h>
#include <sys/stat.h>

#include <glib.h>

/* Finds and opens programs, libraries and their debug files, on this machine only. */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Elf, elf_end)

/* For reading; -1 unless @path is absolute, and leads to a regular file that is not empty. */
int assay_open_regular_file (const char *path, struct stat *status);

/* NULL for anything but such a file in ELF. It holds no descriptor. @status may be NULL. */
Elf *assay_elf_open (const char *path, struct stat *status);

/* The vdso of the running kernel, as 64-bit programs have it; or NULL. */
Elf *assay_elf_open_vdso (void);

/* The copy that `perf record` keeps under ~/.debug; or NULL. */
Elf *assay_elf_open_cached (const char *build_id);

/* The separate debug file of the binary at @path, by its build id or its debug link; or NULL. */
Elf *assay_elf_open_debug_file (Elf *binary, const char *path);

/* The file with what dwz has taken out of the debug file at @path; or NULL. */
Elf *assay_elf_open_shared_debug_file (const char *path, const char *link, const char *build_id);

/* Build ids are spelt in hexadecimal. */
char *assay_spell_build_id (const guint8 *id, gsize size);

/* perf keeps at most 20 bytes of an id, and older versions fill a shorter one up with zeros. */
gboolean assay_elf_has_build_id (Elf *elf, const char *build_id);
