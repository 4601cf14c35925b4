#pragma once

#include "assay-json.h"

/* All that a speedscope file says. It is kept, since the frames can come after their uses. */

typedef struct
{
  /* @file is NULL, and @line 0, where it has none. */
  const char *name, *file;
  guint32 line;
} AssaySpeedscopeFrame;

typedef struct
{
  double at;
  guint32 frame;
  gboolean opens;
} AssaySpeedscopeEvent;

/* A thread, with samples or with events. */
typedef struct
{
  /* May be NULL. */
  const char *name;
  /* Its values times @factor are in @unit. */
  AssayUnit unit;
  double factor;
  /* The frames of all samples (guint32), where each sample ends among them (guint), and their
   * weights (double). */
  GArray *frames, *ends, *weights;
  /* AssaySpeedscopeEvent, in order of time. */
  GArray *events;
} AssaySpeedscopeProfile;

typedef struct
{
  GArray *frames, *profiles;

  /*< private >*/
  AssayTrial *trial;
  GStringChunk *pool;
  AssaySpeedscopeEvent event;
  gsize n_items;
} AssaySpeedscopeFile;

/* Gives the trial its metadata, and its warnings. Every index of a frame is then in range. */
gboolean assay_speedscope_file_read (AssaySpeedscopeFile *self, AssayTrial *trial,
                                     AssayInput *input, GError **error);
void assay_speedscope_file_clear (AssaySpeedscopeFile *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssaySpeedscopeFile, assay_speedscope_file_clear)

/* pyinstrument's frame for the own time of its caller. */
static inline gboolean
assay_speedscope_file_is_self (const AssaySpeedscopeFile *self, guint32 frame)
{
  return g_str_equal (g_array_index (self->frames, AssaySpeedscopeFrame, frame).name, "[self]");
}
