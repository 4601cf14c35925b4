#include "assay-load-context.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-error.h"
#include "assay-limits.h"

/* The memory that a timeline and its waits take for each byte of events, with some to spare. */
#define TIMELINE_GROWTH 4
/* How many times larger a trace's compressed stream would be in OTF2. */
#define DEFLATION 2

AssayRange
assay_load_get_share (const AssayLoad *load, gsize count)
{
  guint64 n_shares = MAX (load->options.n_shares, 1), share = load->options.share;
  gsize first = count * share / n_shares;

  return (AssayRange){ first, count * (share + 1) / n_shares - first };
}

gboolean
assay_fail_without_data (AssayTrial *trial, const char *otherwise, GError **error)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);

  if (warnings->len > 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("Nothing could be read. %s"),
                       (const char *) g_ptr_array_index (warnings, 0));
  return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s", otherwise);
}

gboolean
assay_decline_file (GError **error)
{
  g_set_error_literal (error, ASSAY_FILE_DECLINED, 0, "");
  return FALSE;
}

gboolean
assay_add_distinct_metric (AssayProfileBuilder *builder, const char *wanted, GError **error)
{
  const GArray *metrics = assay_profile_builder_peek (builder)->metrics;
  g_autoptr (GString) name = g_string_new (wanted);

  for (guint n_before = metrics->len; metrics->len == n_before;
       g_string_append_printf (name, " (%u)", n_before + 1))
    if (assay_profile_builder_add_metric (builder, name->str, error) < 0)
      return FALSE;
  return TRUE;
}

gboolean
assay_trace_files_are_small (const GPtrArray *paths)
{
  guint64 size = 0;

  for (guint i = 0; i < paths->len && size <= G_MAXINT64 / TIMELINE_GROWTH; i++)
    {
      GStatBuf status;

      if (g_stat (paths->pdata[i], &status) == 0)
        size +=
            (guint64) status.st_size * (g_str_has_suffix (paths->pdata[i], ".z") ? DEFLATION : 1);
    }
  return size <= G_MAXINT64 / TIMELINE_GROWTH && assay_check_room (size * TIMELINE_GROWTH, NULL);
}
