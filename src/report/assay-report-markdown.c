#include <glib/gi18n-lib.h>

#include "assay-report.h"
#include "assay-text.h"

/* It has to fit a comment on a pull request, which takes 65,536 characters. */
#define MOST_BYTES 30000
#define MOST_FINDINGS 5
#define MOST_ROWS 12
#define LONGEST_CELL 160
#define LONGEST_TEXT 1000

/* A word ends at these too, since none of them is safe within a code span in a table. */
#define WORD_ENDS " |`\\"

/* GitHub makes mentions, links, emoji and formulas of the text after it has taken out the escapes,
 * but leaves code alone. */
static gboolean
needs_code_span (const char *word)
{
  return strpbrk (word, "@$") != NULL
         || (strpbrk (word, "#:.-") != NULL
             && g_regex_match_simple ("#\\d|://|www\\.|gh-\\d|:[\\w+-]+:", word, G_REGEX_CASELESS,
                                      0));
}

static void
append_escaped (GString *text, const char *word)
{
  for (const char *at = word; *at != '\0'; at++)
    {
      gboolean is_within_name =
          *at == '_' && at > word && g_ascii_isalnum (at[-1]) && g_ascii_isalnum (at[1]);

      if (strchr ("\\`*_[]<>&~|#", *at) != NULL && !is_within_name)
        g_string_append_c (text, '\\');
      g_string_append_c (text, *at);
    }
}

/* On one line, and as text whatever it holds. */
static void
append_text (GString *text, const char *plain, glong longest)
{
  g_autofree char *line = g_strstrip (assay_text_printable (plain));
  g_autofree char *kept = assay_text_keep_ends (line, longest);

  for (const char *at = kept; *at != '\0';)
    {
      g_autofree char *word = g_strndup (at, MAX (strcspn (at, WORD_ENDS), 1));

      if (needs_code_span (word))
        g_string_append_printf (text, "`%s`", word);
      else
        append_escaped (text, word);
      at += strlen (word);
    }
}

/* Its start must not pass for an item of a list, or for a rule. */
static void
append_paragraph (GString *text, const char *prefix, const char *plain)
{
  gsize start = g_string_append (text, prefix)->len, n_digits;
  const char *first;

  append_text (text, plain, LONGEST_TEXT);
  first = text->str + start;
  n_digits = strspn (first, "0123456789");
  if (n_digits > 0 ? first[n_digits] != '\0' && strchr (".)", first[n_digits]) != NULL
                   : *first == '-' || *first == '+')
    g_string_insert_c (text, (gssize) (start + n_digits), '\\');
  g_string_append (text, "\n\n");
}

static void
append_figures (GString *text, const GArray *figures)
{
  for (guint i = 0; i < figures->len; i++)
    {
      append_text (g_string_append (text, i > 0 ? " · **" : "**"),
                   g_array_index (figures, AssayFigure, i).value, LONGEST_CELL);
      append_text (g_string_append (text, "** "), g_array_index (figures, AssayFigure, i).caption,
                   LONGEST_CELL);
    }
  g_string_append (text, "\n\n");
}

static void
append_finding (GString *text, const AssayBlock *block)
{
  g_autofree char *heading =
      g_strdup_printf (*block->stake != '\0' ? "%s · %s" : "%s", block->text, block->stake);
  g_autofree char *body = g_strjoin (" ", block->message, block->advice, NULL);

  append_paragraph (text, "#### ", heading);
  append_paragraph (text, "", body);
}

/* The titles where @row is -1. */
static void
append_row (GString *text, AssayTable *table, gssize row)
{
  for (guint column = 0; column < assay_table_get_n_columns (table); column++)
    if (assay_table_shows_column (table, column))
      {
        g_autofree char *cell = assay_report_format_cell (table, row, column);

        append_text (g_string_append (text, "| "), cell, LONGEST_CELL);
        g_string_append_c (text, ' ');
      }
  g_string_append (text, "|\n");
}

