#pragma once

#include "assay-profile-builder.h"

struct _AssayProfileBuilder
{
  AssayProfile *profile;
  /* From a name or an id to its index plus one. */
  GHashTable *metrics, *user_events, *groups, *threads;
  /* The set of the functions; from a location to its index plus one; and from a stack and a
   * location to the stack that they make. */
  GHashTable *functions, *locations;
  AssayIdMap children;
  /* Threads mostly come in order. So many did at the start, and are not in the table. */
  guint n_ordered_threads, latest_thread;

  gsize n_cells, cell_capacity;
  gsize n_user_cells, user_cell_capacity;

  /* Where the open set starts. While it is closed, where the next one will. */
  gsize first_cell, first_user_cell;
  /* For each event, its latest cell. An entry counts only if it lies in the open set. */
  GArray *cell_of_event, *cell_of_user_event;
};

AssayProfileBuilder *assay_profile_builder_new_borrowing (const AssayProfile *lender);

int assay_profile_builder_add_group (AssayProfileBuilder *builder, const char *group);

/* Copies @cells of @part to the open set, which is empty. @events has the builder's index of each
 * of the part's events. */
gboolean assay_profile_builder_append_cells (AssayProfileBuilder *builder, const AssayProfile *part,
                                             AssayRange cells, const guint32 *events,
                                             GError **error);

/* Closes the gaps that replaced sets of cells left, and gives the spare room back. */
void assay_profile_builder_compact_cells (AssayProfileBuilder *builder);
