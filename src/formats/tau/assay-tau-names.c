#include "assay-tau-names.h"

#include "assay-id-map.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-short-name.h"
#include "assay-text.h"

#define POSITION_START " [{"
/* The most bytes of frames' texts that are remembered. */
#define MAX_KNOWN_SIZE (1 << 30)

/* A frame of the latest path. Its text starts with the arrow before it, if it has one. */
typedef struct
{
  gsize start, name_start, end;
  guint64 hash;
  /* Where the Known with that hash is, or ASSAY_NO_INDEX. */
  guint32 known;
  /* The stack up to here. */
  guint32 stack;
} Frame;

/* A frame as it was written. Its text follows. */
typedef struct
{
  guint32 location, arrow_size, size;
} Known;

struct _AssayTauNames
{
  AssayProfileBuilder *builder;
  /* From a frame's hash to its place in @known. */
  AssayIdMap places;
  GString *known;
  /* Neighbouring paths mostly start alike, and that part is not read again. */
  GString *latest;
  Frame *frames;
  gsize n_frames, room;
  /* The hashes of the last frames of the expected names, in a ring. */
  guint64 expected[ASSAY_TAU_NAMES_AHEAD];
  gsize n_expected;
};

AssayTauNames *
assay_tau_names_new (AssayProfileBuilder *builder)
{
  return g_memdup2 (
      &(AssayTauNames){ builder, .known = g_string_new (NULL), .latest = g_string_new (NULL) },
      sizeof (AssayTauNames));
}

