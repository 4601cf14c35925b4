#include "assay-tau-known-lines.h"

#include "assay-number-reader.h"

typedef struct
{
  /* What stands before and after the values. */
  const char *head, *tail;
  guint32 head_length, tail_length;
  /* An index of lines, or 0. */
  guint32 next;
} Line;

struct _AssayKnownLines
{
  /* By event plus 1. The first stands for the start of a file. */
  GArray *lines;
  GStringChunk *texts;
  guint32 latest;
};

AssayKnownLines *
assay_known_lines_new (void)
{
  AssayKnownLines *self = g_new0 (AssayKnownLines, 1);

  self->lines = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Line)), 1);
  self->texts = g_string_chunk_new (1 << 14);
  return self;
}

void
assay_known_lines_free (AssayKnownLines *self)
{
  g_array_unref (self->lines);
  g_string_chunk_free (self->texts);
  g_free (self);
}

void
assay_known_lines_start_file (AssayKnownLines *self)
{
  self->latest = 0;
}

void
assay_known_lines_learn (AssayKnownLines *self, guint event, const char *line, gsize values_start,
                         gsize values_end)
{
  Line *known;

  g_array_set_size (self->lines, MAX (self->lines->len, event + 2));
  g_array_index (self->lines, Line, self->latest).next = event + 1;
  self->latest = event + 1;
  known = &g_array_index (self->lines, Line, self->latest);
  if (line == NULL || known->head != NULL)
    return;
  known->head = g_string_chunk_insert_len (self->texts, line, -1);
  known->head_length = values_start;
  known->tail = known->head + values_end;
  known->tail_length = strlen (known->tail);
}

int
assay_known_lines_take (AssayKnownLines *self, AssayInput *input,
                        double values[ASSAY_N_LINE_VALUES])
{
  guint32 next = g_array_index (self->lines, Line, self->latest).next;
  const Line *known = &g_array_index (self->lines, Line, next);
  const char *at = (const char *) input->at, *end = (const char *) input->end;

  if (known->head == NULL || end - at < known->head_length
      || memcmp (at, known->head, known->head_length) != 0)
    return -1;
  at += known->head_length;

  /* Nothing below passes a NUL. */
  *input->end = '\0';
  for (guint i = 0; i < ASSAY_N_LINE_VALUES; i++)
    if (*at != ' ' || (at = assay_read_plain_number (at + 1, &values[i])) == NULL)
      return -1;
  if (end - at < known->tail_length || memcmp (at, known->tail, known->tail_length) != 0)
    return -1;
  at += known->tail_length;
  at += *at == '\r';
  if (*at != '\n')
    return -1;

  input->at = (guint8 *) at + 1;
  self->latest = next;
  return (int) next - 1;
}
