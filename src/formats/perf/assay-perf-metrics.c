#include "assay-perf-metrics.h"

#include "assay-counter.h"
#include "assay-perf-record.h"

#define MODIFIERS "ukhIGHpPSDWebR"

typedef enum
{
  IN_USER_CODE = 1 << 0,
  IN_KERNEL = 1 << 1,
} Levels;

typedef struct
{
  char *name;
  /* The kind of core; NULL for all. */
  char *core;
  Levels levels;
} Event;

struct _AssayPerfMetrics
{
  AssaySampledRun *run;
  /* Those that are part of the metric of their plain name. */
  GArray *joined;
  GHashTable *names;
};

static void
clear_event (gpointer event)
{
  g_free (((Event *) event)->name);
  g_free (((Event *) event)->core);
}

AssayPerfMetrics *
assay_perf_metrics_new (AssaySampledRun *run)
{
  AssayPerfMetrics *self = g_new (AssayPerfMetrics, 1);

  *self = (AssayPerfMetrics){ run, g_array_new (FALSE, FALSE, sizeof (Event)),
                              g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_array_set_clear_func (self->joined, clear_event);
  return self;
}

void
assay_perf_metrics_free (AssayPerfMetrics *self)
{
  g_array_unref (self->joined);
  g_hash_table_unref (self->names);
  g_free (self);
}

/* The colon of a tracepoint, as in "sched:sched_switch", stays. */
static void
cut_modifiers (char *text, char separator, Levels *levels)
{
  char *at = strrchr (text, separator);

  if (at == NULL || at == text || at[1 + strspn (at + 1, MODIFIERS)] != '\0')
    return;
  *levels |=
      (strchr (at, 'u') != NULL ? IN_USER_CODE : 0) | (strchr (at, 'k') != NULL ? IN_KERNEL : 0);
  *at = '\0';
}

/* NAME:MODIFIERS, NAME/TERMS/MODIFIERS, UNIT/NAME,TERMS/MODIFIERS or UNIT/CODES/MODIFIERS */
static Event
parse (const char *text)
{
  Event event = { g_utf8_make_valid (text, -1) };
  gsize first_term;
  char *inside;

  cut_modifiers (event.name, ':', &event.levels);
  cut_modifiers (event.name, '/', &event.levels);
  cut_modifiers (event.name, ':', &event.levels);
  inside = strchr (event.name, '/');
  if (inside == NULL || inside == event.name || strstr (inside, "event=") != NULL
      || strstr (inside, "config=") != NULL)
    return event;
  first_term = strcspn (++inside, ",=");
  if (first_term == 0 || inside[first_term] == '=')
    {
      inside[-1] = '\0';
      return event;
    }
  inside[first_term] = '\0';
  if (g_str_has_prefix (event.name, "cpu_") || g_str_has_prefix (event.name, "armv"))
    event.core = g_strndup (event.name, inside - 1 - event.name);
  if (event.core != NULL || g_str_has_prefix (event.name, "cpu/"))
    memmove (event.name, inside, first_term + 1);
  return event;
}

gboolean
assay_perf_name_is_clock (const char *text)
{
  Event event = parse (text);
  gboolean is_clock =
      g_str_equal (event.name, "cpu-clock") || g_str_equal (event.name, "task-clock");

  clear_event (&event);
  return is_clock;
}

static gboolean
would_count_twice (const AssayPerfMetrics *self, const Event *event)
{
  for (guint i = 0; i < self->joined->len; i++)
    {
      const Event *other = &g_array_index (self->joined, Event, i);

      if (g_str_equal (other->name, event->name) && (other->levels & event->levels) != 0
          && (other->core == NULL || event->core == NULL || g_str_equal (other->core, event->core)))
        return TRUE;
    }
  return FALSE;
}

int
assay_perf_metrics_add (AssayPerfMetrics *self, const char *text,
                        const struct perf_event_attr *attr, GError **error)
{
  Event event = parse (text);
  char *name;

  if (attr != NULL ? assay_perf_event_is_clock (attr) : assay_perf_name_is_clock (text))
    {
      g_free (event.name);
      event.name = g_strdup (ASSAY_COUNTER_TIME);
    }
  if (attr != NULL)
    event.levels = (attr->exclude_user ? 0 : IN_USER_CODE) | (attr->exclude_kernel ? 0 : IN_KERNEL);
  if (event.levels == 0)
    event.levels = IN_USER_CODE | IN_KERNEL;
  /* The upper half of a generic event's code is the kind of core. */
  if (attr != NULL && event.core == NULL && attr->config >> 32 != 0
      && (attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE))
    event.core = g_strdup_printf ("%u", (guint) (attr->config >> 32));

  if (self->joined->len < ASSAY_MAX_SAMPLED_METRICS && !would_count_twice (self, &event))
    {
      name = g_strdup (event.name);
      g_array_append_val (self->joined, event);
    }
  else
    {
      g_autofree char *whole = g_utf8_make_valid (text, -1);

      name = g_hash_table_contains (self->names, whole)
                 ? g_strdup_printf ("%s (%u)", whole, g_hash_table_size (self->names) + 1)
                 : g_strdup (whole);
      clear_event (&event);
    }
  g_hash_table_add (self->names, name);
  return assay_sampled_run_add_metric (self->run, name, error);
}

char *
assay_perf_make_up_name (const struct perf_event_attr *attr)
{
  static const char *const hardware[] = {
    "cycles",
    "instructions",
    "cache-references",
    "cache-misses",
    "branches",
    "branch-misses",
    "bus-cycles",
    "stalled-cycles-frontend",
    "stalled-cycles-backend",
    "ref-cycles",
  };
  static const char *const software[] = {
    "cpu-clock",    "task-clock",   "page-faults",      "context-switches", "cpu-migrations",
    "minor-faults", "major-faults", "alignment-faults", "emulation-faults", "dummy",
  };

  if (attr->type == PERF_TYPE_HARDWARE && (guint32) attr->config < G_N_ELEMENTS (hardware))
    return g_strdup (hardware[(guint32) attr->config]);
  if (attr->type == PERF_TYPE_SOFTWARE && attr->config < G_N_ELEMENTS (software))
    return g_strdup (software[attr->config]);
  return attr->type == PERF_TYPE_RAW
             ? g_strdup_printf ("r%llx", (unsigned long long) attr->config)
             : g_strdup_printf ("event-%u-0x%llx", attr->type, (unsigned long long) attr->config);
}
