#pragma once

#include "assay-scene.h"

/* What the scene's own files share: those that fill it and those that paint it. */

/* It stays valid until the next is added. */
AssayMark *assay_scene_add_mark (AssayScene *scene, AssayMarkKind kind, AssayBox box, AssayInk ink,
                                 double alpha);

double assay_font_get_size (AssayFont font);
gboolean assay_font_is_bold (AssayFont font);
PangoLayout *assay_layout_new (const AssayScene *scene);
void assay_layout_set_text (PangoLayout *layout, const AssayScene *scene, const char *text,
                            AssayFont font);

/* Traces a band's outline or a curve. Each unbroken stretch starts with @is_first set. */
typedef void (*AssayPointFunc) (double x, double y, gboolean is_first, gpointer data);
void assay_mark_trace (const AssayMark *mark, AssayPointFunc visit, gpointer data);
