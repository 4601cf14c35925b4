#pragma once

#include <glib.h>
#include <linux/perf_event.h>

/* Synthetic perf.data, built from the format's description. */

#define PERF_USUAL_FIELDS                                                                          \
  (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME                    \
   | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN)
#define PERF_CLOCK .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_CPU_CLOCK
#define PERF_FIRST_ID 100
#define PERF_MAX_EVENTS 4

/* Stands for two arguments: some words of 64 bits, and their number. */
#define WORDS(...)                                                                                 \
  (const guint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ }))
#define PAIR(low, high) ((guint64) (high) << 32 | (low))

typedef struct
{
  guint n_events;
  struct perf_event_attr attrs[PERF_MAX_EVENTS];
  const char *names[PERF_MAX_EVENTS];
  guint attr_size;
  /* Of the features. The build id is of 20 bytes. */
  const char *host, *kernel, *architecture, *build_id_path;
  const guint8 *build_id;

  /* What the next records are of. The time is in nanoseconds. */
  guint event;
  guint32 pid, tid;
  guint64 time, period;
  GString *records;
} PerfFile;

/* Of another machine, at 1 ms, in the first thread of process 10. */
PerfFile *perf_file_new (void);
void perf_make_local (PerfFile *file);

/* Without a sample_type it gets the usual fields. Its id is PERF_FIRST_ID plus its number. */
void perf_add_event (PerfFile *file, const char *name, struct perf_event_attr attr);
/* With one clock, and /synthetic/app and /synthetic/lib.so at 0x1000 and 0x2000. */
PerfFile *perf_file_new_mapped (void);

void perf_at (PerfFile *file, guint32 pid, guint32 tid, guint microseconds);

/* @text, which may be NULL, follows the words. The kernel's records get their trailer. */
void perf_add_record (PerfFile *file, guint32 type, guint16 misc, const guint64 *words,
                      gsize n_words, const char *text);
void perf_map (PerfFile *file, guint64 start, guint64 size, guint64 offset, const char *path);
void perf_name (PerfFile *file, const char *name, gboolean is_exec);
void perf_fork (PerfFile *file, guint32 parent_pid, guint32 parent_tid);
void perf_exit (PerfFile *file);
void perf_end_round (PerfFile *file);

/* The words are all that follows the period. */
void perf_add_raw_sample (PerfFile *file, guint16 misc, guint64 address, const guint64 *words,
                          gsize n_words);
/* In user code, with a chain of these addresses, the innermost first. */
void perf_add_sample (PerfFile *file, const guint64 *chain, gsize length);
#define perf_sample(file, ...) perf_add_sample (file, WORDS (__VA_ARGS__))

/* Packs the records so far into records of the type 81 or 83, with @piece_size bytes in each. */
void perf_compress (PerfFile *file, guint32 type, gsize piece_size);

GString *perf_encode_file (const PerfFile *file);
GString *perf_encode_pipe (const PerfFile *file);
#define load_perf(file) try_load_view (scratch_write_bytes ("perf.data", perf_encode_file (file)))

/* One that has most kinds of record. */
PerfFile *perf_make_specimen (void);
