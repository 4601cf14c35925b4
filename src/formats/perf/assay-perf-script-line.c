#include "assay-perf-script-line.h"

#include <math.h>
#include <string.h>

#include "assay-sample-sink.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define BLANKS " \t"
#define INLINED " (inlined)"

/* With the blanks before them. */
#define ADDRESS_WIDTH 17
#define PERIOD_WIDTH 10

/* A thread's name has at most 15 characters, and seven fields can follow it. */
#define MAX_WORDS 16

typedef struct
{
  char *at;
  gsize length, width;
} Word;

static Word
take_word (char **text)
{
  Word word = { *text + strspn (*text, BLANKS) };

  word.length = strcspn (word.at, BLANKS);
  word.width = word.at + word.length - *text;
  *text = word.at + word.length;
  return word;
}

static gboolean
is_made_of (Word word, const char *characters)
{
  return word.length > 0 && strspn (word.at, characters) == word.length;
}

static gboolean
is_address (Word word)
{
  return word.length <= 16 && is_made_of (word, HEX_DIGITS);
}

static gboolean
is_time (Word word)
{
  gsize whole = strspn (word.at, DIGITS);

  return whole > 0 && whole < 16 && word.at[whole] == '.' && word.length > whole + 2
         && strspn (word.at + whole + 1, DIGITS) == word.length - whole - 2
         && word.at[word.length - 1] == ':';
}

static gboolean
is_event (Word word)
{
  return word.length > 1 && word.at[word.length - 1] == ':';
}

static gboolean
is_processor (Word word)
{
  return word.length > 2 && word.at[0] == '[' && word.at[word.length - 1] == ']'
         && strspn (word.at + 1, "-" DIGITS) == word.length - 2;
}

static gboolean
is_ids (Word word)
{
  return is_made_of (word, "-/" DIGITS) && g_ascii_isdigit (word.at[word.length - 1]);
}

/* NAME [PID/]TID [PROCESSOR] MODE, read from the end, since the name may have spaces. */
static void
parse_thread (AssayScriptLine *line, Word *words, guint count)
{
  if (count > 1 && is_made_of (words[count - 1], "KUHGgMESp")
      && (is_processor (words[count - 2]) || is_ids (words[count - 2])))
    count--;
  if (count > 0 && is_processor (words[count - 1]))
    count--;
  if (count > 0 && is_ids (words[count - 1]))
    {
      char *rest;

      line->has_ids = TRUE;
      line->pid = line->tid = g_ascii_strtoll (words[--count].at, &rest, 10);
      if (*rest == '/')
        line->tid = g_ascii_strtoll (rest + 1, NULL, 10);
    }
  if (count > 0)
    {
      line->thread_name = words[0].at;
      words[count - 1].at[words[count - 1].length] = '\0';
    }
}

static void
take_period (AssayScriptLine *line, Word word)
{
  line->has_period = TRUE;
  line->period = (double) g_ascii_strtoull (word.at, NULL, 10);
}

/* The address of the data, or a tracepoint's fields, may come before that of the code. After
 * a time, the address does not need its width to be told. */
static char *
find_code (char *text, gboolean has_time)
{
  Word first = take_word (&text);
  char *code = NULL;

  for (Word word = first; word.length > 0; word = take_word (&text))
    if (word.width >= ADDRESS_WIDTH - 1 && is_address (word))
      code = word.at;
  return code == NULL && has_time && is_address (first) && text[-1] == ')' ? first.at : code;
}

