#include "hpc-databases.h"

#include "scratch.h"

#define MAX_CONTEXTS 32
#define MAX_METRICS 4
#define UNLISTED_CONTEXT 999
#define EPOCH G_GUINT64_CONSTANT (1700000000000000000)

static const char *const kinds[] = { "SUMMARY",    "NODE",      "RANK", "THREAD",
                                     "GPUCONTEXT", "GPUSTREAM", "CORE" };

/* Returns where the zeros start. */
static gsize
make_room (GString *file, gsize size)
{
  gsize start = file->len;

  memset (g_string_set_size (file, start + size)->str + start, 0, size);
  return start;
}

static void
put (GString *file, gsize at, guint size, guint64 number)
{
  for (guint i = 0; i < size; i++)
    file->str[at + i] = (char) (number >> 8 * i);
}

static gsize
add_text (GString *file, const char *text)
{
  gsize start = file->len;

  g_string_append_len (file, text, (gssize) strlen (text) + 1);
  return start;
}

static GString *
start_file (const char *format, guint n_sections)
{
  GString *file = hold_bytes (hold_printf ("HPCTOOLKIT%s\4", format), -1);

  make_room (file, 1 + 16 * n_sections);
  return file;
}

static gsize
add_section (GString *file, guint index, gsize size)
{
  gsize start = make_room (file, size);

  put (file, 0x10 + 0x10 * index, 8, size);
  put (file, 0x18 + 0x10 * index, 8, start);
  return start;
}

static gsize
add_array (GString *file, gsize header, guint count_size, guint count, guint stride)
{
  gsize start = make_room (file, (gsize) count * stride);

  put (file, header, 8, start);
  put (file, header + 8, count_size, count);
  put (file, header + 8 + count_size, 1, stride);
  return start;
}

/* A relative path is that of a copy in the database. */
static gsize
add_path (GString *file, const char *path)
{
  gsize record = path != NULL ? make_room (file, 16) : 0;

  if (path != NULL)
    {
      put (file, record, 4, g_str_has_prefix (path, "src/"));
      put (file, record + 8, 8, add_text (file, path));
    }
  return record;
}

/* A metric has the id 2n as it was measured, and 2n + 1 with all below it. */
static void
add_metrics (GString *file, const HpcDatabase *database)
{
  guint count = g_strv_length ((char **) database->metrics), extra = database->padding;
  gsize section = add_section (file, 2, 0x20), scopes = make_room (file, 0x20);
  gsize record = add_array (file, section, 4, count, 0x20 + extra);

  put (file, section + 0xD, 1, 0x10 + extra);
  put (file, scopes + 8, 1, 1);
  put (file, scopes + 0x18, 1, 2);
  for (guint i = 0; i < count; i++, record += 0x20 + extra)
    {
      put (file, record, 8, add_text (file, database->metrics[i]));
      put (file, record + 8, 8, file->len);
      put (file, record + 0x18, 2, 2);
      for (guint j = 0; j < 2; j++)
        {
          gsize instance = make_room (file, 0x10 + extra);

          put (file, instance, 8, scopes + (gsize) 0x10 * j);
          put (file, instance + 8, 2, 2 * i + j);
        }
    }
}

static gboolean
is_context (const HpcContext *context)
{
  return context->parent != 0 || context->name != NULL;
}

static guint
count_children (const HpcDatabase *database, guint parent)
{
  guint count = 0;

  for (const HpcContext *context = database->contexts; is_context (context); context++)
    count += context->parent == parent;
  return count;
}

static void
fill_context (GString *file, gsize record, const HpcContext *context)
{
  gsize function;

  put (file, record + 0x15, 1, context->relation);
  if (context->relation == HPC_LINE || context->name == NULL)
    {
      put (file, record + 0x14, 1, context->relation == HPC_LINE ? 2 : 4);
      put (file, record + 0x20, 8,
           add_path (file, context->relation == HPC_LINE ? context->file : context->module));
      put (file, record + 0x28, 8, context->line);
      return;
    }
  function = make_room (file, 0x28);
  put (file, record + 0x14, 1, 1);
  put (file, record + 0x20, 8, function);
  put (file, function, 8, add_text (file, context->name));
  put (file, function + 8, 8, add_path (file, context->module));
  put (file, function + 0x18, 8, add_path (file, context->file));
  put (file, function + 0x20, 4, context->line);
}

