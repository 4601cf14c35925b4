#pragma once

#include "assay-v8-profile.h"

/* One thread's resolved profile. */
typedef struct
{
  const AssayV8Profile *profile;
  guint32 pid, tid;
  const char *name;
} AssayV8Thread;

/* Fills the load's trial from the samples of these AssayV8Threads. */
gboolean assay_v8_make_sampled_run (AssayLoad *load, const GArray *threads, GError **error);

/* For a profile whose samples are missing or have no times: from the hits of its nodes. */
gboolean assay_v8_make_untimed_run (AssayLoad *load, const AssayV8Profile *profile, GError **error);
