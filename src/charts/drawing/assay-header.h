#pragma once

#include "assay-scene.h"

/* The title, subtitle and legend that every chart starts with. */

#define ASSAY_CHART_MARGIN 16

typedef enum
{
  ASSAY_SWATCH_BOX,
  ASSAY_SWATCH_LINE,
  ASSAY_SWATCH_DASHES,
  ASSAY_SWATCH_DOT,
  /* A box between two upright lines, as a selection is drawn. */
  ASSAY_SWATCH_RANGE,
  ASSAY_SWATCH_HATCHED,
} AssaySwatch;

typedef struct
{
  const char *text;
  AssaySwatch swatch;
  AssayInk ink;
  double alpha;
} AssayLegendEntry;

/* Puts an entry in @legend for each kind of event whose ink is used. Returns how many. */
guint assay_legend_list_event_kinds (AssayLegendEntry *legend, const gboolean is_used[ASSAY_N_INKS],
                                     double alpha);

/* Returns the room that is left for the rest of the chart. */
AssayBox assay_header_add (AssayScene *scene, const char *title, const char *subtitle,
                           const AssayLegendEntry *legend, guint n_entries);

/* "A: name", over one side of a comparison, and as many clauses of the note as have room. */
void assay_header_add_side (AssayScene *scene, guint side, const char *name, const char *note,
                            const AssayBox *line);

/* Says left of the x axis's title how many rows had no room, if any. */
void assay_header_add_rest (AssayScene *scene, const AssayBox *room, const AssayBox *plot,
                            gsize count);

/* Says why there is nothing to draw. */
void assay_header_add_placeholder (AssayScene *scene, const AssayBox *room, const char *text);

/* The same, of a chart that lays values end to end. */
void assay_header_refuse_negative (AssayScene *scene, const AssayBox *room, const char *metric);
