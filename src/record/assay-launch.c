#include "assay-launch.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "assay-file.h"
#include "assay-limits.h"
#include "assay-recording.h"

/* The innermost first, since mpirun can run inside a job of Slurm. A batch script has SLURM_PROCID
 * too, but only what srun starts has the size of a step. */
static const struct
{
  const char *rank, *size;
  gboolean needs_size, starts_lone_programs;
} launchers[] = {
  { "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", TRUE, FALSE },
  { "PMI_RANK", "PMI_SIZE", TRUE, TRUE },
  { "PMIX_RANK", "SLURM_STEP_NUM_TASKS", FALSE, TRUE },
  { "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", TRUE, TRUE },
};

static gboolean
get_number (const char *variable, guint *number)
{
  const char *text = g_getenv (variable);
  guint64 value = 0;
  gboolean is_set =
      text != NULL && g_ascii_string_to_unsigned (text, 10, 0, ASSAY_MAX_THREADS, &value, NULL);

  *number = value;
  return is_set;
}

/* A step of Slurm is the run only if it has started the ranks, and not another launcher. */
static char *
identify_job (guint n_ranks)
{
  const char *job = g_getenv ("SLURM_JOB_ID"), *step = g_getenv ("SLURM_STEP_ID");
  guint n_tasks;

  if (g_getenv ("PMIX_NAMESPACE") != NULL)
    return g_strdup (g_getenv ("PMIX_NAMESPACE"));
  return job != NULL && step != NULL && get_number ("SLURM_STEP_NUM_TASKS", &n_tasks)
                 && n_tasks == n_ranks
             ? g_strjoin (".", job, step, NULL)
             : NULL;
}

AssayLaunch *
assay_launch_find (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (launchers); i++)
    {
      AssayLaunch launch = { 0 };
      gboolean has_size = get_number (launchers[i].size, &launch.n_ranks);

      if (get_number (launchers[i].rank, &launch.rank) && (has_size || !launchers[i].needs_size))
        {
          launch.job = identify_job (launch.n_ranks);
          launch.is_parallel = launch.n_ranks != 1 || !launchers[i].starts_lone_programs;
          return g_memdup2 (&launch, sizeof launch);
        }
    }
  return NULL;
}

void
assay_launch_free (AssayLaunch *launch)
{
  g_free (launch->job);
  g_free (launch);
}

/* Every rank has to come to the same answer, whether or not another has made the folder yet. */
gboolean
assay_launch_wants_folder (const AssayLaunch *launch, const char *output)
{
  GStatBuf file;

  if (g_stat (output, &file) == 0)
    return S_ISDIR (file.st_mode);
  return g_str_has_suffix (output, G_DIR_SEPARATOR_S)
         || (launch->is_parallel && !assay_path_has_ending (output, ASSAY_RECORDING_ENDING));
}

char *
assay_launch_prepare_folder (const AssayLaunch *launch, const char *folder, GError **error)
{
  g_autofree char *name =
      g_strdup_printf (ASSAY_RANK_FILE_PREFIX "%u" ASSAY_RECORDING_ENDING, launch->rank);

  if (g_mkdir (folder, 0777) == 0 || errno == EEXIST)
    return g_build_filename (folder, name, NULL);
  assay_fail_with_errno (error);
  assay_file_prefix_error (error, folder);
  return NULL;
}
