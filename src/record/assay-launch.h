#pragma once

#include <glib.h>

/* This process's place in a parallel program, as its launcher tells through the environment. */
typedef struct
{
  /* @n_ranks is 0 where the launcher does not say. */
  guint rank, n_ranks;
  /* The same for all ranks, and another in the next run; NULL where the launcher has none. */
  char *job;
  /* A batch system also starts lone programs as rank 0 of 1. */
  gboolean is_parallel;
} AssayLaunch;

/* NULL outside of a launch. */
AssayLaunch *assay_launch_find (void);
void assay_launch_free (AssayLaunch *launch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayLaunch, assay_launch_free)

/* Whether @output stands for a folder of ranks, and not for a file. */
gboolean assay_launch_wants_folder (const AssayLaunch *launch, const char *output);
/* Makes the folder, unless another rank has, and returns the path of this one's file. */
char *assay_launch_prepare_folder (const AssayLaunch *launch, const char *folder, GError **error);
