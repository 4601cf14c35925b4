#include <glib/gi18n-lib.h>
#include <linux/perf_event.h>
#include <sys/stat.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"
#include "assay-perf-stream.h"

#define MAGIC "PERFILE2"
#define SWAPPED_MAGIC "2ELIFREP"
#define MAGIC_SIZE 8
#define PIPE_HEADER_SIZE 16
#define MAX_SECTION_SIZE (16 << 20)
#define STOCK_NAME "perf.data"
#define FILE_IN_FOLDER "data"

typedef struct
{
  guint64 offset, size;
} Section;

typedef struct
{
  char magic[MAGIC_SIZE];
  guint64 size, entry_size;
  Section events, data, unused;
  guint64 features, more_features[3];
} Header;

/* Reads the parts that lie before and behind the records, and that are needed first. */
typedef struct
{
  const char *path;
  GCancellable *cancellable;
  AssayInput *input;
} Sections;

static void
clear_sections (Sections *self)
{
  g_clear_pointer (&self->input, assay_input_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sections, clear_sections)

/* A failed cursor if it is not all there. It lasts until the next call. */
static AssayCursor
read_section (Sections *self, Section section)
{
  if (self->input != NULL && assay_input_get_offset (self->input) > section.offset)
    clear_sections (self);
  if (self->input == NULL)
    self->input = assay_input_open_aside (self->path, self->cancellable, NULL);
  if (self->input == NULL || section.size > MAX_SECTION_SIZE
      || !assay_input_jump (self->input, section.offset - assay_input_get_offset (self->input))
      || !assay_input_want (self->input, section.size))
    return (AssayCursor){ .has_failed = TRUE };
  return (AssayCursor){ self->input->at, self->input->at + section.size };
}

static gboolean
fail_at_header (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The header is cut off or damaged"));
}

/* Each entry is a perf_event_attr, and then the section of its ids. */
static gboolean
read_events (AssayPerfSession *session, Sections *sections, const Header *header, GError **error)
{
  AssayCursor table = read_section (sections, header->events);
  g_autofree guint8 *entries = NULL;

  if (table.has_failed || header->entry_size < PERF_ATTR_SIZE_VER0 + sizeof (Section)
      || header->entry_size > header->events.size)
    return fail_at_header (error);
  entries = g_memdup2 (table.at, header->events.size);
  for (gsize i = 0; i < header->events.size / header->entry_size; i++)
    {
      const guint8 *entry = entries + i * header->entry_size;
      gsize attr_size = header->entry_size - sizeof (Section);
      AssayCursor ids;
      Section place;

      memcpy (&place, entry + attr_size, sizeof place);
      ids = read_section (sections, place);
      if (ids.has_failed)
        return fail_at_header (error);
      if (!assay_perf_session_add_event (session, entry, attr_size, error)
          || !assay_perf_session_add_ids (session, ids, error))
        return FALSE;
    }
  return TRUE;
}

/* Behind the records, each bit that is set has a section. Returns whether all were there. */
static gboolean
read_features (AssayPerfSession *session, Sections *sections, const Header *header)
{
  Section places[64];
  gsize size = __builtin_popcountll (header->features) * sizeof (Section), index = 0;
  AssayCursor table =
      read_section (sections, (Section){ header->data.offset + header->data.size, size });

  if (table.has_failed)
    return FALSE;
  memcpy (places, table.at, size);
  for (guint feature = 0; feature <= ASSAY_PERF_FEATURE_EVENT_NAMES; feature++)
    if (header->features >> feature & 1)
      {
        Section place = places[index++];
        AssayCursor content;

        if (feature < ASSAY_PERF_FEATURE_BUILD_IDS)
          continue;
        content = read_section (sections, place);
        if (content.has_failed)
          return FALSE;
        assay_perf_session_take_feature (session, feature, content);
      }
  return TRUE;
}

/* `perf record --threads` leaves the samples in data.0, data.1 and so on. */
static gboolean
read_other_files (AssayPerfSession *session, AssayLoad *load, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (load->origin);
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, "data.*");

  load->n_files += paths->len;
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (AssayInput) input = NULL;

      if (!g_ascii_string_to_unsigned (strrchr (paths->pdata[i], '.') + 1, 10, 0, G_MAXUINT, NULL,
                                       NULL))
        continue;
      load->n_files_done++;
      input = assay_input_open (load, paths->pdata[i], error);
      if (input == NULL
          || !assay_perf_read_records (session, load, input, ASSAY_PERF_TO_THE_END, error))
        {
          assay_file_prefix_error (error, paths->pdata[i]);
          return FALSE;
        }
    }
  g_free (load->origin);
  load->origin = g_steal_pointer (&folder);
  return TRUE;
}

