#pragma once

#include "assay-chart.h"

/* In the light theme. */
AssayScene *lay_out (AssayChart *chart, double width, double height);

/* Every text of the scene, with a line break before and after each. */
const char *texts_of (const AssayScene *scene);
#define assert_shows(scene, text) assert_contains (texts_of (scene), "\n" text "\n")

/* The marks of one kind and ink, in the order that they are painted. */
GPtrArray *find_marks (const AssayScene *scene, AssayMarkKind kind, AssayInk ink);

/* The column of a band that reaches highest. */
guint find_peak (const AssayMark *band);
