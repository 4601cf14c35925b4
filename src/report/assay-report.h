#pragma once

#include <gio/gio.h>

#include "assay-finding-texts.h"
#include "assay-overview.h"
#include "assay-table.h"
#include "assay-text.h"

/* A document of blocks, which is written as HTML, PDF or Markdown. Every text in it is plain text.
 */

typedef enum
{
  ASSAY_BLOCK_HEADING,
  /* The sentence that a report opens with. */
  ASSAY_BLOCK_LEAD,
  ASSAY_BLOCK_TEXT,
  ASSAY_BLOCK_NOTE,
  ASSAY_BLOCK_FIGURES,
  ASSAY_BLOCK_FINDING,
  ASSAY_BLOCK_CHART,
  ASSAY_BLOCK_TABLE,
} AssayBlockKind;

/* It owns what it has of these. */
typedef struct
{
  AssayBlockKind kind;
  /* Of a finding, its heading. */
  char *text;
  char *stake, *message, *advice;
  GArray *figures;
  AssayChart *chart;
  AssayTable *table;
} AssayBlock;

typedef struct
{
  char *title;
  GArray *blocks;
  /* Those that stand alone. Markdown folds the others away. */
  guint n_leading_blocks;
} AssayReport;

/* What a report is to be of. */

typedef struct
{
  /* The second is NULL for one trial. */
  AssayView *views[2];
  AssayRuleSet *rules;
  /* Something else to rank a profile's events by, beside time; or NULL. */
  const char *metric;
  gboolean is_weak;
} AssayReportRequest;

typedef enum
{
  ASSAY_REPORT_HTML,
  ASSAY_REPORT_PDF,
  ASSAY_REPORT_MARKDOWN,
} AssayReportFormat;

AssayReport *assay_report_new (const char *title);
void assay_report_free (AssayReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayReport, assay_report_free)

void assay_report_add_text (AssayReport *report, AssayBlockKind kind, const char *text);
void assay_report_add_finding (AssayReport *report, const AssayFinding *finding);
void assay_report_take_figures (AssayReport *report, GArray *figures);
/* These add nothing for NULL, or for a table without rows. */
void assay_report_take_chart (AssayReport *report, AssayChart *chart);
void assay_report_take_table (AssayReport *report, AssayTable *table);

gboolean assay_report_format_from_path (const char *path, AssayReportFormat *format,
                                        GError **error);
/* The format goes by the ending. Replaces the file atomically. */
gboolean assay_report_save (const AssayReport *report, const char *path, GCancellable *cancellable,
                            GError **error);

/* For the writers. */

/* At the width of a report's column of text, in the light theme. */
static inline AssayScene *
assay_report_lay_out_chart (AssayChart *chart)
{
  AssayScene *scene = assay_chart_lay_out (
      chart, &(AssayCanvas){ .width = 900, .height = assay_chart_get_shape (chart)->height });

  assay_scene_trim (scene);
  return scene;
}

/* A cell as people see it, or the column's title where @row is -1. */
static inline char *
assay_report_format_cell (AssayTable *table, gssize row, guint column)
{
  return row < 0 ? assay_text_printable (assay_table_get_column (table, column)->title)
                 : assay_table_format_cell (table, row, column);
}

gboolean assay_report_write_html (GOutputStream *stream, gpointer report, GCancellable *cancellable,
                                  GError **error);
gboolean assay_report_write_markdown (GOutputStream *stream, gpointer report,
                                      GCancellable *cancellable, GError **error);
gboolean assay_report_write_pdf (GOutputStream *stream, gpointer report, GCancellable *cancellable,
                                 GError **error);
