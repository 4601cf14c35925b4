#include "assay-report.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-text.h"

static void
clear_block (gpointer data)
{
  AssayBlock *block = data;

  g_free (block->text);
  g_free (block->stake);
  g_free (block->message);
  g_free (block->advice);
  g_clear_pointer (&block->figures, g_array_unref);
  g_clear_object (&block->chart);
  g_clear_object (&block->table);
}

AssayReport *
assay_report_new (const char *title)
{
  AssayReport report = { assay_text_printable (title),
                         g_array_new (FALSE, FALSE, sizeof (AssayBlock)) };

  g_array_set_clear_func (report.blocks, clear_block);
  return g_memdup2 (&report, sizeof report);
}

void
assay_report_free (AssayReport *report)
{
  g_free (report->title);
  g_array_unref (report->blocks);
  g_free (report);
}

static void
add (AssayReport *report, AssayBlock block)
{
  g_array_append_val (report->blocks, block);
}

void
assay_report_add_text (AssayReport *report, AssayBlockKind kind, const char *text)
{
  add (report, (AssayBlock){ kind, assay_text_printable (text) });
}

void
assay_report_add_finding (AssayReport *report, const AssayFinding *finding)
{
  add (report,
       (AssayBlock){ ASSAY_BLOCK_FINDING, assay_finding_make_heading (finding),
                     assay_finding_describe_stake (finding), assay_finding_format_message (finding),
                     assay_finding_format_advice (finding) });
}

void
assay_report_take_figures (AssayReport *report, GArray *figures)
{
  add (report, (AssayBlock){ ASSAY_BLOCK_FIGURES, .figures = figures });
}

void
assay_report_take_chart (AssayReport *report, AssayChart *chart)
{
  if (chart != NULL)
    add (report, (AssayBlock){ ASSAY_BLOCK_CHART, .chart = chart });
}

void
assay_report_take_table (AssayReport *report, AssayTable *table)
{
  g_autoptr (AssayTable) owned = table;

  if (owned != NULL && assay_table_get_n_rows (owned) > 0)
    add (report, (AssayBlock){ ASSAY_BLOCK_TABLE, .table = g_steal_pointer (&owned) });
}

gboolean
assay_report_format_from_path (const char *path, AssayReportFormat *format, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  *format = assay_path_has_ending (path, ".pdf")  ? ASSAY_REPORT_PDF
            : assay_path_has_ending (path, ".md") ? ASSAY_REPORT_MARKDOWN
                                                  : ASSAY_REPORT_HTML;
  return *format != ASSAY_REPORT_HTML || assay_path_has_ending (path, ".html")
         || assay_path_has_ending (path, ".htm")
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("The name %s has to end in .html, .pdf or .md"), name);
}

gboolean
assay_report_save (const AssayReport *report, const char *path, GCancellable *cancellable,
                   GError **error)
{
  static const AssayWriteFunc writers[] = {
    [ASSAY_REPORT_HTML] = assay_report_write_html,
    [ASSAY_REPORT_PDF] = assay_report_write_pdf,
    [ASSAY_REPORT_MARKDOWN] = assay_report_write_markdown,
  };
  AssayReportFormat format;

  return assay_report_format_from_path (path, &format, error)
         && assay_file_replace (path, writers[format], (gpointer) report, cancellable, error);
}
