#include "assay-papi-counters.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <papi.h>

#include "assay-counter.h"
#include "assay-kernel-events.h"
#include "assay-papi-catalogue.h"

#define PROCESSOR_COMPONENT 0

/* PAPI is not told of our threads, so they take turns. */
static GMutex lock;
#define TAKE_TURN() G_GNUC_UNUSED g_autoptr (GMutexLocker) turn = g_mutex_locker_new (&lock)

typedef int EventSet;

static void
clear_event_set (EventSet *set)
{
  if (*set == PAPI_NULL)
    return;
  PAPI_cleanup_eventset (*set);
  PAPI_destroy_eventset (set);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EventSet, clear_event_set)

/* The catalogue starts the library, once for all threads. */
gboolean
assay_papi_start (void)
{
  return assay_counter_describe (ASSAY_COUNTER_INSTRUCTIONS) != NULL;
}

GStrv
assay_papi_list_presets (void)
{
  TAKE_TURN ();
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  char name[PAPI_MAX_STR_LEN];
  int code = PAPI_PRESET_MASK;

  for (int step = PAPI_ENUM_FIRST; assay_papi_start () && PAPI_enum_event (&code, step) == PAPI_OK;
       step = PAPI_ENUM_EVENTS)
    if (PAPI_event_code_to_name (code, name) == PAPI_OK)
      g_strv_builder_add (names, name);
  return g_strv_builder_end (names);
}

gboolean
assay_papi_knows_event (const char *name)
{
  TAKE_TURN ();
  int code;

  return assay_papi_start () && strlen (name) < PAPI_MAX_STR_LEN
         && PAPI_event_name_to_code (name, &code) == PAPI_OK;
}

static int
create_event_set (EventSet *set)
{
  int status = PAPI_create_eventset (set);

  return status == PAPI_OK ? PAPI_assign_eventset_component (*set, PROCESSOR_COMPONENT) : status;
}

static int
include_descendants (EventSet set)
{
  return PAPI_set_opt (PAPI_INHERIT, &(PAPI_option_t){ .inherit = { set, PAPI_INHERIT_ALL } });
}

static int
add_event (EventSet set, const char *name)
{
  const AssayKernelEvent *software = assay_software_event_find (name);
  g_autofree char *in_full =
      g_strconcat (name, software != NULL && software->happens_in_kernel ? ":u=1:k=1" : "", NULL);

  return PAPI_add_named_event (set, in_full);
}

gboolean
assay_papi_check_attaching (GError **error)
{
  TAKE_TURN ();
  const PAPI_component_info_t *component =
      assay_papi_start () ? PAPI_get_component_info (PROCESSOR_COMPONENT) : NULL;
  g_auto (EventSet) set = PAPI_NULL;
  int status;

  if (component == NULL || component->disabled)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("PAPI cannot use the processor’s counters (%s)"),
                   component != NULL ? component->disabled_reason : _ ("it did not start"));
      return FALSE;
    }
  /* Like attaching, this makes PAPI open the instruction counter to test its rights. */
  status = create_event_set (&set);
  if (status == PAPI_OK)
    status = include_descendants (set);
  if (status == PAPI_ENOEVNT)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("there are no hardware counters, as in most virtual machines"));
  else if (status != PAPI_OK)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("PAPI cannot follow another process (%s)"), PAPI_strerror (status));
  return status == PAPI_OK;
}

/* Not on an inheriting set: there PAPI opens each event alone, and the kernel accepts any number.
 */
guint
assay_papi_count_addable (const char *const *names)
{
  TAKE_TURN ();
  g_auto (EventSet) set = PAPI_NULL;
  guint count = 0;

  if (assay_papi_start () && create_event_set (&set) == PAPI_OK)
    while (names[count] != NULL && add_event (set, names[count]) == PAPI_OK)
      count++;
  return count;
}

static gboolean
check_status (int status, GError **error)
{
  if (status != PAPI_OK)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("PAPI could not count the command: %s"),
                 PAPI_strerror (status));
  return status == PAPI_OK;
}

gboolean
assay_papi_counters_read (int set, long long *totals, GError **error)
{
  TAKE_TURN ();

  return check_status (PAPI_read (set, totals), error);
}

void
assay_papi_counters_close (int set)
{
  TAKE_TURN ();

  PAPI_stop (set, NULL);
  clear_event_set (&set);
}

/* Every status matters, and so does the order. After a failed attach the other calls succeed and
 * count this process; with the events added first, they succeed and count nothing. */
gboolean
assay_papi_counters_open (const char *const *names, GPid pid, int *opened, GError **error)
{
  TAKE_TURN ();
  g_auto (EventSet) set = PAPI_NULL;

  if (!check_status (create_event_set (&set), error)
      || !check_status (include_descendants (set), error)
      || !check_status (PAPI_attach (set, pid), error))
    return FALSE;
  for (guint i = 0; names[i] != NULL; i++)
    if (!check_status (add_event (set, names[i]), error))
      return FALSE;
  if (!check_status (PAPI_start (set), error))
    return FALSE;
  *opened = set;
  set = PAPI_NULL;
  return TRUE;
}
