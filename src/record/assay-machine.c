#include "assay-machine.h"

#include <papi.h>

#include "assay-papi-counters.h"
#include "assay-recording.h"
#include "assay-speed.h"

#define ID_LENGTH 16

/* The nodes of a cluster often share one image and so one machine id, and containers have none. */
char *
assay_machine_identify (void)
{
  static const char purpose[] = "Assay recordings";
  g_autofree char *machine_id = NULL;
  g_autofree char *secret = NULL;
  char *digest;

  g_file_get_contents ("/etc/machine-id", &machine_id, NULL, NULL);
  secret = g_strconcat (g_get_host_name (), "\n", machine_id, NULL);
  digest = g_compute_hmac_for_string (G_CHECKSUM_SHA256, (const guchar *) secret, strlen (secret),
                                      purpose, -1);
  digest[ID_LENGTH] = '\0';
  return digest;
}

static const PAPI_hw_info_t *
get_hardware (void)
{
  return assay_papi_start () ? PAPI_get_hardware_info () : NULL;
}

const char *
assay_machine_get_processor (void)
{
  const PAPI_hw_info_t *hardware = get_hardware ();

  return hardware != NULL && *hardware->model_string != '\0' ? hardware->model_string : NULL;
}

double
assay_machine_get_clock (void)
{
  const PAPI_hw_info_t *hardware = get_hardware ();

  return hardware != NULL ? MAX (hardware->cpu_max_mhz, 0) * 1e6 : 0;
}

gboolean
assay_trial_was_recorded_here (AssayTrial *trial)
{
  const char *recorded =
      assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_RECORDING_MACHINE);
  g_autofree char *here = recorded != NULL ? assay_machine_identify () : NULL;

  return recorded != NULL && g_str_equal (recorded, here);
}

double
assay_trial_suggest_speed (AssayTrial *trial)
{
  const char *stated =
      assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_RECORDING_CLOCK);
  double hertz = stated != NULL ? g_ascii_strtod (stated, NULL) * 1e6 : 0;

  if (assay_trial_was_recorded_here (trial))
    hertz = assay_machine_get_clock ();
  return assay_speed_check (hertz, NULL) ? hertz : 0;
}
