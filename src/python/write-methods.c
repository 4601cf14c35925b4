/* Prints assay/_analyses.py, which has a typed and documented method for each table and chart. */

#include <stdio.h>

#include "assay-analysis.h"

/* Trial has properties of these names. */
static const char *const taken_names[] = { "metrics", "metadata", NULL };

static const char head[] =
    "\"\"\"The analyses. The build writes this file from their definitions in "
    "src/queries.\"\"\"\n\n"
    "from collections.abc import Iterable\n"
    "from typing import TYPE_CHECKING, Literal\n\n"
    "from ._core import Assay, StrPath, Viewed, make, names, options, runs_of, usual, views_of\n"
    "from ._table import Chart, Table\n\n"
    "if TYPE_CHECKING:\n"
    "    from ._trial import Trial\n";

/* What stands for the trials in a signature, and in the call. */
static const struct
{
  const char *arguments, *trials;
} subjects[] = {
  [ASSAY_TAKES_ONE] = { "self", "[self]" },
  [ASSAY_TAKES_ONE_OR_TWO] = { "self, other: \"Trial | None\" = None",
                               "[self] if other is None else [self, other]" },
  [ASSAY_TAKES_PAIR] = { "self, other: \"Trial\"", "[self, other]" },
  [ASSAY_TAKES_RUNS] = { "trials: Iterable[\"Trial\"]", "trials" },
};

static char *
name_method (const AssayAnalysis *analysis, gboolean is_chart)
{
  const char *prefix = is_chart                                      ? "chart_"
                       : g_strv_contains (taken_names, analysis->id) ? "list_"
                                                                     : "";
  const char *command = is_chart ? assay_analysis_get_chart_name (analysis) : analysis->id;

  return g_strdelimit (g_strconcat (prefix, command, NULL), "-", '_');
}

/* Its type and default: "int = 10". */
static char *
annotate (const AssayParameter *parameter)
{
  gboolean has_default = assay_parameter_admits (parameter, parameter->usual);
  gboolean is_file = parameter->type == ASSAY_PARAMETER_FILE;
  g_auto (GStrv) choices =
      g_strsplit (parameter->choices != NULL ? parameter->choices : "", "|", 0);
  g_autofree char *literals = g_strjoinv ("\", \"", choices);

  if (parameter->is_list)
    return g_strdup (is_file ? "StrPath | Iterable[StrPath] = ()" : "Iterable[str] = ()");
  switch (parameter->type)
    {
    case ASSAY_PARAMETER_SWITCH:
      return g_strdup ("bool = False");
    case ASSAY_PARAMETER_WHOLE_NUMBER:
      return has_default ? g_strdup_printf ("int = %.0f", parameter->usual)
                         : g_strdup ("int | None = None");
    case ASSAY_PARAMETER_NUMBER:
      return has_default ? g_strdup_printf ("float = %#g", parameter->usual)
                         : g_strdup ("float | None = None");
    case ASSAY_PARAMETER_CHOICE:
      return has_default ? g_strdup_printf ("Literal[\"%s\"] = usual(\"%s\")", literals,
                                            choices[(int) parameter->usual])
                         : g_strdup_printf ("Literal[\"%s\"] | None = None", literals);
    default:
      return g_strdup (is_file ? "StrPath | None = None" : "str | None = None");
    }
}

static void
print_method (const AssayAnalysis *analysis, gboolean is_chart, const char *indent)
{
  g_autoptr (GPtrArray) parameters = assay_analysis_list_parameters (
      analysis, is_chart ? ASSAY_OF_CHART : ASSAY_OF_TABLE | ASSAY_OF_CHART);
  g_autofree char *name = name_method (analysis, is_chart);
  /* The threads of one trial make a pair too. */
  AssayTakes takes = assay_analysis_find_parameter (analysis, "threads-a") != NULL
                         ? ASSAY_TAKES_ONE_OR_TWO
                         : analysis->takes;
  gboolean takes_locations = (analysis->needs & ASSAY_NEEDS_ONLY_FIGURES) != 0;
  g_autoptr (GString) signature =
      g_string_new (takes_locations ? "trials: \"StrPath | Iterable[Trial | StrPath]\""
                                    : subjects[takes].arguments);
  g_autoptr (GString) help = g_string_new (NULL);
  g_autoptr (GString) keywords = g_string_new (NULL);
  const char *kind = is_chart ? "Chart" : "Table", *star = ", *";

  for (guint i = 0; i < parameters->len; i++)
    {
      const AssayParameter *parameter = parameters->pdata[i];
      const char *keyword = assay_parameter_get_keyword (parameter);
      g_autofree char *annotation = annotate (parameter);
      gboolean is_positional = i == 0
                               && (parameter->type == ASSAY_PARAMETER_METRIC
                                   || parameter->type == ASSAY_PARAMETER_EVENT);

      if (parameter->setter == ASSAY_SET_BY_VIEW)
        continue;
      g_string_append_printf (signature, "%s,\n%s    %s: %s", is_positional ? "" : star, indent,
                              keyword, annotation);
      star = is_positional ? star : "";
      g_string_append_printf (help, "\n%s    %s: %s.", indent, keyword, parameter->help);
      g_string_append_printf (keywords, parameter->is_list ? "%s=names(%s), " : "%s=%s, ", keyword,
                              keyword);
    }

  printf ("\n%sdef %s(%s) -> %s:\n", indent, name, signature->str, kind);
  printf ("%s    r\"\"\"%s.\n%s\n%s    \"\"\"\n", indent,
          is_chart ? analysis->chart.summary : analysis->summary, help->str, indent);
  printf ("%s    return %s(make(Assay.make_%s, \"%s\", %s_of(%s), options(%s)))\n", indent, kind,
          is_chart ? "chart" : "table", analysis->id, takes_locations ? "runs" : "views",
          subjects[takes].trials, keywords->str);
}

/* Those of a set of runs are functions, and are added to @names. */
static void
print_methods (GString *names)
{
  for (const AssayAnalysis *const *analysis = assay_analyses; *analysis != NULL; analysis++)
    for (int is_chart = FALSE; is_chart <= TRUE; is_chart++)
      {
        gboolean exists =
            is_chart ? (*analysis)->chart.make != NULL : (*analysis)->table.make != NULL;
        g_autofree char *name = name_method (*analysis, is_chart);

        if (!exists || ((*analysis)->takes == ASSAY_TAKES_RUNS) != (names != NULL))
          continue;
        print_method (*analysis, is_chart, names != NULL ? "" : "    ");
        if (names != NULL)
          g_string_append_printf (names, "\"%s\", ", name);
      }
}

int
main (void)
{
  g_autoptr (GString) functions = g_string_new (NULL);

  printf ("%s\n\nclass Analyses(Viewed):", head);
  print_methods (NULL);
  print_methods (functions);
  printf ("\n\n__all__ = [%s]\n", functions->str);
  return fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
