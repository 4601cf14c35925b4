#pragma once

#include "assay-chart.h"

/* A chart for those who cannot see it: its values as a table, and the main ones as text. */

/* What @scene notes below its title, and the values; of many, the highest and the lowest. */
char *assay_chart_describe (AssayChart *chart, const AssayScene *scene);

/* For the charts, which make those tables. The first column names the rows, and the others have
 * numbers. Long tables are told by their ranked column. */
AssayTable *assay_chart_values_new (const char *heading);
void assay_chart_values_add_column (AssayTable *values, const char *title, AssayUnit unit,
                                    AssayColumnFlags flags);
/* With a number for each further column. */
void assay_chart_values_add_row (AssayTable *values, const char *name, const double *numbers);
/* The same for side 0 or 1 of two, or with -1 for an only one. */
void assay_chart_values_add_side (AssayTable *values, const char *name, int side,
                                  const double *numbers);
/* Says which part of the chart they are of. */
void assay_chart_values_set_scope (AssayTable *values, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Rows that are named by the index of a thread: those that are selected, or else those in view. */
AssayTable *assay_chart_values_new_of_threads (gboolean are_selected);
void assay_chart_values_add_thread (AssayTable *values, guint thread, const double *numbers);

/* The names in @source, and those of its columns of numbers. The first is ranked. */
AssayTable *assay_chart_values_copy (AssayTable *source, const guint *columns, guint n_columns);
