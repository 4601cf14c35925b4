#include "assay-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-drafts.h"
#include "assay-error.h"
#include "assay-sorting.h"

gboolean
assay_fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Closes @fd. */
static gboolean
write_all (int fd, AssayWriteFunc write, gpointer data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (fd, TRUE);

  return write (stream, data, cancellable, error)
         && (g_fsync (fd) == 0 || assay_fail_with_errno (error))
         && g_output_stream_close (stream, cancellable, error);
}

gboolean
assay_file_write_new (const char *path, AssayWriteFunc write, gpointer data,
                      GCancellable *cancellable, GError **error)
{
  int fd = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

  return fd >= 0 ? write_all (fd, write, data, cancellable, error) : assay_fail_with_errno (error);
}

/* g_file_replace() would not do: it writes straight into a file that does not exist yet. */
static gboolean
write_then_rename (const char *path, AssayWriteFunc write, gpointer data, GCancellable *cancellable,
                   GError **error)
{
  g_autofree char *link_target = realpath (path, NULL);
  const char *target = link_target != NULL ? link_target : path;
  g_autofree char *folder = g_path_get_dirname (target);
  g_autoptr (AssayDraft) draft = NULL;
  GStatBuf old;
  gboolean exists = g_stat (target, &old) == 0;
  int fd;

  if (exists && !S_ISREG (old.st_mode))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("It exists and is not a regular file"));
  if (exists && g_access (target, W_OK) != 0)
    return assay_fail_with_errno (error);
  draft = assay_draft_new_file (folder, exists ? (int) (old.st_mode & 0777) : 0666, &fd);
  if (draft == NULL)
    return assay_fail_with_errno (error);
  /* The umask may have taken away the group's right to write. Some file systems have no rights. */
  if (exists)
    fchmod (fd, old.st_mode & 0777);
  return write_all (fd, write, data, cancellable, error)
         && (g_rename (draft, target) == 0 || assay_fail_with_errno (error));
}

gboolean
assay_file_replace (const char *path, AssayWriteFunc write, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  g_autofree char *name = NULL;

  if (write_then_rename (path, write, data, cancellable, error))
    return TRUE;
  name = g_filename_display_name (path);
  g_prefix_error (error, _ ("Could not write %s: "), name);
  return FALSE;
}

gboolean
assay_stream_drain_text (GOutputStream *stream, GString *text, GCancellable *cancellable,
                         GError **error)
{
  gboolean is_written =
      g_output_stream_write_all (stream, text->str, text->len, NULL, cancellable, error);

  g_string_truncate (text, 0);
  return is_written;
}

GBytes *
assay_file_map (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;

  return file != NULL && g_mapped_file_get_length (file) > 0 ? g_mapped_file_get_bytes (file)
                                                             : NULL;
}

void
assay_file_prefix_error (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
}

GPtrArray *
assay_folder_find (const char *folder, const char *pattern)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *valid = g_utf8_make_valid (name, -1);

      if (g_pattern_match_simple (pattern, valid))
        g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
    }
  assay_sort_paths (paths);
  return paths;
}

gboolean
assay_folder_holds (const char *folder, const char *pattern)
{
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, pattern);

  return paths->len > 0;
}

gboolean
assay_path_has_ending (const char *path, const char *ending)
{
  g_autofree char *lower_case = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower_case, ending);
}
