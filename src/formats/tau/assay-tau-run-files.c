#include "assay-tau-run-files.h"

#include <glib/gi18n-lib.h>

#include "assay-content.h"
#include "assay-parallel.h"
#include "assay-run-warnings.h"
#include "assay-sorting.h"
#include "assay-text.h"

#define BLOCK_SIZE (8 << 10)
#define MAX_HEAD_SIZE (1 << 20)

/* In microseconds, as TAU's timestamps are. The clocks of two hosts may differ by this much. */
#define MAX_SKEW (60 * G_TIME_SPAN_SECOND)
/* A file that does not tell its end reaches this far, which is past the start of its siblings. */
#define ASSUMED_LENGTH (120 * G_TIME_SPAN_SECOND)
/* Two timestamps that are closer were both taken at the start. */
#define START_UP_TIME G_TIME_SPAN_SECOND

/* When and where a file was recorded. */
typedef struct
{
  AssayTauFile *file;
  gboolean is_wanted, is_read;
  /* 0 where that is not known. */
  gint64 start, end;
  char *host;
  /* From 1 for the oldest; 0 where that is not known. */
  guint run;
} Lifetime;

typedef struct
{
  /* Of all lists, one after another. */
  GArray *lifetimes;
  GCancellable *cancellable;
} Survey;

static void
clear_lifetime (gpointer lifetime)
{
  g_free (((Lifetime *) lifetime)->host);
}

static Lifetime *
get_lifetime (const GArray *lifetimes, gsize index)
{
  return &g_array_index (lifetimes, Lifetime, index);
}

/* Up to the end of the metadata. */
static GString *
read_head (const char *path)
{
  g_autoptr (AssayContent) content = assay_content_open (path, NULL);
  GString *head = g_string_sized_new (BLOCK_SIZE);
  char block[BLOCK_SIZE];
  gsize size;

  while (content != NULL && head->len < MAX_HEAD_SIZE
         && (size = assay_content_read (content, (guint8 *) block, sizeof block)) > 0)
    {
      g_string_append_len (head, block, (gssize) size);
      if (strstr (head->str, "<metadata>") == NULL || strstr (head->str, "</metadata>") != NULL)
        break;
    }
  return head;
}

/* It is searched for, since parsing the XML twice would slow every load. NULL if it is not whole.
 */
static char *
find_value (const GString *head, const char *name_element)
{
  const char *name = strstr (head->str, name_element);
  const char *value = name != NULL ? strstr (name, "<value>") : NULL;
  const char *end = value != NULL ? strstr (value, "</value>") : NULL;

  if (end == NULL)
    return NULL;
  value += strlen ("<value>");
  return assay_text_trim (g_strndup (value, end - value));
}

static gint64
find_time (const GString *head, const char *name_element)
{
  g_autofree char *value = find_value (head, name_element);
  gint64 time = 0;

  if (value != NULL)
    g_ascii_string_to_signed (value, 10, ASSUMED_LENGTH + 1, G_MAXINT64 / 2, &time, NULL);
  return time;
}

static gboolean
read_lifetime (gsize index, gpointer data)
{
  const Survey *survey = data;
  Lifetime *lifetime = get_lifetime (survey->lifetimes, index);
  g_autoptr (GString) head = NULL;
  gint64 written;

  if (!lifetime->is_wanted || lifetime->is_read)
    return TRUE;
  head = read_head (lifetime->file->path);
  lifetime->is_read = TRUE;
  lifetime->host = find_value (head, "<name>Hostname</name>");
  lifetime->start = find_time (head, "<name>Starting Timestamp</name>");
  lifetime->end = find_time (head, "<name>Ending Timestamp</name>");
  written = find_time (head, "<name>Timestamp</name>");
  if (lifetime->start == 0 && written > 0)
    lifetime->start = written - ASSUMED_LENGTH;
  else if (lifetime->end == 0 && written > lifetime->start + START_UP_TIME)
    lifetime->end = written;
  if (lifetime->start > 0 && lifetime->end < lifetime->start)
    lifetime->end = MAX (lifetime->start, written) + ASSUMED_LENGTH;
  return !g_cancellable_is_cancelled (survey->cancellable);
}

/* Whether the file is of the same process and metric as the one before it. */
static gboolean
follows_sibling (const GArray *lifetimes, gsize index)
{
  const AssayTauFile *file = get_lifetime (lifetimes, index)->file;
  const AssayTauFile *before = index > 0 ? get_lifetime (lifetimes, index - 1)->file : NULL;

  return before != NULL && before->id.node == file->id.node
         && before->id.context == file->id.context && before->id.thread < file->id.thread;
}

