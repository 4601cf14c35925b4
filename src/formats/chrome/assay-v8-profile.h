#pragma once

#include "assay-json.h"
#include "assay-script-functions.h"

/* V8's tree of call stacks and its samples, as a .cpuprofile has them, and a trace in pieces. */

typedef struct
{
  guint32 id;
  /* Among the script's functions. */
  guint32 function;
  double n_hits;
  /* Its range of the profile's ticks. */
  guint32 first_tick, n_ticks;

  /* Resolving sets these. The index of the caller, or ASSAY_NO_INDEX. */
  guint32 parent;
  /* Not for the root, for idle time, or for a node whose callers go round in a circle. */
  gboolean is_frame;
} AssayV8Node;

/* How many of a node's hits fell on a line. */
typedef struct
{
  guint32 line, count;
} AssayV8Ticks;

typedef struct
{
  AssayScriptFunctions *functions;
  /* In nanoseconds; ASSAY_NO_TIME where the file has none. */
  gint64 start, end;
  GArray *nodes; /* AssayV8Node */
  GArray *ticks; /* AssayV8Ticks */
  /* Each sample's node, and the gint64 nanoseconds since the one before. Once resolved: the node's
   * index or ASSAY_NO_INDEX for time outside every call, and the time, which never falls. */
  GArray *samples, *times;
  /* Once resolved: the indexes of the frames, callers first. */
  GArray *order;

  /*< private >*/
  GArray *calls;
} AssayV8Profile;

AssayV8Profile *assay_v8_profile_new (AssayScriptFunctions *functions);
void assay_v8_profile_free (AssayV8Profile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayV8Profile, assay_v8_profile_free)

/* Takes a part of the profile's object, whose own keys are at @level. */
gboolean assay_v8_profile_take (AssayV8Profile *self, const AssayJsonPart *part, guint level,
                                GError **error);
void assay_v8_profile_append (AssayV8Profile *self, const AssayV8Profile *piece);

/* Once all is there. Warns of samples that have no stack. */
gboolean assay_v8_profile_resolve (AssayV8Profile *self, AssayTrial *trial, GError **error);

static inline AssayV8Node *
assay_v8_node (const AssayV8Profile *self, guint32 index)
{
  return &g_array_index (self->nodes, AssayV8Node, index);
}

/* How many samples have both a node and a time. */
static inline guint
assay_v8_profile_count_samples (const AssayV8Profile *self)
{
  return MIN (self->samples->len, self->times->len);
}

/* A sample lasts until the next, and the last one not at all. */
static inline gint64
assay_v8_profile_get_sample_end (const AssayV8Profile *self, guint index)
{
  return g_array_index (self->times, gint64,
                        MIN (index + 1, assay_v8_profile_count_samples (self) - 1));
}

/* The base name of its script, or a name for the engine's own code. */
const char *assay_v8_function_get_group (const AssayScriptFunction *function);
