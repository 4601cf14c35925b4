#include "assay-perf-session.h"

#include <glib/gi18n-lib.h>
#include <sys/utsname.h>

#include "assay-counter.h"
#include "assay-limits.h"
#include "assay-perf-metrics.h"
#include "assay-text.h"
#include "assay-tracker.h"

#define BUILD_ID_SIZE 20
#define BUILD_ID_ROOM 24
#define BUILD_ID_HAS_SIZE (1 << 15)
#define UPDATE_OF_NAME 2

/* perf's own, which follow the kernel's. */
enum
{
  RECORD_ATTR = 64,
  RECORD_BUILD_ID = 67,
  RECORD_ROUND_END = 68,
  RECORD_AUXTRACE = 71,
  RECORD_EVENT_UPDATE = 78,
  RECORD_FEATURE = 80,
};

typedef struct
{
  struct perf_event_attr attr;
  char *name;
} Event;

struct _AssayPerfSession
{
  AssayTrial *trial;
  AssaySampledRun *run;
  AssayTracker *tracker;
  AssayPerfMetrics *metrics;
  gint64 written;
  /* The features that are one text. */
  char *texts[ASSAY_PERF_FEATURE_PROCESSOR + 1];
  GArray *events;
  AssayIdMap event_of_id;
  guint n_events_with_metric;
  gboolean is_folder, has_processor_trace;
  guint64 n_malformed;
};

static void
clear_event (gpointer event)
{
  g_free (((Event *) event)->name);
}

AssayPerfSession *
assay_perf_session_new (AssayLoad *load, gint64 written)
{
  AssayPerfSession *self = g_new0 (AssayPerfSession, 1);

  self->trial = load->trial;
  self->run = assay_sampled_run_new (load);
  self->tracker = assay_tracker_new (assay_sampled_run_get_sink (self->run));
  self->metrics = assay_perf_metrics_new (self->run);
  self->written = written;
  self->events = g_array_new (FALSE, FALSE, sizeof (Event));
  g_array_set_clear_func (self->events, clear_event);
  assay_tracker_show_losses (self->tracker);
  return self;
}

void
assay_perf_session_free (AssayPerfSession *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->texts); i++)
    g_free (self->texts[i]);
  assay_id_map_clear (&self->event_of_id);
  g_array_unref (self->events);
  assay_perf_metrics_free (self->metrics);
  g_clear_pointer (&self->tracker, assay_tracker_free);
  assay_sampled_run_free (self->run);
  g_free (self);
}

gboolean
assay_perf_session_add_event (AssayPerfSession *self, const guint8 *attr, gsize size,
                              GError **error)
{
  Event event = { 0 };

  if (!assay_check_count (self->events->len + 1, ASSAY_MAX_SAMPLED_METRICS, _ ("sampled events"),
                          error))
    return FALSE;
  memcpy (&event.attr, attr, MIN (size, sizeof event.attr));
  g_array_append_val (self->events, event);
  assay_tracker_add_event (self->tracker, &event.attr);
  return TRUE;
}

gboolean
assay_perf_session_add_ids (AssayPerfSession *self, AssayCursor ids, GError **error)
{
  guint event = self->events->len - 1;

  for (guint64 id = assay_cursor_u64 (&ids); !ids.has_failed; id = assay_cursor_u64 (&ids))
    if (!assay_tracker_add_id (self->tracker, event, id, error)
        || !assay_id_map_add (&self->event_of_id, id, event, error))
      return FALSE;
  return TRUE;
}

static void
name_event (AssayPerfSession *self, guint32 index, char *name)
{
  Event *event = index < self->events->len ? &g_array_index (self->events, Event, index) : NULL;

  if (event != NULL && event->name == NULL && name != NULL && *name != '\0')
    event->name = g_steal_pointer (&name);
  g_free (name);
}

/* NULL if it is not whole. */
static char *
take_text (AssayCursor *cursor)
{
  guint32 length = assay_cursor_u32 (cursor);
  const char *text = (const char *) assay_cursor_take (cursor, length, 1);

  return text != NULL ? g_utf8_make_valid (text, (gssize) strnlen (text, length)) : NULL;
}

static void
take_event_names (AssayPerfSession *self, AssayCursor *content)
{
  guint32 count = assay_cursor_u32 (content);
  guint32 attr_size = assay_cursor_u32 (content);

  for (guint32 i = 0; i < count && assay_cursor_take (content, attr_size, 1) != NULL; i++)
    {
      guint32 n_ids = assay_cursor_u32 (content);
      char *name = take_text (content);
      const guint8 *ids = assay_cursor_take (content, n_ids, sizeof (guint64));

      name_event (self,
                  ids != NULL && n_ids > 0 && self->event_of_id.count > 0
                      ? assay_id_map_find (&self->event_of_id, assay_load_u64 (ids))
                      : i,
                  name);
    }
}

