#pragma once

#include <gtk/gtk.h>

#include "assay-thread-sides.h"

/* A drop-down of the threads that one side of a comparison can be: a cluster, one thread, or those
 * that the other side leaves. @list is what @side was made from. @clusters may be NULL. */
void assay_drop_down_offer_threads (GtkDropDown *drop_down, AssayView *side, const char *list,
                                    const AssayClusters *clusters);
/* The chosen ones, as assay_view_split_threads() takes them. */
const char *assay_drop_down_get_threads (GtkDropDown *drop_down);
