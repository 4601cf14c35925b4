#include "targets.h"

#include <glib/gstdio.h>

#include "assay-convert.h"
#include "assay-derivation.h"
#include "assay-diagnosis.h"
#include "assay-series-tables.h"
#include "assay-trial-file.h"
#include "exercise.h"

#define MAX_PARTS 8
/* With fewer, each is a batch of its own, and none of its lines is known from the one before. */
#define N_TEXT_FILES 16
#define TAR_BLOCK 512

static char *scratch;
static AssayView *profile, *trace;

static GPtrArray *
split (const char *input, gsize size)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  const char *end = input + size, *separator;

  while (parts->len + 1 < MAX_PARTS
         && (separator = memmem (input, end - input, PART_SEPARATOR, strlen (PART_SEPARATOR)))
                != NULL)
    {
      g_ptr_array_add (parts, g_bytes_new_static (input, separator - input));
      input = separator + strlen (PART_SEPARATOR);
    }
  g_ptr_array_add (parts, g_bytes_new_static (input, end - input));
  return parts;
}

static char *
write_file (const char *name, const char *content, gsize size)
{
  char *path = g_build_filename (scratch, name, NULL);

  g_assert_true (g_file_set_contents_full (path, size > 0 ? content : "", (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static char *
write_part (const char *name, GBytes *part)
{
  return write_file (name, g_bytes_get_data (part, NULL), g_bytes_get_size (part));
}

static void
remove_file (gpointer path)
{
  g_unlink (path);
  g_free (path);
}

static void
convert (AssayView *view, const char *name)
{
  g_autofree char *path = g_build_filename (scratch, name, NULL);
  g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);

  assay_convert (view, NULL, ASSAY_KIND_AUTOMATIC, path, remarks, NULL, NULL);
  g_unlink (path);
}

static gboolean
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayTrial) trial = assay_load (path, NULL, NULL, &error);
  g_autoptr (AssayView) view = NULL;

  if (!check_outcome (trial, error))
    return FALSE;
  exercise_view (view = assay_view_new (trial));
  convert (view, "output.pb.gz");
  return TRUE;
}

static gboolean
run_file (const char *input, gsize size)
{
  g_autofree char *path = write_file ("input", input, size);
  gboolean is_taken = load (path);

  g_unlink (path);
  return is_taken;
}

/* An input of several parts becomes a folder of at least @n_files, which take the parts in turn. */
static gboolean
run_folder (const char *input, gsize size, const char *prefix, const char *suffix, guint n_files)
{
  g_autoptr (GPtrArray) parts = split (input, size);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_file);

  if (parts->len == 1)
    return run_file (input, size);
  for (guint i = 0; i < MAX (n_files, parts->len); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s%u%s", prefix, i, suffix);

      g_ptr_array_add (paths, write_part (name, parts->pdata[i % parts->len]));
    }
  return load (scratch);
}

static gboolean
run_text (const char *input, gsize size)
{
  return run_folder (input, size, "profile.", ".0.0", N_TEXT_FILES);
}

static gboolean
run_xml (const char *input, gsize size)
{
  return run_folder (input, size, "snapshot.", ".0.0", 0);
}

static gboolean
run_papi (const char *input, gsize size)
{
  return run_folder (input, size, "rank_", ".json", 0);
}

static gboolean
run_chrome (const char *input, gsize size)
{
  return run_folder (input, size, "worker", ".json", 0);
}

static gboolean
run_recording (const char *input, gsize size)
{
  return run_folder (input, size, "rank-", ".assay", 0);
}

/* A ranking of functions takes another way through the reader. */
static gboolean
run_stacks (const char *input, gsize size)
{
  static const AssayLoadOptions options = { .omit_lines = TRUE, .omit_paths = TRUE };
  g_autofree char *path = write_file ("input", input, size);
  g_autoptr (AssayTrial) trial = assay_load (path, &options, NULL, NULL);

  return run_file (input, size) && trial != NULL;
}

static gboolean
run_callgrind (const char *input, gsize size)
{
  return run_folder (input, size, "callgrind.out-0", "", 0);
}

static gboolean
run_hpctoolkit (const char *input, gsize size)
{
  static const char *const names[] = { "meta.db", "profile.db", "trace.db" };
  g_autoptr (GPtrArray) parts = split (input, size);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_file);

  for (guint i = 0; i < MIN (parts->len, G_N_ELEMENTS (names)); i++)
    g_ptr_array_add (paths, write_part (names[i], parts->pdata[i]));
  return load (scratch);
}

#ifdef ASSAY_HAS_OTF
/* Parts are the master file, the definitions, and each stream's events. */
static gboolean
run_otf (const char *input, gsize size)
{
  g_autoptr (GPtrArray) parts = split (input, size);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_file);

  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *name = i == 0
                                  ? g_strdup ("run.otf")
                                  : g_strdup_printf ("run.%u.%s", i - 1, i == 1 ? "def" : "events");

      g_ptr_array_add (paths, write_part (name, parts->pdata[i]));
    }
  return load (paths->pdata[0]);
}
#endif

/* Parts are the anchor, then the data and index of each metric. They are archived here, because in
 * a whole archive hardly a byte can be inserted without spoiling a member's size. */