/* What perf ran follows its "--", which people often leave out. */
static void
take_command (AssayPerfSession *self, AssayCursor *content)
{
  g_autoptr (GString) line = g_string_new (NULL);
  gsize command = 0;
  char *word;

  for (guint32 n = assay_cursor_u32 (content); n > 0 && (word = take_text (content)) != NULL; n--)
    {
      g_string_append_printf (line, "%s%s", line->len > 0 ? " " : "", word);
      if (command == 0 && g_str_equal (word, "--"))
        command = line->len + 1;
      g_free (word);
    }
  if (line->len > 0)
    assay_trial_add_metadata (self->trial, "Recorded with", line->str);
  if (command > 0 && command < line->len)
    assay_trial_add_metadata (self->trial, "Command", line->str + command);
}

/* Passes one entry, which is laid out as a record. */
static void
take_build_id (AssayPerfSession *self, AssayCursor *cursor)
{
  struct perf_event_header header = { 0 };
  AssayCursor entry = *cursor;
  g_autofree char *path = NULL;
  const guint8 *id;

  if (assay_cursor_take (&entry, 1, sizeof header) != NULL)
    memcpy (&header, cursor->at, sizeof header);
  if (assay_cursor_take (cursor, 1, MAX (header.size, sizeof header)) == NULL)
    return;
  entry.end = cursor->at;
  assay_cursor_u32 (&entry);
  id = assay_cursor_take (&entry, 1, BUILD_ID_ROOM);
  cursor->has_failed = id == NULL;
  path = assay_cursor_copy_text (&entry);
  if (id != NULL)
    assay_tracker_expect_build_id (
        self->tracker, path, id,
        header.misc & BUILD_ID_HAS_SIZE ? MIN (id[BUILD_ID_SIZE], BUILD_ID_SIZE) : BUILD_ID_SIZE);
}

static void
take_text_feature (AssayPerfSession *self, AssayPerfFeature feature, AssayCursor *content)
{
  static const char *const keys[G_N_ELEMENTS (self->texts)] = {
    [ASSAY_PERF_FEATURE_HOST] = "Hostname",
    [ASSAY_PERF_FEATURE_KERNEL] = "Kernel",
    [ASSAY_PERF_FEATURE_VERSION] = "perf version",
    [ASSAY_PERF_FEATURE_ARCHITECTURE] = "Architecture",
    [ASSAY_PERF_FEATURE_PROCESSOR] = ASSAY_PROCESSOR_KEY,
  };
  char **text = &self->texts[feature];

  if (keys[feature] == NULL || *text != NULL)
    return;
  *text = take_text (content);
  if (*text != NULL && **text != '\0')
    assay_trial_add_metadata (self->trial, keys[feature], *text);
}

void
assay_perf_session_take_feature (AssayPerfSession *self, guint64 feature, AssayCursor content)
{
  if (feature == ASSAY_PERF_FEATURE_BUILD_IDS)
    while (content.at < content.end && !content.has_failed)
      take_build_id (self, &content);
  else if (feature < G_N_ELEMENTS (self->texts) && content.at < content.end)
    take_text_feature (self, feature, &content);
  else if (feature == ASSAY_PERF_FEATURE_COMMAND)
    take_command (self, &content);
  else if (feature == ASSAY_PERF_FEATURE_EVENT_NAMES)
    take_event_names (self, &content);
  self->is_folder |= feature == ASSAY_PERF_FEATURE_FOLDER;
  self->n_malformed += content.has_failed;
}

static void
tell_origin (AssayPerfSession *self)
{
  const char *architecture = self->texts[ASSAY_PERF_FEATURE_ARCHITECTURE];
  struct utsname here;

  uname (&here);
  /* A file that lacks its features unwinds only through binaries that are here, and the same. */
  assay_tracker_set_origin (
      self->tracker,
      &(AssayRecordOrigin){ architecture != NULL ? architecture : here.machine,
                            g_strcmp0 (self->texts[ASSAY_PERF_FEATURE_HOST], here.nodename) == 0
                                && g_strcmp0 (self->texts[ASSAY_PERF_FEATURE_KERNEL], here.release)
                                       == 0,
                            .ended = self->written });
}

