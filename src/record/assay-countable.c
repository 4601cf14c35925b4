#include "assay-countable.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-kernel-events.h"
#include "assay-papi-catalogue.h"
#include "assay-papi-counters.h"
#include "assay-recording.h"

#define PERF_PREFIX "perf::"

/* The default has the first of these that can be counted beside instructions and cycles. */
static const char *const cache_misses[] = {
  "PAPI_L1_DCM", "PAPI_L1_TCM", "PAPI_L2_TCM", "PAPI_L2_DCM", "PAPI_L3_TCM",
};

static const char *const usually_sampled[] = { "cycles", "instructions", "cache-misses", NULL };

/* On a hybrid processor PAPI would count one kind of core alone. */
gboolean
assay_check_papi_serves (GError **error)
{
  g_autoptr (GArray) kinds = assay_list_core_kinds ();

  if (kinds->len > 1)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("PAPI cannot count all of this processor’s kinds of core"));
  return assay_papi_check_attaching (error);
}

static guint
count_addable (const char *const *names)
{
  return assay_check_papi_serves (NULL) ? assay_papi_count_addable (names)
                                        : assay_kernel_count_addable (names);
}

static gboolean
is_addable (const char *name)
{
  return count_addable ((const char *[]){ name, NULL }) == 1;
}

/* The kernel's event for any spelling of a counter, or NULL. */
static const AssayKernelEvent *
find_kernel_event (const char *name)
{
  const char *usual = assay_counter_get_usual_name (name);

  for (const AssayKernelEvent *event = assay_kernel_events; event->name != NULL; event++)
    if (g_ascii_strcasecmp (assay_counter_get_usual_name (event->name), usual) == 0)
      return event;
  return NULL;
}

/* The event that counts @preset on this processor, or else @preset itself. */
static const char *
find_counterpart (const char *preset)
{
  const AssayKernelEvent *generic = find_kernel_event (preset);

  return generic != NULL && !is_addable (preset) && is_addable (generic->name) ? generic->name
                                                                               : preset;
}

static gboolean
check_hardware (GError **error)
{
  /* Where the kernel refuses even the simplest event, that is the cause to name. */
  return assay_software_event_check (assay_kernel_events, error)
         && (assay_kernel_count_addable ((const char *[]){ "perf::CYCLES", NULL }) == 1
             || assay_fail (error, ASSAY_ERROR_MISSING,
                            _ ("there are no hardware counters, as in most virtual machines")));
}

static gboolean
check_event (const char *name, GError **error)
{
  const AssayKernelEvent *software = assay_software_event_find (name);

  if (software != NULL)
    return assay_software_event_check (software, error);
  return is_addable (name)
         || (check_hardware (error)
             && (find_kernel_event (name) != NULL || assay_check_papi_serves (error))
             && assay_fail (error, ASSAY_ERROR_MISSING,
                            _ ("this processor has no counter for it")));
}

static GStrv
choose_default (void)
{
  const char *hardware[] = { find_counterpart (ASSAY_COUNTER_INSTRUCTIONS),
                             find_counterpart (ASSAY_COUNTER_CYCLES), NULL, NULL };

  if (count_addable (hardware) < 2)
    return g_strdupv ((char *[]){ ASSAY_TASK_CLOCK_EVENT, ASSAY_PAGE_FAULTS_EVENT, NULL });
  for (guint i = 0; i < G_N_ELEMENTS (cache_misses) && hardware[2] == NULL; i++)
    {
      hardware[2] = find_counterpart (cache_misses[i]);
      if (count_addable (hardware) < 3)
        hardware[2] = NULL;
    }
  return g_strdupv ((char **) hardware);
}

static GStrv
list_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) presets = assay_papi_list_presets ();

  for (const AssayKernelEvent *event = assay_kernel_events; event->name != NULL; event++)
    if (event->type == PERF_TYPE_SOFTWARE
        || (!g_strv_contains ((const char **) presets, assay_counter_get_usual_name (event->name))
            && is_addable (event->name)))
      g_strv_builder_add (names, event->name);
  for (guint i = 0; presets[i] != NULL; i++)
    g_strv_builder_add (names, find_counterpart (presets[i]));
  return g_strv_builder_end (names);
}

static const char *
describe (const char *name)
{
  const AssayKernelEvent *software = assay_software_event_find (name);
  const char *description =
      software != NULL ? _ (software->description) : assay_counter_describe (name);

  return description != NULL ? description : assay_counter_get_title (name);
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
  g_autofree char *obstacle = assay_software_event_check (assay_kernel_events, &refusal)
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
  guint n_addable = count_addable ((const char *const *) events->pdata);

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

  if (!assay_software_event_check (assay_kernel_events, error))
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

/* The hardware events that hold counters before any is sampled. One that only PAPI knows is taken
 * to need an ordinary counter, as branches do. */
static GPtrArray *
list_competitors (const char *const *counted)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *watchdog = NULL;

  if (g_file_get_contents ("/proc/sys/kernel/nmi_watchdog", &watchdog, NULL, NULL)
      && *watchdog == '1')
    g_ptr_array_add (names, "perf::CYCLES");
  for (; *counted != NULL; counted++)
    {
      const AssayKernelEvent *event = find_kernel_event (*counted);

      g_ptr_array_add (names, event != NULL ? (gpointer) event->name : "perf::BRANCHES");
    }
  return names;
}

/* Adds it to @competitors if it can be sampled beside them. */
static gboolean
claim_counter (GPtrArray *competitors, const AssayKernelEvent *event, GError **error)
{
  if (event->happens_in_kernel)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("it happens only in the kernel"));
  if (event->type == PERF_TYPE_SOFTWARE)
    return TRUE;
  if (!check_hardware (error))
    return FALSE;
  if (assay_kernel_count_addable ((const char *[]){ event->name, NULL }) == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("this processor has no counter for it"));
  g_ptr_array_add (competitors, (gpointer) event->name);
  if (assay_kernel_count_addable ((const char *const *) competitors->pdata) == competitors->len)
    return TRUE;
  g_ptr_array_remove_index (competitors, competitors->len - 1);
  return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                     _ ("this processor has no counter left for it. Count or sample fewer events"));
}

GPtrArray *
assay_choose_sampled_events (const char *const *wanted, const char *const *counted, GError **error)
{
  g_autoptr (GPtrArray) competitors = list_competitors (counted);
  g_autoptr (GPtrArray) events = g_ptr_array_new ();

  g_ptr_array_add (events, (gpointer) assay_kernel_events);
  for (const char *const *name = wanted != NULL ? wanted : usually_sampled; *name != NULL; name++)
    {
      const AssayKernelEvent *event = find_kernel_event (*name);
      g_autoptr (GError) cause = NULL;

      if (event == NULL)
        {
          assay_fail (error, ASSAY_ERROR_MISSING,
                      _ ("“%s” cannot be sampled. Choose among the kernel’s own events, such as "
                         "cycles, instructions, cache-misses, branch-misses and page-faults"),
                      *name);
          return NULL;
        }
      if (assay_counter_is_kernel_clock (event->name) || g_ptr_array_find (events, event, NULL))
        continue;
      if (claim_counter (competitors, event, &cause))
        {
          g_ptr_array_add (events, (gpointer) event);
        }
      else if (wanted != NULL)
        {
          assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s cannot be sampled: %s"), event->perf_name,
                      cause->message);
          return NULL;
        }
    }
  return g_steal_pointer (&events);
}
