#include "assay-chrome-events.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-text.h"

#define MAX_CALLS_OF_A_THREAD (1u << 31)
#define MAX_POINTS (1 << 27)
#define MAX_PIECES (1 << 20)
#define MAX_ARGUMENTS 256

typedef enum
{
  PHASE,
  CATEGORY,
  NAME,
  PID,
  TID,
  ID,
  N_TEXTS,
  TIME = N_TEXTS,
  DURATION,
  N_FIELDS,
} Field;

static const char *const field_keys[N_FIELDS] = { "ph",  "cat", "name", "pid",
                                                  "tid", "id",  "ts",   "dur" };

typedef struct
{
  AssayChromeEvents *events;
  AssayChromeFile *file;
  GHashTable *processes, *threads;
  AssayChromeThread *last_thread;
  GString *key;

  /* The depth of the events: 1 in a bare array, and 2 in an object. */
  guint level;
  gboolean is_in_list, is_in_event;
  guint n_lost, n_untimed, first_fault;
  gboolean has_fault_between, lacks_counters;

  /* The event that is being read. */
  GString *texts[N_TEXTS];
  gint64 time, duration;
  /* Keys and values in turn. */
  GPtrArray *arguments;
  AssayV8Profile *piece;
} Parser;

gboolean
assay_chrome_calls_add (AssayChromeCalls *calls, AssayChromeCall call, GError **error)
{
  if (calls->length == calls->capacity
      && !(assay_check_count (calls->length + 1, MAX_CALLS_OF_A_THREAD, _ ("calls"), error)
           && assay_try_reserve (&calls->items, &calls->capacity, calls->length + 1, sizeof call,
                                 error)))
    return FALSE;
  calls->items[calls->length++] = call;
  return TRUE;
}

static void
free_process (gpointer process)
{
  g_array_unref (((AssayChromeProcess *) process)->readings);
  g_free (process);
}

static void
free_thread (gpointer data)
{
  AssayChromeThread *thread = data;

  g_free (thread->calls.items);
  g_free (thread->marks.items);
  g_free (thread);
}

static void
clear_piece (gpointer piece)
{
  assay_v8_profile_free (((AssayChromePiece *) piece)->profile);
}

void
assay_chrome_events_init (AssayChromeEvents *self, AssayTrial *trial)
{
  *self = (AssayChromeEvents){ trial,
                               FALSE,
                               g_ptr_array_new_with_free_func (g_free),
                               g_ptr_array_new_with_free_func (free_process),
                               g_ptr_array_new_with_free_func (free_thread),
                               g_array_new (FALSE, FALSE, sizeof (AssayChromeName)),
                               g_ptr_array_new (),
                               g_array_new (FALSE, FALSE, sizeof (AssayChromeFlowPoint)),
                               g_array_new (FALSE, FALSE, sizeof (AssayChromePiece)),
                               assay_script_functions_new (),
                               g_string_chunk_new (1 << 16),
                               g_hash_table_new (g_str_hash, g_str_equal),
                               g_hash_table_new (g_str_hash, g_str_equal) };
  g_array_set_clear_func (self->pieces, clear_piece);
}

void
assay_chrome_events_clear (AssayChromeEvents *self)
{
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->processes);
  g_ptr_array_unref (self->threads);
  g_array_unref (self->names);
  g_ptr_array_unref (self->counters);
  g_array_unref (self->flow_points);
  g_array_unref (self->pieces);
  assay_script_functions_clear (&self->sampled_functions);
  g_string_chunk_free (self->pool);
  g_hash_table_unref (self->name_of_key);
  g_hash_table_unref (self->counter_of_name);
}

static char *
keep (const Parser *self, const char *text)
{
  return g_string_chunk_insert_const (self->events->pool, text);
}

