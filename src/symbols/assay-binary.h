#pragma once

#include "assay-sample-sink.h"
#include "assay-unwinder.h"

/* A program or library: what lies at each offset of its file. */
typedef struct _AssayBinary AssayBinary;

/* Takes @elf. @path is where it was when it ran, beside which a debug file may lie. */
AssayBinary *assay_binary_new (Elf *elf, const char *path);
void assay_binary_free (AssayBinary *binary);

/* AssayFrame, the outermost first, and none for code without a name. They last until the next
 * call. */
const GArray *assay_binary_describe (AssayBinary *binary, guint64 offset);

/* NULL where it has none. */
AssayUnwindRule *assay_binary_make_rule (AssayBinary *binary, guint64 offset,
                                         const AssayArchitecture *architecture);
