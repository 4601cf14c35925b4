/* "root;caller;leaf COUNT", a stack to a line, as flamegraph.pl reads it. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-stack-profile.h"
#include "assay-text.h"

/* How far ahead it looks to see whether every line has two counts. */
#define LOOK_AHEAD (1 << 20)

static const struct
{
  char letter;
  const char *group;
} marks[] = {
  { 'k', ASSAY_KERNEL_NAME }, { 'j', "[jit]" },     { '0', "[interpreted]" },
  { '1', "[jit]" },           { 'i', "[inlined]" }, { 'w', "[waker]" },
};

typedef struct
{
  AssayStackProfile *profile;
  /* 2 for the values before and after, as difffolded.pl writes them. */
  guint n_counts;
  /* By their text, from 1. */
  GHashTable *frames;
  /* The frames of the line in hand. */
  GArray *stack;
  gboolean is_of_samples;
  /* Of all counts. */
  guint64 divisor;
  guint64 n_unknown, first_unknown;
} Reader;

static void
clear_reader (Reader *self)
{
  assay_stack_profile_free (self->profile);
  g_hash_table_unref (self->frames);
  g_array_unref (self->stack);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

/* Takes the last word off @line if that is a number. */
static gboolean
take_count (char *line, double *count)
{
  char *word = line + strlen (g_strchomp (line)), *digits;

  while (word > line && word[-1] != ' ' && word[-1] != '\t')
    word--;
  digits = word + (*word == '-');
  if (word == line || !g_ascii_isdigit (*digits) || *assay_text_skip_number (digits) != '\0')
    return FALSE;
  *count = g_ascii_strtod (word, NULL);
  word[-1] = '\0';
  return TRUE;
}

static gboolean
is_blank_or_comment (const char *line)
{
  return line[strspn (line, " \t")] == '\0'
         || (g_str_has_prefix (line, "# ") && strchr (line, ';') == NULL);
}

typedef struct
{
  guint n_lines, n_with_count, n_with_two, n_with_callers;
} Survey;

/* @is_all says whether the text is the whole file. Otherwise its last line is cut. */
static Survey
survey_lines (const char *head, gsize length, gboolean is_all)
{
  g_autofree char *text = g_strndup (head, length);
  char *start = text + assay_text_measure_mark (text);
  g_auto (GStrv) lines = g_strsplit_set (start, "\r\n", -1);
  Survey survey = { 0 };
  double count;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      gboolean is_last = lines[i + 1] == NULL;
      gboolean has_callers = strchr (lines[i], ';') != NULL, has_count;

      if (is_blank_or_comment (lines[i]))
        continue;
      has_count = take_count (lines[i], &count);
      survey.n_with_callers += has_callers && (has_count || (is_last && !is_all));
      if (is_last && (!is_all || (!has_count && survey.n_lines > 0)))
        break;
      survey.n_lines++;
      survey.n_with_count += has_count;
      survey.n_with_two += has_count && take_count (lines[i], &count);
    }
  return survey;
}

static gboolean
recognises_file (const char *head, gsize length)
{
  Survey survey = survey_lines (head, length, length < ASSAY_HEAD_SIZE);

  return memchr (head, '\0', length) == NULL && survey.n_with_count == survey.n_lines
         && survey.n_with_callers > 0;
}

/* Takes "_[k]" and the like off the name. */
static void
take_mark (char *name, AssayFrame *frame)
{
  char *mark = name + MAX (strlen (name), 4) - 4;

  for (guint i = 0; mark > name && i < G_N_ELEMENTS (marks); i++)
    if (mark[0] == '_' && mark[1] == '[' && mark[2] == marks[i].letter && mark[3] == ']')
      {
        frame->group = marks[i].group;
        frame->stated = marks[i].letter == 'k' ? ASSAY_PURPOSE_KERNEL : ASSAY_PURPOSE_WORK;
        *mark = '\0';
      }
}

/* Takes py-spy's " (file:line)" off the name. The file may hold brackets of its own. */
static void
take_place (char *name, AssayFrame *frame)
{
  char *open = strstr (name, " ("), *colon = strrchr (name, ':'), *end;
  guint64 line;

  if (open == NULL || open == name || colon == NULL || colon <= open + 2
      || !g_ascii_isdigit (colon[1]))
    return;
  line = g_ascii_strtoull (colon + 1, &end, 10);
  if (!g_str_equal (end, ")") || line > G_MAXUINT32)
    return;
  *open = *colon = '\0';
  frame->function_file = frame->file = open + 2;
  frame->line = line;
}

