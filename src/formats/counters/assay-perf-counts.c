#include "assay-perf-counts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-intervals.h"
#include "assay-regex.h"

/* Percentages have two decimals at most, so their sum can be a little off. */
#define PERCENT_ROUNDING 0.05
/* The counters of one interval are not read at the same moment. */
#define READING_SKEW 0.01
/* On a command, each kind of core wants a counter for at least this share of the task clock. */
#define MIN_SHARE_OF_CLOCK 0.9
/* An event may miss the CPUs or threads that together did this share of the work. */
#define MAX_MISSED_WORK 0.01
/* The largest error of an elapsed time that is worked out from a clock and its “CPUs utilized”. */
#define MAX_ELAPSED_ERROR 0.005
#define MAX_KINDS 4

#define KINDS_OF_CORE "cpu_(?:core|atom|lowpower)|armv[0-9]\\w+|apple_\\w+"
#define KERNEL_PMUS "software|tool|tracepoint"
/* The two ways in which perf says which unit (PMU) counted an event. */
#define PMU_AROUND "^(?:" KINDS_OF_CORE "|" KERNEL_PMUS ")/([^/=]+)/:?(\\w*)$"
#define PMU_AFTER " \\[(?:" KINDS_OF_CORE "|" KERNEL_PMUS "|cpu)\\]"

typedef struct
{
  char *id, *unit;
  /* Microseconds in the file's unit, or else 0. */
  double microseconds;
  gboolean is_elapsed, is_tool_time, is_clock, measures_work;
  gboolean has_value, is_supported, has_missed_places;
  double lowest_percent;

  /* Of the open interval. */
  double sum, missed_work;
  gboolean is_listed;
} Event;

typedef struct
{
  double value, running, percent;
} Part;

/* What one event counted in one place and interval. A hybrid processor has a part for each kind of
 * core. */
typedef struct
{
  guint event, n_parts;
  /* Within its key. */
  const char *place;
  Part parts[MAX_KINDS];
  double value;
} Count;

typedef enum
{
  SUBJECT_UNKNOWN,
  SUBJECT_PROGRAM,
  SUBJECT_MACHINE,
} Subject;

struct _AssayPerfCounts
{
  AssayIntervals *intervals;
  GArray *events;

  Subject subject;
  gboolean is_per_thread, counts_cpu_clock, is_total;
  /* Only Intel has cores of this name. */
  gboolean has_intel_cores;
  /* Of totals, in microseconds: as stated, and as worked out from a clock. 0 where unknown. */
  double elapsed, implied_elapsed;

  /* Of the open interval: each Count, and how often each line's event and place have come. */
  GHashTable *counts, *repeats;
  Part *latest;
  double clock_running;
  guint n_lines, n_lines_before;
};

static void
clear_event (gpointer data)
{
  g_free (((Event *) data)->id);
  g_free (((Event *) data)->unit);
}