/* Two fields as one text, with a byte between them that UTF-8 never has. */
static const char *
make_key (Parser *self, Field first, Field second)
{
  g_string_truncate (self->key, 0);
  g_string_append_len (self->key, self->texts[first]->str, (gssize) self->texts[first]->len);
  g_string_append_c (self->key, '\xFF');
  return g_string_append_len (self->key, self->texts[second]->str,
                              (gssize) self->texts[second]->len)
      ->str;
}

static AssayChromeProcess *
find_process (Parser *self)
{
  AssayChromeProcess *process = g_hash_table_lookup (self->processes, self->texts[PID]->str);

  if (process != NULL)
    return process;
  process = g_new (AssayChromeProcess, 1);
  *process = (AssayChromeProcess){ self->file, keep (self, self->texts[PID]->str),
                                   .index = self->events->processes->len,
                                   g_array_new (FALSE, FALSE, sizeof (AssayChromeReading)) };
  g_ptr_array_add (self->events->processes, process);
  g_hash_table_insert (self->processes, (gpointer) process->id, process);
  return process;
}

static AssayChromeThread *
find_thread (Parser *self, GError **error)
{
  AssayChromeThread *thread = self->last_thread;
  GPtrArray *all = self->events->threads;

  if (thread != NULL && g_str_equal (thread->id, self->texts[TID]->str)
      && g_str_equal (thread->process->id, self->texts[PID]->str))
    return thread;
  thread = g_hash_table_lookup (self->threads, make_key (self, PID, TID));
  if (thread != NULL)
    return self->last_thread = thread;
  if (!assay_check_count (all->len + 1, ASSAY_MAX_THREADS, _ ("threads"), error))
    return NULL;
  thread = g_new (AssayChromeThread, 1);
  *thread = (AssayChromeThread){ find_process (self), keep (self, self->texts[TID]->str),
                                 .index = all->len };
  g_ptr_array_add (all, thread);
  g_hash_table_insert (self->threads, keep (self, self->key->str), thread);
  return thread;
}

static guint32
find_name (Parser *self, GError **error)
{
  AssayChromeEvents *events = self->events;
  guint number =
      GPOINTER_TO_UINT (g_hash_table_lookup (events->name_of_key, make_key (self, CATEGORY, NAME)));
  char *key;

  if (number > 0)
    return number - 1;
  if (!assay_check_count (events->names->len + 1, ASSAY_MAX_EVENTS, _ ("events"), error))
    return ASSAY_NO_INDEX;
  key = g_string_chunk_insert (events->pool, self->key->str);
  g_array_append_vals (events->names,
                       &(AssayChromeName){ key + self->texts[CATEGORY]->len + 1,
                                           keep (self, self->texts[CATEGORY]->str),
                                           ASSAY_NO_INDEX },
                       1);
  g_hash_table_insert (events->name_of_key, key, GUINT_TO_POINTER (events->names->len));
  return events->names->len - 1;
}

static gboolean
add_call (Parser *self, AssayChromeThread *thread, char phase, GError **error)
{
  AssayChromeCall call = {
    self->time, phase == 'X' && self->duration >= 0 ? self->time + self->duration : ASSAY_NO_TIME,
    ASSAY_NO_INDEX, (guint32) (thread->calls.length + thread->marks.length)
  };

  return (phase == 'E' || (call.name = find_name (self, error)) != ASSAY_NO_INDEX)
         && assay_chrome_calls_add (phase == 'X' ? &thread->calls : &thread->marks, call, error);
}

/* A table of the ids would take more memory than the points. With FNV's 64 bits, two of a billion
 * flows would hardly be taken for one. */
static gboolean
add_flow_point (Parser *self, AssayChromeThread *thread, char phase, GError **error)
{
  AssayChromeFlowPoint point = { self->time,
                                 G_GUINT64_CONSTANT (0xCBF29CE484222325)
                                     * (2 * self->events->files->len - 1),
                                 thread->index, phase };

  for (const char *at = make_key (self, CATEGORY, ID); *at != '\0'; at++)
    point.flow = (point.flow ^ (guint8) *at) * G_GUINT64_CONSTANT (0x100000001B3);
  return assay_check_count (g_array_append_val (self->events->flow_points, point)->len, MAX_POINTS,
                            _ ("points of flows"), error);
}

