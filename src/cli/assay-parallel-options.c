#include "assay-parallel-options.h"

#include <glib/gi18n-lib.h>

#include "assay-option-values.h"

#define ORDERS "thread|computation|mpi|total"
#define KINDS "timers|samples"
#define SCALING_CHARTS "speedup|efficiency|events"

static gboolean
parse_choice (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  int choice;

  if (g_str_equal (option, "--sort"))
    request->parallel.order = choice = assay_option_choose (option, value, ORDERS, error);
  else if (g_str_equal (option, "--show"))
    request->parallel.show = choice = assay_option_choose (option, value, SCALING_CHARTS, error);
  else
    request->query.kind =
        ASSAY_KIND_TIMERS + (choice = assay_option_choose (option, value, KINDS, error));
  return choice >= 0;
}

static gboolean
parse_count (const char *option, const char *value, gpointer data, GError **error)
{
  AssayParallelRequest *parallel = &((AssayRequest *) data)->parallel;
  const struct
  {
    const char *option;
    guint *field, least, most;
  } counts[] = { { "--k-means", &parallel->clustering.k, 1, ASSAY_MAX_K },
                 { "--min-points", &parallel->clustering.min_points, 1, ASSAY_MAX_MIN_POINTS },
                 { "--features", &parallel->clustering.n_features, 1, ASSAY_MAX_FEATURES },
                 { "--depth", &parallel->depth, 0, G_MAXINT } };
  guint i = 0;
  guint64 number;

  while (!g_str_equal (counts[i].option, option))
    i++;
  if (!g_ascii_string_to_unsigned (value, 10, counts[i].least, counts[i].most, &number, NULL))
    return assay_fail_usage (error, _ ("%s takes a whole number from %u to %u, not “%s”"), option,
                             counts[i].least, counts[i].most, value);
  *counts[i].field = (guint) number;
  return TRUE;
}

static gboolean
parse_epsilon (const char *option, const char *value, gpointer data, GError **error)
{
  double *epsilon = &((AssayRequest *) data)->parallel.clustering.epsilon;

  return (assay_option_read_number (value, epsilon) && *epsilon > 0)
         || assay_fail_usage (error, _ ("%s takes a number above 0, such as 0.5, not “%s”"), option,
                              value);
}

static gboolean
parse_feature (const char *option, const char *value, gpointer data, GError **error)
{
  GStrv *features = &((AssayRequest *) data)->parallel.clustering.features;
  guint count = *features != NULL ? g_strv_length (*features) : 0;

  *features = g_renew (char *, *features, count + 2);
  (*features)[count] = g_utf8_make_valid (value, -1);
  (*features)[count + 1] = NULL;
  return TRUE;
}

static gboolean
parse_text (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  char **field = &request->parallel.prefix;

  if (g_str_equal (option, "--with"))
    field = &request->parallel.partner;
  else if (g_str_equal (option, "--with-metric"))
    field = &request->parallel.partner_metric;
  else if (g_str_equal (option, "--feature-metric"))
    field = &request->parallel.clustering.metric;
  else if (g_str_equal (option, "--match"))
    field = &request->query.match;
  g_free (*field);
  *field = g_utf8_make_valid (value, -1);
  return **field != '\0' || assay_fail_usage (error, _ ("%s takes some text"), option);
}

static gboolean
parse_feature_value (const char *option, const char *value, gpointer data, GError **error)
{
  int choice = assay_option_choose (option, value, ASSAY_MEASURES, error);

  ((AssayRequest *) data)->parallel.clustering.by = choice;
  return choice >= 0;
}

