#include "assay-stack-maker.h"

#include "assay-frame-set.h"
#include "assay-symbol-name.h"

/* No record has room for more addresses. */
#define MAX_DEPTH (G_MAXUINT16 / sizeof (guint64) + 2)
/* The kernel's limit on a call chain, where the event does not state one. */
#define USUAL_MAX_CHAIN 127
#define RECENT_ADDRESS_BITS 12
#define RECENT_CALLS_AT_ONCE 1024

/* What is known of an address. */
typedef struct
{
  /* Among the maker's frames, the outermost first. */
  guint32 first_frame, n_frames;
  /* Its one frame if it is named after its module; else ASSAY_NO_INDEX. */
  guint32 nameless_frame;
  guint8 can_unwind, may_start_thread;
  /* The rule is made when it is first needed, from the binary. */
  AssayUnwindRule *rule;
  AssayBinary *binary;
  guint64 offset;
} Place;

typedef struct
{
  guint64 address;
  guint32 version, place;
} RecentAddress;

/* The place that a stack was last found to call, and the stack that this made. */
typedef struct
{
  guint32 place, stack;
} RecentCall;

struct _AssayStackMaker
{
  AssaySampleSink *sink;
  AssayModules *modules;
  const AssayRecordOrigin *origin;
  AssayFrameSet *frame_set;
  GArray *places, *frames;
  guint32 kernel_place, unknown_place, cut_place;
  guint round;
  /* Most frames of a sample are as in one shortly before. The calls are by the sink's stacks. */
  RecentAddress recent_addresses[1 << RECENT_ADDRESS_BITS];
  GArray *recent_calls;

  /* The sample in hand: its process, the mapping of its last address, and its places, the innermost
   * first. An error waits until the path is whole. */
  AssayAddressSpace *space;
  AssayAddressRange mapping;
  guint32 path[MAX_DEPTH + 1];
  guint depth;
  gboolean is_cut_short;
  GError *error;
};

static void
clear_place (gpointer place)
{
  g_free (((Place *) place)->rule);
}

AssayStackMaker *
assay_stack_maker_new (AssaySampleSink *sink, AssayModules *modules,
                       const AssayRecordOrigin *origin)
{
  AssayStackMaker *self = g_new0 (AssayStackMaker, 1);

  self->sink = sink;
  self->modules = modules;
  self->origin = origin;
  self->frame_set = assay_frame_set_new (sink);
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  self->frames = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->recent_calls = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (RecentCall)), 1);
  self->kernel_place = self->unknown_place = self->cut_place = ASSAY_NO_INDEX;
  self->round = 1;
  g_array_set_clear_func (self->places, clear_place);
  return self;
}

void
assay_stack_maker_free (AssayStackMaker *self)
{
  assay_frame_set_free (self->frame_set);
  g_array_unref (self->places);
  g_array_unref (self->frames);
  g_array_unref (self->recent_calls);
  g_free (self);
}

void
assay_stack_maker_begin_round (AssayStackMaker *self)
{
  self->round++;
}

static Place *
get_place (const AssayStackMaker *self, guint32 index)
{
  return &g_array_index (self->places, Place, index);
}

/* A chain of frame pointers ends in these when it is as whole as it can be. */
static gboolean
starts_threads (const char *function)
{
  static const char *const starts[] = { "__libc_start_", "libc_start_", "start_thread",
                                        "runtime.goexit" };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (function, starts[i]))
      return TRUE;
  return FALSE;
}

/* Without frames, the place is named after @module. */
static guint32
add_place (AssayStackMaker *self, Place place, const AssayFrame *frames, guint n_frames,
           const char *module)
{
  place.first_frame = self->frames->len;
  place.nameless_frame = ASSAY_NO_INDEX;
  place.may_start_thread = n_frames == 0 || starts_threads (frames->function);
  for (guint i = 0; self->error == NULL && i < MAX (n_frames, 1); i++)
    {
      guint32 frame = n_frames > 0
                          ? assay_frame_set_add (self->frame_set, &frames[i], &self->error)
                          : assay_frame_set_add_nameless (self->frame_set, module, &self->error);

      g_array_append_val (self->frames, frame);
      if (n_frames == 0)
        place.nameless_frame = frame;
    }
  place.n_frames = self->frames->len - place.first_frame;
  return g_array_append_val (self->places, place)->len - 1;
}

static guint32
get_nameless_place (AssayStackMaker *self, guint32 *known, const char *module, gboolean can_unwind)
{
  if (*known == ASSAY_NO_INDEX)
    *known = add_place (self, (Place){ .can_unwind = can_unwind }, NULL, 0, module);
  return *known;
}

