#include "assay-session.h"

#include "assay-library-name.h"
#include "assay-memory.h"
#include "assay-models.h"
#include "assay-run-sets.h"
#include "assay-saved-definitions.h"

struct _AssaySession
{
  GObject parent_instance;

  GListStore *documents;
  GtkSelectionModel *selection;
  /* These point into the list. */
  AssayDocument *current;
  AssaySides chosen;
  AssayDefinitions *definitions;
  AssayRuleBook *rule_book;
  AssayLibraryIndex *library;
  /* From each document that has not loaded yet to whether it was opened quietly. */
  GHashTable *opening;
};

G_DEFINE_FINAL_TYPE (AssaySession, assay_session, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPENED,
  FAILED,
  MISSED,
  PASSED_OVER,
  SETTINGS_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static guint
count_documents (AssaySession *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->documents));
}

static AssayDocument *
document_at (AssaySession *self, guint position)
{
  g_autoptr (AssayDocument) document =
      g_list_model_get_item (G_LIST_MODEL (self->documents), position);

  return document;
}

static guint
position_of (AssaySession *self, AssayDocument *document)
{
  guint position = 0;

  g_list_store_find (self->documents, document, &position);
  return position;
}

/* The first run of each side carries the others as its repeats. */
static void
announce_change (AssaySession *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self);
  g_auto (AssaySides) sides = assay_session_get_sides (self);

  for (guint i = 0; i < loaded->len; i++)
    {
      g_autoptr (GPtrArray) repeats = assay_sides_list_repeats (&sides, loaded->pdata[i]);

      assay_document_set_repeats (loaded->pdata[i], repeats);
    }
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_selection_changed (AssaySession *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  /* With its last row unselected, the current trial stays. */
  if (!gtk_bitset_is_empty (selected))
    self->current = document_at (self, gtk_bitset_get_minimum (selected));
  announce_change (self);
}

static void
remove_documents (AssaySession *self)
{
  assay_memory_free_many ((GDestroyNotify) g_list_store_remove_all, self->documents);
}

static void
assay_session_finalize (GObject *object)
{
  AssaySession *self = ASSAY_SESSION (object);

  remove_documents (self);
  g_object_unref (self->selection);
  g_hash_table_unref (self->opening);
  assay_sides_clear (&self->chosen);
  g_object_unref (self->rule_book);
  /* A widget can outlive the window, and must not hear of a listing that ends after the session. */
  g_object_run_dispose (G_OBJECT (self->library));
  g_object_unref (self->library);
  assay_definitions_unref (self->definitions);
  G_OBJECT_CLASS (assay_session_parent_class)->finalize (object);
}

static void
assay_session_class_init (AssaySessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_session_finalize;
  signals[CHANGED] = g_signal_new ("changed", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[OPENED] = g_signal_new ("opened", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, ASSAY_TYPE_DOCUMENT);
  signals[FAILED] = g_signal_new ("failed", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  signals[MISSED] = g_signal_new ("missed", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, ASSAY_TYPE_DOCUMENT);
  signals[PASSED_OVER] = g_signal_new ("passed-over", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_PTR_ARRAY);
  signals[SETTINGS_CHANGED] =
      g_signal_new ("settings-changed", ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, ASSAY_TYPE_DOCUMENT);
}

/* A stored trial that is open follows its renaming. One that was removed stays, until another takes
 * its name. */
static void
follow_library (AssaySession *self)
{
  for (guint i = 0; i < count_documents (self); i++)
    {
      AssayDocument *document = document_at (self, i);
      const char *path = assay_document_get_path (document);
      gint64 id = assay_document_get_library_id (document);
      const AssayLibraryEntry *entry = assay_library_index_find_id (self->library, id);
      const AssayLibraryEntry *namesake = assay_library_index_find (self->library, path);

      if (entry != NULL && entry != namesake)
        assay_document_load_from (document, entry->location);
      else if (entry == NULL && id != 0 && namesake != NULL)
        assay_document_load (document);
    }
}

static void
assay_session_init (AssaySession *self)
{
  self->documents = g_list_store_new (ASSAY_TYPE_DOCUMENT);
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->documents)));
  self->opening = g_hash_table_new (NULL, NULL);
  self->rule_book = g_object_new (ASSAY_TYPE_RULE_BOOK, NULL);
  self->library = g_object_new (ASSAY_TYPE_LIBRARY_INDEX, NULL);
  g_signal_connect_object (self->library, "changed", G_CALLBACK (follow_library), self,
                           G_CONNECT_SWAPPED);
  self->chosen = assay_sides_new ();
  self->definitions = assay_definitions_new (NULL);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
}

