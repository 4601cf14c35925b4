/* Recognises the format, and finds the files of a run. Callgrind writes NAME when the program ends
 * and NAME.PART for each dump before that. Where threads are separated, each name has -THREAD after
 * it, and NAME itself is empty. */

#include <glib/gi18n-lib.h>

#include "assay-callgrind-graph.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"

/* What the start of a file says of it. */
typedef struct
{
  guint64 pid, part, thread;
  /* Whether it was written before the program ended. */
  gboolean is_dump;
} Header;

typedef struct
{
  char *path;
  /* The path without the part and the thread. */
  char *run;
  Header header;
} File;

static gboolean
is_header_line (const char *line)
{
  const char *end = line;

  while (g_ascii_islower (*end))
    end++;
  return *line == '\0' || *line == '#' || *line == '=' || (end > line && *end == ':');
}

static gboolean
read_header (const char *head, gsize length, Header *header)
{
  g_autofree char *text = g_strndup (head, length);
  char *start = text + assay_text_measure_mark (text), *rest = NULL;
  gboolean is_named = FALSE;

  for (char *line; (line = strtok_r (start, "\r\n", &rest)) != NULL; start = NULL)
    {
      if (!is_header_line (g_strstrip (line)))
        break;
      if (g_str_has_prefix (line, "events:"))
        return TRUE;
      /* A long command can fill the head. */
      is_named |=
          g_str_equal (line, "# callgrind format") || g_str_has_prefix (line, "desc: I1 cache:");
      if (g_str_has_prefix (line, "pid:"))
        header->pid = g_ascii_strtoull (strchr (line, ':') + 1, NULL, 10);
      else if (g_str_has_prefix (line, "part:"))
        header->part = g_ascii_strtoull (strchr (line, ':') + 1, NULL, 10);
      else if (g_str_has_prefix (line, "thread:"))
        header->thread = g_ascii_strtoull (strchr (line, ':') + 1, NULL, 10);
      else if (g_str_has_prefix (line, "desc: Trigger:"))
        header->is_dump = !g_str_has_suffix (line, "Program termination");
    }
  return is_named;
}

static gboolean
recognises_file (const char *head, gsize length)
{
  return read_header (head, length, &(Header){ 0 });
}

static void
file_free (File *file)
{
  g_free (file->path);
  g_free (file->run);
  g_free (file);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (File, file_free)

static gboolean
take_ending (char *text, const char *ending)
{
  if (!g_str_has_suffix (text, ending))
    return FALSE;
  text[strlen (text) - strlen (ending)] = '\0';
  return TRUE;
}

/* The header has to bear the name out, since users number their own files too. */
static File *
file_new (const char *path, Header header)
{
  File file = { g_canonicalize_filename (path, NULL), g_canonicalize_filename (path, NULL),
                header };
  g_autofree char *thread = g_strdup_printf ("-%02" G_GUINT64_FORMAT, header.thread);
  g_autofree char *part = g_strdup_printf (".%" G_GUINT64_FORMAT, header.part);

  take_ending (file.run, ".gz");
  if (header.thread == 0 || !take_ending (file.run, thread))
    file.header.thread = 0;
  file.header.is_dump = header.is_dump && take_ending (file.run, part);
  return g_memdup2 (&file, sizeof file);
}

static Header
peek_header (AssayInput *input, gboolean *is_recognised)
{
  gsize length = assay_input_peek (input, ASSAY_HEAD_SIZE);
  Header header = { 0 };

  *is_recognised = length > 0 && read_header ((const char *) input->at, length, &header);
  return header;
}

/* Those of the format in the folder, whose names start so and match the glob. */
static GPtrArray *
find_files (const char *folder, const char *start, const char *glob)
{
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, glob);
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) file_free);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      g_autoptr (AssayInput) input =
          g_str_has_prefix (path, start) && g_file_test (path, G_FILE_TEST_IS_REGULAR)
              ? assay_input_open_aside (path, NULL, NULL)
              : NULL;
      gboolean is_recognised = FALSE;
      Header header = input != NULL ? peek_header (input, &is_recognised) : (Header){ 0 };

      if (is_recognised)
        g_ptr_array_add (files, file_new (path, header));
    }
  return files;
}

static GPtrArray *
find_files_of_name (const char *run)
{
  g_autofree char *folder = g_path_get_dirname (run);
  GPtrArray *files = find_files (folder, run, "*");

  for (guint i = files->len; i-- > 0;)
    if (!g_str_equal (((File *) files->pdata[i])->run, run))
      g_ptr_array_remove_index (files, i);
  return files;
}

/* An earlier run of the same name may have left files, and a file may have a gzipped copy. */
static gboolean
belongs_with (const File *file, const File *main)
{
  const Header *own = &file->header, *model = &main->header;

  return own->pid == model->pid && (own->thread == 0) == (model->thread == 0)
         && (own->part == model->part ? own->is_dump == model->is_dump
                                      : own->is_dump && own->part < model->part);
}

static gboolean
read_sibling (AssayCallgrindGraph *graph, AssayLoad *load, const char *path, GError **error)
{
  g_autoptr (AssayInput) input = assay_input_open (load, path, error);
  g_autofree char *label = g_filename_display_basename (path);

  return input != NULL && assay_callgrind_graph_read (graph, load, input, label, error);
}

