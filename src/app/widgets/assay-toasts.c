#include "assay-toasts.h"

#include "assay-widgets.h"

#define TOAST_SECONDS 5
#define OFFER_SECONDS 10

/* libadwaita 1.2 frees a toast's state once it has faded out, and uses that state again when the
 * toast has slid in, which takes longer. So here no toast is dismissed while it slides in, be it by
 * the next one, by its buttons or by Escape. */
#define LONGEST_SLIDE (500 * G_TIME_SPAN_MILLISECOND)

#define TOASTS_KEY "assay-toasts"

typedef struct
{
  AdwToastOverlay *overlay;
  /* Until it is dismissed. The overlay holds it. */
  AdwToast *shown;
  /* The frame time at which it will be in place; 0 once it is. */
  gint64 arrival;
  gboolean must_go;
  AdwToast *next;
} Toasts;

static void advance (Toasts *self);

static void
on_dismissed (AdwToast *toast, GObject *overlay)
{
  Toasts *self = g_object_get_data (overlay, TOASTS_KEY);

  self->must_go = self->arrival != 0;
  if (self->must_go)
    g_signal_stop_emission_by_name (toast, "dismissed");
  else
    self->shown = NULL;
}

/* By the clock that the slide goes by, which stands still while no frame is drawn. */
static gboolean
wait_for_arrival (GtkWidget *overlay, GdkFrameClock *clock, gpointer data)
{
  Toasts *self = data;

  if (gdk_frame_clock_get_frame_time (clock) < self->arrival)
    return G_SOURCE_CONTINUE;
  self->arrival = 0;
  advance (self);
  return G_SOURCE_REMOVE;
}

static void
advance (Toasts *self)
{
  GtkWidget *overlay = GTK_WIDGET (self->overlay);

  if (self->arrival != 0)
    return;
  /* adw_toast_dismiss() would take one whose dismissal was put off for gone. */
  if (self->shown != NULL && (self->must_go || self->next != NULL))
    g_signal_emit_by_name (self->shown, "dismissed");
  if (self->next == NULL)
    return;

  self->shown = g_steal_pointer (&self->next);
  /* First, so that it can keep the signal from the overlay. */
  g_signal_connect_object (self->shown, "dismissed", G_CALLBACK (on_dismissed), overlay, 0);
  adw_toast_overlay_add_toast (self->overlay, self->shown);
  if (gtk_widget_get_mapped (overlay) && adw_get_enable_animations (overlay))
    {
      self->arrival =
          gdk_frame_clock_get_frame_time (gtk_widget_get_frame_clock (overlay)) + LONGEST_SLIDE;
      gtk_widget_add_tick_callback (overlay, wait_for_arrival, self, NULL);
    }
}

static void
free_toasts (gpointer self)
{
  g_clear_object (&((Toasts *) self)->next);
  g_free (self);
}

void
assay_offer (gpointer widget, const char *text, const char *label, const char *action)
{
  AdwToastOverlay *overlay =
      assay_widget_find_shown (GTK_WIDGET (gtk_widget_get_root (widget)), ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *markup = g_markup_escape_text (text, -1);
  Toasts *self = g_object_get_data (G_OBJECT (overlay), TOASTS_KEY);

  if (self == NULL)
    {
      self = g_memdup2 (&(Toasts){ overlay }, sizeof (Toasts));
      g_object_set_data_full (G_OBJECT (overlay), TOASTS_KEY, self, free_toasts);
    }
  g_clear_object (&self->next);
  self->next = adw_toast_new (markup);
  adw_toast_set_timeout (self->next, action != NULL ? OFFER_SECONDS : TOAST_SECONDS);
  adw_toast_set_button_label (self->next, label);
  adw_toast_set_detailed_action_name (self->next, action);
  advance (self);
}

void
assay_notify (gpointer widget, const char *text)
{
  assay_offer (widget, text, NULL, NULL);
}
