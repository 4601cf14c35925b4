#include "assay-destination.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-recording.h"

char *
assay_create_beside (const char *stem, const char *ending, int mode, int *descriptor)
{
  for (guint n = 1;; n++)
    {
      g_autofree char *path = n == 1 ? g_strdup_printf ("%s.%s", stem, ending)
                                     : g_strdup_printf ("%s.%u.%s", stem, n, ending);

      *descriptor = open (path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, mode);
      if (*descriptor >= 0)
        return g_steal_pointer (&path);
      if (errno != EEXIST)
        return NULL;
    }
}

/* Unlike realpath(), also to a file that does not exist yet. stat() has ruled out a loop. */
static char *
follow_links (const char *path)
{
  g_autofree char *link = g_file_read_link (path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *next = NULL;

  if (link == NULL || real_folder == NULL)
    return g_strdup (path);
  next = g_build_filename (g_path_is_absolute (link) ? "/" : real_folder, link, NULL);
  return follow_links (next);
}

static gboolean
is_same_file (const GStatBuf *a, const GStatBuf *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static gboolean
is_open_as (int descriptor, const GStatBuf *file)
{
  GStatBuf opened;

  return fstat (descriptor, &opened) == 0 && is_same_file (&opened, file);
}

/* Stricter than the reader: what stands above the first line is the user's own. */
static gboolean
is_recording (const char *path)
{
  char head[sizeof ASSAY_RECORDING_SIGNATURE] = "";
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  gboolean has_head = descriptor >= 0 && read (descriptor, head, sizeof head - 1) > 0;

  if (descriptor >= 0)
    close (descriptor);
  return has_head && g_str_equal (head, ASSAY_RECORDING_SIGNATURE);
}

static gboolean
check_replaceable (const char *path, const GStatBuf *file, GError **error)
{
  if (!S_ISREG (file->st_mode))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("It exists and is not a regular file"));
  if (file->st_size > 0 && !is_recording (path))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("It exists and is not a recording. Choose another name, or remove it"));
  return g_access (path, W_OK) == 0 || assay_fail_with_errno (error);
}

static gboolean
open_part (AssayDestination *self, gboolean exists, GError **error)
{
  int mode = exists ? (int) (self->old.st_mode & 0777) : 0666;

  self->target = follow_links (self->path);
  self->part = assay_create_beside (self->target, "part", mode, &self->descriptor);
  if (self->part == NULL)
    {
      assay_fail_with_errno (error);
      if (exists)
        g_prefix_error (error, _ ("The recording needs a new file in the same folder: "));
      return FALSE;
    }
  /* The umask has taken its share. A file system without modes refuses, which does no harm. */
  if (exists)
    (void) fchmod (self->descriptor, mode);
  return TRUE;
}

static gboolean
open_destination (AssayDestination *self, gboolean may_be_stream, GError **error)
{
  const GStatBuf *old = &self->old;

  if (g_stat (self->path, &self->old) != 0)
    return errno == ENOENT && *self->path != '\0' ? open_part (self, FALSE, error)
                                                  : assay_fail_with_errno (error);
  if (may_be_stream && (S_ISFIFO (old->st_mode) || S_ISCHR (old->st_mode)))
    self->descriptor = open (self->path, O_WRONLY | O_CLOEXEC);
  else if (!check_replaceable (self->path, old, error))
    return FALSE;
  /* This is /dev/stdout, sent to a file. Whoever holds that open would not see a new one. */
  else if (may_be_stream && old->st_size == 0 && is_open_as (STDOUT_FILENO, old)
           && g_file_test (self->path, G_FILE_TEST_IS_SYMLINK))
    self->descriptor = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else
    return open_part (self, TRUE, error);
  return self->descriptor >= 0 || assay_fail_with_errno (error);
}

AssayDestination *
assay_destination_new (const char *path, gboolean may_be_stream, GError **error)
{
  g_autoptr (AssayDestination) self = g_new (AssayDestination, 1);

  *self = (AssayDestination){ -1, g_strdup (path) };
  if (open_destination (self, may_be_stream, error))
    return g_steal_pointer (&self);
  assay_file_prefix_error (error, path);
  return NULL;
}

static gboolean
has_part (const AssayDestination *self)
{
  GStatBuf part;

  return self->part != NULL && g_lstat (self->part, &part) == 0
         && is_open_as (self->descriptor, &part);
}

void
assay_destination_free (AssayDestination *self)
{
  if (!self->is_kept && has_part (self))
    g_unlink (self->part);
  if (self->descriptor >= 0)
    close (self->descriptor);
  g_free (self->path);
  g_free (self->target);
  g_free (self->part);
  g_free (self);
}

const char *
assay_destination_get_path (const AssayDestination *self)
{
  return self->part != NULL ? self->part : self->path;
}

const char *
assay_destination_get_fallback (const AssayDestination *self)
{
  return self->old.st_size > 0 ? assay_destination_get_path (self) : self->path;
}

static gboolean
is_unchanged (const GStatBuf *old, const GStatBuf *now)
{
  return is_same_file (old, now) && old->st_size == now->st_size
         && old->st_mtim.tv_sec == now->st_mtim.tv_sec
         && old->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

/* The command may have written there, or a second recorder. */
static gboolean
take_name (const AssayDestination *self, gboolean has_ended_well, GError **error)
{
  GStatBuf now;
  gboolean exists = g_lstat (self->target, &now) == 0;

  if (exists && now.st_size > 0 && !is_unchanged (&self->old, &now))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("It was written to while the command ran, and is not replaced"));
  if (exists && now.st_size > 0 && !has_ended_well)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("The earlier recording stays, since the new one is not of a whole, "
                          "successful run"));
  return (!exists || check_replaceable (self->target, &now, error))
         && (g_rename (self->part, self->target) == 0 || assay_fail_with_errno (error));
}

char *
assay_destination_keep (AssayDestination *self, gboolean has_ended_well)
{
  g_autofree char *shown = g_filename_display_name (assay_destination_get_path (self));
  g_autoptr (GError) obstacle = NULL;

  self->is_kept = TRUE;
  if (self->part != NULL && !has_part (self))
    return g_strdup_printf (
        _ ("The recording is lost, because %s was removed while the command ran"), shown);
  if (self->part == NULL || take_name (self, has_ended_well, &obstacle))
    {
      g_clear_pointer (&self->part, g_free);
      return NULL;
    }
  assay_file_prefix_error (&obstacle, self->path);
  return g_strdup_printf (_ ("%s. The new recording is in %s"), obstacle->message, shown);
}
