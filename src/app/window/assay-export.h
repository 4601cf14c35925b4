#pragma once

#include "assay-chart-export.h"
#include "assay-window.h"

/* Exporting the chart and the table of the window's page, and the report. Charts come out as they
 * are on screen, but always on white, since they are meant for paper. */

/* Ask the user for the file, and for a PNG first for its size. */
void assay_ask_export_chart (AssayWindow *window, AssayImageFormat format);
/* First for the width of the column that it is to fill. */
void assay_ask_export_figure (AssayWindow *window);
void assay_ask_export_table (AssayWindow *window);
/* @ending is "html" or "pdf". */
void assay_ask_export_report (AssayWindow *window, const char *ending);

/* The format goes by the ending. The size is that of the screen, for a PNG doubled. */
void assay_export_chart (AssayWindow *window, const char *path);
void assay_export_table (AssayWindow *window, const char *path);

void assay_export_report (AssayWindow *window, const char *path);

/* For another tool. @ending is "pb.gz", "folded" or "ppk". */
void assay_ask_export_profile (AssayWindow *window, const char *ending);
void assay_export_profile (AssayWindow *window, const char *path);

void assay_copy_chart (AssayWindow *window);

/* An OTF trace with the groups that are applied to it, or else with the small ones merged. */
void assay_export_regrouped (AssayWindow *window, const char *path);
void assay_ask_export_regrouped (AssayWindow *window);
