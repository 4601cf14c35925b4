#pragma once

#include "assay-view.h"

/* Sampled trials, made in memory from a script. Its statements end at a newline or a semicolon, and
 * its times are in microseconds.
 *
 *   rank 1 node-b               the threads that follow are of this rank; the host is optional
 *   thread 100 101 worker       a thread of process 100, which what follows is about; the name is
 *                               optional. Without any, there is one thread
 *   metric cycles               of the samples that follow; TIME at first
 *   define f app a.c:10         the module of a function, and optionally its file and first line.
 *                               Others are in "app", without a position
 *   1000 250 main:3>f:12        a sample: its time, its weight and its stack. A line is in the
 *                               function's file, unless it is written as in f:b.h:7
 *   1000x4 250 main>f           four samples, the first at 1000 and each next one 250 later
 *   1000x4/10 250 main>f        the same, 10 apart
 *   2000 blocked                from then on; also running, ready and ended
 *   duration 5000               of the run, where that is longer than its samples
 *
 * In a name, ~ is a space. [kernel], [lost~samples] and [too~short~to~sample] are what they are in
 * a recording. */

/* Held until the test ends. */
AssayView *load_samples (const char *name, const char *text);

/* One of each thing that such a trial can hold: of threads, and of ranks. Their file is "a.c". */
extern const char *const sampled_scripts[2];

/* A line for each sample of a trial, by thread: "TID TIME METRIC WEIGHT outer>inner". */
const char *stacks_of (AssayView *view);
/* A line for each change of state: "TID TIME STATE". */
const char *states_of (AssayView *view);
/* The first sample's frames, as "outer file.c:3>inner file.c:7", with the files' base names. */
const char *first_site_of (AssayView *view);
