/* Finds the PEC stream in a file: bare, or among the chunks of the profiler's container. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-pec-stream.h"

#define CHUNK_HEADER_SIZE 4
#define PEC_STREAM_ID 10
#define LAST_THIRD_PARTY_ID 19
/* Any bytes parse as chunks, but with ids that are mostly unknown. */
#define MAX_EXCESS_OF_UNKNOWN_CHUNKS 8

static const char *const stream_names[256] = {
  [1] = "GPP",  [2] = "GFC",  [3] = "ITT",  [4] = "MEM",  [5] = "PRI",  [6] = "IRQ",
  [7] = "BUP",  [8] = "SWI",  [9] = "TIP",  [10] = "PEC", [11] = "PWR", [12] = "IPC",
  [13] = "ISA", [14] = "GPU", [21] = "GPP", [41] = "GPP", [61] = "GPP",
};

typedef struct
{
  gboolean has_stream[256];
  int excess_of_unknown;
  gboolean has_signature;
  /* Where the chunk that the file ends in starts; -1 if it ends after one. */
  gint64 cut_at;
} Container;

/* Returns the bytes fed, which are fewer than @size if the input ends first; -1 on failure. */
static gint64
feed (AssayPecStream *stream, AssayInput *input, gint64 size, GError **error)
{
  gint64 fed = 0;

  if (size > 0)
    assay_input_allow_repeats (input);
  while (fed < size && assay_input_want (input, 1))
    {
      gint64 length = MIN (size - fed, (gint64) assay_input_available (input));

      if (!assay_pec_stream_feed (stream, input->at, length,
                                  assay_input_get_remaining_bound (input), error))
        return -1;
      input->at += length;
      fed += length;
    }
  return fed;
}

static gboolean
read_chunks (Container *container, AssayPecStream *stream, AssayInput *input, GError **error)
{
  while (assay_input_want (input, 1))
    {
      guint size, id;
      gint64 fed;

      container->cut_at = (gint64) assay_input_get_offset (input);
      if (!assay_input_want (input, CHUNK_HEADER_SIZE))
        return TRUE;
      size = input->at[0] | input->at[1] << 8 | input->at[2] << 16;
      id = input->at[3];
      input->at += CHUNK_HEADER_SIZE;

      container->has_stream[id] = TRUE;
      container->has_signature |=
          assay_pec_stream_is_signed (stream)
          || assay_pec_has_signature (input->at, MIN (size, assay_input_available (input)));
      container->excess_of_unknown +=
          stream_names[id] != NULL || (id > 0 && id <= LAST_THIRD_PARTY_ID) ? -1 : 1;
      if (container->excess_of_unknown > MAX_EXCESS_OF_UNKNOWN_CHUNKS && !container->has_signature)
        return assay_decline_file (error);

      if (id == PEC_STREAM_ID)
        {
          fed = feed (stream, input, size, error);
          if (fed < size)
            return fed >= 0;
        }
      else if (!assay_input_skip (input, size))
        {
          return TRUE;
        }
      container->cut_at = -1;
    }
  return TRUE;
}

static gboolean
fail_without_pec (const Container *container, GError **error)
{
  g_autoptr (GString) found = g_string_new (NULL);

  if (!container->has_signature && (container->cut_at >= 0 || container->excess_of_unknown >= 0))
    return assay_decline_file (error);
  if (container->has_stream[PEC_STREAM_ID])
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The PEC stream is cut off in its header"));

  for (guint id = 0; id < G_N_ELEMENTS (stream_names); id++)
    {
      if (!container->has_stream[id])
        continue;
      g_string_append_printf (found, "%s%u", found->len > 0 ? ", " : "", id);
      if (stream_names[id] != NULL)
        g_string_append_printf (found, " (%s)", stream_names[id]);
    }
  return assay_fail (
      error, ASSAY_ERROR_MISSING,
      _ ("This profiler file has no performance counters (PEC, stream 10). Its streams are %s"),
      found->str);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (AssayPecStream) stream = assay_pec_stream_new ();
  Container container = { .cut_at = -1 };
  gboolean is_bare = assay_pec_has_signature (input->at, assay_input_available (input));

  if (is_bare ? feed (stream, input, G_MAXINT64, error) < 0
              : !read_chunks (&container, stream, input, error))
    return FALSE;
  if (!assay_input_check (input, error))
    return FALSE;
  if (!assay_pec_stream_is_signed (stream))
    return fail_without_pec (&container, error);

  if (container.cut_at >= 0)
    assay_trial_warn_of_damage (
        load->trial,
        _ ("The file is cut off inside the chunk at offset %'lld. The whole samples "
           "before the cut are shown"),
        (long long) container.cut_at);
  else if (assay_input_is_cut (input))
    assay_trial_warn_of_damage (
        load->trial,
        _ ("The compressed file is cut off. The whole samples before the cut are shown"));
  return assay_pec_stream_finish (stream, load->trial,
                                  container.cut_at >= 0 || assay_input_is_cut (input), error);
}

const AssayFormat assay_pec_format = {
  .id = "pec",
  .title = N_ ("PEC counter trace"),
  .read_file = read_file,
};
