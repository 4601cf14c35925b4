#include "assay-counter-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-counter-tables.h"
#include "assay-phase-tables.h"
#include "assay-series-list.h"
#include "assay-strip-request.h"
#include "assay-terminal.h"

/* A recording knows the reason itself, and has said it. */
static gboolean
warns_of_mips (AssayTrial *trial)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);

  for (guint i = 0; i < warnings->len; i++)
    if (strstr (warnings->pdata[i], "MIPS") != NULL)
      return TRUE;
  return FALSE;
}

static void
note_missing_mips (const AssayRequest *request)
{
  for (guint side = 0; side < request->n_sides; side++)
    if (assay_view_check_counter_trace (request->views[side], NULL)
        && !assay_trace_has_mips (assay_request_get_trial (request, side))
        && !warns_of_mips (assay_request_get_trial (request, side)))
      assay_terminal_warn (request->paths[side]->pdata[0],
                           _ ("There is no MIPS, because the trace counts no instructions"));
}

AssayTable *
assay_make_counters (AssayRequest *request, GError **error)
{
  note_missing_mips (request);
  if (request->preface == NULL && assay_view_has_uneven_counts (request->views[0]))
    request->preface = g_strdup (_ ("The rates of counts are per second."));
  return assay_summarise_series (request->views[0], error);
}

AssayTable *
assay_make_phases (AssayRequest *request, GError **error)
{
  g_autoptr (AssayPhasePairs) phases = NULL;

  for (guint side = 0; side < request->n_sides; side++)
    if (!assay_view_check_counter_trace (request->views[side], error))
      return NULL;
  note_missing_mips (request);
  phases = assay_phase_pairs_new (request->views[0], request->views[1]);
  if (assay_trace_takes_speed (assay_request_get_trial (request, 0))
      && !assay_meter_has (phases->meters[0], ASSAY_VITAL_RUNNING_MIPS))
    request->preface = g_strdup (_ ("Running MIPS needs the processor speed. Give it with --mhz."));
  return assay_phase_pairs_to_table (phases, request->views[0]);
}

AssayTable *
assay_make_samples (AssayRequest *request, GError **error)
{
  return assay_list_samples (request->views[0], error);
}

AssayChart *
assay_chart_counters (AssayRequest *request, GError **error)
{
  return assay_strip_request_draw (&(AssayStripRequest){ request->views[0], request->views[1],
                                                         (const char *const *) request->series,
                                                         request->is_by_work, "--mhz" },
                                   error);
}