static guint32
find_jit_place (AssayStackMaker *self, AssayModule *module, guint64 address)
{
  AssayAddressSpace *space = self->space;
  AssayAddressRange *code = NULL;

  if (self->origin->is_local)
    {
      if (space->jit_map == NULL)
        space->jit_map = assay_jit_map_new (space->pid, self->origin->began);
      if (space->jit_round != self->round)
        assay_jit_map_update (space->jit_map);
      space->jit_round = self->round;
      code = assay_jit_map_find (space->jit_map, address);
    }
  if (code == NULL)
    return get_nameless_place (self, &module->nameless_place, module->path, TRUE);
  if (code->number == ASSAY_NO_INDEX)
    {
      g_autofree char *name = assay_tidy_symbol (code->data);

      code->number = add_place (self, (Place){ .can_unwind = TRUE },
                                &(AssayFrame){ name, module->path }, 1, NULL);
    }
  return code->number;
}

static guint32
learn_place (AssayStackMaker *self, AssayModule *module, guint64 address)
{
  guint64 offset = address + self->mapping.number;
  const GArray *frames;
  guint32 place;

  if (module->is_anonymous)
    return find_jit_place (self, module, address);
  if (!module->was_sought)
    assay_modules_seek (self->modules, module);
  if (module->binary == NULL)
    return get_nameless_place (self, &module->nameless_place, module->path, FALSE);
  frames = assay_binary_describe (module->binary, offset);
  place = add_place (self, (Place){ .binary = module->binary, offset, .can_unwind = TRUE },
                     (const AssayFrame *) frames->data, frames->len, module->path);
  if (self->error == NULL)
    assay_id_map_add (&module->places, offset, place, &self->error);
  return place;
}

static guint32
look_up_place (AssayStackMaker *self, guint64 address, RecentAddress *recent)
{
  AssayModule *module;
  guint32 place;

  if (address < self->mapping.start || address >= self->mapping.end)
    {
      const AssayAddressRange *mapping =
          self->space->mappings != NULL ? assay_address_map_find (self->space->mappings, address)
                                        : NULL;

      if (mapping == NULL)
        return ASSAY_NO_INDEX;
      self->mapping = *mapping;
    }
  module = (AssayModule *) self->mapping.data;
  place = assay_id_map_find (&module->places, address + self->mapping.number);
  if (place == ASSAY_NO_INDEX)
    place = learn_place (self, module, address);
  /* Code that is made at run time changes under the same mapping. */
  if (!module->is_anonymous)
    *recent = (RecentAddress){ address, self->space->version, place };
  return place;
}

/* ASSAY_NO_INDEX for an address at which no code is mapped. */
static inline guint32
find_place (AssayStackMaker *self, guint64 address)
{
  RecentAddress *recent =
      &self->recent_addresses[(guint32) (address * 0x9E3779B1U) >> (32 - RECENT_ADDRESS_BITS)];

  return recent->address == address && recent->version == self->space->version && address != 0
             ? recent->place
             : look_up_place (self, address, recent);
}

static void
push (AssayStackMaker *self, guint32 place)
{
  self->path[self->depth++] =
      place != ASSAY_NO_INDEX
          ? place
          : get_nameless_place (self, &self->unknown_place, ASSAY_UNKNOWN_NAME, FALSE);
}

/* NULL where there is none. */
static inline const AssayUnwindRule *
get_rule (Place *place, const AssayArchitecture *architecture)
{
  if (place->binary != NULL && architecture != NULL)
    place->rule =
        assay_binary_make_rule (g_steal_pointer (&place->binary), place->offset, architecture);
  return place->rule;
}

static gboolean
surely_has_caller (AssayStackMaker *self, Place *place)
{
  const AssayUnwindRule *rule =
      place->may_start_thread
          ? NULL
          : get_rule (place, assay_architecture_find (self->origin->architecture));

  return rule != NULL && !assay_unwind_rule_is_root (rule);
}

/* With @has_leaf, the path has the innermost of the program's frames already. */
static void
follow_chain (AssayStackMaker *self, const AssayPerfRecord *sample, guint max_length,
              gboolean has_leaf)
{
  guint length = 0, n_own = 0, n_sound = self->depth;
  gboolean is_own = has_leaf || sample->type == ASSAY_RECORD_DEFERRED_CHAIN;

  for (guint i = 0; i < sample->chain.count; i++)
    {
      guint64 address = assay_load_u64 (sample->bytes + sample->chain.at + i * sizeof address);
      guint32 place;

      if (address >= (guint64) PERF_CONTEXT_MAX)
        {
          is_own = address == (guint64) PERF_CONTEXT_USER;
          continue;
        }
      length++;
      if (!is_own || (n_own++ == 0 && has_leaf))
        continue;
      /* A return address may be the first of the next line, or of the next function. */
      place = find_place (self, address - (n_own > 1));
      push (self, place);
      if (place != ASSAY_NO_INDEX)
        n_sound = self->depth;
    }
  /* Code without frame pointers leaves the chain to end in numbers that are not addresses. */
  self->is_cut_short =
      (length >= max_length && n_sound == self->depth)
      || (n_own > 0 && surely_has_caller (self, get_place (self, self->path[n_sound - 1])));
  self->depth = n_sound;
}

