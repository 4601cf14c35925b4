#include "assay-document.h"

#include <math.h>

#include "assay-job.h"
#include "assay-library-name.h"
#include "assay-loader.h"
#include "assay-ranking.h"
#include "assay-trial-file.h"
#include "assay-wait-causes.h"

#define DEFAULT_LIMIT 10

struct _AssayDocument
{
  GObject parent_instance;

  char *path, *name;
  AssaySignature *signature;
  const char *side;
  double speed;
  AssayView *view;
  /* The view as it was before a finding selected threads; or NULL. */
  AssayView *before_evidence;
  AssayDocumentState state;
  AssayDefinitions *definitions;
  GPtrArray *repeats;

  /* The job that makes the profile of the selected time. */
  GCancellable *cutting;
  AssayLoader loader;
  char *stamp;
  /* The load that runs may have read the files before they changed. */
  gboolean must_look_again;
  gboolean is_growing;
};

G_DEFINE_FINAL_TYPE (AssayDocument, assay_document, G_TYPE_OBJECT)

enum
{
  CHANGED,
  STATUS,
  LOADED,
  SEARCHED,
  SETTINGS_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
init_state (AssayDocumentState *state)
{
  *state = (AssayDocumentState){
    .query.limit = DEFAULT_LIMIT,
    .followed.thread = -1,
    .hidden_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .hidden_in_timeline = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .added_series = g_ptr_array_new_with_free_func (g_free),
    .clustering = ASSAY_CLUSTER_OPTIONS_INIT,
    .lineup.is_by_cluster = TRUE,
  };
}

static void
clear_state (AssayDocumentState *state)
{
  assay_query_clear (&state->query);
  g_hash_table_unref (state->hidden_series);
  g_hash_table_unref (state->hidden_in_timeline);
  g_ptr_array_unref (state->added_series);
  assay_cluster_options_clear (&state->clustering);
  g_clear_pointer (&state->clusters, assay_clusters_unref);
  g_strfreev (state->compared);
  g_free (state->sought);
}

void
assay_document_state_set_query (AssayDocumentState *state, const AssayQuery *query)
{
  assay_query_clear (&state->query);
  assay_query_copy (&state->query, query);
}

static void
add_series (AssayDocumentState *state, const char *metric)
{
  if (!g_ptr_array_find_with_equal_func (state->added_series, metric, g_str_equal, NULL))
    g_ptr_array_add (state->added_series, g_strdup (metric));
}

static void
choose_strip (AssayDocumentState *state, const char *metric)
{
  g_autofree char *lower_case = g_ascii_strdown (metric, -1);

  /* The preset MIPS stands for a trace's own series "mips". */
  g_hash_table_remove (state->hidden_series, lower_case);
  g_hash_table_insert (state->hidden_series, g_strdup (metric), GINT_TO_POINTER (FALSE));
  add_series (state, metric);
}

static void
copy_hidden (GHashTable *to, GHashTable *from)
{
  GHashTableIter choices;
  gpointer counter, is_hidden;

  g_hash_table_remove_all (to);
  g_hash_table_iter_init (&choices, from);
  while (g_hash_table_iter_next (&choices, &counter, &is_hidden))
    g_hash_table_insert (to, g_strdup (counter), is_hidden);
}

/* Takes over the query, the zoom and the strips. */
static void
copy_choices (AssayDocumentState *state, const AssayDocumentState *other)
{
  assay_document_state_set_query (state, &other->query);
  state->viewport = other->viewport;
  copy_hidden (state->hidden_series, other->hidden_series);
  copy_hidden (state->hidden_in_timeline, other->hidden_in_timeline);
  for (guint i = 0; i < other->added_series->len; i++)
    add_series (state, other->added_series->pdata[i]);
}

static void
assay_document_finalize (GObject *object)
{
  AssayDocument *self = ASSAY_DOCUMENT (object);

  assay_loader_stop (&self->loader);
  assay_job_cancel (&self->cutting);
  g_free (self->path);
  g_free (self->name);
  g_free (self->stamp);
  g_clear_pointer (&self->signature, assay_signature_unref);
  g_clear_object (&self->view);
  g_clear_object (&self->before_evidence);
  clear_state (&self->state);
  assay_definitions_unref (self->definitions);
  g_ptr_array_unref (self->repeats);
  G_OBJECT_CLASS (assay_document_parent_class)->finalize (object);
}

static void
assay_document_class_init (AssayDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_document_finalize;
  signals[CHANGED] = g_signal_new ("changed", ASSAY_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[STATUS] = g_signal_new ("status", ASSAY_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[LOADED] = g_signal_new ("loaded", ASSAY_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  signals[SEARCHED] = g_signal_new ("searched", ASSAY_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_PTR_ARRAY, G_TYPE_PTR_ARRAY);
  signals[SETTINGS_CHANGED] = g_signal_new ("settings-changed", ASSAY_TYPE_DOCUMENT,
                                            G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
assay_document_init (AssayDocument *self)
{
  init_state (&self->state);
  self->repeats = g_ptr_array_new ();
}

static void
announce_status (gpointer self)
{
  g_signal_emit (self, signals[STATUS], 0);
}

static void
take_view (AssayDocument *self, AssayView *view)
{
  g_clear_object (&self->view);
  self->view = view;
}

/* The clusters hold the view that they were found in, which is out of date once the document has
 * another name, speed, formula or time. */
static void
forget_clusters (AssayDocument *self)
{
  g_clear_pointer (&self->state.clusters, assay_clusters_unref);
}

static void
apply_definitions (AssayDocument *self)
{
  const GArray *formulas = self->definitions->formulas;
  g_autoptr (GPtrArray) series = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < formulas->len; i++)
    g_ptr_array_add (series, g_array_index (formulas, AssayUserFormula, i).name);
  g_ptr_array_extend (series, self->state.added_series, NULL, NULL);
  take_view (self, assay_view_with_definitions (self->view, self->definitions));
  take_view (self,
             assay_view_with_derived_series (self->view, (const char *const *) series->pdata));
}

const char *
assay_document_get_path (AssayDocument *self)
{
  return self->path;
}

const char *
assay_document_get_name (AssayDocument *self)
{
  return self->view != NULL ? assay_view_get_name (self->view) : self->name;
}

void
assay_document_set_name (AssayDocument *self, const char *name)
{
  if (g_str_equal (name, assay_document_get_name (self)))
    return;
  take_view (self, assay_view_with_name (self->view, name));
  assay_document_refresh_texts (self);
}

void
assay_document_refresh_texts (AssayDocument *self)
{
  forget_clusters (self);
  announce_status (self);
  assay_document_announce_change (self);
}

static gint64
get_library_id (AssayView *view)
{
  const AssayProvenance *provenance =
      view != NULL ? assay_trial_get_provenance (assay_view_get_trial (view)) : NULL;

  return provenance != NULL ? provenance->id : 0;
}

gint64
assay_document_get_library_id (AssayDocument *self)
{
  return get_library_id (self->view);
}

/* The selection stays as it is if this trial lacks one of those threads. */
static void
select_threads_of (AssayDocument *self, AssayView *other)
{
  AssayView *view = assay_view_with_threads_of (self->view, other);

  if (view != NULL)
    take_view (self, view);
}

static gboolean
have_same_threads (const AssayProfile *one, const AssayProfile *other)
{
  gboolean is_same = one != NULL && other != NULL && one->threads->len == other->threads->len;

  for (guint i = 0; is_same && i < one->threads->len; i++)
    is_same = assay_profile_thread (one, i)->role == assay_profile_thread (other, i)->role;
  return is_same;
}

static void
carry_over (AssayDocument *self, AssayView *old)
{
  const AssayProfile *profile = assay_view_get_profile (old, NULL);
  g_autoptr (AssayView) before_evidence = g_steal_pointer (&self->before_evidence);
  AssaySpan range;

  if (!have_same_threads (profile, assay_view_get_profile (self->view, NULL)))
    g_clear_pointer (&self->state.compared, g_strfreev);
  if (get_library_id (old) == get_library_id (self->view))
    take_view (self, assay_view_with_grouping (self->view, assay_view_get_grouping (old)));
  select_threads_of (self, before_evidence != NULL ? before_evidence : old);
  if (assay_view_get_selected_time (old, &range.from, &range.to))
    assay_document_select_time (self, range);
  if (assay_view_get_event (old) >= 0)
    assay_document_select_event (
        self,
        assay_view_find_event (
            self->view, assay_profile_get_event_name (profile, assay_view_get_event (old)), NULL));
}

static void
take_trial (AssayDocument *self, const AssayLoaded *loaded)
{
  g_autoptr (AssayView) old = g_steal_pointer (&self->view);

  if (self->speed == 0 || get_library_id (loaded->view) != get_library_id (old))
    self->speed = assay_view_get_speed (loaded->view);
  if (old == NULL)
    self->state.is_weak = assay_view_scales_weakly (loaded->view);
  g_clear_pointer (&self->signature, assay_signature_unref);
  self->signature = loaded->signature != NULL ? assay_signature_ref (loaded->signature) : NULL;
  g_free (self->stamp);
  self->stamp = g_strdup (loaded->stamp);
  forget_clusters (self);
  self->view = assay_view_with_speed (loaded->view, self->speed);
  take_view (self, assay_view_with_repeats (self->view, self->repeats));
  apply_definitions (self);
  if (old != NULL)
    carry_over (self, old);
}

static void
on_load_ended (gpointer owner, const AssayLoaded *loaded, const GError *error)
{
  /* A handler may close the document. */
  g_autoptr (AssayDocument) self = g_object_ref (owner);

  if (loaded->view != NULL)
    take_trial (self, loaded);
  if (self->must_look_again && error == NULL && self->view != NULL)
    assay_document_load_changes (self);
  announce_status (self);
  if (loaded->runs != NULL)
    g_signal_emit (self, signals[SEARCHED], 0, error == NULL ? loaded->runs : NULL,
                   loaded->remarks);
  g_signal_emit (self, signals[LOADED], 0, error);
  if (loaded->view != NULL)
    assay_document_announce_change (self);
}

AssayDocument *
assay_document_new (const char *path, AssayDefinitions *definitions)
{
  AssayDocument *self = g_object_new (ASSAY_TYPE_DOCUMENT, NULL);

  self->path = g_strdup (path);
  self->definitions = assay_definitions_ref (definitions);
  self->name = assay_location_get_title (path);
  self->loader = (AssayLoader){ self, announce_status, on_load_ended };
  return self;
}

static void
start_loading (AssayDocument *self, AssayTrial *unless_unchanged)
{
  self->must_look_again = FALSE;
  assay_loader_start (&self->loader,
                      &(AssayLoadRequest){ self->path, self->is_growing, self->view == NULL,
                                           unless_unchanged, self->stamp });
  announce_status (self);
}

void
assay_document_load (AssayDocument *self)
{
  start_loading (self, NULL);
}

void
assay_document_load_changes (AssayDocument *self)
{
  /* A recording and a stored trial are read again whenever they change. */
  if (self->is_growing || assay_location_is_stored (self->path))
    return;
  if (assay_loader_is_running (&self->loader))
    self->must_look_again = TRUE;
  else
    start_loading (self, assay_document_get_trial (self));
}

void
assay_document_load_from (AssayDocument *self, const char *path)
{
  g_free (self->path);
  self->path = g_strdup (path);
  assay_document_load (self);
}

void
assay_document_load_recording (AssayDocument *self, gboolean is_growing)
{
  self->is_growing = is_growing;
  assay_document_load (self);
}

gboolean
assay_document_is_growing (AssayDocument *self)
{
  return self->is_growing;
}

void
assay_document_cancel (AssayDocument *self)
{
  assay_loader_stop (&self->loader);
  announce_status (self);
}

gboolean
assay_document_is_loading (AssayDocument *self)
{
  return assay_loader_is_running (&self->loader) && !(self->is_growing && self->view != NULL);
}

double
assay_document_get_progress (AssayDocument *self)
{
  return assay_loader_get_progress (&self->loader);
}

AssayView *
assay_document_get_view (AssayDocument *self)
{
  return self->view;
}

AssayTrial *
assay_document_get_trial (AssayDocument *self)
{
  return self->view != NULL ? assay_view_get_trial (self->view) : NULL;
}

AssayDocumentState *
assay_document_get_state (AssayDocument *self)
{
  return &self->state;
}

void
assay_document_announce_change (AssayDocument *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

const AssaySignature *
assay_document_get_signature (AssayDocument *self)
{
  return self->signature;
}

void
assay_document_set_clusters (AssayDocument *self, const AssayClusterOptions *options,
                             AssayClusters *clusters)
{
  assay_cluster_options_clear (&self->state.clustering);
  assay_cluster_options_copy (&self->state.clustering, options);
  forget_clusters (self);
  self->state.clusters = assay_clusters_ref (clusters);
  assay_document_announce_change (self);
}

void
assay_document_set_speed (AssayDocument *self, double hertz)
{
  if (hertz == self->speed)
    return;
  self->speed = hertz;
  if (self->view == NULL)
    return;
  take_view (self, assay_view_with_speed (self->view, hertz));
  forget_clusters (self);
  g_signal_emit (self, signals[SETTINGS_CHANGED], 0);
  assay_document_announce_change (self);
}

double
assay_document_get_speed (AssayDocument *self)
{
  return self->speed;
}

void
assay_document_set_definitions (AssayDocument *self, AssayDefinitions *definitions)
{
  assay_definitions_unref (self->definitions);
  self->definitions = assay_definitions_ref (definitions);
  if (self->view == NULL)
    return;
  apply_definitions (self);
  forget_clusters (self);
  assay_document_announce_change (self);
}

void
assay_document_show_series (AssayDocument *self, const char *metric)
{
  choose_strip (&self->state, metric);
  apply_definitions (self);
  assay_document_announce_change (self);
}

void
assay_document_show_metric (AssayDocument *self, const char *metric)
{
  AssayQuery *query = &self->state.query;

  g_free (query->metric);
  query->metric = g_strdup (metric);
  if (query->by == ASSAY_MEASURE_CALLS)
    query->by = ASSAY_MEASURE_EXCLUSIVE;
  assay_document_show_series (self, metric);
}

void
assay_document_show_event (AssayDocument *self, int event)
{
  self->state.must_list_event = TRUE;
  assay_document_select_event (self, event);
  assay_document_announce_change (self);
}

void
assay_document_set_repeats (AssayDocument *self, GPtrArray *trials)
{
  if (trials->len == self->repeats->len
      && (trials->len == 0
          || memcmp (trials->pdata, self->repeats->pdata, trials->len * sizeof (gpointer)) == 0))
    return;
  g_ptr_array_unref (self->repeats);
  self->repeats = g_ptr_array_ref (trials);
  take_view (self, assay_view_with_repeats (self->view, trials));
  assay_document_announce_change (self);
}

void
assay_document_copy_choices (AssayDocument *self, AssayDocument *other)
{
  copy_choices (&self->state, &other->state);
  apply_definitions (self);
  select_threads_of (self, other->view);
  assay_document_announce_change (self);
}

static void
select_indexes (AssayDocument *self, const guint *indexes, guint count)
{
  AssayView *view = assay_view_with_threads (self->view, indexes, count, NULL);

  g_clear_object (&self->before_evidence);
  if (view != NULL)
    take_view (self, view);
  assay_document_announce_change (self);
}

void
assay_document_select_threads (AssayDocument *self, const GArray *threads)
{
  gboolean is_all =
      threads == NULL || threads->len == assay_view_get_profile (self->view, NULL)->threads->len;

  select_indexes (self, is_all ? NULL : (const guint *) threads->data, is_all ? 0 : threads->len);
}

void
assay_document_select_thread (AssayDocument *self, int thread)
{
  select_indexes (self, &(guint){ thread }, thread >= 0 ? 1 : 0);
}

int
assay_document_get_thread (AssayDocument *self)
{
  return assay_view_has_thread_selection (self->view) && assay_view_get_n_threads (self->view) == 1
             ? (int) assay_view_get_thread (self->view, 0)
             : -1;
}

void
assay_document_visit_evidence (AssayDocument *self, const GArray *threads)
{
  AssayView *before = g_object_ref (self->view);

  assay_document_select_threads (self, threads);
  g_clear_object (&self->before_evidence);
  self->before_evidence = before;
}

void
assay_document_leave_evidence (AssayDocument *self)
{
  g_autoptr (AssayView) before = g_steal_pointer (&self->before_evidence);

  if (before == NULL)
    return;
  select_threads_of (self, before);
  assay_document_announce_change (self);
}

static void
seek (AssayDocument *self, const char *name)
{
  g_free (self->state.sought);
  self->state.sought = g_strdup (name);
}

void
assay_document_show_path (AssayDocument *self, int event)
{
  self->state.shows_path = TRUE;
  self->state.followed.thread = -1;
  self->state.viewport = (AssaySpan){ 0, 0 };
  seek (self, event >= 0
                  ? assay_profile_get_event_label (assay_view_get_profile (self->view, NULL), event)
                  : "");
  assay_document_announce_change (self);
}

void
assay_document_follow_wait (AssayDocument *self, const AssayWait *wait, gboolean zooms)
{
  self->state.followed.thread = (int) wait->thread;
  self->state.followed.time = (wait->start + wait->end) / 2;
  if (zooms)
    {
      assay_wait_frame (wait, &self->state.viewport.from, &self->state.viewport.to);
      seek (self, "");
    }
  assay_document_select_thread (self, -1);
}

void
assay_document_select_event (AssayDocument *self, int event)
{
  take_view (self, assay_view_with_event (self->view, event));
}

static void start_cutting (AssayDocument *self);

static gboolean
run_cutting (gpointer state, GCancellable *cancellable, GError **error)
{
  AssayView **view = state;
  g_autoptr (AssayView) whole = *view;

  *view = assay_view_cut (whole, error);
  return *view != NULL;
}

/* Where there is no memory for the cut, the selection goes. */
static void
finish_cutting (gpointer owner, gpointer state, const GError *error)
{
  AssayDocument *self = owner;

  take_view (self, error == NULL ? assay_view_with_cut_of (self->view, *(AssayView **) state)
                                 : assay_view_with_time_range (self->view, -INFINITY, INFINITY));
  if (assay_view_needs_cut (self->view))
    {
      start_cutting (self);
      return;
    }
  forget_clusters (self);
  assay_document_announce_change (self);
}

static void
clear_cutting (gpointer view)
{
  g_clear_object ((AssayView **) view);
}

/* One at a time, or a drag would pile them up. */
static void
start_cutting (AssayDocument *self)
{
  static const AssayJobKind kind = { run_cutting, finish_cutting, clear_cutting,
                                     sizeof (gpointer) };

  if (self->cutting == NULL)
    assay_job_start (&self->cutting, &kind, self, &(AssayView *){ g_object_ref (self->view) });
}

void
assay_document_select_time (AssayDocument *self, AssaySpan range)
{
  AssaySpan old;

  if (!(range.to > range.from))
    range = (AssaySpan){ -INFINITY, INFINITY };
  assay_view_get_selected_time (self->view, &old.from, &old.to);
  if (old.from == range.from && old.to == range.to)
    return;
  take_view (self, assay_view_with_time_range (self->view, range.from, range.to));
  if (assay_trial_get_timeline (assay_document_get_trial (self)) != NULL)
    start_cutting (self);
}

void
assay_document_set_grouping (AssayDocument *self, AssayGroupingRule *rule)
{
  take_view (self, assay_view_with_grouping (self->view, rule));
  g_clear_pointer (&self->state.query.group, g_free);
  g_signal_emit (self, signals[SETTINGS_CHANGED], 0);
  assay_document_announce_change (self);
}

void
assay_document_set_side (AssayDocument *self, const char *side)
{
  if (g_intern_string (side) == self->side)
    return;
  self->side = g_intern_string (side);
  announce_status (self);
}

const char *
assay_document_get_side (AssayDocument *self)
{
  return self->side;
}
