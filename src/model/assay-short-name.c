#include "assay-short-name.h"

#include "assay-text.h"

#define POSITION_START " [{"
#define THROTTLED " [THROTTLED]"
#define MAX_TEMPLATE_LENGTH 16

typedef void (*FrameFunc) (GString *frame);

const char *
assay_name_find_arrow (const char *name)
{
  /* C++ has an operator<=>, which separates nothing. */
  for (const char *at = strstr (name, "=>"); at != NULL; at = strstr (at + 2, "=>"))
    if (at > name && at[-1] != '<')
      return at;
  return NULL;
}

static const char *
find_leaf (const char *name)
{
  for (const char *arrow = assay_name_find_arrow (name); arrow != NULL;
       arrow = assay_name_find_arrow (name))
    name = arrow + 2;
  return name + strspn (name, " ");
}

static char *
map_frames (const char *name, FrameFunc edit)
{
  GString *result = g_string_new (NULL);

  while (TRUE)
    {
      const char *arrow = assay_name_find_arrow (name);
      g_autoptr (GString) frame = g_string_new_len (name, arrow != NULL ? arrow - name : -1);

      edit (frame);
      g_string_append (result, assay_text_squeeze (assay_text_trim (frame->str)));
      if (arrow == NULL)
        return g_string_free (result, FALSE);
      g_string_append (result, " => ");
      name = arrow + 2;
    }
}

static const char *
find_parameters (const char *frame)
{
  const char *position = strstr (frame, POSITION_START);
  const char *open = strchr (frame, '(');

  while (open != NULL && g_str_has_prefix (open, "(anonymous namespace)"))
    open = strchr (open + 1, '(');
  if (open == NULL || open == frame + strspn (frame, " ") || (position != NULL && position < open))
    return NULL;
  return open;
}

/* The part of "[{/a/b/x.c} {1,2}]" that starts at "x.c". */
static const char *
find_file_name (const char *position)
{
  const char *path = position + strlen (POSITION_START);
  const char *slash = g_strrstr_len (path, (gssize) strcspn (path, "}"), "/");

  return slash != NULL ? slash + 1 : path;
}

/* Leaves "<…>" of each long list of template arguments. */
static void
fold_templates (GString *frame)
{
  gsize open = 0;
  guint depth = 0;

  for (gsize i = 0; i < frame->len; i++)
    if (frame->str[i] == '<' && depth++ == 0)
      {
        open = i + 1;
      }
    else if (frame->str[i] == '>' && depth > 0 && --depth == 0 && i - open > MAX_TEMPLATE_LENGTH)
      {
        g_string_insert (g_string_erase (frame, (gssize) open, (gssize) (i - open)), (gssize) open,
                         "…");
        i = open + strlen ("…");
      }
}

static void
shorten_frame (GString *frame)
{
  const char *parameters = find_parameters (frame->str);
  const char *position = strstr (frame->str, POSITION_START);
  gboolean throttled = strstr (frame->str, THROTTLED) != NULL;

  if (parameters != NULL)
    {
      g_string_truncate (frame, parameters - frame->str);
      g_string_append (frame, "()");
    }
  else if (position != NULL)
    {
      const char *path = position + strlen (POSITION_START);
      const char *file = find_file_name (position);

      if (file > path)
        g_string_erase (frame, path - frame->str, file - path);
      else
        g_string_truncate (frame, position - frame->str);
    }
  fold_templates (frame);
  g_string_replace (frame, "[OPENMP] ", "", 0);
  g_string_replace (frame, "OpenMP_", "", 0);

  /* A throttled event's values are too low, which the reader has to know. */
  if (throttled && strstr (frame->str, THROTTLED) == NULL)
    g_string_append (frame, THROTTLED);
}

static void
strip_position (GString *frame)
{
  const char *start = strstr (frame->str, POSITION_START);
  const char *end = start != NULL ? g_strrstr (start, "}]") : NULL;

  if (end != NULL)
    g_string_erase (frame, start - frame->str, end + 2 - start);
}

char *
assay_name_shorten (const char *name)
{
  return map_frames (name, shorten_frame);
}

char *
assay_name_strip_position (const char *name)
{
  return map_frames (name, strip_position);
}

char *
assay_name_shorten_with_position (const char *name)
{
  const char *position = strstr (find_leaf (name), POSITION_START);
  g_autofree char *bare = assay_name_strip_position (name);
  g_autofree char *short_name = assay_name_shorten (bare);
  GString *label = g_string_new (short_name);

  if (position != NULL)
    {
      const char *file = find_file_name (position);
      const char *line = strstr (file, "} {");

      g_string_append_printf (label, " %.*s", (int) strcspn (file, "}"), file);
      if (line != NULL)
        g_string_append_printf (label, ":%.*s", (int) strcspn (line + 3, ",}"), line + 3);
    }
  return g_string_free (label, FALSE);
}
