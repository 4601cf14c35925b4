#pragma once

#include "assay-profile.h"

/* For each event of one profile, the index of the same event in the other, or -1. */
typedef struct
{
  int *in_b;
  int *in_a;
} AssayEventPairs;

/* Pairs by name, then by name with runs of spaces squeezed, then without the source position, which
 * moves when the source is edited. Each step pairs only names that are unique on both sides. */
void assay_event_pairs_init (AssayEventPairs *pairs, const AssayProfile *a, const AssayProfile *b);
void assay_event_pairs_clear (AssayEventPairs *pairs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayEventPairs, assay_event_pairs_clear)