static guint32
find_frame (Reader *self, const char *text, GError **error)
{
  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (self->frames, text)) - 1;
  g_autofree char *name = NULL;
  AssayFrame frame = { 0 };

  if (index != ASSAY_NO_INDEX)
    return index;
  frame.function = name = g_utf8_make_valid (text, -1);
  if (name[strspn (name, " \t")] != '\0')
    g_strchomp (name);
  take_mark (name, &frame);
  take_place (name, &frame);
  index = assay_stack_profile_add_frame (self->profile, &frame, error);
  g_hash_table_insert (self->frames, g_strdup (text), GUINT_TO_POINTER (index + 1));
  return index;
}

/* Counts of samples, or of their equal periods, are multiples of what one sample stands for. */
static void
note_count (Reader *self, double count)
{
  guint64 whole = count >= 0 && count < 0x1p53 ? (guint64) count : 0;

  self->is_of_samples &= (double) whole == count;
  while (whole != 0 && self->divisor != 1)
    {
      guint64 rest = self->divisor % whole;

      self->divisor = whole;
      whole = rest;
    }
}

static gboolean
read_stack (Reader *self, char *line, const double *counts, GError **error)
{
  g_array_set_size (self->stack, 0);
  for (char *name = g_strchug (line), *next; name != NULL; name = next)
    {
      guint32 frame;

      if ((next = strchr (name, ';')) != NULL)
        *next++ = '\0';
      if (*name == '\0')
        continue;
      if ((frame = find_frame (self, name, error)) == ASSAY_NO_INDEX)
        return FALSE;
      g_array_append_val (self->stack, frame);
    }
  note_count (self, counts[0]);
  return assay_stack_profile_add_listed_stack (
      self->profile, 0, (const guint32 *) self->stack->data, self->stack->len, counts, error);
}

static gboolean
read_lines (Reader *self, AssayTrial *trial, AssayInput *input, GError **error)
{
  gboolean has_ending, is_cut = FALSE;
  char *line;

  for (guint64 number = 1; (line = assay_input_read_line (input, &has_ending)) != NULL; number++)
    {
      double counts[2];

      if (is_blank_or_comment (line))
        continue;
      if (!has_ending && assay_input_is_cut (input))
        break;
      if (take_count (line, &counts[0]) && (self->n_counts == 1 || take_count (line, &counts[1])))
        {
          if (!read_stack (self, line, counts, error))
            return FALSE;
        }
      else if (!has_ending)
        {
          is_cut = TRUE;
        }
      else if (self->n_unknown++ == 0)
        {
          self->first_unknown = number;
        }
    }
  if (is_cut || assay_input_is_cut (input))
    assay_trial_warn_of_damage (trial,
                                _ ("The file is cut off. The stacks before the cut were read"));
  if (self->n_unknown > 0)
    assay_trial_warn_of_damage (
        trial,
        assay_ngettext ("%'llu line does not end in a count, and was left out: line %llu",
                        "%'llu lines do not end in a count, and were left out, from line %llu on",
                        self->n_unknown),
        (unsigned long long) self->n_unknown, (unsigned long long) self->first_unknown);
  if (self->is_of_samples && self->divisor > 0)
    assay_stack_profile_state_grain (self->profile, 0, (double) self->divisor);
  return assay_input_finish (input, error);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (Reader) reader = { assay_stack_profile_new (load), 1,
                             g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                             g_array_new (FALSE, FALSE, sizeof (guint32)), TRUE };
  gsize length = assay_input_peek (input, LOOK_AHEAD);
  Survey survey = survey_lines ((const char *) input->at, length, length < LOOK_AHEAD);

  if (survey.n_with_count == 0)
    return assay_input_check (input, error) && assay_decline_file (error);
  reader.n_counts += survey.n_with_two == survey.n_with_count;
  for (guint i = 0; i < reader.n_counts; i++)
    {
      const char *name = reader.n_counts == 1 ? "count" : i == 0 ? "after" : "before";

      if (assay_stack_profile_add_metric (reader.profile, name, ASSAY_UNIT_COUNT, error) < 0)
        return FALSE;
    }
  return assay_stack_profile_add_thread (reader.profile, (AssayThreadId){ 0 }, NULL, error) == 0
         && read_lines (&reader, load->trial, input, error)
         && assay_stack_profile_finish (reader.profile, error);
}

const AssayFormat assay_folded_format = {
  .id = "folded",
  .title = N_ ("Folded stacks"),
  .recognises_file = recognises_file,
  .read_file = read_file,
};
