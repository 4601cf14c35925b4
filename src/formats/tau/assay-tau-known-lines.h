#pragma once

#include "assay-input.h"

/* The files of a text profile mostly list the same events in the same order, and a line then
 * differs from an earlier file's only in its values. This remembers the rest of each event's line,
 * and which event came next, so that such a line costs two comparisons and its numbers. */
typedef struct _AssayKnownLines AssayKnownLines;

#define ASSAY_N_LINE_VALUES 4

AssayKnownLines *assay_known_lines_new (void);
void assay_known_lines_free (AssayKnownLines *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayKnownLines, assay_known_lines_free)

void assay_known_lines_start_file (AssayKnownLines *self);

/* Notes that the event came next. If @line is not NULL, it is that line as the file has it, with
 * its values from @values_start up to @values_end. */
void assay_known_lines_learn (AssayKnownLines *self, guint event, const char *line,
                              gsize values_start, gsize values_end);

/* Takes the input's next line and returns its event, if it is the expected one with plain numbers;
 * else -1. */
int assay_known_lines_take (AssayKnownLines *self, AssayInput *input,
                            double values[ASSAY_N_LINE_VALUES]);
