/* A metric's unit is what its file states, or else what a list of names has. */

#include "copies.h"
#include "cubes.h"
#include "profiles.h"
#include "support.h"

static const char *
units_of (AssayView *view)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile->metrics->len; i++)
    g_string_append_printf (text, "%s %s\n", assay_profile_metric (profile, i)->name,
                            assay_unit_get_id (assay_profile_metric (profile, i)->unit));
  return text->str;
}

static void
a_unit_is_read_as_files_spell_it (void)
{
  static const struct
  {
    const char *text;
    AssayUnit unit;
    double factor;
  } cases[] = {
    { "sec", ASSAY_UNIT_MICROSECONDS, 1e6 },
    { "ns", ASSAY_UNIT_MICROSECONDS, 1e-3 },
    { "µs", ASSAY_UNIT_MICROSECONDS, 1 },
    { "MSEC", ASSAY_UNIT_MICROSECONDS, 1e3 },
    { "Microseconds", ASSAY_UNIT_MICROSECONDS, 1 },
    { "10^-3 J", ASSAY_UNIT_JOULES, 1e-3 },
    { "mJ", ASSAY_UNIT_JOULES, 1e-3 },
    { "MJ", ASSAY_UNIT_JOULES, 1e6 },
    { "Watts", ASSAY_UNIT_WATTS, 1 },
    { "2^10 bytes", ASSAY_UNIT_BYTES, 1024 },
    { "MiB", ASSAY_UNIT_BYTES, 1024 * 1024 },
    { "GHz", ASSAY_UNIT_HERTZ, 1e9 },
    /* What is unknown or ambiguous stays as it was recorded. */
    { "occ", ASSAY_UNIT_COUNT, 1 },
    { "", ASSAY_UNIT_COUNT, 1 },
    { "mb", ASSAY_UNIT_COUNT, 1 },
    { "mhz", ASSAY_UNIT_COUNT, 1 },
    { "10^9999 s", ASSAY_UNIT_COUNT, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayUnit unit;

      assert_close (assay_unit_read (cases[i].text, &unit), cases[i].factor);
      assert_text (assay_unit_get_id (unit), assay_unit_get_id (cases[i].unit));
    }
}

static void
only_listed_names_have_a_unit (void)
{
  assert_text (units_of (load_profile (
                   "run", "P_VIRTUAL_TIME,ENERGY,TIMESTEPS,cuda:::stall_time,nvml:::energy_limit",
                   "f 1 1 1 1 1 1")),
               "P_VIRTUAL_TIME microseconds\nENERGY joules\nTIMESTEPS count\ncuda:::stall_time "
               "count\nnvml:::energy_limit count\n");
}

/* Of the last two, the name says something else than the unit. */
static AssayView *
load_cube (void)
{
  static const char metrics[] = VISITS METRIC ("1", "EXCLUSIVE", "time", "DOUBLE", "sec")
      METRIC ("2", "EXCLUSIVE", "sent", "DOUBLE", "bytes")
          METRIC ("3", "EXCLUSIVE", "package", "DOUBLE", "10^-3 J")
              METRIC ("4", "EXCLUSIVE", "waiting", "DOUBLE", "sec")
                  METRIC ("5", "EXCLUSIVE", "cpu_time", "DOUBLE", "occ");
  Cube cube = { 0 };

  cube_add_metric (&cube, 0, 8, "0 1");
  for (guint id = 1; id <= 5; id++)
    cube_add_metric (&cube, id, 8, "0 2.");
  cube_add_member (&cube, "anchor.xml", encode_cube_anchor (metrics, NODE ("1", ""), ONE_THREAD));
  return load_view (scratch_write_bytes ("a.cubex", cube_end_archive (&cube)));
}

static void
assert_is_the_cube (AssayView *view)
{
  assert_text (
      units_of (view),
      "TIME microseconds\nsent bytes\npackage joules\nwaiting microseconds\ncpu_time count\n");
  assert_text (cells_of (view),
               "0.0.0 A: 1 0 2000000 2000000 2 2 0.002 0.002 2000000 2000000 2 2\n");
}

static void
a_cube_profile_states_its_units (void)
{
  assert_is_the_cube (load_cube ());
}

static void
units_survive_a_conversion (void)
{
  AssayView *view = load_cube ();

  assert_is_the_cube (copy_as_trial_file (view));
  for (guint i = 0; i < 2; i++)
    {
      view = copy_as_ppk (view);
      assert_is_the_cube (view);
    }
}

static void
a_counter_of_a_trace_states_its_unit_or_is_a_known_sensor (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      AssayView *view = load_view (format->write (
          format->id, "counter heat accumulated mJ\n counter nvml:::A100:power absolute\n"
                      "counter nvml:::A100:fan absolute\n thread A\n"
                      "0 +f heat=0 nvml:::A100:power=250000 nvml:::A100:fan=40 10 heat=1500 -"));

      assert_text (units_of (view), "TIME microseconds\nheat joules\n");
      assert_text (cells_of (view), "0.0.0 f: 1 0 10 10 1.5 1.5\n");
      assert_contains (series_rows_of (view, "series max energy"),
                       "nvml:::A100:power 250 0.0025\nnvml:::A100:fan 40 -\n");
    }
}

/* 100 W for a second, and then 300 W for two. */
static void
measured_watts_give_the_joules_of_a_range (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      AssayView *view = load_view (format->write (
          format->id,
          "clock 1\n counter power absolute W\n thread A\n 0 +f power=100 1 power=300 3 -"));
      AssayView *range = in_range (view, 0.5e6, 2e6);

      assert_text (series_rows_of (view, "max energy"), "300 700\n");
      assert_text (series_rows_of (range, "energy"), "350\n");
    }
}

static void
a_papi_event_that_is_no_delta_is_a_reading (void)
{
  AssayView *view = load_view (scratch_write (
      "rank.json",
      requote (
          "{'papi_version':'7.0.0.0','event_definitions':{'nvml:::fan':{'type':'region_value'},"
          "'cuda:::stall_time':{'type':'delta'}},'threads':{'0':{'regions':{'0':{'name':'f',"
          "'parent_region_id':'-1','real_time_nsec':'5000','nvml:::fan':'40','cuda:::stall_time':'"
          "7'}}}}}")));

  assert_text (units_of (view), "TIME microseconds\ncuda:::stall_time count\n");
  assert_text (cells_of (view), "0.0.0 f: 1 0 5 5 7 7\n");
  assert_contains (user_cells_of (view), "count 1 min 40 max 40");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_unit_is_read_as_files_spell_it);
  ADD_TEST (only_listed_names_have_a_unit);
  ADD_TEST (a_cube_profile_states_its_units);
  ADD_TEST (units_survive_a_conversion);
  ADD_TEST (a_counter_of_a_trace_states_its_unit_or_is_a_known_sensor);
  ADD_TEST (measured_watts_give_the_joules_of_a_range);
  ADD_TEST (a_papi_event_that_is_no_delta_is_a_reading);
  return g_test_run ();
}
