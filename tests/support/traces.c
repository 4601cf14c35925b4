#include "traces.h"

#include "analyses.h"
#include "checks.h"
#include "scratch.h"
#include "trials.h"

#ifndef ASSAY_HAS_OTF
const char *
write_otf (const char *name, const char *description)
{
  g_error ("This build has no libotf");
}
#endif

#ifndef ASSAY_HAS_OTF2
const char *
write_otf2 (const char *name, const char *description)
{
  g_error ("This build has no libotf2");
}
#endif

const TraceFormat trace_formats[] = {
#ifdef ASSAY_HAS_OTF
  { "otf", write_otf },
#endif
#ifdef ASSAY_HAS_OTF2
  { "otf2", write_otf2 },
#endif
  { NULL },
};

static void
append_stack (GString *text, AssayView *view, guint32 index)
{
  const AssayStack *stack = assay_profile_stack (profile_of (view), index);

  if (stack->depth > 1)
    {
      append_stack (text, view, stack->parent);
      g_string_append_c (text, '/');
    }
  if (stack->depth > 0)
    g_string_append (text, assay_profile_frame (profile_of (view), index)->function->name);
}

const char *
steps_of (AssayView *view)
{
  const AssayTimeline *timeline = timeline_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = &g_array_index (timeline->tracks, AssayTrack, i);

      for (gsize j = 0; j < track->n_steps; j++)
        {
          g_string_append_printf (text, "%s%g:", j > 0 ? " " : "", track->times[j]);
          append_stack (text, view, track->stacks[j]);
        }
      g_string_append_c (text, '\n');
    }
  return text->str;
}

const char *
messages_of (AssayView *view)
{
  const AssayTimeline *timeline = timeline_of (view);
  GString *text = hold_bytes ("", 0);

  for (gsize i = 0; i < timeline->n_messages; i++)
    {
      const AssayMessage *message = &timeline->messages[i];

      g_string_append_printf (text, "%u>%u %g %g %g\n", message->sender, message->receiver,
                              message->sent, message->received, message->bytes);
    }
  return text->str;
}

const char *
tree_rows_of (AssayView *view)
{
  g_autoptr (AssayCallTree) tree =
      assay_call_tree_new (view, NULL, &(AssayCallTreeOptions){ 0 }, NULL);

  return rows_of_tree (tree, "event inclusive");
}