static void
add_contexts (GString *file, const HpcDatabase *database, guint parent, gsize record)
{
  guint size = 0x30 + database->padding;

  for (guint id = 1; is_context (&database->contexts[id - 1]); id++)
    {
      gsize children, room = (gsize) count_children (database, id) * size;

      if (database->contexts[id - 1].parent != parent)
        continue;
      put (file, record + 0x10, 4, id);
      if (parent == 0)
        {
          put (file, record + 0x18, 8, add_text (file, database->contexts[id - 1].name));
        }
      else
        {
          put (file, record + 0x17, 1, (size - 0x20) / 8);
          fill_context (file, record, &database->contexts[id - 1]);
        }
      children = make_room (file, room);
      put (file, record, 8, room);
      put (file, record + 8, 8, room > 0 ? children : 0);
      add_contexts (file, database, id, children);
      record += parent == 0 ? 0x20 + database->padding : size;
    }
}

static GString *
encode_meta (const HpcDatabase *database)
{
  GString *file = start_file ("meta", 8);
  gsize general = add_section (file, 0, 0x10), names = add_section (file, 1, 0x10);
  gsize tree = add_section (file, 3, 0x10);
  gsize pointers = add_array (file, names, 1, G_N_ELEMENTS (kinds), 8);

  put (file, general, 8, add_text (file, "synthetic"));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    put (file, pointers + 8 * i, 8, add_text (file, kinds[i]));
  add_metrics (file, database);
  add_contexts (file, database, 0,
                add_array (file, tree, 2, count_children (database, 0), 0x20 + database->padding));
  return g_string_append (file, "_meta.db");
}

static char **
split_words (const char *text)
{
  return hold_with (g_strsplit_set (text != NULL ? text : "", " :=", -1),
                    (GDestroyNotify) g_strfreev);
}

static guint64
number_of (const char *word)
{
  return g_ascii_strtoull (word, NULL, 10);
}

static gsize
add_tuple (GString *file, const char *text)
{
  char **words = split_words (text);
  gsize tuple = make_room (file, 8);

  put (file, tuple, 2, g_strv_length (words) / 2);
  for (; *words != NULL; words += 2)
    {
      gsize id = make_room (file, 16);

      for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
        if (g_str_equal (words[0], kinds[kind]))
          put (file, id, 1, kind);
      put (file, id + 4, 4, number_of (words[1]));
      put (file, id + 8, 8, 0xDEADBEEF);
    }
  return tuple;
}

static void
add_value (GString *file, guint id, double value)
{
  gsize at = make_room (file, 10);
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  put (file, at, 2, id);
  put (file, at + 2, 8, bits);
}

static void
add_values (GString *file, gsize record, const HpcDatabase *database, const char *text)
{
  double sums[MAX_CONTEXTS + 1][MAX_METRICS] = { 0 };
  GString *indexes = hold_bytes ("", 0);
  gsize start = file->len;

  for (char **words = split_words (text); *words != NULL; words += 3)
    {
      for (guint id = number_of (words[0]); id != 0; id = database->contexts[id - 1].parent)
        sums[id][number_of (words[1])] += g_ascii_strtod (words[2], NULL);
      sums[0][number_of (words[1])] += g_ascii_strtod (words[2], NULL);
      sums[MAX_CONTEXTS][number_of (words[1])] += g_ascii_strtod (words[2], NULL);
    }
  for (guint id = 0; id <= MAX_CONTEXTS; id++)
    {
      gsize first = file->len, index;

      for (guint metric = 0; metric < MAX_METRICS; metric++)
        if (sums[id][metric] != 0)
          add_value (file, 2 * metric + (id < MAX_CONTEXTS), sums[id][metric]);
      if (file->len == first)
        continue;
      index = make_room (indexes, 12);
      put (indexes, index, 4, id < MAX_CONTEXTS ? id : UNLISTED_CONTEXT);
      put (indexes, index + 4, 8, (first - start) / 10);
    }
  put (file, record, 8, (file->len - start) / 10);
  put (file, record + 8, 8, start);
  put (file, record + 0x10, 4, indexes->len / 12);
  put (file, record + 0x18, 8, file->len);
  g_string_append_len (file, indexes->str, (gssize) indexes->len);
}

static guint
count_threads (const HpcDatabase *database)
{
  guint count = 0;

  while (database->threads[count].tuple != NULL)
    count++;
  return count;
}

