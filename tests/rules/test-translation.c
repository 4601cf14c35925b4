#include <glib/gi18n-lib.h>
#include <locale.h>

#include "command.h"
#include "diagnoses.h"

/* Makes a catalogue of what xgettext finds in the rule files, with a mark before each text. */
static void
install_catalogue (void)
{
  const char *script = "mkdir -p de/LC_MESSAGES && "
                       "xgettext --from-code=UTF-8 --language=C --keyword=_ -o - \"$1\"/*.drl | "
                       "msgen - | msgfilter --keep-header sed 's/^/~/' | "
                       "msgfmt --check-format -o de/LC_MESSAGES/assay.mo -";

  g_assert_true (run_shell (script, source_path ("rules")));
  bindtextdomain (GETTEXT_PACKAGE, scratch_path (""));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  g_setenv ("LOCPATH", built_path ("cli"), TRUE);
  g_unsetenv ("LANGUAGE");
  g_assert_nonnull (setlocale (LC_ALL, "de_DE.UTF-8"));
}

static void
built_in_rules_speak_the_users_language_and_keep_their_names (void)
{
  const AssayFinding *finding;

  install_catalogue ();
  finding = assay_diagnosis_get_finding (
      diagnose_built_in (load_profile ("run", "TIME", "main 1 75/100; f 1 25"), NULL), 0);
  assert_text (finding->rule, "Unmeasured Time");
  assert_contains (finding->title, "~The profile does not say");
  assert_contains (finding->message, "~75,0 % of the time is in main itself");
  assert_contains (finding->advice, "~Instrument more");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (built_in_rules_speak_the_users_language_and_keep_their_names);
  return g_test_run ();
}
