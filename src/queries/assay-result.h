#pragma once

#include <gio/gio.h>

#include "assay-analysis.h"

/* One use of an analysis. A front makes it, runs it, and then asks for the table, the chart or
 * both. It keeps its trials alive. */
struct _AssayResult
{
  const AssayAnalysis *analysis;
  AssayValues *values;
  /* All the views, and the first two of them. @b is NULL for one trial. */
  GPtrArray *views;
  AssayView *a, *b;

  /* What the analysis has kept. Its file says of which type that is. */
  gpointer kept;
  /* The result in words, safe to show; or NULL. It is complete once the table is made. */
  char *summary;
  /* Texts. A step that failed can have left some. */
  GPtrArray *warnings;
  /* Why the runs do not pass a limit that the user set; or NULL. The table stands all the same. */
  GError *objection;
  /* That they do pass it, in words; or NULL. */
  char *approval;

  /*< private >*/
  GDestroyNotify free_kept;
};

/* Of an objection that the limit was exceeded. Any other says that this could not be judged. */
#define ASSAY_OVER_LIMIT (g_quark_from_static_string ("assay-over-limit"))

/* For the fronts. The views are one, A and B, or a set of runs, and are cut to their ranges. */
AssayResult *assay_result_new (const AssayAnalysis *analysis, AssayView *const *views,
                               guint n_views, AssayValues *values);
ASSAY_DECLARE_SHARED (AssayResult, assay_result)

/* These block, and fail once @cancellable is cancelled, which meanwhile is the thread's current
 * one. Call each at most once, and from one thread at a time. */
gboolean assay_result_run (AssayResult *result, GCancellable *cancellable, GError **error);
AssayTable *assay_result_make_table (AssayResult *result, GCancellable *cancellable,
                                     GError **error);
AssayChart *assay_result_make_chart (AssayResult *result, GCancellable *cancellable,
                                     GError **error);

/* For the analyses. */

/* Takes @data, and says whether there is any, so that a run can return this. */
#define assay_result_keep(result, data, free_data)                                                 \
  ((result)->free_kept = (GDestroyNotify) (free_data), ((result)->kept = (data)) != NULL)

/* Both do nothing for NULL. */
void assay_result_summarise (AssayResult *result, const char *line);
void assay_result_warn (AssayResult *result, const char *warning);
void assay_result_warn_of_each (AssayResult *result, const GPtrArray *warnings);

/* For a chart that the chosen table lacks. Returns NULL. */
AssayChart *assay_fail_without_chart (GError **error);
