#include "assay-countable.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-kernel-counters.h"
#include "assay-papi-catalogue.h"
#include "assay-papi-counters.h"
#include "assay-recording.h"

#define PERF_PREFIX "perf::"

/* The default has the first of these that can be counted beside instructions and cycles. */
static const char *const cache_misses[] = {
  "PAPI_L1_DCM", "PAPI_L1_TCM", "PAPI_L2_TCM", "PAPI_L2_DCM", "PAPI_L3_TCM",
};

/* The kernel maps these onto any processor, also one that is newer than PAPI's presets. */
static const char *const generic_events[] = {
  "perf::INSTRUCTIONS",          "perf::CYCLES",           "perf::BRANCHES",
  "perf::BRANCH-MISSES",         "perf::L1-DCACHE-LOADS",  "perf::L1-DCACHE-LOAD-MISSES",
  "perf::L1-ICACHE-LOAD-MISSES", "perf::CACHE-REFERENCES", "perf::CACHE-MISSES",
  "perf::DTLB-LOAD-MISSES",      "perf::ITLB-LOAD-MISSES",
};

static gboolean
is_addable (const char *name)
{
  return assay_papi_count_addable ((const char *[]){ name, NULL }) == 1;
}

/* The event that counts @preset on this processor, or else @preset itself. */
static const char *
find_counterpart (const char *preset)
{
  for (guint i = 0; i < G_N_ELEMENTS (generic_events); i++)
    if (g_str_equal (assay_counter_get_usual_name (generic_events[i]), preset))
      return !is_addable (preset) && is_addable (generic_events[i]) ? generic_events[i] : preset;
  return preset;
}

static gboolean
check_event (const char *name, GError **error)
{
  const AssaySoftwareEvent *software = assay_software_event_find (name);

  if (software != NULL)
    return assay_software_event_check (software, error);
  /* Where the kernel refuses even the simplest event, that is the cause to name. */
  if (!assay_software_event_check (assay_software_events, error)
      || !assay_papi_check_attaching (error))
    return FALSE;
  return is_addable (name)
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("this processor has no counter for it"));
}

static GStrv
choose_default (void)
{
  const char *hardware[] = { find_counterpart (ASSAY_COUNTER_INSTRUCTIONS),
                             find_counterpart (ASSAY_COUNTER_CYCLES), NULL, NULL };

  if (!assay_papi_check_attaching (NULL) || assay_papi_count_addable (hardware) < 2)
    return g_strdupv ((char *[]){ ASSAY_TASK_CLOCK_EVENT, ASSAY_PAGE_FAULTS_EVENT, NULL });
  for (guint i = 0; i < G_N_ELEMENTS (cache_misses) && hardware[2] == NULL; i++)
    {
      hardware[2] = find_counterpart (cache_misses[i]);
      if (assay_papi_count_addable (hardware) < 3)
        hardware[2] = NULL;
    }
  return g_strdupv ((char **) hardware);
}

static GStrv
list_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) presets = assay_papi_list_presets ();

  for (const AssaySoftwareEvent *event = assay_software_events; event->name != NULL; event++)
    g_strv_builder_add (names, event->name);
  for (guint i = 0; presets[i] != NULL; i++)
    g_strv_builder_add (names, find_counterpart (presets[i]));
  return g_strv_builder_end (names);
}

static const char *
describe (const char *name)
{
  const AssaySoftwareEvent *software = assay_software_event_find (name);

  return software != NULL ? _ (software->description) : assay_counter_describe (name);
}

char *
assay_explain_missing_mips (void)
{
  g_autoptr (GError) cause = NULL;

  if (check_event (find_counterpart (ASSAY_COUNTER_INSTRUCTIONS), &cause))
    return NULL;
  return g_strdup_printf (
      _ ("There is no MIPS, because the recording machine cannot count instructions: %s"),
      cause->message);
}

static void
set_caption (AssayTable *table)
{
  g_autoptr (GError) refusal = NULL;
  g_autofree char *obstacle = assay_software_event_check (assay_software_events, &refusal)
                                  ? assay_explain_missing_mips ()
                                  : g_strdup (refusal->message);

  assay_table_set_caption (table, _ ("Events"), obstacle != NULL ? obstacle : "", "");
}

