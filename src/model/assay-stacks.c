#include "assay-stacks.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *id, *title;
} activities[ASSAY_N_ACTIVITIES] = {
  [ASSAY_ACTIVITY_WORK] = { "work", N_ ("Work") },
  [ASSAY_ACTIVITY_MPI] = { "mpi", N_ ("MPI") },
  [ASSAY_ACTIVITY_SYNC] = { "sync", N_ ("Waiting") },
  [ASSAY_ACTIVITY_IO] = { "io", N_ ("I/O") },
  [ASSAY_ACTIVITY_IDLE] = { "idle", N_ ("Idle") },
  [ASSAY_ACTIVITY_MEASUREMENT] = { "measurement", N_ ("Measurement") },
};

static const struct
{
  const char *id;
  AssayActivity activity;
} purposes[ASSAY_N_PURPOSES] = {
  [ASSAY_PURPOSE_WORK] = { "work", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_ROOT] = { "root", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_PARALLEL] = { "parallel", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_DEVICE_COPY] = { "device-copy", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_MPI] = { "mpi", ASSAY_ACTIVITY_MPI },
  [ASSAY_PURPOSE_MPI_SETUP] = { "mpi-setup", ASSAY_ACTIVITY_MPI },
  [ASSAY_PURPOSE_MPI_FILE] = { "mpi-file", ASSAY_ACTIVITY_MPI },
  [ASSAY_PURPOSE_BARRIER] = { "barrier", ASSAY_ACTIVITY_SYNC },
  [ASSAY_PURPOSE_LOCK] = { "lock", ASSAY_ACTIVITY_SYNC },
  [ASSAY_PURPOSE_CONDITION] = { "condition", ASSAY_ACTIVITY_SYNC },
  [ASSAY_PURPOSE_JOIN] = { "join", ASSAY_ACTIVITY_SYNC },
  [ASSAY_PURPOSE_DEVICE_WAIT] = { "device-wait", ASSAY_ACTIVITY_SYNC },
  [ASSAY_PURPOSE_IO] = { "io", ASSAY_ACTIVITY_IO },
  [ASSAY_PURPOSE_SLEEP] = { "sleep", ASSAY_ACTIVITY_IDLE },
  [ASSAY_PURPOSE_IDLE] = { "idle", ASSAY_ACTIVITY_IDLE },
  [ASSAY_PURPOSE_HELPER] = { "helper", ASSAY_ACTIVITY_IDLE },
  [ASSAY_PURPOSE_MEASUREMENT] = { "measurement", ASSAY_ACTIVITY_MEASUREMENT },
  [ASSAY_PURPOSE_DEVICE_SETUP] = { "device-setup", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_KERNEL] = { "kernel", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_UNSAMPLED] = { "unsampled", ASSAY_ACTIVITY_WORK },
  [ASSAY_PURPOSE_COLLECTOR] = { "collector", ASSAY_ACTIVITY_WORK },
};

const char *
assay_activity_get_id (AssayActivity activity)
{
  return activities[activity].id;
}

const char *
assay_activity_get_title (AssayActivity activity)
{
  return _ (activities[activity].title);
}

const char *
assay_purpose_get_id (AssayPurpose purpose)
{
  return purposes[purpose].id;
}

AssayActivity
assay_purpose_get_activity (AssayPurpose purpose)
{
  return purposes[purpose].activity;
}