static void
warn_of_other_parts (AssayLoad *load, const File *main, gboolean is_alone, gsize n_parts)
{
  g_autofree char *name = g_filename_display_basename (main->run);

  if (is_alone)
    assay_trial_warn (load->trial, _ ("This is only dump %lu of the run. Open %s for all of it"),
                      (gulong) main->header.part, name);
  else if (main->header.is_dump)
    assay_trial_warn_of_damage (load->trial,
                                _ ("The run has only dumps, and lacks what came after the last"));
  else if (n_parts < main->header.part)
    assay_trial_warn_of_damage (load->trial, _ ("Of the run’s %lu dumps, only %lu are here"),
                                (gulong) main->header.part, (gulong) n_parts);
}

/* @main is of the run's last part, unless @is_alone asks for just that dump. @input is its content,
 * or NULL. */
static gboolean
read_run (AssayLoad *load, const File *main, AssayInput *input, gboolean is_alone, GError **error)
{
  g_autoptr (AssayCallgrindGraph) graph = assay_callgrind_graph_new ();
  g_autoptr (GPtrArray) files = main->header.thread > 0 || main->header.part > 1
                                    ? find_files_of_name (main->run)
                                    : g_ptr_array_new ();
  g_autofree char *label = g_filename_display_basename (main->path);
  g_auto (AssayIdMap) pieces = { 0 };
  g_auto (AssayIdMap) parts = { 0 };

  assay_id_map_intern (&pieces, assay_id_pair (main->header.part, main->header.thread));
  assay_id_map_intern (&parts, main->header.part);
  for (guint i = files->len; i-- > 0;)
    {
      const File *file = files->pdata[i];
      gsize n_before = pieces.count;

      if (!belongs_with (file, main) || (is_alone && file->header.part != main->header.part)
          || assay_id_map_intern (&pieces, assay_id_pair (file->header.part, file->header.thread))
                 < n_before)
        g_ptr_array_remove_index (files, i);
      else
        assay_id_map_intern (&parts, file->header.part);
    }

  load->n_files = files->len + 1;
  if (input != NULL ? !assay_callgrind_graph_read (graph, load, input, label, error)
                    : !read_sibling (graph, load, main->path, error))
    return FALSE;
  for (load->n_files_done = 1; load->n_files_done < load->n_files; load->n_files_done++)
    if (!read_sibling (graph, load, ((File *) files->pdata[load->n_files_done - 1])->path, error))
      return FALSE;
  warn_of_other_parts (load, main, is_alone, parts.count);
  load->origin = g_strdup (
      !is_alone && files->len > 0 && g_file_test (main->run, G_FILE_TEST_EXISTS) ? main->run
                                                                                 : main->path);
  return assay_callgrind_graph_finish (graph, load, error);
}

/* One of the last part: that which ends the program, or where it was killed the last dump. */
static const File *
find_main_file (const GPtrArray *files)
{
  const File *main = files->pdata[0];

  for (guint i = 1; i < files->len; i++)
    {
      const File *file = files->pdata[i];

      if (main->header.is_dump && (!file->header.is_dump || file->header.part > main->header.part))
        main = file;
    }
  return main;
}

static gboolean
recognises_empty_file (const char *path)
{
  g_autofree char *run = g_canonicalize_filename (path, NULL);
  g_autoptr (GPtrArray) files = find_files_of_name (run);

  return files->len > 0;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  gboolean has_content;
  g_autoptr (File) file = file_new (load->path, peek_header (input, &has_content));
  g_autoptr (GPtrArray) files = NULL;

  if (has_content)
    return read_run (load, file, input, file->header.is_dump, error);
  files = find_files_of_name (file->path);
  return files->len > 0 ? read_run (load, find_main_file (files), NULL, FALSE, error)
                        : assay_decline_file (error);
}

/* A run that the user has named is known by its first thread. */
static GPtrArray *
find_in_folder (const char *folder)
{
  GPtrArray *files = find_files (folder, "", "*grind*");

  if (files->len > 0)
    return files;
  g_ptr_array_unref (files);
  return find_files (folder, "", "*-01");
}

static gboolean
recognises_folder (const char *folder)
{
  g_autoptr (GPtrArray) files = find_in_folder (folder);

  return files->len > 0;
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) files = find_in_folder (folder);
  g_autoptr (GHashTable) runs = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = NULL;

  if (files->len == 0)
    return assay_decline_file (error);
  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (runs, ((File *) files->pdata[i])->run);
  if (g_hash_table_size (runs) == 1)
    return read_run (load, find_main_file (files), NULL, FALSE, error);
  name = g_filename_display_basename (find_main_file (files)->path);
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                     _ ("This folder holds %'u runs. Open one of them, such as %s"),
                     g_hash_table_size (runs), name);
}

const AssayFormat assay_callgrind_format = {
  .id = "callgrind",
  .title = N_ ("Callgrind profile"),
  .recognises_file = recognises_file,
  .recognises_empty_file = recognises_empty_file,
  .read_file = read_file,
  .names_in_folder = "callgrind.out.*",
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
