#include "assay-mpi-kernel-time.h"

#include "assay-name-patterns.h"
#include "assay-sample-sink.h"

/* A longer stretch with MPI at only one end may well be the program's own input or output. */
#define MAX_SAMPLES_AT_BORDER 20

enum
{
  OTHER,
  IN_MPI,
  IN_KERNEL,
  UNSAMPLED,
};

static guint8
mark_function (const AssayNamePatterns *patterns, const AssayFunction *function)
{
  AssayPurpose purpose = assay_name_patterns_match (patterns, function, (const char *[]){ NULL });

  if (purpose == ASSAY_PURPOSE_UNSAMPLED)
    return UNSAMPLED;
  return purpose == ASSAY_PURPOSE_MPI || purpose == ASSAY_PURPOSE_MPI_SETUP ? IN_MPI : OTHER;
}

static gboolean
is_bare_kernel (const AssayProfile *profile, guint32 stack)
{
  return assay_profile_stack (profile, stack)->parent == 0
         && g_str_equal (assay_profile_frame (profile, stack)->function->name, ASSAY_KERNEL_NAME);
}

guint8 *
assay_mark_mpi_stacks (const AssayProfile *profile)
{
  g_autofree guint8 *marks = g_new0 (guint8, profile->stacks->len);
  g_autofree guint8 *of_function = NULL;
  g_autoptr (AssayNamePatterns) patterns = NULL;

  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    if (is_bare_kernel (profile, stack))
      marks[stack] = IN_KERNEL;
  if (memchr (marks, IN_KERNEL, profile->stacks->len) == NULL)
    return NULL;

  patterns = assay_name_patterns_load (NULL);
  of_function = g_new (guint8, profile->functions->len);
  for (guint i = 0; i < profile->functions->len; i++)
    of_function[i] = mark_function (patterns, profile->functions->pdata[i]);
  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    if (marks[stack] != IN_KERNEL)
      marks[stack] = marks[assay_profile_stack (profile, stack)->parent] == IN_MPI
                         ? IN_MPI
                         : of_function[assay_profile_frame (profile, stack)->function->index];
  return memchr (marks, IN_MPI, profile->stacks->len) != NULL ? g_steal_pointer (&marks) : NULL;
}

void
assay_track_move_mpi_kernel_time (AssayTrack *track, const guint8 *marks, guint32 stack,
                                  guint32 site)
{
  for (gsize first = 0, end = 0; end < track->n_samples; first = ++end)
    {
      guint n_borders = first > 0 && marks[track->sample_stacks[first - 1]] == IN_MPI;

      while (end < track->n_samples && marks[track->sample_stacks[end]] >= IN_KERNEL)
        end++;
      n_borders += end < track->n_samples && marks[track->sample_stacks[end]] == IN_MPI;
      if (n_borders < (end - first > MAX_SAMPLES_AT_BORDER ? 2 : 1))
        continue;
      for (gsize i = first; i < end; i++)
        if (marks[track->sample_stacks[i]] == IN_KERNEL)
          {
            track->sample_stacks[i] = stack;
            if (track->sample_sites != NULL)
              track->sample_sites[i] = site;
          }
    }
}