static GString *
encode_profiles (const HpcDatabase *database)
{
  GString *file = start_file ("prof", 2);
  guint stride = 0x30 + database->padding;
  gsize record =
      add_array (file, add_section (file, 0, 0x10), 4, 1 + count_threads (database), stride);

  add_values (file, record, database, "1:0=77");
  for (const HpcThread *thread = database->threads; thread->tuple != NULL; thread++)
    {
      record += stride;
      put (file, record + 0x20, 8, add_tuple (file, thread->tuple));
      put (file, record + 0x28, 4, g_str_has_prefix (thread->tuple, "SUMMARY"));
      add_values (file, record, database, thread->values);
    }
  return g_string_append (file, "_prof.db");
}

static GString *
encode_trace (const HpcDatabase *database)
{
  GString *file = start_file ("trce", 1);
  guint stride = 0x18 + database->padding;
  gsize section = add_section (file, 0, 0x20);
  gsize header = add_array (file, section, 4, count_threads (database), stride);
  guint64 last = 0;

  for (guint i = 0; i < count_threads (database); i++, header += stride)
    {
      put (file, header, 4, i + 1);
      put (file, header + 8, 8, file->len);
      for (char **words = split_words (database->threads[i].trace); *words != NULL; words += 2)
        {
          gsize sample = make_room (file, 12);

          last = MAX (last, number_of (words[0]));
          put (file, sample, 8, EPOCH + 1000 * number_of (words[0]));
          put (file, sample + 8, 4, number_of (words[1]));
        }
      put (file, header + 0x10, 8, file->len);
    }
  put (file, section + 0x10, 8, EPOCH);
  put (file, section + 0x18, 8, EPOCH + 1000 * last);
  return last > 0 ? g_string_append (file, "trace.db") : NULL;
}

HpcFiles
encode_hpc_database (const HpcDatabase *database)
{
  return (HpcFiles){ encode_meta (database), encode_profiles (database), encode_trace (database) };
}

const char *
write_hpc_files (const char *folder, HpcFiles files)
{
  const char *const names[] = { "meta.db", "profile.db", "trace.db" };
  const GString *const contents[] = { files.meta, files.profiles, files.trace };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (contents[i] != NULL)
      scratch_write_bytes (hold_printf ("%s/%s", folder, names[i]), contents[i]);
  return scratch_path (folder);
}

const HpcDatabase hpc_ranks = {
  (const char *const[]){ "CPUTIME (sec)", NULL },
  (const HpcContext[]){
      { 0, .name = "main thread" },
      { 1, HPC_CALL, "main", "/bin/app", "src/home/a.c", 1 },
      { 2, HPC_LINE, .file = "src/home/a.c", 3 },
      { 3, HPC_CALL, "solve", "/bin/app", "src/home/a.c", 10 },
      { 4, HPC_LINE, .file = "src/home/a.c", 11 },
      { 4, HPC_LINE, .file = "src/home/a.c", 12 },
      { 2, HPC_LINE, .file = "src/home/a.c", 4 },
      { 7, HPC_CALL, "PMPI_Barrier [libmpi.so.40]", "/lib/libmpi.so.40", "[libmpi.so.40]" },
      { 0 } },
  (const HpcThread[]){
      { "NODE 1 CORE 7 RANK 1 THREAD 0", "5:0=0.001 8:0=0.002", "1000:4 2000:8 3000:8" },
      { "NODE 0 RANK 0 THREAD 0", "5:0=0.001 6:0=0.002", "0:0 1000:4 2000:4 3000:4" },
      { "NODE 0 RANK 0 THREAD 1" },
      { NULL } },
};

const HpcDatabase hpc_gpu = {
  (const char *const[]){ "GXCOPY:H2D (B)", "GMEM (sec)", "GPUOP (sec)", "REALTIME (sec)", NULL },
  (const HpcContext[]){ { 0, .name = "main thread" },
                        { 1, HPC_CALL, "main", "/bin/app", "/home/a.cu", 1 },
                        { 2, HPC_CALL, "<gpu copyin>" },
                        { 2, HPC_CALL, "<gpu kernel>" },
                        { 4, HPC_CALL, "scale(float*)", "/a.gpubin", "/home/a.cu", 20 },
                        { 0 } },
  (const HpcThread[]){
      { "NODE 0 GPUCONTEXT 1 GPUSTREAM 7", NULL, "0:3 1000:0 2000:5 5000:0 6000:5 7000:0" },
      { "NODE 0 THREAD 0", "2:3=0.01 3:0=4096 3:2=0.001 5:2=0.004", "5000:2 10000:2" },
      { NULL } },
};