static gboolean
unwind (AssayStackMaker *self, const AssayPerfRecord *sample, guint64 mask, gboolean has_leaf)
{
  const AssayArchitecture *architecture = assay_architecture_find (self->origin->architecture);
  AssayUnwound outcome = ASSAY_UNWOUND_ONE_FRAME;
  AssayUnwinder unwinder;

  if (architecture == NULL || sample->registers.at == 0
      || !assay_unwinder_start (&unwinder, architecture, mask, sample->bytes + sample->registers.at,
                                sample->bytes + sample->stack.at, sample->stack.count))
    return FALSE;
  for (; outcome == ASSAY_UNWOUND_ONE_FRAME && self->depth < MAX_DEPTH; has_leaf = FALSE)
    {
      guint32 index = find_place (self, unwinder.address);
      Place *place;

      if (index == ASSAY_NO_INDEX)
        return FALSE;
      if (!has_leaf)
        push (self, index);
      place = get_place (self, index);
      if (!place->can_unwind)
        return FALSE;
      outcome = assay_unwinder_step (&unwinder, get_rule (place, architecture));
    }
  return outcome == ASSAY_UNWOUND_TO_THE_ROOT;
}

static guint32
add_call (AssayStackMaker *self, guint32 caller, guint32 index, GError **error)
{
  const Place *place = get_place (self, index);
  const guint32 *frames = &g_array_index (self->frames, guint32, place->first_frame);
  guint32 stack = caller;

  for (guint i = 0; i < place->n_frames && stack != ASSAY_NO_INDEX; i++)
    stack = self->sink->add_stack (self->sink, stack, frames[i], error);
  if (stack == ASSAY_NO_INDEX)
    return stack;
  if (MAX (caller, stack) >= self->recent_calls->len)
    g_array_set_size (self->recent_calls, MAX (caller, stack) + RECENT_CALLS_AT_ONCE);
  g_array_index (self->recent_calls, RecentCall, caller) = (RecentCall){ index, stack };
  return stack;
}

static guint32
add_path (AssayStackMaker *self, GError **error)
{
  guint32 stack = 0, nameless = ASSAY_NO_INDEX;

  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return ASSAY_NO_INDEX;
    }
  for (guint i = self->depth; stack != ASSAY_NO_INDEX && i-- > 0;)
    {
      RecentCall recent = g_array_index (self->recent_calls, RecentCall, stack);
      guint32 index = self->path[i], outer = nameless;

      /* Calls within code that has no names would look like recursion. */
      nameless = get_place (self, index)->nameless_frame;
      if (nameless == ASSAY_NO_INDEX || nameless != outer)
        stack = recent.place == index && recent.stack != 0 ? recent.stack
                                                           : add_call (self, stack, index, error);
    }
  return stack;
}

guint32
assay_stack_maker_make (AssayStackMaker *self, AssayAddressSpace *space,
                        const AssayPerfRecord *sample, const AssayPerfRecord *trace,
                        const struct perf_event_attr *attr, GError **error)
{
  guint mode = sample->misc & PERF_RECORD_MISC_CPUMODE_MASK;
  gboolean is_user = mode == PERF_RECORD_MISC_USER || mode == PERF_RECORD_MISC_CPUMODE_UNKNOWN;

  self->space = space;
  self->mapping = (AssayAddressRange){ 0 };
  self->depth = 0;
  self->is_cut_short = FALSE;
  if (is_user || mode == PERF_RECORD_MISC_GUEST_USER)
    push (self, is_user ? find_place (self, sample->ip) : ASSAY_NO_INDEX);
  else
    push (self, get_nameless_place (self, &self->kernel_place, ASSAY_KERNEL_NAME, FALSE));

  if (sample->stack.at != 0)
    self->is_cut_short = !unwind (self, sample, attr->sample_regs_user, is_user);
  else
    follow_chain (self, trace,
                  attr->sample_max_stack > 0 ? attr->sample_max_stack : USUAL_MAX_CHAIN, is_user);
  self->is_cut_short |= sample->cookie != 0 && trace == sample;
  if (self->is_cut_short)
    push (self, get_nameless_place (self, &self->cut_place, ASSAY_CUT_SHORT_NAME, FALSE));
  return add_path (self, error);
}

gboolean
assay_stack_maker_was_cut_short (const AssayStackMaker *self)
{
  return self->is_cut_short;
}

guint32
assay_stack_maker_make_placeholder (AssayStackMaker *self, const char *name, GError **error)
{
  guint32 frame = assay_frame_set_add_nameless (self->frame_set, name, error);

  return frame != ASSAY_NO_INDEX ? self->sink->add_stack (self->sink, 0, frame, error) : frame;
}
