#include "assay-load.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-look-alikes.h"
#include "assay-meaning.h"

extern const AssayFormat assay_ppk_format, assay_tau_text_format, assay_tau_xml_format,
    assay_otf_format, assay_otf2_format, assay_cube_format, assay_recording_format,
    assay_papi_format, assay_perf_stat_format, assay_pec_format, assay_callgrind_format,
    assay_hpctoolkit_format, assay_perf_data_format, assay_perf_script_format, assay_chrome_format,
    assay_cpuprofile_format, assay_folded_format, assay_pprof_format, assay_speedscope_format;

/* JSON goes before perf's text, which is told by looser signs. PEC is last, because its container
 * has no magic to tell it by. */
const AssayFormat *const assay_formats[] = {
  &assay_ppk_format,        &assay_tau_text_format,
  &assay_tau_xml_format,    &assay_otf_format,
  &assay_otf2_format,       &assay_cube_format,
  &assay_recording_format,  &assay_papi_format,
  &assay_hpctoolkit_format, &assay_callgrind_format,
  &assay_speedscope_format, &assay_pprof_format,
  &assay_perf_data_format,  &assay_chrome_format,
  &assay_cpuprofile_format, &assay_perf_script_format,
  &assay_folded_format,     &assay_perf_stat_format,
  &assay_pec_format,        NULL,
};

const char *
assay_format_get_title (const char *id)
{
  for (guint i = 0; assay_formats[i] != NULL; i++)
    if (g_str_equal (assay_formats[i]->id, id))
      return _ (assay_formats[i]->title);
  return id;
}

typedef enum
{
  LIST_TITLES,
  LIST_TITLES_WITH_SHARES,
  LIST_NAMES_IN_FOLDER,
} Listing;

static gboolean
fail_with_list (GError **error, const char *sentence, Listing listing)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; assay_formats[i] != NULL; i++)
    {
      const AssayFormat *format = assay_formats[i];
      const char *item =
          listing == LIST_NAMES_IN_FOLDER ? format->names_in_folder : _ (format->title);

      if (item != NULL && (listing != LIST_TITLES_WITH_SHARES || format->has_shares))
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", item);
    }
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, "%s: %s", sentence, list->str);
}

static gboolean
start_trial (AssayLoad *load, const AssayFormat *format, GError **error)
{
  if (load->options.n_shares > 0 && !format->has_shares)
    return fail_with_list (error, _ ("Only these formats can be shared out"),
                           LIST_TITLES_WITH_SHARES);
  if (format->read_file == NULL)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This is an %s, and Assay was built without %s, which reads those"),
                       _ (format->title), format->library);
  load->trial = assay_trial_new (format->id);
  return TRUE;
}

/* What a look through a file as JSON has found. */
typedef struct
{
  gboolean is_done, is_json;
  const AssayFormat *format;
  const char *look_alike;
} JsonSigns;

static gboolean
look_for_sign (const AssayJsonPart *part, gpointer data, GError **error)
{
  JsonSigns *signs = data;

  for (guint i = 0; signs->format == NULL && assay_formats[i] != NULL; i++)
    if (assay_formats[i]->recognises_json != NULL && assay_formats[i]->recognises_json (part))
      signs->format = assay_formats[i];
  if (signs->look_alike == NULL)
    signs->look_alike = assay_explain_json_look_alike (part);
  if (part->depth == ASSAY_JSON_SIGN_DEPTH)
    assay_json_skip (part);
  return signs->format == NULL;
}

/* The sign can lie anywhere, so this reads the file apart from its reader. */
static void
find_json_signs (const AssayLoad *load, const char *path, JsonSigns *signs)
{
  g_autoptr (AssayInput) input = assay_input_open_aside (path, load->cancellable, NULL);
  guint line_number = 0;

  signs->is_done = TRUE;
  signs->is_json = input != NULL && assay_json_starts (input)
                   && assay_json_read (input, look_for_sign, signs, &line_number, NULL);
}

static gboolean
recognises (const AssayLoad *load, const AssayFormat *format, const char *path, AssayInput *input,
            JsonSigns *signs)
{
  gsize length;

  if (format->recognises_json != NULL)
    {
      if (!signs->is_done)
        find_json_signs (load, path, signs);
      if (signs->format != NULL || signs->is_json || format->recognises_file == NULL)
        return signs->format == format;
    }
  length = assay_input_peek (input, ASSAY_HEAD_SIZE);
  return format->recognises_file == NULL
         || format->recognises_file ((const char *) input->at, length);
}

