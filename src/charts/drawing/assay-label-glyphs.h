#pragma once

#include "assay-scene.h"

/* Labels on the screen, put together from glyphs that were shaped once. A flame graph has hundreds
 * of them, and shaping each would take longer than a frame.
 *
 * Both return FALSE for other text, and for a label with more than ASCII and "…". */
gboolean assay_label_measure (const AssayScene *scene, const char *text, AssayFont font,
                              double *width);
/* From the current point, on the baseline. */
gboolean assay_label_paint (const AssayScene *scene, const char *text, AssayFont font, cairo_t *cr);