GtkSelectionModel *
assay_session_get_selection (AssaySession *self)
{
  return self->selection;
}

AssayDocument *
assay_session_get_current (AssaySession *self)
{
  return self->current;
}

void
assay_session_select (AssaySession *self, AssayDocument *document)
{
  self->current = document;
  if (document != NULL)
    gtk_selection_model_select_item (self->selection, position_of (self, document), TRUE);
  announce_change (self);
}

void
assay_session_select_several (AssaySession *self, const GPtrArray *documents)
{
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count_documents (self));

  for (guint i = 0; i < documents->len; i++)
    gtk_bitset_add (selected, position_of (self, documents->pdata[i]));
  gtk_selection_model_set_selection (self->selection, selected, all);
}

GPtrArray *
assay_session_list_loaded (AssaySession *self)
{
  GPtrArray *loaded = g_ptr_array_new ();

  for (guint i = 0; i < count_documents (self); i++)
    if (assay_document_get_trial (document_at (self, i)) != NULL)
      g_ptr_array_add (loaded, document_at (self, i));
  return loaded;
}

GPtrArray *
assay_session_list_selected (AssaySession *self)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < count_documents (self); i++)
    if (gtk_selection_model_is_selected (self->selection, i)
        && assay_document_get_trial (document_at (self, i)) != NULL)
      g_ptr_array_add (selected, document_at (self, i));
  return selected;
}

GPtrArray *
assay_session_list_series (AssaySession *self)
{
  g_autoptr (GPtrArray) selected = assay_session_list_selected (self);
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self);
  const GPtrArray *candidates = selected->len >= ASSAY_FEWEST_TO_SCALE ? selected : loaded;
  const AssaySignature *program =
      self->current != NULL ? assay_document_get_signature (self->current) : NULL;
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (guint));
  GPtrArray *series = g_ptr_array_new ();

  for (guint i = 0; i < candidates->len && self->current != NULL; i++)
    {
      const AssaySignature *signature = assay_document_get_signature (candidates->pdata[i]);
      const AssayProfile *profile =
          assay_trial_get_profile (assay_document_get_trial (candidates->pdata[i]));

      if (signature != NULL
          && (candidates == selected
              || (program != NULL && assay_signatures_match (signature, program))))
        {
          g_array_append_vals (sizes, &(guint){ assay_profile_count_threads (profile) }, 1);
          g_ptr_array_add (series, candidates->pdata[i]);
        }
    }
  /* Runs of one size have a model over some other parameter, which is only offered on request. */
  if (!assay_sizes_make_series (sizes)
      && !(candidates == selected && sizes->len >= ASSAY_FEWEST_TO_MODEL))
    g_ptr_array_set_size (series, 0);
  return series;
}

gboolean
assay_session_is_loading (AssaySession *self)
{
  for (guint i = 0; i < count_documents (self); i++)
    if (assay_document_is_loading (document_at (self, i)))
      return TRUE;
  return FALSE;
}

typedef struct
{
  gpointer owner;
  AssayLoadedFunc func;
  GVariant *data;
} Wait;

static void
free_wait (gpointer wait, GClosure *closure)
{
  g_variant_unref (((Wait *) wait)->data);
  g_free (wait);
}