static gboolean
read_file (AssayLoad *load, const AssayFormat *format, const char *path, AssayInput *input,
           GError **error)
{
  g_autofree char *name = g_path_get_basename (path);

  if (format->has_main_file)
    load->origin = g_strdup (path);
  load->is_named_by_folder = g_strcmp0 (name, format->stock_name) == 0;
  return start_trial (load, format, error) && format->read_file (load, input, error);
}

static GPtrArray *
find_main_files (const AssayLoad *load, const AssayFormat *format)
{
  GPtrArray *paths = assay_folder_find (load->path, format->names_in_folder);

  for (guint i = paths->len; i-- > 0;)
    {
      g_autoptr (AssayInput) input = assay_input_open_aside (paths->pdata[i], NULL, NULL);

      if (input == NULL || !recognises (load, format, paths->pdata[i], input, &(JsonSigns){ 0 }))
        g_ptr_array_remove_index (paths, i);
    }
  return paths;
}

static gboolean
read_only_run (AssayLoad *load, const AssayFormat *format, const GPtrArray *main_files,
               GError **error)
{
  const char *path = main_files->pdata[0];
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (AssayInput) input = NULL;

  if (main_files->len > 1)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This folder holds %'u runs. Open one of them, such as %s"),
                       main_files->len, name);
  input = assay_input_open (load, path, error);
  return input != NULL && read_file (load, format, path, input, error);
}

static gboolean
load_folder (AssayLoad *load, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (load->path, 0, error);

  if (folder == NULL)
    return FALSE;
  for (guint i = 0; assay_formats[i] != NULL; i++)
    {
      const AssayFormat *format = assay_formats[i];
      g_autoptr (GPtrArray) main_files =
          format->has_main_file ? find_main_files (load, format) : NULL;

      if (main_files != NULL && main_files->len > 0)
        return read_only_run (load, format, main_files, error);
      if (format->recognises_folder != NULL && format->recognises_folder (load->path))
        return start_trial (load, format, error) && format->read_folder (load, load->path, error);
    }

  if (assay_folder_holds (load->path, "tautrace.*"))
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This folder holds a TAU event trace but no profile. Run the program "
                          "with TAU_PROFILE=1"));
  return fail_with_list (error,
                         _ ("This folder holds no profile or trace. Assay looks for these names"),
                         LIST_NAMES_IN_FOLDER);
}

static gboolean
load_file (AssayLoad *load, JsonSigns *signs, GError **error)
{
  g_autoptr (AssayInput) input = assay_input_open (load, load->path, error);
  gsize length;

  if (input == NULL)
    return FALSE;
  length = assay_input_peek (input, ASSAY_HEAD_SIZE);
  if (!assay_input_check (input, error))
    return FALSE;
  for (const AssayFormat *const *format = assay_formats; length == 0 && *format != NULL; format++)
    if ((*format)->recognises_empty_file != NULL && (*format)->recognises_empty_file (load->path))
      return read_file (load, *format, load->path, input, error);
  if (length == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s",
                       assay_input_is_cut (input) ? _ ("The file is cut off before any data")
                                                  : _ ("The file is empty"));

  if (!assay_input_check_encoding (input, error)
      || !assay_refuse_look_alike (input->at, length, error))
    return FALSE;

  for (const AssayFormat *const *format = assay_formats; *format != NULL; format++)
    if (recognises (load, *format, load->path, input, signs))
      return read_file (load, *format, load->path, input, error);
  return assay_decline_file (error);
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
  JsonSigns signs = { 0 };
  gboolean loaded;
  g_autofree char *origin = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;

  if (options != NULL)
    load.options = *options;
  loaded = g_file_test (path, G_FILE_TEST_IS_DIR) ? load_folder (&load, error)
                                                  : load_file (&load, &signs, error);
  origin = g_canonicalize_filename (load.origin != NULL ? load.origin : path, NULL);
  g_free (load.origin);
  if (!loaded)
    {
      g_clear_object (&load.trial);
      if (error != NULL && (*error)->domain == ASSAY_FILE_DECLINED)
        {
          g_clear_error (error);
          if (signs.look_alike != NULL)
            assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, "%s", signs.look_alike);
          else
            fail_with_list (
                error,
                signs.is_json ? _ (
                    "This is JSON, but not a profile or trace that Assay reads. It knows these")
                              : _ ("This is not a format that Assay reads. It knows these"),
                LIST_TITLES);
        }
      name_in_error (path, error);
      return NULL;
    }

  folder = g_path_get_dirname (origin);
  name = g_filename_display_basename (load.is_named_by_folder ? folder : origin);
  assay_trial_set_origin (load.trial, origin, name);
  if (load.options.n_shares == 0)
    assay_trial_interpret (load.trial);
  return load.trial;
}