/* In a pipe, names and features come after the events, so this waits until records are released. */
static gboolean
prepare_release (AssayPerfSession *self, GError **error)
{
  if (self->n_events_with_metric < self->events->len)
    tell_origin (self);
  for (; self->n_events_with_metric < self->events->len; self->n_events_with_metric++)
    {
      Event *event = &g_array_index (self->events, Event, self->n_events_with_metric);
      int metric;

      /* The dummy event only carries the records of mappings and threads. */
      if (event->attr.type == PERF_TYPE_SOFTWARE && event->attr.config == PERF_COUNT_SW_DUMMY)
        continue;
      if (event->name == NULL)
        event->name = assay_perf_make_up_name (&event->attr);
      metric = assay_perf_metrics_add (self->metrics, event->name, &event->attr, error);
      if (metric < 0)
        return FALSE;
      assay_tracker_set_metric (self->tracker, self->n_events_with_metric, metric);
    }
  return TRUE;
}

static gboolean
take_attr (AssayPerfSession *self, AssayCursor *body, GError **error)
{
  AssayCursor start = *body;
  G_GNUC_UNUSED guint32 type = assay_cursor_u32 (&start);
  guint32 stated = assay_cursor_u32 (&start), size = MAX (stated, PERF_ATTR_SIZE_VER0);
  const guint8 *attr = assay_cursor_take (body, size, 1);

  return attr == NULL
         || (assay_perf_session_add_event (self, attr, size, error)
             && assay_perf_session_add_ids (self, *body, error));
}

static void
take_update (AssayPerfSession *self, AssayCursor *body)
{
  guint64 kind = assay_cursor_u64 (body);
  guint64 id = assay_cursor_u64 (body);

  if (kind == UPDATE_OF_NAME && !body->has_failed)
    name_event (self, assay_id_map_find (&self->event_of_id, id), assay_cursor_copy_text (body));
}

gboolean
assay_perf_session_take_record (AssayPerfSession *self, const guint8 *record, GError **error)
{
  struct perf_event_header header;
  gboolean is_well = TRUE;
  AssayCursor body;
  guint64 feature;

  memcpy (&header, record, sizeof header);
  if (header.type < RECORD_ATTR)
    return assay_tracker_push (self->tracker, record, error);
  body = (AssayCursor){ record + sizeof header, record + header.size };
  switch (header.type)
    {
    case RECORD_ROUND_END:
      /* The files of a folder are not in step with each other. */
      return self->is_folder
             || (prepare_release (self, error) && assay_tracker_end_round (self->tracker, error));
    case RECORD_ATTR:
      is_well = take_attr (self, &body, error);
      break;
    case RECORD_BUILD_ID:
      body.at = record;
      take_build_id (self, &body);
      break;
    case RECORD_EVENT_UPDATE:
      take_update (self, &body);
      break;
    case RECORD_FEATURE:
      feature = assay_cursor_u64 (&body);
      assay_perf_session_take_feature (self, feature, body);
      break;
    default:
      self->has_processor_trace |= header.type == RECORD_AUXTRACE;
      break;
    }
  self->n_malformed += body.has_failed;
  return is_well;
}

static void
warn_of_gaps (AssayPerfSession *self)
{
  const AssayTrackerCounts *counts = assay_tracker_get_counts (self->tracker);
  unsigned long long n_malformed = self->n_malformed + counts->n_malformed;
  unsigned long long n_lost = MAX (counts->n_lost_records, counts->n_lost_samples);
  unsigned long long n_left_out = n_lost - MIN (n_lost, counts->n_losses_shown);

  if (n_malformed > 0)
    assay_trial_warn_of_damage (self->trial,
                                assay_ngettext ("%'llu record is damaged, and was left out",
                                                "%'llu records are damaged, and were left out",
                                                n_malformed),
                                n_malformed);
  if (n_left_out > 0)
    assay_trial_warn (self->trial,
                      assay_ngettext ("perf lost %'llu record as it ran, which the totals lack",
                                      "perf lost %'llu records as it ran, which the totals lack",
                                      n_left_out),
                      n_left_out);
  if (counts->n_throttles > 0)
    assay_trial_warn (self->trial, _ ("The kernel paused the sampling at times, so the totals are "
                                      "too low. Record at a lower rate"));
  if (self->has_processor_trace)
    assay_trial_warn (self->trial, _ ("The file holds a processor's own trace, such as Intel PT, "
                                      "which Assay does not decode"));
}

gboolean
assay_perf_session_finish (AssayPerfSession *self, GError **error)
{
  g_autofree char *missing = NULL;
  double end;

  if (!prepare_release (self, error) || !assay_tracker_finish (self->tracker, error))
    return FALSE;
  warn_of_gaps (self);
  missing = assay_tracker_explain_missing_names (self->tracker);
  if (missing != NULL)
    assay_trial_warn (self->trial, "%s", missing);
  end = assay_tracker_get_counts (self->tracker)->last_exit;
  g_clear_pointer (&self->tracker, assay_tracker_free);
  return assay_sampled_run_finish (self->run, end, error);
}