static gboolean
add_piece (Parser *self, AssayChromeThread *thread, GError **error)
{
  gboolean is_first = g_str_equal (self->texts[NAME]->str, "Profile");

  if (self->piece != NULL && (is_first || g_str_equal (self->texts[NAME]->str, "ProfileChunk")))
    g_array_append_vals (self->events->pieces,
                         &(AssayChromePiece){ thread, keep (self, self->texts[ID]->str), self->time,
                                              is_first, g_steal_pointer (&self->piece) },
                         1);
  return assay_check_count (self->events->pieces->len, MAX_PIECES, _ ("pieces of profiles"), error);
}

/* "memory.used", or "memory" where its one number is called "value". */
static guint32
find_counter (Parser *self, const char *key)
{
  AssayChromeEvents *events = self->events;
  guint number;

  g_string_assign (self->key, self->texts[NAME]->str);
  if (self->texts[ID]->len > 0)
    g_string_append_printf (self->key, "[%s]", self->texts[ID]->str);
  if (!g_str_equal (key, "value") && !g_str_equal (key, self->texts[NAME]->str))
    g_string_append_printf (self->key, ".%s", key);
  number = GPOINTER_TO_UINT (g_hash_table_lookup (events->counter_of_name, self->key->str));
  if (number > 0)
    return number - 1;
  if (events->counters->len == ASSAY_MAX_METRICS)
    {
      self->lacks_counters = TRUE;
      return ASSAY_NO_INDEX;
    }
  g_ptr_array_add (events->counters, keep (self, self->key->str));
  g_hash_table_insert (events->counter_of_name, keep (self, self->key->str),
                       GUINT_TO_POINTER (events->counters->len));
  return events->counters->len - 1;
}

static gboolean
add_readings (Parser *self, GArray *readings, GError **error)
{
  for (guint i = 0; i < self->arguments->len; i += 2)
    {
      const char *text = self->arguments->pdata[i + 1];
      char *end;
      AssayChromeReading reading = { self->time, g_ascii_strtod (text, &end) };

      if (end > text && *end == '\0' && isfinite (reading.value)
          && (reading.counter = find_counter (self, self->arguments->pdata[i])) != ASSAY_NO_INDEX)
        g_array_append_val (readings, reading);
    }
  return assay_check_count (readings->len, MAX_POINTS, _ ("samples"), error);
}

static double
read_sort_index (const char *text)
{
  double index = g_ascii_strtod (text, NULL);

  return isnan (index) ? 0 : index;
}

static void
add_metadata (Parser *self, AssayChromeThread *thread)
{
  const char *name = self->texts[NAME]->str;

  for (guint i = 0; i < self->arguments->len; i += 2)
    {
      const char *key = self->arguments->pdata[i];
      const char *text = assay_text_trim (self->arguments->pdata[i + 1]);

      if (*text == '\0')
        continue;
      if (g_str_equal (key, "name") && g_str_equal (name, "process_name"))
        thread->process->name = keep (self, text);
      else if (g_str_equal (key, "name") && g_str_equal (name, "thread_name"))
        thread->name = keep (self, text);
      else if (g_str_equal (key, "labels") && g_str_equal (name, "process_labels"))
        thread->process->labels = keep (self, text);
      else if (g_str_equal (key, "sort_index") && g_str_equal (name, "process_sort_index"))
        thread->process->sort_index = read_sort_index (text);
      else if (g_str_equal (key, "sort_index") && g_str_equal (name, "thread_sort_index"))
        thread->sort_index = read_sort_index (text);
    }
}

