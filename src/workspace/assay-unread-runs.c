#include "assay-unread-runs.h"

#include <math.h>

#include "assay-error.h"
#include "assay-kept-figures.h"
#include "assay-library-name.h"
#include "assay-run-finder.h"
#include "assay-slowdown.h"
#include "assay-trial-file.h"

#define UNREAD "unread"
/* New figures are kept this often, so that cancelling loses little. */
#define SECONDS_BETWEEN_SAVES 3

AssayView *
assay_view_new_unread (const char *location, const char *name)
{
  g_autoptr (AssayTrial) trial = assay_trial_new (UNREAD);

  assay_trial_set_origin (trial, location, name);
  return assay_view_new (trial);
}

static gboolean
is_unread (AssayView *view)
{
  return g_str_equal (assay_trial_get_format (assay_view_get_trial (view)), UNREAD);
}

static const char *
get_location (AssayView *view)
{
  return assay_trial_get_path (assay_view_get_trial (view));
}

static gboolean
add_run (AssayView *view, const char *folder, gpointer views, GError **error)
{
  g_ptr_array_add (views, assay_view_new_unread (get_location (view), assay_view_get_name (view)));
  return TRUE;
}

gboolean
assay_list_unread_runs (const char *location, GPtrArray *views, GPtrArray *remarks, GError **error)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_free);

  if (!assay_location_is_stored (location))
    return assay_find_runs (
        &(AssayRunFinder){ add_run, views, remarks, .ignores_unknown_files = TRUE }, location,
        error);
  if (!assay_location_expand (location, locations, error))
    return FALSE;
  for (guint i = 0; i < locations->len; i++)
    {
      g_autofree char *normal = assay_location_normalise (locations->pdata[i]);
      g_autofree char *name = assay_location_get_title (normal);

      g_ptr_array_add (views, assay_view_new_unread (normal, name));
    }
  return TRUE;
}

AssayView *
assay_view_read (AssayView *view, const AssayLoadOptions *options, GError **error)
{
  g_autoptr (AssayView) opened = NULL;
  g_autoptr (AssayView) named = NULL;
  g_autoptr (AssayView) defined = NULL;

  if (!is_unread (view))
    return g_object_ref (view);
  if ((opened = assay_open (get_location (view), options, g_cancellable_get_current (), error))
      == NULL)
    return NULL;
  named = assay_view_with_name (opened, assay_view_get_name (view));
  defined = assay_view_with_definitions (named, assay_view_get_definitions (view));
  return assay_view_get_speed (view) > 0
             ? assay_view_with_speed (defined, assay_view_get_speed (view))
             : g_steal_pointer (&defined);
}

typedef struct
{
  const GPtrArray *views;
  const AssayQuestion *question;
  char *spelt, *stamp;
  /* By view. */
  GPtrArray *runs;
  gint64 *ids;
  /* The indexes (guint) of the runs whose figures the library has yet to get. */
  GArray *unsaved;
} Gathering;

static void
gathering_clear (Gathering *self)
{
  g_free (self->spelt);
  g_free (self->stamp);
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_free (self->ids);
  g_array_unref (self->unsaved);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gathering, gathering_clear)

static AssayRunFigures *
recall (AssayDatabase *database, AssayView *view, const char *question, const char *stamp,
        gint64 *id)
{
  g_auto (GStrv) parts = assay_library_name_split (get_location (view), NULL);
  AssayKeptFigures kept = parts != NULL
                              ? assay_database_get_figures (database, parts, question, stamp)
                              : (AssayKeptFigures){ 0 };
  g_autoptr (GVariant) packed = kept.figures;
  AssayRunFigures *run = NULL;

  *id = kept.id;
  if (packed != NULL)
    {
      run = assay_run_figures_new (assay_view_get_name (view), get_location (view), packed);
      run->added = kept.added;
    }
  return run;
}