static void
append_table (GString *text, AssayTable *table)
{
  gsize n_rows = assay_table_get_n_rows (table), n_shown = MIN (n_rows, MOST_ROWS);
  guint n_left_out = n_rows - n_shown;

  append_row (text, table, -1);
  for (guint column = 0; column < assay_table_get_n_columns (table); column++)
    if (assay_table_shows_column (table, column))
      g_string_append (text, assay_table_get_column (table, column)->type == ASSAY_COLUMN_NUMBER
                                 ? "|--:"
                                 : "|---");
  g_string_append (text, "|\n");
  for (gsize row = 0; row < n_shown; row++)
    append_row (text, table, (gssize) row);
  if (n_left_out > 0)
    assay_text_append (
        g_string_append_c (text, '\n'),
        assay_ngettext ("%'u more row is left out.", "%'u more rows are left out.", n_left_out),
        n_left_out);
  g_string_append (text, n_left_out > 0 ? "\n\n" : "\n");
}

static const AssayBlock *
block_at (const AssayReport *report, guint index)
{
  return &g_array_index (report->blocks, AssayBlock, index);
}

/* A comment has no pictures, so a section that is about one alone has nothing to say. */
static guint
skip_pictures (const AssayReport *report, guint index)
{
  gboolean has_chart = FALSE;
  guint end = index + 1;

  if (block_at (report, index)->kind != ASSAY_BLOCK_HEADING)
    return index;
  for (; end < report->blocks->len && block_at (report, end)->kind != ASSAY_BLOCK_HEADING; end++)
    if (block_at (report, end)->kind == ASSAY_BLOCK_CHART)
      has_chart = TRUE;
    else if (block_at (report, end)->kind != ASSAY_BLOCK_NOTE)
      return index;
  return has_chart ? end : index;
}

static void
append_block (GString *text, const AssayReport *report, guint index, guint *n_findings)
{
  const AssayBlock *block = block_at (report, index);

  switch (block->kind)
    {
    case ASSAY_BLOCK_HEADING:
      append_paragraph (text, "### ", block->text);
      break;
    case ASSAY_BLOCK_LEAD:
    case ASSAY_BLOCK_TEXT:
    case ASSAY_BLOCK_NOTE:
      append_paragraph (text, "", block->text);
      break;
    case ASSAY_BLOCK_FIGURES:
      append_figures (text, block->figures);
      break;
    case ASSAY_BLOCK_FINDING:
      if (++*n_findings <= MOST_FINDINGS)
        append_finding (text, block);
      else if (*n_findings == MOST_FINDINGS + 1)
        append_paragraph (text, "", _ ("Further findings are in a report as HTML or PDF."));
      break;
    case ASSAY_BLOCK_TABLE:
      append_table (text, block->table);
      break;
    case ASSAY_BLOCK_CHART:
      break;
    }
}

gboolean
assay_report_write_markdown (GOutputStream *stream, gpointer data, GCancellable *cancellable,
                             GError **error)
{
  const AssayReport *report = data;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *details = g_markup_escape_text (_ ("Details"), -1);
  gboolean is_folded = FALSE;
  guint n_findings = 0;

  append_paragraph (text, "## ", report->title);
  for (guint i = 0; i < report->blocks->len;)
    {
      guint next = skip_pictures (report, i);
      gsize before = text->len;

      if (next > i)
        {
          i = next;
          continue;
        }
      append_block (text, report, i, &n_findings);
      if (text->len > MOST_BYTES)
        {
          append_paragraph (g_string_truncate (text, before), "",
                            _ ("The rest is in a report as HTML or PDF."));
          break;
        }
      if (i++ >= report->n_leading_blocks && !is_folded)
        {
          g_autofree char *fold = g_strdup_printf ("<details>\n<summary>%s</summary>\n\n", details);

          g_string_insert (text, (gssize) before, fold);
          is_folded = TRUE;
        }
    }
  g_string_append (text, is_folded ? "</details>\n" : "");
  return g_output_stream_write_all (stream, text->str, text->len, NULL, cancellable, error);
}
