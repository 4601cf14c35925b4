#pragma once

#include "assay-presence.h"
#include "assay-strip.h"

/* When a function ran, as a strip from 0 to 100 %: solid for the function itself, and pale for what
 * it called. */

#define ASSAY_PRESENCE_INK ASSAY_INK_BLUE

AssayAxis assay_presence_strip_make_axis (double height);
void assay_presence_strip_add (AssayScene *scene, const AssayPresence *presence,
                               const AssayBox *plot, const AssayAxis *time);
/* A line at @x, and the shares in that time. */
void assay_presence_strip_add_pointer (AssayScene *overlay, const AssayPresence *presence,
                                       const AssayBox *plot, double x, AssaySpan time);
