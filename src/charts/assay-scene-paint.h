#pragma once

#include "assay-scene.h"

/* Paints in layout units. For the screen, dense data is drawn as one bar for each column:
 * stroking a noisy line would take longer than a frame. */
void assay_scene_paint (const AssayScene *scene, cairo_t *cr, gboolean for_screen);

/* Cairo's own SVG has outlines in place of text, so this is written from the marks. */
char *assay_scene_to_svg (const AssayScene *scene, int width, int height);
