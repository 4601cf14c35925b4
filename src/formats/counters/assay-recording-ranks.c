#include "assay-recording-ranks.h"

#include <glib/gi18n-lib.h>

#include "assay-file.h"
#include "assay-limits.h"
#include "assay-recording-file.h"
#include "assay-recording.h"
#include "assay-run-warnings.h"
#include "assay-sorting.h"

/* This takes in the files of ranks that ended badly or were killed, which end in .part. */
#define PATTERN ASSAY_RANK_FILE_PREFIX "*" ASSAY_RECORDING_ENDING "*"
/* Where the launcher names no job, the ranks of a run start within this time. */
#define MAX_SKEW (60 * G_TIME_SPAN_SECOND)

gboolean
assay_folder_has_rank_files (const char *folder)
{
  return assay_folder_holds (folder, PATTERN);
}

const char *
assay_rank_file_lookup (const AssayRankFile *file, const char *key)
{
  return assay_metadata_lookup (assay_trial_get_metadata (file->head), key);
}

/* -1 unless it is there, and at most @most. */
static gint64
lookup_number (const AssayRankFile *file, const char *key, gint64 most)
{
  const char *text = assay_rank_file_lookup (file, key);
  gint64 number;

  return text != NULL && g_ascii_string_to_signed (text, 10, 0, most, &number, NULL) ? number : -1;
}

static gint64
get_start (const AssayRankFile *file)
{
  return lookup_number (file, ASSAY_RECORDING_START, G_MAXINT64 / 2);
}

static gint64
count_ranks (const AssayRankFile *file)
{
  return lookup_number (file, ASSAY_RECORDING_RANKS, ASSAY_MAX_THREADS);
}

static gboolean
is_part (const char *path)
{
  return g_str_has_suffix (path, ".part");
}

static void
clear_file (gpointer data)
{
  AssayRankFile *file = data;

  g_clear_pointer (&file->path, g_free);
  g_clear_object (&file->head);
}

static GArray *
make_list (void)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (AssayRankFile));

  g_array_set_clear_func (files, clear_file);
  return files;
}

static void
add_file (AssayLoad *load, GArray *files, const char *path)
{
  AssayRankFile file = { g_strdup (path), assay_trial_new (assay_trial_get_format (load->trial)) };
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) fault = NULL;
  g_autoptr (AssayInput) input = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                     ? assay_input_open_aside (path, load->cancellable, &fault)
                                     : NULL;
  gint64 rank = input != NULL && assay_recording_read_head (input, file.head, &fault)
                    ? lookup_number (&file, ASSAY_RECORDING_RANK, ASSAY_MAX_THREADS)
                    : -1;

  if (rank >= 0)
    {
      file.rank = rank;
      g_array_append_val (files, file);
      return;
    }
  if (!is_part (path))
    assay_trial_warn_of_damage (load->trial, _ ("%s is left out: %s"), name,
                                fault != NULL ? fault->message
                                              : _ ("It is not the recording of a rank"));
  clear_file (&file);
}

/* The finished files come first, and among those the newest. */
static int
compare_claims (gconstpointer a, gconstpointer b)
{
  const AssayRankFile *left = a, *right = b;

  if (is_part (left->path) != is_part (right->path))
    return is_part (left->path) - is_part (right->path);
  return ASSAY_COMPARE (get_start (right), get_start (left));
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (int) ((const AssayRankFile *) a)->rank - (int) ((const AssayRankFile *) b)->rank;
}

static gboolean
are_of_one_run (const AssayRankFile *a, const AssayRankFile *b)
{
  const char *job = assay_rank_file_lookup (a, ASSAY_RECORDING_JOB);

  return count_ranks (a) == count_ranks (b)
         && g_strcmp0 (job, assay_rank_file_lookup (b, ASSAY_RECORDING_JOB)) == 0
         && (job != NULL || ABS (get_start (a) - get_start (b)) <= MAX_SKEW);
}

static GArray *
keep_one_run (AssayLoad *load, GArray *files)
{
  GArray *kept = make_list ();
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_free);

  g_array_sort (files, compare_claims);
  for (guint i = 0; i < files->len; i++)
    {
      const AssayRankFile *file = &g_array_index (files, AssayRankFile, i);

      if (are_of_one_run (file, &g_array_index (files, AssayRankFile, 0))
          && g_hash_table_add (ranks, GUINT_TO_POINTER (file->rank)))
        g_array_append_vals (
            kept, &(AssayRankFile){ g_strdup (file->path), g_object_ref (file->head), file->rank },
            1);
      else
        g_ptr_array_add (others, g_filename_display_basename (file->path));
    }
  assay_sort_paths (others);
  assay_warn_of_other_runs (load->trial, others);
  g_array_sort (kept, compare_ranks);
  return kept;
}

static void
line_up (AssayLoad *load, GArray *files)
{
  g_autoptr (GArray) ranks = g_array_new (FALSE, FALSE, sizeof (gint32));
  gint64 first = G_MAXINT64;

  for (guint i = 0; i < files->len; i++)
    if (get_start (&g_array_index (files, AssayRankFile, i)) >= 0)
      first = MIN (first, get_start (&g_array_index (files, AssayRankFile, i)));
  for (guint i = 0; i < files->len; i++)
    {
      AssayRankFile *file = &g_array_index (files, AssayRankFile, i);

      file->delay = get_start (file) >= 0 ? (double) (get_start (file) - first) : 0;
      g_array_append_val (ranks, file->rank);
    }
  assay_warn_of_missing_ranks (load->trial, ranks,
                               MAX (count_ranks (&g_array_index (files, AssayRankFile, 0)), 0));
}

GArray *
assay_rank_files_choose (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, PATTERN);
  g_autoptr (GArray) files = make_list ();
  GArray *kept;

  for (guint i = 0; i < paths->len; i++)
    {
      add_file (load, files, paths->pdata[i]);
      if (g_cancellable_set_error_if_cancelled (load->cancellable, error))
        return NULL;
    }
  if (files->len == 0)
    {
      assay_fail_without_data (load->trial, _ ("The recording ends before its first sample"),
                               error);
      return NULL;
    }
  kept = keep_one_run (load, files);
  line_up (load, kept);
  return kept;
}
