#pragma once

#include "assay-profile-builder.h"

/* TAU has only names for its events: "[SAMPLE] f [{x.c} {12}]", or "main => f" for a call path.
 * This reads them into the functions and stacks of one builder. */
typedef struct _AssayTauNames AssayTauNames;

AssayTauNames *assay_tau_names_new (AssayProfileBuilder *builder);
void assay_tau_names_free (AssayTauNames *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTauNames, assay_tau_names_free)

/* Both take a trimmed name in valid UTF-8. The first gives -1 on failure. The second is for the
 * name of a call path, and gives ASSAY_NO_INDEX. */
int assay_tau_names_add_event (AssayTauNames *self, const char *name, GError **error);
guint32 assay_tau_names_add_stack (AssayTauNames *self, const char *name, GError **error);

/* Takes any bytes that are likely to be the name that is added so many names later, and starts to
 * fetch what that will need. A deep profile is otherwise read at the pace of the memory. */
#define ASSAY_TAU_NAMES_AHEAD 6
void assay_tau_names_expect (AssayTauNames *self, const char *name, gsize length);

/* After the last name. */
void assay_tau_names_finish (AssayTauNames *self);
