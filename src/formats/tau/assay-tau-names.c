#include "assay-tau-names.h"

#include "assay-limits.h"
#include "assay-short-name.h"
#include "assay-text.h"

#define POSITION_START " [{"

/* A frame of the latest path: where it ends in the name, and the stack up to there. */
typedef struct
{
  gsize end;
  guint32 stack;
} Frame;

struct _AssayTauNames
{
  AssayProfileBuilder *builder;
  /* From a frame as it is written to its location plus one: first frames, and the others with the
   * arrow before them. */
  GHashTable *roots, *callees;
  GStringChunk *pool;
  /* By location: its key among the callees, or NULL. */
  GPtrArray *callee_texts;
  /* Neighbouring paths mostly start alike, and that part is not read again. */
  GString *latest;
  GArray *frames;
};

AssayTauNames *
assay_tau_names_new (AssayProfileBuilder *builder)
{
  return g_memdup2 (&(AssayTauNames){ builder, g_hash_table_new (g_str_hash, g_str_equal),
                                      g_hash_table_new (g_str_hash, g_str_equal),
                                      g_string_chunk_new (1 << 16), g_ptr_array_new (),
                                      g_string_new (NULL),
                                      g_array_new (FALSE, FALSE, sizeof (Frame)) },
                    sizeof (AssayTauNames));
}

void
assay_tau_names_free (AssayTauNames *self)
{
  g_hash_table_unref (self->roots);
  g_hash_table_unref (self->callees);
  g_string_chunk_free (self->pool);
  g_ptr_array_unref (self->callee_texts);
  g_string_free (self->latest, TRUE);
  g_array_unref (self->frames);
  g_free (self);
}

static AssayEventKind
read_kind (const char *name)
{
  if (g_str_has_prefix (name, "[SAMPLE]"))
    return ASSAY_EVENT_SAMPLE;
  if (g_str_has_prefix (name, "[SUMMARY]") || g_str_has_prefix (name, "[CONTEXT]")
      || g_str_has_prefix (name, "[UNWIND]"))
    return ASSAY_EVENT_SAMPLE_ROLLUP;
  return ASSAY_EVENT_TIMER;
}

/* A position is "[{FILE} {LINE,COLUMN}-{LINE,COLUMN}]", or its start. */
static const AssayFunction *
add_function (AssayTauNames *self, const char *name, GError **error)
{
  const char *position = strstr (name, POSITION_START);
  const char *path = position != NULL ? position + strlen (POSITION_START) : "";
  gsize length = strcspn (path, "}");
  g_autofree char *file = length > 0 ? g_strndup (path, length) : NULL;
  AssayFunction function = { name, .file = file, .kind = read_kind (name) };

  if (g_str_has_prefix (path + length, "} {"))
    function.first_line =
        CLAMP (g_ascii_strtoll (path + length + strlen ("} {"), NULL, 10), 0, G_MAXUINT32);
  return assay_profile_builder_add_function (self->builder, &function, error);
}

/* @text is a frame, whose own name starts after @arrow_size bytes. */
static guint32
add_location (AssayTauNames *self, const char *text, gsize arrow_size, GError **error)
{
  GHashTable *known = arrow_size == 0 ? self->roots : self->callees;
  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (known, text)) - 1;
  g_autofree char *arrow = NULL;
  AssayLocation location = { 0 };
  char *key;

  if (index != ASSAY_NO_INDEX)
    return index;
  location.function = add_function (self, text + arrow_size, error);
  if (location.function == NULL)
    return ASSAY_NO_INDEX;
  arrow = g_strndup (text, arrow_size);
  location.arrow = arrow_size == 0 || g_str_equal (arrow, ASSAY_ARROW) ? NULL : arrow;
  index = assay_profile_builder_add_location (self->builder, location);
  key = g_string_chunk_insert (self->pool, text);
  g_hash_table_insert (known, key, GUINT_TO_POINTER (index + 1));
  if (known == self->callees && text[arrow_size] != '\0')
    {
      g_ptr_array_set_size (self->callee_texts, (int) MAX (self->callee_texts->len, index + 1));
      self->callee_texts->pdata[index] = key;
    }
  return index;
}

static gboolean
is_blank (char character)
{
  return character != '\0' && (guchar) character <= ' ';
}

static gsize
skip_blanks (const char *name, gsize at)
{
  while (is_blank (name[at]))
    at++;
  return at;
}

/* Drops the frames of the latest path that @name does not start with. */
static void
keep_common_frames (AssayTauNames *self, const char *name, gsize length)
{
  guint count = self->frames->len;

  for (; count > 0; count--)
    {
      gsize end = g_array_index (self->frames, Frame, count - 1).end;

      /* The end is compared first, since that is where most paths differ. */
      if (end < length && name[end - 1] == self->latest->str[end - 1] && name[end - 1] != '<'
          && g_str_has_prefix (name + skip_blanks (name, end), "=>")
          && memcmp (name, self->latest->str, end) == 0)
        break;
    }
  g_array_set_size (self->frames, count);
  g_string_append_len (g_string_truncate (self->latest, 0), name, (gssize) length);
}

