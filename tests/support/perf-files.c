#include "perf-files.h"

#include <sys/mman.h>
#include <sys/utsname.h>
#include <zstd.h>

#include "scratch.h"

#define FILE_HEADER_SIZE 104
#define FIRST_OF_PERF 64

static void
put (GString *out, guint64 value, gsize size)
{
  g_string_append_len (out, (const char *) &value, (gssize) size);
}

static void
put_words (GString *out, const guint64 *words, gsize count)
{
  for (gsize i = 0; i < count; i++)
    put (out, words[i], 8);
}

static void
put_padded (GString *out, const char *text)
{
  g_string_append (out, text);
  put (out, 0, 8 - strlen (text) % 8);
}

static void
put_text (GString *out, const char *text)
{
  put (out, strlen (text) / 8 * 8 + 8, 4);
  put_padded (out, text);
}

static void
put_bytes (GString *out, const GString *bytes)
{
  g_string_append_len (out, bytes->str, (gssize) bytes->len);
}

static void
put_record (GString *out, guint32 type, guint16 misc, const GString *body)
{
  g_assert_cmpuint (body->len + 8, <=, G_MAXUINT16);
  put (out, type, 4);
  put (out, misc, 2);
  put (out, body->len + 8, 2);
  put_bytes (out, body);
}

static GString *
new_bytes (void)
{
  return hold_bytes ("", 0);
}

PerfFile *
perf_file_new (void)
{
  PerfFile file = { .attr_size = 128,
                    "elsewhere",
                    "6.1",
                    "x86_64",
                    .pid = 10,
                    .tid = 10,
                    .time = 1000000,
                    .period = 1000,
                    new_bytes () };

  return hold_with (g_memdup2 (&file, sizeof file), g_free);
}

void
perf_make_local (PerfFile *file)
{
  struct utsname here;

  uname (&here);
  file->host = hold_printf ("%s", here.nodename);
  file->kernel = hold_printf ("%s", here.release);
}

void
perf_add_event (PerfFile *file, const char *name, struct perf_event_attr attr)
{
  attr.sample_type = attr.sample_type != 0 ? attr.sample_type : PERF_USUAL_FIELDS;
  attr.sample_id_all = TRUE;
  file->names[file->n_events] = name;
  file->attrs[file->n_events++] = attr;
}

PerfFile *
perf_file_new_mapped (void)
{
  PerfFile *file = perf_file_new ();

  perf_add_event (file, "cpu-clock:u",
                  (struct perf_event_attr){ PERF_CLOCK, .sample_period = 1000 });
  perf_map (file, 0x1000, 0x1000, 0, "/synthetic/app");
  perf_map (file, 0x2000, 0x1000, 0, "/synthetic/lib.so");
  return file;
}

void
perf_at (PerfFile *file, guint32 pid, guint32 tid, guint microseconds)
{
  file->pid = pid;
  file->tid = tid;
  file->time = 1000000 + (guint64) microseconds * 1000;
}

/* The words come in pairs: a field, and its value. */
static void
put_fields (GString *out, const PerfFile *file, const guint64 *words, gsize count)
{
  for (gsize i = 0; i < count; i += 2)
    if (file->attrs[file->event].sample_type & words[i])
      put (out, words[i + 1], 8);
}

void
perf_add_record (PerfFile *file, guint32 type, guint16 misc, const guint64 *words, gsize n_words,
                 const char *text)
{
  guint64 id = PERF_FIRST_ID + file->event;
  GString *body = new_bytes ();

  put_words (body, words, n_words);
  if (text != NULL)
    put_padded (body, text);
  if (type < FIRST_OF_PERF && file->attrs[file->event].sample_id_all)
    put_fields (body, file,
                WORDS (PERF_SAMPLE_TID, PAIR (file->pid, file->tid), PERF_SAMPLE_TIME, file->time,
                       PERF_SAMPLE_ID, id, PERF_SAMPLE_STREAM_ID, 7, PERF_SAMPLE_CPU, 1,
                       PERF_SAMPLE_IDENTIFIER, id));
  put_record (file->records, type, misc, body);
}

void
perf_map (PerfFile *file, guint64 start, guint64 size, guint64 offset, const char *path)
{
  perf_add_record (
      file, PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER,
      WORDS (PAIR (file->pid, file->tid), start, size, offset, 0, 0, 0, PROT_READ | PROT_EXEC),
      path);
}