/* Also marks the main thread of the first one's process, which dates the others. */
static void
mark_wanted (const GArray *lifetimes, gsize first, gsize count)
{
  for (gsize i = first; i < first + count; i++)
    get_lifetime (lifetimes, i)->is_wanted = TRUE;
  while (count > 0 && follows_sibling (lifetimes, first))
    first--;
  if (count > 0)
    get_lifetime (lifetimes, first)->is_wanted = TRUE;
}

/* The first, middle and last file of each list show whether there are timestamps to go by. A share
 * then compares its own files with those three, and so need not open the files of other shares. */
static void
read_lifetimes (AssayLoad *load, const GPtrArray *lists, GArray *lifetimes)
{
  Survey survey = { lifetimes, load->cancellable };
  gboolean has_times = FALSE;

  for (guint i = 0; i < lists->len; i++)
    {
      GArray *files = lists->pdata[i];
      gsize first = lifetimes->len;

      for (guint j = 0; j < files->len; j++)
        g_array_append_vals (lifetimes, &(Lifetime){ &g_array_index (files, AssayTauFile, j) }, 1);
      for (gsize half = 0; files->len > 0 && half <= 2; half++)
        mark_wanted (lifetimes, first + (files->len - 1) * half / 2, 1);
    }
  for (guint i = 0; lifetimes->len > 1 && i < lifetimes->len && read_lifetime (i, &survey); i++)
    has_times |= get_lifetime (lifetimes, i)->start > 0;
  if (!has_times)
    return;
  for (gsize i = 0, first = 0; i < lists->len; first += ((GArray *) lists->pdata[i++])->len)
    {
      AssayRange own = assay_load_get_share (load, ((GArray *) lists->pdata[i])->len);

      mark_wanted (lifetimes, first + own.first, own.count);
    }
  assay_run_in_parallel (lifetimes->len, assay_load_count_cores (load), read_lifetime, &survey);
}

/* A thread can run at any time of its process, so it goes with the main thread unless it began
 * before that. TAU can leave out a host that is the first rank's. */
static void
complete_lifetimes (const GArray *lifetimes)
{
  const Lifetime *main_thread = NULL;

  for (guint i = 0; i < lifetimes->len; i++)
    {
      Lifetime *lifetime = get_lifetime (lifetimes, i);

      if (!follows_sibling (lifetimes, i))
        main_thread = lifetime->file->id.thread == 0 && lifetime->start > 0 ? lifetime : NULL;
      if (main_thread == NULL || !lifetime->is_read)
        {
          lifetime->start = 0;
          continue;
        }
      if (lifetime->host == NULL)
        lifetime->host = g_strdup (lifetime != main_thread ? main_thread->host
                                                           : get_lifetime (lifetimes, 0)->host);
      if (lifetime->start == 0 || lifetime->start >= main_thread->start - START_UP_TIME)
        {
          lifetime->start = main_thread->start;
          lifetime->end = main_thread->end;
        }
    }
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return ASSAY_COMPARE ((*(Lifetime *const *) a)->start, (*(Lifetime *const *) b)->start);
}

/* Returns the first file after @first that started once all before it had ended, at *end. */
static guint
find_gap (const GPtrArray *sorted, guint first, gint64 *end)
{
  Lifetime *const *lifetimes = (Lifetime *const *) sorted->pdata;
  guint i = first;

  for (*end = lifetimes[i]->end; i < sorted->len && lifetimes[i]->start <= *end; i++)
    *end = MAX (*end, lifetimes[i]->end);
  return i;
}

/* A short gap is a sign only on one host's clock, and only if the first rank was written anew. */
static gboolean
is_rerun (Lifetime *const *lifetimes, guint count, GHashTable *earlier_hosts)
{
  gboolean shares_host = FALSE, has_first_rank = FALSE;

  for (guint i = 0; i < count; i++)
    {
      shares_host |=
          lifetimes[i]->host != NULL && g_hash_table_contains (earlier_hosts, lifetimes[i]->host);
      has_first_rank |= lifetimes[i]->file->id.node == 0;
    }
  return shares_host && has_first_rank;
}