static void
go_on_if_loaded (AssaySession *session, Wait *wait)
{
  Wait copy = *wait;

  if (assay_session_is_loading (session))
    return;
  g_variant_ref (copy.data);
  g_signal_handlers_disconnect_by_data (session, wait);
  copy.func (copy.owner, copy.data);
  g_variant_unref (copy.data);
}

void
assay_session_when_loaded (AssaySession *self, gpointer owner, AssayLoadedFunc func, GVariant *data)
{
  Wait *wait = g_memdup2 (&(Wait){ owner, func, g_variant_ref_sink (data) }, sizeof (Wait));
  GClosure *closure = g_cclosure_new (G_CALLBACK (go_on_if_loaded), wait, free_wait);

  g_object_watch_closure (owner, closure);
  g_signal_connect_closure (self, "changed", closure, TRUE);
  go_on_if_loaded (self, wait);
}

static AssayDocument *
find_path (AssaySession *self, const char *path, AssayDocument *other_than)
{
  for (guint i = 0; i < count_documents (self); i++)
    {
      AssayDocument *document = document_at (self, i);
      AssayTrial *trial = assay_document_get_trial (document);

      if (document != other_than
          && (trial != NULL
                  ? g_str_equal (assay_trial_get_path (trial), path)
                  : other_than == NULL && g_str_equal (assay_document_get_path (document), path)))
        return document;
    }
  return NULL;
}

AssayDocument *
assay_session_find (AssaySession *self, const char *path)
{
  return find_path (self, path, NULL);
}

static void
tell_names_apart (AssaySession *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self);
  g_autoptr (GPtrArray) trials = g_ptr_array_new ();
  g_autoptr (GHashTable) names = NULL;

  for (guint i = 0; i < loaded->len; i++)
    g_ptr_array_add (trials, assay_document_get_trial (loaded->pdata[i]));
  names = assay_trials_name_apart (trials);
  for (guint i = 0; i < loaded->len; i++)
    assay_document_set_name (loaded->pdata[i], g_hash_table_lookup (names, trials->pdata[i]));
}

static void
on_loaded (AssaySession *self, const GError *error, AssayDocument *document)
{
  gboolean is_new = g_hash_table_contains (self->opening, document);
  gboolean is_quiet = g_hash_table_lookup (self->opening, document) != NULL;
  AssayTrial *trial = assay_document_get_trial (document);
  /* Two paths can lead to one trial: a run's folder, and a file in it. */
  AssayDocument *twin =
      is_new && trial != NULL ? find_path (self, assay_trial_get_path (trial), document) : NULL;

  if (is_quiet && trial == NULL)
    g_signal_emit (self, signals[MISSED], 0, document);
  if (twin != NULL)
    assay_document_load_changes (twin);
  if (twin != NULL && self->current == document)
    assay_session_select (self, twin);
  if (is_new && (twin != NULL || trial == NULL))
    {
      assay_session_close (self, document);
    }
  else
    {
      g_hash_table_remove (self->opening, document);
      tell_names_apart (self);
      announce_change (self);
    }

  if (is_quiet)
    return;
  if (error != NULL)
    g_signal_emit (self, signals[FAILED], 0, error);
  else if (is_new && trial != NULL && twin == NULL)
    g_signal_emit (self, signals[OPENED], 0, document);
}

static AssayDocument *open_location (AssaySession *self, const char *path, gboolean is_quiet,
                                     guint position);

/* The runs take the place of their folder, which is closed next. */
static void
on_searched (AssaySession *self, GPtrArray *paths, GPtrArray *remarks, AssayDocument *folder)
{
  AssayDocument *first = NULL;

  if (g_hash_table_lookup (self->opening, folder) != NULL)
    return;
  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      AssayDocument *run = open_location (self, paths->pdata[i], FALSE, position_of (self, folder));

      first = first != NULL ? first : run;
    }
  if (first != NULL && self->current == folder)
    assay_session_select (self, first);
  if (remarks->len > 0)
    g_signal_emit (self, signals[PASSED_OVER], 0, remarks);
}