static char
get_phase (const Parser *self)
{
  return self->texts[PHASE]->len == 1 ? self->texts[PHASE]->str[0] : '?';
}

static gboolean
end_event (Parser *self, GError **error)
{
  char phase = get_phase (self);
  AssayChromeThread *thread;

  self->is_in_event = FALSE;
  if (strchr ("XBEMCPstf", phase) == NULL)
    return TRUE;
  if (phase != 'M' && self->time == ASSAY_NO_TIME)
    {
      self->n_untimed++;
      return TRUE;
    }
  if ((thread = find_thread (self, error)) == NULL)
    return FALSE;
  switch (phase)
    {
    case 'M':
      add_metadata (self, thread);
      return TRUE;
    case 'C':
      return add_readings (self, thread->process->readings, error);
    case 'P':
      return add_piece (self, thread, error);
    default:
      return (g_ascii_isupper (phase) ? add_call : add_flow_point) (self, thread, phase, error);
    }
}

static void
start_event (Parser *self)
{
  for (guint i = 0; i < N_TEXTS; i++)
    g_string_truncate (self->texts[i], 0);
  self->time = self->duration = ASSAY_NO_TIME;
  g_ptr_array_set_size (self->arguments, 0);
  g_clear_pointer (&self->piece, assay_v8_profile_free);
  self->is_in_event = TRUE;
}

static void
take_field (Parser *self, const char *key, const char *text)
{
  Field field = 0;

  while (field < N_FIELDS && !(*key == *field_keys[field] && g_str_equal (key, field_keys[field])))
    field++;
  if (field < N_TEXTS)
    g_string_assign (self->texts[field], text);
  else if (field < N_FIELDS)
    *(field == TIME ? &self->time : &self->duration) = assay_read_exact_time (text, 3);
}

/* Some writers put the arguments before the phase, which tells whether they are needed. */
static gboolean
may_be_of (const Parser *self, const char *phases)
{
  return self->texts[PHASE]->len == 0 || strchr (phases, get_phase (self)) != NULL;
}

static gboolean
take_argument (Parser *self, const AssayJsonPart *part, GError **error)
{
  guint level = self->level + 1;

  if (assay_json_has_key (part, level, "data") && may_be_of (self, "P")
      && (part->depth > level + 1 || part->kind != ASSAY_JSON_SCALAR))
    {
      gboolean is_inner = assay_json_has_key (part, level + 1, "cpuProfile");

      if (self->piece == NULL)
        self->piece = assay_v8_profile_new (&self->events->sampled_functions);
      return assay_v8_profile_take (self->piece, part, level + 1 + is_inner, error);
    }
  if (part->kind == ASSAY_JSON_SCALAR && part->keys[level] != NULL
      && self->arguments->len < 2 * MAX_ARGUMENTS)
    {
      g_ptr_array_add (self->arguments, g_strdup (part->keys[level]));
      g_ptr_array_add (self->arguments, g_strdup (part->text));
    }
  assay_json_skip (part);
  return TRUE;
}

static gboolean
take_event_part (Parser *self, const AssayJsonPart *part, GError **error)
{
  const char *key = part->keys[self->level];

  if (part->depth == self->level + 1 && part->kind == ASSAY_JSON_SCALAR)
    take_field (self, key, part->text);
  else if (part->depth > self->level + 1 && *key == 'a')
    return take_argument (self, part, error);
  else if (part->depth > self->level + 1 && part->kind == ASSAY_JSON_SCALAR)
    g_string_assign (self->texts[ID], part->text);
  else if (part->depth > self->level + 1
           || !(g_str_equal (key, "id2") || (g_str_equal (key, "args") && may_be_of (self, "MCP"))))
    assay_json_skip (part);
  return TRUE;
}