void
perf_name (PerfFile *file, const char *name, gboolean is_exec)
{
  perf_add_record (file, PERF_RECORD_COMM, is_exec ? PERF_RECORD_MISC_COMM_EXEC : 0,
                   WORDS (PAIR (file->pid, file->tid)), name);
}

void
perf_fork (PerfFile *file, guint32 parent_pid, guint32 parent_tid)
{
  perf_add_record (file, PERF_RECORD_FORK, 0,
                   WORDS (PAIR (file->pid, parent_pid), PAIR (file->tid, parent_tid), file->time),
                   NULL);
}

void
perf_exit (PerfFile *file)
{
  perf_add_record (file, PERF_RECORD_EXIT, 0,
                   WORDS (PAIR (file->pid, 1), PAIR (file->tid, 1), file->time), NULL);
}

void
perf_end_round (PerfFile *file)
{
  perf_add_record (file, 68, 0, NULL, 0, NULL);
}

void
perf_add_raw_sample (PerfFile *file, guint16 misc, guint64 address, const guint64 *words,
                     gsize n_words)
{
  guint64 id = PERF_FIRST_ID + file->event;
  GString *body = new_bytes ();

  put_fields (body, file,
              WORDS (PERF_SAMPLE_IDENTIFIER, id, PERF_SAMPLE_IP, address, PERF_SAMPLE_TID,
                     PAIR (file->pid, file->tid), PERF_SAMPLE_TIME, file->time, PERF_SAMPLE_ADDR, 9,
                     PERF_SAMPLE_ID, id, PERF_SAMPLE_STREAM_ID, 7, PERF_SAMPLE_CPU, 1,
                     PERF_SAMPLE_PERIOD, file->period));
  put_words (body, words, n_words);
  put_record (file->records, PERF_RECORD_SAMPLE, misc, body);
}

void
perf_add_sample (PerfFile *file, const guint64 *chain, gsize length)
{
  g_autofree guint64 *words = g_new (guint64, length + 2);

  words[0] = length + 1;
  words[1] = PERF_CONTEXT_USER;
  memcpy (words + 2, chain, length * sizeof *chain);
  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, chain[0], words,
                       file->attrs[file->event].sample_type & PERF_SAMPLE_CALLCHAIN ? length + 2
                                                                                    : 0);
}

void
perf_compress (PerfFile *file, guint32 type, gsize piece_size)
{
  gsize room = ZSTD_compressBound (file->records->len);
  g_autofree char *packed = g_malloc (room);
  gsize size = ZSTD_compress (packed, room, file->records->str, file->records->len, 1);

  file->records = new_bytes ();
  for (gsize at = 0; at < size; at += piece_size)
    {
      gsize length = MIN (piece_size, size - at);
      GString *body = new_bytes ();

      put (body, length, type == 83 ? 8 : 0);
      g_string_append_len (body, packed + at, (gssize) length);
      put (body, 0, type == 83 ? -length % 8 : 0);
      put_record (file->records, type, 0, body);
    }
}

static void
put_attr (GString *out, const PerfFile *file, guint event)
{
  struct perf_event_attr attr[2] = { file->attrs[event] };

  attr[0].size = file->attr_size;
  g_string_append_len (out, (const char *) attr, file->attr_size);
}

/* NULL for one that the file lacks. */
static GString *
encode_feature (const PerfFile *file, guint feature)
{
  const char *texts[13] = {
    [3] = file->host, file->kernel, "6.1.0", file->architecture, [8] = "Synthetic Intel"
  };
  GString *out = new_bytes (), *entry = new_bytes ();

  if (texts[feature] != NULL)
    {
      put_text (out, texts[feature]);
    }
  else if (feature == 2 && file->build_id != NULL)
    {
      put (entry, -1, 4);
      g_string_append_len (entry, (const char *) file->build_id, 20);
      put (entry, 0, 4);
      put_padded (entry, file->build_id_path);
      put_record (out, 67, PERF_RECORD_MISC_USER, entry);
    }
  else if (feature == 11)
    {
      static const char *const words[] = { "perf", "record", "--", "app", "-n" };

      put (out, G_N_ELEMENTS (words), 4);
      for (guint i = 0; i < G_N_ELEMENTS (words); i++)
        put_text (out, words[i]);
    }
  else if (feature == 12 && file->names[0] != NULL)
    {
      put (out, PAIR (file->n_events, file->attr_size), 8);
      for (guint i = 0; i < file->n_events; i++)
        {
          put_attr (out, file, i);
          put (out, 1, 4);
          put_text (out, file->names[i]);
          put (out, PERF_FIRST_ID + i, 8);
        }
    }
  return out->len > 0 ? out : NULL;
}

