#include "assay-pprof-stacks.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-regex.h"

/* One byte of a sample can name a location, and so stand for this many frames. */
#define MAX_LINES_OF_A_LOCATION 1024
/* A file's own expressions must not be able to take for ever. */
#define WHOLE_NAME "(*LIMIT_MATCH=10000)^(%s)$"

enum
{
  /* The file asks that stacks end above this frame. */
  IS_DROPPED = 1 << 0,
  /* Where pprof-rs takes a sample, and what leads there from the interrupted code. */
  IS_UNWINDER = 1 << 1,
  IS_OF_PROFILER = 1 << 2,
};

/* Its frames are numbered in a row, the innermost first. The count is 0 until it is needed. */
typedef struct
{
  guint32 first, count;
} Location;

struct _AssayPprofStacks
{
  AssayPprofIndex *index;
  AssayStackProfile *profile;
  GRegex *drop, *keep;
  /* @locations is in the file's order, with one more for any that the file lacks. @by_id has the
   * same for ids up to their number, as most files have them, so that those need no search. */
  Location *locations, *by_id;
  guint32 n_locations;
  /* By frame. */
  GByteArray *flags;
  gboolean has_flags;
  /* It is filled from its end. */
  guint32 *stack;
  gsize depth, room;
};

static GRegex *
compile (AssayPprofIndex *index, guint field)
{
  g_autofree char *text = assay_pprof_index_copy_string (index, index->numbers[field]);
  g_autofree char *pattern = text != NULL ? g_strdup_printf (WHOLE_NAME, text) : NULL;

  return pattern != NULL ? g_regex_new (pattern, 0, 0, NULL) : NULL;
}

AssayPprofStacks *
assay_pprof_stacks_new (AssayPprofIndex *index, AssayStackProfile *profile)
{
  AssayPprofStacks *self = g_new (AssayPprofStacks, 1);
  guint32 n_locations = index->messages[PROFILE_LOCATION]->len;

  *self = (AssayPprofStacks){ index,
                              profile,
                              compile (index, PROFILE_DROP_FRAMES),
                              compile (index, PROFILE_KEEP_FRAMES),
                              g_new0 (Location, n_locations + 1),
                              g_new0 (Location, n_locations + 1),
                              n_locations,
                              g_byte_array_new () };
  return self;
}

void
assay_pprof_stacks_free (AssayPprofStacks *self)
{
  g_clear_pointer (&self->drop, g_regex_unref);
  g_clear_pointer (&self->keep, g_regex_unref);
  g_free (self->locations);
  g_free (self->by_id);
  g_byte_array_unref (self->flags);
  g_free (self->stack);
  g_free (self);
}

/* The expressions are for names without their parameters. */
static gboolean
is_dropped (const AssayPprofStacks *self, const char *name)
{
  g_autofree char *bare =
      self->drop != NULL ? assay_regex_fetch (
          assay_regex ("^\\.?\\K(?:\\(anonymous namespace\\)|operator\\(\\)|[^(])*+"), name, 0)
                         : NULL;

  return bare != NULL && g_regex_match (self->drop, bare, 0, NULL)
         && !(self->keep != NULL && g_regex_match (self->keep, bare, 0, NULL));
}

static guint8
flag_frame (const AssayPprofStacks *self, const char *name)
{
  static const char *const of_profiler[] = { "<pprof::backtrace::", "pprof::backtrace::",
                                             "perf_signal_handler", "__restore_rt", "_sigtramp" };
  guint8 flags = is_dropped (self, name) ? IS_DROPPED : 0;

  if (g_str_has_prefix (name, "backtrace::backtrace::") && strstr (name, "::trace") != NULL)
    flags |= IS_UNWINDER | IS_OF_PROFILER;
  for (guint i = 0; i < G_N_ELEMENTS (of_profiler); i++)
    flags |= g_str_has_prefix (name, of_profiler[i]) ? IS_OF_PROFILER : 0;
  return flags;
}

static guint32
to_line (guint64 number)
{
  return number <= G_MAXINT32 ? number : 0;
}

/* @line has the fields of a line's message. */
static gboolean
add_frame (AssayPprofStacks *self, const char *module, const guint64 *line, GError **error)
{
  guint64 function[FUNCTION_END] = { 0 };
  gboolean is_kernel = module != NULL && g_str_has_prefix (module, "[kernel.");
  g_autofree char *name = NULL;
  g_autofree char *file = NULL;
  guint8 flags;

  module = is_kernel ? ASSAY_KERNEL_NAME : module;
  assay_pprof_index_look_up (self->index, PROFILE_FUNCTION, line[LINE_FUNCTION], function,
                             FUNCTION_END);
  file = assay_pprof_index_copy_string (self->index, function[FUNCTION_FILE]);
  name = assay_pprof_index_copy_string (self->index, function[FUNCTION_NAME]);
  if (name == NULL)
    name = assay_pprof_index_copy_string (self->index, function[FUNCTION_MANGLED_NAME]);
  if (name == NULL)
    {
      g_autofree char *base = g_path_get_basename (module != NULL ? module : ASSAY_UNKNOWN_NAME);

      name = g_strdup_printf (*base == '[' ? "%s" : "[%s]", base);
    }
  flags = flag_frame (self, name);
  self->has_flags |= flags != 0;
  g_byte_array_append (self->flags, &flags, 1);
  return assay_stack_profile_add_frame (
             self->profile,
             &(AssayFrame){ name, module, file, file, to_line (function[FUNCTION_FIRST_LINE]),
                            to_line (line[LINE_NUMBER]),
                            is_kernel ? ASSAY_PURPOSE_KERNEL : ASSAY_PURPOSE_WORK },
             error)
         != ASSAY_NO_INDEX;
}