void
assay_request_add_parallel_options (AssayRequest *request, AssayOptionSets sets,
                                    GOptionGroup *group)
{
  AssayParallelRequest *parallel = &request->parallel;
  const AssayOption options[] = {
    { ASSAY_TAKES_SUBSETS,
      { "clusters", 0, ASSAY_SWITCH (parallel->wants_clusters),
        N_ ("Add rows for each cluster") } },
    { ASSAY_TAKES_SUBSETS,
      { "causes", 0, ASSAY_SWITCH (parallel->wants_events),
        N_ ("List the events that cause the imbalance instead") } },
    { ASSAY_TAKES_PHASES,
      { "phases", 0, ASSAY_PARSED_BY (parse_text),
        N_ ("The phases: timers with this in their names, or “auto”"), N_ ("PREFIX") } },
    { ASSAY_TAKES_SETUP,
      { "without-setup", 0, ASSAY_SWITCH (parallel->without_setup),
        N_ ("Leave MPI_Init and MPI_Finalize out of the POP efficiencies") } },
    { ASSAY_TAKES_ORDER,
      { "sort", 0, ASSAY_PARSED_BY (parse_choice), N_ ("The order of the threads"), ORDERS } },
    { ASSAY_TAKES_ORDER,
      { "ungrouped", 0, ASSAY_SWITCH (parallel->is_ungrouped),
        N_ ("Do not keep each cluster’s threads together") } },
    { ASSAY_TAKES_PARTNER,
      { "with", 0, ASSAY_PARSED_BY (parse_text), N_ ("The second event"), N_ ("NAME") } },
    { ASSAY_TAKES_PARTNER,
      { "with-metric", 0, ASSAY_PARSED_BY (parse_text), N_ ("The second event’s metric"),
        N_ ("METRIC") } },
    { ASSAY_TAKES_CLUSTERING,
      { "epsilon", 0, ASSAY_PARSED_BY (parse_epsilon),
        N_ ("DBSCAN: the distance within which threads are neighbours (default: 1)"), "E" } },
    { ASSAY_TAKES_CLUSTERING,
      { "min-points", 0, ASSAY_PARSED_BY (parse_count),
        N_ ("DBSCAN: the neighbours that start a cluster (default: 4)"), "N" } },
    { ASSAY_TAKES_CLUSTERING,
      { "k-means", 0, ASSAY_PARSED_BY (parse_count), N_ ("Make this many clusters by k-means"),
        "K" } },
    { ASSAY_TAKES_CLUSTERING,
      { "features", 0, ASSAY_PARSED_BY (parse_count),
        N_ ("Cluster by this many of the largest events (default: 10)"), "N" } },
    { ASSAY_TAKES_CLUSTERING,
      { "feature", 0, ASSAY_PARSED_BY (parse_feature),
        N_ ("Cluster by this event instead; may be repeated"), N_ ("NAME") } },
    { ASSAY_TAKES_CLUSTERING,
      { "feature-metric", 0, ASSAY_PARSED_BY (parse_text),
        N_ ("The metric to cluster by (default: time)"), N_ ("METRIC") } },
    { ASSAY_TAKES_CLUSTERING,
      { "feature-value", 0, ASSAY_PARSED_BY (parse_feature_value), N_ ("The value to cluster by"),
        ASSAY_MEASURES } },
    { ASSAY_TAKES_TREE,
      { "kind", 0, ASSAY_PARSED_BY (parse_choice), N_ ("The kind of event"), KINDS } },
    { ASSAY_TAKES_TREE,
      { "each-phase", 0, ASSAY_SWITCH (parallel->with_each_phase),
        N_ ("Keep a loop’s iterations apart") } },
    { ASSAY_TAKES_TREE_ROWS,
      { "depth", 0, ASSAY_PARSED_BY (parse_count), N_ ("Go this far below the roots"), "N" } },
    { ASSAY_TAKES_TREE_ROWS,
      { "hot-path", 0, ASSAY_SWITCH (parallel->wants_hot_path), N_ ("List only the hot path") } },
    { ASSAY_TAKES_HIGHLIGHT,
      { "match", 0, ASSAY_PARSED_BY (parse_text), N_ ("Mark the events whose names contain this"),
        N_ ("TEXT") } },
    { ASSAY_TAKES_SCALING_ROWS,
      { "events", 0, ASSAY_SWITCH (parallel->wants_events),
        N_ ("List the events that scale worst instead") } },
    { ASSAY_TAKES_SCALING_CHART,
      { "show", 0, ASSAY_PARSED_BY (parse_choice), N_ ("What to draw"), SCALING_CHARTS } },
  };

  assay_option_group_add (group, options, G_N_ELEMENTS (options), sets);
}
