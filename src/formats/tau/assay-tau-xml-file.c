#include "assay-tau-xml-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-number-reader.h"
#include "assay-tau-attributes.h"
#include "assay-text.h"
#include "assay-xml.h"

#define ROOT_TAG "<profile_xml"
/* The root has to start within this many bytes. */
#define HEAD_SIZE 8192
#define MAX_DEPTH 64
#define MAX_TEXT (256 << 20)

typedef enum
{
  METRIC_IDS,
  EVENT_IDS,
  USER_EVENT_IDS,
  N_ID_KINDS,
} IdKind;

typedef struct
{
  AssayThreadId id;
  /* From the ids that the file defines, by make_key(), to the profile's indexes plus 1. */
  GHashTable *ids;
} DeclaredThread;

typedef struct
{
  AssayTauRun *run;
  const char *label;
  XML_Parser parser;
  AssayXmlProgress progress;
  GError *error;
  guint depth;

  /* From the key that the file gives a thread to its DeclaredThread. */
  GHashTable *threads;
  GPtrArray *id_tables;
  GHashTable *shared_ids;

  /* The text of the innermost element. */
  GString *text;
  gsize text_size;
  gulong text_line;

  /* Inside <thread> or <profile>. */
  DeclaredThread *thread;
  /* Inside a thread's <metadata>. */
  AssayTauAttributes *attributes;
  /* Inside <definitions> or any kind of profile. */
  GHashTable *ids;
  gboolean in_profile, has_bad_row;
  /* Inside a derived profile that holds a known statistic. */
  AssayThread *statistic;

  guint32 definition_id;
  char *name, *groups, *metric_ids;
} XmlFile;

static const char *const statistic_names[ASSAY_N_STORED] = {
  [ASSAY_STORED_TOTAL] = "total",
  [ASSAY_STORED_MEAN_ALL] = "mean_all",
  [ASSAY_STORED_MEAN_CALLERS] = "mean_no_null",
  [ASSAY_STORED_STDDEV_ALL] = "stddev_all",
  [ASSAY_STORED_STDDEV_CALLERS] = "stddev_no_null",
  [ASSAY_STORED_MIN_CALLERS] = "min_no_null",
  [ASSAY_STORED_MAX_CALLERS] = "max_no_null",
};

static const char *const definition_elements[N_ID_KINDS] = {
  [METRIC_IDS] = "metric",
  [EVENT_IDS] = "event",
  [USER_EVENT_IDS] = "userevent",
};

static void
xml_file_clear (XmlFile *self)
{
  XML_ParserFree (self->parser);
  g_clear_error (&self->error);
  g_hash_table_unref (self->threads);
  g_ptr_array_unref (self->id_tables);
  g_string_free (self->text, TRUE);
  g_clear_pointer (&self->attributes, assay_tau_attributes_free);
  g_free (self->name);
  g_free (self->groups);
  g_free (self->metric_ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (XmlFile, xml_file_clear)

static int
find_name (const char *const *names, int count, const char *name)
{
  while (count-- > 0 && !g_str_equal (names[count], name))
    continue;
  return count;
}

static void
replace_string (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

static gint32
get_number (XmlFile *self, const char **attributes, const char *name)
{
  gint64 number = 0;

  if (!g_ascii_string_to_signed (assay_xml_attribute (attributes, name), 10, G_MININT32, G_MAXINT32,
                                 &number, NULL)
      && self->error == NULL)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("the attribute “%s” is not a whole number"),
                name);
  return (gint32) number;
}

static GHashTable *
new_id_table (XmlFile *self)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (self->id_tables, ids);
  return ids;
}

static AssayThread *
profile_thread (XmlFile *self)
{
  return assay_profile_builder_add_thread (self->run->builder, self->thread->id, &self->error);
}

static void
start_thread (XmlFile *self, const char **attributes)
{
  const char *key = assay_xml_attribute (attributes, "id");
  DeclaredThread thread = { .id = { get_number (self, attributes, "node"),
                                    get_number (self, attributes, "context"),
                                    get_number (self, attributes, "thread") } };

  if (self->error != NULL)
    return;
  self->thread = g_hash_table_lookup (self->threads, key);
  if (self->thread == NULL)
    {
      thread.ids = self->shared_ids != NULL ? self->shared_ids : new_id_table (self);
      self->thread = g_memdup2 (&thread, sizeof thread);
      g_hash_table_insert (self->threads, g_strdup (key), self->thread);
    }
  self->thread->id = thread.id;
  profile_thread (self);
}

static void
receive_attribute (char *key, char *value, gpointer data)
{
  XmlFile *self = data;

  assay_profile_builder_add_thread_metadata (self->run->builder, profile_thread (self), key, value);
}

static DeclaredThread *
find_thread (XmlFile *self, const char **attributes)
{
  const char *key = assay_xml_attribute (attributes, "thread");
  DeclaredThread *thread = g_hash_table_lookup (self->threads, key);

  if (thread == NULL)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("thread “%s” is not declared"), key);
  return thread;
}

