#pragma once

#include "assay-page.h"
#include "assay-panel.h"

/* A tab of the Threads page: a panel that is worked out from the document's view and clusters. It
 * waits while the document has none. */
#define ASSAY_TYPE_THREADS_TAB (assay_threads_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayThreadsTab, assay_threads_tab, ASSAY, THREADS_TAB, AssayPage)

struct _AssayThreadsTabClass
{
  AssayPageClass parent_class;

  /* Adds what the user has chosen on the tab. May be NULL. */
  void (*prepare) (AssayThreadsTab *self, AssayWork *work);
  AssayRunFunc run;
  /* After the panel was filled, with or without an error. */
  void (*show) (AssayThreadsTab *self, const AssayWork *work);
};

/* That of the tab's template, once it is built. */
AssayPanel *assay_threads_tab_get_panel (gpointer self);

/* Works the panel out again, or just its chart. */
void assay_threads_tab_update (gpointer self, gboolean is_chart_only);
