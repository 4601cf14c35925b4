#include "assay-convert.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-folded-writer.h"
#include "assay-meaning.h"
#include "assay-ppk.h"
#include "assay-pprof-writer.h"
#include "assay-ranking.h"
#include "assay-text.h"

AssayConvertFormat
assay_convert_format_from_path (const char *path, GError **error)
{
  static const struct
  {
    const char *ending;
    AssayConvertFormat format;
  } endings[] = {
    { ".ppk", ASSAY_CONVERT_PPK },          { ".pb.gz", ASSAY_CONVERT_PPROF },
    { ".pprof", ASSAY_CONVERT_PPROF },      { ".folded", ASSAY_CONVERT_FOLDED },
    { ".collapsed", ASSAY_CONVERT_FOLDED },
  };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (assay_path_has_ending (path, endings[i].ending))
      return endings[i].format;
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
              _ ("The file to write has to end in .ppk for ParaProf, in .pb.gz for pprof, or in "
                 ".folded for folded stacks"));
  return ASSAY_CONVERT_NONE;
}

/* -1 with an error. */
static int
find_stored (AssayView *view, const char *name, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find_additive (
      view, name != NULL ? name : assay_profile_get_usual_metric (profile)->name, error);
  int index = metric != NULL ? assay_profile_find_metric (profile, metric->name) : -1;

  if (metric != NULL && index < 0)
    assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                _ ("%s is derived, and only a metric that was measured can be written"),
                metric->name);
  return index;
}

static gboolean
has_kind (const AssayProfile *profile, AssayEventKind kind)
{
  for (guint i = 0; i < profile->functions->len; i++)
    if (((const AssayFunction *) profile->functions->pdata[i])->kind == kind)
      return TRUE;
  return FALSE;
}

static void
remark_on_omissions (const AssayWholeStacks *stacks, GPtrArray *remarks)
{
  const AssayProfile *profile = stacks->profile;
  guint n_helpers = 0;

  for (guint i = 0; i < profile->threads->len; i++)
    n_helpers += assay_profile_thread (profile, i)->role == ASSAY_THREAD_HELPER
                 && assay_profile_thread (profile, i)->cells.count > 0;
  if (n_helpers > 0)
    g_ptr_array_add (
        remarks,
        assay_text_format (
            assay_ngettext ("%'u helper thread was left out, as it is from the statistics",
                            "%'u helper threads were left out, as they are from the statistics",
                            n_helpers),
            n_helpers));
  if (has_kind (profile, ASSAY_EVENT_TIMER) && has_kind (profile, ASSAY_EVENT_SAMPLE))
    g_ptr_array_add (
        remarks,
        g_strdup (
            stacks->kind == ASSAY_EVENT_TIMER
                ? _ ("Only the timers were written, since the samples tell of the same time")
                : _ ("Only the samples were written, since the timers tell of the same time")));
}

static gboolean
save_stacks (AssayView *view, const char *name, AssayKindChoice kind, const char *path,
             GPtrArray *remarks, GCancellable *cancellable, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);
  g_autoptr (AssayView) whole = assay_view_new (trial);
  g_autoptr (AssayRanking) ranking = NULL;
  g_auto (AssayWholeStacks) stacks = { 0 };
  gboolean is_rounded = FALSE;
  int metric;

  if (assay_view_get_profile (whole, error) == NULL
      || (metric = find_stored (view, name, error)) < 0)
    return FALSE;
  if (kind == ASSAY_KIND_ALL)
    return assay_fail (
        error, ASSAY_ERROR_INVALID_VALUE,
        _ ("Timers and samples tell of the same time, so only one kind can be written"));
  if ((ranking = assay_ranking_new (whole, &(AssayQuery){ .kind = kind }, error)) == NULL)
    return FALSE;
  if (ranking->events->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no such events"),
                       assay_view_get_name (view));
  if (!assay_whole_stacks_init (
          &stacks, trial,
          ranking->query.kind == ASSAY_KIND_SAMPLES ? ASSAY_EVENT_SAMPLE : ASSAY_EVENT_TIMER, error)
      || !(assay_convert_format_from_path (path, NULL) == ASSAY_CONVERT_PPROF
               ? assay_pprof_save (&stacks, metric, path, &is_rounded, cancellable, error)
               : assay_folded_save (&stacks, metric, path, cancellable, error)))
    return FALSE;
  remark_on_omissions (&stacks, remarks);
  if (is_rounded)
    g_ptr_array_add (
        remarks,
        g_strdup (_ ("Counts with fractions were rounded, so that their sum stays the same")));
  return TRUE;
}

gboolean
assay_convert (AssayView *view, const char *metric, AssayKindChoice kind, const char *path,
               GPtrArray *remarks, GCancellable *cancellable, GError **error)
{
  AssayConvertFormat format = assay_convert_format_from_path (path, error);

  if (format == ASSAY_CONVERT_PPK)
    return assay_ppk_save (assay_view_get_trial (view), path, remarks, cancellable, error);
  return format != ASSAY_CONVERT_NONE
         && save_stacks (view, metric, kind, path, remarks, cancellable, error);
}
