#pragma once

#include "assay-load.h"

/* Reads one share of a trace or text profile, as bytes to send to another process. They are empty
 * if the files cannot be read in shares, as where they are of several runs. */
GBytes *assay_share_read (const char *path, guint share, guint n_shares, GError **error);

/* Joins the GBytes of every share, in order, into the profile that one process would have read. If
 * one is empty, this process reads all of @path. To save memory, each is removed from @shares once
 * it is unpacked. */
AssayTrial *assay_shares_join (const char *path, GPtrArray *shares, GError **error);
