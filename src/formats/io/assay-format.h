#pragma once

#include "assay-input.h"

/* How much of a file is looked at to recognise it. */
#define ASSAY_HEAD_SIZE 8192

/* A reader fills load->trial. To add a format, define one of these and list it in assay-load.c. */
typedef struct
{
  /* Stable: `assay-cli info` prints it. */
  const char *id;
  const char *title;

  /* @head is the start of the content, inflated if the file is gzipped. NULL takes any file. */
  gboolean (*recognises_file) (const char *head, gsize length);
  gboolean (*read_file) (AssayLoad *load, AssayInput *input, GError **error);

  /* NULL for a format that is always one file. */
  gboolean (*recognises_folder) (const char *folder);
  gboolean (*read_folder) (AssayLoad *load, const char *folder, GError **error);

  /* Whether the reader can take one share of the threads. */
  gboolean has_shares;
} AssayFormat;

extern const AssayFormat assay_ppk_format;
extern const AssayFormat assay_tau_text_format;
extern const AssayFormat assay_tau_xml_format;
extern const AssayFormat assay_otf_format;
extern const AssayFormat assay_otf2_format;
extern const AssayFormat assay_cube_format;
extern const AssayFormat assay_recording_format;
extern const AssayFormat assay_papi_format;
extern const AssayFormat assay_perf_stat_format;
extern const AssayFormat assay_pec_format;

/* The one error for content that no reader knows. */
gboolean assay_fail_unknown_format (GError **error);