AssayPerfCounts *
assay_perf_counts_new (const AssayPerfLine *title)
{
  AssayPerfCounts self = {
    assay_intervals_new (),
    g_array_new (FALSE, FALSE, sizeof (Event)),
    .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .repeats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  g_array_set_clear_func (self.events, clear_event);
  if (title != NULL)
    self.subject = title->is_of_machine ? SUBJECT_MACHINE : SUBJECT_PROGRAM;
  return g_memdup2 (&self, sizeof self);
}

void
assay_perf_counts_free (AssayPerfCounts *self)
{
  assay_intervals_free (self->intervals);
  g_array_unref (self->events);

  g_hash_table_unref (self->counts);
  g_hash_table_unref (self->repeats);
  g_free (self);
}

static Event *
event_at (const AssayPerfCounts *self, guint index)
{
  return &g_array_index (self->events, Event, index);
}

/* To the nanosecond, which is as much as perf prints. */
static double
to_microseconds (double value, double microseconds_in_unit)
{
  return round (value * microseconds_in_unit * 1000) / 1000;
}

/* What a count's parts say of the time for which they were enabled, and so wanted a counter. */
typedef struct
{
  double running, percent;
  /* It is at least the one and at most the other, if it was the same for all. */
  double least, most;
} EnabledTime;

/* With -x and -j some versions cut the percentage to a whole number. Without a running time, the
 * percentage stands for it. */
static EnabledTime
find_enabled_time (const Count *count)
{
  EnabledTime enabled = { .most = INFINITY };

  for (const Part *part = count->parts; part < count->parts + count->n_parts; part++)
    {
      double running = isnan (part->running) ? part->percent : part->running;
      double cut = isnan (part->running) || part->percent != floor (part->percent) ? 0.01 : 1;

      enabled.running += running;
      enabled.percent += part->percent;
      if (running == 0)
        continue;
      enabled.least = fmax (enabled.least, 100 * running / fmin (part->percent + cut, 100));
      enabled.most = fmin (enabled.most, 100 * running / fmax (part->percent - 0.005, 0));
    }
  return enabled;
}

/* perf scales each kind of core's count up to the whole time that the command ran on any. Adding
 * those would count that time twice. On the whole machine each kind has a time of its own. */
static gboolean
shares_its_time (const AssayPerfCounts *self, const Count *count, const EnabledTime *enabled)
{
  if (count->n_parts < 2 || enabled->running == 0)
    return FALSE;
  if (self->subject != SUBJECT_UNKNOWN)
    return self->subject == SUBJECT_PROGRAM;
  if (self->clock_running > 0)
    return enabled->least >= MIN_SHARE_OF_CLOCK * self->clock_running;
  return !self->counts_cpu_clock && enabled->percent <= 100 + PERCENT_ROUNDING
         && enabled->least <= enabled->most * (1 + READING_SKEW);
}

static void
join_parts (AssayPerfCounts *self, Count *count)
{
  Event *event = event_at (self, count->event);
  EnabledTime enabled = find_enabled_time (count);
  gboolean is_shared = shares_its_time (self, count, &enabled);
  double percent = 100;

  count->value = NAN;
  for (const Part *part = count->parts; part < count->parts + count->n_parts; part++)
    {
      double running = isnan (part->running) ? part->percent : part->running, share = 1;

      if (part->value != 0)
        percent = fmin (percent, part->percent);
      /* Percentages that add up to more than all are each of a time of their own. */
      if (is_shared)
        share = enabled.percent > 100 + PERCENT_ROUNDING ? part->percent / 100
                                                         : running / enabled.running;
      if (!isnan (part->value))
        count->value = (isnan (count->value) ? 0 : count->value) + part->value * share;
    }
  if (is_shared)
    {
      count->value = round (count->value);
      percent =
          enabled.running * (1 + PERCENT_ROUNDING / 100) >= enabled.least ? 100 : enabled.percent;
    }
  if (!isnan (count->value))
    event->lowest_percent = fmin (event->lowest_percent, percent);
}

/* A sum that lacks a busy CPU or thread would make every ratio with it wrong. */
static void
weigh_missed_places (AssayPerfCounts *self)
{
  /* From a place to the count that has its largest share of the work. */
  g_autoptr (GHashTable) work = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iterator;
  gpointer data;

  g_hash_table_iter_init (&iterator, self->counts);
  while (g_hash_table_iter_next (&iterator, NULL, &data))
    {
      const Count *count = data, *other = g_hash_table_lookup (work, count->place);
      const Event *event = event_at (self, count->event);

      if (event->measures_work && event->sum > 0 && !isnan (count->value)
          && (other == NULL
              || count->value / event->sum > other->value / event_at (self, other->event)->sum))
        g_hash_table_insert (work, (gpointer) count->place, data);
    }
  g_hash_table_iter_init (&iterator, self->counts);
  while (g_hash_table_iter_next (&iterator, NULL, &data))
    {
      const Count *count = data, *measure = g_hash_table_lookup (work, count->place);

      if (isnan (count->value) && !event_at (self, count->event)->is_tool_time)
        event_at (self, count->event)->missed_work +=
            measure != NULL ? measure->value / event_at (self, measure->event)->sum : 1;
    }
}

static void
close_interval (AssayPerfCounts *self)
{
  gboolean has_missed = FALSE;
  GHashTableIter iterator;
  gpointer data;

  g_hash_table_iter_init (&iterator, self->counts);
  while (g_hash_table_iter_next (&iterator, NULL, &data))
    {
      Count *count = data;
      Event *event = event_at (self, count->event);

      join_parts (self, count);
      event->is_listed = TRUE;
      has_missed |= isnan (count->value);
      /* perf repeats the times that it takes itself for each place. */
      event->sum = event->is_tool_time || isnan (event->sum + count->value)
                       ? fmax (event->sum, count->value)
                       : event->sum + count->value;
    }
  if (has_missed)
    weigh_missed_places (self);

  for (guint i = 0; i < self->events->len; i++)
    {
      Event *event = event_at (self, i);
      double value = event->missed_work > MAX_MISSED_WORK ? NAN : event->sum;

      event->has_missed_places |= isnan (value) && !isnan (event->sum);
      /* perf lists no thread that counted nothing. */
      if (!event->is_listed && event->is_supported && self->is_per_thread)
        value = 0;
      if (event->microseconds > 0)
        value = to_microseconds (value, event->microseconds);
      if (event->is_elapsed && self->elapsed == 0 && value > 0)
        self->elapsed = value;
      event->has_value |= !isnan (value);
      assay_intervals_count (self->intervals, i, value);
      event->sum = NAN;
      event->missed_work = 0;
      event->is_listed = FALSE;
    }
  g_hash_table_remove_all (self->counts);
  g_hash_table_remove_all (self->repeats);
  self->latest = NULL;
  self->clock_running = 0;
  self->n_lines_before = self->n_lines;
  self->n_lines = 0;
}

/* "cpu_atom/cycles/u" and "cycles:u [cpu_atom]" become "cycles:u". A raw code means something else
 * on each kind of core. */
static char *
name_event (const char *written)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (strchr (written, '[') != NULL)
    return g_regex_replace_literal (assay_regex (PMU_AFTER), written, -1, 0, "", 0, NULL);
  if (strchr (written, '/') == NULL
      || !g_regex_match (assay_regex (PMU_AROUND), written, 0, &match))
    return g_strdup (written);
  return g_match_info_expand_references (match, g_str_has_suffix (written, "/") ? "\\1" : "\\1:\\2",
                                         NULL);
}