static void
take_header_part (Parser *self, const AssayJsonPart *part)
{
  AssayChromeFile *file = self->file;
  const char *key = part->keys[0];
  gint64 number = assay_read_exact_time (part->text, 0);
  gboolean is_of_job = g_str_equal (key, "distributedInfo");
  gboolean is_of_devices = g_str_equal (key, "deviceProperties");
  gboolean has_samples = g_str_equal (key, "samples");

  file->is_of_kineto |= is_of_devices || g_str_equal (key, "schemaVersion");
  file->is_of_clang |= g_str_equal (key, "beginningOfTime");
  file->is_of_viztracer |= g_str_equal (key, "viztracer_metadata");
  if (has_samples && part->kind == ASSAY_JSON_OBJECT)
    assay_trial_warn (self->events->trial,
                      _ ("The file’s list of “samples”, as Hermes writes it, is not read"));
  if (g_str_equal (key, "baseTimeNanoseconds") && number != ASSAY_NO_TIME)
    file->base = number;
  else if (g_str_equal (key, "host_name") && *part->text != '\0')
    file->host = keep (self, part->text);
  else if (is_of_job && assay_json_has_key (part, 1, "rank") && number >= 0
           && number < ASSAY_MAX_THREADS)
    file->rank = (int) number;
  else if (is_of_devices && assay_json_has_key (part, 2, "name") && *part->text != '\0')
    assay_trial_add_metadata (self->events->trial, "GPU", part->text);
  if (part->depth > (guint) (is_of_devices ? 2 : is_of_job || has_samples))
    assay_json_skip (part);
}

static gboolean
take_part (const AssayJsonPart *part, gpointer data, GError **error)
{
  Parser *self = data;

  if (self->is_in_event)
    return part->depth > self->level ? take_event_part (self, part, error)
                                     : end_event (self, error);
  if (part->depth == 0 && part->kind != ASSAY_JSON_END)
    {
      self->is_in_list = part->kind == ASSAY_JSON_ARRAY;
      self->level = self->is_in_list ? 1 : 2;
    }
  else if (part->depth == 0 || (self->is_in_list && part->depth < self->level))
    self->is_in_list = FALSE;
  else if (self->is_in_list && part->kind == ASSAY_JSON_OBJECT)
    start_event (self);
  else if (self->is_in_list)
    assay_json_skip (part);
  else if (part->kind == ASSAY_JSON_ARRAY && g_str_equal (part->keys[0], "traceEvents"))
    self->is_in_list = TRUE;
  else
    take_header_part (self, part);
  return TRUE;
}