static void
start_definitions (XmlFile *self, const char **attributes)
{
  const DeclaredThread *thread;

  if (g_str_equal (assay_xml_attribute (attributes, "thread"), "*"))
    {
      if (self->shared_ids == NULL)
        self->shared_ids = new_id_table (self);
      self->ids = self->shared_ids;
    }
  else if ((thread = find_thread (self, attributes)) != NULL)
    {
      self->ids = thread->ids;
    }
}

static gpointer
make_key (IdKind kind, guint32 id)
{
  return GSIZE_TO_POINTER ((gsize) id * N_ID_KINDS + kind);
}

static int
read_id (GHashTable *ids, IdKind kind, const char **at, GError **error)
{
  double id;
  int index = -1;

  if (!assay_read_numbers (at, &id, 1, error))
    return -1;
  if (id >= 0 && id <= G_MAXUINT32 && id == floor (id))
    index = GPOINTER_TO_INT (g_hash_table_lookup (ids, make_key (kind, (guint32) id))) - 1;
  if (index < 0)
    assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("id %.0f is not defined"), id);
  return index;
}

static gboolean
has_more (const char **at)
{
  *at = assay_skip_space (*at);
  return **at != '\0';
}

/* Both add to the open set of cells, and on failure leave *at where the fault is. */
static gboolean
read_event_rows (XmlFile *self, const char **at, GError **error)
{
  AssayTauRun *run = self->run;
  const char *metric_ids = self->metric_ids != NULL ? self->metric_ids : "";
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree double *row = NULL;
  guint row_length;

  while (has_more (&metric_ids))
    {
      int metric = read_id (self->ids, METRIC_IDS, &metric_ids, error);

      if (metric < 0)
        return FALSE;
      g_array_append_val (metrics, metric);
    }

  row_length = 2 + 2 * metrics->len;
  row = g_new0 (double, row_length);
  while (has_more (at))
    {
      int event = read_id (self->ids, EVENT_IDS, at, error);
      gsize cell = event >= 0 && assay_read_numbers (at, row, row_length, error)
                       ? assay_profile_builder_cell (run->builder, event, error)
                       : ASSAY_NO_CELL;

      if (cell == ASSAY_NO_CELL)
        return FALSE;
      run->profile->calls[cell] = row[0];
      run->profile->subcalls[cell] = row[1];
      for (guint i = 0; i < metrics->len; i++)
        {
          const AssayMetricColumn *metric =
              assay_profile_metric (run->profile, g_array_index (metrics, int, i));

          metric->exclusive[cell] = row[2 + 2 * i];
          metric->inclusive[cell] = row[3 + 2 * i];
        }
      for (guint i = 0; i < row_length; i++)
        run->has_non_finite |= !isfinite (row[i]);
    }
  return TRUE;
}

static gboolean
read_user_event_rows (XmlFile *self, const char **at, GError **error)
{
  AssayTauRun *run = self->run;

  while (!run->load->options.omit_user_event_values && has_more (at))
    {
      int event = read_id (self->ids, USER_EVENT_IDS, at, error);
      double row[5];
      AssayUserCell *cell = event >= 0 && assay_read_numbers (at, row, G_N_ELEMENTS (row), error)
                                ? assay_profile_builder_user_cell (run->builder, event, error)
                                : NULL;

      if (cell == NULL)
        return FALSE;
      *cell = (AssayUserCell){ .event = event,
                               .count = row[0],
                               .max = row[1],
                               .min = row[2],
                               .mean = row[3],
                               .sum_of_squares = row[4] };
    }
  return TRUE;
}

static void
end_definition (XmlFile *self, IdKind kind)
{
  AssayProfileBuilder *builder = self->run->builder;
  int index = -1;

  if (self->name == NULL)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("a definition has no name"));
  else if (kind == METRIC_IDS)
    index = assay_profile_builder_add_metric (builder, assay_text_trim (self->name), &self->error);
  else if (kind == EVENT_IDS)
    index =
        assay_tau_names_add_event (self->run->names, assay_text_trim (self->name), &self->error);
  else
    index = assay_tau_run_add_user_event (self->run, self->name, &self->error);
  if (index < 0)
    return;

  g_hash_table_insert (self->ids, make_key (kind, self->definition_id),
                       GINT_TO_POINTER (index + 1));
  if (kind == EVENT_IDS && self->groups != NULL)
    assay_tau_run_add_groups (self->run, index, self->groups);
}

