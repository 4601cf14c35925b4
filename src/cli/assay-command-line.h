#pragma once

#include "assay-parameter.h"
#include "assay-table-writer.h"

/* Parameters as options. */

/* As bytes: converting from the locale would refuse accents under LC_ALL=C. */
#define ASSAY_PARSED_BY(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function

/* -o and --format. */
extern const AssayParameter assay_output_parameter, assay_format_parameter;

/* Reads the options for @parameters, which may be NULL, into @values.
 * Returns the other words. @arguments starts with the last word of the command. */
GStrv assay_parse_command_line (GOptionContext *context, const AssayParameter *const *parameters,
                                char **arguments, AssayValues *values, GError **error);

/* The --format. CSV and JSON are the same in every locale, so for them all further text is English.
 * To be called before any thread starts. */
AssayTableFormat assay_adopt_format (const AssayValues *values);

/* One speed of --mhz. */
gboolean assay_read_speed (const char *text, double *hertz, GError **error);
