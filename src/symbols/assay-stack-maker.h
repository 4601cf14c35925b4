#pragma once

#include "assay-address-map.h"
#include "assay-jit-map.h"
#include "assay-modules.h"
#include "assay-perf-record.h"

/* The code of one process. */
typedef struct
{
  guint32 pid;
  /* A range's data is its AssayModule, and its number turns an address into the file's offset.
   * NULL while there are none. */
  AssayAddressMap *mappings;
  /* Two spaces with the same version have the same mappings. 0 while there are none. */
  guint32 version;
  /* The stack maker opens it, and looks for new lines once in a round. */
  AssayJitMap *jit_map;
  guint jit_round;
} AssayAddressSpace;

/* Turns what a sample holds into a sink's stack. Each address is looked into once. */
typedef struct _AssayStackMaker AssayStackMaker;

/* All three must outlive it. */
AssayStackMaker *assay_stack_maker_new (AssaySampleSink *sink, AssayModules *modules,
                                        const AssayRecordOrigin *origin);
void assay_stack_maker_free (AssayStackMaker *maker);

void assay_stack_maker_begin_round (AssayStackMaker *maker);

/* @trace has the call chain: it is the sample, or its deferred chain. ASSAY_NO_INDEX comes with an
 * error, here and below. */
guint32 assay_stack_maker_make (AssayStackMaker *maker, AssayAddressSpace *space,
                                const AssayPerfRecord *sample, const AssayPerfRecord *trace,
                                const struct perf_event_attr *attr, GError **error);

/* Whether the stack that was made last begins with ASSAY_CUT_SHORT_NAME. */
gboolean assay_stack_maker_was_cut_short (const AssayStackMaker *maker);

/* The stack of one frame with this name in brackets. */
guint32 assay_stack_maker_make_placeholder (AssayStackMaker *maker, const char *name,
                                            GError **error);
