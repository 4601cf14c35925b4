#pragma once

#include "assay-profile.h"
#include "assay-track.h"

/* A rank that waits on a network, or yields its processor, is mostly in the kernel, where no stack
 * is sampled. That time must not pass for work, or the ranks would all seem equally busy. */

#define ASSAY_MPI_KERNEL_NAME "[kernel, in MPI]"

/* A byte for each stack, for the next function. NULL unless there is both MPI and such time. */
guint8 *assay_mark_mpi_stacks (const AssayProfile *profile);

/* Gives @stack and @site to the samples of the kernel that lie among those of MPI. */
void assay_track_move_mpi_kernel_time (AssayTrack *track, const guint8 *marks, guint32 stack,
                                       guint32 site);