static void
start_profile (XmlFile *self, GHashTable *ids)
{
  self->ids = ids;
  self->in_profile = ids != NULL;
  self->has_bad_row = FALSE;
  assay_profile_builder_begin_cells (self->run->builder);
}

static void
start_statistic (XmlFile *self, const char **attributes)
{
  int statistic = find_name (statistic_names, ASSAY_N_STORED,
                             assay_xml_attribute (attributes, "derivedentity"));

  if (statistic >= 0 && self->id_tables->len > 0)
    {
      self->statistic = &self->run->profile->stored[statistic];
      start_profile (self, self->shared_ids != NULL ? self->shared_ids : self->id_tables->pdata[0]);
    }
}

/* Snapshots are cumulative, so each takes the place of the one before. */
static void
end_profile (XmlFile *self, AssayThread *owner)
{
  assay_profile_builder_end_cells (self->run->builder, owner);
  if (self->has_bad_row && owner->cells.count == 0)
    owner->has_data = FALSE;
  self->in_profile = FALSE;
  self->ids = NULL;
  self->thread = NULL;
  self->statistic = NULL;
}

static void
end_rows (XmlFile *self, gboolean are_user_events)
{
  const char *at = self->text->str;
  g_autoptr (GError) error = NULL;
  gulong line = self->text_line;

  if ((are_user_events ? read_user_event_rows : read_event_rows) (self, &at, &error))
    return;
  if (error->code == ASSAY_ERROR_TOO_LARGE)
    {
      self->error = g_steal_pointer (&error);
      return;
    }
  for (const char *before = self->text->str; before < at; before++)
    line += *before == '\n';
  self->has_bad_row = TRUE;
  assay_trial_warn_of_damage (self->run->load->trial,
                              _ ("%s, line %lu: %s. The rest of that element is left out"),
                              self->label, line, error->message);
}

/* Elements that are not known, or not in their place, are passed over. */
static void
start_element (XmlFile *self, const char *element, const char **attributes)
{
  if (self->attributes != NULL)
    {
      assay_tau_attributes_start (self->attributes, element, attributes);
    }
  else if (self->in_profile)
    {
      if (g_str_has_suffix (element, "interval_data"))
        replace_string (&self->metric_ids, assay_xml_attribute (attributes, "metrics"));
    }
  else if (self->ids != NULL)
    {
      if (find_name (definition_elements, N_ID_KINDS, element) >= 0)
        {
          self->definition_id = get_number (self, attributes, "id");
          replace_string (&self->name, NULL);
          replace_string (&self->groups, NULL);
        }
    }
  else if (self->thread != NULL)
    {
      if (g_str_equal (element, "metadata"))
        self->attributes = assay_tau_attributes_new (receive_attribute, self);
    }
  else if (g_str_equal (element, "thread"))
    {
      start_thread (self, attributes);
    }
  else if (g_str_equal (element, "definitions"))
    {
      start_definitions (self, attributes);
    }
  else if (g_str_equal (element, "profile"))
    {
      self->thread = find_thread (self, attributes);
      start_profile (self, self->thread != NULL ? self->thread->ids : NULL);
    }
  else if (g_str_has_suffix (element, "derivedprofile"))
    {
      start_statistic (self, attributes);
    }
}

static void
end_in_profile (XmlFile *self, const char *element)
{
  if (g_str_has_suffix (element, "interval_data"))
    end_rows (self, FALSE);
  else if (g_str_has_suffix (element, "atomic_data"))
    end_rows (self, TRUE);
  else if (self->statistic != NULL && g_str_has_suffix (element, "derivedprofile"))
    end_profile (self, self->statistic);
  else if (self->thread != NULL && g_str_equal (element, "profile"))
    end_profile (self, profile_thread (self));
}

static void
end_in_definitions (XmlFile *self, const char *element)
{
  int kind = find_name (definition_elements, N_ID_KINDS, element);

  if (kind >= 0)
    end_definition (self, kind);
  else if (g_str_equal (element, "name"))
    replace_string (&self->name, self->text->str);
  else if (g_str_equal (element, "group"))
    replace_string (&self->groups, self->text->str);
  else if (g_str_equal (element, "definitions"))
    self->ids = NULL;
}

static void
end_element (XmlFile *self, const char *element)
{
  if (self->attributes != NULL && g_str_equal (element, "metadata"))
    g_clear_pointer (&self->attributes, assay_tau_attributes_free);
  else if (self->attributes != NULL)
    assay_tau_attributes_end (self->attributes, element);
  else if (self->in_profile)
    end_in_profile (self, element);
  else if (self->ids != NULL)
    end_in_definitions (self, element);
  else if (g_str_equal (element, "thread"))
    self->thread = NULL;
}

