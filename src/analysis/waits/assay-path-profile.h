#pragma once

#include "assay-critical-path.h"
#include "assay-table.h"

/* The functions on the critical path, within the time that a view selects. With a selection of
 * threads, it has only their pieces of the path. */

typedef struct
{
  const AssayFunction *function;
  /* Its exclusive time on the path; and over the same time, on the average thread of those that the
   * path can run on. */
  double time, mean;
} AssayPathShare;

typedef struct
{
  AssayView *view;
  const AssayWaits *waits;
  /* AssayPathShare, with the most time first. Last come those that are not on the path, and yet
   * look large. */
  GArray *shares;
  /* Time outside calls is in the length, and MPI_Init is if it was not left out. */
  double length, start_up;
  gboolean lacks_start_up;
  /* The thread that has most of the path, and how much. */
  guint32 chief;
  double of_chief;
} AssayPathProfile;

AssayPathProfile *assay_path_profile_new (AssayView *view, gboolean without_start_up,
                                          GError **error);
void assay_path_profile_free (AssayPathProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPathProfile, assay_path_profile_free)

char *assay_path_profile_describe (const AssayPathProfile *profile);

/* Its keys are events. A @limit of 0 gives all rows. With @keeps_large, the limit goes by the
 * larger of a function's two times. */
AssayTable *assay_path_profile_to_table (const AssayPathProfile *profile, guint limit,
                                         gboolean keeps_large);
