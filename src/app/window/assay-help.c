#include "assay-help.h"

#include "assay-config.h"
#include "assay-folders.h"

typedef struct
{
  const char *page, *file;
  /* NULL for the top of the file. */
  const char *heading;
} Topic;

/* The first is also for the pages that have none of their own. */
static const Topic topics[] = {
  { "welcome", "window" },
  { "loading", "window", "opening-trials" },
  { "overview", "findings" },
  { "findings", "findings", "findings" },
  { "power", "power" },
  { "events", "window", "events" },
  { "call-tree", "call-tree" },
  { "source", "source" },
  { "user-events", "window", "user-events" },
  { "threads", "threads" },
  { "threads/balance", "threads" },
  { "threads/causes", "threads", "causes" },
  { "threads/heat-map", "threads", "the-heat-map" },
  { "threads/correlation", "threads", "correlation" },
  { "threads/phases", "threads", "phases" },
  { "timeline", "timeline" },
  { "waits", "waits" },
  { "messages", "timeline", "messages" },
  { "counters", "window", "counters" },
  { "second-trial", "window", "compare" },
  { "compare", "window", "compare" },
  { "compare/explanation", "explaining" },
  { "compare/rankings", "window", "compare" },
  { "compare/call-tree", "call-tree", "comparing" },
  { "compare/source", "source", "comparing" },
  { "compare/timeline", "timeline", "two-traces" },
  { "compare/waits", "waits" },
  { "compare/findings", "findings", "findings" },
  { "compare/power", "power" },
  { "compare/counters", "counters", "comparing-by-work" },
  { "study", "studies" },
  { "trend", "studies" },
  { "trials", "studies", "the-table-of-trials" },
  { "scaling", "scaling" },
};

static char *
locate_topic (const Topic *topic)
{
  g_autoptr (GFile) folder = g_file_new_for_path (ASSAY_FOLDER (ASSAY_MANUAL_DIR));
  g_autofree char *uri = g_file_get_uri (folder);

  return g_strconcat (uri, "/docs/", topic->file, ".html", topic->heading != NULL ? "#" : NULL,
                      topic->heading, NULL);
}

char *
assay_help_locate (const char *page_and_tab)
{
  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    if (g_str_equal (topics[i].page, page_and_tab))
      return locate_topic (&topics[i]);
  return NULL;
}

void
assay_window_show_help (AssayWindow *window)
{
  g_autofree char *page = assay_window_get_page_and_tab (window);
  g_autofree char *uri = assay_help_locate (page);

  if (uri == NULL)
    uri = locate_topic (&topics[0]);
  gtk_show_uri (GTK_WINDOW (window), uri, GDK_CURRENT_TIME);
}
