#include "assay-session.h"

#include "assay-comparison.h"

struct _AssaySession
{
  GObject parent_instance;

  GListStore *documents;
  GtkSelectionModel *selection;
  /* These point into the list. */
  AssayDocument *current, *pair[2];
  /* The set of those that have not loaded yet. */
  GHashTable *opening;
};

G_DEFINE_FINAL_TYPE (AssaySession, assay_session, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPENED,
  FAILED,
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

static void
on_selection_changed (AssaySession *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  /* With its last row unselected, the current trial stays. */
  if (!gtk_bitset_is_empty (selected))
    self->current = document_at (self, gtk_bitset_get_minimum (selected));
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
assay_session_finalize (GObject *object)
{
  AssaySession *self = ASSAY_SESSION (object);

  g_list_store_remove_all (self->documents);
  g_object_unref (self->selection);
  g_hash_table_unref (self->opening);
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
}

static void
assay_session_init (AssaySession *self)
{
  self->documents = g_list_store_new (ASSAY_TYPE_DOCUMENT);
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->documents)));
  self->opening = g_hash_table_new (NULL, NULL);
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
  g_signal_emit (self, signals[CHANGED], 0);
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

gboolean
assay_session_is_loading (AssaySession *self)
{
  for (guint i = 0; i < count_documents (self); i++)
    if (assay_document_is_loading (document_at (self, i)))
      return TRUE;
  return FALSE;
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

/* Runs of one study often have files of one name, such as tauprofile.xml. */
static void
tell_names_apart (AssaySession *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self);

  for (guint i = 0; i < loaded->len; i++)
    {
      AssayTrial *trial = assay_document_get_trial (loaded->pdata[i]);
      g_autofree char *longest = g_strdup (assay_trial_get_name (trial));

      for (guint j = 0; j < loaded->len; j++)
        {
          g_autofree char *name =
              assay_trial_get_name_apart_from (trial, assay_document_get_trial (loaded->pdata[j]));

          if (strlen (name) > strlen (longest))
            {
              g_free (longest);
              longest = g_steal_pointer (&name);
            }
        }
      assay_document_set_name (loaded->pdata[i], longest);
    }
}

static void
on_loaded (AssaySession *self, const GError *error, AssayDocument *document)
{
  gboolean is_new = g_hash_table_contains (self->opening, document);
  /* Two paths can lead to one trial: a run's folder, and a file in it. */
  AssayDocument *twin =
      is_new && error == NULL
          ? find_path (self, assay_trial_get_path (assay_document_get_trial (document)), document)
          : NULL;

  if (twin != NULL && self->current == document)
    assay_session_select (self, twin);
  if (is_new && (twin != NULL || error != NULL))
    {
      assay_session_close (self, document);
    }
  else
    {
      g_hash_table_remove (self->opening, document);
      tell_names_apart (self);
      g_signal_emit (self, signals[CHANGED], 0);
    }

  if (error != NULL)
    g_signal_emit (self, signals[FAILED], 0, error);
  else if (is_new && twin == NULL)
    g_signal_emit (self, signals[OPENED], 0, document);
}

AssayDocument *
assay_session_open (AssaySession *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (AssayDocument) document = NULL;
  AssayDocument *open = find_path (self, absolute, NULL);

  if (open != NULL)
    return open;
  document = assay_document_new (absolute);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_hash_table_add (self->opening, document);
  assay_document_load (document);
  g_list_store_append (self->documents, document);
  return document;
}

void
assay_session_close (AssaySession *self, AssayDocument *document)
{
  guint position = position_of (self, document);
  AssayDocument *next = self->current;

  if (next == document)
    next = document_at (self, position + 1 < count_documents (self) ? position + 1 : position - 1);
  if (document == self->pair[0] || document == self->pair[1])
    self->pair[0] = self->pair[1] = NULL;
  self->current = next;

  assay_document_cancel (document);
  g_hash_table_remove (self->opening, document);
  g_list_store_remove (self->documents, position);
  tell_names_apart (self);
  assay_session_select (self, next);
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
      g_signal_emit (self, signals[CHANGED], 0);
    }
}

static gboolean
is_loaded (AssayDocument *document)
{
  return document != NULL && assay_document_get_trial (document) != NULL;
}

static AssayDocument *
find_partner (AssaySession *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  guint position = position_of (self, self->current);

  if (gtk_bitset_get_size (selected) > 1)
    return document_at (self, gtk_bitset_get_nth (selected, 1));
  if (self->current == self->pair[0] || self->current == self->pair[1])
    return self->pair[self->current == self->pair[0] ? 1 : 0];

  for (guint distance = 1; distance < count_documents (self); distance++)
    {
      AssayDocument *near[] = { document_at (self, position - distance),
                                document_at (self, position + distance) };

      for (guint i = 0; i < G_N_ELEMENTS (near); i++)
        if (is_loaded (near[i])
            && assay_trials_compare (assay_document_get_trial (self->current),
                                     assay_document_get_trial (near[i]), NULL))
          return near[i];
    }
  return NULL;
}

gboolean
assay_session_get_pair (AssaySession *self, AssayDocument **a, AssayDocument **b)
{
  AssayDocument *partner = is_loaded (self->current) ? find_partner (self) : NULL;
  gboolean partner_is_a;

  *a = *b = NULL;
  if (!is_loaded (partner))
    return FALSE;
  partner_is_a = position_of (self, partner) < position_of (self, self->current);
  if ((self->pair[0] == partner && self->pair[1] == self->current)
      || (self->pair[1] == partner && self->pair[0] == self->current))
    partner_is_a = self->pair[0] == partner;
  *a = partner_is_a ? partner : self->current;
  *b = partner_is_a ? self->current : partner;
  return TRUE;
}

void
assay_session_choose_pair (AssaySession *self, AssayDocument *a, AssayDocument *b)
{
  self->pair[0] = a;
  self->pair[1] = b;
  assay_session_select (self, self->current == b ? b : a);
}
