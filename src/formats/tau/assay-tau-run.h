#pragma once

#include "assay-format.h"
#include "assay-tau-names.h"

extern const AssayFormat assay_tau_text_format;

/* What TAU's three formats have in common while one is read. */
typedef struct
{
  AssayLoad *load;
  AssayProfileBuilder *builder;
  AssayProfile *profile;
  AssayTauNames *names;
  gboolean has_non_finite;
} AssayTauRun;

void assay_tau_run_init (AssayTauRun *run, AssayLoad *load);
void assay_tau_run_clear (AssayTauRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayTauRun, assay_tau_run_clear)

/* Cleans @name in place first. */
int assay_tau_run_add_user_event (AssayTauRun *run, char *name, GError **error);

/* @groups is "A | B", in valid UTF-8. */
void assay_tau_run_add_groups (AssayTauRun *run, guint event, const char *groups);

/* Moves to the trial each entry of the first thread that no other thread contradicts. */
void assay_tau_run_hoist_metadata (AssayTauRun *run);

/* Gives the trial its profile. Fails if nothing was read, with the first warning as the cause. */
gboolean assay_tau_run_finish (AssayTauRun *run, GError **error);
