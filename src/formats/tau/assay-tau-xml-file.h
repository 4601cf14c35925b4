#pragma once

#include "assay-tau-run.h"

/* One XML file: a merged profile, or one thread's snapshots. */

gboolean assay_tau_xml_file_recognise (const char *head, gsize length);

/* Damage is a warning that starts with @label; every <profile> that ended
 * before it is kept. Failure means that the whole load has to stop. */
gboolean assay_tau_xml_file_read (AssayTauRun *run, AssayInput *input, const char *label,
                                  GError **error);
