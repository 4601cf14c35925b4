#include "assay-short-name.h"

#include "assay-demangler.h"
#include "assay-text.h"

#define POSITION_START " [{"
#define THROTTLED " [THROTTLED]"
#define OPARI_PLACE " [OpenMP location: file:"
#define MAX_TEMPLATE_LENGTH 16

typedef void (*FrameFunc) (GString *frame);

const char *
assay_name_find_arrow (const char *name)
{
  /* C++ has an operator<=>, which separates nothing. */
  for (const char *at = strchr (name, '='); at != NULL; at = strchr (at + 1, '='))
    if (at[1] == '>' && at > name && at[-1] != '<')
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

/* The end of "operator<<" or "operator()", whose brackets open nothing; or @at. */
static const char *
skip_operator (const char *at)
{
  const char *after = at + strlen ("operator");

  if (!g_str_has_prefix (at, "operator"))
    return at;
  after += strspn (after, " ");
  return after + (g_str_has_prefix (after, "()") ? 2 : strspn (after, "<>=-"));
}

/* The end of the parameters at @at if they belong to a scope, as in "f(int)::{lambda(int)#1}::g";
 * or @at. Go's "os.(*File).Read" and Ruby's "block (2 levels) in f" have such brackets too. */
static const char *
skip_scope_parameters (const char *at)
{
  const char *end = at + 1;

  for (guint depth = 1; *end != '\0' && depth > 0; end++)
    depth += (*end == '(') - (*end == ')');
  if (g_str_has_prefix (end, " const::"))
    end += strlen (" const");
  return *end == '#' || *end == ':' || (*end == '.' && end[1] != '\0')
                 || g_str_has_prefix (end, " in ")
             ? end
             : at;
}

/* The parenthesis that opens a function's parameters, or NULL. *name gets where the function's own
 * name starts, after its return type. */
static const char *
find_parameters (const char *frame, const char **name)
{
  static const char anonymous[] = "(anonymous namespace)";
  gboolean is_operator = FALSE;
  int depth = 0;

  *name = frame += strspn (frame, " ");
  for (const char *at = frame; *at != '\0' && !g_str_has_prefix (at, POSITION_START); at++)
    {
      const char *past = *at == 'o' ? skip_operator (at) : at;

      is_operator |= past > at && depth == 0;
      if (*at == '(' && g_str_has_prefix (at, anonymous))
        past = at + strlen (anonymous);
      else if (*at == '(' && depth == 0)
        past = skip_scope_parameters (at);
      if (past > at)
        at = past - 1;
      else if (*at == '(' && depth == 0)
        return at > frame ? at : NULL;
      else if (strchr ("<>[]", *at) != NULL)
        depth = MAX (depth + (*at == '<' || *at == '[' ? 1 : -1), 0);
      else if (depth == 0 && !is_operator && strchr (" *&", *at) != NULL && at[1] != '(')
        *name = at + 1;
    }
  return NULL;
}

/* Where the return type starts that stands before @name, after such as "[SAMPLE] ", "Loop: " or
 * "OpenMP_Task ". A timer can be called "Read input()", so only a signature with more to it than
 * that has one. */
static const char *
find_return_type (const char *frame, const char *name, const char *parameters)
{
  static const char *const types[] = { "void ", "int ",   "double ",   "float ", "bool ",
                                       "char ", "const ", "unsigned ", "long " };
  gboolean is_signature = parameters[1] != ')' || parameters[2] != '\0';
  const char *start = frame;

  for (const char *at = frame; at < name; at++)
    if (at[1] == ' '
        && (*at == ':' || (*at == ']' && *start == '[') || g_str_has_prefix (start, "OpenMP_")))
      start = at + 2;
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    is_signature |= g_str_has_prefix (start, types[i]);
  return is_signature && parameters[-1] != ' ' && *start != '!' ? MIN (start, name) : name;
}

/* "for (loop body) [OpenMP location: file:/src/a.c <20, 29>]" becomes "for (loop body) a.c:20". */
static gboolean
shorten_openmp_region (GString *frame)
{
  const char *place = strstr (frame->str, OPARI_PLACE);
  const char *path = place != NULL ? place + strlen (OPARI_PLACE) : NULL;
  const char *lines = path != NULL ? g_strrstr (path, " <") : NULL;
  const char *slash = lines != NULL ? g_strrstr_len (path, lines - path, "/") : NULL;
  g_autofree char *position = NULL;

  if (lines == NULL)
    return FALSE;
  path = slash != NULL ? slash + 1 : path;
  position = g_strdup_printf (" %.*s:%.*s", (int) (lines - path), path,
                              (int) strcspn (lines + 2, ",>"), lines + 2);
  g_string_append (g_string_truncate (frame, place - frame->str), position);
  return TRUE;
}

/* Leaves what is before the return type, the name, and "()". */
static gboolean
shorten_signature (GString *frame)
{
  const char *name, *parameters = find_parameters (frame->str, &name), *type;

  /* Such as "!$omp critical(name) @a.c:9". */
  if (parameters == NULL || strstr (parameters, " @") != NULL)
    return FALSE;
  type = find_return_type (frame->str, name, parameters);
  g_string_append (g_string_truncate (frame, parameters - frame->str), "()");
  g_string_erase (frame, type - frame->str, name - type);
  return TRUE;
}

/* In place of the first word that is a mangled name. */
static void
demangle (GString *frame)
{
  for (const char *at = strchr (frame->str, '_'); at != NULL; at = strchr (at + 1, '_'))
    if ((at == frame->str || at[-1] == ' ') && (at[1] == 'Z' || at[1] == 'R'))
      {
        gssize start = at - frame->str, length = (gssize) strcspn (at, " @");
        g_autofree char *mangled = g_strndup (at, length);
        g_autofree char *name = assay_demangle (mangled);

        if (name != NULL)
          g_string_insert (g_string_erase (frame, start, length), start, name);
        return;
      }
}

/* The part of "[{/a/b/x.c} {1,2}]" that starts at "x.c". */
static const char *
find_file_name (const char *position)
{
  const char *path = position + strlen (POSITION_START);
  const char *slash = g_strrstr_len (path, (gssize) strcspn (path, "}"), "/");

  return slash != NULL ? slash + 1 : path;
}

/* Leaves "<…>" of each long list of template arguments. A name of Rust can begin with its type in
 * such brackets. */
static void
fold_templates (GString *frame)
{
  gsize open = 0;
  guint depth = 0;

  for (gsize i = 1; i < frame->len; i++)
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
shorten_position (GString *frame)
{
  const char *position = strstr (frame->str, POSITION_START);
  const char *path = position != NULL ? position + strlen (POSITION_START) : NULL;

  if (position != NULL && find_file_name (position) > path)
    g_string_erase (frame, path - frame->str, find_file_name (position) - path);
  else if (position != NULL)
    g_string_truncate (frame, position - frame->str);
}

/* Rust ends a name in "::h" and 16 digits, which change from one build to the next. */
static void
strip_hash (GString *frame)
{
  const char *hash = g_strrstr (frame->str, "::h");

  if (hash != NULL && strspn (hash + 3, "0123456789abcdef") == 16 && strchr (" ", hash[19]) != NULL)
    g_string_erase (frame, hash - frame->str, 19);
}

static void
shorten_frame (GString *frame)
{
  gboolean throttled = strstr (frame->str, THROTTLED) != NULL;

  if (!shorten_openmp_region (frame) && !shorten_signature (frame))
    shorten_position (frame);
  demangle (frame);
  strip_hash (frame);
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
  strip_hash (frame);
}

/* The brackets of "solve (coarse)", "step(3)" and "!$omp critical(name) @a.c:9" hold no types. */
static void
strip_types (GString *frame)
{
  const char *name, *parameters, *type, *end;

  strip_position (frame);
  demangle (frame);
  parameters = find_parameters (frame->str, &name);
  end = parameters != NULL ? strrchr (parameters, ')') : NULL;
  if (end == NULL || parameters[-1] == ' ' || g_ascii_isdigit (parameters[1])
      || strstr (parameters, " @") != NULL)
    return;
  type = find_return_type (frame->str, name, parameters);
  g_string_erase (frame, parameters + 1 - frame->str, end - parameters - 1);
  g_string_erase (frame, type - frame->str, name - type);
}

char *
assay_name_shorten (const char *name)
{
  return map_frames (name, shorten_frame);
}

char *
assay_name_get_bare (const char *name)
{
  const char *start, *parameters;

  while (*name == '[' && strstr (name, "] ") != NULL)
    name = strstr (name, "] ") + 2;
  parameters = find_parameters (name, &start);
  if (parameters == NULL || find_return_type (name, start, parameters) > name)
    start = name;
  return g_strchomp (
      g_strndup (start, MIN (strcspn (start, "[@"),
                             parameters != NULL ? (gsize) (parameters - start) : G_MAXSIZE)));
}

char *
assay_name_strip_position (const char *name)
{
  return map_frames (name, strip_position);
}

char *
assay_name_strip_types (const char *name)
{
  return map_frames (name, strip_types);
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

gboolean
assay_name_is_shared_library (const char *module)
{
  return g_str_has_suffix (module, ".so") || strstr (module, ".so.") != NULL;
}