static gboolean
run_cube (const char *input, gsize size)
{
  g_autoptr (GPtrArray) parts = split (input, size);
  g_autoptr (GString) archive = g_string_new (NULL);
  static const char zeros[TAR_BLOCK];

  if (parts->len == 1)
    return run_file (input, size);
  for (guint i = 0; i < parts->len; i++)
    {
      char header[TAR_BLOCK] = "anchor.xml";
      gsize length = g_bytes_get_size (parts->pdata[i]);

      if (i > 0)
        g_snprintf (header, 100, "%u.%s", (i - 1) / 2, i % 2 == 1 ? "data" : "index");
      g_snprintf (header + 124, 12, "%011o", (guint) length);
      g_strlcpy (header + 257, "ustar", 6);
      g_string_append_len (archive, header, TAR_BLOCK);
      g_string_append_len (archive, g_bytes_get_data (parts->pdata[i], NULL), (gssize) length);
      g_string_append_len (archive, zeros, (gssize) (-length % TAR_BLOCK));
    }
  g_string_append_len (archive, zeros, TAR_BLOCK);
  return run_file (archive->str, archive->len);
}

/* The input is the inflated content, since no changed byte would get past gzip's checksum. */
static gboolean
read_trial_file (const char *input, gsize size, char version)
{
  static const char header[] = ASSAY_TRIAL_FILE_MAGIC "\0\0\0";
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  gsize room = 2 * size + 100, n_read, n_written;
  g_autofree char *file = memcpy (g_malloc (sizeof header + room), header, sizeof header);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayView) view = NULL;

  file[ASSAY_TRIAL_FILE_MAGIC_SIZE] = version;
  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), input, size, file + sizeof header, room,
                                        G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  bytes = g_bytes_new_static (file, sizeof header + n_written);
  view = assay_trial_file_read (bytes, &(AssayLoadOptions){ 0 }, NULL, &error);
  if (check_outcome (view, error))
    exercise_view (view);
  return view != NULL;
}

static gboolean
run_trial_file (const char *input, gsize size)
{
  read_trial_file (input, size, 1);
  return read_trial_file (input, size, ASSAY_TRIAL_FILE_VERSION);
}

static gboolean
try_formula (AssayView *view, const char *text)
{
  g_autoptr (GError) error = NULL;
  AssayTable *preview = assay_preview_formula (view, text, &error);
  gboolean is_taken = check_outcome (preview, error);

  exercise_table (preview);
  return is_taken;
}

/* Parts after the first are saved formulas, called F1, F2 and so on. The fronts give only UTF-8. */
static gboolean
run_formula (const char *input, gsize size)
{
  g_autofree char *valid = g_utf8_make_valid (input, (gssize) size);
  g_auto (GStrv) texts = g_strsplit (valid, PART_SEPARATOR, MAX_PARTS);
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  g_autoptr (AssayView) of_profile = NULL;
  g_autoptr (AssayView) of_trace = NULL;

  if (texts[0] == NULL)
    return FALSE;
  for (guint i = 1; texts[i] != NULL; i++)
    assay_definitions_set (definitions, (char[]){ 'F', (char) ('0' + i), '\0' }, texts[i]);
  of_profile = assay_view_with_definitions (profile, definitions);
  of_trace = assay_view_with_definitions (trace, definitions);
  assay_definitions_unref (assay_rename_in_formulas (of_profile, "F1", "other name"));
  return try_formula (of_profile, texts[0]) + try_formula (of_trace, texts[0]) > 0;
}

static void
try_rules (AssayRuleSet *rules, AssayView *view)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayDiagnosis) diagnosis = assay_diagnose (rules, view, view, &error);

  if (!check_outcome (diagnosis, error))
    return;
  exercise_table (assay_diagnosis_to_table (diagnosis));
  exercise_table (assay_diagnosis_skipped_to_table (diagnosis));
}

static gboolean
run_rules (const char *input, gsize size)
{
  g_autofree char *path = write_file ("input", input, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayRuleSet) rules = assay_rule_set_load_all ((const char *[]){ path, NULL }, &error);

  g_unlink (path);
  if (!check_outcome (rules, error))
    return FALSE;
  try_rules (rules, profile);
  try_rules (rules, trace);
  return TRUE;
}

const FuzzTarget fuzz_targets[] = {
#ifdef ASSAY_HAS_OTF
  { "otf", run_otf },
#endif
  { "callgrind", run_callgrind },
  { "chrome-trace", run_chrome },
  { "cpuprofile", run_file },
  { "hpctoolkit", run_hpctoolkit },
  { "tau-ppk", run_file },
  { "tau-text", run_text },
  { "tau-xml", run_xml },
  { "pec", run_file },
  { "cube", run_cube },
  { "papi", run_papi },
  { "perf-stat", run_file },
  { "recording", run_recording },
  { "trial", run_trial_file },
  { "formula", run_formula },
  { "rules", run_rules },
  { "perf-data", run_file },
  { "perf-script", run_file },
  { "folded", run_stacks },
  { "pprof", run_stacks },
  { "speedscope", run_file },
  { NULL },
};

static AssayView *
load_subject (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayTrial) trial = assay_load (path, NULL, NULL, &error);

  g_assert_no_error (error);
  return assay_view_new (trial);
}

void
fuzz_targets_start (const char *folder, const char *seeds)
{
  scratch = g_strdup (folder);
  profile = load_subject (seeds, "tau-ppk/0");
  trace = load_subject (seeds, "recording/0");
}

void
fuzz_targets_stop (void)
{
  g_clear_pointer (&scratch, g_free);
  g_clear_object (&profile);
  g_clear_object (&trace);
}
