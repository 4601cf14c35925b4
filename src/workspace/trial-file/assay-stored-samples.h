#pragma once

#include "assay-unpacker.h"

/* The part of a .trial file that holds a sampled timeline. The profile gets the names of its source
 * files. After a failure the timeline is only fit to be freed. */
AssayTimeline *assay_unpack_samples (AssayUnpacker *in, AssayProfile *profile, double duration,
                                     gboolean has_times, const AssayLoadOptions *options);
