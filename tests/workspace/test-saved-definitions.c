#include <glib/gstdio.h>
#include <unistd.h>

#include "assay-saved-definitions.h"
#include "support.h"
#include "user-folders.h"

#define FORMULAS "formulas.ini"
#define MODEL "power-model.ini"

static const char *
config_path (const char *name)
{
  return hold_text (g_build_filename (g_get_user_config_dir (), "assay", name, NULL));
}

static void
write_config (const char *name, const char *text)
{
  g_assert_no_errno (g_mkdir_with_parents (config_path (""), 0700));
  g_assert_true (g_file_set_contents (config_path (name), text, -1, NULL));
}

static const char *
read_config (const char *name)
{
  return read_bytes (config_path (name))->str;
}

static void
save (const char *old_name, const char *name, const char *text)
{
  g_autoptr (AssayDefinitions) changes = assay_definitions_new (NULL);
  g_autoptr (GError) error = NULL;

  if (name != NULL)
    assay_definitions_set (changes, name, text);
  assay_save_formulas (old_name, changes, &error);
  g_assert_no_error (error);
}

static const char *
saved_formulas (void)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  g_autoptr (GError) error = NULL;
  GString *lines = hold_bytes ("", 0);

  assay_load_formulas (definitions, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < definitions->formulas->len; i++)
    g_string_append_printf (lines, "%s: %s\n",
                            g_array_index (definitions->formulas, AssayUserFormula, i).name,
                            g_array_index (definitions->formulas, AssayUserFormula, i).text);
  return lines->str;
}

static void
assert_saved_model (const AssayPowerModel *expected)
{
  g_autoptr (GError) error = NULL;
  AssayPowerModel model = { 0 };

  assay_load_power_model (NULL, &model, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    g_assert_cmpfloat (model.coefficients[i], ==, expected->coefficients[i]);
}

static void
without_files_there_are_the_defaults (void)
{
  assert_text (saved_formulas (), "");
  assert_saved_model (&(AssayPowerModel){ { 97.66, 122, 0.0459, 0.0017, 0.0171, 0.935 } });
}

static void
formulas_come_back_as_typed_and_in_order (void)
{
  save (NULL, "z rate", "\"a\\n;#[=]\" × 2");
  save (NULL, "Größe", "A +\nB");
  assert_text (saved_formulas (), "z rate: \"a\\n;#[=]\" × 2\nGröße: A + B\n");
}

static void
formulas_are_edited_renamed_and_deleted (void)
{
  save (NULL, "one", "1");
  save (NULL, "two", "2");
  save ("one", "one", "11");
  assert_text (saved_formulas (), "one: 11\ntwo: 2\n");
  save ("one", "three", "3");
  assert_text (saved_formulas (), "two: 2\nthree: 3\n");
  save (NULL, "THREE", "33");
  assert_text (saved_formulas (), "two: 2\nTHREE: 33\n");
  save ("Two", NULL, NULL);
  save ("three", NULL, NULL);
  assert_text (saved_formulas (), "");
}

static void
edits_by_hand_are_kept (void)
{
  write_config (FORMULAS,
                "\xEF\xBB\xBF# Ours\r\n[Formulas]\r\n# From the paper\r\n  mine = A / B \r\n");
  save (NULL, "new", "2");
  assert_text (saved_formulas (), "mine: A / B\nnew: 2\n");
  assert_contains (read_config (FORMULAS), "# Ours");
  assert_contains (read_config (FORMULAS), "# From the paper");
}

static void
a_line_added_at_the_end_is_read (void)
{
  save (NULL, "one", "1");
  write_config (FORMULAS, hold_printf ("%stwo=2\n", read_config (FORMULAS)));
  assert_text (saved_formulas (), "one: 1\ntwo: 2\n");
}

static void
a_file_that_cannot_be_read_is_left_alone (void)
{
  static const char *const cases[][2] = {
    { "not a key file\n", "not a key file" },
    { "[Formula]\nx=1\n", "not [Formula]" },
    { "[Assay]\nVersion=2\n", "newer Assay, in version 2" },
    { "[Assay]\nNew=1\nversion=3\n", "newer Assay, in version 3" },
    { "[Assay]\nVersion=2.0\n", "Version has to be a whole number" },
    { "[Assay]\nVersion=1\nMODEL_L1=5\n", "MODEL_L1 belongs under the heading" },
    { "# Gr\xF6\xDF\n", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
      GError *errors[4] = { NULL };

      write_config (FORMULAS, cases[i][0]);
      write_config (MODEL, cases[i][0]);
      g_assert_false (assay_load_formulas (definitions, &errors[0]));
      g_assert_false (assay_save_formulas ("x", definitions, &errors[1]));
      g_assert_false (assay_load_power_model (NULL, &definitions->power_model, &errors[2]));
      g_assert_false (assay_save_power_model (&assay_default_power_model, &errors[3]));
      for (guint j = 0; j < G_N_ELEMENTS (errors); j++)
        {
          assert_contains (errors[j]->message, j < 2 ? FORMULAS : MODEL);
          assert_contains (errors[j]->message, cases[i][1]);
          g_error_free (errors[j]);
        }
      assert_text (read_config (FORMULAS), cases[i][0]);
      assert_text (read_config (MODEL), cases[i][0]);
    }
}

static void
the_model_comes_back_exactly (void)
{
  const AssayPowerModel model = { { 1.0 / 3, 1200, 0, 1e-7, 0.1 + 0.2, 2 } };

  write_config (MODEL, "[Power Model]\n# Measured in May\nMODEL_L1=5\nmodel_l2=7\n");
  g_assert_true (assay_save_power_model (&model, NULL));
  assert_saved_model (&model);
  assert_contains (read_config (MODEL), "# Measured in May");
}

static void
a_coefficient_that_is_left_out_has_its_default (void)
{
  write_config (MODEL, "[Power Model]\nmodel_idle_watts = 12,5 \n");
  assert_saved_model (&(AssayPowerModel){ { 12.5, 122, 0.0459, 0.0017, 0.0171, 0.935 } });
}

static void
refuses_a_model_that_it_would_have_to_guess (void)
{
  static const char *const lines[] = { "MODEL_L4=1",       "MODEL_L1=",      "MODEL_L1=-1",
                                       "MODEL_L1=nan",     "MODEL_L1=1e999", "MODEL_L1=1,200",
                                       "MODEL_L1=1.200,5", "MODEL_L1=5 W" };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (GError) error = NULL;
      AssayPowerModel model = { { 7 } };

      write_config (MODEL, hold_printf ("[Power Model]\nMODEL_IDLE_WATTS=1\n%s\n", lines[i]));
      g_assert_false (assay_load_power_model (NULL, &model, &error));
      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_DAMAGED);
      assert_contains (error->message, "MODEL_L");
      assert_close (model.coefficients[0], 7);
    }
}