static void
parse_sample (AssayScriptLine *line, char *text)
{
  Word words[MAX_WORDS], word = { 0 };
  char *rest = text, *before = text;
  guint count = 0, end;

  /* Up to the time; or without one up to the event; or else up to the code. */
  for (; count < MAX_WORDS && (word = take_word (&rest)).length > 0 && !is_time (word); count++)
    words[count] = word;
  if (is_time (word))
    {
      line->has_time = TRUE;
      line->time = (double) g_ascii_strtoull (word.at, &before, 10) * G_USEC_PER_SEC
                   + round (g_ascii_strtod (before, NULL) * 1e9) / 1000;
      before = rest;
      word = take_word (&rest);
      if (is_made_of (word, DIGITS) && word.width < ADDRESS_WIDTH)
        {
          take_period (line, word);
          before = rest;
          word = take_word (&rest);
        }
    }
  else
    {
      for (end = 0; end < count && !is_event (words[end])
                    && !(words[end].width >= ADDRESS_WIDTH && is_address (words[end]));)
        end++;
      if (end == MAX_WORDS)
        return;
      word = end < count ? words[end] : word;
      before = word.at + word.length - word.width;
      count = end;
      if (count > 0 && words[count - 1].width >= PERIOD_WIDTH
          && is_made_of (words[count - 1], DIGITS))
        take_period (line, words[--count]);
    }

  line->kind =
      g_str_has_prefix (word.at, "PERF_RECORD_") ? ASSAY_SCRIPT_OTHER_RECORD : ASSAY_SCRIPT_SAMPLE;
  line->code = find_code (is_event (word) ? word.at + word.length : before, line->has_time);
  if (is_event (word))
    {
      line->event = word.at;
      word.at[word.length - 1] = '\0';
    }
  parse_thread (line, words, count);
}

/* FILE:LINE, or MODULE[OFFSET] where there is none. */
static gboolean
is_source (const char *text)
{
  const char *end =
      text + strlen (text) - (g_str_has_suffix (text, INLINED) ? strlen (INLINED) : 0);
  const char *at = end;

  if (!g_str_has_prefix (text, "  ") || text[2] == ' ' || strstr (text, ": ") != NULL)
    return FALSE;
  while (at > text && g_ascii_isdigit (at[-1]))
    at--;
  return (at < end && at[-1] == ':') || (end[-1] == ']' && strchr (text + 2, ' ') == NULL);
}

void
assay_script_line_parse (AssayScriptLine *line, char *text)
{
  char *rest = g_strchomp (text);
  Word first = take_word (&rest);

  *line = (AssayScriptLine){ ASSAY_SCRIPT_UNKNOWN, .code = first.at };
  if (first.length == 0)
    line->kind = ASSAY_SCRIPT_BLANK;
  else if (text[0] == '#')
    line->kind = ASSAY_SCRIPT_COMMENT;
  else if ((text[0] == '\t' || first.width > ADDRESS_WIDTH) && is_address (first))
    line->kind = ASSAY_SCRIPT_FRAME;
  else if (is_source (text))
    line->kind = ASSAY_SCRIPT_SOURCE;
  else if (g_str_has_prefix (text, "PERF_RECORD_"))
    line->kind = ASSAY_SCRIPT_OTHER_RECORD;
  else
    parse_sample (line, text);
}

/* A symbol has brackets of its own, and so may a path, as in "/a/b (deleted)". */
static char *
cut_module (char *text)
{
  char *end = text + strlen (text), *at = strstr (text, " (/");

  if (end == text || end[-1] != ')')
    return NULL;
  if (at == NULL)
    at = g_strrstr (text, " (");
  if (at == NULL || (at[2] != '/' && at[2] != '[' && strpbrk (at + 2, " (") != NULL))
    return NULL;
  *at = end[-1] = '\0';
  return at + 2;
}

static char *
cut_offset (char *text)
{
  char *at = text != NULL ? g_strrstr (text, "+0x") : NULL;

  if (at != NULL && at[3 + strspn (at + 3, HEX_DIGITS)] == '\0')
    *at = '\0';
  return text != NULL && *text != '\0' && !g_str_equal (text, ASSAY_UNKNOWN_NAME) ? text : NULL;
}

void
assay_script_code_parse (AssayScriptCode *code, char *text)
{
  code->address = g_ascii_strtoull (text, &text, 16);
  code->module = cut_offset (cut_module (text));
  code->symbol = cut_offset (g_strstrip (text));
  code->is_inlined = g_strcmp0 (code->module, "inlined") == 0;
  if (code->is_inlined)
    code->module = NULL;
}

guint32
assay_script_source_parse (char *text, gboolean *is_inlined)
{
  char *colon = strrchr (text, ':');

  *is_inlined = g_str_has_suffix (text, INLINED);
  if (colon == NULL || colon == text || g_str_has_prefix (text, "??:"))
    return 0;
  *colon = '\0';
  return MIN (g_ascii_strtoull (colon + 1, NULL, 10), G_MAXUINT32);
}
