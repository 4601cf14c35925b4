#pragma once

#include "assay-scene.h"

/* In layout units. */
void assay_scene_paint (const AssayScene *scene, cairo_t *cr);

/* Cairo's own SVG has outlines in place of text, so this is written from the marks. */
char *assay_scene_to_svg (const AssayScene *scene, int width, int height);