static void
a_model_that_is_asked_for_has_to_be_one (void)
{
  g_autoptr (GError) error = NULL;
  AssayPowerModel model;

  g_assert_false (assay_load_power_model (scratch_path ("missing.ini"), &model, NULL));
  g_assert_false (assay_load_power_model (scratch_write ("empty.ini", ""), &model, &error));
  assert_contains (error->message, "[Power Model]");
}

static void
version_1_loads (void)
{
  static const char *const names[] = { FORMULAS, MODEL };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    write_config (
        names[i],
        read_bytes (source_path (hold_printf ("tests/workspace/version-1/%s", names[i])))->str);
  assert_text (saved_formulas (),
               "Miss rate: 100 * PAPI_L1_DCM / PAPI_L1_DCA\nGröße: \"a\\b;c#=\" / CALLS\n");
  assert_saved_model (&(AssayPowerModel){ { 12.5, 65, 0.25, 1e-5, 0, 0.75 } });
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (without_files_there_are_the_defaults);
  ADD_USER_TEST (formulas_come_back_as_typed_and_in_order);
  ADD_USER_TEST (formulas_are_edited_renamed_and_deleted);
  ADD_USER_TEST (edits_by_hand_are_kept);
  ADD_USER_TEST (a_line_added_at_the_end_is_read);
  ADD_USER_TEST (a_file_that_cannot_be_read_is_left_alone);
  ADD_USER_TEST (the_model_comes_back_exactly);
  ADD_USER_TEST (a_coefficient_that_is_left_out_has_its_default);
  ADD_USER_TEST (refuses_a_model_that_it_would_have_to_guess);
  ADD_USER_TEST (a_model_that_is_asked_for_has_to_be_one);
  ADD_USER_TEST (version_1_loads);
  return run_with_user_folders ();
}
