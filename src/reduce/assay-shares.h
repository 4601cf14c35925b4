#pragma once

#include "assay-load.h"

/* Reads one share of a trace or text profile, as bytes to send to another process. */
GBytes *assay_share_read (const char *path, guint share, guint n_shares, GError **error);

/* Joins the GBytes of every share, in order, into the profile that one process would have read. */
AssayTrial *assay_shares_join (const GPtrArray *shares, GError **error);
