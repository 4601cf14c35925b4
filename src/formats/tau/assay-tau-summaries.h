#pragma once

#include "assay-tau-names.h"

/* Adds the [SUMMARY] events that TAU's tools add on reading: one for each function with samples
 * on three or more lines, holding their sum. */
gboolean assay_tau_add_summaries (AssayProfileBuilder *builder, AssayTauNames *names,
                                  GError **error);
