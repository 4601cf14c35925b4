/* Recognises OTF, OTF2 and Cube, also in a build that lacks their libraries. */

#include "assay-anchored-formats.h"

#include <glib/gi18n-lib.h>

#include "assay-cube-archive.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"

#define HEAD_SIZE 512

typedef struct
{
  const char *pattern;
  gboolean (*recognises) (const char *head, gsize length);
  /* NULL in a build without the library. */
  gboolean (*read) (AssayLoad *load, const char *path, GError **error);
  const char *library;
} Anchor;

/* The first line is "STREAM:PROCESS,PROCESS", in hexadecimal. */
static gboolean
recognises_otf (const char *head, gsize length)
{
  g_autofree char *start = g_strndup (head, MIN (length, HEAD_SIZE));
  gsize colon = strspn (start, "0123456789abcdef");
  gsize end;

  if (colon == 0 || start[colon] != ':' || !g_ascii_isxdigit (start[colon + 1]))
    return FALSE;
  end = colon + 1 + strspn (start + colon + 1, "0123456789abcdef, \r");
  return end == MIN (length, HEAD_SIZE) || start[end] == '\n';
}

static const Anchor otf = {
  .pattern = "*.otf",
  .recognises = recognises_otf,
#ifdef ASSAY_HAS_OTF
  .read = assay_otf_read,
#endif
  .library = "libotf",
};

/* After a chunk's type and its byte order. */
static gboolean
recognises_otf2 (const char *head, gsize length)
{
  return length >= 2 + sizeof "OTF2" && head[0] == 3
         && memcmp (head + 2, "OTF2", sizeof "OTF2") == 0;
}

static const Anchor otf2 = {
  .pattern = "*.otf2",
  .recognises = recognises_otf2,
#ifdef ASSAY_HAS_OTF2
  .read = assay_otf2_read,
#endif
  .library = "libotf2",
};

static gboolean
recognises_cube (const char *head, gsize length)
{
  return assay_cube_archive_recognise (head, length);
}

static const Anchor cube = { "*.cubex", recognises_cube, assay_cube_read };

static GPtrArray *
find_anchors (const Anchor *anchor, const char *folder)
{
  GPtrArray *paths = assay_folder_find (folder, anchor->pattern);

  for (guint i = paths->len; i-- > 0;)
    {
      AssayLoad silent = { 0 };
      g_autoptr (AssayInput) input = assay_input_open (&silent, paths->pdata[i], NULL);

      if (input != NULL)
        assay_input_want (input, HEAD_SIZE);
      if (input == NULL
          || !anchor->recognises ((const char *) input->at, assay_input_available (input)))
        g_ptr_array_remove_index (paths, i);
    }
  return paths;
}

static gboolean
has_anchor (const Anchor *anchor, const char *folder)
{
  g_autoptr (GPtrArray) paths = find_anchors (anchor, folder);

  return paths->len > 0;
}

static gboolean
read_anchor (const Anchor *anchor, AssayLoad *load, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);

  if (anchor->read == NULL)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This is an %s, and Assay was built without %s, which reads those"),
                       assay_format_get_title (assay_trial_get_format (load->trial)),
                       anchor->library);
  load->origin = g_strdup (path);
  /* Score-P gives these names to the results of every run. */
  load->is_named_by_folder =
      g_str_equal (name, "traces.otf2") || g_str_equal (name, "profile.cubex");
  return anchor->read (load, path, error);
}

static gboolean
read_only_anchor (const Anchor *anchor, AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = find_anchors (anchor, folder);
  g_autofree char *example = NULL;

  if (paths->len == 1)
    return read_anchor (anchor, load, paths->pdata[0], error);
  example = paths->len > 0 ? g_filename_display_basename (paths->pdata[0]) : g_strdup ("");
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                     _ ("This folder holds %'u runs. Open one of them, such as %s"), paths->len,
                     example);
}

#define DEFINE_FORMAT(name, translatable_title, can_be_shared)                                     \
  static gboolean read_##name##_file (AssayLoad *load, AssayInput *input, GError **error)          \
  {                                                                                                \
    return read_anchor (&(name), load, load->path, error);                                         \
  }                                                                                                \
  static gboolean recognises_##name##_folder (const char *folder)                                  \
  {                                                                                                \
    return has_anchor (&(name), folder);                                                           \
  }                                                                                                \
  static gboolean read_##name##_folder (AssayLoad *load, const char *folder, GError **error)       \
  {                                                                                                \
    return read_only_anchor (&(name), load, folder, error);                                        \
  }                                                                                                \
  const AssayFormat assay_##name##_format = {                                                      \
    .id = #name,                                                                                   \
    .title = (translatable_title),                                                                 \
    .recognises_file = recognises_##name,                                                          \
    .read_file = read_##name##_file,                                                               \
    .recognises_folder = recognises_##name##_folder,                                               \
    .read_folder = read_##name##_folder,                                                           \
    .has_shares = (can_be_shared),                                                                 \
  }

DEFINE_FORMAT (otf, N_ ("OTF trace"), TRUE);
DEFINE_FORMAT (otf2, N_ ("OTF2 trace"), TRUE);
DEFINE_FORMAT (cube, N_ ("Cube profile"), FALSE);
