#pragma once

#include "assay-page.h"
#include "assay-panel.h"

/* A tab of the Threads page: a panel that is worked out from the document's view and clusters. It
 * waits while the document has none. */
#define ASSAY_TYPE_THREADS_TAB (assay_threads_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayThreadsTab, assay_threads_tab, ASSAY, THREADS_TAB, AssayPage)

/* It owns all of this. */
typedef struct
{
  /* From the document. Unlike the clusters, the view has only the selected threads. */
  AssayView *view;
  AssayClusters *clusters;
  AssayQuery query;
  AssayLineup lineup;
  char *iteration_prefix;
  /* Of a correlation's y axis. */
  int partner;
  char *partner_metric;
  /* Only the chart is wanted, because the user has just chosen a row. */
  gboolean keeps_table;

  AssayChart *chart;
  AssayTable *table;
  const char *if_empty, *note;
  /* The events (guint) to offer. */
  GArray *choices;
} AssayTabWork;

struct _AssayThreadsTabClass
{
  AssayPageClass parent_class;

  /* On a worker thread. */
  gboolean (*run) (AssayTabWork *work, GError **error);
  /* After the panel was filled, with or without an error. */
  void (*show) (AssayThreadsTab *self, const AssayTabWork *work);
};

/* For subclasses, once their template has made it. */
void assay_threads_tab_set_panel (AssayThreadsTab *self, AssayPanel *panel);

/* Works the panel out again, or just its chart. */
void assay_threads_tab_update (gpointer self, gboolean keeps_table);
