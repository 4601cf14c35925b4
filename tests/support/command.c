#include "command.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "support.h"

typedef struct
{
  int resource;
  struct rlimit value;
} Limit;

static void
apply_limit (gpointer data)
{
  const Limit *limit = data;

  if (setrlimit (limit->resource, &limit->value) != 0)
    _exit (127);
}

static void
drop_privilege (gpointer unused)
{
  static const int capabilities[] = { CAP_DAC_OVERRIDE, CAP_IPC_LOCK, CAP_SYS_PTRACE, CAP_SYS_ADMIN,
                                      CAP_PERFMON };

  for (guint i = 0; i < G_N_ELEMENTS (capabilities) && geteuid () == 0; i++)
    if (prctl (PR_CAPBSET_READ, capabilities[i], 0, 0, 0) == 1
        && prctl (PR_CAPBSET_DROP, capabilities[i], 0, 0, 0) != 0)
      _exit (127);
}

static Outcome
launch (const char *language, const char *locale, GSpawnChildSetupFunc set_up, Limit *limit,
        const char *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  char *out = NULL, *err = NULL;

  g_assert_nonnull (g_getenv ("ASSAY_CLI"));
  g_assert_true (g_shell_parse_argv (
      hold_printf ("%s %s", hold_quoted (g_getenv ("ASSAY_CLI")), arguments), NULL, &words, NULL));
  g_subprocess_launcher_set_cwd (launcher, scratch_path (""));
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", scratch_path ("config"), TRUE);
  /* A window's test has a home of its own, whose library the command has to share. */
  if (g_getenv ("ASSAY_TEST_HOME") == NULL)
    g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", scratch_path ("data"), TRUE);
  g_subprocess_launcher_setenv (launcher, "LANGUAGE", language, TRUE);
  if (set_up != NULL)
    g_subprocess_launcher_set_child_setup (launcher, set_up, limit, NULL);
  if (locale != NULL)
    {
      g_subprocess_launcher_setenv (launcher, "LC_ALL", locale, TRUE);
      g_subprocess_launcher_setenv (launcher, "LOCPATH", built_path ("cli"), TRUE);
    }

  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, &error);
  g_assert_no_error (error);
  /* A sanitizer exits with 1, as bad input does. */
  assert_lacks (err, "Sanitizer");
  if (!g_subprocess_get_if_exited (process))
    g_error ("assay-cli %s crashed: %s", arguments, err);
  return (Outcome){ g_subprocess_get_exit_status (process), hold_text (out), hold_text (err) };
}

Outcome
run_in_language (const char *language, const char *locale, const char *arguments)
{
  return launch (language, locale, NULL, NULL, arguments);
}

Outcome
run_in_locale (const char *locale, const char *arguments)
{
  return launch ("en", locale, NULL, NULL, arguments);
}

Outcome
run_with_limit (int resource, guint64 limit, const char *arguments)
{
  return launch ("en", NULL, apply_limit, &(Limit){ resource, { limit, limit } }, arguments);
}

Outcome
run_unprivileged (const char *arguments)
{
  return launch ("en", NULL, drop_privilege, NULL, arguments);
}

Outcome
run (const char *arguments)
{
  return run_in_locale (NULL, arguments);
}

Outcome
run_ranks (guint n_ranks, const char *transport, const char *command)
{
  g_auto (GStrv) environment = g_get_environ ();
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) error = NULL;
  char *out = NULL, *err = NULL;
  int status;

  /* Open MPI leaks. The tests without it check Assay's own part. */
  environment = g_environ_setenv (environment, "ASAN_OPTIONS", "detect_leaks=0", TRUE);
  environment = g_environ_setenv (environment, "TMPDIR", scratch_path (""), TRUE);
  environment = g_environ_setenv (environment, "HWLOC_COMPONENTS", "-gl,-opencl", TRUE);
  /* As an option, Open MPI 5 would refuse it. */
  environment = g_environ_setenv (environment, "OMPI_MCA_oob_tcp_if_include", "lo", TRUE);
  g_assert_true (g_shell_parse_argv (
      hold_printf (
          "%s --allow-run-as-root --oversubscribe --bind-to none --host localhost:%u "
          "-n %u --mca plm_rsh_agent false --mca pml ob1 --mca btl self,%s "
          "--mca osc sm --mca btl_vader_single_copy_mechanism none --mca btl_tcp_if_include lo %s",
          hold_quoted (g_getenv ("ASSAY_MPIRUN")), n_ranks, n_ranks, transport, command),
      NULL, &words, NULL));
  g_spawn_sync (scratch_path (""), words, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                &status, &error);
  g_assert_no_error (error);
  assert_lacks (err, "Sanitizer");
  return (Outcome){ WIFEXITED (status) ? WEXITSTATUS (status) : -1, hold_text (out),
                    hold_text (err) };
}

gboolean
run_shell (const char *script, const char *argument)
{
  const char *words[] = { "sh", "-ec", script, "sh", argument, NULL };
  int status;

  return g_spawn_sync (scratch_path (""), (char **) words, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                       &status, NULL)
         && status == 0;
}

const char *
output_of (const char *arguments)
{
  Outcome outcome = run (arguments);

  assert_text (outcome.err, "");
  g_assert_cmpint (outcome.status, ==, 0);
  return outcome.out;
}

const char *
svg_of (const char *arguments)
{
  assert_text (output_of (hold_printf ("chart %s -o out.svg", arguments)), "");
  return scratch_read ("out.svg");
}

void
assert_complaints (const Complaint *cases, guint n_cases)
{
  for (guint i = 0; i < n_cases; i++)
    {
      Outcome outcome = run (cases[i].arguments);

      assert_contains (outcome.err, cases[i].message);
      g_assert_cmpint (outcome.status, ==, cases[i].status);
    }
}

void
write_inputs (void)
{
  scratch_write ("a/profile.0.0.0",
                 requote ("5 templated_functions_MULTI_TIME\n"
                          "# <metadata><attribute><name>Hostname</name><value>alpha</value>"
                          "</attribute></metadata>\n"
                          "'main' 1 5 10.5 60.5 0 GROUP='DEFAULT'\n"
                          "'solve(int, int)' 1 0 30 30 0 GROUP='USER'\n"
                          "'MPI_Wait()' 4 0 20 20 0 GROUP='MPI'\n"
                          "'main => MPI_Wait()' 4 0 20 20 0\n"
                          "'[SAMPLE] é' 2 0 8 8 0\n"
                          "0 aggregates\n1 userevents\n#\n'Bytes' 3 3 1 2 14\n"));
  scratch_write ("a/profile.1.0.0",
                 encode_text_profile (
                     "TIME", "'main' 1 1 19.5 39.5 0\n'solve(int, int)' 1 0 20 20 0\n", NULL));
  write_run ("b", "'main' 1 1 15 20 0\n'solve(int, int)' 1 0 5 5 0\n", NULL);
  scratch_write_bytes (
      "cycles.ppk",
      gzip (encode_ppk (PPK_HEADER "2 'PAPI_TOT_INS' 'PAPI_TOT_CYC' | 0 | 1 'f' 0 | 0 | "
                                   "1 | 0 0 0; 1; 0 1. 0. 600. 600. 2000. 2000.; 0")));
  scratch_write_bytes ("a.pec", encode_pec (PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                                            PEC_SAMPLES ({ 8, 32000, 1000 }, { 2, 16000, 1000 })));
  scratch_write_bytes ("b.pec", encode_pec (PEC_124, PEC_INSTRUCTIONS, PEC_CACHE_MISSES,
                                            PEC_SAMPLES ({ 48000, 5, 1000 })));
}
