/* Clicks, keys, actions and resizes at random, over trials of every kind and with animations on. It
 * fails on a crash, a critical, a hang, or an action that is enabled wrongly. The log has the seed
 * and every step. ASSAY_RANDOM_SEED and ASSAY_RANDOM_STEPS choose another run. */

#include "assay-job.h"
#include "driver.h"
#include "quick-input.h"
#include "random-steps.h"
#include "reach.h"
#include "stand-ins.h"

#define USUAL_SEED 1
#define USUAL_STEPS 400

/* How far the window gets before the next step. */
typedef enum
{
  NOWHERE,
  THROUGH_INPUT,
  THROUGH_WORK,
} Pause;

static const Pause pauses[] = { NOWHERE, THROUGH_INPUT, THROUGH_WORK, THROUGH_WORK, THROUGH_WORK };

static guint
read_setting (const char *variable, guint otherwise)
{
  guint64 number = otherwise;

  g_assert_true (
      g_getenv (variable) == NULL
      || g_ascii_string_to_unsigned (g_getenv (variable), 10, 0, G_MAXUINT, &number, NULL));
  return number;
}

static void
take_input (void)
{
  gdk_display_sync (gdk_display_get_default ());
  /* An animation on a busy machine would never let this end. */
  for (guint i = 0; i < 500; i++)
    if (!g_main_context_iteration (NULL, FALSE))
      break;
}

static void
wait_for_frame (void)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (GTK_WIDGET (window)));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_begin_updating (clock);
  wait_until (window == NULL || gdk_frame_clock_get_frame_counter (clock) > frame);
  gdk_frame_clock_end_updating (clock);
}

static gboolean
is_closed (void)
{
  return window == NULL || !gtk_widget_get_visible (GTK_WIDGET (window));
}

static void
follow_step (Pause pause)
{
  if (pause != NOWHERE)
    take_input ();
  if (pause == THROUGH_WORK)
    wait_until (assay_job_count_running () == 0);
  if (pause == THROUGH_WORK && !is_closed ())
    wait_for_frame ();
  if (is_closed ())
    {
      release_held_button ();
      wait_until (window == NULL);
      note_reached ("pages", "quit");
      start_again ();
    }
  else if (assay_job_count_running () == 0)
    {
      assert_actions_are_up_to_date ();
    }
}

static void
list_goals (void)
{
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (window));

  for (guint i = 0; actions[i] != NULL; i++)
    note_reachable ("actions", actions[i]);
  /* That one is the tab of the counters too. */
  for (guint i = 0; all_pages[i] != NULL; i++)
    if (!g_str_equal (all_pages[i], "compare/work"))
      note_reachable ("pages", all_pages[i]);
}

static void
random_use_is_safe (void)
{
  guint seed = read_setting ("ASSAY_RANDOM_SEED", USUAL_SEED);
  guint n_steps = read_setting ("ASSAY_RANDOM_STEPS", USUAL_STEPS);
  const TrialKind *kinds;

  confine_to_scratch_folder ();
  kinds = write_every_kind ();
  list_goals ();
  g_test_timer_start ();
  for (guint step = 1; step <= n_steps; step++)
    {
      /* One for each step, so that a step that finds other things on screen changes no others. */
      g_autoptr (GRand) random = g_rand_new_with_seed_array ((const guint32[]){ seed, step }, 2);
      g_autofree char *page = assay_window_get_page_and_tab (window);
      g_autofree char *prefix = g_strdup_printf ("Seed %u, step %u, on %s", seed, step, page);
      Pause pause = pauses[g_rand_int_range (random, 0, G_N_ELEMENTS (pauses))];

      note_reached ("pages", page);
      note_reached ("steps", assay_job_count_running () > 0 ? "during work" : "at rest");
      take_random_step (random, kinds, prefix);
      follow_step (pause);
    }
  release_held_button ();
  follow_step (THROUGH_WORK);
  g_action_group_activate_action (G_ACTION_GROUP (window), "stop-recording", NULL);
  wait_until (window == NULL || is_enabled ("record"));
  report_reach ();
  g_test_message ("%u steps, %.1f a second", n_steps, n_steps / g_test_timer_elapsed ());
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  claim_to_move_windows ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-time");
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-distance");
  /* GTK warns of its own doings when input comes this fast. */
  g_log_set_always_fatal (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL);
  ADD_WINDOW_TEST (random_use_is_safe);
  return g_test_run ();
}