/* A stack's first callee mostly comes right after it. Where @name goes on with that and a further
 * frame, this moves @frame there without searching for anything. */
static gboolean
follow_first_callee (const AssayTauNames *self, const GArray *stacks, const char *name,
                     Frame *frame)
{
  const AssayStack *next = (const AssayStack *) stacks->data + frame->stack + 1;
  const char *text, *rest = name + frame->end;

  if (frame->stack == 0 || frame->stack + 1 >= stacks->len || next->parent != frame->stack
      || next->location >= self->callee_texts->len
      || (text = self->callee_texts->pdata[next->location]) == NULL)
    return FALSE;
  for (; *text != '\0'; text++, rest++)
    if (*text != *rest)
      return FALSE;
  if (rest[0] != ' ' || rest[1] != '=' || rest[2] != '>')
    return FALSE;
  *frame = (Frame){ rest - name, frame->stack + 1 };
  return TRUE;
}

/* Moves @frame to the next one of the latest path, and says whether that has a name. Its stack is
 * ASSAY_NO_INDEX on failure. */
static gboolean
read_frame (AssayTauNames *self, Frame *frame, GError **error)
{
  char *text = self->latest->str, after;
  gsize start = frame->end;
  gsize after_arrow = frame->stack != 0 ? skip_blanks (text, start) + strlen ("=>") : 0;
  gsize own_start = skip_blanks (text, after_arrow);
  const char *arrow = assay_name_find_arrow (text + after_arrow);
  guint32 location;

  frame->end = arrow != NULL ? (gsize) (arrow - text) : self->latest->len;
  while (frame->end > own_start && is_blank (text[frame->end - 1]))
    frame->end--;
  after = text[frame->end];
  text[frame->end] = '\0';
  location = add_location (self, text + start, own_start - start, error);
  text[frame->end] = after;
  frame->stack =
      location != ASSAY_NO_INDEX
          ? assay_profile_builder_add_stack (self->builder, frame->stack, location, error)
          : ASSAY_NO_INDEX;
  return frame->stack != ASSAY_NO_INDEX && frame->end > own_start;
}

guint32
assay_tau_names_add_stack (AssayTauNames *self, const char *name, GError **error)
{
  const GArray *stacks = assay_profile_builder_peek (self->builder)->stacks;
  gsize length = strlen (name);
  Frame frame = { 0 };

  keep_common_frames (self, name, length);
  if (self->frames->len > 0)
    frame = g_array_index (self->frames, Frame, self->frames->len - 1);
  while (frame.end < length && frame.stack != ASSAY_NO_INDEX)
    if (follow_first_callee (self, stacks, name, &frame) || read_frame (self, &frame, error))
      g_array_append_val (self->frames, frame);
  return frame.stack;
}

int
assay_tau_names_add_event (AssayTauNames *self, const char *name, GError **error)
{
  const AssayFunction *function;
  guint32 stack;

  if (assay_name_find_arrow (name) == NULL)
    {
      function = add_function (self, name, error);
      return function != NULL ? (int) assay_profile_builder_add_flat_event (self->builder, function)
                              : -1;
    }
  stack = assay_check_name (name, error) ? assay_tau_names_add_stack (self, name, error)
                                         : ASSAY_NO_INDEX;
  return stack != ASSAY_NO_INDEX ? (int) assay_profile_builder_add_path_event (self->builder, stack)
                                 : -1;
}

/* A function can have other spaces in its name within a path than on its own. */
void
assay_tau_names_finish (AssayTauNames *self)
{
  const GPtrArray *functions = assay_profile_builder_peek (self->builder)->functions;
  g_autoptr (GHashTable) unmeasured = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < functions->len; i++)
    if (((const AssayFunction *) functions->pdata[i])->event == ASSAY_NO_INDEX)
      g_hash_table_insert (
          unmeasured,
          assay_text_squeeze (g_strdup (((const AssayFunction *) functions->pdata[i])->name)),
          functions->pdata[i]);
  for (guint i = 0; i < functions->len && g_hash_table_size (unmeasured) > 0; i++)
    {
      const AssayFunction *measured = functions->pdata[i];
      g_autofree char *name = assay_text_squeeze (g_strdup (measured->name));
      AssayFunction *twin = g_hash_table_lookup (unmeasured, name);

      if (twin != NULL && measured->event != ASSAY_NO_INDEX)
        twin->event = measured->event;
    }
}
