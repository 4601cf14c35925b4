#pragma once

#include <glib-object.h>

/* All that the shared library exports, and that GObject Introspection sees. Scripts depend on each
 * name here. Bindings can pass anything, so a wrong value is an error and never an assertion. */

typedef struct _AssayTrial AssayTrial;
typedef struct _AssayView AssayView;
typedef struct _AssayTable AssayTable;
typedef struct _AssayChart AssayChart;
typedef struct _AssayOptions AssayOptions;

/* The core has these too, but the scanner reads no other header. */
GType assay_trial_get_type (void);
GType assay_view_get_type (void);
GType assay_table_get_type (void);
GType assay_chart_get_type (void);
GType assay_options_get_type (void);

const char *assay_trial_get_name (AssayTrial *self);
const char *assay_trial_get_format (AssayTrial *self);
/**
 * assay_view_get_trial:
 * Returns: (transfer none):
 */
AssayTrial *assay_view_get_trial (AssayView *self);
gsize assay_table_get_n_rows (AssayTable *self);

/**
 * assay_list_warnings:
 * @result: a view, a table or a chart
 * Returns: (transfer full): what was amiss in the call that made it
 */
GStrv assay_list_warnings (GObject *result);

/**
 * assay_list_library:
 * @name: (nullable): an application or an experiment
 * @search: (nullable):
 * Returns: (transfer full):
 */
AssayTable *assay_list_library (const char *name, const char *search, GError **error);

/**
 * assay_make_table:
 * @id: the analysis, by the command of its table, or else by the name of its chart
 * @views: (array length=n_views): one, A and B, or a set of runs
 * Returns: (transfer full):
 */
AssayTable *assay_make_table (const char *id, AssayView **views, guint n_views,
                              AssayOptions *options, GError **error);

/**
 * assay_make_chart:
 * @views: (array length=n_views):
 * Returns: (transfer full):
 */
AssayChart *assay_make_chart (const char *id, AssayView **views, guint n_views,
                              AssayOptions *options, GError **error);

/**
 * assay_study_scaling:
 * @views: (array length=n_views):
 * Returns: (transfer full):
 */
AssayTable *assay_study_scaling (AssayView **views, guint n_views, AssayOptions *options,
                                 GError **error);

/**
 * assay_view_open:
 * @location: (type filename): a file, a folder, or lib:APPLICATION/EXPERIMENT/TRIAL
 * Returns: (transfer full):
 */
AssayView *assay_view_open (const char *location, AssayOptions *options, GError **error);

/**
 * assay_list_runs:
 * @location: (type filename): a run, a folder of runs, or lib:APPLICATION/EXPERIMENT
 * Returns: (transfer container) (element-type AssayView): views that an analysis reads only as far
 * as it has to. The first has the warnings.
 */
GPtrArray *assay_list_runs (const char *location, GError **error);

/**
 * assay_view_select:
 * Returns: (transfer full):
 */
AssayView *assay_view_select (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_repeat:
 * @runs: (array length=n_runs):
 * Returns: (transfer full): the first, with the others as its repeats
 */
AssayView *assay_view_repeat (AssayView **runs, guint n_runs, GError **error);

/**
 * assay_view_derive:
 * Returns: (transfer full):
 */
AssayView *assay_view_derive (AssayView *self, const char *name, const char *formula,
                              GError **error);

/**
 * assay_view_metrics:
 * Returns: (transfer full):
 */
AssayTable *assay_view_metrics (AssayView *self);

/**
 * assay_view_metadata:
 * Returns: (transfer full):
 */
AssayTable *assay_view_metadata (AssayView *self);

/**
 * assay_view_rank:
 * Returns: (transfer full):
 */
AssayTable *assay_view_rank (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_threads:
 * Returns: (transfer full):
 */
AssayTable *assay_view_threads (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_cluster:
 * Returns: (transfer full):
 */
AssayTable *assay_view_cluster (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_imbalance:
 * Returns: (transfer full):
 */
AssayTable *assay_view_imbalance (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_power:
 * Returns: (transfer full):
 */
AssayTable *assay_view_power (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_counters:
 * Returns: (transfer full):
 */
AssayTable *assay_view_counters (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_samples:
 * Returns: (transfer full):
 */
AssayTable *assay_view_samples (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_phases:
 * Returns: (transfer full):
 */
AssayTable *assay_view_phases (AssayView *self, AssayOptions *options, GError **error);

/**
 * assay_view_compare:
 * Returns: (transfer full):
 */
AssayTable *assay_view_compare (AssayView *self, AssayView *other, AssayOptions *options,
                                GError **error);

/**
 * assay_view_explain:
 * Returns: (transfer full):
 */
AssayTable *assay_view_explain (AssayView *self, AssayView *other, AssayOptions *options,
                                GError **error);

/**
 * assay_view_diagnose:
 * @other: (nullable):
 * Returns: (transfer full):
 */
AssayTable *assay_view_diagnose (AssayView *self, AssayView *other, AssayOptions *options,
                                 GError **error);

/**
 * assay_table_list_columns:
 * Returns: (transfer full): their ids
 */
GStrv assay_table_list_columns (AssayTable *self);

/**
 * assay_table_read_numbers:
 * Returns: (transfer full) (nullable): a double for each row, NaN where it has no value; or NULL
 *   unless the table has such a column of numbers
 */
GBytes *assay_table_read_numbers (AssayTable *self, const char *column, GError **error);

/* Both give the rows from @first on, as far as there are @count. */
char *assay_table_to_json (AssayTable *self, gsize first, gsize count);
char *assay_table_to_text (AssayTable *self, gsize first, gsize count);

/**
 * assay_table_get_summary:
 * Returns: (nullable): the result in words
 */
const char *assay_table_get_summary (AssayTable *self);

/**
 * assay_table_export:
 * @path: (type filename): ends in .csv or .json
 */
gboolean assay_table_export (AssayTable *self, const char *path, GError **error);

/**
 * assay_table_make_chart:
 * Returns: (transfer full):
 */
AssayChart *assay_table_make_chart (AssayTable *self, GError **error);

/**
 * assay_chart_export:
 * @path: (type filename): ends in .png, .svg or .pdf
 */
gboolean assay_chart_export (AssayChart *self, const char *path, AssayOptions *options,
                             GError **error);
