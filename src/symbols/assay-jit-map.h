#pragma once

#include "assay-address-map.h"

/* The names that a runtime has written to /tmp/perf-PID.map for the code that it made. */
typedef struct _AssayJitMap AssayJitMap;

/* A file last changed before @began, in seconds since 1970, is taken to be another process's. */
AssayJitMap *assay_jit_map_new (guint32 pid, gint64 began);
void assay_jit_map_free (AssayJitMap *map);

/* Reads the lines that the file has gained. */
void assay_jit_map_update (AssayJitMap *map);

/* The range's data is the symbol. Its number is the caller's, and at first ASSAY_NO_INDEX. */
AssayAddressRange *assay_jit_map_find (AssayJitMap *map, guint64 address);
