#include "copies.h"

#include "assay-ppk.h"
#include "assay-trial-file.h"
#include "libraries.h"
#include "trials.h"

GString *
encode_trial (AssayView *view)
{
  GMemoryOutputStream *out = hold (g_memory_output_stream_new_resizable ());

  g_assert_true (assay_trial_file_write (view, &(AssayProvenance){ .origin = (char *) "/run" },
                                         G_OUTPUT_STREAM (out), NULL, NULL));
  return hold_bytes (g_memory_output_stream_get_data (out),
                     (gssize) g_memory_output_stream_get_data_size (out));
}

GString *
inflate_trial (const GString *file)
{
  return gunzip (
      hold_bytes (file->str + TRIAL_HEADER_SIZE, (gssize) file->len - TRIAL_HEADER_SIZE));
}

AssayView *
copy_as_trial_file (AssayView *view)
{
  return open_view (scratch_write_bytes ("copy.trial", encode_trial (view)));
}

AssayView *
copy_as_ppk (AssayView *view)
{
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  assay_ppk_save (assay_view_get_trial (view), scratch_path ("copy.ppk"), losses, NULL, &error);
  g_assert_no_error (error);
  return load_view (scratch_path ("copy.ppk"));
}
