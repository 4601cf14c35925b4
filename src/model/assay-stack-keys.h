#pragma once

#include "assay-profile.h"

/* Numbers that stand for the names of events and stacks, so that those can be compared without
 * spelling any out. Two keys are equal where the texts made of their frames are, also across
 * profiles. They count up from 1. All zeros is an empty set of them. */
typedef struct
{
  GHashTable *texts;
  AssayIdMap children;
} AssayStackKeys;

void assay_stack_keys_clear (AssayStackKeys *keys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayStackKeys, assay_stack_keys_clear)

typedef char *(*AssayFrameTextFunc) (const AssayLocation *frame);

/* The key of a frame below the stack that has the key @parent, or with 0 on its own. Takes @text.
 */
guint32 assay_stack_keys_find (AssayStackKeys *keys, guint32 parent, char *text);

/* The key of each of the profile's stacks. */
guint32 *assay_stack_keys_find_all (AssayStackKeys *keys, const AssayProfile *profile,
                                    AssayFrameTextFunc make_text);

static inline gsize
assay_stack_keys_get_end (const AssayStackKeys *keys)
{
  return keys->children.count + 1;
}