static gboolean
read_sections (AssayPerfSession *session, AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (Sections) sections = { load->origin, load->cancellable };
  gboolean is_finished, is_folder, has_features;
  Header header;

  if (!assay_input_want (input, sizeof header))
    return fail_at_header (error);
  memcpy (&header, input->at, sizeof header);
  is_finished = header.data.size > 0;
  is_folder = (header.features >> ASSAY_PERF_FEATURE_FOLDER & 1) != 0;
  if (!read_events (session, &sections, &header, error))
    return FALSE;
  has_features = is_finished && read_features (session, &sections, &header);
  if (is_folder)
    assay_perf_session_take_feature (session, ASSAY_PERF_FEATURE_FOLDER, (AssayCursor){ 0 });
  if (!is_finished)
    assay_trial_warn_of_damage (load->trial, _ ("perf did not finish this file. It may have been "
                                                "killed, or still be running"));
  assay_input_skip (input, header.data.offset);
  if (!assay_perf_read_records (session, load, input,
                                is_finished ? header.data.size : ASSAY_PERF_TO_THE_END, error))
    return FALSE;
  if (!has_features && assay_trial_get_damage (load->trial) == NULL)
    assay_trial_warn_of_damage (load->trial,
                                _ ("The end of the file is cut off or damaged. It had the names "
                                   "of the events and the build ids"));
  return !is_folder || read_other_files (session, load, error);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (AssayPerfSession) session = NULL;
  struct stat status = { 0 };
  gboolean is_read;

  if (!assay_input_want (input, PIPE_HEADER_SIZE))
    return fail_at_header (error);
  if (memcmp (input->at, SWAPPED_MAGIC, MAGIC_SIZE) == 0)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This perf.data is from a processor with the other byte order. Open the "
                          "output of “perf script” instead"));
  stat (load->origin, &status);
  session = assay_perf_session_new (load, status.st_mtime);
  if (assay_load_u64 (input->at + MAGIC_SIZE) == PIPE_HEADER_SIZE)
    is_read = assay_input_skip (input, PIPE_HEADER_SIZE)
              && assay_perf_read_records (session, load, input, ASSAY_PERF_TO_THE_END, error);
  else
    is_read = read_sections (session, load, input, error);
  return is_read && assay_input_finish (input, error) && assay_perf_session_finish (session, error);
}

static gboolean
recognises_file (const char *head, gsize length)
{
  return length >= MAGIC_SIZE
         && (memcmp (head, MAGIC, MAGIC_SIZE) == 0
             || memcmp (head, SWAPPED_MAGIC, MAGIC_SIZE) == 0);
}

/* The folder that `perf record --threads` makes in place of a file. */
static gboolean
recognises_folder (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, FILE_IN_FOLDER, NULL);
  g_autoptr (AssayInput) input = assay_input_open_aside (path, NULL, NULL);

  return input != NULL && assay_input_want (input, MAGIC_SIZE)
         && recognises_file ((const char *) input->at, MAGIC_SIZE);
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (AssayInput) input = NULL;

  load->origin = g_build_filename (folder, FILE_IN_FOLDER, NULL);
  input = assay_input_open (load, load->origin, error);
  return input != NULL && read_file (load, input, error);
}

const AssayFormat assay_perf_data_format = {
  .id = "perf-data",
  .title = N_ ("Recording of perf"),
  .recognises_file = recognises_file,
  .read_file = read_file,
  .names_in_folder = STOCK_NAME,
  .has_main_file = TRUE,
  .stock_name = STOCK_NAME,
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