static gboolean
is_at_wanted_key (AssayInput *input)
{
  static const char *const keys[] = { "\"traceEvents\"", "\"baseTimeNanoseconds\"",
                                      "\"distributedInfo\"", "\"beginningOfTime\"",
                                      "\"viztracer_metadata\"" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (assay_input_want (input, strlen (keys[i]))
        && memcmp (input->at, keys[i], strlen (keys[i])) == 0)
      return TRUE;
  return FALSE;
}

/* After a fault: moves to an object that starts a line or follows another, or to a key of the file
 * that matters. Returns the JSON that leads there, or NULL at the end. */
static const char *
find_way_back (const Parser *self, AssayInput *input, guint *line_number)
{
  gboolean may_start = assay_input_want (input, 1) && *input->at == '{';

  for (guint8 before = 0; assay_input_want (input, 1); input->at++)
    {
      guint8 byte = *input->at;

      if (byte == '{' && may_start && self->is_in_list)
        return self->level == 1 ? "[" : "{\"traceEvents\":[";
      if (byte == '"' && self->level == 2 && is_at_wanted_key (input))
        return "{";
      *line_number += byte == '\n';
      if (byte == '\n' || byte == '\r')
        may_start = TRUE;
      else if (!g_ascii_isspace (byte))
        {
          may_start = byte == ',' && (may_start || before == '}');
          before = byte;
        }
    }
  return NULL;
}

static void G_GNUC_PRINTF (3, 4)
    warn (const Parser *self, gboolean is_damage, const char *format, ...)
{
  g_autofree char *text = NULL;
  gboolean is_named = self->events->has_several_files;
  va_list arguments;

  va_start (arguments, format);
  text = assay_text_vformat (format, arguments);
  va_end (arguments);
  (is_damage ? assay_trial_warn_of_damage : assay_trial_warn) (
      self->events->trial, "%s%s%s", is_named ? self->file->name : "", is_named ? ": " : "", text);
}

/* The format allows a bare array to stop after any event. */
static void
warn_of_cut (const Parser *self, const AssayInput *input)
{
  if (self->is_in_list && (self->level == 2 || self->is_in_event || assay_input_is_cut (input)))
    warn (self, TRUE, _ ("The file is cut off. The events before the cut are kept"));
  else if (!self->is_in_list)
    warn (self, FALSE, _ ("The file is cut off after its data"));
}

static gboolean
parse (Parser *self, AssayInput *input, GError **error)
{
  guint line_number = 1;

  assay_json_starts (input);
  for (const char *opening = ""; opening != NULL;)
    {
      g_autoptr (GError) fault = NULL;
      guint64 start = assay_input_get_offset (input);
      gboolean was_in_list = *opening != '\0' && self->is_in_list;

      if (assay_json_resume (input, opening, take_part, self, &line_number, &fault))
        break;
      if (!assay_json_is_only_damaged (input, fault, error))
        return FALSE;
      if (!assay_input_want (input, 1))
        {
          warn_of_cut (self, input);
          return TRUE;
        }
      if (self->is_in_event && self->n_lost++ == 0)
        self->first_fault = line_number;
      self->has_fault_between |= self->is_in_list && !self->is_in_event && !was_in_list;
      self->is_in_event = FALSE;
      /* An object within the broken event may have been taken for one, and its end for the list's.
       */
      self->is_in_list |= was_in_list;
      input->at += assay_input_get_offset (input) == start;
      opening = find_way_back (self, input, &line_number);
    }
  if (assay_input_is_cut (input))
    warn_of_cut (self, input);
  return assay_input_check (input, error);
}

static void
warn_of_losses (const Parser *self)
{
  if (self->n_lost > 0)
    warn (self, TRUE,
          assay_ngettext ("%'u event is lost, since it is not valid JSON: line %u",
                          "%'u events are lost, since they are not valid JSON, from line %u on",
                          self->n_lost),
          self->n_lost, self->first_fault);
  else if (self->has_fault_between)
    warn (self, FALSE, _ ("Text between the events is not valid JSON"));
  if (self->n_untimed > 0)
    warn (self, TRUE,
          assay_ngettext ("%'u event is left out, since its “ts” is no time in microseconds",
                          "%'u events are left out, since their “ts” is no time in microseconds",
                          self->n_untimed),
          self->n_untimed);
  if (self->lacks_counters)
    warn (self, FALSE, _ ("Only the first %'d counters are shown"), ASSAY_MAX_METRICS);
}

AssayChromeFile *
assay_chrome_events_read (AssayChromeEvents *events, AssayInput *input, const char *name,
                          GError **error)
{
  g_autoptr (GHashTable) processes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) threads = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) key = g_string_new (NULL);
  Parser self = { events,     g_new (AssayChromeFile, 1), processes, threads,
                  .key = key, .arguments = arguments };
  gboolean is_read;

  *self.file = (AssayChromeFile){ keep (&self, name), -1 };
  g_ptr_array_add (events->files, self.file);
  for (guint i = 0; i < N_TEXTS; i++)
    self.texts[i] = g_string_new (NULL);
  is_read = parse (&self, input, error);
  for (guint i = 0; i < N_TEXTS; i++)
    g_string_free (self.texts[i], TRUE);
  g_clear_pointer (&self.piece, assay_v8_profile_free);
  warn_of_losses (&self);
  return is_read ? self.file : NULL;
}
