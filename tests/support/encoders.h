#pragma once

#include <glib.h>

/* Files built from their formats' descriptions, with none of Assay's own code. */

GString *gzip (const GString *bytes);
GString *gunzip (const GString *bytes);

/* Turns each ' into ", so that tests need no backslashes. */
const char *requote (const char *text);

/* One file of a text profile. The lines are requoted and counted. @user_events may be NULL. */
const char *encode_text_profile (const char *metric, const char *events, const char *user_events);

/* One with the event "f", recorded on @host from second @start to second @end of some day. With an
 * @end of 0 it has no "Ending Timestamp", as from older versions of TAU. */
const char *encode_stamped_profile (const char *metric, const char *host, int start, int end);

/* The magic of a packed profile, then each word: 7 as an i32, 7. or NaN as an f64, 'a b' as a
 * string. The characters | and ; stand for nothing and are there for the eye. Not gzipped. */
GString *encode_ppk (const char *words);

/* Version 2, without metadata. */
#define PPK_HEADER "2 1 12 | 0 | 0 | 0 | "

typedef struct
{
  guint32 counter0, counter1, ticks, clock;
} PecSample;

#define PEC_124 "Bappea_V1.24_PEC"
#define PEC_125 "Bappea_V1.25_PEC"
#define PEC_INSTRUCTIONS 0x07
#define PEC_CACHE_MISSES 0x0B
#define PEC_BRANCHES 0x05
#define PEC_NOMINAL_CLOCK 680000000

/* Stands for the two arguments @samples and @n_samples. */
#define PEC_SAMPLES(...)                                                                           \
  (const PecSample[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const PecSample[]){ __VA_ARGS__ }))

/* A bare stream, with each field in the fewest bytes. */
GString *encode_pec (const char *version, guint8 event0, guint8 event1, const PecSample *samples,
                     gsize n_samples);

/* Adds a chunk to the profiler's container. */
void append_chunk (GString *container, guint8 stream_id, const char *payload, gsize length);
