#include "assay-tau-xml-rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-words.h"

struct _AssayTauIds
{
  GHashTable *indexes[ASSAY_TAU_N_ID_KINDS];
};

AssayTauIds *
assay_tau_ids_new (void)
{
  AssayTauIds *ids = g_new (AssayTauIds, 1);

  for (guint kind = 0; kind < ASSAY_TAU_N_ID_KINDS; kind++)
    ids->indexes[kind] = g_hash_table_new (NULL, NULL);
  return ids;
}

void
assay_tau_ids_free (AssayTauIds *ids)
{
  for (guint kind = 0; kind < ASSAY_TAU_N_ID_KINDS; kind++)
    g_hash_table_unref (ids->indexes[kind]);
  g_free (ids);
}

void
assay_tau_ids_define (AssayTauIds *ids, AssayTauIdKind kind, guint32 id, guint index)
{
  g_hash_table_insert (ids->indexes[kind], GUINT_TO_POINTER (id), GUINT_TO_POINTER (index + 1));
}

static gboolean
read_numbers (const char **at, double *numbers, guint count, GError **error)
{
  g_autofree char *cause = NULL;

  if (assay_read_numbers (at, numbers, count))
    return TRUE;
  cause = assay_describe_bad_number (*at);
  return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s", cause);
}

static int
read_id (const AssayTauIds *ids, AssayTauIdKind kind, const char **at, GError **error)
{
  double id;
  int index = -1;

  if (!read_numbers (at, &id, 1, error))
    return -1;
  if (id >= 0 && id <= G_MAXUINT32 && id == floor (id))
    index =
        GPOINTER_TO_INT (g_hash_table_lookup (ids->indexes[kind], GUINT_TO_POINTER ((guint) id)))
        - 1;
  if (index < 0)
    assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("id %.0f is not defined"), id);
  return index;
}

static gboolean
has_more (const char **at)
{
  *at = assay_skip_space (*at);
  return **at != '\0';
}

gboolean
assay_tau_read_event_rows (AssayTauRun *run, const AssayTauIds *ids, const char *metric_ids,
                           const char **at, GError **error)
{
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree double *row = NULL;
  guint row_length;

  while (has_more (&metric_ids))
    {
      int metric = read_id (ids, ASSAY_TAU_METRIC_IDS, &metric_ids, error);

      if (metric < 0)
        return FALSE;
      g_array_append_val (metrics, metric);
    }

  row_length = 2 + 2 * metrics->len;
  row = g_new0 (double, row_length);
  while (has_more (at))
    {
      int event = read_id (ids, ASSAY_TAU_EVENT_IDS, at, error);
      gsize cell = event >= 0 && read_numbers (at, row, row_length, error)
                       ? assay_profile_builder_cell (run->builder, event, error)
                       : ASSAY_NO_CELL;

      if (cell == ASSAY_NO_CELL)
        return FALSE;
      run->profile->calls[cell] = row[0];
      run->profile->subcalls[cell] = row[1];
      for (guint i = 0; i < metrics->len; i++)
        {
          const AssayMetricColumn *metric =
              assay_profile_metric (run->profile, g_array_index (metrics, int, i));

          metric->exclusive[cell] = row[2 + 2 * i];
          metric->inclusive[cell] = row[3 + 2 * i];
        }
      for (guint i = 0; i < row_length; i++)
        run->has_non_finite |= !isfinite (row[i]);
    }
  return TRUE;
}

gboolean
assay_tau_read_user_event_rows (AssayTauRun *run, const AssayTauIds *ids, const char **at,
                                GError **error)
{
  while (!run->load->options.omit_user_event_values && has_more (at))
    {
      int event = read_id (ids, ASSAY_TAU_USER_EVENT_IDS, at, error);
      double row[5];
      AssayUserCell *cell = event >= 0 && read_numbers (at, row, G_N_ELEMENTS (row), error)
                                ? assay_profile_builder_user_cell (run->builder, event, error)
                                : NULL;

      if (cell == NULL)
        return FALSE;
      *cell = (AssayUserCell){ .event = event,
                               .count = row[0],
                               .max = row[1],
                               .min = row[2],
                               .mean = row[3],
                               .sum_of_squares = row[4] };
    }
  return TRUE;
}
