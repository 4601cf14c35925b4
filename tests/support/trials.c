#include "trials.h"

#include "assay-load.h"
#include "checks.h"

static AssayView *
load (const char *path, GError **error)
{
  g_autoptr (AssayTrial) trial = assay_load (path, NULL, NULL, error);

  g_assert_true ((trial == NULL) != (*error == NULL));
  if (*error != NULL)
    assert_contains ((*error)->message, path);
  return trial != NULL ? hold (assay_view_new (trial)) : NULL;
}

AssayView *
try_load_view (const char *path)
{
  g_autoptr (GError) error = NULL;

  return load (path, &error);
}

static AssayView *
load_without_error (const char *path)
{
  g_autoptr (GError) error = NULL;
  AssayView *view = load (path, &error);

  g_assert_no_error (error);
  return view;
}

AssayView *
load_view (const char *path)
{
  AssayView *view = load_without_error (path);

  g_assert_cmpstr (warnings_of (view), ==, "");
  return view;
}

AssayView *
load_view_with_warnings (const char *path)
{
  AssayView *view = load_without_error (path);

  g_assert_cmpstr (warnings_of (view), !=, "");
  return view;
}

AssayView *
load_view_warning_of (const char *path, const char *warning)
{
  AssayView *view = load_view_with_warnings (path);

  assert_contains (warnings_of (view), warning);
  return view;
}

const GError *
load_error (const char *path)
{
  GError *error = NULL;

  g_assert_null (load (path, &error));
  return hold_with (error, (GDestroyNotify) g_error_free);
}

const char *
write_run (const char *name, ...)
{
  va_list threads;
  const char *events;

  va_start (threads, name);
  for (guint node = 0; (events = va_arg (threads, const char *)) != NULL; node++)
    scratch_write (hold_printf ("%s/profile.%u.0.0", name, node),
                   encode_text_profile ("TIME", events, NULL));
  va_end (threads);
  return scratch_path (name);
}

AssayView *
at_megahertz (AssayView *view, double megahertz)
{
  return hold (assay_view_with_speed (view, megahertz * 1e6));
}

AssayView *
in_range (AssayView *view, double from, double to)
{
  return hold (assay_view_with_time_range (view, from, to));
}

AssayView *
cut_to (AssayView *view, double from, double to)
{
  return hold (assay_view_cut (in_range (view, from, to), NULL));
}

const AssayTimeline *
timeline_of (AssayView *view)
{
  g_assert_nonnull (view);
  return assay_trial_get_timeline (assay_view_get_trial (view));
}

const AssayProfile *
profile_of (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);

  g_assert_nonnull (profile);
  return profile;
}

static void
append_number (GString *text, const char *before, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (g_string_append (text, before),
                   g_ascii_formatd (buffer, sizeof buffer, "%.15g", value));
}

static void
append_thread (GString *text, const AssayThread *thread, const char *name)
{
  g_string_append_printf (text, "%d.%d.%d %s", thread->id.node, thread->id.context,
                          thread->id.thread, name);
}

const char *
cells_of (AssayView *view)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint index = 0; index < profile->threads->len; index++)
    {
      const AssayThread *thread = assay_profile_thread (profile, index);

      for (guint event = 0; event < profile->events->len; event++)
        {
          gsize cell = assay_profile_find_cell (profile, thread, event);

          if (cell == ASSAY_NO_CELL)
            continue;
          append_thread (text, thread, assay_profile_get_event_name (profile, event));
          append_number (text, ": ", profile->calls[cell]);
          append_number (text, " ", profile->subcalls[cell]);
          for (guint metric = 0; metric < profile->metrics->len; metric++)
            {
              append_number (text, " ", assay_profile_metric (profile, metric)->exclusive[cell]);
              append_number (text, " ", assay_profile_metric (profile, metric)->inclusive[cell]);
            }
          g_string_append_c (text, '\n');
        }
    }
  return text->str;
}

const char *
user_cells_of (AssayView *view)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint index = 0; index < profile->threads->len; index++)
    for (guint event = 0; event < profile->user_events->len; event++)
      {
        const AssayThread *thread = assay_profile_thread (profile, index);
        const AssayUserCell *cell = assay_profile_find_user_cell (profile, thread, event);

        if (cell == NULL)
          continue;
        append_thread (text, thread, profile->user_events->pdata[event]);
        append_number (text, ": count ", cell->count);
        append_number (text, " min ", cell->min);
        append_number (text, " max ", cell->max);
        append_number (text, " mean ", cell->mean);
        append_number (text, " squares ", cell->sum_of_squares);
        g_string_append_c (text, '\n');
      }
  return text->str;
}

const char *
groups_of (AssayView *view)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      g_string_append_printf (text, "%s:", assay_profile_get_event_name (profile, i));
      for (const GSList *link = event->groups; link != NULL; link = link->next)
        g_string_append_printf (text, " %s",
                                (char *) profile->groups->pdata[GPOINTER_TO_UINT (link->data)]);
      g_string_append_c (text, '\n');
    }
  return text->str;
}

static void
append_metadata (GString *text, const GArray *metadata, const AssayThread *thread)
{
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (metadata, AssayAttribute, i);

      if (thread != NULL)
        append_thread (text, thread, "");
      g_string_append_printf (text, "%s=%s\n", attribute->key, attribute->value);
    }
}

const char *
metadata_of (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  GString *text = hold_bytes ("", 0);

  append_metadata (text, assay_trial_get_metadata (assay_view_get_trial (view)), NULL);
  for (guint i = 0; profile != NULL && i < profile->threads->len; i++)
    append_metadata (text, assay_profile_thread (profile, i)->metadata,
                     assay_profile_thread (profile, i));
  return text->str;
}

const char *
metrics_of (AssayView *view)
{
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile_of (view)->metrics->len; i++)
    g_string_append_printf (text, "%s\n", assay_profile_metric (profile_of (view), i)->name);
  return text->str;
}

const char *
warnings_of (AssayView *view)
{
  const GPtrArray *warnings = assay_trial_get_warnings (assay_view_get_trial (view));
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) warnings->pdata[i]);
  return text->str;
}

const char *
samples_of (AssayView *view)
{
  const GPtrArray *series = assay_trial_get_series (assay_view_get_trial (view));
  GString *text = hold_bytes ("", 0);

  g_assert_cmpuint (series->len, >, 0);
  for (gsize sample = 0; sample < assay_series_get_axis (series->pdata[0])->n_samples; sample++)
    {
      for (guint i = 0; i < series->len; i++)
        {
          double value;

          assay_series_read (series->pdata[i], sample, 1, &value);
          append_number (text, i > 0 ? " " : "", value);
        }
      g_string_append_c (text, '\n');
    }
  return text->str;
}
