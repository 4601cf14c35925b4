#include "assay-intervals.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-memory.h"

typedef struct
{
  char *id, *counter;
  AssayUnit unit;
  /* NaN where there is none. */
  double *values;
  gsize capacity;
} Event;

static void
event_free (gpointer data)
{
  Event *event = data;

  g_free (event->id);
  g_free (event->counter);
  g_free (event->values);
  g_free (event);
}

AssayIntervals *
assay_intervals_new (void)
{
  AssayIntervals self = { g_new0 (double, 1), .capacity = 1,
                          g_ptr_array_new_with_free_func (event_free),
                          g_hash_table_new (g_str_hash, g_str_equal) };

  return g_memdup2 (&self, sizeof self);
}

void
assay_intervals_free (AssayIntervals *self)
{
  g_hash_table_unref (self->indexes);
  g_ptr_array_unref (self->events);
  g_free (self->edges);
  g_free (self);
}

static gboolean
check_size (gsize n_events, gsize length, GError **error)
{
  if (n_events > ASSAY_MAX_INTERVAL_EVENTS)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("The file is past the limit of %'d events"),
                       ASSAY_MAX_INTERVAL_EVENTS);
  return n_events * length <= ASSAY_MAX_INTERVAL_VALUES
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("The file is past the limit of %'d samples times events"),
                        ASSAY_MAX_INTERVAL_VALUES);
}

static gboolean
extend (Event *event, gsize from, gsize to, GError **error)
{
  if (!assay_try_reserve (&event->values, &event->capacity, to, sizeof (double), error))
    return FALSE;
  for (gsize i = from; i < to; i++)
    event->values[i] = NAN;
  return TRUE;
}

int
assay_intervals_find_event (const AssayIntervals *self, const char *id)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->indexes, id)) - 1;
}

int
assay_intervals_add_event (AssayIntervals *self, const char *id, const char *counter,
                           AssayUnit unit, GError **error)
{
  Event event = { .unit = unit };

  if (!check_size (self->events->len + 1, self->length, error)
      || !extend (&event, 0, self->length, error))
    return -1;
  event.id = g_strdup (id);
  event.counter = g_strdup (assay_counter_get_usual_name (counter));
  g_ptr_array_add (self->events, g_memdup2 (&event, sizeof event));
  g_hash_table_insert (self->indexes, event.id, GUINT_TO_POINTER (self->events->len));
  return (int) self->events->len - 1;
}

gboolean
assay_intervals_append (AssayIntervals *self, double end, GError **error)
{
  if (!(end > self->edges[self->length]) || isinf (end))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the time does not rise"));
  if (!check_size (self->events->len, self->length + 1, error)
      || !assay_try_reserve (&self->edges, &self->capacity, self->length + 2, sizeof end, error))
    return FALSE;
  for (guint i = 0; i < self->events->len; i++)
    if (!extend (self->events->pdata[i], self->length, self->length + 1, error))
      return FALSE;
  self->edges[++self->length] = end;
  return TRUE;
}

void
assay_intervals_count (AssayIntervals *self, guint event, double value)
{
  ((Event *) self->events->pdata[event])->values[self->length - 1] = value;
}

void
assay_intervals_fill_gaps (AssayIntervals *self, guint event)
{
  double *values = ((Event *) self->events->pdata[event])->values;

  for (gsize i = 0; i < self->length; i++)
    if (isnan (values[i]))
      values[i] = 0;
}

gboolean
assay_intervals_judge_fault (const AssayIntervals *self, AssayTrial *trial, guint line_number,
                             const GError *fault, GError **error)
{
  if (!g_error_matches (fault, ASSAY_ERROR, ASSAY_ERROR_DAMAGED))
    return assay_check_fault (fault, error);
  if (self->length == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("Line %u: %s"), line_number, fault->message);
  assay_trial_warn_of_damage (trial, _ ("Line %u: %s. The rest of the file is left out"),
                              line_number, fault->message);
  return TRUE;
}

static gsize
count_gaps (const Event *event, gsize length)
{
  gsize n_gaps = 0;

  for (gsize i = 0; i < length; i++)
    n_gaps += isnan (event->values[i]) != 0;
  return n_gaps;
}

/* Of two spellings of one counter, the one without modifiers stands for it, or else the first. */
static const Event *
find_main_spelling (const GPtrArray *events, const char *usual_name)
{
  const Event *found = NULL;

  for (guint i = 0; i < events->len; i++)
    {
      const Event *event = events->pdata[i];

      if ((found == NULL || (strchr (found->id, ':') != NULL && strchr (event->id, ':') == NULL))
          && g_str_equal (event->counter, usual_name))
        found = event;
    }
  return found;
}

void
assay_intervals_finish (AssayIntervals *self, AssayTrial *trial)
{
  g_autoptr (AssayTimeAxis) axis =
      self->is_total ? assay_time_axis_new_regular (1, 0, self->edges[1])
                     : assay_time_axis_new_explicit (self->length, g_steal_pointer (&self->edges));
  g_autoptr (GPtrArray) counted = g_ptr_array_new ();

  for (guint i = 0; i < self->events->len; i++)
    {
      Event *event = self->events->pdata[i];
      gsize n_gaps = count_gaps (event, self->length);

      if (n_gaps < self->length)
        g_ptr_array_add (counted, event);
      if (n_gaps > 0 && n_gaps < self->length)
        assay_trial_warn (
            trial, _ ("%s has no value in %'zu of the %'zu intervals, so its sum is too low"),
            event->id, n_gaps, self->length);
    }
  for (guint i = 0; i < counted->len; i++)
    {
      Event *event = counted->pdata[i];
      AssaySeriesInfo info = { event->id, event->id, event->id, ASSAY_SERIES_COUNT, event->unit };

      if (find_main_spelling (counted, event->counter) == event)
        {
          const char *title = assay_counter_get_title (event->counter);

          info.counter = event->counter;
          info.title = title != event->counter ? title : event->id;
        }
      assay_trial_take_series (
          trial, assay_series_new_double (&info, axis, g_steal_pointer (&event->values)));
    }
}
