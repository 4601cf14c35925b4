#pragma once

#include "assay-analysis-ids.h"
#include "assay-chart.h"
#include "assay-parameter.h"
#include "assay-table.h"
#include "assay-view.h"

/* An analysis is defined once, in a file of analyses/ that meson.build lists. The command, Python,
 * reports and the window are made from these definitions. */

typedef struct _AssayResult AssayResult;

typedef enum
{
  ASSAY_TAKES_ONE,
  ASSAY_TAKES_ONE_OR_TWO,
  /* Two of one kind. */
  ASSAY_TAKES_PAIR,
  /* Two or more. */
  ASSAY_TAKES_RUNS,
} AssayTakes;

/* What has to be loaded beside the profile, or a counter trace's series. Each has its cost. */
typedef enum
{
  ASSAY_NEEDS_USER_EVENTS = 1 << 0,
  /* The user's formulas and power model, even where no metric is named. */
  ASSAY_NEEDS_DEFINITIONS = 1 << 1,
  /* These three are of an event trace. With the last, a range leaves its profile whole. */
  ASSAY_NEEDS_SERIES = 1 << 2,
  ASSAY_NEEDS_TIMELINE = 1 << 3,
  ASSAY_NEEDS_WHOLE_PROFILE = 1 << 4,
  /* The source lines of samples. */
  ASSAY_NEEDS_LINES = 1 << 5,
  /* Of a sampled trial, its counter trace in place of its functions. */
  ASSAY_NEEDS_COUNTERS = 1 << 6,
  /* The timeline of a trace of calls, unless that is too large for the memory. */
  ASSAY_NEEDS_SMALL_TIMELINE = 1 << 7,
  /* Of the timeline, not the list of messages. */
  ASSAY_NEEDS_ONLY_TRACKS = 1 << 8,
  /* The other way round: it looks at no call path unless the user asks for them. */
  ASSAY_NEEDS_ONLY_FUNCTIONS = 1 << 9,
  /* Only each run's AssayRunFigures, so its views may be unread. Others get them read. */
  ASSAY_NEEDS_ONLY_FIGURES = 1 << 10,
} AssayNeeds;

/* Where the window shows an analysis. */
typedef enum
{
  /* On a page, or for a pair on a tab of Compare, with a control for each parameter. */
  ASSAY_PLACE_GENERAL_PAGE,
  /* On a page, a tab, a list or a dialog that was written for it. */
  ASSAY_PLACE_OWN_WIDGETS,
  ASSAY_PLACE_NOWHERE,
} AssayPlace;

/* Texts for people are marked with N_(). Any list or function may be left out. */
typedef struct
{
  /* Stable. It is the command, and with underscores the method in Python. */
  const char *id;
  /* A page's title, and the command's line of help. */
  const char *title, *summary;

  AssayTakes takes;
  /* Whether each of two sides can be repeated runs. */
  gboolean takes_repeats;
  AssayNeeds needs;
  /* Python also takes the first by position, if it is a metric or an event. */
  const AssayParameter *const *parameters;

  /* Whether a view has what it takes; if not, the error says why. It has to be quick. */
  gboolean (*applies) (AssayView *view, GError **error);
  /* The work that the table and the chart have in common. It leaves that to them with
   * assay_result_keep(). */
  gboolean (*run) (AssayResult *result, GError **error);

  /* Each of the two is made only when it is asked for, and can have further parameters. Where there
   * are several tables or charts, such a parameter chooses. */
  struct
  {
    const AssayParameter *const *parameters;
    AssayTable *(*make) (AssayResult *result, GError **error);
    /* What a terminal shows in place of the table, where sentences do not fit into columns. It may
     * return NULL. */
    char *(*narrate) (AssayResult *result);
  } table;
  struct
  {
    /* The command is `chart NAME`; without a name, `chart ID`. */
    const char *name, *summary;
    const AssayParameter *const *parameters;
    AssayChart *(*make) (AssayResult *result, GError **error);
  } chart;

  AssayPlace place;
} AssayAnalysis;

#define ASSAY_DECLARE_ANALYSIS(id) extern const AssayAnalysis assay_##id##_analysis;
ASSAY_FOR_EACH_ANALYSIS (ASSAY_DECLARE_ANALYSIS)

/* All of them, then NULL. */
extern const AssayAnalysis *const assay_analyses[];

/* NULL if there is none. */
const AssayAnalysis *assay_analysis_find (const char *id);
const char *assay_analysis_get_chart_name (const AssayAnalysis *analysis);

typedef enum
{
  ASSAY_OF_TABLE = 1 << 0,
  ASSAY_OF_CHART = 1 << 1,
} AssayOutputs;

/* The AssayParameter of the analysis, then those of @outputs; each name once. */
GPtrArray *assay_analysis_list_parameters (const AssayAnalysis *analysis, AssayOutputs outputs);

/* Among all of those; NULL if it has none of this name. */
const AssayParameter *assay_analysis_find_parameter (const AssayAnalysis *analysis,
                                                     const char *name);

/* Whether it can run on these views: one, A and B, or a set of runs. */
gboolean assay_analysis_applies (const AssayAnalysis *analysis, AssayView *const *views,
                                 guint n_views, GError **error);