AssayTable *
assay_list_countable_events (void)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  g_auto (GStrv) names = list_names ();
  g_auto (GStrv) usual = choose_default ();
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "available", _ ("Available"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_YES_OR_NO);
  assay_table_add_number_column (table, "default", _ ("Default"), ASSAY_UNIT_INDEX,
                                 ASSAY_COLUMN_YES_OR_NO);
  assay_table_add_text_column (table, "description", _ ("Description"), ASSAY_COLUMN_PLAIN);
  assay_table_add_text_column (table, "reason", _ ("Reason"), ASSAY_COLUMN_DETAIL);
  set_caption (table);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (GError) cause = NULL;

      g_ptr_array_add (reasons, check_event (names[i], &cause) ? NULL : g_strdup (cause->message));
    }
  /* The default events, then the others that can be counted, then the rest. */
  for (guint rank = 0; rank < 3; rank++)
    for (guint i = 0; names[i] != NULL; i++)
      {
        gboolean is_available = reasons->pdata[i] == NULL;
        gboolean is_default = is_available && g_strv_contains ((const char **) usual, names[i]);

        if (rank != (guint) (!is_default + !is_available))
          continue;
        assay_table_add_row (table, i);
        assay_table_put_text (table, names[i]);
        assay_table_put_number (table, is_available);
        assay_table_put_number (table, is_default);
        assay_table_put_text (table, describe (names[i]));
        assay_table_put_text (table, reasons->pdata[i]);
      }
  return table;
}

/* In any letter case, and as perf spells it. */
static const char *
find_name (char *const *names, const char *wanted)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_ascii_strcasecmp (names[i], wanted) == 0
        || (g_str_has_prefix (names[i], PERF_PREFIX)
            && g_ascii_strcasecmp (names[i] + strlen (PERF_PREFIX), wanted) == 0))
      return names[i];
  if (assay_papi_knows_event (wanted) && strchr (wanted, ':') != NULL)
    return wanted;
  for (guint i = 0; names[i] != NULL; i++)
    if (g_ascii_strcasecmp (assay_counter_get_usual_name (names[i]),
                            assay_counter_get_usual_name (wanted))
        == 0)
      return names[i];
  return assay_papi_knows_event (wanted) ? wanted : NULL;
}

static gboolean
check_together (const GPtrArray *events, GError **error)
{
  guint n_addable = assay_papi_check_attaching (NULL)
                        ? assay_papi_count_addable ((const char *const *) events->pdata)
                        : events->len;

  return n_addable == events->len
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("Too many events: this processor has no counter left for %s. Choose "
                           "fewer, and record the others in a second run"),
                        (const char *) events->pdata[n_addable]);
}

GStrv
assay_choose_events (const char *const *wanted, GError **error)
{
  g_auto (GStrv) names = list_names ();
  g_auto (GStrv) usual = wanted == NULL || *wanted == NULL ? choose_default () : NULL;
  g_autoptr (GPtrArray) events = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (!assay_software_event_check (assay_software_events, error))
    return NULL;
  if (usual != NULL)
    return g_steal_pointer (&usual);
  if (g_strv_length ((char **) wanted) > ASSAY_MAX_RECORDED_EVENTS)
    {
      assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                  _ ("Too many events: a recording holds %d at most. Choose fewer, and record the "
                     "others in a second run"),
                  ASSAY_MAX_RECORDED_EVENTS);
      return NULL;
    }

  for (; *wanted != NULL; wanted++)
    {
      const char *name = find_name (names, *wanted);
      g_autoptr (GError) cause = NULL;

      if (name == NULL)
        {
          assay_fail (error, ASSAY_ERROR_MISSING,
                      _ ("There is no event “%s”. “assay-cli events” lists them"), *wanted);
          return NULL;
        }
      if (!check_event (name, &cause))
        {
          assay_fail (error, ASSAY_ERROR_MISSING,
                      _ ("%s cannot be counted: %s. “assay-cli events” lists what can"), name,
                      cause->message);
          return NULL;
        }
      if (!g_ptr_array_find_with_equal_func (events, name, g_str_equal, NULL))
        g_ptr_array_add (events, g_strdup (name));
    }
  return check_together (events, error) ? g_strdupv ((char **) events->pdata) : NULL;
}
