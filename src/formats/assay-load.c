#include "assay-load.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"

/* Tried in order. PEC is last, because its container has no magic to tell it by. */
static const AssayFormat *const formats[] = {
  &assay_ppk_format,       &assay_tau_text_format, &assay_tau_xml_format,   &assay_otf_format,
  &assay_otf2_format,      &assay_cube_format,     &assay_recording_format, &assay_papi_format,
  &assay_perf_stat_format, &assay_pec_format,
};

#define MAGIC(bytes) bytes, sizeof (bytes) - 1
#define FONT N_ ("This is a font, not an OTF trace")

/* Files that users have reason to mistake for ones that Assay reads. */
static const struct
{
  const char *magic;
  gsize size;
  const char *explanation;
} look_alikes[] = {
  { MAGIC ("OTTO"), FONT },
  { MAGIC ("\0\1\0\0\0"), FONT },
  { MAGIC ("PuTTY-User-Key-File"), N_ ("This is a PuTTY key, not a packed TAU profile") },
  { MAGIC ("\xAC\xED"), N_ ("This is saved Java state, such as the analyser's .npi file. Open the "
                            "profiler's .dat file instead") },
};

const char *
assay_format_get_title (const char *id)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i]->id, id))
      return _ (formats[i]->title);
  return id;
}

gboolean
assay_fail_unknown_format (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                     _ ("This is not a TAU profile (.ppk, text or XML), a Cube profile, an OTF, "
                        "OTF2 or PEC trace, a recording, or the output of PAPI or perf stat"));
}

gboolean
assay_fail_without_data (AssayTrial *trial, const char *otherwise, GError **error)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);

  if (warnings->len > 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("Nothing could be read. %s"),
                       (const char *) g_ptr_array_index (warnings, 0));
  return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s", otherwise);
}

AssayRange
assay_load_get_share (const AssayLoad *load, gsize count)
{
  guint64 n_shares = MAX (load->options.n_shares, 1), share = load->options.share;
  gsize first = count * share / n_shares;

  return (AssayRange){ first, count * (share + 1) / n_shares - first };
}

static gboolean
start_trial (AssayLoad *load, const AssayFormat *format, GError **error)
{
  if (load->options.n_shares > 0 && !format->has_shares)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("Only OTF and OTF2 traces and TAU text profiles can be shared out"));
  load->trial = assay_trial_new (format->id);
  return TRUE;
}

static gboolean
load_folder (AssayLoad *load, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (load->path, 0, error);
  const char *name;

  if (folder == NULL)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognises_folder != NULL && formats[i]->recognises_folder (load->path))
      return start_trial (load, formats[i], error)
             && formats[i]->read_folder (load, load->path, error);

  while ((name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_prefix (name, "tautrace."))
      return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                         _ ("This folder holds a TAU event trace but no profile. Run the program "
                            "with TAU_PROFILE=1"));
  return assay_fail (
      error, ASSAY_ERROR_UNKNOWN_FORMAT,
      _ ("This folder holds no profile or trace: there are no profile.N.C.T, dump.N.C.T, "
         "snapshot.N.C.T, .otf, .otf2 or .cubex files, MULTI__ or papi_hl_output folders or "
         "tauprofile.xml in it"));
}

static gboolean
load_file (AssayLoad *load, GError **error)
{
  g_autoptr (AssayInput) input = assay_input_open (load, load->path, error);
  gsize length;

  if (input == NULL)
    return FALSE;
  assay_input_want (input, ASSAY_HEAD_SIZE);
  length = MIN (assay_input_available (input), ASSAY_HEAD_SIZE);
  if (!assay_input_check (input, error))
    return FALSE;
  if (length == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s",
                       assay_input_is_cut (input) ? _ ("The file is cut off before any data")
                                                  : _ ("The file is empty"));

  if (!assay_input_check_encoding (input, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (look_alikes); i++)
    if (length >= look_alikes[i].size
        && memcmp (input->at, look_alikes[i].magic, look_alikes[i].size) == 0)
      return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, "%s", _ (look_alikes[i].explanation));

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognises_file == NULL
        || formats[i]->recognises_file ((const char *) input->at, length))
      return start_trial (load, formats[i], error) && formats[i]->read_file (load, input, error);
  return assay_fail_unknown_format (error);
}

/* A reader of several files names the one at fault, which may be the one that was opened. */
static void
name_in_error (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *label = g_strconcat (name, ": ", NULL);
  char *message = error != NULL ? (*error)->message : NULL;

  if (message != NULL && g_str_has_prefix (message, label))
    memmove (message, message + strlen (label), strlen (message) - strlen (label) + 1);
  assay_file_prefix_error (error, path);
}

AssayTrial *
assay_load (const char *path, const AssayLoadOptions *options, GCancellable *cancellable,
            GError **error)
{
  AssayLoad load = { .path = path, .cancellable = cancellable, .n_files = 1 };
  gboolean loaded;
  g_autofree char *origin = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;

  if (options != NULL)
    load.options = *options;
  loaded = g_file_test (path, G_FILE_TEST_IS_DIR) ? load_folder (&load, error)
                                                  : load_file (&load, error);
  origin = g_canonicalize_filename (load.origin != NULL ? load.origin : path, NULL);
  g_free (load.origin);
  if (!loaded)
    {
      g_clear_object (&load.trial);
      name_in_error (path, error);
      return NULL;
    }

  folder = g_path_get_dirname (origin);
  name = g_filename_display_basename (load.is_named_by_folder ? folder : origin);
  assay_trial_set_origin (load.trial, origin, name);
  if (load.options.n_shares == 0)
    assay_trial_seal (load.trial);
  return load.trial;
}
