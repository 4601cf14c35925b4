#pragma once

#include "assay-query.h"
#include "assay-workload.h"

/* What a study needs of one run. It is small, so the library keeps it, and a study of many runs
 * opens none of them. */

/* Raise it when a run's figures would come out differently. */
#define ASSAY_FIGURES_VERSION 1
#define ASSAY_FIGURES_TYPE "(dbbsbus(ddd)dsasas(asasadaday))"

/* All zeros asks for the run time. The texts are borrowed. */
typedef struct
{
  AssayQuery query;
  /* One event, in place of those that the query chooses. */
  const char *event;
} AssayQuestion;

/* A text that equal questions share. That of the run time is empty. */
char *assay_question_spell (const AssayQuestion *question);

/* In ASSAY_FIGURES_TYPE, and not floating. */
GVariant *assay_measure_figures (AssayView *view, const AssayQuestion *question, GError **error);

typedef struct
{
  char *name, *location;
  /* When it joined the library, in microseconds since 1970; or 0. */
  gint64 added;
  /* Why it has no value; or NULL. */
  GError *problem;

  double value;
  AssayUnit unit;
  /* Whether the value is the run time; whether more of it is worse; and whether the run has any of
   * the events that were asked for. */
  gboolean is_run_time, can_be_judged, has_events;
  const char *metric;
  /* The threads that work at once, or 0 for a counter trace. */
  guint size;
  /* NULL for a whole run. */
  const char *damage;
  AssayEfficiencies efficiencies;
  /* How far the busiest thread's computation lies above the mean. */
  double lead;
  /* The metadata. Both lists end with NULL. */
  const char **keys, **values;

  /*< private >*/
  GVariant *packed;
} AssayRunFigures;

/* @packed is NULL for a run with a problem. */
AssayRunFigures *assay_run_figures_new (const char *name, const char *location, GVariant *packed);
void assay_run_figures_free (AssayRunFigures *figures);

/* Its value, if that is of the same kind as @model's; else NaN. Clocks go by many names. */
double assay_run_figures_get_value_like (const AssayRunFigures *figures,
                                         const AssayRunFigures *model);

/* NULL where it has no such key. Letter case counts only where two keys differ in nothing else. */
const char *assay_run_figures_look_up (const AssayRunFigures *figures, const char *key);

/* Makes the figures of the run time those of the event with this name or label, if they have it. */
gboolean assay_run_figures_narrow (AssayRunFigures *figures, const char *event);

/* The events with the largest parts in a run's value, largest first. */
typedef struct
{
  gsize count;
  const char **names, **labels;
  /* Each event's part in the run's value, and its own mean. The two differ for a function that only
   * main threads run. */
  const double *parts, *values;
  const guint8 *are_waits;
  /* The most that an event can have which is not listed. */
  double rest;
} AssayParts;

AssayParts assay_run_figures_get_parts (const AssayRunFigures *figures);
void assay_parts_clear (AssayParts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayParts, assay_parts_clear)
