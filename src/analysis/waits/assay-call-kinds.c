#include "assay-wait-finders.h"

/* Tools spell MPI_Send also as "MPI_Send()", "PMPI_Send", "mpi_send_" or "mpi_send_f08_". */
static AssayCallKind
classify_mpi (const char *folded)
{
  static const struct
  {
    const char *name;
    AssayCallKind kind;
  } calls[] = {
    { "init", ASSAY_CALL_INIT },         { "finalize", ASSAY_CALL_FINALIZE },
    { "send", ASSAY_CALL_SEND },         { "ssend", ASSAY_CALL_SEND },
    { "wait", ASSAY_CALL_WAIT },         { "waitall", ASSAY_CALL_WAIT },
    { "waitany", ASSAY_CALL_WAIT },      { "waitsome", ASSAY_CALL_WAIT },
    { "isend", ASSAY_CALL_START_SEND },  { "issend", ASSAY_CALL_START_SEND },
    { "test", ASSAY_CALL_TEST },         { "testall", ASSAY_CALL_TEST },
    { "testany", ASSAY_CALL_TEST },      { "testsome", ASSAY_CALL_TEST },
    { "sendrecv", ASSAY_CALL_SENDRECV }, { "probe", ASSAY_CALL_PROBE },
    { "mprobe", ASSAY_CALL_PROBE },
  };
  const char *prefix = strstr (folded, "mpi_");
  const char *name = prefix != NULL ? prefix + strlen ("mpi_") : "";

  if (g_str_has_prefix (name, "send_init") || g_str_has_prefix (name, "ssend_init"))
    return ASSAY_CALL_MPI;
  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    if (g_str_has_prefix (name, calls[i].name) && !g_ascii_isalpha (name[strlen (calls[i].name)]))
      return calls[i].kind;
  return ASSAY_CALL_MPI;
}

static AssayCallKind
classify (const AssayFunction *function)
{
  gboolean is_mpi = function->purpose == ASSAY_PURPOSE_MPI
                    || function->purpose == ASSAY_PURPOSE_MPI_SETUP
                    || function->purpose == ASSAY_PURPOSE_MPI_FILE;
  g_autofree char *folded = NULL;

  if (function->kind != ASSAY_EVENT_TIMER || function->is_on_device
      || (!is_mpi && function->purpose != ASSAY_PURPOSE_BARRIER))
    return ASSAY_CALL_OTHER;
  folded = g_ascii_strdown (function->name, -1);
  if (is_mpi)
    return classify_mpi (folded);
  /* A wait for tasks has the same purpose, and these two are not for all threads of a team. */
  return strstr (folded, "barrier") != NULL && !g_str_has_prefix (folded, "pthread_")
                 && !g_str_has_prefix (folded, "shmem_")
             ? ASSAY_CALL_OPENMP_BARRIER
             : ASSAY_CALL_OTHER;
}

guint8 *
assay_classify_calls (const AssayProfile *profile)
{
  g_autofree guint8 *of_functions = g_new (guint8, profile->functions->len);
  guint8 *kinds = g_new0 (guint8, profile->stacks->len);

  for (guint i = 0; i < profile->functions->len; i++)
    of_functions[i] = classify (profile->functions->pdata[i]);
  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    kinds[stack] = of_functions[assay_profile_frame (profile, stack)->function->index];
  return kinds;
}

gboolean
assay_track_has_calls (const AssayTrack *track, const guint8 *kinds, AssayCallKind first,
                       AssayCallKind last)
{
  for (gsize i = 0; i < track->n_visited; i++)
    if (kinds[track->visited[i]] >= first && kinds[track->visited[i]] <= last)
      return TRUE;
  return FALSE;
}