static int
add_event (AssayPerfCounts *self, const char *id, const char *name, const AssayPerfLine *line,
           GError **error)
{
  const char *usual = assay_counter_get_usual_name (name);
  AssayUnit stated;
  double factor = assay_unit_read (line->unit, &stated);
  Event event = { .microseconds = stated == ASSAY_UNIT_MICROSECONDS ? factor : 0,
                  .is_elapsed = g_str_equal (usual, ASSAY_COUNTER_ELAPSED),
                  .is_clock = assay_counter_is_kernel_clock (name),
                  .lowest_percent = 100,
                  .sum = NAN };
  AssayUnit unit = *line->unit == '\0' ? ASSAY_UNIT_COUNT : ASSAY_UNIT_PLAIN;
  int index;

  event.is_tool_time = event.is_elapsed || g_str_equal (usual, ASSAY_COUNTER_USER_TIME)
                       || g_str_equal (usual, ASSAY_COUNTER_SYSTEM_TIME);
  if (event.is_clock || event.is_tool_time)
    {
      if (*line->unit == '\0')
        event.microseconds = assay_unit_read ("ns", &stated);
      if (event.microseconds == 0)
        {
          assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("“%s” is not a unit of time that perf prints"),
                      line->unit);
          return -1;
        }
    }
  /* On a CPU, the task clock runs whether or not anything else does. */
  if (event.is_clock && self->subject == SUBJECT_MACHINE)
    name = usual = ASSAY_COUNTER_CPU_CLOCK;
  self->counts_cpu_clock |= g_str_equal (usual, ASSAY_COUNTER_CPU_CLOCK);
  event.measures_work = g_str_equal (usual, ASSAY_COUNTER_TASK_CLOCK)
                        || g_str_equal (usual, ASSAY_COUNTER_CYCLES)
                        || g_str_equal (usual, ASSAY_COUNTER_INSTRUCTIONS);
  if (event.microseconds > 0)
    unit = ASSAY_UNIT_MICROSECONDS;
  else if (stated != ASSAY_UNIT_COUNT && factor == 1)
    unit = stated;
  index = assay_intervals_add_event (self->intervals, id, name, unit, error);
  if (index < 0)
    return -1;
  if (self->is_per_thread && !line->is_unsupported)
    assay_intervals_fill_gaps (self->intervals, index);
  event.id = g_strdup (id);
  event.unit = g_strdup (line->unit);
  g_array_append_val (self->events, event);
  return index;
}

