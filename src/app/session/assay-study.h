#pragma once

#include "assay-session.h"

/* The runs that the Study page is about: three or more selected ones; else the stored trials that
 * were chosen for it, or the experiment, that the current trial is among; else the open runs of its
 * program. The arrays do not own their items, and at most one has any. */
typedef struct
{
  /* AssayLibraryEntry, which need not be open; and AssayDocument. */
  GPtrArray *stored, *open;
  /* The experiment, if it is a whole one; or NULL. */
  char *experiment;
} AssayStudy;

#define ASSAY_FEWEST_TO_STUDY 3

AssayStudy assay_session_get_study (AssaySession *session);
void assay_study_clear (AssayStudy *study);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayStudy, assay_study_clear)

/* By @entries (AssayLibraryEntry). With NULL, a stored trial's study is its experiment again. */
void assay_session_choose_study (AssaySession *session, const GPtrArray *entries);

/* "solver/nightly · 12 runs" */
char *assay_study_describe (const AssayStudy *study);

/* Whether the stored runs make a series to scale, and are few enough to open. */
gboolean assay_entries_can_scale (const GPtrArray *entries);