static void
on_settings_changed (AssaySession *self, AssayDocument *document)
{
  g_signal_emit (self, signals[SETTINGS_CHANGED], 0, document);
}

static AssayDocument *
open_location (AssaySession *self, const char *path, gboolean is_quiet, guint position)
{
  g_autofree char *absolute = assay_location_normalise (path);
  g_autoptr (AssayDocument) document = NULL;
  AssayDocument *open = find_path (self, absolute, NULL);

  if (open != NULL)
    {
      assay_document_load_changes (open);
      return open;
    }
  document = assay_document_new (absolute, self->definitions);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "searched", G_CALLBACK (on_searched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "settings-changed", G_CALLBACK (on_settings_changed), self,
                           G_CONNECT_SWAPPED);
  g_hash_table_insert (self->opening, document, GINT_TO_POINTER (is_quiet));
  assay_document_load (document);
  g_list_store_insert (self->documents, position, document);
  return document;
}

AssayDocument *
assay_session_open (AssaySession *self, const char *path)
{
  return open_location (self, path, FALSE, count_documents (self));
}

AssayDocument *
assay_session_open_quietly (AssaySession *self, const char *path)
{
  return open_location (self, path, TRUE, count_documents (self));
}

static guint
count_selected (AssaySession *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  return gtk_bitset_get_size (selected);
}

static void
remember_sides (AssaySession *self, const AssaySides *sides)
{
  assay_sides_clear (&self->chosen);
  self->chosen = assay_sides_copy (sides);
}

void
assay_session_close (AssaySession *self, AssayDocument *document)
{
  guint position = position_of (self, document);
  g_auto (AssaySides) sides = assay_session_get_sides (self);
  AssayDocument *next = self->current;
  gboolean was_compared = FALSE;

  if (next == document)
    next = document_at (self, position + 1 < count_documents (self) ? position + 1 : position - 1);
  /* The other runs stay on their sides. */
  if (count_selected (self) > 2)
    remember_sides (self, &sides);
  for (guint side = 0; side < 2; side++)
    was_compared |= g_ptr_array_remove (self->chosen.runs[side], document);
  if (was_compared && self->current == document && assay_sides_are_filled (&self->chosen))
    next = self->chosen.runs[0]->pdata[0];
  self->current = next;

  assay_document_cancel (document);
  g_hash_table_remove (self->opening, document);
  g_list_store_remove (self->documents, position);
  tell_names_apart (self);
  assay_session_select (self, next);
}

void
assay_session_close_all (AssaySession *self)
{
  for (guint i = 0; i < count_documents (self); i++)
    assay_document_cancel (document_at (self, i));
  g_hash_table_remove_all (self->opening);
  for (guint side = 0; side < 2; side++)
    g_ptr_array_set_size (self->chosen.runs[side], 0);
  self->current = NULL;
  remove_documents (self);
  announce_change (self);
}

void
assay_session_cancel (AssaySession *self, AssayDocument *document)
{
  if (assay_document_get_trial (document) == NULL)
    {
      assay_session_close (self, document);
    }
  else
    {
      assay_document_cancel (document);
      announce_change (self);
    }
}

static gboolean
compares_threads (AssaySession *self)
{
  return self->current != NULL && assay_document_get_state (self->current)->compared != NULL
         && count_selected (self) <= 1;
}

void
assay_session_compare_threads (AssaySession *self, AssayDocument *document,
                               const char *const *lists)
{
  AssayDocumentState *state = assay_document_get_state (document);
  /* @lists may be the old ones. */
  GStrv before = state->compared;

  state->compared = g_strdupv ((GStrv) lists);
  g_strfreev (before);
  assay_session_select (self, document);
  assay_document_announce_change (document);
}