/* An event that is in two groups comes twice, and cgroups can lie within each other. So neither is
 * added up. */
static int
find_event (AssayPerfCounts *self, const AssayPerfLine *line, GError **error)
{
  char *key = g_strjoin ("\n", line->event, line->place, line->cgroup, NULL);
  guint repeat = GPOINTER_TO_UINT (g_hash_table_lookup (self->repeats, key)) + 1;
  g_autofree char *name = name_event (line->event);
  g_autoptr (GString) id = g_string_new (name);
  int index;

  self->has_intel_cores |=
      strstr (line->event, "cpu_core") != NULL || strstr (line->event, "cpu_atom") != NULL;
  g_hash_table_insert (self->repeats, key, GUINT_TO_POINTER (repeat));
  if (*line->cgroup != '\0')
    g_string_append_printf (id, "@%s", line->cgroup);
  if (repeat > 1)
    g_string_append_printf (id, "#%u", repeat);
  index = assay_intervals_find_event (self->intervals, id->str);
  return index >= 0 ? index : add_event (self, id->str, name, line, error);
}

gboolean
assay_perf_counts_know (const AssayPerfCounts *self, const AssayPerfLine *line)
{
  g_autofree char *name = name_event (line->event);

  return assay_intervals_find_event (self->intervals, name) >= 0;
}

/* With all of the time that it wanted and no count, the command slept. With less, the event waited
 * for a counter in vain. No command sleeps for all of its run, and perf learns its user and system
 * time only when it has ended. */
static gboolean
has_slept (const AssayPerfCounts *self, const Event *event, const AssayPerfLine *line)
{
  return isnan (line->value) && line->percent >= 100 && !event->is_tool_time
         && (!self->is_total || *line->place != '\0' || *line->cgroup != '\0');
}

static void
add_part (AssayPerfCounts *self, guint event, const AssayPerfLine *line)
{
  g_autofree char *key = g_strdup_printf ("%u %s", event, line->place);
  Count *count = g_hash_table_lookup (self->counts, key);

  if (count == NULL)
    {
      count = g_memdup2 (&(Count){ event, .place = strchr (key, ' ') }, sizeof *count);
      g_hash_table_insert (self->counts, g_steal_pointer (&key), count);
    }
  if (count->n_parts == MAX_KINDS)
    return;
  self->latest = &count->parts[count->n_parts++];
  *self->latest = (Part){ line->value, line->running, line->percent };
  if (isnan (line->value))
    *self->latest = (Part){ has_slept (self, event_at (self, event), line) ? 0 : NAN };
}

static void
note_clock (AssayPerfCounts *self, const Event *clock, const AssayPerfLine *line)
{
  double value = line->value * clock->microseconds;
  /* Milliseconds have two decimals. */
  double rounding = clock->microseconds > 1 ? 5 : 0;

  self->clock_running = fmax (self->clock_running, line->running);
  if (self->implied_elapsed == 0 && value > 0 && line->cpus_used > 0
      && line->cpus_used_error / line->cpus_used + rounding / value <= MAX_ELAPSED_ERROR)
    self->implied_elapsed = round (value / line->cpus_used);
}

