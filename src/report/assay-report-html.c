#include "assay-chart-values.h"
#include "assay-report.h"
#include "assay-scene-paint.h"
#include "assay-text.h"

/* The policy keeps the page from running or fetching anything, whatever it holds. */
static const char head[] =
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
    "<style>\n"
    "body { max-width: 900px; margin: 2rem auto; padding: 0 1rem; background: #fff;\n"
    "  color: #202124; font: 15px/1.45 system-ui, sans-serif; overflow-wrap: break-word }\n"
    "h1 { margin-bottom: .6rem; font-size: 1.7rem }\n"
    "h2 { margin: 2.2rem 0 .8rem; padding-bottom: .2rem; border-bottom: 1px solid #dadce0;\n"
    "  font-size: 1.25rem }\n"
    "h3 { display: flex; gap: 1rem; justify-content: space-between; margin: 0; font-size: 1rem }\n"
    "h3 span { min-width: 0 }\n"
    "h3 span + span { flex: none; font-weight: normal }\n"
    ".lead { font-size: 1.15rem }\n"
    ".note, .advice, small, th { color: #5f6368 }\n"
    ".figures { display: flex; flex-wrap: wrap; gap: .6rem 2.4rem }\n"
    ".figures b { display: block; font-size: 1.5rem }\n"
    "article { margin: 1rem 0; padding-left: .8rem; border-left: 3px solid #0072b2;\n"
    "  break-inside: avoid }\n"
    "article p { margin: .2rem 0; white-space: pre-wrap }\n"
    "svg { display: block; max-width: 100%; height: auto; margin: 1rem 0 }\n"
    "table { width: 100%; margin: 1rem 0; border-collapse: collapse; font-size: .92rem }\n"
    "th, td { padding: .25rem .5rem; border-bottom: 1px solid #e8eaed; text-align: left;\n"
    "  vertical-align: top }\n"
    "td { overflow-wrap: anywhere; min-width: 6em }\n"
    ".number { min-width: 0; text-align: right; white-space: nowrap;\n"
    "  font-variant-numeric: tabular-nums }\n"
    "</style>\n";

static void G_GNUC_PRINTF (2, 3) append_escaped (GString *html, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (html, markup);
}

static void
append_figures (GString *html, const GArray *figures)
{
  g_string_append (html, "<div class=\"figures\">\n");
  for (guint i = 0; i < figures->len; i++)
    append_escaped (html, "<div><b>%s</b><small>%s</small></div>\n",
                    g_array_index (figures, AssayFigure, i).value,
                    g_array_index (figures, AssayFigure, i).caption);
  g_string_append (html, "</div>\n");
}

static void
append_chart (GString *html, AssayChart *chart)
{
  g_autoptr (AssayScene) scene = assay_report_lay_out_chart (chart);
  g_autofree char *svg = NULL;

  scene->description = assay_chart_describe (chart, scene);
  svg = assay_scene_to_svg (scene, (int) scene->canvas.width, (int) scene->canvas.height);
  g_string_append (html, strstr (svg, "<svg"));
}

/* The title where @row is -1. A shortened name has the full one as its tooltip. */
static void
append_cell (GString *html, AssayTable *table, gssize row, guint column)
{
  const AssayColumn *spec = assay_table_get_column (table, column);
  const char *tag = row < 0 ? "th" : "td";
  g_autofree char *text = assay_report_format_cell (table, row, column);
  const char *full = row >= 0 && spec->flags & ASSAY_COLUMN_HEADING
                         ? assay_table_get_text (table, row, column)
                         : NULL;
  g_autofree char *tooltip = full != NULL ? assay_text_printable (full) : NULL;

  g_string_append_printf (html, "<%s%s", tag,
                          spec->type == ASSAY_COLUMN_NUMBER ? " class=\"number\"" : "");
  if (tooltip != NULL && !g_str_equal (tooltip, text))
    append_escaped (html, " title=\"%s\"", tooltip);
  append_escaped (html, ">%s</%s>", text, tag);
}

static void
append_table (GString *html, AssayTable *table)
{
  g_string_append (html, "<table>\n");
  for (gssize row = -1; row < (gssize) assay_table_get_n_rows (table); row++)
    {
      g_string_append (html, "<tr>");
      for (guint column = 0; column < assay_table_get_n_columns (table); column++)
        if (assay_table_shows_column (table, column))
          append_cell (html, table, row, column);
      g_string_append (html, "</tr>\n");
    }
  g_string_append (html, "</table>\n");
}

static void
append_block (GString *html, const AssayBlock *block)
{
  switch (block->kind)
    {
    case ASSAY_BLOCK_HEADING:
      append_escaped (html, "<h2>%s</h2>\n", block->text);
      break;
    case ASSAY_BLOCK_TEXT:
      append_escaped (html, "<p>%s</p>\n", block->text);
      break;
    case ASSAY_BLOCK_LEAD:
    case ASSAY_BLOCK_NOTE:
      append_escaped (html, "<p class=\"%s\">%s</p>\n",
                      block->kind == ASSAY_BLOCK_LEAD ? "lead" : "note", block->text);
      break;
    case ASSAY_BLOCK_FIGURES:
      append_figures (html, block->figures);
      break;
    case ASSAY_BLOCK_FINDING:
      append_escaped (html,
                      "<article>\n<h3><span>%s</span><span>%s</span></h3>\n<p>%s</p>\n"
                      "<p class=\"advice\">%s</p>\n</article>\n",
                      block->text, block->stake, block->message, block->advice);
      break;
    case ASSAY_BLOCK_CHART:
      append_chart (html, block->chart);
      break;
    case ASSAY_BLOCK_TABLE:
      append_table (html, block->table);
      break;
    }
}

gboolean
assay_report_write_html (GOutputStream *stream, gpointer data, GCancellable *cancellable,
                         GError **error)
{
  const AssayReport *report = data;
  g_autoptr (GString) html = g_string_new (head);

  append_escaped (html, "<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n", report->title,
                  report->title);
  for (guint i = 0; i < report->blocks->len; i++)
    append_block (html, &g_array_index (report->blocks, AssayBlock, i));
  g_string_append (html, "</body>\n</html>\n");
  return g_output_stream_write_all (stream, html->str, html->len, NULL, cancellable, error);
}
