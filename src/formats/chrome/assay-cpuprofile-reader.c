/* Reads V8's .cpuprofile, as Node.js, Deno, Bun and Chrome write it. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-v8-samples.h"

static gboolean
is_of_old_form (const AssayJsonPart *part)
{
  return part->depth == 2 && assay_json_has_key (part, 0, "head")
         && assay_json_has_key (part, 1, "functionName");
}

static gboolean
recognises_json (const AssayJsonPart *part)
{
  return is_of_old_form (part)
         || (assay_json_has_key (part, 0, "nodes") && assay_json_has_key (part, 2, "callFrame"));
}

static gboolean
take_part (const AssayJsonPart *part, gpointer profile, GError **error)
{
  if (is_of_old_form (part))
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This .cpuprofile has the old form, with a nested “head”, which Assay "
                          "does not read. Record it with a current version of Node.js or Chrome"));
  return (part->depth == 1 && assay_json_has_key (part, 0, "head"))
         || assay_v8_profile_take (profile, part, 0, error);
}

static gboolean
read_profile (AssayLoad *load, AssayInput *input, AssayV8Profile *profile, GError **error)
{
  g_autoptr (GError) fault = NULL;
  guint line_number = 1;

  if (assay_json_read (input, take_part, profile, &line_number, &fault))
    {
      if (assay_input_is_cut (input))
        assay_trial_warn (load->trial, _ ("The file is cut off after its data"));
      else if (profile->times->len > 0 && profile->times->len != profile->samples->len)
        assay_trial_warn_of_damage (
            load->trial, _ ("The file has %'u samples but %'u times. The surplus is left out"),
            profile->samples->len, profile->times->len);
      return TRUE;
    }
  if (!assay_json_is_only_damaged (input, fault, error))
    return FALSE;
  if (assay_input_want (input, 1))
    assay_trial_warn_of_damage (load->trial, _ ("Line %u: %s. What follows is left out"),
                                line_number, fault->message);
  else
    assay_trial_warn_of_damage (load->trial,
                                _ ("The file is cut off. What is before the cut is kept"));
  return TRUE;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (AssayScriptFunctions) functions = assay_script_functions_new ();
  g_autoptr (AssayV8Profile) profile = assay_v8_profile_new (&functions);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (AssayV8Thread));

  if (!read_profile (load, input, profile, error)
      || !assay_v8_profile_resolve (profile, load->trial, error))
    return FALSE;
  assay_script_functions_tell_apart (&functions);
  if (assay_v8_profile_count_samples (profile) == 0)
    return assay_v8_make_untimed_run (load, profile, error);
  g_array_append_vals (threads, &(AssayV8Thread){ profile }, 1);
  return assay_v8_make_sampled_run (load, threads, error);
}

const AssayFormat assay_cpuprofile_format = {
  .id = "cpuprofile",
  .title = N_ ("V8 CPU profile"),
  .recognises_json = recognises_json,
  .read_file = read_file,
};
