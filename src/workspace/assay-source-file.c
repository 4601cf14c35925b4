#include "assay-source-file.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-trial-file.h"

#define MAX_MEBIBYTES 10
#define MAX_LINES 300000
/* Laying out a line takes time with the square of its length. */
#define MAX_LINE_CHARACTERS 1000
#define MAX_MOVES 100
#define PARAGRAPH_SEPARATOR 0x2029

void
assay_source_file_free (AssaySourceFile *file)
{
  g_free (file->path);
  g_free (file->text);
  g_free (file);
}

/* In seconds since 1970: when the run started, or else a time by which it had. */
static gint64
find_run_time (AssayTrial *trial)
{
  const char *started = assay_trial_look_up (trial, "Started"),
             *of_tau = assay_trial_look_up (trial, "Starting Timestamp");
  g_autoptr (GDateTime) date =
      started != NULL ? g_date_time_new_from_iso8601 (started, NULL) : NULL;
  const AssayProvenance *provenance = assay_trial_get_provenance (trial);
  gint64 microseconds;
  GStatBuf status;

  if (date != NULL)
    return g_date_time_to_unix (date);
  if (of_tau != NULL && g_ascii_string_to_signed (of_tau, 10, 1, G_MAXINT64, &microseconds, NULL))
    return microseconds / G_USEC_PER_SEC;
  if (provenance != NULL && provenance->added != 0)
    return provenance->added / G_USEC_PER_SEC;
  return g_stat (assay_trial_get_path (trial), &status) == 0 ? status.st_mtime : G_MAXINT64;
}

/* Only a line feed ends a line, as for a compiler. */
static void
take_lines (AssaySourceFile *file, const char *bytes)
{
  g_autofree char *valid = g_utf8_make_valid (bytes, -1);
  GString *text = g_string_sized_new (strlen (valid));
  gsize column = 0;

  file->n_lines = 1;
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '\r' || (character == '\n' && at[1] == '\0'))
        continue;
      column = character == '\n' ? 0 : column + 1;
      file->n_lines += character == '\n';
      if (column <= MAX_LINE_CHARACTERS)
        g_string_append_unichar (text, character == PARAGRAPH_SEPARATOR ? ' ' : character);
      else if (column == MAX_LINE_CHARACTERS + 1)
        g_string_append (text, "…");
    }
  file->text = g_string_free (text, FALSE);
}

static gboolean
check_status (const GStatBuf *status, GError **error)
{
  if (!S_ISREG (status->st_mode))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("It is not a regular file"));
  return status->st_size <= MAX_MEBIBYTES << 20
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("It is larger than the limit of %d MiB"), MAX_MEBIBYTES);
}

/* Anyone may have written the path. Merely opening a device can act on it, so that is ruled out
 * first. No more is read than the file's size, which is 0 for those of /proc that would block. */
static char *
read_regular_file (const char *path, GStatBuf *status, GError **error)
{
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char *bytes = NULL;
  gsize size;
  int fd;

  if (g_stat (path, status) != 0 ? !assay_fail_with_errno (error) : !check_status (status, error))
    return NULL;
  fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0);
  if (fd >= 0)
    stream = g_unix_input_stream_new (fd, TRUE);
  if (fd < 0 || fstat (fd, status) != 0)
    {
      assay_fail_with_errno (error);
      return NULL;
    }
  if (!check_status (status, error))
    return NULL;
  bytes = g_malloc0 (status->st_size + 1);
  if (!g_input_stream_read_all (stream, bytes, status->st_size, &size, NULL, error))
    return NULL;
  if (strlen (bytes) == size)
    return g_steal_pointer (&bytes);
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("It is not a text file"));
  return NULL;
}

static AssaySourceFile *
load (const char *path, gint64 run_time, GError **error)
{
  g_autoptr (AssaySourceFile) file = g_new0 (AssaySourceFile, 1);
  GStatBuf status;
  g_autofree char *bytes = read_regular_file (path, &status, error);

  if (bytes == NULL)
    return NULL;
  file->path = g_strdup (path);
  file->is_newer = status.st_mtime > run_time;
  take_lines (file, bytes);
  if (file->n_lines <= MAX_LINES)
    return g_steal_pointer (&file);
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("It has more than the limit of %'d lines"),
              MAX_LINES);
  return NULL;
}

