#pragma once

#include "assay-number-text.h"
#include "assay-rule-set.h"

/* A parameter is an option of the command, a keyword in Python and a control in the window. */
typedef struct _AssayParameter AssayParameter;

/* What was given for some parameters, by their names. It must not change once a result has it. */
typedef struct _AssayValues AssayValues;

typedef enum
{
  ASSAY_PARAMETER_SWITCH,
  ASSAY_PARAMETER_WHOLE_NUMBER,
  ASSAY_PARAMETER_NUMBER,
  ASSAY_PARAMETER_CHOICE,
  /* The rest are texts. They differ in what the window offers for them. */
  ASSAY_PARAMETER_TEXT,
  ASSAY_PARAMETER_METRIC,
  ASSAY_PARAMETER_EVENT,
  ASSAY_PARAMETER_FILE,
} AssayParameterType;

/* The command has an option for every parameter. This says what the other fronts have. */
typedef enum
{
  /* A control on the page, and a keyword. */
  ASSAY_SET_BY_CONTROL,
  /* Only a keyword: the window has its own groups, rules and selected event. */
  ASSAY_SET_BY_WINDOW,
  /* Neither: the views come with their threads, range, speed and power model. */
  ASSAY_SET_BY_VIEW,
} AssaySetter;

struct _AssayParameter
{
  /* Stable. The option is --NAME. */
  const char *name;
  AssayParameterType type;
  /* A control's label, a line of help, and what stands for the value there. Marked with N_(). */
  const char *title, *help, *placeholder;

  /* The default of a number, or the position of the default choice. One outside the range stands
   * for none. A @most of 0 is no limit. With a @least of 1, a text cannot be empty. */
  double usual, least, most;
  /* "mean|total", in the order of their enum, and the same for people, marked with N_(). */
  const char *choices, *choice_titles;
  /* Of a number that need not be whole: what it is, marked with N_(), and a sign that may follow.
   */
  const char *example, *suffix;
  /* It holds several texts: the option is repeated, or its value is split at @separator. */
  gboolean is_list;
  const char *separator;

  AssaySetter setter;
  /* A short option, and Python's name where that is not @name with underscores. */
  char letter;
  const char *keyword;
  /* Refuses a value that does not go with the others. It is called only if one was given. */
  gboolean (*check) (const AssayValues *values, GError **error);
};

#define ASSAY_PARAMETERS(...) ((const AssayParameter *const[]){ __VA_ARGS__, NULL })

const char *assay_parameter_get_keyword (const AssayParameter *parameter);
/* Of a number or a choice. */
gboolean assay_parameter_admits (const AssayParameter *parameter, double number);

/* How messages name a parameter: --k-means, k_means or “Clusters”. */
typedef enum
{
  ASSAY_NAME_OPTIONS,
  ASSAY_NAME_KEYWORDS,
  ASSAY_NAME_CONTROLS,
} AssayNaming;

AssayValues *assay_values_new (AssayNaming naming);
ASSAY_DECLARE_SHARED (AssayValues, assay_values)

AssayNaming assay_values_get_naming (const AssayValues *values);
const char *assay_values_name (const AssayValues *values, const AssayParameter *parameter);

/* These fail as wrong usage. The first takes any value as it is typed, and adds a text to the
 * earlier ones. The second takes a number, a switch, or the position of a choice. */
gboolean assay_values_parse (AssayValues *values, const AssayParameter *parameter, const char *text,
                             GError **error);
gboolean assay_values_set (AssayValues *values, const AssayParameter *parameter, double number,
                           GError **error);
/* Whether they go together. */
gboolean assay_values_check (const AssayValues *values, GError **error);

gboolean assay_values_have (const AssayValues *values, const AssayParameter *parameter);
gboolean assay_values_have_type (const AssayValues *values, AssayParameterType type);
/* Both give the default where nothing was given. The second is for switches and choices too. */
double assay_values_get_number (const AssayValues *values, const AssayParameter *parameter);
int assay_values_get (const AssayValues *values, const AssayParameter *parameter);
/* The last text, and all of them. Both are NULL where none was given. */
const char *assay_values_get_text (const AssayValues *values, const AssayParameter *parameter);
const char *const *assay_values_get_texts (const AssayValues *values,
                                           const AssayParameter *parameter);

/* Rules that are loaded already, in place of any files. The second may give NULL. */
void assay_values_set_rules (AssayValues *values, AssayRuleSet *rules);
AssayRuleSet *assay_values_get_rules (const AssayValues *values);

/* Sets an error in G_OPTION_ERROR, for which the command exits with 2, and returns FALSE. */
gboolean assay_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