static gboolean
open_interval (AssayPerfCounts *self, const AssayPerfLine *line, GError **error)
{
  /* The length of totals is known only at their end. */
  double end = self->is_total ? 1 : to_microseconds (line->seconds, 1e6);
  double last_end = self->intervals->edges[self->intervals->length];

  if (end < last_end)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("the time goes back, as where a second run is appended"));
  if (self->intervals->length > 0 && end == last_end)
    return TRUE;
  if (self->intervals->length > 0)
    close_interval (self);
  return assay_intervals_append (self->intervals, end, error);
}

gboolean
assay_perf_counts_take (AssayPerfCounts *self, const AssayPerfLine *line, GError **error)
{
  Event *event;
  int index;

  self->is_total = line->kind != ASSAY_PERF_LINE_COUNT;
  self->latest = NULL;
  if (!open_interval (self, line, error))
    return FALSE;
  if (line->kind == ASSAY_PERF_LINE_ELAPSED)
    self->elapsed = to_microseconds (line->value, 1e-3);
  /* The times below the counts may have been asked for as events too. */
  for (guint i = 0; line->kind < ASSAY_PERF_LINE_TOTAL && i < self->events->len; i++)
    if (g_str_equal (assay_counter_get_usual_name (event_at (self, i)->id), line->event))
      {
        g_autofree char *key = g_strdup_printf ("%u ", i);

        g_hash_table_remove (self->counts, key);
        add_part (self, i, line);
        return TRUE;
      }
  if (*line->place != '\0')
    self->subject = line->is_of_thread ? SUBJECT_PROGRAM : SUBJECT_MACHINE;
  self->is_per_thread |= line->is_of_thread;
  index = find_event (self, line, error);
  if (index < 0)
    return FALSE;
  event = event_at (self, index);
  if (g_ascii_strcasecmp (line->unit, event->unit) != 0 && !isnan (line->value))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the unit of %s changes to “%s”"),
                       line->event, line->unit);
  self->n_lines++;
  event->is_supported |= !line->is_unsupported;
  if (event->is_clock)
    note_clock (self, event, line);
  if (!line->is_unsupported)
    add_part (self, index, line);
  return TRUE;
}

void
assay_perf_counts_set_percent (AssayPerfCounts *self, double percent)
{
  if (self->latest != NULL)
    self->latest->percent = fmin (percent, 100);
}

/* Without -o nothing marks where the totals of -x or -j begin again. */
static gboolean
has_every_line_twice (const AssayPerfCounts *self)
{
  GHashTableIter iterator;
  gpointer repeats;

  g_hash_table_iter_init (&iterator, self->repeats);
  while (g_hash_table_iter_next (&iterator, NULL, &repeats))
    if (GPOINTER_TO_UINT (repeats) < 2)
      return FALSE;
  return g_hash_table_size (self->repeats) > 0;
}

static gboolean
close_totals (AssayPerfCounts *self, AssayTrial *trial, GError **error)
{
  AssayPerfLine implied = ASSAY_PERF_LINE (ASSAY_PERF_LINE_ELAPSED);
  gboolean is_stated = FALSE;

  if (has_every_line_twice (self))
    assay_trial_warn_of_damage (trial, _ ("Every event comes again, as where a second run is "
                                          "appended. The later counts have # in their names"));
  for (guint i = 0; i < self->events->len; i++)
    is_stated |= event_at (self, i)->is_elapsed;
  if (!is_stated && self->implied_elapsed > 0)
    {
      implied.event = ASSAY_COUNTER_ELAPSED;
      implied.unit = "ns";
      implied.value = self->implied_elapsed * 1000;
      implied.percent = 100;
      assay_trial_add_metadata (trial, "Elapsed time",
                                _ ("The clock over “CPUs utilized”, to within 0.5 %"));
      if (!assay_perf_counts_take (self, &implied, error))
        return FALSE;
    }
  close_interval (self);
  self->intervals->is_total = TRUE;
  self->intervals->edges[1] = isfinite (self->elapsed) ? self->elapsed : 0;
  return TRUE;
}

