#include "assay-metadata-differences.h"
#include "profiles.h"
#include "support.h"

/* @attributes is their number, and then each key and value. */
static AssayView *
load_metadata (const char *name, const char *attributes)
{
  return load_ppk (
      name, hold_printf (
                "2 1 0 | 0 | %s | 0 | 1 'TIME' | 0 | 1 'f' 0 | 0 | 1 | 0 0 0; 1; 0 1. 0. 1. 1.; 0",
                attributes));
}

static const char *
differences (AssayView *a, AssayView *b)
{
  return rows_of (hold (assay_compare_metadata (a, b)), "key a b");
}

static AssayView *
load_hosts (const char *name, const char *hosts)
{
  for (guint i = 0; hosts[i] != '\0'; i++)
    scratch_write (
        hold_printf ("%s/profile.%u.0.0", name, i),
        hold_printf (
            "1 templated_functions_MULTI_TIME\n# <metadata><attribute><name>Hostname</name>"
            "<value>%c</value></attribute></metadata>\n\"f\" 1 0 1 1 0\n0 aggregates\n",
            hosts[i]));
  return load_view (scratch_path (name));
}

static void
lists_what_differs_or_one_side_lacks (void)
{
  assert_text (differences (load_metadata ("a", "3 'OS' 'Linux' 'flags' '-O2' 'Old' 'x'"),
                            load_metadata ("b", "3 'OS' 'Linux' 'flags' '-O3' 'New' 'y'")),
               "flags -O2 -O3\nNew - y\nOld x -\n");
}

static void
leaves_out_what_differs_in_every_run (void)
{
  static const char *const keys[] = { "pid",     "tid",  "Local Time",         "UTC Time",
                                      "Started", "Date", "Starting Timestamp", "SLURM_JOB_ID",
                                      "size @ f" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    assert_text (differences (load_metadata ("a", hold_printf ("2 '%s' '1' 'rapid' '1'", keys[i])),
                              load_metadata ("b", hold_printf ("2 '%s' '2' 'rapid' '2'", keys[i]))),
                 "rapid 1 2\n");
}

static void
a_measured_speed_has_to_differ_by_a_percent (void)
{
  AssayView *a = load_metadata ("a", "1 'CPU MHz' '2400.1'");

  assert_text (differences (a, load_metadata ("b", "1 'CPU MHz' '2399.8'")), "");
  assert_text (differences (a, load_metadata ("b", "1 'CPU MHz' '2500'")), "CPU MHz 2400.1 2500\n");
}

static void
names_the_host_once (void)
{
  assert_text (differences (load_metadata ("a", "2 'Hostname' 'x' 'Node Name' 'x'"),
                            load_metadata ("b", "2 'Hostname' 'y' 'Node Name' 'y'")),
               "Hostname x y\n");
}

static void
threads_count_by_their_set_of_values (void)
{
  assert_text (differences (load_hosts ("a", "xxy"), load_hosts ("b", "yxy")), "");
  assert_text (differences (load_hosts ("c", "xx"), load_hosts ("d", "zyxw")),
               "Threads 2 4\nHostname x w, x and 2 more\n");
}

static void
leaves_out_what_differs_among_repeats (void)
{
  assert_text (differences (with_repeat (load_metadata ("a1", "2 'seed' '1' 'flags' '-O2'"),
                                         load_metadata ("a2", "2 'seed' '2' 'flags' '-O2'")),
                            load_metadata ("b", "2 'seed' '3' 'flags' '-O3'")),
               "flags -O2 -O3\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (lists_what_differs_or_one_side_lacks);
  ADD_TEST (leaves_out_what_differs_in_every_run);
  ADD_TEST (a_measured_speed_has_to_differ_by_a_percent);
  ADD_TEST (names_the_host_once);
  ADD_TEST (threads_count_by_their_set_of_values);
  ADD_TEST (leaves_out_what_differs_among_repeats);
  return g_test_run ();
}