/* Gives each file the number of its run, and returns how many runs there are. */
static guint
number_runs (const GArray *lifetimes)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);
  gint64 end = 0;
  guint n_runs = 0;

  for (guint i = 0; i < lifetimes->len; i++)
    if (get_lifetime (lifetimes, i)->start > 0)
      g_ptr_array_add (sorted, get_lifetime (lifetimes, i));
  g_ptr_array_sort (sorted, compare_starts);
  for (guint i = 0; i < sorted->len;)
    {
      Lifetime *const *all = (Lifetime *const *) sorted->pdata;
      gboolean is_much_later = n_runs == 0 || all[i]->start - end > MAX_SKEW;
      guint gap = find_gap (sorted, i, &end);

      if (is_much_later || is_rerun (all + i, gap - i, hosts))
        {
          n_runs++;
          g_hash_table_remove_all (hosts);
        }
      for (; i < gap; i++)
        {
          all[i]->run = n_runs;
          if (all[i]->host != NULL)
            g_hash_table_add (hosts, all[i]->host);
        }
    }
  return n_runs;
}

/* 0 if the user named a folder. */
static guint
find_named_run (const AssayLoad *load, const GArray *lifetimes)
{
  g_autofree char *named = g_canonicalize_filename (load->path, NULL);

  for (guint i = 0; i < lifetimes->len; i++)
    {
      g_autofree char *path =
          g_canonicalize_filename (get_lifetime (lifetimes, i)->file->path, NULL);

      if (g_str_equal (path, named))
        return get_lifetime (lifetimes, i)->run;
    }
  return 0;
}

/* With its folder if that is a metric's. */
static char *
name_file (const AssayTauFile *file)
{
  const char *name = strrchr (file->path, G_DIR_SEPARATOR);
  const char *folder = g_strrstr_len (file->path, name - file->path, G_DIR_SEPARATOR_S);

  folder = folder != NULL ? folder + 1 : file->path;
  return g_filename_display_name (
      g_str_has_prefix (folder, ASSAY_TAU_METRIC_FOLDER_PREFIX) ? folder : name + 1);
}

static void
remove_other_runs (AssayLoad *load, const GPtrArray *lists, const GArray *lifetimes, guint run)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint next = 0;

  for (guint i = 0; i < lists->len; i++)
    {
      GArray *files = lists->pdata[i];
      guint n_kept = 0;

      for (guint j = 0; j < files->len; j++)
        {
          const Lifetime *lifetime = get_lifetime (lifetimes, next++);
          AssayTauFile file = { lifetime->file->id, g_steal_pointer (&lifetime->file->path) };

          if (lifetime->run == 0 || lifetime->run == run)
            {
              g_array_index (files, AssayTauFile, n_kept++) = file;
              continue;
            }
          g_ptr_array_add (names, name_file (&file));
          g_free (file.path);
        }
      g_array_set_size (files, n_kept);
    }
  assay_warn_of_other_runs (load->trial, names);
}

gboolean
assay_tau_keep_one_run (AssayLoad *load, const GPtrArray *lists, GError **error)
{
  g_autoptr (GArray) lifetimes = g_array_new (FALSE, FALSE, sizeof (Lifetime));
  guint newest, named;

  g_array_set_clear_func (lifetimes, clear_lifetime);
  read_lifetimes (load, lists, lifetimes);
  if (g_cancellable_set_error_if_cancelled (load->cancellable, error))
    return FALSE;
  complete_lifetimes (lifetimes);
  newest = number_runs (lifetimes);
  if (newest <= 1)
    return TRUE;
  if (load->options.n_shares > 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The files are from several runs"));
      return FALSE;
    }
  named = find_named_run (load, lifetimes);
  /* The folder stands for the newest run. */
  if (named != 0 && named != newest)
    g_clear_pointer (&load->origin, g_free);
  remove_other_runs (load, lists, lifetimes, named != 0 ? named : newest);
  return TRUE;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return *(const gint32 *) a - *(const gint32 *) b;
}

/* The nodes that have a file for their main thread, in order; once for each metric. */
static GArray *
list_ranks (const GPtrArray *lists)
{
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (gint32));

  for (guint i = 0; i < lists->len; i++)
    {
      const GArray *files = lists->pdata[i];

      for (guint j = 0; j < files->len; j++)
        if (g_array_index (files, AssayTauFile, j).id.thread == 0)
          g_array_append_val (ranks, g_array_index (files, AssayTauFile, j).id.node);
    }
  g_array_sort (ranks, compare_ranks);
  return ranks;
}

void
assay_tau_warn_of_missing_ranks (AssayLoad *load, const GPtrArray *lists)
{
  g_autoptr (GArray) ranks = list_ranks (lists);

  assay_warn_of_missing_ranks (load->trial, ranks, 0);
}
