#pragma once

#include "assay-view.h"

/* For each of assay_series_list_pairs(), whether it is neither among @ids nor a formula. Fails
 * where one of @ids is missing; if that is for want of a speed, the message names @speed_option. */
gboolean *assay_series_flag_others (AssayView *a, AssayView *b, const char *const *ids,
                                    const char *speed_option, GError **error);
