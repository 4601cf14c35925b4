#pragma once

#include "assay-lineup-chart.h"
#include "assay-table.h"

/* A job that makes a table or a chart of one view or two. It owns all that it points to. */
typedef struct
{
  /* As the documents had them when it started. The clusters are of all threads. */
  AssayView *views[2];
  AssayQuery query;
  AssayClusters *clusters;
  AssayLineup lineup;

  /* What the user has chosen, in the owner's terms. */
  int choice;
  char *typed;
  /* The table on screen stays, because the user has just chosen one of its rows. */
  gboolean is_chart_only;

  AssayTable *table, *second_table;
  AssayChart *chart;
  char *summary, *note;
  /* A translated literal, for a table without rows. */
  const char *if_empty;

  /* Anything else. Set them with assay_work_hold(). */
  gpointer input, output;
  GDestroyNotify free_input, free_output;
} AssayWork;

/* Gives @data to the @field input or output, and says whether there is any. */
#define assay_work_hold(work, field, data, free_data)                                              \
  ((work)->free_##field = (GDestroyNotify) (free_data), ((work)->field = (data)) != NULL)

/* The first runs on a worker thread. The second follows on the main loop unless the work was
 * cancelled, with an @error of NULL on success. */
typedef gboolean (*AssayRunFunc) (AssayWork *work, GError **error);
typedef void (*AssayShowFunc) (gpointer owner, AssayWork *work, const GError *error);

void assay_work_set_query (AssayWork *work, const AssayQuery *query);

/* As assay_job_start(). */
void assay_work_start (GCancellable **slot, gpointer owner, AssayRunFunc run, AssayShowFunc show,
                       const AssayWork *work);