/* A move starts from a folder, from one file, or with "" from every relative path. */
static gboolean
is_moved (const char *path, const char *from)
{
  if (*from == '\0')
    return !g_path_is_absolute (path);
  return g_str_has_suffix (from, "/") ? g_str_has_prefix (path, from) : g_str_equal (path, from);
}

/* The first is where it was recorded, or "" if that cannot be told. */
static GPtrArray *
list_places (AssayTrial *trial, const char *recorded, GVariant *moves)
{
  GPtrArray *places = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (assay_trial_get_path (trial));
  const char *from, *to;
  GVariantIter iter;

  if (g_path_is_absolute (recorded))
    g_ptr_array_add (places, g_strdup (recorded));
  else
    g_ptr_array_add (places, g_path_is_absolute (folder) ? g_build_filename (folder, recorded, NULL)
                                                         : g_strdup (""));
  g_variant_iter_init (&iter, moves);
  while (g_variant_iter_next (&iter, "(&s^&ay)", &from, &to))
    if (is_moved (recorded, from))
      g_ptr_array_add (places, g_strconcat (to, recorded + strlen (from), NULL));
  return places;
}

AssaySourceFile *
assay_source_file_load (AssayTrial *trial, const char *recorded, GVariant *moves, GError **error)
{
  g_autoptr (GPtrArray) places = list_places (trial, recorded, moves);
  g_autoptr (AssaySourceFile) newer = NULL;
  g_autoptr (GError) first_fault = NULL;
  gint64 run_time = find_run_time (trial);
  guint newer_place = 0;

  for (guint i = 0; i < places->len; i++)
    {
      g_autoptr (AssaySourceFile) file = NULL;

      if (g_file_test (places->pdata[i], G_FILE_TEST_EXISTS))
        file = load (places->pdata[i], run_time, first_fault == NULL ? &first_fault : NULL);
      if (file != NULL && !file->is_newer)
        return g_steal_pointer (&file);
      /* A copy of an old version has a new date, and the user has chosen it over the original. */
      if (file != NULL && (newer == NULL || newer_place == 0))
        {
          g_clear_pointer (&newer, assay_source_file_free);
          newer = g_steal_pointer (&file);
          newer_place = i;
        }
    }
  if (newer == NULL && first_fault != NULL)
    g_propagate_error (error, g_steal_pointer (&first_fault));
  else if (newer == NULL)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("It was not found"));
  return g_steal_pointer (&newer);
}

GVariant *
assay_source_moves_add (GVariant *moves, const char *recorded, const char *found)
{
  gsize n_recorded = strlen (recorded), n_found = strlen (found);
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  const char *old_from, *old_to;
  GVariantBuilder builder;
  GVariantIter iter;

  for (gsize i = n_recorded, j = n_found; i > 0 && j > 1 && recorded[i - 1] == found[j - 1];)
    {
      i--;
      j--;
      if ((i == 0 || recorded[i - 1] == '/') && found[j - 1] == '/')
        {
          n_recorded = i;
          n_found = j;
        }
    }
  from = g_strndup (recorded, n_recorded);
  to = g_strndup (found, n_found);
  g_variant_builder_init (&builder, G_VARIANT_TYPE (ASSAY_SOURCE_MOVES_TYPE));
  g_variant_builder_add (&builder, "(s^ay)", from, to);
  g_variant_iter_init (&iter, moves);
  for (guint n = 1; n < MAX_MOVES && g_variant_iter_next (&iter, "(&s^&ay)", &old_from, &old_to);
       n++)
    if (!g_str_equal (old_from, from) || !g_str_equal (old_to, to))
      g_variant_builder_add (&builder, "(s^ay)", old_from, old_to);
  return g_variant_builder_end (&builder);
}