/* Threads come and go, but otherwise every interval has the same lines. */
static void
close_last_interval (AssayPerfCounts *self, AssayTrial *trial, gboolean has_fault)
{
  gboolean is_short = self->n_lines < self->n_lines_before && (has_fault || !self->is_per_thread);

  if (!is_short && !(has_fault && self->n_lines_before == 0))
    {
      close_interval (self);
      return;
    }
  self->intervals->length--;
  if (!has_fault)
    assay_trial_warn_of_damage (
        trial, _ ("The file is cut off inside its last interval, which is left out"));
}

typedef enum
{
  REMARK_UNSUPPORTED,
  REMARK_UNCOUNTED,
  REMARK_MISSED_PLACES,
  REMARK_SHARED,
  REMARK_NONE,
} Remark;

static Remark
choose_remark (const Event *event)
{
  if (event->has_missed_places)
    return REMARK_MISSED_PLACES;
  if (!event->has_value)
    return event->is_supported ? REMARK_UNCOUNTED : REMARK_UNSUPPORTED;
  return event->lowest_percent < 100 - PERCENT_ROUNDING ? REMARK_SHARED : REMARK_NONE;
}

static void
warn_of_events (const AssayPerfCounts *self, AssayTrial *trial, Remark remark)
{
  g_autoptr (GString) ids = g_string_new (NULL);
  double lowest = 100;

  for (guint i = 0; i < self->events->len; i++)
    if (choose_remark (event_at (self, i)) == remark)
      {
        g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", event_at (self, i)->id);
        lowest = fmin (lowest, floor (event_at (self, i)->lowest_percent));
      }
  if (ids->len == 0)
    return;
  if (remark == REMARK_UNSUPPORTED)
    assay_trial_warn (trial, _ ("Not supported where perf ran, and so left out: %s"), ids->str);
  else if (remark == REMARK_UNCOUNTED)
    assay_trial_warn (trial, _ ("Never counted, and so left out: %s"), ids->str);
  else if (remark == REMARK_MISSED_PLACES)
    assay_trial_warn (trial, _ ("Left out wherever a busy CPU or thread had no counter for it: %s"),
                      ids->str);
  else
    assay_trial_warn (trial,
                      self->is_total
                          ? _ ("There were more events than counters, so perf estimated these from "
                               "as little as %.0f %% of the run: %s")
                          : _ ("There were more events than counters, so perf estimated these from "
                               "as little as %.0f %% of an interval: %s"),
                      lowest, ids->str);
}

gboolean
assay_perf_counts_finish (AssayPerfCounts *self, AssayTrial *trial, guint line_number,
                          const GError *fault, GError **error)
{
  if (self->is_total && self->n_lines == 0 && self->intervals->length > 0)
    self->intervals->length--;
  if (self->intervals->length > 0)
    {
      if (!self->is_total)
        close_last_interval (self, trial, fault != NULL);
      else if (!close_totals (self, trial, error))
        return FALSE;
    }
  if (!assay_intervals_judge_fault (self->intervals, trial, line_number, fault, error))
    return FALSE;
  for (Remark remark = 0; remark < REMARK_NONE; remark++)
    warn_of_events (self, trial, remark);
  assay_intervals_finish (self->intervals, trial);
  if (self->has_intel_cores)
    assay_trial_add_metadata (trial, ASSAY_PROCESSOR_KEY, "Intel, with two kinds of core");
  if (self->is_total && self->elapsed == 0 && fault == NULL)
    assay_trial_warn (trial, _ ("The file does not say how long the run took, so nothing is given "
                                "per second. Add duration_time to perf’s events"));
  return TRUE;
}