static gboolean
resolve (AssayPprofStacks *self, guint32 nth, GError **error)
{
  AssayBytes message = nth < self->n_locations
                           ? assay_pprof_index_get (self->index, PROFILE_LOCATION, nth)
                           : (AssayBytes){ 0 };
  guint64 location[LOCATION_LINE] = { 0 }, mapping[MAPPING_END] = { 0 };
  guint32 first = self->flags->len;
  g_autofree char *module = NULL;
  AssayField field;

  self->index->lacks_parts |= nth == self->n_locations;
  assay_protobuf_read_numbers (message, location, LOCATION_LINE);
  /* Some writers give each location a mapping, and define none. */
  if (self->index->messages[PROFILE_MAPPING]->len > 0)
    assay_pprof_index_look_up (self->index, PROFILE_MAPPING, location[LOCATION_MAPPING], mapping,
                               MAPPING_END);
  module = assay_pprof_index_copy_string (self->index, mapping[MAPPING_FILE]);
  while (assay_protobuf_read_field (&message, &field))
    {
      guint64 line[LINE_END] = { 0 };

      if (field.number == LOCATION_LINE && assay_protobuf_read_numbers (field.bytes, line, LINE_END)
          && !add_frame (self, module, line, error))
        return FALSE;
    }
  if (self->flags->len == first && !add_frame (self, module, (guint64[LINE_END]){ 0 }, error))
    return FALSE;
  if (!assay_check_count (self->flags->len - first, MAX_LINES_OF_A_LOCATION, _ ("frames"), error))
    return FALSE;
  self->locations[nth] = (Location){ first, self->flags->len - first };
  return TRUE;
}

static gboolean
make_room (AssayPprofStacks *self, gsize depth, GError **error)
{
  gsize had = self->room;

  if (!assay_check_count (depth, ASSAY_MAX_STACKS, _ ("frames"), error)
      || !assay_try_reserve (&self->stack, &self->room, depth, sizeof *self->stack, error))
    return FALSE;
  memmove (self->stack + self->room - self->depth, self->stack + had - self->depth,
           self->depth * sizeof *self->stack);
  return TRUE;
}

/* Its count is 0 on failure. */
static G_GNUC_NO_INLINE Location
find_location (AssayPprofStacks *self, guint64 id, GError **error)
{
  guint32 nth = MIN (assay_pprof_index_find (self->index, PROFILE_LOCATION, id), self->n_locations);

  if ((self->locations[nth].count > 0 || resolve (self, nth, error)) && id <= self->n_locations)
    self->by_id[id] = self->locations[nth];
  return self->locations[nth];
}

gboolean
assay_pprof_stacks_add_callers (AssayPprofStacks *self, AssayBytes ids, GError **error)
{
  guint64 id;

  while (assay_protobuf_read_number (&ids, &id))
    {
      Location location = id <= self->n_locations ? self->by_id[id] : (Location){ 0 };
      guint32 *top;

      if ((location.count == 0 && (location = find_location (self, id, error)).count == 0)
          || (self->depth + location.count >= self->room
              && !make_room (self, self->depth + location.count + 1, error)))
        return FALSE;
      /* Most have one frame or two, and writing a spare one costs less than asking. */
      top = self->stack + self->room - 1 - self->depth;
      top[0] = location.first;
      top[-1] = location.first + 1;
      for (guint32 i = 2; i < location.count; i++)
        *(top - i) = location.first + i;
      self->depth += location.count;
    }
  return TRUE;
}

/* As in pprof, frames to be dropped that come before any other stay. */
static gsize
count_kept (const guint8 *flags, const guint32 *frames, gsize count)
{
  gsize kept = 0;

  if (flags[frames[count - 1]] & IS_UNWINDER)
    while (count > 1 && flags[frames[count - 1]] & IS_OF_PROFILER)
      count--;
  while (kept < count && flags[frames[kept]] & IS_DROPPED)
    kept++;
  while (kept < count && !(flags[frames[kept]] & IS_DROPPED))
    kept++;
  return kept;
}

const guint32 *
assay_pprof_stacks_take (AssayPprofStacks *self, gsize *n_frames)
{
  const guint32 *frames = self->depth > 0 ? self->stack + self->room - self->depth : NULL;

  *n_frames = self->has_flags && frames != NULL
                  ? count_kept (self->flags->data, frames, self->depth)
                  : self->depth;
  self->depth = 0;
  return frames;
}
