/* With animations on, since a toast is at risk while it slides in. */

#include "driver.h"

#include "assay-toasts.h"

#define N_TOASTS 10
#define INTERVAL (50 * G_TIME_SPAN_MILLISECOND)
/* Longer than any of a toast's animations. */
#define AFTERMATH (600 * G_TIME_SPAN_MILLISECOND)

static void
let_pass (gint64 microseconds)
{
  gint64 end = g_get_monotonic_time () + microseconds;

  wait_until (g_get_monotonic_time () > end);
}

static GPtrArray *
list_toasts (void)
{
  GPtrArray *widgets = list_widgets (GTK_WIDGET (window));

  for (guint i = widgets->len; i > 0; i--)
    if (!g_str_equal (G_OBJECT_TYPE_NAME (widgets->pdata[i - 1]), "AdwToastWidget"))
      g_ptr_array_remove_index (widgets, i - 1);
  return widgets;
}

static void
notify_often (gboolean closes_each)
{
  for (guint i = 1; i <= N_TOASTS; i++)
    {
      GPtrArray *toasts;

      assay_notify (window, hold_printf ("Notice %u", i));
      toasts = list_toasts ();
      if (closes_each)
        g_signal_emit_by_name (gtk_widget_get_last_child (toasts->pdata[toasts->len - 1]),
                               "clicked");
      let_pass (INTERVAL);
    }
}

static void
of_many_toasts_the_last_stays (void)
{
  notify_often (FALSE);
  wait_until (find_label (window, "Notice 10") != NULL && list_toasts ()->len == 1);
  dismiss_toast ("Notice 10");
  let_pass (AFTERMATH);
  g_assert_cmpuint (list_toasts ()->len, ==, 0);
}

static void
a_toast_can_be_closed_while_it_slides_in (void)
{
  notify_often (TRUE);
  wait_until (list_toasts ()->len == 0);
  let_pass (AFTERMATH);
}

static void
the_window_can_be_closed_while_a_toast_waits (void)
{
  assay_notify (window, "First");
  assay_notify (window, "Second");
  close_and_start_again ();
  let_pass (AFTERMATH);
  g_assert_cmpuint (list_toasts ()->len, ==, 0);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  ADD_WINDOW_TEST (of_many_toasts_the_last_stays);
  ADD_WINDOW_TEST (a_toast_can_be_closed_while_it_slides_in);
  ADD_WINDOW_TEST (the_window_can_be_closed_while_a_toast_waits);
  return g_test_run ();
}
