#pragma once

#include <glib-object.h>

#include "assay-parameter.h"

/* The keywords of a script's call. It has a property for each parameter, and each call reads those
 * that it has a use for. */
#define ASSAY_TYPE_OPTIONS (assay_options_get_type ())
G_DECLARE_FINAL_TYPE (AssayOptions, assay_options, ASSAY, OPTIONS, GObject)

/* Of opening a trial and of saving a chart, which the command spells otherwise. */
extern const AssayParameter assay_mhz_keyword, assay_width_keyword, assay_height_keyword,
    assay_dark_keyword;

/* What was given for @parameters, checked. */
AssayValues *assay_options_read (AssayOptions *self, const AssayParameter *const *parameters,
                                 GError **error);
