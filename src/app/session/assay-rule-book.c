#include "assay-rule-book.h"

#include "assay-job.h"
#include "assay-rule-folder.h"

/* An editor saves in several steps. */
#define QUIET_MS 150

struct _AssayRuleBook
{
  GObject parent_instance;

  AssayRuleSet *rules;
  char *problems;
  gboolean uses_usual;
  /* The paths, and a monitor for each, after that of the folder. */
  GPtrArray *loaded, *monitors;
  guint quiet_source;
  GCancellable *reading;
};

G_DEFINE_FINAL_TYPE (AssayRuleBook, assay_rule_book, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  gboolean uses_usual;
  GPtrArray *paths;
  AssayRuleSet *rules;
  GPtrArray *problems;
} Reading;

static gboolean
run_reading (gpointer state, GCancellable *cancellable, GError **error)
{
  Reading *reading = state;
  g_autoptr (GError) problem = NULL;
  g_auto (GStrv) saved = reading->uses_usual ? assay_list_rule_files (&problem) : NULL;

  if (problem != NULL)
    g_ptr_array_add (reading->problems, g_strdup (problem->message));
  for (int i = 0; saved != NULL && saved[i] != NULL; i++)
    if (!g_ptr_array_find_with_equal_func (reading->paths, saved[i], g_str_equal, NULL))
      g_ptr_array_add (reading->paths, g_strdup (saved[i]));
  reading->rules = assay_rule_set_gather (
      reading->uses_usual, (const char *const *) reading->paths->pdata, reading->problems);
  return TRUE;
}

static void
finish_reading (gpointer owner, gpointer state, const GError *error)
{
  AssayRuleBook *self = owner;
  Reading *reading = state;

  assay_rule_set_unref (self->rules);
  self->rules = assay_rule_set_ref (reading->rules);
  g_free (self->problems);
  self->problems =
      reading->problems->len > 0 ? g_strjoinv ("\n", (GStrv) reading->problems->pdata) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

static void
clear_reading (gpointer state)
{
  Reading *reading = state;

  g_ptr_array_unref (reading->paths);
  g_clear_pointer (&reading->rules, assay_rule_set_unref);
  g_ptr_array_unref (reading->problems);
}

static gboolean
read_again (gpointer data)
{
  static const AssayJobKind kind = { run_reading, finish_reading, clear_reading, sizeof (Reading) };
  AssayRuleBook *self = data;
  Reading reading = { self->uses_usual, g_ptr_array_new_null_terminated (1, g_free, TRUE), NULL,
                      g_ptr_array_new_null_terminated (1, g_free, TRUE) };

  g_clear_handle_id (&self->quiet_source, g_source_remove);
  for (guint i = 0; i < self->loaded->len; i++)
    g_ptr_array_add (reading.paths, g_strdup (self->loaded->pdata[i]));
  assay_job_start (&self->reading, &kind, self, &reading);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (AssayRuleBook *self)
{
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  self->quiet_source = g_timeout_add (QUIET_MS, read_again, self);
}

/* What cannot be watched is still read, and again when it is loaded again. */
static void
watch (AssayRuleBook *self, const char *path, gboolean is_folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = (is_folder ? g_file_monitor_directory
                                     : g_file_monitor_file) (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_add (self->monitors, monitor);
}

static void
watch_folder_alone (AssayRuleBook *self)
{
  g_autofree char *folder = assay_get_rule_folder ();

  g_ptr_array_set_size (self->monitors, 0);
  watch (self, folder, TRUE);
}

AssayRuleSet *
assay_rule_book_get_rules (AssayRuleBook *self)
{
  return self->rules;
}

const char *
assay_rule_book_get_problems (AssayRuleBook *self)
{
  return self->problems;
}

void
assay_rule_book_load (AssayRuleBook *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  if (!g_ptr_array_find_with_equal_func (self->loaded, absolute, g_str_equal, NULL))
    {
      watch (self, absolute, FALSE);
      g_ptr_array_add (self->loaded, g_steal_pointer (&absolute));
    }
  read_again (self);
}

void
assay_rule_book_unload_all (AssayRuleBook *self)
{
  g_ptr_array_set_size (self->loaded, 0);
  watch_folder_alone (self);
  read_again (self);
}

gboolean
assay_rule_book_has_loaded (AssayRuleBook *self)
{
  return self->loaded->len > 0;
}

void
assay_rule_book_use_usual (AssayRuleBook *self, gboolean uses_usual)
{
  self->uses_usual = uses_usual;
  read_again (self);
}

static void
assay_rule_book_finalize (GObject *object)
{
  AssayRuleBook *self = ASSAY_RULE_BOOK (object);

  assay_job_cancel (&self->reading);
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  assay_rule_set_unref (self->rules);
  g_free (self->problems);
  g_ptr_array_unref (self->loaded);
  g_ptr_array_unref (self->monitors);
  G_OBJECT_CLASS (assay_rule_book_parent_class)->finalize (object);
}

static void
assay_rule_book_class_init (AssayRuleBookClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_rule_book_finalize;
  changed_signal = g_signal_new ("changed", ASSAY_TYPE_RULE_BOOK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
assay_rule_book_init (AssayRuleBook *self)
{
  self->rules = assay_rule_set_new_built_in ();
  self->loaded = g_ptr_array_new_with_free_func (g_free);
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  watch_folder_alone (self);
  assay_rule_book_use_usual (self, TRUE);
}
