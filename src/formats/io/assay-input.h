#pragma once

#include "assay-load-context.h"
#include "assay-text.h"

/* A file's content, inflated if it is gzipped, through a window that moves in large blocks.
 * Readers decode from @at and advance it. Moving the window reports progress and notices
 * cancelling. After a failure the input looks ended, and assay_input_check() says why. */
typedef struct
{
  guint8 *at, *end;
} AssayInput;

/* The most that can be wanted at once, and so the longest line. */
#define ASSAY_INPUT_MAX_WINDOW (64 << 20)

AssayInput *assay_input_open (AssayLoad *load, const char *path, GError **error);
/* For a look into a file, which is no part of a load's progress. */
AssayInput *assay_input_open_aside (const char *path, GCancellable *cancellable, GError **error);
void assay_input_free (AssayInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayInput, assay_input_free)

static inline gsize
assay_input_available (const AssayInput *input)
{
  return input->end - input->at;
}

gboolean assay_input_refill (AssayInput *input, gsize count);

/* Whether @count bytes lie at input->at. Pointers into the window do not outlast a call. */
static inline gboolean
assay_input_want (AssayInput *input, gsize count)
{
  return assay_input_available (input) >= count || assay_input_refill (input, count);
}

/* The same for up to @most bytes. Returns how many of those there are. */
static inline gsize
assay_input_peek (AssayInput *input, gsize most)
{
  return assay_input_want (input, most) ? most : assay_input_available (input);
}

/* Whether there were that many bytes to skip. */
gboolean assay_input_skip (AssayInput *input, guint64 count);
/* The same without reading them, where the file is not gzipped, and so without progress. */
gboolean assay_input_jump (AssayInput *input, guint64 count);

/* The next line, without its LF, CR LF or CR, or a byte-order mark; NULL at the end. The caller may
 * change it. */
char *assay_input_read_line (AssayInput *input, gboolean *has_ending);

/* For content that is bare numbers, which may all be alike without being a gzip bomb. */
void assay_input_allow_repeats (AssayInput *input);

/* Before anything is read: fails, as damaged, for text in UTF-16. */
gboolean assay_input_check_encoding (AssayInput *input, GError **error);

/* In the content, so after inflating. */
guint64 assay_input_get_offset (const AssayInput *input);

/* No more than this can follow, going by the size of the file. */
guint64 assay_input_get_remaining_bound (const AssayInput *input);

/* Fails if reading or inflating did, or the load was cancelled. */
gboolean assay_input_check (const AssayInput *input, GError **error);

/* Reads to the end, where gzip's checksum vouches for all before it, then checks. */
gboolean assay_input_finish (AssayInput *input, GError **error);

/* Whether the gzip stream stopped short of its end. */
gboolean assay_input_is_cut (const AssayInput *input);