static gboolean
recall_all (Gathering *self, GError **error)
{
  g_autofree char *of_query = assay_question_spell (&(AssayQuestion){ self->question->query });
  /* The figures of the run time have the times of its largest events. */
  gboolean may_be_part = self->question->event != NULL && *of_query == '\0';
  g_autoptr (AssayDatabase) database = NULL;

  for (guint i = 0; i < self->views->len; i++)
    {
      AssayView *view = self->views->pdata[i];
      AssayRunFigures *run = NULL;

      /* With another speed than its own, a trial has other figures. */
      if (!is_unread (view) || !assay_location_is_stored (get_location (view))
          || assay_view_get_speed (view) > 0)
        continue;
      if (database == NULL)
        database = assay_database_begin (ASSAY_DATABASE_READ, g_cancellable_get_current ());
      if (may_be_part && (run = recall (database, view, "", self->stamp, &self->ids[i])) != NULL
          && !assay_run_figures_narrow (run, self->question->event))
        g_clear_pointer (&run, assay_run_figures_free);
      self->runs->pdata[i] =
          run != NULL ? run : recall (database, view, self->spelt, self->stamp, &self->ids[i]);
    }
  return database == NULL || assay_database_finish (database, error);
}

/* A library that cannot be written to only stays slow. */
static void
save (Gathering *self)
{
  g_autoptr (AssayDatabase) database = NULL;

  if (self->unsaved->len == 0)
    return;
  database = assay_database_begin (ASSAY_DATABASE_CHANGE, g_cancellable_get_current ());
  for (guint i = 0; i < self->unsaved->len; i++)
    {
      guint index = g_array_index (self->unsaved, guint, i);

      assay_database_put_figures (database, self->ids[index], self->spelt, self->stamp,
                                  ((AssayRunFigures *) self->runs->pdata[index])->packed);
    }
  assay_database_finish (database, NULL);
  g_array_set_size (self->unsaved, 0);
}

static gboolean
measure (Gathering *self, guint index, GError **error)
{
  const AssayLoadOptions options = {
    .omit_user_event_values = TRUE, .omit_timeline = TRUE, .omit_series = TRUE, .omit_lines = TRUE
  };
  AssayView *given = self->views->pdata[index];
  g_autoptr (GError) problem = NULL;
  g_autoptr (AssayView) view = assay_view_read (given, &options, &problem);
  const AssayProvenance *provenance =
      view != NULL ? assay_trial_get_provenance (assay_view_get_trial (view)) : NULL;
  g_autoptr (GVariant) packed =
      view != NULL ? assay_measure_figures (view, self->question, &problem) : NULL;
  AssayRunFigures *run;

  /* A run that lacks the metric still has its place in the order, which its metadata gives. */
  if (view != NULL && packed == NULL)
    packed = assay_measure_figures (view, &(AssayQuestion){ 0 }, NULL);
  if (!assay_check_cancelled (error))
    return FALSE;
  if (problem != NULL
      && (problem->domain == ASSAY_SLOWDOWN_MISUSE
          || (view == NULL && !g_error_matches (problem, ASSAY_ERROR, ASSAY_ERROR_DAMAGED))))
    return assay_check_fault (problem, error);
  self->runs->pdata[index] = run =
      assay_run_figures_new (assay_view_get_name (given), get_location (given), packed);
  run->added = provenance != NULL ? provenance->added : 0;
  if (problem != NULL)
    {
      run->problem = g_steal_pointer (&problem);
      run->value = NAN;
      run->has_events = FALSE;
    }
  else if (provenance != NULL && provenance->id != 0 && provenance->id == self->ids[index])
    {
      g_array_append_val (self->unsaved, index);
    }
  return TRUE;
}

static void
free_run (gpointer run)
{
  if (run != NULL)
    assay_run_figures_free (run);
}

GPtrArray *
assay_gather_figures (const GPtrArray *views, const AssayQuestion *question, GError **error)
{
  g_auto (Gathering) self = {
    views,
    question,
    assay_question_spell (question),
    assay_make_figures_stamp (
        question->query.metric != NULL ? assay_view_get_definitions (views->pdata[0]) : NULL),
    g_ptr_array_new_with_free_func (free_run),
    g_new0 (gint64, views->len),
    g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  gint64 saved_at = g_get_monotonic_time ();

  g_ptr_array_set_size (self.runs, (int) views->len);
  if (!recall_all (&self, error))
    return NULL;
  for (guint i = 0; i < views->len; i++)
    {
      if (self.runs->pdata[i] == NULL && !measure (&self, i, error))
        return NULL;
      if (g_get_monotonic_time () - saved_at > SECONDS_BETWEEN_SAVES * G_TIME_SPAN_SECOND)
        {
          save (&self);
          saved_at = g_get_monotonic_time ();
        }
    }
  save (&self);
  return g_steal_pointer (&self.runs);
}
