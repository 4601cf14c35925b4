#include "assay-analysis-command.h"

#include <glib/gi18n-lib.h>

#include "assay-chart-export.h"
#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-drafts.h"
#include "assay-error.h"
#include "assay-input-files.h"
#include "assay-operands.h"
#include "assay-result.h"
#include "assay-terminal.h"

static gboolean check_size (const AssayValues *values, GError **error);

static const AssayParameter size = {
  .name = "size",
  .type = ASSAY_PARAMETER_TEXT,
  .help = N_ ("The size in pixels"),
  .placeholder = N_ ("WIDTHxHEIGHT"),
  .check = check_size,
};

static const AssayParameter dark = {
  .name = "dark",
  .type = ASSAY_PARAMETER_SWITCH,
  .help = N_ ("Draw on a dark background"),
};

/* Leaves @sides as they are if no size is given. */
static gboolean
read_size (const AssayValues *values, guint64 sides[2], GError **error)
{
  const char *text = assay_values_get_text (values, &size);
  g_auto (GStrv) parts = text != NULL ? g_strsplit_set (text, "xX", -1) : NULL;

  for (guint i = 0; text != NULL && i < 2; i++)
    if (g_strv_length (parts) != 2
        || !g_ascii_string_to_unsigned (parts[i], 10, ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE,
                                        &sides[i], NULL))
      return assay_fail_usage (error, _ ("%s takes WIDTHxHEIGHT, each from %d to %d, not “%s”"),
                               "--size", ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE, text);
  return TRUE;
}

static gboolean
check_size (const AssayValues *values, GError **error)
{
  return read_size (values, (guint64[2]){ 0 }, error);
}

static GPtrArray *
list_options (const AssayAnalysis *analysis, AssayOutputs output)
{
  GPtrArray *options = assay_analysis_list_parameters (analysis, output);

  if (analysis == &assay_report_command)
    assay_add_study_options (options);
  if (output == ASSAY_OF_TABLE)
    g_ptr_array_add (options, (gpointer) &assay_format_parameter);
  if (output == ASSAY_OF_CHART)
    {
      g_ptr_array_insert (options, 0, (gpointer) &assay_output_parameter);
      g_ptr_array_add (options, (gpointer) &size);
      g_ptr_array_add (options, (gpointer) &dark);
    }
  return options;
}

gboolean
assay_command_needs_output (const AssayAnalysis *analysis, AssayOutputs output)
{
  g_autoptr (GPtrArray) options = list_options (analysis, output);

  return g_ptr_array_find (options, &assay_output_parameter, NULL);
}

/* Returns the files. */
static GStrv
parse (const AssayAnalysis *analysis, AssayOutputs output, GOptionContext *context,
       char **arguments, AssayValues *values, GError **error)
{
  g_autoptr (GPtrArray) options = list_options (analysis, output);
  g_auto (GStrv) words = g_strdupv (arguments);

  /* GOption does not say where among the files an option stood. */
  for (guint i = 0; analysis->takes_repeats && words[i] != NULL && !g_str_equal (words[i], "--");
       i++)
    if (g_str_equal (words[i], "--vs"))
      g_strlcpy (words[i], ASSAY_DIVIDER, sizeof ASSAY_DIVIDER);
  if (analysis->takes_repeats)
    g_option_context_set_description (
        context, _ ("For repeated runs, put --vs between the sides: A1 A2 A3 --vs B1 B2 B3\n"));
  g_ptr_array_add (options, NULL);
  return assay_parse_command_line (context, (const AssayParameter *const *) options->pdata, words,
                                   values, error);
}

static gboolean
check_path (const AssayAnalysis *analysis, AssayOutputs output, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  AssayImageFormat format;

  if (path == NULL && assay_command_needs_output (analysis, output))
    return assay_fail_usage (error, _ ("Name the file to write with -o"));
  return output != ASSAY_OF_CHART || assay_image_format_from_path (path, &format, &cause)
         || assay_fail_usage (error, "%s", cause->message);
}

static gboolean
print_table (AssayResult *result, AssayTableFormat format, GError **error)
{
  g_autoptr (AssayTable) table = assay_result_make_table (result, NULL, error);
  g_autofree char *prose =
      table != NULL && format == ASSAY_TABLE_TEXT && result->analysis->table.narrate != NULL
          ? result->analysis->table.narrate (result)
          : NULL;

  assay_terminal_warn_of_each (result->warnings);
  if (table == NULL
      || !(prose != NULL ? assay_print_text (prose, error)
                         : assay_print_table (table, format, result->summary, error)))
    return FALSE;
  if (result->approval != NULL)
    assay_terminal_report (result->approval);
  return assay_check_fault (result->objection, error);
}

static gboolean
save_chart (AssayResult *result, const char *path, GError **error)
{
  g_autoptr (AssayChart) chart = assay_result_make_chart (result, NULL, error);
  guint64 sides[2] = { 0 };

  assay_terminal_warn_of_each (result->warnings);
  return chart != NULL && read_size (result->values, sides, error)
         && assay_chart_save (chart, path, (int) sides[0], (int) sides[1],
                              assay_values_get (result->values, &dark), error);
}

gboolean
assay_run_analysis_command (const AssayAnalysis *analysis, AssayOutputs output,
                            GOptionContext *context, char **arguments, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_auto (GStrv) files = parse (analysis, output, context, arguments, values, error);
  const char *path = assay_values_get_text (values, &assay_output_parameter);
  AssayTableFormat format = assay_adopt_format (values);
  g_autoptr (GPtrArray) views = NULL;
  g_autoptr (AssayResult) result = NULL;
  g_autoptr (GError) in_use = NULL;
  gboolean has_run;

  if (output != ASSAY_OF_TABLE)
    assay_drafts_guard ();
  if (files == NULL || !check_path (analysis, output, path, error))
    return FALSE;
  views = analysis == &assay_report_command ? assay_open_reported (&analysis, files, values, error)
                                            : assay_open_operands (analysis, files, values, error);
  if (views == NULL)
    return FALSE;
  if (path != NULL && !assay_check_output (path, &in_use))
    return assay_fail_usage (error, "%s", in_use->message);

  result = assay_result_new (analysis, (AssayView **) views->pdata, views->len, values);
  has_run = assay_result_run (result, NULL, error);
  assay_terminal_warn_of_each (result->warnings);
  if (!has_run || output == 0)
    return has_run;
  return output == ASSAY_OF_TABLE ? print_table (result, format, error)
                                  : save_chart (result, path, error);
}
