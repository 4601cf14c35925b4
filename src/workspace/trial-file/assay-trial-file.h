#pragma once

#include "assay-load.h"
#include "assay-view.h"

/* A whole trial in Assay's own format: what the library keeps, and a .trial file. docs/library.md
 * has the layout. */

#define ASSAY_TRIAL_FILE_ENDING ".trial"
#define ASSAY_TRIAL_FILE_MAGIC "\211Assay\r\n"
#define ASSAY_TRIAL_FILE_MAGIC_SIZE 8
#define ASSAY_TRIAL_FILE_VERSION 2
/* The length of a string that is absent. */
#define ASSAY_TRIAL_FILE_NO_TEXT G_MAXUINT32

/* Flags of the trial, and of its profile. */
#define ASSAY_TRIAL_FILE_HAS_PROFILE 1u
#define ASSAY_TRIAL_FILE_IS_EVENT_TRACE 2u
#define ASSAY_TRIAL_FILE_IS_SAMPLED 4u
#define ASSAY_TRIAL_FILE_IS_FROM_STACKS 1u
#define ASSAY_TRIAL_FILE_HAS_ALL_PATHS 2u

/* What the file holds beside the trial and its view's speed and groups. */
typedef struct
{
  /* The file or folder that the trial was first read from. */
  char *origin;
  /* Of the files of an event trace whose timeline is not stored; else NULL. */
  char *stamp;
  /* May be NULL. */
  char *notes;
  /* In the library, and since when, in microseconds from 1970; 0 for a trial from a file. */
  gint64 id, added;
} AssayProvenance;

/* NULL for a trial that was read from any other format. */
const AssayProvenance *assay_trial_get_provenance (AssayTrial *trial);
/* Copies it. Only before anyone else sees the trial. */
void assay_trial_set_provenance (AssayTrial *trial, const AssayProvenance *provenance);

/* The warnings, with those that do not last first, as the user can act on them. The array does not
 * own them. */
GPtrArray *assay_trial_rank_warnings (AssayTrial *trial);

/* The words that stand for these in the file and the library, by value. Each list ends with NULL.
 */
extern const char *const assay_grouping_words[];
extern const char *const assay_series_kind_words[];

/* The view of @trial with these settings. @grouping is one of the words, or NULL. */
AssayView *assay_view_new_with_settings (AssayTrial *trial, double hertz, const char *grouping,
                                         guint threshold, const char *patterns, GError **error);

gboolean assay_trial_file_write (AssayView *view, const AssayProvenance *provenance,
                                 GOutputStream *stream, GCancellable *cancellable, GError **error);

gboolean assay_trial_file_recognise (GBytes *bytes);
/* The trial has its provenance, and no name or path yet. */
AssayView *assay_trial_file_read (GBytes *bytes, const AssayLoadOptions *options,
                                  GCancellable *cancellable, GError **error);

/* Only the part of the format that holds a profile, for another process of the same program. */
GBytes *assay_profile_pack (const AssayProfile *profile, GError **error);
AssayProfile *assay_profile_unpack (GBytes *bytes, GError **error);