AssaySides
assay_session_get_sides (AssaySession *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self);
  g_autoptr (GPtrArray) selected = assay_session_list_selected (self);

  if (!g_ptr_array_find (loaded, self->current, NULL) || compares_threads (self))
    return assay_sides_new ();
  if (count_selected (self) > 1)
    return assay_sides_of_halves (selected);
  if (assay_sides_are_filled (&self->chosen)
      && assay_sides_find (&self->chosen, self->current) >= 0)
    return assay_sides_copy (&self->chosen);
  return assay_sides_of_neighbours (loaded, self->current);
}

void
assay_session_choose_sides (AssaySession *self, const AssaySides *sides)
{
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < sides->runs[side]->len; i++)
      g_clear_pointer (&assay_document_get_state (sides->runs[side]->pdata[i])->compared,
                       g_strfreev);
  remember_sides (self, sides);
  assay_session_select (self, assay_sides_find (sides, self->current) >= 0
                                  ? self->current
                                  : sides->runs[0]->pdata[0]);
}

gboolean
assay_session_get_pair (AssaySession *self, AssayDocument **a, AssayDocument **b)
{
  g_auto (AssaySides) sides = assay_session_get_sides (self);
  gboolean has_pair = assay_sides_are_filled (&sides);

  if (compares_threads (self))
    {
      *a = *b = self->current;
      return TRUE;
    }
  *a = has_pair ? sides.runs[0]->pdata[0] : NULL;
  *b = has_pair ? sides.runs[1]->pdata[0] : NULL;
  return has_pair;
}

void
assay_session_swap (AssaySession *self)
{
  g_auto (AssaySides) sides = assay_session_get_sides (self);

  if (compares_threads (self))
    {
      GStrv lists = assay_document_get_state (self->current)->compared;

      assay_session_compare_threads (self, self->current,
                                     (const char *[]){ lists[1], lists[0], NULL });
    }
  if (!assay_sides_are_filled (&sides))
    return;
  /* A comparison shows what was chosen for A, which has to stay the same. */
  assay_document_copy_choices (sides.runs[1]->pdata[0], sides.runs[0]->pdata[0]);
  assay_session_choose_sides (self, &(AssaySides){ { sides.runs[1], sides.runs[0] } });
}

AssayLibraryIndex *
assay_session_get_library (AssaySession *self)
{
  return self->library;
}

AssayRuleBook *
assay_session_get_rule_book (AssaySession *self)
{
  return self->rule_book;
}

AssayDefinitions *
assay_session_get_definitions (AssaySession *self)
{
  return self->definitions;
}

static void
take_definitions (AssaySession *self, AssayDefinitions *definitions)
{
  assay_definitions_unref (self->definitions);
  self->definitions = definitions;
  for (guint i = 0; i < count_documents (self); i++)
    assay_document_set_definitions (document_at (self, i), definitions);
}

static gboolean
have_same_formulas (const AssayDefinitions *a, const AssayDefinitions *b)
{
  gboolean is_same = a->formulas->len == b->formulas->len;

  for (guint i = 0; is_same && i < a->formulas->len; i++)
    {
      const AssayUserFormula *of_a = &g_array_index (a->formulas, AssayUserFormula, i),
                             *of_b = &g_array_index (b->formulas, AssayUserFormula, i);

      is_same = g_str_equal (of_a->name, of_b->name) && g_str_equal (of_a->text, of_b->text);
    }
  return is_same;
}

gboolean
assay_session_load_formulas (AssaySession *self, GError **error)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);

  definitions->power_model = self->definitions->power_model;
  if (!assay_load_formulas (definitions, error))
    return FALSE;
  /* New ones make every trial cluster its threads and draw its timeline again. */
  if (!have_same_formulas (definitions, self->definitions))
    take_definitions (self, g_steal_pointer (&definitions));
  return TRUE;
}

void
assay_session_set_power_model (AssaySession *self, const AssayPowerModel *model)
{
  AssayDefinitions *definitions = assay_definitions_new (self->definitions);

  definitions->power_model = *model;
  take_definitions (self, definitions);
}