GString *
perf_encode_file (const PerfFile *file)
{
  guint64 entry_size = file->attr_size + 16, events = FILE_HEADER_SIZE + 8ULL * file->n_events;
  guint64 data = events + entry_size * file->n_events, bits = 0, at = data + file->records->len;
  GString *out = hold_bytes ("PERFILE2", -1), *features = new_bytes ();

  for (guint i = 0; i <= 12; i++)
    bits |= (guint64) (encode_feature (file, i) != NULL) << i;
  put_words (out, WORDS (FILE_HEADER_SIZE, entry_size, events, data - events, data,
                         file->records->len, 0, 0, bits, 0, 0, 0));
  for (guint i = 0; i < file->n_events; i++)
    put (out, PERF_FIRST_ID + i, 8);
  for (guint i = 0; i < file->n_events; i++)
    {
      put_attr (out, file, i);
      put_words (out, WORDS (FILE_HEADER_SIZE + 8ULL * i, 8));
    }
  put_bytes (out, file->records);
  at += 16ULL * __builtin_popcountll (bits);
  for (guint i = 0; i <= 12; i++)
    if (bits >> i & 1)
      {
        put_words (out, WORDS (at + features->len, encode_feature (file, i)->len));
        put_bytes (features, encode_feature (file, i));
      }
  put_bytes (out, features);
  return out;
}

GString *
perf_encode_pipe (const PerfFile *file)
{
  GString *out = hold_bytes ("PERFILE2", -1);

  put (out, 16, 8);
  for (guint i = 0; i < file->n_events; i++)
    {
      GString *body = new_bytes ();

      put_attr (body, file, i);
      put (body, PERF_FIRST_ID + i, 8);
      put_record (out, 64, 0, body);
    }
  for (guint i = 0; i <= 12; i++)
    {
      GString *content = encode_feature (file, i), *body = new_bytes ();

      put (body, i, 8);
      if (content != NULL && i == 2)
        put_bytes (out, content);
      else if (content != NULL)
        put_record (out, 80, 0, g_string_append_len (body, content->str, (gssize) content->len));
    }
  put_bytes (out, file->records);
  return out;
}

PerfFile *
perf_make_specimen (void)
{
  static const guint8 build_id[20] = { 1, 2, 3 };
  PerfFile *file = perf_file_new_mapped ();

  file->attrs[0].context_switch = TRUE;
  file->build_id = build_id;
  file->build_id_path = "/synthetic/app";
  perf_add_event (file, "cpu_core/cycles:u/",
                  (struct perf_event_attr){ .sample_type = PERF_USUAL_FIELDS | PERF_SAMPLE_READ
                                                           | PERF_SAMPLE_REGS_USER
                                                           | PERF_SAMPLE_STACK_USER,
                                            .read_format = PERF_FORMAT_GROUP | PERF_FORMAT_ID,
                                            .sample_regs_user = 7 << 6 });
  perf_name (file, "app", FALSE);
  perf_map (file, 0x3000, 0x1000, 0, "//anon");
  perf_sample (file, 0x2010, 0x1010);
  perf_at (file, 10, 11, 1);
  perf_fork (file, 10, 10);
  perf_sample (file, 0x1010);
  perf_end_round (file);
  perf_at (file, 10, 11, 2);
  perf_add_record (file, PERF_RECORD_SWITCH, PERF_RECORD_MISC_SWITCH_OUT, NULL, 0, NULL);
  perf_at (file, 20, 20, 3);
  perf_fork (file, 10, 10);
  file->event = 1;
  /* A count; no chain; bp, sp and ip; and a copy of the stack with one frame. */
  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, 0x3010,
                       WORDS (1, 500, PERF_FIRST_ID + 1, 0, PERF_SAMPLE_REGS_ABI_64, 0x9000, 0x9000,
                              0x3010, 16, 0, 0x1020, 16));
  file->event = 0;
  perf_at (file, 20, 20, 4);
  perf_exit (file);
  perf_end_round (file);
  return file;
}
