#include "assay-elf-files.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <isa-l/crc.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define DEBUG_FOLDER "/usr/lib/debug"
#define DIGITS_THAT_PERF_KEEPS 40

int
assay_open_regular_file (const char *path, struct stat *status)
{
  int fd;

  /* Merely opening a device can do something. The kernel's own files claim to be empty. */
  if (!g_path_is_absolute (path) || stat (path, status) != 0 || !S_ISREG (status->st_mode)
      || status->st_size == 0)
    return -1;
  fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (fd >= 0 && (fstat (fd, status) != 0 || !S_ISREG (status->st_mode)))
    {
      close (fd);
      return -1;
    }
  return fd;
}

Elf *
assay_elf_open (const char *path, struct stat *status)
{
  struct stat unwanted;
  int fd = assay_open_regular_file (path, status != NULL ? status : &unwanted);
  Elf *elf;

  if (fd < 0)
    return NULL;
  elf_version (EV_CURRENT);
  elf = elf_begin (fd, ELF_C_READ_MMAP_PRIVATE, NULL);
  if (elf_kind (elf) != ELF_K_ELF || elf_cntl (elf, ELF_C_FDREAD) != 0)
    g_clear_pointer (&elf, elf_end);
  close (fd);
  return elf;
}

Elf *
assay_elf_open_vdso (void)
{
  static char *copy;
  const Elf64_Ehdr *header = (const Elf64_Ehdr *) getauxval (AT_SYSINFO_EHDR);
  gsize size;

  if (header == NULL || header->e_ident[EI_CLASS] != ELFCLASS64)
    return NULL;
  size = header->e_shoff + (gsize) header->e_shnum * header->e_shentsize;
  /* libelf takes an image in memory to be writable. */
  if (g_once_init_enter (&copy))
    g_once_init_leave (&copy, g_memdup2 (header, size));
  elf_version (EV_CURRENT);
  return elf_memory (copy, size);
}

char *
assay_spell_build_id (const guint8 *id, gsize size)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    g_string_append_printf (text, "%02x", id[i]);
  return g_string_free (text, FALSE);
}

static char *
get_build_id (Elf *elf)
{
  const void *id;
  gssize size = dwelf_elf_gnu_build_id (elf, &id);

  return size > 0 ? assay_spell_build_id (id, size) : NULL;
}

gboolean
assay_elf_has_build_id (Elf *elf, const char *build_id)
{
  g_autofree char *own = get_build_id (elf);
  gsize length = own != NULL ? strlen (own) : 0;

  if (length >= DIGITS_THAT_PERF_KEEPS)
    return strncmp (own, build_id, DIGITS_THAT_PERF_KEEPS) == 0;
  return own != NULL && g_str_has_prefix (build_id, own)
         && build_id[length + strspn (build_id + length, "0")] == '\0';
}

static Elf *
open_with_build_id (const char *path, const char *build_id)
{
  g_autoptr (Elf) elf = assay_elf_open (path, NULL);

  return elf != NULL && assay_elf_has_build_id (elf, build_id) ? g_steal_pointer (&elf) : NULL;
}

static Elf *
open_by_build_id (const char *folder, const char *build_id, const char *ending)
{
  g_autofree char *path = g_strdup_printf ("%s/.build-id/%.2s/%s%s", folder, build_id,
                                           build_id + strnlen (build_id, 2), ending);

  return open_with_build_id (path, build_id);
}

Elf *
assay_elf_open_cached (const char *build_id)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), ".debug", NULL);

  return open_by_build_id (folder, build_id, "/elf");
}

static Elf *
open_with_checksum (const char *path, guint32 checksum)
{
  g_autoptr (Elf) elf = assay_elf_open (path, NULL);
  size_t size;
  const char *bytes = elf != NULL ? elf_rawfile (elf, &size) : NULL;

  return bytes != NULL && crc32_gzip_refl (0, (const guint8 *) bytes, size) == checksum
             ? g_steal_pointer (&elf)
             : NULL;
}

Elf *
assay_elf_open_debug_file (Elf *binary, const char *path)
{
  static const char *const places[][2] = { { "/", "" }, { "/", ".debug" }, { DEBUG_FOLDER, "" } };
  g_autofree char *build_id = get_build_id (binary);
  g_autofree char *folder = g_path_get_dirname (path);
  GElf_Word checksum;
  const char *link = dwelf_elf_gnu_debuglink (binary, &checksum);
  Elf *found = build_id != NULL ? open_by_build_id (DEBUG_FOLDER, build_id, ".debug") : NULL;

  for (guint i = 0; found == NULL && link != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *candidate =
          g_build_filename (places[i][0], folder, places[i][1], link, NULL);

      /* The link may have the binary's own name. */
      if (!g_str_equal (candidate, path))
        found = build_id != NULL ? open_with_build_id (candidate, build_id)
                                 : open_with_checksum (candidate, checksum);
    }
  return found;
}

Elf *
assay_elf_open_shared_debug_file (const char *path, const char *link, const char *build_id)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *beside = g_build_filename (folder, link, NULL);
  Elf *found = open_by_build_id (DEBUG_FOLDER, build_id, ".debug");

  return found != NULL ? found
                       : open_with_build_id (g_path_is_absolute (link) ? link : beside, build_id);
}
