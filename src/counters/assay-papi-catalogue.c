#include "assay-papi-catalogue.h"

#include <papi.h>

#include "assay-counter.h"

static gpointer
read_catalogue (gpointer unused)
{
  GHashTable *descriptions = g_hash_table_new (g_str_hash, g_str_equal);
  int code = PAPI_PRESET_MASK;
  PAPI_event_info_t info;

  if (PAPI_library_init (PAPI_VER_CURRENT) != PAPI_VER_CURRENT)
    return descriptions;
  for (int step = PAPI_ENUM_FIRST; PAPI_enum_event (&code, step) == PAPI_OK;
       step = PAPI_ENUM_EVENTS)
    if (PAPI_get_event_info (code, &info) == PAPI_OK)
      g_hash_table_insert (descriptions, g_strdup (info.symbol), g_strdup (info.long_descr));
  return descriptions;
}

const char *
assay_counter_describe (const char *name)
{
  static GOnce once = G_ONCE_INIT;
  const char *preset = assay_counter_get_usual_name (name);

  /* Starting PAPI takes milliseconds, which a profile without counters can be spared. */
  return g_str_has_prefix (preset, "PAPI_")
             ? g_hash_table_lookup (g_once (&once, read_catalogue, NULL), preset)
             : NULL;
}