void
assay_tau_names_free (AssayTauNames *self)
{
  assay_id_map_clear (&self->places);
  g_string_free (self->known, TRUE);
  g_string_free (self->latest, TRUE);
  g_free (self->frames);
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

static guint32
add_location (AssayTauNames *self, const Frame *frame, GError **error)
{
  const char *text = self->latest->str + frame->start;
  Known known = { 0, frame->name_start - frame->start, frame->end - frame->start };
  g_autofree char *arrow = g_strndup (text, known.arrow_size);
  g_autofree char *name = g_strndup (text + known.arrow_size, known.size - known.arrow_size);
  AssayLocation location = { add_function (self, name, error) };

  if (location.function == NULL)
    return ASSAY_NO_INDEX;
  location.arrow = *arrow == '\0' || g_str_equal (arrow, ASSAY_ARROW) ? NULL : arrow;
  known.location = assay_profile_builder_add_location (self->builder, location);
  if (frame->known == ASSAY_NO_INDEX && self->known->len < MAX_KNOWN_SIZE
      && assay_id_map_add (&self->places, frame->hash, self->known->len, NULL))
    g_string_append_len (g_string_append_len (self->known, (char *) &known, sizeof known), text,
                         known.size);
  return known.location;
}

static guint32
find_location (AssayTauNames *self, const Frame *frame, GError **error)
{
  Known known;

  if (frame->known == ASSAY_NO_INDEX)
    return add_location (self, frame, error);
  memcpy (&known, self->known->str + frame->known, sizeof known);
  __builtin_prefetch (&g_array_index (assay_profile_builder_peek (self->builder)->locations,
                                      AssayLocation, known.location));
  return known.arrow_size == frame->name_start - frame->start
                 && known.size == frame->end - frame->start
                 && memcmp (self->known->str + frame->known + sizeof known,
                            self->latest->str + frame->start, known.size)
                        == 0
             ? known.location
             : add_location (self, frame, error);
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
  for (; self->n_frames > 0; self->n_frames--)
    {
      gsize end = self->frames[self->n_frames - 1].end;

      /* The end is compared first, since that is where most paths differ. */
      if (end < length && end > self->frames[self->n_frames - 1].name_start
          && name[end - 1] == self->latest->str[end - 1] && name[end - 1] != '<'
          && g_str_has_prefix (name + skip_blanks (name, end), "=>")
          && memcmp (name, self->latest->str, end) == 0)
        break;
    }
  g_string_append_len (g_string_truncate (self->latest, 0), name, (gssize) length);
}

/* Where the text before the last arrow ends, or else 0. */
static gsize
find_end_of_caller (const char *name, gsize length)
{
  gsize end = length;

  while (end > 0 && !(end + 1 < length && name[end] == '=' && name[end + 1] == '>'))
    end--;
  while (end > 0 && is_blank (name[end - 1]))
    end--;
  return end;
}

static guint64
hash_frame (const char *text, gsize start, gsize end)
{
  guint64 hash = 0;

  for (gsize i = start; i < end; i++)
    hash = hash * 127 + (guchar) text[i];
  return hash;
}

static guint32
find_expected (const AssayTauNames *self, guint age)
{
  return assay_id_map_find (
      &self->places,
      self->expected[(self->n_expected + ASSAY_TAU_NAMES_AHEAD - age) % ASSAY_TAU_NAMES_AHEAD]);
}

/* A frame's hash leads to its Known, and that to its location. Each is fetched two names after the
 * one before. */
void
assay_tau_names_expect (AssayTauNames *self, const char *name, gsize length)
{
  guint64 hash = hash_frame (name, find_end_of_caller (name, length), length);
  guint32 recent = find_expected (self, 2), older = find_expected (self, 4);
  Known known;

  self->expected[self->n_expected++ % ASSAY_TAU_NAMES_AHEAD] = hash;
  assay_id_map_prefetch (&self->places, hash);
  if (recent != ASSAY_NO_INDEX)
    __builtin_prefetch (self->known->str + recent);
  if (older == ASSAY_NO_INDEX)
    return;
  memcpy (&known, self->known->str + older, sizeof known);
  __builtin_prefetch (self->known->str + older + sizeof known + known.size);
  __builtin_prefetch (&g_array_index (assay_profile_builder_peek (self->builder)->locations,
                                      AssayLocation, known.location));
}

static Frame
cut_frame (const GString *path, gsize start, gboolean is_first)
{
  const char *text = path->str;
  gsize after_arrow = is_first ? 0 : skip_blanks (text, start) + strlen ("=>");
  const char *arrow = assay_name_find_arrow (text + after_arrow);
  Frame frame = { start, skip_blanks (text, after_arrow),
                  arrow != NULL ? (gsize) (arrow - text) : path->len };

  while (frame.end > frame.name_start && is_blank (text[frame.end - 1]))
    frame.end--;
  frame.hash = hash_frame (text, start, frame.end);
  return frame;
}

/* Most of the time goes into waiting for memory. Each step is taken for all frames before the next,
 * so that they wait together. */
guint32
assay_tau_names_add_stack (AssayTauNames *self, const char *name, GError **error)
{
  gsize length = strlen (name), count;
  guint32 stack;

  keep_common_frames (self, name, length);
  count = self->n_frames;
  stack = count > 0 ? self->frames[count - 1].stack : 0;
  for (gsize at = count > 0 ? self->frames[count - 1].end : 0; at < length;
       at = self->frames[count++].end)
    {
      if (!assay_try_reserve (&self->frames, &self->room, count + 1, sizeof (Frame), error))
        return ASSAY_NO_INDEX;
      self->frames[count] = cut_frame (self->latest, at, count == 0);
      assay_id_map_prefetch (&self->places, self->frames[count].hash);
    }
  for (gsize i = self->n_frames; i < count; i++)
    if ((self->frames[i].known = assay_id_map_find (&self->places, self->frames[i].hash))
        != ASSAY_NO_INDEX)
      __builtin_prefetch (self->known->str + self->frames[i].known);
  for (; self->n_frames < count; self->n_frames++)
    {
      guint32 location = find_location (self, &self->frames[self->n_frames], error);

      if (location == ASSAY_NO_INDEX
          || (stack = assay_profile_builder_add_stack (self->builder, stack, location, error))
                 == ASSAY_NO_INDEX)
        return ASSAY_NO_INDEX;
      self->frames[self->n_frames].stack = stack;
    }
  return stack;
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
