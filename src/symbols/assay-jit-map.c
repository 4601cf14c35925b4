#include "assay-jit-map.h"

#include <string.h>
#include <unistd.h>

#include "assay-elf-files.h"
#include "assay-id-map.h"

#define MAX_FILE_SIZE (256 << 20)

struct _AssayJitMap
{
  char *path;
  gint64 began;
  goffset n_read;
  GStringChunk *names;
  AssayAddressMap *ranges;
};

AssayJitMap *
assay_jit_map_new (guint32 pid, gint64 began)
{
  AssayJitMap *self = g_new (AssayJitMap, 1);

  *self = (AssayJitMap){ g_strdup_printf ("/tmp/perf-%u.map", pid), began, 0,
                         g_string_chunk_new (4096), assay_address_map_new () };
  return self;
}

void
assay_jit_map_free (AssayJitMap *self)
{
  g_tree_unref (self->ranges);
  g_string_chunk_free (self->names);
  g_free (self->path);
  g_free (self);
}

/* START SIZE NAME */
static void
add_line (AssayJitMap *self, char *line)
{
  guint64 start = g_ascii_strtoull (line, &line, 16);
  guint64 size = g_ascii_strtoull (line, &line, 16);

  if (*line == ' ' && *g_strstrip (line) != '\0')
    assay_address_map_add (self->ranges,
                           (AssayAddressRange){ start, start + size, ASSAY_NO_INDEX,
                                                g_string_chunk_insert_const (self->names, line) });
}

static void
read_lines (AssayJitMap *self, int fd, gsize size)
{
  g_autofree char *text = g_try_malloc (size);
  gssize length = text != NULL ? pread (fd, text, size, self->n_read) : 0;
  char *end;

  /* A last line without its end is still being written. */
  for (char *line = text; length > 0 && (end = memchr (line, '\n', text + length - line)) != NULL;
       line = end + 1)
    {
      *end = '\0';
      add_line (self, line);
      self->n_read += end + 1 - line;
    }
}

void
assay_jit_map_update (AssayJitMap *self)
{
  struct stat status;
  int fd;

  /* Anyone can put a file or a link in /tmp. */
  if (lstat (self->path, &status) != 0 || !S_ISREG (status.st_mode)
      || (fd = assay_open_regular_file (self->path, &status)) < 0)
    return;
  if ((status.st_uid == geteuid () || status.st_uid == 0 || geteuid () == 0)
      && status.st_mtime >= self->began && MIN (status.st_size, MAX_FILE_SIZE) > self->n_read)
    read_lines (self, fd, MIN (status.st_size, MAX_FILE_SIZE) - self->n_read);
  close (fd);
}

AssayAddressRange *
assay_jit_map_find (AssayJitMap *self, guint64 address)
{
  return assay_address_map_find (self->ranges, address);
}