/* After each tag. Expat may call back once more after being stopped. */
static void
start_text (XmlFile *self)
{
  g_string_truncate (self->text, 0);
  self->text_size = 0;
  if (self->in_profile)
    self->text_line = XML_GetCurrentLineNumber64 (self->parser);
  if (self->error != NULL)
    XML_StopParser (self->parser, XML_FALSE);
}

static void
on_start (void *data, const char *element, const char **attributes)
{
  XmlFile *self = data;

  if (self->error != NULL)
    return;
  /* The outermost element is not the file's, but the one that joins its roots. */
  if (self->depth++ > MAX_DEPTH)
    assay_fail (&self->error, ASSAY_ERROR_TOO_LARGE, _ ("Elements are nested past the limit of %d"),
                MAX_DEPTH);
  else
    start_element (self, element, attributes);
  start_text (self);
}

static void
on_end (void *data, const char *element)
{
  XmlFile *self = data;

  if (self->error != NULL)
    return;
  self->depth--;
  end_element (self, element);
  start_text (self);
}

static void
on_text (void *data, const char *text, int length)
{
  XmlFile *self = data;

  if (self->error != NULL)
    return;
  self->text_size += length;
  if (self->text_size > MAX_TEXT)
    {
      assay_fail (&self->error, ASSAY_ERROR_TOO_LARGE, _ ("An element is past the limit of %d MiB"),
                  MAX_TEXT >> 20);
      start_text (self);
    }
  else if (self->attributes != NULL)
    {
      assay_tau_attributes_text (self->attributes, text, length);
    }
  else if (self->ids != NULL)
    {
      g_string_append_len (self->text, text, length);
    }
}

static gboolean
feed (XmlFile *self, const char *text, gboolean is_last)
{
  gsize length = strlen (text);

  if (XML_Parse (self->parser, text, (int) length, is_last) == XML_STATUS_OK)
    return assay_xml_check_tag (self->parser, &self->progress, length, &self->error);
  if (self->error == NULL)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, "%s",
                is_last ? _ ("the file is cut off")
                        : XML_ErrorString (XML_GetErrorCode (self->parser)));
  return FALSE;
}

static const char *
find_root (const char *head, gsize length)
{
  return g_strstr_len (head, (gssize) MIN (length, HEAD_SIZE), ROOT_TAG);
}

gboolean
assay_tau_xml_file_recognise (const char *head, gsize length)
{
  return find_root (head, length) != NULL;
}

/* The file is a series of roots, so it is parsed inside one more. */
static void
parse (XmlFile *self, AssayInput *input)
{
  const gsize longest_character = 4;
  const char *root;
  gboolean has_more;

  assay_input_want (input, HEAD_SIZE);
  root = find_root ((char *) input->at, assay_input_available (input));
  if (root == NULL)
    {
      assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("expected <profile_xml>"));
      return;
    }
  feed (self, "<file>", FALSE);
  for (; (char *) input->at < root; input->at++)
    if (*input->at == '\n')
      feed (self, "\n", FALSE);

  do
    {
      g_autofree char *clean = NULL;
      gsize length;

      has_more = assay_input_want (input, 2 * longest_character);
      length = assay_input_available (input);
      /* The last character may be incomplete, so it waits for the next block. */
      if (has_more)
        for (gsize end = length--;
             length > end - longest_character && (input->at[length] & 0xC0) == 0x80;)
          length--;
      clean = assay_tau_clean_xml ((char *) input->at, length);
      input->at += length;
      if (!feed (self, clean, FALSE))
        return;
    }
  while (has_more);
  if (feed (self, "</file>", TRUE) && assay_input_is_cut (input))
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("the file is cut off"));
}

gboolean
assay_tau_xml_file_read (AssayTauRun *run, AssayInput *input, const char *label, GError **error)
{
  g_auto (XmlFile) self = {
    .run = run,
    .label = label,
    .parser = XML_ParserCreate ("UTF-8"),
    .threads = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .id_tables = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref),
    .text = g_string_new (NULL),
  };

  XML_SetUserData (self.parser, &self);
  XML_SetElementHandler (self.parser, on_start, on_end);
  XML_SetCharacterDataHandler (self.parser, on_text);
  parse (&self, input);

  if (g_error_matches (self.error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE))
    return assay_check_fault (self.error, error);
  if (!assay_input_finish (input, error))
    return FALSE;
  if (self.error != NULL)
    assay_trial_warn_of_damage (
        run->load->trial, _ ("%s, line %lu: %s. The rest of that file is left out"), label,
        (gulong) XML_GetCurrentLineNumber64 (self.parser), self.error->message);
  return TRUE;
}
