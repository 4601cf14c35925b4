#pragma once

#include "assay-request.h"

/* What the tables of options have in common. */

typedef struct
{
  /* A command has the option if it takes any of these. */
  AssayOptionSets sets;
  GOptionEntry entry;
} AssayOption;

/* As bytes: converting from the locale would refuse accents under LC_ALL=C. */
#define ASSAY_PARSED_BY(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function
#define ASSAY_SWITCH(field) 0, G_OPTION_ARG_NONE, &(field)

#define ASSAY_MEASURES "exclusive|inclusive|calls"

void assay_option_group_add (GOptionGroup *group, const AssayOption *options, guint n_options,
                             AssayOptionSets sets);

/* The position of @value in "a|b|c", or -1. */
int assay_option_choose (const char *option, const char *value, const char *choices,
                         GError **error);
/* CSV and JSON are the same in every locale, so for them all further text is English. To be called
 * before any thread starts. */
void assay_choose_locale_for (AssayTableFormat format);
gboolean assay_option_read_number (const char *text, double *number);
